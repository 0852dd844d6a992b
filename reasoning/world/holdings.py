"""Who has what, what is in what, and what changed hands."""

from typing import NamedTuple

from reasoning.world.model import AT, GIVEN, HELD_BY, NO, STOCK, Fact, Found, World, verdict
from reasoning.world.places import enclosures, whereabouts


class Transfer(NamedTuple):
    giver: str
    thing: str
    receiver: str
    fact: Fact


def holder(world: World, thing: str) -> Found | None:
    """Who has `thing`, or the container that it is in."""
    path = enclosures(world, thing)
    for depth, fact in enumerate(path):
        if fact.relation == HELD_BY:
            return Found((fact.object,), tuple(path[: depth + 1]))
    return None


def has(world: World, owner: str, thing: str) -> Found | None:
    """Whether `owner` has `thing`. Its being known to be elsewhere is "no"."""
    path = enclosures(world, thing)
    for depth, inner in enumerate([thing, *(fact.object for fact in path)]):
        for fact in world.current(inner, HELD_BY):
            if fact.object == owner:
                return verdict(not fact.negated, [*path[:depth], fact])
    for fact in world.current(owner, STOCK):
        if fact.object == thing and fact.quantity is not None:
            return verdict(fact.quantity > 0, [fact])
    elsewhere = [*world.current(thing, AT), *whereabouts(world, thing)]
    return (verdict(False, path) if path else Found((NO,), tuple(elsewhere))) if elsewhere else None


def carried(world: World, owner: str) -> Found | None:
    """What `owner` holds, in the order acquired. Unknown when the story never says that it held anything."""
    return _within(world, owner, HELD_BY)


def contents(world: World, place: str) -> Found | None:
    """What is directly at or in `place`."""
    return _within(world, place, AT)


def stock(world: World, owner: str, kind: str) -> Fact | None:
    """The fact whose `quantity` is how many of `kind` the owner has."""
    return next((fact for fact in world.current(owner, STOCK) if fact.object == kind), None)


def transfers(
    world: World, giver: str | None = None, thing: str | None = None, receiver: str | None = None
) -> list[Transfer]:
    """The transfers that match what is given, earliest first."""
    found = []
    last: dict[str, str] = {}
    for fact in world.about(thing, HELD_BY) if thing else world.related(HELD_BY):
        source = last.get(fact.subject)
        if fact.detail == GIVEN and source and giver in (None, source) and receiver in (None, fact.object):
            found.append(Transfer(source, fact.subject, fact.object, fact))
        last[fact.subject] = fact.object
    return found


def _within(world: World, outer: str, relation: str) -> Found | None:
    facts = [*world.toward(outer, relation)]
    stocks = world.current(outer, STOCK)
    if not facts and not stocks:
        return None
    now = [fact for fact in facts if fact.until is None and not fact.negated]
    keys = [fact.subject for fact in now] + [fact.object for fact in stocks if fact.quantity != 0]
    if not keys:  # the evidence for "nothing" is the last thing to go, and where it went
        now = [fact for last in facts[-1:] for fact in (last, *whereabouts(world, last.subject))]
    return Found(tuple(dict.fromkeys(keys)), (*now, *stocks))
