"""Draws the lesson's figures from your own functions. Run `python demo.py`."""

import numpy as np

from logitlab.kit.figures import Demo, Figure, Work

demo = Demo(__file__)


def two_species(*features: str) -> tuple[np.ndarray, np.ndarray]:
    """These Iris features, and labels: 0 for versicolor and 1 for virginica."""
    iris = demo.table("iris.csv")
    iris = iris[iris["species"] != "setosa"]
    X = np.column_stack([iris[feature] for feature in features])
    return X, (iris["species"] == "virginica").astype(int)


def number(value: np.ndarray | float) -> float:
    """A float, whether it came as one or as an array with one element."""
    return float(np.asarray(value).item())


@demo.figure(size=(9, 3.9))
def line_and_outlier(work: Work, figure: Figure) -> None:
    x = np.concatenate([np.linspace(0, 4, 9), np.linspace(5, 7, 5), [24.0]])
    y = (x > 4.5).astype(int)
    grid = np.linspace(-1, 25, 400)
    left, right = figure.subplots(1, 2, sharey=True)
    for kept, label, colour, style in (
        (slice(-1), "without the outlier", "C0", "-"),
        (slice(None), "with the outlier", "C1", "--"),
    ):
        slope, intercept = np.polyfit(x[kept], y[kept], 1)
        left.plot(grid, slope * grid + intercept, style, color=colour, label=label)
        # Measuring x from the middle of the bulk makes gradient descent much faster.
        w, b, _ = work.fit_logistic(x[kept, None] - 4.5, y[kept], 0.5, 200)
        p = work.predict_proba(grid[:, None] - 4.5, w, number(b))
        right.plot(grid, p, style, color=colour)
        cut = (0.5 - intercept) / slope
        left.plot([cut, cut], [-0.3, 1.5], ":", color=colour)
    for axes, title in (left, "A line: the cut moves"), (right, "Logistic regression: it stays"):
        axes.axhline(0.5, color="0.7", linewidth=0.8)
        axes.scatter(x, y, s=16, color="C6", zorder=3)
        axes.annotate("outlier", (24, 1), (22, 0.84))
        axes.set(title=title, xlabel="feature x (synthetic)", ylim=(-0.3, 1.5))
    left.set_ylabel("label, and the model's output")
    figure.legend(loc="outside lower center", ncols=2)


