"""The logs in memory: which sequences belong together, and each log's steps as numbers."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from graph.logs import StoredCase, case_marks, stored_cases
from graph.memory import Memory
from kb.results import Evidence
from kb.workflows.predict.phrases import normal
from kb.workflows.reuse import noted, reused
from kb.workspace import Workspace
from reasoning.identity import digest
from reasoning.prediction.logs.endings import horizon, with_open_cases
from reasoning.prediction.logs.log import END, FIRST_STEP, UNKNOWN, UNTOLD, Log
from reasoning.prediction.logs.states import DAY
from reasoning.scope import Scope
from reasoning.scripts import Script

THE_END = "(end)"
REPEATED = 3  # how often a step occurs on average, where steps are a fixed list and not freely worded
EXPORT = 50  # cases from which a source's own latest time tells when it was written


class EventLog:
    def __init__(self, cases: Iterable[StoredCase]) -> None:
        """Numbers are given in order of appearance, so that later cases change none."""
        self.cases = sorted(cases, key=lambda case: (_seconds(case)[0] or 0, case.key))
        self.counts = Counter(step for case in self.cases for step in case.steps)
        linked = (step for case in self.cases for _, step in case.edits if step)
        self.names = [THE_END, "", *dict.fromkeys([*self.counts, *linked])]
        self._codes = {name: code for code, name in enumerate(self.names) if code >= FIRST_STEP}
        self._spellings = {normal(name): name for name, _ in reversed(self.counts.most_common())}

    @property
    def is_freely_worded(self) -> bool:
        return not self.cases[-1].days[0] and self.counts.total() < REPEATED * len(self.counts)

    def spelling(self, step: str) -> str | None:
        """The log's own, if it holds this step."""
        return step if step in self.counts else self._spellings.get(normal(step))

    @cached_property
    def _resources(self) -> dict[str | None, int]:
        names = dict.fromkeys(_resource(name) for case in self.cases for name in case.resources if name)
        return {None: 0} | {name: code for code, name in enumerate(names, UNKNOWN + 1)}

    @cached_property
    def written(self) -> Log:
        """As it stands, with every case ending at its last step."""
        log = Log.of(
            [len(case.steps) for case in self.cases],
            [self._codes[step] for case in self.cases for step in case.steps],
            [time for case in self.cases for time in _seconds(case)],
            [self._resources[_resource(name)] for case in self.cases for name in case.resources],
        )
        for start, case in zip(log.starts.tolist(), self.cases, strict=False):
            for at, step in case.edits:
                log.follows[start + at] = self._codes[step] if step else UNTOLD
        return log

    def earliest(self, cases: int) -> Log:
        """So many of its cases, of which those that are still open have no end."""
        log = self.written.earliest(cases)
        _, sources, sizes = np.unique([c.source for c in self.cases[:cases]], return_inverse=True, return_counts=True)
        horizons = np.full(cases, horizon(log.times))
        for source in np.flatnonzero(sizes >= EXPORT):
            horizons[sources == source] = horizon(log.times[sources[log.cases] == source])
        return with_open_cases(log, horizons)

    def open_cases(self) -> list[str]:
        """The keys of those that were still running when it was written."""
        log = self.earliest(len(self.cases))
        return [case.key for case, then in zip(self.cases, log.follows[log.lasts], strict=True) if then == UNTOLD]

    def encode(self, scripts: Sequence[Script]) -> Log:
        """Running cases in this log's numbers. Their times are no more exact than the log's."""
        times = np.array([time for s in scripts for time in s.times or [None] * len(s.steps)], dtype=float) / 1000
        return Log.of(
            [len(script.steps) for script in scripts],
            [self._codes.get(step, UNKNOWN) for script in scripts for step in script.steps],
            times if np.nansum(self.written.times % DAY) else times // DAY * DAY,
            [self._resources.get(_resource(n), UNKNOWN) for s in scripts for n in s.resources or [None] * len(s.steps)],
        )

    def evidence(self, step: int) -> Evidence:
        """The step at this index, and what followed it."""
        log = self.written
        case, at = self.cases[log.cases[step]], log.positions[step]
        date = datetime.date.fromisoformat(day) if (day := case.days[at]) else None
        return Evidence(f"{case.steps[at]} → {self.names[log.follows[step]]}", case.name, case.source, date, "for")

    def with_phases(self) -> "EventLog":
        """The same log with a step for each of its rows, whatever the phase."""
        return EventLog(map(_with_phases, self.cases))

    def likelihood(self, scripts: Iterable[Script]) -> float:
        """The log of the chance that each step of these cases follows the one before it."""
        width, log = len(self.names), self.written
        pairs = Counter((log.steps * width + log.follows)[log.follows > END].tolist())
        totals = np.bincount(log.steps[log.follows > END], minlength=width)
        asked = Counter(pair for script in scripts for pair in zip(script.steps, script.steps[1:], strict=False))
        chance = 0.0
        for pair, count in asked.items():
            a, b = (self._codes.get(self.spelling(step) or "", UNKNOWN) for step in pair)
            chance += count * np.log((pairs[a * width + b] + 1 / width) / (totals[a] + 1))
        return chance


