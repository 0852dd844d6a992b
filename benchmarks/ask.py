"""Accuracy and time on the test part of each question set, beside search with a reader.

python3 run.py python -m benchmarks.ask HOMES [SET ...]

The peer is BM25 over paragraphs of 60 words or more, with deepset/tinyroberta-squad2 reading the top five. Like kb, it
runs on onnxruntime with a question on each core. HOMES is a folder for the sets' knowledge bases.
"""

import argparse
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import bm25s
import onnx

from benchmarks.harness import timed
from benchmarks.question_sets import SETS
from kb import Answer, KnowledgeBase, Reporter
from kb.evaluation.ask import SHARES, Labelled, shares
from kb.models import encoder
from kb.models.cores import cores
from kb.models.hub import HubModel, hub_files
from kb.models.reader import Reader
from kb.views.text import table

MODEL = HubModel(
    "deepset/tinyroberta-squad2",
    "12b287c9df677e28b07f0a023850dba68c997dbf",
    {
        "config.json": "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67",
        "tokenizer.json": "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
        "model.safetensors": "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
    },
)
PARAGRAPHS = 5
PARAGRAPH_WORDS = 60
WARMING = 200  # questions of the training part, which load the models and let Java compile the server
TESTED = ("wikipedia", "quizzes", "mctest", "everyday", "reuters")
BLOCKS = """
MATCH (d:Document)-[:HAS_SENTENCE|HAS_PASSAGE]->(p) WITH d, p ORDER BY p.block, p.position
WITH d, p.block AS block, collect(p.name) AS texts RETURN d.key AS key, collect(texts) AS blocks ORDER BY key
"""


logging.getLogger("bm25s").setLevel(logging.WARNING)


def paragraphs(blocks: Iterable[str], least: int) -> Iterator[str]:
    words: list[str] = []
    for block in blocks:
        if len(words := words + block.split()) >= least:
            yield " ".join(words)
            words = []
    yield from [" ".join(words)] if words else ()


class Search:
    def __init__(
        self, documents: Iterable[Iterable[str]], words: int = PARAGRAPH_WORDS, most: int = PARAGRAPHS
    ) -> None:
        self._most = most
        self._texts = [text for blocks in documents for text in paragraphs(blocks, words)]
        self._index = bm25s.BM25()
        self._index.index(bm25s.tokenize(self._texts, show_progress=False), show_progress=False)

    def best(self, question: str) -> list[str]:
        words = bm25s.tokenize(question, show_progress=False)
        (found,), _ = self._index.retrieve(words, k=min(self._most, len(self._texts)), show_progress=False)
        return [self._texts[at] for at in found]


def peer_reader(quantized: bool) -> Reader:
    checkpoint = hub_files(MODEL, Reporter())
    with tempfile.TemporaryDirectory() as folder:
        builder = (encoder.Quantized if quantized else encoder.Builder)(checkpoint)
        onnx.save(encoder.span_model(builder), Path(folder, "model.onnx"))
        shutil.copy(checkpoint / "tokenizer.json", folder)
        return Reader(Path(folder), 1)


def peer(reader: Reader, archive: Search | None, cases: Sequence[Labelled]) -> list[Answer]:
    def ask(case: Labelled) -> Answer:
        texts = (archive or Search([case.story.splitlines()])).best(case.question)
        spans = ((span, text) for text in texts for span in reader.read(case.question, text, top=1))
        margin, answer = max((span.margin, text[span.start : span.end].strip()) for span, text in spans)
        return Answer([answer] if margin > 0 else [])

    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(ask, cases))


def ours(kb: KnowledgeBase, cases: Sequence[Labelled]) -> list[Answer]:
    return kb.ask_many((case.question, case.story) for case in cases)


def each_timed(
    ask: Callable[[Sequence[Labelled]], list[Answer]], cases: Sequence[Labelled]
) -> tuple[list[Answer], float]:
    answers, seconds = timed(partial(ask, cases))
    return answers, 1000 * seconds / len(cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("homes", type=Path)
    parser.add_argument("sets", nargs="*", default=TESTED)
    arguments = parser.parse_args()
    readers = {"peer": peer_reader(False), "peer in 8 bits": peer_reader(True)}
    rows, pooled = [], []
    for known in (each for each in SETS if each.name in arguments.sets):
        with known.opened(arguments.homes) as kb:
            cases = known.cases("test")
            archive = Search(map(" ".join, row["blocks"]) for row in kb.cypher(BLOCKS)) if known.fill else None
            ours(kb, known.cases("train")[:WARMING])
            answers, own = each_timed(partial(ours, kb), cases)
            pooled += zip(cases, answers, strict=True)
            rows.append([known.name, "kb", len(cases), *shares(cases, answers), round(own), None])
            for name, reader in readers.items():
                answers, theirs = each_timed(partial(peer, reader, archive), cases)
                figures = *shares(cases, answers)[:-1], None, round(theirs), round(theirs / own, 1)
                rows.append([known.name, name, len(cases), *figures])
    rows.append(["pooled", "kb", len(pooled), *shares(*zip(*pooled, strict=True)), None, None])
    print(*table(["set", "method", "questions", *SHARES, "ms", "against kb"], rows), sep="\n")


if __name__ == "__main__":
    main()
