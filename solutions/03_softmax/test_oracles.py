"""The reference for 03_softmax against scikit-learn, SciPy and mpmath."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import label_binarize

EXTREME_SCORES = np.array(
    [[1000, 999, -1000], [-1000, -1001, -998], [0, 40, -40], [745, -745, 0], [710, 709, 711]],
    dtype=float,
)


@pytest.fixture(scope="module")
def problem():
    """Synthetic classes that overlap, so that the unpenalised loss has a minimum."""
    rng = np.random.default_rng(3)
    X, W, b = rng.normal(size=(150, 3)), 0.7 * rng.normal(size=(3, 4)), rng.normal(size=4)
    y = np.argmax(X @ W + b + rng.gumbel(size=(150, 4)), axis=1)
    return X, y, W, b


def unpenalised():
    return LogisticRegression(C=np.inf, tol=1e-12, max_iter=1000)


def exact_probabilities(row):
    terms = [mpmath.exp(score) for score in row]
    return [term / mpmath.fsum(terms) for term in terms]


def test_sigmoid(reference):
    z = np.array([-1000, -40, -1, 0, 0.3, 40, 1000])
    assert_allclose(reference.sigmoid(z), special.expit(z), rtol=1e-14)


def test_one_hot(reference, problem):
    y = problem[1]
    assert_array_equal(reference.one_hot(y, 6), label_binarize(y, classes=range(6)))


def test_softmax(reference, problem):
    X, _, W, b = problem
    for Z in [X @ W + b, b]:
        assert_allclose(reference.softmax(Z), special.softmax(Z, axis=-1), rtol=1e-13)


def test_two_classes_are_the_sigmoid(reference, problem):
    Z = problem[0][:, :2]
    assert_allclose(reference.softmax(Z)[:, 1], special.expit(Z[:, 1] - Z[:, 0]), rtol=1e-13)


def test_losses(reference, problem):
    X, y, W, b = problem
    P = special.softmax(X @ W + b, axis=1)
    expected = pytest.approx(log_loss(y, P), rel=1e-12)
    assert reference.categorical_cross_entropy(np.eye(4)[y], P) == expected
    assert reference.softmax_loss(X, y, W, b) == expected


@pytest.mark.parametrize("label", range(3))
def test_extreme_scores(reference, label):
    with mpmath.workdps(60):
        exact = [exact_probabilities(row) for row in EXTREME_SCORES]
        losses = [float(-mpmath.log(row[label])) for row in exact]
    P = np.array(exact, dtype=float)
    assert_allclose(reference.softmax(EXTREME_SCORES), P, rtol=1e-13, atol=1e-300)
    for scores, probabilities, loss in zip(EXTREME_SCORES, P, losses):
        arguments = scores[np.newaxis], np.array([label]), np.eye(3), np.zeros(3)
        assert reference.softmax_loss(*arguments) == pytest.approx(loss, rel=1e-13, abs=1e-15)
        _, db = reference.softmax_gradient(*arguments)
        assert_allclose(db, probabilities - np.eye(3)[label], atol=1e-15)


def test_gradient(reference, problem):
    X, y, W, b = problem

    def loss(theta):
        parameters = theta.reshape(4, 4)
        return log_loss(y, special.softmax(X @ parameters[:3] + parameters[3], axis=1))

    expected = optimize.approx_fprime(np.vstack([W, b]).ravel(), loss)
    assert_allclose(np.vstack(reference.softmax_gradient(X, y, W, b)).ravel(), expected, atol=1e-6)


def test_fitted_softmax(reference, problem):
    X, y, _, _ = problem
    oracle = unpenalised().fit(X, y)
    W, b, losses = reference.fit_softmax(X, y, 4, 1.5, 3000)
    # Only differences between classes are determined, and descent from zeros stays centred.
    assert_allclose(W, (oracle.coef_ - oracle.coef_.mean(axis=0)).T, atol=1e-5)
    assert_allclose(b, oracle.intercept_ - oracle.intercept_.mean(), atol=1e-5)
    assert losses[-1] == pytest.approx(log_loss(y, oracle.predict_proba(X)))
    assert_array_equal(reference.predict_class(X, W, b), oracle.predict(X))


def test_fitted_one_vs_rest(reference, problem):
    X, y, _, _ = problem
    oracle = OneVsRestClassifier(unpenalised()).fit(X, y)
    W, b = reference.fit_one_vs_rest(X, y, 4, 3.0, 3000)
    assert_allclose(W.T, [binary.coef_[0] for binary in oracle.estimators_], atol=1e-5)
    assert_allclose(b, [binary.intercept_[0] for binary in oracle.estimators_], atol=1e-5)
    assert_array_equal(reference.predict_class(X, W, b), oracle.predict(X))
