"""Linear regression. The lesson is in README.md."""

import numpy as np


def predict_linear(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return the (m,) predictions for X of shape (m, n), w of shape (n,) and a float b.

    >>> predict_linear(np.array([[1.0, 2.0]]), np.array([3.0, -1.0]), 0.5)
    array([1.5])
    """
    ### BEGIN SOLUTION
    return X @ w + b
    ### END SOLUTION


def mean_squared_error(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """Return the mean squared difference between the predictions and the (m,) targets y.

    >>> mean_squared_error(np.array([[1.0], [2.0]]), np.array([1.0, 4.0]), np.array([1.0]), 0.0)
    2.0
    """
    ### BEGIN SOLUTION
    return float(np.mean((predict_linear(X, w, b) - y) ** 2))
    ### END SOLUTION
