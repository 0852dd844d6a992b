"""Text cut wherever a sentence surely ends. Inside a segment, the parser settles the doubtful places."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from kb.language.lexicon.words import CLOSED, PLAIN_PAST
from kb.language.parser.words import Lexeme, Lexemes
from kb.language.text.sentences import END, HIDDEN, respaced, surely_ends
from kb.sources.layout import clean
from reasoning.limits import SENTENCE_CHARACTERS

LONG_SEGMENT = 1_000  # characters, past which a doubtful end counts as a sure one
RUN_ON = 60  # words, past which text with no closing punctuation may be split anywhere

TICKER = re.compile(
    r"<(?P<bare>[A-Z][\w.-]{0,11}(?: [A-Z]{1,2})?)>"  # <ACM>
    r"|\([A-Z][A-Za-z]{1,7}(?: [A-Z][A-Za-z]{1,8})?: ?(?P<listed>[A-Z][A-Z.]{0,7})\)"  # (NYSE: ACM)
    r"|\((?P<coded>[A-Z\d]{2,6}\.[A-Z]{1,2})\)"  # (ACM.N)
    r"|\((?P<short>[A-Z]{2,8})\)"  # (ACM)
)
_CITATION = r"\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|citation needed)\]"
_ASIDE = re.compile(rf"{TICKER.pattern}|<(?P<name>[A-Z][^<>]{{1,80}})>|{_CITATION}")
_AFTER_NAME = re.compile(r"[A-Z][^ ]* ?$")
_LOWER_WORD = re.compile(r" [a-z]")
_CLOSED = re.compile(rf"[.!?…][\"'”’)\]{HIDDEN} ]*$")


class Segment(NamedTuple):
    text: str
    shown: str  # the same, with tickers and citation marks hidden, and in ordinary case

    @property
    def is_blank(self) -> bool:
        return not self.shown.strip(f"{HIDDEN} ")


class Tokenized(NamedTuple):
    words: list[Lexeme]
    starts: list[int]
    openings: tuple[int, ...]  # the words, other than the first, that may begin a sentence


def whole(text: str) -> Segment:
    """`text` on one line, as a single segment."""
    text = respaced(clean(text))
    shown = _ASIDE.sub(_hide, text) if "<" in text or "(" in text or "[" in text else text
    return Segment(text, shown)


def segments(paragraph: str) -> Iterator[Segment]:
    text, shown = whole(paragraph)
    start = 0
    for end in END.finditer(shown):
        if end.end() - start > LONG_SEGMENT or (end["mark"] == "." and surely_ends(end)):
            yield from _within_limit(text, shown, start, end.end() - 1)
            start = end.end()
    yield from _within_limit(text, shown, start, len(text))


def _within_limit(text: str, shown: str, start: int, stop: int) -> Iterator[Segment]:
    """A sentence too long to parse at once is cut after a clause, else after an item, else after a word."""
    while stop - start > SENTENCE_CHARACTERS:
        limit = start + SENTENCE_CHARACTERS
        gaps = (text.rfind(gap, limit - LONG_SEGMENT, limit) + len(gap) - 1 for gap in ("; ", ", ", " "))
        cut = next((gap for gap in gaps if gap > start), limit)
        yield Segment(text[start:cut], _recased(shown[start:cut]))
        start = cut + (text[cut] == " ")
    yield Segment(text[start:stop], _recased(shown[start:stop]))


def tokenize(shown: str, words: Lexemes, single: bool) -> Tokenized:
    """With `single`, the text is one sentence whatever its punctuation."""
    found, starts = words.split(shown)
    if found[-1].text.endswith(".") and found[-1].text[0].isalpha():  # the stop of "Corp." also ends the sentence
        last, start = found.pop(), starts[-1]
        found += words.with_stop(last)
        starts.append(start + len(last.text) - 1)
    if single:
        return Tokenized(found, starts, ())
    if len(found) > RUN_ON and not _CLOSED.search(shown[-50:]):
        return Tokenized(found, starts, tuple(i for i in range(1, len(found)) if found[i - 1].spaced))
    openings = set()
    for end in END.finditer(shown):
        i = bisect_left(starts, end.end())
        if 0 < i < len(found) and (not end["next"][0].islower() or found[i - 1].text in (".", "!", "?")):
            openings.add(i)
    return Tokenized(found, starts, tuple(sorted(openings)))


def _recased(shown: str) -> str:
    """A sentence in capitals or Title Case, with its grammar words and past tenses in lower case again."""
    if _LOWER_WORD.search(shown) or shown.count(" ") < 3 or not _CLOSED.search(shown[-50:]):
        return shown
    first, *rest = (
        word.capitalize() if shown.isupper() and word.rstrip(".,").isalpha() else word for word in shown.split(" ")
    )
    plain = (word.lower() if _is_never_a_name(word.rstrip(".,").lower()) else word for word in rest)
    recased = " ".join((first, *plain))
    return recased if len(recased) == len(shown) else shown


def _is_never_a_name(word: str) -> bool:
    return (
        word in CLOSED - {"i", "us", "may"} or word in PLAIN_PAST or (len(word) > 4 and word.endswith(("ed", "ought")))
    )


def _hide(aside: re.Match[str]) -> str:
    if aside["name"] or (
        aside["bare"] and not _AFTER_NAME.search(aside.string, max(aside.start() - 30, 0), aside.start())
    ):
        return f"{HIDDEN}{aside[0][1:-1]}{HIDDEN}"  # Reuters brackets the names of unlisted companies
    return HIDDEN * len(aside[0])
