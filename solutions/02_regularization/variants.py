"""Right answers to 02_regularization in other styles. Each must score full marks."""

import math

import numpy as np
from exercise import l1_update, l2_gradient, l2_loss, l2_update, sigmoid, soft_threshold

from logitlab.suite import variant


def scalar_sigmoid(z):
    return 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))


def score_of(row, w, b):
    return sum(x * weight for x, weight in zip(row, w)) + b


def clipped_cross_entropy(X, y, w, b, eps):
    p = np.clip(1 / (1 + np.exp(-(X @ w + b))), eps, 1 - eps)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def padded_cross_entropy(X, y, w, b, eps):
    p = sigmoid(X @ w + b)
    return -np.mean(y * np.log(p + eps) + (1 - y) * np.log(1 - p + eps))


def looped_cross_entropy(X, y, w, b):
    total = 0.0
    for row, label in zip(X, y):
        z = score_of(row, w, b)
        total += max(z, 0) - label * z + math.log1p(math.exp(-abs(z)))
    return total / len(y)


def looped_gradient(X, y, w, b):
    m, n = X.shape
    dw, db = [0.0] * n, 0.0
    for i in range(m):
        residual = scalar_sigmoid(score_of(X[i], w, b)) - y[i]
        db += residual / m
        for j in range(n):
            dw[j] += residual * X[i, j] / m
    return dw, db


@variant("sigmoid")
def sigmoid_textbook(z):
    return 1 / (1 + np.exp(-z))


@variant("sigmoid")
def sigmoid_both_branches(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


@variant("sigmoid")
def sigmoid_tanh(z):
    return (1 + np.tanh(z / 2)) / 2


@variant("sigmoid")
def sigmoid_clipped(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))


@variant("sigmoid")
def sigmoid_vectorized(z):
    return np.vectorize(scalar_sigmoid)(z)


@variant("sigmoid")
def sigmoid_loop(z):
    return [scalar_sigmoid(score) for score in z]


@variant("l2_loss")
def l2_loss_clipped_least(X, y, w, b, lam):
    return clipped_cross_entropy(X, y, w, b, 1e-15) + lam * (w @ w) / 2 / len(y)


@variant("l2_loss")
def l2_loss_clipped_most(X, y, w, b, lam):
    return clipped_cross_entropy(X, y, w, b, 1e-7) + 0.5 * lam * np.linalg.norm(w) ** 2 / len(y)


@variant("l2_loss")
def l2_loss_padded_least(X, y, w, b, lam):
    return padded_cross_entropy(X, y, w, b, 1e-15) + lam * np.square(w).sum() / (2 * y.size)


@variant("l2_loss")
def l2_loss_padded_most(X, y, w, b, lam):
    return padded_cross_entropy(X, y, w, b, 1e-7) + lam * np.square(w).sum() / (2 * y.size)


@variant("l2_loss")
def l2_loss_loop(X, y, w, b, lam):
    loss = looped_cross_entropy(X, y, w, b) + lam / (2 * len(y)) * sum(v * v for v in w)
    print("loss:", loss)
    return loss


@variant("l2_loss")
def l2_loss_one_by_one(X, y, w, b, lam):
    column = w.reshape(-1, 1)
    margins = (2 * y[:, None] - 1) * (X @ column + b)
    return (np.logaddexp(0, -margins).sum() + lam / 2 * column.T @ column) / len(y)


@variant("l2_loss")
def l2_loss_scores_clipped(X, y, w, b, lam):
    p = sigmoid(np.clip(X @ w + b, -15, 15))
    return (-np.log(np.where(y == 1, p, 1 - p)).sum() + lam / 2 * w @ w) / len(y)


@variant("l2_gradient")
def l2_gradient_loops(X, y, w, b, lam):
    dw, db = looped_gradient(X, y, w, b)
    return [slope + lam / len(y) * weight for slope, weight in zip(dw, w)], db


@variant("l2_gradient")
def l2_gradient_divided_first(X, y, w, b, lam):
    shares = (1 / (1 + np.exp(-X.dot(w) - b)) - y) / len(y)
    return [shares.dot(X) + w * (lam / len(y)), shares.sum(keepdims=True)]


@variant("l2_gradient")
def l2_gradient_ones_column(X, y, w, b, lam):
    with_ones = np.column_stack([np.ones(len(y)), X])
    residuals = sigmoid(with_ones @ np.append(b, w)) - y
    gradient = (with_ones.T @ residuals + lam * np.append(0, w)) / len(y)
    return gradient[1:], gradient[0]


@variant("l2_gradient")
def l2_gradient_clipped(X, y, w, b, lam):
    residuals = np.clip(sigmoid(X @ w + b), 1e-7, 1 - 1e-7) - y
    return np.mean(X * residuals[:, None], axis=0) + lam * w / len(y), np.mean(residuals)


@variant("l2_update")
def l2_update_shrink_then_step(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, 0)
    return w * (1 - lr * lam / len(y)) - lr * dw, b - lr * db


@variant("l2_update")
def l2_update_loops(X, y, w, b, lr, lam):
    dw, db = looped_gradient(X, y, w, b)
    return [v - lr * (slope + lam * v / len(y)) for v, slope in zip(w, dw)], b - lr * db


