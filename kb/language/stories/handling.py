"""Clauses with an object: having, getting, giving, carrying, putting and using up."""

from collections.abc import Sequence

from kb.language.stories import motion, stocks
from kb.language.stories import words as w
from kb.language.stories.descriptions import empty
from kb.language.stories.motion import Stop
from kb.language.stories.scenes import Ref, Scene
from kb.language.stories.things import NAMED, RULE, is_animate, is_place, values
from reasoning.world import holdings, operations, places
from reasoning.world.model import World

_PASSING = frozenset({"give", "send", "throw", "carry"})
_UNSEEN = frozenset({"say", "verb.cognition", "verb.emotion", "verb.communication"})
_KEEPING = w.words("take bring carry")
_SEEING = w.words("see spot find notice photograph meet")


def handle(scene: Scene) -> None:
    world, frame = scene.world, scene.frame
    doers = [ref for ref in scene.subjects if not ref.phrase.generic and not world.tags(ref.key) & {RULE, "vague"}]
    if len(doers) < len(scene.subjects) and not any(ref.key in w.SOMEONE for ref in scene.subjects):
        return
    doer = doers[0].key if doers else None
    if _is_journey(scene):
        return
    if frame.verb in motion.STARTING and (gear := scene.under(("with",))):
        equip(scene, gear)
        return
    if "rob" in scene.actions and doer and is_animate(world, scene.objects[0].key) and scene.under(("of",)):
        for ref in scene.under(("of",)):
            _get(scene, doer, ref, scene.objects, [])
        return
    if "exchange" in scene.actions and doer and scene.under(("for",)):
        _exchange(scene, doer)
        return
    route = motion.goals(scene)
    for theme in scene.objects:
        if theme.phrase.generic or world.tags(theme.key) & {RULE, "vague"}:
            continue
        receivers = [ref for ref in scene.under(("to",)) if _can_receive(scene, ref)]
        if "give" in scene.actions or frame.verb in ("leave", "buy", "get", "bring", "fetch"):
            receivers += [ref for ref in scene.under(("with",) if frame.verb == "leave" else ()) if is_animate(world, ref.key)]
        if receivers and not is_animate_person(world, theme) and (scene.actions & (_PASSING | {"get"}) or not scene.actions & _UNSEEN and (frame.verb == "return" or "physical" in world.tags(theme.key) or theme.count)):
            _give(scene, doer, theme, receivers)
        elif route and (scene.actions & (_PASSING | {"go", "put"}) or not scene.actions & _UNSEEN or (frame.passive or is_animate_person(world, theme)) and is_place(world, route[-1][1].key)):
            _convey(scene, doers, theme, route)
        else:
            _handle_in_place(scene, doer, theme)


def is_animate_person(world: World, ref: Ref) -> bool:
    tags = world.tags(ref.key)
    return ref.phrase.pronoun in ("he", "she") or (ref.phrase.named and is_animate(world, ref.key)) or ("person" in tags and ref.count is None)


def _can_receive(scene: Scene, ref: Ref) -> bool:
    world = scene.world
    if is_animate(world, ref.key):
        known_place = ref.phrase.named and not scene.actions & {"give", "verb.possession"} and not world.toward(ref.key, "subject") and "person" not in world.tags(ref.key) and "maybe place" in world.tags(ref.key)
        return not known_place
    return "give" in scene.actions and not scene.actions & {"send", "carry"} and not is_place(world, ref.key) or ("give" in scene.actions and "group" in world.tags(ref.key))


