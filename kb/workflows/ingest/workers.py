"""Where batches are parsed: in local processes or on a Dask cluster, both behind `Executor`."""

import contextlib
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from itertools import chain, islice
from typing import Any

import psutil

from graph.machine import usable_memory
from kb.extras import optional
from kb.workflows.ingest.batches import Batch
from kb.workflows.ingest.extraction import Result, extract_batch, extract_in_worker
from kb.workspace import Workspace
from reasoning.errors import KBError, ServerError

WORKER_BYTES = 900 << 20
MOST_WORKERS = 8  # more would only wait for the one writer
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def extract_batches(ws: Workspace, batches: Iterable[Batch]) -> Generator[tuple[Batch, list[Result]], None, None]:
    """Each batch with its extractions, in order. Only a few batches are held at a time."""
    batches = iter(batches)
    first = list(islice(batches, 2))
    if not first:
        return
    batches = chain(first, batches)
    if ws.scheduler is None and len(first) == 1:  # a pool would take longer to start
        from kb.workflows.loaders import load_extractor

        yield first[0], extract_batch(first[0], ws.keep(load_extractor))
        return
    with _cluster(ws.scheduler) if ws.scheduler else _pool(ws) as (executor, size):
        pending: deque[tuple[Batch, Future[list[Result]]]] = deque()
        while True:
            for batch in islice(batches, 2 * size + 1 - len(pending)):
                with _interrupts_held():
                    pending.append((batch, executor.submit(extract_in_worker, batch, ws.model)))
            if not pending:
                return
            batch, future = pending.popleft()
            yield batch, future.result()


def default_workers(cores: int, available_bytes: int) -> int:
    return max(1, min(cores, available_bytes // WORKER_BYTES, MOST_WORKERS))


@contextlib.contextmanager
def _pool(ws: Workspace) -> Iterator[tuple[Executor, int]]:
    import loky

    from kb.sources.resources import spacy_model

    if ws.model is None:
        spacy_model(ws.reporter)  # fetched here, where progress can be shown
    size = ws.workers or default_workers(loky.cpu_count(), usable_memory().available)
    pool = loky.ProcessPoolExecutor(size, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        yield pool, size
    except BrokenExecutor as error:
        raise KBError(
            "A worker process was killed, perhaps for lack of memory. Nothing stored is lost: run the command again "
            "to go on, with fewer --workers if it recurs."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """In a worker: leave Ctrl-C to the parent, and exit when the parent does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # the one writer goes first, and workers take the CPU that it leaves

    def watch() -> None:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot make it print a traceback while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    distributed = optional("distributed", "cluster")
    try:
        client: Any = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServerError(f"Cannot reach a Dask scheduler at {address}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise ServerError(f"The Dask scheduler at {address} has no workers.") from error
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
            raise ServerError(f"The Dask cluster at {address} failed. Run the command again to go on.") from error
