"""How likely a text is to go on in some way, by SmolLM2-135M in 8-bit integers. It scores words, and writes none."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graph.cache import cached
from kb.models.cores import cores
from kb.models.hub import HubModel, hub_files
from kb.models.runtime import open_session, open_tokenizer
from reasoning.reporting import Reporter

MODEL = HubModel(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    {
        "config.json": "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
        "tokenizer.json": "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
    },
)
CONVERTED = "SmolLM2-135M-int8-2"
MOST_TOKENS = 256  # of one text
TOGETHER = 16  # endings of one opening

Tokens = list[int]


class TokenTree:
    """Texts that open alike share those tokens. Each token sees only its own text's earlier ones."""

    def __init__(self, texts: Sequence[Tokens]) -> None:
        nodes: dict[tuple[int, int], int] = {}  # by parent and token
        self.paths: list[list[int]] = []
        for text in texts:
            path = [-1]
            for token in text:
                path.append(nodes.setdefault((path[-1], token), len(nodes)))
            self.paths.append(path[1:])
        self._nodes = list(nodes)

    def inputs(self) -> dict[str, np.ndarray]:
        """Those of the model.

        >>> TokenTree([[7, 8], [7, 9]]).inputs()["positions"].tolist()
        [0, 1, 1]
        """
        sees = np.eye(len(self._nodes), dtype=bool)
        for node, (parent, _) in enumerate(self._nodes):
            if parent >= 0:
                sees[node] |= sees[parent]
        mask = np.where(sees, 0, -1e9).astype(np.float32)
        return {
            "tokens": np.array([token for _, token in self._nodes]),
            "positions": sees.sum(axis=1) - 1,
            "mask": mask,
        }


class LanguageModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = open_tokenizer(folder)
        self._tokenizer.encode_special_tokens = True  # an "<|endoftext|>" in a text is only text
        self._session = open_session(folder / "model.onnx")  # texts are short, so threads share out texts instead

    def tokens(self, text: str) -> Tokens:
        return self._tokenizer.encode(text).ids

    def following(self, texts: Sequence[Tokens]) -> NDArray[np.float32]:
        """For each text, the log probability of every token coming next."""
        tree = TokenTree(texts)
        return self._run(tree, [path[-1] for path in tree.paths])[0]

    def likelihoods(self, pairs: Sequence[tuple[Tokens, Tokens]]) -> list[float]:
        """For each opening and ending, the log probability that the one goes on with the other."""
        tree = TokenTree([opening + ending[:-1] for opening, ending in pairs])
        spans = [path[len(opening) - 1 :] for path, (opening, _) in zip(tree.paths, pairs, strict=True)]
        asked = sorted({node for span in spans for node in span})
        rows = self._run(tree, asked)[0]
        return [
            float(rows[np.searchsorted(asked, span), ending].sum())
            for span, (_, ending) in zip(spans, pairs, strict=True)
        ]

    def embed(self, clauses: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """Two vectors for each opening and ending: the state of the ending's last token, and the mean of its others."""
        runs = [list(run) for _, run in groupby(clauses, itemgetter(0))]
        parts = (run[start : start + TOGETHER] for run in runs for start in range(0, len(run), TOGETHER))
        with ThreadPoolExecutor(cores()) as pool:
            return np.concatenate(list(pool.map(self._embed, parts)))

    def _embed(self, clauses: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        opening = self.tokens(clauses[0][0])[-MOST_TOKENS // 2 :]
        tree = TokenTree([opening + self.tokens(ending)[: MOST_TOKENS // 2] for _, ending in clauses])
        states = self._run(tree, [0])[1]
        return np.array(
            [[states[path[-1]], states[path[len(opening) : -1] or path].mean(axis=0)] for path in tree.paths]
        )

    def _run(self, tree: TokenTree, asked: Sequence[int]) -> list[NDArray[np.float32]]:
        return self._session.run(None, tree.inputs() | {"asked": np.array(asked)})


def open_language_model(reporter: Reporter) -> LanguageModel:
    def fill(folder: Path) -> None:
        from kb.models import llama

        reporter.note("Setting up the model that checks predictions (270 MB, once).")
        llama.convert(hub_files(MODEL, reporter), folder, MOST_TOKENS)

    return LanguageModel(cached(CONVERTED, MODEL.repository, fill))
