"""Clauses with no object that put their subject somewhere, and the steps that all moves share."""

from collections.abc import Sequence

from kb.language.stories import stocks
from kb.language.stories import words as w
from kb.language.stories.scenes import Ref, Scene
from kb.language.stories.things import KIND, NAMED, PERSON, PLACE, RULE, is_animate, is_place, values
from reasoning.world import operations, places, relations
from reasoning.world.model import World

Stop = tuple[str, Ref]

SPOTS = w.LOCATIVES | {"down", ""}
LEAVING = w.words("leave exit depart escape flee vacate quit abandon desert")
STARTING = w.words("begin start set open")
_ARRIVING = w.words("arrive enter come join board return")
_ON_THE_PERSON = w.words("pocket hand arm wrist finger neck belt head mouth beak back shoulder sleeve lap")
_PASSED = w.words("through via across along")
_AWAY = w.words("off away out")
_MINDFUL = frozenset({"say", "search", "verb.cognition", "verb.emotion", "verb.perception", "verb.communication"})
_PLACE_TAG = frozenset({PLACE})


def can_hold(world: World, ref: Ref) -> bool:
    """Whether something could be in, on or at this: not "in tears" or "on duty", nor at a person."""
    tags = world.tags(ref.key)
    if ref.count is not None and ref.count != 1 or tags & {"vague", "speaker"} or ("abstract" in tags and ref.phrase.owner) or ref.phrase.head in w.COMPASS:
        return False
    if PLACE in tags or NAMED in tags:
        return PERSON not in tags and not tags & {"he", "she"}
    return not ("bare" in tags and ("plural" in tags or "abstract" in tags)) and (PERSON not in tags or ref.phrase.determiner == "the")


def stops(scene: Scene, names: frozenset[str]) -> list[Stop]:
    return [(name, ref) for name, ref in scene.roles if name in names and can_hold(scene.world, ref)]


def goals(scene: Scene) -> list[Stop]:
    """Where a move leads, in order."""
    world = scene.world
    heading = not scene.objects and scene.frame.verb in ("head", "make", "leave", "set", "depart", "sail", "start")
    found = [
        (name, ref)
        for name, ref in scene.roles
        if (name in w.GOALS or name == "" or (name == "down" and bool(scene.objects) and not scene.under(w.GOALS)) or (name == "for" and heading) or (name in _PASSED and is_place(world, ref.key)))
        and (can_hold(world, ref) or (name in w.GOALS and (not is_animate(world, ref.key) or "bare" in world.tags(ref.key)) and ref.count is None and ref.phrase.head not in w.COMPASS))
    ]
    if any(name in w.GOALS for name, _ in found):
        found = [stop for stop in found if stop[0] or stop[1].phrase.head == "home"]
    return found if any(name not in _PASSED for name, _ in found) else []


def put_at(scene: Scene, key: str, where: Sequence[Stop]) -> None:
    """Put a thing at the innermost of some places, each of which is inside the next, or at one of them."""
    world, frame = scene.world, scene.frame
    hedged = frame.modality == "possible" or not w.HEDGES.isdisjoint(frame.adverbs)
    if len(where) > 1 and not frame.either:
        where = sorted(where, key=lambda stop: is_place(world, stop[1].key))
    for _, ref in where:
        mark_place(world, ref)
        if "maybe place" in world.tags(ref.key) and "furniture" not in world.tags(ref.key) and PERSON in world.tags(key):
            world.introduce(ref.key, "", _PLACE_TAG)
    _anchor(world, key, where)
    if frame.either or hedged:
        rivals = [fact.object for fact in places.whereabouts(world, key) if hedged and fact.certainty < 1 and fact.sentences[-1] == world.sentence]
        operations.move_either(world, key, [*rivals, *(ref.key for _, ref in where)], where[0][0], 1.0 if frame.either or rivals else 0.5)
        return
    for (_, inner), (name, outer) in zip(where, where[1:], strict=False):
        if name in w.INSIDE | {"at", "on", "under"} and (not is_place(world, inner.key) or not places.whereabouts(world, inner.key)):
            operations.move(world, inner.key, outer.key, name)
    name = where[0][0]
    operations.move(world, key, where[0][1].key, None if name in w.GOALS or not name else name)


def _anchor(world: World, key: str, where: Sequence[Stop]) -> None:
    """A pocket is on its owner, and what someone hides behind or sits on is where they were."""
    name, spot = where[0]
    if len(where) > 1 or is_place(world, spot.key) or places.whereabouts(world, spot.key):
        return
    owners = sorted(values(world.tags(spot.key), "owner:"))
    if owners and spot.phrase.head in _ON_THE_PERSON:
        operations.acquire(world, owners[0], spot.key)
    elif name in ("behind", "under", "beside", "by", "on") and is_animate(world, key) and (name != "on" or "furniture" in world.tags(spot.key)):
        rooms = [fact.object for fact in places.enclosures(world, key) if is_place(world, fact.object)]
        if rooms:
            operations.move(world, spot.key, rooms[0])


