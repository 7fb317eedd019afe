"""Pictures of training. Runs are computed once, so that moving through them is instant."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from nnlib._support.language import _
from nnlib._support.types import Array, Weights
from nnlib.figures.scene import BLUE, GREEN, GREY, ORANGE, PALE, Scene, legend
from nnlib.loss import rss, rss_grad
from nnlib.network import forward, layer_grads, weighted_sums
from nnlib.regressor import TwoLayerRegressor

MOST_POINTS = 2000  # a larger cloud is thinned: more dots would only hide each other
MOST_HELD_OUT = 200  # more would hide the few training points


def _thinned(rows: Array, most: int) -> slice:
    return slice(None, None, math.ceil(len(rows) / most))


def _cloud(ax: Axes, x: Array, t: Array, labels: Sequence[str]) -> Array:
    """Draw the data, and return a column of inputs that spans them."""
    some = _thinned(x, MOST_POINTS)
    ax.plot(x[some], t[some], "." if len(x) > 200 else "o", color=GREY, alpha=0.4, ms=6)
    ax.update_datalim([(x.min(), t.min()), (x.max(), t.max())])
    ax.set_xlabel(labels[0], parse_math=False)
    ax.set_ylabel(labels[1], parse_math=False)
    return np.linspace(x.min(), x.max(), 150).reshape(-1, 1)


def descent(x: Array, t: Array, labels: Sequence[str], steps: int = 30) -> Scene:
    """Gradient descent on a line: the fit, the path over the contours, and the loss."""
    fig = Scene(3.5)
    fit, contours, history = fig.panels(1, 1, 1)
    ends = _cloud(fit, x, t, labels)[[0, -1]]
    ws, bs = np.linspace(-2, 3, 21), np.linspace(-2.5, 2.5, 21)
    contours.contour(ws, bs, [[rss(w * x + b, t) for w in ws] for b in bs], 10, colors=PALE)
    contours.set(xlabel=_("weight w"), ylabel=_("bias b"))
    history.set(xlabel=_("updates"), ylabel=_("loss"), xlim=(0, steps), ylim=(0, 6))

    @cache
    def run(rate: float) -> Array:
        w, b, rows = np.array([[-1.0]]), np.array([1.5]), []
        for _update in range(steps + 1):
            y = weighted_sums(x, w, b)
            rows.append([w.item(), b.item(), rss(y, t)])
            w_grad, b_grad = layer_grads(rss_grad(y, t), x)
            w, b = w - rate * w_grad, b - rate * b_grad
        return np.array(rows)

    def draw(rate: float, step: int) -> str:
        path = run(rate)[: step + 1]
        w, b, loss = path[-1]
        path = path[np.abs(path[:, :2]).max(axis=1) < 1e3]  # the rest is far out of the picture
        fit.plot(ends, path[-1, 0] * ends + path[-1, 1], color=BLUE)
        contours.plot(path[:, 0], path[:, 1], ".-", color=ORANGE, lw=1.5)
        contours.plot(*path[-1, :2], "o", color=BLUE, ms=10)
        history.plot(path[:, 2], ".-", color=ORANGE)
        numbers = _("w = {w:z.3g}     b = {b:z.3g}     loss = {loss:.4g}", w=w, b=b, loss=loss)
        return numbers + ("     " + _("diverging") if loss > 1.001 * path[0, 2] else "")

    return fig.start(draw, rate=0.2, step=steps)


def _bowl(design: Array, t: Array) -> tuple[Array, np.ndarray]:
    """The curvature of a line's loss, and its lowest point."""
    return design.T @ design / len(design), np.linalg.lstsq(design, t.ravel())[0]


def _map(ax: Axes, ws: Array, bs: Array, curvature: Array, best: Array) -> None:
    """A bowl's contours, with a star at its lowest point."""
    offsets = np.stack(np.meshgrid(ws, bs), axis=-1) - best
    excess = np.sum((offsets @ curvature) * offsets, axis=-1) / 2
    levels = best @ curvature @ best / 2 * 3.0 ** np.arange(-5, 1)
    ax.contour(ws, bs, excess, levels, colors=PALE)
    ax.plot(*best, "*", color=BLUE, ms=16)


def valley(x: Array, t: Array, steps: int = 30) -> Scene:
    """One descent on a line, with the input raw and standardised. `share` is α over its limit."""
    fig = Scene()
    axes, designs = fig.panels(1, 1), []
    for ax, inputs, title in zip(
        axes, [x, (x - x.mean()) / x.std()], [_("raw input"), _("standardised input")], strict=True
    ):
        design = np.column_stack([inputs, np.ones(len(x))])
        curvature, best = _bowl(design, t)
        designs.append((curvature, best))
        middle = best / 2 if inputs is x else best
        reach = 0.75 * (np.abs(best) if inputs is x else np.abs(best).max() * np.array([2.35, 1.5]))
        ws, bs = (np.linspace(c - r, c + r, 300) for c, r in zip(middle, reach, strict=True))
        _map(ax, ws, bs, curvature, best)
        ax.set(xlabel=_("weight w"), ylabel=_("bias b"), title=title)
    least = rss(design @ best, t.ravel())

    def draw(share: float, step: int) -> str:
        losses = []
        for ax, (curvature, best) in zip(axes, designs, strict=True):
            rate, path = share * 2 / np.linalg.eigvalsh(curvature).max(), [np.zeros(2)]
            for _update in range(step):  # the gradient of a bowl is curvature × distance
                path.append(path[-1] - rate * curvature @ (path[-1] - best))
            ax.plot(*np.transpose(path), ".-", color=ORANGE, lw=1.5)
            ax.plot(*path[-1], "o", color="black", ms=7)
            losses.append(least + (path[-1] - best) @ curvature @ (path[-1] - best) / 2)
        text = _("loss at update {k}:   raw {a:.1f},   standardised {b:.1f},   best {c:.1f}")
        return text.format(k=step, a=losses[0], b=losses[1], c=least)

    return fig.start(draw, share=0.8, step=steps)


