"""Fitting the boosted trees that weigh every memory's candidates. A fit is plain lists, and needs no library to use.

scikit-learn fits them, since its wheels carry their own OpenMP on every platform, and LightGBM's for macOS do not.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoning.answering.trees import Forest

BINS = 255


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
    edges = None
    if weights is not None:  # scikit-learn would sort a column again for each of its weighted quantiles
        edges = [_edges(column, weights) for column in rows.T]
        rows = np.column_stack([own.searchsorted(column) for own, column in zip(edges, rows.T, strict=True)])
    with threadpool_limits(1):  # on a busy machine, threads that wait for each other cost more than they gain
        model.fit(rows, targets, sample_weight=weights)
    trees = [[_node(node, edges) for node in predictor.nodes] for [predictor] in model._predictors]
    return {"features": list(features), "trees": [[[float(model._baseline_prediction.item())]], *trees]}


def _edges(column: NDArray[Any], weights: NDArray[Any]) -> NDArray[Any]:
    """What parts the values into bins of about equal weight."""
    values, places = np.unique(column, return_inverse=True)
    if len(values) > BINS:
        totals = np.bincount(places, weights).cumsum()
        ends = np.unique(totals.searchsorted(np.arange(1, BINS) * totals[-1] / BINS).clip(max=len(values) - 2))
    else:
        ends = np.arange(len(values) - 1)
    return (values[ends].astype(float) + values[ends + 1]) / 2


def _node(node: np.void, edges: Sequence[NDArray[Any]] | None) -> list[float]:
    if node["is_leaf"]:
        return [float(node["value"])]
    feature, threshold = int(node["feature_idx"]), float(node["num_threshold"])
    return [
        feature,
        float(edges[feature][int(threshold)]) if edges else threshold,
        int(node["left"]),
        int(node["right"]),
        0.0,
    ]
