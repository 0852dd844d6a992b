"""Dated events for forecasts, and the happens-before edges learned from them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from graph.connection import Queries
from graph.search import within
from graph.steady import read_once
from reasoning.batching import in_batches
from reasoning.documents import TABLE, Precision
from reasoning.scope import Scope

BATCH = 5_000  # documents or events in one query
PARTNERS = ("with", "against", "to")

VerbPair = tuple[str, str]


class Stamp(NamedTuple):
    joins: list[str]
    kept: str | None


class DatedFact(NamedTuple):
    node: str
    tabular: bool
    date: str
    dated: bool
    reported: str
    precision: Precision  # of `reported`
    subject: str
    subject_named: bool
    verb: str
    object: str
    object_named: bool


class Stating(NamedTuple):
    """Where an event is stated."""

    event: str
    sentence: str
    text: str
    document: str
    source: str
    date: str | None
    precision: Precision
    fields: list[list[str]]


def checksum(graph: Queries) -> int:
    """Of the dates of facts, and of the ends of events' edges. It visits them all."""
    return graph.read("dated/checksum")[0]["checksum"]


def stamp(graph: Queries, key: str) -> Stamp:
    return Stamp(**graph.read("dated/stamp", key=key)[0])


def document_marks(graph: Queries) -> dict[str, str]:
    """By each document's key, what changes when it is read anew."""
    return dict(mark.split(" ", 1) for mark in graph.read("dated/documents")[0]["marks"])


def facts_of(graph: Queries, keys: Sequence[str], scope: Scope) -> Iterator[tuple[str, int, list[list[Any]]]]:
    """Each document's key, its share of `checksum`, and the values of its `DatedFact`s."""
    wanted = within(graph, scope) | {"partners": PARTNERS, "table": TABLE}
    for some in in_batches(keys, lambda _: 1, BATCH):
        yield from graph.read("dated/reports", keys=some, **wanted)[0]["documents"]


def statings(graph: Queries, events: Sequence[str]) -> Iterator[Stating]:
    for some in in_batches(events, lambda _: 1, BATCH):
        yield from map(Stating._make, graph.read("dated/evidence", ids=some)[0]["found"])


def other_edges(graph: Queries, verbs: Sequence[str]) -> list[list[str]]:
    """Users' and lexicons' edges, as [earlier, later, "added", "denied" or "listed"]."""
    return graph.read("dated/edges", verbs=verbs)[0]["others"]


def deleted_edges(graph: Queries) -> frozenset[VerbPair]:
    """The learned edges that a user has deleted."""
    return frozenset((a, b) for a, b in graph.read("dated/deleted")[0]["pairs"])


def unlearn(graph: Queries) -> bool:
    """Delete the learned edges, and say whether there were any."""
    return bool(graph.write("dated/unlearn")[0]["edges"])


def learn(tx: Queries, edges: Sequence[Sequence[Any]]) -> None:
    """Replace the learned edges."""
    unlearn(tx)
    tx.write("dated/learn", edges=edges)


def verbs_if_tables(graph: Queries) -> list[str]:
    """The verbs of all stored events; none unless a table of events was ingested."""
    return read_once(graph, "dated/verbs", table=TABLE)[0]["verbs"]
