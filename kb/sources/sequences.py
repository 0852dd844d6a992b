"""Steps in a known order: proScript, an event log, or a row of steps for each case."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, TypeVar

from kb.sources.dates import parse_time, settle_order
from kb.sources.inputs import InputFile
from kb.sources.options import ReadOptions
from kb.sources.records import cell_text
from kb.sources.tables import (
    HEADER_ROWS,
    JSON_FORMATS,
    Record,
    Row,
    column_key,
    find_column,
    missing_column,
    name_cells,
    read_json,
    read_rows,
)
from reasoning import limits
from reasoning.documents import Skipped
from reasoning.errors import InputError
from reasoning.scripts import Script

T = TypeVar("T")

LOG_COLUMNS = {
    "case": ("caseconceptname", "case caseid", "trace traceid", "orderid ticketid sessionid processid", "id"),
    "activity": ("conceptname", "activity activityname", "event eventname step task action"),
    "time": ("timetimestamp", "time timestamp datetime", "starttime starttimestamp start", "completetimestamp", "date"),
}
_LOG_NAMES = {role: set(" ".join(groups).split()) for role, groups in LOG_COLUMNS.items()}
_STEP_COLUMN = re.compile(r"(?:step|activity|event|task)\d+")
_NAME_COLUMNS = {"scenario", "name", "title"}


class _Entry(NamedTuple):
    moment: float
    activity: str
    date: datetime.date | None


def read_file(file: InputFile, options: ReadOptions) -> list[Script]:
    """A fault anywhere in a file is an error, since a case that lacks a step would teach a false order."""
    if file.format in JSON_FORMATS:
        records = list(_whole(read_json(file.path, file.name, options.encoding)))
        if records and not {"steps", "events"} & {column_key(name) for name in records[0].cells}:
            return _log(records, options)
        scripts = [_written_script(record) for record in records]
    else:
        scripts = _table(file, options)
    if not scripts:
        raise InputError(f"{file.name}: holds no sequence.")
    return scripts


def _whole(items: Iterable[T | Skipped]) -> Iterator[T]:
    for item in items:
        if isinstance(item, Skipped):
            raise InputError(str(item))
        yield item


def _table(file: InputFile, options: ReadOptions) -> list[Script]:
    given = {column_key(name) for role in LOG_COLUMNS if (name := getattr(options, f"{role}_column"))}
    names = given.union(*_LOG_NAMES.values(), _NAME_COLUMNS)

    def known(key: str) -> bool:
        return key in names or bool(_STEP_COLUMN.fullmatch(key))

    rows = _whole(read_rows(file.path, file.name, options.encoding, known))
    top = list(islice(rows, HEADER_ROWS))
    header = max(top, key=lambda row: sum(known(column_key(cell)) for cell in row.cells), default=Row("", []))
    keys = [column_key(cell) for cell in header.cells]
    if any(map(_STEP_COLUMN.fullmatch, keys)) and not given:
        return [_step_columns(record) for record in _whole(name_cells(chain(top, rows), known))]
    if given or sum(map(known, keys)) > 1 or {"case", "caseid", "activity"} & set(keys) or _holds_times(top):
        return _log(list(_whole(name_cells(chain(top, rows), known))), options)
    # A single cell is a title or a note: it puts nothing in order.
    return [_chain(None, None, row.cells) for row in chain(top, rows) if sum(map(bool, row.cells)) > 1]


def _holds_times(rows: list[Row]) -> bool:
    """Whether this is a log whose columns have unusual names, which must not be read as rows of steps."""
    timed = [row for row in rows if any(re.match(r"\d{1,4}[-/.:]\d\d?[-/.:]\d", cell) for cell in row.cells)]
    return 2 * len(timed) >= len(rows) > 0


def _step_columns(record: Record) -> Script:
    cells = {column_key(name): value for name, value in record.cells.items()}
    steps = [value for key, value in cells.items() if _STEP_COLUMN.fullmatch(key)]
    return _chain(_first(cells, _LOG_NAMES["case"]), _first(cells, _NAME_COLUMNS), steps)


def _first(cells: Mapping[str, Any], keys: set[str]) -> str | None:
    return next((cell_text(value) or None for key, value in cells.items() if key in keys), None)


def _chain(
    id_: str | None, name: str | None, cells: Iterable[Any], dates: Sequence[datetime.date | None] = ()
) -> Script:
    steps = tuple(_step(text) for cell in cells if (text := cell_text(cell)))
    checked = id_ and limits.check_name(id_, "A case's id")
    return Script(checked, name, steps, tuple(pairwise(range(len(steps)))), tuple(dates) or (None,) * len(steps))


def _step(text: str) -> str:
    return limits.check_length(text, limits.NAME_CHARACTERS, f"The step {text[:30]!r}...")


def _written_script(record: Record) -> Script:
    """`{"steps": [...]}`, or proScript's numbered `events` with their edges."""
    cells = {column_key(name): value for name, value in record.cells.items()}
    id_, name = _first(cells, _LOG_NAMES["case"]), _first(cells, _NAME_COLUMNS)
    events: Any = cells.get("steps", cells.get("events"))
    if isinstance(events, list):
        return _chain(id_, name, events)
    try:
        steps = {
            number: _step(text) for number, step in events.items() if (text := cell_text(step)) not in ("", "NONE")
        }
        index = {number: position for position, number in enumerate(steps)}
        ends = [edge.replace(" ", "").split("->") for edge in cells["goldedgesforprediction"]]
        edges = sorted({(index[a], index[b]) for a, b in ends if a in index and b in index})
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f'{record.location}: needs a list of "steps", or proScript\'s "events" and "gold_edges_for_prediction".'
        ) from error
    return Script(id_, name, tuple(steps.values()), tuple(edges), (None,) * len(steps))


