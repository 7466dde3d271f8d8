"""Logistic regression from scratch: the model, its loss, the gradient and training.

X has shape (m, n), one sample a row. y has shape (m,) and holds the integers 0 and 1.
w has shape (n,) and b is a number. The score of a sample x is z = w . x + b.
No function may change its arguments. Use only NumPy and the standard library.
"""

from collections.abc import Callable

import numpy as np


def sigmoid(z: np.ndarray | float) -> np.ndarray | float:
    """Return 1 / (1 + e^(-z)) for each entry of z.

    z is a single number or an array of any shape, of floats or integers. The result has the
    same shape. It must be right for every score, including 0, -1000 and 1000. An overflow
    warning costs nothing; a NaN does.

    >>> sigmoid(np.array([-2.0, 0.0, 1.0])).round(3)
    array([0.119, 0.5  , 0.731])
    """
    ### BEGIN SOLUTION
    # The exponent is never positive, so nothing overflows.
    decay = np.exp(-np.abs(z))
    return np.where(z >= 0, 1.0, decay) / (1.0 + decay)
    ### END SOLUTION


def sigmoid_derivative(z: np.ndarray | float) -> np.ndarray | float:
    """Return the slope of the sigmoid at each entry of z, which is a score, not a probability.

    z is a single number or an array of any shape, of floats or integers. The result has the
    same shape. It must be right for every score, including 0, -1000 and 1000.

    >>> sigmoid_derivative(np.array([-2.0, 0.0, 1.0])).round(3)
    array([0.105, 0.25 , 0.197])
    """
    ### BEGIN SOLUTION
    # sigmoid(-z) is 1 - sigmoid(z), without the subtraction that loses digits at large z.
    return sigmoid(z) * sigmoid(-z)
    ### END SOLUTION


