"""The archive's chains of events, read a document at a time, and the `Cache` nodes that keep them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from graph.connection import Queries
from graph.memory import Nodes
from reasoning.precedence import UNEVENTFUL

OPENING_SENTENCES = 40
DOCUMENTS_PER_READ = 250
PAIRS_PER_READ = 5_000


class NarratedEvent(NamedTuple):
    """An event as its document states it."""

    node: str
    sentence: int
    verb: str
    fact: bool
    subject: tuple[str, bool] | None  # its entity, and whether that is a name
    object: str | None  # the head word of its object, or else of what completes its verb: "go on strike"
    edges: list[tuple[str, str | None]]  # the event that each leads to, and its cue
    particle: str | None


class Narrative(NamedTuple):
    key: str
    opening: list[str]
    events: list[NarratedEvent]


class SequelParty(NamedTuple):
    role: str
    mention: str
    head: str
    named: bool
    again: bool  # whether it was the object of the other event


class Sequel(NamedTuple):
    """The event of a remembered pair that a prediction is modelled on."""

    sentence: str
    start: int  # of its verb
    particle: str
    parties: list[SequelParty]
    objects: list[str]  # of all the verbs in its sentence


class KeptChains(NamedTuple):
    key: str
    marks: str  # those of its documents, one a line
    strays: int  # the edges from events that no document accounted for
    data: bytes


def narratives(graph: Queries, keys: Sequence[str]) -> Iterator[Narrative]:
    for start in range(0, len(keys), DOCUMENTS_PER_READ):
        part = keys[start : start + DOCUMENTS_PER_READ]
        [row] = graph.read("memory/narratives", keys=part, sentences=OPENING_SENTENCES, uneventful=sorted(UNEVENTFUL))
        yield from (
            Narrative(key, opening, list(map(NarratedEvent._make, events))) for key, opening, events in row["documents"]
        )


def sequels(graph: Queries, pairs: Iterable[Nodes], backward: bool) -> dict[Nodes, Sequel]:
    """Only for those that are still linked facts."""
    wanted, found = list(pairs), {}
    for start in range(0, len(wanted), PAIRS_PER_READ):
        [row] = graph.read("memory/sequels", pairs=wanted[start : start + PAIRS_PER_READ], backward=backward)
        for nodes, sentence, at, particle, parties, objects in row["sequels"]:
            found[tuple(nodes)] = Sequel(sentence, at, particle, sorted(map(SequelParty._make, parties)), objects)
    return found


def load(graph: Queries) -> list[KeptChains]:
    return [KeptChains(**row) for row in graph.read("memory/load_chains")]


def save(graph: Queries, kept: KeptChains) -> None:
    graph.write("memory/save_chains", **kept._asdict())


def drop(graph: Queries, keys: Collection[str] | None = None) -> None:
    graph.write("memory/drop_chains", keys=None if keys is None else list(keys))
