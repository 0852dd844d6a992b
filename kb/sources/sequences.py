"""Steps in a known order: proScript, an event log, or a row of steps for each case."""

import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any, TypeVar

from kb.sources.inputs import InputFile
from kb.sources.logs import LOG_COLUMNS, LogEntry, LoggedCase, read_cases
from kb.sources.nesting import SURE, unwrap
from kb.sources.options import ReadOptions
from kb.sources.records import cell_text
from kb.sources.tables import (
    HEADER_ROWS,
    JSON_FORMATS,
    Grid,
    Record,
    SheetRow,
    column_key,
    find_header,
    name_cells,
    read_json,
    read_tables,
)
from kb.sources.xes import read_xes
from reasoning import limits
from reasoning.documents import Skipped
from reasoning.errors import InputError
from reasoning.scripts import Phase, Script

T = TypeVar("T")
OnSkip = Callable[[Skipped], None]

_LOG_NAMES = {role: set(" ".join(groups).split()) for role, groups in LOG_COLUMNS.items()}
_STEP_COLUMN = re.compile(r"(?:step|activity|event|task)\d+")
_NAME_COLUMNS = {"scenario", "name", "title"}
_FORMS = ("log", "steps", "partial log", "rows")  # of a table, the surest first
_USUAL_NAMES = _NAME_COLUMNS.union(*_LOG_NAMES.values())


def read_file(file: InputFile, options: ReadOptions, on_skip: OnSkip | None = None) -> Iterator[Script]:
    """A fault on any line is an error, raised by this call, since a case that lacks a step would teach a false order.

    A workbook's sheet that is hidden, or is no log though others are, goes to `on_skip`. Without it, that is a fault.
    """
    if file.format == "xes":
        read = _log(read_xes(file, options.encoding), options)
    else:
        read = _json_scripts(file, options) if file.format in JSON_FORMATS else _table_scripts(file, options, on_skip)
    scripts = _checked_first(read)
    if (first := next(scripts, None)) is None:
        raise InputError(f"{file.name}: holds no sequence.")
    return chain([first], scripts)


def read_rows(rows: Iterable[Record | Skipped], options: ReadOptions) -> Iterator[Script]:
    """The cases of a log whose rows are in no file."""
    return _log(_whole(rows), options)


def _checked_first(scripts: Iterable[Script]) -> Iterator[Script]:
    """All of them wait in a scratch file until the last has been read."""
    with tempfile.TemporaryFile() as spool:
        count = sum(bool(spool.write(pickle.dumps(script))) for script in scripts)
        spool.seek(0)
        yield from (pickle.load(spool) for _ in range(count))


def _whole(items: Iterable[T | Skipped], on_skip: OnSkip | None = None) -> Iterator[T]:
    for item in items:
        if not isinstance(item, Skipped):
            yield item
        elif on_skip:
            on_skip(item)
        else:
            raise InputError(str(item))


def _json_scripts(file: InputFile, options: ReadOptions) -> Iterator[Script]:
    rank = partial(_rank, {column_key(options.activity_column)} if options.activity_column else _LOG_NAMES["activity"])
    objects = _whole(read_json(file.path, file.name, options.encoding))
    records = _whole(record for outer in objects for record in unwrap(outer, rank))
    if first := next(records, None):
        is_written = {"steps", "events"} & set(map(column_key, first.cells))
        records = chain([first], records)
        yield from map(_written_script, records) if is_written else _log(records, options)


def _rank(activities: set[str], cells: Mapping[str, Any]) -> int:
    """An object is a record if it names an activity or lists steps, and not if it lists other objects."""
    for name, cell in cells.items():
        steps = cell.values() if isinstance(cell, dict) else cell if isinstance(cell, list) else None
        if steps is None and column_key(name) in activities:
            return SURE
        if steps and column_key(name) in ("steps", "events") and not any(isinstance(step, dict) for step in steps):
            return SURE
    return 0


