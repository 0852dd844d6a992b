"""The days that a time means, given the day that its text was written."""

from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta, weekday

from kb.language.text.times import Time
from reasoning.documents import Precision, iso_date

_MONTHS_IN = {"month": 1, "season": 3, "year": 12}


class Days(NamedTuple):
    first: date
    last: date
    unit: str  # "day", "week", "month", "season" or "year"

    @classmethod
    def around(cls, day: date, unit: str) -> "Days":
        if unit in _MONTHS_IN:
            first = day.replace(month=1 if unit == "year" else day.month, day=1)
            return cls(first, first + relativedelta(months=_MONTHS_IN[unit] - 1, day=31), unit)
        first = day - timedelta(day.weekday() if unit == "week" else 0)
        return cls(first, first + timedelta(6 if unit == "week" else 0), unit)

    @property
    def precision(self) -> Precision:
        """As much of the first day as holds for them all."""
        return "day" if self.unit == "day" else "month" if self.first.month == self.last.month else "year"

    @property
    def iso(self) -> str:
        return iso_date(self.first, self.precision)

    def __str__(self) -> str:
        ends = (self.first, self.last) if self.unit in ("week", "season") else (self.first,)
        precision = "day" if self.unit == "week" else "month" if self.unit == "season" else self.precision
        return " to ".join(iso_date(day, precision) for day in ends)


def resolve(time: Time, written: date | None, ahead: bool = False) -> Days | None:
    """`ahead` says that the event is yet to come. With no day of writing, only a time that gives its year resolves."""
    unit = "day" if time.day else "season" if time.season else "month" if time.month else "year"
    try:
        if time.year:
            return Days.around(date(time.year, time.month or 1, time.day or 1), unit)
        if not written or time.offset:
            return None
        count, moved = time.shift or (0, "day")
        now = written + relativedelta(months=count * _MONTHS_IN[moved]) if moved in _MONTHS_IN else written
        now += timedelta(count * {"day": 1, "week": 7}.get(moved, 0))
        if time.month or time.day:
            year = now.year - (time.season and time.month == 12 and now.month < 3)  # this winter began last year
            named = date(year, time.month or now.month, time.day or 1)
            return Days.around(named if time.shift else _nearest(Days.around(named, unit), time, now, ahead), unit)
        if time.weekday is not None and (moved == "week" or count % 7 == 0):
            return Days.around(_on_weekday(time.weekday, time, now, ahead), "day")
        return Days.around(now, moved) if time.shift else None
    except (ValueError, OverflowError):  # "February 30"
        return None


def _nearest(named: Days, time: Time, now: date, ahead: bool) -> date:
    """The first day of `named`, in the year that is meant; or in the month, when none is named."""
    if time.step is not None:
        turns = -int(named.last >= now) if time.step < 0 else time.step * (named.first <= now)
    elif ahead:  # a date just gone is this year's, whatever the tense: "expires March 1"
        turns = named.last < now - timedelta(31 if time.month else 0)
    else:
        turns = -(named.first > now + timedelta(7 if time.month and time.day else 0))
    return named.first + relativedelta(months=turns * (12 if time.month else 1))


def _on_weekday(index: int, time: Time, now: date, ahead: bool) -> date:
    if time.shift:  # "Tuesday of last week"
        return now + timedelta(index - now.weekday())
    return now + relativedelta(days=time.step or 0, weekday=weekday(index, time.step or (1 if ahead else -1)))
