"""One log's forecasts, with the fits that they need."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from graph import histories
from kb.workflows.predict.cases.logs import EventLog
from kb.workflows.predict.guesses import SHOWN, Guess
from kb.workflows.reuse import reused
from kb.workspace import Workspace
from reasoning.prediction.logs.log import UNKNOWN, Log
from reasoning.prediction.logs.next_step import COUNTING, fit_ranker, next_steps
from reasoning.prediction.logs.precedents import Precedents
from reasoning.prediction.logs.time_left import fit_clock, medians, time_left
from reasoning.scripts import Script

VERSION = 1  # of what a fit holds
GROWTH = 1.05  # trees are fitted again when a log has grown by this much. Counts are always of the whole log

T = TypeVar("T")


class Known(NamedTuple):
    """What a case and the log both tell. Each combination has its own trees."""

    start: bool
    times: bool
    resources: bool


class CaseForecaster:
    def __init__(self, ws: Workspace, log: EventLog, saving: bool, variant: str) -> None:
        """`variant` keeps apart the fits for a scope or a view of the log."""
        self._ws, self._log, self._saving, self._variant = ws, log, saving, variant
        self._whole = log.earliest(len(log.cases))
        self._memory = cache(lambda known: Precedents(self._whole.keeping(known.times, known.resources)))
        self._fit = cache(self._fitted)
        self._evidence = cache(log.evidence)

    def guesses(self, scripts: Sequence[Script], most: int) -> list[list[Guess]]:
        """Steps are in the log's spelling. A case whose earlier steps are not given starts with one that it lacks."""
        found: list[list[Guess]] = [[] for _ in scripts]
        for known, places, running in self._groups(scripts):
            memory = self._memory(known)
            asked = memory.ask(running)
            ranker = self._fit("the next step", fit_ranker, known) if known.start else COUNTING
            options, chances = next_steps(memory, ranker, asked)
            best = np.flatnonzero(options.ranks(chances) < most)
            best = best[np.argsort(-chances[best], kind="stable")]
            options = options.only(best)
            examples = memory.examples(asked, options, SHOWN)
            for owner, step, chance, cases in zip(*options, chances[best].tolist(), examples, strict=True):
                name = self._log.names[step]
                found[places[owner]].append(Guess(name, name, name, chance, [], tuple(map(self._evidence, cases))))
        return found

    def times_left(self, scripts: Sequence[Script]) -> list[float | None]:
        seconds = np.zeros(len(scripts))
        for known, places, running in self._groups(scripts):
            if known.start and known.times:
                memory = self._memory(known)
                seconds[places] = time_left(memory, self._fit("the time left", fit_clock, known), memory.ask(running))
            else:
                seconds[places] = medians(self._whole, running.steps[running.lasts])
        return [None if math.isnan(value) else round(value, 3) for value in seconds.tolist()]

    def _groups(self, scripts: Sequence[Script]) -> Iterator[tuple[Known, list[int], Log]]:
        timed, staffed = not np.isnan(self._whole.times).all(), bool(self._whole.resources.any())
        groups: dict[Known, list[int]] = {}
        for place, script in enumerate(scripts):
            start = script.steps[0] != self._log.names[UNKNOWN]
            has_times = any(time is not None for time in script.times)
            known = Known(start, timed and has_times, staffed and any(script.resources))
            groups.setdefault(known, []).append(place)
        for known, places in groups.items():
            yield known, places, self._log.encode([scripts[at] for at in places]).keeping(known.times, known.resources)

    @cached_property
    def _settled(self) -> Log:
        """The cases that trees learn from. They stay the same while later ones arrive, and depend on the log alone."""
        cases = len(self._whole)
        return self._log.earliest(min(math.ceil(GROWTH ** int(math.log(cases, GROWTH))), cases))

    def _fitted(self, what: str, fit: Callable[[Precedents], T], known: Known) -> T:
        log = self._settled.keeping(known.times, known.resources)
        columns = (log.starts, log.steps, log.follows, log.times, log.resources)
        stamp = f"{VERSION} {hashlib.blake2b(b''.join(map(np.ndarray.tobytes, columns)), digest_size=12).hexdigest()}"
        used = (name for name in ("times", "resources") if getattr(known, name))
        name = ", ".join(filter(None, (what, self._log.cases[0].source, self._variant, *used)))
        if (found := histories.load_content(self._ws.graph, name, stamp)) is None:
            self._ws.reporter.progress(f"Fitting {what}", 0, 1)
            found = fit(Precedents(log))
            self._ws.reporter.progress(f"Fitting {what}", 1, 1)
            if self._saving:
                histories.save(self._ws.graph, name, histories.Kept.of(stamp, found))
        return found


def forecaster_of(ws: Workspace, log: EventLog, saving: bool, variant: str) -> CaseForecaster:
    return reused(ws, "log forecaster", (log, saving, variant), lambda: CaseForecaster(ws, log, saving, variant))