@variant("l2_update")
def l2_update_float_copy(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam)
    w = w.astype(float)
    w -= lr * dw
    b -= lr * db
    return w, np.array([b])


@variant("l2_update")
def l2_update_likelihood_ascent(X, y, w, b, lr, lam):
    errors = y - sigmoid(X @ w + b)
    rate = lr / len(y)
    return w + rate * (errors @ X - lam * w), b + rate * errors.sum()


@variant("l1_loss")
def l1_loss_clipped_least(X, y, w, b, lam):
    return clipped_cross_entropy(X, y, w, b, 1e-15) + lam * np.linalg.norm(w, 1) / len(y)


@variant("l1_loss")
def l1_loss_clipped_most(X, y, w, b, lam):
    return clipped_cross_entropy(X, y, w, b, 1e-7) + lam * (np.sign(w) @ w) / len(y)


@variant("l1_loss")
def l1_loss_padded_least(X, y, w, b, lam):
    return padded_cross_entropy(X, y, w, b, 1e-15) + lam * abs(w).sum() / len(y)


@variant("l1_loss")
def l1_loss_padded_most(X, y, w, b, lam):
    return padded_cross_entropy(X, y, w, b, 1e-7) + lam * abs(w).sum() / len(y)


@variant("l1_loss")
def l1_loss_loop(X, y, w, b, lam):
    return looped_cross_entropy(X, y, w, b) + lam / len(y) * math.fsum(map(abs, w))


@variant("l1_loss")
def l1_loss_one_by_one(X, y, w, b, lam):
    return np.array([[l2_loss(X, y, w, b, lam=0) + lam * np.abs(w).sum() / len(y)]])


@variant("soft_threshold")
def threshold_sign_and_size(w, t):
    return np.sign(w) * np.maximum(np.abs(w) - t, 0)


@variant("soft_threshold")
def threshold_two_ramps(w, t):
    return np.maximum(w - t, 0) - np.maximum(-w - t, 0)


@variant("soft_threshold")
def threshold_masks(w, t):
    result = np.zeros(w.shape)
    result[w >= t] = w[w >= t] - t
    result[w <= -t] = w[w <= -t] + t
    return result


@variant("soft_threshold")
def threshold_list(w, t):
    return [math.copysign(abs(v) - t, v) if abs(v) > t else 0 for v in w]


@variant("soft_threshold")
def threshold_absolute_values(w, t):
    return w + (np.abs(w - t) - np.abs(w + t)) / 2


@variant("soft_threshold")
def threshold_as_factor(w, t):
    return w * np.maximum(1 - t / (np.abs(w) + 1e-12), 0)


@variant("l1_update")
def l1_update_from_gradient(X, y, w, b, lr, lam):
    dw, db = l2_gradient(X, y, w, b, lam=0)
    return soft_threshold(w - lr * dw, lam / X.shape[0] * lr), b - lr * db


@variant("l1_update")
def l1_update_loops(X, y, w, b, lr, lam):
    dw, db = looped_gradient(X, y, w, b)
    t = lr * lam / len(y)
    stepped = [v - lr * slope for v, slope in zip(w, dw)]
    return [v - t if v > t else v + t if v < -t else 0 for v in stepped], b - lr * db


@variant("l1_update")
def l1_update_inline(X, y, w, b, lr, lam):
    residuals = 1 / (1 + np.exp(-(X @ w + b))) - y
    w = w - lr * (residuals @ X) / len(y)
    w = np.sign(w) * np.clip(np.abs(w) - lr * lam / len(y), 0, None)
    return [w, b - lr * residuals.mean(keepdims=True)]


@variant("fit_regularized")
def fit_branch_in_loop(X, y, lr, n_steps, lam, penalty):
    w, b, step = np.zeros(len(X[0])), 0, 0
    while step < n_steps:
        if penalty == "l1":
            w, b = l1_update(X, y, w, b, lr, lam)
        elif penalty == "l2":
            w, b = l2_update(X, y, w, b, lr=lr, lam=lam)
        else:
            raise ValueError(f"unknown penalty {penalty}")
        step += 1
        print(step, w, b)
    return w, b


@variant("fit_regularized")
def fit_inline_in_place(X, y, lr, n_steps, lam, penalty):
    m, n = X.shape
    w, b = np.zeros(n), np.zeros(1)
    for _ in range(n_steps):
        residuals = sigmoid(X @ w + b) - y
        if penalty == "l2":
            w *= 1 - lr * lam / m
        w -= lr * X.T @ residuals / m
        b -= lr * residuals.mean()
        if penalty == "l1":
            w = soft_threshold(w, lr * lam / m)
    return w, b


@variant("fit_regularized")
def fit_lists(X, y, lr, n_steps, lam, penalty):
    w, b = [0.0] * X.shape[1], 0.0
    t = lr * lam / len(y)
    for _ in range(n_steps):
        dw, db = looped_gradient(X, y, w, b)
        b -= lr * db
        for j, slope in enumerate(dw):
            stepped = w[j] - lr * slope
            w[j] = stepped - (t * w[j] if penalty == "l2" else max(-t, min(t, stepped)))
    return w, b
