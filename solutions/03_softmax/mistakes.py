"""Wrong answers to 03_softmax, each with the sentence that names it."""

import math

import numpy as np
from exercise import (
    categorical_cross_entropy,
    one_hot,
    sigmoid,
    softmax,
    softmax_gradient,
    softmax_loss,
)

from logitlab.suite import mistake

# Sentences for mistakes that take several forms, or that occur in several exercises.
SQUEEZED = (
    "With a single sample your result loses an axis, as np.squeeze makes it do. An axis of "
    "length 1 still belongs to the shape."
)
STOPS_AT_REST = (
    "You stop early, once the gradient is tiny or the weights stand still. Here you take all "
    "n_steps steps, whatever happens."
)
RATE_LOWERED = (
    "You lower the learning rate when the loss rises. That can help in practice, but here every "
    "step uses the lr that you are given."
)
INTEGER_MASK = (
    "You index P with Y as if it were a mask. Only booleans make a mask: integers 0 and 1 pick "
    "rows 0 and 1, and floats cannot index at all. Compare Y with 1 first."
)
M_TIMES_THE_LOSS = (
    "Your loss is m times too large. Is it a sum, where this course uses the mean? Or does an "
    "(m, 1) column minus an (m,) vector broadcast to (m, m) before you add it up?"
)
SIGMOID_OVERFLOW = (
    "Your sigmoid gives NaN at a very large score, where it divides infinity by infinity. Which "
    "form of it keeps the exponential out of the numerator there?"
)
WHOLE_COLUMNS = (
    "Every row has a 1 for every label in y. Each row should get only its own label: a slice with "
    "y selects whole columns, and a list multiplied by m repeats one shared row."
)
CLASSES_FROM_LABELS = (
    "You take the classes from the labels that occur in y, but some may be absent. Which argument "
    "says how many classes there are?"
)
WHOLE_MATRIX = (
    "Your whole matrix sums to 1. Each row is a sample of its own and must sum to 1: which axis "
    "should the sum run along?"
)
DOWN_COLUMNS = (
    "Your columns sum to 1, but this course puts one sample in each row. Normalise along the last "
    "axis."
)
DROPPED_AXIS = (
    "A row's maximum or sum has lost its axis, so it lines up with the columns and not with its "
    "own row. Think about keepdims."
)
OVERFLOW = (
    "The exponential overflows or underflows at large scores. Shift each row so that its largest "
    "score is 0, before exponentiating."
)
WRONG_SHIFT = (
    "Your shift fails when one row holds both 1000 and -1000. Only the row's maximum leaves no "
    "positive exponent."
)
ONE_MAXIMUM = (
    "You shift by one maximum for the whole matrix, so a row far below it underflows to all "
    "zeros. Each row needs its own maximum."
)
LOSS_SUMMED = (
    "Your loss is summed over the samples. This course uses the mean: what should you divide by?"
)
LOSS_ALL_ENTRIES = (
    "You average over all m times K entries, so the loss is K times too small. Add over the "
    "classes, and average over the samples only."
)
LOSS_BY_CLASSES = (
    "You divide by the number of classes. The loss is a mean over the samples: which axis counts "
    "those?"
)
LOSS_SIGN = (
    "Your loss has the wrong sign. The log of a probability is negative, so exactly one minus is "
    "needed."
)
LOSS_BASE_2 = (
    "You use logarithms to base 2, which measure in bits. This course uses natural logarithms."
)
LOSS_VECTOR = (
    "You return one loss for each sample. The result should be a single number, their mean."
)
LOSS_BLOCK = (
    "You pair every sample with every sample's label, an m by m block. Each row needs only its "
    "own label: check your indexing or your product."
)
LOSS_BINARY = (
    "You add a binary cross-entropy for every class. With softmax only the true class's "
    "probability is scored: there is no term in 1 minus p."
)
LOSS_LARGEST = (
    "You score the most probable class of each row. The loss asks how probable the true class is."
)
LOSS_NO_LOG = "The logarithm is missing: you average the true classes' probabilities themselves."
LOSS_LOG_LAST = (
    "You take the log after combining the samples' probabilities. Take each sample's log first, "
    "then the mean."
)
LOSS_ALL_CLASSES = (
    "Every class's log-probability counts in your loss, so the labels play no part. Only the true "
    "class should count."
)
LOSS_SQUARED = (
    "This is a squared error. Cross-entropy is minus the log of the true class's probability."
)
LOSS_AS_ONE_HOT = (
    "You multiply by the integer labels as if they were one-hot rows. A label says which column "
    "to pick; it is not a weight."
)
LARGE_EPSILON = "Your epsilon is large enough to change the loss. Keep it between 1e-15 and 1e-7."
UNGUARDED_LOG = (
    "A probability of 0 reaches your logarithm. That gives minus infinity, and 0 times it is NaN: "
    "keep the probabilities a tiny epsilon above 0."
)
THROUGH_PROBABILITIES = (
    "You take the log of a probability, which underflows to 0 when a class is far behind; an "
    "epsilon only caps the loss. Simplify the log of the softmax on paper, and work from the "
    "scores."
)
NO_BIAS = (
    "Your scores leave out the bias b. Each class's score is a weighted sum plus that class's bias."
)
BIAS_PER_FEATURE = (
    "The bias is added once for each feature. It belongs in each score only once, outside the sum."
)
BIAS_SUBTRACTED = "You subtract the bias. In this course it is added to the scores."
W_TRANSPOSED = (
    "You use W as if each row were a class. In this course W is (n, K), with one column for each "
    "class."
)
FROM_ONE = (
    "Each label is matched with the class before it. In this course classes are numbered from 0."
)
SIGMOID_FOR_SOFTMAX = (
    "You put each score through a sigmoid on its own. In softmax regression the classes share one "
    "total probability."
)
NO_LABELS = (
    "The labels are not subtracted in your gradient. The residual is the predicted probability "
    "minus the 0/1 target."
)
NOT_AVERAGED = (
    "Your gradient is m times too large: the loss is a mean over the samples, so its gradient is "
    "one too."
)
DW_SUMMED = (
    "The gradient of the weights is summed over the samples, though the bias's is averaged. Both "
    "need the division by m."
)
DB_SUMMED = (
    "The gradient of the bias is summed over the samples, though the weights' is averaged. Both "
    "need the division by m."
)
BY_FEATURES = (
    "You divide the gradient by the number of features. The mean is over the samples: which axis "
    "of X counts those?"
)
BY_CLASSES = "You divide the gradient by the number of classes. The mean is over the samples."
ALL_ENTRIES = (
    "Your gradient is K times too small. Divide by the number of samples, not by the number of "
    "entries in the residual matrix."
)
LABEL_INSIDE = (
    "You subtract the labels from the scores, before they become probabilities. Check your "
    "brackets: the probabilities come first."
)
ELEMENTWISE = (
    "You multiply X and the residuals entry by entry. Each weight's gradient adds up over the "
    "samples, which takes a matrix product."
)
NO_TRANSPOSE = (
    "X is not transposed in the product with the residuals. The sum runs over samples, so the two "
    "sample axes must meet."
)
SAMPLE_INDEX = (
    "You add each term to the gradient at the sample's index. The rows of W belong to features: "
    "check which loop variable indexes it."
)
LAST_SAMPLE = (
    "Only the last sample reaches your gradient. Is the accumulation outside the loop, or does it "
    "overwrite the total?"
)
NO_FEATURE = (
    "The gradient of the weights lacks the feature as a factor, so every feature gets the bias's "
    "gradient. How much does a score move when its weight does?"
)
EXTRA_DERIVATIVE = (
    "Your residuals carry an extra factor p(1 - p). The logarithm in the loss cancels the "
    "derivative of the probabilities: see the lesson's derivation."
)
FACTOR_2 = (
    "Your gradient is twice too large. The 2 comes from squared error; cross-entropy has none."
)
RAW_SCORES = (
    "Your residuals use the raw scores. Turn the scores into probabilities before subtracting the "
    "labels."
)
HARD_RESIDUALS = (
    "Your residuals use hard 0/1 predictions, as the perceptron does. The gradient needs the "
    "probabilities themselves."
)
RAW_LABELS = (
    "You subtract the class numbers themselves from the probabilities. Each class needs its own "
    "0/1 targets."
)
ONE_BIAS = (
    "Your bias gradient is averaged over the classes as well as the samples. Each class has its "
    "own bias: average down the columns only."
)
INTERCEPT_COLUMN = (
    "Your parameters have an extra row for an intercept column, but the X that they meet has no "
    "such column. This course keeps b apart from W, so none is needed."
)
CLIMBS = (
    "Your steps go uphill. The residual is prediction minus target, and the gradient is "
    "subtracted: one of the two is reversed."
)
M_STEPS = "You take one step for each sample. The number of steps is n_steps."
STEP_SHORT = "You take one step too few. Check where your loop starts and ends."
STEP_OVER = "You take one step too many. Check where your loop starts and ends."
ONE_STEP = (
    "Training stops after the first step. Is the return inside the loop, or the update outside it?"
)
NO_RATE = "The learning rate is not used: each step subtracts the whole gradient."
BIAS_NO_RATE = "The bias's step is not multiplied by the learning rate. W and b use the same one."
BIAS_FROZEN = (
    "Your bias stays at 0. Each class's bias should take a step whenever W does, by the mean "
    "residual of that class alone."
)
SEQUENTIAL = (
    "You compute the bias's gradient after the weights have moved. Take both gradients at the "
    "same point, then update both."
)
STALE_GRADIENT = (
    "The gradient is computed once and reused. It changes with the parameters, so it belongs "
    "inside the loop."
)
STOCHASTIC = (
    "You update after each sample. Here training is full-batch: one step on the mean gradient of "
    "all the samples."
)
NOT_ZEROS = (
    "Your parameters do not start from zeros. Random or other starts are common elsewhere, but "
    "this course starts W and b at 0."
)
INTEGER_PARAMETERS = (
    "Your parameters take their type from X, so with integer features they are cut to whole "
    "numbers. Make them floats."
)
W_BY_ROWS = (
    "Your W has one row for each class, as in scikit-learn. In this course it is (n, K), with one "
    "column for each class."
)
CLIPPED_SCORES = (
    "Clipping makes different large scores equal, which changes the probabilities. Shifting a row "
    "changes none of them."
)
SHIFT_OUTSIDE = (
    "You subtract the maximum after exponentiating. The shift cancels only when it is applied to "
    "the scores, inside the exponential."
)
HALF_SHIFTED = (
    "Only one of your numerator and denominator is shifted, so the shift does not cancel. Both "
    "need the same exponentials."
)
RAW_NUMERATOR = (
    "Your numerator holds the scores themselves. It needs the same exponentials that the "
    "denominator adds up."
)
RAW_DENOMINATOR = (
    "Your denominator adds up the scores themselves. Exponentiate each one first, then add."
)
NO_EXPONENTIAL = (
    "You divide the scores by their total without exponentiating. The exponential is what makes "
    "every probability positive."
)
ONE_PLUS = (
    "Your denominator has an extra 1, as the sigmoid's does. In softmax it is only the sum of the "
    "exponentials."
)
SHIFT_ONE_TERM = (
    "Only one of the two terms of your loss is shifted by the maximum, so the shift does not "
    "cancel. Shift both, or add the maximum back."
)
BIAS_ALONG_ROWS = (
    "Your db adds the residuals along each row, where they always cancel. A class's bias collects "
    "the residuals down its column."
)


