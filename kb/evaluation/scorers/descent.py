"""Stochastic gradient descent on Eq. (4), with early stopping. Gradients come from autograd."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import autograd
import numpy as np

from kb.evaluation.scorers import Fold, Score
from reasoning.mcn import Array, margin_loss

EPOCHS = 2_000
BATCH = 256

Network = Callable[[Sequence[Array], Any], Array]  # (parameters, relations) to scores


@np.errstate(over="ignore")  # a saturated tanh has a slope of 1 / infinity, which is rightly 0
def descend(
    network: Network,
    parameters: Sequence[Array],
    fitted_on: Fold,
    validation: Fold,
    rate: float,
    patience: int,
    chance: np.random.Generator,
) -> Score:
    """The network as it was at its best validation accuracy, once `patience` epochs have not bettered it.

    A batch's losses are summed, so `rate` is the step for each pair.
    """

    def loss(current: Sequence[Array], batch: np.ndarray) -> Array:
        scores = network(current, np.concatenate([fitted_on.positive[batch], fitted_on.negative[batch]]))
        return margin_loss(scores[: len(batch)], scores[len(batch) :]).sum()

    gradient = autograd.grad(loss)
    size = len(fitted_on.positive)
    best = partial(network, parameters)
    best_accuracy, best_epoch = validation.accuracy(best), 0
    for epoch in range(1, EPOCHS + 1):
        for batch in np.array_split(chance.permutation(size), -(-size // BATCH)):
            parameters = [p - rate * slope for p, slope in zip(parameters, gradient(parameters, batch), strict=True)]
        if (accuracy := validation.accuracy(current := partial(network, parameters))) > best_accuracy:
            best, best_accuracy, best_epoch = current, accuracy, epoch
        elif epoch - best_epoch >= patience:
            break
    return best
