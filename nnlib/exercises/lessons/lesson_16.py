"""The exercises of lesson 16."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number, objects
from nnlib.exercises.lessons.common import small_and_positive, step, whole

FOR_BOTH = N_("gradient of a"), N_("gradient of b")


def delta_far_back(
    delta: float,
    w: float,
    z: float,
    layers: int,
    *,
    slope: Function = lambda z: z * (1 - z),
    weight: Function = lambda w: w,
    repeated: Function = lambda factor, layers: factor**layers,
    start: Function = lambda delta: delta,
) -> float:
    return start(delta) * repeated(weight(w) * slope(z), layers)


def matmul_rule(
    grad: Array,
    a: Array,
    b: Array,
    *,
    for_a: Function = lambda grad, a, b: grad @ b.T,
    for_b: Function = lambda grad, a, b: a.T @ grad,
) -> list[Array]:
    return [for_a(grad, a, b), for_b(grad, a, b)]


def add_rule(
    grad: Array,
    a: Array,
    b: Array,
    *,
    for_a: Function = lambda grad, a, b: grad,
    for_b: Function = lambda grad, a, b: grad,
    gather: Function = lambda rows: rows.sum(axis=0),
) -> list[Array]:
    return [for_a(grad, a, b), gather(for_b(grad, a, b))]


@dataclass(unsafe_hash=True)
class Node:
    """The lesson's node. It is compared by name, so that a copy equals its original."""

    name: str
    value: Any = field(compare=False)
    inputs: Sequence["Node"] = field(default=(), compare=False)
    rule: Any = field(default=None, compare=False)
    formula: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.name} = {self.formula or np.round(self.value, 3)}"


def times_rule(grad: Array, a: Array, b: Array) -> list[Array]:
    return [grad * b, grad * a]


def shared_graph(numbers: Array) -> list[Node]:
    """`a` feeds one node twice, `p` feeds two nodes, and `b` comes after a computed node."""
    a, b = Node("a", numbers[0]), Node("b", numbers[1])
    p = Node("p", a.value * a.value, [a, a], times_rule, "a * a")
    q = Node("q", p.value * b.value, [p, b], times_rule, "p * b")
    return [a, p, b, q, Node("E", q.value @ p.value, [q, p], times_rule, "sum(q * p)")]


def sweep(
    nodes: Sequence[Any],
    *,
    order: Function = reversed,
    start: Function = lambda loss: 1.0,
    blank: Function = np.zeros_like,
    sent: Function = lambda grad, node: grad,
    gather: Function = np.add,
) -> list[Any]:
    grads = {node: blank(node.value) for node in nodes}
    grads[nodes[-1]] = start(nodes[-1].value)
    for node in order(nodes):
        if node.inputs:
            values = [source.value for source in node.inputs]
            parts = node.rule(sent(grads[node], node), *values)
            for source, part in zip(node.inputs, parts, strict=True):
                grads[source] = gather(grads[source], part)
    return [grads[node] for node in nodes]


def visiting(order: Function) -> list[dict[str, Any]]:
    """A node that is never reached keeps its first gradient: an array of zeros, or a plain 0."""
    return [{"order": order}, {"order": order, "blank": lambda value: 0}]


exercise(
    "vanishing_by_hand",
    reread="(36)",
    right=delta_far_back,
    inputs={
        "delta": number(),
        "w": number(),
        "z": number(small_and_positive),
        "layers": number(whole),
    },
    labels={"delta": "δ", "layers": N_("layers back")},
    by_hand={"delta": 5, "w": 2, "z": 0.9, "layers": 3},
    mistakes={
        "missing_slope": {"slope": lambda z: 1},
        "wrong_slope": step("slope", lambda z: 1 - z**2, lambda z: z, lambda z: 1 - z),
        "steepest_slope": {"slope": lambda z: 0.25},
        "missing_weights": {"weight": lambda w: 1},
        "one_layer": {"repeated": lambda factor, layers: factor},
        "layer_count": step(
            "repeated",
            lambda factor, layers: factor ** (layers - 1),
            lambda factor, layers: factor ** (layers + 1),
        ),
        "times_for_power": {"repeated": np.multiply},
        "weight_once": lambda delta, w, z, layers: delta * w * (z * (1 - z)) ** layers,
        "factor_only": {"start": lambda delta: 1},
    },
    messages={
        "steepest_slope": N_("You take the slope as 1/4. That holds only where the output is 0.5."),
        "one_layer": N_("That is the delta one layer back. The factor applies at every layer."),
        "layer_count": N_("You go back one layer too many or too few."),
        "times_for_power": N_("You multiply by the number of layers. It should be a power."),
        "weight_once": N_("The weight counts only once. Every step back has one."),
        "factor_only": N_("The delta that you start from is missing."),
    },
)

