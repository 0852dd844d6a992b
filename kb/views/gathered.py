"""Timelines and connections as lines for a person to read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kb.workflows.gather.connect import Connection, Step
    from kb.workflows.gather.timeline import Timeline, TimelineRow


def timeline(result: Timeline) -> Iterator[str]:
    width = max((len(row.date or "") for row in result.rows), default=0)
    return (f"{row.date or '':<{width}}{'  ' if width else ''}{_clause(row)}" for row in result.rows)


def connection(result: Connection) -> Iterator[str]:
    for number, path in enumerate(result.paths, 1):
        yield f"{number}. {' - '.join((path[0].names[0], *(step.names[1] for step in path)))}"
        yield from (f"   {_clause(step, step.date)}" for step in path)


def _clause(told: TimelineRow | Step, date: str | None = None) -> str:
    """With its status unless it is done, and the document whose words it has."""
    first, *others = dict.fromkeys((each.source, each.document) for each in told.evidence)
    status = "" if told.status == "done" else f" ({told.status})"
    documents = first[1] + (f" and {len(others):,} more" if others else "")
    return " ".join(f"{told.text}{status}".split()) + f"  [{', '.join(filter(None, (date, documents)))}]"