@demo.figure(size=(6.5, 3.8))
def sigmoid_and_slope(work: Work, figure: Figure) -> None:
    z = np.linspace(-8, 8, 201)
    axes = figure.subplots()
    axes.plot(z, work.sigmoid(z), label=r"sigmoid $\sigma(z)$")
    axes.plot(z, work.sigmoid(-z), ":", color="C2", label=r"mirror image $\sigma(-z)$")
    axes.plot(z, work.sigmoid_derivative(z), "--", color="C1", label=r"slope $\sigma'(z)$")
    axes.set(xlabel="score z", ylabel="value", yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.grid(color="0.92")
    axes.legend(loc="center left")


@demo.figure(size=(10, 4.2))
def iris_boundary(work: Work, figure: Figure) -> None:
    X, y = two_species("petal_length", "petal_width")
    # Train on centred features, which is faster, then move the bias back to centimetres.
    centre = X.mean(axis=0)
    w, b, _ = work.fit_logistic(X - centre, y, 5.0, 300)
    b = number(b) - centre @ w
    distances, p = work.signed_distance(X, w, b), work.predict_proba(X, w, b)
    wrong = work.predict(X, w, b) != y

    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    length, width = np.meshgrid(np.linspace(2.8, 7.1, 40), np.linspace(0.4, 3.2, 40))
    field = work.predict_proba(np.column_stack([length.ravel(), width.ravel()]), w, b)
    lines = left.contour(
        length,
        width,
        field.reshape(length.shape),
        levels=[0.01, 0.5, 0.99],
        colors="0.25",
        linestyles=[":", "-", ":"],
    )
    # Label the lines at a petal length where no flower is in the way.
    on_lines = [(3.7, (np.log(q / (1 - q)) - b - w[0] * 3.7) / w[1]) for q in lines.levels]
    left.clabel(lines, fmt="p = %g", manual=on_lines, fontsize=9)
    foot = np.array([(-b - w[1] * 0.8) / w[0], 0.8])
    tip = foot + 0.6 * w / np.linalg.norm(w)
    left.annotate("", tip, foot, arrowprops={"arrowstyle": "-|>", "color": "C6", "shrinkA": 0})
    left.annotate("w", tip, fontweight="bold")

    for label, name, marker in (0, "versicolor (class 0)", "o"), (1, "virginica (class 1)", "^"):
        left.scatter(*X[y == label].T, s=20, marker=marker, label=name)
        right.scatter(distances[y == label], p[y == label], s=20, marker=marker)
    left.scatter(*X[wrong].T, s=110, facecolors="none", edgecolors="C6", label="misclassified")
    left.set(xlabel="petal length (cm)", ylabel="petal width (cm)", aspect="equal")
    left.set_title("The boundary and its normal")
    right.axvline(0, color="0.25", linewidth=1)
    right.set(xlabel="signed distance (cm)", ylabel="probability of virginica")
    right.set_title("Confidence grows with distance")
    figure.legend(loc="outside lower center", ncols=3)


@demo.figure(size=(9, 3.7))
def loss_of_a_sample(work: Work, figure: Figure) -> None:
    probabilities, scores = np.linspace(0.005, 0.995, 100), np.linspace(-6, 6, 61)
    left, right = figure.subplots(1, 2, sharey=True)
    for label, style in (1, "-"), (0, "--"):
        y = np.array([label])
        by_probability = [work.binary_cross_entropy(y, np.array([p])) for p in probabilities]
        by_score = [work.logistic_loss(np.array([[z]]), y, np.ones(1), 0.0) for z in scores]
        left.plot(probabilities, np.ravel(by_probability), style, label=f"label y = {label}")
        right.plot(scores, np.ravel(by_score), style)
    left.set(xlabel="probability p of class 1", ylabel="loss of one sample")
    right.set(xlabel="score z")
    left.legend(loc="upper center")


@demo.figure(size=(9, 4))
def squared_error(work: Work, figure: Figure) -> None:
    z = np.linspace(-6, 6, 121)
    miss = 1 - work.sigmoid(z)
    cross_entropy, slopes = [], []
    for score in z:
        # With its only feature at 0, a sample's score is the bias, and db is the slope in z.
        sample = np.zeros((1, 1)), np.array([1]), np.zeros(1), score
        cross_entropy.append(number(work.logistic_loss(*sample)))
        slopes.append(number(work.logistic_gradient(*sample)[1]))

    left, right = figure.subplots(1, 2)
    left.plot(z, cross_entropy, label="cross-entropy")
    left.plot(z, miss**2, "--", label="squared error")
    ends = [0, 60]
    left.plot(z[ends], miss[ends] ** 2, ":o", color="0.3", markersize=4, label="a chord")
    left.set(title="Squared error rises above a chord", ylabel="loss", ylim=(-0.05, 2))
    right.plot(z, np.abs(slopes))
    right.plot(z, 2 * miss * work.sigmoid_derivative(z), "--")
    right.set(title="Its slope vanishes when most wrong", ylabel="size of the slope")
    for axes in left, right:
        axes.set_xlabel("score z of a sample with label 1")
    figure.legend(loc="outside lower center", ncols=3)


@demo.figure(size=(6.5, 3.8))
def gradient_check(work: Work, figure: Figure) -> None:
    X, y = two_species("petal_length", "petal_width")
    theta = np.array([0.4, -0.3, -1.0])

    def cost(theta: np.ndarray) -> float:
        return number(work.logistic_loss(X, y, theta[:-1], theta[-1]))

    exact = np.append(*work.logistic_gradient(X, y, theta[:-1], theta[-1]))
    steps = np.logspace(-13, -1, 25)
    gaps = [np.abs(work.numerical_gradient(cost, theta, h) - exact).max() for h in steps]
    axes = figure.subplots()
    axes.loglog(steps, gaps, "o-", markersize=4)
    axes.axvline(1e-5, color="C1", linestyle="--", label="the default h")
    axes.set(xlabel="step h", ylabel="largest gap between the two gradients")
    axes.legend(loc="lower left")


@demo.figure(size=(6.5, 4.4))
def descent_path(work: Work, figure: Figure) -> None:
    X, y = two_species("sepal_length")
    X = X - 5.5
    weights, biases = np.linspace(-0.5, 3, 40), np.linspace(-2.2, 0.5, 40)
    cost = [[number(work.logistic_loss(X, y, np.array([w]), b)) for w in weights] for b in biases]
    steps = range(1, 41)
    path = np.array([[0, 0]] + [np.append(*work.fit_logistic(X, y, 2.0, k)[:2]) for k in steps])

    axes = figure.subplots()
    levels = [0.56, 0.58, 0.62, 0.7, 0.85, 1.1, 1.5]
    axes.clabel(axes.contour(weights, biases, cost, levels, colors="0.6", linewidths=1), fontsize=8)
    axes.plot(*path.T, "o-", color="C1", markersize=3, linewidth=1)
    axes.annotate("start", path[0], (0, 7), textcoords="offset points")
    axes.annotate("step 5", path[5], (5, 4), textcoords="offset points")
    axes.annotate("step 40", path[40], (-2, -14), textcoords="offset points")
    axes.set(xlabel="weight w on sepal length minus 5.5 cm", ylabel="bias b", aspect="equal")
    axes.set_title("Contours of the cost")


@demo.figure(size=(7.5, 4.2))
def learning_rates(work: Work, figure: Figure) -> None:
    X, y = two_species("sepal_length", "sepal_width")
    X = X - X.mean(axis=0)
    axes = figure.subplots()
    for power, marker in enumerate("osD^vx"):
        lr = 0.06 * 3**power
        _, _, losses = work.fit_logistic(X, y, lr, 30)
        axes.plot(np.ravel(losses), marker=marker, markersize=4, linewidth=1, label=f"{lr:g}")
    axes.set(xlabel="steps taken", ylabel="cost")
    figure.legend(title="learning rate", loc="outside right center")


if __name__ == "__main__":
    demo.main()
