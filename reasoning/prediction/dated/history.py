"""Dated events as arrays, in the order in which they became known.

Names and verbs are numbered as they first appear. So what was known before a day is a prefix of every array, and is
the same whatever is added later.
"""

import hashlib
import math
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Reals = NDArray[np.float64]
T = TypeVar("T", bound=Hashable)

_QUALIFIED = re.compile(r"(.*\S)\s*\((.+)\)")


class Happening(NamedTuple):
    known: int  # the ordinal of the day on which it was first reported
    day: int
    subject: str
    verb: str
    object: str


class Grouped:
    """The positions at which each key stands."""

    def __init__(self, keys: Ints) -> None:
        self._order = np.argsort(keys, kind="stable")
        self._starts = np.concatenate([[0], np.bincount(keys).cumsum()])

    def rows(self, key: int, below: int) -> Ints:
        if not 0 <= key < len(self._starts) - 1:
            return self._order[:0]
        found = self._order[self._starts[key] : self._starts[key + 1]]
        return found[: found.searchsorted(below)]


class History:
    """Event i has two rows: 2i as its subject sees it, and 2i + 1 as its object does.

    Likewise verb v has two relations: 2v is to do it, and 2v + 1 to have it done to one.
    """

    def __init__(self, names: list[str], verbs: list[str], table: Ints) -> None:
        self.names, self.verbs, self.table = names, verbs, table
        self.known, day, subject, verb, object_ = np.ascontiguousarray(table.T)
        self.day = day.repeat(2)
        self.actor, self.partner = np.c_[subject, object_].ravel(), np.c_[object_, subject].ravel()
        self.relation = np.c_[2 * verb, 2 * verb + 1].ravel()
        self.by_actor, self.by_relation = Grouped(self.actor), Grouped(self.relation)
        self.numbers = {name: number for number, name in enumerate(names)}
        self.verb_numbers = {verb: number for number, verb in enumerate(verbs)}

    @classmethod
    def of(cls, events: Sequence[Happening]) -> "History":
        """`events` are sorted, and each is there once."""
        names = numbered(name for each in events for name in (each.subject, each.object))
        verbs = numbered(each.verb for each in events)
        rows = [(known, day, names[a], verbs[verb], names[b]) for known, day, a, verb, b in events]
        return cls(list(names), list(verbs), np.array(rows, np.int64).reshape(-1, 5))

    def __len__(self) -> int:
        return len(self.table)

    def before(self, day: int) -> int:
        """How many events were known before that day."""
        return int(self.known.searchsorted(day))

    def checkpoint(self, count: int, growth: float) -> int:
        """How many events were known at the end of the day on which their number last passed a power of `growth`."""
        if not count:
            return 0
        passed = min(count, math.ceil(growth ** math.floor(math.log(count, growth))))
        return self.before(self.known[passed - 1] + 1)

    def unit(self, count: int) -> float:
        """The usual number of days from one day with events to the next: 1 for news, and 365 for a yearbook."""
        gaps = np.diff(self.known[:count])
        return float(np.median(gaps[gaps > 0])) if gaps.any() else 1.0

    def digest(self, count: int) -> str:
        """Of all that a fit on the first `count` events rests on."""
        names = self.names[: self.actor[: 2 * count].max(initial=-1) + 1]
        return hashlib.blake2b(self.table[:count].tobytes() + repr(names).encode(), digest_size=12).hexdigest()

    @cached_property
    def pairs(self) -> tuple[Ints, Ints, Ints]:
        """Each row's pair of actor and partner; each pair's partner; and where each actor's pairs start."""
        size = len(self.names)
        codes, pair = np.unique(self.actor * size + self.partner, return_inverse=True)
        return pair, codes % size, codes.searchsorted(np.arange(size + 1) * size)

    @cached_property
    def roles(self) -> tuple[Ints, Ints, Ints]:
        """Each row's role, which is its relation with its partner; each role's relation; and its partner, in order."""
        size = 2 * len(self.verbs)
        codes, role = np.unique(self.partner * size + self.relation, return_inverse=True)
        return role, codes % size, codes // size

    @cached_property
    def parts(self) -> "NameParts":
        return NameParts(self.names, self.actor)


class NameParts:
    """Names that share a part behave alike: "Police (Kenya)" is of the sort "Police", and in the circle "Kenya"."""

    def __init__(self, names: Sequence[str], actors: Ints) -> None:
        parts = list(map(_parted, names))
        self._numbers = [numbered(part[side] for part in parts) for side in (0, 1)]
        self.sort, self.circle = (np.array([self._numbers[side][part[side]] for part in parts]) for side in (0, 1))
        self.named = np.array([name != name.lower() for name in names], int)
        self.by_circle = Grouped(self.circle[actors])

    def of(self, name: str) -> tuple[int, int]:
        """Its sort and its circle; -1 for one that no name has."""
        sort, circle = _parted(name)
        return self._numbers[0].get(sort, -1), self._numbers[1].get(circle, -1)


def _parted(name: str) -> tuple[str, str]:
    found = _QUALIFIED.fullmatch(name)
    return (found[1], found[2]) if found else (name, name)


def numbered(items: Iterable[T]) -> dict[T, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def strongest(scores: Reals, most: int) -> Ints:
    """The positions of the highest scores, highest first."""
    found = np.argpartition(-scores, most)[:most] if most < len(scores) else np.arange(len(scores))
    return found[np.lexsort((found, -scores[found]))]
