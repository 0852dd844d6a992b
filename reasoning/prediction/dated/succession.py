"""Happens-before weights: how often one verb is followed by another between the same two parties."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reasoning import mcn
from reasoning.prediction.dated.history import History, Ints, Reals, strongest

VERBS = 400  # the commonest, among which weights are learned
LOOK_BACK = 10  # events of a pair
WINDOW, HALF_LIFE = 60, 3  # in the history's unit of time
FEWEST_CASES = 2
DOUBT = 10  # events that nothing followed, which are added to each verb's own
ANALOGUES = 4  # verbs like each end of a relation, among whose edges evidence is sought
LISTED_WEIGHT = 0.05  # of an edge that comes with no cases
COMPARISON = mcn.Parameters(scale=10.0, bias=-8.0, gamma=8.0)

VerbPair = tuple[str, str]


class VerbEdge(NamedTuple):
    earlier: str
    later: str
    score: float  # how much of the later verb follows each event of the earlier, the sooner the more
    reply: float  # the same, with the two parties' roles swapped
    cases: int
    event: int  # the later event of its latest case


class Edits(NamedTuple):
    """How the graph's edges differ from those that were learned."""

    deleted: frozenset[VerbPair] = frozenset()
    denied: frozenset[VerbPair] = frozenset()  # a user's NOT_BEFORE
    added: frozenset[VerbPair] = frozenset()  # a user's HAPPENS_BEFORE
    listed: frozenset[VerbPair] = frozenset()  # a lexicon's


class Leads(NamedTuple):
    """For each relation, how strongly it leads to one relation."""

    soon: Reals
    ever: Reals
    alike: Reals  # the cosine of the two
    comparison: Reals  # MCN's score


