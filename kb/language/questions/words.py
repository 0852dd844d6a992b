"""Words of questions and of the archive's sentences, and the stems by which they are compared."""

import calendar
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from kb.language.clauses.vocabulary import WEEKDAYS, wordset
from kb.language.lexicon.wordnet import WordNet
from reasoning.names import HONORIFICS, LEGAL_FORMS

WH_WORDS = wordset("who whom whose what which where when why how")
DO = wordset("do does did")
BE = wordset("is are was were am be been being")
HAVE = wordset("has have had")
MODALS = wordset("will would shall should can could may might must wo ca")  # "wo" and "ca" come before "n't"
AUXILIARIES = DO | BE | HAVE | MODALS
NEGATIONS = wordset("not n't never")
DETERMINERS = wordset("a an the its his her their our your my this these those any some each every all another 's")
PARTICLES = wordset("up down out off over back away together")
PREPOSITIONS = wordset(
    "about across after against among around as at because before behind between by despite during for from if in "
    "inside into near of on onto over per since through to toward towards under until upon via whether while with "
    "within without"
)
ADVERBS = wordset("also already ever yet still just now currently recently really actually finally first then again")
FUNCTION_WORDS = (
    WH_WORDS
    | AUXILIARIES
    | NEGATIONS
    | DETERMINERS
    | PARTICLES
    | PREPOSITIONS
    | ADVERBS - {"first"}
    | wordset("and or but that than so it they he she we you i me them him there much many itself ' , &")
    | wordset("someone somebody something anyone anybody anything")
)
UNCHANGING = wordset("bid cut put set hit hurt shut split cost quit let shed spread forecast read beat come become")
NAME_FILLERS = LEGAL_FORMS | HONORIFICS | {"and", "of", "the"}
MONTHS = {name.lower(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names) if n}
DATE_WORDS = frozenset((*MONTHS, *WEEKDAYS))
TIMES = wordset("date day week month quarter year time")
OFFICES = wordset("ceo cfo cto coo president chairman chairwoman minister senator governor secretary mayor")
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = wordset(
    f"{_SMALL} thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy "
    "eighty ninety hundred thousand million billion dozen half third quarter"
)

# What news agencies write short, and what else is one word in two spellings.
_SHORT = "mln:million bln:billion bn:billion pct:percent %:percent dlr:dollar dlrs:dollars $:dollar ct:cent cts:cents"
_SHORT += " stg:pounds qtr:quarter 1st:first 2nd:second 3rd:third 4th:fourth tonne:ton tonnes:tons"
SPELLINGS = dict(pair.split(":") for pair in _SHORT.split()) | {str(n): word for n, word in enumerate(_SMALL.split())}
_TITLES = {"ceo": "chief executive", "cfo": "chief financial", "cto": "chief technology", "coo": "chief operating"}

_WORD = re.compile(
    r"\d+(?:[.,/]\d+)*(?!\w)|(?:[^\W\d_]\.){2,}|[A-Za-z]{2,6}(?=n't\b)|n't\b|(?<=[\w.])'[sS]\b|(?<=s)'(?!\w)"
    r"|(?:re-)?\w+|[$%,&]"
)
_ENDING = re.compile(r"(?<=\w{3})(?:(?:ation|ion|ment|ing|ed)s?|e?(?<!s)s|e)$")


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


def split_words(text: str) -> list[Word]:
    """Numbers and dotted abbreviations stay whole; a hyphen parts words.

    >>> [word.text for word in split_words("Didn't Borg-Warner's U.S. unit pay 4.2 mln?")]
    ['Did', "n't", 'Borg', 'Warner', "'s", 'U.S.', 'unit', 'pay', '4.2', 'mln']
    """
    matches = _WORD.finditer(text.replace("’", "'"))
    return [Word(match[0], match.start(), text[match.start() - 1 : match.start()] == "-") for match in matches]


class Stemmer:
    """Maps the inflections of a word to one string. It is cheap, because every retrieved sentence goes through it."""

    def __init__(self, wordnet: WordNet) -> None:
        self._lemmas = dict(wordnet.irregular_forms("verb"))
        self._forms: dict[str, list[str]] = {}
        for form, lemma in self._lemmas.items():
            self._forms.setdefault(lemma, []).append(form)
        self.stem = lru_cache(maxsize=100_000)(self._stem)
        self._titles = {short: set(self.stems(long)) for short, long in _TITLES.items()}

    def stems(self, text: str) -> list[str]:
        return list(map(self.stem, _WORD.findall(text.replace("’", "'"))))

    def bag(self, text: str) -> set[str]:
        return self.expand(self.stems(text))

    def expand(self, stems: list[str]) -> set[str]:
        """`stems`, with those of the titles that they abbreviate or spell out."""
        found = set(stems)
        for short, long in self._titles.items():
            if short in found or long <= found:
                found |= {short, *long}
        return found

    def has_other_spelling(self, stem: str) -> bool:
        return any(stem == short or stem in long for short, long in self._titles.items())

    def is_past(self, word: str) -> bool:
        return word.endswith("ed") or word in UNCHANGING or (word in self._lemmas and not word.endswith(("ing", "s")))

    def irregular_forms(self, verb: str) -> list[str]:
        return self._forms.get(verb, [])

    def _stem(self, word: str) -> str:
        if word[0].isdigit():
            return SPELLINGS.get(word, word.replace(",", "")).removesuffix("e")
        plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold()))) or word
        if word.lower() == "'s":
            return "'"
        plain = SPELLINGS.get(plain, plain)
        stem = _ENDING.sub("", self._lemmas.get(plain, plain)).replace("iz", "is")
        return (stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem).replace("y", "i")
