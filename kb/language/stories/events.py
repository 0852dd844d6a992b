"""Every clause is kept as an event, whatever else is made of it, so that it can be asked who did what."""

from dataclasses import replace
from functools import lru_cache

from kb.language.stories.chunks import Phrase
from kb.language.stories.frames import Frame
from kb.language.stories.scenes import Ref, Scene
from kb.language.stories.things import values
from kb.language.stories.vocabulary import Vocabulary
from reasoning.names import KEY_CHARACTERS
from reasoning.world.model import AT, EVENT, Fact, World
from reasoning.world.relations import DIRECTIONS

SUBJECT, OBJECT, VERB, WHEN, BECAUSE, QUALITY = "subject", "object", "verb", "when", "because", "quality"
NEGATED, EITHER = "negated", "either"
GUESSED = "pronoun"  # the `detail` of a role that a pronoun filled
VALUE = "value"  # the tag of a thing that is only words: a time, a reason or an adjective


# A role must not share its name with a relation between things.
_STORED = {"": "to", AT: "located at", **{direction: f"{direction} of" for direction in DIRECTIONS}}
_ROLES = {stored: role for role, stored in _STORED.items() if role}


def parts(world: World, event: str) -> list[tuple[str, Fact]]:
    """An event's roles, each with the fact that fills it."""
    return [(_ROLES.get(fact.relation, fact.relation), fact) for fact in world.about(event) if fact.until is None]


def complete(scene: Scene, vocabulary: Vocabulary) -> Scene:
    """ "Bo isn't", "so does Ada": a bare auxiliary repeats the event before, for another subject."""
    world, frame = scene.world, scene.frame
    echo = {"so", "neither", "nor"} & set(frame.markers) and not scene.subjects
    subjects = scene.objects if echo else scene.subjects
    bare = frame.verb in ("be", "do", "have") and not (scene.roles or frame.attributes or frame.particles or frame.existential or frame.times or (frame.objects and not echo))
    last = world.focus.get("event")
    if not (bare and subjects and last) or "to" in frame.markers or "or" in frame.markers:
        return scene
    tags = world.tags(last)
    told = [(role, Ref(fact.object, Phrase(world.name(fact.object), determiner="the"))) for role, fact in parts(world, last)]
    passive = not any(role == SUBJECT for role, _ in told)
    negated = frame.negated or "nor" in frame.markers or any(ref.absent for ref in subjects)
    if negated == (NEGATED in tags) and not echo and not {"too", "also", "either"} & set(frame.adverbs):
        return scene
    full = replace(frame, verb=min(values(tags, "verb:")), passive=passive, words=frame.words | values(tags, "says:"), negated=frame.negated or "nor" in frame.markers)
    full.attributes = [world.name(ref.key) for role, ref in told if role == QUALITY]
    objects = subjects if passive else [ref for role, ref in told if role == OBJECT]
    roles = [part for part in told if part[0] not in (SUBJECT, OBJECT, VERB, WHEN, BECAUSE, QUALITY)]
    return Scene(world, full, vocabulary.actions(full.verb), [] if passive else subjects, objects, roles)


def record(scene: Scene) -> None:
    world, frame = scene.world, scene.frame
    key = f"event:{len(world.things)}"
    absent = any(ref.absent for ref in (*scene.subjects, *scene.objects))
    world.introduce(key, frame.text, _tags(frame, absent))
    world.focus["event"] = key
    filled = [(SUBJECT, ref) for ref in scene.subjects] + [(OBJECT, ref) for ref in scene.objects] + scene.roles
    for role, ref in filled:
        world.link(key, _STORED.get(role, role), ref.key, ref.count, GUESSED if ref.phrase.pronoun in ("it", "they", "he", "she") and not ref.phrase.of else None)
    for time in frame.times:
        world.link(key, WHEN, value(world, time.text))
    for adjective in frame.attributes:
        world.link(key, QUALITY, value(world, adjective))
    if frame.reason:
        world.link(key, BECAUSE, value(world, frame.reason))
    if not (filled or frame.times or frame.attributes):
        world.link(key, VERB, value(world, frame.verb))


def value(world: World, text: str) -> str:
    """The thing that stands for these words."""
    key = f"={text}" if len(text) < KEY_CHARACTERS else f"={len(world.things)}"
    if key not in world.things:
        world.introduce(key, text, frozenset({VALUE}))
    return key


@lru_cache(maxsize=50_000)
def _tags(frame: Frame, absent: bool) -> frozenset[str]:
    tags = {EVENT, f"verb:{frame.verb}", f"tense:{frame.tense}", f"mood:{frame.modality}"}
    tags |= {f"says:{word}" for word in (*frame.words, *frame.particles, *frame.adverbs)}
    tags |= {tag for tag, holds in ((NEGATED, frame.negated != absent), (EITHER, frame.either)) if holds}
    return frozenset(tags | {f"link:{marker}" for marker in frame.markers if marker not in ("and", "but")})
