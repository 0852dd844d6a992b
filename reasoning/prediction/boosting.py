"""Fitting the boosted trees that weigh every memory's candidates. A fit is plain lists, and needs no library to use.

scikit-learn fits them, since its wheels carry their own OpenMP on every platform, and LightGBM's for macOS do not.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoning.answering.trees import Forest


class Boosting(NamedTuple):
    trees: int = 150
    leaves: int = 31
    rate: float = 0.1
    least: int = 20  # rows in a leaf
    shrinkage: float = 1.0  # L2 penalty on a leaf's value


def fit_trees(
    rows: NDArray[Any],
    targets: NDArray[Any],
    features: Sequence[str],
    settings: Boosting,
    weights: NDArray[Any] | None = None,
) -> Forest:
    """For targets that are true or false, scores are log odds; for numbers, the median. No row may hold a NaN."""
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
    from threadpoolctl import threadpool_limits

    options = {
        "max_iter": settings.trees,
        "max_leaf_nodes": settings.leaves,
        "learning_rate": settings.rate,
        "min_samples_leaf": settings.least,
        "max_depth": 8,
        "l2_regularization": settings.shrinkage,
        "early_stopping": False,
        "random_state": 0,
    }
    if targets.dtype == bool:
        model = HistGradientBoostingClassifier(**options)
    else:
        model = HistGradientBoostingRegressor(loss="absolute_error", **options)
    with threadpool_limits(1):  # on a busy machine, threads that wait for each other cost more than they gain
        model.fit(rows, targets, sample_weight=weights)
    trees = [[_node(node) for node in predictor.nodes] for [predictor] in model._predictors]
    return {"features": list(features), "trees": [[[float(model._baseline_prediction.item())]], *trees]}


def _node(node: np.void) -> list[float]:
    if node["is_leaf"]:
        return [float(node["value"])]
    return [int(node["feature_idx"]), float(node["num_threshold"]), int(node["left"]), int(node["right"]), 0.0]
