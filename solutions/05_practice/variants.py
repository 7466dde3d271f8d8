"""Right answers in other styles. Each must earn full marks."""

import itertools
import math
import random
import statistics

import numpy as np
from exercise import adam_step, minibatches, polynomial_features, sigmoid, standardize

from logitlab.suite import variant


@variant("sigmoid")
def textbook(z):
    return 1 / (1 + np.exp(-z))


@variant("sigmoid")
def by_tanh(z):
    return 0.5 * (1 + np.tanh(z / 2))


@variant("sigmoid")
def clipped_scores(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))


@variant("standardize")
def tolerance_on_deviation(X_train, X_test):
    mean, deviation = X_train.mean(axis=0), X_train.std(axis=0)
    deviation[deviation < 1e-15] = 1
    return [(X_train - mean) / deviation, (X_test - mean) / deviation]


@variant("standardize")
def guard_and_epsilon(X_train, X_test):
    mean = np.mean(X_train, axis=0, keepdims=True)
    deviation = np.sqrt(np.mean((X_train - mean) ** 2, axis=0))
    deviation = np.where(np.isclose(deviation, 0), 1, deviation + 1e-7)
    return (X_train - mean) / deviation, (X_test - mean) / deviation


@variant("standardize")
def column_by_column(X_train, X_test):
    train, test = X_train.astype(float), X_test.astype(float)
    for j, column in enumerate(X_train.T.tolist()):
        mean = statistics.fmean(column)
        deviation = statistics.pstdev(column) if len(set(column)) > 1 else 1
        train[:, j] = (train[:, j] - mean) / deviation
        test[:, j] = (test[:, j] - mean) / deviation
    return train.tolist(), test.tolist()


@variant("polynomial_features")
def by_exponents(X, degree):
    exponents = itertools.product(range(degree + 1), repeat=X.shape[1])
    return np.array([np.prod(X**e, axis=1) for e in exponents if 1 <= sum(e) <= degree]).T


@variant("polynomial_features")
def degree_by_degree(X, degree):
    columns, layer = [], [(0, np.ones(len(X)))]
    for _ in range(degree):
        layer = [(j, old * X[:, j]) for last, old in layer for j in range(last, X.shape[1])]
        columns += [column for _, column in layer]
    return np.stack(columns[::-1], axis=1)


@variant("polynomial_features")
def row_by_row(X, degree):
    return [
        [
            math.prod(factors)
            for size in range(degree, 0, -1)
            for factors in itertools.combinations_with_replacement(row, size)
        ]
        for row in X.tolist()
    ]


@variant("encode_one_hot")
def lists_of_bools(values, categories):
    return [[value == category for category in categories] for value in values]


@variant("encode_one_hot")
def filled_in_a_loop(values, categories):
    encoded = np.zeros((len(values), len(categories)), dtype=np.uint8)
    for row, value in enumerate(values):
        if value in categories:
            encoded[row, categories.index(value)] = 1
    return encoded


@variant("encode_one_hot")
def spare_row_of_zeros(values, categories):
    rows = [categories.index(value) if value in categories else -1 for value in values]
    return np.eye(len(categories) + 1, len(categories))[rows]


@variant("encode_ordinal")
def list_of_positions(values, categories):
    return [categories.index(value) if value in categories else -1 for value in values]


@variant("encode_ordinal")
def floats_by_masks(values, categories):
    codes = -np.ones(len(values))
    for position, category in enumerate(categories):
        codes[np.array(values) == category] = position
    return codes


@variant("encode_ordinal")
def from_comparisons(values, categories):
    equal = np.array(values)[:, None] == np.array(categories)
    print("unknown values:", np.sum(~equal.any(axis=1)))
    return np.where(equal.any(axis=1), equal.argmax(axis=1), -1)


@variant("k_fold_indices")
def dealt_like_cards(m, k, seed):
    rows = list(range(m))
    random.Random(seed).shuffle(rows)
    return [[[row for row in rows if row not in rows[i::k]], rows[i::k]] for i in range(k)]


@variant("k_fold_indices")
def global_generator(m, k, seed):
    np.random.seed(seed)
    folds = np.array_split(np.random.permutation(m), k)
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]


@variant("k_fold_indices")
def fold_number_for_each_row(m, k, seed):
    numbers = np.random.RandomState(seed).permutation(m) % k
    return tuple((np.flatnonzero(numbers != i), np.flatnonzero(numbers == i)) for i in range(k))


@variant("k_fold_indices")
def proportional_cuts(m, k, seed):
    rows = np.argsort(np.random.default_rng(seed).random(m)).astype(np.uint32)
    for i in range(k):
        start, stop = i * m // k, (i + 1) * m // k
        yield np.r_[rows[:start], rows[stop:]], rows[start:stop]


@variant("select_lambda")
def best_so_far(evaluate, lambdas, folds):
    best, best_score = None, -math.inf
    for lam in lambdas:
        score = sum(evaluate(lam, train, validation) for train, validation in folds) / len(folds)
        if score >= best_score:
            best, best_score = lam, score
    return best


@variant("select_lambda")
def max_of_totals(evaluate, lambdas, folds):
    return max(sorted(lambdas.tolist()), key=lambda lam: sum(evaluate(lam, *f) for f in folds))


