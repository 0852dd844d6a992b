"""Deduction from a thing's classes, and induction from their other members."""

from collections.abc import Iterator

from reasoning.world.model import IS_A, Fact, Found, World, verdict


def lineage(world: World, thing: str) -> Iterator[tuple[str, tuple[Fact, ...]]]:
    """`thing` and then each of its classes, nearest first, with the facts that lead there."""
    queue: list[tuple[str, tuple[Fact, ...]]] = [(thing, ())]
    seen = {thing}
    for key, path in queue:
        yield key, path
        for fact in world.current(key, IS_A):
            if not fact.negated and fact.object not in seen:
                seen.add(fact.object)
                queue.append((fact.object, (*path, fact)))


def deduce(world: World, thing: str, attribute: str) -> Found | None:
    """The latest value of `attribute` for `thing`, or else for its nearest class that has one."""
    for key, path in lineage(world, thing):
        if facts := [fact for fact in world.current(key, attribute) if not fact.negated]:
            fact = max(facts, key=lambda fact: fact.sentences[-1:])
            return Found((fact.object,), (*path, fact))
    return None


def induce(world: World, thing: str, attribute: str) -> Found | None:
    """What `deduce` gives, or else the value of the member of the same class that joined it last."""
    if found := deduce(world, thing, attribute):
        return found
    cases = [
        (*path, member, fact)
        for kind, path in lineage(world, thing)
        for member in world.toward(kind, IS_A)
        if path and member.until is None and not member.negated
        for fact in world.current(member.subject, attribute)
        if not fact.negated
    ]
    best = max(cases, key=lambda case: (case[-2].since, case[-1].since), default=None)
    return Found((best[-1].object,), best) if best else None


def holds(world: World, thing: str, attribute: str, value: str) -> Found | None:
    """Whether `thing`, or its nearest class of which it is said, has `value` for `attribute`."""
    for key, path in lineage(world, thing):
        for fact in world.current(key, attribute):
            if fact.object == value:
                return verdict(not fact.negated, (*path, fact))
    return None