def remembered_logs(ws: Workspace, memory: Memory, saving: bool) -> list[EventLog]:
    """The largest first. A source belongs to the log that holds most of its steps."""
    return reused(ws, "logs", (memory.scope, memory.hidden), lambda: _logs(ws, memory, saving))


def _stored(ws: Workspace, saving: bool) -> list[StoredCase]:
    marks = cache(lambda: case_marks(ws.graph))
    checksum = noted(ws, "log-checksum", lambda: int(digest(sorted(marks().items())), 16))
    return stored_cases(ws.graph, checksum, marks, saving)


def _logs(ws: Workspace, memory: Memory, saving: bool) -> list[EventLog]:
    hidden, sources = set(memory.hidden), memory.sources and set(memory.sources)
    parts: dict[tuple[str, bool], list[StoredCase]] = defaultdict(list)
    for case in [] if memory.scope.fields else _stored(ws, saving):
        if case.key not in hidden and (not sources or case.source in sources) and (cut := _within(case, memory.scope)):
            parts[case.source, bool(case.days[0])].append(cut)
    logs: list[tuple[set[str], list[StoredCase]]] = []
    for _, cases in sorted(parts.items(), key=lambda part: (-len(part[1]), part[0])):
        steps = [step for case in cases for step in case.steps]
        alike = (log for log in logs if 2 * sum(step in log[0] for step in steps) > len(steps))
        if (log := next(alike, None)) is None:
            logs.append(log := (set(), []))
        log[0].update(steps)
        log[1].extend(cases)
    return [EventLog(cases) for _, cases in logs]


def _within(case: StoredCase, scope: Scope) -> StoredCase | None:
    """A case that began in the period, as it stood at the period's end."""
    if not (scope.since or scope.until):
        return case
    covered = [scope.covers(datetime.date.fromisoformat(day) if day else None) for day in case.days]
    if not (size := [*covered, False].index(False)):
        return None
    return case._replace(
        steps=case.steps[:size],
        days=case.days[:size],
        times=case.times[:size],
        resources=case.resources[:size],
        edits=[edit for edit in case.edits if edit[0] < size - (size < len(covered))],
        phases=[p for p in case.phases if p.day and p.position <= size and p.day <= str(scope.until or p.day)],
    )


def _with_phases(case: StoredCase) -> StoredCase:
    own = enumerate(zip(case.steps, case.days, case.times, case.resources, strict=True))
    rows = sorted([*((p.position - 0.5, p[1:]) for p in case.phases), *own], key=lambda row: row[0])
    places = {position: at for at, (position, _) in enumerate(rows)}
    steps, days, times, resources = map(list, zip(*(row for _, row in rows), strict=True))
    edits = [(places[at], step) for at, step in case.edits]
    return case._replace(steps=steps, days=days, times=times, resources=resources, edits=edits, phases=[])


def _seconds(case: StoredCase) -> list[float | None]:
    """The first release stored a step's day alone."""
    return [
        time / 1000 if time is not None else _midnight(day) if day else None
        for time, day in zip(case.times, case.days, strict=True)
    ]


def _midnight(day: str) -> float:
    return datetime.datetime.fromisoformat(day).replace(tzinfo=datetime.UTC).timestamp()


def _resource(name: str | None) -> str | None:
    """A data frame writes the number 112 as 112.0."""
    return name and name.removesuffix(".0")
