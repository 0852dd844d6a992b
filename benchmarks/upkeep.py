"""Ingest, replace, back up, export, restore and forget a whole archive, with the server's memory of an 8 GB laptop.

python3 run.py python -m benchmarks.upkeep [reuters] [ten] [long]
"""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.commands import distinct_copies
from benchmarks.harness import KB, measure, scratch_home
from kb import KnowledgeBase
from kb.views.text import table
from reasoning.limits import DOCUMENT_CHARACTERS

LAPTOP = "3g"  # what the server takes by default on a machine of 8 GB


def archive(size: str) -> Iterator[dict[str, str]]:
    """The long one is a single document, near the limit of size."""
    if size != "long":
        return distinct_copies(None, 10 if size == "ten" else 1)
    text = "\n\n".join(record["text"] for record in distinct_copies(None, 1))
    return iter([{"id": "all", "text": text[: DOCUMENT_CHARACTERS - 100]}])


def timings(home: Path, size: str) -> Iterator[tuple[str, float]]:
    path, backup = home / "archive.jsonl", str(home / "backup")

    def ingest(records: Iterable[dict[str, str]], *options: str) -> float:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records)
        return measure([*KB, "ingest", "files", str(path), *options]).seconds

    def counts() -> dict[str, int]:
        with KnowledgeBase() as kb:
            return kb.status().counts

    empty = counts()
    yield "ingest", ingest(archive(size))
    full = counts()
    yield "backup", measure([*KB, "backup", backup]).seconds
    yield "export", measure([*KB, "export", str(home / "graph.graphml")]).seconds
    yield "forget", measure([*KB, "forget", "--source", str(path), "--yes"]).seconds
    if counts() != empty:
        raise RuntimeError("Something was not forgotten.")
    yield "restore", measure([*KB, "restore", backup]).seconds
    yield "replace all", ingest((record | {"edition": "2"} for record in archive(size)), "--replace")
    if counts() != full:
        raise RuntimeError("The archive is not what it was.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["reuters", "ten", "long"])
    os.environ["KB_SERVER_MEMORY"] = LAPTOP
    rows = []
    for size in parser.parse_args().sizes:
        with scratch_home() as home:
            seconds = {}
            for name, seconds[name] in timings(home, size):
                rows.append([size, name, f"{seconds[name]:.0f} s", f"{seconds[name] / seconds['ingest']:.2f}"])
                print(*rows[-1], file=sys.stderr)
    print(*table(["archive", "work", "time", "against the ingest"], rows), sep="\n")


if __name__ == "__main__":
    main()
