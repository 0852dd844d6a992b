"""The stems by which words are compared."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from Stemmer import Stemmer as Snowball

from kb.language.lexicon.wordnet import WordNet
from kb.language.lexicon.words import PLAIN_PAST, SPELLINGS
from kb.language.text.numbers import NUMBERS
from kb.language.text.tokens import word_texts

_TITLES = {"ceo": "chief executive", "cfo": "chief financial", "cto": "chief technology", "coo": "chief operating"}
_SPELLED = {str(value): word for word, value in NUMBERS.items() if value < 20 and word != "dozen"}
_BRITISH = re.compile(r"(?<=\w{4})is(?=(?:e[sd]?|ing|ations?)$)")


class Stemmer:
    """Maps the inflections of a word to one string. Irregular verbs are looked up, and the rest is Snowball's."""

    def __init__(self, wordnet: WordNet) -> None:
        self._lemmas = dict(wordnet.irregular_forms("verb"))
        self._forms: dict[str, list[str]] = {}
        for form, lemma in self._lemmas.items():
            self._forms.setdefault(lemma, []).append(form)
        self._snowball, self._lock = Snowball("english"), threading.Lock()
        self.stem = lru_cache(maxsize=100_000)(self._stem)
        self.stems = lru_cache(maxsize=5_000)(self._stems)  # a question returns to the same sentences
        self._titles = {short: set(self.stems(long)) for short, long in _TITLES.items()}

    def _stems(self, text: str) -> tuple[str, ...]:
        return tuple(map(self.stem, word_texts(text)))

    def bag(self, text: str) -> set[str]:
        return self.expand(self.stems(text))

    def expand(self, stems: Iterable[str]) -> set[str]:
        """`stems`, with those of the titles that they abbreviate or spell out."""
        found = set(stems)
        for short, long in self._titles.items():
            if short in found or long <= found:
                found |= {short, *long}
        return found

    def has_other_spelling(self, stem: str) -> bool:
        return any(stem == short or stem in long for short, long in self._titles.items())

    def is_past(self, word: str) -> bool:
        return word.endswith("ed") or word in PLAIN_PAST or (word in self._lemmas and not word.endswith(("ing", "s")))

    def irregular_forms(self, verb: str) -> list[str]:
        return self._forms.get(verb, [])

    def _stem(self, word: str) -> str:
        if word[0].isdigit():
            word = SPELLINGS.get(word) or _SPELLED.get(word) or word.replace(",", "")
        if word[0].isdigit() or word.lower() == "'s":
            return word if word[0].isdigit() else "'"
        plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold()))) or word
        plain = SPELLINGS.get(plain, plain)
        with self._lock:  # Snowball keeps the word that it is working on
            return self._snowball.stemWord(_BRITISH.sub("iz", self._lemmas.get(plain, plain)))
