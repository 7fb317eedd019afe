"""One pass forward and one back through a 2–2–2 network, a number at a time."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from nnlib._support.language import _
from nnlib._support.types import Array, Weights
from nnlib.figures.diagrams import CENTRED, SUB
from nnlib.figures.scene import BLUE, GREEN, GREY, ORANGE, PALE, Scene
from nnlib.loss import rss
from nnlib.network import forward, hidden_delta, loss_and_grads, weighted_sums

# A place in the picture is ("u", 0) for a node, ("w1", 0, 1) for a weight, or ("b1", 0) for a bias.
Place = tuple[Any, ...]
COLUMNS = {"x": 0.5, "u": 3.4, "z": 4.9, "y": 7.8, "E": 9.4}
ROWS, OUTWARD = (3.0, 0.6), (1, -1)
NODES: list[Place] = [*product("xuzy", range(2)), ("E", 0)]
JOINS = {"w1": ("x", "u"), "w2": ("z", "y")}
LAYER = {"1": "⁽¹⁾", "2": "⁽²⁾"}
PAIRS = list(product(range(2), range(2)))


class Step(NamedTuple):
    color: str  # blue going forward, orange going back, and green for the update
    title: str
    formula: str
    arithmetic: str = ""
    place: Place = ()  # where the result is written
    value: float = 0
    arrows: tuple[tuple[Place, Place], ...] = ()


def _plain(value: float) -> str:
    return f"{round(value, 3):zg}".replace("-", "−")


def _term(value: float) -> str:
    return f"({_plain(value)})" if value < 0 else _plain(value)


def _gives(value: float) -> str:
    return f" {'=' if abs(value - round(value, 3)) < 1e-9 else '≈'} {_plain(value)}"


def _products(left: Array, right: Array) -> str:
    return " + ".join(f"{_term(a)} × {_term(b)}" for a, b in zip(left, right, strict=True))


def _name(kind: str, *index: int) -> str:
    """Such as w₁₀⁽²⁾ for ("w2", 1, 0)."""
    return kind[0] + "".join(SUB[k] for k in index) + LAYER.get(kind[1:], "")


def _weighted_sum(layer: str, j: int, w: Array, b: Array, inputs: Array) -> Step:
    before, after = JOINS[f"w{layer}"]
    value = weighted_sums(inputs, w, b)[j]
    terms = " + ".join(f"{_name('w' + layer, j, i)} {_name(before, i)}" for i in range(2))
    return Step(
        BLUE,
        _("Forward, by (15): weigh the inputs and add the bias"),
        f"{_name(after, j)} = {terms} + {_name('b' + layer, j)}",
        f"{_products(w[j], inputs)} + {_term(b[j])}{_gives(value)}",
        (after, j),
        value,
        tuple(((before, i), (after, j)) for i in range(2)),
    )


def _forward_steps(weights: Weights, x: Array, t: Array) -> Iterator[Step]:
    w1, b1, w2, b2 = weights
    u, (z, y) = weighted_sums(x, w1, b1), forward(weights, x)
    for i in range(2):
        yield _weighted_sum("1", i, w1, b1, x)
        title, formula = _("Forward, by (17): bend the sum"), f"z{SUB[i]} = tanh u{SUB[i]}"
        arithmetic = f"tanh({_plain(u[i])}){_gives(z[i])}"
        yield Step(BLUE, title, formula, arithmetic, ("z", i), z[i], ((("u", i), ("z", i)),))
    for j in range(2):
        yield _weighted_sum("2", j, w2, b2, z)
    loss = rss([y], [t])
    squares = " + ".join(f"({_plain(y[j])} − {_term(t[j])})²" for j in range(2))
    title, formula = _("Forward, by (1): score the outputs"), "E = ½ [(y₀ − t₀)² + (y₁ − t₁)²]"
    arrows = (("y", 0), ("E", 0)), (("y", 1), ("E", 0))
    yield Step(BLUE, title, formula, f"½ [{squares}]{_gives(loss)}", ("E", 0), loss, arrows)


def _layer_gradients(layer: str, delta: Array, inputs: Array) -> Iterator[Step]:
    before, after = JOINS[f"w{layer}"]
    for j, i in PAIRS:
        value = delta[j] * inputs[i]
        yield Step(
            ORANGE,
            _("Backward, by (14): a weight's gradient is delta × input"),
            f"∂E/∂{_name('w' + layer, j, i)} = {_name('δ' + layer, j)} × {_name(before, i)}",
            f"{_term(delta[j])} × {_term(inputs[i])}{_gives(value)}",
            (f"w{layer}", j, i),
            value,
            (((after, j), (before, i)),),
        )
    for j in range(2):
        title = _("Backward, by (16): a bias's gradient is the delta itself")
        formula = f"∂E/∂{_name('b' + layer, j)} = {_name('δ' + layer, j)}"
        yield Step(ORANGE, title, formula, _plain(delta[j]), (f"b{layer}", j), delta[j])


def _backward_steps(weights: Weights, x: Array, t: Array) -> Iterator[Step]:
    w2, (z, y) = weights[2], forward(weights, x)
    delta2 = y - t
    gathered, delta1 = delta2 @ w2, hidden_delta(delta2, w2, z)
    for j in range(2):
        yield Step(
            ORANGE,
            _("Backward, by (11): an identity output's delta is its residual"),
            f"{_name('δ2', j)} = y{SUB[j]} − t{SUB[j]}",
            f"{_plain(y[j])} − {_term(t[j])}{_gives(delta2[j])}",
            ("y", j),
            delta2[j],
            ((("E", 0), ("y", j)),),
        )
    yield from _layer_gradients("2", delta2, z)
    for i in range(2):
        terms = " + ".join(f"{_name('δ2', j)} {_name('w2', j, i)}" for j in range(2))
        yield Step(
            ORANGE,
            _("Backward, by (18): send each delta along its weight, and add"),
            f"∂E/∂z{SUB[i]} = {terms}",
            _products(delta2, w2[:, i]) + _gives(gathered[i]),
            ("z", i),
            gathered[i],
            tuple((("y", j), ("z", i)) for j in range(2)),
        )
        yield Step(
            ORANGE,
            _("Backward, by (18): multiply by the slope of tanh"),
            f"{_name('δ1', i)} = ∂E/∂z{SUB[i]} × (1 − z{SUB[i]}²)",
            f"{_term(gathered[i])} × (1 − {_term(z[i])}²){_gives(delta1[i])}",
            ("u", i),
            delta1[i],
            ((("z", i), ("u", i)),),
        )
    yield from _layer_gradients("1", delta1, x)


def _position(place: Place) -> tuple[float, float]:
    kind, *index = place
    if kind == "E":
        return COLUMNS[kind], sum(ROWS) / 2
    if kind in COLUMNS:
        return COLUMNS[kind], ROWS[index[0]]
    before, after = JOINS[f"w{kind[1]}"]
    if kind[0] == "b":
        return COLUMNS[after] - 0.45, ROWS[index[0]] + 0.95 * OUTWARD[index[0]]
    j, i = index
    if i == j:
        return (COLUMNS[before] + COLUMNS[after]) / 2, ROWS[i] + 0.2 * OUTWARD[i]
    start, end = np.array(_position((before, i))), np.array(_position((after, j)))
    across, up = start + 0.28 * (end - start)  # clear of the crossing
    return across, up


def _gradient_position(place: Place) -> tuple[float, float]:
    (across, up), (kind, *index) = _position(place), place
    if kind in COLUMNS:
        return across, up + 0.62 * OUTWARD[index[0]]
    if kind[0] == "b":
        return across + 1.05, up
    j, i = index
    return (across, up + 0.3 * OUTWARD[i]) if i == j else (across - 0.15, up - 0.3 * OUTWARD[i])


def _backdrop(ax: Axes, t: Array) -> None:
    ax.set(xlim=(0, 10), ylim=(-0.55, 5.2))
    ax.axis("off")
    links = [((a, i), (b, j)) for a, b in JOINS.values() for j, i in PAIRS]
    links += [link for k in range(2) for link in [(("u", k), ("z", k)), (("y", k), ("E", 0))]]
    for start, end in links:
        ax.plot(*zip(_position(start), _position(end), strict=True), color=PALE, lw=2)
    for place in NODES:
        across, up = _position(place)
        ax.plot(across, up, "o", ms=48, mfc="white", mec=GREY)
        name = "E" if place[0] == "E" else _name(*place)
        ax.text(across, up + 0.2, name, color=GREY, size=13, **CENTRED)
    for k in range(2):
        small = {"color": GREY, "size": 12, **CENTRED}
        ax.text(COLUMNS["E"], ROWS[k], f"t{SUB[k]} = {_plain(t[k])}", **small)
        ax.text((COLUMNS["u"] + COLUMNS["z"]) / 2, ROWS[k] + 0.2 * OUTWARD[k], "tanh", **small)


def _draw_numbers(ax: Axes, values: dict[Place, float], gradients: dict[Place, float]) -> None:
    """Values in black, and the loss's derivative for each in orange."""
    for place, value in values.items():
        across, up = _position(place)
        if place in NODES:
            ax.text(across, up - 0.1, _plain(value), size=12.5, **CENTRED)
        elif place[0][0] == "b":
            ax.text(across, up, f"b = {_plain(value)}", size=12.5, **CENTRED)
        else:
            plate = {"fc": "white", "ec": "none", "pad": 1} if place[1] != place[2] else None
            ax.text(across, up, f"× {_plain(value)}", size=12.5, bbox=plate, **CENTRED)
    for place, value in gradients.items():
        text = f"δ = {_plain(value)}" if place[0] in ("u", "y") else _plain(value)
        ax.text(*_gradient_position(place), text, size=12.5, color=ORANGE, **CENTRED)


