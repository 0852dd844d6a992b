"""Words, as runs of characters between spaces and punctuation."""

import re
import unicodedata
from functools import lru_cache

STOPS = ".!?।。؟"
_MARKS = STOPS + ",;:'’\"“”()"
_WORD = re.compile(rf"[^\s{_MARKS}]+|\S")
_CLOSING = STOPS + " \t\r\n"

Words = tuple[str, ...]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each word and punctuation mark of `text` lies, the closing stops apart."""
    return [match.span() for match in _WORD.finditer(text.rstrip(_CLOSING))]


@lru_cache(maxsize=20_000)
def words(text: str) -> Words:
    """The words of `text`, in lower case. A single letter keeps its case, since "A" may be a name and "a" not.

    >>> words("Crate A is at Ida's ?.")
    ('crate', 'A', 'is', 'at', 'ida', "'", 's')
    """
    found = (unicodedata.normalize("NFC", text[start:end]).replace("’", "'") for start, end in spans(text))
    return tuple(word if len(word) == 1 else word.casefold() for word in found)


def phrase(text: str) -> str:
    """The form in which names and answers are compared."""
    return " ".join(words(text))
