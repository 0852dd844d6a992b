"""An event log's rows as each case's steps in order. The rows wait on disk, so a log may be of any size."""

import contextlib
import datetime
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kb.sources.dates import is_calendar_number, parse_time, settle_order
from kb.sources.options import DateOrder, ReadOptions
from kb.sources.records import cell_text
from kb.sources.tables import Record, column_key, find_column, missing_column
from reasoning.errors import InputError

LOG_COLUMNS = {
    "case": ("caseconceptname", "case caseid", "trace traceid", "orderid ticketid sessionid processid", "id"),
    "activity": ("conceptname", "activity activityname", "event eventname step task action"),
    "time": ("timetimestamp", "time timestamp datetime", "starttime starttimestamp start", "completetimestamp", "date"),
}
RESOURCE_COLUMNS = ("orgresource", "resource", "resourceid", "resourcename")

_NUMBER = re.compile(r"[-+]?\d{1,40}(?:[.,]\d{1,40})?(?:[eE][-+]?\d\d?)?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_TIME_OF_DAY = re.compile(r"\d\d?(?::[\d:.]+|\.\d\d(?:\.\d\d)?)(?: ?[AaPp][Mm])?")
_UNFINISHED = re.compile("schedule|(?:re)?assign|start|suspend|resume|withdraw|(?:pi|ate)?abort|(?:auto|manual)skip")


class LogEntry(NamedTuple):
    step: str
    date: datetime.date | None  # None, as is the time, where times are plain counts
    time: int | None  # in milliseconds since 1970
    resource: str | None
    aside: bool  # a log may hold an activity's start and its completion; it happened once


class LoggedCase(NamedTuple):
    name: str
    entries: list[LogEntry]


class _Columns(NamedTuple):
    case: str
    activity: str
    time: str
    day: str | None  # a date and a time of day may stand in a column each
    phase: str | None
    resource: str | None


def read_cases(records: Iterable[Record], options: ReadOptions) -> Iterator[LoggedCase]:
    """In the order of their first rows. Rows of equal time keep their order."""
    try:
        # With no name, the database is a scratch file that goes when it is closed.
        with contextlib.closing(sqlite3.connect("", check_same_thread=False)) as scratch:
            yield from _cases(scratch, records, options)
    except sqlite3.OperationalError as error:
        raise InputError(f"The log cannot be sorted in the folder for temporary files ({error}).") from error


def _cases(scratch: sqlite3.Connection, records: Iterable[Record], options: ReadOptions) -> Iterator[LoggedCase]:
    scratch.execute("CREATE TABLE entry (location, name, step, time, is_day, phase, resource)")
    scratch.executemany("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", _entries(records, options))
    [completes] = scratch.execute("SELECT EXISTS (SELECT 1 FROM entry WHERE phase = 'complete')").fetchone()
    scratch.execute("DELETE FROM entry WHERE ? AND phase = 'other' AND '' IN (name, step, time)", [completes])
    order = options.date_order or settle_order(scratch.execute("SELECT location, time FROM entry"))
    counts = _are_counts(scratch.execute("SELECT location, time, is_day FROM entry"))
    rows = scratch.execute("SELECT location, name, step, time, resource, phase FROM entry ORDER BY rowid")
    scratch.execute("CREATE TABLE timed (name, step, moment, rest, day, resource, aside)")
    timed = ((*_timed(row[:4], order, counts), row[4], completes and row[5] == "other") for row in rows)
    scratch.executemany("INSERT INTO timed VALUES (?, ?, ?, ?, ?, ?, ?)", timed)
    ordered = scratch.execute("SELECT * FROM timed ORDER BY min(rowid) OVER (PARTITION BY name), moment, rest, rowid")
    for name, group in groupby(ordered, key=lambda row: row[0]):
        entries = [
            LogEntry(
                step, day and datetime.date.fromordinal(day), day and round(moment * 1000), who or None, bool(aside)
            )
            for _, step, moment, _, day, who, aside in group
        ]
        if len({entry.date is None for entry in entries}) > 1:
            raise InputError(f"The case {name[:60]!r} has both dates and plain counts as times, which have no order.")
        yield LoggedCase(name, entries)


def _entries(records: Iterable[Record], options: ReadOptions) -> Iterator[tuple[str | bool, ...]]:
    columns_of = lru_cache(maxsize=256)(lambda names: _columns(names, options))
    record, lacks_resource = None, bool(options.resource_column)
    for number, record in enumerate(records):
        try:
            columns = columns_of(tuple(record.cells))
        except InputError as error:
            raise InputError(f"{record.location if number else record.location.rpartition(':')[0]}: {error}") from error
        name, step, time, day, phase, resource = (cell_text(record.cells[key]) if key else "" for key in columns)
        lacks_resource = lacks_resource and not columns.resource
        if day and _TIME_OF_DAY.fullmatch(time) and (":" in time or re.match(r"\d\d\.", time)):
            time = f"{day} {time}"
        time = unicodedata.normalize("NFKC", time)
        location = record.location.encode(errors="replace").decode()
        yield location, name, step, time, "date" in column_key(columns.time), _phase(phase), resource
    if record and lacks_resource:  # any one row may lack it
        problem = missing_column(record.cells, "resource", options.resource_column)
        raise InputError(f"{record.location.rpartition(':')[0] or record.location}: {problem}")


def _columns(names: tuple[str, ...], options: ReadOptions) -> _Columns:
    found = []
    for role, usual in LOG_COLUMNS.items():
        given = getattr(options, f"{role}_column")
        if not (column := find_column(names, role, given, usual)):
            raise missing_column(names, role, given)
        found.append(column)
    case, activity, time = found
    day = find_column((name for name in names if name != time), "time", None, ["date"])
    phase = find_column(names, "phase", None, ["lifecycletransition", "lifecycle"])
    resource = find_column(names, "resource", options.resource_column, RESOURCE_COLUMNS)
    return _Columns(case, activity, time, day, phase, resource)


@lru_cache(maxsize=256)
def _phase(value: str) -> str:
    """Only the words of XES's lifecycle set a row aside. One that names no phase is a whole activity."""
    word = column_key(unicodedata.normalize("NFKC", value))
    return "complete" if word.startswith("complete") else "other" if _UNFINISHED.match(word) else ""


def _are_counts(times: Iterable[tuple[str, str, bool]]) -> bool:
    """Numbers are dates only if every one of the column's could be."""
    counts, whole, decimal, grouped = False, False, False, None
    for location, time, is_day in times:
        if _NUMBER.fullmatch(time):
            counts = counts or not is_calendar_number(time, is_day)
            if _GROUPED.fullmatch(time):
                grouped = grouped or (location, time)
            else:
                whole, decimal = whole or time.isdigit(), decimal or not time.isdigit()
    if grouped and whole and not decimal:
        raise InputError(f"{grouped[0]}: {grouped[1]!r} could be thousands or a decimal. Write counts as plain digits.")
    return counts


def _timed(row: tuple[str, ...], order: DateOrder | None, counts: bool) -> tuple[str, str, float, float, int | None]:
    location, name, step, time = row
    try:
        if not (name and step and time):
            raise InputError("its case, activity or time is empty.")
        if counts and _NUMBER.fullmatch(time):
            exact = Decimal(time.replace(",", "."))
            return name, step, float(exact), float(exact - Decimal(float(exact))), None  # a float holds 15 digits
        moment = parse_time(time, order)
        return name, step, moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp(), 0.0, moment.toordinal()
    except (InputError, ValueError) as error:
        raise InputError(f"{location}: {error}") from error
