"""Right answers to 03_softmax in other styles. Each must earn full marks."""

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

from logitlab.suite import variant


@variant("sigmoid")
def sigmoid_textbook(z):
    return 1 / (1 + np.exp(-z))


@variant("sigmoid")
def sigmoid_both_branches(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


@variant("sigmoid")
def sigmoid_tanh(z):
    return 0.5 * (1 + np.tanh(z / 2))


@variant("sigmoid")
def sigmoid_clipped_and_vectorised(z):
    return np.vectorize(lambda score: 1 / (1 + math.exp(-score)))(np.clip(z, -500, 500))


@variant("one_hot")
def one_hot_identity_rows(y, n_classes):
    return np.eye(n_classes, dtype=np.uint8)[y]


@variant("one_hot")
def one_hot_bools(y, n_classes):
    return y.reshape(-1, 1) == np.arange(n_classes)


@variant("one_hot")
def one_hot_lists(y, n_classes):
    return [[int(label == k) for k in range(n_classes)] for label in y]


@variant("one_hot")
def one_hot_indexed(y, n_classes):
    Y = np.zeros((y.size, n_classes), dtype=int)
    Y[np.arange(y.size), y] = 1
    print("one-hot:", Y)
    return Y


def row_softmax(row):
    top = max(row)
    terms = [math.exp(score - top) for score in row]
    return [term / sum(terms) for term in terms]


@variant("softmax")
def softmax_lists(Z):
    return row_softmax(Z) if Z.ndim == 1 else [row_softmax(row) for row in Z]


@variant("softmax")
def softmax_along_axis(Z):
    return np.apply_along_axis(row_softmax, -1, Z)


@variant("softmax")
def softmax_log_space(Z):
    return np.exp(Z - np.logaddexp.reduce(Z.astype(float), axis=-1, keepdims=True))


@variant("softmax")
def softmax_in_a_copy(Z):
    P = np.array(Z, dtype=float).T
    P -= P.max(axis=0)
    np.exp(P, out=P)
    P /= P.sum(axis=0)
    return P.T


def guarded_softmax(Z):
    E = np.exp(np.clip(Z - Z.max(axis=-1, keepdims=True), -500, 0))
    return E / (E.sum(axis=-1, keepdims=True) + 1e-7)


@variant("softmax")
def softmax_guarded_denominator(Z):
    return guarded_softmax(Z)


@variant("softmax")
def softmax_from_differences(Z):
    return 1 / np.exp(Z[..., None, :] - Z[..., :, None]).sum(axis=-1)


@variant("categorical_cross_entropy")
def entropy_clipped_1e_15(Y, P):
    return -np.sum(Y * np.log(np.clip(P, 1e-15, 1 - 1e-15))) / len(Y)


@variant("categorical_cross_entropy")
def entropy_clipped_1e_7_and_rescaled(Y, P):
    P = np.clip(P, 1e-7, 1 - 1e-7)
    return -np.mean(np.sum(Y * np.log(P / P.sum(axis=1, keepdims=True)), axis=1))


@variant("categorical_cross_entropy")
def entropy_added_1e_7(Y, P):
    return -np.sum(Y * np.log(P + 1e-7)) / Y.shape[0]


@variant("categorical_cross_entropy")
def entropy_added_1e_15(Y, P):
    return -np.log(P[np.arange(len(Y)), Y.argmax(axis=1)] + 1e-15).mean()


@variant("categorical_cross_entropy")
def entropy_smallest_float(Y, P):
    return -np.log(np.maximum(P[Y == 1], np.finfo(float).tiny)).mean()


@variant("categorical_cross_entropy")
def entropy_loops(Y, P):
    total = 0
    for labels, probabilities in zip(Y, P):
        for label, probability in zip(labels, probabilities):
            if label:
                total -= math.log(max(probability, 1e-12))
    return total / len(Y)


@variant("categorical_cross_entropy")
def entropy_one_by_one(Y, P):
    return -(Y.reshape(1, -1) @ np.log(P + 1e-9).reshape(-1, 1)) / len(Y)


@variant("softmax_loss")
def loss_loops(X, y, W, b):
    total = 0.0
    for x, label in zip(X, y):
        scores = [sum(x[j] * W[j, k] for j in range(len(x))) + b[k] for k in range(len(b))]
        top = max(scores)
        total += top + math.log(sum(math.exp(score - top) for score in scores)) - scores[label]
    return total / len(y)


@variant("softmax_loss")
def loss_logaddexp(X, y, W, b):
    Z = np.dot(X, W) + b
    return np.mean(np.logaddexp.reduce(Z, axis=1) - Z[range(len(y)), y])


@variant("softmax_loss")
def loss_log_softmax(X, y, W, b):
    Z = X @ W + b
    Z -= Z.max(axis=1, keepdims=True)
    log_P = Z - np.log(np.exp(Z).sum(axis=1, keepdims=True) + 1e-7)
    return -np.sum(one_hot(y, W.shape[1]) * log_P) / len(y)


@variant("softmax_loss")
def loss_one_element(X, y, W, b):
    Z = X @ W + b
    behind = Z.max(axis=1, keepdims=True) - np.take_along_axis(Z, y[:, None], axis=1)
    return np.mean(behind - np.log(softmax(Z).max(axis=1, keepdims=True)), axis=0)


@variant("softmax_gradient")
def gradient_loops(X, y, W, b):
    (m, n), K = X.shape, len(b)
    dW, db = [[0.0] * K for _ in range(n)], [0.0] * K
    for i in range(m):
        p = row_softmax(X[i] @ W + b)
        for k in range(K):
            error = p[k] - (1 if y[i] == k else 0)
            db[k] += error / m
            for j in range(n):
                dW[j][k] += error * X[i, j] / m
    return dW, db


@variant("softmax_gradient")
def gradient_divided_first(X, y, W, b):
    errors = guarded_softmax(X @ W + b)
    errors[np.arange(len(y)), y] -= 1
    errors /= len(y)
    return [X.T.dot(errors), errors.sum(axis=0)]


@variant("softmax_gradient")
def gradient_intercept_column(X, y, W, b):
    padded = np.column_stack([np.ones(len(X)), X])
    E = np.exp(padded @ np.vstack([b, W]))
    both = padded.T @ (E / E.sum(axis=1)[:, None] - np.eye(len(b))[y]) / len(X)
    return both[1:], both[0]


@variant("softmax_gradient")
def gradient_full_jacobian(X, y, W, b):
    rows = []
    for p, targets in zip(softmax(X @ W + b), one_hot(y, len(b))):
        rows.append((np.diag(p) - np.outer(p, p)) @ (-targets / p))
    return np.einsum("ij,ik->jk", X, rows) / len(X), np.mean(rows, axis=0)


@variant("fit_softmax")
def fit_in_place_with_prints(X, y, n_classes, lr, n_steps):
    W, b, losses = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes), []
    while len(losses) < n_steps:
        dW, db = softmax_gradient(X, y, W, b)
        losses.append(softmax_loss(X, y, W, b))
        print(f"step {len(losses)}: {losses[-1]:.4f}")
        W -= lr * dW
        b -= lr * db
    return W, b, losses