def paths(design: Array, t: Array, runs: dict[str, Array]) -> Scene:
    """Paths of (w, b) over the loss of a line, whose `design` has the columns x and 1."""
    fig = Scene(3.2, readout=False)
    curvature, best = _bowl(design, t)
    ws, bs = (np.sort(end * np.linspace(-0.15, 1.2, 200)) for end in best)
    axes = fig.subplots(1, len(runs), sharey=True, squeeze=False)[0]
    for ax, (name, path) in zip(axes, runs.items(), strict=True):
        _map(ax, ws, bs, curvature, best)
        ax.plot(*path.T, color=ORANGE, lw=1)
        ax.plot(*path[-1], "o", color="black", ms=7)
        ax.set(xlim=ws[[0, -1]], ylim=bs[[0, -1]], xlabel=_("weight w"))
        ax.set_title(name, parse_math=False)
    axes[0].set_ylabel(_("bias b"))
    return fig


def hidden_units(x: Array, t: Array, history: Sequence[Weights], labels: Sequence[str]) -> Scene:
    """A tanh network's fit at each epoch, beside each hidden unit's share of it."""
    fig = Scene()
    fit, parts = fig.panels(1, 1)
    grid = _cloud(fit, x, t, labels)
    reach = 1.1 * max(np.abs(weights[2]).max() for weights in history)
    parts.set(xlim=fit.get_xlim(), ylim=(-reach, reach))
    parts.set_xlabel(labels[0], parse_math=False)
    parts.set_ylabel(_("each unit's share, w z"))

    def draw(epoch: int) -> str:
        weights = history[epoch]
        z, y = forward(weights, grid)
        fit.plot(grid, y, color=BLUE, lw=3.5)
        parts.set_prop_cycle(color=[ORANGE, GREEN, "black", GREY], ls=["-", "--", "-.", ":"])
        parts.plot(grid, z * weights[2])
        loss = rss(forward(weights, x)[1], t)
        return _("epoch {epoch}     loss = {loss:.4f}", epoch=epoch, loss=loss)

    return fig.start(draw, epoch=len(history) - 1)


def overfitting(
    train: tuple[Array, Array], test: tuple[Array, Array],
    models: Sequence[TwoLayerRegressor], labels: Sequence[str],
) -> Scene:  # fmt: skip
    """Fitted models of growing width, with their errors on training and held-out data."""
    fig = Scene()
    fit, scores = fig.panels(1.2, 1)
    some = _thinned(test[0], MOST_HELD_OUT)
    fit.plot(test[0][some], test[1][some], "x", color=ORANGE, alpha=0.5, ms=5)
    grid = _cloud(fit, *train, labels)
    fit.plot(*train, "o", color="black", ms=6)
    fit.margins(y=0.15)
    widths = [model.hidden for model in models]
    errors = np.sqrt([[2 * rss(m.predict(x), t) for x, t in (train, test)] for m in models])
    scores.plot(errors[:, 0], "o-", color=BLUE, label=_("training"))
    scores.plot(errors[:, 1], "s--", color=ORANGE, label=_("held out"))
    scores.set(xticks=range(len(widths)), xticklabels=widths, ylim=(0, 1.4 * errors.max()))
    scores.set(xlabel=_("hidden units"), ylabel="RMSE")
    scores.legend(loc="upper right")

    def draw(hidden: int) -> str:
        k = widths.index(hidden)
        fit.plot(grid, models[k].predict(grid), color=BLUE)
        scores.plot([k, k], errors[k], "o", ms=16, mfc="none", mew=2, color="black")
        return _("RMSE:  training {a:.2f},  held out {b:.2f}", a=errors[k, 0], b=errors[k, 1])

    return fig.start(draw, hidden=widths[-1])


def race(x: Array, t: Array, runs: dict[str, Sequence[Weights]]) -> Scene:
    """Up to three solvers on one curve: each one's fit and loss after the same number of steps."""
    fig = Scene()
    fit, history = fig.panels(1, 1)
    grid = _cloud(fit, x, t, [_("input x"), _("y and t")])
    fit.margins(y=0.15)
    looks = dict(zip(runs, [(":", GREEN), ("--", ORANGE), ("-", BLUE)], strict=False))
    losses = {name: [rss(forward(w, x)[1], t) for w in run] for name, run in runs.items()}
    for name, (style, color) in looks.items():
        history.semilogy(losses[name], style, color=color)
    history.set(xlabel=_("updates"), ylabel=_("loss"))
    legend(history, looks, "center right")

    def draw(step: int) -> str:
        numbers = []
        for name, (style, color) in looks.items():
            k = min(step, len(runs[name]) - 1)
            fit.plot(grid, forward(runs[name][k], grid)[1], style, color=color)
            history.plot(k, losses[name][k], "o", color=color, ms=10)
            numbers.append(f"{name} {losses[name][k]:.4f}")
        return _("loss") + ":   " + "     ".join(numbers)

    return fig.start(draw, step=15)
