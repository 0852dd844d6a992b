"""How late a step comes in its scenario, by ridge regression on its vector."""

import numpy as np

from reasoning.prediction.vectors import Floats


def fit_places(vectors: Floats, earlier: Floats, later: Floats, ridge: float) -> Floats:
    """Weights from a vector to a place, from -1 for first to 1 for last, up to a constant.

    >>> (fit_places(np.eye(2), np.array([0, 3]), np.array([3, 0]), 1.0) > 0).tolist()
    [False, True]
    """
    spread = vectors.std(axis=0)
    scale = (spread + 0.3 * spread.mean() + 1e-9) * vectors.shape[1] ** 0.5
    rows = (vectors - vectors.mean(axis=0)) / scale
    places = ((earlier - later) / (earlier + later + 1)).astype(rows.dtype)
    return np.linalg.solve(rows.T @ rows + ridge * np.eye(rows.shape[1], dtype=rows.dtype), rows.T @ places) / scale
