"""The dense layers of spaCy's small English model, written out as ONNX graphs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from spacy.language import Language

from kb.models.onnx_graph import OnnxGraph, Tensors


class _Graph(OnnxGraph):
    """Adds thinc's layers."""

    def affine(self, x: str, layer: Any) -> str:
        return self.add("Gemm", x, layer.get_param("W").T, layer.get_param("b"))

    def normed_maxout(self, x: str, maxout: Any, norm: Any) -> str:
        weights, bias = maxout.get_param("W"), maxout.get_param("b")
        pieces = [self.add("Gemm", x, weights[:, piece].T, bias[:, piece]) for piece in range(bias.shape[1])]
        return self.add("LayerNormalization", self.add("Max", *pieces), *map(norm.get_param, "Gb"), epsilon=1e-8)

    def window(self, x: str) -> str:
        """Each row between its two neighbours."""
        padded = self.add("Pad", x, [1, 0, 1, 0])
        before, after = self.add("Slice", padded, [0], [-2], [0]), self.add("Slice", padded, [2], [1 << 62], [0])
        return self.add("Concat", before, x, after, axis=1)

    def save(self, path: Path, inputs: Tensors, outputs: Mapping[str, int]) -> None:
        onnx.save(self.model(inputs, {name: (kind, None) for name, kind in outputs.items()}), path)


def convert(nlp: Language, folder: Path) -> None:
    """Write three graphs.

    embed.onnx takes a word's hashed features to its vector; encode.onnx takes a text's vectors to tags and hidden
    states; score.onnx takes the hidden states of the words in a parser's context to the score of each move.
    """
    real, whole = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64
    tok2vec, tagger, parser = (nlp.get_pipe(name).model for name in ("tok2vec", "tagger", "parser"))  # type: ignore[attr-defined]
    first, *blocks = zip(_layers(tok2vec, "maxout"), _layers(tok2vec, "layernorm"), strict=True)

    graph = _Graph()
    vectors = graph.normed_maxout("features", *first)
    graph.save(folder / "embed.onnx", {"features": (real, ["words", first[0].get_dim("nI")])}, {vectors: real})

    graph, x = _Graph(), "vectors"
    for block in blocks:
        x = graph.add("Add", x, graph.normed_maxout(graph.window(x), *block))
    x = graph.add("Gather", x, "kept")
    tags = graph.add("ArgMax", graph.affine(x, *_layers(tagger, "softmax")), axis=1, keepdims=0)
    hidden = graph.affine(x, *_layers(parser.get_ref("tok2vec"), "linear"))
    inputs = {"vectors": (real, ["rows", tok2vec.get_dim("nO")]), "kept": (whole, ["words"])}
    graph.save(folder / "encode.onnx", inputs, {tags: whole, hidden: real})

    graph = _Graph()
    weights, bias, missing = map(parser.get_ref("lower").get_param, ("W", "b", "pad"))
    slots, width, pieces, depth = weights.shape
    present = graph.add("Flatten", graph.add("Gather", "hidden", "context"))
    x = graph.add(
        "Concat", present, graph.add("Cast", graph.add("Less", "context", np.zeros(1, np.int32)), to=real), axis=1
    )
    stacked = np.concatenate([weights.transpose(0, 3, 1, 2).reshape(-1, width, pieces), missing[0]])
    x = graph.add("Max", *(graph.add("Gemm", x, stacked[..., piece], bias[:, piece]) for piece in range(pieces)))
    inputs = {"hidden": (real, ["words", depth]), "context": (onnx.TensorProto.INT32, ["states", slots])}
    graph.save(folder / "score.onnx", inputs, {graph.affine(x, parser.get_ref("upper")): real})


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]
