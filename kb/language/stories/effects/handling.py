"""Clauses with an object: which of having, getting, giving, carrying, putting and using up each one is."""

from collections.abc import Sequence

from kb.language.stories import words as w
from kb.language.stories.effects import custody, motion, placing, stocks
from kb.language.stories.effects.descriptions import empty
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene, Stop
from reasoning.world import holdings, operations, places
from reasoning.world.model import AT

_PASSING = ("give", "send", "throw", "carry")
_MENTAL = ("say", "verb.cognition", "verb.emotion", "verb.communication")


def handle(scene: Scene) -> None:
    if any(not ref.particular and ref.key not in w.SOMEONE for ref in scene.subjects) or motion.journey(scene):
        return
    if scene.does("phase") and scene.under(("with",)):
        equip(scene)
    elif scene.does("rob") and scene.objects[0].animate and (loot := scene.under(("of",))):
        for ref in loot:
            custody.get(scene, ref, scene.objects[0])
    elif scene.does("exchange") and scene.under(("for",)):
        _exchange(scene)
    else:
        for theme in scene.objects:
            if theme.particular and not (theme.phrase.pronoun and theme.is_place and scene.world.toward(theme.key, AT)):
                _handle_one(scene, theme)


def equip(scene: Scene) -> None:
    """ "Started with six arrows"."""
    for subject in scene.subjects:
        for ref in scene.under(("with",)):
            custody.have(scene, subject, ref, placing.stops(scene, w.INSIDE | {"on"}))


def swap(scene: Scene) -> None:
    """ "They swapped": each of two gets what the other last got."""
    held = [holdings.carried(scene.world, ref.key) for ref in scene.subjects]
    for found, giver, receiver in zip(held, scene.subjects, scene.subjects[::-1], strict=True):
        if found and found.values:
            operations.transfer(scene.world, giver.key, found.values[-1], receiver.key)


def _exchange(scene: Scene) -> None:
    partner = next(iter(scene.under(("with", "to"))), None)
    for theme in scene.objects:
        if partner:
            custody.give(scene, theme, [partner])
        else:
            custody.lose(scene, theme)
    for ref in scene.under(("for",)):
        custody.get(scene, ref, partner)


def _handle_one(scene: Scene, theme: Ref) -> None:
    if scene.roles and (receivers := _receivers(scene, theme)):
        custody.give(scene, theme, receivers)
    elif scene.roles and (route := placing.goals(scene)) and _conveys(scene, theme, route[-1][1]):
        custody.convey(scene, theme, route)
    else:
        _handle_in_place(scene, theme)


def _receivers(scene: Scene, theme: Ref) -> list[Ref]:
    """Who gets the object. With a verb of no known class, it has to be a physical thing: not "read it to them"."""
    tangible = theme.tagged(t.PHYSICAL) or theme.count is not None
    if theme.is_person or not (scene.does(*_PASSING, "get") or (tangible and not scene.does(*_MENTAL))):
        return []
    minders = [ref for ref in scene.under(("with",)) if ref.animate] if scene.does("leave") else []
    return [ref for ref in scene.under(("to",)) if _can_receive(scene, ref)] + minders


def _can_receive(scene: Scene, ref: Ref) -> bool:
    if not ref.animate:
        owns = ref.tagged(t.GROUP) or not scene.does("send", "carry", "leave")  # "lent it to a museum"
        return scene.does("give") and owns and (scene.does("verb.possession") or not ref.is_place)
    town = ref.phrase.named and ref.tagged(t.MAYBE_PLACE) and not ref.tagged(t.PERSON)  # "sent it to Florence"
    return not town or scene.does("give", "verb.possession") or bool(scene.world.toward(ref.key, "subject"))


def _conveys(scene: Scene, theme: Ref, goal: Ref) -> bool:
    summoned = goal.is_place and (scene.frame.passive or theme.is_person)  # "called her into the office"
    return scene.does(*_PASSING, "go", "put") or not scene.does(*_MENTAL) or summoned


def _handle_in_place(scene: Scene, theme: Ref) -> None:
    """The object goes to no one and along no route."""
    doer = scene.doer
    spots = placing.stops(scene, placing.SPOTS - {"by"} if scene.frame.passive else placing.SPOTS)
    source = next(iter(scene.under(w.SOURCES)), None)
    getting = _is_getting(scene, source, spots)
    having = not getting and _is_having(scene, spots)
    if spots and _is_pastime(scene, theme, getting or having):
        _locate_subjects(scene, spots)
    elif having and doer and not doer.animate and not doer.tagged(t.GROUP):
        custody.contain(scene, doer, theme)
    elif scene.verb == "empty":
        empty(scene.world, theme.key)
    elif filling := _filling(scene, theme):
        for ref in filling:
            custody.put(scene, ref, [("in", theme)])
    elif (theme.is_person and scene.verb != "have") or (
        scene.frame.passive and spots and theme.animate and not stocks.is_counted(theme)
    ):
        _meet(scene, theme, source, spots)
    elif having and doer:
        custody.have(scene, doer, theme, spots)
    elif getting:
        custody.get(scene, theme, source, spots)
    else:
        _let_go(scene, theme, source, spots)


