"""Expressions of time, and the order that they put a story's sentences in."""

import re
from typing import NamedTuple

from kb.language.lexicon.words import MONTH_NAMES, WEEKDAYS
from kb.language.text.numbers import NUMBER, NUMBERS

_PARTS = {  # the hours that each spans
    "dawn": (5, 7),
    "sunrise": (5, 7),
    "breakfast": (7, 9),
    "morning": (6, 12),
    "noon": (12, 13),
    "midday": (12, 13),
    "lunchtime": (12, 14),
    "lunch": (12, 14),
    "afternoon": (13, 18),
    "teatime": (16, 18),
    "dusk": (18, 20),
    "sunset": (18, 20),
    "evening": (18, 22),
    "dinner": (19, 21),
    "supper": (19, 21),
    "nightfall": (20, 22),
    "bedtime": (21, 23),
    "night": (21, 24),
    "tonight": (19, 24),
    "midnight": (24, 25),
}

_WORD_NUMBER = "|".join(sorted(NUMBERS, key=len, reverse=True))
_DAY = rf"(?:{'|'.join(WEEKDAYS)})s?"
_MONTH = rf"(?:{'|'.join(MONTH_NAMES)})"
_PART = r"(?:morning|afternoon|evening|night|lunchtime)s?"
_SPAN = r"(?:day|week|month|year|hour|minute|weekend|weekday|fortnight|time|term|while)"
_SEASON = r"(?:spring|summer|autumn|winter)"
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)?"
_HALF = r"(?:[ap]\.?m\.?)"
_CLOCK = (
    rf"\d{{1,2}}[:.]\d\d ?{_HALF}|\d{{1,2}}:\d\d|{NUMBER} ?{_HALF}|{NUMBER} o'clock|noon|midday|midnight|dawn|dusk"
    rf"|(?:half|(?:a )?quarter) (?:past(?: {NUMBER})?|to {NUMBER})"
)
_POINT = (
    rf"(?:(?:last|next|this|that|every|each|all|one|the (?:next|following|same|previous|whole|rest of the)) "
    rf"(?:{_DAY}(?: {_PART})?|{_PART}|{_SPAN}|{_SEASON})"
    rf"|(?:(?<=spent )|(?<=and ))the {_PART}(?= (?:at|in|on) )"
    rf"|(?:one|that) [a-z]+ (?:day|{_PART})"
    rf"|(?:the|an?|{NUMBER}|a few|some|half an) (?:{_SPAN}s?|{_PART}) "
    rf"(?:later|ago|earlier|(?:before|after)(?: that| yesterday|(?= [,.])))"
    rf"|(?:{_DAY}|yesterday|tomorrow)(?: {_PART})?|today|tonight|{_CLOCK}"
    rf"|(?:the )?{_ORDINAL}(?: of)? {_MONTH}|{_MONTH} {_ORDINAL}"
    rf"|the \d{{1,2}}(?:st|nd|rd|th)(?= [,.?]| and| [a-z]+ed | (?:he|she|they|it|we|i|the) ))"
)
_PREPOSITION = r"(?:on|at|in|by|during|since|until|till|before|after|around|about|for|from|throughout)"
TIME = re.compile(
    rf"(?<!\S)(?:(?:early|late|later|earlier|shortly) )?(?:"
    rf"(?:{_PREPOSITION} ){{0,3}}(?:either )?{_POINT}(?: (?:or|and)(?: on| at)? {_POINT})?"
    rf"|(?:in|since|until|during|last|next) (?:{_MONTH}|{_SEASON}|(?:19|20)\d\d)"
    rf"|(?P<loose>(?:in|during|at|on|by|for|over|throughout|all) (?:the )?(?:{_PART}|day|daytime|weekends?|weekdays)"
    rf"|(?:at|by|before|after|during|until|around) (?:{'|'.join(_PARTS)})|(?:for|after) (?:an?|{NUMBER}) {_SPAN}s?)"
    rf"|(?P<bare>(?:at|by|until|around|before|after) (?:about |around |either )?{NUMBER}"
    rf"(?: (?:thirty|fifteen|or {NUMBER}))?)"
    r")(?!\S)"
)

_TODAY = 100  # days after the story's first Monday: later than any weekday that it names
_PRESENT = 900
_EPOCH = 1000
_MOMENT = 0.001  # of a day


