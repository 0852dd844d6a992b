"""Where things are and were, through their carriers and containers."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from reasoning.world.model import AT, HELD_BY, MAYBE, Fact, Found, World, verdict

_DEEPEST = 12  # containers within containers


class Stay(NamedTuple):
    """A stretch of a thing's history. `facts` lead from the thing outwards, through holders and containers."""

    since: int
    time: float
    facts: tuple[Fact, ...]

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(fact.object for fact in self.facts if fact.relation == AT)

    @property
    def found(self) -> Found:
        return Found(self.places, self.facts)


def whereabouts(world: World, thing: str) -> list[Fact]:
    """What directly holds or contains `thing` now: one fact, several alternatives, or none."""
    facts = (*world.current(thing, AT), *world.current(thing, HELD_BY))
    return [fact for fact in facts if not fact.negated]


def enclosures(world: World, thing: str) -> list[Fact]:
    """The path from `thing` outwards, as far as each step has no alternative."""
    path: list[Fact] = []
    seen = {thing}
    while len(options := whereabouts(world, thing)) == 1 and options[0].object not in seen:
        path.append(options[0])
        seen.add(thing := options[0].object)
    return path


def place_of(world: World, thing: str) -> Fact | None:
    """The fact that gives the nearest place around `thing`."""
    return next((fact for fact in enclosures(world, thing) if fact.relation == AT), None)


def holder_of(world: World, thing: str) -> str | None:
    """Who has `thing` directly."""
    options = whereabouts(world, thing)
    return options[0].object if len(options) == 1 and options[0].relation == HELD_BY else None


def where(world: World, thing: str) -> Found | None:
    """The places around `thing` now, innermost first."""
    stay = Stay(0, 0, tuple(enclosures(world, thing)))
    return stay.found if stay.places else None


def is_at(world: World, thing: str, place: str) -> Found | None:
    """Whether `thing` is at `place` now. Being known to be elsewhere is "no"."""
    path = enclosures(world, thing)
    for depth, inner in enumerate([thing, *(fact.object for fact in path)]):
        for fact in world.current(inner, AT):
            if fact.object == place:
                return verdict(not fact.negated, [*path[:depth], fact])
    options = whereabouts(world, path[-1].object if path else thing)
    for option in options if len(options) > 1 else ():
        if any(fact.object == place for fact in enclosures(world, option.object)):
            return Found((MAYBE,), (*path, option))
    known = {fact.object for fact in path if fact.relation == AT}
    if len(options) > 1 and all(fact.relation == AT for fact in options):
        return Found(verdict(False, path).values, (*path, *options))
    return verdict(False, path) if known else None


def trail(world: World, thing: str) -> list[Stay]:
    """The places that `thing` has been in, earliest first, with those it was carried through."""
    stays: list[Stay] = []
    for stay in sorted(_History(world).stays(thing), key=lambda stay: (stay.time, stay.since)):
        if not (stays and stays[-1].places == stay.places):
            stays.append(stay)
    return stays


def before(world: World, thing: str, place: str) -> Found | None:
    """Where `thing` was before it last came to `place`."""
    return _neighbour(trail(world, thing)[::-1], place)


def after(world: World, thing: str, place: str) -> Found | None:
    """Where `thing` went when it last left `place`."""
    stays = trail(world, thing)
    left = [i for i in range(len(stays) - 1) if place in stays[i].places and place not in stays[i + 1].places]
    return _neighbour(stays[left[-1] :], place) if left else None


def where_at(world: World, thing: str, start: float, end: float) -> Found | None:
    """Where `thing` first went in the span of time from `start` up to `end`, or else where it was by then."""
    stays = [stay for stay in _History(world).stays(thing) if stay.time < end]
    if not stays:
        return None
    stays.sort(key=lambda stay: (stay.time, stay.since))
    return next((stay for stay in stays if stay.time >= start), stays[-1]).found


def where_then(world: World, thing: str, step: int) -> Found | None:
    """Where `thing` was at a step of the telling."""
    stays = list(_History(world).stays(thing, step, step + 1))
    return stays[0].found if len(stays) == 1 else None


def _neighbour(stays: list[Stay], place: str) -> Found | None:
    """The first of `stays` that is away from `place` and follows one at it."""
    here = None
    for stay in stays:
        if place in stay.places:
            here = stay
        elif here and (others := tuple(other for other in stay.places if other not in here.places)):
            return Found(others, (*stay.facts, *here.facts))
    return None


class _History:
    """Stays, from each thing's facts. A carrier's are sorted once, however often it is asked about."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._timeline = cache(self._read_timeline)

    def _read_timeline(self, thing: str) -> tuple[list[Fact], list[float]]:
        """Its whereabouts by when they began, and for each the latest that any so far ended."""
        told = (*self._world.about(thing, AT), *self._world.about(thing, HELD_BY))
        facts = sorted((fact for fact in told if not fact.negated), key=lambda fact: fact.since)
        return facts, list(accumulate(map(_end, facts), max))

    def stays(self, thing: str, start: int = 0, end: float = math.inf, inside: tuple[str, ...] = ()) -> Iterator[Stay]:
        """Those between two steps that are at some place. `inside` are the things on the path so far."""
        facts, ends = self._timeline(thing)
        for fact in facts[bisect_right(ends, start) : bisect_left(facts, end, key=lambda fact: fact.since)]:
            since, until = max(fact.since, start), min(_end(fact), end)
            if since >= until or fact.object in inside or len(inside) > _DEEPEST:
                continue
            outer = list(self.stays(fact.object, since, until, (*inside, thing)))
            if fact.relation == AT and all(stay.since > since for stay in outer):
                yield Stay(since, fact.time, (fact,))
            yield from (Stay(stay.since, max(stay.time, fact.time), (fact, *stay.facts)) for stay in outer)


def _end(fact: Fact) -> float:
    return math.inf if fact.until is None else fact.until
