"""From candidates to probabilities: fitted trees, the memory's own regularity, and what the event makes likelier."""

from collections.abc import Sequence

import numpy as np

from reasoning.answering.trees import Forest, Trees
from reasoning.prediction.boosting import Boosting, fit_trees
from reasoning.prediction.text.features import NextVerbs
from reasoning.prediction.vectors import Floats

SETTINGS = Boosting(trees=120, leaves=6, rate=0.05, least=200, shrinkage=20.0)
LISTED = 0.9  # the most that all candidates may have between them
REGULAR = 0.14  # the agreement of cases at which they count as much as the trees
SHORTLIST = 10
# How far each feature speaks for a verb being this event's doing, and not just common.
LIFTS = {"model's lift": 0.7, "after verb": 0.7, "after like verbs": 0.5, "topic": 0.3, "share": -0.15}


def fit_ranker(lessons: Sequence[tuple[NextVerbs, int]]) -> Forest:
    """From candidates, each with the verb that did come next."""
    names = sorted(lessons[0][0].features)
    rows = np.concatenate([_table(candidates, names) for candidates, _ in lessons])
    return fit_trees(rows, np.concatenate([found.verbs == verb for found, verb in lessons]), names, SETTINGS)


def chances(ranker: Trees, candidates: NextVerbs, after: Floats) -> Floats:
    """`after` is how much of each candidate followed the very event."""
    general = 1 / (1 + np.exp(-ranker.scores_of(_table(candidates, sorted(candidates.features)))))
    general *= LISTED / max(general.sum(), LISTED)
    return (1 - regularity(after)) * general + regularity(after) * after / (after.sum() + 1)


def regularity(after: Floats) -> float:
    """From 0 to 1, by how often two cases agree. The trees know prose at large, where few do, and a memory that is
    more regular than that speaks for itself.

    >>> round(regularity(np.full(50, 3.0)), 2), round(regularity(np.array([20.0, 5.0])), 2)
    (0.01, 0.95)
    """
    agreement = (after * (after - 1).clip(0)).sum() / (after.sum() ** 2 + 6)
    return float(agreement**2 / (agreement**2 + REGULAR**2))


def lifts(candidates: NextVerbs) -> Floats:
    return np.exp(np.sum([weight * candidates.features[name].clip(-9, 3) for name, weight in LIFTS.items()], axis=0))


def shared_out(probabilities: Floats, preferences: Floats) -> Floats:
    """The same total, in the order of each probability times its preference, and no more uneven than before.

    >>> shared_out(np.array([0.3, 0.1]), np.array([1.0, 50.0])).round(2).tolist()
    [0.1, 0.3]
    """
    if not len(probabilities):
        return probabilities
    logs = np.log(probabilities * preferences)
    weights = np.exp((logs - logs.max()) * min(1, (np.log(probabilities).std() + 1e-3) / (logs.std() + 1e-3)))
    return weights * probabilities.sum() / weights.sum()


def below(probabilities: Floats, ceiling: float) -> Floats:
    """Scaled down, if need be."""
    return probabilities * min(1, 0.99 * ceiling / probabilities.max(initial=1e-12))


def _table(candidates: NextVerbs, names: Sequence[str]) -> np.ndarray:
    return np.column_stack([candidates.features[name] for name in names]).astype(float)
