"""Relative position, routes, and order on a scale."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from reasoning.world.model import Fact, Found, World, verdict

if TYPE_CHECKING:
    import networkx as nx  # it is slow to load, and telling a story seldom needs it

Offset = tuple[int, ...]  # east, north, right, up, forward

DIRECTIONS: dict[str, Offset] = {
    "east": (1, 0, 0, 0, 0),
    "west": (-1, 0, 0, 0, 0),
    "north": (0, 1, 0, 0, 0),
    "south": (0, -1, 0, 0, 0),
    "northeast": (1, 1, 0, 0, 0),
    "northwest": (-1, 1, 0, 0, 0),
    "southeast": (1, -1, 0, 0, 0),
    "southwest": (-1, -1, 0, 0, 0),
    "level": (0, 0, 0, 0, 0),
    "right": (0, 0, 1, 0, 0),
    "left": (0, 0, -1, 0, 0),
    "above": (0, 0, 0, 1, 0),
    "below": (0, 0, 0, -1, 0),
    "front": (0, 0, 0, 0, 1),
    "behind": (0, 0, 0, 0, -1),
}
_NAMES = {step: name for name, step in DIRECTIONS.items()}
OPPOSITE = {name: _NAMES[tuple(-part for part in step)] for name, step in DIRECTIONS.items()}


def route(world: World, start: str, goal: str) -> Found | None:
    """The directions of a shortest way from `start` to `goal`."""
    import networkx as nx

    graph = world.graph(DIRECTIONS)
    try:
        stops = nx.shortest_path(nx.Graph(iter(graph.edges)), start, goal)  # an undirected view breaks ties by hash
    except (nx.NodeNotFound, nx.NetworkXNoPath):
        return None
    facts = []
    for here, there in pairwise(stops):
        edges = (graph.get_edge_data(here, there), graph.get_edge_data(there, here))
        facts.append(max((edge["fact"] for edge in edges if edge), key=lambda fact: fact.since))
    steps = (f.relation if f.object == here else OPPOSITE[f.relation] for f, here in zip(facts, stops, strict=False))
    return Found(tuple(steps), tuple(facts)) if facts else None


def offset(world: World, thing: str, origin: str) -> tuple[Offset, tuple[Fact, ...]] | None:
    """On which side of `origin` `thing` lies, as -1, 0 or 1 on each axis."""
    way = route(world, origin, thing)
    if way is None:
        return None
    legs = [(DIRECTIONS[step], fact) for step, fact in zip(way.values, way.facts, strict=True)]
    sides = [_side([leg for leg in legs if leg[0][axis]], axis) for axis in range(len(legs[0][0]))]
    return None if None in sides else (tuple(side or 0 for side in sides), way.facts)


def _side(legs: list[tuple[Offset, Fact]], axis: int) -> int | None:
    """Legs with no distance are one step each. None where opposite legs are measured in different ways."""
    if len({fact.detail for _, fact in legs}) > 1 and len({step[axis] for step, _ in legs}) > 1:
        return None
    total = round(sum(step[axis] * (f.quantity / math.hypot(*step) if f.quantity else 1) for step, f in legs), 9)
    return (total > 0) - (total < 0)


def bearing(world: World, thing: str, origin: str) -> Found | None:
    """The direction in which `thing` lies from `origin`."""
    found = offset(world, thing, origin)
    name = found and _NAMES.get(found[0])
    return Found((name,), found[1]) if found and name else None


def lies(world: World, thing: str, direction: str, origin: str) -> Found | None:
    """Whether `thing` lies in `direction` from `origin`, directly or not."""
    found = offset(world, thing, origin)
    if found is None:
        return None
    parts = [(wanted, actual) for wanted, actual in zip(DIRECTIONS[direction], found[0], strict=True) if wanted]
    return verdict(all(wanted * actual > 0 for wanted, actual in parts) if parts else not any(found[0]), found[1])


def adjacent(world: World, origin: str, direction: str) -> Found | None:
    """What is stated to lie in `direction` from `origin`."""
    facts = [f for f in world.toward(origin, direction) if f.until is None and not f.negated]
    facts += [f for f in world.current(origin, OPPOSITE[direction]) if not f.negated]
    keys = dict.fromkeys(f.subject if f.object == origin else f.object for f in facts)
    return Found(tuple(keys), tuple(facts)) if facts else None


def ordering(world: World, scales: Iterable[str], opposites: Iterable[str] = ()) -> nx.DiGraph:
    """An edge from each thing to those that it directly exceeds: by any of `scales`, or less by `opposites`."""
    graph = world.graph(scales)
    graph.add_edges_from((b, a, data) for a, b, data in world.graph(opposites).edges(data=True))
    return graph


def exceeds(world: World, first: str, scale: str, second: str) -> Found | None:
    """Whether `first` is greater than `second` on `scale`."""
    return precedes(world.graph([scale]), first, second)


def precedes(order: nx.DiGraph, first: str, second: str) -> Found | None:
    """Whether an `ordering` leads from `first` to `second`. It is "no" only if it leads the other way."""
    import networkx as nx

    for holds, ends in ((True, (first, second)), (False, (second, first))):
        if first != second and first in order and second in order and nx.has_path(order, *ends):
            return verdict(holds, (order.edges[edge]["fact"] for edge in pairwise(nx.shortest_path(order, *ends))))
    return None


def foremost(order: nx.DiGraph, among: Iterable[str]) -> Found | None:
    """The one of `among` that an `ordering` puts before all the others."""
    import networkx as nx

    rivals = set(among)
    if len(rivals) < 2 or not rivals <= set(order):
        return None
    part = order.subgraph(rivals.union(*(nx.descendants(order, rival) for rival in rivals)))
    tops = [key for key in rivals if part.in_degree(key) == 0]
    if len(tops) != 1 or not rivals - {tops[0]} <= nx.descendants(part, tops[0]):
        return None
    return Found((tops[0],), tuple(fact for _, _, fact in part.edges(data="fact")))
