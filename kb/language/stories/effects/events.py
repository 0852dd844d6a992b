"""Every clause is kept as an event, whatever else is made of it, so that it can be asked who did what."""

from dataclasses import replace
from functools import lru_cache

from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT, Ref, Scene
from kb.language.stories.syntax.phrases import Frame, NounPhrase
from reasoning.names import KEY_CHARACTERS
from reasoning.world.model import AT, EVENT, Fact, World
from reasoning.world.relations import DIRECTIONS

VERB, WHEN, BECAUSE, QUALITY = "verb", "when", "because", "quality"  # roles that words fill, and not things
WORDED = (VERB, WHEN, BECAUSE, QUALITY)
NEGATED, EITHER = "negated", "either"  # an event's tags, besides "verb:", "tense:", "mood:", "says:" and "link:"
PLACED = "placed"  # the tag of an event that said where a thing is, or who has it
IDLE = "idle"  # the tag of an event that happened, and of which no fact came
GUESSED = "pronoun"  # the `detail` of a role that a pronoun filled

# A role must not share its name with a relation between things.
_STORED = {"": "to", AT: "located at", **{direction: f"{direction} of" for direction in DIRECTIONS}}
_ROLES = {stored: role for role, stored in _STORED.items() if role}


def record(scene: Scene) -> str:
    """The new event's key."""
    world, frame = scene.world, scene.frame
    key = world.focus["event"] = f"event:{len(world.things)}"
    world.introduce(key, frame.text, _tags(frame, any(ref.absent for ref in (*scene.subjects, *scene.objects))))
    filled = [(SUBJECT, ref) for ref in scene.subjects] + [(OBJECT, ref) for ref in scene.objects] + scene.roles
    for role, ref in filled:
        guessed = ref.phrase.pronoun in ("it", "they", "he", "she")
        number = ref.phrase.number if "old" in frame.attributes else ref.count  # years are not otherwise counted
        world.link(key, _STORED.get(role, role), ref.key, number, GUESSED if guessed else None)
    worded = [(WHEN, time.text) for time in frame.times] + [(QUALITY, adjective) for adjective in frame.attributes]
    worded += [(BECAUSE, frame.reason)] if frame.reason else []
    for role, text in worded if worded or filled else [(VERB, frame.verb)]:
        world.link(key, role, value(world, text))
    return key


def parts(world: World, event: str) -> list[tuple[str, Fact]]:
    """An event's roles, each with the fact that fills it."""
    return [(_ROLES.get(fact.relation, fact.relation), fact) for fact in world.about(event) if fact.until is None]


def value(world: World, text: str) -> str:
    """The thing that stands for these words."""
    key = f"={text}" if len(text) < KEY_CHARACTERS else f"={len(world.things)}"
    if key not in world.things:
        world.introduce(key, text, frozenset({t.VALUE}))
    return key


def complete(scene: Scene, dictionary: Dictionary) -> Scene:
    """ "Bo isn't", "so does Ada": a bare auxiliary repeats the event before, for another subject."""
    world, frame = scene.world, scene.frame
    inverted = not scene.subjects and not {"so", "nor"}.isdisjoint(frame.markers)
    subjects = scene.objects if inverted else scene.subjects
    says_more = scene.roles or frame.attributes or frame.particles or frame.times or (frame.objects and not inverted)
    last = world.focus.get("event")
    if says_more or not (subjects and last) or frame.existential or not {"to", "or"}.isdisjoint(frame.markers):
        return scene
    tags, negated = world.tags(last), frame.negated or "nor" in frame.markers
    contrasts = (negated or any(ref.absent for ref in subjects)) != (NEGATED in tags)
    if not (contrasts or inverted or {"too", "also", "either"}.intersection(frame.adverbs)):
        return scene
    told = [
        (role, Ref(world, f.object, NounPhrase(world.name(f.object), determiner="the")))
        for role, f in parts(world, last)
    ]
    passive = all(role != SUBJECT for role, _ in told)
    full = replace(
        frame,
        verb=min(t.values(tags, "verb:"), default=frame.verb),
        attributes=[ref.phrase.text for role, ref in told if role == QUALITY],
        words=frame.words | t.values(tags, "says:"),
        passive=passive,
        negated=negated,
    )
    objects = subjects if passive else [ref for role, ref in told if role == OBJECT]
    roles = [(role, ref) for role, ref in told if role not in (SUBJECT, OBJECT, *WORDED)]
    return Scene(world, full, dictionary.actions(full.verb), [] if passive else subjects, objects, roles)


@lru_cache(maxsize=50_000)
def _tags(frame: Frame, absent: bool) -> frozenset[str]:
    flags = {EVENT: True, NEGATED: frame.negated != absent, EITHER: frame.either}
    return frozenset(
        {f"verb:{frame.verb}", f"tense:{frame.tense}", f"mood:{frame.modality}"}
        | {f"says:{word}" for word in (*frame.words, *frame.particles, *frame.adverbs)}
        | {f"link:{marker}" for marker in frame.markers if marker not in ("and", "but")}
        | {tag for tag, holds in flags.items() if holds}
    )
