"""Python looks for cycles after every 700 new objects, which is a third of the time of work that makes millions."""

import contextlib
import gc
from collections.abc import Iterator

SELDOM = 400_000


@contextlib.contextmanager
def seldom_collected() -> Iterator[None]:
    """For a program that only calls kb, and gets its own setting back."""
    before = gc.get_threshold()
    gc.set_threshold(before[0] and max(SELDOM, before[0]))
    try:
        yield
    finally:
        gc.set_threshold(*before)
