"""Clauses with an object: which of having, getting, giving, carrying, putting and using up each one is."""

from collections.abc import Sequence

from kb.language.lexicon import words as w
from kb.language.stories.effects import custody, motion, placing, stocks
from kb.language.stories.effects.descriptions import empty
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene, Stop
from reasoning.world import operations, places
from reasoning.world.model import AT

_PASSING = ("give", "send", "throw", "carry")
_MENTAL = ("say", "verb.cognition", "verb.emotion", "verb.communication")


def handle(scene: Scene) -> None:
    if any(not ref.particular and ref.key not in w.SOMEONE for ref in scene.subjects) or motion.journey(scene):
        return
    if scene.does("phase") and scene.under(("with",)):
        equip(scene)
    elif scene.does("give") and scene.objects[0].is_person and (gifts := scene.under(("with",))):
        for ref in gifts:
            custody.give(scene, ref, scene.objects)
    elif scene.does("exchange") and scene.under(("for",)):
        _exchange(scene)
    else:
        for theme in scene.objects:
            if theme.particular:
                _handle_one(scene, theme)


def equip(scene: Scene) -> None:
    """ "Started with six arrows"."""
    for subject in scene.subjects:
        for ref in scene.under(("with",)):
            custody.have(scene, subject, ref, placing.stops(scene, w.INSIDE | {"on"}))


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
    someone = theme.is_person and (theme.phrase.named or theme.phrase.pronoun or not scene.does("give"))
    if someone or not (scene.does(*_PASSING, "get") or (tangible and not scene.does(*_MENTAL))):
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
    if scene.verb == "have":  # "the key to the door"
        return False
    summoned = goal.is_place and (scene.frame.passive or theme.is_person)  # "called her into the office"
    return scene.does(*_PASSING, "go", "put") or not scene.does(*_MENTAL) or summoned


def _handle_in_place(scene: Scene, theme: Ref) -> None:
    """The object goes to no one and along no route."""
    doer = scene.doer
    spots = placing.stops(scene, placing.SPOTS - {"by"} if scene.frame.passive else placing.SPOTS)
    source = next(iter(scene.under(w.SOURCES)), None)
    getting = _is_getting(scene, source, spots)
    having = not getting and _is_having(scene, spots)
    if having and doer and not doer.animate and not doer.tagged(t.GROUP):
        custody.contain(scene, doer, theme)
    elif scene.verb == "empty":
        empty(scene.world, theme.key)
    elif theme.is_person and scene.verb != "have":
        if spots:  # "found her in the hall"
            placing.put_at(scene, theme.key, spots)
    elif having and doer:
        custody.have(scene, doer, theme, spots)
    elif getting:
        custody.get(scene, theme, source, spots)
    else:
        _let_go(scene, theme, source, spots)


def _let_go(scene: Scene, theme: Ref, source: Ref | None, spots: Sequence[Stop]) -> None:
    doer = scene.doer
    if spots and _is_putting(scene, theme, spots[0]):
        beside = [ref for ref in scene.under(("with",)) if not (ref.is_person or ref.world.about(ref.key, AT))]
        for ref in [theme, *(ref for ref in beside if scene.does("put") and not stocks.is_counted(ref))]:
            custody.put(scene, ref, spots)
    elif scene.does("add") or (scene.particle("in", "back") and scene.does("put", *_PASSING)):
        custody.put_in(scene, theme)
    elif stocks.is_counted(theme):
        stocks.use(scene, theme, source.key if source else None)
    elif _is_losing(scene):
        custody.lose(scene, theme)
    elif doer and _is_putting_down(scene, doer, theme):
        operations.release(scene.world, doer.key, theme.key)


def _is_getting(scene: Scene, source: Ref | None, spots: Sequence[Stop]) -> bool:
    if scene.particle("up") and scene.does("get", "put", "hold") and not spots:
        return True
    out = source is not None or scene.particle("out") or scene.verb == "remove"
    removing = out and scene.does("remove") and not scene.does("lose")
    return (scene.does("get") or removing) and not scene.particle("down", "off") and not scene.does("request")


def _is_having(scene: Scene, spots: Sequence[Stop]) -> bool:
    """ "Keeps it" is having, and "keeps it in a tin" is putting."""
    holding = scene.does("hold") and not scene.does("leave") and not (spots and scene.does("put"))
    return holding or scene.does("have", "contain")


def _is_putting(scene: Scene, theme: Ref, spot: Stop) -> bool:
    name, place = spot
    if scene.does("put", "throw", "send") or scene.verb in ("forget", "find", "see"):
        return True
    if name == "at" or scene.does(*_MENTAL, "consume", "lose"):
        return False
    held = scene.doer is not None and places.holder_of(scene.world, theme.key) == scene.doer.key
    return held or scene.frame.passive or not place.is_place


def _is_losing(scene: Scene) -> bool:
    """Eaten, sold, posted or thrown away."""
    away = (scene.particle("away") and not scene.does("put")) or (scene.does("throw") and scene.particle("out"))
    if away or scene.does("lose"):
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
    return scene.does("put", "throw") and (held or scene.does("throw"))
