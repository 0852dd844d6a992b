"""Writing a model's weights out as an ONNX graph, one operator at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

Tensors = Mapping[str, tuple[int, Sequence[Any] | None]]  # by name: the element type, and the shape if it is known

_RUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators
_TURNED = 64  # activations that are mixed with each other
# An activation's steps each way, and the most that two neighbouring weights add up to. Processors without VNNI sum two
# products in 16 bits, and 2 * 90 * 181 just fits.
_LEVELS, _PAIR = 90, 180


class OnnxGraph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._rounded: dict[str, tuple[str, str]] = {}

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Append a node and return its output's name. Inputs are the names of earlier outputs, or arrays."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return output

    def turned_product(self, x: str, weight: np.ndarray) -> str:
        """In 8 bits, with one scale for each row of the matrix `x`, so no row depends on another.

        Both sides are first turned by one rotation, which leaves the product as it is and spreads out the few huge
        activations.
        """
        rotation, one, middle = _rotation(), np.ones(1, np.float32), np.full(1, _LEVELS, np.uint8)
        if x not in self._rounded:
            turned = self.add("MatMul", self.add("Reshape", x, np.array([-1, _TURNED])), rotation)
            rows = self.add("Reshape", turned, np.array([-1, len(weight)]))
            steps = self.add("Mul", self.add("ReduceMax", self.add("Abs", rows), np.array([1])), one / _LEVELS)
            self._rounded[x] = self.add("QuantizeLinear", self.add("Div", rows, steps), one, middle), steps
        rounded, steps = self._rounded[x]
        columns = (rotation.T @ weight.reshape(-1, _TURNED, weight.shape[1])).reshape(weight.shape)
        scales = np.maximum(abs(columns).max(axis=0) / 127, abs(columns[::2] + columns[1::2]).max(axis=0) / _PAIR)
        packed = np.rint(columns / scales).astype(np.int8)
        product = self.add("MatMulIntegerToFloat", rounded, packed, one, scales, middle, domain=_RUNTIME)
        return self.add("Mul", product, steps)

    def integer_product(self, x: Any, weight: np.ndarray, *bias: np.ndarray) -> str:
        """`x` takes 8 bits under one scale. Weights take 7, because processors without VNNI overflow on 8."""
        scales = abs(weight).max(axis=0) / 64
        rounded = np.rint(weight / scales).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, rounded, scales, "", *bias, domain=_RUNTIME)

    def model(self, inputs: Tensors, outputs: Tensors) -> onnx.ModelProto:
        ends = ([helper.make_tensor_value_info(name, *form) for name, form in end.items()] for end in (inputs, outputs))
        graph = helper.make_graph(self._nodes, "model", next(ends), next(ends), self._constants)
        operators = [helper.make_opsetid("", 20)]
        if any(node.domain == _RUNTIME for node in self._nodes):
            operators.append(helper.make_opsetid(_RUNTIME, 1))
        return helper.make_model(graph, opset_imports=operators, ir_version=9)

    def _constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"constant_{len(self._constants)}"))
        return self._constants[-1].name


def _rotation() -> np.ndarray:
    """Hadamard's, after some signs are flipped so that no pattern in the activations survives it.

    >>> np.array_equal(_rotation() @ _rotation().T, np.eye(64))
    True
    """
    from scipy.linalg import hadamard

    signs = np.random.RandomState(0).choice([-1, 1], (_TURNED, 1))
    return (signs * hadamard(_TURNED) / _TURNED**0.5).astype(np.float32)
