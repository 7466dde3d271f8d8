"""Right answers in other styles. Each must earn full marks."""

import math

import numpy as np
from exercise import binary_cross_entropy, logistic_gradient, logistic_loss, predict_proba, sigmoid

from logitlab.suite import variant


def squash(score):
    """The sigmoid of one Python number."""
    if score >= 0:
        return 1 / (1 + math.exp(-score))
    return math.exp(score) / (1 + math.exp(score))


def score_of(row, w, b):
    total = b
    for feature, weight in zip(row, w):
        total += feature * weight
    return total


@variant("sigmoid")
def textbook(z):
    return 1 / (1 + np.exp(-z))


@variant("sigmoid")
def both_branches_evaluated(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


@variant("sigmoid")
def by_tanh(z):
    return 0.5 * (1 + np.tanh(z / 2))


@variant("sigmoid")
def clipped_at_500(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))


@variant("sigmoid")
def by_logaddexp(z):
    return np.exp(-np.logaddexp(0, -z))


@variant("sigmoid")
def masks_and_one_element_for_a_scalar(z):
    z = np.atleast_1d(z).astype(float)
    p, positive = np.empty_like(z), z >= 0
    p[positive] = 1 / (1 + np.exp(-z[positive]))
    p[~positive] = np.exp(z[~positive]) / (1 + np.exp(z[~positive]))
    return p


@variant("sigmoid")
def vectorized(z):
    return np.vectorize(squash)(z)


@variant("sigmoid")
def sigmoid_loop(z):
    p = np.zeros(np.shape(z))
    for index, score in np.ndenumerate(z):
        p[index] = squash(score)
    return p


@variant("sigmoid_derivative")
def p_times_complement(z):
    p = sigmoid(z)
    return p * (1 - p)


@variant("sigmoid_derivative")
def symmetric_quotient(z):
    decay = np.exp(-np.abs(z))
    return decay / (1 + decay) ** 2


@variant("sigmoid_derivative")
def by_cosh(z):
    return 1 / (2 + 2 * np.cosh(z))


@variant("sigmoid_derivative")
def derivative_loop(z):
    slopes = []
    for score in np.ravel(z):
        slopes.append(squash(score) * (1 - squash(score)))
    return np.reshape(slopes, np.shape(z)).tolist()


@variant("predict_proba")
def sigmoid_written_out(X, w, b):
    return 1 / (1 + np.exp(-(np.dot(X, w) + b)))


@variant("predict_proba")
def column_of_ones(X, w, b):
    return sigmoid(np.column_stack([np.ones(len(X)), X]) @ np.append(b, w))


@variant("predict_proba")
def clipped_probabilities(X, w, b):
    return np.clip(sigmoid(np.sum(X * w, axis=1) + b), 1e-7, 1 - 1e-7)


@variant("predict_proba")
def probability_loop(X, w, b):
    p = np.zeros(len(X))
    for i, row in enumerate(X):
        p[i] = squash(score_of(row, w, b))
    return p


@variant("predict")
def booleans(X, w, b, threshold=0.5):
    return predict_proba(X, w, b) >= threshold


@variant("predict")
def floats_with_a_print(X, w, b, threshold=0.5):
    p = predict_proba(X, w, b)
    print("probabilities:", p)
    return np.where(p < threshold, 0.0, 1.0)


@variant("predict")
def threshold_as_a_score(X, w, b, threshold=0.5):
    return (X @ w + b >= math.log(threshold / (1 - threshold))).astype(np.uint8)


@variant("predict")
def label_loop(X, w, b, threshold=0.5):
    labels = []
    for row in X:
        labels.append(1 if squash(score_of(row, w, b)) >= threshold else 0)
    return labels


@variant("signed_distance")
def unit_normal(X, w, b):
    length = np.sqrt(np.sum(w**2))
    return X @ (w / length) + b / length


@variant("signed_distance")
def from_a_point_on_the_boundary(X, w, b):
    foot = -b * w / (w @ w)
    return (X - foot) @ w / math.hypot(*w)


@variant("signed_distance")
def guarded_length(X, w, b):
    return (X.dot(w) + b) / (np.linalg.norm(w) + 1e-7)


@variant("signed_distance")
def distance_loop(X, w, b):
    length = math.sqrt(sum(weight**2 for weight in w))
    distances = []
    for row in X:
        distances.append(score_of(row, w, b) / length)
    return distances


@variant("binary_cross_entropy")
def smallest_clip(y, p):
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@variant("binary_cross_entropy")
def largest_clip(y, p):
    p = np.clip(p, 1e-7, 1 - 1e-7)
    return -np.mean(y * np.log(p) + (1 - y) * np.log1p(-p))


@variant("binary_cross_entropy")
def smallest_epsilon_added(y, p):
    return -np.mean(y * np.log(p + 1e-15) + (1 - y) * np.log(1 - p + 1e-15))


@variant("binary_cross_entropy")
def largest_epsilon_added(y, p):
    return -np.mean(y * np.log(p + 1e-7) + (1 - y) * np.log(1 - p + 1e-7))


@variant("binary_cross_entropy")
def logarithms_floored(y, p):
    return -np.mean(y * np.maximum(np.log(p), -100) + (1 - y) * np.maximum(np.log(1 - p), -100))


@variant("binary_cross_entropy")
def one_by_one(y, p):
    y, p = y.reshape(-1, 1), np.clip(p, 1e-12, 1 - 1e-12).reshape(-1, 1)
    return -(y.T @ np.log(p) + (1 - y).T @ np.log(1 - p)) / len(y)


