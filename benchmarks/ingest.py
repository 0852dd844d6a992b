"""Text to stored graph, beside a spaCy and textacy script that stores nothing, on the same two cores.

python3 run.py python -m benchmarks.ingest              # NLTK's Reuters
python3 run.py python -m benchmarks.ingest FOLDER       # your own prose
"""

import argparse
import json
import sys

from benchmarks.harness import KB, measure, scratch_home
from kb import ReadOptions, Reporter, Skipped
from kb.sources.files import read_files
from kb.sources.resources import spacy_model
from kb.sources.reuters import read_reuters

WORKERS = 2
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    paths = parser.parse_args().paths
    documents = read_files(paths, None, ReadOptions()) if paths else read_reuters(None, Reporter())
    with scratch_home() as home:
        words = 0
        with (home / "texts").open("w", encoding="utf-8") as file:
            for document in (item for item in documents if not isinstance(item, Skipped)):
                text = " ".join(" ".join([document.title or "", *(block.text for block in document.blocks)]).split())
                words += len(text.split())
                file.write(f"{json.dumps(text)}\n")
        ours = measure([*KB, "ingest", *(["files", *paths] if paths else ["reuters"]), "--workers", str(WORKERS)])
        script = [sys.executable, "-m", "benchmarks.peer_ingest", spacy_model(Reporter()), str(home / "texts")]
        peer = measure(*([*script, str(part), str(WORKERS)] for part in range(WORKERS)), env=ONE_THREAD)
    print(f"{words:,} words")
    print(f"kb    {ours.seconds:6.1f} s  {ours.megabytes:5.0f} MB  {ours.output}")
    print(f"peer  {peer.seconds:6.1f} s  {peer.megabytes:5.0f} MB  {sum(map(int, peer.output.split())):,} triples")
    print(f"kb is {peer.seconds / ours.seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
