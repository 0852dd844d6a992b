"""Learning a reader: search on most of the examples, test on the rest, then finish on all."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from reasoning.attributes import AttributeGraph
from reasoning.learning.corpus import Corpus, Utterance
from reasoning.learning.examples import Story, distinct
from reasoning.learning.forms import Filling, forms
from reasoning.learning.ledger import Tally
from reasoning.learning.memory import remember
from reasoning.learning.reader import LearnedReader
from reasoning.learning.search import Search
from reasoning.learning.spelling import same_answer
from reasoning.learning.words import phrase
from reasoning.world.model import World

_HELD_OUT = 0.15  # of the stories
_FEW_QUESTIONS = 250  # below this, the held-out stories may change everything, so the search starts again
_TESTABLE = 30  # held-out questions of one template that are enough to judge it by


class Lesson(NamedTuple):
    memory: AttributeGraph
    accuracy: float | None  # None when nothing could be held out
    held_out: int  # questions

    def reader(self) -> LearnedReader:
        return _reader(self.memory)


@dataclass
class _Record:
    """How some questions fared."""

    answers: Counter[tuple[str, ...]] = field(default_factory=Counter)
    fitted: list[bool] = field(default_factory=list)
    tested: list[bool] = field(default_factory=list)

    @property
    def chance(self) -> float:
        """The accuracy of always giving the commonest answer."""
        return max(self.answers.values()) / (self.answers.total() + 1)

    def beats_chance(self) -> bool:
        """By the held-out questions; or, when they cannot tell, by a close fit to all."""
        close = sum(self.fitted) >= 0.9 * len(self.fitted) and _luck(self.fitted, self.chance) < 0.05
        unrefuted = len(self.tested) < _TESTABLE or fmean(self.tested) > self.chance
        return _luck(self.tested, self.chance) < 0.01 or (close and unrefuted)


def learn(examples: Iterable[Story]) -> Lesson:
    """M for these examples. It depends neither on their order nor on their repeats."""
    stories = distinct(sorted(examples, key=lambda story: hashlib.sha256(repr(story).encode()).digest()))
    corpus = Corpus(stories)
    held = math.ceil(_HELD_OUT * len(stories)) if len(stories) > 1 else 0
    ledger = Search(corpus, corpus.episodes[held:]).best()
    tested = list(_tested(corpus, ledger, stories[:held]))
    if held:
        search = Search(corpus, corpus.episodes)
        ledger = search.best() if ledger.questions < _FEW_QUESTIONS else search.resumed(ledger.hypothesis)
    found = forms(corpus, ledger.hypothesis)
    memory = remember(corpus, ledger, found, _doubted(ledger, found, tested))
    return Lesson(memory, fmean(right for _, right in tested) if tested else None, len(tested))


def _reader(memory: AttributeGraph) -> LearnedReader:
    return LearnedReader(memory.attributes(), memory.associations())


def _tested(corpus: Corpus, ledger: Tally, stories: Sequence[Story]) -> Iterator[tuple[Utterance, bool]]:
    """Each question of the corpus's first `stories`, and whether the reader that `ledger` gives answers it."""
    reader = _reader(remember(corpus, ledger, forms(corpus, ledger.hypothesis), ()))
    for story, episode in zip(stories, corpus.episodes, strict=False):
        world = World()
        for line, (sentence, answer) in zip(story, episode.steps, strict=True):
            if not answer:
                reader.read(world, [line.text])
                continue
            reading = reader.answer(world, line.text)
            yield sentence, same_answer([phrase(part) for part in reading.answers], answer, reading.ordered)


def _doubted(ledger: Tally, found: Mapping[Utterance, Filling], tested: Iterable[tuple[Utterance, bool]]) -> set[str]:
    """The question templates that are explained no better than chance.

    A template too rare to show that it is passes when it fits well, and its query does better than chance in all.
    """
    templates: dict[str, _Record] = defaultdict(_Record)
    queries: dict[str, _Record] = defaultdict(_Record)
    query_of = {form.template: form.meaning.scope if form.meaning else "" for s, form in found.items() if s.asks}

    def records(question: Utterance) -> tuple[_Record, _Record]:
        return templates[found[question].template], queries[query_of[found[question].template]]

    answers = (step.answer for episode in ledger.episodes for step in episode.questions)
    for (question, right), answer in zip(ledger.results(), answers, strict=True):
        for record in records(question):
            record.answers[answer] += 1
            record.fitted.append(right)
    for question, right in tested:
        for record in records(question):
            record.tested.append(right)

    def passes(own: _Record, pooled: _Record) -> bool:
        fits = sum(own.fitted) >= (1 + min(own.chance, pooled.chance)) / 2 * len(own.fitted)
        return own.beats_chance() or (len(own.tested) < _TESTABLE and fits and pooled.beats_chance())

    return {template for template, own in templates.items() if not passes(own, queries[query_of[template]])}


def _luck(trials: Sequence[bool], chance: float) -> float:
    """The probability of at least so many successes by guessing: the binomial's upper tail."""
    n = len(trials)
    logs = (
        math.lgamma(n + 1)
        - math.lgamma(k + 1)
        - math.lgamma(n - k + 1)
        + k * math.log(chance)
        + (n - k) * math.log1p(-chance)
        for k in range(sum(trials), n + 1)
    )
    return sum(map(math.exp, logs))