def _is_journey(scene: Scene) -> bool:
    """ "Entered the hall", "left the office", "took a cab to the station": the object is the way, not a load."""
    world, frame = scene.world, scene.frame
    target = scene.objects[0]
    tags = world.tags(target.key)
    if frame.passive or target.count not in (None, 1) or not scene.subjects:
        return False
    subject = scene.subjects[0]
    held = places.holder_of(world, target.key) is not None
    here = any(fact.object == target.key for fact in places.enclosures(world, subject.key))
    ground = (is_place(world, target.key) or here or (NAMED in tags and "person" not in tags and not world.toward(target.key, "subject") and not tags & {"he", "she"} and frame.verb not in ("visit", "take", "find", "follow", "get", "catch") or "maybe place" in tags and NAMED in tags)) and not held
    route = motion.goals(scene)
    if frame.verb in motion.LEAVING and (ground or ("vehicle" in tags and here)) and not any(name not in ("at", "by", "in", "for", "through", "with") for name, _ in scene.roles) and (here or not motion.stops(scene, w.INSIDE | {"at"})):
        for ref in scene.subjects:
            if ref.count is not None:
                stocks.shift(scene, ref, target.key, None)
                continue
            motion.leave(scene, ref, target)
            if onward := motion.stops(scene, frozenset({"for"})):
                motion.put_at(scene, ref.key, [("to", onward[0][1])])
        return True
    riding = frame.verb in ("take", "catch", "ride", "follow", "climb", "cross", "use", "get", "make", "find", "board") and (
        ("vehicle" in tags and (target.phrase.determiner == "a" or frame.verb != "take" or target.phrase.head in ("bus", "train", "lift", "elevator", "tram", "ferry"))) or (ground and not is_animate(world, target.key)) or target.phrase.head in ("way", "trip", "walk", "shortcut")
    )
    entering = (frame.verb in ("enter", "reach", "visit", "board", "approach", "tour", "climb", "cross", "explore") and (ground or frame.verb in ("enter", "board") or not is_animate(world, target.key) and frame.verb != "climb"))
    if not (riding and route) and not entering:
        return False
    way = route or [("to", ref) for ref in scene.objects]
    for ref in [*scene.subjects, *(ref for ref in scene.under(("with",)) if is_animate(world, ref.key))]:
        if ref.count is not None:
            stocks.shift(scene, ref, None, way[-1][1].key, fresh=True)
        elif not ref.phrase.generic:
            motion.travel(scene, ref.key, way)
    _take_along(scene)
    return True


def _take_along(scene: Scene) -> None:
    for ref in scene.under(("with",)):
        if not is_animate(scene.world, ref.key) and "physical" in scene.world.tags(ref.key):
            _acquire(scene, scene.subjects[0].key, ref)


def _give(scene: Scene, doer: str | None, theme: Ref, receivers: Sequence[Ref]) -> None:
    world = scene.world
    for ref in receivers:
        if NAMED in world.tags(ref.key) and "label" not in world.tags(ref.key) and "person" not in world.tags(ref.key):
            world.introduce(ref.key, "", frozenset({"person"}))
    if stocks.is_counted(scene, theme):
        for ref in receivers:
            stocks.shift(scene, theme, doer, ref.key)
    elif scene.frame.either and len(receivers) > 1:
        operations.acquire_either(world, [ref.key for ref in receivers], theme.key)
    elif doer:
        operations.transfer(world, doer, theme.key, receivers[0].key)
    else:
        operations.acquire(world, receivers[0].key, theme.key)
    for stop in motion.stops(scene, w.INSIDE | {"at"})[:1]:
        if is_place(world, stop[1].key) or NAMED in world.tags(stop[1].key):
            motion.put_at(scene, receivers[0].key, [stop])


def _exchange(scene: Scene, doer: str) -> None:
    partners = scene.under(("with", "to"))
    for theme in scene.objects:
        if partners:
            _give(scene, doer, theme, partners[:1])
        elif stocks.is_counted(scene, theme):
            stocks.shift(scene, theme, doer, None)
        else:
            _lose(scene, doer, theme, [])
    for ref in scene.under(("for",)):
        _get(scene, doer, ref, partners, [])


