"""How the library tells its caller what it is doing. The library itself never prints."""

from collections.abc import Mapping
from typing import Any


class Reporter:
    """Ignores everything. Subclass it to follow a knowledge base's work; calls may come from any thread."""

    def note(self, message: str) -> None:
        """One line for a person: a server started, a file was skipped."""

    def progress(self, task: str, done: int, total: int | None) -> None:
        """`done` of `total` units of `task` are finished. `total` is None while unknown, and `done` at the end."""

    def query(self, cypher: str, parameters: Mapping[str, Any]) -> None:
        """A query is about to run."""
