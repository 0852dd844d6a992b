"""The steps of a log as questions to learn from. Each is answered from earlier cases alone, as a running case is."""

import numpy as np

from reasoning.prediction.logs.precedents import Asked, Precedents
from reasoning.prediction.logs.tallies import hashed

MOST = 50_000  # the latest steps
HELD = 0.25  # the share of their cases, again the latest, on which methods are compared
LAG = 0.1  # memory is never quite up to date: a case lacks up to this share of the cases before it


def lessons(memory: Precedents, usable: np.ndarray) -> tuple[Asked, np.ndarray]:
    """The questions among the `usable` steps, and which of them are held out."""
    log = memory.log
    at = np.flatnonzero(usable)[-MOST:]
    cases = log.cases[at]
    lags = LAG * (hashed(cases) % np.uint64(1_000)) / 1_000
    before = log.starts[np.ceil(cases * (1 - lags)).astype(int)]
    distinct = np.unique(cases)
    return Asked(memory.states, at, before), np.isin(cases, distinct[round(len(distinct) * (1 - HELD)) :])
