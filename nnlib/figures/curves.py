"""Pictures of one function at a time: a loss, a slope, a unit."""

import numpy as np
from matplotlib.collections import PolyCollection

from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.activations import ACTIVATIONS, SLOPES, sigmoid, sigmoid_slope
from nnlib.figures.diagrams import CEILING, CENTRED, soft_ceiling
from nnlib.figures.scene import BLUE, GREEN, GREY, ORANGE, PALE, Scene, legend
from nnlib.gradcheck import numerical_grad
from nnlib.loss import rss, rss_grad
from nnlib.network import forward, output_layer


def nudge() -> Scene:
    """The chord of (2w - 1)² over a nudge h, against the tangent."""
    fig = Scene(3.4)
    (ax,) = fig.panels(1)
    grid = np.linspace(-1.2, 3.2, 100)

    def f(w: Array) -> Array:
        return (2 * w - 1) ** 2

    ax.plot(grid, f(grid), color=PALE, lw=4)
    ax.set(xlabel="w", ylabel="(2w − 1)²", ylim=(-5, 30))
    legend(ax, {_("tangent"): ("-", BLUE), _("chord"): ("--", ORANGE)}, "upper center")

    def draw(w: float, h: float) -> str:
        ends = np.array([w, w + h])
        low, high = f(ends)
        exact, measured = 2 * (2 * w - 1) * 2, (high - low) / h
        ax.plot(grid, low + exact * (grid - w), color=BLUE)
        ax.plot(grid, low + measured * (grid - w), "--", color=ORANGE)
        ax.plot(ends, [low, high], "ko")
        return _("chain rule: {exact:z.2f}     nudge: {got:z.2f}", exact=exact, got=measured)

    return fig.start(draw, w=1.5, h=1.0)


def residual_squares(x: Array, t: Array) -> Scene:
    """A line through points, with each residual drawn as a square."""
    fig = Scene(3.9)
    left, right = fig.panels(1.6, 1)
    left.set(xlim=(0, 10), ylim=(0, 7), xlabel=_("input x"), ylabel=_("y and t"), aspect=1)
    legend(left, {_("target t"): ("o", "black"), _("output y"): ("-", BLUE)}, "lower right")
    right.set(xlim=(-0.6, len(x) - 0.4), ylim=(0, 4), xticks=range(len(x)))
    right.set(xlabel=_("point j"), ylabel="½ (y − t)²")

    def draw(slope: float, intercept: float) -> str:
        y = slope * x + intercept
        squares = [
            [(left, low), (left, high), (left + side, high), (left + side, low)]
            for left, low, high, side in zip(x, t, y, abs(y - t), strict=True)
        ]
        left.add_collection(PolyCollection(squares, fc=ORANGE, ec=ORANGE, alpha=0.4))
        left.plot([0, 10], [intercept, intercept + 10 * slope], color=BLUE)
        left.plot(x, t, "ko")
        terms = [rss(yj, tj) for yj, tj in zip(y, t, strict=True)]
        top = next(top for top in (4, 12, 40, 120, max(terms)) if top >= max(terms))
        if fig.backdrop_changes(top):
            right.set_ylim(0, top)
        right.bar(range(len(x)), terms, color=ORANGE)
        return f"E = {' + '.join(f'{term:.3f}' for term in terms)} = {rss([y], [t]):.3f}"

    return fig.start(draw, slope=0.2, intercept=2.0)


def saturation() -> Scene:
    """One weight trained towards a target, through the identity and through a ceiling."""
    fig = Scene()
    left, right = fig.panels(1, 1.3)
    grid = np.linspace(-15, 15, 100)
    left.plot(grid, grid, color=BLUE)
    left.plot(grid, soft_ceiling(grid)[0], "--", color=ORANGE)
    left.set(xlabel=_("weighted sum u"), ylabel=_("output y"), ylim=(-15, 15))
    right.set(xlabel=_("updates"), ylabel=_("output y"), xlim=(0, 30), ylim=(-15, 15))
    ceiling = _("ceiling at {top:.0f}", top=CEILING)
    entries = {_("identity"): ("-", BLUE), ceiling: ("--", ORANGE), _("target t"): (":", GREY)}
    legend(right, entries, "lower right")

    def draw(target: float, start: float) -> str:
        deltas = []
        for f, style, color in (lambda u: (u, 1), "-", BLUE), (soft_ceiling, "--", ORANGE):
            u, outputs = np.array([start]), []
            for _update in range(31):  # the input is 1, so the weight is its own sum
                y, slope = f(u)
                outputs.append(y[0])
                deltas.append((rss_grad(y, [target]) * slope)[0])
                u = u - 0.3 * deltas[-1]
            left.plot(start, outputs[0], "o", color=color, ms=11)
            right.plot(outputs, style, color=color)
        right.plot([0, 30], [target, target], ":", color=GREY)
        return _(
            "first δ = (y − t) × slope:   identity {a:z.3f},   ceiling {b:z.3f}",
            a=deltas[0],
            b=deltas[31],
        )

    return fig.start(draw, target=8.0, start=-5.0)


