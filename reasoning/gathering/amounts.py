"""Sums, shares, measures and counts. Only those in one unit are compared or added."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_SCALES = ((10**12, " trillion"), (10**9, " billion"), (10**6, " million"))


class Amount(NamedTuple):
    kind: str  # "money", "percent", "measure" or "count"
    value: float
    unit: str  # "USD", "USD/share", "%", "tonne"; for a count, what is counted

    @property
    def scale(self) -> tuple[str, str]:
        """What amounts must share to be compared. Jobs and workers are both just counted."""
        return self.kind, "" if self.kind == "count" else self.unit

    @property
    def for_each(self) -> bool:
        return "/" in self.unit

    @property
    def sort(self) -> str:
        """What amounts must share to stand in one column."""
        return self.kind + " for each" * self.for_each

    def agrees_with(self, other: "Amount") -> bool:
        """Of one scale: the same, or a large figure and its rounding, as 2,292,599 and 2.3 million."""
        pairs = ((self.value, other.value), (other.value, self.value))
        rounded = (a >= 1e6 and float(f"{a:.{digits}g}") == round(b) for a, b in pairs for digits in (2, 3))
        return self.value == other.value or any(rounded)

    def __str__(self) -> str:
        """
        >>> str(Amount("money", 43e9, "USD")), str(Amount("count", 1300, "job"))
        ('43 billion USD', '1,300')
        """
        size, word = next(((size, word) for size, word in _SCALES if abs(self.value) >= size), (1, ""))
        return f"{round(self.value / size, 6):,.12g}{word} {self.scale[1]}".rstrip()


def commonest_scale(amounts: Iterable[Amount]) -> tuple[str, str] | None:
    counts = Counter(amount.scale for amount in amounts)
    return max(sorted(counts), key=counts.__getitem__, default=None)


def extreme_first(items: Sequence[T], amount: Callable[[T], Amount], most: bool) -> list[T]:
    """Those in the commonest scale, from the largest or else the smallest. Equal ones keep their order."""
    scale = commonest_scale(map(amount, items))
    like = (each for each in items if amount(each).scale == scale)
    return sorted(like, key=lambda each: amount(each).value, reverse=most)
