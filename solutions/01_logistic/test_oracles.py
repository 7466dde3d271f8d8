"""The reference, held against scikit-learn, SciPy and mpmath."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

EXTREME_SCORES = [-1000.0, -700.0, -40.0, -1e-9, 0.0, 1e-9, 40.0, 700.0, 1000.0]


@pytest.fixture(scope="module")
def flowers():
    """Centred sepal measurements of two species that overlap, so the cost has a minimum."""
    X, species = load_iris(return_X_y=True)
    # Ten virginica are left out, so that the bias is not near 0.
    X, y = X[50:140, :2], species[50:140] - 1
    return X - X.mean(axis=0), y


@pytest.fixture(scope="module")
def fitted(flowers):
    """scikit-learn's unpenalised model, then its w and b."""
    model = LogisticRegression(C=1e15, solver="newton-cholesky", tol=1e-12).fit(*flowers)
    return model, model.coef_[0], model.intercept_[0]


def test_sigmoid_and_derivative(reference):
    z = np.linspace(-30, 30, 120).reshape(8, 15)
    assert_allclose(reference.sigmoid(z), special.expit(z), rtol=1e-13)
    assert_allclose(reference.sigmoid_derivative(z), stats.logistic.pdf(z), rtol=1e-13)


@pytest.mark.parametrize("z", EXTREME_SCORES)
@pytest.mark.parametrize("label", [0, 1])
def test_extreme_scores(reference, z, label):
    # 1 - p is about 1e-435 at a score of 1000, so the plain formulas need this many digits.
    with mpmath.workdps(500):
        p = 1 / (1 + mpmath.exp(-z))
        slope, residual = float(p * (1 - p)), float(p - label)
        loss = float(-mpmath.log(p if label else 1 - p))
    sample = np.array([[2.0]]), np.array([label]), np.array([z / 2]), 0.0
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        assert_allclose(reference.sigmoid(z), float(p), rtol=1e-13)
        assert_allclose(reference.sigmoid_derivative(z), slope, rtol=1e-13)
        assert_allclose(reference.logistic_loss(*sample), loss, rtol=1e-13, atol=1e-15)
        gradient = np.append(*reference.logistic_gradient(*sample))
    assert_allclose(gradient, [2 * residual, residual], rtol=1e-13, atol=1e-15)


def test_predictions(reference, flowers, fitted):
    (X, _), (model, w, b) = flowers, fitted
    p = model.predict_proba(X)[:, 1]
    assert_allclose(reference.predict_proba(X, w, b), p)
    assert_array_equal(reference.predict(X, w, b), model.predict(X))
    assert_array_equal(reference.predict(X, w, b, 0.8), p >= 0.8)


def test_distance_to_the_nearest_boundary_point(reference, flowers, fitted):
    (X, _), (model, w, b) = flowers, fitted
    X = X[::15]
    on_boundary = optimize.LinearConstraint(w, -b, -b)
    squared = [
        optimize.minimize(
            lambda u, x: np.sum((u - x) ** 2), x, args=(x,), constraints=on_boundary, tol=1e-12
        ).fun
        for x in X
    ]
    sides = 2 * model.predict(X) - 1
    assert_allclose(reference.signed_distance(X, w, b), sides * np.sqrt(squared), atol=1e-6)


def test_losses(reference, flowers, fitted):
    (X, y), (model, w, b) = flowers, fitted
    p = model.predict_proba(X)[:, 1]
    assert_allclose(reference.binary_cross_entropy(y, p), log_loss(y, p))
    assert_allclose(reference.logistic_loss(X, y, w, b), log_loss(y, p))


def test_gradient(reference, flowers):
    X, y = flowers
    theta = np.array([-0.7, 1.3, 0.4])
    slopes = optimize.approx_fprime(theta, lambda t: log_loss(y, special.expit(X @ t[:2] + t[2])))
    gradient = np.append(*reference.logistic_gradient(X, y, theta[:2], theta[2]))
    assert_allclose(gradient, slopes, atol=1e-6)


def test_numerical_gradient(reference):
    theta = np.array([-1.2, 1.0, 0.0, 0.7])
    assert_allclose(reference.numerical_gradient(optimize.rosen, theta), optimize.rosen_der(theta))


def test_fitted_coefficients(reference, flowers, fitted):
    (X, y), (model, best_w, best_b) = flowers, fitted
    w, b, losses = reference.fit_logistic(X, y, 4.0, 600)
    assert_allclose(np.append(w, b), np.append(best_w, best_b), atol=1e-6)
    assert_allclose(losses[[0, -1]], [np.log(2), log_loss(y, model.predict_proba(X))])
    assert np.all(np.diff(losses) < 1e-15)
