"""Rows as CSV in which every cell stays text."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TextIO, cast

from kb.views.terminal import printable
from kb.views.text import cell

if TYPE_CHECKING:
    from kb.workflows.gather.events import EventRow

_FORMULA_STARTS = ("=", "+", "-", "@")


def event_records(rows: Iterable["EventRow"]) -> tuple[list[str], Iterable[list[Any]]]:
    from kb.workflows.gather.events import EventRow

    columns = [column.name for column in fields(EventRow)]
    return columns, ([getattr(row, name) for name in columns] for row in rows)


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL)  # so a `;` cannot start a cell either
    writer.writerows(map(_inert, row) for row in chain([columns], rows))


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[str]:
    """The heading, and then one string for each row."""
    lines: list[str] = []
    write_csv(columns, rows, cast(TextIO, SimpleNamespace(write=lines.append)))
    return lines


def _inert(value: Any) -> str:
    text = printable(cell(value or "" if isinstance(value, dict) else value))
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
