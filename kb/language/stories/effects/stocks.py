"""Things that are counted rather than told apart: "six arrows", "two more"."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.language.lexicon import words as w
from kb.language.stories.effects import placing
from kb.language.stories.effects.events import value
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import Ref, Scene, Stop
from reasoning.world import holdings, operations, places
from reasoning.world.model import STOCK, World

_CHANGES = 50  # of a kind's changes, only the latest are looked through


class _Shift(NamedTuple):
    """The last change of a count, for a clause that goes on about the same ones."""

    kind: str = ""
    number: float = 0
    sentence: int = -2
    goal: str | None = None
    text: str = ""


def owners(world: World, kind: str) -> list[str]:
    """Who has some of `kind`, the one whose number changed last at the end."""
    return [fact.subject for fact in world.toward(kind, STOCK)[-_CHANGES:] if fact.until is None and fact.quantity != 0]


def main_store(world: World, kind: str, among: Sequence[str]) -> str | None:
    """Of some owners, the one that the story counted first."""
    return next((fact.subject for fact in world.toward(kind, STOCK)[-_CHANGES:] if fact.subject in among), None)


def is_counted(ref: Ref) -> bool:
    return ref.count is not None or (bool(owners(ref.world, ref.key)) and not places.whereabouts(ref.world, ref.key))


def declare(scene: Scene, ref: Ref, owner: str) -> None:
    """`owner` has this many. "Another two" adds to what it had."""
    if ref.phrase.determiner == "another" or {"also", "already"}.intersection(scene.frame.adverbs):
        operations.adjust(scene.world, owner, ref.key, ref.count or 0)
    elif ref.count is not None:
        operations.count(scene.world, owner, ref.key, ref.count)
        scene.world.focus["store"] = [owner, ref.key]


def shift(scene: Scene, ref: Ref, source: str | None, goal: str | None, *, fresh: bool = False) -> None:
    """Some of a kind pass from `source` to `goal`. With no `goal` they are gone.

    A `source` that has none is replaced by the owner that the story is counting, unless they are `fresh`.
    """
    world, kind, count = scene.world, ref.key, ref.count
    doer = scene.subjects[0].key if scene.subjects and scene.subjects[0] is not ref else None
    last = _Shift(*world.focus.get("shifted", ()))
    having = owners(world, kind)
    source, goal, doer = (_store_of(world, key, having) for key in (source, goal, doer))
    if last.kind == kind and _are_the_same(scene, ref, last, doer not in having or last.goal in (doer, None)):
        source, count = last.goal, last.number
    elif source not in having and not (fresh and count is not None):
        source = doer if doer in having and doer != goal else _likely_source(ref, having, goal)
    whole = holdings.stock(world, source, kind) if source else None
    if count is None and whole:
        count = whole.quantity
    elif count is not None and "all but" in scene.frame.adverbs:
        count = whole.quantity - count if whole and whole.quantity else None
    if count is None or (source == goal and ref.count is None):
        return
    if source and source != goal and holdings.stock(world, source, kind):
        operations.adjust(world, source, kind, -count)
    if goal and source != goal:
        operations.adjust(world, goal, kind, count)
    world.focus["shifted"] = list(_Shift(kind, count, world.sentence, goal, ref.phrase.text))


def _store_of(world: World, owner: str | None, having: Sequence[str]) -> str | None:
    """Someone's count may be that of a bag that they hold."""
    bags = (key for key in having if owner and owner not in having and places.holder_of(world, key) == owner)
    return next(bags, owner)


def _are_the_same(scene: Scene, ref: Ref, last: _Shift, within_reach: bool) -> bool:
    """ "Three broke and *were sent back*"; "she took two and put *them* down"."""
    if ref.count is None:
        return bool(ref.phrase.pronoun) and last.sentence >= scene.world.sentence - 1 and within_reach
    repeated = (last.sentence, last.text) == (scene.world.sentence, ref.phrase.text)
    return repeated and bool(scene.frame.markers)


