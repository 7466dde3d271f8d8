"""The public checks. Run them with `pytest`."""

import numpy as np

from logitlab.kit import Checks, example

X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
y = np.array([1.0, 3.0, 7.0])

checks = Checks(__file__)
checks.add(
    "predict_linear",
    example("three samples", X=X, w=np.array([3.0, -1.0]), b=0.5),
    example("two samples with three features", X=X.T, w=np.array([0.5, 2.0, -1.0]), b=-2.0),
)
checks.add(
    "mean_squared_error",
    example("three samples", X=X, y=y, w=np.array([3.0, -1.0]), b=0.5),
    example("a poor fit", X=X, y=y, w=np.array([-1.0, 0.5]), b=2.0),
)
