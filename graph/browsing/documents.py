"""Documents and sequences: a page of them, one in full, and the moves between a log's steps."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from graph.connection import Queries, native
from graph.search import Origin, origin_of, within
from reasoning.documents import BlockKind, Precision
from reasoning.scope import Scope


@dataclass(frozen=True)
class DocumentHeading:
    document: str  # its id, else its name
    source: str
    date: datetime.date | None
    precision: Precision
    title: str | None
    opening: str | None  # the start of its first sentence, or its first step


@dataclass(frozen=True)
class SequenceStep:
    name: str
    time: str | None  # ISO 8601; only a day in a log that the first release stored
    resource: str | None


@dataclass(frozen=True)
class ProcessMove:
    """One step directly after another. None stands for a case's start as `earlier`, and for its end as `later`."""

    earlier: str | None
    later: str | None
    times: int
    wait_seconds: float | None  # the median
    cases: list[tuple[str, str]]  # a few that have it, each as its name and source


class TextPart(NamedTuple):
    node: str
    text: str
    kind: BlockKind
    block: int


class WholeDocument(NamedTuple):
    origin: Origin
    title: str | None
    parts: list[TextPart]
    steps: list[SequenceStep]


def page_of_documents(graph: Queries, scope: Scope, span: range) -> tuple[list[DocumentHeading], int]:
    """Newest first, and the number of all."""
    row = graph.read("browse/documents", start=span.start, end=span.stop, **within(graph, scope))[0]
    return [DocumentHeading(*native(each)) for each in row["documents"]], row["total"]


def whole_document(graph: Queries, name: str, source: str | None, holding: str) -> WholeDocument | None:
    for row in graph.read("browse/document", name=name, source=source, holding=holding):
        parts, steps = [TextPart(*each) for each in row["parts"]], [SequenceStep(*each) for each in row["steps"]]
        return WholeDocument(origin_of(row), row["document"].get("title"), parts, steps)
    return None


def process_moves(graph: Queries, scope: Scope, cases: int, running: list[str]) -> list[ProcessMove]:
    """The commonest first. `running` holds the keys of the cases that have not ended."""
    moves = graph.read("browse/process", cases=cases, running=running, **within(graph, scope))[0]["moves"]
    return [ProcessMove(a, b, times, wait, list(map(tuple, some))) for a, b, times, wait, some in moves]
