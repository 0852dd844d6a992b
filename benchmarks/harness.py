"""A throwaway knowledge base, and timing a process with all its children."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from graph.server import LocalServer
from kb import KnowledgeBase, Reporter

T = TypeVar("T")

KB = [sys.executable, "-m", "cli"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of all the processes together
    output: str


@contextlib.contextmanager
def scratch_home() -> Iterator[Path]:
    """Point this process and its children at a new local knowledge base, with its server up and lexicons loaded."""
    with tempfile.TemporaryDirectory() as folder:
        before = dict(os.environ)
        os.environ.pop("NEO4J_URI", None)
        os.environ["KB_HOME"] = folder
        try:
            with KnowledgeBase() as kb:
                kb.ingest(["Acme bought a mill."], "first use")
                kb.forget(source="first use")
            yield Path(folder)
        finally:
            KnowledgeBase().stop_server()
            os.environ.update(before)


def server_seconds(home: Path) -> float:
    """The CPU time that this knowledge base's server has used."""
    process = LocalServer(home, Reporter()).process()
    if process is None:
        raise RuntimeError("The server is not running.")
    return float(sum(process.cpu_times()[:2]))


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def seconds(work: Callable[[], object]) -> float:
    return timed(work)[1]


def measure(*commands: list[str], env: dict[str, str] | None = None) -> Cost:
    """Run the commands side by side."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as out:
        running = [
            subprocess.Popen(c, stdout=out, stderr=subprocess.DEVNULL, env=os.environ | (env or {})) for c in commands
        ]
        for process in running:
            (waiting := threading.Thread(target=process.wait)).start()
            while waiting.join(0.3) or waiting.is_alive():
                with contextlib.suppress(psutil.Error):
                    heads = [psutil.Process(head.pid) for head in running if head.returncode is None]
                    family = [member for head in heads for member in (head, *head.children(recursive=True))]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
            if process.returncode:
                raise RuntimeError(f"{process.args} failed")
        out.seek(0)
        return Cost(time.perf_counter() - started, peak / 1e6, out.read().strip())
