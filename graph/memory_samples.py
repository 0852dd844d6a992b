"""Whole sequences and documents, from which the evaluations draw their right answers."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from graph.connection import Queries, native
from graph.memory import shaped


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
        shaped(StoredSequence, row, steps=dict(row["steps"]), edges=sorted(map(tuple, row["edges"])))
        for row in graph.stream("sequences/list", sources=sources)
    ]


def stored_documents(graph: Queries, sources: Sequence[str] | None) -> list[StoredDocument]:
    return [
        shaped(
            StoredDocument, row, date=native(row["date"]), successions=list(map(Succession._make, row["successions"]))
        )
        for row in graph.stream("memory/successions", sources=sources)
    ]


Triple = tuple[str, str, str]  # subject, verb and object


class PaperSamples(NamedTuple):
    """A left event, with the right events that it does and does not happen before."""

    left: Triple
    positives: list[Triple]
    negatives: list[Triple]


def paper_samples(graph: Queries, strict: bool) -> list[PaperSamples]:
    return [
        PaperSamples(tuple(row["left"]), sorted(map(tuple, row["positives"])), sorted(map(tuple, row["negatives"])))
        for row in graph.stream("memory/paper_samples", strict=strict)
    ]
