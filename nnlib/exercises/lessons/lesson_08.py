"""The exercises of lesson 08."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import (
    ANY_DIVISOR,
    BATCH,
    DIVISORS,
    GRADIENT_HALVES,
    NEEDLESS_SLOPES,
    RESIDUALS,
    TANH_SLOPES,
    step,
    together,
    within_one,
)
from nnlib.exercises.lessons.lesson_04 import output_delta


def bias_grad(
    y: Array, t: Array, *, total: Function = lambda delta: delta.sum(axis=0), **steps: Any
) -> Array:
    return total(output_delta(y, t, **steps))


def hidden_delta(
    delta: Array,
    w: Array,
    z: Array,
    *,
    gather: Function = np.matmul,
    slope: Function = lambda z: 1 - z**2,
    combine: Function = np.multiply,
) -> Array:
    return combine(gather(delta, w), slope(z))


def first_hidden_delta(
    delta: Array,
    w: Array,
    z: float,
    *,
    gather: Function = lambda delta, w: delta @ w[:, 0],
    **steps: Any,
) -> Array:
    return hidden_delta(delta, w, np.array(z), gather=gather, **steps)


def slope_on_last(z: float, paths: int) -> Array:
    return np.append(np.ones(paths - 1), 1 - z**2)


def relu_backward(
    x: Array,
    z: Array,
    y: Array,
    t: Array,
    w2: Array,
    *,
    gather: Function = np.matmul,
    slope: Function = lambda z: z > 0,
    combine: Function = np.multiply,
    product: Function = lambda delta, inputs: delta.T @ inputs,
    total: Function = lambda delta: delta.sum(axis=0),
    **steps: Any,
) -> tuple[Array, ...]:
    delta2 = output_delta(y, t, **steps)
    delta1 = combine(gather(delta2, w2), slope(z))
    return product(delta1, x), total(delta1), product(delta2, z), total(delta2)


GATHERS = {
    "transposed": step(
        "gather",
        lambda delta, w: delta @ w.T,
        lambda delta, w: w @ delta,
        lambda delta, w: w.T @ delta,
        lambda delta, w: delta.T @ w,
        lambda delta, w: w.T @ delta.T,
        lambda delta, w: w @ delta.T,
    ),
    "star_for_matmul": step("gather", np.multiply, lambda delta, w: delta * w.T),
    "missing_weights": step("gather", lambda delta, w: delta, lambda delta, w: delta @ w**0),
    "matmul_for_star": step("combine", np.matmul, lambda a, b: a @ b.T, lambda a, b: a.T @ b),
    "added_factors": {"combine": np.add},
}
TOTALS = {
    "not_summed": {"total": np.asarray},
    "wrong_axis": {"total": lambda delta: delta.sum(axis=1)},
    "extra_sum": {"total": np.sum},
}

exercise(
    "bias_grad",
    reread="(16)",
    right=bias_grad,
    inputs=BATCH,
    mistakes=together(
        RESIDUALS,
        GRADIENT_HALVES,
        ANY_DIVISOR,
        NEEDLESS_SLOPES,
        TOTALS,
        {"wrong_axis": lambda y, t: (y - t).mean(axis=1)},
    ),
)

exercise(
    "hidden_by_hand",
    reread="(18)",
    right=first_hidden_delta,
    inputs={"delta": array("m"), "w": array("m", "m"), "z": number(within_one)},
    labels={"delta": "δ", "w": "W", "z": "z₀"},
    by_hand={"delta": np.array([2, -1]), "w": np.array([[3, 1], [2, 4]]), "z": 0.5},
    mistakes={
        "transposed": {"gather": lambda delta, w: delta @ w[0]},
        "other_unit": {"gather": lambda delta, w: delta @ w[:, 1]},
        "one_path": {"gather": lambda delta, w: delta[0] * w[0, 0]},
        "slope_on_one_path": lambda delta, w, z: delta @ (w[:, 0] * slope_on_last(z, len(w))),
        "lost_minus": {"gather": lambda delta, w: np.abs(delta) @ w[:, 0]},
        "only_slope": lambda delta, w, z: 1 - z**2,
        "row_and_no_slope": lambda delta, w, z: delta @ w[0],
        "missing_slope": TANH_SLOPES["missing_slope"],
        "slope_of_output": TANH_SLOPES["slope_of_output"],
        "wrong_slope": step("slope", lambda z: z * (1 - z), lambda z: z),
    },
    messages={
        "transposed": N_("You read along row 0. The weights that leave a unit are its column."),
        "other_unit": N_("You read down column 1. The weights that leave unit 0 are in column 0."),
        "one_path": N_("Only the path through output 0 counts. Add over all the paths."),
        "slope_on_one_path": N_("The slope multiplies the last path only, and not the whole sum."),
        "lost_minus": N_("The minus sign of the second delta is lost."),
        "only_slope": N_("That is the slope alone, or the deltas added without their weights."),
        "row_and_no_slope": N_("You read along row 0, not down column 0, and leave out the slope."),
    },
)

exercise(
    "hidden_delta",
    reread="(18)",
    right=hidden_delta,
    inputs={
        "delta": array("n", "m"),
        "w": array("m", "h"),
        "z": array("n", "h", values=within_one),
    },
    mistakes=together(
        TANH_SLOPES,
        GATHERS,
        {
            "divided_by_slope": {"combine": np.divide},
            "mean_for_sum": step(
                "gather",
                lambda delta, w: delta @ w / len(delta),
                lambda delta, w: delta @ w / len(w),
            ),
            "slope_first": lambda delta, w, z: (delta * (1 - z**2)) @ w,
            "missing_brackets": lambda delta, w, z: delta @ w - z**2,
            "only_slope": lambda delta, w, z: 1 - z**2,
        },
    ),
    messages={
        "mean_for_sum": N_("You divide by a size. Equation (18) adds, and δ has its 1/n already.")
    },
)

GRADIENTS = N_("w1's gradient"), N_("b1's gradient"), N_("w2's gradient"), N_("b2's gradient")
BACKWARD_MISTAKES = together(
    RESIDUALS,
    GRADIENT_HALVES,
    DIVISORS,
    NEEDLESS_SLOPES,
    GATHERS,
    TOTALS,
    {
        "transposed": {"product": lambda delta, inputs: inputs.T @ delta},
        "biases_averaged": {"total": lambda delta: delta.mean(axis=0)},
        "biases_not_averaged": {"total": lambda delta: delta.sum(axis=0) * len(delta)},
        "weights_not_averaged": {"product": lambda delta, inputs: len(delta) * delta.T @ inputs},
        "weights_averaged": {"product": lambda delta, inputs: delta.T @ inputs / len(delta)},
        "hidden_averaged": {"gather": lambda delta, w: delta @ w / len(delta)},
    },
)
BACKWARD_MESSAGES = {
    "not_summed": N_("A bias's gradient is not summed over the samples."),
    "extra_sum": N_("A bias's gradient is summed over the units too. Each unit has its own."),
    "biases_averaged": N_("The biases' gradients are divided by n twice: δ has its 1/n already."),
    "biases_not_averaged": N_("The biases' gradients are sums over the batch, with no 1/n."),
    "weights_not_averaged": N_("The weights' gradients are sums over the batch, with no 1/n."),
    "weights_averaged": N_("The weights' gradients are divided by n twice: δ has its 1/n already."),
    "hidden_averaged": N_("The hidden delta is divided by n again. It inherits the 1/n."),
}

exercise(
    "relu_backward",
    reread="(19)",
    right=relu_backward,
    inputs={
        "x": array("n", "i"),
        "z": array("n", "h", values=lambda a: np.maximum(a, 0)),
        **BATCH,
        "w2": array("m", "h"),
    },
    parts=GRADIENTS,
    mistakes=together(
        BACKWARD_MISTAKES,
        {
            "missing_slope": {"slope": np.ones_like},
            "wrong_slope": step(
                "slope",
                lambda z: 1 - z**2,
                lambda z: z * (1 - z),
                lambda z: z <= 0,
                lambda z: z < 0,
            ),
            "output_for_slope": {"slope": lambda z: z},
            "relu_on_delta": step(
                "combine",
                lambda gathered, slope: np.maximum(gathered, 0),
                lambda gathered, slope: np.maximum(gathered, 0) * slope,
            ),
            "compared_last": {"combine": lambda gathered, slope: gathered * slope > 0},
        },
    ),
    messages={
        **BACKWARD_MESSAGES,
        "missing_slope": N_("ReLU's slope is missing, or is 1 even where z is 0."),
        "output_for_slope": N_("You multiply by ReLU's output z. Its slope is only ever 1 or 0."),
        "relu_on_delta": N_(
            "ReLU is applied to the delta. The slope depends on whether z is positive, not δ."
        ),
        "compared_last": N_("The whole product is compared with 0. The comparison needs brackets."),
    },
)
