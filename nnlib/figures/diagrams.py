"""Pictures of structure: matrices as grids, networks as graphs, and chains of boxes."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from nnlib._support.column import amount
from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.figures.scene import BLUE, GREY, ORANGE, PALE, Scene
from nnlib.loss import rss, rss_grad
from nnlib.network import layer_grads

SIGNS = LinearSegmentedColormap.from_list("signs", ["#56B4E9", "#F4F4F4", "#F0A35E"])
SUB = "₀₁₂₃₄₅₆₇₈₉"
CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "parse_math": False}
CEILING = 5.0  # the lessons' example activation is f(λ) = 5 tanh(λ / 5)


def soft_ceiling(sums: Any) -> tuple[Array, Array]:
    """The example activation's outputs and slopes."""
    squashed = np.tanh(sums / CEILING)
    return CEILING * squashed, 1 - squashed**2


def _board(ax: Axes, rows: int, columns: int, **labels: str) -> None:
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), **labels)
    ax.set(xticks=range(columns), yticks=range(rows), frame_on=False)
    ax.tick_params(length=0)


def _cells(ax: Axes, matrix: Array, limit: float, size: int = 14) -> None:
    """Blue for negative and orange for positive, with every number written out."""
    corners = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) / 2
    squares = [corners + (column, row) for row, column in np.ndindex(matrix.shape)]
    colors = SIGNS(0.5 + matrix.ravel() / (2 * limit or 1))
    ax.add_collection(PolyCollection(squares, facecolors=colors, ec="white", lw=2), autolim=False)
    for (row, column), value in np.ndenumerate(matrix):
        ax.text(column, row, f"{value:z.2f}".replace("-", "−"), size=size, **CENTRED)


def grids(matrices: dict[str, Array], rows: str, columns: str) -> Scene:
    """Titled matrices side by side, on one colour scale."""
    fig = Scene(2.7, readout=False)
    limit = max(np.abs(matrix).max() for matrix in matrices.values())
    axes = fig.panels(*(matrix.shape[1] for matrix in matrices.values()))
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        _board(ax, len(matrix), matrix.shape[1], title=title, xlabel=columns)
        _cells(ax, matrix, limit)
    axes[0].set_ylabel(rows)
    return fig


def residual_grid(y: Array, t: Array) -> Scene:
    """The residuals of the first n samples, and the loss that each divisor makes of them."""
    fig = Scene()
    left, right = fig.panels(1.3, 1)
    _board(left, 1, 1, xlabel=_("axis 1") + " →", ylabel="← " + _("axis 0"), title="R = y − t")
    left.set(xticks=[], yticks=[])
    sizes = np.arange(1, len(y) + 1)
    means = [rss(y[:n], t[:n]) for n in sizes]
    right.plot(sizes, means, "o", ms=14, mfc="none", mew=2, color=BLUE, label=_("mean of E"))
    right.plot([], [], "s-", color=ORANGE, label=_("your choice"))
    right.set(xlabel=_("samples n"), ylabel=_("loss"), xticks=sizes)
    right.legend(loc="upper left")

    def draw(n: int, divisor: str, layout: str) -> str:
        batches = [(y - t)[:k] if layout == "rows" else (y - t)[:k].T for k in sizes[:n]]
        counts = [{"len(R)": len(r), "R.size": r.size, "1": 1}[divisor] for r in batches]
        totals = sizes[:n] * means[:n]
        rows, columns = batches[-1].shape
        left.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
        top = max(means) * next(
            k for k in (2, 4, 2 * len(y)) if k * max(means) > 1.3 * max(totals / counts)
        )
        if fig.backdrop_changes(top):
            right.set_ylim(0, top)
        _cells(left, batches[-1], np.abs(y - t).max(), size=13)
        right.plot(sizes[:n], totals / counts, "s-", color=ORANGE)
        loss = totals[-1] / counts[-1]
        return f"½ ΣR² / {divisor} = {totals[-1]:.5f} / {counts[-1]} = {loss:.5f}"

    return fig.start(draw, n=2, divisor="len(R)", layout="rows")


