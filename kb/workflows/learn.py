"""Learning a reader from examples, and loading one from the graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from graph.connection import Queries
from graph.readers import StoredMemory, Training, load_memory, load_training, reader_names, store_reader
from graph.steady import once
from kb.sources.babi import read_examples
from kb.sources.layout import clean
from kb.workspace import Workspace
from reasoning import limits
from reasoning.attributes import AttributeGraph
from reasoning.errors import InputError, NotFoundError
from reasoning.learning import learner
from reasoning.learning.conclusions import conclusions
from reasoning.learning.examples import Story, distinct
from reasoning.learning.reader import LearnedReader
from reasoning.world.model import World
from reasoning.world.replies import Reply, StoryReader


@dataclass(frozen=True)
class Learned:
    name: str
    conclusions: list[str]
    accuracy: float | None  # on the held-out questions; None when one story was all there was
    held_out: int
    examples: int  # the distinct questions that the reader has now learned from
    added: int  # those of them that were new

    def summary(self) -> list[str]:
        taught = f"Reader {self.name!r} has learned from {self.examples:,} questions, {self.added:,} of them new."
        if self.accuracy is None:
            return [taught, "Held-out accuracy: not measured, since it takes two stories to hold one out."]
        return [taught, f"Held-out accuracy: {self.accuracy:.1%} of {self.held_out:,} questions."]


class _StoredReader:
    """A learned reader, with the state of M that it was read from."""

    def __init__(self, memory: StoredMemory) -> None:
        self.memory = memory
        self._reader = LearnedReader(memory.attributes, memory.associations)

    def split(self, text: str) -> list[str]:
        return self._reader.split(text)

    def read(self, world: World, sentences: Sequence[str]) -> None:
        self._reader.read(world, sentences)

    def answer(self, world: World, question: str) -> Reply:
        reading = self._reader.answer(world, question)
        return Reply(reading.answers, reading.facts, reading.note, accuracy=round(self.memory.accuracy, 3))


def learn(ws: Workspace, path: str | Path, name: str) -> Learned:
    """Learn the reader `name` from the examples at `path` and those it has had before, all of it or none.

    Edits to M are kept. When no example is new, the reader stays as it is.
    """
    name = _reader_name(name)
    given = read_examples(path)
    while True:  # the search takes too long to hold the write lock, so it runs again if another got in first
        before = load_training(ws.graph, name)
        examples = distinct([*before.examples, *given])
        added = _questions(examples) - _questions(distinct(before.examples))
        memory = None if added else load_memory(ws.graph, name)
        if memory and memory.associations:
            return _learned(name, memory, before, added)
        ws.reporter.progress("Learning", 0, None)
        lesson = learner.learn(examples)
        ws.reporter.progress("Learning", 1, 1)
        training = Training(examples, lesson.accuracy, lesson.held_out)
        if memory := ws.graph.atomically(partial(_replace, name, before, lesson.memory, training)):
            return _learned(name, memory, training, added)


def load_reader(ws: Workspace, name: str) -> StoryReader:
    """The reader as M now has it. While M is unchanged, it is the same object."""
    memory = once(ws.graph, ("reader", name), lambda: load_memory(ws.graph, _reader_name(name)))
    if memory is None:
        others = ", ".join(map(repr, reader_names(ws.graph, 10)))
        step = f"The readers are {others}." if others else "Make one with `kb learn FILE --as NAME`."
        raise NotFoundError(f"There is no reader called {name!r}. {step}")
    loaded = ws.keep(_last_loaded)
    if name not in loaded or loaded[name].memory != memory:
        loaded[name] = _StoredReader(memory)
    loaded[name].memory = memory  # within a batch, the next comparison is then by identity
    return loaded[name]


def _last_loaded(ws: Workspace) -> dict[str, _StoredReader]:
    return {}


def _replace(
    name: str, before: Training, memory: AttributeGraph, training: Training, tx: Queries
) -> StoredMemory | None:
    """Store a reader and read it back; None, storing nothing, if its examples are no longer those of `before`."""
    if load_training(tx, name).examples != before.examples:
        return None
    store_reader(tx, name, memory, training)
    return load_memory(tx, name)


def _learned(name: str, memory: StoredMemory, training: Training, added: int) -> Learned:
    lines = list(conclusions(memory.attributes, memory.associations))
    return Learned(name, lines, training.accuracy, training.held_out, _questions(training.examples), added)


def _questions(stories: Sequence[Story]) -> int:
    return sum(bool(line.answer) for story in stories for line in story)


def _reader_name(name: str) -> str:
    if not clean(name):
        raise InputError("A reader's name cannot be blank. Give it one, such as `--as depots`.")
    return limits.check_length(clean(name), limits.NAME_CHARACTERS, "The reader's name")