def swap(scene: Scene) -> None:
    """ "They swapped": each of two gets what the other last got."""
    world = scene.world
    held = [holdings.carried(world, ref.key) for ref in scene.subjects]
    for found, giver, receiver in zip(held, scene.subjects, scene.subjects[::-1], strict=True):
        if found and found.values:
            operations.transfer(world, giver.key, found.values[-1], receiver.key)


def _convey(scene: Scene, doers: Sequence[Ref], theme: Ref, route: Sequence[Stop]) -> None:
    """Take, send or put something to a place."""
    world, frame = scene.world, scene.frame
    goal = route[-1][1].key
    inside = route[-1][0] in ("into", "onto") and not is_place(world, goal)
    escorts = [] if inside or not ("carry" in scene.actions or frame.verb in ("deliver", "return", "wheel", "walk", "ride", "rush")) else doers
    for ref in [*escorts, *(ref for ref in scene.under(("with",)) if escorts and is_animate(world, ref.key) and ref not in escorts)]:
        if frame.verb in _KEEPING and "maybe" not in frame.adverbs and len(doers) == 1 and ref is doers[0] and not is_animate(world, theme.key) and not stocks.is_counted(scene, theme) and is_animate(world, ref.key):
            _acquire(scene, ref.key, theme)
        if theme is scene.objects[-1]:
            motion.travel(scene, ref.key, route)
    if stocks.is_counted(scene, theme):
        sources = motion.stops(scene, w.SOURCES)
        source = sources[0][1].key if sources else doers[0].key if doers else None
        stocks.shift(scene, theme, source, goal, fresh=goal in stocks.owners(world, theme.key) and not sources and source not in stocks.owners(world, theme.key))
    elif inside:
        _put(scene, doers[0].key if doers else None, theme, [("in" if route[-1][0] == "into" else "on", route[-1][1])])
    elif not (escorts and places.holder_of(world, theme.key) == doers[0].key and frame.verb in _KEEPING):
        motion.travel(scene, theme.key, route)


