"""The README's chart of accuracy against speed."""

from pathlib import Path

from matplotlib.figure import Figure


def draw(points: dict[str, tuple[float, float]], path: Path) -> None:
    """`points` gives each system's tokens a second and F1."""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    by_f1 = sorted(points.items(), key=lambda point: point[1][1])
    for rank, (name, (speed, f1)) in enumerate(by_f1):
        is_ours = name.startswith("perceptron_ner")
        axes.plot(speed, f1, "o", color="#0b6bcb" if is_ours else "#777777", markersize=8)
        # Neighbours in F1 lean opposite ways, so that their names do not collide.
        lean = 7 if rank % 2 else -4
        axes.annotate(
            name,
            (speed, f1),
            xytext=(-9 if is_ours else 9, lean),
            textcoords="offset points",
            ha="right" if is_ours else "left",
            va="center",
        )
    axes.set(xscale="log", xlabel="Tokens a second, one core", ylabel="CoNLL-2003 test F1")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.1, 0.12)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)
