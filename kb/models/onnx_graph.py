"""Writing a model's weights out as an ONNX graph, one operator at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

Tensors = Mapping[str, tuple[int, Sequence[Any] | None]]  # by name: the element type, and the shape if it is known

_RUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators


class OnnxGraph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Append a node and return its output's name. Inputs are the names of earlier outputs, or arrays."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return output

    def blockwise_product(self, x: Any, weight: np.ndarray, block: int) -> str:
        """In 8 bits, scaled block by block: some models have a few huge activations, which one scale would obey."""
        rows, columns = weight.shape
        blocks = weight.T.reshape(columns, -1, block)
        scales = abs(blocks).max(axis=2, keepdims=True) / 127
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        layout = {"K": rows, "N": columns, "bits": 8, "block_size": block, "accuracy_level": 4}
        return self.add("MatMulNBits", x, packed, scales[:, :, 0], domain=_RUNTIME, **layout)

    def integer_product(self, x: Any, weight: np.ndarray, *bias: np.ndarray) -> str:
        """`x` takes 8 bits under one scale. Weights take 7, because processors without VNNI overflow on 8."""
        scales = abs(weight).max(axis=0) / 64
        rounded = np.rint(weight / scales).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, rounded, scales, "", *bias, domain=_RUNTIME)

    def rowwise_product(self, x: Any, weight: np.ndarray) -> str:
        """An `integer_product` with a scale for each row of `x`, so that one huge token does not blur the others."""
        scales = self.add("ReduceMax", self.add("Abs", x), np.array([1]))
        return self.add("Mul", self.integer_product(self.add("Div", x, scales), weight), scales)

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
