"""The scorers that the MCN paper compares, and what any scorer is given."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reasoning.prediction.vectors import Floats

# An array of relations has the axes (relation, left or right event, subject or verb or object, dimension).
Score = Callable[[Floats], Floats]


class Fold(NamedTuple):
    """Pairs of relations with one left event: `positive[i]` should score above `negative[i]`."""

    positive: Floats
    negative: Floats

    def margins(self, score: Score) -> Floats:
        return score(self.positive) - score(self.negative)

    def accuracy(self, score: Score) -> float:
        return float(credit(self.margins(score)).mean())


# Learns from the training and validation folds.
Scorer = Callable[[Fold, Fold, np.random.Generator], Score]


def credit(margins: Floats) -> Floats:
    """1 for each pair that is ranked right. A tie counts as half right."""
    return (np.sign(margins, dtype=float) + 1) / 2
