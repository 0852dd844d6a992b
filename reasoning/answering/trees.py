"""Boosted regression trees, evaluated without the library that fitted them."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

Features = dict[str, float]


class Forest(TypedDict):
    """A node is [feature, threshold, left, right, value], and a leaf is [value]. Each tree's root comes first."""

    features: list[str]
    trees: list[list[list[float]]]


def matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> NDArray[np.float64]:
    """A feature that a row lacks is 0."""
    return np.array([[row.get(name, 0.0) for name in names] for row in rows], float).reshape(len(rows), len(names))


class Trees:
    def __init__(self, forest: Forest) -> None:
        self._names = forest["features"]
        nodes: list[list[float]] = []
        roots = []
        for tree in forest["trees"]:
            roots.append(root := len(nodes))
            for at, node in enumerate(tree, root):
                nodes.append(
                    [*node[:2], root + node[2], root + node[3], node[4]] if node[1:] else [0, 0, at, at, *node]
                )
        table = np.array(nodes)
        self._roots, self._feature = np.array(roots), table[:, 0].astype(int)
        self._threshold, self._value = table[:, 1].copy(), table[:, 4].copy()
        self._children = table[:, 2:4].astype(int).ravel()
        self._depth, reached = 0, set(roots)
        while reached := {child for at in reached for child in map(int, nodes[at][2:4]) if child != at}:
            self._depth += 1

    def scores(self, rows: Sequence[Mapping[str, float]]) -> NDArray[np.float64]:
        return self.scores_of(matrix(rows, self._names))

    def scores_of(self, table: NDArray[np.float64]) -> NDArray[np.float64]:
        """`table` has a column for each feature. It is taken in parts that fit the processor's cache."""
        parts = (table[first : first + 256] for first in range(0, max(len(table), 1), 256))
        return np.concatenate([self._value[self._levels(part)[-1]].sum(axis=1) for part in parts])

    def shares(self, row: Mapping[str, float]) -> Features:
        """How far each feature moved the score from that of an average row.

        >>> Trees({"features": ["a", "b"], "trees": [[[1, 0.5, 1, 2, 1.0], [0.0], [4.0]]]}).shares({"b": 1})
        {'b': 3.0}
        """
        path = np.concatenate(self._levels(matrix([row], self._names)))
        moves = np.bincount(self._feature[path[:-1]].ravel(), np.diff(self._value[path], axis=0).ravel())
        return {name: float(move) for name, move in zip(self._names, moves, strict=False) if move}

    def _levels(self, rows: NDArray[np.float64]) -> list[NDArray[np.int_]]:
        """At each depth, the node that each row has reached in each tree."""
        values = rows.ravel()
        starts = np.arange(len(rows))[:, None] * len(self._names)
        levels = [np.broadcast_to(self._roots, (len(rows), len(self._roots)))]
        for _ in range(self._depth):
            at = levels[-1]
            levels.append(self._children[2 * at + (values[starts + self._feature[at]] > self._threshold[at])])
        return levels
