"""Draw the lesson's figures from your own functions: run `python demo.py`."""

import numpy as np

from logitlab.kit.figures import Demo, Figure, Work

demo = Demo(__file__)


@demo.figure(size=(9, 3.6))
def steep_sigmoid(work: Work, figure: Figure) -> None:
    """On separable data the weight grows without end, unless it is penalised."""
    x = np.array([-2.6, -2.0, -1.5, -1.1, -0.7, -0.3, 0.4, 0.8, 1.3, 1.7, 2.4])
    X, y = x[:, None], (x > 0).astype(int)
    grid = np.linspace(-3, 3, 400)
    curves, growth = figure.subplots(1, 2)

    for lam, colour, style in ((0.0, "C1", "-"), (0.3, "C0", "--"), (3.0, "C2", "-.")):
        w, b = np.zeros(1), 0.0
        weights = []
        for _ in range(3000):
            w, b = work.l2_update(X, y, w, b, 1.0, lam)
            weights.append(w[0])
        label = f"$\\lambda$ = {lam:g}"
        curves.plot(grid, work.sigmoid(w[0] * grid + b), style, color=colour, label=label)
        growth.semilogx(np.arange(1, len(weights) + 1), weights, style, color=colour, label=label)

    curves.plot(x, y, "ko", markersize=5, label="samples")
    curves.set(xlabel="feature $x$", ylabel="probability of class 1")
    curves.set_title("The fit to separable synthetic data")
    curves.legend(loc="upper left")
    growth.set(xlabel="step", ylabel="weight $w$", title="The weight during training")
    growth.legend(loc="upper left")


def noisy_wave(rng: np.random.Generator, m: int) -> tuple[np.ndarray, np.ndarray]:
    """Return synthetic points whose class is their side of a wave, blurred by noise."""
    points = rng.uniform(-1, 1, (m, 2))
    height = points[:, 1] - wave(points[:, 0])
    return points, (height + rng.normal(0, 0.35, m) > 0).astype(int)


def wave(x: np.ndarray) -> np.ndarray:
    return 0.15 + 0.5 * np.sin(np.pi * x)


def bumps(points: np.ndarray) -> np.ndarray:
    """Return 100 features: how near each point is to each node of a 10 by 10 grid."""
    nodes = np.linspace(-1, 1, 10)
    across, up = (np.exp(-(((values[:, None] - nodes) / 0.3) ** 2)) for values in points.T)
    return (across[:, :, None] * up[:, None, :]).reshape(len(points), -1)


@demo.figure(size=(10, 4.2))
def boundaries(work: Work, figure: Figure) -> None:
    """A flexible model overfits, fits and underfits as lam grows."""
    rng = np.random.default_rng(1)
    points, y = noisy_wave(rng, 90)
    new_points, new_y = noisy_wave(rng, 2000)
    X, new_X = bumps(points), bumps(new_points)
    ticks = np.linspace(-1.05, 1.05, 120)
    grid = bumps(np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2))

    # The weaker the penalty, the flatter the loss, and the further training has to go.
    runs = (("Overfit", 0.0, 15.0, 8000), ("Good", 0.5, 3.0, 800), ("Underfit", 60.0, 1.0, 200))
    for axes, (verdict, lam, lr, n_steps) in zip(figure.subplots(1, 3, sharey=True), runs):
        w, b = work.fit_regularized(X, y, lr, n_steps, lam, "l2")
        scores = (grid @ w + b).reshape(len(ticks), -1)
        axes.contourf(ticks, ticks, scores > 0, [-0.5, 0.5, 1.5], colors=["C0", "C1"], alpha=0.13)
        axes.contour(ticks, ticks, scores, [0], colors="black")
        axes.plot(*points[y == 0].T, "o", color="C0", markersize=4, label="class 0 (synthetic)")
        axes.plot(*points[y == 1].T, "^", color="C1", markersize=5, label="class 1 (synthetic)")
        axes.plot([], [], color="black", label="fitted boundary")
        axes.plot(ticks, wave(ticks), "--", color="0.4", label="true boundary")
        seen, unseen = work.l2_loss(X, y, w, b, 0.0), work.l2_loss(new_X, new_y, w, b, 0.0)
        axes.set_title(
            f"{verdict}: $\\lambda$ = {lam:g}\n"
            f"cross-entropy: training {seen:.2f}, new {unseen:.2f}",
            fontsize=10,
        )
        axes.set_xlabel("$x_1$")
    figure.axes[0].set_ylabel("$x_2$")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)


