"""What a text is about, as a short vector: latent semantic analysis of the remembered texts."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from reasoning.prediction.vectors import Floats, Indexes, principal_axes, sample, unit

DIMENSIONS = 96
VOCABULARY = 8_000
WINDOW = 200  # words; what lies further back is not read
RECENT = 30  # about a sentence: these count double

_WORD = re.compile(r"[^\W\d_]{2,}")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class Topics:
    def __init__(self, vocabulary: Sequence[str], rarity: Floats, axes: Floats) -> None:
        self.vocabulary = vocabulary
        self.rarity = rarity  # inverse document frequency
        self.axes = axes

    @classmethod
    def fit(cls, documents: Sequence[Sequence[str]]) -> "Topics":
        counts = Counter(word for words in documents for word in set(words))
        vocabulary = sorted(counts, key=lambda word: (-counts[word], word))[:VOCABULARY]
        rarity = np.log1p(len(documents) / np.array([counts[word] for word in vocabulary], dtype=np.float32))
        topics = cls(vocabulary, rarity, np.zeros((0, 0), dtype=np.float32))
        if vocabulary:
            bags = topics._bags([topics.numbered(documents[at][:WINDOW]) for at in sample(len(documents), 6_000)])
            topics.axes = principal_axes(bags, DIMENSIONS).astype(np.float16)
        return topics

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary)}

    def numbered(self, words: Sequence[str]) -> Indexes:
        """Each word's place in the vocabulary, or -1."""
        return np.array([self._numbers.get(word, -1) for word in words], dtype=np.int32)

    def vectors(self, texts: Sequence[Indexes]) -> Floats:
        """One row for each numbered text: of length 1, or 0 when no word is known."""
        return unit(self._bags(texts) @ self.axes.astype(np.float32))

    def _bags(self, texts: Sequence[Indexes]) -> Any:
        from scipy import sparse

        parts = [part[part >= 0] for text in texts for part in (text[-WINDOW:], text[-RECENT:])]
        starts = np.cumsum([0, *map(len, parts)])[::2]
        contents = (np.ones(starts[-1], dtype=np.float32), np.concatenate(parts), starts)
        bags = sparse.csr_array(contents, shape=(len(texts), len(self.vocabulary)))
        bags.sum_duplicates()
        bags.data = np.log1p(bags.data) * self.rarity[bags.indices]
        lengths = np.sqrt(bags.multiply(bags).sum(axis=1))
        bags.data /= np.repeat(lengths, np.diff(bags.indptr))
        return bags
