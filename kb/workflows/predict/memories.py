"""The three memories as `order` sees them: each has an index of its phrases, and ordered pairs of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from graph.memory import Pair
from kb.models.embeddings import LARGE, SMALL
from kb.workflows.predict.embedding import contrast
from kb.workflows.predict.fit import Entry, Fit
from kb.workflows.predict.phrases import Predication, gist, plain_clause
from kb.workflows.predict.recall import Recall
from reasoning.prediction.vectors import Floats

EVENTS_PER_GIST = 40
FREELY_WORDED = 1_000  # distinct steps: a log has far fewer, and is asked about in its own words


class OrderedMemory(NamedTuple):
    name: str
    reach: int  # how many phrases near each asked event are read
    breadth: int  # how many of the pairs among them are compared
    entries: Callable[[Recall], list[Entry]]
    remembered: Callable[[Recall, str], Predication]  # for an entry's key
    asked: Callable[[Recall, str], Predication]  # for a user's words
    pairs: Callable[[Recall, Sequence[Entry]], list[Pair]]  # those that start at these entries

    def fit(self, recall: Recall) -> Fit:
        return recall.fit(self.name, self._index) if recall.edges[self.name] else Fit()

    def vectors(self, recall: Recall, texts: Sequence[str]) -> Floats:
        fit, clauses = self.fit(recall), [self.asked(recall, text) for text in texts]
        return contrast(recall.vectors[fit.values["embedder"]].asked(clauses), fit.arrays["centre"])

    def _index(self, recall: Recall) -> Fit:
        fit = Fit()
        if entries := self.entries(recall):
            embedder = fit.values["embedder"] = LARGE if self is STEPS and len(entries) >= FREELY_WORDED else SMALL
            vectors = recall.vectors[embedder].remembered([self.remembered(recall, entry.key) for entry in entries])
            fit.arrays["centre"] = recall.vectors[embedder].centre(vectors)
            fit.index(entries, contrast(vectors, fit.arrays["centre"]))
        return fit


def _step_clause(recall: Recall, text: str) -> Predication:
    return recall.reader.read(text, instruction=True).clause


def _gists(recall: Recall) -> list[Entry]:
    events: dict[str, dict[str, bool]] = defaultdict(dict)
    for article in recall.memory.articles():
        for event in article.events:
            if len(kept := events[gist(event.verb, event.object)]) < EVENTS_PER_GIST:
                kept[event.id] = article.held
    return [Entry(key, events[key]) for key in sorted(events)]


def _event_pairs(recall: Recall, entries: Sequence[Entry]) -> list[Pair]:
    origins = {event: (entry.key, held) for entry in entries for event, held in entry.events.items()}
    pairs = []
    for link in recall.memory.event_links(origins):
        key, held = origins[link.event]
        pairs.append(Pair(key, gist(link.verb, link.object), link.hops, 1, held, (link.event, link.other)))
    return pairs


def _verb_clause(recall: Recall, text: str) -> Predication:
    phrase = recall.reader.read(text)
    return plain_clause(phrase.verb or phrase.rest)


STEPS = OrderedMemory(
    "steps",
    reach=1_500,
    breadth=192,
    entries=lambda recall: [Entry(name, {}) for name in recall.memory.steps()],
    remembered=_step_clause,
    asked=_step_clause,
    pairs=lambda recall, entries: recall.memory.step_pairs(entry.key for entry in entries),
)
EVENTS = OrderedMemory(
    "events",
    reach=300,
    breadth=64,
    entries=_gists,
    remembered=lambda _, key: plain_clause(key),
    asked=lambda recall, text: plain_clause(recall.reader.read(text).gist),
    pairs=_event_pairs,
)
VERBS = OrderedMemory(
    "verbs",
    reach=100,
    breadth=32,
    entries=lambda recall: [Entry(name, {}) for name in recall.memory.verbs()],
    remembered=lambda _, key: plain_clause(key),
    asked=_verb_clause,
    pairs=lambda recall, entries: recall.memory.verb_pairs(entry.key for entry in entries),
)
MEMORIES = (STEPS, EVENTS, VERBS)
