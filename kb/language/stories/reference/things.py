"""Finding the thing that a name or a description means, and making a new one."""

from collections.abc import Iterable
from functools import lru_cache

from kb.language.lexicon import words as w
from kb.language.lexicon.genders import gender_of_noun
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference import pronouns
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.tags import values
from kb.language.stories.syntax.phrases import NounPhrase
from kb.language.text.numbers import NUMBERS
from reasoning.names import KEY_CHARACTERS
from reasoning.world.model import AT, World
from reasoning.world.places import whereabouts

_FORGOTTEN = 150  # steps, after which part of a phrase does not recall a place, or a thing that was only mentioned
_RIVALS = 40  # of the things with one word, only the latest are weighed
_ALIVE = frozenset({t.PERSON, t.ANIMAL, t.MAYBE_PERSON, t.ABSTRACT})
_LIKE_THE = w.ARTICLES | {"this", "that", *w.POSSESSIVES}
_BEFORE_NOUN = w.DETERMINERS | {"more", "other", *w.POSSESSIVES, *NUMBERS}


def signature(phrase: NounPhrase) -> str:
    own = " ".join(phrase.words)
    return f"{own} of {signature(phrase.of)}" if phrase.of and phrase.of.words else own


class Things:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.tags = lru_cache(maxsize=50_000)(self._tags)
        self._exact = lru_cache(maxsize=50_000)(_exact_tag)

    def _tags(self, phrase: NounPhrase) -> frozenset[str]:
        """What a phrase says of the thing that it names."""
        qualifiers = [] if phrase.named else [other for _, other in phrase.qualifiers]
        inner = [word for other in (phrase.of, *qualifiers) if other for word in other.all_words()]
        gendered = set(phrase.words[:-1] or phrase.words if phrase.named else phrase.words[-1:])
        genders = set() if self._is_address(phrase) else set(map(gender_of_noun, gendered))
        flags = {
            t.PLURAL: phrase.plural,
            t.NAMED: phrase.named,
            t.BARE: not phrase.determiner and not phrase.named,
            t.DEFINITE: phrase.determiner == "the",
            t.HE: "male" in genders,
            t.SHE: "female" in genders,
        }
        return frozenset(
            {self._exact(phrase), f"head:{phrase.head}"}
            | {f"word:{word}" for word in phrase.words}
            | {f"of:{word}" for word in inner}
            | {tag for tag, holds in flags.items() if holds}
            | (self._name_kinds(phrase) if phrase.named else self._noun_kinds(phrase.head))
            | (self.tags(phrase.alias) - {t.DEFINITE, t.BARE} if phrase.alias else set())
        )

    def _noun_kinds(self, noun: str) -> frozenset[str]:
        kinds = frozenset({t.PLACE}) if noun in w.PLACE_ADVERBS else self._dictionary.kinds(noun)
        return kinds - {t.PLACE} if t.PERSON in kinds else kinds

    def _name_kinds(self, name: NounPhrase) -> set[str]:
        dictionary, first, several = self._dictionary, name.words[0], len(name.words) > 1
        kinds = dictionary.kinds(name.head)
        if several and (len(name.head) == 1 or name.head[0].isdigit()) and first not in w.FORMS_OF_ADDRESS:  # "Ward C"
            return {t.LABEL, f"head:{name.words[-2]}", *(dictionary.kinds(name.words[-2]) - _ALIVE)}
        if name.determiner:
            return {t.LABEL, *kinds}
        if self._is_address(name):
            return {t.MAYBE_PLACE}
        if any(map(self._is_title, name.words[:-1])):
            return {t.PERSON}
        return {t.MAYBE_PLACE} & kinds if several or dictionary.is_name(first) else set()

    def _is_address(self, name: NounPhrase) -> bool:
        """Whether a name may be a place's whatever title it has: "Queen Street" and "St. Ives", but not "Mrs. Hill"."""
        if not name.named or len(name.words) < 2:
            return False
        sited = t.PLACE in self._dictionary.kinds(name.head) and w.HONORIFICS.isdisjoint(name.words)
        return sited or name.words[0] in ("st", "saint")

    def _is_title(self, word: str) -> bool:
        return word in w.FORMS_OF_ADDRESS or (
            t.PERSON in self._dictionary.kinds(word) and not self._dictionary.is_name(word)
        )

    def create(self, world: World, phrase: NounPhrase, extra: Iterable[str] = (), *, located: bool = False) -> str:
        """A new thing. One that something is `located` at is a place if it can be: "the ward" is then no person."""
        tags = self.tags(phrase).union(extra)
        if located and _could_be_place(phrase, tags):
            tags = tags - _ALIVE | {t.PLACE}
        stem = (signature(phrase) or phrase.text.lower())[:KEY_CHARACTERS]
        key = stem if stem not in world.things else f"{stem}#{len(world.things)}"
        world.introduce(key, _caption(phrase), tags)
        return key

    def find_kind(self, world: World, phrase: NounPhrase) -> str | None:
        return next(iter(world.tagged(f"kind:{signature(phrase)}")), None)

    def kind(self, world: World, phrase: NounPhrase, *, located: bool = False) -> str:
        """The thing that stands for all that the phrase describes: one for both "mice" and "a mouse"."""
        tags = (t.KIND, f"kind:{signature(phrase)}")
        return self.find_kind(world, phrase) or self.create(world, phrase, tags, located=located)

    def find(self, world: World, phrase: NounPhrase, owner: str | None = None, *, loosely: bool = False) -> str | None:
        """The thing that best fits a name or a definite phrase, and of equals the latest. Questions ask `loosely`."""
        exact = world.tagged(self._exact(phrase))
        if len(exact) == 1 and not phrase.owner and t.PASSING not in world.tags(exact[0]):
            return exact[0]
        shared = [f"head:{phrase.head}", f"of:{phrase.head}"]
        if phrase.named or loosely or self._is_title(phrase.head):
            shared += [f"word:{word}" for word in phrase.words]
        rivals = {*exact[-_RIVALS:], *(key for tag in shared for key in world.tagged(tag)[-_RIVALS:])}
        scored = [(self._fit(world, phrase, key, owner, loosely), world.last_seen(key), key) for key in rivals]
        fit, _, best = max(scored, default=(0, 0, None))
        return best if fit > 0 else None

    def _fit(self, world: World, phrase: NounPhrase, key: str, owner: str | None, loosely: bool) -> float:
        tags = world.tags(key)
        owners = values(tags, "owner:")
        other_gender = len((tags | self.tags(phrase)) & t.GENDERS) > max(len(tags & t.GENDERS), 1)
        if t.RULE in tags or other_gender or (owner and owners and owner not in owners):
            return 0
        owned = owner in owners or bool(phrase.owner and values(tags, "of:").intersection(phrase.owner.words))
        passing = t.PASSING in tags
        if passing and not loosely and not _is_tracked(world, key) and key not in pronouns.recent(world, 1):
            return 0
        if self._exact(phrase) in tags:
            return 5 + 2 * owned - passing
        if (
            not loosely
            and _is_forgotten(world, key)
            and not (phrase.named and {t.NAMED, f"head:{phrase.head}"} <= tags)
        ):
            return 0
        if phrase.named and not phrase.determiner:
            return self._fit_name(phrase, tags, loosely)
        return self._fit_description(phrase, tags, loosely) * (1 + owned)

    def _fit_name(self, phrase: NounPhrase, tags: frozenset[str], loosely: bool) -> float:
        """Halloran and Dr. Halloran fit Viktor Halloran well, and Viktor fits him less well."""
        mine = set(phrase.words)
        if t.NAMED not in tags:
            capitalised = t.BARE in tags or len(mine) > 1 or (loosely and t.PERSON in tags)
            if capitalised and mine == values(tags, "word:"):
                return 2
            return 0.5 * (loosely and t.PLACE in tags and mine <= values(tags, "word:"))  # "the Ely depot"
        best = 0
        for name in values(tags, "name:") or values(tags, "the:"):
            theirs = set(name.split())
            if name.split()[-1] == phrase.head and (mine - w.HONORIFICS <= theirs or theirs - w.HONORIFICS <= mine):
                return 3
            if mine < theirs and t.LABEL not in tags:
                best = 2
        return best

    def _fit_description(self, phrase: NounPhrase, tags: frozenset[str], loosely: bool) -> float:
        mine = set(phrase.words) | values(self.tags(phrase), "of:")
        theirs = values(tags, "word:") | values(tags, "of:")
        agrees = phrase.plural == (t.PLURAL in tags) or t.KIND in tags
        if f"head:{phrase.head}" not in tags:
            if (
                f"of:{phrase.head}" in tags and t.PLACE not in tags | self.tags(phrase) and mine <= theirs
            ):  # "the rope" of "a coil of rope"
                return 1.5
            return 0.5 * (loosely and mine <= theirs and t.PERSON not in tags)
        if mine <= theirs:
            return (3 if agrees else float(loosely)) - 0.6 * (t.KIND in tags and not phrase.plural)
        says_more = theirs <= mine and agrees  # "the cabinet key" of "a key"
        return says_more and (loosely or not (tags & {t.DEFINITE, t.KIND} or phrase.of))


