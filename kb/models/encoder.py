"""A BERT or RoBERTa checkpoint as an ONNX model, built from its weights alone and without torch."""

import json
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto
from safetensors.numpy import load_file

from kb.models.onnx_graph import OnnxGraph

INPUTS = dict.fromkeys(("tokens", "positions"), (TensorProto.INT64, ["length"]))
_FIRST_POSITION = 2  # RoBERTa numbers positions from after its padding token


class Builder(OnnxGraph):
    """Adds the layers of a BERT-like encoder to an ONNX graph."""

    def __init__(self, checkpoint: Path) -> None:
        super().__init__()
        self.config = json.loads((checkpoint / "config.json").read_text())
        self.weights = load_file(checkpoint / "model.safetensors")

    def dense(self, x: str, *names: str) -> str:
        """One product for all the named layers, side by side."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names]).T
        return self.affine(x, weight, np.concatenate([self.weights[f"{name}.bias"] for name in names]))

    def affine(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        return self.add("Add", self.add("MatMul", x, weight), bias)

    def normalised_sum(self, x: str, y: str | np.ndarray, name: str) -> str:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return self.add("LayerNormalization", self.add("Add", x, y), scale, shift, epsilon=epsilon)

    def embedding(self, name: str) -> str:
        """For a token of the second text of BERT's pair, `positions` counts on from the number of positions."""
        first = 0 if self.config["model_type"] == "bert" else _FIRST_POSITION
        words, positions, types = (
            self.weights[f"{name}.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        by_word = self.add("Cast", self.add("Gather", words.astype(np.float16), "tokens"), to=TensorProto.FLOAT)
        by_position = self.add("Gather", np.concatenate([positions[first:] + kind for kind in types]), "positions")
        return self.normalised_sum(by_word, by_position, name)

    def scores(self, query: str, key: str, name: str) -> str:
        """Of each token for each other, in the attention layer `name`."""
        width = self.config["hidden_size"] // self.config["num_attention_heads"]
        products = self.add("MatMul", query, self.add("Transpose", key, perm=[0, 1, 3, 2]))
        return self.add("Mul", products, np.array([width**-0.5], np.float32))

    def by_head(self, together: str, heads: int, width: int) -> list[str]:
        """The queries, keys and values, each by text, head and token."""
        split = self.add("Transpose", self.add("Reshape", together, np.array([-1, 3, heads, width])), perm=[1, 2, 0, 3])
        return [self.add("Gather", split, np.array([part])) for part in range(3)]

    def attention(self, x: str, name: str) -> str:
        heads = self.config["num_attention_heads"]
        width = self.config["hidden_size"] // heads
        query, key, value = self.by_head(self.dense(x, f"{name}.query", f"{name}.key", f"{name}.value"), heads, width)
        shares = self.add("Softmax", self.scores(query, key, name))
        mixed = self.add("Transpose", self.add("MatMul", shares, value), perm=[0, 2, 1, 3])
        return self.add("Reshape", mixed, np.array([-1, heads * width]))

    def layer(self, x: str, name: str, first_only: bool = False) -> str:
        mixed = self.attention(x, f"{name}.attention.self")
        if first_only:
            x, mixed = (self.add("Gather", rows, np.array([0])) for rows in (x, mixed))
        x = self.normalised_sum(self.dense(mixed, f"{name}.attention.output.dense"), x, f"{name}.attention.output")
        inner = self.add("Gelu", self.dense(x, f"{name}.intermediate.dense"))
        return self.normalised_sum(self.dense(inner, f"{name}.output.dense"), x, f"{name}.output")

    def encoder(self, first_only: bool = False) -> str:
        """The top layer's states: of every token, or of the first alone."""
        name, depth = self.config["model_type"].removesuffix("-v2"), self.config["num_hidden_layers"]
        x = self.embedding(f"{name}.embeddings")
        for layer in range(depth):
            x = self.layer(x, f"{name}.encoder.layer.{layer}", first_only and layer == depth - 1)
        return x


class Quantized(Builder):
    """Every product with a weight is an `integer_product`."""

    def affine(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        return self.integer_product(x, weight, bias)


class Turned(Builder):
    """Every product with a weight is a `turned_product`, for models that have a few huge activations."""

    def affine(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        return self.add("Add", self.turned_product(x, weight), bias)


def span_model(builder: Builder) -> onnx.ModelProto:
    """It maps `tokens` and `positions` to each token's logits of starting and of ending the answer."""
    return builder.model(INPUTS, {builder.dense(builder.encoder(), "qa_outputs"): (TensorProto.FLOAT, ["length", 2])})


def score_model(builder: Builder) -> onnx.ModelProto:
    """It maps `tokens` and `positions` to one logit."""
    pooled = builder.add("Tanh", builder.dense(builder.encoder(first_only=True), "bert.pooler.dense"))
    return builder.model(INPUTS, {builder.dense(pooled, "classifier"): (TensorProto.FLOAT, [1, 1])})


def save(model: onnx.ModelProto, folder: Path) -> None:
    """The weights are kept apart, to be memory-mapped."""
    onnx.save(model, folder / "model.onnx", save_as_external_data=True, location="weights")
