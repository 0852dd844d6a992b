"""How a case stands after a step: the contexts under which it is counted, and the figures that trees read."""

from functools import cached_property

import numpy as np

from reasoning.prediction.logs.log import FIRST_STEP, Log
from reasoning.prediction.logs.tallies import Hashes, hashed
from reasoning.prediction.vectors import Indexes

Columns = dict[str, np.ndarray]

HOUR, DAY = 3_600, 86_400
COUNTED_STEPS = 12


class States:
    """Nothing here looks past the step that it describes, or at another case."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._times = np.nan_to_num(log.times)
        self._waits = self._times - self._times[np.arange(len(log.steps)) - (log.positions > 0)]
        self._turns = log.since(log.steps != log.back(log.steps))  # where each run of one step began
        self._handovers = log.resources != log.back(log.resources)
        self._repeats, _ = log.occurrences(np.arange(len(log.steps)), log.steps)

    @cached_property
    def contexts(self) -> dict[str, Hashes]:
        log, step, resource = self.log, self.log.steps, self.log.resources
        earlier = [log.back(step, count) for count in range(1, 8)]
        other = earlier[0][self._turns]
        pause = np.log1p(self._waits.clip(0)) // 2
        return {
            "anything": hashed(step * 0),
            "step": hashed(step),
            **{f"{count} steps": hashed(step, *earlier[: count - 1]) for count in (2, 3, 5, 8)},
            "all steps": hashed(log.running_total(hashed(step, log.positions))),
            "turns": hashed(step, other, log.back(other)[self._turns]),
            "set": hashed(step, log.running_total(hashed(step) * (self._repeats == 1))),
            "bag": hashed(step, log.running_total(hashed(step))),
            "resource": hashed(step, resource),
            "resource, 2 steps": hashed(step, earlier[0], resource),
            "2 resources": hashed(step, resource, log.back(resource)),
            "first resource": hashed(step, resource[log.firsts]),
            "pause": hashed(step, earlier[0], pause),
            "resource, pause": hashed(step, resource, pause // 2),
        }

    def figures(self, at: Indexes) -> Columns:
        log, times = self.log, self._times
        shift = log.since(self._handovers)[at]
        counts = (np.full(len(at), FIRST_STEP + number) for number in range(COUNTED_STEPS))
        return {
            "step": log.steps[at],
            "step before": log.back(log.steps)[at],
            "position": log.positions[at],
            "repeats": self._repeats[at],
            "run": at - self._turns[at],
            "time in run": times[at] - times[self._turns[at]],
            "distinct steps": log.running_total(self._repeats == 1)[at],
            "wait": self._waits[at],
            "wait before": log.back(self._waits)[at],
            "steps at once": at - log.since(self._waits > 0)[at],
            "age": times[at] - times[log.firsts[at]],
            "hour": times[at] % DAY / HOUR,
            "weekday": (times[at] // DAY + 3) % 7,
            "steps by resource": at - shift,
            "handovers": log.running_total(self._handovers)[at],
            "first resource again": log.resources[at] == log.resources[log.firsts[at]],
            **{f"count {number}": log.occurrences(at, steps)[0] for number, steps in enumerate(counts)},
        }

    def figures_of(self, at: Indexes, options: Indexes) -> Columns:
        """What each case has had to do with a step that may come next."""
        log = self.log
        count, last = log.occurrences(at, options)
        return {
            "option": options,
            "option's count": count,
            "option's lead": count - self._repeats[at],
            "steps since option": np.where(last < 0, -1, at - last),
            "time since option": np.where(last < 0, -1, self._times[at] - self._times[last]),
            "option by resource": np.where(last < 0, -1, log.resources[at] == log.resources[last]),
            "option followed step": (last >= 0) & (log.back(log.steps)[last] == log.steps[at]),
        }


def table(columns: Columns) -> np.ndarray:
    return np.stack(list(columns.values()), axis=1, dtype=np.float32)