@variant("binary_cross_entropy")
def cross_entropy_loop(y, p):
    total = 0.0
    for label, probability in zip(y, p):
        total -= math.log(max(probability if label == 1 else 1 - probability, 1e-10))
    return total / len(y)


@variant("logistic_loss")
def maximum_and_log1p(X, y, w, b):
    z = X @ w + b
    return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z))))


@variant("logistic_loss")
def by_margins(X, y, w, b):
    return np.logaddexp(0, -(2 * y - 1) * (X @ w + b)).mean()


@variant("logistic_loss")
def two_softplus_terms(X, y, w, b):
    z = X @ w + b
    return (y @ np.logaddexp(0, -z) + (1 - y) @ np.logaddexp(0, z)) / len(y)


@variant("logistic_loss")
def linear_beyond_thirty(X, y, w, b):
    z = X @ w + b
    return np.mean(np.where(z > 30, z, np.log(1 + np.exp(z))) - y * z)


@variant("logistic_loss")
def loss_loop(X, y, w, b):
    total = 0.0
    for row, label in zip(X, y):
        z = score_of(row, w, b)
        total += max(z, 0) + math.log(1 + math.exp(-abs(z))) - label * z
    return total / len(y)


@variant("logistic_gradient")
def divided_before_the_product(X, y, w, b):
    shares = (sigmoid(X @ w + b) - y) / len(y)
    return shares @ X, shares.sum()


@variant("logistic_gradient")
def broadcast_mean_in_a_list(X, y, w, b):
    residuals = predict_proba(X, w, b) - y
    return [np.mean(X * residuals[:, None], axis=0), residuals.mean()]


@variant("logistic_gradient")
def bias_as_a_weight(X, y, w, b):
    with_ones = np.column_stack([X, np.ones(len(y))])
    gradient = with_ones.T @ (sigmoid(with_ones @ np.append(w, b)) - y) / len(y)
    return gradient[:-1], gradient[-1:]


@variant("logistic_gradient")
def gradient_nested_loops(X, y, w, b):
    m, n = X.shape
    dw, db = np.zeros(n), 0.0
    for i in range(m):
        residual = squash(score_of(X[i], w, b)) - y[i]
        for j in range(n):
            dw[j] += residual * X[i, j]
        db += residual
    return dw / m, db / m


@variant("numerical_gradient")
def copies_in_a_loop(f, theta, h=1e-5):
    gradient = np.zeros_like(theta)
    for j in range(len(theta)):
        above, below = theta.copy(), theta.copy()
        above[j] += h
        below[j] -= h
        gradient[j] = (f(above) - f(below)) / (2 * h)
    return gradient


@variant("numerical_gradient")
def nudged_and_restored(f, theta, h=1e-5):
    gradient = []
    for j, original in enumerate(theta.tolist()):
        theta[j] = original + h
        above = f(theta)
        theta[j] = original - h
        gradient.append((above - f(theta)) / (2 * h))
        theta[j] = original
    return gradient


@variant("numerical_gradient")
def nudged_there_and_back(f, theta, h=1e-5):
    gradient = np.zeros(len(theta))
    for j in range(len(theta)):
        theta[j] += h
        above = f(theta)
        theta[j] -= 2 * h
        gradient[j] = (above - f(theta)) / (2 * h)
        theta[j] += h
    return gradient


@variant("numerical_gradient")
def mean_of_both_sides(f, theta, h=1e-5):
    nudges, centre = h * np.eye(theta.size), f(theta)
    forward = (np.apply_along_axis(f, 1, theta + nudges) - centre) / h
    backward = (centre - np.apply_along_axis(f, 1, theta - nudges)) / h
    return (forward + backward) / 2


@variant("fit_logistic")
def in_place_with_prints(X, y, lr, n_steps):
    w, b, losses = np.zeros(X.shape[1]), 0, []
    for step in range(n_steps):
        losses.append(logistic_loss(X, y, w, b))
        print(f"step {step}: loss {losses[-1]}")
        dw, db = logistic_gradient(X, y, w, b)
        w -= lr * dw
        b -= lr * db
    return w, b, losses


@variant("fit_logistic")
def losses_from_probabilities(X, y, lr, n_steps):
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _ in range(n_steps):
        p = predict_proba(X, w, b)
        losses.append(binary_cross_entropy(y, p))
        w, b = w - lr * X.T @ (p - y) / len(y), b - lr * np.mean(p - y)
    return w, b, np.array(losses)


@variant("fit_logistic")
def one_vector_with_an_epsilon(X, y, lr, n_steps):
    with_ones = np.column_stack([np.ones(len(y)), X])
    theta, losses = np.zeros(with_ones.shape[1]), np.zeros(n_steps)
    for step in range(n_steps):
        p = 1 / (1 + np.exp(-with_ones @ theta))
        losses[step] = -np.mean(y * np.log(p + 1e-7) + (1 - y) * np.log(1 - p + 1e-7))
        theta += lr / len(y) * (y - p) @ with_ones
    return theta[1:], theta[:1], losses


@variant("fit_logistic")
def training_loops(X, y, lr, n_steps):
    m, n = X.shape
    w, b, losses = [0.0] * n, 0.0, []
    for _ in range(n_steps):
        dw, db, loss = [0.0] * n, 0.0, 0.0
        for row, label in zip(X.tolist(), y.tolist()):
            z = score_of(row, w, b)
            loss += max(z, 0) + math.log1p(math.exp(-abs(z))) - label * z
            residual = squash(z) - label
            for j in range(n):
                dw[j] += residual * row[j]
            db += residual
        losses.append(loss / m)
        w, b = [w[j] - lr * dw[j] / m for j in range(n)], b - lr * db / m
    return w, b, losses
