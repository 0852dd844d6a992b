"""Which of a story's things a noun phrase names.

A thing's tags hold what was said in naming it: "head:box", "word:blue", "of:toner", "owner:ada", "she", "person".
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from kb.language.stories import words as w
from kb.language.stories.chunks import Phrase
from kb.language.stories.vocabulary import Vocabulary
from reasoning.names import KEY_CHARACTERS
from reasoning.world.model import AT, World
from reasoning.world.places import whereabouts

NAMED, PLURAL, DEFINITE, KIND, RULE = "named", "plural", "definite", "kind", "rule"
PERSON, ANIMAL, PLACE = "person", "animal", "place"
_KEPT_KINDS = frozenset({PERSON, ANIMAL, PLACE, "group", "vehicle", "container", "furniture", "physical", "abstract", "maybe person", "maybe place"})
_FORGOTTEN = 150  # steps: after so many, part of a name no longer recalls a thing that was only mentioned
_RIVALS = 40  # of the things with one head, only the latest are weighed


def is_animate(world: World, key: str) -> bool:
    tags = world.tags(key)
    return PERSON in tags or ANIMAL in tags or (NAMED in tags and PLACE not in tags and "label" not in tags)


def is_place(world: World, key: str) -> bool:
    return PLACE in world.tags(key) and PERSON not in world.tags(key)


def values(tags: Iterable[str], prefix: str) -> set[str]:
    return {tag[len(prefix) :] for tag in tags if tag.startswith(prefix)}


def signature(phrase: Phrase) -> str:
    own = " ".join(phrase.words)
    return f"{own} of {signature(phrase.of)}" if phrase.of and phrase.of.words else own


class Things:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.tags = lru_cache(maxsize=50_000)(self._tags)
        self._exact = lru_cache(maxsize=50_000)(self._exact_tag)

    def _exact_tag(self, phrase: Phrase) -> str:
        qualifiers = "".join(f" {name} {signature(other)}" for name, other in phrase.qualifiers if not phrase.named)
        number = "s" if phrase.plural else ""
        return f"{'name' if phrase.named and not phrase.determiner else 'the'}:{signature(phrase)}{number}{qualifiers}"

    def _tags(self, phrase: Phrase) -> frozenset[str]:
        tags = {self._exact(phrase), f"head:{phrase.head}", *(f"word:{word}" for word in phrase.words)}
        inner = [other for other in (phrase.of, *(other for _, other in phrase.qualifiers if not phrase.named)) if other]
        tags |= {f"of:{word}" for other in inner for word in other.all_words()}
        tags |= self._kinds(phrase)
        tags |= {tag for tag, holds in ((PLURAL, phrase.plural), (NAMED, phrase.named), ("bare", not phrase.determiner and not phrase.named)) if holds}
        if phrase.determiner == "the":
            tags.add(DEFINITE)
        gendered = phrase.words[:-1] or phrase.words if phrase.named else phrase.words[-1:]
        tags |= {gender for gender, nouns in (("he", w.MALE), ("she", w.FEMALE)) if nouns.intersection(gendered)}
        if phrase.alias:
            tags |= self.tags(phrase.alias) - {DEFINITE, "bare"}
        return frozenset(tags)

    def _kinds(self, phrase: Phrase) -> set[str]:
        kinds = self._vocabulary.kinds
        if not phrase.named:
            found = {PLACE} if phrase.head in w.PLACE_ADVERBS else set(kinds(phrase.head) & _KEPT_KINDS)
            return found - {PLACE} if PERSON in found else found
        first = phrase.words[0]
        if len(phrase.words) > 1 and (len(phrase.head) == 1 or phrase.head[0].isdigit()) and first not in w.TITLES:
            return {"label", f"head:{phrase.words[-2]}", *(kinds(phrase.words[-2]) & _KEPT_KINDS - {PERSON, ANIMAL, "maybe person", "abstract"})}
        if any(self.is_title(word) for word in phrase.words[:-1]) and not phrase.determiner:
            return {PERSON}
        if phrase.determiner or (len(phrase.words) > 1 and PLACE in kinds(phrase.head) and not self._vocabulary.is_name(first)):
            return {"label", *(kinds(phrase.head) & _KEPT_KINDS)} if phrase.determiner else {"label?", *kinds(phrase.head) & {PLACE}}
        if len(phrase.words) == 1 and self._vocabulary.word(first).noun and not self._vocabulary.is_name(first) and first not in w.TITLES:
            return {"maybe common"}
        return {"maybe place"} if "maybe place" in kinds(phrase.head) and (self._vocabulary.is_name(phrase.head) or len(phrase.words) > 1) else set()

    def is_title(self, word: str) -> bool:
        return word in w.TITLES or (PERSON in self._vocabulary.kinds(word) and not self._vocabulary.is_name(word))

    def create(self, world: World, phrase: Phrase, extra: Iterable[str] = (), *, located: bool = False) -> str:
        """A new thing. One that something is `located` at is a place if it can be: "the ward" is then no person."""
        tags = self.tags(phrase).union(extra)
        sited = "label" in tags or "maybe place" in self._vocabulary.kinds(phrase.head) or (not phrase.owner and (("abstract" in tags and phrase.determiner == "the") or (tags & {PERSON, ANIMAL} and not tags & {"he", "she", PLURAL})))
        if located and sited and not (tags & {"container", "furniture", "vehicle"} and PERSON not in tags):
            tags = tags - {PERSON, ANIMAL, "abstract", "maybe person"} | {PLACE}
        stem = signature(phrase)[:KEY_CHARACTERS] or phrase.text.lower()[:KEY_CHARACTERS]
        key = stem if stem not in world.things else f"{stem}#{len(world.things)}"
        world.introduce(key, _caption(phrase), tags)
        return key

    def find_kind(self, world: World, phrase: Phrase) -> str | None:
        return next(iter(world.tagged(f"kind:{signature(phrase)}")), None)

    def several(self, world: World, phrase: Phrase) -> list[str]:
        """ "The jugs", after "the blue jug" and "the white jug"."""
        wanted = {f"word:{word}" for word in phrase.words[:-1]}
        found = [key for key in world.tagged(f"head:{phrase.head}")[-_RIVALS:] if wanted <= world.tags(key) and not world.tags(key) & {KIND, PLURAL}]
        return sorted(found, key=world.last_seen) if len(found) > 1 else []

    def kind(self, world: World, phrase: Phrase, *, located: bool = False) -> str:
        """The thing that stands for all that the phrase describes: one for "mice" and "a mouse"."""
        return self.find_kind(world, phrase) or self.create(world, phrase, (KIND, f"kind:{signature(phrase)}"), located=located)

    def find(self, world: World, phrase: Phrase, owner: str | None = None, *, loosely: bool = False) -> str | None:
        """The thing that best fits a name or a definite phrase. A question may word it `loosely`."""
        exact = world.tagged(self._exact(phrase))
        if len(exact) == 1 and owner is None and not phrase.owner:
            return exact[0]
        wanted = self.tags(phrase)
        rivals = {*exact[-_RIVALS:], *world.tagged(f"head:{phrase.head}")[-_RIVALS:], *world.tagged(f"of:{phrase.head}")[-_RIVALS:]}
        if phrase.named or loosely:
            rivals.update(key for word in phrase.words for key in world.tagged(f"word:{word}")[-_RIVALS:])
        scored = [
            (score, world.last_seen(key), key)
            for key in rivals
            if (score := self._fit(world, phrase, wanted, key, owner, loosely)) > 0
        ]
        return max(scored)[2] if scored else None

    def _fit(self, world: World, phrase: Phrase, wanted: frozenset[str], key: str, owner: str | None, loosely: bool) -> float:
        tags = world.tags(key)
        owners = values(tags, "owner:")
        if RULE in tags or (owner and owners and owner not in owners) or ({"he", "she"} <= tags | wanted and not {"he", "she"} <= tags):
            return 0
        owned = owner in owners or bool(phrase.owner and set(phrase.owner.words) & values(tags, "of:"))
        if self._exact(phrase) in tags:
            return 5 + 2 * owned
        if not loosely and world.step - world.last_seen(key) > _FORGOTTEN and not (whereabouts(world, key) or world.toward(key, AT) or f"head:{phrase.head}" in tags and phrase.named):
            return 0
        if phrase.named and not phrase.determiner:
            return self._fit_name(phrase, tags, loosely)
        if NAMED in tags and not tags & {"label", "label?"} and not any(tag.startswith("the:") for tag in tags):
            titled = len(phrase.words) == 1 and not phrase.plural and any(phrase.head in name.split()[:-1] for name in values(tags, "name:")) and self.is_title(phrase.head)
            common = "maybe common" in tags and not tags & {PERSON, "doer"} and set(phrase.words) == values(tags, "word:")
            return float(titled or common or loosely and not phrase.determiner and set(phrase.words) <= values(tags, "word:"))
        return self._fit_description(phrase, wanted, tags, loosely) * (1 + owned)

    def _fit_name(self, phrase: Phrase, tags: frozenset[str], loosely: bool) -> float:
        mine = set(phrase.words)
        if NAMED not in tags:
            return 2.0 * (mine == values(tags, "word:") and ("bare" in tags or len(mine) > 1 or (loosely and PERSON in tags)))
        best = 0.0
        for name in values(tags, "name:") or values(tags, "the:"):
            theirs = name.split()
            bare = [{word for word in each if not self.is_title(word)} or set(each) for each in (phrase.words, theirs)]
            own = [set(a) - set(b) - w.ABBREVIATED_TITLES - {"miss"} for a, b in ((phrase.words, theirs), (theirs, phrase.words))]
            if theirs[-1] == phrase.head and not all(own) and (bare[0] <= bare[1] or bare[1] <= bare[0]) and ("label" not in tags or mine <= set(theirs)):
                best = max(best, 3)
            elif mine < set(theirs) and "label" not in tags:
                best = max(best, 2)
        return best

    def _fit_description(self, phrase: Phrase, wanted: frozenset[str], tags: frozenset[str], loosely: bool) -> float:
        mine, theirs = set(phrase.words) | values(wanted, "of:"), values(tags, "word:") | values(tags, "of:")
        agrees = phrase.plural == (PLURAL in tags) or KIND in tags
        if f"head:{phrase.head}" not in tags:
            contents = f"of:{phrase.head}" in tags and PLACE not in tags and mine <= theirs
            return 1.5 if contents else 0.5 * (loosely and mine <= theirs and not tags & {PERSON})
        if mine <= theirs:
            return (3 if agrees else float(loosely)) - (KIND in tags and not phrase.plural) * 0.6
        if theirs <= mine and agrees:
            return 1.0 if loosely or (DEFINITE not in tags and phrase.of is None and KIND not in tags) else 0
        return 0


def _caption(phrase: Phrase) -> str:
    """ "the box" for "A box" and "three boxes" alike, so that it reads well as an answer."""
    first, _, rest = phrase.text.partition(" ")
    if phrase.named and not phrase.determiner:
        return phrase.text
    if phrase.qualifiers:
        return " ".join([_caption(replace(phrase, qualifiers=[])), *(f"{name} {other.text}" for name, other in phrase.qualifiers)])
    while rest and (first.lower() in w.NUMBERS or first[0].isdigit() or first.lower() in w.DETERMINERS | {"more", "other", *w.POSSESSIVES}):
        if first.lower() in w.ARTICLES | {"this", "that", *w.POSSESSIVES} and phrase.number is None:
            return f"the {rest}"
        first, _, rest = rest.partition(" ")
    text = f"{first} {rest}".strip()
    return text if phrase.owner and phrase.owner.named else text[:1].lower() + text[1:] if text[1:2].islower() else text
