"""What `kb.workflows.tell` needs of a reader, be it the English one or a learned one."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from reasoning.world.model import Fact, World


class Reply(NamedTuple):
    """`answers` is empty for "unknown". The sentences of `facts` become the evidence."""

    answers: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    note: str | None = None
    expects: bool = False  # it asks where someone will go, which the story does not say; `facts` are their motives
    query: str | None = None  # what the world model was asked: "place", "having", "count", "relation" or "event"
    left_open: bool = False  # the story speaks of it and does not settle it, so its wording must not be guessed from
    settled: bool = False  # the story says just what is asked, so its wording has nothing to add
    accuracy: float | None = None  # of a learned reader, which no judge weighs


class StoryReader(Protocol):
    def split(self, text: str) -> list[str]:
        """The sentences of `text`."""

    def read(self, world: World, sentences: Sequence[str]) -> None:
        """For each sentence, call `world.begin()` and apply what it says. All state is kept in the world."""

    def answer(self, world: World, question: str) -> Reply:
        """Answer without changing the world."""
