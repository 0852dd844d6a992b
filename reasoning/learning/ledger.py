"""A hypothesis's record on a set of episodes, and races that find the best of many changes to it cheaply."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reasoning.learning.corpus import Corpus, Episode, Utterance
from reasoning.learning.hypothesis import Change, Hypothesis, Outcome
from reasoning.learning.spelling import Speller

_GROWTH = 3  # each heat has this many times the questions, and as many times fewer runners
_LEAST_GAIN = 0.05


@dataclass(eq=False)
class Trial:
    """A change, and what it does to the episodes that it has been tried on."""

    change: Change
    outcomes: dict[Episode, list[Outcome]] = field(default_factory=dict)
    difference: Counter[Outcome] = field(default_factory=Counter)
    gain: float = 0


@dataclass
class Allowance:
    """The lines that a search may still replay before it tries nothing new. Unlike a clock, it repeats exactly."""

    left: int


class Tally:
    def __init__(self, hypothesis: Hypothesis, episodes: Sequence[Episode], corpus: Corpus, effort: Allowance) -> None:
        self.effort = effort
        self.corpus = corpus.narrowed(episodes)
        hypothesis = hypothesis.extended(self.corpus)
        self.episodes = episodes
        self.questions = sum(len(episode.questions) for episode in episodes)
        self._chance = random.Random(0)
        self._holding: dict[Utterance, list[Episode]] = defaultdict(list)
        for episode in episodes:
            for sentence in episode.sentences:
                self._holding[sentence].append(episode)
        self._rank = {episode: rank for rank, episode in enumerate(episodes)}
        self._record(hypothesis, {episode: hypothesis.run(episode) for episode in episodes})

    def _record(self, hypothesis: Hypothesis, outcomes: dict[Episode, list[Outcome]]) -> None:
        self.hypothesis, self.outcomes = hypothesis, outcomes
        self._counts = Counter(outcome for found in outcomes.values() for outcome in found)
        self.spelling = Speller(self._counts, self.corpus.spellings)
        self.score = self.spelling.score
        self._wrong = self.spelling.mistakes()
        self.mistakes = sum(self._counts[outcome] for outcome in self._wrong)
        self.failing = {episode for episode, found in outcomes.items() if not self._wrong.isdisjoint(found)}

    def accept(self, trial: Trial) -> None:
        self._record(self.hypothesis.after(trial.change), self.outcomes | trial.outcomes)

    def results(self) -> list[tuple[Utterance, bool]]:
        """Each question, and whether it is answered rightly."""
        return [
            (step.sentence, outcome not in self._wrong)
            for episode, found in self.outcomes.items()
            for step, outcome in zip(episode.questions, found, strict=True)
        ]

    def holding(self, sentences: Iterable[Utterance]) -> list[Episode]:
        """The episodes in which any of `sentences` occurs, in a random order."""
        found = {episode for sentence in sentences for episode in self._holding.get(sentence, ())}
        return self._chance.sample(sorted(found, key=self._rank.__getitem__), len(found))

    def race(
        self, changes: Iterable[Change], episodes: Sequence[Episode], size: int, least: float = _LEAST_GAIN
    ) -> Trial | None:
        """The change that gains most over `episodes`, by successive halving from a first heat of `size` questions.

        A change drops out when it gains no more than `least`. Ties go to the earlier change.
        """
        trials = [Trial(change) for change in changes]
        start = 0
        while trials and start < len(episodes):
            end, asked = start, 0
            while end < len(episodes) and (asked < size or end - start < 4):
                asked, end = asked + len(episodes[end].questions), end + 1
            for trial in trials:
                self.extend(trial, episodes[start:end])
            gaining = sorted((t for t in trials if t.gain > least), key=lambda t: -round(t.gain, 6))
            kept = set(gaining[: max(2, len(trials) // _GROWTH)])
            trials = [trial for trial in trials if trial in kept]
            start, size = end, size * _GROWTH
        return max((t for t in trials if t.outcomes), key=lambda t: round(t.gain, 6), default=None)

    def extend(self, trial: Trial, episodes: Iterable[Episode]) -> Trial:
        """Try a change on more episodes."""
        changed = False
        for episode in episodes:
            self.effort.left -= len(episode.steps)
            found = trial.outcomes[episode] = self.hypothesis.run(episode, trial.change)
            for new, old in zip(found, self.outcomes[episode], strict=True):
                if new != old:
                    trial.difference[new] += 1
                    trial.difference[old] -= 1
                    changed = True
        if changed:
            trial.gain = self._spelling_after(trial).score - self.score
        return trial

    def convinces(self, trial: Trial) -> bool:
        """Whether a change gains more than luck would, given the right answers that it loses."""
        wrong = self._spelling_after(trial).mistakes()
        lost = sum(
            old not in self._wrong and new in wrong
            for episode, found in trial.outcomes.items()
            for new, old in zip(found, self.outcomes[episode], strict=True)
        )
        return trial.gain > _LEAST_GAIN + math.sqrt(lost)

    def _spelling_after(self, trial: Trial) -> Speller:
        counts = dict(self._counts)
        for outcome, more in trial.difference.items():
            counts[outcome] = counts.get(outcome, 0) + more
        return Speller(counts, self.corpus.spellings)
