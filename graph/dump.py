"""The whole graph as a stream of pages."""

import contextlib
from collections.abc import Iterator

from graph.connection import Graph, Queries
from graph.pages import NodePage, Page, RelationshipPage, SchemaPage
from graph.values import encode_all

SPAN = 500  # a page comes from so many neighbouring nodes


@contextlib.contextmanager
def snapshot(graph: Graph, export: bool) -> Iterator[Iterator[Page]]:
    """The graph as it is at one moment: kb's writers wait meanwhile.

    An `export` names nodes by their element ids, and holds the marker and the caches in place of the schema.
    """
    names = () if export else ("constraints", "indexes")
    schema = [SchemaPage(row["statement"]) for name in names for row in graph.read(f"dump/{name}")]

    def pages(tx: Queries) -> Iterator[Page]:
        yield from schema
        for query, page in (("dump/nodes", NodePage), ("dump/relationships", RelationshipPage)):
            for row in tx.stream(query, export=export, span=SPAN):
                encode_all(row["properties"])
                yield page(**row)

    with graph.frozen() as tx:
        yield pages(tx)


def holds_data(graph: Queries) -> bool:
    """A user's constraint counts, since a backup's data may break it."""
    return graph.read("dump/holds_data")[0]["held"] or bool(graph.read("dump/constraints"))
