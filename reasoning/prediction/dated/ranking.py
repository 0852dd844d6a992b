"""Weighing the candidates: boosted trees fitted on recent days, and a softmax calibrated on the days after those."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from reasoning.answering.trees import Forest, Trees
from reasoning.prediction.dated.features import DAY, MONTH, WEEK, YEAR, Asked, Candidates, Eve, shares
from reasoning.prediction.dated.history import History, Reals
from reasoning.prediction.dated.succession import Edits, VerbSuccession

LESSONS = 9_000  # the latest events, each of which asks for its subject and for its object
HELD_OUT = 0.15
FEWEST_FOR_TREES = 800  # events
FEWEST_TO_CALIBRATE = 30
SURELY_KEPT, ONE_IN = 12, 8  # wrong candidates that trees learn from: the first few, and a sample of the rest
RELEARNED = 1.1  # the growth after which lessons get new happens-before weights
NOVELTY = 0.1  # the prior's allowance for a partner that has never been seen

Lesson = tuple[Eve, Asked, list[int]]  # with its true partners


class Weights(NamedTuple):
    """All that is fitted, as plain lists."""

    forest: Forest | None = None
    partners: tuple[float, ...] = (0.5, 1.0, 1.0, 0.0)  # for the columns of `Ranker.options`
    verbs: tuple[float, ...] = (0.5, 0.3, 0.3)  # for those of `verb_options`


class Ranker:
    def __init__(self, weights: Weights) -> None:
        self._weights, self._trees = weights, weights.forest and Trees(weights.forest)

    def options(self, candidates: Candidates) -> Reals:
        """A row for each of the shortlist, and a last one for all other names.

        Without trees, what recent events lead to stands in for their score.
        """
        prior, led = (
            candidates.features["prior"],
            sum(candidates.features[f"led {life}, share"] for life in (DAY, WEEK)),
        )
        rows = np.zeros((len(prior) + 1, 4))
        rows[:-1, 0] = self._trees.scores_of(_table(candidates)) if self._trees else np.log1p(5 * led)
        rows[:-1, 1], rows[-1, 2:] = np.log(prior), (np.log(1 - prior.sum() + NOVELTY), 1)
        return rows

    def partners(self, eve: Eve, asked: Asked, favour: Reals) -> Reals:
        """Each known name's chance. What they leave of 1 is for names never seen."""
        candidates = eve.candidates(asked, favour)
        scores = self.options(candidates) @ self._weights.partners
        listed = _softmax(scores + np.append(favour[candidates.shortlist], 0))
        chances = candidates.prior * listed[-1] / (1 - candidates.features["prior"].sum() + NOVELTY)
        chances = chances.clip(max=np.median(listed[:-1]))  # where most partners are new, the rest is mostly theirs
        chances[candidates.shortlist] = listed[:-1]
        return chances

    def verbs(self, eve: Eve, asked: Asked, favour: Reals) -> Reals:
        return _softmax(verb_options(eve, asked) @ self._weights.verbs + favour)


def verb_options(eve: Eve, asked: Asked) -> Reals:
    """For each known verb, in the role asked about: the actor's habit, what its events lead to, and anyone's habit."""
    history, side = eve.history, asked.relation % 2
    rows, size = history.by_actor.rows(asked.actor, eve.rows), len(eve.habits)
    own = np.bincount(history.relation[rows], eve.fresh[MONTH, rows] + 0.1 * eve.fresh[YEAR, rows], 2 * size)
    led = eve.succession.following(history.relation[rows], eve.fresh[DAY, rows])[: 2 * size]
    usual = shares(eve.habits)
    return np.log(np.c_[own[side::2] + 2 * usual, led[side::2] + 0.1 * usual, usual**0.2])