# sigmoid


@mistake(
    "sigmoid",
    "Your result is 1 plus an exponential. Division binds more tightly than addition: bracket the "
    "whole denominator.",
)
def sigmoid_unbracketed(z):
    return 1 / 1 + np.exp(-z)


@mistake("sigmoid", "Your sigmoid falls where it should rise. Check the sign in the exponent.")
def sigmoid_mirrored(z):
    return 1 / (1 + np.exp(z))


@mistake("sigmoid", SIGMOID_OVERFLOW, edge=True)
def sigmoid_exponential_on_top(z):
    return np.exp(z) / (1 + np.exp(z))


@mistake("sigmoid", SIGMOID_OVERFLOW, edge=True)
def sigmoid_branches_exchanged(z):
    return np.where(z >= 0, np.exp(z) / (1 + np.exp(z)), 1 / (1 + np.exp(-z)))


@mistake(
    "sigmoid",
    "A Python if needs one truth value, but z may be a whole array. Choose entry by entry, or use "
    "a formula with no branches.",
)
def sigmoid_python_if(z):
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))


@mistake(
    "sigmoid",
    "Your sigmoid takes only a single number, as math.exp does. NumPy's functions take arrays too.",
)
def sigmoid_scalar_only(z):
    return 1 / (1 + math.exp(-z))


@mistake("sigmoid", "A score of exactly 0 is in neither of your cases. Its sigmoid is 0.5.")
def sigmoid_strict_masks(z):
    return np.where(z != 0, 1 / (1 + np.exp(-z)), 0)


@mistake("sigmoid", "This is a hard step from 0 to 1. The sigmoid rises smoothly between them.")
def sigmoid_hard_step(z):
    return np.where(z >= 0, 1.0, 0.0)


@mistake(
    "sigmoid", "You clip the scores so tightly that ordinary values change. No clipping is needed."
)
def sigmoid_clipped(z):
    return 1 / (1 + np.exp(-np.clip(z, -10, 10)))


@mistake("sigmoid", "Your sigmoid is rounded. Return it at full precision.")
def sigmoid_rounded(z):
    return np.round(1 / (1 + np.exp(-z)), 3)


@mistake(
    "sigmoid",
    "Your sigmoid overwrites the caller's z, because *= works in place. Make a new array.",
    edge=True,
)
def sigmoid_in_place(z):
    z *= -1
    return 1 / (1 + np.exp(z))


# one_hot


@mistake(
    "one_hot",
    "Your result has one row for each class. This course puts one sample in each row, so the "
    "shape is (m, n_classes).",
)
def one_hot_transposed(y, n_classes):
    return np.eye(n_classes)[:, y]


@mistake(
    "one_hot",
    "Your two indices are exchanged. The sample chooses the row, and its label chooses the column.",
)
def one_hot_indices_exchanged(y, n_classes):
    Y = np.zeros((len(y), n_classes))
    Y[y, np.arange(len(y))] = 1
    return Y


@mistake("one_hot", FROM_ONE)
def one_hot_from_one(y, n_classes):
    return np.eye(n_classes)[y - 1]


@mistake("one_hot", WHOLE_COLUMNS)
def one_hot_whole_columns(y, n_classes):
    Y = np.zeros((len(y), n_classes))
    Y[:, y] = 1
    return Y


@mistake("one_hot", WHOLE_COLUMNS)
def one_hot_shared_row(y, n_classes):
    rows = [[0] * n_classes] * len(y)
    for i, label in enumerate(y):
        rows[i][label] = 1
    return np.array(rows)


@mistake(
    "one_hot",
    "Indexing with y alone selects whole rows. To set one entry in each row, give a row index and "
    "a column index.",
)
def one_hot_whole_rows(y, n_classes):
    Y = np.zeros((len(y), n_classes))
    Y[y] = 1
    return Y


@mistake(
    "one_hot",
    "You store the label itself in its column. The column already says which class it is, so the "
    "entry is 1.",
)
def one_hot_label_as_value(y, n_classes):
    return np.eye(n_classes)[y] * y[:, None]


@mistake("one_hot", "You mark the other classes with -1. This course uses 0.")
def one_hot_signs(y, n_classes):
    return 2 * np.eye(n_classes)[y] - 1


@mistake("one_hot", "Your zeros and ones are exchanged: only the label's column should hold a 1.")
def one_hot_inverted(y, n_classes):
    return 1 - np.eye(n_classes)[y]


@mistake(
    "one_hot", "Your columns run from the last class to the first. Column k belongs to class k."
)
def one_hot_reversed(y, n_classes):
    return np.eye(n_classes)[y, ::-1]


@mistake(
    "one_hot",
    "You drop the column of class 0, as dummy coding does. Softmax needs a column for every class.",
)
def one_hot_first_dropped(y, n_classes):
    return np.eye(n_classes)[y, 1:]


@mistake(
    "one_hot",
    "You have one column too many. n_classes is the count of classes, not the highest label.",
)
def one_hot_extra_column(y, n_classes):
    return np.eye(n_classes + 1)[y]


@mistake("one_hot", "Only the first row gets its 1. Is the return inside the loop?")
def one_hot_first_row_only(y, n_classes):
    Y = np.zeros((len(y), n_classes))
    Y[0, y[0]] = 1
    return Y


@mistake(
    "one_hot",
    "You number the classes in the order in which they appear in y. A label is already the number "
    "of its column.",
)
def one_hot_by_appearance(y, n_classes):
    order = list(dict.fromkeys(y))
    return np.eye(n_classes)[[order.index(label) for label in y]]


@mistake("one_hot", CLASSES_FROM_LABELS, edge=True)
def one_hot_highest_label(y, n_classes):
    return np.eye(y.max() + 1)[y]


@mistake("one_hot", CLASSES_FROM_LABELS, edge=True)
def one_hot_distinct_labels(y, n_classes):
    return y[:, None] == np.unique(y)


@mistake("one_hot", CLASSES_FROM_LABELS, edge=True)
def one_hot_count_of_labels(y, n_classes):
    return np.eye(len(np.unique(y)))[y]


@mistake(
    "one_hot",
    "A single label gives you a vector. The result is always a matrix, here with one row: is "
    "there a squeeze?",
    edge=True,
)
def one_hot_squeezed(y, n_classes):
    return np.eye(n_classes)[y].squeeze()


# softmax


def shifted(Z):
    return Z - Z.max(axis=-1, keepdims=True)


def normalised(values):
    return values / values.sum(axis=-1, keepdims=True)


@mistake("softmax", OVERFLOW, edge=True)
def softmax_no_shift(Z):
    return normalised(np.exp(Z))


@mistake("softmax", OVERFLOW, edge=True)
def softmax_late_shift(Z):
    return normalised(np.exp(Z) / np.exp(Z).max(axis=-1, keepdims=True))


@mistake("softmax", OVERFLOW, edge=True)
def softmax_maximum_added(Z):
    return normalised(np.exp(Z + Z.max(axis=-1, keepdims=True)))


@mistake("softmax", ONE_MAXIMUM, edge=True)
def softmax_one_maximum(Z):
    return normalised(np.exp(Z - Z.max()))


@mistake("softmax", WRONG_SHIFT, edge=True)
def softmax_shift_by_mean(Z):
    return normalised(np.exp(Z - Z.mean(axis=-1, keepdims=True)))


@mistake("softmax", WRONG_SHIFT, edge=True)
def softmax_shift_by_minimum(Z):
    return normalised(np.exp(Z - Z.min(axis=-1, keepdims=True)))


@mistake("softmax", CLIPPED_SCORES, edge=True)
def softmax_clipped(Z):
    return normalised(np.exp(np.clip(Z, -500, 500)))


@mistake("softmax", CLIPPED_SCORES)
def softmax_clipped_tightly(Z):
    return normalised(np.exp(np.clip(Z, -10, 10)))


@mistake(
    "softmax",
    "Your softmax fails on a vector, which has no axis 1. Which axis number means the last axis "
    "of any array?",
    edge=True,
)
def softmax_matrix_only(Z):
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)