def _table_scripts(file: InputFile, options: ReadOptions, on_skip: OnSkip | None) -> Iterator[Script]:
    """The sheets of a workbook that are logs are one log, since a case may run on from one to the next."""
    given = {column_key(name) for role in LOG_COLUMNS if (name := getattr(options, f"{role}_column"))}

    def known(key: str) -> bool:
        return key in given or key in _USUAL_NAMES or bool(_STEP_COLUMN.fullmatch(key))

    def records(table: Grid) -> Iterator[Record]:
        return _whole(name_cells(table.rows(), known))

    tables = list(_whole(read_tables(file, options.encoding, known), on_skip))
    forms = [_form(table, known, given) for table in tables]
    best = min(forms, key=_FORMS.index, default=None)
    others = (table for table, form in zip(tables, forms, strict=True) if form != best)
    list(_whole((Skipped(table.location, "the sheet lacks the columns of the others.") for table in others), on_skip))
    tables = [table for table, form in zip(tables, forms, strict=True) if form == best]
    if best == "steps":
        yield from (_step_columns(record) for table in tables for record in records(table))
    elif best == "rows":  # a single cell is a title or a note: it puts nothing in order
        rows = (row for table in tables for row in _whole(table.rows()))
        yield from (_chain(None, None, row.cells) for row in rows if sum(map(bool, row.cells)) > 1)
    else:
        yield from _log(chain.from_iterable(map(records, tables)), options)


def _form(table: Grid, known: Callable[[str], bool], given: set[str]) -> str:
    top = [row for row in islice(table.rows(), HEADER_ROWS) if isinstance(row, SheetRow)]
    header = find_header(top, known)
    keys = set(map(column_key, header.cells if header else ()))
    if any(map(_STEP_COLUMN.fullmatch, keys)) and not given:
        return "steps"
    if sum(map(known, keys)) >= len(LOG_COLUMNS) and keys & (given | _LOG_NAMES["activity"]):
        return "log"
    if given or sum(map(known, keys)) > 1 or {"case", "caseid", "activity"} & keys or _holds_times(top):
        return "partial log"
    return "rows"


def _log(records: Iterable[Record], options: ReadOptions) -> Iterator[Script]:
    return map(_case_script, read_cases(records, options))


def _case_script(case: LoggedCase) -> Script:
    done: list[LogEntry] = []
    phases = []
    for entry in case.entries:
        limits.check_length(entry.resource or "", limits.NAME_CHARACTERS, "A resource")
        if entry.aside:
            day = entry.date.isoformat() if entry.date else None
            phases.append(Phase(len(done), _step(entry.step), day, entry.time, entry.resource))
        else:
            done.append(entry)
    steps, dates, times, resources, _ = zip(*done, strict=True) if done else [()] * 5
    return _chain(case.name, None, steps)._replace(dates=dates, times=times, resources=resources, phases=tuple(phases))


def _holds_times(rows: list[SheetRow]) -> bool:
    """Whether this is a log whose columns have unusual names, which must not be read as rows of steps."""
    timed = [row for row in rows if any(re.match(r"\d{1,4}[-/.:]\d\d?[-/.:]\d", cell) for cell in row.cells)]
    return 2 * len(timed) >= len(rows) > 0


def _step_columns(record: Record) -> Script:
    cells = {column_key(name): value for name, value in record.cells.items()}
    steps = [value for key, value in cells.items() if _STEP_COLUMN.fullmatch(key)]
    return _chain(_first(cells, _LOG_NAMES["case"]), _first(cells, _NAME_COLUMNS), steps)


def _first(cells: Mapping[str, Any], keys: set[str]) -> str | None:
    return next((cell_text(value) or None for key, value in cells.items() if key in keys), None)


def _chain(id_: str | None, name: str | None, cells: Iterable[Any]) -> Script:
    steps = tuple(_step(text) for cell in cells if (text := cell_text(cell)))
    checked = id_ and limits.check_name(id_, "A case's id")
    return Script(checked, name, steps, tuple(pairwise(range(len(steps)))), (None,) * len(steps))


def _step(text: str) -> str:
    return limits.check_length(text, limits.NAME_CHARACTERS, f"The step {text[:30]!r}...")


def _written_script(record: Record) -> Script:
    """`{"steps": [...]}`, or proScript's numbered `events` with their edges."""
    cells = {column_key(name): value for name, value in record.cells.items()}
    id_, name = _first(cells, _LOG_NAMES["case"]), _first(cells, _NAME_COLUMNS)
    events: Any = cells.get("steps", cells.get("events"))
    if isinstance(events, list) and not any(isinstance(step, dict | list) for step in events):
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
