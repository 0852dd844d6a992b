"""The names, verbs and sources that a knowledge base holds: the commonest, and those that fit what is being typed."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from graph.connection import Queries, Row, native
from graph.search import within
from reasoning.names import entity_key, letters
from reasoning.scope import Scope

CANDIDATES = 3_000  # names with the letters typed so far, among which the most mentioned are suggested
EVENTS_IN_SCOPE = 30_000  # that are counted for a scope's commonest terms


class NameCount(NamedTuple):
    key: str
    name: str
    times: int


class CommonTerms(NamedTuple):
    names: list[NameCount]
    verbs: list[tuple[str, int]]


@dataclass(frozen=True)
class SourceSummary:
    name: str
    documents: int
    sequences: int
    first: datetime.date | None  # of its documents' dates
    last: datetime.date | None


def sources(graph: Queries, limit: int) -> list[SourceSummary]:
    """The largest first."""
    return [SourceSummary(**native(row)) for row in graph.read("browse/sources", limit=limit)]


def commonest(graph: Queries, idle: Iterable[str], scope: Scope, limit: int) -> CommonTerms:
    wanted = {"idle": sorted(idle), "limit": limit}
    if scope:
        return _terms(graph.read("browse/commonest_in_scope", **wanted, sample=EVENTS_IN_SCOPE, **within(graph, scope)))
    return _terms(graph.read("browse/commonest", **wanted))


def completing(graph: Queries, text: str, limit: int) -> CommonTerms:
    key = entity_key(text)
    wanted = {"key": key, "backwards": letters(key)[::-1], "word": text.lower()}
    return _terms(graph.read("browse/suggestions", **wanted, sample=CANDIDATES, limit=limit))


def _terms(rows: list[Row]) -> CommonTerms:
    return CommonTerms([NameCount(*each) for each in rows[0]["names"]], list(map(tuple, rows[0]["verbs"])))


def owners(graph: Queries, text: str, limit: int) -> list[tuple[str, str]]:
    """The kind and name of each story, reader and log whose name holds `text`, the shortest first."""
    return [(row["kind"], row["name"]) for row in graph.read("browse/owners", word=text.lower(), limit=limit)]


def uses(graph: Queries, keys: Sequence[str], verb: str | None = None) -> tuple[int, int]:
    """The mentions of these entities, and the events of this verb."""
    row = graph.read("browse/uses", keys=list(keys), **verb_parameters(verb))[0]
    return row["mentions"], row["events"]


def verb_parameters(verb: str | None) -> dict[str, str | None]:
    """The events of "take over" are stored under its head, "take"."""
    return {"verb": verb, "head": verb and verb.split()[0]}
