"""The days that a phrase of time means, given the day that its document was written."""

import re
from datetime import date
from typing import NamedTuple

from dateutil import parser
from dateutil.relativedelta import MO, relativedelta, weekday

from kb.language.lexicon.words import MONTHS, WEEKDAYS

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {"a": 1} | {word: count for count, word in enumerate(_COUNTS, 1)}
_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "this morning": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_LENGTHS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_STARTS = {
    "day": relativedelta(),
    "week": relativedelta(weekday=MO(-1)),
    "month": relativedelta(day=1),
    "year": relativedelta(month=1, day=1),
}

_MONTH = "|".join(sorted(month for month in MONTHS if month.isalpha()))
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?\b", r"(?:1[5-9]|20)\d\d\b(?!/)"
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_CALENDAR = re.compile(
    rf"\b(?:(?P<before>{_DAY}) (?:of )?)?(?P<month>{_MONTH})\b\.?(?: (?P<after>{_DAY}|(?:{'|'.join(_COUNTS)})\b))?"
    rf"(?:,? (?:of )?(?:(?P<year>{_YEAR})|(?P<which>last|this|next) year))?"
)
_NAMED_DAY = re.compile(rf"\b(?:{'|'.join(_DAYS)})\b")
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)})\b")
_AGO = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) (day|week|month|year)s? ago\b")
_NEIGHBOUR = re.compile(r"(?:early |late )?(last|next) (week|month|year)")
_LONE_YEAR = re.compile(rf"(?:early |late |mid-)?({_YEAR})")


class Period(NamedTuple):
    first: date
    last: date


def resolve_period(phrase: str, written: date | None, ahead: bool) -> Period | None:
    """The day, week, month or year that `phrase` names. `ahead` says that the event is yet to come.

    >>> resolve_period("last Tuesday", date(2024, 3, 7), ahead=False).first
    datetime.date(2024, 3, 5)
    """
    phrase = phrase.lower()
    try:
        if found := _ISO.search(phrase):
            return _around(date.fromisoformat(found[0]), "day")
        if found := _CALENDAR.search(phrase):
            return _on_calendar(found, phrase.partition(" ")[0], written, ahead)
        if found := _LONE_YEAR.fullmatch(phrase):
            return _around(date(int(found[1]), 1, 1), "year")
        return _relative(phrase, written, ahead) if written else None
    except (ValueError, OverflowError):  # "February 30"
        return None


def _around(day: date, unit: str) -> Period:
    first = day + _STARTS[unit]
    return Period(first, first + _LENGTHS[unit] - _LENGTHS["day"])


def _on_calendar(found: re.Match[str], opening: str, written: date | None, ahead: bool) -> Period | None:
    day = found["before"] or found["after"]
    if found["year"]:
        year = int(found["year"])
    elif written:
        year = written.year + _STEPS.get(found["which"], 0)
    else:
        return None
    named = parser.parse(f"{found['month']} {_NUMBERS.get(day, day or 1)} {year}").date()
    if written and not found["year"] and not found["which"]:
        now = written if day else written.replace(day=1)
        if opening in ("last", "next"):
            years = -(named >= now) if opening == "last" else named <= now
        elif ahead:  # a date just gone is this year's, whatever the tense: "expires March 1"
            years = named < now - _LENGTHS["month"]
        else:
            years = -(named > now + _LENGTHS["week"])
        named += relativedelta(years=int(years))
    return _around(named, "day" if day else "month")


def _relative(phrase: str, written: date, ahead: bool) -> Period | None:
    if found := _NAMED_DAY.search(phrase):
        return _around(written + relativedelta(days=_DAYS[found[0]]), "day")
    if found := _WEEKDAY.search(phrase):
        index, step = WEEKDAYS.index(found[0]), ("next " in phrase) - ("last " in phrase)
        if " week" in phrase:  # "Tuesday of last week"
            return _around(written + _STARTS["week"] + relativedelta(weeks=step, days=index), "day")
        return _around(written + relativedelta(days=step, weekday=weekday(index, step or (1 if ahead else -1))), "day")
    if found := _AGO.search(phrase):
        return _around(written - _LENGTHS[found[2]] * (_NUMBERS.get(found[1]) or int(found[1])), "day")
    if found := _NEIGHBOUR.fullmatch(phrase):
        return _around(written + _LENGTHS[found[2]] * _STEPS[found[1]], found[2])
    return None
