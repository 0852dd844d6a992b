"""The English reader: sentences to world operations, and questions to world queries."""

from collections.abc import Sequence
from contextlib import suppress

from kb.language.stories.asking.answers import Answerer
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.effects.applying import apply, keep_time
from kb.language.stories.effects.events import complete
from kb.language.stories.reference.resolver import SceneBuilder
from kb.language.stories.reference.things import Things
from kb.language.stories.syntax.phrases import Frame
from kb.language.stories.syntax.statements import MISREADINGS, Statements
from kb.language.text.sentences import split_sentences
from reasoning.world.model import World
from reasoning.world.replies import Reply


class EnglishReader:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._statements = Statements(dictionary)
        self._things = Things(dictionary)
        self._answerer = Answerer(self._things, dictionary)

    def split(self, text: str) -> list[str]:
        return list(split_sentences(text))

    def read(self, world: World, sentences: Sequence[str]) -> None:
        for frames in self._statements.frames(sentences):
            world.begin()
            with suppress(*MISREADINGS):
                self._read_frames(world, frames)

    def _read_frames(self, world: World, frames: Sequence[Frame]) -> None:
        resolver = SceneBuilder(world, self._things, self._dictionary)
        for at, frame in enumerate(frames):
            keep_time(world, frame, opens=at == 0)
            scene = resolver.scene(frame)
            governs = any("to" in later.markers for later in frames[at + 1 : at + 2])
            if frame.verb in ("be", "do", "have") and not governs:
                scene = complete(scene, self._dictionary)
            apply(scene, self._things, self._dictionary)

    def answer(self, world: World, question: str) -> Reply:
        return self._answerer.answer(world, question)