exercise(
    "matmul_rule",
    reread="(37)",
    right=matmul_rule,
    inputs={"grad": array("p", "r"), "a": array("p", "q"), "b": array("q", "r")},
    parts=FOR_BOTH,
    mistakes={
        "transposed": [
            *step("for_a", lambda grad, a, b: grad @ b, lambda grad, a, b: b.T @ grad),
            *step("for_b", lambda grad, a, b: a @ grad, lambda grad, a, b: grad @ a.T),
            *step("for_b", lambda grad, a, b: grad @ a, lambda grad, a, b: grad.T @ a),
        ],
        "star_for_matmul": [
            lambda grad, a, b: [grad * b, grad * a],
            lambda grad, a, b: [grad * b.T, a.T * grad],
        ],
        "own_value": [
            lambda grad, a, b: [grad @ a.T, b.T @ grad],
        ],
        "grad_unused": [lambda grad, a, b: [b, a], lambda grad, a, b: [b.T, a.T]],
        "mean_for_sum": [
            {"for_a": lambda grad, a, b: grad @ b.T / len(a)},
            {"for_b": lambda grad, a, b: a.T @ grad / len(a)},
        ],
    },
    messages={
        "own_value": N_("Each factor's gradient uses that factor. It should use the other one."),
        "grad_unused": N_("grad plays no part. The chain rule multiplies by it."),
        "mean_for_sum": N_("You divide by the number of rows. Only the loss's own rule does that."),
    },
)

exercise(
    "add_rule",
    reread="(37)",
    right=add_rule,
    inputs={"grad": array("p", "q"), "a": array("p", "q"), "b": array("q")},
    parts=FOR_BOTH,
    mistakes={
        "rows_not_added": {"gather": np.asarray},
        "mean_for_sum": {"gather": lambda rows: rows.mean(axis=0)},
        "wrong_axis": {"gather": lambda rows: rows.sum(axis=1)},
        "extra_sum": [{"gather": np.sum}, {"for_a": lambda grad, a, b: grad.sum(axis=0)}],
        "one_sample": step("gather", lambda rows: rows[0], lambda rows: rows[-1]),
        "product_rule": [
            {"for_a": lambda grad, a, b: grad * b, "for_b": lambda grad, a, b: grad * a},
            {"for_a": lambda grad, a, b: grad * a, "for_b": lambda grad, a, b: grad * b},
        ],
        "grad_unused": lambda grad, a, b: [np.ones_like(a), np.ones_like(b)],
    },
    messages={
        "rows_not_added": N_("b was used once in every row, so its gradient adds over the rows."),
        "mean_for_sum": N_("You divide by the number of rows. Only the loss's own rule does that."),
        "product_rule": N_("You multiply by a or b. The slope of a sum is 1, whatever they hold."),
        "grad_unused": N_("grad plays no part. The chain rule multiplies by it."),
    },
)

exercise(
    "sweep",
    reread="(37)",
    right=sweep,
    inputs={"nodes": objects(2, "k", made_by=shared_graph)},
    parts=("a", "p", "b", "q", "E"),
    mistakes={
        "overwritten": step(
            "gather", lambda old, part: part, lambda old, part: old if np.any(old) else part
        ),
        "forward_order": visiting(list),
        "no_start": {"start": lambda loss: 0.0},
        "loss_for_start": {"start": lambda loss: loss},
        "ones_for_zeros": {"blank": np.ones_like},
        "value_sent": {"sent": lambda grad, node: node.value},
        "one_sent": {"sent": lambda grad, node: 1.0},
        "stops_early": visiting(lambda nodes: takewhile(lambda node: node.inputs, nodes[::-1])),
        "last_node_only": visiting(lambda nodes: nodes[-1:]),
    },
    messages={
        "overwritten": N_("A node that is used twice keeps only one of its two parts. Add them."),
        "forward_order": N_("You visit the nodes first to last, before their gradients are known."),
        "no_start": N_("The loss's own gradient starts at 0, so nothing flows back. ∂E/∂E is 1."),
        "loss_for_start": N_("The loss's own gradient starts at its value. ∂E/∂E is 1."),
        "ones_for_zeros": N_("Every gradient starts at 1. Only that of the loss should."),
        "value_sent": N_("The rule is given the node's value. It needs the node's gradient."),
        "one_sent": N_("The rule is given 1 each time. It needs the node's gradient."),
        "stops_early": N_("The loop ends at the first node with no inputs. It should go on."),
        "last_node_only": N_("Only the loss sends anything back. Every node with inputs must."),
    },
)
