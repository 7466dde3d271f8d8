"""The reference, the pass marks and the shipped weights, against scikit-learn, SciPy and mpmath."""

from pathlib import Path

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, PolynomialFeatures, StandardScaler
from sklearn.utils import gen_batches
from test_exercise import HIGH_MARK, gain, synthetic_problem

ROOT = Path(__file__).resolve().parents[2]


def read(path):
    return np.genfromtxt(ROOT / path, delimiter=",", names=True, dtype=None, encoding="utf-8")


@pytest.fixture
def penguins():
    return read("datasets/penguins.csv")


@pytest.fixture
def measurements(penguins):
    return np.column_stack([penguins[name] for name in penguins.dtype.names[2:6]])


def test_sigmoid(reference):
    z = np.array([-1000, -700, -40, -1, 0, 3, 40, 1000.0])
    assert_allclose(reference.sigmoid(z), expit(z), rtol=1e-12)
    assert_allclose(reference.sigmoid(z), [float(mpmath.sigmoid(v)) for v in z], rtol=1e-12)


def test_standardize(reference, measurements):
    train, test = np.split(measurements, [200])
    train[:, 1] = 0.1
    scaler = StandardScaler().fit(train)
    for got, X in zip(reference.standardize(train, test), (train, test)):
        assert_allclose(got, scaler.transform(X), atol=1e-10)


@pytest.mark.parametrize(("n", "degree"), [(1, 5), (3, 1), (4, 3)])
def test_polynomial_features(reference, n, degree):
    X = np.random.default_rng(0).normal(size=(6, n))
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    assert_allclose(reference.polynomial_features(X, degree), expected)


def test_encoders(reference, penguins):
    values, categories = penguins["island"].tolist(), ["Torgersen", "Anvers", "Biscoe"]
    column = np.array(values, dtype=object)[:, None]
    one_hot = OneHotEncoder(categories=[categories], handle_unknown="ignore", sparse_output=False)
    ordinal = OrdinalEncoder(
        categories=[categories], handle_unknown="use_encoded_value", unknown_value=-1
    )
    assert_array_equal(reference.encode_one_hot(values, categories), one_hot.fit_transform(column))
    assert_array_equal(
        reference.encode_ordinal(values, categories), ordinal.fit_transform(column)[:, 0]
    )


@pytest.mark.parametrize(("m", "size"), [(23, 5), (12, 4), (6, 6)])
def test_fold_and_batch_sizes(reference, m, size):
    folds = zip(reference.k_fold_indices(m, size, 0), KFold(size).split(range(m)), strict=True)
    for got, expected in folds:
        assert list(map(len, got)) == list(map(len, expected))
    sizes = [batch.stop - batch.start for batch in gen_batches(m, size)]
    assert list(map(len, reference.minibatches(m, size, 0))) == sizes


def test_select_lambda(reference, penguins, measurements):
    X, y = StandardScaler().fit_transform(measurements), penguins["sex"] == "male"
    lambdas, folds = np.array([100, 0.1, 10]), reference.k_fold_indices(len(y), 3, 0)

    def evaluate(lam, train, validation):
        model = LogisticRegression(C=1 / lam).fit(X[train], y[train])
        return -log_loss(y[validation], model.predict_proba(X[validation]))

    search = GridSearchCV(
        LogisticRegression(), {"C": 1 / lambdas}, scoring="neg_log_loss", cv=folds
    )
    assert (
        reference.select_lambda(evaluate, lambdas, folds) == lambdas[search.fit(X, y).best_index_]
    )


def test_adam_step(reference):
    rng = np.random.default_rng(0)
    theta, m1, m2 = rng.normal(size=4), np.zeros(4), np.zeros(4)
    theirs = [theta.copy()]
    optimizer = AdamOptimizer(theirs, learning_rate_init=0.1)  # It uses the folded form.
    for t in range(1, 21):
        grad = rng.normal(size=4)
        theta, m1, m2 = reference.adam_step(theta, grad, m1, m2, t, 0.1)
        optimizer.update_params(theirs, [grad])
    assert_allclose([theta, m1, m2], theirs + optimizer.ms + optimizer.vs, atol=1e-5)


def test_shipped_weights_and_odds_ratios(reference, penguins, measurements):
    X = StandardScaler().fit_transform(measurements)
    model = LogisticRegression(C=1, tol=1e-10).fit(X, penguins["sex"] == "male")
    shipped = read("assignments/05_practice/penguin_weights.csv")
    assert tuple(shipped["feature"]) == penguins.dtype.names[2:6]
    assert_allclose(shipped["weight"], model.coef_[0], atol=1e-4)
    before, after = model.predict_proba(X[:1]), model.predict_proba(X[0] + np.eye(4))
    factors = after[:, 1] / after[:, 0] / (before[0, 1] / before[0, 0])
    assert_allclose(reference.odds_ratios(model.coef_[0]), factors)


@pytest.mark.parametrize("seed", range(3))
def test_train_and_predict(reference, seed):
    data, truth = synthetic_problem(np.random.default_rng(seed))
    expand = PolynomialFeatures(2, include_bias=False)
    model = make_pipeline(StandardScaler(), expand, StandardScaler(), LogisticRegression(tol=1e-8))
    expected = model.fit(data["X_train"], data["y_train"]).predict_proba(data["X_test"])[:, 1]
    predicted = reference.train_and_predict(**data)
    assert_allclose(predicted, expected, atol=0.01)
    assert gain(predicted, truth) > HIGH_MARK + 0.3


def test_gain_is_a_share_of_expected_log_loss():
    predicted, truth = np.random.default_rng(0).uniform(0.01, 0.99, size=(2, 50))

    def expected_loss(p):
        return log_loss([1] * 50 + [0] * 50, np.tile(p, 2), sample_weight=np.r_[truth, 1 - truth])

    constant = expected_loss(np.full(50, truth.mean()))
    share = (constant - expected_loss(predicted)) / (constant - expected_loss(truth))
    assert gain(predicted, truth) == pytest.approx(share)
