"""The next step: boosted trees weigh each option, and later cases decide how far they outweigh plain counts."""

from typing import TypedDict

import numpy as np

from reasoning.answering.trees import Forest, Trees
from reasoning.prediction.boosting import Boosting, fit_trees
from reasoning.prediction.calibration import fit_choice
from reasoning.prediction.logs.lessons import lessons, sure_gain
from reasoning.prediction.logs.log import UNTOLD
from reasoning.prediction.logs.precedents import AskedPrefix, Options, Precedents
from reasoning.prediction.logs.states import Columns, table
from reasoning.prediction.vectors import Floats, Indexes, sample

TREES = Boosting(trees=120, leaves=24, rate=0.07, least=40)
FEWEST_OPTIONS = 1_000  # with fewer to learn from, counts alone decide
MOST_OPTIONS = 300_000  # those of the latest steps, so that a fit takes bounded time and memory
CALIBRATED = 5_000
LIFTED = ("set", "resource", "pause", "resource, pause", "step lately", "resource lately")
COUNTS = ("step", "5 steps")
# The weights of the trees' log odds, of the log of each share in COUNTS, and of what no option names.
BY_LAST_STEP = [0.0, 1.0, 0.0, 1.0]
BY_COUNTS = [0.0, 0.0, 1.0, 1.0]
BY_BOTH = [0.6, 0.0, 0.2, 1.0]


class StepRanker(TypedDict):
    forest: Forest | None
    weights: list[float]


COUNTING = StepRanker(forest=None, weights=BY_COUNTS)


def next_steps(memory: Precedents, ranker: StepRanker, asked: AskedPrefix) -> tuple[Options, Floats]:
    """Each case's options, and their chances. What these leave of 1 is for any other step."""
    options = memory.options(asked)
    columns = _features(memory, asked, options)
    return options, _chances(options, *_terms(ranker["forest"], columns, options), ranker["weights"])


def fit_ranker(memory: Precedents) -> StepRanker:
    told = memory.log.follows != UNTOLD
    breadth = len(memory.options(lessons(memory, told, 1_000)[0]).steps) / 1_000
    asked, held = lessons(memory, told, int(MOST_OPTIONS / max(breadth, 1)))
    options = memory.options(asked)
    true, late = options.steps == memory.log.follows[asked.at[options.owners]], held[options.owners]
    if (~late).sum() < FEWEST_OPTIONS or not late.any() or len(np.unique(true[~late])) < 2:
        return COUNTING
    columns = _features(memory, asked, options)
    rows, names = table(columns), list(columns)
    trial = fit_trees(rows[~late], true[~late], names, TREES)
    tested = options.only(late)
    terms, rest = _terms(trial, {name: column[late] for name, column in columns.items()}, tested)
    blend = _calibrated(tested, terms, rest, true[late])
    weights = _chosen(blend, tested, terms, true[late], memory.log.cases[asked.at[tested.owners]])
    return StepRanker(forest=fit_trees(rows, true, names, TREES) if weights[0] else None, weights=weights)


def _chosen(blend: list[float], options: Options, terms: Floats, true: np.ndarray, cases: Indexes) -> list[float]:
    """The weights that are right most often. Where their lead over the last step may be chance, they go halfway."""

    def right(weights: list[float]) -> np.ndarray:
        return (true & (options.ranks(terms @ np.array(weights)) == 0)).astype(int)

    best = max((blend, BY_COUNTS, BY_LAST_STEP), key=lambda weights: right(weights).sum())
    if sure_gain(right(best) - right(BY_LAST_STEP), cases) >= 0:
        return best
    return [(own + simple) / 2 for own, simple in zip(best, BY_LAST_STEP, strict=True)]


def _features(memory: Precedents, asked: AskedPrefix, options: Options) -> Columns:
    shares = memory.shares(asked, options)
    figures = asked.states.figures(asked.at)
    of_cases = {name: column.astype(np.float32)[options.owners] for name, column in figures.items()}
    of_options = asked.states.figures_of(asked.at[options.owners], options.steps)
    lifts = {f"lift: {name}": shares[name] / shares["step"] for name in LIFTED}
    return {f"share: {name}": column for name, column in shares.items()} | lifts | of_cases | of_options


def _terms(forest: Forest | None, columns: Columns, options: Options) -> tuple[Floats, Floats]:
    """What is weighed: a row for each option, and for each case the log of the share that its options leave."""
    odds = Trees(forest).scores_of(table(columns)) if forest else np.zeros(len(options.steps))
    shares = [columns[f"share: {name}"] for name in COUNTS]
    rest = np.log((1 - np.bincount(options.owners, shares[0])).clip(1e-4))
    return np.column_stack([odds, *np.log(shares), odds * 0]), rest


def _chances(options: Options, terms: Floats, rest: Floats, weights: list[float]) -> Floats:
    strengths = np.exp(terms @ np.array(weights))
    return strengths / (np.bincount(options.owners, strengths) + np.exp(weights[-1] * rest))[options.owners]


def _calibrated(options: Options, terms: Floats, rest: Floats, true: np.ndarray) -> list[float]:
    owners, starts = np.unique(options.owners, return_index=True)
    ends = [*starts[1:], len(true)]
    choices, chosen = [], []
    for at in sample(len(owners), CALIBRATED):
        own = slice(starts[at], ends[at])
        choices.append(np.vstack([terms[own], [0, 0, 0, rest[owners[at]]]]))
        chosen.append(int(np.append(true[own], True).argmax()))
    return fit_choice(choices, chosen, BY_BOTH)
