"""Clauses that say how things are: their classes, qualities, relative positions and sizes."""

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import COLOR, Dictionary
from kb.language.stories.effects.events import value
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene
from kb.language.stories.reference.things import Things
from kb.language.stories.syntax.phrases import NounPhrase
from reasoning.world import operations
from reasoning.world.model import World
from reasoning.world.motives import STATE
from reasoning.world.relations import DIRECTIONS

STACKING = dict.fromkeys(("on", "over", "atop"), "above") | dict.fromkeys(("under", "underneath", "beneath"), "below")
ENDS = {"top": "above", "bottom": "below", "back": "behind", "rear": "behind"} | {
    d: d for d in ("front", "left", "right")
}

_MEASURED = {"weigh": "heavy", "cost": "expensive", "hold": "big"}
_LINKING = w.wordset("be become get feel seem look grow turn remain stay appear paint")
_NOT_PASSED_ON = frozenset({t.DEFINITE, t.PLURAL, t.BARE, t.PLACE, t.NAMED})


def scale(adjective: str) -> str:
    """The relation from a thing to one that has less of this."""
    return {"high": "above", "low": "below"}.get(adjective, f"more {adjective} than")


def compared(comparison: str, verb: str, dictionary: Dictionary) -> tuple[str, bool]:
    """The adjective of "taller", "less heavy" or "(weighs) more", and whether the subject has more of it."""
    first, *rest = comparison.removesuffix(" than").split()
    if first in ("more", "less", "as"):
        return (rest[0] if rest else _MEASURED.get(verb, verb)), first != "less"
    return dictionary.positive(first), True


def relate(scene: Scene, dictionary: Dictionary) -> bool:
    """Positions and comparisons. Whether that is all that the clause says."""
    placed = (
        scene.objects
        and not _distance(scene)
        and scene.verb != "be"
        and not any(name.endswith(" than") for name, _ in scene.roles)
    )
    done = False
    for theme in scene.objects if placed else scene.subjects:
        for name, other in scene.roles:
            if other.key != theme.key:
                done |= _compare(scene, theme, name, other, dictionary) or _position(scene, theme, name, other)
    return done


def _compare(scene: Scene, theme: Ref, name: str, other: Ref, dictionary: Dictionary) -> bool:
    frame = scene.frame
    if name.endswith(" than"):
        adjective, more = compared(name, frame.verb, dictionary)
        if name.startswith("as ") == frame.negated:  # "as tall as" and "not taller than" settle nothing
            _rank(theme, adjective, other, more != frame.negated)
    elif frame.verb == "fit" and (name in w.INSIDE or name in ("into", "through")):
        _rank(theme, "big", other, frame.negated)
    else:
        return False
    return True


def _rank(theme: Ref, adjective: str, other: Ref, more: bool) -> None:
    first, second = (theme.key, other.key) if more else (other.key, theme.key)
    operations.relate(theme.world, first, scale(adjective), second)


def _position(scene: Scene, theme: Ref, name: str, other: Ref) -> bool:
    world, frame = scene.world, scene.frame
    placing = frame.verb == "be" or frame.passive or scene.does("stay", "put")
    if frame.negated or frame.either or not (placing or name in ("front", "behind", "left", "right")):
        return False
    if direction := name if name in DIRECTIONS else _stacked(name, other):
        far = _distance(scene)
        operations.relate(world, theme.key, direction, other.key, *((far.number, far.head) if far else ()))
        if direction in w.COMPASS:
            world.focus["plan"] = theme.key if "onward" in frame.adverbs else other.key
        return name in w.COMPASS or name in ("left", "right") or (other.animate and not scene.objects)
    return False


def _distance(scene: Scene) -> NounPhrase | None:
    """The "ten miles" of "lies ten miles north of the farm"."""
    directed = any(name in DIRECTIONS for name, _ in scene.roles)
    measures = (phrase for phrase in scene.frame.objects if phrase.number and not phrase.determiner)
    return next(measures, None) if directed and scene.subjects and (scene.verb == "be" or scene.does("stay")) else None


def _stacked(name: str, other: Ref) -> str | None:
    return None if name == "on" and other.tagged(t.PLACE, t.NAMED, t.VEHICLE, t.ABSTRACT) else STACKING.get(name)


def classify(scene: Scene, things: Things) -> None:
    """ "Lulu is a frog", "joined as an intern", "Pip the rabbit"."""
    world, frame = scene.world, scene.frame
    for subject in scene.subjects:
        if (alias := subject.phrase.alias) and alias.head:
            operations.classify(world, subject.key, things.kind(world, alias))
        for kind in scene.objects if frame.verb in ("be", "become") else scene.under(("as",)):
            if kind.phrase.named and not subject.phrase.named and not frame.negated:  # "the driver was Ada"
                operations.classify(world, kind.key, subject.key)
                continue
            operations.classify(world, subject.key, kind.key, frame.negated or subject.absent)
            if not frame.negated and kind.phrase.head and not subject.tagged(t.KIND, t.RULE):
                _pass_on(subject, kind, things)


def _pass_on(subject: Ref, kind: Ref, things: Things) -> None:
    """Lulu can now be called "the frog"."""
    world = subject.world
    tags = things.tags(kind.phrase) - _NOT_PASSED_ON
    t.add(world, subject.key, *(tag for tag in tags if not (tag.startswith("the:") and kind.tagged(t.KIND))))


def describe(scene: Scene, dictionary: Dictionary) -> None:
    """Adjectives."""
    frame = scene.frame
    if scene.objects and not (frame.passive or frame.verb in _LINKING):
        return
    for ref in scene.objects if frame.passive or (scene.objects and frame.verb == "paint") else scene.subjects:
        for adjective in frame.attributes:
            _describe(scene, ref, adjective, dictionary)


def _describe(scene: Scene, ref: Ref, adjective: str, dictionary: Dictionary) -> None:
    world, negated = scene.world, scene.frame.negated
    targets = [(name, other) for name, other in scene.roles if name in ("of", "to", "about", "with")]
    for name, other in targets:  # "afraid of wolves"
        operations.describe(world, ref.key, f"{adjective} {name}", other.key, negated)
    if not targets:
        attribute = COLOR if dictionary.attribute(adjective) == COLOR else STATE
        operations.describe(world, ref.key, attribute, value(world, adjective), negated)
    if adjective.startswith("empty") and not negated and ref.count is None:
        empty(world, ref.key)


def empty(world: World, key: str) -> None:
    """It is now known to hold nothing, and is where things or people will next be put "in"."""
    world.focus["container"] = key
    if world.tags(key) & {t.PLACE, t.VEHICLE}:
        world.focus["setting"] = key
    operations.count(world, key, value(world, "anything"), 0)
