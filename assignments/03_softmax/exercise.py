"""Softmax regression: logistic regression for more than two classes.

There are m samples, n features and K classes, numbered 0 to K - 1. Arguments are NumPy arrays
unless stated, and no function may change its arguments. README.md has the lesson.
"""

import numpy as np


def sigmoid(z: np.ndarray | float) -> np.ndarray:
    """Return the sigmoid of each score, for a scalar or an array of any shape.

    Paste in your own from 01_logistic. It earns no points here, and only fit_one_vs_rest has a
    use for it. The result has the shape of z and is right for scores of 1000 and -1000.

    >>> sigmoid(np.array([-2.0, 0.0, 2.0])).round(3)
    array([0.119, 0.5  , 0.881])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def one_hot(y: np.ndarray, n_classes: int) -> np.ndarray:
    """Turn labels into rows of zeros with a single 1.

    y is (m,), integers from 0 to n_classes - 1. Return an (m, n_classes) array whose row i has
    its 1 in column y[i]. A class that does not occur in y still has its column.

    >>> one_hot(np.array([2, 0]), 3)
    array([[0., 0., 1.],
           [1., 0., 0.]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def softmax(Z: np.ndarray) -> np.ndarray:
    """Turn scores into probabilities that sum to 1 along the last axis.

    Z is an (m, K) matrix with one sample a row, or the (K,) vector of one sample. It may hold
    integers. Return probabilities in the shape of Z. They must be right for scores as large as
    1000 or -1000, whether such scores share a row or whole rows lie 1000 apart.

    >>> softmax(np.array([[2.0, 1.0, 0.0], [1000.0, 1000.0, -1000.0]])).round(3)
    array([[0.665, 0.245, 0.09 ],
           [0.5  , 0.5  , 0.   ]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def categorical_cross_entropy(Y: np.ndarray, P: np.ndarray) -> float:
    """Return the mean over the m samples of minus the natural log of the true class's probability.

    Y is (m, K) and one-hot, as integers or floats. P is (m, K), each row summing to 1.

    P may hold exact zeros and ones, and the loss must stay finite. A sample whose true class has
    probability 1 costs about 0, and one whose true class has probability 0 costs more than 15.
    Clipping at, or adding, any epsilon from 1e-15 to 1e-7 achieves that.
    The loss must be right for a single sample, and for a thousand or more.

    >>> Y = np.array([[1, 0, 0], [0, 0, 1]])
    >>> P = np.array([[0.5, 0.5, 0.0], [0.1, 0.7, 0.2]])
    >>> round(float(categorical_cross_entropy(Y, P)), 3)
    1.151
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def softmax_loss(X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray) -> float:
    """Return the mean cross-entropy (natural log) of the softmax model, computed from its scores.

    X is (m, n), W is (n, K) and b is (K,). y is (m,), integer labels and not one-hot rows; some
    classes may not occur in it.

    The loss must be exact for scores as large as 1000 or -1000: a sample whose true class is
    1000 behind the best one costs 1000. No epsilon can give that. m may be 1.

    >>> W = np.array([[1.0, -1.0, 0.0], [0.5, 0.5, -0.5]])
    >>> b = np.array([0.0, 1.0, 1.0])
    >>> round(float(softmax_loss(np.array([[1.0, 2.0]]), np.array([1]), W, b)), 3)
    1.408
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def softmax_gradient(
    X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return (dW, db), the gradient of softmax_loss, which is a mean over the m samples.

    X is (m, n), W is (n, K) and b is (K,); any of them may hold integers. y is (m,), integer
    labels; some classes may not occur in it. dW has the shape of W, and db the shape of b.
    m or n may be 1.

    >>> W = np.array([[1.0, -1.0, 0.0], [0.5, 0.5, -0.5]])
    >>> b = np.array([0.0, 1.0, 1.0])
    >>> dW, db = softmax_gradient(np.array([[1.0, 2.0]]), np.array([1]), W, b)
    >>> dW.round(3)
    array([[ 0.665, -0.755,  0.09 ],
           [ 1.33 , -1.511,  0.18 ]])
    >>> db.round(3)
    array([ 0.665, -0.755,  0.09 ])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def fit_softmax(
    X: np.ndarray, y: np.ndarray, n_classes: int, lr: float, n_steps: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Train the softmax model by gradient descent and return (W, b, losses).

    X is (m, n) and may hold integers. y is (m,), integer labels; some of the n_classes classes
    may not occur in it. Start from zeros and take exactly n_steps steps with learning rate lr,
    each on the mean loss of all m samples, moving W and b together.

    W is (n, n_classes) and b is (n_classes,). losses has n_steps entries: losses[i] is the
    softmax_loss before step i. Keep going with the same lr even if the gradient is 0 or the loss
    rises. n or n_steps may be 1.

    >>> X = np.array([[-1.0], [0.0], [1.0], [2.0]])
    >>> W, b, losses = fit_softmax(X, np.array([0, 1, 2, 2]), 3, lr=0.5, n_steps=2)
    >>> W.round(3), b.round(3)
    (array([[-0.363, -0.136,  0.498]]), array([-0.06 , -0.065,  0.125]))
    >>> losses.round(3)
    array([1.099, 0.851])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def predict_class(X: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the (m,) labels: for each sample, the class with the highest score.

    X is (m, n), W is (n, K) and b is (K,). On a tie, choose the lowest of the tied classes.
    Scores may be as large as 1000 or -1000. A single sample gives shape (1,).

    >>> W = np.array([[-1.0, 0.0, 1.0]])
    >>> predict_class(np.array([[-3.0], [1.0], [3.0]]), W, np.array([0.0, 1.0, 0.0]))
    array([0, 1, 2])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def fit_one_vs_rest(
    X: np.ndarray, y: np.ndarray, n_classes: int, lr: float, n_steps: int
) -> tuple[np.ndarray, np.ndarray]:
    """Train one binary logistic model for each class and return (W, b).

    X is (m, n) and may hold integers. y is (m,), integer labels. W is (n, n_classes) and b is
    (n_classes,): column k of W and b[k] are the model whose label is 1 for class k and 0 for
    every other class. A class that does not occur in y is trained too, with every label 0.

    Each model starts from zeros and takes exactly n_steps steps with learning rate lr, each on
    its mean binary cross-entropy over all m samples, moving its weights and bias together.
    Keep going with the same lr even if W stands still or the loss rises. n or n_steps may be 1.

    >>> X = np.array([[-1.0], [0.0], [1.0], [2.0]])
    >>> W, b = fit_one_vs_rest(X, np.array([0, 1, 2, 2]), 3, lr=0.5, n_steps=2)
    >>> W.round(3), b.round(3)
    (array([[-0.447, -0.219,  0.454]]), array([-0.219, -0.227, -0.015]))
    """
    # YOUR CODE HERE
    raise NotImplementedError()


if __name__ == "__main__":
    from test_exercise import checks

    checks.main()
