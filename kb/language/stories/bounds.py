"""The numbers in a rule's condition: "over 20 kg", "at least 3 stamps"."""

import operator
from typing import NamedTuple

_SIGNS = {
    **dict.fromkeys(("over", "above", "more", "older", "heavier", "longer", "taller", "bigger", "larger"), ">"),
    **dict.fromkeys(("under", "below", "less", "fewer", "younger", "lighter", "shorter", "smaller"), "<"),
    **dict.fromkeys(("at least", "with", ""), ">="),  # who has four stamps has three
    "at most": "<=",
}
_TESTS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le, "=": operator.eq}


class Bound(NamedTuple):
    sign: str
    number: float
    unit: str  # a noun's lemma

    def __str__(self) -> str:
        return f"{self.sign} {self.number:.15g} {self.unit}"

    def admits(self, number: float) -> bool:
        return bool(_TESTS[self.sign](number, self.number))


def bound_after(link: str, number: float, unit: str) -> Bound:
    """`link` is the word before the number, or empty for a verb's object. A bare number is an age."""
    return Bound(_SIGNS.get(link.removesuffix(" than"), "="), number, unit or "year")


def read_bound(text: str) -> Bound | None:
    """The reverse of `str`.

    >>> read_bound("> 20 kg"), read_bound("badge")
    (Bound(sign='>', number=20.0, unit='kg'), None)
    """
    sign, *rest = text.split(" ", 2)
    return Bound(sign, float(rest[0]), rest[1]) if sign in _TESTS and len(rest) == 2 else None