def _let_go(scene: Scene, theme: Ref, source: Ref | None, spots: Sequence[Stop]) -> None:
    doer = scene.doer
    wearers = [ref for ref in scene.under(("on", "round", "around")) if ref.animate]
    if wearers and scene.does("put") and not stocks.is_counted(theme):
        operations.acquire(scene.world, wearers[0].key, theme.key)
    elif spots and _is_putting(scene, theme, spots[0]):
        beside = [
            ref for ref in scene.under(("with",)) if not ref.animate and not places.whereabouts(ref.world, ref.key)
        ]
        for ref in [theme, *(ref for ref in beside if scene.does("put") and not stocks.is_counted(ref))]:
            custody.put(scene, ref, spots)
    elif scene.does("add") or (scene.particle("in", "back") and scene.does("put", *_PASSING)):
        custody.put_in(scene, theme)
    elif stocks.is_counted(theme):
        stocks.use(scene, theme, source.key if source else None)
    elif _is_losing(scene):
        custody.lose(scene, theme, spots)
    elif doer and _is_putting_down(scene, doer, theme):
        custody.put_down(scene, doer, theme)
    elif doer and doer.animate and spots and spots[0][1].is_place and not scene.does("say"):
        _locate_subjects(scene, spots)


def _is_getting(scene: Scene, source: Ref | None, spots: Sequence[Stop]) -> bool:
    if scene.particle("up") and scene.does("get", "put", "hold") and not spots:
        return True
    if scene.does("lift") or (scene.particle("on") and scene.verb in ("put", "try", "slip")):
        return True
    removing = scene.does("remove") and not scene.does("lose") and (source is not None or scene.particle("out"))
    return (scene.does("get") or removing) and not scene.particle("down", "off") and not scene.does("request")


def _is_having(scene: Scene, spots: Sequence[Stop]) -> bool:
    """ "Keeps it" is having, and "keeps it in a tin" is putting."""
    holding = scene.does("hold") and not scene.does("leave") and not (spots and scene.does("put"))
    return holding or scene.does("have", "contain")


def _is_pastime(scene: Scene, theme: Ref, handled: bool) -> bool:
    """ "Spent an hour in", "began the round at": the clause says where its subject is."""
    if stocks.is_counted(theme):
        return False
    if theme.phrase.head in w.DURATIONS or scene.does("phase"):
        return True
    moved = handled or scene.frame.passive or scene.does("put") or places.whereabouts(scene.world, theme.key)
    return theme.tagged(t.ABSTRACT) and not moved


def _filling(scene: Scene, container: Ref) -> list[Ref]:
    """ "Filled it with plums", "topped it up with six more"."""
    refs = scene.under(("with",))
    topping_up = any(ref.count and holdings.stock(scene.world, container.key, ref.key) for ref in refs)
    return refs if topping_up or scene.does("fill") else []


def _is_putting(scene: Scene, theme: Ref, spot: Stop) -> bool:
    name, place = spot
    if name == "at" and scene.does("throw") and place.phrase.pronoun != "there":  # "threw it at the wall"
        return False
    if scene.does("put", "throw", "send") or scene.verb in ("forget", "find", "see"):
        return True
    if name == "at" or scene.does(*_MENTAL, "consume", "lose"):
        return False
    held = scene.doer is not None and places.holder_of(scene.world, theme.key) == scene.doer.key
    return held or scene.frame.passive or not place.is_place


def _is_losing(scene: Scene) -> bool:
    """Eaten, sold, posted or thrown away."""
    if (
        scene.does("lose")
        or (scene.particle("away") and not scene.does("put"))
        or (scene.does("throw") and scene.particle("out"))
    ):
        return True
    if scene.does("consume"):
        return not scene.does("verb.change") and (scene.verb != "use" or scene.particle("up"))
    parted = scene.frame.passive or scene.does("send", "verb.possession")
    return scene.does("give", "send") and parted and not scene.does("put")


def _is_putting_down(scene: Scene, doer: Ref, theme: Ref) -> bool:
    world = scene.world
    held = places.holder_of(world, theme.key) == doer.key
    if scene.does("leave", "release") or scene.particle("down") or (held and scene.particle("off")):
        return True
    untracked = not places.whereabouts(world, theme.key) and scene.does("verb.motion", "verb.possession")
    return scene.does("put", "throw") and (held or untracked or scene.does("throw"))


def _locate_subjects(scene: Scene, spots: Sequence[Stop]) -> None:
    for ref in scene.subjects:
        placing.put_at(scene, ref.key, spots)


def _meet(scene: Scene, person: Ref, source: Ref | None, spots: Sequence[Stop]) -> None:
    """The object is a person: "found her in the hall", "joined him", "chased her out of the garden"."""
    world = scene.world
    if spots:
        placing.put_at(scene, person.key, spots)
        if spots[0][1].is_place and not scene.does("put", "say"):
            _locate_subjects(scene, spots)
    elif scene.verb in ("join", "follow", "meet") and (place := places.place_of(world, person.key)):
        for ref in scene.subjects:
            operations.move(world, ref.key, place.object)
    elif source and placing.can_hold(source):
        placing.leave(person, source)
    elif scene.does("release") or scene.particle("away", "out"):
        placing.leave(person, None)