@variant("fit_softmax")
def fit_from_probabilities(X, y, n_classes, lr, n_steps):
    Y = one_hot(y, n_classes)
    W, b, losses = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes), []
    for _ in range(n_steps):
        P = softmax(X @ W + b)
        losses.append(categorical_cross_entropy(Y, P))
        W = W + lr / len(X) * X.T @ (Y - P)
        b = b + lr / len(X) * (Y - P).sum(axis=0)
    return W.tolist(), b.tolist(), tuple(losses)


@variant("fit_softmax")
def fit_intercept_column(X, y, n_classes, lr, n_steps):
    padded, Y = np.c_[X, np.ones(len(X))], np.eye(n_classes)[y]
    theta, losses = np.zeros((padded.shape[1], n_classes)), []
    for _ in range(n_steps):
        P = guarded_softmax(padded @ theta)
        losses.append(np.array([-np.sum(Y * np.log(P + 1e-7)) / len(X)]))
        theta -= lr * padded.T @ (P - Y) / len(X)
    return [theta[:-1], theta[-1], losses]


@variant("predict_class")
def predict_from_probabilities(X, W, b):
    return softmax(X @ W + b).argmax(axis=-1)


@variant("predict_class")
def predict_loops(X, W, b):
    labels = []
    for x in X:
        scores = [float(x @ W[:, k] + b[k]) for k in range(len(b))]
        labels.append(scores.index(max(scores)))
    return labels


@variant("predict_class")
def predict_sorted_floats(X, W, b):
    return np.argsort(-(X @ W + b), axis=1, kind="stable")[:, 0].astype(float)


@variant("fit_one_vs_rest")
def rest_class_by_class(X, y, n_classes, lr, n_steps):
    columns, biases = [], []
    for k in range(n_classes):
        w, b = np.zeros(X.shape[1]), 0.0
        for _ in range(n_steps):
            error = sigmoid(X @ w + b) - (y == k)
            w -= lr * (X.T @ error) / len(y)
            b -= lr * error.mean()
        columns.append(w)
        biases.append(b)
    return np.array(columns).T, biases


@variant("fit_one_vs_rest")
def rest_loops(X, y, n_classes, lr, n_steps):
    m, n = X.shape
    W, b = [[0.0] * n_classes for _ in range(n)], [0.0] * n_classes
    for k in range(n_classes):
        for _ in range(n_steps):
            scores = [sum(X[i, j] * W[j][k] for j in range(n)) + b[k] for i in range(m)]
            errors = [1 / (1 + math.exp(-scores[i])) - int(y[i] == k) for i in range(m)]
            for j in range(n):
                W[j][k] -= lr * sum(errors[i] * X[i, j] for i in range(m)) / m
            b[k] -= lr * sum(errors) / m
    return W, b


@variant("fit_one_vs_rest")
def rest_signed_labels(X, y, n_classes, lr, n_steps):
    padded, signs = np.c_[np.ones(len(X)), X], 2 * one_hot(y, n_classes) - 1
    theta = np.zeros((padded.shape[1], n_classes))
    for _ in range(n_steps):
        theta += lr * padded.T @ (signs / (1 + np.exp(signs * (padded @ theta)))) / len(X)
    return theta[1:], theta[0]
