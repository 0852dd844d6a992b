"""Plain text as tokens, for all that is read without the parser: questions, stories and short phrases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.language.lexicon.words import ABBREVIATED_TITLES, MONTHS

_CLITIC = r"(?:[sS]|re|ve|ll|d|m)\b"
_SHORTENED = "|".join(
    sorted({*ABBREVIATED_TITLES, *(month[:-1] for month in MONTHS if month.endswith(".") and month != "may.")})
)
_TOKEN = re.compile(
    r"(?=\S)(?:"
    + "|".join(
        (
            r"(?!(?i:cannot))[A-Za-z]++(?=[ ,])",  # most words, without trying the rest
            rf"\b(?i:{_SHORTENED})\.(?! ?$)|\b[ap]\.m\b\.?|\b(?:[^\W\d_]\.){{2,}}",  # with a stop
            r"\d+(?:[:.,/]\d+)+\w*",
            rf"\b(?i:can)(?=not\b)|\b[A-Za-z]{{2,6}}?(?=n't\b)|n't\b|(?<=[\w.])'{_CLITIC}|(?<=s)'(?!\w)",
            rf"\w+(?:(?:-|'(?!{_CLITIC}))\w+)*",
            r"[^\s\"'*_]",
        )
    )
    + ")"
)
_PART = re.compile(r"(?:re-)?[^-]+")
_QUOTES = str.maketrans("’‘“”", "''\"\"")
_WORDLIKE = frozenset("$%,&'")


class Word(NamedTuple):
    text: str
    start: int
    joined: bool = False  # by a hyphen, to the word before it

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def form(self) -> str:
        """As written, but for the capital that opens a question: "First" in a name is not the adverb."""
        return self.text if self.start else self.lower

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def capitalised(self) -> bool:
        return self.form != self.lower


def tokens(text: str) -> Iterator[Word]:
    """Words and marks. Numbers, dotted abbreviations and compounds stay whole, and quotation marks are dropped.

    >>> [word.text for word in tokens("Didn't Borg-Warner's U.S. unit pay 4.2 mln?")]
    ['Did', "n't", 'Borg-Warner', "'s", 'U.S.', 'unit', 'pay', '4.2', 'mln', '?']
    """
    return (Word(match[0], match.start()) for match in _TOKEN.finditer(text.translate(_QUOTES)))


def split_words(text: str) -> list[Word]:
    """The tokens without stops and brackets, and with each compound in its parts."""
    return [
        Word(part[0], token.start + part.start(), part.start() > 0)
        for token in tokens(text)
        if token.text[0].isalnum() or token.text[0] in _WORDLIKE
        for part in _PART.finditer(token.text)
    ]


def word_texts(text: str) -> list[str]:
    """The texts of `split_words`, several times faster."""
    found = (token for token in _TOKEN.findall(text.translate(_QUOTES)) if token[0].isalnum() or token[0] in _WORDLIKE)
    return [part for token in found for part in (_PART.findall(token) if "-" in token else (token,))]


def find_words(text: str, words: str) -> tuple[int, int] | None:
    """Where `text` has `words` as whole words, in any case.

    >>> find_words("Acme Corp", "acme"), find_words("Acmeco", "acme")
    ((0, 4), None)
    """
    within, wanted = (each.replace("İ", "I").lower() for each in (text, words))  # the one capital that would grow
    start = within.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        if not (within[start - 1 : start].isalnum() or within[end : end + 1].isalnum()):
            return start, end
        start = within.find(wanted, start + 1)
    return None