def mark_place(world: World, ref: Ref) -> None:
    tags = world.tags(ref.key)
    if PLACE not in tags and NAMED in tags and PERSON not in tags:
        world.introduce(ref.key, "", _PLACE_TAG)
    if PLACE in tags or NAMED in tags or "vehicle" in tags:
        world.focus["place"] = ref.key


def travel(scene: Scene, key: str, route: Sequence[Stop]) -> None:
    """Move a thing from the clause's source, if it names one, through each stop."""
    world = scene.world
    for name, source in stops(scene, w.SOURCES)[:1]:
        if not any(fact.object == source.key for fact in places.enclosures(world, key)):
            mark_place(world, source)
            operations.move(world, key, source.key)
        way = relations.route(world, source.key, route[0][1].key)
        here = source.key
        for fact in way.facts[:-1] if way else ():  # the floor plan says which rooms lie between
            here = fact.subject if fact.object == here else fact.object
            operations.move(world, key, here)
    if scene.frame.either:
        put_at(scene, key, route)
        return
    last = scene.roles.index(route[-1]) if route[-1] in scene.roles else len(scene.roles)
    around = [stop for stop in scene.roles[last + 1 :] if stop[0] in w.INSIDE | {"at", "on"} and is_place(world, stop[1].key) and "vehicle" not in world.tags(stop[1].key)]
    for stop in route[:-1]:
        put_at(scene, key, [stop])
    put_at(scene, key, [route[-1], *around])


def move_subjects(scene: Scene) -> None:
    world, frame = scene.world, scene.frame
    route = goals(scene)
    going = bool(scene.actions & {"go", "carry"}) or frame.verb in ("be", "make", "head", "set", "report")
    if not going and (scene.actions & _MINDFUL or "verb.stative" in scene.actions or not all(is_place(world, ref.key) for _, ref in route)):
        route = []
    if frame.verb == "report" and frame.tense == "present":
        route = []
    spots = stops(scene, SPOTS - {"down"} if going and frame.verb not in ("be", "fall", "slip") else SPOTS)
    if not route and scene.actions & {"say", "search", "verb.cognition"} and not all(is_place(world, ref.key) or ref.phrase.named for _, ref in spots):
        return
    movers = [*scene.subjects, *(ref for ref in scene.under(("with",)) if route or is_animate(world, ref.key) and going and frame.verb != "be")]
    if going and not route and frame.verb != "be" and scene.subjects and is_animate(world, scene.subjects[0].key):
        for ref in scene.under(("with",)):
            if "physical" in world.tags(ref.key) and not is_animate(world, ref.key) and ref.count is None:
                operations.acquire(world, scene.subjects[0].key, ref.key)
    for ref in movers:
        if (ref.phrase.generic and frame.verb != "be") or world.tags(ref.key) & {RULE, "vague"}:
            continue
        if stocks.is_counted(scene, ref) and (ref.count is not None or KIND in world.tags(ref.key)):
            _move_some(scene, ref, route, spots)
        elif route and ref not in scene.subjects and not is_animate(world, ref.key):
            operations.acquire(world, scene.subjects[0].key, ref.key) if scene.subjects and is_animate(world, scene.subjects[0].key) else None
        elif route and not is_animate(world, ref.key) and _is_someone(world, route[-1][1]) and not world.tags(ref.key) & {"vehicle", "group"}:
            operations.acquire(world, route[-1][1].key, ref.key)
        elif route:
            travel(scene, ref.key, route)
            if frame.verb == "drive" and (vehicle := _last_vehicle(world)):
                travel(scene, vehicle, route)
        else:
            _move_without_goal(scene, ref, spots)


def _is_someone(world: World, ref: Ref) -> bool:
    return is_animate(world, ref.key) and "maybe place" not in world.tags(ref.key)


def _last_vehicle(world: World) -> str | None:
    recent = (keys[0] for keys, at, _ in reversed(world.focus.get("recent", ())) if at >= world.sentence - 1)
    return next((key for key in recent if "vehicle" in world.tags(key)), None)


