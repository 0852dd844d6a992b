"""Accuracy and time a question, beside BM25 with deepset/tinyroberta-squad2 reading its top five paragraphs.

python3 run.py python -m benchmarks.ask [QUESTIONS.jsonl]     # after `kb ingest reuters`

The peer's reader runs in 32-bit floats on onnxruntime, with as many threads as kb's.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import bm25s
import onnx

from benchmarks.harness import KB, measure
from kb import KnowledgeBase, Reporter, Skipped
from kb.evaluation.ask import Case, read_cases
from kb.language.questions import reader, roberta
from kb.resources import hub_files
from kb.sources.reuters import read_reuters

PARAGRAPHS = 5
RUNS = 3


class Peer:
    def __init__(self, folder: Path) -> None:
        checkpoint = hub_files(reader.REPOSITORY, reader.CHECKSUMS, Reporter())
        onnx.save(roberta.build_model(checkpoint), folder / "model.onnx")
        shutil.copy(checkpoint / "tokenizer.json", folder)
        self._reader = reader.Reader(folder)
        documents = (item for item in read_reuters(None, Reporter()) if not isinstance(item, Skipped))
        self._paragraphs = [block.text for document in documents for block in document.blocks]
        self._index = bm25s.BM25()
        self._index.index(bm25s.tokenize(self._paragraphs, show_progress=False), show_progress=False)

    def ask(self, question: str) -> list[str]:
        words = bm25s.tokenize(question, show_progress=False)
        (best,), _ = self._index.retrieve(words, k=PARAGRAPHS, show_progress=False)
        texts = [self._paragraphs[index] for index in best]
        spans = ((span, text) for text in texts for span in self._reader.read(question, text, top=1))
        span, text = max(spans, key=lambda found: found[0].margin)
        return [text[span.start : span.end].strip()] if span.margin > 0 else []


def run(name: str, ask: Callable[[str], list[str]], cases: list[Case]) -> float:
    ask("What did the central bank warn of?")  # loads the model
    started = time.perf_counter()
    right = sum(case.accepts(ask(case.question)) for case in cases)
    milliseconds = 1000 * (time.perf_counter() - started) / len(cases)
    print(f"{name:5} {right / len(cases):6.1%} of {len(cases)} right  {milliseconds:6.1f} ms a question")
    return milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=Path(__file__).with_name("data") / "questions-test.jsonl")
    cases = list(read_cases(parser.parse_args().path))
    with KnowledgeBase() as kb:
        ours = run("kb", lambda question: kb.ask(question).answers, cases)
    with tempfile.TemporaryDirectory() as folder:
        peer = run("peer", Peer(Path(folder)).ask, cases)
    print(f"kb is {peer / ours:.1f} times as fast")
    commands = [*KB, "ask", "Why did Alcan close its smelter?"], [sys.executable, "-c", "import spacy, neo4j"]
    whole, imports = (min(measure(command).seconds for _ in range(RUNS)) for command in commands)
    print(f"`kb ask` as a process takes {whole:.2f} s, {whole / imports:.2f} times `import spacy, neo4j`")


if __name__ == "__main__":
    main()
