"""Dates as people write them in a column. 03/04/2024 is read only when something settles which part is the day."""

import datetime
import re
import warnings
from collections.abc import Iterable

from dateutil import parser

from kb.sources.options import DateOrder
from reasoning.errors import InputError

_SHORT = re.compile(r"(?<![\d:./-])(\d{1,2})[/.\- ] ?(\d{1,2})[/.\- ] ?(?:\d{4}|\d{2})(?![\d:])")
_YEAR_FIRST = re.compile(r"\s*\d{4}")
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)
_SPREADSHEET_EPOCH = datetime.datetime(1899, 12, 30)


def settle_order(values: Iterable[tuple[str, str]]) -> DateOrder | None:
    """The order that a column's (location, value) pairs show. None when it makes no difference."""
    shown: dict[DateOrder, str] = {}
    ambiguous = None
    for location, value in values:
        if parts := _day_and_month(value):
            if max(parts) <= 12:
                ambiguous = ambiguous or (location, value)
            else:
                shown.setdefault("dmy" if parts[0] > 12 else "mdy", value)
    if len(shown) == 1:
        return next(iter(shown))
    if ambiguous:
        raise InputError(f"{ambiguous[0]}: {_ambiguity(ambiguous[1])}")
    return None


def parse_time(value: str, order: DateOrder | None = None) -> datetime.datetime:
    """The moment that `value` names; it has a time zone if `value` does."""
    if re.fullmatch(r"\d{5}([.,]\d+)?", value):  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=float(value.replace(",", ".")))
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", value):  # Unix time, in seconds or milliseconds
        return datetime.datetime.fromtimestamp(float(value) / (1000 if value[10:].isdigit() else 1), datetime.UTC)
    try:
        return datetime.datetime.fromisoformat(value)
    except ValueError:
        pass
    parts = _day_and_month(value)
    if parts and max(parts) <= 12 and order is None:
        raise InputError(_ambiguity(value))
    day_first = bool(parts) and order == "dmy"
    try:
        with warnings.catch_warnings(action="ignore", category=parser.UnknownTimezoneWarning):
            # Parsed against two defaults, a date that lacks its year, month or day gives two results.
            one, other = (parser.parse(value[:100], default=day, dayfirst=day_first) for day in _DEFAULTS)
        if one == other:
            return one
    except (ValueError, OverflowError, ArithmeticError):
        pass
    raise InputError(f"{value[:60]!r} is not a whole date. Write it as 2024-04-03.")


def _day_and_month(value: str) -> tuple[int, int] | None:
    """The first two numbers of a date such as 03/04/2024, when they differ."""
    match = None if _YEAR_FIRST.match(value) else _SHORT.search(value[:100])
    return (int(match[1]), int(match[2])) if match and int(match[1]) != int(match[2]) else None


def _ambiguity(value: str) -> str:
    return f"the date {value!r} is ambiguous. Say which part is the day with --date-order dmy or --date-order mdy."