def step_error() -> Scene:
    """The error of a central difference against its step, for a smooth curve and a kink."""
    fig = Scene()
    left, right = fig.panels(1, 1.3)
    left.set(xlim=(-2, 2), ylim=(-1.2, 2), xlabel="w", ylabel="f(w)")
    right.set(xlim=(-15.5, 0.5), ylim=(-17, 1), xlabel=_("step h"), ylabel=_("error"))
    for axis, powers in (right.xaxis, range(-15, 1, 5)), (right.yaxis, range(-16, 1, 4)):
        axis.set_ticks(powers, [f"$10^{{{power}}}$" for power in powers])
    grid, exponents = np.linspace(-2, 2, 101), np.arange(-15, 1)

    def draw(exponent: int, w: float, activation: str) -> str:
        f = ACTIVATIONS[activation]
        exact = float(SLOPES[activation](f(np.array([w])))[0])
        slopes = [numerical_grad(lambda v: f(v)[0], [w], 10.0**e)[0] for e in exponents]
        errors = np.abs(np.array(slopes) - exact)
        heights, k = np.log10(np.maximum(errors, 1e-16)), exponent - exponents[0]
        ends = w + np.array([-1, 1]) * 10.0**exponent
        left.plot(grid, f(grid), color=BLUE)
        left.plot(ends, f(ends), "o--", color=ORANGE, ms=9)
        right.plot(exponents, heights, ".-", color=BLUE)
        right.plot(exponent, heights[k], "o", color=ORANGE, ms=12)
        return _(
            "formula {exact:.6f}     measured {got:.6f}     error {error:.0e}",
            exact=exact,
            got=slopes[k],
            error=errors[k],
        )

    return fig.start(draw, exponent=0, w=0.5, activation="tanh")


def hidden_unit() -> Scene:
    """The curve that one hidden unit contributes, and its slope."""
    fig = Scene(3.4)
    (ax,) = fig.panels(1)
    ax.set(xlim=(-4, 4), ylim=(-1.3, 2.6), xlabel=_("input x"), ylabel=_("z and its slope"))
    ax.axvline(1, color=PALE, lw=1)
    legend(ax, {"z = f(u)": ("-", BLUE), "f′(u)": ("--", GREEN)}, "upper left")
    grid = np.linspace(-4, 4, 161)

    def draw(w: float, b: float, activation: str) -> str:
        z = ACTIVATIONS[activation](w * np.append(grid, 1) + b)
        slope = 1.0 * SLOPES[activation](z)
        ax.plot(grid, z[:-1], color=BLUE)
        ax.plot(grid, slope[:-1], "--", color=GREEN)
        ax.plot([1, 1], [z[-1], slope[-1]], "ko")
        return f"x = 1:     u = wx + b = {w + b:z.2f}     z = {z[-1]:z.3f}     f′ = {slope[-1]:.3f}"

    return fig.start(draw, w=1.5, b=-1.0, activation="tanh")


def curve_by_hand(x: Array, t: Array) -> Scene:
    """Three tanh steps, each with a place and a height, and their sum against the data."""
    fig = Scene(3.3)
    parts, fit = fig.panels(1, 1)
    fit.plot(x, t, "o", color=GREY, alpha=0.5, ms=6)
    for ax, title in (parts, _("three steps")), (fit, _("their sum")):
        ax.set(xlim=(x.min(), x.max()), ylim=(-2.2, 2.2), xlabel=_("input x"), title=title)

    def draw(**sliders: float) -> str:
        places, heights = (np.array([sliders[f"{k}{i}"] for i in range(3)]) for k in ("at", "by"))
        z, y = forward((np.full((3, 1), 2.0), -2 * places, heights[None], np.zeros(1)), x)
        for i, (style, color) in enumerate([("-", ORANGE), ("--", GREEN), (":", "black")]):
            parts.plot(x, heights[i] * z[:, i], style, color=color)
            parts.text(places[i], 0, str(i), bbox={"fc": "white", "ec": color}, **CENTRED)
        fit.plot(x, y, color=BLUE, lw=3.5)
        return _("loss = {loss:.4f}", loss=rss(y, t))

    return fig.start(draw, at0=-1.0, by0=-1.0, at1=0.5, by1=0.5, at2=2.0, by2=0.25)


def gradient_size() -> Scene:
    """The loss and δ of a two-class output, under cross-entropy and under sigmoid with RSS."""
    fig = Scene()
    left, right = fig.panels(1, 1)
    grid = np.linspace(-8, 8, 81)

    def measure(u: float) -> list[float]:
        # Softmax over the sums (u, 0) gives the first class the probability sigmoid(u).
        entropy, delta = output_layer(np.array([[u, 0]]), np.array([[1, 0]]), "softmax")
        y = sigmoid(np.array([u]))
        return [entropy, rss(y, [1]), -delta[0, 0], -(rss_grad(y, [1]) * sigmoid_slope(y))[0]]

    values = np.array([measure(u) for u in grid])
    for ax, k, label in (left, 0, _("loss")), (right, 2, _("size of δ")):
        ax.plot(grid, values[:, k], color=BLUE, label=_("cross-entropy"))
        ax.plot(grid, values[:, k + 1], "--", color=ORANGE, label=_("sigmoid + RSS"))
        ax.set(xlabel=_("sum u for the right class"), ylabel=label)
    left.legend()

    def draw(u: float) -> str:
        now = measure(u)
        left.plot([u, u], now[:2], "ko", ms=9)
        right.plot([u, u], now[2:], "ko", ms=9)
        return _(
            "y = {y:.4f}     size of δ:  cross-entropy {a:.4f},  RSS {b:.4f}",
            y=1 - now[2],
            a=now[2],
            b=now[3],
        )

    return fig.start(draw, u=-5.0)
