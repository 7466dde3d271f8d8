import numpy as np
from exercise import predict_linear

from logitlab.suite import mistake


@mistake("predict_linear", "The bias is missing. What should a row of zeros predict?")
def no_bias(X, w, b):
    return X @ w


@mistake("mean_squared_error", "You square the mean miss, so misses cancel. Square each one first.")
def squared_last(X, y, w, b):
    return np.mean(predict_linear(X, w, b) - y) ** 2
