"""A frame with each of its phrases resolved to things of the story."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kb.language.stories import pronouns
from kb.language.stories import words as w
from kb.language.stories.chunks import Phrase
from kb.language.stories.frames import Frame
from kb.language.stories.things import DEFINITE, KIND, NAMED, PLURAL, RULE, Things, is_animate, is_place, signature, values
from kb.language.stories.vocabulary import Vocabulary
from reasoning.world import holdings, places
from reasoning.world.model import AT, STOCK, World

_WHOLES = w.words("rest remainder lot")
_VAGUE = w.words("thing item object stuff")
_SUBORDINATE = w.words("because although though until since as")
_PARTS = w.words("corner end side back front top bottom middle centre center edge foot floor")


class Ref(NamedTuple):
    key: str
    phrase: Phrase
    count: float | None = None  # when the phrase means some number of a kind, and no particular ones

    @property
    def absent(self) -> bool:
        """ "no wallet", "nobody"."""
        return self.phrase.determiner in ("no", "neither") or self.phrase.pronoun in w.NOBODY


@dataclass(slots=True)
class Scene:
    world: World
    frame: Frame
    actions: frozenset[str]  # what its verb can do: see `vocabulary.ACTIONS`
    subjects: list[Ref] = field(default_factory=list)
    objects: list[Ref] = field(default_factory=list)
    roles: list[tuple[str, Ref]] = field(default_factory=list)

    def under(self, names: Collection[str]) -> list[Ref]:
        return [ref for name, ref in self.roles if name in names]


class Resolver:
    """Resolves the frames of one sentence. A phrase that two clauses share is resolved once."""

    def __init__(self, world: World, things: Things, vocabulary: Vocabulary) -> None:
        self._world = world
        self._things = things
        self._vocabulary = vocabulary
        self._done: dict[Phrase, list[Ref]] = {}
        self._subjects: list[Ref] = []
        self._doers: list[str] = []  # the subjects of the clause before

    def scene(self, frame: Frame) -> Scene:
        phrasal = self._vocabulary.actions(f"{frame.verb} {frame.particles[0]}") if frame.particles else frozenset()
        scene = Scene(self._world, frame, self._vocabulary.actions(frame.verb) | (phrasal & {"give", "vanish", "appear"}))
        if frame.passive:
            scene.objects = self._side(frame.objects, scene, pronouns.SUBJECT)
            scene.subjects = self._side(frame.subjects, scene, pronouns.SUBJECT - 0.1)
        else:
            scene.subjects = self._side(frame.subjects, scene, pronouns.SUBJECT)
            scene.objects = self._side(frame.objects, scene, pronouns.OBJECT)
        for name, phrase in frame.roles:
            refs = self._resolve(phrase, scene, name)
            scene.roles += [(name, ref) for ref in refs]
            self._mention([] if frame.either else refs, pronouns.OTHER)
        self._gather(scene)
        self._doers = [ref.key for ref in scene.subjects]
        companions = [ref for ref in scene.under(("with",)) if is_animate(self._world, ref.key)]
        if companions and scene.subjects:
            self._mention([*scene.subjects, *companions], pronouns.SUBJECT)
        return scene

    def _gather(self, scene: Scene) -> None:
        """The subjects of a sentence's clauses are a group: "Ada is a cook and Bo is a baker; *they* ..."."""
        for ref in scene.subjects:
            if is_place(self._world, ref.key):
                self._world.focus["place"] = ref.key
            acts = scene.actions & {"give", "get", "say", "carry", "put", "send"} and scene.frame.objects or "go" in scene.actions and not scene.frame.passive
            if acts and "maybe person" in self._world.tags(ref.key) and not self._world.tags(ref.key) & {"person", "place", "animal", "vehicle", "container"} and not places.whereabouts(self._world, ref.key):
                self._world.introduce(ref.key, "", frozenset({"person"}))
            if acts and "maybe common" in self._world.tags(ref.key):
                self._world.introduce(ref.key, "", frozenset({"doer"}))
            if ref not in self._subjects and ref.phrase.named:
                self._subjects.append(ref)
                if len(self._subjects) > len(scene.subjects):
                    pronouns.mention(self._world, [each.key for each in self._subjects], pronouns.SUBJECT)

    def _side(self, phrases: Sequence[Phrase], scene: Scene, prominence: float) -> list[Ref]:
        role = "subject" if prominence > pronouns.OBJECT else "object"
        refs = [ref for phrase in phrases for ref in self._resolve(phrase, scene, role)]
        if not (role == "object" and scene.frame.verb == "be"):
            aside = not _SUBORDINATE.isdisjoint(scene.frame.markers) and scene.frame.start > 0
            self._mention(refs, prominence / 2 if aside else prominence)
        return refs

    def _mention(self, refs: Sequence[Ref], prominence: float) -> None:
        keys = [ref.key for ref in refs if not ref.absent]
        for key in keys:
            pronouns.mention(self._world, [key], prominence)
        if len(keys) > 1:
            pronouns.mention(self._world, keys, prominence)

    def _resolve(self, phrase: Phrase, scene: Scene, role: str) -> list[Ref]:
        if phrase not in self._done:
            self._done[phrase] = self._refs(phrase, scene, role)
        return self._done[phrase]

    def _refs(self, phrase: Phrase, scene: Scene, role: str) -> list[Ref]:
        world = self._world
        if phrase.generic and (phrase.condition or phrase.pronoun):
            for other in phrase.tests:
                self._resolve(other, scene, "of")
            return [Ref(self._rule(phrase), phrase)]
        if phrase.pronoun == "none" and phrase.of and phrase.of.plural and not self._things.find(world, phrase.of):
            return [Ref(self._things.kind(world, phrase.of), phrase)]
        if phrase.pronoun and not phrase.of:
            return [Ref(key, phrase) for key in self._pronoun(phrase, scene, role)]
        if not phrase.determiner and phrase.text[0].isupper() and not phrase.named and (known := world.tagged(f"name:{phrase.text.lower()}")):
            return [Ref(known[0], replace(phrase, named=True, generic=False))]
        if phrase.named and not phrase.determiner:
            return [Ref(self._named(phrase), phrase)]
        if phrase.of and phrase.of.number and phrase.of.number > 1 and phrase.number is None and "container" not in self._vocabulary.kinds(phrase.head) and phrase.head:
            return self._resolve(phrase.of, scene, role)  # "a delivery of twenty bags"
        if not phrase.head or phrase.head in _WHOLES or (phrase.head in _VAGUE and phrase.determiner in ("other", "both", "all")):
            return self._elliptic(phrase, scene, role)
        if phrase.of and phrase.head in _PARTS and (role in w.LOCATIVES or role in w.GOALS) and scene.frame.verb != "be":
            return self._resolve(phrase.of, scene, role)
        if phrase.determiner in ("the", "both", "all") and phrase.plural and not self._things.find(world, phrase) and (several := self._things.several(world, phrase)):
            return [Ref(key, replace(phrase, number=None)) for key in several]
        if phrase.owner and phrase.owner.pronoun == "we" and phrase.head in ("team", "party", "group", "crew"):
            return self._refs(phrase.owner, scene, role)
        owners = self._resolve(phrase.owner, scene, "owner") if phrase.owner else []
        self._mention(owners, pronouns.OBJECT if role == "subject" else pronouns.OTHER)
        return [self._described(phrase, owners[0].key if owners else None, scene, role)]

    def _rule(self, phrase: Phrase) -> str:
        """A class with a condition on its members. "Everything else" is what no earlier rule took in."""
        conditions = {f"if:{stem}" for stem in phrase.condition} | ({"else"} if "else" in phrase.words else set())
        key = f"rule:{len(self._world.things)}"
        nouns = {f"noun:{word}" for word in phrase.words if word != "else"}
        people = {"person"} if phrase.pronoun in w.EVERYONE | {"nobody"} or "person" in self._vocabulary.kinds(phrase.head) else set()
        self._world.introduce(key, " ".join([phrase.text.lower(), *phrase.condition]), frozenset({RULE, *conditions, *nouns, *people}))
        return key

    def _named(self, phrase: Phrase) -> str:
        key = self._things.find(self._world, phrase)
        if key is None:
            return self._things.create(self._world, phrase)
        tags = self._things.tags(phrase)
        if not tags <= self._world.tags(key):
            self._world.introduce(key, phrase.text, tags if NAMED in self._world.tags(key) else tags - {NAMED})
        return key

    def _described(self, phrase: Phrase, owner: str | None, scene: Scene, role: str) -> Ref:
        world, things = self._world, self._things
        definite = phrase.determiner in ("the", "this", "that", "these", "those", "other", "both")
        comparing = scene.frame.verb == "fit" or any(name.endswith(" than") for name, _ in scene.frame.roles)
        if role == "object" and scene.frame.verb == "be" and not definite and phrase.number is None:
            return Ref(things.kind(world, phrase), phrase)
        key = things.find(world, phrase, owner) if definite or (phrase.determiner == "all" and not phrase.generic) else None
        if key and comparing and DEFINITE in world.tags(key) and _differs_by_of(phrase, world.tags(key)):
            key = None
        if key and (phrase.number is None or KIND not in world.tags(key) or not owner):
            singly = KIND in world.tags(key) and not phrase.plural and bool(world.toward(key, STOCK)) and PLURAL in world.tags(key)
            return Ref(key, phrase, 1 if singly else None)
        if phrase.head in w.DURATIONS:
            return Ref(things.kind(world, phrase), phrase)
        if phrase.number is not None or (phrase.determiner == "a" and self._stocked(phrase)):
            key = self._stocked(phrase) or things.kind(world, phrase)
            world.focus["counted"] = key
            if (phrase.number or 1) == 1:
                world.introduce(key, phrase.text, frozenset({"counted singly"}))
            return Ref(key, phrase, 1 if phrase.number is None else phrase.number)
        if phrase.determiner in (None, "all", "every", "each", "any", "no") and not phrase.named:
            key = things.find_kind(world, phrase) or (things.find(world, phrase) if not phrase.generic and phrase.determiner != "no" else None)
            return Ref(key or things.kind(world, phrase, located=role in ("in", "at", "to") and not phrase.plural and "maybe place" in self._vocabulary.kinds(phrase.head)), phrase)
        handing = role == "to" and ((bool(scene.frame.objects) and "maybe place" not in self._vocabulary.kinds(phrase.head)) or bool(scene.frame.objects) and "give" in scene.actions or not scene.frame.objects and "go" not in scene.actions)
        located = (role in w.INSIDE | w.GOALS or role in ("at", "on") and (not scene.frame.objects or phrase.named or "maybe place" in self._vocabulary.kinds(phrase.head)) and not scene.actions & {"say", "search"}) and not handing
        return Ref(things.create(world, phrase, [f"owner:{owner}"] if owner else (), located=located), phrase)

    def _stocked(self, phrase: Phrase) -> str | None:
        """The kind that is being counted and that this phrase could be some of: "two coins" of "gold coins"."""
        world = self._world
        kinds = [key for key in world.tagged(f"head:{phrase.head}")[-20:] if world.toward(key, STOCK)]
        fitting = [key for key in kinds if {f"word:{word}" for word in phrase.words} <= world.tags(key)]
        plain = [key for key in kinds if f"kind:{phrase.head}" in world.tags(key)]
        exact = [key for key in fitting if f"kind:{signature(phrase)}" in world.tags(key)]
        fitting = [key for key in fitting if not phrase.of or {f"of:{word}" for word in phrase.of.words} <= world.tags(key)]
        return max(exact or fitting or plain, key=world.last_seen, default=None)

    def _elliptic(self, phrase: Phrase, scene: Scene, role: str) -> list[Ref]:
        """A phrase with no noun of its own: "two", "three of the apples", "the new one", "the others"."""
        world = self._world
        if phrase.of and (phrase.of.head or phrase.of.pronoun):
            whole = self._resolve(phrase.of, scene, role)
            if len(whole) == 1 and (phrase.number is not None or phrase.pronoun in w.NOBODY):
                world.focus["counted"] = whole[0].key
                return [Ref(whole[0].key, phrase, phrase.number)]
            return [Ref(ref.key, phrase) for ref in whole] if phrase.number in (None, len(whole)) else []
        recent = [keys for keys, _, _ in reversed(world.focus.get("recent", ()))]
        if phrase.owner and phrase.number is None and not phrase.words and not phrase.head:
            return self._owned(phrase, recent, scene, role)
        if phrase.determiner == "other" or phrase.head:
            return self._remainder(phrase, recent)
        counted = world.focus.get("counted")
        if phrase.determiner in ("any", "some") and counted:
            return [Ref(counted, phrase)]
        if phrase.number is not None and phrase.determiner not in ("the", "all") and (not phrase.words or (counted and phrase.number > 1)):
            return [Ref(counted, phrase, phrase.number)] if counted else self._another(phrase, recent, scene, role)
        if phrase.number is not None and not phrase.words and not phrase.qualifiers:
            return [Ref(key, phrase) for key in pronouns.group_of(world, int(phrase.number))]
        if role == "subject" or scene.frame.passive:
            recent = [keys for keys, _, prominence in reversed(world.focus.get("recent", ())) if prominence == pronouns.SUBJECT] + recent
        for key in (keys[0] for keys in recent if not is_animate(world, keys[0]) and (phrase.words or phrase.qualifiers)):
            head = next((tag[5:] for tag in sorted(world.tags(key)) if tag.startswith("head:")), None)
            rival = any(name.startswith("word:") and name != f"word:{head}" or name.startswith("of:") for name in world.tags(key))
            if head and rival:
                full = Phrase(f"{phrase.text.removesuffix('s').removesuffix(' one')} {head}", head, (*phrase.words, head), phrase.determiner, qualifiers=phrase.qualifiers)
                return [self._described(full, None, scene, role)]
        return []

    def _owned(self, phrase: Phrase, recent: Sequence[list[str]], scene: Scene, role: str) -> list[Ref]:
        """ "Bo's", after "Ada's suitcase"."""
        world = self._world
        if phrase.owner and role == "object" and scene.frame.verb == "be":  # "it was Ada's"
            owners = self._resolve(phrase.owner, scene, "owner")
            self._mention(owners, pronouns.OBJECT)
            for ref in scene.subjects:
                world.introduce(ref.key, "", frozenset(f"owner:{owner.key}" for owner in owners))
            return []
        if phrase.owner and phrase.owner.head and role in ("to", "at", "from") and scene.frame.verb != "compare":  # "to the baker's"
            house = Phrase(phrase.text, phrase.owner.head, (*phrase.owner.words, "'s"), "the")
            key = self._things.find(world, house) or self._things.create(world, house, located=True)
            return [Ref(key, phrase)]
        for key in (keys[0] for keys in recent if not is_animate(world, keys[0])):
            if key == world.focus.get("counted"):
                return [Ref(key, phrase)]
            if values(world.tags(key), "owner:") and phrase.owner:
                head = min(values(world.tags(key), "head:"))
                return self._refs(Phrase(f"{phrase.text} {head}", head, (head,), "the", plural=PLURAL in world.tags(key), owner=phrase.owner), scene, role)
        return []

    def _another(self, phrase: Phrase, recent: Sequence[list[str]], scene: Scene, role: str) -> list[Ref]:
        """ "Borrowed one", "ate two", where nothing has been counted yet."""
        world = self._world
        for key in (keys[0] for keys in recent if not world.tags(keys[0]) & {NAMED, "speaker", "place"}):
            if phrase.number != 1 and PLURAL in world.tags(key):
                world.focus["counted"] = key
                return [Ref(key, phrase, phrase.number)]
            if phrase.number == 1 and (head := min(values(world.tags(key), "head:"), default=None)) and not is_animate(world, key):
                return [self._described(Phrase(f"a {head}", head, (head,), "a"), None, scene, role)]
        return []

    def _remainder(self, phrase: Phrase, recent: Sequence[list[str]]) -> list[Ref]:
        """Those of the last list that have not been spoken of since."""
        for at, keys in enumerate(recent):
            since = {key for later in recent[:at] for key in later}
            if len(keys) > 1 and (left := [key for key in keys if key not in since]):
                return [Ref(key, phrase) for key in left]
        counted = self._world.focus.get("counted")
        return [Ref(counted, phrase, phrase.number)] if counted else []

    def _pronoun(self, phrase: Phrase, scene: Scene, role: str) -> list[str]:
        world, pronoun = self._world, phrase.pronoun or ""
        if pronoun in ("there", "here"):
            return self._place_meant(pronoun, scene)
        if pronoun in w.EVERYTHING and scene.subjects and (held := holdings.carried(world, scene.subjects[0].key)):
            return list(held.values)
        if pronoun in w.QUANTIFIERS:
            world.introduce(pronoun, pronoun, frozenset({"vague"}))
            return [pronoun]
        pronouns.introduce_speaker(world, pronoun)
        reflexive = role == "owner" or phrase.text.endswith(("self", "selves")) or (role == "with" and pronoun != "it")
        others = [ref.key for ref in (*scene.subjects, *scene.objects)]
        if reflexive and scene.subjects and pronoun in ("he", "she") and len(scene.subjects) == 1:
            tags = world.tags(scene.subjects[0].key)
            if is_animate(world, scene.subjects[0].key) and not tags & {"he", "she", "speaker", PLURAL} - {pronoun}:
                return self._bind([scene.subjects[0].key], pronoun)
        others += [owner for key in others for owner in values(world.tags(key), "owner:") if NAMED not in world.tags(owner) and scene.subjects and (held := scene.subjects[0].phrase.owner) and not held.pronoun]
        if phrase.text in ("him", "her", "them") and role == "subject":  # "saw *him* leave"
            others += self._doers
        prefer = None if role == "owner" else lambda key: self._suits(key, scene, role)
        found = pronouns.antecedents(world, pronoun, subject=role in ("subject", "owner", "to"), besides=() if reflexive else others, prefer=prefer)
        if not found and pronoun in ("he", "she"):
            world.introduce(pronoun, pronoun, frozenset({"person", pronoun}))
            return [pronoun]
        return self._bind(found, pronoun)

    def _bind(self, keys: list[str], pronoun: str) -> list[str]:
        if pronoun in ("he", "she") and not self._world.tags(keys[0]) & {"he", "she"}:
            self._world.introduce(keys[0], keys[0], frozenset({pronoun, "gender guessed"}))
        return keys

    def _suits(self, key: str, scene: Scene, role: str) -> float:
        """How well a thing fits its part: who gives something away had it, and what is put into is a container."""
        world, frame = self._world, scene.frame
        if role == "subject" and not frame.passive:
            if not is_animate(world, key) and frame.roles and not frame.objects and world.about(key, AT) and not is_place(world, key):
                return 0.6
            if not is_animate(world, key):
                return -1.0 if frame.objects and frame.verb not in ("be", "have") and "contain" not in scene.actions else -0.01 * ("go" in scene.actions)
            handled = frame.objects[0] if frame.objects and scene.actions & {"give", "put", "hold", "carry", "send", "throw"} else None
            if handled is None or (handled.determiner not in ("the", None) and not handled.pronoun and handled not in self._done):
                return 0
            themes = [ref.key for ref in self._done[handled]] if handled in self._done else pronouns.antecedents(world, handled.pronoun, subject=False) if handled.pronoun in ("it", "they") else [self._things.find(world, handled)]
            has = bool(themes and themes[0] and places.holder_of(world, themes[0]) == key)
            return 1.4 * (has and not ("get" in scene.actions and not frame.roles and frame.verb not in ("hold", "keep")))
        if role in w.INSIDE or role in ("into", "from"):
            return 1.5 * bool(world.tags(key) & {"container", "place", "furniture", "vehicle"})
        if (role == "object" or frame.passive) and scene.actions & {"give", "put", "hold", "carry", "send", "throw", "get"}:
            held = bool(scene.subjects) and places.holder_of(world, key) == scene.subjects[0].key and "get" not in scene.actions
            return 0.6 * held + 1.0 * bool(places.whereabouts(world, key) and not is_place(world, key)) - 1.5 * ("abstract" in world.tags(key))
        return 0

    def _place_meant(self, pronoun: str, scene: Scene) -> list[str]:
        """ "There" is where the doer is, if they handle something, and otherwise the last place named."""
        world = self._world
        if pronoun == "here":
            earlier = [keys[0] for keys, _, _ in reversed(world.focus.get("recent", ())) if is_place(world, keys[0])]
            own = {ref.key for ref in scene.subjects}
            return [key for key in (world.focus.get("plan"), *earlier) if key and key not in own][:1]
        placed = bool(scene.subjects) and places.place_of(world, scene.subjects[0].key) is not None
        if scene.objects and (placed or scene.subjects and scene.subjects[0].phrase.named) and not scene.actions & {"carry", "send"} or "get" in scene.actions:
            return []
        own = {ref.key for ref in (*scene.subjects, *scene.objects)}
        recent = [keys[0] for keys, at, _ in reversed(world.focus.get("recent", ())) if keys[0] not in own and at >= world.sentence - 2]
        return [key for key in recent if is_place(world, key) or world.tags(key) & {"container", "furniture"}][:1]


def _differs_by_of(phrase: Phrase, tags: frozenset[str]) -> bool:
    """Things that are being compared are different things: "the box" is then not "the box of nails"."""
    return phrase.of is None and any(tag.startswith("the:") and " of " in tag for tag in tags) and (f"head:{phrase.head}" not in tags or phrase.determiner == "the")
