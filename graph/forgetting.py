"""Finding what a user wants forgotten, and what would go with it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from graph.attachments import OURS
from graph.connection import Queries


class Losses(NamedTuple):
    items: int  # events, or sequences
    links: int  # users' own relationships


def source_names(graph: Queries, name: str) -> list[str]:
    """A file's source is its absolute path, so `name` may also be any path to it, or to a folder above it."""
    path = str(Path(name).expanduser().resolve())
    return graph.read("forget/sources", name=name, path=path, folder=path.rstrip(os.sep) + os.sep)[0]["names"]


def document_sources(graph: Queries, sources: Sequence[str] | None, document: str | None) -> dict[str, str]:
    """The key and source of each document that is meant."""
    return {row["key"]: row["source"] for row in graph.stream("forget/documents", sources=sources, document=document)}


def document_losses(graph: Queries, keys: Sequence[str]) -> Losses:
    row = graph.read("forget/document_losses", keys=keys, **OURS)[0]
    return Losses(row["events"], row["links"])


def owner_losses(graph: Queries, label: Literal["Story", "Reader", "Source"], names: Sequence[str]) -> Losses | None:
    rows = graph.read("forget/owner_losses", label=label, names=names, labels=OURS["labels"])
    return Losses(sum(row["sequences"] for row in rows), sum(row["links"] for row in rows)) if rows else None


def delete_empty_source(tx: Queries, name: str) -> None:
    tx.write("forget/empty_source", name=name)