@mistake(
    "softmax",
    "Two things: a vector has no axis 1, so work along the last axis; and large scores overflow "
    "unless each row is first shifted by its maximum.",
    edge=True,
)
def softmax_matrix_only_no_shift(Z):
    return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)


@mistake(
    "softmax",
    "Two things: a vector has no axis 1, so work along the last axis; and each row needs its own "
    "maximum, or a row far below the others underflows.",
    edge=True,
)
def softmax_matrix_only_one_maximum(Z):
    E = np.exp(Z - Z.max())
    return E / E.sum(axis=1, keepdims=True)


@mistake(
    "softmax",
    "A vector comes back as a matrix with one row. The result should have the shape of Z.",
    edge=True,
)
def softmax_vector_as_row(Z):
    return normalised(np.exp(shifted(np.atleast_2d(Z))))


@mistake(
    "softmax",
    "A matrix with one row comes back as a vector. The result should have the shape of Z.",
    edge=True,
)
def softmax_squeezed(Z):
    return normalised(np.exp(shifted(Z))).squeeze()


@mistake(
    "softmax",
    "Your shift overwrites the caller's Z, because -= works in place. Put the shifted scores in a "
    "new array.",
    edge=True,
)
def softmax_in_place(Z):
    Z -= Z.max(axis=-1, keepdims=True)
    return normalised(np.exp(Z))


@mistake(
    "softmax",
    "With integer scores your probabilities are cut to whole numbers. An array made like Z has "
    "its type: make it a float array.",
    edge=True,
)
def softmax_integer_buffer(Z):
    P = np.zeros_like(Z)
    P[:] = normalised(np.exp(shifted(Z)))
    return P


@mistake("softmax", SHIFT_OUTSIDE)
def softmax_shift_outside(Z):
    return normalised(np.exp(Z) - Z.max(axis=-1, keepdims=True))


@mistake("softmax", SHIFT_OUTSIDE)
def softmax_exponentials_shifted(Z):
    return normalised(shifted(np.exp(Z)))


@mistake("softmax", HALF_SHIFTED)
def softmax_numerator_shifted(Z):
    return np.exp(shifted(Z)) / np.exp(Z).sum(axis=-1, keepdims=True)


@mistake("softmax", HALF_SHIFTED)
def softmax_denominator_shifted(Z):
    return np.exp(Z) / np.exp(shifted(Z)).sum(axis=-1, keepdims=True)


@mistake("softmax", WHOLE_MATRIX)
def softmax_whole_matrix(Z):
    E = np.exp(Z - Z.max())
    return E / E.sum()


@mistake("softmax", WHOLE_MATRIX)
def softmax_whole_matrix_rows_shifted(Z):
    E = np.exp(shifted(Z))
    return E / E.sum()


@mistake("softmax", DOWN_COLUMNS)
def softmax_down_columns(Z):
    return normalised(np.exp(shifted(Z.T))).T


@mistake("softmax", DOWN_COLUMNS)
def softmax_down_columns_rows_shifted(Z):
    E = np.exp(shifted(Z))
    return E / E.sum(axis=0)


@mistake(
    "softmax",
    "You subtract each column's maximum. A shift cancels only if it is the same for all the "
    "scores of a row.",
)
def softmax_column_maximum(Z):
    return normalised(np.exp(Z - Z.max(axis=0)))


@mistake("softmax", DROPPED_AXIS)
def softmax_sum_dropped(Z):
    E = np.exp(shifted(Z))
    return E / E.sum(axis=-1)


@mistake("softmax", DROPPED_AXIS)
def softmax_sum_dropped_no_shift(Z):
    return np.exp(Z) / np.exp(Z).sum(axis=-1)


@mistake("softmax", DROPPED_AXIS)
def softmax_maximum_dropped(Z):
    return normalised(np.exp(Z - Z.max(axis=-1)))


@mistake("softmax", DROPPED_AXIS)
def softmax_both_dropped(Z):
    E = np.exp(Z - Z.max(axis=-1))
    return E / E.sum(axis=-1)


@mistake("softmax", RAW_NUMERATOR)
def softmax_raw_numerator(Z):
    return Z / np.exp(Z).sum(axis=-1, keepdims=True)


@mistake("softmax", RAW_NUMERATOR)
def softmax_raw_shifted_numerator(Z):
    return shifted(Z) / np.exp(shifted(Z)).sum(axis=-1, keepdims=True)


@mistake("softmax", RAW_NUMERATOR)
def softmax_raw_numerator_shifted_sum(Z):
    return Z / np.exp(shifted(Z)).sum(axis=-1, keepdims=True)


@mistake("softmax", RAW_DENOMINATOR)
def softmax_raw_denominator(Z):
    return np.exp(Z) / Z.sum(axis=-1, keepdims=True)


@mistake("softmax", RAW_DENOMINATOR)
def softmax_raw_shifted_denominator(Z):
    return np.exp(shifted(Z)) / shifted(Z).sum(axis=-1, keepdims=True)


@mistake("softmax", RAW_DENOMINATOR)
def softmax_exponential_of_sum(Z):
    return np.exp(Z) / np.exp(Z.sum(axis=-1, keepdims=True))


@mistake("softmax", NO_EXPONENTIAL)
def softmax_no_exponential(Z):
    return normalised(Z)


@mistake("softmax", NO_EXPONENTIAL)
def softmax_no_exponential_shifted(Z):
    return normalised(shifted(Z))


@mistake(
    "softmax",
    "You divide each row's exponentials by their largest, or not at all after the shift. To sum "
    "to 1 they must be divided by their total.",
)
def softmax_not_normalised(Z):
    return np.exp(shifted(Z))


@mistake(
    "softmax", "Your rows sum to K. Divide by the sum of a row's exponentials, not by their mean."
)
def softmax_by_mean(Z):
    return normalised(np.exp(shifted(Z))) * Z.shape[-1]


@mistake(
    "softmax", "You rescale sigmoids to sum to 1. That is not softmax, which rescales exponentials."
)
def softmax_rescaled_sigmoids(Z):
    return normalised(sigmoid(Z))


@mistake("softmax", SIGMOID_FOR_SOFTMAX)
def softmax_sigmoids(Z):
    return sigmoid(Z)


@mistake(
    "softmax",
    "Your lowest score gets the highest probability. Unlike the sigmoid's formula, softmax has no "
    "minus in the exponent.",
)
def softmax_negated(Z):
    return normalised(np.exp(shifted(-Z)))


@mistake("softmax", ONE_PLUS)
def softmax_one_plus(Z):
    return np.exp(Z) / (1 + np.exp(Z).sum(axis=-1, keepdims=True))


@mistake("softmax", ONE_PLUS)
def softmax_one_plus_shifted(Z):
    E = np.exp(shifted(Z))
    return E / (1 + E.sum(axis=-1, keepdims=True))


@mistake(
    "softmax",
    "You divide the scores by their maximum. Scaling changes the probabilities; subtracting does "
    "not.",
)
def softmax_divided_by_maximum(Z):
    return normalised(np.exp(Z / Z.max(axis=-1, keepdims=True)))


# categorical_cross_entropy


def safe_log(P):
    return np.log(np.clip(P, 1e-15, 1))


@mistake("categorical_cross_entropy", LOSS_SUMMED)
def entropy_summed(Y, P):
    return -np.sum(Y * safe_log(P))


@mistake("categorical_cross_entropy", LOSS_ALL_ENTRIES)
def entropy_all_entries(Y, P):
    return -np.mean(Y * safe_log(P))


@mistake("categorical_cross_entropy", LOSS_BY_CLASSES)
def entropy_by_classes(Y, P):
    return -np.sum(Y * safe_log(P)) / Y.shape[1]


@mistake("categorical_cross_entropy", LOSS_SIGN)
def entropy_sign(Y, P):
    return np.sum(Y * safe_log(P)) / len(Y)


@mistake("categorical_cross_entropy", LOSS_BASE_2)
def entropy_base_2(Y, P):
    return -np.sum(Y * np.log2(P + 1e-15)) / len(Y)


@mistake("categorical_cross_entropy", LOSS_VECTOR)
def entropy_vector(Y, P):
    return -np.sum(Y * safe_log(P), axis=1)


@mistake(
    "categorical_cross_entropy",
    "You return a term for every sample and class. Add over the classes, then average over the "
    "samples.",
)
def entropy_matrix(Y, P):
    return -Y * safe_log(P)


@mistake("categorical_cross_entropy", LOSS_BLOCK)
def entropy_block(Y, P):
    return -np.mean(safe_log(P[:, Y.argmax(axis=1)]))


@mistake("categorical_cross_entropy", LOSS_BLOCK)
def entropy_block_summed(Y, P):
    return -np.sum(Y @ safe_log(P).T) / len(Y)


@mistake("categorical_cross_entropy", LOSS_ALL_CLASSES)
def entropy_class_product(Y, P):
    return -np.sum(Y.T @ safe_log(P)) / len(Y)


@mistake("categorical_cross_entropy", LOSS_ALL_CLASSES)
def entropy_all_classes(Y, P):
    return -np.mean(safe_log(P))


@mistake(
    "categorical_cross_entropy",
    "You take a matrix product of Y and the logs. They have the same shape, and are multiplied "
    "entry by entry.",
)
def entropy_matrix_product(Y, P):
    return -np.sum(Y @ safe_log(P)) / len(Y)


@mistake("categorical_cross_entropy", LOSS_BINARY)
def entropy_binary(Y, P):
    return -np.sum(Y * safe_log(P) + (1 - Y) * safe_log(1 - P)) / len(Y)


@mistake("categorical_cross_entropy", LOSS_BINARY)
def entropy_binary_mean(Y, P):
    return -np.mean(Y * safe_log(P) + (1 - Y) * safe_log(1 - P))


