"""Numbers, in figures or in words."""

import re
from collections.abc import Iterable

from kb.language.lexicon.words import SPELLINGS

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SCALES |= {short: _SCALES[word] for short, word in SPELLINGS.items() if word in _SCALES}
NUMBERS = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
    | _SCALES
)
LARGEST = 1e15

_WORD = "|".join(sorted(NUMBERS, key=len, reverse=True))
# Patterns for lower-case text: one token, and a whole number such as "two hundred and six" or "4.2 mln".
NUMERAL = rf"(?:\d{{1,15}}(?:,\d\d\d){{0,4}}(?:\.\d+)?|(?:{_WORD})(?:-(?:{_WORD}))?)"
NUMBER = rf"(?:{NUMERAL}(?:(?:(?<=hundred) and|(?<=thousand) and)? (?:{_WORD})(?:-(?:{_WORD}))?\b){{0,8}})"
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_ORDINALS |= {f"{word}th".replace("yth", "ieth"): value for word, value in NUMBERS.items() if 3 < value <= 30}
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:twenty-|thirty-)?(?:{'|'.join(_ORDINALS)}))\b"

_FIGURE = re.compile(rf"\d|\b(?:{_WORD}|half|third|quarter)\b", re.I)


def has_number(text: str) -> bool:
    return bool(_FIGURE.search(text))


def number_value(text: str) -> float:
    """What a `NUMBER` comes to. "A" is one.

    >>> [number_value(text) for text in ("one thousand two hundred and six", "twenty-two", "4.5 mln", "two dozen")]
    [1206.0, 22.0, 4500000.0, 24.0]
    """
    return _value(word for word in re.split("[ -]", text.lower()) if word != "and")


def ordinal_value(text: str) -> int:
    """What an `ORDINAL` or a `NUMERAL` comes to."""
    return int(_value(str(_ORDINALS.get(word, re.sub(r"(?<=\d)[a-z]+", "", word))) for word in text.split("-")))


def _value(words: Iterable[str]) -> float:
    """A scale multiplies all that comes before it and is smaller."""
    parts: list[float] = []
    for word in words:
        if scale := _SCALES.get(word):
            counted = parts.pop() if parts and parts[-1] < max(scale, 1000) else 0.0
            while parts and parts[-1] < scale:
                counted += parts.pop()
            parts.append((counted or 1) * scale)
        else:
            parts.append(
                1 if word in ("a", "an") else NUMBERS[word] if word in NUMBERS else float(word.replace(",", ""))
            )
    return float(min(sum(parts), LARGEST))
