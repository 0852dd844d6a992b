"""For questions that arrive together: what each of them would read from the graph is read once."""

import contextlib
from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from graph.connection import Queries, Row

T = TypeVar("T")

_known: ContextVar[dict[tuple[Queries, Hashable], Any]] = ContextVar("steady")


@contextlib.contextmanager
def steady() -> Iterator[None]:
    token = _known.set({})
    try:
        yield
    finally:
        _known.reset(token)


def once(graph: Queries, what: Hashable, read: Callable[[], T]) -> T:
    """`read()`, which outside `steady` is called each time."""
    known = _known.get({})
    if (graph, what) not in known:
        known[graph, what] = read()
    return known[graph, what]


def read_once(graph: Queries, name: str, /, **parameters: Hashable) -> list[Row]:
    return once(graph, (name, *parameters.items()), lambda: graph.read(name, **parameters))