@variant("select_lambda")
def folds_outermost(evaluate, lambdas, folds):
    totals = np.zeros(len(lambdas))
    for train, validation in folds:
        totals += [evaluate(lam=lam, train=train, validation=validation) for lam in lambdas]
    return lambdas[totals == totals.max()]


@variant("minibatches")
def lists_of_rows(m, batch_size, seed):
    rows = random.Random(seed).sample(range(m), m)
    return [sorted(rows[start : start + batch_size]) for start in range(0, m, batch_size)]


@variant("minibatches")
def split_at_multiples(m, batch_size, seed):
    np.random.seed(seed)
    return np.split(np.random.permutation(m), range(batch_size, m, batch_size))


@variant("minibatches")
def full_batches_then_the_rest(m, batch_size, seed):
    rows = np.arange(m)
    np.random.default_rng(seed).shuffle(rows)
    full = m - m % batch_size
    batches = list(rows[:full].reshape(-1, batch_size))
    return [*batches, rows[full:]] if full < m else batches


@variant("adam_step")
def folded_corrections(theta, grad, m1, m2, t, lr, beta1=0.9, beta2=0.999, eps=1e-8):
    m1 = beta1 * m1 + (1 - beta1) * grad
    m2 = beta2 * m2 + (1 - beta2) * grad * grad
    rate = lr * math.sqrt(1 - beta2**t) / (1 - beta1**t)
    return theta - rate * m1 / (np.sqrt(m2) + eps), m1, m2


@variant("adam_step")
def incremental_moments(theta, grad, m1, m2, t, lr, beta1=0.9, beta2=0.999, eps=1e-8):
    m1 = m1 + (1 - beta1) * (grad - m1)
    m2 = m2 + (1 - beta2) * (np.square(grad) - m2)
    denominator = m2**0.5 / (1 - beta2**t) ** 0.5 + eps
    return np.array([theta - lr / (1 - beta1**t) * m1 / denominator, m1, m2])


@variant("adam_step")
def entry_by_entry(theta, grad, m1, m2, t, lr, beta1=0.9, beta2=0.999, eps=1e-8):
    theta, m1, m2 = theta.copy(), m1.copy(), m2.copy()
    for i in np.ndindex(theta.shape):
        m1[i] = beta1 * m1[i] + (1 - beta1) * grad[i]
        m2[i] = beta2 * m2[i] + (1 - beta2) * grad[i] ** 2
        theta[i] -= lr * m1[i] / (1 - beta1**t) / (math.sqrt(m2[i] / (1 - beta2**t)) + eps)
    return theta.tolist(), m1.tolist(), m2.tolist()


@variant("odds_ratios")
def with_math(w):
    return [math.exp(weight) for weight in w]


@variant("odds_ratios")
def power_of_e(w):
    return np.e**w


@variant("odds_ratios")
def from_probabilities(w):
    return sigmoid(w) / (1 - sigmoid(w))


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def probabilities(X, theta):
    return 1 / (1 + np.exp(-X @ theta))


def descend_and_predict(train, y, test, lr, n_steps, lam=0.0):
    train, theta = with_ones(train), np.zeros(train.shape[1] + 1)
    for _ in range(n_steps):
        theta -= lr * (train.T @ (probabilities(train, theta) - y) + lam * theta) / len(y)
    return probabilities(with_ones(test), theta)


@variant("train_and_predict")
def short_cautious_run(X_train, y_train, X_test):
    train, test = (polynomial_features(X, 2) for X in standardize(X_train, X_test))
    return descend_and_predict(train, y_train, test, lr=0.1, n_steps=100).tolist()


@variant("train_and_predict")
def expanded_before_scaling(X_train, y_train, X_test):
    train, test = standardize(polynomial_features(X_train, 3), polynomial_features(X_test, 3))
    return np.clip(descend_and_predict(train, y_train, test, lr=0.3, n_steps=200), 1e-7, 1 - 1e-7)


@variant("train_and_predict")
def degree_five_with_penalty(X_train, y_train, X_test):
    train, test = standardize(*(polynomial_features(X, 5) for X in standardize(X_train, X_test)))
    return descend_and_predict(train, y_train, test, lr=0.5, n_steps=200, lam=5.0)


@variant("train_and_predict")
def adam_on_minibatches(X_train, y_train, X_test):
    train, test = (with_ones(polynomial_features(X, 2)) for X in standardize(X_train, X_test))
    theta = m1 = m2 = np.zeros(train.shape[1])
    batches = [rows for epoch in range(8) for rows in minibatches(len(train), 64, epoch)]
    for t, rows in enumerate(batches, start=1):
        grad = train[rows].T @ (probabilities(train[rows], theta) - y_train[rows]) / len(rows)
        theta, m1, m2 = adam_step(theta, grad, m1, m2, t, 0.05)
    return probabilities(test, theta)


@variant("train_and_predict")
def newton_steps(X_train, y_train, X_test):
    train, test = (with_ones(polynomial_features(X, 2)) for X in standardize(X_train, X_test))
    theta = np.zeros(train.shape[1])
    for _ in range(6):
        p = probabilities(train, theta)
        theta -= np.linalg.solve(train.T * (p * (1 - p)) @ train, train.T @ (p - y_train))
    return probabilities(test, theta)
