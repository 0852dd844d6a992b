"""GloVe word vectors in their text format: a word and its numbers on each line."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from kb.sources.resources import find_data
from kb.sources.streams import read_lines
from reasoning.errors import InputError, MissingDataError
from reasoning.prediction.vectors import Floats, unit


def find_glove() -> Path:
    if found := find_data("glove.6B.50d*.txt*"):
        return found
    raise MissingDataError(
        "GloVe is missing. Take glove.6B.50d.txt from stanfordnlp/glove on huggingface.co, and name it with --glove."
    )


def read_glove(path: Path, words: Collection[str]) -> dict[str, Floats]:
    """The unit vector of each of `words` that the file holds."""
    vectors: dict[str, Floats] = {}
    width = None
    for number, line in read_lines(path):
        word, _, numbers = line.partition(" ")
        if word in words or width is None:
            try:
                vector = np.array(numbers.split(), dtype=np.float32)
            except ValueError as error:
                raise InputError(f"{path}:{number}: is not a word followed by numbers, as in GloVe.") from error
            if not len(vector) or len(vector) != (width := width or len(vector)):
                raise InputError(
                    f"{path}:{number}: has {len(vector)} numbers, and every line needs as many as the first."
                )
            vectors[word] = unit(vector)
    return {word: vector for word, vector in vectors.items() if word in words}
