"""Where sentences end."""

import re

from kb.language.lexicon import words as w

_ABBREVIATIONS = sorted({*map(str.capitalize, w.ABBREVIATED_TITLES), "No", "e.g", "i.e", "vs"})
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS)
_BREAKS = (
    rf"(?<=[.!?]){_NOT_ABBREVIATED}(?<!\b[A-Z]\.(?= [A-Z]\.))\s+(?![a-z])",  # a stop, unless between initials
    r"(?<=[.!?][\"”’)])\s+(?![a-z])",  # a stop inside quotation marks
    r"(?<=[a-z]{3}[.!?])\s+",  # a stop in notes that use no capitals
    r"\n\s*\n",
    r"(?:\A|\n)[ \t]*(?:[-*•]|\d{1,2}[.)])\s+",  # an item of a list
    r"(?<![,a-z] [a-z]{2})(?<! the)(?<! and)(?<!,)\n(?=[A-Z])",  # a line, unless it was only wrapped
)
_BREAK = re.compile(rf"(?:(?=\s)|\A)(?:{'|'.join(_BREAKS)})")  # the guard makes it several times faster


def split_sentences(text: str) -> list[str]:
    return _BREAK.split(text)