def _handle_in_place(scene: Scene, doer: str | None, theme: Ref) -> None:
    world, frame, actions = scene.world, scene.frame, scene.actions
    particles = set(frame.particles)
    spots = motion.stops(scene, motion.SPOTS - {"by"} if frame.passive else motion.SPOTS)
    sources = [ref for ref in scene.under(w.SOURCES) if ref.phrase.pronoun != "there"]
    counted = stocks.is_counted(scene, theme)
    lifting = "up" in particles and bool(actions & {"get", "put", "hold"}) and not spots or frame.verb in ("lift", "pocket") or ("on" in particles and frame.verb in ("put", "try", "slip"))
    getting = lifting or ("get" in actions or ("remove" in actions and frame.verb != "lose" and (sources or "out" in particles)) or frame.verb in ("discover", "loot", "unpack", "claim")) and not particles & {"down", "off"} and frame.verb not in ("call", "phone", "order", "book", "reach", "make", "cash", "save", "score", "choose", "select", "reserve")
    having = frame.verb in ("have", "wear", "carry", "bring", "own") or ("hold" in actions and frame.verb not in ("leave", "handle") and not (spots and frame.verb not in ("hold", "grab"))) or "contain" in actions
    if spots and not counted and (theme.phrase.head in w.DURATIONS or frame.verb in ("begin", "start", "finish", "end") or "abstract" in world.tags(theme.key) and not frame.passive and not having and not getting and not (actions & {"put"} or places.whereabouts(world, theme.key))):
        for ref in scene.subjects:  # "spent an hour in", "began the round in"
            motion.put_at(scene, ref.key, spots)
    elif doer and not is_animate(world, doer) and having and "group" not in world.tags(doer):
        _put(scene, None, theme, [("in", scene.subjects[0])], settled=True)
    elif frame.verb == "empty":
        empty(scene, theme.key)
    elif (filling := scene.under(("with",))) and (frame.verb in ("fill", "pack", "load", "stock", "stuff") or (filling[0].count and holdings.stock(world, theme.key, filling[0].key))):
        for ref in filling:
            _put(scene, doer, ref, [("in", theme)])
    elif is_animate_person(world, theme) or (frame.passive and spots and is_animate(world, theme.key) and not counted):
        _meet(scene, doer, theme, spots)
    elif "put" in actions and not counted and (wearers := [ref for ref in scene.under(("on", "round", "around")) if is_animate(world, ref.key)]):
        operations.acquire(world, wearers[0].key, theme.key)
    elif having and doer and not getting:
        _have(scene, doer, theme, spots)
    elif getting and (doer or counted):
        _get(scene, doer, theme, sources, spots)
    elif spots and (actions & {"put", "throw", "send"} or frame.verb in ("leave", "forget", "find", "see", "have") or (frame.passive or places.holder_of(world, theme.key) == doer or not is_place(world, spots[0][1].key)) and not actions & _UNSEEN and spots[0][0] != "at" and "consume" not in actions and frame.verb != "lose") and not (spots[0][0] == "at" and "throw" in actions and spots[0][1].phrase.pronoun != "there"):
        _put(scene, doer, theme, spots)
    elif "in" in particles and actions & {"put", "send", "throw", "give"} or frame.verb in ("add", "pack", "load", "return") or ("back" in particles and actions & {"put", "carry", "give", "send"}):
        _put_in(scene, doer, theme)
    elif counted:
        _use_some(scene, doer, theme, sources)
    elif frame.verb == "lose" or actions & {"consume"} and (frame.verb != "use" or "up" in particles) and "verb.change" not in actions or (actions & {"give", "send", "throw", "get"} and ("away" in particles or "verb.possession" in actions and frame.verb != "discard" or frame.passive or "send" in actions) and frame.verb not in ("leave", "drop")):
        _lose(scene, doer, theme, spots)
    elif doer and (actions & {"put", "throw"} and (frame.verb in ("drop", "leave", "discard") or places.holder_of(world, theme.key) == doer or "down" in particles) or frame.verb in ("abandon", "release", "ditch") or "down" in particles or "off" in particles and places.holder_of(world, theme.key) == doer):
        found = world.about(theme.key, "at")[-1:]
        if frame.verb == "leave" and found and found[0].until and found[0].sentences[0] >= world.sentence - 1 and not places.place_of(world, doer):
            operations.move(world, theme.key, found[0].object, found[0].detail)
        elif places.holder_of(world, theme.key) or not places.whereabouts(world, theme.key) or frame.verb != "leave":
            operations.release(world, doer, theme.key)
    elif doer and spots and is_animate(world, doer) and is_place(world, spots[0][1].key):
        for ref in scene.subjects:
            motion.put_at(scene, ref.key, spots)


def _meet(scene: Scene, doer: str | None, theme: Ref, spots: Sequence[Stop]) -> None:
    world = scene.world
    if spots:
        for key in [theme.key, *([doer] if doer and is_place(world, spots[0][1].key) and "put" not in scene.actions else [])]:
            motion.put_at(scene, key, spots)
    elif scene.frame.verb in ("join", "follow", "meet") and doer and (place := places.place_of(world, theme.key)):
        for ref in scene.subjects:
            operations.move(world, ref.key, place.object)
    elif sources := motion.stops(scene, w.SOURCES):
        motion.leave(scene, theme, sources[0][1])
    elif scene.frame.verb in ("discharge", "release", "dismiss") or {"away", "out"} & set(scene.frame.particles):
        operations.vanish(world, theme.key)


