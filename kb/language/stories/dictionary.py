"""What open-class words mean, from WordNet's and VerbNet's classes."""

from functools import cache, lru_cache
from typing import NamedTuple

from kb.language.lexicon.verbnet import VerbNet
from kb.language.lexicon.wordnet import Part, Synset, WordNet
from kb.language.lexicon.words import wordset

COLOR = "color"

# What a verb can do, by VerbNet class. The shape of its clause decides between them.
_CLASSES = {
    "go": "escape-51.1 run-51.3.2 vehicle-51.4.1 nonvehicle-51.4.2 vehicle_path-51.4.3 roll-51.3.1 waltz-51.5 "
    "meander-47.7 rush-53.2 slide-11.2 reach-51.8",
    "carry": "bring-11.3 carry-11.4 drive-11.5 accompany-51.7 chase-51.6",
    "bring": "bring-11.3",
    "send": "send-11.1 banish-10.2 confine-92 slide-11.2",
    "give": "give-13.1 contribute-13.2 future_having-13.3 fulfilling-13.4.1 pay-68 feeding-39.7",
    "throw": "throw-17.1",
    "get": "get-13.5.1 obtain-13.5.2 steal-10.5",
    "draw": "steal-10.5 remove-10.1",
    "remove": "remove-10.1",
    "have": "own-100.1",
    "hold": "hold-15.1 keep-15.2 simple_dressing-41.3.1",
    "put": "put-9.1 put_spatial-9.2 funnel-9.3 put_direction-9.4 pour-9.5 spray-9.7 concealment-16 keep-15.2 tape-22.4",
    "contain": "contain-15.4 comprise-107.2",
    "consume": "eat-39.1 devour-39.4 gobble-39.3 chew-39.2 destroy-44 consume-66 break-45.1",
    "exchange": "exchange-13.6.1 substitute-13.6.2",
    "make": "build-26.1 create-26.4 preparing-26.3 cooking-45.3 birth-28.2",
    "stay": "exist-47.1 lodge-46 spatial_configuration-47.6 assuming_position-50 snooze-40.4 linger-53.1",
    "appear": "appear-48.1.1",
    "vanish": "disappearance-48.2",
    "say": "say-37.7 tell-37.2 talk-37.5 transfer_mesg-37.1.1 complain-37.8 manner_speaking-37.3 chit_chat-37.6",
    "search": "search-35.2 hunt-35.1 rummage-35.5 investigate-35.4 peer-30.3",
}

# What those classes do not tell apart: "enter" and "exit" share one, and so do "buy" and "order".
_FINER = {
    "leave": wordset("leave exit depart escape flee vacate quit abandon desert"),
    "arrive": wordset("arrive enter come join board return"),
    "enter": wordset("enter reach visit board approach tour climb cross explore"),
    "ride": wordset("take catch ride follow climb cross use get make find board"),
    "head": wordset("head make leave set depart sail start"),  # for a place
    "escort": wordset("deliver return wheel walk ride rush wear"),
    "bring": wordset("carry wear"),
    "phase": wordset("begin start open finish end"),
    "have": wordset("carry bring wear"),
    "get": wordset("discover loot unpack claim lift pocket"),
    "draw": wordset("borrow claim"),  # from a stock
    "light": wordset("take get make catch find earn"),  # as often with an abstract object: "take a rest"
    "request": wordset("call phone order book reserve choose select need want count reach make cash save score"),
    "add": wordset("add pack load return admit"),
    "offer": wordset("offer promise owe"),  # nothing changes hands yet
    "lose": wordset("lose"),
    "release": wordset("release discharge dismiss ditch"),
}

# A noun is of a kind when one of its common senses descends from a synset that has one of these words first.
_KINDS = {
    "person": wordset("person people imaginary_being spiritual_being"),
    "animal": wordset("animal"),
    "group": wordset("social_group"),
    "place": wordset(
        "location facility geological_formation body_of_water way land vegetation establishment workplace institution "
        "building building_complex area room housing shelter tower bridge porch balcony floor stadium platform "
        "defensive_structure landing hall memorial excavation"
    ),
    "vehicle": wordset("vehicle public_transport conveyance"),
    "container": wordset("container"),
    "furniture": wordset("furniture support"),
    "physical": wordset("physical_entity"),
    "device": wordset("device equipment appliance"),
}
_TANGIBLE = wordset("noun.artifact noun.food noun.object noun.substance noun.plant noun.possession")
_SELDOM = 6  # occurrences in WordNet's tagged texts
_COMMON = 0.25  # of the commonest sense's frequency
_remember = lru_cache(maxsize=200_000)


