"""MCN as the paper trains it, and its four ablations."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from kb.evaluation.scorers import Fold, Score, Scorer
from kb.evaluation.scorers.descent import descend
from reasoning import mcn
from reasoning.mcn import Array
from reasoning.prediction.vectors import Floats

RATE = 0.001
PATIENCE = 100
VERB = 1


class VerbMemory:
    """The training fold's distinct positive and negative relations. MCN compares only their verbs."""

    def __init__(self, training: Fold) -> None:
        self.sides = [np.unique(side, axis=0)[:, :, VERB] for side in training]

    def compared(self, relations: Floats, compare: Callable[[Floats, Floats], Array]) -> tuple[Array, Array, Array]:
        """u_pos and u_neg for each distinct pair of verbs among `relations`, and each relation's row in them."""
        verbs = np.ascontiguousarray(relations[:, :, VERB])
        numbers: dict[bytes, int] = {}
        rows = np.array([numbers.setdefault(pair.tobytes(), len(numbers)) for pair in verbs])
        distinct = verbs[np.unique(rows, return_index=True)[1]]
        u_pos, u_neg = (compare(distinct[:, 0] @ side[:, 0].T, distinct[:, 1] @ side[:, 1].T) for side in self.sides)
        return u_pos, u_neg, rows

    def softmax(self, parameters: Sequence[Array], relations: Floats) -> Array:
        scale, bias, gamma = parameters
        u_pos, u_neg, rows = self.compared(relations, partial(mcn.similarity, scale=scale, bias=bias))
        return mcn.score(u_pos, u_neg, gamma)[rows]

    def maximum(self, parameters: Sequence[Array], relations: Floats) -> Array:
        u_pos, u_neg, rows = self.compared(relations, partial(mcn.similarity, scale=parameters[0], bias=parameters[1]))
        return (u_pos.max(axis=1) - u_neg.max(axis=1))[rows]

    def plain(self, pool: Callable[..., Floats], relations: Floats) -> Floats:
        u_pos, u_neg, rows = self.compared(relations, np.add)
        return (pool(u_pos, axis=1) - pool(u_neg, axis=1))[rows]

    def start(self, validation: Fold) -> list[float]:
        """The paper's initial parameters, with whichever sign of the bias validates better."""
        starts = [list(mcn.Parameters(bias=bias)) for bias in (-0.5, 0.5)]
        return max(starts, key=lambda start: validation.accuracy(partial(self.softmax, start)))


def _trained(training: Fold, validation: Fold, chance: np.random.Generator, softmax: bool) -> Score:
    memory = VerbMemory(training)
    network = memory.softmax if softmax else memory.maximum
    return descend(network, memory.start(validation), validation, validation, RATE, PATIENCE, chance)


def _initial(training: Fold, validation: Fold, _: np.random.Generator) -> Score:
    memory = VerbMemory(training)
    return partial(memory.softmax, memory.start(validation))


FULL: Scorer = partial(_trained, softmax=True)
ABLATIONS: dict[str, Scorer] = {
    "MCN (softmax, initial parameters)": _initial,
    "MCN (max, trained)": partial(_trained, softmax=False),
    "MCN (max, no parameters)": lambda training, *_: partial(VerbMemory(training).plain, np.max),
    "MCN (average, no parameters)": lambda training, *_: partial(VerbMemory(training).plain, np.mean),
}
