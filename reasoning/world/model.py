"""Things, facts, and the world that indexes them."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import networkx as nx  # it is slow to load, and telling a story seldom needs it

AT = "at"  # a thing, and the place or container that it is in
HELD_BY = "held by"
STOCK = "stock of"  # a holder or place, and the kind of thing that it has `quantity` of
IS_A = "is a"
EVENT = "event"  # the tag of a thing that is a happening; its facts are its roles
GIVEN = "given"  # the `detail` of a holding that came from the holder before

YES, NO, MAYBE = "yes", "no", "maybe"
DOUBTFUL = 0.5  # a fact this certain or less supports only "maybe"


@dataclass(slots=True)
class Thing:
    key: str
    name: str
    position: int  # in the order of introduction
    tags: frozenset[str] = frozenset()  # the reader's own notes, such as "person"


@dataclass(slots=True, eq=False)
class Fact:
    """`subject` stands in `relation` to `object` from step `since` until step `until` (None while it holds)."""

    subject: str
    relation: str
    object: str
    since: int = 0
    until: int | None = None
    certainty: float = 1.0
    negated: bool = False
    sentences: list[int] = field(default_factory=list)  # each sentence that states it
    time: float = 0.0  # orders facts that are told out of order; steps break ties
    quantity: float | None = None
    detail: str | None = None  # the reader's own note, such as a preposition
    support: Sequence[int] = ()  # earlier sentences that it was inferred from
    ended_in: int | None = None  # the sentence that ended it
    id: str | None = None  # set by whatever stores it


class Found(NamedTuple):
    """A query's result (things' keys, directions, a count or a verdict), and the facts on its path."""

    values: tuple[str, ...]
    facts: tuple[Fact, ...]


LEFT_OPEN = Found((), ())  # what bears on a question was found, and does not settle it


def verdict(holds: bool, facts: Iterable[Fact]) -> Found:
    """Yes or no on the strength of `facts`; maybe when one that still holds is doubtful."""
    path = tuple(facts)
    if any(fact.certainty <= DOUBTFUL and fact.until is None for fact in path):
        return Found((MAYBE,), path)
    return Found((YES if holds else NO,), path)


_Index = dict[str, dict[str, list[Fact]]]


class World:
    """A story so far. Call `begin` at each sentence, then any operations."""

    def __init__(self) -> None:
        self.things: dict[str, Thing] = {}
        self.facts: list[Fact] = []
        self.sentence = -1  # the position of the sentence being read
        self.step = 0  # counts changes
        self.time = 0.0  # given to each new fact; a reader sets it when a sentence says when
        self.focus: dict[str, Any] = {}  # plain data that a reader keeps between sentences, such as antecedents
        self._from: _Index = {}
        self._to: _Index = {}
        self._open: dict[tuple[str, str], list[Fact]] = {}
        self._by_relation: dict[str, list[Fact]] = {}
        self._by_tag: dict[str, list[str]] = {}
        self._seen: dict[str, int] = {}

    def begin(self) -> None:
        """Start the next sentence."""
        self.sentence += 1

    def name(self, key: str) -> str:
        """What to call a thing. A key that was never introduced is its own name."""
        thing = self.things.get(key)
        return thing.name if thing else key

    def introduce(self, key: str, name: str, tags: frozenset[str] = frozenset()) -> None:
        """Name a thing, or give one that has a name more tags."""
        thing = self.things.get(key)
        if thing is None:
            thing = self.things[key] = Thing(key, name, len(self.things))
        for tag in tags - thing.tags:
            keys = self._by_tag.setdefault(tag, [])
            if thing.position + 1 == len(self.things):
                keys.append(key)
            else:
                insort(keys, key, key=lambda other: self.things[other].position)
        thing.tags = thing.tags | tags if thing.tags else tags

    def tags(self, key: str) -> frozenset[str]:
        thing = self.things.get(key)
        return thing.tags if thing else frozenset()

    def tagged(self, tag: str) -> Sequence[str]:
        """The things with this tag, in the order of introduction."""
        return self._by_tag.get(tag, ())

    def last_seen(self, key: str) -> int:
        """The step of the latest fact that has this thing as its object."""
        return self._seen.get(key, 0)

    def about(self, subject: str, relation: str | None = None) -> Sequence[Fact]:
        """Past and present facts with this subject, in the order told."""
        return _look_up(self._from, subject, relation)

    def toward(self, target: str, relation: str | None = None) -> Sequence[Fact]:
        """Past and present facts with this object, in the order told."""
        return _look_up(self._to, target, relation)

    def current(self, subject: str, relation: str) -> Sequence[Fact]:
        """The facts of `about` that still hold."""
        return self._open.get((subject, relation), ())

    def related(self, relation: str) -> Sequence[Fact]:
        return self._by_relation.get(relation, ())

    def graph(self, relations: Iterable[str]) -> nx.DiGraph:
        """The affirmed facts of these relations that still hold, each as its edge's `fact`. The latest wins."""
        import networkx as nx

        graph = nx.DiGraph()
        facts = (f for relation in relations for f in self.related(relation) if f.until is None and not f.negated)
        graph.add_edges_from((f.subject, f.object, {"fact": f}) for f in sorted(facts, key=lambda f: f.since))
        return graph

    def add(self, fact: Fact) -> Fact:
        """Index a fact as it is."""
        self.facts.append(fact)
        self._seen[fact.object] = fact.since
        self._from.setdefault(fact.subject, {}).setdefault(fact.relation, []).append(fact)
        self._to.setdefault(fact.object, {}).setdefault(fact.relation, []).append(fact)
        self._by_relation.setdefault(fact.relation, []).append(fact)
        if fact.until is None:
            self._open.setdefault((fact.subject, fact.relation), []).append(fact)
        return fact

    def state(
        self,
        subject: str,
        relation: str,
        target: str,
        *,
        negated: bool = False,
        certainty: float = 1.0,
        quantity: float | None = None,
        detail: str | None = None,
    ) -> Fact:
        """Assert a fact in the current sentence. Repeating one strengthens it; contradicting one ends it."""
        for fact in self.current(subject, relation):
            if fact.object == target:
                if fact.negated == negated and fact.quantity == quantity and fact.time == self.time:
                    if self.sentence not in fact.sentences[-1:]:
                        fact.sentences.append(self.sentence)
                    fact.certainty, fact.detail = certainty, detail or fact.detail
                    return fact
                if fact.time <= self.time:
                    self.end(fact)
                break
        self.step += 1
        told = [self.sentence]
        return self.add(
            Fact(subject, relation, target, self.step, None, certainty, negated, told, self.time, quantity, detail)
        )

    def link(
        self, event: str, role: str, target: str, quantity: float | None = None, detail: str | None = None
    ) -> None:
        """Give a new event one of its roles. Such a fact never ends."""
        self.step += 1
        self.add(Fact(event, role, target, self.step, None, 1.0, False, [self.sentence], self.time, quantity, detail))

    def end(self, fact: Fact) -> None:
        """The fact holds no longer, from the next step on."""
        self._open[fact.subject, fact.relation] = [f for f in self._open[fact.subject, fact.relation] if f is not fact]
        fact.until, fact.ended_in = self.step + 1, self.sentence

    def fade(self, half_life: float, since: int) -> None:
        """Lower each certainty for the sentences told after position `since`.

        A fact's certainty halves every `half_life` sentences, times the number of sentences that state it.
        """
        for fact in self.facts:
            age = self.sentence - max([since, *fact.sentences[-1:]])
            fact.certainty *= 0.5 ** (age / (half_life * max(len(fact.sentences), 1)))


def _look_up(index: _Index, key: str, relation: str | None) -> Sequence[Fact]:
    by_relation = index.get(key)
    if not by_relation:
        return ()
    if relation is not None:
        return by_relation.get(relation, ())
    return sorted((fact for facts in by_relation.values() for fact in facts), key=lambda fact: fact.since)
