"""A Llama checkpoint as an ONNX model that reads a tree of tokens, so that texts share the work on their openings."""

import json
import shutil
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto
from safetensors import deserialize

from kb.models.onnx_graph import OnnxGraph

INPUTS = {
    "tokens": (TensorProto.INT64, ["length"]),
    "positions": (TensorProto.INT64, ["length"]),
    "mask": (TensorProto.FLOAT, ["length", "length"]),  # added to the attention scores
    "asked": (TensorProto.INT64, ["asked"]),  # the tokens whose successors are predicted
}
STATE_LAYERS = (18, 24)  # below the top, a state tells more of what was read than of what comes next


class _Llama(OnnxGraph):
    def __init__(self, checkpoint: Path, length: int) -> None:
        super().__init__()
        self.config = json.loads((checkpoint / "config.json").read_text())
        self._tensors = dict(deserialize((checkpoint / "model.safetensors").read_bytes()))
        self._width = self.config["hidden_size"] // self.config["num_attention_heads"]
        angles = np.outer(np.arange(length), self.config["rope_theta"] ** -np.arange(0, 1, 2 / self._width))
        tables = np.hstack([np.cos(angles)] * 2), np.hstack([-np.sin(angles), np.sin(angles)])
        self._cosines, self._sines = (self.add("Gather", table.astype(np.float32), "positions") for table in tables)
        self._mask = "mask"

    def as_far_as_asked(self, x: str) -> str:
        """From here on, the tokens after the last asked one are left out. None before them sees them."""
        end = self.add("Add", self.add("ReduceMax", "asked"), np.array([1]))

        def cut(tensor: str, axis: int = 0) -> str:
            return self.add("Slice", tensor, np.array([0]), end, np.array([axis]))

        self._cosines, self._sines, self._mask = cut(self._cosines), cut(self._sines), cut(cut(self._mask), axis=1)
        return cut(x)

    def weight(self, name: str) -> np.ndarray:
        """It is stored as bfloat16, which is the upper half of a float."""
        tensor = self._tensors[f"model.{name}.weight"]
        return (np.frombuffer(tensor["data"], "<u2").astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])

    def dense(self, x: str, name: str) -> str:
        return self.turned_product(x, self.weight(name).T)

    def normalised(self, x: str, name: str) -> str:
        return self.add("SimplifiedLayerNormalization", x, self.weight(name), epsilon=self.config["rms_norm_eps"])

    def heads(self, x: str, name: str, each: int) -> str:
        """By group of heads, head and token. The heads of a group share their keys and values."""
        shape = np.array([-1, self.config["num_key_value_heads"], each, self._width])
        return self.add("Transpose", self.add("Reshape", self.dense(x, name), shape), perm=[1, 2, 0, 3])

    def rotated(self, x: str) -> str:
        halves = self.add("Reshape", x, np.array([0, 0, 0, 2, self._width // 2]))
        swapped = self.add("Reshape", self.add("Gather", halves, np.array([1, 0]), axis=3), np.array([0, 0, 0, -1]))
        return self.add("Add", self.add("Mul", x, self._cosines), self.add("Mul", swapped, self._sines))

    def attention(self, x: str, name: str) -> str:
        each = self.config["num_attention_heads"] // self.config["num_key_value_heads"]
        query, key = (
            self.rotated(self.heads(x, f"{name}.q_proj", each)),
            self.rotated(self.heads(x, f"{name}.k_proj", 1)),
        )
        scores = self.add("MatMul", query, self.add("Transpose", key, perm=[0, 1, 3, 2]))
        scores = self.add("Add", self.add("Mul", scores, np.array([self._width**-0.5], np.float32)), self._mask)
        mixed = self.add("MatMul", self.add("Softmax", scores), self.heads(x, f"{name}.v_proj", 1))
        joined = self.add("Reshape", self.add("Transpose", mixed, perm=[2, 0, 1, 3]), np.array([0, -1]))
        return self.dense(joined, f"{name}.o_proj")

    def layer(self, x: str, name: str) -> str:
        x = self.add("Add", x, self.attention(self.normalised(x, f"{name}.input_layernorm"), f"{name}.self_attn"))
        normal = self.normalised(x, f"{name}.post_attention_layernorm")
        gate, up = (self.dense(normal, f"{name}.mlp.{part}_proj") for part in ("gate", "up"))
        inner = self.add("Mul", self.add("Mul", gate, self.add("Sigmoid", gate)), up)
        return self.add("Add", x, self.dense(inner, f"{name}.mlp.down_proj"))


def convert(checkpoint: Path, folder: Path, length: int) -> None:
    """Write a model from `INPUTS` to the log probability of each next token, and to the states of `STATE_LAYERS`."""
    builder = _Llama(checkpoint, length)
    words = builder.add("Gather", builder.weight("embed_tokens").astype(np.float16), "tokens")
    states = [builder.add("Cast", words, to=TensorProto.FLOAT)]
    for depth in range(builder.config["num_hidden_layers"]):
        x = builder.as_far_as_asked(states[-1]) if depth == max(STATE_LAYERS) else states[-1]
        states.append(builder.layer(x, f"layers.{depth}"))
    top = builder.normalised(builder.add("Gather", states[-1], "asked"), "norm")
    following = builder.add("LogSoftmax", builder.dense(top, "embed_tokens"))
    middle = builder.add("Concat", *(states[depth] for depth in STATE_LAYERS), axis=1)
    outputs = dict.fromkeys((following, middle), (TensorProto.FLOAT, None))
    onnx.save(builder.model(INPUTS, outputs), folder / "model.onnx", save_as_external_data=True, location="weights")
    shutil.copy(checkpoint / "tokenizer.json", folder)
