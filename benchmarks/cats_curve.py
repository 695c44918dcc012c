"""Plots Pk against training articles, beside the CATS paper's own figures."""

from pathlib import Path

PAPER_ARTICLES = 580_000
# Each system's name in the plot, its colour, and its Pk in the paper on Wiki-727K.
SYSTEMS = {
    "tlt_ts": ("TLT-TS", "#1d4ed8", 19.41),
    "cats": ("CATS", "#c2410c", 15.95),
}


def draw_curve(curves: dict[str, dict[int, float]], no_boundaries: float, path: Path) -> None:
    """`curves` has each system's Pk after each number of articles, counted again in each pass."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.set(xscale="log", xlabel="articles read in training", ylabel="Pk, lower is better")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.axhline(no_boundaries, color="#94a3b8", linestyle=":", label="no boundaries")
    for name, curve in curves.items():
        title, colour, published = SYSTEMS[name]
        axes.plot(list(curve), list(curve.values()), "o-", color=colour, label=title)
        axes.plot(PAPER_ARTICLES, published, "*", color=colour, markersize=13)
        axes.annotate(
            f"the paper's {published:.2f}",
            (PAPER_ARTICLES, published),
            (-10, -3),
            textcoords="offset points",
            ha="right",
        )
    axes.legend(loc="lower left")
    figure.savefig(path, dpi=100)