@mistake("categorical_cross_entropy", LOSS_LARGEST)
def entropy_largest(Y, P):
    return -np.mean(safe_log(P.max(axis=1)))


@mistake("categorical_cross_entropy", LOSS_NO_LOG)
def entropy_no_log(Y, P):
    return -np.sum(Y * P) / len(Y)


@mistake("categorical_cross_entropy", LOSS_LOG_LAST)
def entropy_log_of_mean(Y, P):
    return -safe_log(np.sum(Y * P) / len(Y))


@mistake("categorical_cross_entropy", LOSS_LOG_LAST)
def entropy_log_of_sum(Y, P):
    return -np.log(np.sum(Y * P)) / len(Y)


@mistake("categorical_cross_entropy", LOSS_SQUARED)
def entropy_squared(Y, P):
    return np.sum((Y - P) ** 2) / len(Y)


@mistake("categorical_cross_entropy", LOSS_SQUARED)
def entropy_squared_mean(Y, P):
    return np.mean((Y - P) ** 2)


@mistake(
    "categorical_cross_entropy",
    "You apply softmax to P, which already holds probabilities. Use them as they are.",
)
def entropy_softmax_again(Y, P):
    return -np.sum(Y * safe_log(softmax(P))) / len(Y)


@mistake(
    "categorical_cross_entropy",
    "You weight the logs by P, which gives the entropy of the predictions. The weights are the "
    "labels Y.",
)
def entropy_of_predictions(Y, P):
    return -np.sum(P * safe_log(P)) / len(Y)


@mistake(
    "categorical_cross_entropy",
    "You index with Y as if it held integer labels. Here it is one-hot, with the shape of P.",
)
def entropy_rows_as_labels(Y, P):
    return -np.mean(safe_log(P[np.arange(len(Y)), Y]))


@mistake("categorical_cross_entropy", LARGE_EPSILON)
def entropy_added_1e_2(Y, P):
    return -np.sum(Y * np.log(P + 1e-2)) / len(Y)


@mistake("categorical_cross_entropy", LARGE_EPSILON)
def entropy_added_1e_3(Y, P):
    return -np.sum(Y * np.log(P + 1e-3)) / len(Y)


@mistake("categorical_cross_entropy", LARGE_EPSILON)
def entropy_added_1e_4(Y, P):
    return -np.sum(Y * np.log(P + 1e-4)) / len(Y)


@mistake("categorical_cross_entropy", LARGE_EPSILON)
def entropy_added_1e_5(Y, P):
    return -np.sum(Y * np.log(P + 1e-5)) / len(Y)


@mistake("categorical_cross_entropy", LARGE_EPSILON)
def entropy_clipped_1e_2(Y, P):
    return -np.sum(Y * np.log(np.clip(P, 0.01, 0.99))) / len(Y)


@mistake(
    "categorical_cross_entropy",
    "A true class with probability 0 costs too little. Keep your epsilon between 1e-15 and 1e-7, "
    "and leave no sample out.",
    edge=True,
)
def entropy_clipped_1e_5(Y, P):
    return -np.sum(Y * np.log(np.clip(P, 1e-5, 1))) / len(Y)


@mistake("categorical_cross_entropy", UNGUARDED_LOG, edge=True)
def entropy_unguarded(Y, P):
    return -np.sum(Y * np.log(P)) / len(Y)


@mistake("categorical_cross_entropy", UNGUARDED_LOG, edge=True)
def entropy_unguarded_true_class(Y, P):
    return -np.mean(np.log(P[Y == 1]))


@mistake("categorical_cross_entropy", UNGUARDED_LOG, edge=True)
def entropy_epsilon_outside(Y, P):
    return -np.sum(Y * (np.log(P) + 1e-15)) / len(Y)


@mistake("categorical_cross_entropy", INTEGER_MASK)
def integers_as_mask(Y, P):
    return -np.mean(np.log(P[Y.astype(int)] + 1e-12))


@mistake("categorical_cross_entropy", INTEGER_MASK)
def one_hot_as_mask(Y, P):
    return -np.mean(np.log(P[Y] + 1e-12))


@mistake(
    "categorical_cross_entropy",
    "You multiply the probabilities and then take one logarithm. Over many samples the product "
    "underflows to 0: add up the logarithms instead.",
    edge=True,
)
def log_of_the_product(Y, P):
    return -np.log(np.prod(np.maximum(P[Y == 1], 1e-15))) / len(Y)


# softmax_loss


def log_softmax(Z):
    return shifted(Z) - np.log(np.exp(shifted(Z)).sum(axis=1, keepdims=True))


def picked(values, y):
    return values[np.arange(len(y)), y]


def sample_losses(Z, y):
    return -picked(log_softmax(Z), y)


@mistake("softmax_loss", M_TIMES_THE_LOSS)
def loss_summed(X, y, W, b):
    return sample_losses(X @ W + b, y).sum()


@mistake("softmax_loss", LOSS_ALL_ENTRIES)
def loss_all_entries(X, y, W, b):
    return -np.mean(one_hot(y, len(b)) * log_softmax(X @ W + b))


@mistake("softmax_loss", LOSS_BY_CLASSES)
def loss_by_classes(X, y, W, b):
    return sample_losses(X @ W + b, y).sum() / len(b)


@mistake(
    "softmax_loss",
    "You divide by the number of features. The loss is a mean over the samples: which axis of X "
    "counts those?",
)
def loss_by_features(X, y, W, b):
    return sample_losses(X @ W + b, y).sum() / X.shape[1]


@mistake("softmax_loss", LOSS_SIGN)
def loss_sign(X, y, W, b):
    return -sample_losses(X @ W + b, y).mean()


@mistake("softmax_loss", LOSS_BASE_2)
def loss_base_2(X, y, W, b):
    return -np.mean(np.log2(picked(softmax(X @ W + b), y)))


@mistake("softmax_loss", LOSS_VECTOR)
def loss_vector(X, y, W, b):
    return sample_losses(X @ W + b, y)


@mistake("softmax_loss", LOSS_BLOCK)
def loss_block(X, y, W, b):
    return -np.mean(log_softmax(X @ W + b)[:, y])


@mistake("softmax_loss", LOSS_BLOCK)
def loss_block_summed(X, y, W, b):
    return -np.sum(log_softmax(X @ W + b)[:, y]) / len(y)


@mistake(
    "softmax_loss",
    "Indexing with y alone picks whole rows. You need one entry from each row: give a row index "
    "and a column index.",
)
def loss_rows_picked(X, y, W, b):
    return -np.mean(log_softmax(X @ W + b)[y])


@mistake("softmax_loss", LOSS_AS_ONE_HOT)
def loss_labels_as_row(X, y, W, b):
    return -np.sum(y * log_softmax(X @ W + b)) / len(y)


@mistake("softmax_loss", LOSS_AS_ONE_HOT)
def loss_labels_as_column(X, y, W, b):
    return -np.sum(y[:, None] * log_softmax(X @ W + b)) / len(y)


@mistake(
    "softmax_loss",
    "You apply softmax twice: the log-sum-exp formula already contains one. Give it the scores, "
    "not probabilities.",
)
def loss_softmax_twice(X, y, W, b):
    return sample_losses(softmax(X @ W + b), y).mean()


@mistake(
    "softmax_loss",
    "You pass scores to a loss that expects probabilities. The scores still need to be normalised.",
)
def loss_no_softmax(X, y, W, b):
    return categorical_cross_entropy(one_hot(y, len(b)), X @ W + b)


@mistake("softmax_loss", NO_BIAS)
def loss_no_bias(X, y, W, b):
    return sample_losses(X @ W, y).mean()


@mistake("softmax_loss", BIAS_PER_FEATURE)
def loss_bias_per_feature(X, y, W, b):
    return sample_losses(X @ W + len(W) * b, y).mean()


@mistake("softmax_loss", BIAS_SUBTRACTED)
def loss_bias_subtracted(X, y, W, b):
    return sample_losses(X @ W - b, y).mean()


@mistake("softmax_loss", W_TRANSPOSED)
def loss_transposed(X, y, W, b):
    return sample_losses(X @ W.T + b, y).mean()


@mistake("softmax_loss", FROM_ONE)
def loss_from_one(X, y, W, b):
    return sample_losses(X @ W + b, y - 1).mean()


@mistake("softmax_loss", LOSS_LARGEST)
def loss_largest(X, y, W, b):
    return -log_softmax(X @ W + b).max(axis=1).mean()


@mistake("softmax_loss", LOSS_ALL_CLASSES)
def loss_all_classes(X, y, W, b):
    return -log_softmax(X @ W + b).mean()


@mistake("softmax_loss", LOSS_NO_LOG)
def loss_no_log(X, y, W, b):
    return -picked(softmax(X @ W + b), y).mean()


@mistake("softmax_loss", LOSS_LOG_LAST)
def loss_log_of_mean(X, y, W, b):
    return -np.log(picked(softmax(X @ W + b), y).mean())


@mistake("softmax_loss", LOSS_BINARY)
def loss_binary(X, y, W, b):
    Y, P = one_hot(y, len(b)), softmax(X @ W + b)
    return -np.sum(Y * safe_log(P) + (1 - Y) * safe_log(1 - P)) / len(y)


@mistake("softmax_loss", SIGMOID_FOR_SOFTMAX)
def loss_sigmoids(X, y, W, b):
    return -np.mean(safe_log(picked(sigmoid(X @ W + b), y)))


@mistake(
    "softmax_loss",
    "You normalise each class over the samples. The sum of exponentials runs over the classes, "
    "along each row.",
)
def loss_down_columns(X, y, W, b):
    return -picked(log_softmax((X @ W + b).T).T, y).mean()


