"""Right answers in other styles. Each must earn full marks."""

import math
from collections import Counter

import numpy as np
from exercise import (
    confusion_matrix,
    f1_score,
    precision,
    precision_recall_curve,
    recall,
    roc_curve,
)

from logitlab.suite import variant


@variant("confusion_matrix")
def float_counts_by_loop(y_true, y_pred, n_classes):
    counts = np.zeros((n_classes, n_classes))
    for i in range(len(y_true)):
        counts[y_true[i]][y_pred[i]] += 1
    return counts


@variant("confusion_matrix")
def nested_lists(y_true, y_pred, n_classes):
    pairs = Counter(zip(y_true.tolist(), y_pred.tolist()))
    return [[pairs[i, j] for j in range(n_classes)] for i in range(n_classes)]


@variant("confusion_matrix")
def by_bincount(y_true, y_pred, n_classes):
    return np.bincount(y_true * n_classes + y_pred, minlength=n_classes**2).reshape(n_classes, -1)


@variant("confusion_matrix")
def by_one_hot_product(y_true, y_pred, n_classes):
    return np.eye(n_classes)[y_true].T @ np.eye(n_classes)[y_pred]


@variant("accuracy")
def accuracy_by_loop(y_true, y_pred):
    correct = sum(1 for true, predicted in zip(y_true, y_pred) if true == predicted)
    print("correct:", correct)
    return correct / len(y_true)


@variant("accuracy")
def accuracy_by_trace(y_true, y_pred):
    counts = confusion_matrix(y_true, y_pred, max(y_true.max(), y_pred.max()) + 1)
    return np.trace(counts) / counts.sum()


@variant("accuracy")
def accuracy_in_an_array(y_true, y_pred):
    return np.array([1 - np.count_nonzero(y_true - y_pred) / y_true.size])


@variant("precision")
def precision_by_loop(y_true, y_pred):
    flagged = [int(true) for true, predicted in zip(y_true, y_pred) if predicted == 1]
    return sum(flagged) / len(flagged) if flagged else 0


@variant("precision")
def precision_large_epsilon(y_true, y_pred):
    return y_true @ y_pred / (y_pred.sum() + 1e-7)


@variant("precision")
def precision_small_epsilon(y_true, y_pred):
    # On integers ~ gives -1 and -2, whose lowest bits are still the right ones for &.
    tp, fp = np.sum(y_true & y_pred), np.sum(~y_true & y_pred)
    return tp / (tp + fp + 1e-15)


@variant("precision")
def precision_from_matrix(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, 2).ravel()
    return np.nan_to_num([tp / (tp + fp)])


@variant("recall")
def recall_by_mask(y_true, y_pred):
    found = y_pred[y_true == 1]
    return found.mean() if found.size else 0


@variant("recall")
def recall_epsilon(y_true, y_pred):
    return np.sum(y_true * y_pred) / (np.sum(y_true) + 1e-7)


@variant("recall")
def recall_by_exception(y_true, y_pred):
    pairs = list(zip(y_true.tolist(), y_pred.tolist()))
    try:
        return pairs.count((1, 1)) / (pairs.count((1, 1)) + pairs.count((1, 0)))
    except ZeroDivisionError:
        return 0


@variant("recall")
def recall_as_mirrored_precision(y_true, y_pred):
    return precision(y_pred, y_true)


@variant("f1_score")
def f1_from_counts(y_true, y_pred):
    tp = np.sum(y_true * y_pred)
    return 2 * tp / (2 * tp + np.sum(y_true != y_pred)) if tp else 0


@variant("f1_score")
def f1_epsilon_everywhere(y_true, y_pred):
    tp = np.sum(y_true * y_pred)
    p, r = tp / (y_pred.sum() + 1e-7), tp / (y_true.sum() + 1e-7)
    return 2 * p * r / (p + r + 1e-7)


