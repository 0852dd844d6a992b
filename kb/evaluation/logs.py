"""`kb eval logs`: the next step and the time left after each step of unseen cases, against the last step alone."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from graph.memory import Memory
from kb.results import Report, Table
from kb.sources.options import ReadOptions
from kb.workflows.predict.cases.logs import THE_END, EventLog
from kb.workflows.predict.cases.running import forecast_cases, logs_for, read_running
from kb.workspace import Workspace
from reasoning.calibration import calibration_error
from reasoning.errors import InputError
from reasoning.prediction.logs.log import END, UNTOLD
from reasoning.prediction.logs.states import DAY
from reasoning.prediction.logs.time_left import medians
from reasoning.scope import Scope
from reasoning.scripts import Script


class LogOutcome(NamedTuple):
    step: str | None
    seconds: float | None
    probability: float = 1.0


def evaluate_logs(
    ws: Workspace, path: str | Path, source: str | None = None, sample: int | None = None, seed: int = 0
) -> Report:
    cases, scope = read_running(path, ReadOptions()), Scope(source)
    cases = random.Random(seed).sample(cases, sample) if sample and sample < len(cases) else cases
    if not (tests := [test for case in cases for test in _prefixes(case)]):
        raise InputError(f"{path}: holds no step.")
    prefixes, truths = zip(*tests, strict=True)
    ours = [
        LogOutcome(best[0].text, found.remaining_seconds, best[0].probability) if best else LogOutcome(None, None, 0)
        for found in forecast_cases(ws, prefixes, 1, scope, saving=False)
        for best in [found.predictions]
    ]
    simple, notes = dict[int, LogOutcome](), []
    for log, _, places in logs_for(ws, Memory(ws.graph, scope), prefixes, saving=False):
        simple.update(zip(places, _by_last_step(log, [prefixes[at] for at in places]), strict=True))
        whole = log.earliest(len(log.cases))
        notes.append(
            f"Memory holds {len(whole):,} cases, of which {sum(whole.follows[whole.lasts] != END):,} are open."
        )
    rows = [
        _row("the last step alone", [simple[at] for at in sorted(simple)], truths),
        _row("kb predict", ours, truths),
    ]
    columns = ["method", "next step right %", "calibration error", "time left, mean error in days"]
    records = [
        {"case": prefix.id, "steps": len(prefix.steps), "true": truth[:2], "predicted": outcome}
        for prefix, truth, outcome in zip(prefixes, truths, ours, strict=True)
    ]
    table = Table(f"{len(prefixes):,} prefixes of {len(cases):,} cases", columns, rows)
    return Report([table], notes, seed, {"predictions": records})


def _prefixes(case: Script) -> Iterator[tuple[Script, LogOutcome]]:
    """The case as it stood after each step, the last included, and what came of it."""
    for size, following in enumerate((*case.steps, THE_END)[1:], 1):
        times, phases = case.times[:size], tuple(phase for phase in case.phases if phase.position < size)
        now, end = (times[-1], case.times[-1]) if times else (None, None)
        prefix = Script(case.id, None, case.steps[:size], (), (), times, case.resources[:size], phases)
        yield prefix, LogOutcome(following, None if now is None or end is None else (end - now) / 1000)


def _by_last_step(log: EventLog, prefixes: Sequence[Script]) -> Iterator[LogOutcome]:
    """What most often followed it and the median time left, with every remembered case taken as ended."""
    written, running = log.written, log.encode(prefixes)
    after: dict[int, Counter[int]] = defaultdict(Counter)
    told = written.follows != UNTOLD
    for step, following in zip(written.steps[told].tolist(), written.follows[told].tolist(), strict=True):
        after[step][following] += 1
    overall, lasts = Counter(written.follows[told].tolist() or [END]), running.steps[running.lasts]
    for step, seconds in zip(lasts.tolist(), medians(written, lasts).tolist(), strict=True):
        counts = after[step] or overall
        [(best, count)] = counts.most_common(1)
        yield LogOutcome(log.names[best], None if np.isnan(seconds) else seconds, count / counts.total())


def _row(name: str, outcomes: Sequence[LogOutcome], truths: Sequence[LogOutcome]) -> list[Any]:
    pairs = list(zip(outcomes, truths, strict=True))
    stated = [(said.probability, said.step == true.step) for said, true in pairs]
    errors = [abs(a.seconds - b.seconds) for a, b in pairs if a.seconds is not None and b.seconds is not None]
    accuracy = 100 * fmean(right for _, right in stated)
    return [
        name,
        round(accuracy, 1),
        round(calibration_error(stated), 3),
        round(fmean(errors) / DAY, 2) if errors else None,
    ]
