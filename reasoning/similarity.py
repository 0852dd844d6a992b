"""Binary similarity coefficients that ignore mutual absence.

In each, `b` and `c` are the two attributes' total counts and `a` is their joint count. Attributes that never
coincide score 0, so missing evidence never counts as a match.
"""

import math
from collections.abc import Callable

from reasoning.errors import InputError

Measure = Callable[[int, int, int], float]


def jaccard(a: int, b: int, c: int) -> float:
    """DANI Eq. (1): a / (b + c - a).

    The paper's Table 1 makes b and c the exclusive counts, but the equation is Jaccard's only with totals.

    >>> jaccard(a=2, b=4, c=6)
    0.25
    """
    return a / (b + c - a) if _overlap(a, b, c) else 0.0


def dice(a: int, b: int, c: int) -> float:
    """2a / (b + c)."""
    return 2 * a / (b + c) if _overlap(a, b, c) else 0.0


def ochiai(a: int, b: int, c: int) -> float:
    """a / sqrt(bc), the cosine of the two binary vectors."""
    return a / math.sqrt(b * c) if _overlap(a, b, c) else 0.0


def simpson(a: int, b: int, c: int) -> float:
    """a / min(b, c): 1 when the rarer attribute never occurs without the other."""
    return a / min(b, c) if _overlap(a, b, c) else 0.0


MEASURES: dict[str, Measure] = {measure.__name__: measure for measure in (jaccard, dice, ochiai, simpson)}


def measure_named(name: str) -> Measure:
    if name not in MEASURES:
        raise InputError(f"There is no similarity measure {name!r}. Choose one of {', '.join(MEASURES)}.")
    return MEASURES[name]


def _overlap(a: int, b: int, c: int) -> int:
    if not 0 <= a <= min(b, c):
        raise ValueError(f"Overlap a={a} must lie between 0 and min(b={b}, c={c}).")
    return a
