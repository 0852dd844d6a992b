"""The ways in which a thing changes hands or places. `handling` chooses between them."""

from collections.abc import Sequence

from kb.language.lexicon import words as w
from kb.language.stories.effects import placing, stocks
from kb.language.stories.reference import pronouns
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene, Stop
from reasoning.world import holdings, operations, places
from reasoning.world.model import STOCK, World

_FIXED = w.wordset("locker drawer")  # someone's own, and yet not carried about


def give(scene: Scene, theme: Ref, receivers: Sequence[Ref]) -> None:
    world, doer = scene.world, scene.doer
    for ref in receivers:
        if ref.tagged(t.NAMED) and not ref.tagged(t.LABEL, t.PERSON):
            t.add(world, ref.key, t.PERSON)
    if stocks.is_counted(theme):
        for ref in receivers:
            stocks.shift(scene, theme, doer.key if doer else None, ref.key)
    elif scene.frame.either and len(receivers) > 1:
        operations.acquire_either(world, [ref.key for ref in receivers], theme.key)
    elif doer:
        operations.transfer(world, doer.key, theme.key, receivers[0].key)
    else:
        operations.acquire(world, receivers[0].key, theme.key)


def convey(scene: Scene, theme: Ref, route: Sequence[Stop]) -> None:
    """Take, send or put something to a place. One person who brings a thing keeps hold of it."""
    world, doer = scene.world, scene.doer
    name, goal = route[-1]
    inside = name in ("into", "onto") and not goal.is_place
    escorted = doer is not None and not inside and scene.does("carry", "escort")
    alone = len(scene.subjects) == 1 and not scene.frame.hedged
    load = not theme.animate and not stocks.is_counted(theme)
    kept = escorted and alone and load and scene.does("bring") and scene.subjects[0].animate
    if kept:
        operations.acquire(world, scene.subjects[0].key, theme.key)
    if escorted and theme is scene.objects[-1]:
        for ref in [*scene.subjects, *(ref for ref in scene.under(("with",)) if ref.animate)]:
            placing.travel(scene, ref.key, route)
    if stocks.is_counted(theme):
        source = next((ref.key for _, ref in placing.stops(scene, w.SOURCES)), doer.key if doer else None)
        having = stocks.owners(world, theme.key)
        stocks.shift(scene, theme, source, goal.key, fresh=goal.key in having and source not in having)
    elif inside:
        put(scene, theme, [("in" if name == "into" else "on", goal)])
    elif not kept:
        placing.travel(scene, theme.key, route)


def have(scene: Scene, holder: Ref, theme: Ref, spots: Sequence[Stop]) -> None:
    world = scene.world
    inside = [(name, ref) for name, ref in spots if name not in ("at", "") and not ref.tagged(t.PLACE, t.ABSTRACT)]
    if theme.count is not None:
        stocks.declare(scene, theme, holder.key)
    elif inside:
        put(scene, theme, inside)
    elif not stocks.is_counted(theme) and _is_portable(theme):
        already = holdings.holder(world, theme.key)
        if not (already and already.values[0] == holder.key and len(already.facts) > 1):  # it stays in their bag
            operations.acquire(world, holder.key, theme.key)


def contain(scene: Scene, container: Ref, theme: Ref) -> None:
    _note_container(container)
    if stocks.is_counted(theme):
        stocks.declare(scene, theme, container.key)
    else:
        placing.put_at(scene, theme.key, [("in", container)])


def _is_portable(ref: Ref) -> bool:
    """Not "a plan" or "a rest". What is spoken of as a known thing is one."""
    return not ref.tagged(t.ABSTRACT) or bool(ref.phrase.of or ref.phrase.pronoun) or ref.phrase.determiner == "the"


def get(scene: Scene, theme: Ref, source: Ref | None, spots: Sequence[Stop] = ()) -> None:
    doer = scene.doer
    if stocks.is_counted(theme):
        stocks.get(scene, theme, source.key if source else None)
    elif doer is None or (scene.does("light") and (scene.verb == "make" or not _is_portable(theme))):
        return
    elif source and source.animate:
        operations.transfer(scene.world, source.key, theme.key, doer.key)
    else:
        origin = [("in", source), *spots] if source and placing.can_hold(source) else spots
        if origin and not placing.is_within(scene.world, theme.key, origin[0][1].key):
            placing.put_at(scene, theme.key, origin)
        operations.acquire(scene.world, doer.key, theme.key)


def put(scene: Scene, theme: Ref, spots: Sequence[Stop]) -> None:
    """Put something in or on another thing."""
    world, doer, target = scene.world, scene.doer, spots[0][1]
    if doer and doer.animate and len(spots) == 1 and not places.whereabouts(world, target.key):
        _keep_near(scene, doer, target)
    _note_container(target)
    having = stocks.owners(world, theme.key)
    if not stocks.is_counted(theme):
        placing.put_at(scene, theme.key, spots)
    else:
        source = next((ref.key for ref in scene.under(w.SOURCES)), doer.key if doer else None)
        stocks.shift(scene, theme, source, target.key, fresh=source not in having and theme.phrase.of is None)


def _keep_near(scene: Scene, doer: Ref, target: Ref) -> None:
    """What someone puts a thing into is on them if it is their own bag, and otherwise where they are."""
    portable = not target.tagged(t.FURNITURE, t.PLACE, t.VEHICLE) and target.phrase.head not in _FIXED
    own = target.tagged(f"owner:{doer.key}") or scene.verb in ("keep", "have")
    if portable and own:
        operations.acquire(scene.world, doer.key, target.key)
    elif target.tagged(t.VEHICLE) or (target.is_place and not target.tagged(t.FURNITURE, t.CONTAINER)):
        return
    elif not scene.frame.either and (place := places.place_of(scene.world, doer.key)):
        operations.move(scene.world, target.key, place.object)


def _note_container(ref: Ref) -> None:
    if not ref.is_place or ref.tagged(t.CONTAINER):
        ref.world.focus["container"] = ref.key


def put_in(scene: Scene, theme: Ref) -> None:
    """ "Put in a book", "handed two back": to the store or the container that is being spoken of."""
    world, doer = scene.world, scene.doer.key if scene.doer else None
    if stocks.is_counted(theme):
        having = stocks.owners(world, theme.key)
        store = stocks.main_store(world, theme.key, [owner for owner in having if owner != doer])
        stocks.shift(scene, theme, doer, store or _last_container(world, theme) or doer, fresh=doer not in having)
    elif not scene.does("give") and (container := _last_container(world, theme)):
        operations.move(world, theme.key, container, "in")
    else:
        operations.vanish(world, theme.key)


def _last_container(world: World, theme: Ref) -> str | None:
    recent = [key for key in pronouns.recent(world) if key not in pronouns.recent(world, 0)]
    known = world.focus.get("container")
    if known is None or (known not in recent and not world.about(known, STOCK)):
        known = next((key for key in recent if world.tags(key) & {t.CONTAINER, t.VEHICLE} and key != theme.key), known)
    world.focus["container"] = known
    return known


def lose(scene: Scene, theme: Ref) -> None:
    """It is used up, or gone to somewhere unknown."""
    world, doer = scene.world, scene.doer
    if doer and not places.whereabouts(world, theme.key):
        operations.acquire(world, doer.key, theme.key)
    operations.vanish(world, theme.key)
