"""Kill a command, one of its workers or the server at a random moment, run it again, and compare the graphs.

python3 run.py python -m benchmarks.kills 100 [--only forget upgrade]
"""

import argparse
import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import invented
from benchmarks.fingerprint import fingerprint
from benchmarks.harness import KB, scratch_home
from graph.server import LocalServer
from kb import KnowledgeBase, Reporter

_CLEAR = "MATCH (n:!KnowledgeBase&!Lexicon) WHERE NOT (n:Verb AND EXISTS { (n)--(:Verb) }) DETACH DELETE n"

_AGE = (
    "MATCH (e:Event) SET e.modality = 'possible' REMOVE e.date, e.precision",
    "MATCH (n:Entity) REMOVE n.backwards, n.initials",
    "MATCH (d:Document) SET d.extractor = 1",
    "MATCH (m:KnowledgeBase) SET m.format = 1",
)
_ADD = """
MATCH (e:Event {position: 0}) SET e:Checked, e.negated = NOT e.negated CREATE (:Note {name: 'mine'})-[:ON]->(e)
"""
COMMANDS = ("ingest", "learn", "tell", "restore", "forget", "upgrade")


def age(kb: KnowledgeBase) -> None:
    """Make a graph as the first release left it, with other events. The next to open it upgrades it."""
    for query in _AGE:
        kb.cypher(query, write=True)


class Outcome(NamedTuple):
    landed: bool  # whether the command was still running
    same: bool  # whether the graph is that of an unbroken run
    orphans: int


class Trials:
    """Works on the knowledge base that the environment names, and empties it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        news, examples, story = folder / "news.jsonl", folder / "examples.txt", folder / "story.txt"
        news.write_text("".join(f"{json.dumps(record)}\n" for record in invented.news(1100, sentences=1)))
        examples.write_text(invented.moves(200))
        story.write_text("Ingrid carried the lantern to the cellar. She went to the garden. " * 100)
        self._commands = {
            "ingest": ["ingest", "files", news, "--workers", "1"],
            "learn": ["learn", examples, "--as", "depots"],
            "tell": ["tell", "--file", story, "--story", "night"],
            "restore": ["restore", folder / "backup.gz", "--replace"],
            "forget": ["forget", "--source", "news", "--yes"],
            "upgrade": ["events", "--limit", "1"],
        }
        self._unbroken: dict[str, tuple[Counter[str], float]] = {}

    def run(self, name: str, victim: str, seed: int) -> Outcome:
        """`victim` is "command", "worker" or "server"."""
        expected, seconds = self._reference(name)
        self._prepare(name)
        command = self._start(name)
        time.sleep(random.Random(seed).uniform(0.1, 0.95) * seconds)
        landed = self._kill(command, victim)
        if not landed:  # the unbroken run was slower, with cold caches
            self._unbroken[name] = expected, 0.7 * seconds
        command.wait()
        orphans = _survivors(command.pid)
        # Telling twice is not telling once, so a story is told again only if none of it is there. What is gone
        # cannot be forgotten again.
        again = not _state() if name == "tell" else name != "forget" or bool(_state())
        if again and self._start(name).wait():
            return Outcome(landed, False, orphans)
        return Outcome(landed, _state() == expected, orphans)

    def _reference(self, name: str) -> tuple[Counter[str], float]:
        if name not in self._unbroken:
            if name == "restore":
                self._clear()
                with KnowledgeBase() as kb:
                    kb.ingest(invented.news(100))
                    kb.backup(self._folder / "backup.gz")
            self._prepare(name)
            started = time.monotonic()
            if self._start(name).wait():
                raise RuntimeError(f"`kb {name}` fails even when left alone")
            seconds = time.monotonic() - started
            self._unbroken[name] = _state(), seconds
        return self._unbroken[name]

    def _prepare(self, name: str) -> None:
        self._clear()
        if name == "forget":
            with KnowledgeBase() as kb:
                kb.ingest(invented.news(1100), "news")
        elif name == "upgrade":
            with KnowledgeBase() as kb:
                kb.ingest(invented.news(1100, sentences=1), "news")
                kb.tell("Omar is hungry. He went to the kitchen.", "night")
                kb.cypher(_ADD, write=True)
                age(kb)

    def _start(self, name: str) -> psutil.Popen:
        arguments = [*KB, *map(str, self._commands[name])]
        return psutil.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)

    def _kill(self, command: psutil.Popen, victim: str) -> bool:
        target: psutil.Process | None = command
        with contextlib.suppress(psutil.NoSuchProcess):
            if victim == "server":
                target = LocalServer(Path(os.environ["KB_HOME"]).resolve(), Reporter()).process()
            while victim == "worker" and target is command and command.poll() is None:
                target = next((c for c in command.children() if "LokyProcess" in " ".join(c.cmdline())), command)
            if target and command.poll() is None:
                target.send_signal(signal.SIGKILL)
                return True
        return False

    def _clear(self) -> None:
        with KnowledgeBase() as kb:
            kb.ingest(["Acme sold a mill."])  # so that the lexicons are there, as in an unbroken run
            kb.cypher(_CLEAR, write=True)


def _state() -> Counter[str]:
    with KnowledgeBase() as kb:
        return fingerprint(kb)


def _survivors(session: int) -> int:
    """How many processes of the command's session are still alive, after a moment to notice its death."""
    deadline = time.monotonic() + 20
    while True:
        alive = 0
        for process in psutil.process_iter(["status"]):
            with contextlib.suppress(ProcessLookupError):
                alive += os.getsid(process.pid) == session and process.info["status"] != psutil.STATUS_ZOMBIE
        if not alive or time.monotonic() > deadline:
            return alive
        time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("--only", nargs="+", choices=COMMANDS, default=COMMANDS)
    options = parser.parse_args()
    wanted = options.kills
    kinds = [(name, victim) for victim in ("command", "server", "command", "command") for name in options.only]
    kinds += [("ingest", "worker")] * 3 * ("ingest" in options.only)
    counts: Counter[tuple[str, str]] = Counter()
    failures = seed = 0
    with scratch_home() as home:
        trials = Trials(home)
        while counts.total() < wanted:
            kind = kinds[seed % len(kinds)]
            outcome = trials.run(*kind, seed)
            counts[kind] += outcome.landed
            failures += not outcome.same or bool(outcome.orphans)
            print(seed, *kind, outcome, flush=True)
            seed += 1
    print(f"{counts.total()} kills, {failures} failures:", ", ".join(f"{n} {' '.join(k)}" for k, n in counts.items()))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
