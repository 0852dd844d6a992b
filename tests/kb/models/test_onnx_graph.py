import numpy as np
import onnx
import pytest

from kb.models.onnx_graph import OnnxGraph
from kb.models.runtime import open_session

PRODUCTS = {
    "integer": (lambda graph, weight: graph.integer_product("x", weight), 1),
    "turned": (lambda graph, weight: graph.turned_product("x", weight), 1_000),
}


@pytest.mark.parametrize(("product", "huge"), PRODUCTS.values(), ids=PRODUCTS)
@pytest.mark.parametrize("seed", range(3))
def test_each_row_of_a_product_in_8_bits_is_nearly_exact(tmp_path, product, huge, seed):
    chance, graph, floats = np.random.default_rng(seed), OnnxGraph(), (onnx.TensorProto.FLOAT, None)
    x, weight = (chance.standard_normal(shape, np.float32) for shape in ((5, 64), (64, 48)))
    x[0] *= huge
    onnx.save(graph.model({"x": floats}, {product(graph, weight): floats}), tmp_path / "model.onnx")
    [found] = open_session(tmp_path / "model.onnx").run(None, {"x": x})
    assert (np.linalg.norm(found - x @ weight, axis=1) < 0.03 * np.linalg.norm(x @ weight, axis=1)).all()