def _have(scene: Scene, doer: str, theme: Ref, spots: Sequence[Stop]) -> None:
    world = scene.world
    inside = [stop for stop in spots if not is_place(world, stop[1].key)]
    if spots and theme.count is None and scene.frame.tense == "past" and "bare" in world.tags(theme.key) and not theme.phrase.plural:
        motion.put_at(scene, doer, spots)  # "had lunch at the inn"
        return
    if theme.count is not None:
        stocks.declare(scene, theme, spots[0][1].key if spots else doer)
    elif inside:
        _put(scene, doer, theme, inside)
    elif scene.frame.either and len(scene.subjects) > 1:
        operations.acquire_either(world, [ref.key for ref in scene.subjects], theme.key)
    elif not stocks.is_counted(scene, theme) and _is_portable(world, theme):
        held = holdings.holder(world, theme.key)
        if not (held and held.values[0] == doer and places.holder_of(world, theme.key) != doer):
            operations.acquire(world, doer, theme.key)


def _is_portable(world: World, ref: Ref) -> bool:
    tags = world.tags(ref.key)
    return "abstract" not in tags or ref.phrase.of is not None or ref.phrase.determiner == "the" or bool(ref.phrase.pronoun)


def _get(scene: Scene, doer: str | None, theme: Ref, sources: Sequence[Ref], spots: Sequence[Stop]) -> None:
    world = scene.world
    if stocks.is_counted(scene, theme):
        source = sources[0].key if sources else None
        having = stocks.owners(world, theme.key)
        taking = scene.frame.verb in ("borrow", "claim") or bool(scene.actions & {"steal", "remove"}) and scene.frame.verb not in ("pick", "win")
        if taking and not source and having and doer not in having:
            source = stocks.main_store(world, theme.key, having)
        drawn = source in having or (taking and not source and doer not in having)
        stored = not drawn and (doer is None or (having and doer not in having and not is_animate(world, having[0])))
        if doer or not (scene.frame.verb == "find" and having):
            stocks.shift(scene, theme, source, stocks.keeper(scene, theme) if stored else doer, fresh=not drawn)
        return
    if doer is None or not _is_portable(world, theme):
        return
    if sources and is_animate(world, sources[0].key):
        operations.transfer(world, sources[0].key, theme.key, doer)
        return
    origin = [("in", ref) for ref in sources[:1] if motion.can_hold(world, ref)] or spots
    if origin and not any(fact.object == origin[0][1].key for fact in places.enclosures(world, theme.key)):
        motion.put_at(scene, theme.key, [*origin, *(stop for stop in spots if stop not in origin)])
    _acquire(scene, doer, theme)


def _acquire(scene: Scene, doer: str, theme: Ref) -> None:
    """Whoever picks a thing up is where it was."""
    world = scene.world
    path = places.enclosures(world, theme.key)
    rooms = [fact.object for fact in path if is_place(world, fact.object) and not world.tags(fact.object) & {"container", "furniture"}]
    mine = {fact.object for fact in places.enclosures(world, doer)}
    fetching = holdings.holder(world, theme.key) is None and (bool(scene.roles) and scene.roles[0][1].phrase.pronoun != "there" if mine else not (scene.under(w.SOURCES) or scene.frame.particles not in ([], ["up"])))
    if rooms and fetching and mine.isdisjoint(rooms):
        operations.move(world, doer, rooms[0])
    operations.acquire(world, doer, theme.key)


def _put(scene: Scene, doer: str | None, theme: Ref, spots: Sequence[Stop], *, settled: bool = False) -> None:
    """Put something in or on another thing, which is where the doer is unless it is known to be elsewhere."""
    world = scene.world
    target = spots[0][1].key
    if doer and is_animate(world, doer) and len(spots) == 1 and not places.whereabouts(world, target) and not scene.frame.either:
        if doer in values(world.tags(target), "owner:") and "furniture" not in world.tags(target) and spots[0][1].phrase.head not in ("locker", "drawer") and not world.tags(target) & {"place", "vehicle"} or scene.frame.verb == "keep" and theme.count is None and "kind" in world.tags(theme.key) and not is_place(world, target):
            operations.acquire(world, doer, target)
        elif (not is_place(world, target) or world.tags(target) & {"furniture", "container"}) and (place := places.place_of(world, doer)):
            operations.move(world, target, place.object)
    if not is_place(world, target) or "container" in world.tags(target):
        world.focus["container"] = target
    if not stocks.is_counted(scene, theme):
        motion.put_at(scene, theme.key, spots)
    elif settled or (scene.frame.passive and not stocks.owners(world, theme.key)):
        stocks.declare(scene, theme, target)
    else:
        sources = scene.under(w.SOURCES)
        source = sources[0].key if sources else doer
        stocks.shift(scene, theme, source, target, fresh=source not in stocks.owners(world, theme.key) and theme.phrase.of is None)


