"""A network to steer while it trains. Any of its four parts may be the student's own."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import LineCollection

from nnlib import network
from nnlib._support.language import N_, _
from nnlib._support.types import Array
from nnlib.figures.scene import BLUE, GREEN, GREY, ORANGE, PURPLE, YELLOW, Scene, legend
from nnlib.loss import rss, rss_grad

CURVES: dict[str, Callable[[Array], Array]] = {
    N_("wave"): lambda x: np.sin(2 * x),
    N_("hill"): lambda x: 2 * np.exp(-2 * x**2) - 1,
    N_("corner"): lambda x: np.abs(x) - 1,
    N_("cliff"): np.sign,
}
GRID = np.linspace(-2.3, 2.3, 81).reshape(-1, 1)
STRIDE, STEPS = 25, 1000  # updates between two pictures, and in a whole run
YOURS, RIGHT = "yours", "right"
Part = Callable[..., Any]


class Parts(NamedTuple):
    """The stages of lesson 14."""

    first_weights: Part
    forward: Part
    backward: Part
    train: Part


def _descend(
    forward: Part, backward: Part, weights: Any, x: Array, t: Array, rate: float, steps: int
) -> Any:
    for _step in range(steps):
        z, y = forward(weights, x)
        grads = backward(weights, x, z, y, t)
        weights = [w - rate * grad for w, grad in zip(weights, grads, strict=True)]
    return weights


def supplied(activation: str) -> Parts:
    def first_weights(inputs: int, hidden: int, outputs: int, seed: int) -> Any:
        return network.initial_weights(inputs, hidden, outputs, np.random.default_rng(seed))

    def backward(weights: Any, x: Array, z: Array, y: Array, t: Array) -> Any:
        return network.backward(weights, x, z, rss_grad(y, t), activation)

    forward = partial(network.forward, activation=activation)
    return Parts(first_weights, forward, backward, partial(_descend, forward, backward))


def written(stages: tuple[Part, ...]) -> dict[str, Part]:
    """The stages that do more than return None, as an empty function does."""
    weights, x = supplied("tanh").first_weights(1, 2, 1, 0), np.ones((3, 1))
    z, y = network.forward(weights, x)
    trials = [(1, 2, 1, 0), (weights, x), (weights, x, z, y, x), (weights, x, x, 0.1, 1)]
    found = {}
    for name, stage, arguments in zip(Parts._fields, stages, trials, strict=False):
        try:
            if stage(*deepcopy(arguments)) is not None:
                found[name] = stage
        except Exception:
            found[name] = stage  # the picture will show its error
    return found


def _with_own(own: dict[str, Part]) -> Parts:
    parts = supplied("tanh")._replace(**own)
    return parts._replace(train=own.get("train", partial(_descend, parts.forward, parts.backward)))


def _reference(own: dict[str, Part], hidden: int) -> Parts:
    """A right network. It starts from the student's first weights, unless those are the fault."""
    right = supplied("tanh")
    with suppress(Exception):
        start = own["first_weights"](1, hidden, 1, 0)
        shapes = [part.shape for part in right.first_weights(1, hidden, 1, 0)]
        differ = len(np.unique(start[0])) == hidden and np.abs(start[0]).max() < 5
        if differ and [part.shape for part in start] == shapes:
            return right._replace(first_weights=own["first_weights"])
    return right


class Frame(NamedTuple):
    fit: Array
    shares: Array  # each hidden unit's output times its weight
    losses: tuple[float, float]  # on the training points, and on held-out ones


def _run(parts: Parts, data: list[Array], hidden: int, rate: float) -> list[Frame]:
    x, t, held_x, held_t = (array.copy() for array in data)
    weights, frames = parts.first_weights(1, hidden, 1, 0), []
    for step in range(0, STEPS + 1, STRIDE):
        weights = parts.train(weights, x, t, rate, STRIDE) if step else weights
        z, y = parts.forward(weights, np.vstack([GRID, x, held_x]))
        fit, seen, unseen = np.split(y, [len(GRID), len(GRID) + len(x)])
        losses = rss(seen, t), rss(unseen, held_t)
        if not np.max(losses) < 1e6:
            break
        frames.append(Frame(fit, z[: len(GRID)] * weights[2], losses))
    return frames


