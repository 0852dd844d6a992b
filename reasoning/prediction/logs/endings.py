"""Which cases had ended when a log was written, and which were only waiting for their next step."""

from dataclasses import replace

import numpy as np

from reasoning.prediction.logs.log import END, UNTOLD, Log
from reasoning.prediction.logs.tallies import hashed
from reasoning.prediction.vectors import Floats, Indexes

STRAY = 0.001  # the share of the latest times that may be mistakes
ROUNDS = 50
SURE = 0.75  # more than a half, since an open case also withholds the step that it will go on to
FEW = 2.0  # where there are no more cases than this, wider ones count as much as they do


def horizon(times: Floats) -> float:
    """When a log with these times was written."""
    known = times[~np.isnan(times)]
    return float(np.quantile(known, 1 - STRAY, method="higher")) if len(known) else np.nan


def with_open_cases(log: Log, horizons: Floats) -> Log:
    """The log without the ends of cases that may well be waiting. One horizon a case.

    A share p of the cases that reach a step end there, and of the others a share w wait longer than this case has been
    silent. So it has ended with the chance p / (p + (1 - p) w). The p of each step, after the step before it, is the
    mean of those chances, and the two are found in turns. A case with no times has ended.
    """
    lasts, told = log.lasts[log.follows[log.lasts] == END], log.follows != UNTOLD
    turns = np.unique(hashed(log.steps, log.back(log.steps)), return_inverse=True)[1]
    (steps, reached), (turn, turned) = ((k[lasts], np.bincount(k, told)[k[lasts]]) for k in (log.steps, turns))
    waiting = _still_waiting(log, steps, horizons[log.cases[lasts]] - log.times[lasts])
    ended = np.ones(len(lasts))
    for _ in range(ROUNDS):
        wider = np.bincount(steps, ended)[steps] / reached
        share = ((np.bincount(turn, ended)[turn] + FEW * wider) / (turned + FEW)).clip(1e-9)
        ended = share / (share + (1 - share) * waiting)
    follows = log.follows.copy()
    follows[lasts[ended < SURE]] = UNTOLD
    return replace(log, follows=follows)


def _still_waiting(log: Log, steps: Indexes, silences: Floats) -> Floats:
    """The share of the waits after each step that were at least as long as its silence."""
    waits = np.roll(log.times, -1) - log.times
    waits[log.lasts] = np.nan
    after, waits = log.steps[~np.isnan(waits)], waits[~np.isnan(waits)]
    order = np.lexsort((waits, after))
    after, waits = after[order], waits[order]
    shares = (len(waits) - np.searchsorted(np.sort(waits), silences)) / max(len(waits), 1)
    for step in np.unique(steps):
        own, asked = waits[slice(*np.searchsorted(after, [step, step + 1]))], steps == step
        longer = len(own) - np.searchsorted(own, silences[asked])
        shares[asked] = (longer + FEW * shares[asked]) / (len(own) + FEW)
    return shares
