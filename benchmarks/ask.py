"""Accuracy and time a question, beside BM25 with deepset/tinyroberta-squad2 reading its top five paragraphs.

python3 run.py python -m benchmarks.ask [QUESTIONS.jsonl]     # after `kb ingest reuters`

The peer is run as published, on transformers and torch, where you have installed them; and always in 32-bit floats on
onnxruntime, which is faster. Each has as many threads as kb.
"""

import argparse
import importlib.util
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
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


Read = Callable[[str, list[str]], list[tuple[float, str]]]  # each paragraph's best span, with its margin


def onnx_reader(checkpoint: Path, folder: Path) -> Read:
    onnx.save(roberta.build_model(checkpoint), folder / "model.onnx")
    shutil.copy(checkpoint / "tokenizer.json", folder)
    model = reader.Reader(folder)
    return lambda question, texts: [
        (span.margin, text[span.start : span.end]) for text in texts for span in model.read(question, text, top=1)
    ]


def torch_reader(checkpoint: Path) -> Read:
    import torch
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    torch.set_num_threads(reader.THREADS)
    tokenizer, model = (
        AutoTokenizer.from_pretrained(checkpoint),
        AutoModelForQuestionAnswering.from_pretrained(checkpoint),
    )

    def read(question: str, text: str) -> tuple[float, str]:
        inputs = tokenizer(question, text, truncation="only_second", max_length=384, return_tensors="pt")
        with torch.inference_mode():
            output = model(**inputs)
        starts, ends, skip = output.start_logits[0], output.end_logits[0], inputs.sequence_ids().index(1)
        scores = starts[skip:-1, None] + ends[skip:-1] - starts[0] - ends[0]
        scores = scores.masked_fill(torch.ones_like(scores).triu().tril(reader.SPAN_TOKENS - 1) == 0, -torch.inf)
        first, last = divmod(int(scores.argmax()), len(scores))
        return float(scores.max()), tokenizer.decode(inputs["input_ids"][0, skip + first : skip + last + 1])

    return lambda question, texts: [read(question, text) for text in texts]


class Peer:
    def __init__(self) -> None:
        documents = (item for item in read_reuters(None, Reporter()) if not isinstance(item, Skipped))
        self._paragraphs = [block.text for document in documents for block in document.blocks]
        self._index = bm25s.BM25()
        self._index.index(bm25s.tokenize(self._paragraphs, show_progress=False), show_progress=False)

    def ask(self, read: Read, question: str) -> list[str]:
        words = bm25s.tokenize(question, show_progress=False)
        (best,), _ = self._index.retrieve(words, k=PARAGRAPHS, show_progress=False)
        margin, answer = max(read(question, [self._paragraphs[index] for index in best]))
        return [answer.strip()] if margin > 0 else []


def run(name: str, ask: Callable[[str], list[str]], cases: list[Case]) -> float:
    ask("What did the central bank warn of?")  # loads the model
    started = time.perf_counter()
    right = sum(case.accepts(ask(case.question)) for case in cases)
    milliseconds = 1000 * (time.perf_counter() - started) / len(cases)
    print(f"{name:19} {right / len(cases):6.1%} of {len(cases)} right  {milliseconds:6.1f} ms a question")
    return milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=Path(__file__).with_name("data") / "questions-test.jsonl")
    cases = list(read_cases(parser.parse_args().path))
    with KnowledgeBase() as kb:
        ours = run("kb", lambda question: kb.ask(question).answers, cases)
    peer, checkpoint = Peer(), hub_files(reader.REPOSITORY, reader.CHECKSUMS, Reporter())
    with tempfile.TemporaryDirectory() as folder:
        readers = {"onnxruntime": onnx_reader(checkpoint, Path(folder))}
        if all(map(importlib.util.find_spec, ("torch", "transformers"))):
            readers["torch"] = torch_reader(checkpoint)
        for name, read in readers.items():
            print(f"  kb is {run(f'peer on {name}', partial(peer.ask, read), cases) / ours:.1f} times as fast")
    commands = [*KB, "ask", "Why did Alcan close its smelter?"], [sys.executable, "-c", "import spacy, neo4j"]
    whole, imports = (min(measure(command).seconds for _ in range(RUNS)) for command in commands)
    print(f"`kb ask` as a process takes {whole:.2f} s, {whole / imports:.2f} times `import spacy, neo4j`")


if __name__ == "__main__":
    main()
