"""What one scene does to the world: its time, its event, and the operations that fit it."""

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.effects import denial, descriptions, events, handling, motion, placing
from kb.language.stories.reference import tags
from kb.language.stories.reference.scenes import Scene
from kb.language.stories.reference.things import Things
from kb.language.stories.syntax.phrases import Frame
from kb.language.stories.times import Clock
from reasoning.world import places
from reasoning.world.model import World


def keep_time(world: World, frame: Frame, opens: bool) -> None:
    """Set the time that a clause's facts get. One that names none follows on from the last, or from all so far."""
    clock = Clock(*world.focus.get("clock", ()))
    backward = frame.tense == "pluperfect" or "earlier" in frame.adverbs
    times = [
        time.value for time in frame.times if frame.modality == "actual" and clock.moves_to(time.value, frame.tense)
    ]
    follows = not opens or "then" in frame.adverbs or any(subject.pronoun for subject in frame.subjects)
    if times:
        for time in times:
            clock = clock.at(time, backward)
    elif frame.tense == "present" and frame.verb == "be" and any(name in w.LOCATIVES for name, _ in frame.roles):
        clock = clock.present()
    elif frame.tense in ("present", "perfect") or not follows or "later" in frame.adverbs or clock.now == clock.latest:
        clock = clock.onward()
    world.focus["clock"], world.time = list(clock), clock.now


def apply(scene: Scene, things: Things, dictionary: Dictionary) -> None:
    world = scene.world
    event = events.record(scene)
    step = world.step
    if (
        _takes_effect(scene.frame)
        and not scene.does("offer")
        and not scene.guessed
        and not (scene.roles and descriptions.relate(scene, dictionary))
    ):
        _operate(scene, things, dictionary)
        themes = scene.objects or scene.subjects
        if (
            themes
            and not scene.frame.negated
            and any(world.sentence in fact.sentences[-1:] for fact in places.whereabouts(world, themes[0].key))
        ):
            tags.add(world, event, events.PLACED)
        elif world.step == step:
            tags.add(world, event, events.IDLE)


def _operate(scene: Scene, things: Things, dictionary: Dictionary) -> None:
    frame = scene.frame
    descriptions.classify(scene, things)
    if frame.attributes:
        descriptions.describe(scene, dictionary)
    if frame.negated or any(ref.absent for ref in (*scene.subjects, *scene.objects)):
        denial.deny(scene)
    elif scene.objects and frame.verb != "be":
        handling.handle(scene)
    elif scene.does("phase") and scene.under(("with",)) and not placing.goals(scene):
        handling.equip(scene)
    else:
        motion.move_subjects(scene)


def _takes_effect(frame: Frame) -> bool:
    """What is planned or allowed changes nothing. What "may be" so is kept as doubtful, and what "will fit" does."""
    if frame.background or not {"due", "expected"}.isdisjoint(frame.attributes):
        return False
    doubtful = frame.verb == "fit" or (frame.hedged and not frame.negated)
    return frame.modality == "actual" or (doubtful and frame.modality != "denied")