def _likely_source(ref: Ref, having: Sequence[str], goal: str | None) -> str | None:
    """What one person is given comes out of a store, but not out of another person's own."""
    world = ref.world
    others = [owner for owner in having if owner != goal]
    if ref.count is None:
        return others[-1] if others else None
    if goal is not None and not (ref.phrase.of and not ref.phrase.of.owner):
        stores = [owner for owner in others if t.NAMED not in world.tags(owner) or t.LABEL in world.tags(owner)]
        others = [] if goal in having else stores
    return main_store(world, ref.key, others)


def _keeper(scene: Scene, ref: Ref) -> str | None:
    """Whose stock gains when a clause does not say."""
    having = owners(scene.world, ref.key)
    doer = scene.subjects[0].key if scene.subjects else None
    return doer if doer in having else main_store(scene.world, ref.key, having)


def move(scene: Scene, ref: Ref, route: Sequence[Stop], spots: Sequence[Stop]) -> None:
    """A counted subject: "two more arrived", "three got off", "there are six on the shelf"."""
    world, frame = scene.world, scene.frame
    source = next((place.key for _, place in placing.stops(scene, w.SOURCES)), None)
    having = owners(world, ref.key)
    store, _ = world.focus.get("store", (None, ""))
    resting = (scene.verb == "be" or scene.does("stay") or frame.existential) and not scene.particle("off", "away")
    arriving = _is_arriving(scene, ref)
    if route:
        placing.note_place(route[-1][1])
        shift(scene, ref, source, route[-1][1].key, fresh=route[-1][1].key in having or not having)
    elif spots and (resting or not (having or (arriving and store))):
        placing.note_place(spots[0][1])
        declare(scene, ref, spots[0][1].key)
    elif ref.count is None:
        return
    elif not store and not world.toward(ref.key, STOCK):  # "five chicks hatched": they are counted, though nowhere
        declare(scene, ref, value(world, "the count"))
    elif arriving and not source:
        named = spots[0][1].key if spots and spots[0][1].key in having else None
        shift(scene, ref, None, named or _keeper(scene, ref) or store or world.focus.get("place"), fresh=True)
    elif not resting or {"missing", "gone", "broken", "dead"}.intersection(frame.attributes):
        shift(scene, ref, source, None)


def _is_arriving(scene: Scene, ref: Ref) -> bool:
    if scene.does("arrive") or scene.particle("in", "on", "back") or (scene.does("appear") and not scene.does("go")):
        return True
    return ref.phrase.determiner == "another" and not (scene.does("leave") or scene.particle("off", "away", "out"))


def get(scene: Scene, theme: Ref, source: str | None) -> None:
    """What is taken comes out of a stock; what is bought or found is new."""
    world, doer = scene.world, scene.doer.key if scene.doer else None
    having = owners(world, theme.key)
    stranger = any(ref.phrase.determiner == "a" for ref in scene.subjects)
    if source is None and doer not in having and (scene.does("draw") or stranger):
        source = main_store(world, theme.key, having)
    if doer is None and having and scene.verb == "find":  # "three were found to be broken"
        return
    shift(scene, theme, source, doer, fresh=source not in having)


def use(scene: Scene, theme: Ref, source: str | None) -> None:
    """Making adds to a stock. Anything else that is done to a number of things, bar thinking of them, takes from it."""
    world, doer = scene.world, scene.doer.key if scene.doer else None
    having = owners(world, theme.key)
    parts_with = scene.does("consume", "throw", "lose")
    brought = scene.verb in ("deliver", "donate") or (scene.verb == "drop" and scene.particle("off"))
    brought |= not {"new", "fresh", "extra"}.isdisjoint(theme.phrase.words)
    supplies = scene.does("make", "verb.creation") or (brought and doer not in having)
    if not having:
        if owner := doer or world.focus.get("place"):
            declare(scene, theme, owner)
    elif supplies and not parts_with:
        shift(scene, theme, None, _keeper(scene, theme), fresh=True)
    elif parts_with or not scene.does("request", "say", "search", "verb.cognition", "verb.emotion", "verb.perception"):
        shift(scene, theme, source or doer, None)
