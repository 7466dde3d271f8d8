"""Draw the lesson's figures with your own functions: run `python demo.py`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from logitlab.kit.figures import Demo, Figure, Work

demo = Demo(__file__)

COLOURS = ["C0", "C1", "C2"]
MARKERS = ["o", "s", "^"]
LINES = ["-", "--", "-."]
SPECIES = ["setosa", "versicolor", "virginica"]
# Measuring from a mid-sized petal (length and width, in cm) speeds up gradient descent.
MIDDLE_PETAL = np.array([3.8, 1.2])
TRAINING_DIGITS = 1200


def iris() -> tuple[np.ndarray, np.ndarray]:
    """Petal length and width in cm, and the species as 0, 1 or 2."""
    table = demo.table("iris.csv")
    petals = np.column_stack([table["petal_length"], table["petal_width"]])
    return petals, np.array([SPECIES.index(name) for name in table["species"]])


def iris_models(work: Work) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """W and b of both models, for petals in cm."""
    petals, species = iris()
    training = petals - MIDDLE_PETAL, species, 3, 1.0, 1000
    models = {
        "Softmax": work.fit_softmax(*training)[:2],
        "One-vs-rest": work.fit_one_vs_rest(*training),
    }
    return {name: (W, b - MIDDLE_PETAL @ W) for name, (W, b) in models.items()}


@demo.figure(size=(9, 3.2))
def scores_to_probabilities(work: Work, figure: Figure) -> None:
    scores = np.array([2.0, 1.0, 0.0])
    cases = {"Scores": scores, "Plus 1000": scores + 1000, "Times 3": scores * 3}
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (name, z) in zip(panels, cases.items()):
        bars = axes.bar(["0", "1", "2"], work.softmax(z), color=COLOURS)
        axes.bar_label(bars, fmt="%.3f", padding=2)
        listed = ", ".join(f"{score:g}" for score in z)
        axes.set(title=f"{name}: ({listed})", xlabel="class", ylim=(0, 1.08))
    panels[0].set_ylabel("probability")


@demo.figure(size=(6.5, 3.8))
def two_classes(work: Work, figure: Figure) -> None:
    gap = np.linspace(-6, 6, 121)
    P = work.softmax(np.column_stack([np.full_like(gap, 3.0), 3.0 + gap]))
    axes = figure.subplots()
    axes.plot(gap, P[:, 0], "--", color="C0", label="softmax, class 0")
    axes.plot(gap, P[:, 1], color="C1", label="softmax, class 1")
    axes.plot(gap[::5], work.sigmoid(gap[::5]), "ko", markersize=4, label="sigmoid of the gap")
    axes.set(xlabel="gap between the scores, $z_1 - z_0$", ylabel="probability")
    axes.set_title("With two classes, softmax is the sigmoid")
    axes.legend(loc="center left")


@demo.figure(size=(6.5, 3.8))
def loss_from_scores(work: Work, figure: Figure) -> None:
    deficits = np.linspace(-10, 70, 81)
    y, W, b = np.array([0]), np.array([[0.0, 1.0, 0.0]]), np.zeros(3)
    samples = deficits.reshape(-1, 1, 1)
    exact = [work.softmax_loss(X, y, W, b) for X in samples]
    Y = work.one_hot(y, 3)
    guarded = [work.categorical_cross_entropy(Y, work.softmax(X @ W)) for X in samples]
    axes = figure.subplots()
    axes.plot(deficits, np.ravel(exact), label="from scores")
    axes.plot(deficits, np.ravel(guarded), "--", label="from probabilities, with an epsilon")
    axes.set(xlabel="a wrong class's score minus the true class's score", ylabel="loss")
    axes.set_title("An epsilon hides how wrong the model is")
    axes.legend(loc="upper left")


@demo.figure(size=(6.5, 3.8))
def training(work: Work, figure: Figure) -> None:
    petals, species = iris()
    axes = figure.subplots()
    axes.axhline(np.log(3), color="grey", linestyle=":", label="guessing: log 3")
    for lr, line in zip([0.03, 0.1, 1.0], LINES):
        _, _, losses = work.fit_softmax(petals - MIDDLE_PETAL, species, 3, lr, 200)
        axes.plot(losses, line, label=f"learning rate {lr:g}")
    axes.set(xlabel="step", ylabel="loss", ylim=(0, 1.2), title="Softmax on Iris petals")
    axes.legend(loc="upper right", bbox_to_anchor=(1, 0.9))


@demo.figure(size=(9.5, 4.4))
def iris_regions(work: Work, figure: Figure) -> None:
    petals, species = iris()
    lengths, widths = np.meshgrid(np.linspace(0.5, 7.3, 300), np.linspace(-0.1, 2.8, 200))
    grid = np.column_stack([lengths.ravel(), widths.ravel()])
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (name, (W, b)) in zip(panels, iris_models(work).items()):
        regions = work.predict_class(grid, W, b).reshape(lengths.shape)
        axes.pcolormesh(
            lengths, widths, regions, cmap=ListedColormap(COLOURS), vmin=0, vmax=2, alpha=0.2
        )
        for k, label in enumerate(SPECIES):
            axes.scatter(
                *petals[species == k].T, s=22, c=COLOURS[k], marker=MARKERS[k], label=label
            )
        wrong = petals[work.predict_class(petals, W, b) != species]
        axes.scatter(*wrong.T, s=100, facecolors="none", edgecolors="k", label="misclassified")
        axes.set(title=f"{name}: {len(wrong)} of {len(petals)} wrong", xlabel="petal length (cm)")
    panels[0].set_ylabel("petal width (cm)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)


@demo.figure(size=(9.5, 4))
def iris_probabilities(work: Work, figure: Figure) -> None:
    # A straight path from the smallest petals to the largest, through all three species.
    path = np.linspace([1.0, 0.1], [6.9, 2.5], 200)
    links = {"Softmax": work.softmax, "One-vs-rest": work.sigmoid}
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (name, (W, b)) in zip(panels, iris_models(work).items()):
        P = links[name](path @ W + b)
        for k, label in enumerate(SPECIES):
            axes.plot(path[:, 0], P[:, k], LINES[k], color=COLOURS[k], label=label)
        axes.plot(path[:, 0], P.sum(axis=1), "k:", label="sum of the three")
        axes.set(title=name, xlabel="petal length (cm), with the width growing in step")
    panels[0].set_ylabel("probability")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)


@demo.figure(size=(9, 4.4))
def digit_weights(work: Work, figure: Figure) -> None:
    table = demo.table("digits.csv")
    ink = np.column_stack([table[f"pixel_{index}"] for index in range(64)]) / 16
    digits = table["digit"].astype(int)
    W, b, _ = work.fit_softmax(ink[:TRAINING_DIGITS], digits[:TRAINING_DIGITS], 10, 1.0, 200)
    unseen = digits[TRAINING_DIGITS:]
    wrong = np.count_nonzero(work.predict_class(ink[TRAINING_DIGITS:], W, b) != unseen)
    limit = np.abs(W).max()
    panels = figure.subplots(2, 5)
    for digit, axes in enumerate(panels.flat):
        image = axes.imshow(W[:, digit].reshape(8, 8), cmap="RdBu_r", vmin=-limit, vmax=limit)
        axes.set(title=f"digit {digit}", xticks=[], yticks=[])
    figure.colorbar(image, ax=panels, label="weight: ink counts against (−) or for (+)")
    figure.supxlabel("pixel column", fontsize="medium")
    figure.supylabel("pixel row", fontsize="medium")
    figure.suptitle(f"The columns of W as images ({wrong} of {len(unseen)} unseen digits wrong)")


def draw_layer(axes: Axes, x: float, heights: list[float], texts: list[str], colour: str) -> None:
    axes.scatter([x] * len(heights), heights, s=2300, c="white", edgecolors=colour, lw=2, zorder=3)
    for height, text in zip(heights, texts):
        axes.text(x, height, text, ha="center", va="center", zorder=4)


@demo.figure(size=(8, 3.8))
def network(work: Work, figure: Figure) -> None:
    x, z = [1, 2], np.array([2.0, 1.0, 0.0])
    inputs, outputs = [0.5, -0.5], [1.0, 0.0, -1.0]
    axes = figure.subplots()
    for height in outputs:
        axes.plot([1.5, 3], [height, height], color="grey")
        for start in inputs:
            axes.plot([0, 1.5], [start, height], color="grey")
    axes.fill_between([2.05, 2.45], -1.25, 1.25, facecolor="0.92", edgecolor="grey", zorder=3)
    axes.text(2.25, 0, "softmax", rotation=90, ha="center", va="center", size="large", zorder=4)
    draw_layer(axes, 0, inputs, [f"$x_{j}$\n{value}" for j, value in enumerate(x)], "C0")
    draw_layer(axes, 1.5, outputs, [f"$z_{k}$\n{value:g}" for k, value in enumerate(z)], "C1")
    probabilities = [f"$p_{k}$\n{value:.3f}" for k, value in enumerate(work.softmax(z))]
    draw_layer(axes, 3, outputs, probabilities, "C2")
    headings = {0: "features", 0.75: "weights $W$", 1.5: "scores, with $b$", 3: "probabilities"}
    for position, heading in headings.items():
        axes.text(position, 1.5, heading, ha="center")
    axes.set(xlim=(-0.4, 3.4), ylim=(-1.4, 1.7))
    axes.set_axis_off()


if __name__ == "__main__":
    demo.main()
