"""The stretch of time that a question names: "in March", "on 6 March 1987", "since 2023"."""

import datetime
import re
from typing import NamedTuple

from kb.language.lexicon.words import MONTHS

_MONTH = "|".join(month for month in MONTHS if month.isalpha())
_YEAR = r"(?:1[6-9]|2[01])\d\d"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_DATE = (
    rf"(?P<iso>{_YEAR}-\d\d(?:-\d\d)?)|(?P<year>{_YEAR})|(?:(?P<before>{_DAY})(?:st|nd|rd|th)? (?:of )?)?"
    rf"(?P<month>{_MONTH})\b\.?(?: (?P<after>{_DAY})(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(?P<of>{_YEAR}))?"
)
_PERIOD = re.compile(rf"\b(?P<word>in|on|during|since|after|before|until|between) (?:{_DATE})\b(?![/-]\d)", re.I)
_LAST = re.compile(rf" and (?:{_DATE})\b", re.I)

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

    def covers(self, day: datetime.date) -> bool:
        """A month with no year is that month of any year.

        >>> [find_period(text).covers(datetime.date(1987, 3, 6)) for text in ("in March", "in 1986", "before April")]
        [True, False, True]
        """
        return self._holds((day.year, day.month, day.day))

    def excludes(self, time: Parts) -> bool:
        """Whether `time` is outside it, going by the parts that both give."""
        comparable = any(own and given for own, given in zip(time, self.first, strict=True))
        return comparable and not self._holds(time)

    def _holds(self, time: Parts) -> bool:
        first, last = _compare(time, self.first), _compare(time, self.last)
        sides = {"since": first >= 0, "after": first > 0, "before": first < 0, "until": first <= 0}
        return sides.get(self.word, first >= 0 >= last)


def find_period(text: str) -> Period | None:
    if not (match := _PERIOD.search(text)):
        return None
    word = match["word"].lower()
    last = (_LAST.match(text, match.end()) if word == "between" else None) or match
    first, final = _parts(match), _parts(last)
    return Period(match.start(), last.end(), word, (first[0] or final[0], first[1], first[2]), final)


def _parts(match: re.Match[str]) -> Parts:
    if match["iso"]:
        year, month, *day = map(int, match["iso"].split("-"))
        return year, month, day[0] if day else None
    of, on = match["year"] or match["of"], match["before"] or match["after"]
    return int(of) if of else None, MONTHS[match["month"].lower()] if match["month"] else None, int(on) if on else None


def _compare(time: Parts, parts: Parts) -> int:
    return next((own - given for own, given in zip(time, parts, strict=True) if own and given and own != given), 0)
