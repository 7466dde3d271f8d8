"""Wrong answers to 02_regularization, each with the sentence that names it.

A slip in the cross-entropy or in its gradient can be made in several exercises. Each is written
once, as a helper, and then joined to a correct penalty for every exercise that it can appear in.
"""

import math

import numpy as np
from exercise import l1_update, l2_gradient, l2_update, sigmoid, soft_threshold

from logitlab.suite import mistake

SQUEEZED = (
    "With a single weight your result loses an axis, as np.squeeze makes it do. An axis of "
    "length 1 still belongs to the shape."
)
LOG_OF_PRODUCT = (
    "You multiply the probabilities and then take one logarithm. Over many samples the product "
    "underflows to 0: add up the logarithms instead."
)


def mean_cross_entropy(y, scores):
    return np.mean(np.logaddexp(0, scores) - y * scores)


def cross_entropy(X, y, w, b):
    return mean_cross_entropy(y, X @ w + b)


def log_likelihoods(y, p):
    return y * np.log(p) + (1 - y) * np.log(1 - p)


def l2_penalty(w, lam, m):
    return lam / (2 * m) * np.sum(w**2)


def l1_penalty(w, lam, m):
    return lam / m * np.sum(np.abs(w))


def gradient_from(X, residuals):
    return X.T @ residuals / len(X), np.mean(residuals)


def plain_gradient(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w + b) - y)


def l2_gradient_with(gradient, X, y, w, b, lam):
    dw, db = gradient(X, y, w, b)
    return dw + lam / len(y) * w, db


def l2_update_with(gradient, X, y, w, b, lr, lam):
    dw, db = l2_gradient_with(gradient, X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def l1_update_with(gradient, X, y, w, b, lr, lam):
    dw, db = gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam / len(y)), b - lr * db


def update_for(penalty):
    return l1_update if penalty == "l1" else l2_update


def train(update, X, y, lr, n_steps, lam, start=0.0):
    w, b = np.full(X.shape[1], start), 0.0
    for _ in range(n_steps):
        w, b = update(X, y, w, b, lr, lam)
    return w, b


# The sigmoid


@mistake(
    "sigmoid",
    "Your result is 1 plus an exponential. Division comes before addition: what belongs in the "
    "denominator?",
)
def sigmoid_unbracketed(z):
    return 1 / 1 + np.exp(-z)


@mistake(
    "sigmoid",
    "Your sigmoid is a mirror image: it falls as the score rises. Check the sign in the exponent.",
)
def sigmoid_mirrored(z):
    return 1 / (1 + np.exp(z))


INFINITIES = (
    "Your sigmoid gives NaN at an extreme score, where an exponential overflows. Which way of "
    "writing it never divides infinity by infinity?"
)


@mistake("sigmoid", INFINITIES, edge=True)
def sigmoid_overflowing(z):
    return np.exp(z) / (1 + np.exp(z))


@mistake(
    "sigmoid",
    "Your sigmoid gives NaN at both extremes. If it has two branches, is each used on the side "
    "where its exponential is small?",
    edge=True,
)
def sigmoid_branches_exchanged(z):
    return np.where(z >= 0, np.exp(z) / (1 + np.exp(z)), 1 - np.exp(-z) / (1 + np.exp(-z)))


@mistake(
    "sigmoid",
    "Python's if needs one value, but z is an array. Think of a formula that works on every "
    "entry at once.",
)
def sigmoid_python_if(z):
    if z >= 0:
        return 1 / (1 + np.exp(-z))
    return np.exp(z) / (1 + np.exp(z))


@mistake(
    "sigmoid",
    "The array z went where one number is needed. The math module takes no arrays: use NumPy's "
    "functions.",
)
def sigmoid_scalar_only(z):
    return 1 / (1 + math.exp(-z))


