"""The events of a name, a verb or a pair of names. A hub costs no more as it grows, since a sample is read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graph.browsing.terms import verb_parameters
from graph.connection import Queries
from graph.entities import Sought
from graph.search import Passage, origin_of, within
from reasoning.events import Modality
from reasoning.scope import Scope

SAMPLE = 1_500  # of a name's mentions in each role
VERB_SAMPLE = 6_000
REPORTS = 8  # of one group of like events

_ALL = 2**62


class EventPlace(NamedTuple):
    """Element ids."""

    event: str
    sentence: str


class AroundName(NamedTuple):
    titles: dict[str, str | None]  # of each chosen sentence's document, by the sentence's node
    sentences: int  # that they were chosen from
    partners: Counter[str]  # other names, each with the number of sentences that it shares


class AroundVerb(NamedTuple):
    modalities: list[tuple[Modality, bool, int]]  # whether negated, and how many events
    groups: list[list[EventPlace]]


class SharedEvents(NamedTuple):
    keys: tuple[str, str]
    sentences: int
    events: list[EventPlace]


class StoredVerbEdge(NamedTuple):
    type: str
    outward: bool
    verb: str
    source: str


def around_name(graph: Queries, party: Sought, idle: Iterable[str], scope: Scope, sentences: int) -> AroundName:
    wanted = {"idle": sorted(idle), "sample": _sample(scope), "limit": sentences}
    row = graph.read("browse/name", **party.parameters(), **wanted, **within(graph, scope))[0]
    partners = Counter(name for names in row["partners"] for name in dict.fromkeys(names))
    return AroundName(dict(row["sentences"]), row["total"], partners)


def around_verb(graph: Queries, verb: str, scope: Scope, groups: int) -> AroundVerb:
    wanted = verb_parameters(verb) | within(graph, scope) | {"sample": VERB_SAMPLE}
    counted = graph.read("browse/verb_modalities", **wanted)
    rows = graph.read("browse/verb", **wanted, limit=groups, reports=REPORTS)
    modalities = [(row["modality"], row["negated"], row["events"]) for row in counted]
    return AroundVerb(modalities, [_places(row["events"]) for row in rows])


def verb_edges(graph: Queries, verb: str, limit: int) -> list[StoredVerbEdge]:
    rows = graph.read("browse/verb_edges", verb=verb, limit=limit)
    return [StoredVerbEdge(row["type"], row["outward"], *other) for row in rows for other in row["verbs"]]


def shared_events(graph: Queries, keys: Sequence[str], idle: Iterable[str], scope: Scope) -> list[SharedEvents]:
    """For each pair of these entities, those that share most first."""
    bounds = {"sample": _sample(scope), "reports": REPORTS}
    rows = graph.read("browse/pairs", keys=list(keys), idle=sorted(idle), **bounds, **within(graph, scope))
    return [SharedEvents(tuple(row["pair"]), row["shared"], _places(row["events"])) for row in rows]


def page_of_events(
    graph: Queries, party: Sought | None, verb: str | None, scope: Scope, span: range
) -> tuple[list[EventPlace], int]:
    """Newest first, and the number of all."""
    wanted = (party or Sought("", [])).parameters() | verb_parameters(verb)
    row = graph.read("browse/events", **wanted, start=span.start, end=span.stop, **within(graph, scope))[0]
    return _places(row["events"]), row["total"]


def sentences_at(graph: Queries, nodes: Sequence[str], scope: Scope) -> list[tuple[Passage, str | None]]:
    """Those that are among `nodes` or state an event that is, in that order, each with its document's title."""
    return [
        (
            Passage(row["id"], row["text"], "sentence", row["position"], 0.0, origin_of(row)),
            row["document"].get("title"),
        )
        for row in graph.read("browse/sentences", ids=list(nodes), **within(graph, scope))
    ]


def _sample(scope: Scope) -> int:
    """A scope is applied after the sample is drawn, so it must see everything."""
    return _ALL if scope else SAMPLE


def _places(rows: Iterable[Sequence[str]]) -> list[EventPlace]:
    return [EventPlace(*row) for row in rows]
