"""The general operations by which a sentence changes a world."""

from collections.abc import Sequence
from dataclasses import replace

from reasoning.world.model import AT, GIVEN, HELD_BY, IS_A, STOCK, Fact, World
from reasoning.world.places import holder_of, place_of

_LONGEST_SUPPORT = 50  # a running total cites this many earlier sentences at most


def move(world: World, thing: str, place: str, detail: str | None = None) -> None:
    """`thing` is now at or in `place`, with whatever it holds."""
    _settle(world, thing, AT, (place,), detail)


def move_either(
    world: World, thing: str, places: Sequence[str], detail: str | None = None, certainty: float = 1.0
) -> None:
    """`thing` is now at one of `places`, which share `certainty`."""
    _settle(world, thing, AT, places, detail, certainty=certainty)


def exclude(world: World, thing: str, other: str, relation: str = AT) -> None:
    """`thing` is not at (or not held by) `other`. When that leaves one alternative, it becomes certain."""
    was_option = any(f.object == other and not f.negated for f in world.current(thing, relation))
    world.state(thing, relation, other, negated=True)
    left = [fact for fact in world.current(thing, relation) if not fact.negated]
    if was_option:
        for fact in left:
            world.state(thing, relation, fact.object, certainty=1 / len(left), detail=fact.detail)


def vanish(world: World, thing: str) -> None:
    """`thing` is no longer where it was, and where it is now is not known."""
    for relation in (AT, HELD_BY):
        for fact in world.current(thing, relation):
            if not fact.negated:
                world.state(thing, relation, fact.object, negated=True)


def acquire(world: World, holder: str, thing: str) -> None:
    """`holder` now has `thing`."""
    _settle(world, thing, HELD_BY, (holder,))


def acquire_either(world: World, holders: Sequence[str], thing: str) -> None:
    """One of `holders` now has `thing`."""
    _settle(world, thing, HELD_BY, holders)


def release(world: World, holder: str, thing: str) -> None:
    """`holder` no longer has `thing`, which stays where the holder is."""
    if holder_of(world, thing) != holder:
        acquire(world, holder, thing)
    if place := place_of(world, holder):
        _settle(world, thing, AT, (place.object,), place.detail, place.sentences[-1:])
    else:
        exclude(world, thing, holder, HELD_BY)


def transfer(world: World, giver: str, thing: str, receiver: str) -> None:
    """`thing` passes from `giver` to `receiver`. `holdings.transfers` finds it again."""
    if holder_of(world, thing) != giver:
        acquire(world, giver, thing)
    _settle(world, thing, HELD_BY, (receiver,), GIVEN)


def count(world: World, owner: str, kind: str, quantity: float | None) -> None:
    """`owner`, a holder or a place, has `quantity` of `kind`; None is an unknown number."""
    _set_stock(world, owner, kind, quantity)


def adjust(world: World, owner: str, kind: str, change: float) -> None:
    """`owner` gains or loses some of `kind`. An owner not known to have any starts from none."""
    before = next((fact for fact in world.current(owner, STOCK) if fact.object == kind), None)
    start = before.quantity if before else 0
    total = None if start is None or start + change < 0 else start + change
    after = _set_stock(world, owner, kind, total)
    if before and after is not before:
        after.support = [*before.support, *before.sentences][-_LONGEST_SUPPORT:]


def relate(
    world: World, first: str, relation: str, second: str, distance: float | None = None, unit: str | None = None
) -> None:
    """`first` lies in one of `relations.DIRECTIONS` from `second`, or exceeds it on the scale `relation`."""
    for fact in world.current(second, relation):
        if fact.object == first:
            world.end(fact)
    world.state(first, relation, second, quantity=distance, detail=unit)


def classify(world: World, thing: str, kind: str, negated: bool = False) -> None:
    """`thing`, which may itself be a kind, is one of `kind`."""
    world.state(thing, IS_A, kind, negated=negated)


def describe(world: World, thing: str, attribute: str, value: str, negated: bool = False) -> None:
    """`thing`, or each of that kind, has `value` for `attribute`. Earlier values stay."""
    world.state(thing, attribute, value, negated=negated)


def _set_stock(world: World, owner: str, kind: str, quantity: float | None) -> Fact:
    """A total is kept in the order told, since sums come out the same in any order."""
    for fact in world.current(owner, STOCK):
        if fact.object == kind and fact.time > world.time:
            world.end(fact)
    return world.state(owner, STOCK, kind, quantity=quantity)


def _settle(
    world: World,
    thing: str,
    relation: str,
    targets: Sequence[str],
    detail: str | None = None,
    support: Sequence[int] = (),
    certainty: float = 1.0,
) -> None:
    """Replace a thing's whereabouts, unless a later time already has: then the new facts are history."""
    targets = [target for target in targets if target != thing]
    if not targets:
        return
    superseded = False
    for old in (*world.current(thing, AT), *world.current(thing, HELD_BY)):
        if old.time > world.time:
            superseded = superseded or not old.negated or old.object in targets
        elif old.relation != relation or old.object not in targets or len(targets) > 1:
            world.end(old)
    for at, target in enumerate(targets):
        fact = world.state(thing, relation, target, certainty=certainty / len(targets), detail=detail)
        if target in targets[:at]:  # "either here or here" is still a choice of two
            fact = world.add(replace(fact, sentences=[world.sentence], until=None))
        fact.support = support or fact.support
        if superseded and fact.until is None:
            world.end(fact)