def _exact_tag(phrase: NounPhrase) -> str:
    qualifiers = "" if phrase.named else "".join(f" {name} {signature(other)}" for name, other in phrase.qualifiers)
    prefix = "name" if phrase.named and not phrase.determiner else "the"
    owner = f"{signature(phrase.owner)}'s " if phrase.owner and phrase.owner.head else ""
    return f"{prefix}:{owner}{signature(phrase)}{'s' * phrase.plural}{qualifiers}"


def _could_be_place(phrase: NounPhrase, tags: frozenset[str]) -> bool:
    """Besides rare senses: "the chemist" for the shop, and "the cardiac unit"."""
    if tags & t.FITTINGS and t.PERSON not in tags:
        return False
    if tags & {t.LABEL, t.MAYBE_PLACE}:
        return True
    by_trade = bool(tags & {t.PERSON, t.ANIMAL}) and not tags & {t.HE, t.SHE, t.PLURAL}
    return not phrase.owner and (by_trade or {t.ABSTRACT, t.DEFINITE} <= tags)


def _is_tracked(world: World, key: str) -> bool:
    """Whether the story follows where it is, or what is in it."""
    return not t.is_place(world, key) and bool(whereabouts(world, key) or world.toward(key, AT))


def _is_forgotten(world: World, key: str) -> bool:
    return world.step - world.last_seen(key) > _FORGOTTEN and not _is_tracked(world, key)


def _caption(phrase: NounPhrase) -> str:
    """A name that reads well as an answer: "the box" for "A box", and "boxes" for "Three boxes"."""
    if phrase.named and not phrase.determiner:
        return phrase.text
    first, _, rest = phrase.text.partition(" ")
    while rest and (first.lower() in _BEFORE_NOUN or first[0].isdigit()):
        if first.lower() in _LIKE_THE and phrase.number is None:
            return f"the {rest}"
        first, _, rest = rest.partition(" ")
    text = f"{first} {rest}".strip()
    keeps_capital = (phrase.owner and phrase.owner.named) or not text[1:].islower()
    return text if keeps_capital else text[:1].lower() + text[1:]
