"""Scores how well a passage bears on a question, with a MiniLM cross-encoder trained on MS MARCO."""

import shutil
from pathlib import Path

import numpy as np

from graph.cache import cached
from kb.models.hub import HubModel, hub_files
from kb.models.runtime import open_session, open_tokenizer
from kb.models.windows import windows
from reasoning.reporting import Reporter

MODEL = HubModel(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    {
        "config.json": "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
        "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
        "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    },
)
CONVERTED = "ms-marco-MiniLM-L6-v2-int8-1"
POSITIONS = 512
QUESTION_TOKENS = 192

_START, _END = 101, 102  # BERT's [CLS] and [SEP]


class Reranker:
    def __init__(self, folder: Path, threads: int) -> None:
        self._tokenizer = open_tokenizer(folder)
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a text is only text
        self._session = open_session(folder / "model.onnx", threads)

    def score(self, question: str, text: str) -> float:
        """A logit, from about -11 to 11. A long text scores as its best window does."""
        asked = [_START, *self._encode(question)[-QUESTION_TOKENS:], _END]
        told = self._encode(text)
        return max(self._run(asked, [*told[part], _END]) for part in windows(len(told), POSITIONS - len(asked) - 1))

    def _run(self, asked: list[int], told: list[int]) -> float:
        positions = np.arange(len(asked) + len(told))
        positions[len(asked) :] += POSITIONS
        return self._session.run(None, {"tokens": np.array(asked + told), "positions": positions})[0].item()

    def _encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


def reranker_folder(reporter: Reporter) -> Path:
    def fill(folder: Path) -> None:
        from kb.models import encoder

        reporter.note("Setting up the model that ranks passages (92 MB, once).")
        checkpoint = hub_files(MODEL, reporter)
        encoder.save(encoder.score_model(encoder.Quantized(checkpoint)), folder)
        shutil.copy(checkpoint / "tokenizer.json", folder)

    return cached(CONVERTED, MODEL.repository, fill)
