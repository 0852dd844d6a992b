import numpy as np
from onnx import TensorProto

from kb.models.onnx_graph import OnnxGraph
from kb.models.runtime import open_session


def test_a_turned_product_bears_huge_activations_and_no_row_affects_another(tmp_path):
    chance, graph = np.random.default_rng(0), OnnxGraph()
    weight, rows = (chance.normal(size=shape).astype(np.float32) for shape in ((128, 40), (9, 128)))
    rows[0] *= 1_000
    rows[1, 5], rows[2] = 50, 0
    outputs = {graph.turned_product("x", weight): (TensorProto.FLOAT, None)}
    (path := tmp_path / "model.onnx").write_bytes(
        graph.model({"x": (TensorProto.FLOAT, ["rows", 128])}, outputs).SerializeToString()
    )
    session, exact = open_session(path), rows @ weight
    [found], [alone] = (session.run(None, {"x": some}) for some in (rows, rows[3:4]))
    assert (np.linalg.norm(found - exact, axis=1) <= 0.02 * np.linalg.norm(exact, axis=1)).all()
    assert (alone == found[3]).all()
