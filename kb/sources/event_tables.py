"""Tables of dated events: a subject, a verb, an object and a date on each row."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from kb.sources.dates import parse_period, settle_order
from kb.sources.inputs import InputFile
from kb.sources.nesting import SURE, unwrap
from kb.sources.options import ReadOptions
from kb.sources.records import cell_text, field_name
from kb.sources.tables import (
    JSON_FORMATS,
    Record,
    column_key,
    find_column,
    missing_column,
    name_cells,
    read_json,
    read_tables,
)
from reasoning import limits
from reasoning.documents import Block, EventRecord, Skipped
from reasoning.errors import InputError
from reasoning.identity import NO_FILE

T = TypeVar("T")

EVENT_COLUMNS = {
    "subject": ("subject", "actor actor1 actor1name sourcename head who", "source"),
    "verb": ("verb", "predicate relation action eventtext eventtype", "event"),
    "object": ("object", "target targetname actor2 actor2name tail whom"),
    "date": ("date", "eventdate day", "time timestamp datetime when", "year"),
    "id": ("id", "eventid"),
}
_USUAL_NAMES = frozenset(" ".join(group for groups in EVENT_COLUMNS.values() for group in groups).split())


class _Entry(NamedTuple):
    location: str
    subject: str
    verb: str
    object: str
    date: str
    id: str
    fields: Mapping[str, str]


def read_events(file: InputFile, options: ReadOptions, on_skip: Callable[[Skipped], None]) -> Iterator[EventRecord]:
    """A fault on any row is an error, raised by this call. A workbook's hidden or unlike sheet goes to `on_skip`."""
    entries = _json_entries(file, options) if file.format in JSON_FORMATS else _table_entries(file, options, on_skip)
    if not entries:
        raise InputError(f"{file.name}: has no rows of data.")
    order = options.date_order or settle_order((entry.location, entry.date) for entry in entries)
    period, ids = cache(partial(parse_period, order=order)), dict[str, _Entry]()
    for entry in entries:
        _at(entry.location, period, entry.date)
        if entry.id and (first := ids.setdefault(entry.id, entry))[1:] != entry[1:]:
            raise InputError(
                f"{entry.location}: the id {entry.id!r} is that of {first.location} too. Give each its own."
            )

    def row(entry: _Entry) -> EventRecord:
        parts, (date, precision) = (entry.subject, entry.verb, entry.object), period(entry.date)
        where: dict[str, Any] = {"location": entry.location, "place": file.place or NO_FILE, "precision": precision}
        text = (Block(" ".join(parts)),)
        return EventRecord(file.source, text, entry.id or None, None, date, entry.fields, parts=parts, **where)

    return map(row, entries)


def _at(location: str, work: Callable[..., T], *arguments: Any) -> T:
    try:
        return work(*arguments)
    except InputError as error:
        raise InputError(f"{location}: {error}") from error


def _json_entries(file: InputFile, options: ReadOptions) -> list[_Entry]:
    verbs = {column_key(options.verb_column)} if options.verb_column else " ".join(EVENT_COLUMNS["verb"]).split()

    def rank(cells: Mapping[str, Any]) -> int:
        return SURE * any(column_key(name) in verbs and isinstance(cell, str) for name, cell in cells.items())

    objects = read_json(file.path, file.name, options.encoding)
    records = (each for outer in objects for each in (unwrap(outer, rank) if isinstance(outer, Record) else [outer]))
    return list(_entries(records, options))


def _table_entries(file: InputFile, options: ReadOptions, on_skip: Callable[[Skipped], None]) -> list[_Entry]:
    given = {column_key(name) for role in EVENT_COLUMNS if (name := getattr(options, f"{role}_column"))}
    known = (_USUAL_NAMES | given).__contains__
    entries: list[_Entry] = []
    unlike: list[Skipped] = []
    for table in read_tables(file, options.encoding, known):
        if isinstance(table, Skipped):
            on_skip(table)
            continue
        first = next(name_cells(table.rows(), known), None)
        try:
            if isinstance(first, Record):
                _columns(tuple(first.cells), options)
        except InputError as error:
            unlike.append(Skipped(table.location, str(error)))
        else:
            entries += _entries(name_cells(table.rows(), known), options)
    if unlike and not entries:
        raise InputError(str(unlike[0]))
    for sheet in unlike:
        on_skip(sheet)
    return entries


def _entries(records: Iterable[Record | Skipped], options: ReadOptions) -> Iterator[_Entry]:
    columns_of = cache(partial(_columns, options=options))
    for record in records:
        if isinstance(record, Skipped):
            raise InputError(str(record))
        yield _at(record.location, _entry, record, _at(record.location, columns_of, tuple(record.cells)))


def _columns(names: tuple[str, ...], options: ReadOptions) -> dict[str, str | None]:
    given = {role: getattr(options, f"{role}_column") for role in EVENT_COLUMNS}
    taken = {column_key(name) for name in given.values() if name}
    free = [name for name in names if column_key(name) not in taken]
    found = {
        role: find_column(names if name else free, role, name, EVENT_COLUMNS[role]) for role, name in given.items()
    }
    for role, column in found.items():
        if column is None and (given[role] or role != "id"):
            raise missing_column(names, role, given[role])
    return found


def _entry(record: Record, columns: Mapping[str, str | None]) -> _Entry:
    cells = {role: _exact(record.cells[column]) if column else "" for role, column in columns.items()}
    for role, cell in cells.items():
        if not limits.check_length(cell, limits.NAME_CHARACTERS, f"its {role}") and role != "id":
            raise InputError(f"its {role} is empty.")
    others = ((name, cell) for name, cell in record.cells.items() if name and name not in columns.values())
    fields = {field_name(name): text for name, cell in others if (text := cell_text(cell))}
    return _Entry(record.location, fields=fields, **cells)


def _exact(cell: Any) -> str:
    """As it is written, unless it holds a line break or an invisible character."""
    if isinstance(cell, dict | list):
        raise InputError("a subject, verb, object or date is a list or an object. Give each event a record of its own.")
    return cell.strip() if isinstance(cell, str) and cell.isprintable() else cell_text(cell)