def fit_weights(history: History, count: int, advance: Callable[[int, int], None]) -> Weights:
    """From the first `count` events alone. `advance` is told how many of how many lessons are done."""
    first = max(count - LESSONS, history.before(history.known[0] + 1))
    if count - first < FEWEST_TO_CALIBRATE:
        return Weights()
    from reasoning.prediction.calibration import fit_choice

    def lessons(start: int, end: int) -> Iterator[Lesson]:
        return _lessons(history, start, end, lambda done: advance(done - first, count - first))

    start, held = Weights(), first
    if count - first >= FEWEST_FOR_TREES:
        held = count - int(HELD_OUT * (count - first))
        if forest := _forest(lessons(first, held)):
            start = Weights(forest, (0.9, 0.1, 0.3, 0.0))
    ranker, partners, verbs = Ranker(start), [], []
    for eve, asked, truths in lessons(held, count):
        candidates = eve.candidates(asked)
        options, places = ranker.options(candidates), candidates.shortlist.tolist()
        partners += [(options, places.index(truth) if truth in places else len(places)) for truth in truths]
        verbs += [(verb_options(eve, asked), asked.relation // 2)] if asked.relation // 2 < len(eve.habits) else []
    fitted = [
        fit_choice([options for options, _ in cases], [chosen for _, chosen in cases], default)
        for cases, default in ((partners, start.partners), (verbs, start.verbs))
    ]
    # A few odd days must not turn the ranking over, or leave the graph's edges without a say.
    least = np.array(start.partners[:2]) / 3
    for_partners = [*np.maximum(fitted[0][:2], least).tolist(), *fitted[0][2:]]
    return Weights(start.forest, tuple(for_partners), tuple(max(weight, 0.05) for weight in fitted[1]))


def _lessons(history: History, start: int, end: int, advance: Callable[[int], None]) -> Iterator[Lesson]:
    """What these events ask, each on the eve of its own day."""
    succession, learned = None, -1
    for day in np.unique(history.known[start:end]).tolist():
        count = history.before(day)
        if succession is None or count > learned * RELEARNED:
            succession, learned = VerbSuccession(history, count, Edits()), count
        eve, truths = Eve(history, count, succession), defaultdict(list)
        for row in range(2 * max(count, start), 2 * min(history.before(day + 1), end)):
            truths[int(history.actor[row]), int(history.relation[row])].append(int(history.partner[row]))
        for (actor, relation), partners in truths.items():
            yield eve, Asked(history.names[actor], actor if actor < eve.size else -1, relation), partners
        advance(min(history.before(day + 1), end))


def _forest(lessons: Iterator[Lesson]) -> Forest | None:
    """None if the shortlists were always right, or never."""
    from reasoning.prediction.boosting import Boosting, fit_trees

    chance, parts, names = np.random.default_rng(0), [], []
    for eve, asked, truths in lessons:
        if min(truths) >= eve.size:  # no shortlist holds a new name
            continue
        candidates = eve.candidates(asked)
        if (right := np.isin(candidates.shortlist, truths)).any():
            sure = right | (np.arange(len(right)) < SURELY_KEPT)
            kept, names = sure | (chance.random(len(right)) < 1 / ONE_IN), list(candidates.features)
            parts.append((_table(candidates)[kept].astype(np.float32), right[kept], np.where(sure, 1, ONE_IN)[kept]))
    if all(right.all() for _, right, _ in parts):
        return None
    rows, targets, weights = map(np.concatenate, zip(*parts, strict=True))
    settings = Boosting(trees=150 if len(parts) > 5_000 else 60, least=min(200, len(parts) // 20 + 20), shrinkage=30.0)
    return fit_trees(rows, targets, names, settings, weights)


def _table(candidates: Candidates) -> Reals:
    """Rounded as the trees saw it, so that a value does not fall on the other side of a threshold."""
    return np.array(list(candidates.features.values()), np.float32).T.astype(float, order="C")


def _softmax(scores: Reals) -> Reals:
    return shares(np.exp(scores - scores.max()))
