"""Which of two events comes first, judged by the remembered pairs that resemble them.

Every score here is returned as one term for each remembered pair, so that the terms are the evidence. Swapping the
two events negates it.
"""

from typing import NamedTuple

import numpy as np

from reasoning import mcn
from reasoning.prediction.vectors import Floats

RIDGE = 0.3
FLOOR = 0.05  # lets a pair that matches only one of the events still tell whether it tends to come early or late
FAR, NEAR = 0.15, 0.35  # similarities between which a memory goes from no say to its full say


class Analogies(NamedTuple):
    """The cosines of events a and b to the earlier (left) and later (right) end of each remembered pair."""

    a_left: Floats
    b_right: Floats
    a_right: Floats
    b_left: Floats

    def resemblance(self) -> Floats:
        """Positive for a pair that looks like (a, b), and negative for one that looks like (b, a)."""
        return kernel(self.a_left) * kernel(self.b_right) - kernel(self.a_right) * kernel(self.b_left)

    def relevance(self) -> float:
        """From 0, when no pair resembles both events, to 1."""
        best = np.maximum(np.minimum(self.a_left, self.b_right), np.minimum(self.a_right, self.b_left)).max(initial=0)
        return float(np.clip((best - FAR) / (NEAR - FAR), 0, 1))


def kernel(cosines: Floats) -> Floats:
    return np.maximum(cosines, 0) ** 2 + FLOOR


def comparison_terms(analogies: Analogies, parameters: mcn.Parameters) -> Floats:
    """MCN's Eq. (3), with each pair as a positive and its reverse as a negative."""
    scale, bias, gamma = parameters
    u_pos = mcn.similarity(analogies.a_left, analogies.b_right, scale, bias)
    u_neg = mcn.similarity(analogies.a_right, analogies.b_left, scale, bias)
    return mcn.attention(u_pos, gamma) * u_pos - mcn.attention(u_neg, gamma) * u_neg


def consensus_terms(analogies: Analogies, lefts: Floats, rights: Floats, hops: Floats, cases: Floats) -> Floats:
    """Kernel ridge regression over the pairs. Unlike a vote, it counts pairs that resemble each other only once.

    `lefts` and `rights` are the pairs' vectors. Steps that lie `hops` apart teach less than neighbours do, and a pair
    seen in many `cases` is fitted more closely.
    """
    crossed = kernel(lefts @ rights.T)
    gram = kernel(lefts @ lefts.T) * kernel(rights @ rights.T) - crossed * crossed.T
    return analogies.resemblance() * np.linalg.solve(gram + np.diag(RIDGE / np.sqrt(cases)), hops**-0.5)


def tally_terms(forward: Floats, backward: Floats) -> Floats:
    """The log odds of the cases for against those against, shared among them.

    >>> tally_terms(np.array([3.0, 0.0]), np.array([0.0, 1.0])).round(2).tolist()
    [1.39, -0.69]
    """
    shares = [side * np.log1p(side.sum()) / max(side.sum(), 1e-9) for side in (forward, backward)]
    return shares[0] - shares[1]
