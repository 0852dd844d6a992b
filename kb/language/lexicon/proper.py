"""The places, bodies and people that WordNet knows by name. Names are given and returned as keys."""

from functools import cached_property, lru_cache

from kb.language.lexicon.gazetteer import COUNTRIES, PLACES
from kb.language.lexicon.wordnet import Synset, WordNet
from kb.language.lexicon.words import COMPASS
from reasoning.names import entity_key, initials

PLACE, GROUP, PERSON = "noun.location", "noun.group", "noun.person"


class ProperNames:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.meaning = lru_cache(20_000)(self._meaning)
        self.is_plain = lru_cache(20_000)(self._is_plain)
        self.senses = lru_cache(20_000)(self._senses)

    def _senses(self, key: str) -> list[Synset]:
        """Those in which it is written with a capital."""
        return [sense for sense in self.wordnet.senses(key, "noun") if key in map(str.lower, sense.names)]

    def _is_plain(self, key: str) -> bool:
        """Whether it is also an ordinary word, as "Turkey" and "Windows" are."""
        if " " in key:
            return False
        nouns = (lemma for lemma in self.wordnet.lemmas(key, "noun"))
        common = any(len(self.wordnet.offsets(lemma, "noun")) > len(self.senses(lemma)) for lemma in nouns)
        return common or bool(self.wordnet.lemmas(key, "verb") or self.wordnet.offsets(key, "adj"))

    def is_place(self, key: str) -> bool:
        """Beyond doubt: not "Lincoln" or "Mobile"."""
        if key in PLACES:
            return True
        categories = {sense.category for sense in self.senses(key)}
        only_a_place = PLACE in categories and PERSON not in categories and len(key) > 3
        return only_a_place and not self.is_plain(key)

    def _meaning(self, key: str) -> Synset | None:
        """The one place or body of this name. Of several places, the country whose chief name it is."""
        senses = self.senses(key)
        if places := [sense for sense in senses if sense.category == PLACE]:
            if len(places) > 1:
                places = [place for place in places if place.words[0] == key and self.is_country(place)]
            sure = len(places) == 1 and (self.is_place(key) or _is_acronym(key, places[0]))
            return places[0] if sure else None
        groups = [sense for sense in senses if sense.category == GROUP]
        ordinary = " " not in key and len(senses) < len(self.wordnet.offsets(key, "noun"))  # "Treasury", "WHO"
        return groups[0] if len(groups) == 1 and not ordinary else None

    def synonyms(self, key: str) -> list[str]:
        """Such as "ussr" for "soviet union". Each has `key` among its own."""
        meaning = self.meaning(key)
        keys = sorted({entity_key(name) for name in meaning.names}) if meaning else []
        if meaning is None or key not in keys:
            return []
        others = [other for other in keys if other != key and self.meaning(other) == meaning]
        has_nicknames = meaning.category == PLACE and not self.is_country(meaning)
        return [other for other in others if not (has_nicknames and _is_nickname(*sorted((key, other), key=len)))]

    def is_country(self, sense: Synset) -> bool:
        return not self._countries.isdisjoint(self.wordnet.ancestors(sense))

    @cached_property
    def _countries(self) -> frozenset[Synset]:
        return frozenset(self.wordnet.senses("country", "noun")[:2])

    def country(self, key: str) -> str | None:
        """The name, as written, of the country that a name or an adjective stands for."""
        side, _, rest = key.partition(" ")
        if side in COMPASS and not self.place(key) and (whole := self.place(rest)):  # "West German"
            key = f"{side} {whole.words[0]}"
        place = self.place(key) or next((sense for sense in self.senses(key) if key in COUNTRIES), None)
        if place and place.names and (self.is_country(place) or entity_key(place.names[0]) in COUNTRIES):
            return place.names[0]
        return None

    def place(self, key: str) -> Synset | None:
        """The place that a name, an adjective or a people's name stands for: "holland", "dutch", "saudis"."""
        meaning = self.meaning(key)
        if meaning and meaning.category == PLACE:
            return meaning
        for word in dict.fromkeys((key, key.removesuffix("s"))):
            for sense in self.wordnet.senses(word, "adj")[:1]:
                for name, place in self.wordnet.related_words(sense, word, "\\"):
                    if place.category == PLACE:
                        own = [each for each in self.senses(name) if self.is_country(each)]
                        return self.meaning(entity_key(name)) or (place if place in own or not own else own[0])
            homes = (home for sense in self.senses(word)[:1] for home in self.wordnet.related(sense, "#m"))
            if found := next((home for home in homes if home.category == PLACE), None):
                return found if self.senses(word)[0].category == PERSON else None
        return None


def _is_nickname(shorter: str, longer: str) -> bool:
    """As "Golden State" is, which also names a team."""
    return " " in shorter + longer and shorter not in longer and shorter != initials(longer)


def _is_acronym(key: str, place: Synset) -> bool:
    """As "NYC" is. "LA" is not Louisiana's."""
    return key in (initials(entity_key(name)) for name in (place.names if len(key) > 2 else place.names[:1]))
