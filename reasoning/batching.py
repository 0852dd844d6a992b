"""A stream in pieces of bounded weight."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def in_batches(items: Iterable[T], weight: Callable[[T], float], limit: float) -> Iterator[list[T]]:
    """Each batch ends with the item that brings it to `limit`.

    >>> list(in_batches(["a", "bcd", "efghi", "j"], len, 4))
    [['a', 'bcd'], ['efghi'], ['j']]
    """
    batch: list[T] = []
    held = 0.0
    for item in items:
        batch.append(item)
        held += weight(item)
        if held >= limit:
            yield batch
            batch, held = [], 0.0
    if batch:
        yield batch


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """In their order. A key that no item has gives an empty list.

    >>> dict(grouped(["ant", "bee", "ape"], lambda word: word[0]))
    {'a': ['ant', 'ape'], 'b': ['bee']}
    """
    found = defaultdict(list)
    for item in items:
        found[key(item)].append(item)
    return found
