"""`kb eval events`: for each event, rank its object and its subject from earlier days alone."""

import datetime
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kb.results import Report, Table
from kb.sources.event_tables import read_events
from kb.sources.inputs import input_files
from kb.sources.options import ReadOptions
from kb.workflows.predict.dated.chronicle import open_chronicle
from kb.workflows.predict.dated.forecasting import forecast
from kb.workflows.predict.dated.results import DatedQuery
from kb.workspace import Workspace
from reasoning.batching import in_batches
from reasoning.calibration import calibration_error
from reasoning.errors import MissingDataError
from reasoning.prediction.dated.history import History, strongest
from reasoning.scope import Scope

TOP = 200  # an answer below this counts as not found
FADING = 0.02  # a day, for the baseline
LATEST = 0.2  # the share of the stored events that is tested when no table is given
TASK = "Forecasting"


class _Row(NamedTuple):
    subject: str
    verb: str
    object: str
    date: datetime.date


def evaluate_events(
    ws: Workspace, path: str | Path | None = None, sample: int | None = None, seed: int = 0, source: str | None = None
) -> Report:
    """With no table, the rows are the latest of the stored events, from tables or from text."""
    scope, given = Scope(source), path and list(_read_rows(ws, path))
    if not len(history := open_chronicle(ws, scope).history):
        raise MissingDataError("There is no dated event to forecast from. Add some with `kb ingest events`.")
    rows = given or list(_latest_rows(history))
    truths = defaultdict(set)
    for query, answer in (each for row in rows for each in _questions(row)):
        truths[query].add(answer)
    tested = random.Random(seed).sample(rows, min(sample, len(rows))) if sample else rows
    questions = [each for row in sorted(tested, key=lambda row: row.date) for each in _questions(row)]
    records: list[dict[str, Any]] = []
    for some in in_batches(questions, lambda _: 1, 1_000):
        for (query, answer), found in zip(some, forecast(ws, [query for query, _ in some], TOP, scope), strict=True):
            names = [each.object if query.subject else each.subject for each in found.predictions]
            rankings = {"rank": names, "baseline": _same_again(history, query)}
            first = found.predictions[0].probability if names else 0.0
            ranks = {method: _rank(ranking, answer, truths[query]) for method, ranking in rankings.items()}
            records.append(query._asdict() | ranks | {"answer": answer, "first": first, "right": names[:1] == [answer]})
        ws.reporter.progress(TASK, len(records), len(questions))
    methods = {"the same again": "baseline", "kb predict": "rank"}
    lines = [[name, *_figures([record[key] for record in records])] for name, key in methods.items()]
    error = calibration_error((record["first"], record["right"]) for record in records)
    notes = [
        f"{len(records):,} queries from {len(tested):,} rows. Other true answers of the day are left out of a ranking.",
        f"The calibration error of the first prediction is {error:.3f}.",
    ]
    table = Table("Who does what to whom", ["method", "MRR", "first %", "first three %", "first ten %"], lines)
    return Report([table], notes, seed, {"predictions": records})


def _read_rows(ws: Workspace, path: str | Path) -> Iterator[_Row]:
    for file in input_files(path, None, options := ReadOptions()):
        for record in read_events(file, options, lambda sheet: ws.reporter.note(str(sheet))):
            yield _Row(*record.parts, record.date or datetime.date.max)


def _latest_rows(history: History) -> Iterator[_Row]:
    """Each on the day of its first report."""
    first = history.before(history.known[int(len(history) * (1 - LATEST))])
    for known, _, subject, verb, object_ in history.table[first:].tolist():
        names = history.names
        yield _Row(names[subject], history.verbs[verb], names[object_], datetime.date.fromordinal(known))


def _questions(row: _Row) -> Iterator[tuple[DatedQuery, str]]:
    yield DatedQuery(row.subject, row.verb, None, row.date), row.object
    yield DatedQuery(None, row.verb, row.object, row.date), row.subject


def _same_again(history: History, query: Any) -> list[str]:
    """The name's own partners in this relation, by how lately and often; then anyone's."""
    if (verb := history.verb_numbers.get(query.verb)) is None:
        return []
    day = query.date.toordinal()
    rows = history.by_relation.rows(2 * verb + (query.subject is None), 2 * history.before(day))
    own = history.actor[rows] == history.numbers.get(query.subject or query.object, -1)
    fresh = np.exp2(-FADING * (day - history.day[rows]).clip(max=1_000))
    scores = np.bincount(history.partner[rows], fresh * (own + 1e-9)).astype(float)
    return [history.names[name] for name in strongest(scores, TOP) if scores[name]]


def _rank(ranking: Sequence[str], answer: str, truths: set[str]) -> int | None:
    return 1 + sum(name not in truths for name in ranking[: ranking.index(answer)]) if answer in ranking else None


def _figures(ranks: Sequence[int | None]) -> list[float]:
    found = np.array([rank or np.inf for rank in ranks])
    return [round(100 * float(each.mean()), 1) for each in (1 / found, found <= 1, found <= 3, found <= 10)]
