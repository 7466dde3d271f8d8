"""Wrong answers to the metrics exercises, each with the sentence that names it."""

import numpy as np
from exercise import (
    accuracy,
    confusion_matrix,
    f1_score,
    precision,
    precision_recall_curve,
    recall,
    roc_curve,
)

from logitlab.suite import mistake


def cells(y_true, y_pred):
    """TP, FP, FN and TN."""
    pairs = [(1, 1), (0, 1), (1, 0), (0, 0)]
    return [np.sum((y_true == true) & (y_pred == predicted)) for true, predicted in pairs]


def ratio(top, bottom):
    return top / bottom if bottom else 0.0


def tally(y_true, y_pred, size):
    counts = np.zeros((size, size), dtype=int)
    for true, predicted in zip(y_true, y_pred):
        counts[true, predicted] += 1
    return counts


def per_class(metric, y_true, y_pred, classes):
    return np.array([metric(y_true == k, y_pred == k) for k in classes])


def falling(scores):
    """Each distinct score, highest first."""
    return np.unique(scores)[::-1]


def from_infinity(scores):
    return np.append(np.inf, falling(scores))


def sweep(y_true, scores, thresholds):
    """TP, FP, FN and TN, each with an entry for every threshold."""
    return np.array([cells(y_true, scores >= threshold) for threshold in thresholds]).T


def rates(y_true, scores, thresholds):
    tp, fp, fn, tn = sweep(y_true, scores, thresholds)
    return fp / (fp + tn), tp / (tp + fn)


def walk(labels):
    """The ROC path that takes the labels one at a time, in the order given."""
    fp, tp = np.append(0, np.cumsum(1 - labels)), np.append(0, np.cumsum(labels))
    return fp / fp[-1], tp / tp[-1]


def with_ends(fpr, tpr):
    return np.r_[0, fpr, 1], np.r_[0, tpr, 1]


def area(fpr, tpr):
    return np.trapezoid(tpr, fpr)


def area_from_ranks(y_true, ranks):
    positives, negatives = np.sum(y_true == 1), np.sum(y_true == 0)
    return (ranks[y_true == 1].sum() - positives * (positives + 1) / 2) / (positives * negatives)


def margins(y_true, scores):
    """Each positive's score minus each negative's."""
    return scores[y_true == 1, None] - scores[y_true == 0]


def points(y_true, scores, thresholds):
    p = np.array([precision(y_true, scores >= threshold) for threshold in thresholds])
    r = np.array([recall(y_true, scores >= threshold) for threshold in thresholds])
    return p, r, thresholds


def running_points(y_true, scores, order):
    tp = np.cumsum(y_true[order])
    return tp / np.arange(1, len(tp) + 1), tp / tp[-1], scores[order]


def measured(metric, y_true, scores, thresholds):
    return np.array([metric(y_true, scores >= threshold) for threshold in thresholds])


def best_by(metric, y_true, scores, thresholds):
    return thresholds[np.argmax(measured(metric, y_true, scores, thresholds))]


# Sentences that apply to several exercises

INTEGER_MASK = (
    "You index one array with the other as if it were a mask. Only booleans make a mask: the "
    "integers 0 and 1 pick entries 0 and 1. Compare with 1 first."
)
PERFECT_IS_ZERO = (
    "You return 0 for predictions that have no error. A count of errors may well be 0: guard "
    "only against a whole denominator of 0."
)
ONE_TRUTH_VALUE = (
    "A whole array is being used as one true or false. `and`, `or` and `if` cannot work element by "
    "element; `&` can, but each comparison beside it needs its own brackets."
)
BITWISE_NOT = (
    "Some of your counts are negative, as happens when `~` meets integer labels: it turns 0 and 1 "
    "into -1 and -2. It means 'not' only for booleans."
)
MINUS_ONE = (
    "Your count of wrong predictions is always 0, as happens when negatives are looked for under "
    "the label -1. In this course a negative is 0."
)
EVERY_MATCH = (
    "You count every correct prediction as a true positive. A correctly predicted 0 is a true "
    "negative, and does not belong in that count."
)
PERCENTAGE = "Your result is a percentage. This course uses a fraction from 0 to 1."
GIVES_ACCURACY = (
    "This is the accuracy, which gives credit for true negatives too. This measure does not use "
    "them at all."
)
BOTH_ERRORS = (
    "Your denominator holds both kinds of error. Only one belongs there: which samples is this "
    "measure a fraction of?"
)
OVER_ALL_SAMPLES = (
    "You divide the true positives by the number of all samples. Which smaller group is this "
    "measure a fraction of?"
)
NOT_DIVIDED = "This is the number of true positives. Which group should it be a fraction of?"
UNDEFINED_IS_ONE = "You return 1 where the measure is undefined. This course uses 0 there."
FIXED_GRID = (
    "You miss thresholds between very close scores and outside 0 to 1, as a fixed grid does. "
    "Where are the only places at which a prediction can change?"
)
CLOSE_SCORES = (
    "Scores that are close but different are treated as one, as happens with rounding or an evenly "
    "spaced grid of thresholds. Every distinct score is a threshold of its own."
)
HARD_LABELS = (
    "You use only the predictions at the threshold 0.5. The curve comes from trying every "
    "threshold on the scores themselves."
)
ROW_ORDER = (
    "You take the samples in the order of the rows. They should turn positive in the order of "
    "their scores, highest first, with each label following its score."
)
THRESHOLDS_UNSORTED = (
    "Your points come in the order of the rows, so the curve jumps back and forth. The threshold "
    "should fall steadily from the highest score."
)
TIES_ONE_BY_ONE = (
    "Samples with equal scores are taken one at a time. No threshold can separate them, so they "
    "must turn positive together."
)
SQUASHED = (
    "Large scores that differ are treated as tied, as happens when they are squashed into 0 to 1. "
    "Only their order matters, so use them as they are."
)
INTEGER_BUFFER = (
    "With integer scores your rates are cut down to whole numbers. An array made to be like the "
    "scores takes on their type, too."
)


# confusion_matrix

POSITIVE_FIRST = (
    "Your matrix starts with the last class, as in books that put true positives top left. In this "
    "course row and column k belong to class k, so true negatives come first."
)
POSITIVE_FIRST_TRANSPOSED = (
    "Your matrix starts with the last class and has predictions down the rows, as some books do. "
    "In this course class 0 comes first and rows are true classes."
)
CELLS_MIXED = (
    "You have the four counts of a two-class problem, but in the wrong cells. Let the true class "
    "choose the row and the predicted class the column, for any number of classes."
)
TWO_BY_TWO = "Your matrix has room for only two classes. Its size should come from `n_classes`."
SIZE_FROM_DATA = (
    "The size of your matrix comes from the labels that happen to appear. A class that is missing "
    "still has its row and column: use `n_classes`."
)


@mistake(
    "confusion_matrix",
    "Your matrix is transposed, with predictions down the rows. In this course rows are true "
    "classes and columns are predicted ones.",
)
def transposed(y_true, y_pred, n_classes):
    return tally(y_pred, y_true, n_classes)


@mistake("confusion_matrix", POSITIVE_FIRST)
def classes_reversed(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, n_classes)[::-1, ::-1]


@mistake("confusion_matrix", POSITIVE_FIRST)
def positive_first_two_by_two(y_true, y_pred, n_classes):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return np.array([[tp, fn], [fp, tn]])


@mistake("confusion_matrix", POSITIVE_FIRST)
def positive_first_when_binary(y_true, y_pred, n_classes):
    counts = tally(y_true, y_pred, n_classes)
    return counts[::-1, ::-1] if n_classes == 2 else counts


@mistake("confusion_matrix", POSITIVE_FIRST_TRANSPOSED)
def classes_reversed_and_transposed(y_true, y_pred, n_classes):
    return tally(y_pred, y_true, n_classes)[::-1, ::-1]


@mistake("confusion_matrix", POSITIVE_FIRST_TRANSPOSED)
def positive_first_transposed_two_by_two(y_true, y_pred, n_classes):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return np.array([[tp, fp], [fn, tn]])