class VerbSuccession:
    """Learned from the first `count` events. Its matrices have a last row and column of zeros, for rare verbs."""

    def __init__(self, history: History, count: int, edits: Edits) -> None:
        self._history = history
        uses = np.bincount(history.relation[: 2 * count], minlength=2)
        self._verbs = strongest(uses[::2].astype(float), VERBS)
        self._relations = np.c_[2 * self._verbs, 2 * self._verbs + 1].ravel()
        size = len(self._relations) + 1
        self._slots = np.full(2 * len(history.verbs) + 2, size - 1)
        self._slots[self._relations] = np.arange(size - 1)
        earlier, later, gaps = _successions(history, count)
        cells = self._slots[history.relation[earlier]] * size + self._slots[history.relation[later]]
        cases, soon = (
            np.bincount(cells, weights, size * size).reshape(size, size).astype(float)
            for weights in (None, 0.5 ** (gaps / HALF_LIFE))
        )
        latest = np.full(size * size, -1)
        np.maximum.at(latest, cells, later * len(history.day) + earlier)
        self._latest = latest.reshape(size, size)
        kept = cases >= FEWEST_CASES
        kept[-1] = kept[:, -1] = False
        for a, b in self._cells(edits.deleted | edits.denied):
            kept[a : a + 2, b : b + 2] = False
        self._cases = cases * kept
        self._soon = soon * kept / (np.append(uses[self._relations], 0)[:, None] + DOUBT)
        self._ever = self._cases / (cases.sum(axis=1, keepdims=True) + DOUBT)
        self._memory = self._ever.copy()
        for a, b in self._cells((edits.added | edits.listed) - edits.denied):
            self._memory[[a, a + 1], [b, b + 1]] += LISTED_WEIGHT
        self._cosines = _cosines(cases)
        self._likeness = mcn.g(self._cosines, COMPARISON.scale, COMPARISON.bias)
        self._attended = mcn.Attended.of(self._likeness, COMPARISON.gamma)
        self._leads: dict[int, Leads] = {}

    def _cells(self, pairs: frozenset[VerbPair]) -> Iterator[tuple[int, int]]:
        numbers = self._history.verb_numbers
        for pair in pairs:
            a, b = (int(self._slots[2 * numbers.get(verb, -1)]) for verb in pair)
            if max(a, b) < len(self._relations):
                yield a, b

    def edges(self) -> Iterator[VerbEdge]:
        names = [self._history.verbs[verb] for verb in self._verbs]
        cases = self._cases[:-1:2, :-1:2] + self._cases[:-1:2, 1::2]
        for a, b in np.argwhere(cases).tolist():
            score, reply = self._soon[2 * a, 2 * b : 2 * b + 2].round(5).tolist()
            row = self._latest[2 * a, 2 * b : 2 * b + 2].max() // len(self._history.day)
            yield VerbEdge(names[a], names[b], score, reply, int(cases[a, b]), int(row) // 2)

    def soon(self, relation: int) -> Reals:
        """`Leads.soon` alone, which takes no work."""
        return self._soon[:, self._slots[relation]][self._slots]

    def leads_to(self, relation: int) -> Leads:
        if (slot := int(self._slots[relation])) not in self._leads:
            comparison = self._support(self._memory, slot) - self._support(self._memory.T, slot)
            columns = self._soon[:, slot], self._ever[:, slot], self._cosines[:, slot], comparison
            self._leads[slot] = Leads(*(column[self._slots] for column in columns))
        return self._leads[slot]

    def following(self, relations: Ints, weights: Reals) -> Reals:
        """For each relation, how much of it these weighted events lead one to expect."""
        return (np.bincount(self._slots[relations], weights, len(self._soon)) @ self._soon)[self._slots]

    def _support(self, memory: Reals, right: int) -> Reals:
        """MCN's Eq. (2) for every left relation, with each remembered edge counted by its weight."""
        return mcn.factored_support(self._attended, mcn.Attended(*(each[right] for each in self._attended)), memory)

    def case(self, left: int, right: int) -> tuple[int, int] | None:
        """MCN's supporting evidence: the two events of the latest case of the edge that is most like left → right."""
        near, far = self._slots[[left, right]].tolist()
        a, b = near, far
        if not self._cases[a, b]:
            lefts, rights = (strongest(self._cosines[slot], ANALOGUES) for slot in (near, far))
            u = (self._likeness[near, lefts, None] + self._likeness[far, rights]) * (self._cases[lefts][:, rights] > 0)
            if u.max() <= 1:
                return None
            row, column = divmod(int(mcn.supporting_evidence(u.ravel())), len(rights))
            a, b = int(lefts[row]), int(rights[column])
        later, earlier = divmod(int(self._latest[a, b]), len(self._history.day))
        return earlier // 2, later // 2


def _successions(history: History, count: int) -> tuple[Ints, Ints, Reals]:
    """Two rows of one pair on different days, and the time from the first to the second."""
    pair, day = history.pairs[0][: 2 * count], history.day[: 2 * count]
    order = np.lexsort((day, pair))
    pair, day, positions = pair[order], day[order], np.arange(len(order))
    opens = np.maximum.accumulate(positions * ((np.diff(pair, prepend=-1) != 0) | (np.diff(day, prepend=-1) != 0)))
    found, unit, later = [], history.unit(count), positions
    for back in range(1, LOOK_BACK + 1):
        earlier = opens[later] - back
        gaps = (day[later] - day[earlier.clip(0)]) / unit
        near = (earlier >= 0) & (pair[earlier.clip(0)] == pair[later]) & (gaps <= WINDOW)
        later = later[near]
        found.append((order[earlier[near]], order[later], gaps[near]))
    firsts, seconds, times = map(np.concatenate, zip(*found, strict=True))
    return firsts, seconds, times


def _cosines(cases: Reals) -> Reals:
    """Relations are alike when the same ones come before and after them more often than by chance."""
    beside = cases + cases.T
    totals = beside.sum(axis=1)
    vectors = np.log((beside + 1) / (np.outer(totals, totals) / max(totals.sum(), 1) + 1)).clip(0) + np.eye(len(cases))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors @ vectors.T
