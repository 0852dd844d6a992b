"""Tables, timelines and connections as lines for a person to read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kb.views import text

if TYPE_CHECKING:
    from kb.workflows.gather.connect import Connection, Step
    from kb.workflows.gather.table import FilledTable, TableRow
    from kb.workflows.gather.timeline import Timeline, TimelineRow


def table(result: FilledTable) -> Iterator[str]:
    """Sentences and the values of amounts would not fit a line, and are left to CSV and JSON."""
    rows = ([*(cell and cell.text for cell in row.cells), row.status, row.date, _cited(row)] for row in result.rows)
    return text.table([*result.columns, "status", "date", "documents"], rows)


def timeline(result: Timeline) -> Iterator[str]:
    width = max((len(row.date or "") for row in result.rows), default=0)
    return (f"{row.date or '':<{width}}{'  ' if width else ''}{_clause(row)}" for row in result.rows)


def connection(result: Connection) -> Iterator[str]:
    for number, path in enumerate(result.paths, 1):
        yield f"{number}. {' - '.join((path[0].names[0], *(step.names[1] for step in path)))}"
        yield from (f"   {_clause(step, step.date)}" for step in path)


def _clause(told: TimelineRow | Step, date: str | None = None) -> str:
    """With its status unless it is done, and the document whose words it has."""
    status = "" if told.status == "done" else f" ({told.status})"
    return " ".join(f"{told.text}{status}".split()) + f"  [{', '.join(filter(None, (date, _cited(told))))}]"


def _cited(told: TableRow | TimelineRow | Step) -> str:
    first, *others = dict.fromkeys((each.source, each.document) for each in told.evidence)
    return first[1] + (f" and {len(others):,} more" if others else "")
