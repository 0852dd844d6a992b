"""What WordNet says of a question's words: how telling each is, and how else a report might put it."""

import math
from functools import lru_cache

from kb.language.clauses.nominals import EVENT_NOUNS
from kb.language.lexicon.gazetteer import COMPANY_NOUNS
from kb.language.lexicon.wordnet import Part, Synset, WordNet
from kb.language.text.stems import Stemmer

_PARTS: tuple[Part, ...] = ("noun", "verb", "adj")
_DEMONYMS = ("n", "an", "ean", "ian", "ese", "i")
_AGENTS = ("noun.person", "noun.group")


class Vocabulary(Stemmer):
    def __init__(self, wordnet: WordNet) -> None:
        super().__init__(wordnet)
        self._wordnet = wordnet
        cache = lru_cache(maxsize=10_000)
        self.rarity, self.kindred, self.other_names = (
            cache(self._rarity),
            cache(self._kindred),
            cache(self._other_names),
        )
        self.kinds, self.derived, self.is_agent = cache(self._kinds), cache(self._derived), cache(self._is_agent)

    def is_known(self, word: str) -> bool:
        return any(self._wordnet.lemmas(word, part) for part in (*_PARTS, "adv"))

    def is_place(self, name: str) -> bool:
        """Whether `name` is a place, or the adjective of one."""
        forms = (name, *(name.removesuffix(ending) for ending in _DEMONYMS if len(name) > 7))
        return any(sense.category == "noun.location" for form in forms for sense in self._named_senses(form))

    def demonyms(self, place: str) -> list[str]:
        """Guesses at a place's adjective, or an adjective's place, for those that WordNet does not link."""
        return [form for ending in _DEMONYMS for form in (place + ending, place.removesuffix(ending))]

    def _is_agent(self, noun: str) -> bool:
        """Whether `noun` can answer "who"."""
        return any(sense.category in _AGENTS for sense in self._senses(noun, "noun", 0.1))

    def is_nameable(self, noun: str) -> bool:
        """Whether `noun` is of people, bodies or places, which reports know by name."""
        if not COMPANY_NOUNS.isdisjoint((noun, *self._wordnet.lemmas(noun, "noun"))):  # WordNet's airline is a hose
            return True
        senses = self._senses(noun, "noun", 0.1)
        doer = not senses and noun.removesuffix("s").endswith(("er", "or"))  # "drugmakers"
        return doer or any(sense.category in (*_AGENTS, "noun.location") for sense in senses)

    def _derived(self, verb: str) -> list[str]:
        """The nouns of a verb: "sale" and "seller" for "sell"."""
        senses = self._wordnet.common_senses(verb, "verb", 0.25)
        linked = (word for sense in senses for word, _ in self._wordnet.related_words(sense, verb, "+"))
        return [*(noun for noun, own in EVENT_NOUNS.items() if own.replace("_", " ") == verb), *linked]

    def _senses(self, word: str, part: Part, least: float) -> list[Synset]:
        lemmas = self._wordnet.lemmas(word, part)[:2]
        return [sense for lemma in lemmas for sense in self._wordnet.common_senses(lemma, part, least)]

    def _rarity(self, word: str) -> float:
        """From 1 for a word that WordNet's texts never use, down to 0.3."""
        seen = sum(
            self._wordnet.frequency(lemma, part) for part in _PARTS for lemma in self._wordnet.lemmas(word, part)
        )
        return max(0.3, 1 - math.log1p(seen) / 10)

    def _kindred(self, word: str) -> frozenset[str]:
        """The stems of a noun's or adjective's synonyms and derived forms."""
        senses = [*self._senses(word, "noun", 0.2), *self._senses(word, "adj", 0.5)]
        lemmas = {*self._wordnet.lemmas(word, "noun"), word}
        derived = [w for sense in senses for lemma in lemmas for w, _ in self._wordnet.related_words(sense, lemma, "+")]
        words = (*derived, *(other for sense in senses for other in sense.words))
        return frozenset(self.stem(other) for other in words if other.isalpha())

    def _kinds(self, noun: str) -> frozenset[str]:
        """The stems of all that a noun is a kind of."""
        above = (kind for sense in self._senses(noun, "noun", 0.1) for kind in self._wordnet.ancestors(sense))
        return frozenset(self.stem(word) for kind in above for word in kind.words)

    def _named_senses(self, name: str) -> list[Synset]:
        """The place or institution that WordNet knows by this name, or by this adjective."""
        wordnet = self._wordnet
        pertaining = [noun for sense in wordnet.senses(name, "adj")[:1] for noun in wordnet.related(sense, "\\")]
        nouns = [*wordnet.senses(name, "noun")[:3], *wordnet.senses(name.strip("."), "noun")[:3]]
        places = [s for s in (*pertaining, *nouns) if s.category == "noun.location" and wordnet.related(s, "@i")][:1]
        if places and pertaining:  # "British" leads to the island, whose name is first of all the state's
            places += wordnet.senses(places[0].words[0], "noun")[:1]
        return places or [s for s in nouns if s.category == "noun.group" and (" " in name or len(name) < 5)][:1]

    def _other_names(self, name: str) -> tuple[str, ...]:
        """Such as "ussr" for "Soviet Union", and "french" for "France"."""
        senses = self._named_senses(name)
        adjectives = [other for sense in senses for other in self._wordnet.related(sense, "+") if other.part == "adj"]
        for word in self._wordnet.words("adj", name[:3]) if senses else ():  # only an adjective points to its place
            meanings = self._wordnet.senses(word, "adj")
            adjectives += (each for each in meanings if set(senses) & set(self._wordnet.related(each, "\\")))
        nouns = [word for sense in senses for word in sense.words if self._is_only_a_name(word)]
        return tuple(dict.fromkeys([*nouns, *(word for sense in adjectives for word in sense.words)]))

    def _is_only_a_name(self, word: str) -> bool:
        """Not "Agriculture" for the department, nor "the States"."""
        plain = (
            len(word) > 6 and " " not in word and not self._wordnet.related(self._wordnet.senses(word, "noun")[0], "@i")
        )
        return not (plain or word.startswith("the "))
