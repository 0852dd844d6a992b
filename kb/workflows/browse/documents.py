"""A document with what its sentences tell, a case with its steps, and lists of both."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from graph.browsing.documents import DocumentHeading, SequenceStep, TextPart, page_of_documents, whole_document
from kb.workflows.browse.occurrences import PartyMark, name_marks
from kb.workflows.browse.paging import Paged, span_of
from kb.workflows.browse.rows import OccurrenceRow, SentenceEvents
from kb.workflows.gather.acts import is_eventful
from kb.workflows.gather.terms import find_sources
from kb.workspace import Workspace
from reasoning.documents import BlockKind, Precision
from reasoning.errors import NotFoundError
from reasoning.scope import Scope

LISTED = 25  # documents on a page
SENTENCES = 150


@dataclass(frozen=True)
class DocumentSentence:
    text: str
    kind: BlockKind
    block: int  # its paragraph
    names: list[PartyMark]
    occurrences: list[OccurrenceRow]  # without remarks and states


@dataclass(frozen=True)
class DocumentCard:
    """A document has sentences, and a sequence steps."""

    document: str
    source: str | None
    title: str | None
    date: datetime.date | None
    precision: Precision
    fields: Mapping[str, str]
    sentences: Paged[DocumentSentence]
    steps: list[SequenceStep]


def document(ws: Workspace, name: str, source: str | None, holding: str, page: int | None) -> DocumentCard:
    if not (whole := whole_document(ws.graph, name, source, holding)):
        within = f" in the source {source!r}" if source else ""
        raise NotFoundError(f"There is no document called {name!r}{within}. It may have been forgotten.")
    if page is None:
        page = 1 + next((at for at, part in enumerate(whole.parts) if part.text.startswith(holding)), 0) // SENTENCES
    span, origin = span_of(page, SENTENCES), whole.origin
    parts = whole.parts[span.start : span.stop]
    events = SentenceEvents(ws, (part.node for part in parts))
    sentences = Paged([_sentence(part, events) for part in parts], page, SENTENCES, len(whole.parts))
    return DocumentCard(
        origin.name, origin.source, whole.title, origin.date, origin.precision, origin.fields, sentences, whole.steps
    )


def _sentence(part: TextPart, events: SentenceEvents) -> DocumentSentence:
    statements = events.of(part.node)
    rows = [events.row([each]) for each in statements if is_eventful(each) and events.is_clear(each)]
    return DocumentSentence(part.text, part.kind, part.block, name_marks(statements), rows)


def list_documents(ws: Workspace, page: int, scope: Scope) -> Paged[DocumentHeading]:
    find_sources(ws, scope.source)
    headings, total = page_of_documents(ws.graph, scope, span_of(page, LISTED))
    return Paged(headings, page, LISTED, total)
