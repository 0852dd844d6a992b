"""Things that are counted rather than told apart: "six arrows", "two more"."""

from collections.abc import Sequence

from kb.language.stories.scenes import Ref, Scene
from reasoning.world import holdings, operations, places
from reasoning.world.model import STOCK, World


def owners(world: World, kind: str) -> list[str]:
    """Who has some of `kind`, the one whose number changed last at the end."""
    facts = (fact for fact in world.toward(kind, STOCK)[-50:] if fact.until is None and fact.quantity != 0)
    return [fact.subject for fact in facts]


def main_store(world: World, kind: str, among: Sequence[str]) -> str:
    """Of some owners, the one that the story counted first."""
    return next((fact.subject for fact in world.toward(kind, STOCK)[-50:] if fact.subject in among), among[0])


def is_counted(scene: Scene, ref: Ref) -> bool:
    world = scene.world
    return ref.count is not None or (bool(owners(world, ref.key)) and not places.whereabouts(world, ref.key))


def declare(scene: Scene, ref: Ref, owner: str) -> None:
    """`owner` has this many. "Another two" adds to what it had."""
    if ref.phrase.determiner == "another" or {"also", "already"} & set(scene.frame.adverbs):
        operations.adjust(scene.world, owner, ref.key, ref.count or 0)
    elif ref.count is not None:
        operations.count(scene.world, owner, ref.key, ref.count)
        scene.world.focus["store"] = [owner, ref.key]


def shift(scene: Scene, ref: Ref, source: str | None, goal: str | None, *, fresh: bool = False) -> None:
    """Some of a kind pass from `source` to `goal`. A side that the clause leaves out is the one it is counting.

    `fresh` ones come from nowhere unless the clause names their source, and those with no `goal` are gone.
    """
    world, kind = scene.world, ref.key
    having = owners(world, kind)
    doer = scene.subjects[0].key if scene.subjects and scene.subjects[0] is not ref else None
    last = world.focus.get("shifted")
    if last and last[0] == kind and last[2] == world.sentence and last[4] == ref.phrase.text and scene.frame.markers and ref in (scene.objects if scene.frame.passive else scene.subjects):
        source, having = last[3], [last[3]]  # "three broke and *were sent back*"
    if source not in having and not (fresh and ref.count is not None):
        others = [owner for owner in having if owner != goal]
        stores = [owner for owner in others if "named" not in world.tags(owner) or "label" in world.tags(owner)]
        partial = ref.count is None or ref.phrase.of is not None and ref.phrase.of.owner is None
        pool = others if partial or goal is None else stores if goal not in having else []
        source = doer if doer in others else None if not pool else pool[-1] if ref.count is None else main_store(world, kind, pool)
    count = ref.count
    if count is None:
        whole = holdings.stock(world, source, kind) if source and source != goal else None
        if last and last[0] == kind and last[2] >= world.sentence - 1 and ref.phrase.pronoun and (last[3] in (doer, None) or doer not in having):
            if last[3] == goal:
                return
            source, count = last[3], last[1]
        elif whole and whole.quantity is not None:
            count = whole.quantity
        else:
            return
    if source and source != goal and holdings.stock(world, source, kind):
        operations.adjust(world, source, kind, -count)
    if goal and source != goal:
        operations.adjust(world, goal, kind, count)
    world.focus["shifted"] = [kind, count, world.sentence, goal, ref.phrase.text]


def keeper(scene: Scene, ref: Ref) -> str | None:
    """Whose stock gains when a clause does not say."""
    having = owners(scene.world, ref.key)
    doer = scene.subjects[0].key if scene.subjects else None
    return doer if doer in having else main_store(scene.world, ref.key, having) if having else None
