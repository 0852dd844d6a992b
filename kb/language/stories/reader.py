"""The English reader: sentences to world operations, and questions to world queries."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from kb.language.stories import descriptions, events, handling, motion
from kb.language.stories import words as w
from kb.language.stories.asking.answers import Answerer
from kb.language.stories.frames import Frame
from kb.language.stories.scenes import Resolver, Scene
from kb.language.stories.skeleton import Analyser
from kb.language.stories.statements import Statements
from kb.language.stories.things import Things
from kb.language.stories.times import Clock
from kb.language.stories.vocabulary import Vocabulary
from kb.readers import Reply
from kb.sources.verbnet import load_verbnet
from kb.sources.wordnet import load_wordnet
from kb.workspace import Workspace
from reasoning.world.model import World

if TYPE_CHECKING:
    from kb.language.parser import Parser

_SHORT = "".join(rf"(?<!\b{word.capitalize()}\.)" for word in sorted(w.ABBREVIATED_TITLES | {"no", "e.g", "i.e", "vs"}))
_BREAK = re.compile(
    rf"(?<=[.!?]){_SHORT}(?<!\b[A-Z]\.(?= [A-Z]\.))\s+(?![a-z])|(?<=[.!?][\"”’)])\s+(?![a-z])"
    r"|(?<=[a-z]{3}[.!?])\s+|\n\s*\n|\n\s*(?:[-*•]|\d{1,2}[.)])\s+|(?<![,a-z] [a-z]{2})(?<! the)(?<! and)(?<!,)\n(?=[A-Z])"
)


class EnglishReader:
    def __init__(self, parser: Callable[[], "Parser"], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._statements = Statements(Analyser(parser), vocabulary)
        self._things = Things(vocabulary)
        self._answerer = Answerer(self._things, vocabulary)

    def split(self, text: str) -> list[str]:
        return _BREAK.split(text)

    def read(self, world: World, sentences: Sequence[str]) -> None:
        for frames in self._statements.frames(sentences):
            world.begin()
            resolver = Resolver(world, self._things, self._vocabulary)
            for at, frame in enumerate(frames):
                _keep_time(world, frame, at == 0)
                scene = resolver.scene(frame)
                if frame.verb in ("be", "do", "have") and not (at + 1 < len(frames) and "to" in frames[at + 1].markers):
                    scene = events.complete(scene, self._vocabulary)
                events.record(scene)
                self._apply(scene)

    def answer(self, world: World, question: str) -> Reply:
        return self._answerer.answer(world, question)

    def _apply(self, scene: Scene) -> None:
        frame = scene.frame
        if frame.background or {"due", "expected"} & set(frame.attributes):
            return
        hedged = frame.modality == "possible" and not frame.negated and not {"can"} & set(frame.adverbs)
        if frame.modality != "actual" and not (frame.verb == "fit" or (hedged and (frame.verb == "be" or frame.tense != "future"))):
            return
        if scene.roles and descriptions.relate(scene, self._vocabulary):
            return
        if frame.attributes or frame.verb in ("be", "become") or scene.under(("as",)) or any(ref.phrase.alias for ref in scene.subjects):
            descriptions.describe(scene, self._things, self._vocabulary)
        if frame.negated or any(ref.absent for ref in (*scene.subjects, *scene.objects)):
            motion.deny(scene)
        elif scene.objects and frame.verb != "be":
            handling.handle(scene)
        elif frame.verb in motion.STARTING and (gear := scene.under(("with",))) and not motion.goals(scene):
            handling.equip(scene, gear)
        elif "exchange" in scene.actions and len(scene.subjects) == 2:
            handling.swap(scene)
        else:
            motion.move_subjects(scene)


def _keep_time(world: World, frame: Frame, opens: bool) -> None:
    """Set the time that this clause's facts get."""
    clock = before = Clock(*world.focus.get("clock", ()))
    backward = frame.tense == "pluperfect" or "earlier" in frame.adverbs
    for time in frame.times if frame.modality == "actual" else ():
        clock = clock.at(time.value, backward)
    if clock == before and not any(clock.span(time.value) for time in frame.times):
        follows = not opens or "then" in frame.adverbs or any(subject.pronoun for subject in frame.subjects)
        if "earlier" in frame.adverbs and frame.tense != "present":
            clock = clock.earlier()
        elif frame.tense == "present" and frame.verb == "be" and any(name in w.LOCATIVES for name, _ in frame.roles):
            clock = clock.present()
        elif frame.tense in ("present", "perfect") or not follows or "later" in frame.adverbs or clock.now == clock.latest:
            clock = clock.onward()
    world.focus["clock"], world.time = list(clock), clock.now


def load_english_reader(ws: Workspace) -> EnglishReader:
    """For `ws.keep`. The parser is loaded when the first statement is read; questions do not need it."""

    def parser() -> "Parser":
        from kb.language.parser import load_parser

        return ws.keep(load_parser)

    return EnglishReader(parser, Vocabulary(ws.keep(load_wordnet), ws.keep(load_verbnet)))
