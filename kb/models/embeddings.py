"""Clauses as vectors, by a sentence encoder in 8-bit integers on onnxruntime."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graph.cache import cached
from kb.models.cores import cores
from kb.models.hub import HubModel, hub_files
from kb.models.runtime import open_session, open_tokenizer
from reasoning.batching import grouped, in_batches
from reasoning.reporting import Reporter

SMALL = "Xenova/all-MiniLM-L6-v2"
LARGE = "sentence-transformers/all-mpnet-base-v2"
_SMALL_WEIGHTS = "onnx/model_quantized.onnx"
_SMALL_FILES = HubModel(
    SMALL,
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        _SMALL_WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
)
_LARGE_FILES = HubModel(
    LARGE,
    "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    {
        "config.json": "d46a3e04ded82bba22528424480697d394eeda6a27484e08c5bb2bdf5906cfa0",
        "tokenizer.json": "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
        "model.safetensors": "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
    },
)
MAX_TOKENS = 128
TOGETHER = 16  # clauses of one length

Inputs = Callable[[np.ndarray], dict[str, np.ndarray]]  # from the token ids of some texts, a row each


class Embedder:
    """The model's first output gives the states that are averaged, and its last those that stand for a verb."""

    def __init__(self, folder: Path, weights: str, inputs: Inputs, together: int) -> None:
        self._tokenizer = open_tokenizer(folder, MAX_TOKENS)
        self._inputs, self._together = inputs, together
        self._session = open_session(folder / weights)  # clauses are short, so threads share out clauses instead

    def embed(self, clauses: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """Two vectors for each (subject, predicate): the whole clause's, and that of the predicate's first word.

        The first tells mostly what the clause is about; the second tells opening a door from closing it.
        """
        texts = [self._tokenizer.encode(" ".join(clause)).ids for clause in clauses]
        verbs = [len(self._tokenizer.encode(subject).ids) - 1 for subject, _ in clauses]
        lengths = grouped(range(len(texts)), lambda at: len(texts[at]))
        batches = [some for own in lengths.values() for some in in_batches(own, lambda _: 1, self._together)]

        def run(some: list[int]) -> NDArray[np.float32]:
            ids = np.array([texts[at] for at in some])
            states = [output.reshape(*ids.shape, -1) for output in self._session.run(None, self._inputs(ids))]
            return np.stack([states[0].mean(axis=1), states[-1][range(len(some)), [verbs[at] for at in some]]], axis=1)

        with ThreadPoolExecutor(cores()) as pool:
            return np.concatenate(list(pool.map(run, batches)))[np.argsort(np.concatenate(batches))]


def _load_small(reporter: Reporter) -> Embedder:
    def inputs(ids: np.ndarray) -> dict[str, np.ndarray]:
        return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}

    # A clause runs alone, because this model's 8-bit activations are scaled by whatever shares their batch.
    return Embedder(hub_files(_SMALL_FILES, reporter), _SMALL_WEIGHTS, inputs, together=1)


def _load_large(reporter: Reporter) -> Embedder:
    def fill(folder: Path) -> None:
        from kb.models import mpnet

        reporter.note("Setting up the model that compares freely worded steps (440 MB, once).")
        mpnet.convert(hub_files(_LARGE_FILES, reporter), folder, MAX_TOKENS)

    folder = cached("all-mpnet-base-v2-int8-2", LARGE, fill)
    return Embedder(folder, "model.onnx", lambda ids: {"tokens": ids, "positions": np.arange(ids.shape[1])}, TOGETHER)


EMBEDDERS = {SMALL: _load_small, LARGE: _load_large}
