"""The next verb by a vote: remembered events attend to the asked one, and each votes for what followed it."""

from typing import NamedTuple

import numpy as np

from reasoning.prediction.vectors import Floats, Indexes

RAREST = 1e-5
SHARPNESS = 3
SAME_VERB = 1.5
# For the columns of `features`.
DEFAULT_WEIGHTS = (1.0, 0.0, 0.0, 0.0, 0.0, -1.0)


class Followers(NamedTuple):
    """Links from remembered events to later verbs, sorted by event."""

    events: Indexes
    verbs: Indexes
    strengths: Floats

    def votes(self, events: Indexes, weights: Floats) -> tuple[Indexes, Floats]:
        """The links of `events`, and each one's strength times its event's weight.

        >>> links = Followers(np.array([0, 2, 2]), np.array([5, 6, 7]), np.array([1.0, 1.0, 0.5]))
        >>> [part.tolist() for part in links.votes(np.array([2, 1]), np.array([0.5, 1.0]))]
        [[1, 2], [0.5, 0.25]]
        """
        starts = np.searchsorted(self.events, events)
        sizes = np.searchsorted(self.events, events, side="right") - starts
        links = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        return links, self.strengths[links] * np.repeat(weights, sizes)


def strength(hops: int, aside: bool) -> float:
    """A later event counts less than the next, and one merely listed in the same sentence least."""
    return 0.5 ** (hops - 1) * (0.15 if aside else 1.0)


def attention(similarities: Floats, same_verb: np.ndarray) -> Floats:
    return similarities**SHARPNESS * np.where(same_verb, SAME_VERB, 1.0)


def prior(totals: Floats) -> Floats:
    """How often each verb follows anything."""
    return (totals / (totals.sum() + 20)).clip(RAREST)


def features(votes: Floats, priors: Floats, mentioned: np.ndarray, recent: np.ndarray) -> Floats:
    """A row for each verb, and a last one for any other.

    The columns: its smoothed share of the votes; its prior; whether the context mentions it; the same, times its
    rarity; whether the last sentence does; and the mark of the last row.
    """
    rows = np.zeros((len(votes) + 1, len(DEFAULT_WEIGHTS)))
    rarity = -np.log(priors)
    share = np.log(votes / (votes.sum() + 0.1) + 0.2 * priors)
    rows[:-1, :-1] = np.column_stack([share, -rarity, mentioned, mentioned * rarity, recent])
    rows[-1, -1] = 1
    return rows


def chances(rows: Floats, weights: Floats) -> Floats:
    """Each verb's probability. They sum to less than 1."""
    odds = np.exp(rows @ weights)
    return odds[:-1] / odds.sum()