@mistake(
    "softmax_loss",
    "You add up the exponentials of the whole matrix. Each sample has its own sum, along its row.",
)
def loss_whole_matrix(X, y, W, b):
    Z = X @ W + b
    return np.mean(np.log(np.exp(Z).sum()) - picked(Z, y))


@mistake("softmax_loss", DROPPED_AXIS)
def loss_axis_dropped(X, y, W, b):
    Z = shifted(X @ W + b)
    return -picked(Z - np.log(np.exp(Z).sum(axis=1)), y).mean()


@mistake("softmax_loss", SHIFT_ONE_TERM)
def loss_maximum_not_restored(X, y, W, b):
    Z = X @ W + b
    return np.mean(np.log(np.exp(shifted(Z)).sum(axis=1)) - picked(Z, y))


@mistake("softmax_loss", SHIFT_ONE_TERM)
def loss_maximum_restored_twice(X, y, W, b):
    Z = X @ W + b
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - picked(shifted(Z), y))


@mistake(
    "softmax_loss",
    "The sum of exponentials enters your loss without its logarithm. The log of a quotient is a "
    "difference of two logs.",
)
def loss_sum_without_log(X, y, W, b):
    Z = shifted(X @ W + b)
    return np.mean(np.exp(Z).sum(axis=1) - picked(Z, y))


@mistake(
    "softmax_loss",
    "You add the true class's score. A higher score for the true class should lower the loss.",
)
def loss_score_added(X, y, W, b):
    Z = shifted(X @ W + b)
    return np.mean(np.log(np.exp(Z).sum(axis=1)) + picked(Z, y))


@mistake("softmax_loss", THROUGH_PROBABILITIES, edge=True)
def loss_log_after_softmax(X, y, W, b):
    return -np.mean(np.log(picked(softmax(X @ W + b), y)))


@mistake("softmax_loss", THROUGH_PROBABILITIES, edge=True)
def loss_with_epsilon(X, y, W, b):
    return categorical_cross_entropy(one_hot(y, len(b)), softmax(X @ W + b))


@mistake("softmax_loss", OVERFLOW, edge=True)
def loss_no_shift(X, y, W, b):
    Z = X @ W + b
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - picked(Z, y))


@mistake("softmax_loss", ONE_MAXIMUM, edge=True)
def loss_one_maximum(X, y, W, b):
    Z = X @ W + b
    Z = Z - Z.max()
    return np.mean(np.log(np.exp(Z).sum(axis=1)) - picked(Z, y))


@mistake("softmax_loss", CLASSES_FROM_LABELS, edge=True)
def loss_highest_label(X, y, W, b):
    return -np.sum(one_hot(y, y.max() + 1) * log_softmax(X @ W + b)) / len(y)


@mistake("softmax_loss", CLASSES_FROM_LABELS, edge=True)
def loss_count_of_labels(X, y, W, b):
    return -np.sum(one_hot(y, len(set(y))) * log_softmax(X @ W + b)) / len(y)


@mistake("softmax_loss", M_TIMES_THE_LOSS)
def column_minus_vector_summed(X, y, W, b):
    Z = X @ W + b
    return np.sum(np.logaddexp.reduce(Z, axis=1, keepdims=True) - Z[np.arange(len(y)), y]) / len(y)


# softmax_gradient


def residuals(X, y, W, b):
    return softmax(X @ W + b) - one_hot(y, len(b))


def averaged(X, E):
    """The right gradient, given the residuals E. The helpers after it are wrong ones."""
    return X.T @ E / len(X), E.mean(axis=0)


def divided(X, E, for_W, for_b):
    return X.T @ E / for_W, E.sum(axis=0) / for_b


def at_sample_index(X, E):
    dW = np.zeros((X.shape[1], E.shape[1]))
    for i in range(len(X)):
        for j in range(X.shape[1]):
            dW[i] += X[i, j] * E[i]
    return dW / len(X), E.mean(axis=0)


def last_sample(X, E):
    return np.outer(X[-1], E[-1]) / len(X), E[-1] / len(X)


def without_feature(X, E):
    return averaged(np.ones(X.shape), E)


def with_derivative(P, Y):
    return (P - Y) * P * (1 - P)


@mistake("softmax_gradient", NOT_AVERAGED)
def gradient_not_averaged(X, y, W, b):
    return divided(X, residuals(X, y, W, b), 1, 1)


@mistake("softmax_gradient", DW_SUMMED)
def gradient_dW_summed(X, y, W, b):
    return divided(X, residuals(X, y, W, b), 1, len(X))


@mistake("softmax_gradient", DB_SUMMED)
def gradient_db_summed(X, y, W, b):
    return divided(X, residuals(X, y, W, b), len(X), 1)


@mistake("softmax_gradient", BY_FEATURES)
def gradient_by_features(X, y, W, b):
    return divided(X, residuals(X, y, W, b), X.shape[1], X.shape[1])


@mistake("softmax_gradient", BY_CLASSES)
def gradient_by_classes(X, y, W, b):
    E = residuals(X, y, W, b)
    return divided(X, E, E.shape[1], E.shape[1])


@mistake("softmax_gradient", ALL_ENTRIES)
def gradient_all_entries(X, y, W, b):
    E = residuals(X, y, W, b)
    return divided(X, E, E.size, E.size)


@mistake("softmax_gradient", FACTOR_2)
def gradient_factor_2(X, y, W, b):
    return averaged(X, 2 * residuals(X, y, W, b))


@mistake("softmax_gradient", ELEMENTWISE)
def gradient_elementwise(X, y, W, b):
    E = residuals(X, y, W, b)
    return (X.T * E / len(X), E.mean(axis=0))


@mistake("softmax_gradient", ELEMENTWISE)
def gradient_elementwise_untransposed(X, y, W, b):
    E = residuals(X, y, W, b)
    return (X * E / len(X), E.mean(axis=0))


@mistake("softmax_gradient", NO_TRANSPOSE)
def gradient_no_transpose(X, y, W, b):
    E = residuals(X, y, W, b)
    return (X @ E / len(X), E.mean(axis=0))


@mistake("softmax_gradient", SAMPLE_INDEX)
def gradient_sample_index(X, y, W, b):
    return at_sample_index(X, residuals(X, y, W, b))


@mistake("softmax_gradient", LAST_SAMPLE)
def gradient_last_sample(X, y, W, b):
    return last_sample(X, residuals(X, y, W, b))


@mistake("softmax_gradient", NO_FEATURE)
def gradient_no_feature(X, y, W, b):
    return without_feature(X, residuals(X, y, W, b))


@mistake("softmax_gradient", ONE_BIAS)
def gradient_one_bias(X, y, W, b):
    E = residuals(X, y, W, b)
    return (X.T @ E / len(X), E.mean())


@mistake(
    "softmax_gradient",
    "Your gradient has the wrong sign. The residual is the probability minus the one-hot label, in "
    "that order.",
)
def gradient_reversed(X, y, W, b):
    return averaged(X, -residuals(X, y, W, b))


@mistake("softmax_gradient", NO_LABELS)
def gradient_no_labels(X, y, W, b):
    return averaged(X, softmax(X @ W + b))


@mistake("softmax_gradient", LABEL_INSIDE)
def gradient_label_inside(X, y, W, b):
    return averaged(X, softmax(X @ W + b - one_hot(y, len(b))))


@mistake("softmax_gradient", EXTRA_DERIVATIVE)
def gradient_extra_derivative(X, y, W, b):
    return averaged(X, with_derivative(softmax(X @ W + b), one_hot(y, len(b))))


@mistake(
    "softmax_gradient",
    "Only the true class gets a gradient, as if each probability depended on its own score alone. "
    "Every score is in the denominator, so every class has a residual.",
)
def gradient_diagonal_only(X, y, W, b):
    return averaged(X, residuals(X, y, W, b) * one_hot(y, len(b)))


@mistake("softmax_gradient", RAW_SCORES)
def gradient_raw_scores(X, y, W, b):
    return averaged(X, X @ W + b - one_hot(y, len(b)))


@mistake("softmax_gradient", HARD_RESIDUALS)
def gradient_hard_errors(X, y, W, b):
    return averaged(X, one_hot(np.argmax(X @ W + b, axis=1), len(b)) - one_hot(y, len(b)))


@mistake("softmax_gradient", RAW_LABELS)
def gradient_labels_as_column(X, y, W, b):
    return averaged(X, softmax(X @ W + b) - y[:, None])


@mistake("softmax_gradient", RAW_LABELS)
def gradient_labels_as_row(X, y, W, b):
    return averaged(X, softmax(X @ W + b) - y)


@mistake(
    "softmax_gradient",
    "You subtract 1 from whole columns. Each row loses 1 only in the column of its own label.",
)
def gradient_whole_columns(X, y, W, b):
    E = softmax(X @ W + b)
    E[:, y] -= 1
    return averaged(X, E)


@mistake("softmax_gradient", SIGMOID_FOR_SOFTMAX)
def gradient_sigmoids(X, y, W, b):
    return averaged(X, sigmoid(X @ W + b) - one_hot(y, len(b)))


@mistake("softmax_gradient", NO_BIAS)
def gradient_no_bias(X, y, W, b):
    return averaged(X, residuals(X, y, W, 0 * b))


@mistake("softmax_gradient", BIAS_PER_FEATURE)
def gradient_bias_per_feature(X, y, W, b):
    return averaged(X, residuals(X, y, W, len(W) * b))


@mistake("softmax_gradient", FROM_ONE)
def gradient_from_one(X, y, W, b):
    return averaged(X, softmax(X @ W + b) - np.eye(len(b))[y - 1])


@mistake(
    "softmax_gradient",
    "Your dW is transposed. It has the shape of W, which in this course is (n, K).",
)
def gradient_transposed(X, y, W, b):
    dW, db = averaged(X, residuals(X, y, W, b))
    return dW.T, db