class Clock(NamedTuple):
    """Where in time the telling stands. It is plain data, so that it can be kept with a story."""

    now: float = 0.0  # in days
    latest: float = 0.0
    moved_on: bool = False  # the story has gone on from a scene that it set in the present tense
    week: int = 0  # the day on which the current week began

    def at(self, expression: str, backward: bool = False) -> "Clock":
        """The clock at a time expression. With `backward`, an ambiguous one lies in the past."""
        clock = self
        if self.moved_on:
            epoch = (int(self.latest) // _EPOCH + 1) * _EPOCH
            clock = Clock(epoch, epoch, False, epoch)
        span = clock.span(expression, backward)
        if span is None:
            return self
        day = weekday(expression)
        week = clock.week if day is None else int(span[0]) - day
        return Clock(span[0], max(clock.latest, span[0]), False, week)

    def span(self, expression: str, backward: bool = False) -> tuple[float, float] | None:
        """The start and end of what `expression` names; None when it names no particular time."""
        if re.search(r"\b(?:or|every|each|all|whole|for|since|until)\b", expression):
            return None
        day, hours = self._day(expression, backward), self._hours(expression, backward)
        if hours is None:
            return None if day is None else (day, day + 1)
        if day is None:
            day = int(self.now)
            overnight = (self.now % 1) * 24 >= 18 and hours[0] < 12 and not backward
            day += overnight
        return day + hours[0] / 24, day + hours[1] / 24

    def present(self) -> "Clock":
        now = max(self.latest, self.latest // _EPOCH * _EPOCH + _PRESENT)
        return Clock(now, now, self.moved_on, self.week)

    def earlier(self) -> "Clock":
        return self._replace(now=self.now - _MOMENT)

    def onward(self) -> "Clock":
        """The clock at a past event that says nothing of its time, and so follows all that was told."""
        return Clock(self.latest, self.latest, self.latest % _EPOCH >= _PRESENT, self.week)

    def _day(self, expression: str, backward: bool) -> int | None:
        base, today = int(self.now), self.latest // _EPOCH * _EPOCH + _TODAY
        if (named := weekday(expression)) is not None:
            day = self.week + named
            wraps = day <= base - 4 and base < today - 2 and not backward
            return day + 7 * wraps - 7 * (backward and day > base > self.week)
        for pattern, offset in (
            ("before yesterday", -2),
            ("yesterday|last night", -1),
            ("tomorrow", 1),
            ("today|tonight|this ", 0),
        ):
            if re.search(pattern, expression):
                return int(today) + offset
        if date := re.search(r"(\d{1,2})(?:st|nd|rd|th)$", expression):
            return base // _EPOCH * _EPOCH + int(date[1])
        if re.search(r"last (?:week|month|year)", expression):
            return int(today) - 7
        if match := re.search(r"(\S+) (?:day|week|night|morning|evening|afternoon)s?\b", expression):
            days = _count(match[1]) * (7 if "week" in expression else 1)
            if "ago" in expression:
                return int(today) - days
            if re.search(r"before|earlier|previous", expression) and "earlier that" not in expression:
                return base - days
            if re.search(r"next|following|s? later|day after", expression) and "later that" not in expression:
                return base + days
        return None

    def _hours(self, expression: str, backward: bool) -> tuple[float, float] | None:
        clock = re.search(rf"(?<!\S)(\d{{1,2}}|{_WORD_NUMBER})(?:[:.](\d\d))? ?(?:([ap])\.?m\.?|o'clock)?$", expression)
        if clock and not re.search(_MONTH, expression):
            hour = _count(clock[1]) + int(clock[2] or 30 * ("half" in expression)) / 60
            if clock[3]:
                hour = hour % 12 + 12 * (clock[3] == "p")
            elif not clock[1].startswith("0") and hour < 12:
                passed = hour < (self.now % 1) * 24 - 1e-6 and not backward and hour + 12 >= (self.now % 1) * 24
                hour += 12 * (hour < 6 or passed)
            return hour, hour + 0.01
        part = next((word for word in expression.split() if word in _PARTS), None)
        if part is None:
            return None
        start, end = _PARTS[part]
        if "after " in expression and "day" not in expression:
            return end, end + 1
        return (start - 1, start) if "before " in expression and "day" not in expression else (start, end)


def weekday(expression: str) -> int | None:
    return next((i for i, day in enumerate(WEEKDAYS) if day in expression), None)


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else NUMBERS.get(word, 1)


def time_words(expression: str) -> set[str]:
    """The words that tell one time from another: {"9"} for both "at nine o'clock" and "9 am"."""
    found = re.findall(r"[a-z']+|\d+", expression.lower().replace(":00", "").replace(".m.", "m"))
    idle = rf"{_PREPOSITION}|the|this|that|o'clock|[ap]m|early|late|later|either|every|each"
    return {str(NUMBERS.get(word, word)).removesuffix("s") for word in found if not re.fullmatch(idle, word)}
