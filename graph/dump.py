"""The whole graph as a stream of plain records, and such a stream back into a database."""

import contextlib
import re
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from graph.connection import Graph, Queries
from graph.schema import FORMAT
from graph.values import decode, encode
from reasoning.batching import in_batches

DumpRecord = dict[str, Any]  # its "kind" is "schema", "node" or "relationship", and a stream holds them in that order

BATCH = 10_000
RECORD_CHARACTERS = 1_000  # a record counts once more for each so many in its properties

_SCHEMA_STATEMENT = re.compile(r"CREATE (CONSTRAINT|[A-Z]+ INDEX) `")


@contextlib.contextmanager
def snapshot(graph: Graph, everything: bool) -> Iterator[Iterator[DumpRecord]]:
    """The graph as it is at one moment: kb's writers wait meanwhile.

    Without `everything`, the marker and the caches are left out, as `load` expects.
    """
    schema = [row["statement"] for name in ("constraints", "indexes") for row in graph.read(f"dump/{name}")]

    def records(tx: Queries) -> Iterator[DumpRecord]:
        yield from ({"kind": "schema", "statement": statement} for statement in schema)
        for kind in ("node", "relationship"):
            for row in tx.stream(f"dump/{kind}s", everything=everything):
                yield {"kind": kind, **row, "properties": {k: encode(v) for k, v in row["properties"].items()}}

    with graph.frozen() as tx:
        yield records(tx)


class IdMap:
    """Old node ids to new ones, in a scratch file, so that memory does not grow with the graph."""

    def __init__(self) -> None:
        self._table = sqlite3.connect("")
        self._table.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")

    def add(self, old: str, new: str) -> None:
        self._table.execute("INSERT INTO ids VALUES (?, ?)", (old, new))

    def __getitem__(self, old: str) -> str:
        if row := self._table.execute("SELECT new FROM ids WHERE old = ?", (old,)).fetchone():
            return row[0]
        raise ValueError(f"a relationship points at a missing node, {old}")

    def close(self) -> None:
        self._table.close()


def check(records: Iterable[DumpRecord]) -> None:
    """Raise ValueError unless `load` can take all of these."""
    try:
        with contextlib.closing(IdMap()) as ids:
            for record in records:
                if record["kind"] == "schema":
                    if not _SCHEMA_STATEMENT.match(record["statement"]):
                        raise ValueError("it holds a statement that makes no index or constraint")
                    continue
                row = _row(record, ids)
                if not all(isinstance(name, str) and name for name in row.get("labels") or [row.get("type", "-")]):
                    raise ValueError("a label or type is not a name")
                if record["kind"] == "node":
                    ids.add(row["id"], "")
    except (KeyError, TypeError, AttributeError, sqlite3.IntegrityError) as error:
        raise ValueError(f"a record is malformed: {error}") from error


def _row(record: DumpRecord, ids: IdMap) -> DumpRecord:
    properties = {name: decode(value) for name, value in record["properties"].items()}
    if record["kind"] == "node":
        return {"id": record["id"], "labels": record["labels"], "properties": properties}
    return {"start": ids[record["start"]], "end": ids[record["end"]], "type": record["type"], "properties": properties}


def holds_data(graph: Queries) -> bool:
    """A user's constraint counts, since a backup's data may break it."""
    return graph.read("dump/holds_data")[0]["held"] or bool(graph.read("dump/constraints"))


def load(graph: Graph, records: Iterable[DumpRecord], format_: int) -> None:
    """Replace all that the database holds. Until this returns, the marker says that the graph is incomplete."""
    graph.write("dump/set_restoring", restoring=True)
    for kind, query in (("CONSTRAINT", "dump/constraints"), ("INDEX", "dump/indexes")):
        for row in graph.read(query):
            graph.change_schema("DROP {} `{}` IF EXISTS".format(kind, row["name"].replace("`", "``")))
    with graph.unchecked(write=True) as session:
        session.write("dump/clear_relationships")
        session.write("dump/clear_nodes")
    with contextlib.closing(IdMap()) as ids:
        for kind, group in groupby(records, key=lambda record: record["kind"]):
            for batch in in_batches(group, _weight, BATCH):
                _load_batch(graph, kind, batch, ids)
    graph.write("marker/set_upgrading", format=FORMAT, upgrading=format_ if format_ < FORMAT else None)
    graph.write("dump/set_restoring", restoring=None)


def _weight(record: DumpRecord) -> float:
    return 1 + len(str(record.get("properties"))) / RECORD_CHARACTERS


def _load_batch(graph: Graph, kind: str, batch: list[DumpRecord], ids: IdMap) -> None:
    if kind == "schema":
        for record in batch:
            graph.change_schema(record["statement"])
    else:
        for row in graph.write(f"dump/create_{kind}s", rows=[_row(record, ids) for record in batch]):
            ids.add(row["old"], row["new"])