def _move_without_goal(scene: Scene, ref: Ref, spots: Sequence[Stop]) -> None:
    world, frame = scene.world, scene.frame
    sources = stops(scene, w.SOURCES)
    going = ("go" in scene.actions or frame.verb == "join") and frame.verb != "be"
    company = [other for other in scene.under(("with",)) if is_animate(world, other.key)]
    if going and frame.verb in LEAVING or (going or "vanish" in scene.actions) and (not spots or frame.verb == "get") and (sources or _AWAY & set(frame.particles)):
        _one_fewer(world, ref)
        leave(scene, ref, sources[0][1] if sources else None)
    elif going and "store" in world.focus and frame.verb == "get" and {"in", "on"} & set(frame.particles):
        operations.move(world, ref.key, world.focus["store"][0])
    elif spots and (is_animate(world, ref.key) or "vehicle" in world.tags(ref.key) or frame.verb == "be" or scene.actions & {"stay", "go", "appear"} or frame.verb in ("start", "end", "begin")):
        put_at(scene, ref.key, [stop for stop in spots if stop[0] != "by" or frame.verb == "be"] or spots)
    elif company and not is_animate(world, ref.key) and (frame.verb == "be" or "stay" in scene.actions):
        operations.acquire_either(world, [other.key for other in (company if frame.either else company[:1])], ref.key)
    elif company and frame.verb == "be" and ref in scene.subjects and (place := places.place_of(world, company[0].key)):
        operations.move(world, ref.key, place.object)
    elif going and ("back" in frame.particles or frame.verb == "return"):
        trail = places.trail(world, ref.key)
        if len(trail) > 1:
            operations.move(world, ref.key, trail[-2].places[0])
        else:
            operations.vanish(world, ref.key)
    elif going and (frame.verb in _ARRIVING - {"come"} or {"in", "on"} & set(frame.particles) and frame.verb != "go") and "place" in world.focus:
        operations.move(world, ref.key, world.focus["place"])
    elif ("vanish" in scene.actions and (frame.verb != "go" or not scene.roles and frame.tense == "perfect" or "missing" in frame.attributes)) or {"missing", "lost"} & set(frame.attributes) or frame.verb == "miss":
        operations.vanish(world, ref.key)


def _one_fewer(world: World, ref: Ref) -> None:
    """Someone who leaves, and was not known to be anywhere, was one of the people being counted."""
    store, kind = world.focus.get("store", (None, ""))
    if store and is_animate(world, ref.key) and is_animate(world, kind) and not is_animate(world, store) and not places.whereabouts(world, ref.key):
        operations.adjust(world, store, kind, -1)


def leave(scene: Scene, ref: Ref, place: Ref | None) -> None:
    world = scene.world
    if place is None:
        operations.vanish(world, ref.key)
        return
    mark_place(world, place)
    if not any(fact.object == place.key for fact in places.enclosures(world, ref.key)):
        operations.move(world, ref.key, place.key)
    operations.vanish(world, ref.key)
    operations.exclude(world, ref.key, place.key)


def _move_some(scene: Scene, ref: Ref, route: Sequence[Stop], spots: Sequence[Stop]) -> None:
    """ "Two more arrived", "three got off", "there are six on the shelf"."""
    world, frame = scene.world, scene.frame
    sources = stops(scene, w.SOURCES)
    source = sources[0][1].key if sources else None
    arriving = frame.verb in _ARRIVING or (frame.verb in ("turn", "show") and "up" in frame.particles) or "appear" in scene.actions and "go" not in scene.actions or bool({"in", "on", "back"} & set(frame.particles)) or ref.phrase.determiner == "another" and not _AWAY & set(frame.particles) and frame.verb not in LEAVING
    resting = frame.verb == "be" or "stay" in scene.actions or frame.existential
    having = stocks.owners(world, ref.key)
    if route:
        mark_place(world, route[-1][1])
        stocks.shift(scene, ref, source, route[-1][1].key, fresh=route[-1][1].key in having or not having)
    elif spots and (resting or not (having or (arriving and "store" in world.focus))):
        mark_place(world, spots[0][1])
        stocks.declare(scene, ref, spots[0][1].key)
    elif ref.count is None:
        return
    elif arriving and not source:
        goal = spots[0][1].key if spots and spots[0][1].key in having else stocks.keeper(scene, ref) or world.focus.get("store", [world.focus.get("place")])[0]
        stocks.shift(scene, ref, None, goal, fresh=True)
    elif not having and not resting and "store" in world.focus and is_animate(world, ref.key) and is_animate(world, world.focus["store"][1]) and "go" in scene.actions:
        operations.adjust(world, *world.focus["store"], -ref.count)
    elif not resting or {"missing", "gone", "broken", "dead"} & set(frame.attributes):
        stocks.shift(scene, ref, source, None)
    elif not having and (home := world.focus.get("place")):
        stocks.declare(scene, ref, home)


def deny(scene: Scene) -> None:
    """A negated clause rules a place or a holder out."""
    world, frame = scene.world, scene.frame
    if frame.verb == "have" or scene.actions & {"hold", "contain"} and scene.objects and frame.verb != "leave":
        for subject in scene.subjects:
            for ref in scene.objects:
                if ref.key == "nothing" or ref.key == "anything":
                    operations.count(world, subject.key, ref.key, 0)
                else:
                    operations.exclude(world, ref.key, subject.key, *(["held by"] if is_animate(world, subject.key) else []))
        return
    if frame.verb == "leave" and scene.objects and frame.tense == "perfect":  # "has not left the shed"
        for subject in scene.subjects:
            if can_hold(world, scene.objects[0]) and not subject.absent:
                operations.move(world, subject.key, scene.objects[0].key)
        return
    if frame.verb != "be" and not (scene.actions & {"stay"} or frame.verb == "find"):
        return
    for ref in scene.objects if frame.verb == "find" else scene.subjects:
        for _, place in stops(scene, SPOTS):
            if ref.key in w.NOBODY:
                operations.count(world, place.key, ref.key, 0)
            else:
                mark_place(world, place)
                operations.exclude(world, ref.key, place.key)
