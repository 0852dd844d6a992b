"""Motives and where they lead: the cases that a story gives DANI's long-term graph M, and what M then expects."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoning.world.model import AT, DOUBTFUL, EVENT, Fact, World

STATE = "state"  # someone, and how they are
_SOMEONE = frozenset({"person", "animal", "named", "speaker"})  # the reader's tags for what may have a motive


class MotiveCase(NamedTuple):
    """Someone had a motive, and next went to a place."""

    who: str
    motive: str
    place: str
    lines: tuple[int, ...]  # the positions of the sentences that say so


class MotiveEdge(NamedTuple):
    """An edge of M."""

    motive: str
    place: str
    together: int
    jaccard: float


class Expectation(NamedTuple):
    lead: MotiveEdge
    cases: int  # of that motive, wherever they led

    @property
    def confidence(self) -> float:
        """The place's share of the cases, with one more for DANI's null class: a place that has not been seen yet."""
        return self.lead.together / (self.cases + 1)


class _Mention(NamedTuple):
    sentence: int
    step: float
    fact: Fact


def motive_of(world: World, state: Fact) -> str:
    return world.name(state.object).lower()


def cases(world: World, faded: bool = False) -> list[MotiveCase]:
    """In a `faded` world, a low certainty is age and not doubt."""
    found = []
    roles = _roles(world)
    for key in dict.fromkeys(fact.subject for fact in world.related(STATE)):
        for state, arrival in _outcomes(world, key, roles):
            if arrival and (faded or min(state.fact.certainty, arrival.fact.certainty) > DOUBTFUL):
                lines = tuple(sorted({state.sentence, arrival.sentence}))
                found.append(
                    MotiveCase(world.name(key), motive_of(world, state.fact), world.name(arrival.fact.object), lines)
                )
    return found


def open_motives(world: World, key: str) -> list[Fact]:
    """The states that someone is in and has gone nowhere since, the latest last."""
    waiting = (state.fact for state, arrival in _outcomes(world, key, _roles(world)) if arrival is None)
    return [fact for fact in waiting if fact.until is None]


def expect(motives: Sequence[str], leads: Sequence[MotiveEdge]) -> Expectation | None:
    """The strongest edge of the latest motive that has any. None when there is none, or two places tie.

    >>> edges = [MotiveEdge("cold", "the barn", 3, 0.6), MotiveEdge("cold", "the inn", 1, 0.25)]
    >>> expect(["cold", "tall"], edges).confidence
    0.6
    """
    for motive in reversed(motives):
        if own := [lead for lead in leads if lead.motive == motive and min(_strength(lead)) > 0]:
            best = max(own, key=_strength)
            tied = any(_strength(lead) == _strength(best) and lead.place != best.place for lead in own)
            return None if tied else Expectation(best, sum(lead.together for lead in own))
    return None


def _strength(lead: MotiveEdge) -> tuple[float, int]:
    return lead.jaccard, lead.together


_Roles = dict[tuple[int, str], set[str]]


def _roles(world: World) -> _Roles:
    """The parts that each thing plays in the events of each sentence."""
    roles: _Roles = defaultdict(set)
    for fact in world.facts:
        if fact.sentences and EVENT in world.tags(fact.subject):
            roles[fact.sentences[0], fact.object].add(fact.relation)
    return roles


def _outcomes(world: World, key: str, roles: _Roles) -> Iterator[tuple[_Mention, _Mention | None]]:
    """Each state that someone was in, with their next arrival while it held."""
    if _SOMEONE.isdisjoint(world.tags(key)):
        return
    waiting: dict[str, _Mention] = {}
    for mention in sorted(_mentions(world, key, roles), key=lambda each: (each.sentence, each.step)):
        if mention.fact.relation == STATE:
            waiting.pop(mention.fact.object, None)
            waiting[mention.fact.object] = mention
            continue
        for state in [each for each in waiting.values() if each.fact.time <= mention.fact.time]:
            del waiting[state.fact.object]
            if not _has_ended(state.fact, mention):
                yield state, mention
    yield from ((state, None) for state in waiting.values())


def _mentions(world: World, key: str, roles: _Roles) -> Iterator[_Mention]:
    """Each telling of a state or an arrival. A place's `detail` is its role where someone only is there: "in"."""
    for fact in world.about(key, STATE):
        if not fact.negated:
            yield from (_Mention(at, fact.since, fact) for at in fact.sentences or [world.sentence])
    for fact in world.about(key, AT):
        for at in () if fact.negated else fact.sentences:
            if fact.detail is None or roles.get((at, fact.object), set()) - {fact.detail}:
                yield _Mention(at, fact.since if at == fact.sentences[0] else math.inf, fact)


def _has_ended(state: Fact, by: _Mention) -> bool:
    return state.until is not None and (state.ended_in or 0, state.until) <= (by.sentence, by.step)
