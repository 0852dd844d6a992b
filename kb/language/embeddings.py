"""Clauses as vectors, by all-MiniLM-L6-v2 on onnxruntime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from kb.resources import hub_files
from kb.workspace import Workspace
from reasoning.reporting import Reporter

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
CHECKSUMS = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
DIMENSIONS = 384
MAX_TOKENS = 128


class Embedder:
    def __init__(self, reporter: Reporter) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        folder = hub_files(REPOSITORY, CHECKSUMS, reporter)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # phrases are short, so threads share out phrases instead
        self._session = onnxruntime.InferenceSession(folder / WEIGHTS, options, ["CPUExecutionProvider"])

    def embed(self, clauses: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """Two vectors for each (subject, predicate): the whole clause's, and that of the predicate's first word.

        The first tells mostly what the clause is about; the second tells opening a door from closing it.
        """
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.array(list(pool.map(self._embed, clauses)), dtype=np.float32).reshape(-1, 2, DIMENSIONS)

    def _embed(self, clause: tuple[str, str]) -> NDArray[np.float32]:
        # A clause runs alone, because 8-bit activations are scaled by whatever shares their batch.
        ids = np.array([self._tokenizer.encode(" ".join(clause)).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, inputs)[0][0]
        return np.array([tokens.mean(axis=0), tokens[len(self._tokenizer.encode(clause[0]).ids) - 1]])


def load_embedder(ws: Workspace) -> Embedder:
    """For `ws.keep`."""
    return Embedder(ws.reporter)