def predict_proba(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return each sample's probability of class 1, with shape (m,).

    X is (m, n), one sample a row; w is (n,); b is a number. All three may hold integers.
    The result must be right at scores of -1000 and 1000 too. A single sample gives shape (1,).

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> predict_proba(X, np.array([0.5, -0.5]), 0.1).round(3)
    array([0.401, 0.646, 0.75 ])
    """
    ### BEGIN SOLUTION
    return np.asarray(sigmoid(X @ w + b))
    ### END SOLUTION


def predict(X: np.ndarray, w: np.ndarray, b: float, threshold: float = 0.5) -> np.ndarray:
    """Return each sample's label, 0 or 1, with shape (m,).

    X is (m, n), one sample a row; w is (n,); b is a number. The label is 1 where the
    probability of class 1 is at least threshold, which lies strictly between 0 and 1.
    So a probability equal to the threshold gives 1. A single sample gives shape (1,).

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> predict(X, np.array([0.5, -0.5]), 0.1)
    array([0, 1, 1])
    >>> predict(X, np.array([0.5, -0.5]), 0.1, threshold=0.7)
    array([0, 0, 1])
    """
    ### BEGIN SOLUTION
    return (predict_proba(X, w, b) >= threshold).astype(int)
    ### END SOLUTION


def signed_distance(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return each sample's Euclidean distance to the boundary w . x + b = 0, with shape (m,).

    The distance is positive on the side of class 1 and negative on the side of class 0.
    X is (m, n), one sample a row; w is (n,) and not all zeros; b is a number. All three may
    hold integers. A single sample gives shape (1,).

    >>> signed_distance(np.array([[3.0, 4.0], [0.0, 0.0]]), np.array([3.0, 4.0]), -5.0)
    array([ 4., -1.])
    """
    ### BEGIN SOLUTION
    return (X @ w + b) / np.linalg.norm(w)
    ### END SOLUTION


def binary_cross_entropy(y: np.ndarray, p: np.ndarray) -> float:
    """Return the mean cross-entropy of the probabilities p, in natural logarithms.

    y is (m,) and holds the labels 0 and 1. p is (m,) and holds probabilities of class 1.

    p may be exactly 0 or 1, and the loss must stay finite there: about 0 for a sample that is
    certain and right, above 15 for one that is certain and wrong. Any epsilon from 1e-15 to
    1e-7 achieves that. The loss must be right for a thousand samples or more too.

    >>> round(float(binary_cross_entropy(np.array([1, 0, 1]), np.array([0.9, 0.2, 0.4]))), 3)
    0.415
    """
    ### BEGIN SOLUTION
    p_of_label = np.where(y == 1, p, 1.0 - p)
    return float(-np.mean(np.log(np.maximum(p_of_label, 1e-15))))
    ### END SOLUTION


def logistic_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """Return the model's mean cross-entropy, in natural logarithms, computed from the scores.

    X is (m, n), one sample a row; y is (m,) and holds 0 and 1; w is (n,); b is a number.

    The loss must be exact at scores of 0, -1000 and 1000: a sample that is wrong by a score
    of 1000 costs 1000, and one that is right by as much costs 0. Clipping cannot give that.
    m or n may be 1.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> round(float(logistic_loss(X, np.array([1, 0, 1]), np.array([0.5, -0.5]), 0.1)), 3)
    0.746
    """
    ### BEGIN SOLUTION
    scores = X @ w + b
    # logaddexp(0, z) is log(1 + e^z), computed without forming e^z.
    return float(np.mean(np.logaddexp(0.0, scores) - y * scores))
    ### END SOLUTION


def logistic_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> tuple[np.ndarray, float]:
    """Return (dw, db), the gradient of logistic_loss, which is a mean over the m samples.

    X is (m, n), one sample a row; y is (m,) and holds 0 and 1; w is (n,); b is a number.
    X, w and b may hold integers. dw has shape (n,) and db is a number. Both must be right
    at scores of -1000 and 1000 too. m or n may be 1.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> dw, db = logistic_gradient(X, np.array([1, 0, 1]), np.array([0.5, -0.5]), 0.1)
    >>> dw.round(3), round(float(db), 3)
    (array([-0.449, -0.698]), -0.068)
    """
    ### BEGIN SOLUTION
    residuals = predict_proba(X, w, b) - y
    return X.T @ residuals / len(y), float(np.mean(residuals))
    ### END SOLUTION


def numerical_gradient(
    f: Callable[[np.ndarray], float], theta: np.ndarray, h: float = 1e-5
) -> np.ndarray:
    """Estimate the gradient of f at theta by central differences.

    theta is a vector of floats, and f maps such a vector to a number. The result has the shape
    of theta. Its entry j is the slope of f between two points: theta with entry j lowered by h,
    and theta with entry j raised by h. Leave theta as you found it.
    theta may have a single entry. Keep the default of h.

    >>> numerical_gradient(lambda t: t[0] ** 2 * t[1], np.array([3.0, 2.0])).round(3)
    array([12.,  9.])
    """
    ### BEGIN SOLUTION
    nudges = h * np.eye(len(theta))
    return np.array([f(theta + nudge) - f(theta - nudge) for nudge in nudges]) / (2 * h)
    ### END SOLUTION


def fit_logistic(
    X: np.ndarray, y: np.ndarray, lr: float, n_steps: int
) -> tuple[np.ndarray, float, np.ndarray]:
    """Train by gradient descent with the learning rate lr, and return (w, b, losses).

    X is (m, n), one sample a row, and may hold integers. y is (m,) and holds 0 and 1.

    Start with w and b at zero. Take exactly n_steps steps with the same lr, even if the gradient
    is 0 or the loss rises. Each step uses all m samples and moves w and b together.
    w has shape (n,) and b is a number. losses has shape (n_steps,), and losses[i] is the mean loss
    before step i. The shapes hold when n or n_steps is 1 too.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> w, b, losses = fit_logistic(X, np.array([1, 0, 1]), lr=0.5, n_steps=2)
    >>> w.round(3), round(float(b), 3), losses.round(3)
    (array([0.473, 0.523]), 0.085, array([0.693, 0.362]))
    """
    ### BEGIN SOLUTION
    w, b = np.zeros(X.shape[1]), 0.0
    losses = np.empty(n_steps)
    for step in range(n_steps):
        losses[step] = logistic_loss(X, y, w, b)
        dw, db = logistic_gradient(X, y, w, b)
        w, b = w - lr * dw, b - lr * db
    return w, b, losses
    ### END SOLUTION
