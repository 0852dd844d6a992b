"""Clauses as vectors. Those of the memory are embedded when first needed, and kept in the graph."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from graph import memory_cache
from kb.models.embeddings import Embedder
from kb.models.language_model import MODEL, LanguageModel
from kb.workflows.loaders import load_embedders, load_language_model, load_wordnet
from kb.workflows.predict.phrases import Predication, plain_clause
from kb.workspace import Workspace
from reasoning.prediction.vectors import Floats, quantize, sample, unit

STATES = MODEL.repository  # as an embedder
CHUNK = 1_000
BACKGROUND = 64
TASK = "Embedding remembered events"

_VERB_WEIGHT = np.array([[1.0], [0.8]], dtype=np.float32)


class ClauseVectors:
    """Each clause has two unit vectors: see `Embedder.embed`."""

    def __init__(self, ws: Workspace, embedder: str, saving: bool) -> None:
        self._ws = ws
        self._embedder = embedder
        self._saving = saving
        self._known: dict[str, np.ndarray] = {}

    @cached_property
    def _stored(self) -> dict[str, np.ndarray]:
        return {
            key: vectors
            for keys, packed in memory_cache.load_vectors(self._ws.graph, self._embedder)
            for key, vectors in zip(keys, np.frombuffer(packed, np.int8).reshape(len(keys), 2, -1), strict=True)
        }

    @cached_property
    def _model(self) -> Embedder | LanguageModel:
        ws = self._ws
        return ws.keep(load_language_model) if self._embedder == STATES else ws.keep(load_embedders)(self._embedder)

    def asked(self, clauses: Sequence[Predication]) -> Floats:
        """Vectors for what a user asks, which leaves no trace."""
        return unit(self._packed(clauses).astype(np.float32))

    def remembered(self, clauses: Sequence[Predication]) -> Floats:
        self._known |= self._stored
        missing = [clause for clause in dict.fromkeys(clauses) if _key(clause) not in self._stored]
        for start in range(0, len(missing), CHUNK):
            self._ws.reporter.progress(TASK, start, len(missing))
            chunk = missing[start : start + CHUNK]
            keys, packed = list(map(_key, chunk)), self._packed(chunk)
            self._stored.update(zip(keys, packed, strict=True))
            if self._saving:
                memory_cache.save_vectors(self._ws.graph, self._embedder, keys, packed.tobytes())
            self._ws.reporter.progress(TASK, start + len(chunk), len(missing))
        return self.asked(clauses)

    def centre(self, vectors: Floats) -> Floats:
        """What `vectors` share. Some arbitrary verbs are mixed in, or a small memory would lose its own subject."""
        verbs = self._ws.keep(load_wordnet).words("verb")
        background = self.remembered([plain_clause(verbs[at]) for at in sample(len(verbs), BACKGROUND)])
        return (vectors.sum(axis=0) + background.sum(axis=0)) / (len(vectors) + BACKGROUND)

    def _packed(self, clauses: Sequence[Predication]) -> np.ndarray:
        if new := [clause for clause in dict.fromkeys(clauses) if _key(clause) not in self._known]:
            vectors = self._model.embed(new)
            self._known.update(zip(map(_key, new), quantize(vectors), strict=True))
        return np.array([self._known[_key(clause)] for clause in clauses])


def contrast(vectors: Floats, centre: Floats) -> Floats:
    """One unit vector a clause, holding what sets it apart from `centre`."""
    return unit((unit(vectors - centre) * _VERB_WEIGHT).reshape(len(vectors), -1))


def _key(clause: Predication) -> str:
    return "|".join(clause)