@mistake("softmax_gradient", "You return db first. The order is (dW, db).")
def gradient_pair_exchanged(X, y, W, b):
    dW, db = averaged(X, residuals(X, y, W, b))
    return db, dW


@mistake("softmax_gradient", BIAS_ALONG_ROWS)
def gradient_bias_along_rows(X, y, W, b):
    E = residuals(X, y, W, b)
    return X.T @ E / len(X), E.mean(axis=1)


@mistake(
    "softmax_gradient",
    "Your db is a matrix with one row. It should be a vector like b: is there a keepdims?",
)
def gradient_bias_as_row(X, y, W, b):
    E = residuals(X, y, W, b)
    return X.T @ E / len(X), E.mean(axis=0, keepdims=True)


@mistake("softmax_gradient", INTERCEPT_COLUMN)
def gradient_intercept_column(X, y, W, b):
    theta = np.vstack([b, W])
    return averaged(X, softmax(X @ theta) - one_hot(y, len(b)))


@mistake(
    "softmax_gradient",
    "With integer parameters your gradient is cut to whole numbers. An array made like W has its "
    "type: make it a float array.",
    edge=True,
)
def gradient_integer_buffer(X, y, W, b):
    dW, db = np.zeros_like(W), np.zeros_like(b)
    dW[:], db[:] = averaged(X, residuals(X, y, W, b))
    return dW, db


@mistake("softmax_gradient", CLASSES_FROM_LABELS, edge=True)
def gradient_highest_label(X, y, W, b):
    return averaged(X, softmax(X @ W + b) - one_hot(y, y.max() + 1))


@mistake("softmax_gradient", CLASSES_FROM_LABELS, edge=True)
def gradient_count_of_labels(X, y, W, b):
    return averaged(X, softmax(X @ W + b) - one_hot(y, len(set(y))))


@mistake(
    "softmax_gradient",
    "Your function changes the caller's W. It should only compute the gradient; the step belongs "
    "to fit_softmax.",
    edge=True,
)
def gradient_updates_weights(X, y, W, b):
    dW, db = averaged(X, residuals(X, y, W, b))
    W[:] = W - 0.1 * dW
    return dW, db


@mistake("softmax_gradient", SQUEEZED, edge=True)
def residuals_squeezed(X, y, W, b):
    residuals = softmax(X @ W + b) - one_hot(y, len(b))
    return X.T @ residuals / len(y), np.squeeze(residuals).mean(axis=0)


# fit_softmax


def softmax_errors(Z, Y):
    return softmax(Z) - Y


def zeros(X, n_classes):
    return np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)


def descend(X, y, n_classes, lr, n_steps, residual=softmax_errors, gradient=averaged, start=None):
    """Right as it stands. A mistake replaces the residuals, the gradient or the starting point."""
    W, b = start or zeros(X, n_classes)
    losses = []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        dW, db = gradient(X, residual(X @ W + b, one_hot(y, n_classes)))
        W, b = W - lr * dW, b - lr * db
    return W, b, np.array(losses)


@mistake("fit_softmax", NOT_AVERAGED)
def fit_not_averaged(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, 1, 1))


@mistake("fit_softmax", DW_SUMMED)
def fit_dW_summed(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, 1, len(X)))


@mistake("fit_softmax", DB_SUMMED)
def fit_db_summed(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, len(X), 1))


@mistake("fit_softmax", BY_FEATURES)
def fit_by_features(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, X.shape[1], X.shape[1])
    )


@mistake("fit_softmax", BY_CLASSES)
def fit_by_classes(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, E.shape[1], E.shape[1])
    )


@mistake("fit_softmax", ALL_ENTRIES)
def fit_all_entries(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, E.size, E.size)
    )


@mistake("fit_softmax", FACTOR_2)
def fit_factor_2(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=lambda X, E: averaged(X, 2 * E))


@mistake("fit_softmax", ELEMENTWISE)
def fit_elementwise(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X.T * E / len(X), E.mean(axis=0))
    )


@mistake("fit_softmax", ELEMENTWISE)
def fit_elementwise_untransposed(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X * E / len(X), E.mean(axis=0))
    )


@mistake("fit_softmax", NO_TRANSPOSE)
def fit_no_transpose(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X @ E / len(X), E.mean(axis=0))
    )


@mistake("fit_softmax", SAMPLE_INDEX)
def fit_sample_index(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=at_sample_index)


@mistake("fit_softmax", LAST_SAMPLE)
def fit_last_sample(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=last_sample)


@mistake("fit_softmax", NO_FEATURE)
def fit_no_feature(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=without_feature)


@mistake("fit_softmax", BIAS_FROZEN)
def fit_one_bias(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X.T @ E / len(X), E.mean()))


@mistake("fit_softmax", CLIMBS)
def fit_climbs(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, -lr, n_steps)


@mistake("fit_softmax", NO_LABELS)
def fit_no_labels(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: softmax(Z))


@mistake("fit_softmax", LABEL_INSIDE)
def fit_label_inside(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: softmax(Z - Y))


@mistake("fit_softmax", EXTRA_DERIVATIVE)
def fit_extra_derivative(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, residual=lambda Z, Y: with_derivative(softmax(Z), Y)
    )


@mistake("fit_softmax", RAW_SCORES)
def fit_raw_scores(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: Z - Y)


@mistake("fit_softmax", RAW_LABELS)
def fit_raw_labels(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: softmax(Z) - y[:, None])


@mistake("fit_softmax", M_STEPS)
def fit_m_steps(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, len(X))


@mistake("fit_softmax", STEP_SHORT)
def fit_step_short(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps - 1)


@mistake("fit_softmax", STEP_OVER)
def fit_step_over(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps + 1)


@mistake("fit_softmax", ONE_STEP)
def fit_one_step(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, 1)


@mistake("fit_softmax", NO_RATE)
def fit_no_rate(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, 1, n_steps)


@mistake("fit_softmax", BIAS_NO_RATE)
def fit_bias_no_rate(X, y, n_classes, lr, n_steps):
    return descend(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, len(X), len(X) * lr)
    )


@mistake("fit_softmax", BIAS_FROZEN)
def fit_bias_frozen(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X.T @ E / len(X), 0))


@mistake(
    "fit_softmax",
    "Your steps are m times too short. The mean over the samples is taken once: is there a second "
    "division by m?",
)
def fit_divided_twice(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr / len(X), n_steps)


