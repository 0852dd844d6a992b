"""Events from documents, with no database."""

import contextlib
import datetime
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from kb.workflows.ingest.batches import batched, usable
from kb.workflows.ingest.workers import extract_batches
from kb.workspace import Workspace
from reasoning.documents import Document, Precision, Skipped
from reasoning.errors import InputError
from reasoning.events import Event, Mention, Modality


@dataclass(frozen=True)
class ExtractedArgument:
    head: str  # the head word's lemma
    text: str  # the phrase as written
    start: int  # character offsets in the sentence
    end: int
    entity: str  # the name that it resolves to


@dataclass(frozen=True)
class Role(ExtractedArgument):
    role: str  # a preposition, or "recipient", "time", "amount" or "attribute"


@dataclass(frozen=True)
class ExtractedEvent:
    document: str
    sentence: str
    verb: str
    subject: ExtractedArgument | None
    object: ExtractedArgument | None
    roles: list[Role]
    negated: bool
    modality: Modality
    particle: str | None
    speaker: str | None
    date: datetime.date | None
    nominal: bool
    precision: Precision | None  # of `date`


def extract(
    ws: Workspace, items: Iterable[Document | Skipped], on_skip: Callable[[Skipped], None] | None
) -> Generator[ExtractedEvent, None, None]:
    skip = on_skip or _refuse
    with contextlib.closing(extract_batches(ws, batched(usable(items, skip)))) as batches:
        for batch, results in batches:
            for document, result in zip(batch, results, strict=True):
                if isinstance(result, Skipped):
                    skip(result)
                else:
                    if result.note:
                        ws.reporter.note(f"{document.location}: {result.note}")
                    yield from (
                        _event(document, result.sentences[e.sentence].text, e.as_stated()) for e in result.events
                    )


def _refuse(problem: Skipped) -> None:
    raise InputError(str(problem))


def _event(document: Document, sentence: str, event: Event) -> ExtractedEvent:
    return ExtractedEvent(
        document.id or document.location,
        sentence,
        event.verb,
        ExtractedArgument(*_shown(event.subject)) if event.subject else None,
        ExtractedArgument(*_shown(event.object)) if event.object else None,
        [Role(*_shown(mention), role) for role, mention in event.roles],
        event.negated,
        event.modality,
        event.particle,
        event.speaker,
        event.date or document.date,
        event.nominal,
        event.precision if event.date else document.precision if document.date else None,
    )


def _shown(mention: Mention) -> tuple[str, str, int, int, str]:
    return mention.head, mention.text, mention.start, mention.end, mention.entity
