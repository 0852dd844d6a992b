"""What is read of dated events and of logs, and what is fitted on them, kept in nodes labelled `History`."""

import contextlib
import json
import zlib
from typing import Any, NamedTuple

from graph.connection import Queries
from reasoning.errors import QueryError


class Kept(NamedTuple):
    stamp: str  # of what it was made from
    data: bytes

    @classmethod
    def of(cls, stamp: str, content: Any) -> "Kept":
        """For what JSON can hold."""
        return cls(stamp, zlib.compress(json.dumps(content).encode(), 1))

    def content(self) -> Any:
        return json.loads(zlib.decompress(self.data))


def load(graph: Queries, key: str) -> Kept | None:
    return next((Kept(**row) for row in graph.read("histories/load", key=key)), None)


def load_content(graph: Queries, key: str, stamp: str) -> Any:
    """None unless it has this stamp."""
    kept = load(graph, key)
    return kept.content() if kept and kept.stamp == stamp else None


def save(graph: Queries, key: str, kept: Kept, name: str | None = None, most: int = 1) -> None:
    """Of those that share a `name`, the `most` latest stay. A user who may not write goes without."""
    with contextlib.suppress(QueryError):
        graph.write("histories/save", name=name or key, key=key, most=most, **kept._asdict())
