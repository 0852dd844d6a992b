"""The Memory Comparison Network of "Analogy-based Reasoning With Memory Networks for Future Prediction".

A relation says that a left event happens before a right one. Each function takes arrays whose last axis runs over
the remembered relations, and uses only operators, so that an autodiff library can pass through it.
"""

from typing import Any, NamedTuple

import numpy as np

Array = Any  # a numpy array, or an autodiff library's stand-in for one


class Parameters(NamedTuple):
    scale: float = 1.0
    bias: float = -0.5
    gamma: float = 5.0


def g(z: Array, scale: float, bias: float) -> Array:
    """The paper's neuron: sigmoid(scale * z + bias).

    >>> g(0.5, scale=1.0, bias=-0.5)
    0.5
    """
    return 1 / (1 + np.e ** -(scale * z + bias))


def similarity(left: Array, right: Array, scale: float, bias: float) -> Array:
    """Eq. (1): g(x_l1 . x_l2) + g(x_r1 . x_r2), given those two inner products of unit embeddings.

    >>> similarity(0.5, 0.5, scale=1.0, bias=-0.5)
    1.0
    """
    return g(left, scale, bias) + g(right, scale, bias)


def attention(u: Array, gamma: float) -> Array:
    """softmax(gamma * u): uniform at gamma 0, and all on the best match as gamma grows."""
    weights = np.e ** (gamma * (u - u.max(axis=-1, keepdims=True)))
    return weights / weights.sum(axis=-1, keepdims=True)


def support(u: Array, gamma: float) -> Array:
    """Eq. (2): o = softmax(gamma * u) . u, for the similarities u to the positive or the negative relations.

    >>> float(support(np.array([1.0, 3.0]), gamma=0.0)), float(support(np.array([1.0, 3.0]), gamma=500.0))
    (2.0, 3.0)
    """
    return (attention(u, gamma) * u).sum(axis=-1)


class Attended(NamedTuple):
    """One end's term of Eq. (1), for each asked verb and each remembered one, as Eq. (2) needs it."""

    weights: Array
    weighted: Array

    @classmethod
    def of(cls, likeness: Array, gamma: float) -> "Attended":
        weights = np.e ** (gamma * (likeness - 1))
        return cls(weights, weights * likeness)


def factored_support(left: Attended, right: Attended, counts: Array) -> Array:
    """Eq. (2) for every asked left verb with every asked right verb, where `counts[a, b]` relations are a → b.

    The similarity of Eq. (1) is a sum of two terms, so its softmax is a product, and no relation need be visited.
    """
    reached = counts @ right.weights.T
    total = left.weighted @ reached + left.weights @ (counts @ right.weighted.T)
    return total / (left.weights @ reached + 1e-30)


def score(u_pos: Array, u_neg: Array, gamma: float) -> Array:
    """Eq. (3): l = o_pos - o_neg."""
    return support(u_pos, gamma) - support(u_neg, gamma)


def margin_loss(positive: Array, negative: Array) -> Array:
    """Eq. (4): max(0, 1 - l(e_l, e_pos) + l(e_l, e_neg)).

    >>> margin_loss(0.75, 0.25), margin_loss(2.0, 0.0) == 0
    (0.5, True)
    """
    shortfall = 1 - positive + negative
    return shortfall * (shortfall > 0)


def supporting_evidence(u: Array) -> Array:
    """The index of the remembered relation that is most similar to the input."""
    return u.argmax(axis=-1)
