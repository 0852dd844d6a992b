"""Clauses as vectors. Those of the memory are embedded when first needed, and kept in the graph."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from graph import memory_cache
from kb.language.embeddings import DIMENSIONS, load_embedder
from kb.prediction.phrases import Clause, plain_clause
from kb.sources.wordnet import load_wordnet
from kb.workspace import Workspace
from reasoning.prediction.vectors import Floats, quantize, sample, unit

VERSION = 1
CHUNK = 2_000
BACKGROUND = 64
TASK = "Embedding remembered events"

_VERB_WEIGHT = np.array([[1.0], [0.8]], dtype=np.float32)


class ClauseVectors:
    """Each clause has two unit vectors: see `Embedder.embed`."""

    def __init__(self, ws: Workspace, saving: bool) -> None:
        self._ws = ws
        self._saving = saving
        self._known: dict[str, np.ndarray] = {}

    @cached_property
    def _stored(self) -> dict[str, np.ndarray]:
        return {
            phrase: vectors
            for phrases, packed in memory_cache.load_vectors(self._ws.graph, VERSION)
            for phrase, vectors in zip(phrases, np.frombuffer(packed, np.int8).reshape(-1, 2, DIMENSIONS), strict=True)
        }

    def asked(self, clauses: Sequence[Clause]) -> Floats:
        """Vectors for what a user asks, which leaves no trace."""
        self._embed([clause for clause in dict.fromkeys(clauses) if _key(clause) not in self._known])
        rows = np.array([self._known[_key(clause)] for clause in clauses], dtype=np.float32)
        return unit(rows.reshape(-1, 2, DIMENSIONS))

    def remembered(self, clauses: Sequence[Clause]) -> Floats:
        self._known |= self._stored
        missing = [clause for clause in dict.fromkeys(clauses) if _key(clause) not in self._stored]
        for start in range(0, len(missing), CHUNK):
            self._ws.reporter.progress(TASK, start, len(missing))
            chunk = missing[start : start + CHUNK]
            keys, packed = list(map(_key, chunk)), self._embed(chunk)
            self._stored.update(zip(keys, packed, strict=True))
            if self._saving:
                memory_cache.save_vectors(self._ws.graph, VERSION, keys, packed.tobytes())
            self._ws.reporter.progress(TASK, start + len(chunk), len(missing))
        return self.asked(clauses)

    def centre(self, vectors: Floats) -> Floats:
        """What `vectors` share. Some arbitrary verbs are mixed in, or a small memory would lose its own subject."""
        verbs = self._ws.keep(load_wordnet).words("verb")
        background = self.remembered([plain_clause(verbs[at]) for at in sample(len(verbs), BACKGROUND)])
        return (vectors.sum(axis=0) + background.sum(axis=0)) / (len(vectors) + BACKGROUND)

    def _embed(self, clauses: Sequence[Clause]) -> np.ndarray:
        packed = quantize(self._ws.keep(load_embedder).embed(clauses))
        self._known.update(zip(map(_key, clauses), packed, strict=True))
        return packed


def contrast(vectors: Floats, centre: Floats) -> Floats:
    """One unit vector a clause, holding what sets it apart from `centre`."""
    return unit((unit(vectors - centre) * _VERB_WEIGHT).reshape(len(vectors), 2 * DIMENSIONS))


def _key(clause: Clause) -> str:
    return "|".join(clause)
