"""A stream of pages into a database, in place of all that it holds."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, groupby
from typing import Any

from graph import schema
from graph.connection import Graph, Row
from graph.id_map import IdMap
from graph.overlap import overlapped
from graph.pages import NodeId, NodePage, Page, RelationshipPage, SchemaPage
from graph.values import decode_all
from reasoning.batching import in_batches

SizedPage = tuple[Page, int]  # with the bytes that it took in its file

BATCH_BYTES = 400_000
NODE_WRITERS = 2  # relationships have one, since two would deadlock on the nodes that they share

_SCHEMA_STATEMENT = re.compile(r"CREATE (CONSTRAINT|[A-Z]+ INDEX) `")


def check(pages: Iterable[SizedPage]) -> None:
    """Raise ValueError unless `load` can take all of these."""
    ids = IdMap()
    try:
        for page, _ in pages:
            if isinstance(page, SchemaPage):
                if not _SCHEMA_STATEMENT.match(page.statement):
                    raise ValueError("it holds a statement that makes no index or constraint")
                continue
            names = page.labels if isinstance(page, NodePage) else [page.type]
            if not (isinstance(names, list) and all(isinstance(name, str) and name for name in names)):
                raise ValueError("a label or type is not a name")
            if any(len(column) != len(page.properties) for column in page[1:]):
                raise ValueError("a record's lists differ in length")
            _parameter(page, ids)
            if isinstance(page, NodePage):
                ids.add(page.ids, [0] * len(page.ids))
        ids.look_up([])
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        raise ValueError(f"a record is malformed: {error}") from error


def load(graph: Graph, pages: Iterable[SizedPage], format_: int) -> None:
    """Replace all that the database holds. Until this returns, the marker says that the graph is incomplete."""
    graph.write("dump/set_restoring", restoring=True)
    _clear(graph)
    ids = IdMap()
    for kind, group in groupby(pages, key=lambda sized: type(sized[0])):
        batches = ([page for page, _ in some] for some in in_batches(group, lambda sized: sized[1], BATCH_BYTES))
        _LOADERS[kind](graph, batches, ids)
    graph.write("marker/set_upgrading", format=schema.FORMAT, upgrading=format_ if format_ < schema.FORMAT else None)
    graph.write("dump/set_restoring", restoring=None)


def _clear(graph: Graph) -> None:
    for kind, query in (("CONSTRAINT", "dump/constraints"), ("INDEX", "dump/indexes")):
        for row in graph.read(query):
            graph.change_schema("DROP {} `{}` IF EXISTS".format(kind, row["name"].replace("`", "``")))
    with graph.unchecked(write=True) as session:
        session.write("dump/clear_relationships")
        session.write("dump/clear_nodes")


def _load_schema(graph: Graph, batches: Iterable[list[SchemaPage]], _: IdMap) -> None:
    for page in chain.from_iterable(batches):
        graph.change_schema(page.statement)


def _load_nodes(graph: Graph, batches: Iterable[list[NodePage]], ids: IdMap) -> None:
    def create(batch: list[NodePage]) -> tuple[list[NodeId], list[int]]:
        (created,) = _write(graph, "dump/create_nodes", [_parameter(page, ids) for page in batch])
        return [old for page in batch for old in page.ids], created["ids"]

    for old, new in overlapped(create, batches, NODE_WRITERS):
        ids.add(old, new)


def _load_relationships(graph: Graph, batches: Iterable[list[RelationshipPage]], ids: IdMap) -> None:
    parameters = ([_parameter(page, ids) for page in batch] for batch in batches)
    for _ in overlapped(partial(_write, graph, "dump/create_relationships"), parameters, 1):
        pass


_LOADERS: dict[type, Callable[[Graph, Any, IdMap], None]] = {
    SchemaPage: _load_schema,
    NodePage: _load_nodes,
    RelationshipPage: _load_relationships,
}


def _write(graph: Graph, query: str, pages: list[Any]) -> list[Row]:
    """Without the marker's lock, for which the writers would queue."""
    return graph.managed(lambda tx: tx.write(query, pages=pages), write=True)


def _parameter(page: NodePage | RelationshipPage, ids: IdMap) -> list[Any]:
    decode_all(page.properties)
    if isinstance(page, NodePage):
        return [page.labels, page.properties]
    return [page.type, ids.look_up(page.starts), ids.look_up(page.ends), page.properties]
