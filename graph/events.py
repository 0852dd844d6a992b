"""Listing stored events."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from graph.connection import Queries, native
from graph.entities import Sought
from reasoning.scope import Scope

_NO_LIMIT = 2**62


@dataclass(frozen=True)
class EventRow:
    date: datetime.date | None
    subject: str | None
    verb: str
    object: str | None
    negated: bool
    modality: str
    speaker: str | None
    sentence: str
    document: str
    source: str
    fields: Mapping[str, str]


def event_rows(
    graph: Queries,
    party: Sought | None,
    verbs: Sequence[str] | None,
    modality: str | None,
    sources: Sequence[str] | None,
    scope: Scope,
    limit: int | None,
) -> Iterator[EventRow]:
    """The first of `verbs` matches with any particle; the rest only as they are written."""
    heads = sorted({head for verb in verbs or () for head in (verb, verb.split()[0])})
    filters = party.parameters() if party else {"keys": None, "others": []}
    filters |= {"verbs": verbs, "heads": heads, "modality": modality, "sources": sources}
    for row in graph.stream("events/list", **scope.parameters() | filters, limit=limit or _NO_LIMIT):
        row.update(date=native(row["date"]), fields=dict(sorted(row["fields"])))
        yield EventRow(**row)


def stored_verbs(graph: Queries, names: Sequence[str]) -> list[str]:
    return [row["name"] for row in graph.read("events/verbs", names=names)]


def verbs_like(graph: Queries, word: str) -> list[str]:
    return [row["name"] for row in graph.read("events/verbs_like", initial=word[:1])]
