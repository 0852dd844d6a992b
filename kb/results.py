"""Result types that several workflows share."""

import dataclasses
import datetime
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from reasoning.documents import Precision


@dataclass(frozen=True)
class Evidence:
    """A sentence, or a remembered case, behind a result."""

    text: str
    document: str  # a document's id or name; for a story, the story's name
    source: str | None = None
    date: datetime.date | None = None
    label: str | None = None  # "planned", "denied" and the like; "for" or "against" for a remembered case
    fields: Mapping[str, str] = field(default_factory=dict)  # the document's other columns
    nodes: tuple[str, ...] = field(default=(), metadata={"json": False})  # element ids, for drawing it
    marks: tuple[tuple[int, int], ...] = ()  # where in `text` the answer's words start and end
    precision: Precision | None = None  # of `date`: a day unless given, and None with no date

    def __post_init__(self) -> None:
        object.__setattr__(self, "precision", (self.precision or "day") if self.date else None)


@dataclass(frozen=True)
class Candidate:
    """An answer that was weighed. Each reason ends with what it added to the log odds."""

    answer: str
    confidence: float
    proposers: list[str]  # "events", "world", "words" or "reader"
    reasons_for: list[str]
    reasons_against: list[str]
    evidence: list[Evidence]


@dataclass(frozen=True)
class Answer:
    """`answers` is empty for "unknown"."""

    answers: list[str] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    origin: str = "archive"  # "archive", "story" or "prediction"
    labels: list[str | None] = field(default_factory=list)  # one an answer, or empty: "planned", "denied", ...
    nearest: list[Evidence] = field(default_factory=list)  # for "unknown": related facts, which are no answer
    note: str | None = None
    confidence: float = 0.0  # the chance that the first answer is right
    candidates: list[Candidate] = field(default_factory=list)  # when an explanation was asked for

    def noting(self, note: str) -> "Answer":
        return dataclasses.replace(self, note=f"{self.note} {note}" if self.note else note)


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Report:
    """An evaluation's figures. `records` (splits, each prediction) go to `--out`, one JSON Lines file a key."""

    tables: list[Table]
    notes: list[str] = field(default_factory=list)
    seed: int | None = None
    records: Mapping[str, Sequence[Any]] = field(default_factory=dict, metadata={"json": False})


@cache
def _shown_fields(kind: type) -> list[str] | None:
    if not dataclasses.is_dataclass(kind):
        return None
    return [each.name for each in dataclasses.fields(kind) if each.metadata.get("json", True)]


def to_plain(value: Any) -> Any:
    """`value` as the dicts, lists and scalars that JSON holds."""
    kind: type = type(value)
    if value is None or kind is str or (kind is float and math.isfinite(value)):  # a long forecast has millions
        return value
    if kind is list:
        return [to_plain(item) for item in value]
    if (shown := _shown_fields(kind)) is not None:
        return {name: to_plain(getattr(value, name)) for name in shown}
    if hasattr(value, "_asdict"):
        return to_plain(value._asdict())
    if isinstance(value, Mapping):
        return {str(key): to_plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, str | int | float) else str(value)


def evidence_in(value: Any) -> Iterator[Evidence]:
    """All that a result holds, at any depth."""
    if isinstance(value, Evidence):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from evidence_in(item)
    else:
        kind: type = type(value)
        for name in _shown_fields(kind) or ():
            yield from evidence_in(getattr(value, name))
