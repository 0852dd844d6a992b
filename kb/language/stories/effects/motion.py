"""Clauses that put their subject somewhere, or take it away."""

from collections.abc import Sequence

from kb.language.lexicon import words as w
from kb.language.stories.effects import placing, stocks
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene, Stop
from reasoning.world import operations, places

_MENTAL = ("say", "search", "verb.cognition", "verb.emotion", "verb.perception", "verb.communication", "verb.stative")
_SERVICES = w.wordset("bus train lift elevator tram ferry")  # "took the bus" is a ride, and "took the car" a load
_WALKS = w.wordset("way trip walk shortcut")
_WITH_LEAVING = w.wordset("at by in for through with")


def move_subjects(scene: Scene) -> None:
    """A clause with no object."""
    route, spots = _route(scene), placing.stops(scene, placing.SPOTS - {"down"} if scene.does("go") else placing.SPOTS)
    attending = scene.does("say", "search", "verb.cognition") and scene.verb != "call"  # "looked at the map"
    if attending and not route and not all(ref.is_place or ref.phrase.named for _, ref in spots):
        return
    moving = bool(route) or scene.does("go") or any(ref.animate for ref in scene.subjects if spots)
    if spots and len(scene.subjects) > 1 and not _is_coming_in(scene):
        scene.world.focus["setting"] = spots[0][1].key
    for ref in [*scene.subjects, *(_companions(scene) if moving else ())]:
        if ref.tagged(t.RULE, t.VAGUE) or (ref.phrase.generic and scene.verb != "be"):
            continue
        if stocks.is_counted(ref) and (ref.count is not None or ref.tagged(t.KIND)):
            stocks.move(scene, ref, route, spots)
        elif route:
            placing.travel(scene, ref.key, route)
        else:
            _move_without_goal(scene, ref, spots)
    if moving or spots or scene.particle("off", "away", "aboard"):
        _bring_belongings(scene)


def _route(scene: Scene) -> list[Stop]:
    """With a verb that is not one of motion, a route has to be all places: "shot upstairs", but not "agreed to it"."""
    route = placing.goals(scene)
    if scene.does("go", "carry", "head") or scene.verb == "be":
        return route
    return route if not scene.does(*_MENTAL) and all(ref.tagged(t.PLACE, t.MAYBE_PLACE) for _, ref in route) else []


def _companions(scene: Scene) -> list[Ref]:
    return [ref for ref in scene.under(("with",)) if ref.animate]


def _bring_belongings(scene: Scene) -> None:
    """ "Came down with a hat"."""
    doer = scene.doer
    for ref in scene.under(("with",)) if doer and (doer.animate or doer.tagged(t.VEHICLE)) else ():
        if doer and ref.count is not None:
            stocks.declare(scene, ref, doer.key)
        elif doer and ref.tagged(t.PHYSICAL) and not ref.animate:
            operations.acquire(scene.world, doer.key, ref.key)


def _move_without_goal(scene: Scene, ref: Ref, spots: Sequence[Stop]) -> None:
    world = scene.world
    source = next((place for _, place in placing.stops(scene, w.SOURCES)), None)
    if _is_leaving(scene, source, spots):
        placing.leave(ref, source)
    elif _is_coming_in(scene) and (setting := _setting(scene, spots)):
        operations.move(world, ref.key, setting)
    elif spots:
        placing.put_at(scene, ref.key, [stop for stop in spots if stop[0] != "by" or scene.verb == "be"] or spots)
    elif _is_lost(scene):
        operations.vanish(world, ref.key)


def _is_leaving(scene: Scene, source: Ref | None, spots: Sequence[Stop]) -> bool:
    if scene.does("go") and scene.does("leave"):
        return True
    away = source is not None or scene.particle("off", "away", "out")
    alights = not spots or scene.verb == "get" or (source is None and spots[0][0] == "at")
    return away and alights and scene.does("go", "vanish")


def _is_coming_in(scene: Scene) -> bool:
    inwards = scene.does("go", "appear") and scene.particle("in", "on", "aboard") and scene.verb != "go"
    return inwards or (scene.does("arrive") and scene.verb != "come") or (scene.verb == "turn" and scene.particle("up"))


def _setting(scene: Scene, spots: Sequence[Stop]) -> str | None:
    """Where someone who comes in comes: to the others. Who "gets on at the pier" is in a vehicle."""
    world = scene.world
    crowd = world.focus.get("setting") or world.focus.get("store", [None])[0]
    if crowd and t.VEHICLE in world.tags(crowd) and scene.frame.particles:
        return str(crowd)
    return None if spots or scene.particle("on") else world.focus.get("setting") or world.focus.get("place")


def _is_lost(scene: Scene) -> bool:
    frame = scene.frame
    if scene.verb == "miss" or {"missing", "lost", "gone"}.intersection(frame.attributes):
        return True
    return scene.does("vanish") and (scene.verb != "go" or (frame.tense == "perfect" and not scene.roles))


def journey(scene: Scene) -> bool:
    """Whether the object is the way and not a load: "entered the hall", "left the office", "took a cab to town"."""
    if scene.frame.passive or not scene.subjects or scene.objects[0].count not in (None, 1):
        return False
    if not scene.does("leave", "ride", "enter"):
        return False
    target, route = scene.objects[0], placing.goals(scene)
    here = placing.is_within(scene.world, scene.subjects[0].key, target.key)
    ground = (here or _is_ground(scene, target)) and places.holder_of(scene.world, target.key) is None
    if scene.does("leave"):
        puts_down = any(name not in _WITH_LEAVING for name, _ in scene.roles) or placing.stops(scene, w.INSIDE | {"at"})
        if ground and (here or not puts_down):
            _depart(scene, target)
            return True
    elif (route and scene.does("ride") and _is_way(scene, target, ground)) or scene.does("enter"):
        _arrive(scene, route or [("to", ref) for ref in scene.objects])
        return True
    return False


def _is_ground(scene: Scene, target: Ref) -> bool:
    """A place, or a name that nothing has shown to be a person's."""
    if target.is_place or (target.tagged(t.NAMED) and target.tagged(t.MAYBE_PLACE)):
        return True
    someone = target.tagged(t.PERSON, t.HE, t.SHE) or bool(scene.world.toward(target.key, "subject"))
    return target.tagged(t.NAMED) and not someone and scene.does("leave", "enter") and scene.verb != "visit"


def _is_way(scene: Scene, target: Ref, ground: bool) -> bool:
    phrase = target.phrase
    ridden = target.tagged(t.VEHICLE) and (phrase.determiner == "a" or scene.verb != "take" or phrase.head in _SERVICES)
    return ridden or (ground and not target.animate) or phrase.head in _WALKS


def _depart(scene: Scene, place: Ref) -> None:
    for ref in scene.subjects:
        if ref.count is not None:
            stocks.shift(scene, ref, place.key, None)
            continue
        placing.leave(ref, place)
        for _, onward in placing.stops(scene, ("for",))[:1]:
            placing.put_at(scene, ref.key, [("to", onward)])


def _arrive(scene: Scene, route: Sequence[Stop]) -> None:
    for ref in [*scene.subjects, *_companions(scene)]:
        if ref.particular:
            placing.travel(scene, ref.key, route)
    _bring_belongings(scene)
