"""The next step from counts: each longer history refines the estimate of the one before, as far as its cases allow."""

from typing import NamedTuple

import numpy as np

from reasoning.prediction.calibration import fit_parameters
from reasoning.prediction.vectors import Floats

LEVELS = 4  # the step itself, and with one, two and three steps before it


class Smoothing(NamedTuple):
    trust: float = 0.3  # how often what follows a similar step follows this one too
    doubts: tuple[float, ...] = (1.0, 3.0, 3.0, 3.0)  # for each level, the cases that it takes to halve the fallback


def backoff(fallback: Floats, counts: Floats, totals: Floats, doubts: tuple[float, ...]) -> Floats:
    """Dirichlet smoothing, level by level. `counts` and `totals` have one row a level.

    >>> backoff(np.array([0.0, 0.5]), np.array([[3.0, 0.0]]), np.array([[3.0]]), (1.0,)).tolist()
    [0.75, 0.125]
    """
    for count, total, doubt in zip(counts, totals, doubts, strict=True):
        fallback = (count + doubt * fallback) / (total + doubt)
    return fallback


def fit_smoothing(shares: Floats, listed: Floats, counts: Floats, totals: Floats, cases: Floats) -> Smoothing:
    """By the likelihood of held-out transitions, one a column.

    `shares` is the true step's part of what follows similar steps. Where the true step is not `listed` at all, it is
    the whole of that instead: the outcome is then "something else".
    """

    def smoothing(logs: Floats) -> Smoothing:
        trust, *doubts = np.exp(logs).tolist()
        return Smoothing(trust, tuple(doubts))

    def loss(logs: Floats) -> float:
        trust, doubts = smoothing(logs)
        fallback = np.where(listed, trust * shares, 1 - trust * shares)
        return float(-cases @ np.log(backoff(fallback, counts, totals, doubts)))

    default = Smoothing()
    bounds = [(-5.0, 0.0), (-3.0, 3.0)] + [(-1.0, 10.0)] * (LEVELS - 1)
    return smoothing(np.array(fit_parameters(loss, np.log([default.trust, *default.doubts]).tolist(), 0.2, bounds)))
