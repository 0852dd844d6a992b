"""The three memories as `order` sees them: each has an index of its phrases, and ordered pairs of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from graph.memory import Pair
from kb.models.embeddings import LARGE, SMALL
from kb.workflows.predict.embedding import contrast
from kb.workflows.predict.fit import Fit
from kb.workflows.predict.phrases import Predication, plain_clause
from kb.workflows.predict.recall import Recall
from reasoning.prediction.vectors import Floats

FREELY_WORDED = 1_000  # distinct steps: a log has far fewer, and is asked about in its own words


class OrderedMemory(NamedTuple):
    name: str
    reach: int  # how many phrases near each asked event are read
    breadth: int  # how many of the pairs among them are compared
    entries: Callable[[Recall], list[str]]
    remembered: Callable[[Recall, str], Predication]  # for an entry
    asked: Callable[[Recall, str], Predication]  # for a user's words
    pairs: Callable[[Recall, Sequence[str]], list[Pair]]  # at least those among these entries

    def fit(self, recall: Recall) -> Fit:
        return recall.fit(self.name, self._index) if recall.edges[self.name] else Fit()

    def vectors(self, recall: Recall, texts: Sequence[str], remembered: bool = False) -> Floats:
        fit, clauses = self.fit(recall), [self.asked(recall, text) for text in texts]
        vectors = recall.vectors[fit.values["embedder"]]
        return contrast(vectors.remembered(clauses) if remembered else vectors.asked(clauses), fit.arrays["centre"])

    def _index(self, recall: Recall) -> Fit:
        fit = Fit()
        if entries := self.entries(recall):
            embedder = fit.values["embedder"] = LARGE if self is STEPS and len(entries) >= FREELY_WORDED else SMALL
            vectors = recall.vectors[embedder].remembered([self.remembered(recall, entry) for entry in entries])
            fit.arrays["centre"] = recall.vectors[embedder].centre(vectors)
            fit.index(entries, contrast(vectors, fit.arrays["centre"]))
        return fit


def _step_clause(recall: Recall, text: str) -> Predication:
    return recall.reader.read(text, instruction=True).clause


def _event_pairs(recall: Recall, verbs: Sequence[str]) -> list[Pair]:
    """For each two of these verbs, the links between their events."""
    chains = recall.archive.chains
    tallies = chains.tallies(np.array([chains.numbers[verb] for verb in verbs if verb in chains.numbers], int))
    return [
        Pair(chains.verbs[left], chains.verbs[right], hops, cases, held, recall.archive.nodes(link))
        for left, right, hops, cases, held, link in tallies
    ]


def _verb_clause(recall: Recall, text: str) -> Predication:
    phrase = recall.reader.read(text)
    return plain_clause(phrase.verb or phrase.rest)


STEPS = OrderedMemory(
    "steps",
    reach=1_500,
    breadth=192,
    entries=lambda recall: recall.memory.steps(),
    remembered=_step_clause,
    asked=_step_clause,
    pairs=lambda recall, entries: recall.memory.step_pairs(entries),
)
EVENTS = OrderedMemory(
    "events",
    reach=60,
    breadth=64,
    entries=lambda recall: recall.archive.chains.verbs,
    remembered=lambda _, key: plain_clause(key),
    asked=_verb_clause,
    pairs=_event_pairs,
)
VERBS = OrderedMemory(
    "verbs",
    reach=100,
    breadth=32,
    entries=lambda recall: recall.memory.verbs(),
    remembered=lambda _, key: plain_clause(key),
    asked=_verb_clause,
    pairs=lambda recall, entries: recall.memory.verb_pairs(entries),
)
MEMORIES = (STEPS, EVENTS, VERBS)
