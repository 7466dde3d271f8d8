"""Draws the lesson's figures from your functions. Run it with `python demo.py`."""

import numpy as np

from logitlab.kit.figures import Demo, Figure, Work

demo = Demo(__file__)


@demo.figure()
def two_lines(work: Work, figure: Figure) -> None:
    X = np.linspace(0, 5, 20)[:, None]
    y = 2 * X[:, 0] + 1 + np.random.default_rng(0).normal(size=20)
    axes = figure.subplots()
    axes.plot(X, y, "o", color="C6", label="synthetic data")
    for slope, style in ((2.0, "-"), (1.0, "--")):
        w = np.array([slope])
        error = work.mean_squared_error(X, y, w, 1.0)
        axes.plot(X, work.predict_linear(X, w, 1.0), style, label=f"error {error:.2f}")
    axes.set(xlabel="feature", ylabel="target")
    axes.legend()


if __name__ == "__main__":
    demo.main()
