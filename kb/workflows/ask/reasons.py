"""What can answer "why": never an amount, a date or a name by itself."""

import re

from kb.language.lexicon import words as w
from kb.language.text.amounts import find_amounts
from kb.language.text.numbers import NUMBERS
from kb.language.text.times import find_times
from kb.language.text.tokens import word_texts

_LINK = re.compile(
    r"\b(?:because(?: of)?|(?:due|owing|thanks) to|as a result of|on account of|in (?:response to|protest at)"
    r"|caused by|blamed on|blaming|citing)\b",
    re.I,
)
_LINKED = re.compile(rf"{_LINK.pattern} (?:(?:an?|the|its|his|her|their) )?$", re.I)
_MEASURED = re.compile(r" (?:worth )?(?:of|in) (?:(?!(?:because|after|to|as|that|which)\b)[\w-]+ ?)+")
_EMPTY = w.FUNCTION_WORDS | w.NAME_FILLERS


def reason_start(text: str, start: int, end: int) -> int | None:
    """Where the reason in this span of a sentence starts, or None if it is no reason.

    >>> reason_start("It shut because of Hurricane Ida", 19, 32), reason_start("It shut in Ohio", 11, 15)
    (8, None)
    """
    measured = _measured(text, start, end)
    if measured is None and not _is_bare(text[start:end]):
        return start
    start = start if measured is None else min(start, measured)
    link = _LINKED.search(text, max(start - 40, 0), start)
    return link.start() if link else None


def _is_bare(phrase: str) -> bool:
    """Whether it has no words but those of amounts, dates and names."""
    spans = [(a, b) for a, b, amount in find_amounts(phrase) if amount.kind != "count"]
    spans += (found.span() for found in find_times(phrase))
    rest = "".join(" " if any(a <= at < b for a, b in spans) else letter for at, letter in enumerate(phrase))
    plain = (word for word in word_texts(rest) if word.isalpha() and word.lower() not in _EMPTY)
    return all(word[0].isupper() or word in NUMBERS for word in plain) and not _LINK.search(phrase)


def _measured(text: str, start: int, end: int) -> int | None:
    """Where "68 billion dollars of debt" starts, if the span lies within such a phrase."""
    for first, last, amount in find_amounts(text):
        stuff = _MEASURED.match(text, last) if amount.kind != "count" else None
        if stuff and first < end <= stuff.end() and _EMPTY.issuperset(word_texts(text[start:first].lower())):
            return first
    return None
