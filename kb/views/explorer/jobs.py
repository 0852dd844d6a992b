"""Each call runs in a thread of its own, reports its progress, and stops when the page no longer waits for it.

A reply is JSON Lines: any number of `{"progress"}`, and then `{"result", "queries"}` or `{"error"}`.
"""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import Future
from itertools import islice
from typing import Any

from graph.browsing.statements import QueryLog
from kb.knowledge_base import KnowledgeBase
from kb.results import evidence_in
from kb.views.pictures.page import page_json
from reasoning.errors import KBError
from reasoning.reporting import Reporter

TICK_SECONDS = 0.2
DRAWN = 100  # pieces of evidence, in the query that draws a view in Neo4j Browser
FAULT = "kb itself failed. The terminal that runs `kb explore` has the details."

Work = Callable[[KnowledgeBase], Any]


class Cancelled(BaseException):
    """No `Exception`, so that nothing on its way takes it for a failure, as of a download."""


class Job(Reporter):
    """Follows one call. Once cancelled, it ends the call at its next query or step of progress."""

    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self.latest: dict[str, Any] | None = None
        self.queries = QueryLog()
        self.reply = Future[str]()

    def check(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled

    def note(self, message: str) -> None:
        self.latest = {"task": message}

    def progress(self, task: str, done: int, total: int | None) -> None:
        self.check()
        self.latest = None if done == total else {"task": task, "done": done, "total": total}

    def query(self, cypher: str, parameters: Mapping[str, Any]) -> None:
        self.check()
        self.queries.add(cypher, parameters)


class Jobs:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._running: dict[Job, threading.Thread] = {}
        self._turn = threading.Lock()

    async def run(self, work: Work, is_abandoned: Callable[[], Awaitable[bool]], in_turn: bool) -> AsyncIterator[str]:
        """The lines of the reply. Work that goes `in_turn` waits for other such work."""
        job = Job()
        self._running[job] = threading.Thread(target=self._do, args=(job, work, in_turn), name="kb job", daemon=True)
        self._running[job].start()
        reply = asyncio.wrap_future(job.reply)
        try:
            while not (await asyncio.wait([reply], timeout=TICK_SECONDS))[0]:
                if job.cancelled.is_set() or await is_abandoned():
                    return
                yield page_json({"progress": job.latest}) + "\n"
            yield reply.result() + "\n"
        finally:
            job.cancelled.set()

    def stop(self, seconds: float) -> None:
        """Cancel all, and give them so long to end."""
        running, deadline = dict(self._running), time.monotonic() + seconds
        for job in running:
            job.cancelled.set()
        for thread in running.values():
            thread.join(max(deadline - time.monotonic(), 0))

    def _do(self, job: Job, work: Work, in_turn: bool) -> None:
        try:
            with self._kb.reporting(job), self._in_turn(job) if in_turn else contextlib.nullcontext():
                result = work(self._kb)
            cited = islice((item.nodes[0] for item in evidence_in(result) if item.nodes), DRAWN)
            reply = page_json({"result": result, "queries": job.queries.statements(list(dict.fromkeys(cited)))})
        except Cancelled:
            reply = _failure("Cancelled", "The explorer was stopped.")
        except KBError as error:
            reply = _failure(type(error).__name__, str(error))
        except Exception:
            logging.getLogger(__name__).exception("A call of the explorer failed.")
            reply = _failure("Fault", FAULT)
        job.reply.set_result(reply)
        del self._running[job]

    @contextlib.contextmanager
    def _in_turn(self, job: Job) -> Iterator[None]:
        while not self._turn.acquire(timeout=TICK_SECONDS):
            job.progress("Waiting for another forecast", 0, None)
        try:
            job.latest = None
            yield
        finally:
            self._turn.release()


def _failure(kind: str, message: str) -> str:
    return page_json({"error": {"kind": kind, "message": message}})
