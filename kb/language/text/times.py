"""Phrases of time in plain text, and what each says. `dates.py` puts that on the calendar."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.language.lexicon.words import DAY_PARTS, MONTHS, NAMELIKE_MONTHS, SEASONS, WEEKDAYS
from kb.language.text.numbers import NUMBER, NUMERAL, ORDINAL, number_value, ordinal_value

_STEPS = {"last": -1, "previous": -1, "this": 0, "next": 1, "following": 1}
_DAYS = {"day before yesterday": -2, "day after tomorrow": 2, "yesterday": -1, "last night": -1, "tomorrow": 1}
_LENGTHS = {"week": 7, "fortnight": 14}
_BACK, _ON = "ago|back|earlier|before", "from now|later|after"

_WEEKDAY, _SEASON = (rf"(?:{'|'.join(words)})" for words in (WEEKDAYS, SEASONS))
_MONTH = rf"(?:{'|'.join(map(re.escape, sorted(MONTHS.keys() - {'may.'}, key=len, reverse=True)))})(?![a-z])"
_PART = r"(?:morning|afternoon|evening|night|lunchtime)"
_SPAN = r"(?:day|week|month|year|hour|minute|weekend|weekday|fortnight|time|term|while)"
_YEAR = r"(?:1[5-9]|2[01])\d\d\b(?!/)"
_DAY = rf"(?:(?:[12]\d|3[01]|0?[1-9])\b(?![:.,]\d| ?[ap]\.?m\b)|{ORDINAL})"
_OF_YEAR = rf"(?: ?,)? (?:of )?(?:{_YEAR}|(?:last|this|next) year)"
DATE = (
    rf"(?:{_YEAR}-\d\d(?:-\d\d)?|(?:{_MONTH}|(?:the )?{_SEASON}){_OF_YEAR}|(?:{_WEEKDAY}(?: ,|,)? )?"
    rf"(?:(?:the )?(?:{_DAY}(?: day)? of|(?=\d){_DAY}) {_MONTH}|{_MONTH} (?:the {ORDINAL}|(?=\d){_DAY}))(?:{_OF_YEAR})?"
    rf"|the {ORDINAL}(?: day)? of (?:last|this|next) month)"
)
_HALF = r"(?:[ap]\.?m\.?)"
_POINT = (
    rf"(?:(?:last|next|this|that|every|each|all|one|the (?:next|following|same|previous|whole|rest of the)) "
    rf"(?:{_WEEKDAY}s?(?: {_PART}s?)?|{_PART}s?|{_SPAN}|{_SEASON})"
    rf"|(?:(?<=spent )|(?<=and ))the {_PART}s?(?= (?:at|in|on) )|(?:one|that) [a-z]+ (?:day|{_PART}s?)"
    rf"|(?:the|an?|{NUMBER}|a few|some|half an) (?:{_SPAN}|{_PART})s? (?:later|ago|earlier|from now"
    rf"|back(?! (?:to|at|in|home))|(?:before|after)(?: that| yesterday| tomorrow|(?= ?[,.])))"
    rf"|(?:{_WEEKDAY}s?|yesterday|tomorrow)(?: {_PART}s?)?|today|tonight|noon|midday|midnight|dawn|dusk"
    rf"|\d\d?[:.]\d\d ?{_HALF}|\d\d?:\d\d|{NUMBER} ?{_HALF}|{NUMBER} o'clock"
    rf"|(?:half|(?:a )?quarter) (?:past(?: {NUMBER})?|to {NUMBER})"
    rf"|the (?=\d){ORDINAL}(?= ?[,.?]|$| and| [a-z]+ed | (?:he|she|they|it|we|i|the) |(?-i: [A-Z][a-z]+ [a-z])))"
)
PREPOSITION = r"(?:on|at|in|by|during|since|until|till|before|after|around|about|for|from|throughout)"
# A phrase with its prepositions, among lower-case tokens. `loose` and `bare` ones are no times before a noun.
TIME_PHRASE = (
    rf"(?<!\S)(?:(?:early|late|later|earlier|shortly) )?(?:(?!for|from)(?:{PREPOSITION} ){{1,3}}{DATE}"
    rf"|(?:{PREPOSITION} ){{0,3}}(?:either )?(?!{DATE}){_POINT}(?: (?:or|and)(?: on| at)? {_POINT})?"
    rf"|(?:in|since|until|during|last|next) (?:{_MONTH}|{_SEASON}|{_YEAR})"
    rf"|(?P<loose>(?:in|during|at|on|by|for|over|throughout|all) (?:the )?(?:{_PART}s?|day|daytime|weekends?|weekdays)"
    rf"|(?:at|by|before|after|during|until|around) (?:{'|'.join(DAY_PARTS)})|(?:for|after) (?:an?|{NUMBER}) {_SPAN}s?"
    rf"|(?:for |from )?{DATE})|(?P<bare>(?:at|by|until|around|before|after) (?:about |around |either )?{NUMBER}"
    rf"(?: (?:thirty|fifteen|or {NUMBER}))?))(?!\S)"
)
_IN_PROSE = re.compile(  # case is folded in ASCII alone, which is twice as fast
    rf"\b(?=\w)(?<!\d[.,])(?ai:{DATE}|{_POINT}|(?:(?:last|next|this) )?(?P<month>{_MONTH})|{_YEAR})(?!\w|[/-]\d)"
)
_CALENDAR = re.compile(
    rf"\b(?:(?P<before>{_DAY})(?: day)? (?:of )?)?(?P<name>{_MONTH}|{_SEASON}|(?:last|this|next) month)"
    rf"(?: (?:the )?(?P<after>{_DAY}|(?!\d){NUMERAL})\b(?! (?:quarter|half|{_SPAN})))?|\bthe (?P<alone>{ORDINAL})$"
)
_COUNTED = re.compile(rf"\b(the|few|some|an?|{NUMBER}) (day|week|fortnight|month|year|{_PART})s? (?:({_BACK})|{_ON})\b")
_STEPPED = re.compile(rf"(\bthe )?\b({'|'.join(_STEPS)}) (day|week|month|year|{_PART})(?:end)?\b(?! of|')")
_SPELLED_YEAR = re.compile(rf"\bnineteen (?=\w+ty)({NUMERAL})\b")
_HOUR = re.compile(rf"(?<!\S)(\d\d?|(?!\d){NUMERAL})(?:[:.](\d\d))? ?(?:([ap])\.?m\.?|o'clock)?$")

Shift = tuple[int, str]  # so many days, weeks, months or years


class Time(NamedTuple):
    """What a phrase says. What it leaves open is None."""

    year: int | None = None
    month: int | None = None  # for a season, its first
    day: int | None = None
    weekday: int | None = None
    season: bool = False
    step: int | None = None  # -1 for "last March" or "last Friday", 1 for "next"
    shift: Shift | None = None  # from the day of writing: "yesterday", "two years ago"
    offset: Shift | None = None  # from a time told before: "the next day", "a year earlier"


def find_times(text: str) -> Iterator[re.Match[str]]:
    """The phrases of time in `text`, without their prepositions.

    >>> [found[0] for found in find_times("In May, Jan gave April 3 pens that she may have got on Sept 5.")]
    ['May', 'Sept 5']
    """
    return (found for found in _IN_PROSE.finditer(text) if not _is_other_word(found))


def _is_other_word(found: re.Match[str]) -> bool:
    """Whether what looks like a month is a person or a verb, by the words on either side."""
    word, before = found[0].split()[0], found.string[max(found.start() - 12, 0) : found.start()]
    after = found.string[found.end() : found.end() + 12]
    if word.lower() not in NAMELIKE_MONTHS and not (word.islower() and word in MONTHS):
        return False
    if not found["month"]:  # "gave May 3 pens"
        counts = re.fullmatch(r"\w+ \d\d?", found[0]) and re.match(r" [a-z]+s\b", after)
        return bool(counts) and not re.search(rf"\b(?:{PREPOSITION}|the|its) $", before, re.I)
    if re.search(r"\b(?:in|during|early|late|mid|end of)[ -]$", before, re.I):
        return bool(re.match(r"['’]s", after) or (before.lower() != "in " and re.match(r" [A-Z]", after)))
    bounded = re.search(rf"\b(?:since|until|till|before|after|between|{_MONTH} (?:and|to)) $", before, re.I)
    return not (re.match(rf" (?:and|to) {_MONTH}", after, re.I) or (bounded and not re.match(r" ?[\w'’]", after)))


def read_time(phrase: str) -> Time:
    """What a phrase that is known to be one of time says of its day.

    >>> read_time("the 9th day of April, 2021")[:3], read_time("twenty-two days ago").shift
    ((2021, 4, 9), (-22, 'day'))
    """
    phrase = _SPELLED_YEAR.sub(lambda year: f"19{number_value(year[1]):.0f}", " ".join(phrase.lower().split()))
    if iso := re.search(rf"({_YEAR})-(0[1-9]|1[0-2])(?:-(\d\d))?\b", phrase):
        return Time(int(iso[1]), int(iso[2]), int(iso[3]) if iso[3] else None)
    month, day, season = _month_and_day(phrase)
    if not month and re.search(r"quarter|half (?!past)|fiscal|months of", phrase):  # a firm's year may start any day
        return Time()
    year = re.search(rf"(?<![\d.]){_YEAR}(?! (?!at )[a-z])", phrase)  # not "1600 GMT"
    step = re.search(rf"(?<!the )\b(last|this|next) (?:{_MONTH}|{_SEASON}|{_WEEKDAY})", phrase)
    weekday = next((index for index, name in enumerate(WEEKDAYS) if name in phrase), None)
    return Time(int(year[0]) if year else None, month, day, weekday, season, step and _STEPS[step[1]], *_moves(phrase))


def _month_and_day(phrase: str) -> tuple[int | None, int | None, bool]:
    if not (found := _CALENDAR.search(phrase)):
        return None, None, False
    if found["name"] in SEASONS:
        return SEASONS[found["name"]], None, True
    day = found["before"] or found["after"] or found["alone"]
    return MONTHS.get(found["name"]), ordinal_value(day) if day else None, False


def _moves(phrase: str) -> tuple[Shift | None, Shift | None]:
    """The phrase's `shift` and `offset`."""
    if named := re.search(rf"\b(?:{'|'.join(_DAYS)}|today|tonight|this {_PART})\b", phrase):
        return (_DAYS.get(named[0], 0), "day"), None
    if found := _COUNTED.search(phrase):
        vague, unit = found[1] in ("the", "few", "some"), found[2]
        count = (1 if vague else int(number_value(found[1]))) * (-1 if found[3] else 1)
        move = (count * _LENGTHS.get(unit, 1), unit if unit in ("month", "year") else "day")
        told = vague or not found[0].endswith(("ago", "back", "now"))
    elif found := _STEPPED.search(phrase):
        move = (_STEPS[found[2]], "day" if found[3] in DAY_PARTS else found[3])
        told = bool(found[1]) or move[1] == "day"
    else:
        move, told = None, False
    return (None, move) if told else (move, None)


def read_hour(phrase: str) -> tuple[float, bool] | None:
    """The hour that ends a lower-case phrase, and whether it may as well be twelve hours later."""
    found = _HOUR.search(phrase)
    if not found or _CALENDAR.search(phrase):
        return None
    hour = number_value(found[1]) + int(found[2] or 30 * ("half" in phrase)) / 60
    if found[3]:
        return hour % 12 + 12 * (found[3] == "p"), False
    return hour, hour < 12 and not found[1].startswith("0")
