from logitlab.suite import variant


@variant("predict_linear")
def loop_over_rows(X, w, b):
    return [sum(x * weight for x, weight in zip(row, w)) + b for row in X]
