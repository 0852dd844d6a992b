"""Documents and their events as the parameters of `documents/create`. Workers build these, so no driver is needed."""

from collections.abc import Iterable
from typing import Any

from reasoning.documents import FIELD_PREFIX, Document
from reasoning.events import Extraction, Mention

NAME_CHARACTERS = 80

Rows = dict[str, list[Any]]

_TABLES = "documents passages sentences events subjects objects roles followed precedences aliases"


def document_rows(extracted: Iterable[tuple[Document, Extraction]], extractor: int, model: str | None) -> Rows:
    batch = _Batch()
    for document, extraction in extracted:
        batch.add(document, extraction, {"extractor": extractor, "model": model})
    return batch.rows | {"verbs": list(batch.verbs), "entities": batch.entities}


class _Batch:
    def __init__(self) -> None:
        self.rows: Rows = {table: [] for table in _TABLES.split()}
        self.verbs: dict[str, int] = {}
        self.entities: list[list[Any]] = []
        self._entity_positions: dict[str, int] = {}

    def add(self, document: Document, extraction: Extraction, made_by: dict[str, Any]) -> None:
        rows = self.rows
        owner, first_sentence, first_event = len(rows["documents"]), len(rows["sentences"]), len(rows["events"])
        rows["documents"].append(_properties(document) | made_by)
        if document.title:
            rows["passages"].append([owner, document.title, "title", -1])
        rows["passages"] += ([owner, *block, i] for i, block in enumerate(document.blocks) if block.kind != "prose")
        rows["sentences"] += ([owner, s.text, i, s.block] for i, s in enumerate(extraction.sentences))
        for position, event in enumerate(extraction.events):
            index = first_event + position
            verb = self.verbs.setdefault(event.verb[:NAME_CHARACTERS], len(self.verbs))
            where = [first_sentence + event.sentence, verb, event.name, position, event.start]
            how = [event.negated, event.modality, event.particle, event.speaker, event.nominal or None]
            rows["events"].append([*where, *how, event.date or document.date, True if event.date else None])
            if event.subject:
                rows["subjects"].append(self._mention(index, event.subject))
            if event.object:
                rows["objects"].append(self._mention(index, event.object))
            rows["roles"] += ([*self._mention(index, mention), role] for role, mention in event.roles)
        rows["followed"] += range(first_event, len(rows["events"]) - 1)
        rows["precedences"] += ([first_event + a, first_event + b, cue] for a, b, cue in extraction.precedences)
        for alias in extraction.aliases:
            ends = self._entity(alias.alias_key, alias.alias, True), self._entity(alias.key, alias.entity, True)
            rows["aliases"].append([*ends, document.key, alias.alias, alias.entity])

    def _mention(self, event: int, mention: Mention) -> list[Any]:
        entity = self._entity(mention.key, mention.entity, mention.named)
        return [event, entity, mention.text, mention.head, mention.entity, mention.implied or None]

    def _entity(self, key: str, name: str, named: bool) -> int:
        position = self._entity_positions.setdefault(key, len(self.entities))
        if position == len(self.entities):
            self.entities.append([key, name, named])
        else:
            row = self.entities[position]
            row[1] = max(row[1], name)
        return position


def _properties(document: Document) -> dict[str, Any]:
    opening = document.blocks[0].text[:NAME_CHARACTERS] if document.blocks else "(empty)"
    return {
        "key": document.key,
        "id": document.id,
        "name": document.title or document.id or opening,
        "title": document.title,
        "date": document.date,
        "source": document.source,
        "hash": document.content_hash,
        "text_hash": document.text_hash,
    } | {FIELD_PREFIX + name: value for name, value in document.fields.items()}
