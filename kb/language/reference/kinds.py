"""What kind of thing a name stands for, by its words, the dictionary, and how documents speak of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kb.language.lexicon import gazetteer
from kb.language.lexicon.gazetteer import BODY_NOUNS, COMPANY_NOUNS, COUNTRIES, PERSON_NOUNS, TRADE_WORDS
from kb.language.lexicon.genders import gender_of_name, gender_of_noun, is_surname
from kb.language.lexicon.proper import GROUP, PERSON, PLACE
from kb.language.lexicon.senses import PARTS_OF_FIRMS
from kb.language.lexicon.wordnet import Synset
from kb.language.lexicon.words import POSSESSIVES, PRONOUNS, TITLES, wordset
from kb.language.reference.shapes import Shapes
from reasoning.gathering.spellings import EntityKind, Spelling, Traits, Usage

_KINDS: dict[str, EntityKind] = {PERSON: "person", GROUP: "organisation", PLACE: "place"}
_PRONOUNS = PRONOUNS | POSSESSIVES
_GENDERS = {"he": "male", "she": "female"}
_FIRMS = wordset("company firm business corporation enterprise concern")
_FIRM_NOUNS = (COMPANY_NOUNS - {"group"}) | PARTS_OF_FIRMS | {"bank"}
_STAND_INS = COMPANY_NOUNS | BODY_NOUNS  # "the bank"
_GENERAL: dict[str, EntityKind] = {
    **dict.fromkeys(("person", "people", "individual"), "person"),
    **dict.fromkeys(("organisation", "organization", "group", "body", "institution"), "organisation"),
    **dict.fromkeys(("place", "location"), "place"),
}
_THINGS = ("noun.artifact", "noun.group", "noun.communication")


class Kinds:
    def __init__(self, shapes: Shapes) -> None:
        self._shapes, self._proper, self._wordnet = shapes, shapes.proper, shapes.proper.wordnet
        self.of_noun = lru_cache(10_000)(self._noun_kind)
        self._meanings = lru_cache(10_000)(self._noun_meanings)
        self._above = lru_cache(10_000)(lambda sense: frozenset(self._wordnet.ancestors(sense)))

    def by_name(self, name: Spelling) -> EntityKind | None:
        if name.has_legal_form and " " not in name.key:
            return "organisation"
        return self._shapes.of(name.key).kind or ("organisation" if name.has_legal_form else None)

    def traits(self, name: Spelling, usage: Usage) -> Traits:
        kind = self.of_name(name, usage)
        genders = self._genders(name, usage) if kind == "person" else frozenset()
        unit = bool(usage.beside) or not PARTS_OF_FIRMS.isdisjoint((*usage.descriptions, *usage.heads))
        titles = sum(usage.addresses.values()) + sum(n for noun, n in usage.descriptions.items() if noun in TITLES)
        titled = 30 * titles > name.mentions
        given = kind == "person" and " " not in name.key and gender_of_name(name.key) is not None
        return Traits(kind, genders, unit, given, titled, frozenset(head.replace(".", "") for head in usage.heads))

    def of_name(self, name: Spelling, usage: Usage) -> EntityKind | None:
        return self.by_name(name) or self._by_usage(name, usage) or self._by_guess(name)

    def _genders(self, name: Spelling, usage: Usage) -> frozenset[str]:
        """By "Mr" and "Mrs", which may both be used; else by a given name; else by nearly all its pronouns."""
        addressed, referred = Counter[str | None](), Counter[str | None]()
        for address, count in usage.addresses.items():
            addressed[gender_of_noun(address)] += count
        for head, count in usage.heads.items():
            referred[_GENDERS.get(_PRONOUNS.get(head, ""))] += count
        del addressed[None], referred[None]
        if 10 * addressed.total() > referred.total():
            return frozenset(str(gender) for gender, count in addressed.items() if 6 * count > addressed.total())
        person = self._shapes.of(name.key).person
        if person and person.given and (gender := gender_of_name(person.given[0])):
            return frozenset([gender])
        return frozenset(str(gender) for gender, count in referred.items() if 4 * count > 3 * referred.total())

    def _by_usage(self, name: Spelling, usage: Usage) -> EntityKind | None:
        """Each mention that shows a kind is a vote. A pronoun may have been misread, so it counts for less."""
        votes = Counter[EntityKind | None]({"person": 3 * sum(usage.addresses.values())})
        for head, count in usage.heads.items():
            if _PRONOUNS.get(head) in _GENDERS:
                votes["person"] += 2 * count
            elif _PRONOUNS.get(head) == "it":
                votes["organisation"] += count
            elif head in COMPANY_NOUNS and head not in name.key.split():
                votes["organisation"] += 2 * count
        for noun, count in usage.descriptions.items():
            votes[self.of_noun(noun)] += 3 * count
        if 2 * usage.located > name.mentions:
            votes["place"] += 2 * usage.located
        del votes[None]
        (kind, most), *_ = votes.most_common()
        return kind if 3 * most > 2 * votes.total() and 20 * most > name.mentions else None

    def _by_guess(self, name: Spelling) -> EntityKind | None:
        shape, words = self._shapes.of(name.key), name.key.split()
        known = {_KINDS.get(sense.category) for sense in self._proper.senses(name.key)}
        if len(words) < 2:
            return None
        if len(known) == 1:
            return known.pop()
        if words[-1] in gazetteer.PLACE_ENDINGS:
            return "place"
        senses = (
            self._wordnet.senses(noun, "noun")[0]
            for noun in self._wordnet.lemmas(words[-1], "noun")
            if self._wordnet.frequency(noun, "noun")
        )
        if not is_surname(words[-1]) and any(sense.category in _THINGS for sense in senses):
            return None  # "Rose Dairy"
        person = shape.person
        return "person" if person and person.given and gender_of_name(person.given[0]) else None

    def _noun_kind(self, noun: str) -> EntityKind | None:
        """The kind of a "senator", an "airline" or a "city"."""
        if noun in COMPANY_NOUNS or noun in BODY_NOUNS or noun in PARTS_OF_FIRMS or noun in _FIRMS:
            return "organisation"
        if noun in PERSON_NOUNS or gazetteer.may_be_person(noun):
            return "person"
        if noun in ("country", "nation", "state"):
            return "place"
        return _GENERAL.get(noun) or next((_KINDS.get(s.category) for s in self._wordnet.senses(noun, "noun")), None)

    def are(
        self, noun: str, kind: EntityKind | None, names: Sequence[Spelling], usages: Iterable[Usage]
    ) -> bool | None:
        """Whether what has these names is a `noun`, which is a lemma. None when nothing says."""
        wanted = self.of_noun(noun)
        if noun in _GENERAL:
            return kind == wanted if kind else None
        if noun in ("country", "nation"):
            return self._is_country(kind, names)
        if kind and wanted and kind != wanted:  # but a firm or a country may be a bidder or a producer
            return None if wanted == "person" and noun.endswith(("er", "or")) else False
        known = [sense for name in names for sense in self._known(name.key, kind)]
        if noun in _FIRMS and (plainly := _is_firm(names, bool(known))) is not None:
            return plainly
        nouns = [*(word for name in names if kind != "person" for word in self._heads(name, noun)), *_called(usages)]
        if noun in nouns or (noun in _FIRMS and not _FIRM_NOUNS.isdisjoint(nouns)):
            return True
        if self._is_among(noun, [*known, *(sense for each in nouns for sense in self._meanings(each))]):
            return True
        return False if known and kind == "place" else None

    def _heads(self, name: Spelling, noun: str) -> list[str]:
        """The noun that heads a name, in the singular too: "bank" of "Bank of Japan", and of "Citibank"."""
        head = name.key.partition(" of ")[0].partition(" for ")[0].rpartition(" ")[2]
        if head != noun and head.endswith(noun) and len(noun) > 3 and not self._shapes.of(head).plain:
            return [noun]
        return [head, head.removesuffix("s")] if " " in name.key else []

    def _is_country(self, kind: EntityKind | None, names: Sequence[Spelling]) -> bool | None:
        if kind not in ("place", None):
            return False
        known = [sense for name in names for sense in self._proper.senses(name.key)]
        if any(name.key in COUNTRIES for name in names) or any(map(self._proper.is_country, known)):
            return True
        return False if known else None

    def _known(self, key: str, kind: EntityKind | None) -> list[Synset]:
        """A surname alone may be anyone's."""
        senses = (sense for sense in self._proper.senses(key) if sense.category != PERSON or " " in key)
        return [sense for sense in senses if kind is None or _KINDS.get(sense.category) == kind]

    def _is_among(self, noun: str, senses: Iterable[Synset]) -> bool:
        """A "central bank" is a bank, though WordNet does not say so."""
        above = {kind for sense in senses for kind in self._above(sense)}
        compounds = (kind.words[0] for kind in above if not kind.names)
        return not above.isdisjoint(self._meanings(noun)) or any(word.endswith(f" {noun}") for word in compounds)

    def _noun_meanings(self, noun: str) -> list[Synset]:
        """Its commonest meaning, or those of the kind that it is known to be: a bank is no slope."""
        senses, kind = self._wordnet.senses(noun, "noun"), self.of_noun(noun)
        return [sense for sense in senses if kind and _KINDS.get(sense.category) == kind][:1] or senses[:1]


def _called(usages: Iterable[Usage]) -> list[str]:
    """The nouns that describe it or stand for it, but for the rare ones, which may have been misread."""
    nouns = Counter[str]()
    for usage in usages:
        nouns.update(usage.descriptions)
        nouns.update({head: count for head, count in usage.heads.items() if head in _STAND_INS})
    specific = sum(count for noun, count in nouns.items() if noun not in _FIRMS)
    return [noun for noun, count in nouns.items() if 5 * count >= specific]


def _is_firm(names: Sequence[Spelling], known: bool) -> bool | None:
    """By its names alone. WordNet knows no firms."""
    words = {word for name in names for word in name.key.split()}
    if any(name.has_legal_form for name in names):
        return True
    if known or not (BODY_NOUNS - TRADE_WORDS - {"bank"}).isdisjoint(words):
        return False
    return True if words & (TRADE_WORDS | gazetteer.FIRM_ENDINGS) else None
