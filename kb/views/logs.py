"""The forecasts for running cases, as lines for a person to read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kb.views import text

if TYPE_CHECKING:
    from kb.workflows.predict import CaseForecast

UNLIKELY = 0.01
_UNITS = (("days", 86_400), ("hours", 3_600), ("minutes", 60))


def forecasts(results: Iterable[CaseForecast]) -> Iterator[str]:
    for result in results:
        left = "time left unknown" if result.remaining_seconds is None else _left(result.remaining_seconds)
        yield f"Case {result.case}: {left}"
        if result.note:
            yield f"  {result.note}"
        likely = [each for each in result.predictions if each.probability >= UNLIKELY]
        yield from text.forecast(replace(result, predictions=likely or result.predictions))


def duration(seconds: float) -> str:
    unit, size = next(((unit, size) for unit, size in _UNITS if seconds >= 2 * size), ("seconds", 1))
    return f"{seconds / size:,.0f} {unit}" if seconds >= 2 else "no time"


def _left(seconds: float) -> str:
    return f"{'about ' if seconds >= 2 else ''}{duration(seconds)} left"