def gradient_grid(x: Array, a: Array, t: Array) -> Scene:
    """Equation (12) for every weight, beside its three factors."""
    fig = Scene(3.7)
    sizes = {"width_ratios": [1, 1, len(x)], "height_ratios": [1, len(t)]}
    panels = fig.subplot_mosaic("..x;rsg", **sizes)  # type: ignore[call-overload]
    residuals, slopes, inputs, product_ax = (panels[name] for name in "rsxg")
    _board(residuals, len(t), 1, title=_("residual"), ylabel=_("output j"), xlabel="y − t")
    _board(slopes, len(t), 1, title=_("slope"), xlabel="∂y/∂λ")
    _board(inputs, 1, len(x), title=_("input"), ylabel="x")
    _board(product_ax, *a.shape, title="∂E/∂a", xlabel=_("input i"))
    for ax in residuals, slopes, inputs:
        ax.set_xticks([])
    for ax in slopes, inputs, product_ax:
        ax.set_yticks([])

    def draw(last_input: float, first_target: float) -> str:
        xs, ts = np.array([[*x[:-1], last_input]]), np.array([[first_target, *t[1:]]])
        y, slope = soft_ceiling(xs @ a.T)
        residual = rss_grad(y, ts)
        grad = layer_grads(residual * slope, xs)[0]
        for ax, matrix in (residuals, residual.T), (slopes, slope.T), (inputs, xs):
            _cells(ax, matrix, 3)
        _cells(product_ax, grad, 3)
        factors = f"{last_input:g} × ({amount(residual[0, 0])}) × {amount(slope[0, 0])}"
        return f"∂E/∂a₀{SUB[len(x) - 1]} = {factors} = {amount(grad[0, -1])}"

    return fig.start(draw, last_input=x[-1], first_target=t[0])


def _graph(ax: Axes, nodes: Sequence[Sequence[str]], links: list[Any], marked: list[Any]) -> None:
    """Columns of labelled nodes. A link joins two (column, row) pairs; marked ones stand out."""

    def place(column: int, row: int) -> tuple[float, float]:
        return column, (len(nodes[column]) - 1) / 2 - row

    for group, color, width in (links, PALE, 1.5), (marked, ORANGE, 5):
        segments = [[place(*start), place(*end)] for start, end in group]
        ax.add_collection(LineCollection(segments, colors=color, linewidths=width), autolim=False)
    lit = {node for link in marked for node in link}
    for column, labels in enumerate(nodes):
        for row, label in enumerate(labels):
            edge = {"ec": ORANGE, "lw": 3} if (column, row) in lit else {"ec": GREY}
            box = {"boxstyle": "round,pad=0.35", "fc": "white", **edge}
            ax.text(*place(column, row), label, bbox=box, ha="center", va="center")


def _columns(ax: Axes, titles: Sequence[str], tallest: int) -> None:
    ax.set(xlim=(-0.45, len(titles) - 0.55), ylim=(-tallest / 2, tallest / 2), frame_on=False)
    ax.set(xticks=range(len(titles)), xticklabels=titles, yticks=[])
    ax.tick_params(length=0)


def _all_links(column: int, left: int, right: int) -> list[Any]:
    return [((column, i), (column + 1, j)) for i, j in product(range(left), range(right))]


