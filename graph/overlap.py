"""Queries in other threads, so that the server works while this one prepares the next."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def overlapped(work: Callable[[T], R], jobs: Iterable[T], threads: int) -> Iterator[R]:
    """As `map`, but no more than one job waits for a thread.

    >>> list(overlapped(len, ["a", "bcd", "ef"], 2))
    [1, 3, 2]
    """
    pool, running = ThreadPoolExecutor(threads), deque[Future[R]]()
    try:
        for job in jobs:
            running.append(pool.submit(work, job))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
