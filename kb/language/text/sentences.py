"""Where sentences end. A parser may settle the doubtful places; without one, they end no sentence."""

import re
from collections.abc import Iterator

from kb.language.lexicon import words as w
from kb.language.lexicon.words import wordset
from reasoning.names import LEGAL_FORMS

HIDDEN = "\0"  # stands in for each character that a reader should not see
END = re.compile(rf"(?P<mark>[.!?…。])[\"'”’)\]{HIDDEN}]{{0,40}} (?=[\"'“‘(\[{HIDDEN} ]{{0,40}}(?P<next>.\w{{0,12}}))")

_NEVER_LAST = w.ABBREVIATED_TITLES - {"st"} | wordset("vs v e.g i.e")
_ABBREVIATIONS = (
    _NEVER_LAST
    | {month[:-1] for month in w.MONTHS if month.endswith(".")} - {"may"}
    | wordset(
        """approx cf est etc no pp viz vol fig sen gov rep hon ing cie co ave maj adm pres sec dept univ ste assn bros
        amb atty asst ala ariz calif colo conn fla ga ind kan kans ky md mich minn neb nev okla ore pa tenn va wis"""
    )
)
_STATES = wordset("Ark Del Ill La Mass Miss Mo Wash")  # which are also words
_SHORT = re.compile(r"[A-Z][b-df-hj-np-tv-xz]{0,4}|(?:[A-Za-z]\.)+[A-Za-z]")  # no vowels, or dotted: "Sgt", "U.S"
_INSIDE_NAMES = LEGAL_FORMS | w.TITLES | w.DATE_WORDS | wordset("vice senior board class series group")
_OPENERS = wordset(
    "The This That These Those There It Its He His She Her They Their We Our An But However In On After Then When If"
)
_LAST_WORD = re.compile(r"[\w.]*$")
_UNSPACED = re.compile(r"(?<=[a-z\d]{2}\.)(?=[A-Z][a-z]{2,}\b(?![./@]\w))(?!Com\b|Net\b|Org\b)")
_LINE_BREAK = re.compile(
    r"(?=\s|\A)(?:\n\s*\n|(?:\A|\n)[ \t]*(?:[-*•]|\d{1,2}[.)])\s+"  # a paragraph, or an item of a list
    r"|(?<![,a-z] [a-z]{2})(?<! the)(?<! and)(?<!,)\n(?=[A-Z]))"  # a line, unless it was only wrapped
)


def respaced(text: str) -> str:
    """With the space that was left out after a full stop.

    >>> respaced("It closed in 2022.Acme left. See Acme.Com.")
    'It closed in 2022. Acme left. See Acme.Com.'
    """
    return _UNSPACED.sub(" ", text)


def surely_ends(end: re.Match[str]) -> bool:
    """For a match of `END` on a full stop. Most abbreviations end a sentence only before a word such as "The"."""
    last, following = _last_word(end), end["next"]
    if following in _OPENERS:
        return last.lower() not in _NEVER_LAST
    if last in ("Corp", "Inc", "Ltd"):
        return following.istitle() and following.lower() not in _INSIDE_NAMES
    return following[0].isupper() and not _is_abbreviation(last)


def split_sentences(text: str) -> Iterator[str]:
    """For text that no parser reads whole. Notes may have no capitals, and a line of them no stop."""
    for part in _LINE_BREAK.split(text):
        line, start = respaced(" ".join(part.split())), 0
        for end in END.finditer(line):
            if surely_ends(end) or _likely_ends(end):
                yield line[start : end.end() - 1]
                start = end.end()
        yield line[start:]


def _likely_ends(end: re.Match[str]) -> bool:
    last, following = _last_word(end), end["next"]
    if following[0].islower():
        return len(last) > 2 and last.islower() and len(end[0]) == 2 and not _is_abbreviation(last)
    labelled = len(last) == 1 and len(following) > 1  # "Gate A. Bo left", but not "J. R. Lund"
    return end["mark"] != "." or labelled or not _is_abbreviation(last)


def _last_word(end: re.Match[str]) -> str:
    found = _LAST_WORD.search(end.string[max(end.start() - 30, 0) : end.start()])
    return found[0] if found else ""


def _is_abbreviation(word: str) -> bool:
    return word.lower() in _ABBREVIATIONS or word in _STATES or word.endswith(".") or bool(_SHORT.fullmatch(word))
