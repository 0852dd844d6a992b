"""Documents and their events as the parameters of `documents/create`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from graph import items
from graph.entities import search_forms
from reasoning.batching import in_batches
from reasoning.documents import FIELD_PREFIX, Document, EventRecord, iso_date
from reasoning.events import Extraction, Mention
from reasoning.names import TABLE_MARK

NAME_CHARACTERS = 80

Rows = dict[str, list[Any]]

_TABLES = "documents drafts passages sentences events subjects objects roles followed precedences aliases"


def document_rows(extracted: Iterable[tuple[Document, Extraction]], made_by: dict[str, Any]) -> Rows:
    batch = _Batch()
    rows = batch.rows
    for document, extraction in extracted:
        owner, first = len(rows["documents"]), len(rows["events"])
        rows["documents"].append(document_properties(document) | made_by)
        rows["passages"] += _passages(owner, document)
        batch.add_sentences(
            owner, document, extraction, range(len(extraction.sentences)), range(len(extraction.events))
        )
        rows["followed"] += range(first, len(rows["events"]) - 1)
        rows["precedences"] += ([first + a, first + b, cue] for a, b, cue in extraction.precedences)
        batch.add_aliases(document, extraction)
    return batch.finished()


def draft_rows(draft: str, document: Document, extraction: Extraction) -> Iterator[Rows]:
    """A long document's passages, sentences and events, some at a time, without the links between events."""
    for passages in in_batches(_passages(0, document), lambda _: 1, items.BATCH_PARTS):
        yield _Batch().finished() | {"drafts": [draft], "passages": passages}
    stated = defaultdict(list)
    for position, event in enumerate(extraction.events):
        stated[event.sentence].append(position)
    for some in in_batches(range(len(extraction.sentences)), lambda at: 1 + len(stated[at]), 2 * items.BATCH_PARTS):
        batch = _Batch()
        batch.add_sentences(0, document, extraction, some, [position for at in some for position in stated[at]])
        yield batch.finished() | {"drafts": [draft]}


def alias_rows(document: Document, extraction: Extraction) -> Rows:
    batch = _Batch()
    batch.add_aliases(document, extraction)
    return batch.finished()


def _passages(owner: int, document: Document) -> Iterator[list[Any]]:
    if document.title:
        yield [owner, document.title, "title", -1]
    yield from ([owner, *block, i] for i, block in enumerate(document.blocks) if block.kind != "prose")


class _Batch:
    def __init__(self) -> None:
        self.rows: Rows = {table: [] for table in _TABLES.split()}
        self.verbs: dict[str, int] = {}
        self.entities: list[list[Any]] = []
        self._entity_positions: dict[str, int] = {}

    def finished(self) -> Rows:
        return self.rows | {"verbs": list(self.verbs), "entities": self.entities}

    def add_sentences(
        self, owner: int, document: Document, extraction: Extraction, sentences: Sequence[int], events: Sequence[int]
    ) -> None:
        """`sentences` and `events` are positions in the document, and the sentences follow one another."""
        rows = self.rows
        offset = len(rows["sentences"]) - (sentences[0] if sentences else 0)
        rows["sentences"] += ([owner, (s := extraction.sentences[at]).text, at, s.block] for at in sentences)
        for position in events:
            event, index = extraction.events[position], len(rows["events"])
            name = event.verb if isinstance(document, EventRecord) else event.verb[:NAME_CHARACTERS]
            verb = self.verbs.setdefault(name, len(self.verbs))
            where = [offset + event.sentence, verb, event.name, position, event.start]
            how = [event.negated, event.modality, event.particle, event.speaker, event.nominal or None]
            dating = event if event.date else document
            when = [dating.date, True if event.date else None, None if dating.precision == "day" else dating.precision]
            rows["events"].append([*where, *how, *when])
            if event.subject:
                rows["subjects"].append(self._mention(index, event.subject))
            if event.object:
                rows["objects"].append(self._mention(index, event.object))
            rows["roles"] += ([*self._mention(index, mention), role] for role, mention in event.roles)

    def add_aliases(self, document: Document, extraction: Extraction) -> None:
        for alias in extraction.aliases:
            ends = self._entity(alias.alias_key, alias.alias, True), self._entity(alias.key, alias.entity, True)
            self.rows["aliases"].append([*ends, document.key, alias.alias, alias.entity])

    def _mention(self, event: int, mention: Mention) -> list[Any]:
        entity = self._entity(mention.key, mention.entity, mention.named)
        return [event, entity, mention.text, mention.head, mention.entity, mention.implied or None]

    def _entity(self, key: str, name: str, named: bool) -> int:
        position = self._entity_positions.setdefault(key, len(self.entities))
        if position == len(self.entities):
            joinable = named and TABLE_MARK not in key
            self.entities.append([key, name, named, *(search_forms(key) if joinable else (None, None))])
        else:
            row = self.entities[position]
            row[1] = max(row[1], name)
        return position


def document_properties(document: Document) -> dict[str, Any]:
    if document.stored:
        return dict(document.stored)
    opening = document.blocks[0].text[:NAME_CHARACTERS] if document.blocks else "(empty)"
    if isinstance(document, EventRecord) and document.date:  # the same words recur on other days
        opening = f"{iso_date(document.date, document.precision)} {document.blocks[0].text}"
    return (
        items.properties(document.identity)
        | {
            "name": document.title or document.id or opening,
            "title": document.title,
            "date": document.date,
            "precision": None if document.precision == "day" else document.precision,
            "text_hash": document.text_hash,
        }
        | {FIELD_PREFIX + name: value for name, value in document.fields.items()}
    )
