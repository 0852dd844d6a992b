"""Training examples: stories with questions and their answers."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reasoning.learning.words import phrase


class Line(NamedTuple):
    """A statement, or a question with the parts of its answer."""

    text: str
    answer: tuple[str, ...] = ()


Story = tuple[Line, ...]


class Example(NamedTuple):
    statements: tuple[str, ...]  # the story so far
    text: str
    answer: tuple[str, ...]


def questions(stories: Iterable[Story]) -> Iterator[Example]:
    for story in stories:
        told: list[str] = []
        for line in story:
            if line.answer:
                yield Example(tuple(told), line.text, line.answer)
            else:
                told.append(line.text)


def distinct(stories: Iterable[Story]) -> list[Story]:
    """The stories, less each question that was already put after the same statements with the same answer."""
    seen = set()
    kept = []
    for story in stories:
        told = hashlib.sha256()
        lines: list[Line] = []
        for line in story:
            if not line.answer:
                told.update(f"{phrase(line.text)}\n".encode())
                lines.append(line)
            elif (example := (told.digest(), phrase(line.text), *map(phrase, line.answer))) not in seen:
                seen.add(example)
                lines.append(line)
        while lines and not lines[-1].answer:
            lines.pop()
        if lines:
            kept.append(tuple(lines))
    return kept