@mistake("fit_softmax", NOT_ZEROS)
def fit_from_ones(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    return descend(X, y, n_classes, lr, n_steps, start=(W + 1, b))


@mistake("fit_softmax", NOT_ZEROS)
def fit_bias_from_ones(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    return descend(X, y, n_classes, lr, n_steps, start=(W, b + 1))


@mistake("fit_softmax", INTERCEPT_COLUMN)
def fit_intercept_column(X, y, n_classes, lr, n_steps):
    return descend(
        X,
        y,
        n_classes,
        lr,
        n_steps,
        start=(np.zeros((X.shape[1] + 1, n_classes)), np.zeros(n_classes)),
    )


@mistake("fit_softmax", W_BY_ROWS)
def fit_transposed(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return W.T, b, losses


@mistake("fit_softmax", "You return b before W. The order is (W, b, losses).")
def fit_pair_exchanged(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return b, W, losses


@mistake("fit_softmax", CLASSES_FROM_LABELS, edge=True)
def fit_highest_label(X, y, n_classes, lr, n_steps):
    return descend(X, y, y.max() + 1, lr, n_steps)


@mistake("fit_softmax", CLASSES_FROM_LABELS, edge=True)
def fit_count_of_labels(X, y, n_classes, lr, n_steps):
    return descend(X, y, len(set(y)), lr, n_steps)


@mistake("fit_softmax", SIGMOID_FOR_SOFTMAX)
def fit_sigmoids(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z) - Y)


@mistake(
    "fit_softmax",
    "You record each loss after its step. In this course losses[i] is the loss before step i, so "
    "the first is log K.",
)
def fit_loss_after_step(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return W, b, [*losses[1:], softmax_loss(X, y, W, b)]


@mistake(
    "fit_softmax",
    "Your losses have one entry too many. Record one before each step, and none after the last.",
)
def fit_extra_loss(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return W, b, [*losses, softmax_loss(X, y, W, b)]


@mistake("fit_softmax", "You return only one loss. Keep the loss of every step.")
def fit_last_loss_only(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return W, b, losses[-1]


@mistake("fit_softmax", "Your losses are empty. Record the loss before every step.")
def fit_no_losses_kept(X, y, n_classes, lr, n_steps):
    W, b, _ = descend(X, y, n_classes, lr, n_steps)
    return W, b, []


@mistake("fit_softmax", LOSS_SUMMED)
def fit_losses_summed(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return W, b, losses * len(X)


@mistake(
    "fit_softmax",
    "Every entry of your losses is the starting loss. Compute it afresh in each step, from the "
    "current W and b.",
)
def fit_loss_never_updated(X, y, n_classes, lr, n_steps):
    W, b, losses = descend(X, y, n_classes, lr, n_steps)
    return W, b, [losses[0]] * n_steps


@mistake("fit_softmax", SEQUENTIAL)
def fit_sequential(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    losses = []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        W = W - lr * softmax_gradient(X, y, W, b)[0]
        b = b - lr * softmax_gradient(X, y, W, b)[1]
    return W, b, losses


@mistake("fit_softmax", STALE_GRADIENT)
def fit_stale_gradient(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    dW, db = softmax_gradient(X, y, W, b)
    losses = []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        W, b = W - lr * dW, b - lr * db
    return W, b, losses


@mistake("fit_softmax", STOCHASTIC)
def fit_stochastic(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    losses = []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        for i in range(len(X)):
            dW, db = softmax_gradient(X[[i]], y[[i]], W, b)
            W, b = W - lr * dW, b - lr * db
    return W, b, losses


@mistake(
    "fit_softmax",
    "Each step replaces the parameters. It should be subtracted from their current values.",
)
def fit_step_replaces(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    losses = []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        dW, db = softmax_gradient(X, y, W, b)
        W, b = -lr * dW, -lr * db
    return W, b, losses


@mistake(
    "fit_softmax", "Your parameters never leave 0. Is the result of the update stored in W and b?"
)
def fit_never_stored(X, y, n_classes, lr, n_steps):
    return descend(X, y, n_classes, 0, n_steps)


@mistake("fit_softmax", INTEGER_PARAMETERS, edge=True)
def fit_integer_parameters(X, y, n_classes, lr, n_steps):
    W, b = np.zeros((X.shape[1], n_classes), dtype=X.dtype), np.zeros(n_classes)
    losses = []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        dW, db = softmax_gradient(X, y, W, b)
        W[:], b = W - lr * dW, b - lr * db
    return W, b, losses


@mistake("fit_softmax", RATE_LOWERED, edge=True)
def halves_the_rate(X, y, n_classes, lr, n_steps):
    W, b, losses = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes), []
    for step in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        if step and losses[-1] > losses[-2]:
            lr /= 2
        dW, db = softmax_gradient(X, y, W, b)
        W, b = W - lr * dW, b - lr * db
    return W, b, losses


@mistake("fit_softmax", STOPS_AT_REST, edge=True)
def stops_at_tiny_dW(X, y, n_classes, lr, n_steps):
    W, b, losses = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes), []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        dW, db = softmax_gradient(X, y, W, b)
        W, b = W - lr * dW, b - lr * db
        if np.linalg.norm(dW) < 1e-6:
            break
    return W, b, losses


@mistake("fit_softmax", STOPS_AT_REST, edge=True)
def stops_at_tiny_gradient(X, y, n_classes, lr, n_steps):
    W, b, losses = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes), []
    for _ in range(n_steps):
        losses.append(softmax_loss(X, y, W, b))
        dW, db = softmax_gradient(X, y, W, b)
        W, b = W - lr * dW, b - lr * db
        if np.linalg.norm(dW) + np.linalg.norm(db) < 1e-6:
            break
    return W, b, losses


# predict_class


@mistake(
    "predict_class",
    "You pick the class with the lowest score. The most probable class has the highest.",
)
def predict_lowest_score(X, W, b):
    return np.argmin(X @ W + b, axis=1)


@mistake(
    "predict_class",
    "You find the best sample for each class. You need the best class for each sample: check the "
    "axis.",
)
def predict_down_columns(X, W, b):
    return np.argmax(X @ W + b, axis=0)


@mistake(
    "predict_class",
    "You return one position in the whole matrix. Each row needs its own answer: give an axis.",
)
def predict_no_axis(X, W, b):
    return np.argmax(X @ W + b)


@mistake(
    "predict_class", "You return the highest score itself. The label is its position in the row."
)
def predict_highest_score(X, W, b):
    return np.max(X @ W + b, axis=1)


@mistake(
    "predict_class",
    "You return the highest probability itself. The label is its position in the row.",
)
def predict_highest_probability(X, W, b):
    return softmax(X @ W + b).max(axis=1)


@mistake("predict_class", "You return all the probabilities. Choose one class for each row.")
def predict_probabilities(X, W, b):
    return softmax(X @ W + b)


@mistake(
    "predict_class",
    "You return one-hot rows. The result should be one integer label for each sample.",
)
def predict_as_one_hot(X, W, b):
    return one_hot(np.argmax(X @ W + b, axis=1), len(b))


@mistake("predict_class", "Your labels start at 1. In this course classes are numbered from 0.")
def predict_from_one(X, W, b):
    return np.argmax(X @ W + b, axis=1) + 1


@mistake("predict_class", NO_BIAS)
def predict_no_bias(X, W, b):
    return np.argmax(X @ W, axis=1)


@mistake("predict_class", BIAS_PER_FEATURE)
def predict_bias_per_feature(X, W, b):
    return np.argmax(X @ W + len(W) * b, axis=1)


@mistake("predict_class", BIAS_SUBTRACTED)
def predict_bias_subtracted(X, W, b):
    return np.argmax(X @ W - b, axis=1)


@mistake("predict_class", W_TRANSPOSED)
def predict_transposed(X, W, b):
    return np.argmax(X @ W.T + b, axis=1)


@mistake(
    "predict_class",
    "You look for a probability of at least 0.5. With more than two classes the best one may have "
    "less: compare the classes with each other.",
)
def predict_threshold(X, W, b):
    return np.argmax(softmax(X @ W + b) >= 0.5, axis=1)


@mistake(
    "predict_class",
    "You pick the first class with a positive score. Compare the scores with each other, not with "
    "0.",
)
def predict_first_positive(X, W, b):
    return np.argmax(X @ W + b > 0, axis=1)


@mistake(
    "predict_class",
    "When every score is negative you answer class 0. Does your search start from a best score of "
    "0?",
)
def predict_best_starts_at_zero(X, W, b):
    return np.argmax(np.maximum(X @ W + b, 0), axis=1)


@mistake(
    "predict_class",
    "You pick the score that is largest in size. A very negative score marks an unlikely class.",
)
def predict_magnitude(X, W, b):
    return np.argmax(np.abs(X @ W + b), axis=1)


@mistake(
    "predict_class", "On a tie you pick the highest class. This course picks the lowest.", edge=True
)
def predict_last_on_tie(X, W, b):
    return len(b) - 1 - np.argmax((X @ W + b)[:, ::-1], axis=1)


@mistake(
    "predict_class",
    "A tie gives you several labels for one sample. Keep only the lowest of the tied classes.",
    edge=True,
)
def predict_all_ties(X, W, b):
    Z = X @ W + b
    return np.where(Z.max(axis=1, keepdims=True) == Z)[1]


@mistake(
    "predict_class",
    "Large scores become indistinguishable once they pass through a sigmoid or an unshifted "
    "exponential. Compare the scores themselves.",
    edge=True,
)
def predict_saturated(X, W, b):
    return np.argmax(sigmoid(X @ W + b), axis=1)


@mistake("predict_class", SQUEEZED, edge=True)
def classes_squeezed(X, W, b):
    return np.argmax(np.squeeze(X @ W + b), axis=-1)


# fit_one_vs_rest


def sigmoid_errors(Z, Y):
    return sigmoid(Z) - Y


def descend_each(
    X, y, n_classes, lr, n_steps, residual=sigmoid_errors, gradient=averaged, start=None
):
    """Right as it stands, with all the binary models side by side."""
    W, b = start or zeros(X, n_classes)
    for _ in range(n_steps):
        dW, db = gradient(X, residual(X @ W + b, one_hot(y, n_classes)))
        W, b = W - lr * dW, b - lr * db
    return W, b


def binary_model(X, targets, lr, n_steps, w, b):
    for _ in range(n_steps):
        residual = sigmoid(X @ w + b) - targets
        w, b = w - lr * X.T @ residual / len(X), b - lr * residual.mean()
    return w, b


@mistake("fit_one_vs_rest", NOT_AVERAGED)
def rest_not_averaged(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, 1, 1))


@mistake("fit_one_vs_rest", DW_SUMMED)
def rest_dW_summed(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, 1, len(X))
    )


@mistake("fit_one_vs_rest", DB_SUMMED)
def rest_db_summed(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, len(X), 1)
    )


@mistake("fit_one_vs_rest", BY_FEATURES)
def rest_by_features(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, X.shape[1], X.shape[1])
    )


@mistake("fit_one_vs_rest", BY_CLASSES)
def rest_by_classes(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, E.shape[1], E.shape[1])
    )


@mistake("fit_one_vs_rest", ALL_ENTRIES)
def rest_all_entries(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, E.size, E.size)
    )


@mistake("fit_one_vs_rest", FACTOR_2)
def rest_factor_2(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, gradient=lambda X, E: averaged(X, 2 * E))


@mistake("fit_one_vs_rest", ELEMENTWISE)
def rest_elementwise(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X.T * E / len(X), E.mean(axis=0))
    )


@mistake("fit_one_vs_rest", ELEMENTWISE)
def rest_elementwise_untransposed(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X * E / len(X), E.mean(axis=0))
    )


@mistake("fit_one_vs_rest", NO_TRANSPOSE)
def rest_no_transpose(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X @ E / len(X), E.mean(axis=0))
    )


@mistake("fit_one_vs_rest", SAMPLE_INDEX)
def rest_sample_index(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, gradient=at_sample_index)


@mistake("fit_one_vs_rest", LAST_SAMPLE)
def rest_last_sample(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, gradient=last_sample)


@mistake("fit_one_vs_rest", NO_FEATURE)
def rest_no_feature(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, gradient=without_feature)


@mistake("fit_one_vs_rest", ONE_BIAS)
def rest_one_bias(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X.T @ E / len(X), E.mean())
    )


@mistake("fit_one_vs_rest", CLIMBS)
def rest_climbs(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, -lr, n_steps)


@mistake("fit_one_vs_rest", NO_LABELS)
def rest_no_labels(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z))


@mistake("fit_one_vs_rest", LABEL_INSIDE)
def rest_label_inside(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z - Y))


@mistake("fit_one_vs_rest", EXTRA_DERIVATIVE)
def rest_extra_derivative(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, residual=lambda Z, Y: with_derivative(sigmoid(Z), Y)
    )


@mistake("fit_one_vs_rest", RAW_SCORES)
def rest_raw_scores(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: Z - Y)


