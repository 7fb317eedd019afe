"""Pictures of what a loss assumes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.figures.scene import BLUE, GREEN, GREY, ORANGE, Scene, legend

Density = Callable[[Any, float, float], Any]  # (t, y, sigma)
Curve = Callable[[Array], Array]


def likelihood(t: Array, density: Density, label: str) -> Scene:
    """A bell over a few targets, with its height at each, and the product of those heights."""
    fig = Scene(3.4)
    (ax,) = fig.panels(1)
    grid = np.linspace(t.mean() - 5 * t.std(), t.mean() + 5 * t.std(), 300)
    ax.plot(t, 0 * t, "o", color="black", ms=9, clip_on=False)
    ax.set(xlim=grid[[0, -1]], ylim=(0, 1 / t.std()), ylabel=_("probability density"))
    ax.set_xlabel(label, parse_math=False)

    def draw(y: float, sigma: float) -> str:
        heights = density(t, y, sigma)
        ax.plot(grid, density(grid, y, sigma), color=BLUE)
        ax.vlines(t, 0, heights, color=ORANGE, lw=3)
        text = _("product of the densities = {product:.2e}     minus its logarithm = {loss:.2f}")
        return text.format(product=heights.prod(), loss=-np.log(heights).sum())

    return fig.start(draw, y=round(t.mean() - t.std()), sigma=round(2 * t.std()))


def outlier(
    x: Array,
    t: Array,
    row: int,
    values: Sequence[float],
    fit: Callable[[Array, Array, Any], Curve],
    ways: dict[str, Any],
    labels: Sequence[str],
) -> Scene:
    """The curves `fit(x, t, way)` for up to three ways, as one row's target changes."""
    fig = Scene()
    (ax,) = fig.panels(1)
    others = np.arange(len(x)) != row
    ax.plot(x[others], t[others], "o", color=GREY, alpha=0.6)
    ax.update_datalim([(x.min(), min(values)), (x.max(), max(values))])
    ax.autoscale_view()
    ax.set_xlabel(labels[0], parse_math=False)
    ax.set_ylabel(labels[1], parse_math=False)
    looks = dict(zip(ways, [("-", BLUE), ("--", ORANGE), (":", GREEN)], strict=False))
    legend(ax, looks, "upper left")
    grid = np.linspace(x.min(), x.max(), 100).reshape(-1, 1)
    curves = {}
    for value in values:
        typed = t.copy()
        typed[row] = value
        curves[value] = {name: fit(x, typed, way) for name, way in ways.items()}

    def draw(value: float) -> str:
        ax.plot(x[row], value, "X", color="black", ms=12)
        numbers = []
        for name, (style, color) in looks.items():
            curve = curves[value][name]
            ax.plot(grid, curve(grid), style, color=color, lw=3)
            numbers.append(f"{name} {curve(x[[row]]).item():.0f}")
        return _("prediction at the cross") + ":   " + "     ".join(numbers)

    return fig.start(draw, value=values[0])
