"""Writes risk.onnx: a network of 8 inputs, 16 hidden units and one probability.

Its weights follow a formula and are not trained, so that tests can work out every score.
Run it with `pip install onnx==1.24.0 && python make_model.py`.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FEATURES = 8
HIDDEN = 16


def weights(name: str, rows: int, columns: int) -> TensorProto:
    """The sines of 1, 2, 3..., row by row."""
    values = np.sin(np.arange(1, rows * columns + 1)).reshape(rows, columns)
    return numpy_helper.from_array(values.astype(np.float32), name)


def main() -> None:
    graph = helper.make_graph(
        nodes=[
            helper.make_node("MatMul", ["features", "first"], ["sums"]),
            helper.make_node("Relu", ["sums"], ["hidden"]),
            helper.make_node("MatMul", ["hidden", "second"], ["logit"]),
            helper.make_node("Sigmoid", ["logit"], ["score"]),
        ],
        name="risk",
        inputs=[helper.make_tensor_value_info("features", TensorProto.FLOAT, ["rows", FEATURES])],
        outputs=[helper.make_tensor_value_info("score", TensorProto.FLOAT, ["rows", 1])],
        initializer=[weights("first", FEATURES, HIDDEN), weights("second", HIDDEN, 1)],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, Path(__file__).with_name("risk.onnx"))


if __name__ == "__main__":
    main()
