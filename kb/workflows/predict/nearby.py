"""Finding the remembered pairs that resemble two events, in either order."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from graph.memory import Nodes, Pair
from kb.workflows.predict.memories import OrderedMemory
from kb.workflows.predict.recall import Recall
from reasoning import mcn
from reasoning.prediction import analogy
from reasoning.prediction.analogy import Analogies
from reasoning.prediction.vectors import Floats, largest

SAME = 0.98  # a cosine at which two phrases count as one
LIKE_SCENARIO = 0.4  # and one from which a scenario's pairs count more
OWN_SCENARIO = 4.0  # how much more, at most


class AskedPair(NamedTuple):
    a: str
    b: str
    scenario: str = ""


class Terms(NamedTuple):
    """A score as one term for each remembered pair, positive where it speaks for the first event coming first."""

    values: Floats
    nodes: Sequence[Nodes]
    leanings: Floats  # the order that each pair itself suggests


NO_TERMS = Terms(np.zeros(0), (), np.zeros(0))


class Nearby(NamedTuple):
    analogies: Analogies
    nodes: list[Nodes]
    consensus: Floats
    tally: Floats

    def terms(self, parameters: mcn.Parameters) -> list[Terms]:
        """By MCN's comparison, by the pairs' consensus, and by the tally of this very pair."""
        if not self.nodes:
            return [NO_TERMS] * 3
        scores = (analogy.comparison_terms(self.analogies, parameters), self.consensus, self.tally)
        relevance, leanings = self.analogies.relevance(), self.analogies.resemblance()
        return [Terms(relevance * score, self.nodes, leanings) for score in scores]


NOTHING = Nearby(Analogies(*np.zeros((4, 0))), [], np.zeros(0), np.zeros(0))


def find_nearby(recall: Recall, kept: OrderedMemory, asked: Sequence[AskedPair], fitting: bool) -> Iterator[Nearby]:
    """While `fitting`, the held-out part of memory is left out."""
    fit = kept.fit(recall)
    if not (fit.size and asked):
        yield from [NOTHING] * len(asked)
        return
    texts = sorted({text for pair in asked for text in pair[:2]})
    vectors = dict(zip(texts, kept.vectors(recall, texts), strict=True))
    near = dict(zip(texts, fit.nearest(np.array(list(vectors.values())), kept.reach), strict=True))
    rows = {fit.entries[row]: row for row in np.unique(np.concatenate([n.rows for n in near.values()])).tolist()}
    found = kept.pairs(recall, list(rows))
    pairs = merged([p for p in found if p.right in rows and p.left != p.right and not (fitting and p.held)])
    lefts, rights = np.array([(rows[p.left], rows[p.right]) for p in pairs], dtype=int).reshape(-1, 2).T
    hops, counted = np.array([(p.hops, p.cases) for p in pairs], dtype=np.float32).reshape(-1, 2).T
    scenarios = _Scenarios(recall, kept, pairs)
    for a, b, scenario in asked:
        to_a, to_b = np.zeros((2, fit.size), dtype=np.float32)
        to_a[near[a].rows], to_b[near[b].rows] = near[a].similarities, near[b].similarities
        bearing = scenarios.bearing(scenario)
        fits = np.maximum(to_a[lefts] * to_b[rights], to_a[rights] * to_b[lefts]) * np.sqrt(bearing)
        candidates = np.flatnonzero(fits)
        best = candidates[largest(fits[candidates], kept.breadth)]
        left, right, cases = fit.vectors[lefts[best]], fit.vectors[rights[best]], (counted * bearing**2)[best]
        analogies = Analogies(left @ vectors[a], right @ vectors[b], right @ vectors[a], left @ vectors[b])
        same = np.array(analogies) > SAME
        yield Nearby(
            analogies,
            [pairs[at].nodes for at in best],
            analogy.consensus_terms(analogies, left, right, hops[best], cases),
            analogy.tally_terms(cases * (same[0] & same[1]), cases * (same[2] & same[3])),
        )


class _Scenarios:
    """The names of the sequences that some pairs are from."""

    def __init__(self, recall: Recall, kept: OrderedMemory, pairs: Sequence[Pair]) -> None:
        self._recall, self._kept, self._size = recall, kept, len(pairs)
        self._names: dict[str, int] = {}
        named = ((at, name) for at, pair in enumerate(pairs) for name in pair.scenarios)
        self._uses = np.array([(at, self._names.setdefault(name, len(self._names))) for at, name in named]).T

    @cached_property
    def _vectors(self) -> Floats:
        return self._kept.vectors(self._recall, list(self._names), remembered=True)

    def bearing(self, scenario: str) -> Floats:
        """How much each pair counts: 1, or more if it is from a scenario like this one."""
        likeness = np.zeros(self._size, np.float32)
        if scenario and self._names:
            cosines = self._vectors @ self._kept.vectors(self._recall, [scenario])[0]
            np.maximum.at(likeness, self._uses[0], cosines[self._uses[1]])
        return 1 + OWN_SCENARIO * ((likeness - LIKE_SCENARIO).clip(0) / (1 - LIKE_SCENARIO)) ** 2


def merged(pairs: Sequence[Pair]) -> list[Pair]:
    """One pair for each two phrases, with all their cases."""
    result = []
    for _, group in groupby(sorted(pairs), key=lambda pair: pair[:2]):
        first, *others = alike = list(group)
        if others:
            cases = sum(pair.cases for pair in alike)
            hops = sum(pair.hops * pair.cases for pair in alike) / cases
            first = first._replace(hops=hops, cases=cases, scenarios=[name for p in alike for name in p.scenarios])
        result.append(first)
    return result
