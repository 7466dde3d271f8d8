"""Measuring a classifier: counts, rates, curves and thresholds.

Use NumPy and the standard library only. No function may change its arguments.
"""

import numpy as np


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> np.ndarray:
    """Count how often each true class was predicted as each class.

    y_true, y_pred: (m,) integer labels from 0 to n_classes - 1.

    Returns (n_classes, n_classes) counts. Entry [i, j] is the number of samples whose true class
    is i and whose predicted class is j. A class keeps its row and its column even when it is
    missing from y_true, from y_pred or from both. A count may run into the hundreds or beyond.

    >>> confusion_matrix(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2)
    array([[1, 2],
           [0, 1]])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def accuracy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The fraction of the samples that were predicted correctly.

    y_true, y_pred: (m,) integer labels, of any number of classes.

    Returns a number from 0 to 1. Perfect predictions give 1, even for a single sample.

    >>> float(accuracy(np.array([0, 1, 2, 2]), np.array([0, 1, 2, 0])))
    0.75
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def precision(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Of the samples predicted positive, the fraction that really are positive.

    y_true, y_pred: (m,) integer labels, 1 for positive and 0 for negative.

    Returns a number from 0 to 1, and 0 when no sample is predicted positive. Perfect predictions
    give 1, even for a single sample.

    >>> float(precision(np.array([1, 1, 0, 0, 0]), np.array([1, 0, 1, 1, 1])))
    0.25
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def recall(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Of the samples that really are positive, the fraction predicted positive.

    y_true, y_pred: (m,) integer labels, 1 for positive and 0 for negative.

    Returns a number from 0 to 1, and 0 when no sample really is positive. Perfect predictions
    give 1, even for a single sample.

    >>> float(recall(np.array([1, 1, 0, 0, 0]), np.array([1, 0, 1, 1, 1])))
    0.5
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def f1_score(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The harmonic mean of precision and recall.

    y_true, y_pred: (m,) integer labels, 1 for positive and 0 for negative.

    Returns a number from 0 to 1. It is 0 whenever there is no true positive, even when neither
    array holds a 1. Perfect predictions give 1, even for a single sample.

    >>> round(float(f1_score(np.array([1, 1, 0, 0, 0]), np.array([1, 0, 1, 1, 1]))), 4)
    0.3333
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def macro_f1(y_true: np.ndarray, y_pred: np.ndarray, n_classes: int) -> float:
    """The plain mean of the F1 of all n_classes classes, each taken in turn as the positive one.

    y_true, y_pred: (m,) integer labels from 0 to n_classes - 1.

    Returns a number from 0 to 1. A class with no true positive has an F1 of 0 and still counts in
    the mean, even when it is missing from y_true, from y_pred or from both.

    >>> round(float(macro_f1(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 2]), 3)), 4)
    0.7778
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The false and true positive rates as the threshold falls past every score.

    y_true: (m,) integer labels, 1 for positive and 0 for negative. Both are present.
    scores: (m,) any real numbers, floats or integers, in any order and however close together.
        A sample is predicted positive when its score is at least the threshold.

    Returns (fpr, tpr), two vectors of one length: the points of the curve in order, from (0, 0)
    to (1, 1). Samples with equal scores turn positive together, in one straight step. Only the
    path matters: a point that is repeated, or lies on a straight stretch, may be kept or left out.

    >>> fpr, tpr = roc_curve(np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.8]))
    >>> fpr
    array([0. , 0. , 0.5, 0.5, 1. ])
    >>> tpr
    array([0. , 0.5, 0.5, 1. , 1. ])
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """The area under the ROC curve.

    y_true: (m,) integer labels, 1 for positive and 0 for negative. Both are present.
    scores: (m,) any real numbers, floats or integers, in any order and however close together.

    Returns a number from 0 to 1: the fraction of the (positive, negative) pairs in which the
    positive has the higher score. A pair with equal scores counts half.

    >>> float(roc_auc(np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.8])))
    0.75
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def precision_recall_curve(
    y_true: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precision and recall with each distinct score as the threshold.

    y_true: (m,) integer labels, 1 for positive and 0 for negative. Both are present.
    scores: (m,) any real numbers, floats or integers, in any order and however close together.
        A sample is predicted positive when its score is at least the threshold.

    Returns (precision, recall, thresholds), three vectors of one length. thresholds holds each
    distinct score once, highest first, and entry i of the other two is measured at thresholds[i].
    No end point is added.

    >>> p, r, t = precision_recall_curve(np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.4, 0.8]))
    >>> p.round(2), r, t
    (array([1.  , 0.67, 0.5 ]), array([0.5, 1. , 1. ]), array([0.8, 0.4, 0.1]))
    """
    # YOUR CODE HERE
    raise NotImplementedError()


def best_threshold(y_true: np.ndarray, scores: np.ndarray) -> float:
    """A threshold whose predictions have the highest possible F1.

    y_true: (m,) integer labels, 1 for positive and 0 for negative. Both are present.
    scores: (m,) any real numbers, floats or integers, in any order, tied or however close together.
        A sample is predicted positive when its score is at least the threshold.

    Returns one number. Any threshold that reaches the highest F1 is right, whether or not it is
    one of the scores. The highest score may belong to a negative, and the best choice may be to
    predict a single sample positive, or all of them.

    >>> float(best_threshold(np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.8])))
    0.4
    """
    # YOUR CODE HERE
    raise NotImplementedError()


if __name__ == "__main__":
    from test_exercise import checks

    checks.main()
