"""The reference against scikit-learn, SciPy and mpmath."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

LAM = 6.0


@pytest.fixture
def problem():
    """Return X, y, w and b. Only three of the six features bear on the label."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 6))
    y = (X[:, :3] @ [2.0, -1.5, 1.0] + 0.8 + rng.logistic(size=80) > 0).astype(int)
    return X, y, rng.normal(size=6), 0.3


def penalised_log_loss(X, y, w, b, lam, penalty):
    size = np.linalg.norm(w, 1) if penalty == "l1" else np.linalg.norm(w) ** 2 / 2
    return log_loss(y, special.expit(X @ w + b)) + lam / len(y) * size


def scipy_gradient(X, y, w, b, lam):
    def loss(theta):
        return penalised_log_loss(X, y, theta[:-1], theta[-1], lam, "l2")

    return optimize.approx_fprime(np.append(w, b), loss)


def proximal_point(v, t):
    """Solve the problem that soft thresholding is the closed form of."""
    return optimize.minimize_scalar(
        lambda u: (u - v) ** 2 / 2 + t * abs(u),
        bounds=(-10, 10),
        method="bounded",
        options={"xatol": 1e-9},
    ).x


def test_sigmoid(reference):
    z = np.array([-1000, -40, -2.5, 0, 0.1, 40, 1000])
    assert_allclose(reference.sigmoid(z), special.expit(z), rtol=1e-14)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_loss(reference, problem, penalty):
    loss = getattr(reference, f"{penalty}_loss")
    assert_allclose(loss(*problem, LAM), penalised_log_loss(*problem, LAM, penalty), rtol=1e-10)


@pytest.mark.parametrize("score", [-1000, -40, -15, 15, 40, 1000])
@pytest.mark.parametrize("label", [0, 1])
def test_losses_at_extreme_scores(reference, score, label):
    arguments = np.array([[score / 4]]), np.array([label]), np.array([4.0]), 0.0, 0.5
    with mpmath.workdps(600):
        p = 1 / (1 + mpmath.exp(-score))
        cross_entropy = float(-mpmath.log(p if label else 1 - p))
    assert_allclose(reference.l2_loss(*arguments), cross_entropy + 0.5 * 16 / 2, rtol=1e-13)
    assert_allclose(reference.l1_loss(*arguments), cross_entropy + 0.5 * 4, rtol=1e-13)


def test_l2_gradient(reference, problem):
    gradient = np.append(*reference.l2_gradient(*problem, LAM))
    assert_allclose(gradient, scipy_gradient(*problem, LAM), atol=1e-6)


def test_l2_update(reference, problem):
    step = np.append(*reference.l2_update(*problem, 0.3, LAM)) - np.append(*problem[2:])
    assert_allclose(step, -0.3 * scipy_gradient(*problem, LAM), atol=1e-6)


def test_soft_threshold(reference):
    w = np.linspace(-2, 2, 17)
    expected = [proximal_point(v, 0.75) for v in w]
    assert_allclose(reference.soft_threshold(w, 0.75), expected, atol=1e-6)


def test_l1_update(reference, problem):
    lr, lam = 0.8, 50.0
    stepped = np.append(*problem[2:]) - lr * scipy_gradient(*problem, 0.0)
    expected = [proximal_point(v, lr * lam / len(problem[1])) for v in stepped[:-1]]
    w, b = reference.l1_update(*problem, lr, lam)
    assert 0 < np.count_nonzero(w) < len(w)
    assert_allclose(np.append(w, b), [*expected, stepped[-1]], atol=1e-6)


@pytest.mark.parametrize(("penalty", "l1_ratio"), [("l1", 1.0), ("l2", 0.0)])
def test_fit(reference, problem, penalty, l1_ratio):
    X, y, _, _ = problem
    # Of scikit-learn's L1 solvers, only saga leaves the intercept unpenalised.
    model = LogisticRegression(
        C=1 / LAM, l1_ratio=l1_ratio, solver="saga", tol=1e-12, max_iter=10_000, random_state=0
    ).fit(X, y)
    w, b = reference.fit_regularized(X, y, 1.0, 1500, LAM, penalty)
    assert_allclose(w, model.coef_[0], atol=1e-6)
    assert_allclose(b, model.intercept_[0], atol=1e-6)
    assert_array_equal(w == 0, model.coef_[0] == 0)
    assert np.any(w == 0) == (penalty == "l1")
