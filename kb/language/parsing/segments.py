"""Text cut wherever a sentence surely ends. Inside a segment, the parser settles the doubtful places."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kb.language.parsing.words import HIDDEN, Word, Words
from reasoning.limits import SENTENCE_CHARACTERS, check_length

LONG_SEGMENT = 1_000  # characters, past which a doubtful end counts as a sure one
RUN_ON = 60  # words, past which text with no closing punctuation may be split anywhere

TICKER = re.compile(
    r"<(?P<bare>[A-Z][\w.-]{0,11}(?: [A-Z]{1,2})?)>"
    r"|\((?:[A-Z][A-Za-z]{1,7}(?: [A-Z][A-Za-z]{1,8})?: ?(?P<listed>[A-Z][A-Z.]{0,7})|(?P<coded>[A-Z\d]{1,6}\.[A-Z]{1,2}))\)"
)
_ASIDE = re.compile(
    rf"(?P<ticker>{TICKER.pattern})|<(?P<name>[A-Z][^<>]{{1,80}})>|\[(?:\d{{1,3}}(?:[,–-] ?\d{{1,3}})*|citation needed)\]"
)
_AFTER_NAME = re.compile(r"[A-Z][^ ]* ?$")
_END = re.compile(rf"(?P<mark>[.!?…。])[\"'”’)\]{HIDDEN}]{{0,40}} (?=[\"'“‘(\[{HIDDEN} ]{{0,40}}(?P<next>.))")
_CLOSED = re.compile(rf"[.!?…][\"'”’)\]{HIDDEN} ]*$")
_ABBREVIATIONS = frozenset({"approx", "cf", "est", "etc", "no", "pp", "viz", "vol", "vs"})
_SHORT_TITLE = re.compile(r"[A-Z][a-z]{0,3}")


class Segment(NamedTuple):
    text: str
    shown: str  # the same, with tickers and citation marks hidden

    @property
    def is_blank(self) -> bool:
        return not self.shown.strip(f"{HIDDEN} ")


class Tokenized(NamedTuple):
    words: list[Word]
    starts: list[int]
    openings: tuple[int, ...]  # the words, other than the first, that may begin a sentence


def whole(text: str) -> Segment:
    """`text` on one line, as a single segment."""
    text = " ".join(text.split())
    shown = _ASIDE.sub(_hide, text) if "<" in text or "(" in text or "[" in text else text
    return Segment(text, shown)


def segments(paragraph: str, words: Callable[[str], Sequence[Word]]) -> Iterator[Segment]:
    """Raises LimitError for a sentence past the limit, before any time is spent on parsing it."""
    text, shown = whole(paragraph)
    start = previous = 0
    for end in _END.finditer(shown):
        check_length(text[previous : end.end() - 1], SENTENCE_CHARACTERS, "A sentence")
        last = shown[max(previous, shown.rfind(" ", previous, end.start()) + 1) : end.start() + 1]
        previous = end.end()
        if previous - start > LONG_SEGMENT or (end["mark"] == "." and end["next"].isupper() and _stops(words(last))):
            yield Segment(text[start : previous - 1], shown[start : previous - 1])
            start = previous
    check_length(text[previous:], SENTENCE_CHARACTERS, "A sentence")
    yield Segment(text[start:], shown[start:])


def tokenize(shown: str, words: Words, single: bool) -> Tokenized:
    """With `single`, the text is one sentence whatever its punctuation."""
    found, starts = words.split(shown)
    if single:
        return Tokenized(found, starts, ())
    if len(found) > RUN_ON and not _CLOSED.search(shown[-50:]):
        return Tokenized(found, starts, tuple(i for i in range(1, len(found)) if found[i - 1].spaced))
    openings = set()
    for end in _END.finditer(shown):
        i = bisect_left(starts, end.end())
        if 0 < i < len(found) and (not end["next"].islower() or found[i - 1].text in (".", "!", "?")):
            openings.add(i)
    return Tokenized(found, starts, tuple(sorted(openings)))


def _stops(words: Sequence[Word]) -> bool:
    """Whether these words end in a full stop that cannot belong to an abbreviation."""
    if words[-1].text != ".":
        return False
    before = words[-2].text if len(words) > 1 else ""
    return before not in _ABBREVIATIONS and not _SHORT_TITLE.fullmatch(before)


def _hide(aside: re.Match[str]) -> str:
    if aside["name"] or (
        aside["bare"] and not _AFTER_NAME.search(aside.string, max(aside.start() - 30, 0), aside.start())
    ):
        return f"{HIDDEN}{aside[0][1:-1]}{HIDDEN}"  # Reuters brackets the names of unlisted companies
    return HIDDEN * len(aside[0])