@mistake(
    "sigmoid",
    "Your sigmoid is wrong only at a score of exactly 0. Does one of your cases include it?",
    edge=True,
)
def sigmoid_misses_zero(z):
    p = np.zeros(len(z))
    p[z > 0] = 1 / (1 + np.exp(-z[z > 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


@mistake(
    "sigmoid", "Your sigmoid overwrites its argument z. Put the result in a new array.", edge=True
)
def sigmoid_in_place(z):
    z[:] = 1 / (1 + np.exp(-z))
    return z


@mistake(
    "sigmoid",
    "Your function jumps from 0 to 1. The sigmoid rises smoothly, so that its value can be a "
    "probability.",
)
def sigmoid_hard_step(z):
    return (z >= 0).astype(float)


@mistake(
    "sigmoid",
    "Your sigmoid stops changing beyond scores of ±10. Clip much further out, or not at all.",
)
def sigmoid_clipped_tightly(z):
    return 1 / (1 + np.exp(-np.clip(z, -10, 10)))


@mistake(
    "sigmoid",
    "Your sigmoid is rounded. Return every digit, since a loss takes logarithms of very small "
    "values.",
)
def sigmoid_rounded(z):
    return np.round(1 / (1 + np.exp(-z)), 4)


# The cross-entropy, in either loss


LOG_LIKELIHOOD = (
    "Your cross-entropy has the wrong sign. The logarithm of a probability is negative, so "
    "count the minus signs: there must be exactly one."
)


def log_likelihood(X, y, w, b):
    p = sigmoid(X @ w + b)
    return np.mean(log_likelihoods(y, p))


@mistake("l2_loss", LOG_LIKELIHOOD)
def l2_loss_log_likelihood(X, y, w, b, lam):
    return log_likelihood(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", LOG_LIKELIHOOD)
def l1_loss_log_likelihood(X, y, w, b, lam):
    return log_likelihood(X, y, w, b) + l1_penalty(w, lam, len(y))


FIRST_TERM_NEGATED = (
    "The samples of class 0 enter your cross-entropy with the wrong sign. The leading minus "
    "applies to both terms."
)


def first_term_negated(X, y, w, b):
    p = sigmoid(X @ w + b)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("l2_loss", FIRST_TERM_NEGATED)
def l2_loss_first_term_negated(X, y, w, b, lam):
    return first_term_negated(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", FIRST_TERM_NEGATED)
def l1_loss_first_term_negated(X, y, w, b, lam):
    return first_term_negated(X, y, w, b) + l1_penalty(w, lam, len(y))


SECOND_TERM_NEGATED = (
    "The samples of class 1 enter your cross-entropy with the wrong sign. The leading minus "
    "applies to both terms."
)


def second_term_negated(X, y, w, b):
    p = sigmoid(X @ w + b)
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@mistake("l2_loss", SECOND_TERM_NEGATED)
def l2_loss_second_term_negated(X, y, w, b, lam):
    return second_term_negated(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SECOND_TERM_NEGATED)
def l1_loss_second_term_negated(X, y, w, b, lam):
    return second_term_negated(X, y, w, b) + l1_penalty(w, lam, len(y))


BASE_TWO = (
    "Your cross-entropy is in bits, from base-2 logarithms. This course uses natural logarithms."
)


def base_two(X, y, w, b):
    return cross_entropy(X, y, w, b) / np.log(2)


@mistake("l2_loss", BASE_TWO)
def l2_loss_base_two(X, y, w, b, lam):
    return base_two(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", BASE_TWO)
def l1_loss_base_two(X, y, w, b, lam):
    return base_two(X, y, w, b) + l1_penalty(w, lam, len(y))


BASE_TEN = "Your cross-entropy uses base-10 logarithms. This course uses natural logarithms."


def base_ten(X, y, w, b):
    return cross_entropy(X, y, w, b) / np.log(10)


@mistake("l2_loss", BASE_TEN)
def l2_loss_base_ten(X, y, w, b, lam):
    return base_ten(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", BASE_TEN)
def l1_loss_base_ten(X, y, w, b, lam):
    return base_ten(X, y, w, b) + l1_penalty(w, lam, len(y))


ONE_MINUS_LOG = (
    "For class 0 you take one minus the logarithm of p. What is the probability of class 0, "
    "whose logarithm you need?"
)


def one_minus_log(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@mistake("l2_loss", ONE_MINUS_LOG)
def l2_loss_one_minus_log(X, y, w, b, lam):
    return one_minus_log(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", ONE_MINUS_LOG)
def l1_loss_one_minus_log(X, y, w, b, lam):
    return one_minus_log(X, y, w, b) + l1_penalty(w, lam, len(y))


FIRST_LOG_MISSING = (
    "The term for class 1 has no logarithm. Each sample costs minus the log of the probability "
    "of its own label."
)


def first_log_missing(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.mean(y * p + (1 - y) * np.log(1 - p))


@mistake("l2_loss", FIRST_LOG_MISSING)
def l2_loss_first_log_missing(X, y, w, b, lam):
    return first_log_missing(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", FIRST_LOG_MISSING)
def l1_loss_first_log_missing(X, y, w, b, lam):
    return first_log_missing(X, y, w, b) + l1_penalty(w, lam, len(y))


SECOND_LOG_MISSING = (
    "The term for class 0 has no logarithm. Each sample costs minus the log of the probability "
    "of its own label."
)


def second_log_missing(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.mean(y * np.log(p) + (1 - y) * (1 - p))


@mistake("l2_loss", SECOND_LOG_MISSING)
def l2_loss_second_log_missing(X, y, w, b, lam):
    return second_log_missing(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SECOND_LOG_MISSING)
def l1_loss_second_log_missing(X, y, w, b, lam):
    return second_log_missing(X, y, w, b) + l1_penalty(w, lam, len(y))


PER_SAMPLE = (
    "Your loss has one entry for each sample. It should be a single number: reduce the "
    "cross-entropies to their mean."
)


def per_sample(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -log_likelihoods(y, p)


@mistake("l2_loss", PER_SAMPLE)
def l2_loss_per_sample(X, y, w, b, lam):
    return per_sample(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", PER_SAMPLE)
def l1_loss_per_sample(X, y, w, b, lam):
    return per_sample(X, y, w, b) + l1_penalty(w, lam, len(y))


def per_sample_over_m(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -log_likelihoods(y, p) / len(y)


@mistake("l2_loss", PER_SAMPLE)
def l2_loss_per_sample_over_m(X, y, w, b, lam):
    return per_sample_over_m(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", PER_SAMPLE)
def l1_loss_per_sample_over_m(X, y, w, b, lam):
    return per_sample_over_m(X, y, w, b) + l1_penalty(w, lam, len(y))


SUMMED = (
    "Your cross-entropy is summed over the samples. This course uses the mean: what should you "
    "divide by?"
)


def summed(X, y, w, b):
    return len(y) * cross_entropy(X, y, w, b)


@mistake("l2_loss", SUMMED)
def l2_loss_summed(X, y, w, b, lam):
    return summed(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SUMMED)
def l1_loss_summed(X, y, w, b, lam):
    return summed(X, y, w, b) + l1_penalty(w, lam, len(y))


OVER_FEATURES = (
    "Your cross-entropy is divided by the number of features. Which axis of X counts the samples?"
)


def over_features(X, y, w, b):
    return len(y) * cross_entropy(X, y, w, b) / X.shape[1]


@mistake("l2_loss", OVER_FEATURES)
def l2_loss_over_features(X, y, w, b, lam):
    return over_features(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", OVER_FEATURES)
def l1_loss_over_features(X, y, w, b, lam):
    return over_features(X, y, w, b) + l1_penalty(w, lam, len(y))


HALVED = (
    "Your cross-entropy is half what it should be. It is a plain mean, with no factor of one half."
)


def halved(X, y, w, b):
    return cross_entropy(X, y, w, b) / 2


@mistake("l2_loss", HALVED)
def l2_loss_halved(X, y, w, b, lam):
    return halved(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", HALVED)
def l1_loss_halved(X, y, w, b, lam):
    return halved(X, y, w, b) + l1_penalty(w, lam, len(y))


SCORES_OVERWRITTEN = (
    "Negative scores count as 0 in your cross-entropy. Assigning an array to a second name does "
    "not copy it: are the scores overwritten before you reuse them?"
)


def scores_overwritten(X, y, w, b):
    scores = X @ w + b
    positive_part = scores
    positive_part[scores < 0] = 0
    return np.mean(positive_part - y * scores + np.log1p(np.exp(-np.abs(scores))))


@mistake("l2_loss", SCORES_OVERWRITTEN)
def l2_loss_scores_overwritten(X, y, w, b, lam):
    return scores_overwritten(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SCORES_OVERWRITTEN)
def l1_loss_scores_overwritten(X, y, w, b, lam):
    return scores_overwritten(X, y, w, b) + l1_penalty(w, lam, len(y))


SQUARED_ERROR = "You measure the fit by squared error. Logistic regression uses the cross-entropy."


def squared_error(X, y, w, b):
    return np.mean((sigmoid(X @ w + b) - y) ** 2)


@mistake("l2_loss", SQUARED_ERROR)
def l2_loss_squared_error(X, y, w, b, lam):
    return squared_error(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SQUARED_ERROR)
def l1_loss_squared_error(X, y, w, b, lam):
    return squared_error(X, y, w, b) + l1_penalty(w, lam, len(y))


def half_squared_error(X, y, w, b):
    return np.mean((sigmoid(X @ w + b) - y) ** 2) / 2


@mistake("l2_loss", SQUARED_ERROR)
def l2_loss_half_squared_error(X, y, w, b, lam):
    return half_squared_error(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SQUARED_ERROR)
def l1_loss_half_squared_error(X, y, w, b, lam):
    return half_squared_error(X, y, w, b) + l1_penalty(w, lam, len(y))


ALL_PAIRS = (
    "Every label is paired with every sample's probability, in an m by m table. Look for a "
    "column against a row, or a matrix product where an elementwise one belongs."
)


def all_pairs(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.sum(np.outer(y, np.log(p)) + np.outer(1 - y, np.log(1 - p))) / len(y)


@mistake("l2_loss", ALL_PAIRS)
def l2_loss_all_pairs(X, y, w, b, lam):
    return all_pairs(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", ALL_PAIRS)
def l1_loss_all_pairs(X, y, w, b, lam):
    return all_pairs(X, y, w, b) + l1_penalty(w, lam, len(y))


def all_pairs_mean(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.mean(log_likelihoods(y[:, None], p))


@mistake("l2_loss", ALL_PAIRS)
def l2_loss_all_pairs_mean(X, y, w, b, lam):
    return all_pairs_mean(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", ALL_PAIRS)
def l1_loss_all_pairs_mean(X, y, w, b, lam):
    return all_pairs_mean(X, y, w, b) + l1_penalty(w, lam, len(y))


CLASS_ONE_ONLY = (
    "Only the samples of class 1 count in your cross-entropy. What does a sample of class 0 cost?"
)


def class_one_only(X, y, w, b):
    return -np.mean(y * np.log(sigmoid(X @ w + b)))


@mistake("l2_loss", CLASS_ONE_ONLY)
def l2_loss_class_one_only(X, y, w, b, lam):
    return class_one_only(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", CLASS_ONE_ONLY)
def l1_loss_class_one_only(X, y, w, b, lam):
    return class_one_only(X, y, w, b) + l1_penalty(w, lam, len(y))


CLASSES_EXCHANGED = (
    "Your cross-entropy has the two classes exchanged. The sigmoid of the score is the "
    "probability of class 1."
)


def classes_exchanged(X, y, w, b):
    return cross_entropy(X, 1 - y, w, b)


@mistake("l2_loss", CLASSES_EXCHANGED)
def l2_loss_classes_exchanged(X, y, w, b, lam):
    return classes_exchanged(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", CLASSES_EXCHANGED)
def l1_loss_classes_exchanged(X, y, w, b, lam):
    return classes_exchanged(X, y, w, b) + l1_penalty(w, lam, len(y))


SIGNED_LABELS = (
    "Your cross-entropy is the form for labels of -1 and +1. In this course the labels are 0 and 1."
)


def signed_labels(X, y, w, b):
    return np.mean(np.logaddexp(0, -y * (X @ w + b)))


@mistake("l2_loss", SIGNED_LABELS)
def l2_loss_signed_labels(X, y, w, b, lam):
    return signed_labels(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SIGNED_LABELS)
def l1_loss_signed_labels(X, y, w, b, lam):
    return signed_labels(X, y, w, b) + l1_penalty(w, lam, len(y))


SIGMOID_TWICE = (
    "Your cross-entropy treats probabilities as scores, so the sigmoid acts twice. Which of the "
    "two does your formula expect?"
)


def sigmoid_twice(X, y, w, b):
    return mean_cross_entropy(y, sigmoid(X @ w + b))


@mistake("l2_loss", SIGMOID_TWICE)
def l2_loss_sigmoid_twice(X, y, w, b, lam):
    return sigmoid_twice(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", SIGMOID_TWICE)
def l1_loss_sigmoid_twice(X, y, w, b, lam):
    return sigmoid_twice(X, y, w, b) + l1_penalty(w, lam, len(y))


NO_BIAS = (
    "Your scores leave out b. The bias is spared the penalty, but it is still part of every score."
)


def no_bias(X, y, w, b):
    return cross_entropy(X, y, w, 0.0)


@mistake("l2_loss", NO_BIAS)
def l2_loss_no_bias(X, y, w, b, lam):
    return no_bias(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", NO_BIAS)
def l1_loss_no_bias(X, y, w, b, lam):
    return no_bias(X, y, w, b) + l1_penalty(w, lam, len(y))


BIAS_PER_FEATURE = (
    "Your scores add b once for each feature. It belongs once in each score, outside the sum "
    "over features."
)


def bias_per_feature(X, y, w, b):
    return mean_cross_entropy(y, np.sum(X * w + b, axis=1))


@mistake("l2_loss", BIAS_PER_FEATURE)
def l2_loss_bias_per_feature(X, y, w, b, lam):
    return bias_per_feature(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", BIAS_PER_FEATURE)
def l1_loss_bias_per_feature(X, y, w, b, lam):
    return bias_per_feature(X, y, w, b) + l1_penalty(w, lam, len(y))


WIDE_EPSILON = (
    "Your loss is too small when a confident prediction is wrong. If you clip or add an "
    "epsilon, it must be at most 1e-7, and scores within ±15 must stay as they are."
)


def wide_epsilon(X, y, w, b):
    return -np.mean(log_likelihoods(y, np.clip(sigmoid(X @ w + b), 1e-5, 1 - 1e-5)))


@mistake("l2_loss", WIDE_EPSILON, edge=True)
def l2_loss_wide_epsilon(X, y, w, b, lam):
    return wide_epsilon(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", WIDE_EPSILON, edge=True)
def l1_loss_wide_epsilon(X, y, w, b, lam):
    return wide_epsilon(X, y, w, b) + l1_penalty(w, lam, len(y))


def wider_epsilon(X, y, w, b):
    return -np.mean(log_likelihoods(y, np.clip(sigmoid(X @ w + b), 1e-3, 1 - 1e-3)))


@mistake("l2_loss", WIDE_EPSILON, edge=True)
def l2_loss_wider_epsilon(X, y, w, b, lam):
    return wider_epsilon(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", WIDE_EPSILON, edge=True)
def l1_loss_wider_epsilon(X, y, w, b, lam):
    return wider_epsilon(X, y, w, b) + l1_penalty(w, lam, len(y))


def wide_added_epsilon(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.mean(y * np.log(p + 1e-6) + (1 - y) * np.log(1 - p + 1e-6))


@mistake("l2_loss", WIDE_EPSILON, edge=True)
def l2_loss_wide_added_epsilon(X, y, w, b, lam):
    return wide_added_epsilon(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", WIDE_EPSILON, edge=True)
def l1_loss_wide_added_epsilon(X, y, w, b, lam):
    return wide_added_epsilon(X, y, w, b) + l1_penalty(w, lam, len(y))


def scores_clipped(X, y, w, b):
    return mean_cross_entropy(y, np.clip(X @ w + b, -10, 10))


@mistake("l2_loss", WIDE_EPSILON, edge=True)
def l2_loss_scores_clipped(X, y, w, b, lam):
    return scores_clipped(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", WIDE_EPSILON, edge=True)
def l1_loss_scores_clipped(X, y, w, b, lam):
    return scores_clipped(X, y, w, b) + l1_penalty(w, lam, len(y))


NAIVE_SOFTPLUS = (
    "Your loss overflows at a score of ±1000, where the exponential is infinite although its "
    "logarithm is not. The lesson names a NumPy function for this."
)


def naive_softplus(X, y, w, b):
    scores = X @ w + b
    return np.mean(np.log(1 + np.exp(scores)) - y * scores)


@mistake("l2_loss", NAIVE_SOFTPLUS, edge=True)
def l2_loss_naive_softplus(X, y, w, b, lam):
    return naive_softplus(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", NAIVE_SOFTPLUS, edge=True)
def l1_loss_naive_softplus(X, y, w, b, lam):
    return naive_softplus(X, y, w, b) + l1_penalty(w, lam, len(y))


def naive_margins(X, y, w, b):
    return np.mean(np.log(1 + np.exp(-(2 * y - 1) * (X @ w + b))))


@mistake("l2_loss", NAIVE_SOFTPLUS, edge=True)
def l2_loss_naive_margins(X, y, w, b, lam):
    return naive_margins(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", NAIVE_SOFTPLUS, edge=True)
def l1_loss_naive_margins(X, y, w, b, lam):
    return naive_margins(X, y, w, b) + l1_penalty(w, lam, len(y))


def naive_mirrored_softplus(X, y, w, b):
    scores = X @ w + b
    return np.mean(np.log(1 + np.exp(-scores)) + (1 - y) * scores)


@mistake("l2_loss", NAIVE_SOFTPLUS, edge=True)
def l2_loss_naive_mirrored_softplus(X, y, w, b, lam):
    return naive_mirrored_softplus(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", NAIVE_SOFTPLUS, edge=True)
def l1_loss_naive_mirrored_softplus(X, y, w, b, lam):
    return naive_mirrored_softplus(X, y, w, b) + l1_penalty(w, lam, len(y))


UNGUARDED_LOG = (
    "At large scores a probability rounds to exactly 0 or 1, and your loss takes the logarithm "
    "of 0. Work from the scores, or keep the inside of each logarithm away from 0."
)


def unguarded_log(X, y, w, b):
    return -np.mean(log_likelihoods(y, sigmoid(X @ w + b)))


@mistake("l2_loss", UNGUARDED_LOG, edge=True)
def l2_loss_unguarded_log(X, y, w, b, lam):
    return unguarded_log(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", UNGUARDED_LOG, edge=True)
def l1_loss_unguarded_log(X, y, w, b, lam):
    return unguarded_log(X, y, w, b) + l1_penalty(w, lam, len(y))


def epsilon_outside_log(X, y, w, b):
    p = sigmoid(X @ w + b)
    return -np.mean(y * (np.log(p) + 1e-12) + (1 - y) * (np.log(1 - p) + 1e-12))


@mistake("l2_loss", UNGUARDED_LOG, edge=True)
def l2_loss_epsilon_outside_log(X, y, w, b, lam):
    return epsilon_outside_log(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", UNGUARDED_LOG, edge=True)
def l1_loss_epsilon_outside_log(X, y, w, b, lam):
    return epsilon_outside_log(X, y, w, b) + l1_penalty(w, lam, len(y))


LOWER_END_ONLY = (
    "Your loss survives a probability of 0 but not one of 1. Is the logarithm of 1 - p guarded "
    "too, by an epsilon that has the right sign and is large enough to change 1?"
)


def lower_end_only(X, y, w, b):
    return -np.mean(log_likelihoods(y, np.maximum(sigmoid(X @ w + b), 1e-12)))


@mistake("l2_loss", LOWER_END_ONLY, edge=True)
def l2_loss_lower_end_only(X, y, w, b, lam):
    return lower_end_only(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", LOWER_END_ONLY, edge=True)
def l1_loss_lower_end_only(X, y, w, b, lam):
    return lower_end_only(X, y, w, b) + l1_penalty(w, lam, len(y))


def tiny_epsilon(X, y, w, b):
    return -np.mean(log_likelihoods(y, np.clip(sigmoid(X @ w + b), 1e-17, 1 - 1e-17)))


@mistake("l2_loss", LOWER_END_ONLY, edge=True)
def l2_loss_tiny_epsilon(X, y, w, b, lam):
    return tiny_epsilon(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", LOWER_END_ONLY, edge=True)
def l1_loss_tiny_epsilon(X, y, w, b, lam):
    return tiny_epsilon(X, y, w, b) + l1_penalty(w, lam, len(y))


def single_precision(X, y, w, b):
    p = sigmoid(X @ w + b).astype(np.float32)
    return -np.mean(log_likelihoods(y, np.clip(p, 1e-15, 1 - 1e-15)))


@mistake("l2_loss", LOWER_END_ONLY, edge=True)
def l2_loss_single_precision(X, y, w, b, lam):
    return single_precision(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", LOWER_END_ONLY, edge=True)
def l1_loss_single_precision(X, y, w, b, lam):
    return single_precision(X, y, w, b) + l1_penalty(w, lam, len(y))


def epsilon_subtracted(X, y, w, b):
    return -np.mean(log_likelihoods(y, sigmoid(X @ w + b) + 1e-12))


@mistake("l2_loss", LOWER_END_ONLY, edge=True)
def l2_loss_epsilon_subtracted(X, y, w, b, lam):
    return epsilon_subtracted(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake("l1_loss", LOWER_END_ONLY, edge=True)
def l1_loss_epsilon_subtracted(X, y, w, b, lam):
    return epsilon_subtracted(X, y, w, b) + l1_penalty(w, lam, len(y))


# The penalty, in either loss


PENALTY_MISSING = "Your loss is the cross-entropy alone. Where does the penalty come in?"


@mistake("l2_loss", PENALTY_MISSING)
def l2_loss_penalty_missing(X, y, w, b, lam):
    return cross_entropy(X, y, w, b)


@mistake("l1_loss", PENALTY_MISSING)
def l1_loss_penalty_missing(X, y, w, b, lam):
    return cross_entropy(X, y, w, b)


PENALTY_ALONE = "Your loss is the penalty alone. It should be added to the mean cross-entropy."


@mistake("l2_loss", PENALTY_ALONE)
def l2_loss_penalty_alone(X, y, w, b, lam):
    return l2_penalty(w, lam, len(y))


@mistake("l1_loss", PENALTY_ALONE)
def l1_loss_penalty_alone(X, y, w, b, lam):
    return l1_penalty(w, lam, len(y))


PENALTY_SUBTRACTED = (
    "Your penalty is subtracted, which rewards large weights. Is it inside the cross-entropy's "
    "minus sign?"
)


@mistake("l2_loss", PENALTY_SUBTRACTED)
def l2_loss_penalty_subtracted(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) - l2_penalty(w, lam, len(y))


@mistake("l1_loss", PENALTY_SUBTRACTED)
def l1_loss_penalty_subtracted(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) - l1_penalty(w, lam, len(y))


BIAS_IN_PENALTY = (
    "Your penalty includes b. Only the weights are penalised: the bias has to stay free to "
    "match the share of each class."
)


@mistake("l2_loss", BIAS_IN_PENALTY)
def l2_loss_bias_in_penalty(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(np.append(w, b), lam, len(y))


@mistake("l1_loss", BIAS_IN_PENALTY)
def l1_loss_bias_in_penalty(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(np.append(w, b), lam, len(y))


FIRST_WEIGHT_SPARED = (
    "The first weight escapes your penalty. Some courses keep the bias in that place, but here "
    "b is separate and all of w is penalised."
)


@mistake("l2_loss", FIRST_WEIGHT_SPARED)
def l2_loss_first_weight_spared(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w[1:], lam, len(y))


@mistake("l1_loss", FIRST_WEIGHT_SPARED)
def l1_loss_first_weight_spared(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w[1:], lam, len(y))


LAST_WEIGHT_ONLY = (
    "Only the last weight counts in your penalty. Does your loop add to a total, or replace it?"
)


@mistake("l2_loss", LAST_WEIGHT_ONLY)
def l2_loss_last_weight_only(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w[-1:], lam, len(y))


@mistake("l1_loss", LAST_WEIGHT_ONLY)
def l1_loss_last_weight_only(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w[-1:], lam, len(y))


FIRST_WEIGHT_ZEROED = (
    "The first weight is set to 0, in the scores and in the caller's array too. A second name "
    "for w is not a copy, and here b is separate, so no weight is spared."
)


@mistake("l2_loss", FIRST_WEIGHT_ZEROED)
def l2_loss_first_weight_zeroed(X, y, w, b, lam):
    penalised = w
    penalised[0] = 0
    return cross_entropy(X, y, w, b) + l2_penalty(penalised, lam, len(y))


@mistake("l1_loss", FIRST_WEIGHT_ZEROED)
def l1_loss_first_weight_zeroed(X, y, w, b, lam):
    penalised = w
    penalised[0] = 0
    return cross_entropy(X, y, w, b) + l1_penalty(penalised, lam, len(y))


PENALTY_NOT_OVER_M = (
    "Your penalty is m times too large. Some courses leave m out, but this one divides the "
    "penalty by the number of samples."
)


@mistake("l2_loss", PENALTY_NOT_OVER_M)
def l2_loss_penalty_not_over_m(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, 1)


@mistake("l1_loss", PENALTY_NOT_OVER_M)
def l1_loss_penalty_not_over_m(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w, lam, 1)


PENALTY_OVER_M_TWICE = (
    "Your penalty is divided by m twice. Is it inside the mean of the cross-entropy as well as "
    "having its own m?"
)


@mistake("l2_loss", PENALTY_OVER_M_TWICE)
def l2_loss_penalty_over_m_twice(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, len(y)) / len(y)


@mistake("l1_loss", PENALTY_OVER_M_TWICE)
def l1_loss_penalty_over_m_twice(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w, lam, len(y)) / len(y)


PENALTY_OVER_FEATURES = (
    "Your penalty is divided by the number of weights, not of samples. Is it a mean over w, or "
    "is m taken from the wrong axis?"
)


@mistake("l2_loss", PENALTY_OVER_FEATURES)
def l2_loss_penalty_over_features(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, len(w))


@mistake("l1_loss", PENALTY_OVER_FEATURES)
def l1_loss_penalty_over_features(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w, lam, len(w))


PENALTY_AVERAGED = (
    "Your penalty takes a mean over the weights as well as dividing by m. It should take their sum."
)


@mistake("l2_loss", PENALTY_AVERAGED)
def l2_loss_penalty_averaged(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, len(y)) / len(w)


@mistake("l1_loss", PENALTY_AVERAGED)
def l1_loss_penalty_averaged(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w, lam, len(y)) / len(w)


PENALTY_PER_WEIGHT = (
    "Your loss has one entry for each weight. The penalty should be summed over the weights, to "
    "one number."
)


@mistake("l2_loss", PENALTY_PER_WEIGHT)
def l2_loss_penalty_per_weight(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * w**2 / 2


@mistake("l1_loss", PENALTY_PER_WEIGHT)
def l1_loss_penalty_per_weight(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.abs(w)


LAM_LEFT_OUT = (
    "Your penalty does not depend on lam. With lam = 0 there should be no penalty at all."
)


@mistake("l2_loss", LAM_LEFT_OUT)
def l2_loss_lam_left_out(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, 1.0, len(y))


@mistake("l1_loss", LAM_LEFT_OUT)
def l1_loss_lam_left_out(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w, 1.0, len(y))


TOTAL_LOSS = (
    "Your whole loss is m times too large. This course divides both the cross-entropy and the "
    "penalty by the number of samples."
)


@mistake("l2_loss", TOTAL_LOSS)
def l2_loss_total_loss(X, y, w, b, lam):
    return len(y) * cross_entropy(X, y, w, b) + l2_penalty(w, lam, 1)


@mistake("l1_loss", TOTAL_LOSS)
def l1_loss_total_loss(X, y, w, b, lam):
    return len(y) * cross_entropy(X, y, w, b) + l1_penalty(w, lam, 1)


M_COUNTS_FEATURES = (
    "You divide by the number of features where m belongs. Which axis of X counts the samples?"
)


@mistake("l2_loss", M_COUNTS_FEATURES)
def l2_loss_m_counts_features(X, y, w, b, lam):
    m = X.shape[1]
    return len(y) * cross_entropy(X, y, w, b) / m + l2_penalty(w, lam, m)


@mistake("l1_loss", M_COUNTS_FEATURES)
def l1_loss_m_counts_features(X, y, w, b, lam):
    m = X.shape[1]
    return len(y) * cross_entropy(X, y, w, b) / m + l1_penalty(w, lam, m)


M_FIXED = (
    "You divide by 3 whatever the number of samples. Take m from the arguments, not from an "
    "example or a global variable."
)


@mistake("l2_loss", M_FIXED)
def l2_loss_m_fixed(X, y, w, b, lam):
    m = 3
    return len(y) * cross_entropy(X, y, w, b) / m + l2_penalty(w, lam, m)


@mistake("l1_loss", M_FIXED)
def l1_loss_m_fixed(X, y, w, b, lam):
    m = 3
    return len(y) * cross_entropy(X, y, w, b) / m + l1_penalty(w, lam, m)


@mistake(
    "l2_loss",
    "Your penalty is multiplied by m instead of divided by it. Python divides and multiplies "
    "from left to right, so check the brackets around the denominator.",
)
def l2_loss_precedence(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / 2 * len(y) * np.sum(w**2)


@mistake(
    "l2_loss",
    "Your penalty is twice too large. This course divides it by 2m, so that the 2 cancels in "
    "the gradient.",
)
def l2_loss_no_half(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.sum(w**2)


@mistake("l2_loss", "Your penalty is half what it should be. Is it divided by 2 in two places?")
def l2_loss_half_twice(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, len(y)) / 2


@mistake(
    "l2_loss",
    "Your penalty is lam times the sum of squares, as in some other courses. This one also "
    "divides it by 2m.",
)
def l2_loss_bare_lam(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam * np.sum(w**2)


@mistake(
    "l2_loss",
    "Your penalty uses the length of w. The L2 penalty is the squared length, with no root.",
)
def l2_loss_norm_not_squared(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / (2 * len(y)) * np.linalg.norm(w)


@mistake(
    "l2_loss",
    "You square the sum of the weights, so opposite signs cancel. Square each weight first.",
)
def l2_loss_square_of_sum(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / (2 * len(y)) * np.sum(w) ** 2


@mistake("l2_loss", "Your penalty sums absolute values, as L1 does. The L2 penalty sums squares.")
def l2_loss_absolute_values(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / (2 * len(y)) * np.sum(np.abs(w))


@mistake("l2_loss", "Your penalty sums absolute values, as L1 does. The L2 penalty sums squares.")
def l2_loss_l1_penalty(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l1_penalty(w, lam, len(y))


@mistake(
    "l2_loss",
    "Your penalty sums the weights themselves, so negative ones lower the loss. Each should be "
    "squared.",
)
def l2_loss_not_squared(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / (2 * len(y)) * np.sum(w)


@mistake(
    "l2_loss",
    "Your penalty sums the weights themselves, so negative ones lower the loss. Each should be "
    "squared.",
)
def l2_loss_doubled_not_squared(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / (2 * len(y)) * np.sum(w * 2)


@mistake("l2_loss", LOG_OF_PRODUCT, edge=True)
def l2_loss_of_product(X, y, w, b, lam):
    p = np.maximum(sigmoid((2 * y - 1) * (X @ w + b)), 1e-15)
    return -np.log(np.prod(p)) / len(y) + l2_penalty(w, lam, len(y))


@mistake(
    "l1_loss",
    "Your penalty is half what it should be. The 2 belongs to the L2 penalty: in this course L1 "
    "divides by m alone.",
)
def l1_loss_with_half(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / (2 * len(y)) * np.sum(np.abs(w))


@mistake(
    "l1_loss", "Your penalty is multiplied by m. It should be divided by the number of samples."
)
def l1_loss_precedence(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam * len(y) * np.sum(np.abs(w))


@mistake(
    "l1_loss",
    "Your penalty sums the weights with their signs, so negative ones lower the loss. It should "
    "measure their sizes.",
)
def l1_loss_signed_sum(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.sum(w)


@mistake(
    "l1_loss",
    "You take the absolute value after summing, so opposite signs cancel. Take it of each "
    "weight first.",
)
def l1_loss_size_of_sum(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.abs(np.sum(w))


SQUARES_IN_L1 = "Your penalty sums squares, as L2 does. The L1 penalty sums absolute values."


@mistake("l1_loss", SQUARES_IN_L1)
def l1_loss_squares(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.sum(w**2)


@mistake("l1_loss", SQUARES_IN_L1)
def l1_loss_l2_penalty(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, len(y))


@mistake(
    "l1_loss",
    "Your penalty uses the Euclidean length of w, which is np.linalg.norm's default. L1 is the "
    "sum of the absolute values.",
)
def l1_loss_euclidean_norm(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.linalg.norm(w)


@mistake("l1_loss", "You square the sum of the absolute values. The L1 penalty has no square.")
def l1_loss_squared_norm(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.sum(np.abs(w)) ** 2


@mistake(
    "l1_loss",
    "Your loss holds the L2 penalty as well as the L1. If you reuse l2_loss, which lam leaves "
    "only the cross-entropy?",
)
def l1_loss_both_penalties(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + l2_penalty(w, lam, len(y)) + l1_penalty(w, lam, len(y))


@mistake("l1_loss", LOG_OF_PRODUCT, edge=True)
def l1_loss_of_product(X, y, w, b, lam):
    p = np.maximum(sigmoid((2 * y - 1) * (X @ w + b)), 1e-15)
    return -np.log(np.prod(p)) / len(y) + l1_penalty(w, lam, len(y))


@mistake(
    "l1_loss",
    "Your penalty counts only the largest weight, as np.linalg.norm(..., 1) does for a matrix "
    "of one row. L1 is the sum of all the absolute values.",
)
def l1_loss_largest_weight(X, y, w, b, lam):
    return cross_entropy(X, y, w, b) + lam / len(y) * np.abs(w).max()


# The gradient of the cross-entropy, in l2_gradient and in either update


LABELS_MISSING = (
    "Your gradient does not use the labels. What should be subtracted from each probability?"
)


def labels_missing(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w + b))


@mistake("l2_gradient", LABELS_MISSING)
def l2_gradient_labels_missing(X, y, w, b, lam):
    return l2_gradient_with(labels_missing, X, y, w, b, lam)


@mistake("l2_update", LABELS_MISSING)
def l2_update_labels_missing(X, y, w, b, lr, lam):
    return l2_update_with(labels_missing, X, y, w, b, lr, lam)


@mistake("l1_update", LABELS_MISSING)
def l1_update_labels_missing(X, y, w, b, lr, lam):
    return l1_update_with(labels_missing, X, y, w, b, lr, lam)


LABEL_INSIDE_SIGMOID = (
    "Your gradient subtracts the label from the score, inside the sigmoid. The residual "
    "compares the label with the probability."
)


def label_inside_sigmoid(X, y, w, b):
    return gradient_from(X, sigmoid(X @ w + b - y))


@mistake("l2_gradient", LABEL_INSIDE_SIGMOID)
def l2_gradient_label_inside_sigmoid(X, y, w, b, lam):
    return l2_gradient_with(label_inside_sigmoid, X, y, w, b, lam)


@mistake("l2_update", LABEL_INSIDE_SIGMOID)
def l2_update_label_inside_sigmoid(X, y, w, b, lr, lam):
    return l2_update_with(label_inside_sigmoid, X, y, w, b, lr, lam)


@mistake("l1_update", LABEL_INSIDE_SIGMOID)
def l1_update_label_inside_sigmoid(X, y, w, b, lr, lam):
    return l1_update_with(label_inside_sigmoid, X, y, w, b, lr, lam)


SIGMOID_MISSING = (
    "Your residuals are scores minus labels, as in linear regression. What turns a score into a "
    "probability?"
)


def sigmoid_missing(X, y, w, b):
    return gradient_from(X, X @ w + b - y)


@mistake("l2_gradient", SIGMOID_MISSING)
def l2_gradient_sigmoid_missing(X, y, w, b, lam):
    return l2_gradient_with(sigmoid_missing, X, y, w, b, lam)


@mistake("l2_update", SIGMOID_MISSING)
def l2_update_sigmoid_missing(X, y, w, b, lr, lam):
    return l2_update_with(sigmoid_missing, X, y, w, b, lr, lam)


@mistake("l1_update", SIGMOID_MISSING)
def l1_update_sigmoid_missing(X, y, w, b, lr, lam):
    return l1_update_with(sigmoid_missing, X, y, w, b, lr, lam)


HARD_PREDICTIONS = (
    "Your residuals use predicted labels, 0 or 1. The gradient needs the probabilities."
)


def hard_predictions(X, y, w, b):
    return gradient_from(X, (X @ w + b >= 0) - y)


@mistake("l2_gradient", HARD_PREDICTIONS)
def l2_gradient_hard_predictions(X, y, w, b, lam):
    return l2_gradient_with(hard_predictions, X, y, w, b, lam)


@mistake("l2_update", HARD_PREDICTIONS)
def l2_update_hard_predictions(X, y, w, b, lr, lam):
    return l2_update_with(hard_predictions, X, y, w, b, lr, lam)


@mistake("l1_update", HARD_PREDICTIONS)
def l1_update_hard_predictions(X, y, w, b, lr, lam):
    return l1_update_with(hard_predictions, X, y, w, b, lr, lam)


RESIDUAL_REVERSED = (
    "The cross-entropy's part has the wrong sign, so training would climb it. The residual is "
    "probability minus label, and a step goes against the gradient."
)


def residual_reversed(X, y, w, b):
    return gradient_from(X, y - sigmoid(X @ w + b))


@mistake("l2_gradient", RESIDUAL_REVERSED)
def l2_gradient_residual_reversed(X, y, w, b, lam):
    return l2_gradient_with(residual_reversed, X, y, w, b, lam)


@mistake("l2_update", RESIDUAL_REVERSED)
def l2_update_residual_reversed(X, y, w, b, lr, lam):
    return l2_update_with(residual_reversed, X, y, w, b, lr, lam)


@mistake("l1_update", RESIDUAL_REVERSED)
def l1_update_residual_reversed(X, y, w, b, lr, lam):
    return l1_update_with(residual_reversed, X, y, w, b, lr, lam)


EXTRA_DERIVATIVE = (
    "Your gradient has an extra factor p(1 - p). With the cross-entropy, the sigmoid's "
    "derivative cancels."
)


def extra_derivative(X, y, w, b):
    p = sigmoid(X @ w + b)
    return gradient_from(X, (p - y) * p * (1 - p))


@mistake("l2_gradient", EXTRA_DERIVATIVE)
def l2_gradient_extra_derivative(X, y, w, b, lam):
    return l2_gradient_with(extra_derivative, X, y, w, b, lam)


@mistake("l2_update", EXTRA_DERIVATIVE)
def l2_update_extra_derivative(X, y, w, b, lr, lam):
    return l2_update_with(extra_derivative, X, y, w, b, lr, lam)


@mistake("l1_update", EXTRA_DERIVATIVE)
def l1_update_extra_derivative(X, y, w, b, lr, lam):
    return l1_update_with(extra_derivative, X, y, w, b, lr, lam)


FACTOR_TWO = (
    "The cross-entropy's gradient is twice too large. The factor 2 belongs to squared error, "
    "not to this loss."
)


def factor_two(X, y, w, b):
    return gradient_from(X, 2 * (sigmoid(X @ w + b) - y))


@mistake("l2_gradient", FACTOR_TWO)
def l2_gradient_factor_two(X, y, w, b, lam):
    return l2_gradient_with(factor_two, X, y, w, b, lam)


@mistake("l2_update", FACTOR_TWO)
def l2_update_factor_two(X, y, w, b, lr, lam):
    return l2_update_with(factor_two, X, y, w, b, lr, lam)


@mistake("l1_update", FACTOR_TWO)
def l1_update_factor_two(X, y, w, b, lr, lam):
    return l1_update_with(factor_two, X, y, w, b, lr, lam)


def scores_without_bias(X, y, w, b):
    return plain_gradient(X, y, w, 0.0)


@mistake("l2_gradient", NO_BIAS)
def l2_gradient_scores_without_bias(X, y, w, b, lam):
    return l2_gradient_with(scores_without_bias, X, y, w, b, lam)


@mistake("l2_update", NO_BIAS)
def l2_update_scores_without_bias(X, y, w, b, lr, lam):
    return l2_update_with(scores_without_bias, X, y, w, b, lr, lam)


@mistake("l1_update", NO_BIAS)
def l1_update_scores_without_bias(X, y, w, b, lr, lam):
    return l1_update_with(scores_without_bias, X, y, w, b, lr, lam)


def scores_with_many_biases(X, y, w, b):
    return gradient_from(X, sigmoid(np.sum(X * w + b, axis=1)) - y)


@mistake("l2_gradient", BIAS_PER_FEATURE)
def l2_gradient_scores_with_many_biases(X, y, w, b, lam):
    return l2_gradient_with(scores_with_many_biases, X, y, w, b, lam)


@mistake("l2_update", BIAS_PER_FEATURE)
def l2_update_scores_with_many_biases(X, y, w, b, lr, lam):
    return l2_update_with(scores_with_many_biases, X, y, w, b, lr, lam)


@mistake("l1_update", BIAS_PER_FEATURE)
def l1_update_scores_with_many_biases(X, y, w, b, lr, lam):
    return l1_update_with(scores_with_many_biases, X, y, w, b, lr, lam)


GRADIENT_SUMMED = (
    "The cross-entropy's gradient is summed over the samples. The loss is a mean, so its "
    "gradient is one too."
)


def gradient_summed(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals, np.sum(residuals)


@mistake("l2_gradient", GRADIENT_SUMMED)
def l2_gradient_gradient_summed(X, y, w, b, lam):
    return l2_gradient_with(gradient_summed, X, y, w, b, lam)


@mistake("l2_update", GRADIENT_SUMMED)
def l2_update_gradient_summed(X, y, w, b, lr, lam):
    return l2_update_with(gradient_summed, X, y, w, b, lr, lam)


@mistake("l1_update", GRADIENT_SUMMED)
def l1_update_gradient_summed(X, y, w, b, lr, lam):
    return l1_update_with(gradient_summed, X, y, w, b, lr, lam)


DW_SUMMED = (
    "The cross-entropy's gradient for w is summed over the samples, though the one for b is a "
    "mean. Both are divided by m."
)


def dw_summed(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals, np.mean(residuals)


@mistake("l2_gradient", DW_SUMMED)
def l2_gradient_dw_summed(X, y, w, b, lam):
    return l2_gradient_with(dw_summed, X, y, w, b, lam)


@mistake("l2_update", DW_SUMMED)
def l2_update_dw_summed(X, y, w, b, lr, lam):
    return l2_update_with(dw_summed, X, y, w, b, lr, lam)


@mistake("l1_update", DW_SUMMED)
def l1_update_dw_summed(X, y, w, b, lr, lam):
    return l1_update_with(dw_summed, X, y, w, b, lr, lam)


DB_SUMMED = "The gradient for b is summed over the samples. It is a mean, like the one for w."


def db_summed(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals / len(y), np.sum(residuals)


@mistake("l2_gradient", DB_SUMMED)
def l2_gradient_db_summed(X, y, w, b, lam):
    return l2_gradient_with(db_summed, X, y, w, b, lam)


@mistake("l2_update", DB_SUMMED)
def l2_update_db_summed(X, y, w, b, lr, lam):
    return l2_update_with(db_summed, X, y, w, b, lr, lam)


@mistake("l1_update", DB_SUMMED)
def l1_update_db_summed(X, y, w, b, lr, lam):
    return l1_update_with(db_summed, X, y, w, b, lr, lam)


GRADIENT_OVER_FEATURES = (
    "The cross-entropy's gradient is divided by the number of features. Which axis of X counts "
    "the samples?"
)


def gradient_over_features(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals / len(w), np.sum(residuals) / len(w)


@mistake("l2_gradient", GRADIENT_OVER_FEATURES)
def l2_gradient_gradient_over_features(X, y, w, b, lam):
    return l2_gradient_with(gradient_over_features, X, y, w, b, lam)


@mistake("l2_update", GRADIENT_OVER_FEATURES)
def l2_update_gradient_over_features(X, y, w, b, lr, lam):
    return l2_update_with(gradient_over_features, X, y, w, b, lr, lam)


@mistake("l1_update", GRADIENT_OVER_FEATURES)
def l1_update_gradient_over_features(X, y, w, b, lr, lam):
    return l1_update_with(gradient_over_features, X, y, w, b, lr, lam)


FEATURES_MISSING = (
    "Every weight gets the same gradient from the data. Each residual should be multiplied by "
    "that weight's own feature."
)


def features_missing(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return np.full(len(w), np.mean(residuals)), np.mean(residuals)


@mistake("l2_gradient", FEATURES_MISSING)
def l2_gradient_features_missing(X, y, w, b, lam):
    return l2_gradient_with(features_missing, X, y, w, b, lam)


@mistake("l2_update", FEATURES_MISSING)
def l2_update_features_missing(X, y, w, b, lr, lam):
    return l2_update_with(features_missing, X, y, w, b, lr, lam)


@mistake("l1_update", FEATURES_MISSING)
def l1_update_features_missing(X, y, w, b, lr, lam):
    return l1_update_with(features_missing, X, y, w, b, lr, lam)


AXIS_MISSING = (
    "The gradients of all the weights are added into one number. Sum over the samples only, and "
    "keep an entry for each feature."
)


def axis_missing(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return np.sum(X.T * residuals) / len(y), np.mean(residuals)


@mistake("l2_gradient", AXIS_MISSING)
def l2_gradient_axis_missing(X, y, w, b, lam):
    return l2_gradient_with(axis_missing, X, y, w, b, lam)


@mistake("l2_update", AXIS_MISSING)
def l2_update_axis_missing(X, y, w, b, lr, lam):
    return l2_update_with(axis_missing, X, y, w, b, lr, lam)


@mistake("l1_update", AXIS_MISSING)
def l1_update_axis_missing(X, y, w, b, lr, lam):
    return l1_update_with(axis_missing, X, y, w, b, lr, lam)


LAST_SAMPLE_ONLY = (
    "Only the last sample counts in your gradient. Is the accumulation outside the loop, or "
    "does it replace the total?"
)


def last_sample_only(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return residuals[-1] * X[-1] / len(y), residuals[-1] / len(y)


@mistake("l2_gradient", LAST_SAMPLE_ONLY)
def l2_gradient_last_sample_only(X, y, w, b, lam):
    return l2_gradient_with(last_sample_only, X, y, w, b, lam)


@mistake("l2_update", LAST_SAMPLE_ONLY)
def l2_update_last_sample_only(X, y, w, b, lr, lam):
    return l2_update_with(last_sample_only, X, y, w, b, lr, lam)


@mistake("l1_update", LAST_SAMPLE_ONLY)
def l1_update_last_sample_only(X, y, w, b, lr, lam):
    return l1_update_with(last_sample_only, X, y, w, b, lr, lam)


LAST_SAMPLE_FOR_DB = (
    "Only the last sample counts in the gradient for b. Is its accumulation inside the loop "
    "over samples?"
)


def last_sample_for_db(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals / len(y), residuals[-1] / len(y)


@mistake("l2_gradient", LAST_SAMPLE_FOR_DB)
def l2_gradient_last_sample_for_db(X, y, w, b, lam):
    return l2_gradient_with(last_sample_for_db, X, y, w, b, lam)


@mistake("l2_update", LAST_SAMPLE_FOR_DB)
def l2_update_last_sample_for_db(X, y, w, b, lr, lam):
    return l2_update_with(last_sample_for_db, X, y, w, b, lr, lam)


@mistake("l1_update", LAST_SAMPLE_FOR_DB)
def l1_update_last_sample_for_db(X, y, w, b, lr, lam):
    return l1_update_with(last_sample_for_db, X, y, w, b, lr, lam)


DB_PER_FEATURE = (
    "The gradient for b is counted once for each feature. Is its accumulation inside the loop "
    "over features?"
)


def db_per_feature(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals / len(y), len(w) * np.mean(residuals)


@mistake("l2_gradient", DB_PER_FEATURE)
def l2_gradient_db_per_feature(X, y, w, b, lam):
    return l2_gradient_with(db_per_feature, X, y, w, b, lam)


@mistake("l2_update", DB_PER_FEATURE)
def l2_update_db_per_feature(X, y, w, b, lr, lam):
    return l2_update_with(db_per_feature, X, y, w, b, lr, lam)


@mistake("l1_update", DB_PER_FEATURE)
def l1_update_db_per_feature(X, y, w, b, lr, lam):
    return l1_update_with(db_per_feature, X, y, w, b, lr, lam)


SAMPLE_INDEX = (
    "An index runs past the last weight. The gradient has one entry for each feature: are you "
    "indexing it by the sample?"
)


def sample_index(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    dw = np.zeros(len(w))
    for i in range(len(y)):
        for j in range(len(w)):
            dw[i] += residuals[i] * X[i, j]
    return dw / len(y), np.mean(residuals)


@mistake("l2_gradient", SAMPLE_INDEX)
def l2_gradient_sample_index(X, y, w, b, lam):
    return l2_gradient_with(sample_index, X, y, w, b, lam)


@mistake("l2_update", SAMPLE_INDEX)
def l2_update_sample_index(X, y, w, b, lr, lam):
    return l2_update_with(sample_index, X, y, w, b, lr, lam)


@mistake("l1_update", SAMPLE_INDEX)
def l1_update_sample_index(X, y, w, b, lr, lam):
    return l1_update_with(sample_index, X, y, w, b, lr, lam)


ELEMENTWISE_PRODUCT = (
    "X is multiplied elementwise by a vector with one entry for each sample, and the shapes do "
    "not fit. Which matrix product sums over the samples?"
)


def elementwise_product(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return np.mean(X * residuals, axis=0), np.mean(residuals)


@mistake("l2_gradient", ELEMENTWISE_PRODUCT)
def l2_gradient_elementwise_product(X, y, w, b, lam):
    return l2_gradient_with(elementwise_product, X, y, w, b, lam)


@mistake("l2_update", ELEMENTWISE_PRODUCT)
def l2_update_elementwise_product(X, y, w, b, lr, lam):
    return l2_update_with(elementwise_product, X, y, w, b, lr, lam)


@mistake("l1_update", ELEMENTWISE_PRODUCT)
def l1_update_elementwise_product(X, y, w, b, lr, lam):
    return l1_update_with(elementwise_product, X, y, w, b, lr, lam)


TRANSPOSE_MISSING = (
    "X is multiplied by a vector with one entry for each sample, but its columns count the "
    "features. Which way round must X be to sum over samples?"
)


def transpose_missing(X, y, w, b):
    residuals = sigmoid(X @ w + b) - y
    return X @ residuals / len(y), np.mean(residuals)


@mistake("l2_gradient", TRANSPOSE_MISSING)
def l2_gradient_transpose_missing(X, y, w, b, lam):
    return l2_gradient_with(transpose_missing, X, y, w, b, lam)


@mistake("l2_update", TRANSPOSE_MISSING)
def l2_update_transpose_missing(X, y, w, b, lr, lam):
    return l2_update_with(transpose_missing, X, y, w, b, lr, lam)


@mistake("l1_update", TRANSPOSE_MISSING)
def l1_update_transpose_missing(X, y, w, b, lr, lam):
    return l1_update_with(transpose_missing, X, y, w, b, lr, lam)


ONES_COLUMN_UNUSED = (
    "X is multiplied by a vector with one entry too many. If you join b to w, X needs its "
    "column of ones there too; or keep b separate."
)


def ones_column_unused(X, y, w, b):
    theta = np.append(b, w)
    with_ones = np.column_stack([np.ones(len(y)), X])
    gradient = with_ones.T @ (sigmoid(X @ theta) - y) / len(y)
    return gradient[1:], gradient[0]


@mistake("l2_gradient", ONES_COLUMN_UNUSED)
def l2_gradient_ones_column_unused(X, y, w, b, lam):
    return l2_gradient_with(ones_column_unused, X, y, w, b, lam)


@mistake("l2_update", ONES_COLUMN_UNUSED)
def l2_update_ones_column_unused(X, y, w, b, lr, lam):
    return l2_update_with(ones_column_unused, X, y, w, b, lr, lam)


@mistake("l1_update", ONES_COLUMN_UNUSED)
def l1_update_ones_column_unused(X, y, w, b, lr, lam):
    return l1_update_with(ones_column_unused, X, y, w, b, lr, lam)


INTEGER_BUFFER = (
    "With integer weights your result loses its fractions. An array made in the image of w "
    "takes its integer type: make one of floats."
)


def integer_buffer(X, y, w, b):
    dw = np.zeros_like(w)
    dw[:], db = plain_gradient(X, y, w, b)
    return dw, db


@mistake("l2_gradient", INTEGER_BUFFER, edge=True)
def l2_gradient_integer_buffer(X, y, w, b, lam):
    return l2_gradient_with(integer_buffer, X, y, w, b, lam)


@mistake("l2_update", INTEGER_BUFFER, edge=True)
def l2_update_integer_buffer(X, y, w, b, lr, lam):
    return l2_update_with(integer_buffer, X, y, w, b, lr, lam)


@mistake("l1_update", INTEGER_BUFFER, edge=True)
def l1_update_integer_buffer(X, y, w, b, lr, lam):
    return l1_update_with(integer_buffer, X, y, w, b, lr, lam)


# The L2 penalty's gradient, in l2_gradient and in l2_update


NO_DECAY = (
    "The penalty has no effect: lam changes nothing in your result. What does the penalty add "
    "to the gradient of each weight?"
)


def no_decay(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw, db


@mistake("l2_gradient", NO_DECAY)
def l2_gradient_no_decay(X, y, w, b, lam):
    return no_decay(X, y, w, b, lam)


@mistake("l2_update", NO_DECAY)
def l2_update_no_decay(X, y, w, b, lr, lam):
    dw, db = no_decay(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_REVERSED = (
    "The penalty's part has the wrong sign, so it would make the weights grow. It should pull "
    "each one towards 0."
)


def decay_reversed(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw - lam / len(y) * w, db


@mistake("l2_gradient", DECAY_REVERSED)
def l2_gradient_decay_reversed(X, y, w, b, lam):
    return decay_reversed(X, y, w, b, lam)


@mistake("l2_update", DECAY_REVERSED)
def l2_update_decay_reversed(X, y, w, b, lr, lam):
    dw, db = decay_reversed(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_DOUBLED = (
    "The penalty's part is twice too large. Is it applied twice, or is there a 2 that should "
    "have cancelled against this course's division by 2m?"
)


def decay_doubled(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + 2 * lam / len(y) * w, db


@mistake("l2_gradient", DECAY_DOUBLED)
def l2_gradient_decay_doubled(X, y, w, b, lam):
    return decay_doubled(X, y, w, b, lam)


@mistake("l2_update", DECAY_DOUBLED)
def l2_update_decay_doubled(X, y, w, b, lr, lam):
    dw, db = decay_doubled(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_HALVED = (
    "The penalty's part is half what it should be. Differentiating the square gives a 2: what "
    "does it cancel?"
)


def decay_halved(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / (2 * len(y)) * w, db


@mistake("l2_gradient", DECAY_HALVED)
def l2_gradient_decay_halved(X, y, w, b, lam):
    return decay_halved(X, y, w, b, lam)


@mistake("l2_update", DECAY_HALVED)
def l2_update_decay_halved(X, y, w, b, lr, lam):
    dw, db = decay_halved(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_NOT_OVER_M = (
    "The penalty's part is m times too large. Some courses leave m out, but this one divides "
    "the penalty by the number of samples."
)


def decay_not_over_m(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam * w, db


@mistake("l2_gradient", DECAY_NOT_OVER_M)
def l2_gradient_decay_not_over_m(X, y, w, b, lam):
    return decay_not_over_m(X, y, w, b, lam)


@mistake("l2_update", DECAY_NOT_OVER_M)
def l2_update_decay_not_over_m(X, y, w, b, lr, lam):
    dw, db = decay_not_over_m(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_OF_BARE_LAM = (
    "The penalty's part is that of lam times the sum of squares, as in some other courses. This "
    "one divides the penalty by 2m."
)


def decay_of_bare_lam(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + 2 * lam * w, db


@mistake("l2_gradient", DECAY_OF_BARE_LAM)
def l2_gradient_decay_of_bare_lam(X, y, w, b, lam):
    return decay_of_bare_lam(X, y, w, b, lam)


@mistake("l2_update", DECAY_OF_BARE_LAM)
def l2_update_decay_of_bare_lam(X, y, w, b, lr, lam):
    dw, db = decay_of_bare_lam(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_TIMES_M = (
    "The penalty's part is multiplied by m. It should be divided by the number of samples: "
    "check your brackets."
)


def decay_times_m(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam * len(y) * w, db


@mistake("l2_gradient", DECAY_TIMES_M)
def l2_gradient_decay_times_m(X, y, w, b, lam):
    return decay_times_m(X, y, w, b, lam)


@mistake("l2_update", DECAY_TIMES_M)
def l2_update_decay_times_m(X, y, w, b, lr, lam):
    dw, db = decay_times_m(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_OVER_M_TWICE = (
    "The penalty's part is divided by m twice. Do you add it before the mean is taken, with an "
    "m of its own?"
)


def decay_over_m_twice(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) ** 2 * w, db


@mistake("l2_gradient", DECAY_OVER_M_TWICE)
def l2_gradient_decay_over_m_twice(X, y, w, b, lam):
    return decay_over_m_twice(X, y, w, b, lam)


@mistake("l2_update", DECAY_OVER_M_TWICE)
def l2_update_decay_over_m_twice(X, y, w, b, lr, lam):
    dw, db = decay_over_m_twice(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_OVER_FEATURES = (
    "The penalty's part is divided by the number of weights. Here m is the number of samples."
)


def decay_over_features(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(w) * w, db


@mistake("l2_gradient", DECAY_OVER_FEATURES)
def l2_gradient_decay_over_features(X, y, w, b, lam):
    return decay_over_features(X, y, w, b, lam)


@mistake("l2_update", DECAY_OVER_FEATURES)
def l2_update_decay_over_features(X, y, w, b, lr, lam):
    dw, db = decay_over_features(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


BIAS_DECAYED = (
    "You penalise b as well. The penalty does not contain the bias, so its gradient comes from "
    "the cross-entropy alone."
)


def bias_decayed(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * w, db + lam / len(y) * b


@mistake("l2_gradient", BIAS_DECAYED)
def l2_gradient_bias_decayed(X, y, w, b, lam):
    return bias_decayed(X, y, w, b, lam)


@mistake("l2_update", BIAS_DECAYED)
def l2_update_bias_decayed(X, y, w, b, lr, lam):
    dw, db = bias_decayed(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def first_not_decayed(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * np.append(0, w[1:]), db


@mistake("l2_gradient", FIRST_WEIGHT_SPARED)
def l2_gradient_first_not_decayed(X, y, w, b, lam):
    return first_not_decayed(X, y, w, b, lam)


@mistake("l2_update", FIRST_WEIGHT_SPARED)
def l2_update_first_not_decayed(X, y, w, b, lr, lam):
    dw, db = first_not_decayed(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def first_zeroed(X, y, w, b, lam):
    penalised = w
    penalised[0] = 0
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * penalised, db


@mistake("l2_gradient", FIRST_WEIGHT_ZEROED)
def l2_gradient_first_zeroed(X, y, w, b, lam):
    return first_zeroed(X, y, w, b, lam)


@mistake("l2_update", FIRST_WEIGHT_ZEROED)
def l2_update_first_zeroed(X, y, w, b, lr, lam):
    dw, db = first_zeroed(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


ONE_DECAY_FOR_ALL = (
    "The penalty adds the same number to the gradient of every weight. How many of its terms "
    "depend on any one weight?"
)


def one_decay_for_all(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * np.linalg.norm(w), db


@mistake("l2_gradient", ONE_DECAY_FOR_ALL)
def l2_gradient_one_decay_for_all(X, y, w, b, lam):
    return one_decay_for_all(X, y, w, b, lam)


@mistake("l2_update", ONE_DECAY_FOR_ALL)
def l2_update_one_decay_for_all(X, y, w, b, lr, lam):
    dw, db = one_decay_for_all(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def decay_by_sum(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * np.sum(w), db


@mistake("l2_gradient", ONE_DECAY_FOR_ALL)
def l2_gradient_decay_by_sum(X, y, w, b, lam):
    return decay_by_sum(X, y, w, b, lam)


@mistake("l2_update", ONE_DECAY_FOR_ALL)
def l2_update_decay_by_sum(X, y, w, b, lr, lam):
    dw, db = decay_by_sum(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def decay_by_sum_of_squares(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * np.sum(w**2), db


@mistake("l2_gradient", ONE_DECAY_FOR_ALL)
def l2_gradient_decay_by_sum_of_squares(X, y, w, b, lam):
    return decay_by_sum_of_squares(X, y, w, b, lam)


@mistake("l2_update", ONE_DECAY_FOR_ALL)
def l2_update_decay_by_sum_of_squares(X, y, w, b, lr, lam):
    dw, db = decay_by_sum_of_squares(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def decay_by_penalty(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + l2_penalty(w, lam, len(y)), db


@mistake("l2_gradient", ONE_DECAY_FOR_ALL)
def l2_gradient_decay_by_penalty(X, y, w, b, lam):
    return decay_by_penalty(X, y, w, b, lam)


@mistake("l2_update", ONE_DECAY_FOR_ALL)
def l2_update_decay_by_penalty(X, y, w, b, lr, lam):
    dw, db = decay_by_penalty(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


def decay_without_w(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y), db


@mistake("l2_gradient", ONE_DECAY_FOR_ALL)
def l2_gradient_decay_without_w(X, y, w, b, lam):
    return decay_without_w(X, y, w, b, lam)


@mistake("l2_update", ONE_DECAY_FOR_ALL)
def l2_update_decay_without_w(X, y, w, b, lr, lam):
    dw, db = decay_without_w(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_BY_SIGN = (
    "The penalty's part uses only the signs of the weights, which is the slope of L1. What is "
    "the derivative of a square?"
)


def decay_by_sign(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * np.sign(w), db


@mistake("l2_gradient", DECAY_BY_SIGN)
def l2_gradient_decay_by_sign(X, y, w, b, lam):
    return decay_by_sign(X, y, w, b, lam)


@mistake("l2_update", DECAY_BY_SIGN)
def l2_update_decay_by_sign(X, y, w, b, lr, lam):
    dw, db = decay_by_sign(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_BY_SIZE = (
    "The penalty's part drops the signs of the weights, so negative ones are pushed away from "
    "0. The derivative of a square keeps the sign."
)


def decay_by_size(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * np.abs(w), db


@mistake("l2_gradient", DECAY_BY_SIZE)
def l2_gradient_decay_by_size(X, y, w, b, lam):
    return decay_by_size(X, y, w, b, lam)


@mistake("l2_update", DECAY_BY_SIZE)
def l2_update_decay_by_size(X, y, w, b, lr, lam):
    dw, db = decay_by_size(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


DECAY_BY_SQUARE = (
    "The penalty's part still has the weights squared. The gradient needs the derivative of the "
    "square."
)


def decay_by_square(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return dw + lam / len(y) * w**2, db


@mistake("l2_gradient", DECAY_BY_SQUARE)
def l2_gradient_decay_by_square(X, y, w, b, lam):
    return decay_by_square(X, y, w, b, lam)


@mistake("l2_update", DECAY_BY_SQUARE)
def l2_update_decay_by_square(X, y, w, b, lr, lam):
    dw, db = decay_by_square(X, y, w, b, lam)
    return w - lr * dw, b - lr * db


@mistake(
    "l2_gradient",
    "Your whole gradient is m times too large. Both the cross-entropy and the penalty are "
    "divided by the number of samples.",
)
def l2_gradient_nothing_over_m(X, y, w, b, lam):
    residuals = sigmoid(X @ w + b) - y
    return X.T @ residuals + lam * w, np.sum(residuals)


@mistake("l2_gradient", "You return db first. This course's order is (dw, db).")
def l2_gradient_pair_exchanged(X, y, w, b, lam):
    return l2_gradient_with(plain_gradient, X, y, w, b, lam)[::-1]


@mistake(
    "l2_gradient",
    "Your db has one entry for each sample. There is one bias, so its gradient is one number: "
    "the mean.",
)
def l2_gradient_db_per_sample(X, y, w, b, lam):
    residuals = sigmoid(X @ w + b) - y
    return (X.T @ residuals + lam * w) / len(y), residuals


@mistake("l2_gradient", SQUEEZED, edge=True)
def l2_gradient_squeezed(X, y, w, b, lam):
    dw, db = plain_gradient(X, y, w, b)
    return np.squeeze(dw + lam / len(y) * w), db


# The step, in either update


BIAS_STILL = (
    "Your b does not move. The bias is spared the penalty, but it still takes its gradient step."
)


@mistake("l2_update", BIAS_STILL)
def l2_update_bias_still(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return w - lr * dw, b


@mistake("l1_update", BIAS_STILL)
def l1_update_bias_still(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam / len(y)), b


BIAS_WITHOUT_LR = (
    "The step for b is not scaled by the learning rate. Both parameters use the same one."
)


@mistake("l2_update", BIAS_WITHOUT_LR)
def l2_update_bias_without_lr(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return w - lr * dw, b - db


@mistake("l1_update", BIAS_WITHOUT_LR)
def l1_update_bias_without_lr(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam / len(y)), b - db


BIAS_CLIMBS = "Your b moves the wrong way. Like w, it steps against its gradient."


@mistake("l2_update", BIAS_CLIMBS)
def l2_update_bias_climbs(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return w - lr * dw, b + lr * db


@mistake("l1_update", BIAS_CLIMBS)
def l1_update_bias_climbs(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam / len(y)), b + lr * db


LR_MISSING = "Your gradient step is not scaled by the learning rate. Where does lr come in?"


@mistake("l2_update", LR_MISSING)
def l2_update_lr_missing(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return w - dw, b - db


@mistake("l1_update", LR_MISSING)
def l1_update_lr_missing(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - dw, lr * lam / len(y)), b - db


STEP_OVER_M = (
    "Your gradient step is m times too short. The gradient is already a mean, so do not divide "
    "it again."
)


@mistake("l2_update", STEP_OVER_M)
def l2_update_step_over_m(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return w - lr * dw / len(y), b - lr * db / len(y)


@mistake("l1_update", STEP_OVER_M)
def l1_update_step_over_m(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw / len(y), lr * lam / len(y)), b - lr * db / len(y)


ONE_AFTER_THE_OTHER = (
    "Your b moves by the gradient at the new weights. Take both gradients at the old w and b, "
    "before either moves."
)


@mistake("l2_update", ONE_AFTER_THE_OTHER)
def l2_update_one_after_the_other(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    w = w - lr * dw
    _, db = plain_gradient(X, y, w, b)
    return w, b - lr * db


@mistake("l1_update", ONE_AFTER_THE_OTHER)
def l1_update_one_after_the_other(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w = soft_threshold(w - lr * dw, lr * lam / len(y))
    _, db = plain_gradient(X, y, w, b)
    return w, b - lr * db


BIAS_FIRST = (
    "Your first result is a single number where the weights belong. This course's order is (w, b)."
)


@mistake("l2_update", BIAS_FIRST)
def l2_update_bias_first(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return b - lr * db, w - lr * dw


@mistake("l1_update", BIAS_FIRST)
def l1_update_bias_first(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return b - lr * db, soft_threshold(w - lr * dw, lr * lam / len(y))


WEIGHTS_CHANGED = (
    "Your update changes the caller's w. Operators such as -= work in place: make a new array."
)


@mistake("l2_update", WEIGHTS_CHANGED, edge=True)
def l2_update_weights_changed(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    w -= lr * dw
    return w, b - lr * db


@mistake("l1_update", WEIGHTS_CHANGED, edge=True)
def l1_update_weights_changed(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w -= lr * dw
    return soft_threshold(w, lr * lam / len(y)), b - lr * db


INTEGER_COPY = (
    "Your update fails on integer weights, because a copy of w cannot take fractions in place. "
    "Build the new weights as a new array."
)


@mistake("l2_update", INTEGER_COPY, edge=True)
def l2_update_integer_copy(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    w = w.copy()
    w -= lr * dw
    return w, b - lr * db


@mistake("l1_update", INTEGER_COPY, edge=True)
def l1_update_integer_copy(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w = w.copy()
    w -= lr * dw
    return soft_threshold(w, lr * lam / len(y)), b - lr * db


@mistake(
    "l2_update",
    "Your step goes up the loss. The gradient points uphill, so which way should you move?",
)
def l2_update_ascent(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return w + lr * dw, b + lr * db


@mistake("l2_update", "You return the step itself. Return the parameters after the step.")
def l2_update_step_returned(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return -lr * dw, -lr * db


@mistake(
    "l2_update", "You return the gradient. Use it to take a step, and return the new parameters."
)
def l2_update_gradient_returned(X, y, w, b, lr, lam):
    return l2_gradient(X, y, w, b, lam)


@mistake(
    "l2_update",
    "The penalty's part of your step is not scaled by the learning rate. It multiplies the "
    "whole gradient.",
)
def l2_update_decay_outside_lr(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return w - lr * dw - lam / len(y) * w, b - lr * db


@mistake(
    "l2_update",
    "The penalty's part of your step is added, and without the learning rate. Check that it is "
    "inside the brackets with the rest of the gradient.",
)
def l2_update_growth_outside_lr(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return w - lr * dw + lam / len(y) * w, b - lr * db


@mistake(
    "l2_update",
    "You shrink the weights after the gradient step, so the step shrinks too. The decay applies "
    "to the old weights only.",
)
def l2_update_decay_after_step(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return (1 - lr * lam / len(y)) * (w - lr * dw), b - lr * db


@mistake(
    "l2_update",
    "Your gradient is taken at weights that have already shrunk. Take it at the old w and b.",
)
def l2_update_gradient_after_decay(X, y, w, b, lr, lam):
    w = (1 - lr * lam / len(y)) * w
    dw, db = plain_gradient(X, y, w, b)
    return w - lr * dw, b - lr * db


@mistake("l2_update", SQUEEZED, edge=True)
def l2_update_squeezed(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    return np.squeeze(w - lr * dw), b - lr * db


@mistake(
    "l1_update",
    "Your threshold leaves out the learning rate. The penalty's pull is part of the step, so it "
    "scales with lr too.",
)
def l1_update_threshold_without_lr(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lam / len(y)), b - lr * db


@mistake(
    "l1_update",
    "Your threshold is m times too large. Some courses leave m out, but this one divides the "
    "penalty by the number of samples.",
)
def l1_update_threshold_without_m(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam), b - lr * db


@mistake(
    "l1_update",
    "Your threshold is lam itself. It should be the distance that the penalty moves a weight in "
    "one step, which also depends on lr and m.",
)
def l1_update_threshold_is_lam(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lam), b - lr * db


@mistake(
    "l1_update",
    "Your threshold is half what it should be. The 2 belongs to the L2 penalty: L1 divides by m "
    "alone.",
)
def l1_update_threshold_halved(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam / (2 * len(y))), b - lr * db


@mistake(
    "l1_update",
    "Your threshold is divided by the number of weights. Here m is the number of samples.",
)
def l1_update_threshold_over_features(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w - lr * dw, lr * lam / len(w)), b - lr * db


@mistake(
    "l1_update",
    "Your update is a plain gradient step: lam changes nothing. Do you apply soft_threshold, "
    "and keep what it returns?",
)
def l1_update_no_threshold(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return w - lr * dw, b - lr * db


@mistake(
    "l1_update",
    "Your weights are thresholded without their gradient step. Threshold the stepped weights, "
    "not the old ones.",
)
def l1_update_no_step(X, y, w, b, lr, lam):
    _, db = plain_gradient(X, y, w, b)
    return soft_threshold(w, lr * lam / len(y)), b - lr * db


@mistake(
    "l1_update",
    "You threshold b as well. The bias is not penalised, so it takes only the gradient step.",
)
def l1_update_bias_thresholded(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    theta = soft_threshold(np.append(w - lr * dw, b - lr * db), lr * lam / len(y))
    return theta[:-1], theta[-1]


@mistake("l1_update", FIRST_WEIGHT_SPARED)
def l1_update_first_weight_spared(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w = w - lr * dw
    return np.append(w[0], soft_threshold(w[1:], lr * lam / len(y))), b - lr * db


@mistake(
    "l1_update",
    "You threshold before the gradient step, which then moves the zeros off 0 again. Step first.",
)
def l1_update_threshold_first(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return soft_threshold(w, lr * lam / len(y)) - lr * dw, b - lr * db


@mistake(
    "l1_update",
    "You threshold before the gradient step, which then moves the zeros off 0 again. Step first.",
)
def l1_update_threshold_before_gradient(X, y, w, b, lr, lam):
    w = soft_threshold(w, lr * lam / len(y))
    dw, db = plain_gradient(X, y, w, b)
    return w - lr * dw, b - lr * db


@mistake(
    "l1_update",
    "You add the signs of the weights to the gradient, so a small weight jumps across 0 instead "
    "of stopping there. Leave the penalty to soft_threshold.",
)
def l1_update_subgradient(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return w - lr * (dw + lam / len(y) * np.sign(w)), b - lr * db


@mistake(
    "l1_update",
    "The L1 penalty acts twice, in your gradient and in the threshold. The gradient step is on "
    "the cross-entropy alone.",
)
def l1_update_penalised_twice(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w = w - lr * (dw + lam / len(y) * np.sign(w))
    return soft_threshold(w, lr * lam / len(y)), b - lr * db


@mistake(
    "l1_update",
    "Your gradient step includes the L2 penalty. If you reuse an L2 function, which lam leaves "
    "only the cross-entropy?",
)
def l1_update_with_l2_gradient(X, y, w, b, lr, lam):
    w, b = l2_update(X, y, w, b, lr, lam)
    return soft_threshold(w, lr * lam / len(y)), b


@mistake(
    "l1_update",
    "Your update is the L2 one. For L1, step on the cross-entropy alone and then threshold.",
)
def l1_update_is_l2(X, y, w, b, lr, lam):
    return l2_update(X, y, w, b, lr, lam)


@mistake(
    "l1_update",
    "You set small weights to 0 but leave the others as they are. Soft thresholding moves those "
    "towards 0 too.",
)
def l1_update_hard_threshold(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w = w - lr * dw
    return np.where(np.abs(w) > lr * lam / len(y), w, 0), b - lr * db


@mistake(
    "l1_update",
    "A weight that is within the threshold after the step passes through 0. It should stop there.",
)
def l1_update_overshoots(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    w = w - lr * dw
    return w - lr * lam / len(y) * np.sign(w), b - lr * db


@mistake(
    "l1_update",
    "Your new weights take their signs from the old ones, so none can leave 0 or cross it. "
    "Threshold the stepped weights, signs and all.",
)
def l1_update_old_signs(X, y, w, b, lr, lam):
    dw, db = plain_gradient(X, y, w, b)
    return np.sign(w) * np.maximum(np.abs(w - lr * dw) - lr * lam / len(y), 0), b - lr * db


@mistake("l1_update", SQUEEZED, edge=True)
def l1_update_squeezed(X, y, w, b, lr, lam):
    w, b = l2_update(X, y, w, b, lr, 0.0)
    return np.squeeze(soft_threshold(w, lr * lam / len(y))), b


# Soft thresholding


@mistake(
    "soft_threshold",
    "You set small entries to 0 but leave the others as they are, which is hard thresholding. "
    "The others should move towards 0 by t.",
)
def threshold_hard(w, t):
    return np.where(np.abs(w) > t, w, 0)


@mistake(
    "soft_threshold",
    "An entry smaller than t passes through 0 and changes sign. It should stop at 0.",
)
def threshold_overshoots(w, t):
    return w - t * np.sign(w)


@mistake(
    "soft_threshold",
    "Your negative entries come back positive. After shrinking an entry's size, give it its "
    "sign again.",
)
def threshold_sign_lost(w, t):
    return np.maximum(np.abs(w) - t, 0)


@mistake(
    "soft_threshold",
    "Every negative entry becomes 0. The threshold acts on an entry's size, whatever its sign.",
)
def threshold_positive_only(w, t):
    return np.maximum(w - t, 0)


@mistake(
    "soft_threshold",
    "Your negative entries move away from 0. Which direction is towards 0 for them?",
)
def threshold_negatives_grow(w, t):
    return np.where(np.abs(w) > t, w - t, 0)


@mistake("soft_threshold", "Your entries move away from 0 by t. Their sizes should go down.")
def threshold_grows(w, t):
    return np.sign(w) * np.maximum(np.abs(w) + t, 0)


@mistake("soft_threshold", "Entries smaller than t are left as they are. They should become 0.")
def threshold_small_kept(w, t):
    return np.where(np.abs(w) > t, w - t * np.sign(w), w)


@mistake(
    "soft_threshold",
    "Your large entries become 0 and your small ones change sign. A size should never go below "
    "0: is that a minimum or a maximum?",
)
def threshold_minimum(w, t):
    return np.sign(w) * np.minimum(np.abs(w) - t, 0)


@mistake(
    "soft_threshold",
    "You limit the entries to the range from -t to t. That is how far each should move, not "
    "where it ends.",
)
def threshold_clips(w, t):
    return np.clip(w, -t, t)


@mistake(
    "soft_threshold",
    "All your entries have the size of the largest. np.max reduces an array to one number: "
    "which function compares entry by entry?",
)
def threshold_reducing_max(w, t):
    return np.sign(w) * np.max(np.abs(w) - t, 0)


@mistake(
    "soft_threshold", "Your small entries stop at a size of t. They should go all the way to 0."
)
def threshold_floor_at_t(w, t):
    return np.sign(w) * np.maximum(np.abs(w), t)


@mistake(
    "soft_threshold",
    "You multiply the entries by a factor, as weight decay does. Soft thresholding moves each "
    "by the same distance.",
)
def threshold_scales(w, t):
    return (1 - t) * w


@mistake(
    "soft_threshold",
    "You subtract t from every entry. Negative entries should move up, and none should pass 0.",
)
def threshold_shifts(w, t):
    return w - t


@mistake(
    "soft_threshold",
    "Your shrunken sizes are multiplied by the entries themselves. Only their signs should come "
    "back.",
)
def threshold_times_w(w, t):
    return w * np.maximum(np.abs(w) - t, 0)


@mistake(
    "soft_threshold",
    "Small entries come out positive, as if they were below the lower bound. That bound is -t: "
    "check your second comparison.",
)
def threshold_lower_bound_sign(w, t):
    return np.where(w > t, w - t, np.where(w < t, w + t, 0))


@mistake(
    "soft_threshold",
    "Entries between t and 2t in size become 0. Do you test for small entries after the large "
    "ones have already moved?",
)
def threshold_masks_in_turn(w, t):
    result = w.astype(float)
    result[result > t] -= t
    result[result < -t] += t
    result[np.abs(result) <= t] = 0
    return result


@mistake(
    "soft_threshold",
    "Python's if, max and min need one value, but w is an array. Use NumPy's functions that "
    "work entry by entry.",
)
def threshold_python_max(w, t):
    return np.sign(w) * max(np.abs(w) - t, 0)


@mistake(
    "soft_threshold",
    "An entry of exactly t or -t is left as it is. It should become 0: does one of your cases "
    "include it?",
    edge=True,
)
def threshold_strict_masks(w, t):
    return np.select([w > t, w < -t, np.abs(w) < t], [w - t, w + t, 0.0], w)


@mistake(
    "soft_threshold",
    "An entry of 0 gives NaN, as 0 divided by 0 does. Find the sign without dividing.",
    edge=True,
)
def threshold_divides_by_size(w, t):
    return w / np.abs(w) * np.maximum(np.abs(w) - t, 0)


@mistake("soft_threshold", INTEGER_BUFFER, edge=True)
def threshold_integer_buffer(w, t):
    result = np.zeros_like(w)
    result[w > t] = w[w > t] - t
    result[w < -t] = w[w < -t] + t
    return result


@mistake(
    "soft_threshold",
    "Your function overwrites the caller's w. Put the result in a new array.",
    edge=True,
)
def threshold_in_place(w, t):
    w[:] = np.sign(w) * np.maximum(np.abs(w) - t, 0)
    return w


@mistake("soft_threshold", SQUEEZED, edge=True)
def soft_threshold_squeezed(w, t):
    return np.squeeze(w - np.clip(w, -t, t))


@mistake(
    "soft_threshold",
    "Your result is cut to whole numbers. np.vectorize takes its type from the first value, so "
    "a branch that returns 0 should return 0.0.",
)
def soft_threshold_vectorized(w, t):
    return np.vectorize(lambda v: v - t if v > t else v + t if v < -t else 0)(w)


@mistake(
    "soft_threshold",
    "You divide by the size of each weight, which gives NaN when the weight and t are both 0. "
    "Can you move it by subtracting instead?",
    edge=True,
)
def soft_threshold_rescaled(w, t):
    return w * np.maximum(1 - t / np.abs(w), 0)


# Training


@mistake(
    "fit_regularized",
    "You take L2 steps even when penalty is 'l1'. Check the test that chooses the update: does "
    "it compare with == (`is` does not compare text), and with exactly that string?",
)
def fit_always_l2(X, y, lr, n_steps, lam, penalty):
    return train(l2_update, X, y, lr, n_steps, lam)


@mistake(
    "fit_regularized",
    "You take L1 steps even when penalty is 'l2'. Check the test that chooses the update: does "
    "it compare with == (`is` does not compare text), and with exactly that string?",
)
def fit_always_l1(X, y, lr, n_steps, lam, penalty):
    return train(l1_update, X, y, lr, n_steps, lam)


@mistake(
    "fit_regularized",
    "You take L2 steps for 'l1' and L1 steps for 'l2'. Check which update each branch calls.",
)
def fit_penalties_exchanged(X, y, lr, n_steps, lam, penalty):
    return train(l2_update if penalty == "l1" else l1_update, X, y, lr, n_steps, lam)


@mistake("fit_regularized", "Your model is trained without a penalty. Does lam reach the update?")
def fit_unpenalised(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps, 0.0)


@mistake(
    "fit_regularized",
    "Your penalty is m times too weak. The updates already divide lam by m, so pass it as it is.",
)
def fit_lam_over_m(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps, lam / len(y))


@mistake(
    "fit_regularized",
    "Your penalty is m times too strong. This course divides it by the number of samples, as "
    "the updates do.",
)
def fit_lam_times_m(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps, lam * len(y))


@mistake(
    "fit_regularized",
    "The learning rate and lam have changed places. Check the order of the update's arguments.",
)
def fit_lr_and_lam_exchanged(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lam, n_steps, lr)


@mistake(
    "fit_regularized",
    "You take one step for each sample. The loop should run n_steps times, whatever the size of "
    "the data.",
)
def fit_m_steps(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, len(y), lam)


@mistake("fit_regularized", "You take one step too few. Count the passes of your loop.")
def fit_step_short(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps - 1, lam)


@mistake("fit_regularized", "You take one step too many. Count the passes of your loop.")
def fit_step_extra(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps + 1, lam)


@mistake(
    "fit_regularized",
    "Your result is that of a single step. Is the return inside the loop, or does each pass "
    "start from zeros again?",
)
def fit_single_step(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, 1, lam)


@mistake(
    "fit_regularized",
    "Your parameters are still zeros. The updates return new values and change nothing in "
    "place: do you keep what they return?",
)
def fit_result_dropped(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, 0, lam)


@mistake("fit_regularized", "Your weights start at 1. In this course training starts from zeros.")
def fit_from_ones(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps, lam, start=1.0)


@mistake(
    "fit_regularized",
    "Your steps on the cross-entropy are m times too long. The loss is a mean, so its gradient "
    "is one too.",
)
def fit_summed_gradient(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr * len(y), n_steps, lam / len(y))


@mistake(
    "fit_regularized",
    "Training climbs the cross-entropy. The residual is probability minus label, and a step "
    "goes against the gradient.",
)
def fit_climbing(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, -lr, n_steps, -lam)


@mistake("fit_regularized", "Your b stays at 0. Keep both values that the update returns.")
def fit_bias_dropped(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        w, _ = update_for(penalty)(X, y, w, b, lr, lam)
    return w, b


@mistake(
    "fit_regularized",
    "Each pass of your loop takes an L2 step after the L1 step. Only one of the two should run: "
    "is an else missing?",
)
def fit_both_updates(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        if penalty == "l1":
            w, b = l1_update(X, y, w, b, lr, lam)
        w, b = l2_update(X, y, w, b, lr, lam)
    return w, b


@mistake(
    "fit_regularized",
    "You treat what the update returns as a gradient. It returns the new parameters, with the "
    "step already taken.",
)
def fit_update_as_gradient(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        dw, db = update_for(penalty)(X, y, w, b, lr, lam)
        w, b = w - lr * dw, b - lr * db
    return w, b


@mistake(
    "fit_regularized",
    "You add what the update returns to the old parameters. It returns the new parameters, not "
    "the change.",
)
def fit_update_as_change(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        new_w, new_b = update_for(penalty)(X, y, w, b, lr, lam)
        w, b = w + new_w, b + new_b
    return w, b


@mistake(
    "fit_regularized",
    "For L1 you threshold only once, after training. Every step should end with the threshold.",
)
def fit_threshold_at_end(X, y, lr, n_steps, lam, penalty):
    if penalty == "l2":
        return train(l2_update, X, y, lr, n_steps, lam)
    w, b = train(l2_update, X, y, lr, n_steps, 0.0)
    return soft_threshold(w, lr * lam / len(y)), b


@mistake(
    "fit_regularized",
    "X is multiplied by a vector with one entry for each sample. How many weights should "
    "training start with?",
)
def fit_weight_per_sample(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(len(X)), 0.0
    for _ in range(n_steps):
        w, b = update_for(penalty)(X, y, w, b, lr, lam)
    return w, b


@mistake("fit_regularized", "You return b first. This course's order is (w, b).")
def fit_pair_exchanged(X, y, lr, n_steps, lam, penalty):
    return train(update_for(penalty), X, y, lr, n_steps, lam)[::-1]


@mistake(
    "fit_regularized",
    "For L1 you add the signs of the weights to the gradient, so none stops at 0. Take the "
    "proximal steps of l1_update.",
)
def fit_subgradient(X, y, lr, n_steps, lam, penalty):
    if penalty == "l2":
        return train(l2_update, X, y, lr, n_steps, lam)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        dw, db = plain_gradient(X, y, w, b)
        w, b = w - lr * (dw + lam / len(y) * np.sign(w)), b - lr * db
    return w, b


@mistake("fit_regularized", BIAS_IN_PENALTY)
def fit_bias_penalised(X, y, lr, n_steps, lam, penalty):
    with_ones = np.column_stack([X, np.ones(len(y))])
    theta = np.zeros(with_ones.shape[1])
    for _ in range(n_steps):
        theta, _ = update_for(penalty)(with_ones, y, theta, 0.0, lr, lam)
    return theta[:-1], theta[-1]


@mistake(
    "fit_regularized",
    "You return three values. Unlike fit_logistic in assignment 01, this function returns only "
    "(w, b).",
)
def fit_losses_returned(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    losses = []
    for _ in range(n_steps):
        losses.append(cross_entropy(X, y, w, b))
        w, b = update_for(penalty)(X, y, w, b, lr, lam)
    return w, b, losses


@mistake(
    "fit_regularized",
    "You stop once w stands still, but b may still be moving. Take all n_steps steps.",
    edge=True,
)
def fit_stops_when_w_rests(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        old_w = w
        w, b = update_for(penalty)(X, y, w, b, lr, lam)
        if np.allclose(w, old_w):
            break
    return w, b


@mistake(
    "fit_regularized",
    "You lower the learning rate when the loss rises. That can help in practice, but here every "
    "step uses the lr that you are given.",
    edge=True,
)
def fit_halves_the_rate(X, y, lr, n_steps, lam, penalty):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(n_steps):
        before = cross_entropy(X, y, w, b)
        w, b = update_for(penalty)(X, y, w, b, lr, lam)
        if cross_entropy(X, y, w, b) > before:
            lr /= 2
    return w, b
