"""From reports of events to occurrences, each counted once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reasoning.gathering.occurrences import RETOLD_DAYS
from reasoning.prediction.dated.history import Happening


class Reported(NamedTuple):
    happening: Happening
    dated: bool  # whether its day is its own, and not just its document's
    place: str  # orders the reports of one day
    node: str


def first_reports(reports: Iterable[Reported]) -> Iterator[Reported]:
    """Of each occurrence, in order. Whether a report is the first depends only on those before it."""
    told: dict[tuple[str, ...], list[Reported]] = defaultdict(list)
    for report in sorted(reports, key=lambda each: (each.happening, not each.dated, each.place)):
        earlier = told[report.happening[2:]]
        if not any(_retells(report, other) for other in earlier[-RETOLD_DAYS:]):
            earlier.append(report)
            yield report


def _retells(report: Reported, earlier: Reported) -> bool:
    """A report with no day of its own may tell of the days before it."""
    apart = report.happening.day - earlier.happening.day
    return (0 if earlier.dated else -RETOLD_DAYS) <= apart <= (0 if report.dated else RETOLD_DAYS)
