"""Cases as columns of numbers. An index into them names a step, and with it the case as it stood after that step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from reasoning.prediction.vectors import Floats, Indexes

UNTOLD = -1  # follows a step of which memory does not say what followed
END = 0
UNKNOWN = 1  # a step that the log never held
FIRST_STEP = 2


@dataclass(frozen=True)
class Log:
    """Cases come in the order in which they began."""

    starts: Indexes  # of each case, and then the number of steps
    steps: Indexes
    follows: Indexes
    times: Floats  # in seconds; NaN where there is none
    resources: Indexes  # 0 where there is none

    @classmethod
    def of(
        cls,
        lengths: Sequence[int],
        steps: Sequence[int],
        times: ArrayLike | Sequence[float | None],
        resources: Sequence[int],
    ) -> "Log":
        """Each case ends with its last step.

        >>> Log.of([2, 1], [2, 3, 2], [None] * 3, [0] * 3).follows.tolist()
        [3, 0, 0]
        """
        starts, codes = np.cumsum([0, *lengths]), np.array(steps, dtype=int)
        follows = np.roll(codes, -1)
        follows[starts[1:] - 1] = END
        return cls(starts, codes, follows, np.array(times, dtype=float), np.array(resources, dtype=int))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def cases(self) -> Indexes:
        """Each step's case."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def firsts(self) -> Indexes:
        """For each step, the first of its case."""
        return self.starts[self.cases]

    @property
    def lasts(self) -> Indexes:
        """Each case's last step."""
        return self.starts[1:] - 1

    @cached_property
    def positions(self) -> Indexes:
        return np.arange(len(self.steps)) - self.firsts

    @cached_property
    def remaining(self) -> Floats:
        """Seconds from each step to the end of its case; NaN in a case that is still open."""
        ends = np.where(self.follows[self.lasts] == END, self.times[self.lasts], np.nan)
        return ends[self.cases] - self.times

    def earliest(self, cases: int) -> "Log":
        end = self.starts[cases]
        return Log(
            self.starts[: cases + 1], self.steps[:end], self.follows[:end], self.times[:end], self.resources[:end]
        )

    def keeping(self, times: bool, resources: bool) -> "Log":
        return replace(self, times=np.where(times, self.times, np.nan), resources=self.resources * resources)

    def back(self, values: np.ndarray, steps: int = 1) -> np.ndarray:
        """For each step, the value so many steps earlier in its case, or else 0."""
        return np.where(self.positions >= steps, np.roll(values, steps), 0)

    def running_total(self, values: np.ndarray) -> np.ndarray:
        """For each step, the sum of `values` over its case so far."""
        totals = np.cumsum(values)
        return totals - (totals - values)[self.firsts]

    def since(self, marked: np.ndarray) -> Indexes:
        """For each step, the latest marked one of its case so far, or else the first."""
        return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), self.firsts))

    def occurrences(self, at: Indexes, steps: Indexes) -> tuple[Indexes, Indexes]:
        """How often each of `steps` is in its case up to `at`, and where it was last, or else -1."""
        size = len(self.steps)
        low = np.searchsorted(self._by_step, steps * size + self.firsts[at])
        high = np.searchsorted(self._by_step, steps * size + at, side="right")
        return high - low, np.where(high > low, self._by_step[high - 1] % size, -1)

    @cached_property
    def _by_step(self) -> Indexes:
        return np.sort(self.steps * len(self.steps) + np.arange(len(self.steps)))
