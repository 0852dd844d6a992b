"""Python looks for cycles after every 700 new objects, which is a third of the time of work that makes millions."""

import contextlib
import gc
import threading
from collections.abc import Iterator

SELDOM = 400_000

_lock = threading.Lock()
_thresholds: list[tuple[int, ...]] = []  # as each of the jobs that are running found them


@contextlib.contextmanager
def seldom_collected() -> Iterator[None]:
    """For a program that only calls kb, and gets its own setting back when the last such job ends."""
    with _lock:
        _thresholds.append(before := gc.get_threshold())
        gc.set_threshold(before[0] and max(SELDOM, before[0]))
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(*_thresholds.pop())
