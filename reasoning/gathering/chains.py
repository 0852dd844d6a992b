"""The cheapest chains of links between two names. A much-mentioned name links everything, and so costs much."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

MOST_STEPS = 4
MOST_VISITS = 6  # chains that are followed through one name


class Link(NamedTuple):
    """All the events that two stored names share."""

    start: str  # a key
    end: str
    name: str  # of `end`
    mentions: int  # of `end`
    looseness: float  # of the closest event: 1 for a fact between subject and object
    sentences: int

    @property
    def cost(self) -> float:
        return self.looseness - 0.3 * (1 - 1 / self.sentences)


class Chain(NamedTuple):
    cost: float
    names: tuple[str, ...]


def toll(mentions: int) -> float:
    """The cost of passing through a name.

    >>> toll(2), toll(16)
    (0.0, 1.5)
    """
    return 0.5 * math.log2(max(mentions, 2) / 2)


def chains(links: Iterable[tuple[str, str, float]], tolls: Mapping[str, float], a: str, b: str) -> Iterator[Chain]:
    """From `a` to `b`, the cheapest first, and only through names that have a toll.

    >>> [chain.names for chain in chains([("a", "x", 1), ("b", "x", 1), ("a", "b", 3)], {"x": 0.5}, "a", "b")]
    [('a', 'x', 'b'), ('a', 'b')]
    """
    costs: dict[str, dict[str, float]] = defaultdict(dict)
    for one, other, cost in links:
        costs[one][other] = costs[other][one] = min(cost, costs[one].get(other, math.inf))
    steps_left = _steps_to(b, costs, tolls)
    visits: dict[tuple[str, int], int] = defaultdict(int)
    queue = [Chain(0.0, (a,))]
    while queue:
        cost, names = chain = heapq.heappop(queue)
        if names[-1] == b:
            yield chain
            continue
        visits[names[-1], len(names)] += 1
        for name, step in costs[names[-1]].items() if visits[names[-1], len(names)] <= MOST_VISITS else ():
            if name not in names and len(names) + steps_left.get(name, MOST_STEPS) <= MOST_STEPS:
                heapq.heappush(queue, Chain(round(cost + step + (name != b and tolls[name]), 9), (*names, name)))


def _steps_to(goal: str, costs: Mapping[str, Mapping[str, float]], tolls: Mapping[str, float]) -> dict[str, int]:
    steps, queue = {goal: 0}, [goal]
    for known in queue:
        for name in costs[known]:
            if name in tolls and name not in steps:
                steps[name] = steps[known] + 1
                queue.append(name)
    return steps
