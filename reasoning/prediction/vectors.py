"""Unit vectors: packing them, reducing them, and grouping them into cells for a search that reads only a few."""

import math
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indexes = NDArray[np.integer[Any]]

_ROUNDS = 3
_BLOCK = 8_192


def one_thread() -> AbstractContextManager[Any]:
    """For many small products. On a busy machine, threads that wait for each other make them fifty times slower."""
    return _blas().limit(limits=1)


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def unit(vectors: Floats) -> Floats:
    """Each vector at length 1; a zero vector stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def quantize(vectors: Floats) -> NDArray[np.int8]:
    """Directions at a byte a number. Lengths are lost."""
    return np.rint(vectors * 127 / np.maximum(abs(vectors).max(axis=-1, keepdims=True), 1e-9)).astype(np.int8)


def sample(size: int, most: int) -> Indexes:
    """Up to `most` evenly spaced indexes below `size`.

    >>> sample(10, 4).tolist(), sample(2, 4).tolist()
    ([0, 3, 6, 9], [0, 1])
    """
    return np.linspace(0, size - 1, min(size, most)).astype(int)


def largest(values: Floats, most: int) -> Indexes:
    """The indexes of up to `most` largest values, largest first."""
    chosen = np.sort(np.argpartition(-values, most)[:most]) if len(values) > most else np.arange(len(values))
    return chosen[np.argsort(-values[chosen], kind="stable")]


def partition(vectors: Floats) -> tuple[Floats, list[Indexes]]:
    """About sqrt(n) cells by spherical k-means: their centres, and the rows in each."""
    centres = vectors[sample(len(vectors), math.isqrt(len(vectors) // 4) + 1)]
    for _ in range(_ROUNDS):
        blocks = (vectors[start : start + _BLOCK] for start in range(0, len(vectors), _BLOCK))
        nearest = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks])
        order = np.argsort(nearest, kind="stable")
        cells = np.split(order, np.flatnonzero(np.diff(nearest[order])) + 1)
        centres = unit(np.array([vectors[cell].mean(axis=0) for cell in cells]))
    return centres, list(cells)
