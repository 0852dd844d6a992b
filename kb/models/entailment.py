"""Whether a sentence bears a claim out, by a MiniLM cross-encoder trained on SNLI and MultiNLI."""

import shutil
from pathlib import Path

import numpy as np

from graph.cache import cached
from kb.models.hub import HubModel, hub_files
from kb.models.runtime import open_session, open_tokenizer
from reasoning.reporting import Reporter

MODEL = HubModel(
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    {
        "config.json": "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3",
        "tokenizer.json": "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
        "model.safetensors": "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    },
)
CONVERTED = "nli-MiniLM2-L6-H768-int8-1"
MOST_TOKENS = 320


class Checker:
    def __init__(self, folder: Path, threads: int) -> None:
        self._tokenizer = open_tokenizer(folder, MOST_TOKENS)
        self._tokenizer.encode_special_tokens = True  # a "</s>" in a text is only text
        self._session = open_session(folder / "model.onnx", threads)

    def check(self, text: str, claim: str) -> tuple[float, float]:
        """The log odds that `text` entails `claim`, and that it contradicts it."""
        tokens = np.array(self._tokenizer.encode(text, claim).ids)
        inputs = {"tokens": tokens, "positions": np.arange(len(tokens))}
        contradiction, entailment, neutral = self._session.run(None, inputs)[0][0]
        odds = entailment - np.logaddexp(contradiction, neutral), contradiction - np.logaddexp(entailment, neutral)
        return float(odds[0]), float(odds[1])


def checker_folder(reporter: Reporter) -> Path:
    def fill(folder: Path) -> None:
        from kb.models import encoder

        reporter.note("Setting up the model that checks the items of a list (330 MB, once).")
        checkpoint = hub_files(MODEL, reporter)
        model = encoder.score_model(checkpoint, "classifier.dense", "classifier.out_proj")
        encoder.save_quantized(model, folder / "model.onnx")
        shutil.copy(checkpoint / "tokenizer.json", folder)

    return cached(CONVERTED, MODEL.repository, fill)
