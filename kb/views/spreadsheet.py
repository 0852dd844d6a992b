"""Events as CSV in which every cell stays text."""

import csv
from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TextIO

from kb.views.terminal import printable
from kb.views.text import cell

if TYPE_CHECKING:
    from kb.workflows.gather.events import EventRow

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(rows: Iterable["EventRow"], stream: TextIO) -> None:
    from kb.workflows.gather.events import EventRow

    columns = [column.name for column in fields(EventRow)]
    writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL)  # so a `;` cannot start a cell either
    writer.writerow(columns)
    writer.writerows([_inert(getattr(row, name)) for name in columns] for row in rows)


def _inert(value: Any) -> str:
    text = printable(cell(value or "" if isinstance(value, dict) else value))
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
