"""A negated clause rules a place or a holder out."""

from kb.language.stories.effects import placing
from kb.language.stories.reference.scenes import Scene
from reasoning.world import operations
from reasoning.world.model import AT, HELD_BY


def deny(scene: Scene) -> None:
    if scene.objects and scene.does("have", "hold", "contain") and not (scene.particle("back") or placing.goals(scene)):
        _lack(scene)
    elif scene.verb in ("be", "find") or scene.does("stay"):
        _be_absent(scene)


def _lack(scene: Scene) -> None:
    for subject in scene.subjects:
        for ref in [ref for ref in scene.objects if ref.absent] or scene.objects:
            operations.exclude(scene.world, ref.key, subject.key, HELD_BY if subject.animate else AT)


def _be_absent(scene: Scene) -> None:
    for ref in scene.objects if scene.verb == "find" else scene.subjects:
        for _, place in placing.stops(scene, placing.SPOTS):
            placing.note_place(place)
            operations.exclude(scene.world, ref.key, place.key)
