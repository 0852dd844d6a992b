"""The stretch of time that a question names: "in March", "on 6 March 1987", "since 2023"."""

import re
from typing import NamedTuple

from kb.language.text.dates import Days
from kb.language.text.times import Time, find_times, read_time

_OPENING = re.compile(r"\b(in|on|during|since|after|before|until|between|from) $", re.I)

Parts = tuple[int | None, int | None, int | None]  # a year, a month and a day, each of which may be left out


class Period(NamedTuple):
    start: int  # character offsets in the question
    end: int
    word: str
    first: Parts
    last: Parts

    @property
    def is_point(self) -> bool:
        """Whether a sentence about this period would name it."""
        return self.word in ("in", "on", "during")

    def covers(self, days: Days) -> bool | None:
        """None when it covers only some of `days`. A month with no year is that month of any year."""
        ordinals = range(days.first.toordinal(), days.last.toordinal() + 1)
        inside = {self._holds(days.first.fromordinal(each).timetuple()[:3]) for each in ordinals}
        return inside.pop() if len(inside) == 1 else None

    def excludes(self, time: Time) -> bool:
        """Whether `time` is outside it, going by the parts that both give."""
        comparable = any(own and given for own, given in zip(time[:3], self.first, strict=True))
        return comparable and not time.season and not self._holds(time[:3])

    def _holds(self, time: Parts) -> bool:
        first, last = _compare(time, self.first), _compare(time, self.last)
        sides = {"since": first >= 0, "after": first > 0, "before": first < 0, "until": first <= 0}
        wraps = _compare(self.first, self.last) > 0 and not self.first[0]  # over New Year
        return sides.get(self.word, first >= 0 or last <= 0 if wraps else first >= 0 >= last)


def find_period(text: str) -> Period | None:
    times = ((found, read_time(found[0])) for found in find_times(text))
    dates = [(found, time[:3]) for found, time in times if (time.year or time.month) and not any(time[4:])]
    for (found, first), (other, last) in zip(dates, dates[1:] + dates[-1:], strict=True):
        if not (opening := _OPENING.search(text, max(found.start() - 8, 0), found.start())):
            continue
        word = opening[1].lower()
        if word in ("between", "from") and text[found.end() : other.start()] in (" and ", " to ", " until "):
            wraps = _compare((None, *first[1:]), last) > 0
            year = first[0] or (last[0] and last[0] - wraps)
            final = last[0] or (year and year + wraps)
            return Period(opening.start(), other.end(), word, (year, *first[1:]), (final, *last[1:]))
        if word != "from":
            return Period(opening.start(), found.end(), word, first, first)
    return None


def _compare(time: Parts, parts: Parts) -> int:
    return next((own - given for own, given in zip(time, parts, strict=True) if own and given and own != given), 0)