@mistake("confusion_matrix", CELLS_MIXED)
def correct_cells_on_top(y_true, y_pred, n_classes):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return np.array([[tp, tn], [fp, fn]])


@mistake("confusion_matrix", CELLS_MIXED)
def correct_cells_on_the_left(y_true, y_pred, n_classes):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return np.array([[tp, fp], [tn, fn]])


@mistake("confusion_matrix", TWO_BY_TWO)
def four_cells_only(y_true, y_pred, n_classes):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return np.array([[tn, fp], [fn, tp]])


@mistake("confusion_matrix", TWO_BY_TWO)
def two_by_two_buffer(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, 2)


@mistake(
    "confusion_matrix",
    "No cell of your matrix goes above 1, so a repeated pair of labels is counted once. Assigning "
    "does that, and so does `+=` with arrays as indices.",
)
def fancy_increment(y_true, y_pred, n_classes):
    counts = np.zeros((n_classes, n_classes), dtype=int)
    counts[y_true, y_pred] += 1
    return counts


@mistake(
    "confusion_matrix",
    "Every count is one row and one column too early, and class 0 wraps round to the end. Labels "
    "start at 0 in this course, so they are indices already.",
)
def labels_from_one(y_true, y_pred, n_classes):
    return tally(y_true - 1, y_pred - 1, n_classes)


@mistake("confusion_matrix", "Each of your rows is divided by its total. Return plain counts.")
def rows_normalised(y_true, y_pred, n_classes):
    counts = tally(y_true, y_pred, n_classes)
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


@mistake("confusion_matrix", "Your cells are fractions of all the samples. Return plain counts.")
def all_normalised(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, n_classes) / len(y_true)


@mistake(
    "confusion_matrix",
    "You count only the correct predictions. A wrong one has a cell too, off the diagonal.",
)
def diagonal_only(y_true, y_pred, n_classes):
    return np.diag(np.diag(tally(y_true, y_pred, n_classes)))


@mistake(
    "confusion_matrix",
    "You count only the first `n_classes` samples. Should the loop run over classes or samples?",
)
def loop_over_classes(y_true, y_pred, n_classes):
    return tally(y_true[:n_classes], y_pred[:n_classes], n_classes)


@mistake(
    "confusion_matrix",
    "All your rows hold the same totals. A list of lists made by multiplying one row holds that "
    "same row many times over, so a change to one changes all.",
)
def rows_shared(y_true, y_pred, n_classes):
    counts = [[0] * n_classes] * n_classes
    for true, predicted in zip(y_true, y_pred):
        counts[true][predicted] += 1
    return np.array(counts)


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def size_from_largest_label(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, max(y_true.max(), y_pred.max()) + 1)


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def size_from_labels_seen(y_true, y_pred, n_classes):
    seen = np.union1d(y_true, y_pred)
    return tally(np.searchsorted(seen, y_true), np.searchsorted(seen, y_pred), len(seen))


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def size_from_true_labels(y_true, y_pred, n_classes):
    seen = np.unique(y_true)
    return np.array([[np.sum((y_true == i) & (y_pred == j)) for j in seen] for i in seen])


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def size_from_largest_true_label(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, y_true.max() + 1)


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def size_from_number_of_true_labels(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, len(np.unique(y_true)))


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def size_from_number_of_labels_seen(y_true, y_pred, n_classes):
    return tally(y_true, y_pred, len(np.union1d(y_true, y_pred)))


@mistake("confusion_matrix", SIZE_FROM_DATA, edge=True)
def bincount_without_a_length(y_true, y_pred, n_classes):
    return np.bincount(y_true * n_classes + y_pred).reshape(n_classes, n_classes)


@mistake(
    "confusion_matrix",
    "Your counts wrap round once they pass a few hundred. The matrix needs an ordinary integer "
    "type, not one of 8 bits.",
    edge=True,
)
def counts_in_a_byte(y_true, y_pred, n_classes):
    counts = np.zeros((n_classes, n_classes), dtype=np.uint8)
    np.add.at(counts, (y_true, y_pred), 1)
    return counts


# accuracy

BINARY_ONLY = (
    "You count only correct 0s and correct 1s. A prediction is correct whenever it equals the "
    "label, for any number of classes."
)


@mistake("accuracy", "This is the number of correct predictions. Accuracy is their fraction.")
def correct_count(y_true, y_pred):
    return np.sum(y_true == y_pred)


@mistake("accuracy", PERCENTAGE)
def accuracy_percentage(y_true, y_pred):
    return 100 * np.mean(y_true == y_pred)


@mistake("accuracy", "This is the error rate. Accuracy counts the predictions that are right.")
def error_rate(y_true, y_pred):
    return np.mean(y_true != y_pred)


