"""How far a mean can be trusted when its values come in groups that are alike within."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class MeanInterval(NamedTuple):
    mean: float
    low: float
    high: float


def mean_interval(values: NDArray[np.floating], groupings: Iterable[Sequence[str]]) -> MeanInterval:
    """A 95% interval by the jackknife, which leaves out one group at a time. A grouping names each value's group.

    The variances of crossed groupings are added, which errs on the wide side. One group alone tells nothing.

    >>> [round(each, 2) for each in mean_interval(np.array([1.0, 1.0, 2.0, 2.0, 3.0, 3.0]), [list("aabbcc")])]
    [2.0, -0.48, 4.48]
    """
    from scipy.special import stdtrit

    mean, variance, fewest = float(values.mean()), 0.0, len(values)
    for names in groupings:
        groups = np.unique(names, return_inverse=True)[1]
        if (count := int(groups.max()) + 1) < 2:
            return MeanInterval(mean, -math.inf, math.inf)
        without = (values.sum() - np.bincount(groups, values)) / (len(values) - np.bincount(groups))
        variance += (count - 1) * float(without.var())
        fewest = min(fewest, count)
    reach = float(stdtrit(fewest - 1, 0.975)) * math.sqrt(variance)
    return MeanInterval(mean, mean - reach, mean + reach)
