"""What the picture of a reader shows."""

from typing import NamedTuple

from graph.connection import Queries


class Pairing(NamedTuple):
    a_id: str
    a: str
    a_count: float
    b_id: str
    b: str
    b_count: float
    together: float
    jaccard: float


def associations(graph: Queries, reader: str, limit: int) -> tuple[list[Pairing], int] | None:
    """The strongest few and the number of all, or None when there is no such reader."""
    rows = graph.read("pictures/attributes", reader=reader, limit=limit)
    return ([Pairing(*pair) for pair in rows[0]["pairs"]], rows[0]["total"]) if rows else None
