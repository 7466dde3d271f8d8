"""Draws the lesson's figures with your functions. Run `python demo.py`."""

import numpy as np
from matplotlib.axes import Axes

from logitlab.kit.figures import Demo, Figure, Work

demo = Demo(__file__)

# Each threshold that the figures mark, with its marker and colour.
MARKED = [(0.9, "^", "C1"), (0.5, "o", "C6"), (0.1, "s", "C2")]


def tumours() -> tuple[np.ndarray, np.ndarray]:
    """The label of each tumour (1 is malignant) and a model's probability that it is malignant."""
    # tumour_scores.csv has a row for each row of breast_cancer.csv. The scores come from
    # scikit-learn 1.9: cross_val_predict with cv=5 (stratified, not shuffled) on a pipeline of
    # StandardScaler and LogisticRegression, both with their defaults, rounded to 4 decimals. So
    # each tumour was scored by a model that had not seen it. The model was given only mean_radius
    # and mean_texture, so that it makes enough errors to be worth measuring.
    table = demo.table("tumour_scores.csv")
    return table["malignant"], table["score"]


def at_threshold(scores: np.ndarray, threshold: float) -> np.ndarray:
    return np.where(scores >= threshold, 1, 0)


@demo.figure(size=(7, 4))
def accuracy_trap(work: Work, figure: Figure) -> None:
    rng = np.random.default_rng(0)
    ill = np.repeat([1, 0], [20, 1980])
    marker_level = rng.normal(loc=3.0 * ill)
    models = {
        "always says healthy": (np.zeros_like(ill), ""),
        "a test that finds most cases": (at_threshold(marker_level, 2.0), "//"),
    }
    measures = [work.accuracy, work.precision, work.recall, work.f1_score]
    axes = figure.subplots()
    for offset, (name, (predicted, hatch)) in zip((-0.2, 0.2), models.items()):
        heights = np.ravel([measure(ill, predicted) for measure in measures])
        bars = axes.bar(np.arange(4) + offset, heights, 0.4, label=name, hatch=hatch, ec="white")
        axes.bar_label(bars, fmt="%.2f")
    axes.set_xticks(range(4), ["accuracy", "precision", "recall", "F1"])
    axes.set(xlabel="measure", ylabel="value", ylim=(0, 1.08))
    axes.set_title("2,000 synthetic patients, of whom 1% are ill")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)


def draw_counts(axes: Axes, counts: np.ndarray, names: list[str], size: int) -> None:
    # The square root keeps a handful of errors visible beside a large diagonal.
    shade = np.sqrt(counts / counts.max())
    axes.imshow(shade, cmap="Blues", vmin=0)
    for row, column in np.argwhere(counts):
        colour = "white" if shade[row, column] > 0.6 else "black"
        text = f"{counts[row, column]:.0f}"
        axes.text(column, row, text, ha="center", va="center", color=colour, size=size)
    axes.set_xticks(range(len(names)), names)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="predicted class", ylabel="true class")


def digits_by_nearest_mean() -> tuple[np.ndarray, np.ndarray]:
    """Every second digit, and the class whose mean image, among the others, is nearest to it."""
    table = demo.table("digits.csv")
    images = np.column_stack([table[f"pixel_{i}"] for i in range(64)])
    digit = table["digit"]
    means = np.array([images[::2][digit[::2] == k].mean(axis=0) for k in range(10)])
    distances = np.linalg.norm(images[1::2, None] - means, axis=2)
    return digit[1::2], distances.argmin(axis=1)


@demo.figure(size=(10, 4.6))
def confusion(work: Work, figure: Figure) -> None:
    left, right = figure.subplots(1, 2)
    malignant, scores = tumours()
    counts = work.confusion_matrix(malignant, at_threshold(scores, 0.5), 2)
    draw_counts(left, counts, ["0: benign", "1: malignant"], size=16)
    left.set_title("Tumours, at the threshold 0.5")
    digit, predicted = digits_by_nearest_mean()
    draw_counts(right, work.confusion_matrix(digit, predicted, 10), list("0123456789"), size=9)
    right.set_title("Handwritten digits, by the nearest mean image")