@mistake("fit_one_vs_rest", RAW_LABELS)
def rest_raw_labels(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z) - y[:, None])


@mistake("fit_one_vs_rest", M_STEPS)
def rest_m_steps(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, len(X))


@mistake("fit_one_vs_rest", STEP_SHORT)
def rest_step_short(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps - 1)


@mistake("fit_one_vs_rest", STEP_OVER)
def rest_step_over(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps + 1)


@mistake("fit_one_vs_rest", ONE_STEP)
def rest_one_step(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, 1)


@mistake("fit_one_vs_rest", NO_RATE)
def rest_no_rate(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, 1, n_steps)


@mistake("fit_one_vs_rest", BIAS_NO_RATE)
def rest_bias_no_rate(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, gradient=lambda X, E: divided(X, E, len(X), len(X) * lr)
    )


@mistake("fit_one_vs_rest", BIAS_FROZEN)
def rest_bias_frozen(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, gradient=lambda X, E: (X.T @ E / len(X), 0))


@mistake(
    "fit_one_vs_rest",
    "Your steps are m times too short. The mean over the samples is taken once: is there a second "
    "division by m?",
)
def rest_divided_twice(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr / len(X), n_steps)


@mistake("fit_one_vs_rest", NOT_ZEROS)
def rest_from_ones(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    return descend_each(X, y, n_classes, lr, n_steps, start=(W + 1, b))


@mistake("fit_one_vs_rest", NOT_ZEROS)
def rest_bias_from_ones(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    return descend_each(X, y, n_classes, lr, n_steps, start=(W, b + 1))


@mistake("fit_one_vs_rest", INTERCEPT_COLUMN)
def rest_intercept_column(X, y, n_classes, lr, n_steps):
    return descend_each(
        X,
        y,
        n_classes,
        lr,
        n_steps,
        start=(np.zeros((X.shape[1] + 1, n_classes)), np.zeros(n_classes)),
    )


@mistake("fit_one_vs_rest", W_BY_ROWS)
def rest_transposed(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    return W.T, b


@mistake("fit_one_vs_rest", "You return b before W. The order is (W, b).")
def rest_pair_exchanged(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    return b, W


@mistake("fit_one_vs_rest", CLASSES_FROM_LABELS, edge=True)
def rest_highest_label(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, y.max() + 1, lr, n_steps)


@mistake(
    "fit_one_vs_rest",
    "You train a softmax model. In one-vs-rest each class has its own sigmoid, and the classes do "
    "not interact.",
)
def rest_softmax(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=softmax_errors)


@mistake(
    "fit_one_vs_rest",
    "You rescale the sigmoids to sum to 1 during training. Each binary model learns from its own "
    "probability alone.",
)
def rest_rescaled(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, residual=lambda Z, Y: normalised(sigmoid(Z)) - Y
    )


@mistake(
    "fit_one_vs_rest",
    "You label the rest with -1. The cross-entropy of this course needs targets of 0 and 1.",
)
def rest_signs(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z) - (2 * Y - 1)
    )


@mistake(
    "fit_one_vs_rest",
    "Your models are trained with 0 for their own class and 1 for the rest, or their signs are "
    "flipped. Class k is the positive one.",
)
def rest_inverted(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z) - (1 - Y))


@mistake("fit_one_vs_rest", HARD_RESIDUALS)
def rest_hard_errors(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr, n_steps, residual=lambda Z, Y: (Z >= 0) - Y)


@mistake("fit_one_vs_rest", FROM_ONE)
def rest_from_one(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z) - np.roll(Y, -1, axis=1)
    )


@mistake(
    "fit_one_vs_rest",
    "Every model learns class 1 against the rest. The targets must change with k.",
)
def rest_always_class_1(X, y, n_classes, lr, n_steps):
    return descend_each(
        X, y, n_classes, lr, n_steps, residual=lambda Z, Y: sigmoid(Z) - (y == 1)[:, None]
    )


@mistake(
    "fit_one_vs_rest",
    "Your model k counts the higher classes as positive too. Only class k itself is positive.",
)
def rest_at_least_k(X, y, n_classes, lr, n_steps):
    return descend_each(
        X,
        y,
        n_classes,
        lr,
        n_steps,
        residual=lambda Z, Y: sigmoid(Z) - (y[:, None] >= np.arange(n_classes)),
    )


@mistake(
    "fit_one_vs_rest",
    "Each model sees only the samples of its own class. It needs all the others too, as negative "
    "examples.",
)
def rest_own_samples_only(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    for k in np.unique(y):
        W[:, k], b[k] = binary_model(X[y == k], 1, lr, n_steps, W[:, k], b[k])
    return W, b


@mistake("fit_one_vs_rest", NO_BIAS)
def rest_no_bias_in_scores(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    for _ in range(n_steps):
        dW, db = averaged(X, sigmoid(X @ W) - one_hot(y, n_classes))
        W, b = W - lr * dW, b - lr * db
    return W, b


@mistake(
    "fit_one_vs_rest",
    "The bias enters your scores with the wrong sign. If you write out the sigmoid, its minus "
    "applies to the whole score, bias included.",
)
def rest_bias_subtracted(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    for _ in range(n_steps):
        dW, db = averaged(X, 1 / (1 + np.exp(-X @ W + b)) - one_hot(y, n_classes))
        W, b = W - lr * dW, b - lr * db
    return W, b


@mistake(
    "fit_one_vs_rest",
    "Each model starts from the previous class's result. Reset the weights and the bias to 0 for "
    "every class.",
)
def rest_warm_start(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    w, bias = np.zeros(X.shape[1]), 0.0
    for k in range(n_classes):
        w, bias = binary_model(X, y == k, lr, n_steps, w, bias)
        W[:, k], b[k] = w, bias
    return W, b


@mistake(
    "fit_one_vs_rest", "Only class 0 is trained. Is the return inside the loop over the classes?"
)
def rest_first_class_only(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    W[:, 1:], b[1:] = 0, 0
    return W, b


@mistake(
    "fit_one_vs_rest",
    "Only the last class's model is stored. Is the assignment to W and b outside the loop over "
    "the classes?",
)
def rest_last_class_only(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    W[:, :-1], b[:-1] = 0, 0
    return W, b


@mistake(
    "fit_one_vs_rest", "The last class is not trained. One-vs-rest needs a model for every class."
)
def rest_last_class_skipped(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    W[:, -1], b[-1] = 0, 0
    return W, b


@mistake(
    "fit_one_vs_rest",
    "Your weights are in the wrong places. Reshaping a (K, n) array to (n, K) does not transpose "
    "it.",
)
def rest_reshaped(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    return W.T.reshape(W.shape), b


@mistake("fit_one_vs_rest", SEQUENTIAL)
def rest_sequential(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    Y = one_hot(y, n_classes)
    for _ in range(n_steps):
        W = W - lr * averaged(X, sigmoid(X @ W + b) - Y)[0]
        b = b - lr * averaged(X, sigmoid(X @ W + b) - Y)[1]
    return W, b


@mistake("fit_one_vs_rest", STALE_GRADIENT)
def rest_stale_gradient(X, y, n_classes, lr, n_steps):
    return descend_each(X, y, n_classes, lr * n_steps, 1)


@mistake("fit_one_vs_rest", STOCHASTIC)
def rest_stochastic(X, y, n_classes, lr, n_steps):
    W, b = zeros(X, n_classes)
    Y = one_hot(y, n_classes)
    for _ in range(n_steps):
        for x, targets in zip(X, Y):
            residual = sigmoid(x @ W + b) - targets
            W, b = W - lr * np.outer(x, residual), b - lr * residual
    return W, b


@mistake("fit_one_vs_rest", INTEGER_PARAMETERS, edge=True)
def rest_integer_parameters(X, y, n_classes, lr, n_steps):
    W, b = np.zeros((X.shape[1], n_classes), dtype=X.dtype), np.zeros(n_classes)
    Y = one_hot(y, n_classes)
    for _ in range(n_steps):
        dW, db = averaged(X, sigmoid(X @ W + b) - Y)
        W[:], b = W - lr * dW, b - lr * db
    return W, b


@mistake(
    "fit_one_vs_rest",
    "A class that does not occur in y is left at 0, which gives it probability 0.5 everywhere. "
    "Train it too, with every target 0.",
    edge=True,
)
def rest_absent_untrained(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    occurs = np.isin(np.arange(n_classes), y)
    return W * occurs, b * occurs


@mistake("fit_one_vs_rest", CLASSES_FROM_LABELS, edge=True)
def rest_distinct_labels(X, y, n_classes, lr, n_steps):
    W, b = descend_each(X, y, n_classes, lr, n_steps)
    return W[:, np.unique(y)], b[np.unique(y)]


@mistake("fit_one_vs_rest", STOPS_AT_REST, edge=True)
def rest_stops_at_tiny_dW(X, y, n_classes, lr, n_steps):
    Y, W, b = one_hot(y, n_classes), np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(n_steps):
        residuals = sigmoid(X @ W + b) - Y
        W, b = W - lr * X.T @ residuals / len(y), b - lr * residuals.mean(axis=0)
        if np.linalg.norm(X.T @ residuals) < 1e-6:
            break
    return W, b


@mistake("fit_one_vs_rest", RATE_LOWERED, edge=True)
def rest_halves_the_rate(X, y, n_classes, lr, n_steps):
    Y, W, b = one_hot(y, n_classes), np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    previous = np.inf
    for _ in range(n_steps):
        loss = np.mean(np.logaddexp(0, (1 - 2 * Y) * (X @ W + b)))
        if loss > previous:
            lr /= 2
        previous = loss
        residuals = sigmoid(X @ W + b) - Y
        W, b = W - lr * X.T @ residuals / len(y), b - lr * residuals.mean(axis=0)
    return W, b
