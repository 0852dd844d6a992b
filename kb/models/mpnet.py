"""An MPNet checkpoint as an ONNX model. It is RoBERTa under other names, with a bias for tokens' distance."""

import shutil
from pathlib import Path

import numpy as np
from onnx import TensorProto

from kb.models.encoder import Turned, save

INPUTS = {"tokens": (TensorProto.INT64, ["texts", "length"]), "positions": (TensorProto.INT64, ["length"])}
VERB_LAYERS = (8, 10)  # below the top, a token still stands more for itself than for its sentence

_AS_ROBERTA = {
    "attn.q": "self.query",
    "attn.k": "self.key",
    "attn.v": "self.value",
    "attn.o": "output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
}
_EXACT, _BUCKETS, _FURTHEST = 8, 16, 128  # in each direction, distances below 8 have a bucket each


class _MPNet(Turned):
    """It reads several texts of one length together. Their states are the rows of one matrix."""

    def __init__(self, checkpoint: Path, length: int) -> None:
        super().__init__(checkpoint)
        for theirs, ours in _AS_ROBERTA.items():
            self.weights = {name.replace(theirs, ours): weight for name, weight in self.weights.items()}
        self.weights["embeddings.token_type_embeddings.weight"] = np.zeros((1, 1), np.float32)
        table = self.weights["encoder.relative_attention_bias.weight"][distance_buckets(length)].transpose(2, 0, 1)
        self._bias = self.add("Gather", self.add("Gather", table, "positions", axis=1), "positions", axis=2)

    def by_head(self, together: str, heads: int, width: int) -> list[str]:
        shape = self.add("Concat", self.add("Shape", "tokens"), np.array([3, heads, width]), axis=0)
        split = self.add("Transpose", self.add("Reshape", together, shape), perm=[2, 0, 3, 1, 4])
        return [self.add("Squeeze", self.add("Gather", split, np.array([part])), np.array([0])) for part in range(3)]

    def scores(self, query: str, key: str, name: str) -> str:
        return self.add("Add", super().scores(query, key, name), self._bias)


def distance_buckets(length: int) -> np.ndarray:
    """The row of the bias table for each token attending to each other. Far distances share rows, logarithmically."""
    ahead = np.arange(length) - np.arange(length)[:, None]
    far = np.log(np.maximum(abs(ahead), _EXACT) / _EXACT) / np.log(_FURTHEST / _EXACT) * (_BUCKETS - _EXACT)
    return (ahead > 0) * _BUCKETS + np.minimum(np.minimum(abs(ahead), _EXACT) + far.astype(int), _BUCKETS - 1)


def convert(checkpoint: Path, folder: Path, length: int) -> None:
    """Write a model from `INPUTS` to its top layer, and to the sum of `VERB_LAYERS`."""
    builder = _MPNet(checkpoint, length)
    states = [builder.add("Flatten", builder.embedding("embeddings"), axis=2)]
    for depth in range(builder.config["num_hidden_layers"]):
        states.append(builder.layer(states[-1], f"encoder.layer.{depth}"))
    shape = ["tokens", builder.config["hidden_size"]]
    names = (states[-1], builder.add("Sum", *(states[depth] for depth in VERB_LAYERS)))
    model = builder.model(INPUTS, dict.fromkeys(names, (TensorProto.FLOAT, shape)))
    save(model, folder)
    shutil.copy(checkpoint / "tokenizer.json", folder)
