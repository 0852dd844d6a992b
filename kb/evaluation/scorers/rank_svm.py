"""rankSVM over the concatenated embeddings of a relation's words, with a grid search on the validation fold."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
from sklearn.svm import SVC

from kb.evaluation.scorers import Fold, Score, Scorer
from reasoning.prediction.vectors import Floats

COSTS = (0.01, 0.1, 1.0, 10.0)
GAMMAS = (0.03, 0.1, 0.3, 1.0)

Kernel = Callable[[Floats, Floats], Floats]


def _against_pairs(kernel: Kernel, pairs: Fold, relations: Floats) -> Floats:
    """Each relation's product, in the kernel's space, with each pair's positive less its negative."""
    rows, positive, negative = (part.reshape(len(part), -1) for part in (relations, *pairs))
    return kernel(rows, positive) - kernel(rows, negative)


def _score(kernel: Kernel, pairs: Fold, weights: Floats, relations: Floats) -> Floats:
    return _against_pairs(kernel, pairs, relations) @ weights


def _machines(kernel: Kernel, training: Fold) -> Iterator[Score]:
    """Ranking is classifying differences. Each is given both ways round, which holds the intercept at 0."""
    gram = training.margins(partial(_against_pairs, kernel, training))
    size = len(gram)
    mirrored, labels = np.block([[gram, -gram], [-gram, gram]]).astype(float), np.repeat([1, -1], size)
    for cost in COSTS:
        machine = SVC(C=cost, kernel="precomputed").fit(mirrored, labels)
        weights = np.bincount(machine.support_ % size, abs(machine.dual_coef_[0]), size).astype(float)
        used = np.flatnonzero(weights)
        yield partial(_score, kernel, Fold(training.positive[used], training.negative[used]), weights[used])


def _train(kernels: Sequence[Kernel], training: Fold, validation: Fold, _: np.random.Generator) -> Score:
    return max((score for kernel in kernels for score in _machines(kernel, training)), key=validation.accuracy)


RANK_SVMS: dict[str, Scorer] = {
    "rankSVM (linear)": partial(_train, [linear_kernel]),
    "rankSVM (RBF)": partial(_train, [partial(rbf_kernel, gamma=gamma) for gamma in GAMMAS]),
}
