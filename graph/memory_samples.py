"""Whole sequences and documents, from which the evaluations draw their right answers."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from graph.connection import Queries, native


class StoredSequence(NamedTuple):
    key: str
    id: str | None
    name: str
    steps: dict[int, str]  # by position
    edges: list[tuple[int, int]]


class Succession(NamedTuple):
    """An event, and the verb of its subject's next one."""

    event: str
    verb: str
    sentence: int
    next_verb: str
    next_sentence: int


class StoredDocument(NamedTuple):
    key: str
    id: str
    date: datetime.date | None
    sentences: list[str]
    successions: list[Succession]


def stored_sequences(graph: Queries, sources: Sequence[str] | None) -> list[StoredSequence]:
    return [
        StoredSequence(**row | {"steps": dict(row["steps"]), "edges": sorted(map(tuple, row["edges"]))})
        for row in graph.stream("sequences/list", sources=sources)
    ]


def stored_documents(graph: Queries, sources: Sequence[str] | None) -> list[StoredDocument]:
    return [
        StoredDocument(
            **row | {"date": native(row["date"]), "successions": list(map(Succession._make, row["successions"]))}
        )
        for row in graph.stream("memory/successions", sources=sources)
    ]
