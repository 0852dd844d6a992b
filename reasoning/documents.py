"""A document as readers hand it to the extractor, and the keys that identify it."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from reasoning.identity import NO_FILE, VARIANT, Identity, digest

FIELD_PREFIX = "field."  # before the name of each other column, among a stored document's properties
TABLE = "table"  # the `model` of a document that is a row of a table of events, which no parser read

BlockKind = Literal["prose", "title", "heading", "table"]
Precision = Literal["day", "month", "year"]


def iso_date(day: datetime.date, precision: Precision) -> str:
    """Only as much of `day` as is known: "2024", "2024-07" or "2024-07-07"."""
    return str(day)[: {"day": 10, "month": 7, "year": 4}[precision]]


class Block(NamedTuple):
    """A paragraph or list item on one line, or something that is not prose and is stored without being parsed."""

    text: str
    kind: BlockKind = "prose"


@dataclass(frozen=True)
class Document:
    source: str
    blocks: tuple[Block, ...]  # the body; the title is not among them
    id: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    fields: Mapping[str, str] = field(default_factory=dict)  # the other columns, such as a URL or ticker
    location: str = ""  # "path:line", for messages; never stored, because rows move
    whole_file: bool = False  # it is all of its file
    precision: Precision = "day"  # of `date`, which for a month or a year is its first day
    place: str = NO_FILE  # the absolute path of its file
    stored: Mapping[str, Any] | None = None  # its node's properties, when it is read back from the graph

    @cached_property
    def text_hash(self) -> str:
        return digest([block.text for block in self.blocks])

    @cached_property
    def content_hash(self) -> str:
        """Changes whenever anything stored about the document changes."""
        return digest(self.text_hash, self.title, self._when, sorted(self.fields.items()))

    @cached_property
    def identity(self) -> Identity:
        """Its source and its id; with no id, its source and all that it holds."""
        known = Identity(self.source, self.id, self.content_hash, (self.id, None), self.place, self.location)
        if self.id is not None:
            return known
        return known._replace(
            mark=(None, self.text_hash, self.title, self._when),
            variant=VARIANT + digest(sorted(self.fields.items()))[:12],
            former_mark=(None, self.text_hash),
            whole_file=self.whole_file,
        )

    @property
    def key(self) -> str:
        return self.stored["key"] if self.stored else self.identity.key

    @property
    def _when(self) -> str:
        return str(self.date) if self.precision == "day" else f"{self.date} {self.precision}"


@dataclass(frozen=True)
class EventRecord(Document):
    """A dated event from a table. Its text is its parts with spaces between."""

    parts: tuple[str, str, str] = ("", "", "")  # subject, verb and object

    @cached_property
    def text_hash(self) -> str:
        return digest(self.parts)


class Skipped(NamedTuple):
    """A file or record that a reader could not use. Readers yield it and go on."""

    location: str
    reason: str

    def __str__(self) -> str:
        return self.reason if self.reason.startswith(self.location) else f"{self.location}: {self.reason}"
