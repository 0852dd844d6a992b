"""An event of the archive as one vector: what the text so far is about, what happened, and who did it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.models.embeddings import SMALL
from kb.workflows.predict.embedding import contrast
from kb.workflows.predict.fit import Fit
from kb.workflows.predict.phrases import NAME, Predication, plain_clause
from kb.workflows.predict.recall import Recall
from reasoning.prediction.topics import Topics
from reasoning.prediction.vectors import Floats, Indexes, principal_axes, sample, unit

AXES = {"event": 64, "actor": 32}
# How much the topic, the event and the actor count, given plenty of context and given none.
IN_CONTEXT = np.array([1.0, 0.45, 0.5], dtype=np.float32)
ALONE = np.array([0.3, 1.0, 0.3], dtype=np.float32)
PLENTY = 15  # words of context


class Situation(NamedTuple):
    words: Indexes  # the text so far, numbered by `Topics`
    gist: str
    actor: str | None  # None for a name

    @property
    def informed(self) -> float:
        """From 0 to 1: how much context it has."""
        return float(np.clip((np.count_nonzero(self.words >= 0) - 4) / PLENTY, 0, 1))

    def clause(self, part: str) -> Predication:
        return plain_clause(self.gist) if part == "event" else ("the", self.actor or NAME)


class SituationSpace:
    """Its parameters are those of `fit`."""

    def __init__(self, recall: Recall, fit: Fit) -> None:
        self._vectors = recall.vectors[SMALL]
        self._fit = fit
        self.topics = Topics(fit.values["vocabulary"], fit.arrays["rarity"], fit.arrays["topic_axes"])

    @classmethod
    def of_texts(cls, recall: Recall, fit: Fit, documents: Sequence[Sequence[str]]) -> "SituationSpace":
        topics = Topics.fit(documents)
        fit.values["vocabulary"] = topics.vocabulary
        fit.arrays |= {"rarity": topics.rarity, "topic_axes": topics.axes}
        return cls(recall, fit)

    def remembered(self, situations: Sequence[Situation]) -> Floats:
        """Fit the axes to these situations, and return their unit vectors."""
        texts = {id(situation.words): situation.words for situation in situations}  # a sentence's events share one
        places = {text: at for at, text in enumerate(texts)}
        parts = [self.topics.vectors(list(texts.values()))[[places[id(situation.words)] for situation in situations]]]
        for part, most in AXES.items():
            numbers: dict[Predication, int] = {}
            rows = np.array([numbers.setdefault(situation.clause(part), len(numbers)) for situation in situations])
            raw = self._vectors.remembered(list(numbers))
            typical = rows[sample(len(rows), 4_000)]
            centre = self._vectors.centre(raw[typical])
            vectors = contrast(raw, centre)
            axes = principal_axes(vectors[typical], most)
            projected = vectors @ axes
            self._fit.arrays |= {f"{part}_centre": centre, f"{part}_axes": axes}
            self._fit.values[f"{part}_length"] = float(np.linalg.norm(projected[typical], axis=1).mean())
            parts.append(unit(projected)[rows])
        return unit(np.hstack(parts))

    def asked(self, situations: Sequence[Situation]) -> Floats:
        """Vectors whose product with a remembered one is the weighted mean of the three parts' cosines."""
        parts = [self.topics.vectors([situation.words for situation in situations])]
        for part in AXES:
            raw = self._vectors.asked([situation.clause(part) for situation in situations])
            projected = contrast(raw, self._fit.arrays[f"{part}_centre"]) @ self._fit.arrays[f"{part}_axes"]
            # What lies off these axes stays short, and so far from everything.
            parts.append(
                projected / np.linalg.norm(projected, axis=1, keepdims=True).clip(self._fit.values[f"{part}_length"])
            )
        informed = np.array([[situation.informed] for situation in situations], dtype=np.float32)
        weights = informed * IN_CONTEXT + (1 - informed) * ALONE
        weights *= len(parts) ** 0.5 / weights.sum(axis=1, keepdims=True)
        return np.hstack([part * weight[:, None] for part, weight in zip(parts, weights.T, strict=True)])

    def closeness(self, asked: Floats, remembered: Floats, informed: float) -> float:
        """The best cosine between one asked event, whatever its context and actor, and the remembered ones."""
        start = self.topics.axes.shape[1]
        event = slice(start, start + self._fit.arrays["event_axes"].shape[1])
        weights = informed * IN_CONTEXT + (1 - informed) * ALONE
        return float((remembered[:, event] @ asked[event]).max(initial=0) * weights.sum() / weights[1])
