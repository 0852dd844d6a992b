"""What a database holds."""

from graph.connection import Queries
from graph.steady import read_once


def counts(graph: Queries) -> dict[str, int]:
    return graph.read("status/counts")[0]


def names(graph: Queries, limit: int) -> dict[str, list[str]]:
    """Of sources, stories, readers and lexicons."""
    return graph.read("status/names", limit=limit)[0]


def holds_stories(graph: Queries) -> bool:
    return read_once(graph, "status/holds_stories")[0]["any"]