@variant("f1_score")
def f1_by_reciprocals(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return 2 / (1 / max(p, 1e-7) + 1 / max(r, 1e-7))


@variant("macro_f1")
def macro_from_matrix(y_true, y_pred, n_classes):
    counts = confusion_matrix(y_true, y_pred, n_classes)
    return np.mean(2 * np.diag(counts) / (counts.sum(axis=0) + counts.sum(axis=1) + 1e-7))


@variant("macro_f1")
def macro_with_booleans(y_true, y_pred, n_classes):
    return math.fsum(f1_score(y_true == k, y_pred == k) for k in range(n_classes)) / n_classes


@variant("macro_f1")
def macro_nan_to_zero(y_true, y_pred, n_classes):
    counts = confusion_matrix(y_true, y_pred, n_classes)
    p, r = np.diag(counts) / counts.sum(axis=0), np.diag(counts) / counts.sum(axis=1)
    return np.nan_to_num(2 * p * r / (p + r)).mean(keepdims=True)


@variant("roc_curve")
def roc_lists_with_repeats(y_true, scores):
    fpr, tpr = [0], [0]
    for threshold in sorted(scores, reverse=True):
        flagged = [label for label, score in zip(y_true, scores) if score >= threshold]
        fpr.append(flagged.count(0) / list(y_true).count(0))
        tpr.append(flagged.count(1) / list(y_true).count(1))
    return fpr + [1], tpr + [1]


@variant("roc_curve")
def roc_epsilon_and_exact_ends(y_true, scores):
    flagged = scores >= np.unique(scores)[::-1, None]
    fpr = flagged @ (1 - y_true) / (np.sum(1 - y_true) + 1e-7)
    tpr = flagged @ y_true / (np.sum(y_true) + 1e-7)
    return np.r_[0, fpr, 1], np.r_[0, tpr, 1]


@variant("roc_curve")
def roc_strict_with_an_extra_threshold(y_true, scores):
    flagged = scores > np.append(np.unique(scores)[::-1], -np.inf)[:, None]
    return np.array([flagged[:, y_true == 0].mean(axis=1), flagged[:, y_true == 1].mean(axis=1)])


@variant("roc_curve")
def roc_without_collinear_points(y_true, scores):
    flagged = scores >= np.append(np.inf, np.unique(scores)[::-1])[:, None]
    fp, tp = flagged @ (1 - y_true), flagged @ y_true
    across, up = np.diff(fp), np.diff(tp)
    turns = np.r_[True, across[:-1] * up[1:] != across[1:] * up[:-1], True]
    return fp[turns] / fp[-1], tp[turns] / tp[-1]


@variant("roc_curve")
def roc_with_points_inside_ties(y_true, scores):
    fpr, tpr = [0.0], [0.0]
    for score in np.unique(scores)[::-1]:
        tied = y_true[scores == score]
        for _ in tied:
            fpr.append(fpr[-1] + np.mean(tied == 0) / np.sum(y_true == 0))
            tpr.append(tpr[-1] + np.mean(tied == 1) / np.sum(y_true == 1))
    return np.float32(fpr), np.float32(tpr)


@variant("roc_auc")
def auc_by_all_pairs(y_true, scores):
    credit = [
        1 if positive > negative else 0.5 if positive == negative else 0
        for positive in scores[y_true == 1]
        for negative in scores[y_true == 0]
    ]
    return sum(credit) / len(credit)


@variant("roc_auc")
def auc_by_ranks(y_true, scores):
    ranked = np.sort(scores)
    ranks = (np.searchsorted(ranked, scores) + np.searchsorted(ranked, scores, "right") + 1) / 2
    positives, negatives = y_true.sum(), (1 - y_true).sum()
    return (ranks @ y_true - positives * (positives + 1) / 2) / (positives * negatives + 1e-7)


@variant("roc_auc")
def auc_by_trapezoid(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapezoid(tpr, fpr)


@variant("roc_auc")
def auc_by_sweep(y_true, scores):
    above, won = 0, 0.0
    for score in sorted(set(scores), reverse=True):
        tied = y_true[scores == score]
        won += np.sum(tied == 0) * (above + tied.sum() / 2)
        above += tied.sum()
    return np.array([won / (above * (len(y_true) - above))])


@variant("precision_recall_curve")
def pr_lists(y_true, scores):
    thresholds = sorted(set(scores.tolist()), reverse=True)
    p = [precision(y_true, (scores >= threshold).astype(int)) for threshold in thresholds]
    r = [recall(y_true, (scores >= threshold).astype(int)) for threshold in thresholds]
    return p, r, thresholds


@variant("precision_recall_curve")
def pr_broadcast_with_epsilon(y_true, scores):
    thresholds = np.unique(scores)[::-1]
    flagged = scores >= thresholds[:, None]
    tp = flagged @ y_true
    return tp / (flagged.sum(axis=1) + 1e-7), tp / (y_true.sum() + 1e-7), thresholds


@variant("precision_recall_curve")
def pr_stacked(y_true, scores):
    rows = [
        (y_true[scores >= t].mean(), np.mean(scores[y_true == 1] >= t), t)
        for t in np.unique(scores)
    ]
    return np.array(rows[::-1]).T


@variant("best_threshold")
def lowest_of_the_best(y_true, scores):
    return max(sorted(scores), key=lambda threshold: f1_score(y_true, scores >= threshold))


@variant("best_threshold")
def first_best_row(y_true, scores):
    best_f1, best = -1, None
    for threshold in scores:
        f1 = f1_score(y_true, (scores >= threshold).astype(int))
        if f1 > best_f1:
            best_f1, best = f1, threshold
    return best


@variant("best_threshold")
def between_the_scores(y_true, scores):
    distinct = np.unique(scores)
    candidates = np.append(-np.inf, (distinct[:-1] + distinct[1:]) / 2)
    return candidates[np.argmax([f1_score(y_true, scores > t) for t in candidates])]


@variant("best_threshold")
def just_below_with_epsilon(y_true, scores):
    p, r, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[[np.argmax(2 * p * r / (p + r + 1e-7))]] - 1e-7


@variant("best_threshold")
def ignoring_nan(y_true, scores):
    p, r, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[np.nanargmax(2 * p * r / (p + r))]
