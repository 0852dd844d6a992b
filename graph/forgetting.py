"""Finding what a user wants forgotten, and what would go with it."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from graph import additions, items
from graph.connection import Graph, Queries
from graph.items import Stored
from graph.overlap import overlapped
from graph.schema import LABELS


class Losses(NamedTuple):
    events: int
    links: int  # users' own relationships


def source_names(graph: Queries, name: str) -> list[str]:
    """A file's source is its absolute path, so `name` may also be any path to it, or to a folder above it."""
    path = str(Path(name).expanduser().resolve())
    return graph.read("forget/sources", name=name, path=path, folder=path.rstrip(os.sep) + os.sep)[0]["names"]


def item_losses(graph: Queries, going: Sequence[Stored], sources: Sequence[str]) -> Losses:
    """What goes with all that `sources` hold; with no sources, with one document."""
    events, seen = 0, set[str]()

    def owners() -> Iterator[list[str]]:
        nonlocal events
        for batch in items.removable(going):
            nodes = [item.node for item in batch]
            (held,) = graph.read("forget/contents", ids=nodes)
            events += held["events"]
            touched = set(held["shared"]) - seen
            seen.update(touched)
            yield nodes + graph.read("forget/doomed", ids=list(touched), sources=sources, key=going[0].key)[0]["ids"]

    found = overlapped(partial(additions.find, graph, links_only=True), owners(), 1)
    links = {link for rows in found for row in rows for link in row["links"]}
    return Losses(events, len(links))


def owner_links(graph: Queries, label: Literal["Story", "Reader"], name: str) -> int | None:
    """The users' relationships that go with a story or reader. None when there is none of that name."""
    rows = graph.read("forget/owner_losses", label=label, name=name, labels=sorted(LABELS))
    return rows[0]["links"] if rows else None


def delete_empty_sources(graph: Graph, sources: Sequence[str]) -> None:
    graph.drain("forget/remains", sources=sources)
