"""What followed each context in a log, counted over any stretch of it."""

import numpy as np
from numpy.typing import NDArray

from reasoning.prediction.logs.log import UNTOLD
from reasoning.prediction.vectors import Indexes

Hashes = NDArray[np.uint64]

_PLACE = np.uint64(2**26 - 1)  # a key is the high bits of a hash, and below them a step's index


def hashed(*columns: np.ndarray) -> Hashes:
    """One number for each row of whole numbers."""
    mixed = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        mixed = (mixed + column.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
        mixed ^= mixed >> np.uint64(32)
    return mixed


class StepTally:
    """The steps of a log by their hashes, and within one hash in the log's order.

    >>> tally = StepTally(hashed(np.array([7, 8, 7, 7])), np.zeros(4))
    >>> tally.count(hashed(np.array([7, 7, 9])), 0, np.array([4, 3, 4])).tolist()
    [3, 2, 0]
    """

    def __init__(self, hashes: Hashes, follows: Indexes) -> None:
        told = np.flatnonzero(follows != UNTOLD)
        self._keys = np.sort(hashes[told] & ~_PLACE | told.astype(np.uint64))

    def count(self, hashes: Hashes, since: Indexes | int, before: Indexes) -> Indexes:
        return self._find(hashes, before) - self._find(hashes, since)

    def latest(self, hashes: Hashes, before: Indexes, back: int) -> Indexes:
        """The step with each hash that is `back`-th from the last, or -1 where there are fewer."""
        at = self._find(hashes, before) - back
        found = at >= self._find(hashes, 0)
        steps = np.full(len(hashes), -1)
        steps[found] = self._keys[at[found]] & _PLACE
        return steps

    def _find(self, hashes: Hashes, place: Indexes | int) -> Indexes:
        return np.searchsorted(self._keys, hashes & ~_PLACE | np.asarray(place).astype(np.uint64))
