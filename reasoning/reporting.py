"""How the library tells its caller what it is doing. The library itself never prints."""

import contextlib
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from typing import Any


class Reporter:
    """Ignores everything. Subclass it to follow a knowledge base's work; calls may come from any thread."""

    def note(self, message: str) -> None:
        """One line for a person: a server started, a file was skipped."""

    def progress(self, task: str, done: int, total: int | None) -> None:
        """`done` of `total` units of `task` are finished. `total` is None while unknown, and `done` at the end."""

    def query(self, cypher: str, parameters: Mapping[str, Any]) -> None:
        """A query is about to run."""


class Relay(Reporter):
    """Passes everything to one reporter, and what one thread does also to whoever listens to that thread."""

    def __init__(self, usual: Reporter) -> None:
        self._reporters = ContextVar[tuple[Reporter, ...]]("reporters", default=(usual,))

    @contextlib.contextmanager
    def also_to(self, listener: Reporter) -> Iterator[None]:
        before = self._reporters.set((*self._reporters.get(), listener))
        try:
            yield
        finally:
            self._reporters.reset(before)

    def note(self, message: str) -> None:
        for reporter in self._reporters.get():
            reporter.note(message)

    def progress(self, task: str, done: int, total: int | None) -> None:
        for reporter in self._reporters.get():
            reporter.progress(task, done, total)

    def query(self, cypher: str, parameters: Mapping[str, Any]) -> None:
        for reporter in self._reporters.get():
            reporter.query(cypher, parameters)
