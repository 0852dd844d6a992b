"""Putting a thing somewhere: the steps that all clauses of motion and handling share."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from kb.language.lexicon import words as w
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene, Stop
from reasoning.world import operations, places
from reasoning.world.model import World

SPOTS = w.LOCATIVES | {"down", ""}  # the empty preposition is that of "home" and "upstairs"
ENCLOSING = w.INSIDE | {"at", "on"}

_PASSED = w.wordset("through via across along")
_OCCASIONS = w.DURATIONS | w.wordset("summer autumn winter christmas easter half start beginning time way")
ON_THE_PERSON = w.wordset("pocket hand arm wrist finger neck belt head mouth beak back shoulder sleeve lap")


def can_hold(ref: Ref) -> bool:
    """Whether something could be in, on or at this: not "in tears" or "on duty", nor at a person."""
    if ref.count not in (None, 1) or ref.tagged(t.VAGUE, t.SPEAKER) or ref.phrase.head in w.COMPASS:
        return False
    if ref.tagged(t.PLACE, t.NAMED):
        return not ref.tagged(t.PERSON, t.HE, t.SHE)
    if ref.tagged(t.BARE):
        return not ref.tagged(t.PLURAL, t.ABSTRACT, t.PERSON)
    return not ref.tagged(t.PERSON) or ref.phrase.determiner == "the"


def stops(scene: Scene, names: Collection[str]) -> list[Stop]:
    """The places under these prepositions. "On her second visit" is none."""
    found = [(name, ref) for name, ref in scene.roles if name in names and can_hold(ref)]
    found = [(name, ref) for name, ref in found if ref.phrase.head not in _OCCASIONS]
    return [(name, ref) for name, ref in found if name in w.INSIDE or not (ref.phrase.owner and ref.tagged(t.ABSTRACT))]


def goals(scene: Scene) -> list[Stop]:
    """Where a move leads, in order, with the places that it passes through."""
    directed = bool(scene.under(w.GOALS))
    found = [(name, ref) for name, ref in scene.roles if _is_on_route(scene, name, ref, directed)]
    return found if any(name not in _PASSED for name, _ in found) else []


def _is_on_route(scene: Scene, name: str, ref: Ref, directed: bool) -> bool:
    if name in w.GOALS:
        unnumbered = ref.count is None and ref.phrase.head not in w.COMPASS
        return can_hold(ref) or (unnumbered and (ref.tagged(t.BARE) or not ref.animate))
    if name == "":  # "upstairs to the attic" is one place
        return not directed or ref.phrase.head == "home"
    if name == "for":
        return scene.does("head") and not scene.objects and can_hold(ref)
    return name in _PASSED and (ref.is_place or (name in ("through", "via") and bool(scene.under(w.SOURCES))))


def is_within(world: World, key: str, place: str) -> bool:
    return any(fact.object == place for fact in places.enclosures(world, key))


def note_place(ref: Ref) -> None:
    """A name that something is at is a place's. The last place is where someone who "comes in" comes."""
    if ref.tagged(t.NAMED) and not ref.tagged(t.PLACE, t.PERSON):
        t.add(ref.world, ref.key, t.PLACE)
    if ref.tagged(t.PLACE, t.NAMED, t.VEHICLE):
        ref.world.focus["place"] = ref.key


def put_at(scene: Scene, key: str, where: Sequence[Stop]) -> None:
    """Put a thing at the innermost of some places, each of which is inside the next, or at one of them."""
    world, frame = scene.world, scene.frame
    for _, ref in where:
        note_place(ref)
    name, spot = where[0]
    if frame.either or frame.hedged:
        _put_doubtfully(scene, key, where)
        return
    for (_, inner), (link, outer) in pairwise(where):
        if (link in ENCLOSING or link == "under") and not (inner.is_place and places.whereabouts(world, inner.key)):
            operations.move(world, inner.key, outer.key, link)
    operations.move(world, key, spot.key, None if name in w.GOALS or not name else name)


def _put_doubtfully(scene: Scene, key: str, where: Sequence[Stop]) -> None:
    """An earlier clause of the sentence may have offered the other alternative."""
    world = scene.world
    offered = [
        f.object for f in places.whereabouts(world, key) if f.certainty < 1 and f.sentences[-1:] == [world.sentence]
    ]
    options = [*(offered if scene.frame.hedged else ()), *(ref.key for _, ref in where)]
    operations.move_either(world, key, options, where[0][0], 1.0 if len(options) > 1 else 0.5)


def travel(scene: Scene, key: str, route: Sequence[Stop]) -> None:
    """Move a thing from the clause's source, if it names one, through each stop."""
    for _, source in stops(scene, w.SOURCES)[:1]:
        _start_at(key, source)
    if scene.frame.either:
        put_at(scene, key, route)
        return
    later = scene.roles[scene.roles.index(route[-1]) + 1 :] if route[-1] in scene.roles else []
    around = [(name, ref) for name, ref in later if name in ENCLOSING and ref.is_place and not ref.tagged(t.VEHICLE)]
    for stop in route[:-1]:
        put_at(scene, key, [stop])
    put_at(scene, key, [route[-1], *around])


def _start_at(key: str, place: Ref) -> None:
    note_place(place)
    if not is_within(place.world, key, place.key):
        operations.move(place.world, key, place.key)


def leave(ref: Ref, place: Ref | None) -> None:
    """Go from `place`, or from wherever it was, to somewhere unknown."""
    if place:
        _start_at(ref.key, place)
    operations.vanish(ref.world, ref.key)
    if place:
        operations.exclude(ref.world, ref.key, place.key)