@mistake("accuracy", BINARY_ONLY)
def binary_hits_over_m(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return (tp + tn) / len(y_true)


@mistake("accuracy", BINARY_ONLY)
def binary_cells_only(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp + tn, tp + fp + fn + tn)


@mistake(
    "accuracy",
    "You use the distance between labels, which works only for 0 and 1. Classes are names: "
    "predicting 2 for a 0 is one error, like any other.",
)
def label_distance(y_true, y_pred):
    return 1 - np.mean(np.abs(y_true - y_pred))


@mistake("accuracy", "You count only the true positives. A correctly predicted 0 is correct too.")
def true_positives_only(y_true, y_pred):
    return np.mean((y_true == 1) & (y_pred == 1))


@mistake(
    "accuracy",
    "Only the true negatives are divided by the total. Check the brackets round the numerator.",
)
def accuracy_unbracketed(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return tp + tn / len(y_true)


@mistake(
    "accuracy",
    "This is balanced accuracy, the mean of each class's recall. Plain accuracy gives every "
    "sample the same weight, not every class.",
)
def balanced(y_true, y_pred):
    return np.mean(per_class(recall, y_true, y_pred, np.unique(y_true)))


@mistake(
    "accuracy",
    "You compare every label with every prediction, as happens when a column meets a flat vector. "
    "Each label should meet only its own prediction.",
)
def column_against_vector(y_true, y_pred):
    return np.mean(y_true.reshape(-1, 1) == y_pred)


@mistake("accuracy", ONE_TRUTH_VALUE)
def if_on_arrays(y_true, y_pred):
    correct = 0
    if y_true == y_pred:
        correct += 1
    return correct / len(y_true)


@mistake("accuracy", PERFECT_IS_ZERO, edge=True)
def accuracy_needs_an_error(y_true, y_pred):
    right, wrong = np.sum(y_true == y_pred), np.sum(y_true != y_pred)
    return right / (right + wrong) if right and wrong else 0.0


# precision

PRECISION_UNGUARDED = (
    "When nothing is predicted positive you divide 0 by 0. Precision is 0 there: look at the "
    "denominator before you divide."
)


@mistake(
    "precision",
    "This is recall: you divide by the samples that really are positive. Precision is a fraction "
    "of those predicted positive, so check which error you call a false positive.",
)
def precision_is_recall(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp, tp + fn)


@mistake("precision", EVERY_MATCH)
def precision_matches_over_predicted(y_true, y_pred):
    return ratio(np.sum(y_true == y_pred), np.sum(y_pred == 1))


@mistake("precision", EVERY_MATCH)
def precision_matches_as_tp(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp + tn, tp + tn + fp)


@mistake(
    "precision",
    "You measure class 0, as happens when a flattened confusion matrix is unpacked with TP first. "
    "The positive class is 1, and the first cell holds the true negatives.",
)
def precision_unpacked_tp_first(y_true, y_pred):
    tp, fn, fp, tn = confusion_matrix(y_true, y_pred, 2).ravel()
    return ratio(tp, tp + fp)


@mistake(
    "precision",
    "This is specificity: true negatives stand where true positives belong. The first cell of "
    "this course's confusion matrix is TN, not TP.",
)
def precision_unpacked_tp_fp(y_true, y_pred):
    tp, fp, fn, tn = confusion_matrix(y_true, y_pred, 2).ravel()
    return ratio(tp, tp + fp)


@mistake("precision", MINUS_ONE)
def precision_minus_one(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    return ratio(tp, tp + np.sum((y_true == -1) & (y_pred == 1)))


@mistake("precision", ONE_TRUTH_VALUE)
def precision_python_and(y_true, y_pred):
    return ratio(np.sum(y_true == 1 and y_pred == 1), np.sum(y_pred))


@mistake("precision", ONE_TRUTH_VALUE)
def precision_comparisons_unbracketed(y_true, y_pred):
    return ratio(np.sum(y_true == 1 & y_pred == 1), np.sum(y_pred))


@mistake("precision", BITWISE_NOT)
def precision_bitwise_not(y_true, y_pred):
    tp = np.sum(y_true * y_pred)
    return ratio(tp, tp + np.sum(~y_true * y_pred))


@mistake("precision", BOTH_ERRORS)
def precision_both_errors(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake("precision", OVER_ALL_SAMPLES)
def precision_over_m(y_true, y_pred):
    return np.mean((y_true == 1) & (y_pred == 1))


@mistake("precision", NOT_DIVIDED)
def precision_count(y_true, y_pred):
    return np.sum(y_true * y_pred)


@mistake("precision", GIVES_ACCURACY)
def precision_is_accuracy(y_true, y_pred):
    return accuracy(y_true, y_pred)


@mistake(
    "precision",
    "You divide by the true positives alone and then add the false positives. Check the brackets "
    "round the denominator.",
)
def precision_unbracketed(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return tp / tp + fp if tp else 0.0


@mistake(
    "precision",
    "This is the fraction of the positive predictions that are wrong. Precision is the fraction "
    "that are right.",
)
def false_discovery_rate(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(fp, tp + fp)


@mistake(
    "precision",
    "You divide by the correct predictions, TP + TN. Which two cells hold the samples that were "
    "predicted positive?",
)
def precision_over_correct(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp, tp + tn)


@mistake("precision", PRECISION_UNGUARDED, edge=True)
def precision_nan(y_true, y_pred):
    return np.sum(y_true * y_pred) / np.sum(y_pred)


@mistake("precision", PRECISION_UNGUARDED, edge=True)
def precision_raises(y_true, y_pred):
    return int(np.sum(y_true * y_pred)) / int(np.sum(y_pred))


@mistake("precision", PRECISION_UNGUARDED, edge=True)
def precision_guards_the_labels(y_true, y_pred):
    return np.sum(y_true * y_pred) / np.sum(y_pred) if y_true.any() else 0.0


@mistake("precision", UNDEFINED_IS_ONE, edge=True)
def precision_undefined_is_one(y_true, y_pred):
    return np.sum(y_true * y_pred) / np.sum(y_pred) if y_pred.any() else 1.0


@mistake("precision", PERFECT_IS_ZERO, edge=True)
def precision_needs_an_error(y_true, y_pred):
    tp, fp = np.sum(y_true * y_pred), np.sum(y_true < y_pred)
    return tp / (tp + fp) if tp and fp else 0.0


@mistake("precision", INTEGER_MASK)
def predictions_as_mask(y_true, y_pred):
    return y_true[y_pred].mean() if y_pred.any() else 0.0


# recall

RECALL_UNGUARDED = (
    "When no sample really is positive you divide 0 by 0. Recall is 0 there: look at the "
    "denominator before you divide."
)


@mistake(
    "recall",
    "This is precision: you divide by the samples predicted positive. Recall is a fraction of "
    "those that really are positive, so check which error you call a false negative.",
)
def recall_is_precision(y_true, y_pred):
    return precision(y_true, y_pred)


@mistake(
    "recall",
    "This is specificity, the recall of class 0. Recall is about class 1, and the first cell of "
    "this course's confusion matrix is TN, not TP.",
)
def specificity(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tn, tn + fp)


@mistake(
    "recall",
    "True negatives stand where true positives belong. The first cell of this course's confusion "
    "matrix is TN, not TP.",
)
def recall_unpacked_tp_first(y_true, y_pred):
    tp, fp, fn, tn = confusion_matrix(y_true, y_pred, 2).ravel()
    return ratio(tp, tp + fn)


@mistake("recall", EVERY_MATCH)
def recall_matches_over_actual(y_true, y_pred):
    return ratio(np.sum(y_true == y_pred), np.sum(y_true == 1))


@mistake("recall", EVERY_MATCH)
def recall_matches_as_tp(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp + tn, tp + tn + fn)


@mistake("recall", MINUS_ONE)
def recall_minus_one(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    return ratio(tp, tp + np.sum((y_true == 1) & (y_pred == -1)))


@mistake("recall", ONE_TRUTH_VALUE)
def recall_python_and(y_true, y_pred):
    return ratio(np.sum(y_true == 1 and y_pred == 1), np.sum(y_true))


@mistake("recall", ONE_TRUTH_VALUE)
def recall_comparisons_unbracketed(y_true, y_pred):
    return ratio(np.sum(y_true == 1 & y_pred == 1), np.sum(y_true))


@mistake("recall", BITWISE_NOT)
def recall_bitwise_not(y_true, y_pred):
    tp = np.sum(y_true * y_pred)
    return ratio(tp, tp + np.sum(y_true * ~y_pred))


@mistake("recall", BOTH_ERRORS)
def recall_both_errors(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake("recall", OVER_ALL_SAMPLES)
def recall_over_m(y_true, y_pred):
    return np.mean((y_true == 1) & (y_pred == 1))


@mistake("recall", NOT_DIVIDED)
def recall_count(y_true, y_pred):
    return np.sum(y_true * y_pred)


@mistake("recall", GIVES_ACCURACY)
def recall_is_accuracy(y_true, y_pred):
    return accuracy(y_true, y_pred)


@mistake(
    "recall",
    "You divide by the true positives alone and then add the false negatives. Check the brackets "
    "round the denominator.",
)
def recall_unbracketed(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return tp / tp + fn if tp else 0.0


@mistake(
    "recall",
    "This is the fraction of the positives that were missed. Recall is the fraction found.",
)
def miss_rate(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(fn, tp + fn)


@mistake(
    "recall",
    "You divide by TP + TN. A missed positive is a false negative: its label is 1 and its "
    "prediction 0.",
)
def recall_over_correct(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp, tp + tn)


@mistake(
    "recall",
    "Your numerator counts every positive prediction. Only those whose label is also 1 are "
    "positives that you found.",
)
def predicted_over_actual(y_true, y_pred):
    return ratio(np.sum(y_pred), np.sum(y_true))


@mistake("recall", RECALL_UNGUARDED, edge=True)
def recall_nan(y_true, y_pred):
    return np.sum(y_true * y_pred) / np.sum(y_true)


@mistake("recall", RECALL_UNGUARDED, edge=True)
def recall_raises(y_true, y_pred):
    return int(np.sum(y_true * y_pred)) / int(np.sum(y_true))


@mistake("recall", RECALL_UNGUARDED, edge=True)
def recall_guards_the_predictions(y_true, y_pred):
    return np.sum(y_true * y_pred) / np.sum(y_true) if y_pred.any() else 0.0


@mistake("recall", UNDEFINED_IS_ONE, edge=True)
def recall_undefined_is_one(y_true, y_pred):
    return np.sum(y_true * y_pred) / np.sum(y_true) if y_true.any() else 1.0


@mistake("recall", PERFECT_IS_ZERO, edge=True)
def recall_needs_an_error(y_true, y_pred):
    tp, fn = np.sum(y_true * y_pred), np.sum(y_true > y_pred)
    return tp / (tp + fn) if tp and fn else 0.0


@mistake("recall", INTEGER_MASK)
def labels_as_mask(y_true, y_pred):
    return y_pred[y_true].mean() if y_true.any() else 0.0


# f1_score

F1_UNGUARDED = (
    "With no true positive you can end up dividing by 0. F1 is 0 there: look at each denominator "
    "before you divide."
)


@mistake(
    "f1_score",
    "Your F1 is half of what it should be: the factor 2 is missing. What should a perfect "
    "classifier score?",
)
def factor_two_missing(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return ratio(p * r, p + r)


@mistake(
    "f1_score",
    "This is the arithmetic mean of precision and recall. F1 is their harmonic mean, which stays "
    "near the smaller of the two.",
)
def arithmetic_mean(y_true, y_pred):
    return (precision(y_true, y_pred) + recall(y_true, y_pred)) / 2


@mistake(
    "f1_score",
    "This is the geometric mean of precision and recall. F1 is their harmonic mean: average the "
    "reciprocals, then turn the result over.",
)
def geometric_mean(y_true, y_pred):
    return np.sqrt(precision(y_true, y_pred) * recall(y_true, y_pred))


@mistake(
    "f1_score",
    "You get three times the recall, which comes from dividing by the precision alone and then "
    "adding the recall. Check the brackets round the denominator.",
)
def f1_unbracketed(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return 2 * p * r / p + r if p else 0.0


@mistake(
    "f1_score",
    "This is TP / (TP + FP + FN), the Jaccard index. In F1 the true positives count twice, above "
    "and below the line.",
)
def jaccard(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake(
    "f1_score",
    "The true positives count twice in your numerator but once in your denominator, so your F1 "
    "can exceed 1. What should a perfect classifier score?",
)
def doubled_on_top_only(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(2 * tp, tp + fp + fn)


@mistake(
    "f1_score",
    "This is 1 over F1: the mean of the reciprocals still has to be turned over.",
)
def reciprocal(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return ratio(p + r, 2 * p * r)


@mistake(
    "f1_score",
    "The sum and the product of precision and recall have changed places. Which of them belongs "
    "in the numerator of a harmonic mean?",
)
def sum_over_product(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return ratio(2 * (p + r), p * r)


@mistake("f1_score", "This is the precision alone. F1 combines it with the recall.")
def precision_twice(y_true, y_pred):
    p = r = precision(y_true, y_pred)
    return ratio(2 * p * r, p + r)


@mistake("f1_score", "This is the recall alone. F1 combines it with the precision.")
def recall_twice(y_true, y_pred):
    p = r = recall(y_true, y_pred)
    return ratio(2 * p * r, p + r)


@mistake(
    "f1_score",
    "You measure class 0, as happens when a flattened confusion matrix is unpacked with TP first. "
    "The positive class is 1, and the first cell holds the true negatives.",
)
def f1_unpacked_tp_first(y_true, y_pred):
    tp, fp, fn, tn = confusion_matrix(y_true, y_pred, 2).ravel()
    return ratio(2 * tp, 2 * tp + fp + fn)


@mistake("f1_score", EVERY_MATCH)
def f1_matches_as_tp(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return ratio(2 * (tp + tn), 2 * (tp + tn) + fp + fn)


@mistake(
    "f1_score",
    "You combine precision with specificity, the recall of class 0. F1 needs the recall of "
    "class 1.",
)
def f1_with_specificity(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(1 - y_true, 1 - y_pred)
    return ratio(2 * p * r, p + r)


@mistake(
    "f1_score",
    "Your F1 is 1 whatever the errors. Either they are never counted (a negative is 0 in this "
    "course, not -1), or the numerator and denominator are the same.",
)
def f1_minus_one(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    return ratio(2 * tp, 2 * tp + np.sum(y_true * y_pred == -1))


@mistake("f1_score", ONE_TRUTH_VALUE)
def f1_python_and(y_true, y_pred):
    return ratio(2 * np.sum(y_true == 1 and y_pred == 1), np.sum(y_true) + np.sum(y_pred))


@mistake("f1_score", BITWISE_NOT)
def f1_bitwise_not(y_true, y_pred):
    tp, fp, fn = np.sum(y_true * y_pred), np.sum(~y_true * y_pred), np.sum(y_true * ~y_pred)
    return ratio(2 * tp, 2 * tp + fp + fn)


@mistake("f1_score", F1_UNGUARDED, edge=True)
def f1_raises(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return 2 * p * r / (p + r)


@mistake("f1_score", F1_UNGUARDED, edge=True)
def f1_nan(y_true, y_pred):
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return np.divide(2 * p * r, p + r)


@mistake("f1_score", F1_UNGUARDED, edge=True)
def f1_counts_nan(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return 2 * tp / (2 * tp + fp + fn)


@mistake("f1_score", F1_UNGUARDED, edge=True)
def f1_counts_raise(y_true, y_pred):
    tp, fp, fn, tn = map(int, cells(y_true, y_pred))
    return 2 * tp / (2 * tp + fp + fn)


@mistake("f1_score", F1_UNGUARDED, edge=True)
def f1_guards_last_division_only(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    p, r = tp / (tp + fp), tp / (tp + fn)
    return 0.0 if p + r == 0 else 2 * p * r / (p + r)


@mistake("f1_score", F1_UNGUARDED, edge=True)
def f1_guards_first_divisions_only(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    if tp + fp == 0 or tp + fn == 0:
        return 0.0
    p, r = tp / (tp + fp), tp / (tp + fn)
    return 2 * p * r / (p + r)


@mistake("f1_score", UNDEFINED_IS_ONE, edge=True)
def f1_undefined_is_one(y_true, y_pred):
    tp, fp, fn, tn = cells(y_true, y_pred)
    return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else 1.0


@mistake("f1_score", PERFECT_IS_ZERO, edge=True)
def f1_needs_an_error(y_true, y_pred):
    tp, wrong = np.sum(y_true * y_pred), np.sum(y_true != y_pred)
    return 2 * tp / (2 * tp + wrong) if tp and wrong else 0.0


# macro_f1

CLASS_LEFT_OUT = (
    "A class that is missing from the labels or the predictions is left out of your mean. In this "
    "course it has an F1 of 0, and all `n_classes` classes count."
)
MACRO_UNGUARDED = (
    "A class with no true positive makes you divide by 0. Its F1 is 0: look at each denominator "
    "before you divide."
)


@mistake(
    "macro_f1",
    "This is the micro average, which pools all the classes' counts and equals the accuracy. The "
    "macro average finds each class's F1 first.",
)
def micro(y_true, y_pred, n_classes):
    return accuracy(y_true, y_pred)


@mistake(
    "macro_f1",
    "You weight each class by its size. In the macro average a rare class counts as much as a "
    "common one.",
)
def weighted(y_true, y_pred, n_classes):
    sizes = np.bincount(y_true, minlength=n_classes)
    return np.average(per_class(f1_score, y_true, y_pred, range(n_classes)), weights=sizes)


@mistake(
    "macro_f1",
    "You average precision and recall over the classes and then take one F1, as some papers do. "
    "This course takes each class's F1 first, and averages those.",
)
def f1_of_the_means(y_true, y_pred, n_classes):
    p = per_class(precision, y_true, y_pred, range(n_classes)).mean()
    r = per_class(recall, y_true, y_pred, range(n_classes)).mean()
    return ratio(2 * p * r, p + r)


@mistake("macro_f1", "This is the sum of the classes' F1. The macro average is their mean.")
def macro_summed(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(n_classes)).sum()


@mistake("macro_f1", "You return an F1 for each class. Average them into one number.")
def macro_not_reduced(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(n_classes))


@mistake(
    "macro_f1",
    "You divide the classes' total by the number of samples. How many F1 values did you add up?",
)
def macro_over_m(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(n_classes)).sum() / len(y_true)


@mistake("macro_f1", "You leave out class 0. It takes its turn as the positive class too.")
def class_zero_skipped(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(1, n_classes)).mean()


@mistake(
    "macro_f1",
    "Class 0 adds nothing to your total. The classes run from 0 to `n_classes - 1`.",
)
def classes_from_one(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(1, n_classes + 1)).mean()


@mistake("macro_f1", "You leave out the last class. Check where your range of classes stops.")
def last_class_skipped(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(n_classes - 1)).mean()


@mistake(
    "macro_f1",
    "This is the F1 of class 1 alone. For each class in turn, make new labels in which that class "
    "is 1 and all the others are 0.",
)
def labels_not_binarised(y_true, y_pred, n_classes):
    return np.mean([f1_score(y_true, y_pred) for _ in range(n_classes)])


@mistake(
    "macro_f1",
    "This is the mean of the classes' recall. Each class's F1 needs its precision too, which "
    "comes from its column of the confusion matrix.",
)
def macro_recall(y_true, y_pred, n_classes):
    return per_class(recall, y_true, y_pred, range(n_classes)).mean()


@mistake(
    "macro_f1",
    "This is the mean of the classes' precision. Each class's F1 needs its recall too, which "
    "comes from its row of the confusion matrix.",
)
def macro_precision(y_true, y_pred, n_classes):
    return per_class(precision, y_true, y_pred, range(n_classes)).mean()


@mistake(
    "macro_f1",
    "You take the arithmetic mean of each class's precision and recall. F1 is their harmonic mean.",
)
def macro_arithmetic(y_true, y_pred, n_classes):
    p = per_class(precision, y_true, y_pred, range(n_classes))
    r = per_class(recall, y_true, y_pred, range(n_classes))
    return np.mean((p + r) / 2)


@mistake(
    "macro_f1",
    "Your result is half of what it should be. Does each class's F1 have its factor 2?",
)
def macro_factor_two_missing(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(n_classes)).mean() / 2


@mistake(
    "macro_f1",
    "You count a class's true positives among its errors as well. Its whole column is TP + FP, "
    "and its whole row is TP + FN.",
)
def diagonal_counted_as_errors(y_true, y_pred, n_classes):
    counts = confusion_matrix(y_true, y_pred, n_classes)
    tp, fp, fn = np.diag(counts), counts.sum(axis=0), counts.sum(axis=1)
    return np.mean(2 * tp / np.maximum(2 * tp + fp + fn, 1))


@mistake(
    "macro_f1",
    "You look only at the samples of each true class, which hides its false positives. Every "
    "class's F1 is measured on all the samples.",
)
def own_samples_only(y_true, y_pred, n_classes):
    rows = [(y_true[y_true == k] == k, y_pred[y_true == k] == k) for k in range(n_classes)]
    return np.mean([f1_score(true, predicted) for true, predicted in rows])


@mistake("macro_f1", CLASS_LEFT_OUT, edge=True)
def classes_seen_only(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, np.union1d(y_true, y_pred)).mean()


@mistake("macro_f1", CLASS_LEFT_OUT, edge=True)
def true_classes_only(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, np.unique(y_true)).mean()


@mistake("macro_f1", CLASS_LEFT_OUT, edge=True)
def classes_up_to_largest_label(y_true, y_pred, n_classes):
    return per_class(f1_score, y_true, y_pred, range(max(y_true.max(), y_pred.max()) + 1)).mean()


@mistake("macro_f1", CLASS_LEFT_OUT, edge=True)
def zeros_dropped(y_true, y_pred, n_classes):
    f1 = per_class(f1_score, y_true, y_pred, range(n_classes))
    return f1[f1 > 0].mean()


@mistake("macro_f1", "You give an absent class an F1 of 1. In this course it counts 0.", edge=True)
def absent_class_is_perfect(y_true, y_pred, n_classes):
    f1 = per_class(f1_score, y_true, y_pred, range(n_classes))
    return np.where(np.isin(range(n_classes), [y_true, y_pred]), f1, 1).mean()


@mistake("macro_f1", MACRO_UNGUARDED, edge=True)
def macro_rates_nan(y_true, y_pred, n_classes):
    counts = confusion_matrix(y_true, y_pred, n_classes)
    p, r = np.diag(counts) / counts.sum(axis=0), np.diag(counts) / counts.sum(axis=1)
    return np.mean(2 * p * r / (p + r))


@mistake("macro_f1", MACRO_UNGUARDED, edge=True)
def macro_counts_nan(y_true, y_pred, n_classes):
    counts = confusion_matrix(y_true, y_pred, n_classes)
    return np.mean(2 * np.diag(counts) / (counts.sum(axis=0) + counts.sum(axis=1)))


@mistake("macro_f1", MACRO_UNGUARDED, edge=True)
def macro_raises(y_true, y_pred, n_classes):
    total = 0.0
    for k in range(n_classes):
        p, r = precision(y_true == k, y_pred == k), recall(y_true == k, y_pred == k)
        total += 2 * p * r / (p + r)
    return total / n_classes


# roc_curve

BACKWARDS = (
    "Your curve runs backwards, from (1, 1) towards (0, 0). Start with a threshold above every "
    "score, and lower it."
)


@mistake("roc_curve", "You return the true positive rate first. The order is `(fpr, tpr)`.")
def rates_swapped(y_true, scores):
    return rates(y_true, scores, from_infinity(scores))[::-1]


@mistake(
    "roc_curve",
    "Your curve does not start at (0, 0). At the highest score one sample is positive already: "
    "which threshold makes none of them positive?",
)
def origin_missing(y_true, scores):
    return rates(y_true, scores, falling(scores))


@mistake(
    "roc_curve",
    "Your curve stops short of (1, 1): the lowest score never turns positive. A score equal to "
    "the threshold counts as positive.",
)
def end_missing(y_true, scores):
    return rates(y_true, scores, from_infinity(scores)[:-1])


@mistake("roc_curve", BACKWARDS)
def backwards(y_true, scores):
    return rates(y_true, scores, from_infinity(scores)[::-1])


@mistake("roc_curve", BACKWARDS)
def backwards_without_origin(y_true, scores):
    return rates(y_true, scores, np.unique(scores))


@mistake(
    "roc_curve",
    "Between its end points your curve runs backwards. The thresholds should fall from the "
    "highest score, but sorting puts the lowest first.",
)
def backwards_between_the_ends(y_true, scores):
    return with_ends(*rates(y_true, scores, np.unique(scores)))


@mistake(
    "roc_curve",
    "Your samples turn positive from the lowest score up. A falling threshold reaches the highest "
    "score first, so check the direction of your sort or comparison.",
)
def lowest_first(y_true, scores):
    return walk(y_true[np.argsort(scores, kind="stable")])


@mistake("roc_curve", ROW_ORDER)
def labels_not_sorted(y_true, scores):
    return walk(y_true)


@mistake("roc_curve", THRESHOLDS_UNSORTED)
def roc_thresholds_unsorted(y_true, scores):
    return with_ends(*rates(y_true, scores, scores))


@mistake(
    "roc_curve",
    "Your points are in order of false positive rate, but some vertical runs go downwards. "
    "Sorting by that rate alone loses their order: follow the falling threshold.",
)
def sorted_by_fpr_alone(y_true, scores):
    fpr, tpr = rates(y_true, scores, from_infinity(scores)[::-1])
    order = np.argsort(fpr, kind="stable")
    return fpr[order], tpr[order]


@mistake(
    "roc_curve",
    "You divide the counts by the number of all samples, so the curve cannot reach (1, 1). Each "
    "rate is a fraction of one class.",
)
def rates_over_m(y_true, scores):
    tp, fp, fn, tn = sweep(y_true, scores, from_infinity(scores))
    return fp / len(y_true), tp / len(y_true)


@mistake("roc_curve", "These are counts. Turn each into a fraction of its own class.")
def counts_not_rates(y_true, scores):
    tp, fp, fn, tn = sweep(y_true, scores, from_infinity(scores))
    return fp, tp


@mistake(
    "roc_curve",
    "Your denominators have changed places. False positives are a fraction of the negatives, and "
    "true positives a fraction of the positives.",
)
def denominators_swapped(y_true, scores):
    tp, fp, fn, tn = sweep(y_true, scores, from_infinity(scores))
    return fp / (tp + fn), tp / (fp + tn)


@mistake(
    "roc_curve",
    "You divide the false positives by the number of positives. Which class do they really "
    "belong to?",
)
def both_over_positives(y_true, scores):
    tp, fp, fn, tn = sweep(y_true, scores, from_infinity(scores))
    return fp / (tp + fn), tp / (tp + fn)


@mistake(
    "roc_curve",
    "Your first vector is the specificity, the fraction of negatives left alone. The false "
    "positive rate is the fraction wrongly called positive.",
)
def specificity_for_fpr(y_true, scores):
    fpr, tpr = rates(y_true, scores, from_infinity(scores))
    return 1 - fpr, tpr


@mistake(
    "roc_curve",
    "You divide the false positives by the samples predicted positive. The false positive rate "
    "is a fraction of the samples that really are negative.",
)
def fpr_over_predicted(y_true, scores):
    tp, fp, fn, tn = sweep(y_true, scores, from_infinity(scores))
    return fp / np.maximum(tp + fp, 1), tp / (tp + fn)


@mistake("roc_curve", "Your second vector is the precision. The true positive rate is the recall.")
def precision_for_tpr(y_true, scores):
    tp, fp, fn, tn = sweep(y_true, scores, from_infinity(scores))
    return fp / (fp + tn), tp / np.maximum(tp + fp, 1)


@mistake("roc_curve", HARD_LABELS)
def roc_of_labels(y_true, scores):
    return with_ends(*rates(y_true, scores, [0.5]))


@mistake("roc_curve", TIES_ONE_BY_ONE, edge=True)
def roc_ties_in_row_order(y_true, scores):
    return walk(y_true[np.argsort(-scores, kind="stable")])


@mistake("roc_curve", TIES_ONE_BY_ONE, edge=True)
def roc_ties_in_reverse_order(y_true, scores):
    return walk(y_true[np.argsort(scores, kind="stable")[::-1]])


@mistake("roc_curve", TIES_ONE_BY_ONE, edge=True)
def roc_ties_positives_first(y_true, scores):
    return walk(y_true[np.lexsort((y_true, scores))[::-1]])


@mistake("roc_curve", TIES_ONE_BY_ONE, edge=True)
def roc_ties_negatives_first(y_true, scores):
    return walk(y_true[np.lexsort((y_true, -scores))])


@mistake("roc_curve", FIXED_GRID, edge=True)
def roc_grid(y_true, scores):
    return rates(y_true, scores, np.linspace(1, 0, 101))


@mistake("roc_curve", FIXED_GRID, edge=True)
def roc_grid_with_ends(y_true, scores):
    return with_ends(*rates(y_true, scores, np.linspace(1, 0, 101)))


@mistake("roc_curve", CLOSE_SCORES, edge=True)
def roc_grid_over_range(y_true, scores):
    return with_ends(*rates(y_true, scores, np.linspace(scores.max(), scores.min(), 100)))


@mistake(
    "roc_curve",
    "Your first threshold is above every probability but not above every score, so the curve "
    "does not start at (0, 0). Scores can be any real numbers.",
    edge=True,
)
def starts_just_above_one(y_true, scores):
    return rates(y_true, scores, np.append(1.01, falling(scores)))


@mistake("roc_curve", INTEGER_BUFFER, edge=True)
def roc_integer_buffer(y_true, scores):
    thresholds = falling(scores)
    fpr, tpr = np.zeros_like(thresholds), np.zeros_like(thresholds)
    fpr[:], tpr[:] = rates(y_true, scores, thresholds)
    return np.append(0, fpr), np.append(0, tpr)


@mistake("roc_curve", SQUASHED, edge=True)
def roc_of_squashed_scores(y_true, scores):
    squashed = 1 / (1 + np.exp(-scores))
    return rates(y_true, squashed, from_infinity(squashed))


@mistake("roc_curve", CLOSE_SCORES, edge=True)
def rounded_to_eight_places(y_true, scores):
    scores = scores.round(8)
    return rates(y_true, scores, from_infinity(scores))


# roc_auc

COMPLEMENT = (
    "You get 1 minus the area. Either the axes are exchanged (tpr is the height, fpr the width), "
    "or you rank the scores or the classes the wrong way round."
)
EQUAL_WIDTHS = (
    "You treat all the steps of the curve as equally wide. A step's width is its change in false "
    "positive rate, which is 0 for a vertical one."
)


@mistake("roc_auc", COMPLEMENT)
def axes_exchanged(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapezoid(fpr, tpr)


@mistake("roc_auc", COMPLEMENT)
def auc_sorted_ascending(y_true, scores):
    return area(*walk(y_true[np.argsort(scores, kind="stable")]))


@mistake(
    "roc_auc",
    "Your area is negative: the widths are measured from right to left. The false positive rate "
    "should rise along the curve.",
)
def negative_area(y_true, scores):
    return area(*rates(y_true, scores, from_infinity(scores)[::-1]))


@mistake("roc_auc", EQUAL_WIDTHS)
def unit_widths(y_true, scores):
    return np.trapezoid(roc_curve(y_true, scores)[1])


@mistake("roc_auc", EQUAL_WIDTHS)
def equal_widths(y_true, scores):
    tpr = roc_curve(y_true, scores)[1]
    return np.trapezoid(tpr, dx=1 / (len(tpr) - 1))


@mistake("roc_auc", EQUAL_WIDTHS)
def equal_widths_by_points(y_true, scores):
    tpr = roc_curve(y_true, scores)[1]
    return np.trapezoid(tpr, dx=1 / len(tpr))


@mistake("roc_auc", EQUAL_WIDTHS)
def mean_height(y_true, scores):
    return np.mean(roc_curve(y_true, scores)[1])


@mistake(
    "roc_auc",
    "Your area is twice too large. A trapezoid's height is the mean of its two sides, not their "
    "sum.",
)
def half_missing(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]))


@mistake(
    "roc_auc",
    "You use the result of `argsort` as ranks. It tells which sample comes at each place, not "
    "which place each sample has.",
)
def argsort_as_ranks(y_true, scores):
    return area_from_ranks(y_true, np.argsort(scores, kind="stable") + 1)


@mistake(
    "roc_auc",
    "Your area is too small by 1 over the number of negatives, as happens when ranks start at 0 "
    "in a formula that counts them from 1.",
)
def ranks_from_zero(y_true, scores):
    return area_from_ranks(y_true, np.argsort(np.argsort(scores, kind="stable")))


@mistake(
    "roc_auc",
    "You divide by the square of the number of samples, or each rate by all the samples. Only "
    "pairs of one positive and one negative count.",
)
def auc_over_m_squared(y_true, scores):
    return np.sum(np.heaviside(margins(y_true, scores), 0.5)) / len(y_true) ** 2


@mistake(
    "roc_auc",
    "You divide the winning pairs by the number of samples. How many pairs of one positive and "
    "one negative are there?",
)
def auc_over_m(y_true, scores):
    return np.sum(np.heaviside(margins(y_true, scores), 0.5)) / len(y_true)


@mistake("roc_auc", "This is the number of pairs that the positive wins. Return their fraction.")
def pairs_counted(y_true, scores):
    return np.sum(np.heaviside(margins(y_true, scores), 0.5))


@mistake("roc_auc", HARD_LABELS)
def auc_of_labels(y_true, scores):
    return area(*with_ends(*rates(y_true, scores, [0.5])))


@mistake("roc_auc", ROW_ORDER)
def auc_not_sorted(y_true, scores):
    return area(*walk(y_true))


@mistake(
    "roc_auc",
    "You turn an area below 0.5 into one above it. A model that ranks negatives over positives "
    "really does score below 0.5.",
)
def never_below_half(y_true, scores):
    auc = area(*roc_curve(y_true, scores))
    return max(auc, 1 - auc)


@mistake(
    "roc_auc",
    "The last step of the curve is missing from your area. Check that you go all the way to "
    "(1, 1).",
)
def last_step_missing(y_true, scores):
    return area(*rates(y_true, scores, from_infinity(scores)[:-1]))


@mistake(
    "roc_auc",
    "A positive and a negative with equal scores get no credit from you. They count half: the "
    "shape under a diagonal step is a trapezoid, not a rectangle.",
    edge=True,
)
def ties_lose(y_true, scores):
    return np.mean(margins(y_true, scores) > 0)


@mistake(
    "roc_auc",
    "A positive and a negative with equal scores get full credit from you. They count half: the "
    "shape under a diagonal step is a trapezoid, not a rectangle.",
    edge=True,
)
def ties_win(y_true, scores):
    return np.mean(margins(y_true, scores) >= 0)


TIES_BY_ROW_ORDER = (
    "With equal scores your area depends on the order of the rows, because you take them one at "
    "a time. A tied pair counts half, whichever comes first."
)


@mistake("roc_auc", TIES_BY_ROW_ORDER, edge=True)
def auc_ties_in_row_order(y_true, scores):
    return area(*walk(y_true[np.argsort(-scores, kind="stable")]))


@mistake("roc_auc", TIES_BY_ROW_ORDER, edge=True)
def tied_ranks_not_averaged(y_true, scores):
    return area_from_ranks(y_true, np.argsort(np.argsort(scores, kind="stable")) + 1)


@mistake(
    "roc_auc",
    "The first step of the curve is missing from your area, which shows when the highest score is "
    "tied across the classes. Start from (0, 0).",
    edge=True,
)
def auc_origin_missing(y_true, scores):
    return area(*rates(y_true, scores, falling(scores)))


@mistake("roc_auc", FIXED_GRID, edge=True)
def auc_grid(y_true, scores):
    return area(*rates(y_true, scores, np.linspace(1, 0, 101)))


@mistake("roc_auc", FIXED_GRID, edge=True)
def auc_grid_with_ends(y_true, scores):
    return area(*with_ends(*rates(y_true, scores, np.linspace(1, 0, 101))))


@mistake("roc_auc", CLOSE_SCORES, edge=True)
def auc_rounded_scores(y_true, scores):
    return area(*roc_curve(y_true, scores.round(4)))


@mistake("roc_auc", SQUASHED, edge=True)
def auc_of_squashed_scores(y_true, scores):
    return area(*roc_curve(y_true, 1 / (1 + np.exp(-scores))))


# precision_recall_curve

END_POINT = (
    "You add an end point at recall 0, as scikit-learn does. This course has one point for each "
    "distinct score, and no other."
)
REPEATED_THRESHOLD = (
    "A score that appears twice gives you two points. Each distinct score is a threshold once, "
    "and all the samples that have it turn positive together."
)


@mistake(
    "precision_recall_curve",
    "Precision and recall have changed places. The order is `(precision, recall, thresholds)`, "
    "and precision is the one that divides by the samples predicted positive.",
)
def recall_first(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return r, p, thresholds


@mistake(
    "precision_recall_curve",
    "Your points start from the lowest score, which is scikit-learn's order. In this course the "
    "highest comes first.",
)
def rising_thresholds(y_true, scores):
    return points(y_true, scores, np.unique(scores))


@mistake(
    "precision_recall_curve",
    "This is scikit-learn's layout: lowest score first, and an added end point. In this course "
    "the highest score comes first and no point is added.",
)
def scikit_learn_layout(y_true, scores):
    p, r, thresholds = points(y_true, scores, np.unique(scores))
    return np.append(p, 1), np.append(r, 0), thresholds


@mistake("precision_recall_curve", END_POINT)
def end_point_first(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return np.append(1, p), np.append(0, r), thresholds


@mistake("precision_recall_curve", END_POINT)
def end_point_last(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return np.append(p, 1), np.append(r, 0), thresholds


@mistake("precision_recall_curve", END_POINT)
def end_point_at_infinity(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return np.append(1, p), np.append(0, r), np.append(np.inf, thresholds)


@mistake("precision_recall_curve", END_POINT)
def threshold_at_infinity(y_true, scores):
    return points(y_true, scores, from_infinity(scores))


@mistake(
    "precision_recall_curve",
    "Each of your points leaves out the sample whose score equals the threshold. In this course "
    "that sample is positive.",
)
def strictly_greater(y_true, scores):
    thresholds = falling(scores)
    p = [precision(y_true, scores > threshold) for threshold in thresholds]
    r = [recall(y_true, scores > threshold) for threshold in thresholds]
    return p, r, thresholds


@mistake(
    "precision_recall_curve",
    "Your thresholds run from lowest to highest, the opposite way to your precision and recall. "
    "All three start from the highest score.",
)
def thresholds_out_of_step(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return p, r, thresholds[::-1]


@mistake(
    "precision_recall_curve",
    "Your samples turn positive from the lowest score up. A falling threshold reaches the highest "
    "score first, so check the direction of your sort.",
)
def counted_from_lowest(y_true, scores):
    return running_points(y_true, scores, np.argsort(scores, kind="stable"))


@mistake("precision_recall_curve", THRESHOLDS_UNSORTED)
def pr_thresholds_unsorted(y_true, scores):
    return points(y_true, scores, scores)


@mistake("precision_recall_curve", ROW_ORDER)
def scores_sorted_alone(y_true, scores):
    return running_points(y_true, np.sort(scores)[::-1], np.arange(len(scores)))


@mistake(
    "precision_recall_curve",
    "Your recall divides by the number of all samples, so it never reaches 1. It is a fraction of "
    "the positives.",
)
def pr_recall_over_m(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return p, r * np.mean(y_true), thresholds


@mistake(
    "precision_recall_curve",
    "Your precision divides by the number of all samples. It is a fraction of those predicted "
    "positive, and that number grows as the threshold falls.",
)
def pr_precision_over_m(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return r * np.mean(y_true), r, thresholds


@mistake(
    "precision_recall_curve",
    "You stop once recall reaches 1. The lower scores each have a point too.",
)
def stops_at_full_recall(y_true, scores):
    thresholds = falling(scores)
    return points(y_true, scores, thresholds[thresholds >= scores[y_true == 1].min()])


@mistake(
    "precision_recall_curve",
    "The point for the lowest score is missing. Check how you treat the end of the sorted scores.",
)
def lowest_score_missing(y_true, scores):
    return points(y_true, scores, falling(scores)[:-1])


@mistake(
    "precision_recall_curve",
    "You smooth the precision so that it never rises, as some benchmarks do. This course wants "
    "the plain precision at each threshold.",
)
def interpolated(y_true, scores):
    p, r, thresholds = points(y_true, scores, falling(scores))
    return np.maximum.accumulate(p[::-1])[::-1], r, thresholds


@mistake(
    "precision_recall_curve",
    "Your thresholds are a fixed grid. They should be the distinct scores themselves.",
)
def pr_grid(y_true, scores):
    return points(y_true, scores, np.linspace(1, 0, 101))


@mistake("precision_recall_curve", REPEATED_THRESHOLD, edge=True)
def thresholds_repeated(y_true, scores):
    return points(y_true, scores, np.sort(scores)[::-1])


@mistake("precision_recall_curve", REPEATED_THRESHOLD, edge=True)
def pr_ties_in_row_order(y_true, scores):
    return running_points(y_true, scores, np.argsort(-scores, kind="stable"))


@mistake("precision_recall_curve", REPEATED_THRESHOLD, edge=True)
def pr_ties_in_reverse_order(y_true, scores):
    return running_points(y_true, scores, np.argsort(scores, kind="stable")[::-1])


@mistake("precision_recall_curve", REPEATED_THRESHOLD, edge=True)
def pr_ties_positives_first(y_true, scores):
    return running_points(y_true, scores, np.lexsort((y_true, scores))[::-1])


FIRST_OF_A_TIE = (
    "Where scores are equal you measure after the first of those samples. They all turn positive "
    "together, so measure after the last."
)


def first_of_each_run(p, r, thresholds):
    starts_run = np.append(True, thresholds[1:] != thresholds[:-1])
    return p[starts_run], r[starts_run], thresholds[starts_run]


@mistake("precision_recall_curve", FIRST_OF_A_TIE, edge=True)
def first_tied_row(y_true, scores):
    return first_of_each_run(*running_points(y_true, scores, np.argsort(-scores, kind="stable")))


@mistake("precision_recall_curve", FIRST_OF_A_TIE, edge=True)
def last_tied_row(y_true, scores):
    order = np.argsort(scores, kind="stable")[::-1]
    return first_of_each_run(*running_points(y_true, scores, order))


@mistake("precision_recall_curve", CLOSE_SCORES, edge=True)
def pr_rounded_scores(y_true, scores):
    return points(y_true, scores.round(4), falling(scores.round(4)))


@mistake("precision_recall_curve", INTEGER_BUFFER, edge=True)
def pr_integer_buffer(y_true, scores):
    thresholds = falling(scores)
    p, r = np.zeros_like(thresholds), np.zeros_like(thresholds)
    p[:], r[:], _ = points(y_true, scores, thresholds)
    return p, r, thresholds


# best_threshold

LOWEST_SCORE = (
    "Your threshold makes every sample positive, whatever the labels. Check that you compare F1, "
    "not recall, and that you remember the best value so far."
)


@mistake(
    "best_threshold",
    "Your threshold has the highest accuracy. The exercise asks for the highest F1, which gives "
    "no credit for true negatives.",
)
def best_accuracy(y_true, scores):
    return best_by(accuracy, y_true, scores, falling(scores))


@mistake(
    "best_threshold",
    "Your threshold has the largest gap between the true and false positive rates (Youden's "
    "index). The exercise asks for the highest F1.",
)
def best_youden(y_true, scores):
    fpr, tpr = rates(y_true, scores, falling(scores))
    return falling(scores)[np.argmax(tpr - fpr)]


@mistake(
    "best_threshold",
    "Your threshold has the highest sum of precision and recall. F1 is their harmonic mean, which "
    "can peak somewhere else.",
)
def best_sum(y_true, scores):
    p, r, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[np.argmax(p + r)]


@mistake(
    "best_threshold",
    "Your threshold is where precision and recall are closest. F1 need not peak there: work it "
    "out at every threshold.",
)
def break_even(y_true, scores):
    p, r, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[np.argmin(np.abs(p - r))]


@mistake(
    "best_threshold",
    "You return the highest score, where precision is best but recall and F1 are poor. Check that "
    "you compare F1, and try every threshold before returning.",
)
def best_precision(y_true, scores):
    return best_by(precision, y_true, scores, falling(scores))


@mistake(
    "best_threshold",
    "Your threshold is the highest one that finds every positive. That is best for recall, but F1 "
    "weighs precision too.",
)
def best_recall(y_true, scores):
    return best_by(recall, y_true, scores, falling(scores))


@mistake("best_threshold", LOWEST_SCORE)
def best_never_updated(y_true, scores):
    best_f1, best = 0.0, None
    for threshold in falling(scores):
        if f1_score(y_true, scores >= threshold) > best_f1:
            best = threshold
    return best


@mistake("best_threshold", "Your threshold has the lowest F1. A higher F1 is better.")
def lowest_f1(y_true, scores):
    return falling(scores)[np.argmin(measured(f1_score, y_true, scores, falling(scores)))]


@mistake("best_threshold", "You return the highest F1 itself. Return the threshold that gives it.")
def returns_f1(y_true, scores):
    return measured(f1_score, y_true, scores, falling(scores)).max()


@mistake("best_threshold", "You return two values. Return the threshold alone, without its F1.")
def returns_f1_too(y_true, scores):
    f1 = measured(f1_score, y_true, scores, falling(scores))
    return falling(scores)[np.argmax(f1)], f1.max()


POSITION = "You return the position of the best threshold. Return the threshold at that position."


@mistake("best_threshold", POSITION)
def returns_position(y_true, scores):
    return np.argmax(measured(f1_score, y_true, scores, falling(scores)))


@mistake("best_threshold", POSITION)
def returns_position_from_lowest(y_true, scores):
    return np.argmax(measured(f1_score, y_true, scores, np.unique(scores)))


@mistake(
    "best_threshold",
    "Your threshold is one score too low, as happens when only scores strictly above it count. In "
    "this course a score equal to the threshold is positive.",
)
def best_strictly_greater(y_true, scores):
    thresholds = falling(scores)
    return thresholds[np.argmax([f1_score(y_true, scores > t) for t in thresholds])]


@mistake(
    "best_threshold",
    "Your threshold is one score too high, so it leaves out the last sample that should be "
    "positive. Check that your F1 values and thresholds line up.",
)
def one_score_too_high(y_true, scores):
    thresholds = falling(scores)
    return thresholds[np.argmax(measured(f1_score, y_true, scores, thresholds)) - 1]


@mistake(
    "best_threshold",
    "You find the best position among the sorted thresholds, then look it up in the unsorted "
    "scores. Use it on the array that it came from.",
)
def position_in_unsorted_scores(y_true, scores):
    return scores[np.argmax(measured(f1_score, y_true, scores, falling(scores)))]


@mistake(
    "best_threshold",
    "Your F1 values and your thresholds run in opposite directions, so the best position picks "
    "the wrong threshold.",
)
def position_from_the_other_end(y_true, scores):
    return np.unique(scores)[np.argmax(measured(f1_score, y_true, scores, falling(scores)))]


@mistake(
    "best_threshold",
    "Your threshold stops just above the first negative, where precision is highest. F1 can dip "
    "there and then climb higher, so compare it at every threshold.",
)
def first_peak(y_true, scores):
    best_f1, best = -1.0, None
    for threshold in falling(scores):
        f1 = f1_score(y_true, scores >= threshold)
        if f1 < best_f1:
            break
        best_f1, best = f1, threshold
    return best


@mistake(
    "best_threshold",
    "When the highest score belongs to a negative, precision and recall are both 0 there, and "
    "their F1 is 0 / 0. It should be 0: `argmax` takes a NaN for the largest value.",
    edge=True,
)
def nan_wins(y_true, scores):
    p, r, thresholds = precision_recall_curve(y_true, scores)
    return thresholds[np.argmax(2 * p * r / (p + r))]


@mistake("best_threshold", FIXED_GRID, edge=True)
def best_on_grid(y_true, scores):
    return best_by(f1_score, y_true, scores, np.linspace(0, 1, 101))


@mistake("best_threshold", CLOSE_SCORES, edge=True)
def best_on_grid_over_range(y_true, scores):
    return best_by(f1_score, y_true, scores, np.linspace(scores.min(), scores.max(), 100))


@mistake(
    "best_threshold",
    "You never try making every sample positive, which can be best. A threshold between two "
    "scores cannot do it.",
    edge=True,
)
def midpoints_only(y_true, scores):
    distinct = falling(scores)
    return best_by(f1_score, y_true, scores, (distinct[1:] + distinct[:-1]) / 2)


def best_running_f1(y_true, scores, order):
    f1 = 2 * np.cumsum(y_true[order]) / (np.arange(1, len(order) + 1) + np.sum(y_true))
    return scores[order][np.argmax(f1)]


@mistake("best_threshold", TIES_ONE_BY_ONE, edge=True)
def best_ties_in_row_order(y_true, scores):
    return best_running_f1(y_true, scores, np.argsort(-scores, kind="stable"))


@mistake("best_threshold", TIES_ONE_BY_ONE, edge=True)
def best_ties_in_reverse_order(y_true, scores):
    return best_running_f1(y_true, scores, np.argsort(scores, kind="stable")[::-1])


@mistake("best_threshold", TIES_ONE_BY_ONE, edge=True)
def best_ties_positives_first(y_true, scores):
    return best_running_f1(y_true, scores, np.lexsort((y_true, scores))[::-1])


@mistake(
    "best_threshold",
    "When several thresholds share the highest F1 you return one between them, where F1 is lower. "
    "Return any one of the best.",
    edge=True,
)
def mean_of_the_best(y_true, scores):
    f1 = measured(f1_score, y_true, scores, falling(scores))
    return falling(scores)[np.isclose(f1, f1.max())].mean()


@mistake(
    "best_threshold",
    "When several thresholds share the highest F1 you return them all. Return any one of them.",
    edge=True,
)
def all_of_the_best(y_true, scores):
    f1 = measured(f1_score, y_true, scores, falling(scores))
    return falling(scores)[np.isclose(f1, f1.max())]
