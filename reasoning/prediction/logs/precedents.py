"""The steps that may come next, and how often each did in cases that stood alike."""

from functools import cache
from typing import NamedTuple

import numpy as np

from reasoning.prediction.logs.log import UNKNOWN, UNTOLD, Log
from reasoning.prediction.logs.states import Columns, States
from reasoning.prediction.logs.tallies import StepTally, hashed
from reasoning.prediction.vectors import Indexes

FOLLOWERS = 60  # of one step, the commonest
OPTIONS = 12  # of those, the likeliest in one case


class Level(NamedTuple):
    """A share among the cases in one context, smoothed towards the share at a wider level."""

    context: str
    wider: str
    doubt: float  # how many cases the wider share is worth
    latest: int | None = None  # only so many cases count


LEVELS = {
    "anything": Level("anything", "", 1),
    "step": Level("step", "anything", 0.5),
    "2 steps": Level("2 steps", "step", 5),
    "3 steps": Level("3 steps", "2 steps", 8),
    "5 steps": Level("5 steps", "3 steps", 10),
    "8 steps": Level("8 steps", "5 steps", 10),
    "all steps": Level("all steps", "5 steps", 10),
    "turns": Level("turns", "step", 5),
    "set": Level("set", "2 steps", 8),
    "bag": Level("bag", "set", 8),
    "resource": Level("resource", "step", 8),
    "resource, 2 steps": Level("resource, 2 steps", "2 steps", 8),
    "2 resources": Level("2 resources", "resource", 8),
    "first resource": Level("first resource", "step", 10),
    "pause": Level("pause", "2 steps", 10),
    "resource, pause": Level("resource, pause", "resource", 10),
    "step lately": Level("step", "step", 5, 150),
    "3 steps lately": Level("3 steps", "3 steps", 5, 50),
    "resource lately": Level("resource", "step lately", 4, 30),
}
SIZED = ("step", "3 steps", "all steps", "resource")  # the levels whose number of cases the trees read too
CLOSEST_FIRST = ("all steps", "5 steps", "3 steps", "2 steps", "step", "anything")


class AskedPrefix(NamedTuple):
    """Cases as they stood after the steps `at`. Each may draw on the steps of memory `before` an index."""

    states: States
    at: Indexes
    before: Indexes


class Options(NamedTuple):
    """Steps that may come next, those of one asked case together."""

    owners: Indexes  # into `Asked.at`
    steps: Indexes

    def only(self, kept: np.ndarray) -> "Options":
        return Options(self.owners[kept], self.steps[kept])

    def ranks(self, scores: np.ndarray) -> Indexes:
        """Each option's place among those of its case, from 0 for the highest score."""
        ranks = np.empty(len(scores), dtype=int)
        ranks[np.lexsort((-scores, self.owners))] = np.arange(len(scores)) - np.searchsorted(self.owners, self.owners)
        return ranks


class Precedents:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.states = States(log)
        self._tallies = cache(self._count)
        told = log.follows != UNTOLD
        width = int(max(log.steps.max(), log.follows.max())) + 1
        # The row of UNKNOWN holds what follows any step.
        pairs = np.concatenate([log.steps[told] * width + log.follows[told], UNKNOWN * width + log.follows[told]])
        pairs, counts = np.unique(pairs, return_counts=True)
        followers = Options(*np.divmod(pairs, width))
        self._followers = followers.only(followers.ranks(counts) < FOLLOWERS)

    def ask(self, log: Log) -> AskedPrefix:
        """About running cases, each after its last step."""
        return AskedPrefix(States(log), log.lasts, np.full(len(log), len(self.log.steps)))

    def options(self, asked: AskedPrefix) -> Options:
        """What has followed each case's last step; if nothing has, what has followed any step."""
        seen = self._tallies("step")[0].count(asked.states.contexts["step"][asked.at], 0, asked.before) > 0
        lasts = np.where(seen, asked.states.log.steps[asked.at], UNKNOWN)
        low, high = (np.searchsorted(self._followers.owners, lasts, side=side) for side in ("left", "right"))
        owners = np.repeat(np.arange(len(lasts)), high - low)
        places = low[owners] + np.arange(len(owners)) - np.searchsorted(owners, owners)
        options = Options(owners, self._followers.steps[places])
        own, overall = (self._counts(asked, options, LEVELS[name])[0] for name in ("step", "anything"))
        options = options.only(np.where(seen[owners], own, overall) > 0)
        return options.only(options.ranks(self.shares(asked, options, "3 steps")["3 steps"]) < OPTIONS)

    def shares(self, asked: AskedPrefix, options: Options, up_to: str | None = None) -> Columns:
        """Each option's share at each level."""
        columns: Columns = {}
        for name, level in LEVELS.items():
            counts, totals = self._counts(asked, options, level)
            columns[name] = (counts + level.doubt * columns.get(level.wider, 0)) / (totals + level.doubt)
            if name in SIZED:
                columns[f"{name}, cases"] = totals
            if name == up_to:
                break
        return columns

    def examples(self, asked: AskedPrefix, options: Options, most: int) -> list[list[int]]:
        """For each option, the steps that it followed in the cases most like the asked one, the latest first."""
        found = []
        for context in CLOSEST_FIRST:
            hashes = hashed(asked.states.contexts[context][asked.at[options.owners]], options.steps)
            tally, before = self._tallies(context)[1], asked.before[options.owners]
            found += [tally.latest(hashes, before, back + 1) for back in range(most)]
        steps = np.stack(found, axis=1)
        steps[(steps[:, :-most] >= 0).any(axis=1), -most:] = -1  # a case at another step is a last resort
        return [[step for step in dict.fromkeys(row) if step >= 0][:most] for row in steps.tolist()]

    def _counts(self, asked: AskedPrefix, options: Options, level: Level) -> tuple[Indexes, Indexes]:
        """How often each option followed its case's context, and how often anything did."""
        alone, paired = self._tallies(level.context)
        contexts, before, owners = asked.states.contexts[level.context][asked.at], asked.before, options.owners
        since = alone.latest(contexts, before, level.latest).clip(0) if level.latest else before * 0
        counts = paired.count(hashed(contexts[owners], options.steps), since[owners], before[owners])
        return counts, alone.count(contexts, since, before)[owners]

    def _count(self, context: str) -> tuple[StepTally, StepTally]:
        hashes, follows = self.states.contexts[context], self.log.follows
        return StepTally(hashes, follows), StepTally(hashed(hashes, follows), follows)
