"""What `predict_dated` takes and returns."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from kb.results import Evidence


class DatedQuery(NamedTuple):
    """Give the subject or the object. With no date, it is the day after the latest event."""

    subject: str | None = None
    verb: str | None = None
    object: str | None = None
    date: datetime.date | str | None = None


@dataclass(slots=True)
class DatedPrediction:
    subject: str
    verb: str
    object: str
    probability: float
    evidence: list[Evidence] = field(default_factory=list)

    @property
    def text(self) -> str:
        return f"{self.subject} | {self.verb} | {self.object}"


@dataclass(frozen=True)
class DatedForecast:
    """Best first. Each probability is the chance that an event which fits the query on that day is this one."""

    predictions: list[DatedPrediction] = field(default_factory=list)
    note: str | None = None
