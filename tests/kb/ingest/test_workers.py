import contextlib
import os
import re
import signal
import subprocess
import sys

import pytest

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from benchmarks.kills import Trials
from kb import KnowledgeBase, Reporter
from kb.workflows.ingest import batches


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return Trials(tmp_path_factory.mktemp("kills"))


@pytest.mark.parametrize(
    "command, victim",
    [
        ("ingest", "command"),
        ("ingest", "worker"),
        ("ingest", "server"),
        ("tell", "command"),
        ("learn", "command"),
        ("restore", "command"),
        ("forget", "command"),
        ("upgrade", "command"),
    ],
)
def test_running_again_after_a_kill_gives_the_graph_of_an_unbroken_run(kb, trials, command, victim):
    if victim == "server" and "NEO4J_URI" in os.environ:
        pytest.skip("an outside server is not ours to kill")
    for seed in (7, 4, 1):  # earlier and earlier, until one lands
        outcome = trials.run(command, victim, seed)
        assert (outcome.same, outcome.orphans) == (True, 0)
        if outcome.landed:
            break
    assert outcome.landed


def test_a_script_needs_no_main_guard_and_ctrl_c_gives_one_line(kb, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, signal, sys, threading, time, cli\n"
        "from benchmarks import invented\n"
        "from kb import KnowledgeBase\n"
        "print(KnowledgeBase().ingest(invented.news(600)).added, flush=True)\n"
        "open(sys.argv[1], 'w').write('text\\n' + '\\n'.join(f'Acme sold {n} ships.' for n in range(20_000)))\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored\n"
        "def interrupt():\n"
        "    while KnowledgeBase().status().counts['documents'] == 600: time.sleep(0.2)\n"
        "    os.killpg(0, signal.SIGINT)\n"
        "threading.Thread(target=interrupt, daemon=True).start()\n"
        "cli.app(['ingest', 'files', sys.argv[1]])\n"
    )
    done = subprocess.run(
        [sys.executable, script, tmp_path / "many.csv"], capture_output=True, text=True, start_new_session=True
    )
    assert (done.stdout, done.returncode) == ("600\n", 130), done.stderr
    lines = [line for line in done.stderr.splitlines() if not line.startswith(("Reading documents", "Using the"))]
    assert len(lines) == 1 and "Interrupted" in lines[0]


@contextlib.contextmanager
def dask(role, *arguments, ready):
    command = [
        sys.executable,
        "-m",
        f"distributed.cli.dask_{role}",
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        *arguments,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(found for line in process.stderr if (found := re.search(ready, line)))
        finally:
            process.kill()


def test_a_cluster_that_loses_a_worker_gives_the_local_graph(kb, monkeypatch):
    news = invented.news(60)
    kb.ingest(news, "news")
    expected = fingerprint(kb)
    kb.forget(source="news")
    monkeypatch.setattr(batches, "BATCH_DOCUMENTS", 3)
    with contextlib.ExitStack() as stack:
        scheduler = dask(
            "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", ready=r"Scheduler at: +(\S+)"
        )
        address = stack.enter_context(scheduler)[1][1]
        workers = [
            stack.enter_context(dask("worker", address, "--no-nanny", "--nthreads", "1", ready="Registered"))[0]
            for _ in range(2)
        ]

        class Killer(Reporter):
            def progress(self, task, done, total):
                if done >= 15:
                    workers[0].kill()

        with KnowledgeBase(scheduler=address, reporter=Killer()) as own:
            assert own.ingest(news, "news").added == len(news)
        assert workers[0].wait() == -signal.SIGKILL
    assert fingerprint(kb) == expected
