"""MCN as the paper trains it, and its four ablations."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from autograd.tracer import getval

from kb.evaluation.scorers import Fold, Score, Scorer
from kb.evaluation.scorers.descent import descend
from reasoning import mcn
from reasoning.mcn import Array
from reasoning.prediction.vectors import Floats, Indexes

RATE = 0.02  # the slope is gentle, so an epoch does the work of twenty at the paper's 0.001
PATIENCE = 50
VERB = 1


class _Verbs(NamedTuple):
    """Relations as their distinct left and right verbs, and each relation's row among those."""

    lefts: Floats
    rights: Floats
    left: Indexes
    right: Indexes

    @classmethod
    def of(cls, relations: Floats) -> "_Verbs":
        (lefts, left), (rights, right) = (_distinct(relations[:, end, VERB]) for end in (0, 1))
        return cls(lefts, rights, left, right)


def _distinct(vectors: Floats) -> tuple[Floats, Indexes]:
    numbers: dict[bytes, int] = {}
    rows = np.array([numbers.setdefault(vector.tobytes(), len(numbers)) for vector in vectors])
    return vectors[np.unique(rows, return_index=True)[1]], rows


class _Side:
    """The distinct positive, or negative, relations of the training fold, counted by their two verbs."""

    def __init__(self, relations: Floats) -> None:
        self._verbs = verbs = _Verbs.of(_distinct(relations)[0])
        self._counts = np.zeros((len(verbs.lefts), len(verbs.rights)), relations.dtype)
        np.add.at(self._counts, (verbs.left, verbs.right), 1)

    def _cosines(self, asked: _Verbs) -> tuple[Floats, Floats]:
        return asked.lefts @ self._verbs.lefts.T, asked.rights @ self._verbs.rights.T

    def softmax(self, asked: _Verbs, parameters: Sequence[Array]) -> Array:
        scale, bias, gamma = parameters
        left, right = (mcn.Attended.of(mcn.g(cosines, scale, bias), gamma) for cosines in self._cosines(asked))
        return mcn.factored_support(left, right, self._counts)[asked.left, asked.right]

    def maximum(self, asked: _Verbs, parameters: Sequence[Array] = ()) -> Array:
        """With no parameters, g is the identity. Only the nearest relation has a slope, so it is found first."""

        def g(cosines: Floats, read: Callable[[Array], Array] = lambda parameter: parameter) -> Array:
            return mcn.g(cosines, read(parameters[0]), read(parameters[1])) if parameters else cosines

        (lefts, rights), (a, b) = self._cosines(asked), self._counts.nonzero()
        nearest = mcn.supporting_evidence(g(lefts, getval)[:, a][asked.left] + g(rights, getval)[:, b][asked.right])
        return g(lefts[asked.left, a[nearest]]) + g(rights[asked.right, b[nearest]])

    def average(self, asked: _Verbs, _: Sequence[Array]) -> Floats:
        (lefts, rights), shares = self._cosines(asked), self._counts / self._counts.sum()
        return (lefts @ shares.sum(axis=1))[asked.left] + (rights @ shares.sum(axis=0))[asked.right]


Pooling = Callable[[_Side, _Verbs, Sequence[Array]], Array]


class VerbMemory:
    """MCN compares only the verbs of two relations."""

    def __init__(self, training: Fold) -> None:
        self._positive, self._negative = map(_Side, training)

    def score(self, pool: Pooling, parameters: Sequence[Array], relations: Floats) -> Array:
        """Eq. (3), with `pool` for Eq. (2)."""
        asked = _Verbs.of(relations)
        return pool(self._positive, asked, parameters) - pool(self._negative, asked, parameters)

    def start(self, validation: Fold) -> list[np.float32]:
        """The paper's initial parameters, with whichever sign of the bias validates better."""
        starts = [list(map(np.float32, mcn.Parameters(bias=bias))) for bias in (-0.5, 0.5)]
        return max(starts, key=lambda start: validation.accuracy(partial(self.score, _Side.softmax, start)))


def _trained(pool: Pooling, training: Fold, validation: Fold, chance: np.random.Generator) -> Score:
    memory = VerbMemory(training)
    network = partial(memory.score, pool)
    return descend(network, memory.start(validation), validation, validation, RATE, PATIENCE, chance)


def _initial(training: Fold, validation: Fold, _: np.random.Generator) -> Score:
    memory = VerbMemory(training)
    return partial(memory.score, _Side.softmax, memory.start(validation))


def _plain(pool: Pooling, training: Fold, *_: object) -> Score:
    return partial(VerbMemory(training).score, pool, ())


FULL: Scorer = partial(_trained, _Side.softmax)
ABLATIONS: dict[str, Scorer] = {
    "MCN (softmax, initial parameters)": _initial,
    "MCN (max, trained)": partial(_trained, _Side.maximum),
    "MCN (max, no parameters)": partial(_plain, _Side.maximum),
    "MCN (average, no parameters)": partial(_plain, _Side.average),
}