def weight_path(x: Array, a: Array, t: Array, j: int = 0, i: int = 2) -> Scene:
    """The network of equation (6), with the path from weight a[j, i] to the loss marked."""
    fig = Scene(3.4)
    (ax,) = fig.panels(1)
    _columns(ax, [_("inputs"), _("weighted sums"), _("outputs"), _("loss")], max(a.shape))
    links = _all_links(0, len(x), len(t)) + _all_links(2, len(t), 1)
    links += [((1, k), (2, k)) for k in range(len(t))]
    before = rss([soft_ceiling(a @ x)[0]], [t])

    def draw(j: int, i: int, nudge: float) -> str:
        moved = a.astype(float)
        moved[j, i] += nudge
        y = soft_ceiling(moved @ x)[0]
        loss = rss([y], [t])
        nodes = [
            [f"{name}{SUB[k]} = {value:{form}}" for k, value in enumerate(values)]
            for name, values, form in [("x", x, "g"), ("λ", moved @ x, ".2f"), ("y", y, ".3f")]
        ]
        path = list(pairwise([(0, i), (1, j), (2, j), (3, 0)]))
        _graph(ax, [*nodes, [f"E = {loss:.4f}"]], links, path)
        # Near the start of its edge, where no other edge crosses
        name, start, end = f"a{SUB[j]}{SUB[i]}", (len(x) - 1) / 2 - i, (len(t) - 1) / 2 - j
        box = {"boxstyle": "round,pad=0.15", "fc": ORANGE, "ec": "none"}
        ax.text(0.27, start + 0.27 * (end - start), name, color="white", bbox=box, **CENTRED)
        text = f"{name} = {moved[j, i]:.2f}"
        if nudge:
            text += f"     ΔE / Δa = {loss - before:+.4f} / {nudge:+.2f}"
            text += f" = {(loss - before) / nudge:.3f}"
        return text

    return fig.start(draw, j=j, i=i, nudge=0.0)


def layers(columns: dict[str, Sequence[str]], paths: Sequence[Sequence[int]] = ()) -> Scene:
    """Fully connected columns of labelled units. A path names one unit in each column."""
    fig = Scene(3.2, readout=False)
    (ax,) = fig.panels(1)
    nodes = list(columns.values())
    _columns(ax, list(columns), max(map(len, nodes)))
    pairs = enumerate(pairwise(map(len, nodes)))
    links = [link for column, sizes in pairs for link in _all_links(column, *sizes)]
    _graph(ax, nodes, links, [link for path in paths for link in pairwise(enumerate(path))])
    return fig


def products(lines: dict[str, Sequence[tuple[str, str, str]]], sizes: dict[str, int]) -> Scene:
    """Matrix products drawn to scale, each as three (name, rows, columns): left @ right = result.

    The sizes that meet, and are added over, are orange.
    """
    fig = Scene(2.6, readout=False)
    for ax, (title, matrices) in zip(fig.panels(*[1] * len(lines)), lines.items(), strict=True):
        left = 0.0
        for k, (name, rows, columns) in enumerate(matrices):
            height, width = sizes[rows], sizes[columns]
            corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) + (left, -height / 2)
            squares = [corners + (i, j) for j, i in np.ndindex(height, width)]
            ax.add_collection(PolyCollection(squares, fc="#DCEBF5", ec="white"))
            middle = left + width / 2
            ax.text(middle, -3.4, name, size=12, **CENTRED)
            ax.text(middle, height / 2 + 0.8, columns, color=ORANGE if k == 0 else GREY, **CENTRED)
            ax.text(left + 0.05, 0, rows, color=ORANGE if k == 1 else GREY, va="center")
            ax.text(left + width + 1, 0, ["@", "=", ""][k], **CENTRED)
            left += width + 2
        ax.set(xlim=(-0.5, 16), ylim=(-4.2, 4.2), title=title, aspect=1)
        ax.axis("off")
    return fig


def chain(boxes: Sequence[str], above: Sequence[str], below: Sequence[str]) -> Scene:
    """Boxes in a row, with labelled arrows forward above them and backward below."""
    fig = Scene(2.2, readout=False)
    (ax,) = fig.panels(1)
    ax.set(xlim=(-0.45, len(boxes) - 0.55), ylim=(-1, 1))
    ax.axis("off")
    _graph(ax, [[box] for box in boxes], [], [])
    for labels, side, color in (above, 1, BLUE), (below, -1, ORANGE):
        for k, label in enumerate(labels):
            start, end = ((k + 0.5 + 0.4 * way * side, 0.4 * side) for way in (-1, 1))
            ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": color, "lw": 2.5})
            ax.text(k + 0.5, 0.72 * side, label, ha="center", va="center")
    return fig