@demo.figure(size=(5.5, 4))
def shrinkage(work: Work, figure: Figure) -> None:
    """What each penalty does to a weight on which the data does not pull."""
    w = np.linspace(-2, 2, 81)
    # With all features at 0 the cross-entropy does not depend on w, so only the penalty acts.
    decayed, _ = work.l2_update(np.zeros((1, len(w))), np.array([1]), w, 0.0, 1.0, 0.5)
    axes = figure.subplots()
    axes.plot(w, w, ":", color="0.4", label="no penalty")
    axes.plot(w, decayed, "--", color="C0", label="L2: multiplied by 0.5")
    axes.plot(w, work.soft_threshold(w, 0.5), color="C1", label="L1: moved by 0.5")
    axes.set(xlabel="weight before", ylabel="weight after")
    axes.set_title("One step of each penalty, with $\\alpha\\lambda/m$ = 0.5")
    axes.legend(loc="upper left")


@demo.figure(size=(10, 4.2))
def coefficient_paths(work: Work, figure: Figure) -> None:
    """The 30 weights of a breast-cancer model: L1 takes them to exactly 0, and L2 does not."""
    table = demo.table("breast_cancer.csv")
    names = [name for name in table.dtype.names or () if name != "malignant"]
    X, y = np.column_stack([table[name] for name in names]), table["malignant"].astype(int)
    # A penalty treats all weights alike, so the features need a common scale.
    lower, median, upper = np.percentile(X, [25, 50, 75], axis=0)
    X = (X - median) / (upper - lower)

    lambdas = np.geomspace(300, 3, 21)
    highlights = {
        "worst_area": ("C1", "-"),
        "worst_radius": ("C0", "--"),
        "worst_texture": ("C2", "-."),
    }
    l2_axes, l1_axes, counts = figure.subplots(1, 3, sharex=True)
    l1_axes.sharey(l2_axes)
    for axes, update, title, marker in (
        (l2_axes, work.l2_update, "L2", "s-"),
        (l1_axes, work.l1_update, "L1", "o-"),
    ):
        w, b = np.zeros(len(names)), 0.0
        path = []
        for lam in lambdas:
            # Each fit starts from the last, which is close. Strong penalties need short steps.
            for _ in range(1200):
                w, b = update(X, y, w, b, min(2.0, 120 / lam), lam)
            path.append(w)
        weights = np.array(path)
        others = [name not in highlights for name in names]
        axes.semilogx(lambdas, weights[:, others], color="0.65", linewidth=0.8)
        for name, (colour, style) in highlights.items():
            label = name.replace("_", " ")
            axes.plot(lambdas, weights[:, names.index(name)], style, color=colour, label=label)
        axes.plot([], [], color="0.65", linewidth=0.8, label="the other 27 features")
        axes.set(xlabel="$\\lambda$", ylabel="weight", title=f"{title} penalty")
        in_use = np.count_nonzero(np.abs(weights) > 1e-12, axis=1)
        counts.plot(lambdas, in_use, marker, color="black", markersize=3.5)
        counts.annotate(title, (lambdas[10], in_use[10] + 2), ha="center")

    counts.set(xlabel="$\\lambda$", ylabel="weights that are not 0", ylim=(-1, 34))
    counts.set_title("Features in use")
    figure.legend(*l1_axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)


if __name__ == "__main__":
    demo.main()
