"""Records (a table's rows, JSON objects, Python dicts) as documents."""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from kb.sources.dates import parse_time, settle_order
from kb.sources.layout import blocks, clean
from kb.sources.options import ReadOptions
from kb.sources.tables import Record, column_key, find_column, missing_column
from reasoning import limits
from reasoning.documents import Document, Skipped
from reasoning.errors import InputError

USUAL_NAMES = {
    "text": (
        "text",
        "body content article story fulltext articletext bodytext articlebody storytext pagecontent document",
        "note notes report message narrative sentence paragraph transcript comment",
        "description summary abstract",
    ),
    "title": ("title", "headline heading", "subject"),
    "date": (
        "date",
        "published publishedat publishdate publisheddate publishedon datepublished pubdate publicationdate",
        "datetime timestamp created createdat posted reportdate",
    ),
    "id": ("id", "docid documentid articleid storyid recordid guid uuid"),
}
_ALL_NAMES = frozenset(name for groups in USUAL_NAMES.values() for group in groups for name in group.split())


def known_names(options: ReadOptions) -> Callable[[str], bool]:
    given = {column_key(name) for role in USUAL_NAMES if (name := getattr(options, f"{role}_column"))}
    return (_ALL_NAMES | given).__contains__


def file_documents(
    records: Callable[[], Iterable[Record | Skipped]], source: str, options: ReadOptions
) -> Iterator[Document | Skipped]:
    """A file is read twice: first to settle what concerns all of it, so that a doubt stops it before it starts."""
    order = settle_order(_dates(records(), options)) if options.date_order is None else options.date_order
    yield from documents(records(), source, replace(options, date_order=order))


def _dates(records: Iterable[Record | Skipped], options: ReadOptions) -> Iterator[tuple[str, str]]:
    """Each record's date. Raises when the columns are in doubt, or no record has a text."""
    last, has_text, empty = None, False, True
    for record in records:
        empty = False
        if isinstance(record, Record):
            columns = _columns(record.cells, options)
            last, has_text = record, has_text or columns["text"] is not None
            if columns["date"]:
                yield record.location, cell_text(record.cells[columns["date"]])
    if empty:
        raise InputError("has no rows of data.")
    if last and not has_text:
        raise missing_column(last.cells, "text", options.text_column)


def documents(records: Iterable[Record | Skipped], source: str, options: ReadOptions) -> Iterator[Document | Skipped]:
    for record in records:
        try:
            yield _document(record, source, options) if isinstance(record, Record) else record
        except InputError as error:
            yield Skipped(record.location, str(error))


def python_records(items: Iterable[str | Mapping[str, Any]]) -> Iterator[Record | Skipped]:
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            yield Record(f"record {number}", {"text": item})
        elif isinstance(item, Mapping):
            yield Record(f"record {number}", {str(name): value for name, value in item.items()})
        else:
            yield Skipped(f"record {number}", f"is a {type(item).__name__}, not a string or a mapping.")


def _columns(cells: Mapping[str, Any], options: ReadOptions) -> dict[str, str | None]:
    given = {role: getattr(options, f"{role}_column") for role in USUAL_NAMES}
    free = [name for name in cells if name not in given.values()]
    return {role: find_column(cells if name else free, role, name, USUAL_NAMES[role]) for role, name in given.items()}


def _document(record: Record, source: str, options: ReadOptions) -> Document:
    columns = _columns(record.cells, options)
    for role, column in columns.items():
        given = getattr(options, f"{role}_column")
        if column is None and (given or role == "text"):
            raise missing_column(record.cells, role, given)
    text, title, date, id_ = (record.cells.get(columns[role] or "") for role in ("text", "title", "date", "id"))
    if not isinstance(text, str) and cell_text(text):
        raise InputError("its text is not a string.")
    body = blocks(limits.check_length(text, limits.DOCUMENT_CHARACTERS, "its text")) if isinstance(text, str) else ()
    title, date, id_ = map(cell_text, (title, date, id_))
    if not body and not title:
        raise InputError("has no text.")
    others = {field_name(name): cell_text(cell) for name, cell in record.cells.items() if name not in columns.values()}
    return Document(
        source,
        body,
        limits.check_name(id_, "its id") if id_ else None,
        limits.check_length(title, limits.SENTENCE_CHARACTERS, "its title") or None,
        parse_time(date, options.date_order).date() if date else None,
        {name: value for name, value in others.items() if name and value},
        record.location,
    )


def field_name(column: str) -> str:
    """The name under which another column is stored and filtered."""
    return limits.check_length(clean(column).lower(), limits.NAME_CHARACTERS, "a column's name")


def cell_text(value: Any) -> str:
    if value is None or value != value:  # NaN is how data frames say "empty"
        return ""
    if isinstance(value, datetime.date):
        return value.isoformat()
    return clean(json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, dict | list) else str(value))
