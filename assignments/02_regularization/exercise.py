"""Regularisation: logistic regression with an L2 or an L1 penalty.

Read README.md, fill in the functions, and run `pytest` to check them.
Use only NumPy and the standard library. No function may change its arguments.
"""

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    """Return 1 / (1 + e^(-z)) for each entry of z, also at scores of ±1000.

    Paste your own from assignment 01. It carries no points here, but the functions
    below can call it, and one figure does.

    >>> sigmoid(np.array([-1000.0, 0.0, 2.0])).round(4).tolist()
    [0.0, 0.5, 0.8808]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def l2_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> float:
    """Return the mean cross-entropy plus the L2 penalty.

    X is (m, n), one sample a row. y is (m,), labels 0 or 1. w is (n,), b is a float, lam >= 0.
    Logarithms are natural. The penalty is lam / (2m) times the sum of the squared weights,
    and b is not penalised.

    The result is right for scores within ±15, and finite beyond, even at ±1000. If you work
    from probabilities, you may clip them by, or add, any epsilon from 1e-15 to 1e-7. It must be
    right for a thousand samples or more too.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> y, w = np.array([1, 0, 1]), np.array([0.5, -1.5])
    >>> round(float(l2_loss(X, y, w, b=0.4, lam=1.2)), 4)
    2.0893
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def l2_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> tuple[np.ndarray, float]:
    """Return (dw, db), the gradient of l2_loss with respect to w and to b.

    X is (m, n), one sample a row. y is (m,), labels 0 or 1. w is (n,), b is a float, lam >= 0.
    dw is (n,) and db is a float. The loss is a mean, its penalty is lam / (2m) times the sum
    of the squared weights, and b is not penalised.

    X and w may be integer arrays; the gradient still has its fractions. m and n may be 1.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> y, w = np.array([1, 0, 1]), np.array([0.5, -1.5])
    >>> dw, db = l2_gradient(X, y, w, b=0.4, lam=1.2)
    >>> dw.round(4).tolist(), round(float(db), 4)
    ([-0.4983, -1.6177], -0.1408)
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def l2_update(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lr: float, lam: float
) -> tuple[np.ndarray, float]:
    """Return the new (w, b) after one step of gradient descent on l2_loss.

    X is (m, n), one sample a row. y is (m,), labels 0 or 1. w is (n,), b is a float, lam >= 0.
    lr is the learning rate. Both parameters move by the gradient taken at the old w and b,
    and b is not penalised. The caller's w stays as it was.

    X and w may be integer arrays; the new weights still have their fractions. m and n may be 1.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> y, w = np.array([1, 0, 1]), np.array([0.5, -1.5])
    >>> new_w, new_b = l2_update(X, y, w, b=0.4, lr=0.3, lam=1.2)
    >>> new_w.round(4).tolist(), round(float(new_b), 4)
    ([0.6495, -1.0147], 0.4422)
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def l1_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> float:
    """Return the mean cross-entropy plus the L1 penalty.

    X is (m, n), one sample a row. y is (m,), labels 0 or 1. w is (n,), b is a float, lam >= 0.
    Logarithms are natural. The penalty is lam / m times the sum of the weights' absolute
    values, and b is not penalised.

    The result is right for scores within ±15, and finite beyond, even at ±1000. If you work
    from probabilities, you may clip them by, or add, any epsilon from 1e-15 to 1e-7. It must be
    right for a thousand samples or more too.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> y, w = np.array([1, 0, 1]), np.array([0.5, -1.5])
    >>> round(float(l1_loss(X, y, w, b=0.4, lam=1.2)), 4)
    2.3893
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def soft_threshold(w: np.ndarray, t: float) -> np.ndarray:
    """Return a new array with each entry of w moved towards 0 by t, stopping at 0.

    w is (n,), t >= 0 is a float, and the result is (n,).

    An entry of exactly t, -t or 0 becomes 0, and t = 0 changes nothing.
    w may be an integer array; the result still has its fractions. n may be 1.

    >>> soft_threshold(np.array([2.0, -1.25, 0.25]), 0.5).tolist()
    [1.5, -0.75, 0.0]
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def l1_update(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lr: float, lam: float
) -> tuple[np.ndarray, float]:
    """Return the new (w, b) after one proximal gradient step on l1_loss.

    X is (m, n), one sample a row. y is (m,), labels 0 or 1. w is (n,), b is a float, lam >= 0.
    First move w and b by one step of gradient descent, with learning rate lr, on the mean
    cross-entropy alone, using the gradient at the old w and b. Then soft-threshold the
    weights, but not b, by lr * lam / m. The caller's w stays as it was.

    X and w may be integer arrays; the new weights still have their fractions. m and n may be 1.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> y, w = np.array([1, 0, 1]), np.array([0.5, -1.5])
    >>> new_w, new_b = l1_update(X, y, w, b=0.4, lr=0.3, lam=8.0)
    >>> new_w.round(4).tolist(), round(float(new_b), 4)
    ([0.0, -0.3947], 0.4422)
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def fit_regularized(
    X: np.ndarray, y: np.ndarray, lr: float, n_steps: int, lam: float, penalty: str
) -> tuple[np.ndarray, float]:
    """Train a regularised model and return (w, b).

    X is (m, n), one sample a row. y is (m,), labels 0 or 1. w is (n,) and b is a float.
    Start with w and b at zero and take exactly n_steps steps, each on all m samples:
    those of l1_update if penalty is "l1", those of l2_update if it is "l2". Keep going with the
    same lr even if w stands still or the loss rises. n may be 1.

    >>> X = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]])
    >>> y = np.array([1, 0, 1])
    >>> w, b = fit_regularized(X, y, lr=0.3, n_steps=5, lam=1.2, penalty="l2")
    >>> w.round(4).tolist(), round(float(b), 4)
    ([0.4086, 0.4991], 0.0662)
    """
    # YOUR CODE HERE
    raise NotImplementedError()


if __name__ == "__main__":
    from test_exercise import checks

    checks.main()
