"""The time left: the median after the last step, with a correction where that proves better on later cases."""

from itertools import product
from typing import TypedDict

import numpy as np

from reasoning.answering.trees import Forest, Trees
from reasoning.prediction.boosting import Boosting, fit_trees
from reasoning.prediction.logs.lessons import lessons, sure_gain
from reasoning.prediction.logs.log import END, Log
from reasoning.prediction.logs.precedents import AskedPrefix, Options, Precedents
from reasoning.prediction.logs.states import Columns, table
from reasoning.prediction.vectors import Floats, Indexes

TREES = Boosting(trees=60, leaves=12, rate=0.1, least=50)
CASES_IN_LEAF = 5  # the steps of one case are alike, so a leaf must hold several cases' worth
FEWEST_CASES = 80
LATELY = 0.3  # the share of the cases, the latest
# Each is the mean of these corrections. "case" trees read the case alone, and "log" trees also what memory held then.
CORRECTIONS = (["lately"], ["case"], ["log"], ["case", "log"], ["lately", "log"])
STRENGTHS = (0.0, 0.4, 0.8)


class TimeModel(TypedDict):
    corrections: list[str]
    forests: dict[str, Forest]
    down: float  # how much is taken of a correction that shortens the time
    up: float


MEDIAN = TimeModel(corrections=[], forests={}, down=0.0, up=0.0)


def medians(log: Log, steps: Indexes, among: np.ndarray | bool = True) -> Floats:
    """The median time left after each of `steps`, or else after any step. NaN when no timed case has ended."""
    known = ~np.isnan(log.remaining) & among
    if not known.any():
        return np.full(len(steps), np.nan)
    order = np.argsort(log.steps[known], kind="stable")
    seen, starts = np.unique(log.steps[known][order], return_index=True)
    by_step = np.full(max(seen.max(), steps.max()) + 1, np.median(log.remaining[known]))
    by_step[seen] = [np.median(part) for part in np.split(log.remaining[known][order], starts[1:])]
    return by_step[steps]


def time_left(memory: Precedents, clock: TimeModel, asked: AskedPrefix) -> Floats:
    """Seconds from each case's last step to its end."""
    usual = medians(memory.log, asked.states.log.steps[asked.at])
    if not clock["corrections"]:
        return usual
    found = _corrections(memory.log, len(memory.log), clock["forests"], _features(memory, asked, usual))
    return _corrected(usual, found, clock)


def fit_clock(memory: Precedents) -> TimeModel:
    log = memory.log
    asked, held = lessons(memory, ~np.isnan(log.remaining))
    cases, left = log.cases[asked.at], log.remaining[asked.at]
    if len(np.unique(cases)) < FEWEST_CASES:
        return MEDIAN
    settings = TREES._replace(least=max(TREES.least, CASES_IN_LEAF * len(log.steps) // len(log)))

    def fitted(names: list[str], known: int) -> tuple[dict[str, Forest], dict[str, Columns]]:
        """From the first `known` cases."""
        usual, rows = medians(log, log.steps[asked.at], log.cases < known), cases < known
        features = _features(memory, asked, usual)
        # Trees split on the sign of an error, and would take each exact answer for one that is too low.
        surplus = (left - usual)[rows] + np.random.default_rng(0).uniform(-1e-3, 1e-3, rows.sum())
        return {n: fit_trees(table(features[n])[rows], surplus, list(features[n]), settings) for n in names}, features

    known = int(cases[held][0])
    forests, features = fitted(["case", "log"], known)
    found = {name: column[held] for name, column in _corrections(log, known, forests, features).items()}
    usual = features["case"]["median"][held]
    trials = [
        TimeModel(corrections=c, forests={}, down=d, up=u) for c, d, u in product(CORRECTIONS, STRENGTHS, STRENGTHS)
    ]
    errors, tested = abs(usual - left[held]), cases[held]
    best = max(
        [MEDIAN, *trials], key=lambda c: sure_gain(errors - abs(_corrected(usual, found, c) - left[held]), tested)
    )
    return best | {"forests": fitted([name for name in best["corrections"] if name in forests], len(log))[0]}


def _features(memory: Precedents, asked: AskedPrefix, usual: Floats) -> dict[str, Columns]:
    own = asked.states.figures(asked.at) | {"median": usual, "resource": asked.states.log.resources[asked.at]}
    ending = memory.shares(asked, Options(np.arange(len(usual)), np.full(len(usual), END)))
    return {"case": own, "log": own | {f"end: {name}": share for name, share in ending.items()} | {"log": asked.before}}


def _corrections(log: Log, known: int, forests: dict[str, Forest], features: dict[str, Columns]) -> Columns:
    steps, usual = features["case"]["step"], features["case"]["median"]
    lately = (log.cases >= known * (1 - LATELY)) & (log.cases < known) & ~np.isnan(log.remaining)
    change = np.where(np.isin(steps, log.steps[lately]), medians(log, steps, lately) - usual, 0)
    return {"lately": change} | {name: Trees(f).scores_of(table(features[name])) for name, f in forests.items()}


def _corrected(usual: Floats, found: Columns, clock: TimeModel) -> Floats:
    change = sum((found[name] / len(clock["corrections"]) for name in clock["corrections"]), usual * 0)
    change = np.maximum(change, -usual)
    return usual + change * np.where(change < 0, clock["down"], clock["up"])
