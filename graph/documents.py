"""Writing and removing documents. Every function here is one part of the caller's transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from graph import attachments
from graph.connection import Queries
from graph.document_rows import Rows


class Stored(NamedTuple):
    hash: str
    extractor: int
    model: str | None


def stored(graph: Queries, keys: Sequence[str]) -> dict[str, Stored]:
    return {row.pop("key"): Stored(**row) for row in graph.read("documents/stored", keys=keys)}


def write(tx: Queries, rows: Rows, replacing: Sequence[str]) -> None:
    """Create the documents in `rows`. Those with the keys in `replacing` inherit what users attached to the old ones."""
    old = [row["id"] for row in tx.write("documents/set_aside", keys=replacing)] if replacing else []
    tx.write("documents/create", **rows)
    if old:
        attachments.hand_over(tx, old)
        _delete(tx, old, keep_attached=True)
    tx.write("marker/revise")


def delete(tx: Queries, keys: Sequence[str]) -> None:
    """Remove documents, with the entities, verbs and sources that only they supported."""
    _delete(tx, [row["id"] for row in tx.write("documents/set_aside", keys=keys)], keep_attached=False)
    tx.write("marker/revise")


def _delete(tx: Queries, ids: list[str], keep_attached: bool) -> None:
    shared = tx.write("documents/delete", ids=ids)[0]
    tx.write("documents/tidy", keep_attached=keep_attached, **shared)