class Headwords(NamedTuple):
    """A word's lemma as each part of speech that it can be."""

    noun: str | None
    verb: str | None
    adjective: str | None
    adverb: str | None
    likeliest: str  # "noun", "verb", "adj" or "adv"; a word that WordNet lacks is a noun
    plural: bool
    past: bool

    @property
    def known(self) -> bool:
        return bool(self.noun or self.verb or self.adjective or self.adverb)

    @property
    def nominal(self) -> bool:
        """Whether it can be a noun."""
        return bool(self.noun) or not self.known


class Dictionary:
    """Each look-up is made once."""

    def __init__(self, wordnet: WordNet, verbnet: VerbNet) -> None:
        self._wordnet = wordnet
        self._members = cache(lambda action: frozenset().union(*map(verbnet.members, _CLASSES[action].split())))
        self.word = _remember(self._word)
        self.is_name = _remember(self._is_name)
        self.is_state = _remember(self._is_state)
        self.stem = _remember(self._stem)
        self.kinds = _remember(self._kinds)
        self.hypernyms = _remember(self._hypernyms)
        self.actions = _remember(self._actions)
        self.synonyms = _remember(self._synonyms)
        self.antonyms = _remember(self._antonyms)
        self.attribute = _remember(self._attribute)

    def _word(self, text: str) -> Headwords:
        lemmas: dict[Part, str | None] = {part: self._lemma(text, part) for part in ("noun", "verb", "adj", "adv")}
        noun, verb = lemmas["noun"], lemmas["verb"]
        weights = {part: self._weight(lemma, part) for part, lemma in lemmas.items() if lemma}
        plural = noun != text if noun else not weights and text.endswith("s") and not text.endswith(("ss", "us"))
        past = text == "was" or (
            verb not in (None, text) and not text.endswith(("s", "ing")) and text not in ("am", "are")
        )
        likeliest = max(weights, key=lambda part: weights[part], default="noun")
        return Headwords(noun, verb, lemmas["adj"], lemmas["adv"], likeliest, plural or text == "people", past)

    def _lemma(self, text: str, part: Part) -> str | None:
        """The commonest lemma, so that "glasses" is "glass" but "gas" is not "ga"."""
        lemmas = self._wordnet.lemmas(text, part)
        if part == "noun" and text.endswith("ss"):
            return text if text in lemmas else None
        if part == "noun" and lemmas and text.endswith("en"):
            return lemmas[0]
        if part == "verb" and text in lemmas:
            lemmas = lemmas[: lemmas.index(text) + 1]  # "bed" is no form of "be"
        return max(lemmas, key=lambda lemma: self._weight(lemma, part), default=None)

    def _weight(self, lemma: str, part: Part) -> int:
        return self._wordnet.frequency(lemma, part) + len(self._wordnet.senses(lemma, part))

    def _is_name(self, text: str) -> bool:
        """Whether a word is first of all the name of someone or somewhere."""
        senses = self._wordnet.senses(text, "noun")
        return bool(senses and self._wordnet.related(senses[0], "@i")) and self.word(text).likeliest == "noun"

    def is_animate(self, noun: str) -> bool:
        return not self.kinds(noun).isdisjoint(("person", "animal"))

    def _is_state(self, participle: str) -> bool:
        """Whether a participle is rather an adjective of how someone is, as "tired" and "frightened" are."""
        return bool({"verb.emotion", "verb.body"} & self.actions(self.word(participle).verb or participle))

    def positive(self, adjective: str) -> str:
        """ "big" for "bigger" and "biggest"."""
        lemmas = self._wordnet.lemmas(adjective, "adj") or self._wordnet.lemmas(adjective, "adv")
        return min(lemmas, key=lambda lemma: lemma == adjective, default=adjective)

    def _stem(self, text: str) -> str:
        """One form for all inflections of a word, whatever its part of speech."""
        word = self.word(text)
        if word.verb and word.verb != text and not word.plural:
            return word.verb
        return word.noun or word.verb or word.adjective or (text.removesuffix("s") if word.plural else text)

    def _senses(self, lemma: str, part: Part, least: float = _COMMON) -> list[Synset]:
        return list(self._wordnet.common_senses(lemma, part, least))

    def _kinds(self, noun: str) -> frozenset[str]:
        """Those of `_KINDS` that a noun usually is, and "maybe person" or "maybe place" if a rarer sense is one."""
        every = self._wordnet.senses(noun, "noun")
        senses = [sense for sense in every if not self._wordnet.related(sense, "@i")][:7]
        if not senses:
            return frozenset({"maybe place"} if every and "place" in self._kinds_of(every[0]) else ())
        each = [self._kinds_of(sense) for sense in senses]
        common = [kinds for sense, kinds in zip(senses, each, strict=True) if sense in self._senses(noun, "noun")]
        seldom = self._wordnet.frequency(noun, "noun") < _SELDOM  # the order of its senses then says little
        found = set(each[0]).union(
            *(kinds - {"person", "animal", "place"} for kinds in (each[:5] if seldom else common))
        )
        if not each[0] & {"container", "furniture", "vehicle"} and any("place" in kinds for kinds in common):
            found.add("place")
        if (
            seldom
            and "person" in found
            and noun.endswith(("er", "or"))
            and any("device" in kinds for kinds in each[:3])
        ):
            found.remove("person")
        if seldom and "physical" not in each[0] and any("animal" in kinds for kinds in each[:3]):
            found.add("animal")
        found |= {f"maybe {kind}" for kind in ("person", "place") if any(kind in kinds for kinds in each)}
        if any(sense.category in _TANGIBLE for sense in senses[:4]):
            found.add("physical")
        if "physical" not in found and senses[0].category not in ("noun.communication", "noun.quantity"):
            found.add("abstract")
        return frozenset(found - {"device"})

    def _kinds_of(self, sense: Synset) -> set[str]:
        above = {ancestor.words[0].replace(" ", "_") for ancestor in self._wordnet.ancestors(sense)}
        kinds = {kind for kind, roots in _KINDS.items() if roots & above}
        return kinds | {kind for kind in ("person", "animal") if sense.category == f"noun.{kind}"}

    def _hypernyms(self, noun: str, commonest: int = 3) -> frozenset[str]:
        senses = self._wordnet.senses(noun, "noun")[:commonest]
        return frozenset(word for sense in senses for above in self._wordnet.ancestors(sense) for word in above.words)

    def is_part(self, name: str, whole: str) -> bool:
        """Whether WordNet has one named place inside another, as it has London in England."""
        found = self._wordnet.senses(name, "noun")
        queue = list(found)
        for sense in queue:
            queue += (other for other in self._wordnet.related(sense, "#p") if other not in queue)
        return any(whole in sense.words for sense in queue[len(found) :])

    def _actions(self, verb: str, particle: str | None = None) -> frozenset[str]:
        """What a verb can do, as in `_CLASSES` and `_FINER`, and its first sense's category, such as "verb.motion".

        A verb in none of those classes takes after its synonyms and hypernyms.
        """
        if particle:
            return self.actions(verb) | (self.actions(f"{verb} {particle}") & {"go", "give", "vanish", "appear"})
        senses = self._senses(verb, "verb")
        found = {action for action in _CLASSES if verb in self._members(action)}
        if senses and not found:
            near = {sense.words[0] for sense in (senses[0], *self._wordnet.related(senses[0], "@"))}
            found = {action for action in ("go", "give", "get", "put", "consume") if near & self._members(action)}
        if senses and senses[0].category in ("verb.motion", "verb.possession"):
            found -= {"say", "search", "make"}
        if any(sense.category == "verb.motion" for sense in senses):
            found.add("go")
        found |= {action for action, verbs in _FINER.items() if verb in verbs}
        return frozenset(found | {sense.category for sense in senses[:1]})

    def _synonyms(self, lemma: str, part: Part) -> frozenset[str]:
        """The words of its common senses and of those just above them."""
        senses = self._senses(lemma, part, 0.1)
        near = [other for sense in senses for other in self._wordnet.related(sense, "@" if part == "verb" else "&")]
        return frozenset(word for sense in (*senses, *near) for word in sense.words) | {lemma}

    def _antonyms(self, lemma: str, part: Part) -> frozenset[str]:
        senses = self._senses(lemma, part, 0.1)
        return frozenset(word for sense in senses for word, _ in self._wordnet.related_words(sense, lemma, "!"))

    def _attribute(self, adjective: str) -> str | None:
        """What an adjective gives the value of: "color" for "green", "size" for "big"."""
        above = [other for sense in self._wordnet.senses(adjective, "noun") for other in self._wordnet.ancestors(sense)]
        alike = [
            other for sense in self._wordnet.senses(adjective, "adj")[:2] for other in self._wordnet.related(sense, "&")
        ]
        if any(sense.words[0].removesuffix(" color") in ("chromatic", "achromatic") for sense in (*above, *alike)):
            return COLOR
        for sense in self._senses(adjective, "adj")[:1]:
            for head in (sense, *self._wordnet.related(sense, "&")[:1]):
                if nouns := self._wordnet.related(head, "="):
                    return nouns[0].words[0]
        return None
