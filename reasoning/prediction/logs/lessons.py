"""The steps of a log as questions to learn from. Each is answered from earlier cases alone, as a running case is."""

import numpy as np

from reasoning.prediction.logs.precedents import AskedPrefix, Precedents
from reasoning.prediction.logs.tallies import hashed

MOST = 50_000  # the latest steps
HELD = 0.25  # the share of their cases, again the latest, on which methods are compared
SURE = 1.5  # standard errors between cases
LAG = 0.1  # memory is never quite up to date: a case lacks up to this share of the cases before it


def lessons(memory: Precedents, usable: np.ndarray, most: int = MOST) -> tuple[AskedPrefix, np.ndarray]:
    """The questions among the `usable` steps, and which of them are held out."""
    log = memory.log
    at = np.flatnonzero(usable)[-min(most, MOST) :]
    cases = log.cases[at]
    lags = LAG * (hashed(cases) % np.uint64(1_000)) / 1_000
    before = log.starts[np.ceil(cases * (1 - lags)).astype(int)]
    distinct = np.unique(cases)
    return AskedPrefix(memory.states, at, before), np.isin(cases, distinct[round(len(distinct) * (1 - HELD)) :])


def sure_gain(gains: np.ndarray, cases: np.ndarray) -> float:
    """The sum of one method's `gains` over another, less what chance could explain. Each is of one of `cases`."""
    by_case = np.bincount(np.unique(cases, return_inverse=True)[1], gains)
    return float(by_case.sum() - SURE * by_case.std() * len(by_case) ** 0.5)
