"""Resolving each phrase of a sentence's frames to things, old or new."""

from collections.abc import Iterable, Sequence

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference import anaphora, ellipsis, pronouns
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, OWNER, SUBJECT, Ref, Scene
from kb.language.stories.reference.things import Things
from kb.language.stories.syntax.phrases import Frame, NounPhrase
from reasoning.world import places
from reasoning.world.model import STOCK, World

_DEFINITE = w.wordset("the this that these those other both")
_WHOLE_CLASS = (None, "all", "every", "each", "any", "no")
_REMAINDERS = w.wordset("rest remainder lot")
_VAGUE_NOUNS = w.wordset("thing item object stuff")
_SUBORDINATE = w.wordset("because although though until since as while")
_OCCASIONS = w.wordset("until till during since")


class SceneBuilder:
    """For one sentence. A phrase that two of its clauses share is resolved once."""

    def __init__(self, world: World, things: Things, dictionary: Dictionary) -> None:
        self._world = world
        self._things = things
        self._dictionary = dictionary
        self._done: dict[NounPhrase, list[Ref]] = {}
        self._named_subjects: list[Ref] = []
        self._last_subjects: list[Ref] = []
        self._leading: list[str] | None = None  # the subjects of the sentence before

    def scene(self, frame: Frame) -> Scene:
        scene = Scene(self._world, frame, self._dictionary.actions(frame.verb, *frame.particles[:1]))
        if frame.tangled and self._leading is None:
            self._leading = pronouns.recent(self._world, 1, pronouns.SUBJECT)
        if frame.passive:
            scene.objects = self._side(frame.objects, scene, SUBJECT, pronouns.SUBJECT)
            scene.subjects = self._side(frame.subjects, scene, SUBJECT, pronouns.SUBJECT - 0.1)
        else:
            scene.subjects = self._side(frame.subjects, scene, SUBJECT, pronouns.SUBJECT)
            feature = frame.verb == "have" and not any(ref.animate for ref in scene.subjects)  # "the tin has a lid"
            scene.objects = self._side(frame.objects, scene, OBJECT, pronouns.OBJECT - 1.5 * feature)
        for name, phrase in frame.roles:
            refs = self._resolve(phrase, scene, name)
            scene.roles += [(name, ref) for ref in refs]
            receives = name == "to" and bool(scene.objects) and any(ref.animate for ref in refs)
            self._mention([] if frame.either or name in _OCCASIONS else refs, pronouns.RECEIVER * receives)
        if len(listed := scene.under(("with",))) > 1 and not frame.either:
            self._mention(listed, pronouns.OTHER)
        for subject in scene.subjects:
            self._learn_from_subject(subject, scene)
        if scene.subjects and (companions := [ref for ref in scene.under(("with",)) if ref.animate]):
            self._mention([*scene.subjects, *companions], pronouns.SUBJECT)
        self._last_subjects = scene.subjects
        scene.guessed = frame.tangled and self._reaches_back(scene)
        return scene

    def _reaches_back(self, scene: Scene) -> bool:
        """Whether a pronoun means something that is not in its sentence, nor the one person who led the last."""
        named = {ref.key for phrase, refs in self._done.items() if not phrase.pronoun for ref in refs}
        if self._leading and len(self._leading) == 1:
            named.update(
                ref.key for ref in scene.subjects if ref.key in self._leading and ref.phrase.pronoun in t.GENDERS
            )
        return any(
            ref.key not in named and not ref.tagged(t.SPEAKER, t.VAGUE) for ref in (*scene.subjects, *scene.objects)
        )

    def _side(self, phrases: Sequence[NounPhrase], scene: Scene, role: str, prominence: float) -> list[Ref]:
        refs: list[Ref] = []
        for phrase in phrases:
            if phrase.owner and phrase.owner.pronoun:  # "Ada and *her* son"
                self._mention(refs[-1:], prominence)
            refs += self._resolve(phrase, scene, role)
        if role == SUBJECT or scene.verb != "be":
            aside = scene.frame.start > 0 and not _SUBORDINATE.isdisjoint(scene.frame.markers)
            away = scene.verb == "be" and scene.frame.negated and scene.particle("in")  # "the boss was not in"
            self._mention(refs, -prominence if away else prominence / 4 if aside else prominence)
        return refs

    def _mention(self, refs: Sequence[Ref], prominence: float) -> None:
        keys = [ref.key for ref in refs if not ref.absent]
        for key in keys:
            pronouns.mention(self._world, [key], prominence)
        if len(keys) > 1:
            pronouns.mention(self._world, keys, prominence)

    def _learn_from_subject(self, ref: Ref, scene: Scene) -> None:
        """What acts is someone; and the named subjects of one sentence are a group, for a later "they"."""
        world = self._world
        if ref.is_place:
            world.focus["place"] = ref.key
        handles = bool(scene.objects) and scene.does("give", "get", "say", "carry", "put", "send")
        acts = ref.tagged(t.MAYBE_PERSON) and (handles or scene.does("go")) and not places.whereabouts(world, ref.key)
        if acts and not ref.tagged(t.PLACE, t.ANIMAL, t.VEHICLE, t.CONTAINER):
            t.add(world, ref.key, t.PERSON)
        if ref.phrase.named and all(ref.key != other.key for other in self._named_subjects):
            self._named_subjects.append(ref)
            if len(self._named_subjects) > len(scene.subjects):
                pronouns.mention(world, [each.key for each in self._named_subjects], pronouns.SUBJECT)

    def _resolve(self, phrase: NounPhrase, scene: Scene, role: str) -> list[Ref]:
        if phrase not in self._done:
            self._done[phrase] = self._refs(phrase, scene, role)
        return self._done[phrase]

    def _as(self, phrase: NounPhrase, keys: Iterable[str]) -> list[Ref]:
        return [Ref(self._world, key, phrase) for key in keys]

    def _refs(self, phrase: NounPhrase, scene: Scene, role: str) -> list[Ref]:
        if phrase.alias and (owner := phrase.alias.owner) and owner.named:  # "*Ravi's* sister, Nina"
            self._resolve(owner, scene, OWNER)
        if phrase.named and not phrase.determiner:
            return self._as(phrase, [self._named(phrase)])
        if phrase.generic and (phrase.condition or phrase.pronoun or "else" in phrase.words):
            return self._as(phrase, [self._rule(phrase, scene)])
        if phrase.pronoun and not phrase.of:
            return self._as(phrase, self._pronoun(phrase, scene, role))
        gathers = phrase.head in _VAGUE_NOUNS and phrase.determiner in ("other", "both", "all")
        gathers |= phrase.determiner == "other" and phrase.plural
        if not phrase.head or phrase.head in _REMAINDERS or gathers:
            return self._elliptic(phrase, scene, role)
        owners = self._resolve(phrase.owner, scene, OWNER) if phrase.owner else []
        self._mention(owners, pronouns.OBJECT if role == SUBJECT else pronouns.OTHER)
        return [self._described(phrase, owners[0].key if owners else None, scene, role)]

    def _named(self, phrase: NounPhrase) -> str:
        world = self._world
        key = self._things.find(world, phrase)
        if key is None:
            return self._things.create(world, phrase)
        tags = self._things.tags(phrase)
        if not tags <= world.tags(key):
            world.introduce(key, phrase.text, tags if t.NAMED in world.tags(key) else tags - {t.NAMED})
        return key

    def _rule(self, phrase: NounPhrase, scene: Scene) -> str:
        """A class with a condition on its members. The tag "else" is for what no earlier rule took in."""
        for other in phrase.tests:
            self._resolve(other, scene, "of")
        tags = {t.RULE, *(f"if:{stem}" for stem in phrase.condition)}
        tags |= {word if word == "else" else f"noun:{word}" for word in phrase.words}
        if phrase.pronoun in w.EVERYONE | {"nobody"} or self._dictionary.kinds(phrase.head) & {t.PERSON, t.GROUP}:
            tags.add(t.PERSON)
        key = f"rule:{len(self._world.things)}"
        self._world.introduce(key, " ".join([phrase.text.lower(), *phrase.condition]), frozenset(tags))
        return key

    def _pronoun(self, phrase: NounPhrase, scene: Scene, role: str) -> list[str]:
        governed = role == SUBJECT and phrase.text in ("him", "her", "them")  # "she saw *him* leave"
        besides = [ref.key for ref in self._last_subjects] if governed else []
        return anaphora.pronoun_keys(phrase, scene, role, self._handled(scene) if role == SUBJECT else None, besides)

    def _handled(self, scene: Scene) -> str | None:
        """The known thing that a clause's subject holds or parts with."""
        if not scene.frame.objects or not scene.does(*anaphora.HANDLING):
            return None
        phrase = scene.frame.objects[0]
        if phrase in self._done:
            return next((ref.key for ref in self._done[phrase]), None)
        if phrase.pronoun in ("it", "they"):
            return next(iter(pronouns.antecedents(self._world, phrase.pronoun, subject=False)), None)
        return self._things.find(self._world, phrase) if phrase.head and phrase.determiner in ("the", None) else None

    def _described(self, phrase: NounPhrase, owner: str | None, scene: Scene, role: str) -> Ref:
        world, things = self._world, self._things
        definite = phrase.determiner in _DEFINITE or (phrase.determiner == "all" and not phrase.generic)
        if role == OBJECT and scene.verb == "be" and not definite and phrase.number is None:
            return Ref(world, things.kind(world, phrase), phrase)
        if definite and (key := things.find(world, phrase, owner)) and not _set_apart(phrase, key, scene):
            if phrase.plural and t.PLURAL not in world.tags(key):
                t.add(world, key, t.SEVERAL)
            one_of = {t.KIND, t.PLURAL} <= world.tags(key) and not phrase.plural and bool(world.toward(key, STOCK))
            return Ref(world, key, phrase, 1 if one_of else None)
        if phrase.head in w.DURATIONS and not (definite and phrase.plural):  # "the minutes" are a thing
            return Ref(world, things.kind(world, phrase), phrase)
        if phrase.number is not None:
            return self._counted(phrase)
        if phrase.determiner in _WHOLE_CLASS and not phrase.named:
            known = None if phrase.generic or phrase.determiner == "no" else things.find(world, phrase)
            located = role in ("in", "at", "to") and not phrase.plural and self._may_be_place(phrase)
            return Ref(
                world, things.find_kind(world, phrase) or known or things.kind(world, phrase, located=located), phrase
            )
        extra = [f"owner:{owner}"] * bool(owner) + [t.PASSING] * scene.frame.tangled
        return Ref(world, things.create(world, phrase, extra, located=self._locates(phrase, scene, role)), phrase)

    def _may_be_place(self, phrase: NounPhrase) -> bool:
        return t.MAYBE_PLACE in self._dictionary.kinds(phrase.head)

    def _locates(self, phrase: NounPhrase, scene: Scene, role: str) -> bool:
        """Whether the phrase says where something is or goes, as against who gets it or is looked at."""
        transitive = bool(scene.frame.objects)
        if role == "to":
            return self._may_be_place(phrase) and not scene.does("give") if transitive else scene.does("go")
        if role in ("at", "on"):
            return not scene.does("say", "search") and (not transitive or phrase.named or self._may_be_place(phrase))
        return role in w.INSIDE or role in w.GOALS

    def _counted(self, phrase: NounPhrase) -> Ref:
        world = self._world
        key = world.focus["counted"] = self._things.kind(world, phrase)
        count = 1 if phrase.number is None else phrase.number
        if count == 1:
            t.add(world, key, t.SINGLY)
        return Ref(world, key, phrase, count)

    def _elliptic(self, phrase: NounPhrase, scene: Scene, role: str) -> list[Ref]:
        world = self._world
        if phrase.of and (phrase.of.head or phrase.of.pronoun):
            return self._some_of(phrase, phrase.of, scene, role)
        if (meant := ellipsis.meant(world, phrase, subject=role == SUBJECT or scene.verb == "be")) is not None:
            return [Ref(world, key, phrase, count) for key, count in meant]
        full = ellipsis.completed(world, phrase, subject=role == SUBJECT)
        if full and full.owner and (owners := self._resolve(full.owner, scene, OWNER)):  # each owner has their own
            tag = f"owner:{owners[0].key}"
            own = [key for key in world.tagged(tag) if f"head:{full.head}" in world.tags(key)]
            return self._as(full, own[-1:] or [self._things.create(world, full, [tag])])
        return self._refs(full, scene, role) if full else []

    def _some_of(self, phrase: NounPhrase, whole: NounPhrase, scene: Scene, role: str) -> list[Ref]:
        world = self._world
        refs = self._resolve(whole, scene, role)
        if len(refs) == 1 and (phrase.number is not None or phrase.pronoun in w.NOBODY):
            world.focus["counted"] = refs[0].key
            return [Ref(world, refs[0].key, phrase, phrase.number)]
        return self._as(phrase, (ref.key for ref in refs)) if phrase.number in (None, len(refs)) else []


def _set_apart(phrase: NounPhrase, key: str, scene: Scene) -> bool:
    """Things that are being compared are different things: "the box" is then not "the box of nails"."""
    tags = scene.world.tags(key)
    comparing = scene.verb == "fit" or any(name.endswith(" than") for name, _ in scene.frame.roles)
    return comparing and not phrase.of and t.DEFINITE in tags and any(" of " in name for name in t.values(tags, "the:"))