def _log(records: list[Record], options: ReadOptions) -> list[Script]:
    if not records:
        return []
    case, activity, time = (_log_column(records[0], role, options) for role in LOG_COLUMNS)
    # XES may log an activity's start and its completion; it happened once.
    if phase := find_column(records[0].cells, "phase", None, ["lifecycletransition"]):
        records = [record for record in records if cell_text(record.cells.get(phase)).lower() == "complete"] or records
    # A date and a time of day may stand in a column each.
    day = find_column((name for name in records[0].cells if name != time), "time", None, ["date"])
    times = [cell_text(record.cells.get(time)) for record in records]
    if day and re.fullmatch(r"\d\d?:[\d:.]+( ?[AaPp][Mm])?", times[0]):
        times = [f"{cell_text(record.cells.get(day))} {text}" for record, text in zip(records, times, strict=True)]
    order = options.date_order or settle_order(zip((record.location for record in records), times, strict=True))
    cases: dict[str, list[_Entry]] = defaultdict(list)
    for record, text in zip(records, times, strict=True):
        name, step = cell_text(record.cells.get(case)), cell_text(record.cells.get(activity))
        try:
            if not (name and step and text):
                raise InputError("its case, activity or time is empty.")
            if re.fullmatch(r"\d{1,4}", text):  # a plain count
                cases[name].append(_Entry(float(text), step, None))
            else:
                moment = parse_time(text, order)
                cases[name].append(
                    _Entry(moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp(), step, moment.date())
                )
        except InputError as error:
            raise InputError(f"{record.location}: {error}") from error
    ordered = {name: sorted(entries, key=lambda entry: entry.moment) for name, entries in cases.items()}
    return [_chain(name, None, [e.activity for e in found], [e.date for e in found]) for name, found in ordered.items()]


def _log_column(record: Record, role: str, options: ReadOptions) -> str:
    given = getattr(options, f"{role}_column")
    try:
        if column := find_column(record.cells, role, given, LOG_COLUMNS[role]):
            return column
        raise missing_column(record.cells, role, given)
    except InputError as error:
        raise InputError(f"{record.location.rpartition(':')[0]}: {error}") from error
