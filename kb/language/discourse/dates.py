"""The day that a phrase of time means, given the day that its document was written."""

import datetime
import re

from dateutil import parser
from dateutil.relativedelta import relativedelta, weekday

from kb.language.grammar.vocabulary import WEEKDAYS

_NUMBERS = {"a": 1, "an": 1} | {
    word: count
    for count, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "this morning": 0, "tomorrow": 1}
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?\b", r"(?:1[5-9]|20)\d\d\b(?!/)"
_CALENDAR = re.compile(
    rf"\b(?:(?P<iso>\d{{4}}-\d\d-\d\d)|(?:(?P<before>{_DAY}) (?:of )?)?(?P<month>{_MONTH})(?: (?P<after>{_DAY}))?"
    rf"(?:,? (?:of )?(?:(?P<year>{_YEAR})|(?P<which>last|this|next) year))?)"
)
_NAMED_DAY = re.compile(rf"\b(?:{'|'.join(_DAYS)})\b")
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)})\b")
_AGO = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)}) (day|week|month|year)s? ago\b")
_PERIOD = re.compile(r"^(?:early |late )?(last|next) (week|month|year)$")
_LONE_YEAR = re.compile(rf"^(?:early |late |mid-)?({_YEAR})$")
_STEP = {"last": -1, "this": 0, "next": 1}


def resolve_date(phrase: str, written: datetime.date | None, ahead: bool) -> datetime.date | None:
    """A month or year gives its first day. `ahead` says that the event is yet to come.

    >>> resolve_date("last Tuesday", datetime.date(2024, 3, 7), ahead=False)
    datetime.date(2024, 3, 5)
    """
    phrase = phrase.lower()
    try:
        if found := _CALENDAR.search(phrase):
            return _on_calendar(found, phrase, written, ahead)
        if found := _LONE_YEAR.match(phrase):
            return None if written and written.year == int(found[1]) else datetime.date(int(found[1]), 1, 1)
        return _relative(phrase, written, ahead) if written else None
    except (ValueError, OverflowError):  # "February 30"
        return None


def _on_calendar(found: re.Match[str], phrase: str, written: datetime.date | None, ahead: bool) -> datetime.date | None:
    if found["iso"]:
        return datetime.date.fromisoformat(found["iso"])
    day = found["before"] or found["after"]
    leap = parser.parse(f"{found['month'].rstrip('.')} {day or 1} 2000").date()
    if found["year"]:
        date = leap.replace(year=int(found["year"]))
    elif written is None:
        return None
    elif found["which"]:
        date = leap.replace(year=written.year + _STEP[found["which"]])
    else:
        date = leap.replace(year=written.year)
        now = written if day else written.replace(day=1)
        if phrase.startswith("last "):
            date -= relativedelta(years=int(date >= now))
        elif phrase.startswith("next "):
            date += relativedelta(years=int(date <= now))
        elif ahead:  # a date just gone is this year's, whatever the tense: "expires March 1"
            date += relativedelta(years=int(date < now - relativedelta(months=1)))
        else:
            date -= relativedelta(years=int(date > now + relativedelta(days=7)))
    return None if not day and written and date == written.replace(day=1) else date


def _relative(phrase: str, written: datetime.date, ahead: bool) -> datetime.date | None:
    if found := _NAMED_DAY.search(phrase):
        return written + relativedelta(days=_DAYS[found[0]])
    if found := _WEEKDAY.search(phrase):
        step = -1 if "last " in phrase else 1 if "next " in phrase else 0
        return written + relativedelta(
            days=step, weekday=weekday(WEEKDAYS.index(found[0]), step or (1 if ahead else -1))
        )
    if found := _AGO.search(phrase):
        return written - _span(found[2], _NUMBERS.get(found[1]) or int(found[1]))
    if found := _PERIOD.match(phrase):
        start = {"week": relativedelta(weekday=weekday(0, -1)), "month": relativedelta(day=1)}
        return written + _span(found[2], _STEP[found[1]]) + start.get(found[2], relativedelta(month=1, day=1))
    return None


def _span(unit: str, count: int) -> relativedelta:
    return relativedelta(
        days=count * {"day": 1, "week": 7}.get(unit, 0), months=count * {"month": 1, "year": 12}.get(unit, 0)
    )