def _put_in(scene: Scene, doer: str | None, theme: Ref) -> None:
    """ "Put in a book", "handed two back": into the container that the story is speaking of."""
    world = scene.world
    if stocks.is_counted(scene, theme):
        having = [owner for owner in stocks.owners(world, theme.key) if owner != doer]
        goal = stocks.main_store(world, theme.key, having) if having else _last_container(world) or doer
        stocks.shift(scene, theme, doer, goal, fresh=doer not in stocks.owners(world, theme.key))
        return
    earlier = [fact for fact in world.about(theme.key) if fact.relation in ("at", "held by") and not fact.negated and fact.object != doer]
    returning = "back" in scene.frame.particles or scene.frame.verb == "return"
    if returning and earlier:
        if earlier[-1].relation == "at":
            operations.move(world, theme.key, earlier[-1].object, earlier[-1].detail)
        else:
            operations.acquire(world, earlier[-1].object, theme.key)
    elif not returning and "give" not in scene.actions and (container := _last_container(world, theme.key)):
        operations.move(world, theme.key, container, "in")
    elif scene.frame.verb == "pack" and doer:
        operations.acquire(world, doer, theme.key)
    else:
        operations.vanish(world, theme.key)


def _last_container(world: World, besides: str = "") -> str | None:
    recent = [keys[0] for keys, at, _ in reversed(world.focus.get("recent", ())) if at < world.sentence and keys[0] != besides]
    known = world.focus.get("container")
    found = known if known in recent else next((key for key in recent if "container" in world.tags(key)), known)
    world.focus["container"] = found
    return found


def _use_some(scene: Scene, doer: str | None, theme: Ref, sources: Sequence[Ref]) -> None:
    """Making adds to a stock. Anything else that is done to a number of things, bar looking at them, takes from it."""
    world, actions = scene.world, scene.actions
    having = stocks.owners(world, theme.key)
    if theme.count is None and not actions & {"consume", "give", "send", "throw"} and scene.frame.verb != "lose":
        return
    if not having:
        if doer or "place" in world.focus:
            stocks.declare(scene, theme, doer or world.focus["place"])
    elif ("make" in actions or "verb.creation" in actions or scene.frame.verb in ("deliver", "donate") and doer not in having) and not actions & {"throw", "consume"}:
        stocks.shift(scene, theme, None, stocks.keeper(scene, theme), fresh=True)
    elif scene.frame.verb not in ("order", "need", "want", "book", "reserve", "count") and not actions & {"say", "search", "verb.cognition", "verb.emotion", "verb.perception"} or "consume" in actions:
        stocks.shift(scene, theme, sources[0].key if sources else doer, None)


def _lose(scene: Scene, doer: str | None, theme: Ref, spots: Sequence[Stop]) -> None:
    world = scene.world
    if doer and not places.whereabouts(world, theme.key):
        operations.acquire(world, doer, theme.key)
    if spots and scene.frame.verb == "lose" and "somewhere" not in scene.frame.adverbs:
        motion.put_at(scene, theme.key, spots)
    else:
        operations.vanish(world, theme.key)


def equip(scene: Scene, gear: Sequence[Ref]) -> None:
    """ "Started with six arrows"."""
    for subject in scene.subjects:
        for ref in gear:
            _have(scene, subject.key, ref, motion.stops(scene, w.INSIDE | {"on"}))
