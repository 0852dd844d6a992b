"""spaCy's tokenizer, run once for each distinct string between spaces."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from kb.language.text.sentences import HIDDEN

LONGEST_WORD = 100  # a longer string is one token: spaCy's affix search is quadratic

# The models never saw newswire's abbreviations, and seldom curly quotes.
_READINGS = {
    **{"mln": "million", "bln": "billion", "dlr": "dollar", "dlrs": "dollars", "ct": "cent", "cts": "cents"},
    **{"pct": "percent", "stg": "pounds", "“": '"', "”": '"', "‘": "'", "—": "--"},
}
_PREFIXED = re.compile(r"(?i:anti|co|counter|de|e|ex|mid|multi|non|post|pre|pro|re|semi|sub|un|vice)-[A-Za-z]+\b")
_VISIBLE = re.compile(f"[^{HIDDEN}]+")


@dataclass(slots=True, eq=False)
class Lexeme:
    text: str
    reading: str  # what the model is shown
    norm: str
    offset: int  # in the string that it was cut from
    spaced: bool  # whether a space follows
    row: int = 0  # in the table of embeddings; 0 until it has one
    forms: dict[object, tuple[str, str]] = field(default_factory=dict)  # its lemma and part of speech, by tag


class Lexemes(dict[str, tuple[Lexeme, ...]]):
    """The words of each string that holds no space."""

    def __init__(self, tokenizer: Callable[[str], Any]) -> None:
        self._tokenizer = tokenizer
        self._known: dict[tuple[str, str, int, bool], Lexeme] = {}
        self.size = 0  # grows with the memory held here and in spaCy's vocabulary

    def __missing__(self, string: str) -> tuple[Lexeme, ...]:
        pieces = [
            (text, norm, part.start() + offset)
            for part in _VISIBLE.finditer(string)
            for text, norm, offset in self._cut(part[0])
        ]
        words = self[string] = tuple(self._word(*piece, piece is pieces[-1]) for piece in pieces)
        self.size += 1 + len(string) // 20 + len(words) // 4
        return words

    def split(self, text: str) -> tuple[list[Lexeme], list[int]]:
        """The words of a text, and the offset of each."""
        words, starts, position = [], [], 0
        for string in text.split(" "):
            for word in self[string]:
                words.append(word)
                starts.append(position + word.offset)
            position += len(string) + 1
        return words, starts

    def with_stop(self, abbreviation: Lexeme) -> tuple[Lexeme, Lexeme]:
        """An abbreviation and, apart from it, its last full stop."""
        text = abbreviation.text[:-1]
        return self._word(text, text.lower(), 0, False), self._word(".", ".", 0, True)

    def _cut(self, string: str) -> list[tuple[str, str, int]]:
        if len(string) > LONGEST_WORD:
            return [(string, string[:LONGEST_WORD].lower(), 0)]
        pieces = [(token.text, token.norm_, token.idx) for token in self._tokenizer(string)]
        if len(pieces) > 2 and (whole := _PREFIXED.match(string)) and whole[0].endswith(f"-{pieces[2][0]}"):
            pieces[:3] = [(whole[0], whole[0].lower(), 0)]  # "co-founded" is one verb
        return pieces

    def _word(self, text: str, norm: str, offset: int, spaced: bool) -> Lexeme:
        key = (text, norm, offset, spaced)
        if key not in self._known:
            reading = _READINGS.get(text) or text[:LONGEST_WORD].replace("’", "'")
            self._known[key] = Lexeme(text, reading, reading if text in _READINGS else norm, offset, spaced)
            self.size += 1
        return self._known[key]
