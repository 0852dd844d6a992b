"""The bounded reads behind each picture."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from graph.connection import Queries, Row, native
from graph.entities import Sought
from reasoning.documents import Precision

SAMPLE = 2_000  # the most events of one node that a picture looks at, so that a hub costs no more as it grows


class Spoke(NamedTuple):
    """One event, seen from the node in the middle."""

    event: str
    outward: bool  # whether the other party comes after the verb
    verb: str
    role: str | None
    negated: bool
    modality: str
    other: str | None
    named: bool | None


class Around(NamedTuple):
    name: str
    total: int
    parts: list[Spoke]


class StatedEvent(NamedTuple):
    id: str
    name: str
    sentence: str
    document: str
    source: str
    date: datetime.date | None
    position: int
    parties: list[tuple[str, str]]  # role, entity
    precision: Precision = "day"


class Hub(NamedTuple):
    name: str
    named: bool
    mentions: int
    events: list[str]
    links: list[tuple[str, str]]  # another hub, and an event of this one in which it has a part


class Pairing(NamedTuple):
    a_id: str
    a: str
    a_count: float
    b_id: str
    b: str
    b_count: float
    together: float
    jaccard: float


def around_entity(graph: Queries, party: Sought) -> Around:
    return _around(graph.read("pictures/around_entity", name=party.name, limit=SAMPLE, **party.parameters())[0])


def around_verb(graph: Queries, verb: str) -> Around:
    rows = graph.read("pictures/around_verb", verb=verb, limit=SAMPLE)
    return _around(rows[0]) if rows else Around(verb, 0, [])


def _around(row: Row) -> Around:
    return Around(row["name"], row["total"], [Spoke(*part) for part in row["parts"]])


def verb_order(graph: Queries, verb: str, limit: int) -> list[tuple[bool, str, str]]:
    """Whether it comes later, the other verb, and who says so."""
    rows = graph.read("pictures/verb_order", verb=verb, limit=limit)
    return [(row["later"], row["name"], row["source"]) for row in rows]


def stated_events(graph: Queries, ids: Iterable[str]) -> dict[str, StatedEvent]:
    return {row["id"]: StatedEvent(**native(row)) for row in graph.read("pictures/events", ids=sorted(set(ids)))}


def hubs(graph: Queries, limit: int) -> list[Hub]:
    return [Hub(**row) for row in graph.read("pictures/overview", limit=limit, sample=SAMPLE)]


def associations(graph: Queries, reader: str, limit: int) -> tuple[list[Pairing], int] | None:
    """The strongest few and the number of all, or None when there is no such reader."""
    rows = graph.read("pictures/attributes", reader=reader, limit=limit)
    return ([Pairing(*pair) for pair in rows[0]["pairs"]], rows[0]["total"]) if rows else None
