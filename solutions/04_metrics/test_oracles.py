"""The reference against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import mannwhitneyu
from sklearn import metrics

SEEDS = range(8)
SCORES = {
    "probabilities": lambda rng, m: rng.random(m),
    "tied integers": lambda rng, m: rng.integers(-3, 4, size=m),
    "all equal": lambda rng, m: np.full(m, 0.3),
    "close": lambda rng, m: 0.5 + 1e-13 * rng.integers(20, size=m),
    "huge": lambda rng, m: 1e300 * rng.normal(size=m),
}


@pytest.fixture(params=SCORES)
def rankings(request):
    cases = []
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        y_true = np.r_[0, 1, rng.integers(2, size=rng.integers(30))]
        cases.append((y_true, SCORES[request.param](rng, len(y_true))))
    return cases


@pytest.mark.parametrize("m", [1, 4, 50])
@pytest.mark.parametrize("n_classes", [2, 6])
def test_many_classes(reference, m, n_classes):
    classes = np.arange(n_classes)
    for seed in SEEDS:
        y_true, y_pred = np.random.default_rng(seed).integers(n_classes, size=(2, m))
        assert_array_equal(
            reference.confusion_matrix(y_true, y_pred, n_classes),
            metrics.confusion_matrix(y_true, y_pred, labels=classes),
        )
        assert_allclose(reference.accuracy(y_true, y_pred), metrics.accuracy_score(y_true, y_pred))
        assert_allclose(
            reference.macro_f1(y_true, y_pred, n_classes),
            metrics.f1_score(y_true, y_pred, labels=classes, average="macro", zero_division=0),
        )


# Tiny samples reach the undefined cases.
@pytest.mark.parametrize("m", [1, 2, 50])
def test_two_classes(reference, m):
    for seed in SEEDS:
        y_true, y_pred = np.random.default_rng(seed).integers(2, size=(2, m))
        mine = [
            f(y_true, y_pred) for f in (reference.precision, reference.recall, reference.f1_score)
        ]
        theirs = metrics.precision_recall_fscore_support(
            y_true, y_pred, average="binary", zero_division=0
        )
        assert_allclose(mine, theirs[:3])


def test_roc_curve(reference, rankings):
    for y_true, scores in rankings:
        fpr, tpr, _ = metrics.roc_curve(y_true, scores, drop_intermediate=False)
        assert_allclose(reference.roc_curve(y_true, scores), (fpr, tpr))


def test_roc_auc(reference, rankings):
    for y_true, scores in rankings:
        area = reference.roc_auc(y_true, scores)
        assert_allclose(area, metrics.roc_auc_score(y_true, scores))
        positives, negatives = scores[y_true == 1], scores[y_true == 0]
        pairs_won = mannwhitneyu(positives, negatives, method="asymptotic").statistic
        assert_allclose(area, pairs_won / (len(positives) * len(negatives)))


def test_precision_recall_curve(reference, rankings):
    for y_true, scores in rankings:
        p, r, thresholds = reference.precision_recall_curve(y_true, scores)
        # scikit-learn starts from the lowest score, and adds an end point.
        their_p, their_r, their_thresholds = metrics.precision_recall_curve(y_true, scores)
        assert_allclose((p, r), (their_p[-2::-1], their_r[-2::-1]))
        assert_array_equal(thresholds, their_thresholds[::-1])


def test_best_threshold(reference, rankings):
    for y_true, scores in rankings:
        # One column for each candidate, scored by scikit-learn as a label of its own.
        candidates = np.r_[reference.best_threshold(y_true, scores), scores]
        predicted = scores[:, None] >= candidates
        actual = np.broadcast_to(y_true[:, None], predicted.shape)
        f1 = metrics.f1_score(actual, predicted, average=None)
        assert_allclose(f1[0], f1.max())
