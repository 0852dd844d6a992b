"""The whole graph as a stream of plain records, and such a stream back into a database."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import Any, TypeVar

from graph.connection import Graph, Queries
from graph.values import decode, encode

T = TypeVar("T")
Record = dict[str, Any]  # its "kind" is "schema", "node" or "relationship", and a stream holds them in that order

BATCH = 10_000


def snapshot(graph: Graph, consume: Callable[[Iterator[Record]], T]) -> T:
    """Give `consume` the graph as it is at one moment: kb's writers wait meanwhile."""
    schema = [row["statement"] for name in ("constraints", "indexes") for row in graph.read(f"dump/{name}")]

    def records(tx: Queries) -> Iterator[Record]:
        yield from ({"kind": "schema", "statement": statement} for statement in schema)
        for kind in ("node", "relationship"):
            for row in tx.stream(f"dump/{kind}s"):
                yield {"kind": kind, **row, "properties": {k: encode(v) for k, v in row["properties"].items()}}

    return graph.atomically(lambda tx: consume(records(tx)))


def decoded(record: Record) -> Record:
    return record | {"properties": {name: decode(value) for name, value in record["properties"].items()}}


def holds_data(graph: Queries) -> bool:
    return graph.read("dump/holds_data")[0]["held"]


def load(graph: Graph, records: Iterable[Record]) -> None:
    """Replace all that the database holds. Until this returns, the marker says that the graph is incomplete."""
    graph.write("dump/set_restoring", restoring=True)
    with graph.unchecked(write=True) as session:
        session.write("dump/clear_relationships")
        session.write("dump/clear_nodes")
    # Old ids to new ones, in a scratch file, so that memory does not grow with the graph.
    with contextlib.closing(sqlite3.connect("")) as ids:
        ids.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")
        for kind, group in groupby(records, key=lambda record: record["kind"]):
            while batch := list(islice(group, BATCH)):
                _load_batch(graph, kind, batch, ids)
    graph.write("dump/set_restoring", restoring=None)


def _load_batch(graph: Graph, kind: str, batch: list[Record], ids: sqlite3.Connection) -> None:
    if kind == "schema":
        for record in batch:
            graph.change_schema(record["statement"])
        return
    rows = [decoded(record) for record in batch]
    if kind == "node":
        ids.executemany("INSERT INTO ids VALUES (:old, :new)", graph.write("dump/create_nodes", rows=rows))
        return
    for row in rows:
        for end in ("start", "end"):
            (row[end],) = ids.execute("SELECT new FROM ids WHERE old = ?", (row[end],)).fetchone()
    graph.write("dump/create_relationships", rows=rows)
