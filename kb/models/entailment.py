"""Whether a sentence bears a claim out, by a DeBERTa trained on MultiNLI, FEVER and ANLI."""

import shutil
from pathlib import Path

import numpy as np

from graph.cache import cached
from kb.models.hub import HubModel, hub_files
from kb.models.runtime import open_session, open_tokenizer
from reasoning.reporting import Reporter

MODEL = HubModel(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    {
        "config.json": "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
        "tokenizer.json": "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
        "model.safetensors": "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    },
)
CONVERTED = "deberta-v3-base-mnli-fever-anli-int8-3"
MOST_TOKENS = 256

_EXACT, _SAME, _FURTHEST = 128, 256, 511  # distances up to 128 have a row each in the model's table, around row 256


class Checker:
    def __init__(self, folder: Path, threads: int) -> None:
        self._tokenizer = open_tokenizer(folder, MOST_TOKENS)
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a text is only text
        self._session = open_session(folder / "model.onnx", threads)

    def check(self, text: str, claim: str) -> tuple[float, float]:
        """The log odds that `text` entails `claim`, and that it contradicts it."""
        tokens = np.array(self._tokenizer.encode(text, claim).ids)
        rows = _distance_rows(len(tokens))
        inputs = {"tokens": tokens, "rows": np.arange(rows.min(), rows.max() + 1), "apart": rows - rows.min()}
        entailment, neutral, contradiction = self._session.run(None, inputs)[0][0]
        odds = entailment - np.logaddexp(contradiction, neutral), contradiction - np.logaddexp(entailment, neutral)
        return float(odds[0]), float(odds[1])


def _distance_rows(length: int) -> np.ndarray:
    """For each token and each other. Far distances share rows, logarithmically."""
    behind = np.arange(length)[:, None] - np.arange(length)
    far = np.log(np.maximum(abs(behind), _EXACT) / _EXACT) / np.log(_FURTHEST / _EXACT) * (_EXACT - 1)
    return _SAME + np.sign(behind) * (np.minimum(abs(behind), _EXACT) + np.ceil(far).astype(np.int64))


def checker_folder(reporter: Reporter) -> Path:
    def fill(folder: Path) -> None:
        from kb.models import deberta, encoder

        reporter.note("Setting up the model that checks the items of a list (380 MB, once).")
        checkpoint = hub_files(MODEL, reporter)
        encoder.save(deberta.score_model(checkpoint), folder)
        shutil.copy(checkpoint / "tokenizer.json", folder)

    return cached(CONVERTED, MODEL.repository, fill)
