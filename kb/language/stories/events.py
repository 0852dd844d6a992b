"""Every clause is kept as an event, whatever else is made of it, so that it can be asked who did what."""

from functools import lru_cache

from kb.language.stories.frames import Frame
from kb.language.stories.scenes import Scene
from reasoning.names import KEY_CHARACTERS
from reasoning.world.model import EVENT, World

SUBJECT, OBJECT, VERB, WHEN, BECAUSE, QUALITY = "subject", "object", "verb", "when", "because", "quality"
NEGATED, EITHER = "negated", "either"
GUESSED = "pronoun"  # the `detail` of a role that "it" or "they" filled
VALUE = "value"  # the tag of a thing that is only words: a time, a reason or an adjective


def record(scene: Scene) -> None:
    world, frame = scene.world, scene.frame
    key = f"event:{len(world.things)}"
    absent = any(ref.absent for ref in (*scene.subjects, *scene.objects))
    world.introduce(key, frame.text, _tags(frame, absent))
    parts = [(SUBJECT, ref) for ref in scene.subjects] + [(OBJECT, ref) for ref in scene.objects] + scene.roles
    for role, ref in parts:
        world.link(key, role or "to", ref.key, ref.count, GUESSED if ref.phrase.pronoun in ("it", "they") else None)
    for time in frame.times:
        world.link(key, WHEN, value(world, time.text))
    for adjective in frame.attributes:
        world.link(key, QUALITY, value(world, adjective))
    if frame.reason:
        world.link(key, BECAUSE, value(world, frame.reason))
    if not (parts or frame.times or frame.attributes):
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
    tags |= {f"says:{word}" for word in (*frame.words, *frame.particles)}
    tags |= {tag for tag, holds in ((NEGATED, frame.negated != absent), (EITHER, frame.either)) if holds}
    return frozenset(tags | {f"link:{marker}" for marker in frame.markers if marker not in ("and", "but")})
