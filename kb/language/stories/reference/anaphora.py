"""A pronoun in its clause: the clause's other phrases and its verb narrow down who is meant."""

from collections.abc import Collection

from kb.language.lexicon import words as w
from kb.language.stories.reference import pronouns
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, OWNER, SUBJECT, Scene
from kb.language.stories.syntax.phrases import NounPhrase
from reasoning.world import places
from reasoning.world.model import AT

HANDLING = ("have", "give", "put", "hold", "carry", "send", "throw")


def pronoun_keys(
    phrase: NounPhrase, scene: Scene, role: str, handled: str | None, besides: Collection[str]
) -> list[str]:
    """What a pronoun stands for. `handled` is the clause's object, when that is known before its subject."""
    world, pronoun = scene.world, phrase.pronoun or ""
    if pronoun in ("there", "here"):
        return _there(scene) if pronoun == "there" else _here(scene)
    if pronoun in w.QUANTIFIERS:
        t.add(world, pronoun, t.VAGUE)
        return [pronoun]
    if pronoun == "we" and (party := next((keys for keys in pronouns.groups(world) if "i" in keys and keys[1:]), None)):
        return party
    if pronoun in pronouns.SPEAKERS:  # "I" am among "us", so the two are followed as one
        pronoun = next((key for key in ("i", "we") if key in world.things and pronoun != "you"), pronoun)
        world.introduce(pronoun, pronouns.SPEAKERS[pronoun], frozenset({t.PERSON, t.SPEAKER}))
        return [pronoun]
    reflexive = (
        role == OWNER
        or (role in ("left", "right") and phrase.text in w.POSSESSIVES and bool(scene.objects))
        or phrase.reflexive
        or (role == "with" and pronoun != "it")
    )
    found = pronouns.antecedents(
        world,
        pronoun,
        subject=role in (SUBJECT, OWNER, "to"),
        besides=() if reflexive else [*besides, *_others(scene)],
        prefer=lambda key: _suits(key, scene, role, handled),
    )
    if (
        pronoun == "it"
        and role == SUBJECT
        and scene.does("say")
        and not scene.frame.passive
        and not _can_speak(scene, found)
    ):
        t.add(world, pronoun, t.PHYSICAL)  # "it said": a firm or the like, and not the apple of the sentence before
        return [pronoun]
    if pronoun in t.GENDERS and not found:
        t.add(world, pronoun, t.PERSON, pronoun)
        return [pronoun]
    if pronoun in t.GENDERS and not world.tags(found[0]) & t.GENDERS:
        t.add(world, found[0], pronoun, t.GUESSED_GENDER)
    return found


def _can_speak(scene: Scene, keys: Collection[str]) -> bool:
    world = scene.world
    return any(
        t.ANIMAL in world.tags(key) or (world.tags(key) & {t.GROUP, t.LABEL} and not world.toward(key, AT))
        for key in keys
    )


def _others(scene: Scene) -> list[str]:
    """Those in the clause already, and the farmer of "the farmer's wife gave her"."""
    world = scene.world
    keys = [ref.key for ref in (*scene.subjects, *scene.objects)]
    owned = [ref for ref in scene.subjects if (owner := ref.phrase.owner) and not (owner.pronoun or owner.named)]
    return keys + [owner for ref in owned for owner in t.values(world.tags(ref.key), "owner:")]


def _suits(key: str, scene: Scene, role: str, handled: str | None) -> float:
    """How well a thing fits its part: who gives something away had it, and what is handled is something that moves."""
    world, frame = scene.world, scene.frame
    if role == SUBJECT and not frame.passive:
        if t.is_animate(world, key):
            return 1.4 * (handled is not None and places.holder_of(world, handled) == key)
        return -1.0 if frame.objects and scene.verb not in ("be", "have") else -0.01 * scene.does("go")
    if role in (SUBJECT, OBJECT) and (scene.does(*HANDLING, "get") or any(name in w.GOALS for name, _ in frame.roles)):
        return bool(places.whereabouts(world, key)) and not t.is_site(world, key)
    return 0


def _there(scene: Scene) -> list[str]:
    """The last place named. When the doer handles something it is their own place, which needs no saying."""
    world = scene.world
    known = any(ref.phrase.named or places.place_of(world, ref.key) for ref in scene.subjects)
    if scene.does("get") or (scene.objects and known and not scene.does("carry", "send")):
        return []
    own = {ref.key for ref in (*scene.subjects, *scene.objects)}
    for fact in places.whereabouts(world, scene.subjects[0].key) if scene.subjects and not scene.objects else ():
        if fact.relation == AT and ("still" in scene.frame.adverbs or world.sentence - 1 in fact.sentences):
            return [fact.object]
    others = [key for key in pronouns.recent(world, 2) if key not in own]
    return [key for key in others if t.is_place(world, key) or world.tags(key) & {t.CONTAINER, t.FURNITURE}][:1]


def _here(scene: Scene) -> list[str]:
    """Where a floor plan has got to."""
    world = scene.world
    things = [
        key for key in pronouns.recent(world) if not t.is_animate(world, key) and key not in pronouns.recent(world, 0)
    ]
    named = [key for key in pronouns.recent(world) if t.is_place(world, key)]
    return [key for key in (world.focus.get("plan"), *things[:1], *named) if key][:1]
