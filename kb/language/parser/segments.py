"""Text cut wherever a sentence surely ends. Inside a segment, the parser settles the doubtful places."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kb.language.lexicon.words import MONTHS, TITLES, WEEKDAYS, wordset
from kb.language.parser.words import HIDDEN, Lexeme, Words
from kb.sources.layout import clean
from reasoning.limits import SENTENCE_CHARACTERS, check_length
from reasoning.names import LEGAL_FORMS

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
_END = re.compile(rf"(?P<mark>[.!?…。])[\"'”’)\]{HIDDEN}]{{0,40}} (?=[\"'“‘(\[{HIDDEN} ]{{0,40}}(?P<next>.\w{{0,12}}))")
_CLOSED = re.compile(rf"[.!?…][\"'”’)\]{HIDDEN} ]*$")
_ABBREVIATIONS = wordset(
    """approx cf est etc no pp viz vol vs fig sen gen gov rep capt col rev prof hon ing cie ave maj adm pres sec dept
    univ ste assn bros amb atty supt asst"""
)
_INSIDE_NAMES = (
    LEGAL_FORMS | TITLES | frozenset(MONTHS) | wordset("vice senior board class series group") | frozenset(WEEKDAYS)
)
_OPENERS = wordset(
    "The This That These Those There It Its He His She Her They Their We Our An But However In On After Then When If"
)
_SHORT_TITLE = re.compile(r"[A-Z][b-df-hj-np-tv-xz]{0,4}")  # no vowels: "Sgt"


class Segment(NamedTuple):
    text: str
    shown: str  # the same, with tickers and citation marks hidden

    @property
    def is_blank(self) -> bool:
        return not self.shown.strip(f"{HIDDEN} ")


class Tokenized(NamedTuple):
    words: list[Lexeme]
    starts: list[int]
    openings: tuple[int, ...]  # the words, other than the first, that may begin a sentence


def whole(text: str) -> Segment:
    """`text` on one line, as a single segment."""
    text = clean(text)
    shown = _ASIDE.sub(_hide, text) if "<" in text or "(" in text or "[" in text else text
    return Segment(text, shown)


def segments(paragraph: str, words: Callable[[str], Sequence[Lexeme]]) -> Iterator[Segment]:
    """Raises LimitError for a sentence past the limit, before any time is spent on parsing it."""
    text, shown = whole(paragraph)
    start = previous = 0
    for end in _END.finditer(shown):
        check_length(text[previous : end.end() - 1], SENTENCE_CHARACTERS, "A sentence")
        last = shown[max(previous, shown.rfind(" ", previous, end.start()) + 1) : end.start() + 1]
        previous = end.end()
        if previous - start > LONG_SEGMENT or (end["mark"] == "." and _stops(words(last), end["next"])):
            yield Segment(text[start : previous - 1], shown[start : previous - 1])
            start = previous
    check_length(text[previous:], SENTENCE_CHARACTERS, "A sentence")
    yield Segment(text[start:], shown[start:])


def tokenize(shown: str, words: Words, single: bool) -> Tokenized:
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
    for end in _END.finditer(shown):
        i = bisect_left(starts, end.end())
        if 0 < i < len(found) and (not end["next"][0].islower() or found[i - 1].text in (".", "!", "?")):
            openings.add(i)
    return Tokenized(found, starts, tuple(sorted(openings)))


def _stops(words: Sequence[Lexeme], following: str) -> bool:
    """Whether these words surely end a sentence. Most abbreviations do so only before a word such as "The"."""
    last = words[-1].text
    if following in _OPENERS:
        return last not in ("Mr.", "Mrs.", "Ms.", "Dr.", "vs.", "v.", "e.g.", "i.e.")
    if last in ("Corp.", "Inc.", "Ltd."):
        return following.istitle() and following.lower() not in _INSIDE_NAMES
    before = words[-2].text if len(words) > 1 else ""
    doubtful = last != "." or before.lower() in _ABBREVIATIONS or _SHORT_TITLE.fullmatch(before)
    return following[0].isupper() and not doubtful


def _hide(aside: re.Match[str]) -> str:
    if aside["name"] or (
        aside["bare"] and not _AFTER_NAME.search(aside.string, max(aside.start() - 30, 0), aside.start())
    ):
        return f"{HIDDEN}{aside[0][1:-1]}{HIDDEN}"  # Reuters brackets the names of unlisted companies
    return HIDDEN * len(aside[0])