@cache
def _points(curve: str, noise: float) -> list[Array]:
    """15 points to train on, and 30 to hold out."""
    rng = np.random.default_rng(0)
    x, held_x = np.linspace(-2.2, 2.2, 15)[:, None] + 0.05, rng.uniform(-2.2, 2.2, (30, 1))
    t, held_t = (CURVES[curve](a) + noise * rng.normal(size=a.shape) for a in (x, held_x))
    return [x, t, held_x, held_t]


def playground(*stages: Part) -> Scene:
    """The fit, each unit's share and both losses. `stages` are lesson 14's functions, in order.

    With the activation "yours", those that are written train beside a right network.
    """
    fig, own = Scene(3.6), written(stages)
    fit, shares, history = fig.panels(1, 1, 1)
    fit.set(xlim=(-2.3, 2.3), ylim=(-2.2, 2.2), xlabel=_("input x"), title=_("the fit"))
    shares.set(xlim=(-2.3, 2.3), ylim=(-3, 3), xlabel=_("input x"), title=_("each unit's share"))
    history.set(xlim=(0, STEPS), ylim=(-4, 2), xlabel=_("updates"), title=_("loss"))
    history.set_yticks([-4, -2, 0], ["0.0001", "0.01", "1"])
    legend(history, {_("training"): ("-", BLUE), _("held out"): ("--", ORANGE)})

    @cache
    def run(curve: str, noise: float, hidden: int, activation: str, rate: float) -> list[Frame]:
        if activation == YOURS:
            parts = _with_own(own)
        elif activation == RIGHT:
            parts = _reference(own, hidden)
        else:
            parts = supplied(activation)
        return _run(parts, _points(curve, noise), hidden, rate)

    def curves(frames: list[Frame]) -> tuple[np.ndarray, Array]:
        losses = np.maximum([frame.losses for frame in frames], 1e-4)
        return STRIDE * np.arange(len(frames)), np.log10(losses)

    def draw(curve: str, noise: float, hidden: int, activation: str, rate: float, step: int) -> str:
        x, t, held_x, held_t = _points(curve, noise)
        fit.plot(held_x, held_t, "x", color=ORANGE, ms=5)
        fit.plot(x, t, "o", color="black", ms=5)
        count, beside = step // STRIDE + 1, ""
        if activation == YOURS:
            right = run(curve, noise, hidden, RIGHT, rate)[:count]
            updates, losses = curves(right)
            fit.plot(GRID, right[-1].fit, color=GREY, lw=7, alpha=0.35)
            history.plot(updates, losses[:, 0], color=GREY, lw=7, alpha=0.35)
            beside = _("     a right network {loss:.4f}", loss=right[-1].losses[0])
        try:
            frames = run(curve, noise, hidden, activation, rate)[:count]
            now = frames[-1]
        except Exception as error:
            said = f"{type(error).__name__}: {error}"
            return _("Your code stopped: {error}", error=said[:50])
        updates, losses = curves(frames)
        fit.plot(GRID, now.fit, color=BLUE)
        lines = [np.column_stack([GRID, share]) for share in now.shares.T]
        colors = [ORANGE, GREEN, PURPLE, YELLOW, BLUE]
        shares.add_collection(LineCollection(lines, colors=colors, lw=2), autolim=False)
        history.plot(updates, losses[:, 0], color=BLUE)
        history.plot(updates, losses[:, 1], "--", color=ORANGE)
        if len(frames) < count:
            return _("diverged within {step} updates", step=STRIDE * len(frames)) + beside
        return _("training {a:.4f}     held out {b:.4f}", a=now.losses[0], b=now.losses[1]) + beside

    activation = YOURS if own else "tanh"
    state = {"curve": "wave", "noise": 0.1, "hidden": 5, "rate": 0.2, "step": STEPS}
    return fig.start(draw, activation=activation, **state)
