"""`kb predict --cases`: each running case's next step and time left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from graph.memory import Claim, Memory
from kb.sources.inputs import input_files
from kb.sources.options import ReadOptions
from kb.sources.records import python_records
from kb.sources.sequences import read_file, read_rows
from kb.workflows.predict.cases.forecaster import forecaster_of
from kb.workflows.predict.cases.logs import EventLog, remembered_logs
from kb.workflows.predict.forecasting import obey
from kb.workflows.predict.guesses import Guess
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.results import CaseForecast, Prediction
from kb.workflows.reuse import reused
from kb.workspace import Workspace
from reasoning.batching import in_batches
from reasoning.errors import InputError, MissingDataError
from reasoning.prediction.logs.precedents import OPTIONS
from reasoning.scope import Scope
from reasoning.scripts import Script

STEPS_AT_ONCE = 100_000
NAMED = 3  # unknown activities in a note

Cases = str | Path | Iterable[Mapping[str, Any]]


def read_running(cases: Cases, options: ReadOptions) -> list[Script]:
    if not isinstance(cases, str | Path):
        return list(read_rows(python_records(cases), options))
    scripts = []
    for file in input_files(cases, None, options):
        for script in read_file(file, options):
            if script.id is None:
                raise InputError(f"{file.name}: has no case column. A log needs the columns case, activity and time.")
            scripts.append(script)
    return scripts


def forecast_cases(
    ws: Workspace, scripts: Sequence[Script], top: int, scope: Scope, saving: bool = True
) -> list[CaseForecast]:
    """No case's forecast draws on another running case."""
    if top < 1:
        raise InputError(f"Cannot list {top} predictions. Ask for 1 or more.")
    memory = Memory(ws.graph, scope)
    found: dict[int, CaseForecast] = {}
    for log, phased, places in logs_for(ws, memory, scripts, saving):
        variant = ", ".join(filter(None, ("in a scope" if scope else "", "with phases" if phased else "")))
        forecaster = forecaster_of(ws, log, saving, variant)
        user = reused(ws, "log claims", log, partial(_Claims, ws, memory, log))
        for batch in in_batches(places, lambda at: len(scripts[at].steps) + OPTIONS, STEPS_AT_ONCE):
            known = [_known_part(log, scripts[at]) for at in batch]
            guesses, seconds = forecaster.guesses(known, top + len(user.claims)), forecaster.times_left(known)
            for at, script, own, left in zip(batch, known, guesses, seconds, strict=True):
                predictions = user.predictions(script.steps[-1], own)[:top]
                found[at] = CaseForecast(str(script.id), predictions, left, _note(log, scripts[at]))
    return [found[at] for at in range(len(scripts))]


def logs_for(
    ws: Workspace, memory: Memory, scripts: Sequence[Script], saving: bool
) -> Iterator[tuple[EventLog, bool, list[int]]]:
    """Each log, whether its phases count as steps, and the cases of whose steps it knows the most."""
    if not (logs := remembered_logs(ws, memory, saving)):
        within = " within that scope" if memory.scope else ""
        raise MissingDataError(f"Memory holds no case{within}. Add a log with `kb ingest sequences`.")
    places: dict[EventLog, list[int]] = defaultdict(list)
    for at, script in enumerate(scripts):
        steps = set(script.steps)
        places[max(logs, key=lambda log: sum(bool(log.spelling(step)) for step in steps))].append(at)
    for log, own in places.items():
        running = [scripts[at] for at in own]
        # Rows that were exported without their phase may still hold each activity's start as well as its completion.
        unmarked = any(case.phases for case in log.cases) and not any(script.phases for script in running)
        if unmarked and (phased := log.with_phases()).likelihood(running) > log.likelihood(running):
            ws.reporter.note("These cases seem to list each phase of an activity, so each phase counts as a step.")
            yield phased, True, own
        else:
            yield log, False, own


def _known_part(log: EventLog, script: Script) -> Script:
    """The steps that the log holds, in its spelling; with none, one that it lacks."""
    kept = {at: name for at, step in enumerate(script.steps) if (name := log.spelling(step))}
    times = tuple(script.times[at] for at in kept if script.times)
    resources = tuple(script.resources[at] for at in kept if script.resources)
    return Script(script.id, None, tuple(kept.values()) or ("",), (), (), times, resources)


def _note(log: EventLog, script: Script) -> str | None:
    steps = dict.fromkeys(script.steps)
    unknown = [repr(step) for step in steps if not log.spelling(step)]
    listed = ", ".join(unknown[:NAMED]) + (f" or {len(unknown) - NAMED} more" if unknown[NAMED:] else "")
    if len(unknown) == len(steps):
        cause = f"the log holds no activity {listed}" if steps else "the case has completed no step"
        return f"No basis: {cause}. These are the log's commonest steps."
    return f"The log holds no activity {listed}. The forecast rests on the case's other steps." if unknown else None


class _Claims:
    """The user's own edges from a log's steps, which count as they do in any other prediction."""

    def __init__(self, ws: Workspace, memory: Memory, log: EventLog) -> None:
        self._ws, self._scope = ws, memory.scope
        self.claims: list[Claim] = memory.claims([], log.counts)

    @cached_property
    def _recall(self) -> Recall:
        return Recall(self._ws, self._scope)

    def predictions(self, step: str, guesses: list[Guess]) -> list[Prediction]:
        if not (own := [claim for claim in self.claims if claim.left.name == step]):
            return [Prediction(g.text, g.text, g.probability, list(g.cases)) for g in guesses]
        guesses = obey(self._recall, own, [guess._replace(key=normal(guess.text)) for guess in guesses])
        known = self._recall.evidence(nodes for guess in guesses for nodes in guess.support)
        return [Prediction(g.text, g.text, g.probability, g.evidence(known)) for g in guesses]
