"""A DeBERTa-v3 classifier as an ONNX model. Its attention weighs how far apart two tokens are, not where they stand."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto

from kb.models.encoder import Turned

_INPUTS = {
    "tokens": (TensorProto.INT64, ["length"]),
    "rows": (TensorProto.INT64, ["distances"]),
    "apart": (TensorProto.INT64, ["length", "length"]),
}


class _DeBERTa(Turned):
    def __init__(self, checkpoint: Path) -> None:
        super().__init__(checkpoint)
        self.weights = {name.replace("_proj", ""): each.astype(np.float32) for name, each in self.weights.items()}
        table = self.weights["deberta.encoder.rel_embeddings.weight"]
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(
            table.var(1, keepdims=True) + self.config["layer_norm_eps"]
        )
        scale, shift = (self.weights[f"deberta.encoder.LayerNorm.{part}"] for part in ("weight", "bias"))
        self._distances = table * scale + shift
        every_head = np.array([1, self.config["num_attention_heads"], 1, 1])
        self._apart = {
            "key": self.add("Expand", "apart", every_head),
            "query": self.add("Expand", self.add("Transpose", "apart"), every_head),
        }

    def embedding(self, name: str) -> str:
        words = self.weights[f"{name}.word_embeddings.weight"].astype(np.float16)
        by_word = self.add("Cast", self.add("Gather", words, "tokens"), to=TensorProto.FLOAT)
        return self.normalised_sum(by_word, np.zeros(1, np.float32), name)

    def scores(self, query: str, key: str, name: str) -> str:
        """Content against content, content against distance, and distance against content."""
        backward = self.add("Transpose", self._against_distance(key, name, "query"), perm=[0, 1, 3, 2])
        terms = super().scores(query, key, name), self._against_distance(query, name, "key"), backward
        return self.add("Mul", self.add("Sum", *terms), np.array([3**-0.5], np.float32))

    def _against_distance(self, content: str, name: str, side: str) -> str:
        heads = self.config["num_attention_heads"]
        table = self._distances @ self.weights[f"{name}.{side}.weight"].T + self.weights[f"{name}.{side}.bias"]
        table = table.reshape(len(table), heads, -1).transpose(1, 0, 2)
        needed = self.add("Gather", table * np.float32(table.shape[-1] ** -0.5), "rows", axis=1)
        products = self.add("MatMul", content, self.add("Transpose", needed, perm=[0, 2, 1]))
        return self.add("GatherElements", products, self._apart[side], axis=3)


def score_model(checkpoint: Path) -> onnx.ModelProto:
    """It maps `tokens`, the `rows` of the table of distances that they need, and each pair's among those, to logits."""
    builder = _DeBERTa(checkpoint)
    pooled = builder.add("Gelu", builder.dense(builder.encoder(first_only=True), "pooler.dense"))
    return builder.model(_INPUTS, {builder.dense(pooled, "classifier"): (TensorProto.FLOAT, [1, 3])})
