"""The examples as the search sees them: each distinct sentence once, cut into words and slots."""

import copy
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reasoning.learning.classes import Lexicon, find_classes, segment
from reasoning.learning.examples import Story
from reasoning.learning.words import Words, phrase, words

Pattern = tuple[str | int, ...]  # words, and the classes of the slots

_MANY_SENTENCES = 2_000


def slot_name(kind: int, nth: int) -> str:
    """The `nth` slot of class `kind` in a sentence: a name that holds across sentences of different shapes."""
    return f"{kind}.{nth}"


def kind_of(slot: str) -> int:
    return int(slot.partition(".")[0])


@dataclass(frozen=True, eq=False, slots=True)
class Utterance:
    asks: bool
    units: tuple[tuple[str, int | None], ...]
    slots: dict[str, str]  # in order
    frame: Pattern  # with every class a slot

    def pattern(self, kinds: Collection[int]) -> Pattern:
        """The sentence with only these classes as slots."""
        return tuple(kind if kind is not None and kind in kinds else text for text, kind in self.units)

    def slots_of(self, kinds: Collection[int]) -> tuple[str, ...]:
        return tuple(slot for slot in self.slots if kind_of(slot) in kinds)


class Move(NamedTuple):
    sentence: Utterance
    answer: tuple[str, ...]  # empty for a statement


@dataclass(frozen=True, eq=False, slots=True)
class Episode:
    """A story, or its beginning, that ends in a question."""

    steps: tuple[Move, ...]
    questions: tuple[Move, ...]
    sentences: frozenset[Utterance]

    @classmethod
    def of(cls, steps: Sequence[Move]) -> "Episode":
        return cls(tuple(steps), tuple(s for s in steps if s.answer), frozenset(s.sentence for s in steps))


class Corpus:
    def __init__(self, stories: Sequence[Story]) -> None:
        lines = dict.fromkeys(line for story in stories for line in story)
        told = dict.fromkeys(words(line.text) for line in lines if not line.answer)
        asked = dict.fromkeys(words(line.text) for line in lines if line.answer)
        self.spellings = {phrase(part): part for line in reversed(lines) for part in line.answer}
        lexicon = find_classes(told, asked, [words(part) for part in self.spellings.values()])
        cut = {(text, False): _sentence(text, False, lexicon) for text in told}
        cut |= {(text, True): _sentence(text, True, lexicon) for text in asked}
        steps = {
            line: Move(cut[words(line.text), bool(line.answer)], tuple(map(phrase, line.answer))) for line in lines
        }
        self.statements = [sentence for sentence in cut.values() if not sentence.asks]
        self.questions = [sentence for sentence in cut.values() if sentence.asks]
        self.episodes = [Episode.of([steps[line] for line in story]) for story in stories]
        self.kinds = {" ".join(name): kind for name, kind in lexicon.items()}
        self.mentioned = {name for s in self.questions for name in s.slots.values()} | self.spellings.keys()

    def narrowed(self, episodes: Iterable[Episode]) -> "Corpus":
        """A corpus of very many sentences, less those that `episodes` do not hold; a smaller one as it is."""
        if len(self.statements) + len(self.questions) <= _MANY_SENTENCES:
            return self
        held = {sentence for episode in episodes for sentence in episode.sentences}
        narrow = copy.copy(self)
        narrow.statements, narrow.questions = (
            [s for s in part if s in held] for part in (self.statements, self.questions)
        )
        return narrow


def shortest(episodes: Iterable[Episode], limit: int) -> list[Episode]:
    """The beginnings of `episodes` that hold the `limit` questions with the fewest lines before them."""
    ends = [(end, e) for e in episodes for end, step in enumerate(e.steps, 1) if step.answer]
    last = {episode: end for end, episode in sorted(ends, key=lambda pair: pair[0])[:limit]}
    return [episode if end == len(episode.steps) else Episode.of(episode.steps[:end]) for episode, end in last.items()]


def _sentence(text: Words, asks: bool, lexicon: Lexicon) -> Utterance:
    units = tuple(segment(text, lexicon))
    seen: Counter[int] = Counter()
    slots = {}
    for name, kind in units:
        if kind is not None:
            slots[slot_name(kind, seen[kind])] = name
            seen[kind] += 1
    return Utterance(asks, units, slots, tuple(name if kind is None else kind for name, kind in units))
