"""From text to the first answer, beside a spaCy and textacy script that stores nothing, on the same two cores.

python3 run.py python -m benchmarks.ingest                             # NLTK's Reuters
python3 run.py python -m benchmarks.ingest FOLDER --question QUESTION  # your own prose
"""

import argparse
import json
import os
import sys

from benchmarks.commands import QUESTION
from benchmarks.harness import KB, measure, scratch_home, server_seconds
from kb import ReadOptions, Reporter, Skipped
from kb.sources.files import read_files
from kb.sources.resources import spacy_model
from kb.sources.reuters import read_reuters

WORKERS = 2
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--question", default=QUESTION)
    paths, question = (options := parser.parse_args()).paths, options.question
    documents = read_files(paths, None, ReadOptions()) if paths else read_reuters(None, Reporter())
    with scratch_home() as home:
        words = 0
        with (home / "texts").open("w", encoding="utf-8") as file:
            for document in (item for item in documents if not isinstance(item, Skipped)):
                text = " ".join(" ".join([document.title or "", *(block.text for block in document.blocks)]).split())
                words += len(text.split())
                file.write(f"{json.dumps(text)}\n")
        server, python = server_seconds(home), _children_seconds()
        ours = measure([*KB, "ingest", *(["files", *paths] if paths else ["reuters"]), "--workers", str(WORKERS)])
        server, python = server_seconds(home) - server, _children_seconds() - python
        answer = measure([*KB, "ask", question])
        script = [sys.executable, "-m", "benchmarks.peer_ingest", spacy_model(Reporter()), str(home / "texts")]
        peer = measure(*([*script, str(part), str(WORKERS)] for part in range(WORKERS)), env=ONE_THREAD)
    print(f"{words:,} words")
    print(f"ingest  {ours.seconds:6.1f} s  {ours.megabytes:5.0f} MB  {ours.output}")
    print(f"answer  {answer.seconds:6.1f} s  {answer.megabytes:5.0f} MB  {answer.output.splitlines()[0]}")
    print(f"peer    {peer.seconds:6.1f} s  {peer.megabytes:5.0f} MB  {sum(map(int, peer.output.split())):,} triples")
    print(f"The server took {server:.0f} of the ingest's {server + python:.0f} CPU seconds.")
    print(f"Up to its first answer, kb is {peer.seconds / (ours.seconds + answer.seconds):.2f} times as fast.")


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    main()
