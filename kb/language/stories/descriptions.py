"""Clauses that say how things are: their classes, qualities, relative positions and sizes."""

from kb.language.stories import words as w
from kb.language.stories.events import value
from kb.language.stories.scenes import Ref, Scene
from kb.language.stories.things import DEFINITE, KIND, PLACE, PLURAL, Things, is_animate
from kb.language.stories.vocabulary import Vocabulary
from reasoning.world import holdings, operations
from reasoning.world.relations import DIRECTIONS, OPPOSITE

STATE, POSITION, MOST = "state", "position", "foremost in"
ANYTHING = "anything"  # what an empty container has none of
STACKING = {"over": "above", "atop": "above", "on": "above", "under": "below", "underneath": "below", "beneath": "below"}
ENDS = {"top": "above", "bottom": "below", "front": "front", "back": "behind", "rear": "behind", "left": "left", "right": "right"}
_MEASURED = {"weigh": "heavy", "cost": "expensive", "hold": "big"}
_LINKING = w.words("be become get feel seem look grow turn remain stay appear paint")


def scale(adjective: str) -> str:
    return {"high": "above", "low": "below"}.get(adjective, f"more {adjective} than")


def compared(comparison: str, verb: str, vocabulary: Vocabulary) -> tuple[str, bool]:
    """The adjective of "taller", "less heavy" or "(weighs) more", and whether the subject has more of it."""
    first, *rest = comparison.split()
    if first in ("more", "less", "as"):
        return (rest[0] if rest else _MEASURED.get(verb, verb)), first != "less"
    return vocabulary.positive(first), True


def relate(scene: Scene, vocabulary: Vocabulary) -> bool:
    """Positions and comparisons. Whether that is all that the clause says."""
    world, frame = scene.world, scene.frame
    themes = scene.objects if scene.objects and frame.verb != "be" and not any(n.endswith(" than") for n, _ in scene.roles) else scene.subjects
    placing = frame.verb == "be" or bool(scene.actions & {"stay", "put"}) or frame.passive
    done = False
    for name, other in scene.roles:
        for theme in (theme for theme in themes if theme.key != other.key):
            if name.endswith(" than"):
                adjective, more = compared(name.removesuffix(" than"), frame.verb, vocabulary)
                if name.startswith("as ") == frame.negated:
                    _rank(scene, theme, adjective, other, more != frame.negated)
                done = True
            elif (frame.verb == "fit" and (name in w.INSIDE or name in ("into", "through"))) or (name == "for" and "too" in frame.adverbs and frame.attributes):
                adjective = frame.attributes[0] if name == "for" else "big"
                _rank(scene, theme, adjective, other, frame.negated or name == "for")
                done = True
            elif (placing or name in ("front", "behind", "left", "right")) and not frame.negated and not frame.either and (direction := name if name in DIRECTIONS else _stacked(scene, name, other)):
                operations.relate(world, theme.key, direction, other.key)
                if direction in w.COMPASS:
                    world.focus["plan"] = theme.key if "onward" in frame.adverbs else other.key
                _mirror(scene, theme.key, direction, other.key)
                done = done or name in w.COMPASS or name in ("left", "right") or (is_animate(world, other.key) and not scene.objects)
            elif placing and name in ("at", "on", "in") and other.phrase.head in (*ENDS, "middle") and not frame.negated:
                operations.describe(world, theme.key, POSITION, value(world, other.phrase.head))
                done = done or other.phrase.of is None
    if placing and len(between := scene.under(("between",))) == 2:
        for theme in themes:
            operations.describe(world, theme.key, POSITION, value(world, "middle"))
            for ref in between:
                operations.describe(world, theme.key, "between", ref.key)
    return done


def _mirror(scene: Scene, first: str, direction: str, second: str) -> None:
    """What stands between two things has one of them on each side."""
    for middle, end, side in ((second, first, OPPOSITE[direction]), (first, second, direction)):
        ends = [fact.object for fact in scene.world.current(middle, "between")]
        if len(ends) == 2 and end in ends:
            operations.relate(scene.world, ends[ends[0] == end], side, middle)


def _stacked(scene: Scene, name: str, other: Ref) -> str | None:
    resting = scene.world.tags(other.key) & {PLACE, "named", "vehicle", "abstract"} or other.phrase.head in ENDS
    return None if name == "on" and resting else STACKING.get(name)


def _rank(scene: Scene, theme: Ref, adjective: str, other: Ref, more: bool) -> None:
    first, second = (theme, other) if more else (other, theme)
    operations.relate(scene.world, first.key, scale(adjective), second.key)
    scene.world.focus["compared"] = [first.key, second.key]


def describe(scene: Scene, things: Things, vocabulary: Vocabulary) -> None:
    """Classes and qualities."""
    world, frame = scene.world, scene.frame
    kinds = scene.objects if frame.verb in ("be", "become") else scene.under(("as",))
    for subject in scene.subjects:
        for kind in kinds:
            grade = kind.phrase.text.lower().split()[1:2]
            if grade and grade[0].endswith("est") and vocabulary.positive(grade[0]) != grade[0] and not frame.negated:
                operations.describe(world, subject.key, MOST, value(world, scale(vocabulary.positive(grade[0]))))
            operations.classify(world, subject.key, kind.key, frame.negated or subject.absent)
            if not frame.negated and not world.tags(subject.key) & {KIND, "rule"} and kind.phrase.head:
                taken = things.tags(kind.phrase) - {DEFINITE, PLURAL, "bare", PLACE, "named"}
                world.introduce(subject.key, "", frozenset(tag for tag in taken if not tag.startswith("the:") or KIND not in world.tags(kind.key)))
        if (alias := subject.phrase.alias) and alias.head:
            operations.classify(world, subject.key, things.kind(world, alias))
    described = scene.objects if frame.passive or (scene.objects and frame.verb == "paint") else scene.subjects
    for adjective in frame.attributes if frame.verb in _LINKING or frame.passive or not scene.objects else ():
        for ref in described:
            pair = world.focus.get("compared", ())
            if adjective.endswith("er") and vocabulary.positive(adjective) != adjective and ref.key in pair and not frame.negated:
                operations.relate(world, ref.key, scale(vocabulary.positive(adjective)), pair[pair[0] == ref.key])
            targets = [(name, other) for name, other in scene.roles if name in ("of", "to", "about", "with")]
            for name, other in targets:
                operations.describe(world, ref.key, f"{adjective} {name}", other.key, frame.negated)
            if not targets:
                attribute = "color" if vocabulary.attribute(adjective) == "color" else STATE
                operations.describe(world, ref.key, attribute, value(world, adjective), frame.negated)
            if adjective.startswith("empty") and not frame.negated:
                empty(scene, ref.key)


def empty(scene: Scene, key: str) -> None:
    world = scene.world
    for found in (holdings.contents(world, key), holdings.carried(world, key)):
        for inner in found.values if found else ():
            if holdings.stock(world, key, inner):
                operations.count(world, key, inner, 0)
            else:
                operations.vanish(world, inner)
    operations.count(world, key, value(world, ANYTHING), 0)
