"""What one call has read from the graph serves the next, as long as no one has written to the graph since."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar

from kb.workspace import Workspace
from reasoning.identity import digest

T = TypeVar("T")


def _latest(_: Workspace) -> dict[str, tuple[object, Any]]:
    """For `ws.keep`."""
    return {}


def reused(ws: Workspace, name: str, given: object, read: Callable[[], T]) -> T:
    """`read()`, which rests on the graph and on `given`. This process keeps the latest result of each `name`."""
    latest, state = ws.keep(_latest), (ws.graph.revision(), given)
    if (known := latest.get(name)) is None or known[0] != state:
        known = latest[name] = state, read()
    return known[1]


def noted(ws: Workspace, name: str, count: Callable[[], int]) -> int:
    """The same for a number, which is noted in the home folder for other processes. To write it to the graph would
    change the graph."""
    path, revision = ws.settings.home / name, ws.graph.revision()
    with contextlib.suppress(OSError, ValueError):
        number, seal = path.read_text().split()
        if seal == digest(revision, number):
            return int(number)
    number = str(count())
    with contextlib.suppress(OSError):
        path.write_text(f"{number} {digest(revision, number)}\n")
    return int(number)
