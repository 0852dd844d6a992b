"""The dense layers of spaCy's small English model, written out as ONNX graphs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from spacy.language import Language


class _Graph:
    """Builds a graph one operator at a time. Inputs are the names of earlier outputs, or arrays."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(onnx.helper.make_node(kind, names, [output], **attributes))
        return output

    def affine(self, x: str, layer: Any) -> str:
        return self.op("Gemm", x, layer.get_param("W").T, layer.get_param("b"))

    def normed_maxout(self, x: str, maxout: Any, norm: Any) -> str:
        weights, bias = maxout.get_param("W"), maxout.get_param("b")
        pieces = [self.op("Gemm", x, weights[:, piece].T, bias[:, piece]) for piece in range(bias.shape[1])]
        return self.op("LayerNormalization", self.op("Max", *pieces), *map(norm.get_param, "Gb"), epsilon=1e-8)

    def window(self, x: str) -> str:
        """Each row between its two neighbours."""
        padded = self.op("Pad", x, [1, 0, 1, 0])
        before, after = self.op("Slice", padded, [0], [-2], [0]), self.op("Slice", padded, [2], [1 << 62], [0])
        return self.op("Concat", before, x, after, axis=1)

    def save(self, path: Path, inputs: Mapping[str, tuple[int, list]], outputs: dict[str, int]) -> None:
        describe = onnx.helper.make_tensor_value_info
        graph = onnx.helper.make_graph(
            self._nodes,
            path.stem,
            [describe(name, kind, shape) for name, (kind, shape) in inputs.items()],
            [describe(name, kind, None) for name, kind in outputs.items()],
            self._weights,
        )
        onnx.save(onnx.helper.make_model(graph, ir_version=9, opset_imports=[onnx.helper.make_opsetid("", 18)]), path)

    def _constant(self, value: Any) -> str:
        self._weights.append(onnx.numpy_helper.from_array(np.ascontiguousarray(value), f"weight{len(self._weights)}"))
        return self._weights[-1].name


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
        x = graph.op("Add", x, graph.normed_maxout(graph.window(x), *block))
    x = graph.op("Gather", x, "kept")
    tags = graph.op("ArgMax", graph.affine(x, *_layers(tagger, "softmax")), axis=1, keepdims=0)
    hidden = graph.affine(x, *_layers(parser.get_ref("tok2vec"), "linear"))
    hidden = graph.op("Pad", hidden, [0, 0, 1, 0])  # a blank last row, for the index -1: "no word"
    inputs = {"vectors": (real, ["rows", tok2vec.get_dim("nO")]), "kept": (whole, ["words"])}
    graph.save(folder / "encode.onnx", inputs, {tags: whole, hidden: real})

    graph = _Graph()
    weights, bias, missing = map(parser.get_ref("lower").get_param, ("W", "b", "pad"))
    slots, width, pieces, depth = weights.shape
    present = graph.op("Flatten", graph.op("Gather", "hidden", "context"))
    x = graph.op(
        "Concat", present, graph.op("Cast", graph.op("Less", "context", np.zeros(1, np.int32)), to=real), axis=1
    )
    stacked = np.concatenate([weights.transpose(0, 3, 1, 2).reshape(-1, width, pieces), missing[0]])
    x = graph.op("Max", *(graph.op("Gemm", x, stacked[..., piece], bias[:, piece]) for piece in range(pieces)))
    inputs = {"hidden": (real, ["words", depth]), "context": (onnx.TensorProto.INT32, ["states", slots])}
    graph.save(folder / "score.onnx", inputs, {graph.affine(x, parser.get_ref("upper")): real})


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]
