"""Finds the spans of a text that answer a question, with deepset's RoBERTa for SQuAD 2.0 in 8-bit integers."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from graph.cache import cached
from kb.models.hub import HubModel, hub_files
from kb.models.runtime import open_session, open_tokenizer
from kb.models.windows import windows
from reasoning.reporting import Reporter

MODEL = HubModel(
    "deepset/roberta-base-squad2",
    "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    {
        "config.json": "64fa58495a722d57609c22f199824bfe98c19be068136a70c268214a08cb8060",
        "vocab.json": "06b4d46c8e752d410213d9548eb27a54db70fda0319b6271fb8d59dead5e1cab",
        "merges.txt": "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5",
        "model.safetensors": "ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7",
    },
)
CONVERTED = "roberta-base-squad2-int8-1"
POSITIONS = 512
QUESTION_TOKENS = 192
SPAN_TOKENS = 24

_START, _END = 0, 2  # RoBERTa's <s> and </s>


class Span(NamedTuple):
    start: int  # character offsets in the text
    end: int
    margin: float  # how far its logits lie above those of "no answer"
    share: float  # its probability among the spans of its window, given that one of them is the answer


class Reader:
    def __init__(self, folder: Path, threads: int) -> None:
        self._tokenizer = open_tokenizer(folder)
        self._tokenizer.encode_special_tokens = True  # a "</s>" in a text is only text
        self._session = open_session(folder / "model.onnx", threads)

    def read(self, question: str, text: str, top: int = 20) -> list[Span]:
        """The likeliest spans, best first. They may overlap."""
        asked = [_START, *self._tokenizer.encode(question, add_special_tokens=False).ids[-QUESTION_TOKENS:], _END, _END]
        told = self._tokenizer.encode(text, add_special_tokens=False)
        ids, offsets = told.ids, told.offsets
        spans: dict[tuple[int, int], Span] = {}
        for part in windows(len(ids), POSITIONS - len(asked) - 1) if ids else ():
            for first, last, margin, share in self._spans(asked, ids[part], top):
                span = Span(offsets[part.start + first][0], offsets[part.start + last][1], margin, share)
                spans[span[:2]] = max(span, spans.get(span[:2], span))
        return sorted(spans.values(), key=lambda span: -span.margin)[:top]

    def _spans(self, asked: list[int], told: list[int], top: int) -> list[tuple[int, int, float, float]]:
        tokens = np.array([*asked, *told, _END])
        logits = self._session.run(None, {"tokens": tokens, "positions": np.arange(len(tokens))})[0]
        starts, ends = (logits[len(asked) : -1] - logits[0]).T
        later = np.lib.stride_tricks.sliding_window_view(np.append(ends, [-np.inf] * (SPAN_TOKENS - 1)), SPAN_TOKENS)
        margins = (starts[:, None] + later).ravel()
        shares = np.exp(margins - margins.max())
        shares /= shares.sum()
        best = (at for at in np.argsort(-margins)[:top].tolist() if np.isfinite(margins[at]))
        return [(at // SPAN_TOKENS, sum(divmod(at, SPAN_TOKENS)), float(margins[at]), float(shares[at])) for at in best]


def reader_folder(reporter: Reporter) -> Path:
    """The converted model, made the first time from the published checkpoint."""

    def fill(folder: Path) -> None:
        from tokenizers import ByteLevelBPETokenizer

        from kb.models import encoder

        reporter.note("Setting up the model that reads passages for answers (498 MB, once).")
        checkpoint = hub_files(MODEL, reporter)
        encoder.save(encoder.span_model(encoder.Quantized(checkpoint)), folder)
        tokenizer = ByteLevelBPETokenizer(str(checkpoint / "vocab.json"), str(checkpoint / "merges.txt"))
        tokenizer.save(str(folder / "tokenizer.json"))

    return cached(CONVERTED, MODEL.repository, fill)