def _draw_attention(ax: Axes, now: Step) -> None:
    """Arrows from what this step uses, and a ring or a highlight on what it computes."""
    for start, end in now.arrows:
        arrow = {"arrowstyle": "-|>", "color": now.color, "lw": 4, "mutation_scale": 22}
        ends = {"shrinkA": 26, "shrinkB": 26}
        ax.annotate("", _position(end), _position(start), arrowprops=arrow | ends, zorder=2)
    if now.place in NODES:
        ax.plot(*_position(now.place), "o", ms=48, mfc="none", mec=now.color, mew=3.5)
    if now.color == ORANGE:
        across, up = _gradient_position(now.place)
        ax.plot([across - 0.32, across + 0.32], [up, up], color="#FFE9B8", lw=17, zorder=1)


def _by_place(weights: Weights) -> dict[Place, float]:
    named = zip(["w1", "b1", "w2", "b2"], weights, strict=True)
    return {(kind, *index): w for kind, array in named for index, w in np.ndenumerate(array)}


def backpropagation(weights: Weights, x: Array, t: Array, rate: float = 0.1) -> Scene:
    """Every number of one update, for one sample of 2 inputs, 2 tanh units and 2 outputs."""
    loss, grads = loss_and_grads(weights, x[None], t[None])
    moved: Any = [w - rate * grad for w, grad in zip(weights, grads, strict=True)]
    again = list(_forward_steps(moved, x, t))
    example = f"{_plain(weights[0][0, 0])} − {rate} × {_term(grads[0][0, 0])}"
    steps = [
        Step(BLUE, _("The inputs, weights and targets are given"), _("Press ▶ to compute.")),
        *_forward_steps(weights, x, t),
        *_backward_steps(weights, x, t),
        Step(
            GREEN,
            _("Update: every weight steps against its gradient"),
            "w ← w − α ∂E/∂w",
            f"{_name('w1', 0, 0)} ← {example}{_gives(moved[0][0, 0])}",
        ),
        Step(
            GREEN,
            _("Forward again, with the new weights"),
            again[-1].formula,
            f"{_plain(loss)} → {_plain(again[-1].value)}",
            ("E", 0),
        ),
    ]
    fig = Scene(5)
    (ax,) = fig.panels(1)
    _backdrop(ax, t)

    def draw(step: int) -> str:
        now, done = steps[step], steps[1 : step + 1]
        values = {s.place: s.value for s in done if s.color == BLUE}
        gradients = {s.place: s.value for s in done if s.color == ORANGE}
        if step == len(steps) - 1:
            values, gradients = {s.place: s.value for s in again}, {}
        values |= {("x", i): x[i] for i in range(2)}
        values |= _by_place(moved if now.color == GREEN else weights)
        _draw_numbers(ax, values, gradients)
        _draw_attention(ax, now)
        ax.text(5, 5.05, now.formula, size=16, color=now.color, **CENTRED)
        ax.text(5, 4.58, now.arithmetic, size=16, **CENTRED)
        return now.title

    return fig.start(draw, step=len(steps) - 1)
