"""The order that its phrases of time put a story's sentences in."""

import re
from datetime import date
from typing import NamedTuple

from kb.language.lexicon.words import DAY_PARTS, MONTH_NAMES
from kb.language.text.dates import resolve
from kb.language.text.numbers import NUMBERS
from kb.language.text.times import DATE, PREPOSITION, TIME_PHRASE, Time, read_hour, read_time

TIME = re.compile(TIME_PHRASE)  # here, since only stories need it, and it is slow to compile

# In days from the start of an epoch: first come bare weekdays, then dates by their ordinals, then "today".
_CALENDAR = range(date(1500, 1, 1).toordinal(), date(2200, 1, 1).toordinal())
_TODAY = 2_000_000
_PRESENT = 3_000_000
_EPOCH = 4_000_000
_MOMENT = 0.001  # of a day
_LENGTHS = {"day": 1, "week": 7, "month": 30, "year": 365}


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
        time = read_time(expression)
        week = int(span[0]) - (time.weekday or 0) if any(time[:3]) or time.weekday is not None else clock.week
        return Clock(span[0], max(clock.latest, span[0]), False, week)

    def span(self, expression: str, backward: bool = False) -> tuple[float, float] | None:
        """The start and end of what `expression` names; None when it names no particular time."""
        if re.search(r"\b(?:or|every|each|all|whole|for|since|until)\b", expression):
            return None
        days, hours = self._days(read_time(expression), backward), self._hours(expression, backward)
        if hours is None:
            return days
        overnight = (self.now % 1) * 24 >= 18 and hours[0] < 12 and not backward
        day = days[0] if days else int(self.now) + overnight
        return day + hours[0] / 24, day + hours[1] / 24

    def moves_to(self, expression: str, tense: str) -> bool:
        """In the present tense, a time longer than a day is an aside: "the report is due in June"."""
        span = self.span(expression)
        return span is not None and (tense != "present" or span[1] - span[0] <= 1)

    def present(self) -> "Clock":
        now = max(self.latest, self.latest // _EPOCH * _EPOCH + _PRESENT)
        return Clock(now, now, self.moved_on, self.week)

    def earlier(self) -> "Clock":
        return self._replace(now=self.now - _MOMENT)

    def onward(self) -> "Clock":
        """The clock at a past event that says nothing of its time, and so follows all that was told."""
        return Clock(self.latest, self.latest, self.latest % _EPOCH >= _PRESENT, self.week)

    def _days(self, time: Time, backward: bool) -> tuple[int, int] | None:
        base, today = int(self.now), int(self.latest) // _EPOCH * _EPOCH + _TODAY
        if any(time[:3]) and not (time.step or time.shift):
            return self._dated(time, backward)
        if time.weekday is not None:
            day = self.week + time.weekday
            wraps = day <= base - 4 and base < today - 2 and not backward
            day += 7 * wraps - 7 * (backward and day > base > self.week)
            return day, day + 1
        if not (move := time.shift or time.offset):
            return None
        day = (today if time.shift else base) + move[0] * _LENGTHS[move[1]]
        return day, day + (_LENGTHS[move[1]] if move[0] > 0 else 1)

    def _dated(self, time: Time, backward: bool) -> tuple[int, int] | None:
        """A date with no year is in that of the last one told, unless it is nearer across New Year."""
        epochs, day = divmod(int(self.now), _EPOCH)
        now = date.fromordinal(day) if day in _CALENDAR else date(2000, 1, 1)
        month = time.month or (now.month if time.day else 1)
        turns = -(month - now.month > 6 and day in _CALENDAR) if backward else now.month - month > 6
        days = resolve(
            time._replace(year=time.year or now.year + turns, month=time.month or (time.day and month)), None
        )
        return days and (epochs * _EPOCH + days.first.toordinal(), epochs * _EPOCH + days.last.toordinal() + 1)

    def _hours(self, expression: str, backward: bool) -> tuple[float, float] | None:
        if found := read_hour(expression):
            (hour, either), now = found, (self.now % 1) * 24
            hour += 12 * (either and (hour < 6 or (hour < now - 1e-6 <= hour + 12 and not backward)))
            return hour, hour + 0.01
        part = next((word for word in expression.split() if word in DAY_PARTS), None)
        if part is None:
            return None
        start, end = DAY_PARTS[part]
        if "after " in expression and "day" not in expression:
            return end, end + 1
        return (start - 1, start) if "before " in expression and "day" not in expression else (start, end)


def time_words(expression: str) -> set[str]:
    """The words that tell one time from another: {"9"} for both "at nine o'clock" and "9 am"."""
    time = read_time(expression)
    if time.month and not time.season:  # so that "on Sept 5" is "the 5th of September"
        spelled = f"{MONTH_NAMES[time.month - 1]} {time.day or ''} {time.year or ''}"
        expression = re.sub(DATE, spelled, expression.lower())
    found = re.findall(r"[a-z']+|\d+", expression.lower().replace(":00", "").replace(".m.", "m"))
    idle = rf"{PREPOSITION}|the|this|that|o'clock|[ap]m|st|nd|rd|th|early|late|later|either|every|each"
    return {str(NUMBERS.get(word, word)).removesuffix("s") for word in found if not re.fullmatch(idle, word)}