def curve_axes(figure: Figure) -> tuple[Axes, Axes]:
    left, right = figure.subplots(1, 2)
    limits = {"xlim": (-0.03, 1.03), "ylim": (-0.03, 1.03)}
    left.set(xlabel="false positive rate", ylabel="true positive rate", title="ROC", **limits)
    right.set(xlabel="recall", ylabel="precision", title="Precision and recall", **limits)
    return left, right


@demo.figure(size=(9, 4.4))
def curves(work: Work, figure: Figure) -> None:
    malignant, scores = tumours()
    left, right = curve_axes(figure)
    fpr, tpr = work.roc_curve(malignant, scores)
    area = np.asarray(work.roc_auc(malignant, scores)).item()
    left.plot(fpr, tpr, label=f"the model, area {area:.3f}")
    left.fill_between(fpr, tpr, alpha=0.1)
    left.plot([0, 1], [0, 1], ":", color="grey", label="guessing")
    precisions, recalls, _ = work.precision_recall_curve(malignant, scores)
    right.plot(recalls, precisions)
    right.axhline(malignant.mean(), linestyle=":", color="grey")
    for threshold, marker, colour in MARKED:
        predicted = at_threshold(scores, threshold)
        found = work.recall(malignant, predicted)
        false_alarms = work.recall(1 - malignant, predicted)  # the share of the benign flagged
        left.plot(false_alarms, found, marker, color=colour, ms=8, label=f"threshold {threshold}")
        right.plot(found, work.precision(malignant, predicted), marker, color=colour, ms=8)
    figure.legend(loc="outside lower center", ncols=5, frameon=False)


@demo.figure(size=(9, 4.4))
def imbalance(work: Work, figure: Figure) -> None:
    malignant, scores = tumours()
    left, right = curve_axes(figure)
    for copies, name, style, width in [(1, "as collected", "-", 3), (10, "ten times", "--", 1.5)]:
        repeats = np.where(malignant == 1, 1, copies)
        labels, repeated = np.repeat(malignant, repeats), np.repeat(scores, repeats)
        label = f"benign tumours {name}: {labels.mean():.0%} malignant"
        colour = "C0" if copies == 1 else "C3"
        left.plot(*work.roc_curve(labels, repeated), style, color=colour, lw=width, label=label)
        precisions, recalls, _ = work.precision_recall_curve(labels, repeated)
        right.plot(recalls, precisions, style, color=colour, lw=width)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)


@demo.figure(size=(7.5, 4.4))
def thresholds(work: Work, figure: Figure) -> None:
    malignant, scores = tumours()
    axes = figure.subplots()
    grid = np.linspace(0.01, 0.99, 99)
    measures = [(work.precision, "precision", "--"), (work.recall, "recall", "-.")]
    for measure, name, style in [*measures, (work.f1_score, "F1", "-")]:
        values = [measure(malignant, at_threshold(scores, threshold)) for threshold in grid]
        axes.plot(grid, np.ravel(values), style, label=name)
    best = np.asarray(work.best_threshold(malignant, scores)).item()
    notes = {
        0.1: "screening:\nmiss few",
        best: f"best F1\nat {best:.2f}",
        0.9: "as for spam:\nbe sure",
    }
    for threshold, note in notes.items():
        axes.vlines(threshold, 0.16, 1.02, color="grey", linestyle=":")
        axes.text(threshold, 0.03, note, ha="center")
    axes.set(xlabel="threshold", ylabel="value on the tumours", xlim=(0, 1), ylim=(0, 1.03))
    figure.legend(loc="outside lower center", ncols=3, frameon=False)


if __name__ == "__main__":
    demo.main()
