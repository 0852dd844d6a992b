"""What each sentence did to a world, for a person to check."""

from collections import defaultdict
from collections.abc import Mapping

from reasoning.world.model import DOUBTFUL, EVENT, Fact, World


def changes(world: World, first: int) -> Mapping[int, list[str]]:
    """The facts stated by each sentence from position `first` on. Its events are listed if it stated nothing else."""
    states: dict[int, list[str]] = defaultdict(list)
    events: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for fact in world.facts:
        for position in fact.sentences:
            if position < first:
                continue
            if EVENT in world.tags(fact.subject):
                role = f"{fact.relation}: {world.name(fact.object)}"
                events[position].setdefault(fact.subject, []).append(role)
            else:
                states[position].append(caption(world, fact))
    for position, roles in events.items():
        if not states[position]:
            states[position] = [f"{world.name(event)} ({'; '.join(parts)})" for event, parts in roles.items()]
    return states


def caption(world: World, fact: Fact) -> str:
    """Such as "the lantern -[held by]-> Ingrid"."""
    notes = [
        "maybe" if fact.certainty <= DOUBTFUL else "",
        "not" if fact.negated else "",
        fact.relation,
        "" if fact.quantity is None else f"{fact.quantity:g}",
    ]
    return f"{world.name(fact.subject)} -[{' '.join(filter(None, notes))}]-> {world.name(fact.object)}"
