"""The exercises of lesson 04."""

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array
from nnlib.exercises.lessons.common import (
    ANY_DIVISOR,
    BATCH,
    GRADIENT_HALVES,
    NEEDLESS_SLOPES,
    RESIDUALS,
    TANH_SLOPES,
    samples,
    small_and_positive,
    squares,
    step,
    together,
    within_one,
)


def output_delta(
    y: Array,
    t: Array,
    *,
    residual: Function = np.subtract,
    factor: float = 1,
    divisor: Function = samples,
) -> Array:
    return factor * residual(y, t) / divisor(*y.shape)


def one_entry(
    x: Array, y: Array, t: Array, slope: Array, *, i: int = 0, j: int = 1, k: int = 1
) -> float:
    """Input i, times residual j, times slope k."""
    return x[i] * (y[j] - t[j]) * slope[k]


def tanh_layer_grad(
    x: Array,
    y: Array,
    t: Array,
    *,
    residual: Function = np.subtract,
    slope: Function = lambda y: 1 - y**2,
    factor: float = 1,
    product: Function = np.outer,
) -> Array:
    return factor * product(residual(y, t) * slope(y), x)


exercise(
    "rss_grad",
    reread="(9b)",
    right=output_delta,
    inputs=BATCH,
    mistakes=together(
        RESIDUALS,
        GRADIENT_HALVES,
        ANY_DIVISOR,
        NEEDLESS_SLOPES,
        {
            "missing_brackets": [lambda y, t: y - t / len(y), lambda y, t: y / len(y) - t],
            "loss_for_gradient": lambda y, t: squares(y, t).sum() / 2 / len(y),
            "transposed": {"residual": lambda y, t: y - t.T},
            "floor_division": lambda y, t: (y - t) // len(y),
        },
    ),
    messages={"needless_slope": N_("You multiply by a slope. The question asks only for ∂E/∂y.")},
)

exercise(
    "gradient_by_hand",
    reread="(12)",
    right=one_entry,
    inputs={
        "x": array("m"),
        "y": array("m"),
        "t": array("m"),
        "slope": array("m", values=small_and_positive),
    },
    labels={"slope": N_("slopes")},
    by_hand={
        "x": np.array([3, 5]),
        "y": np.array([2, 1]),
        "t": np.array([1, 5]),
        "slope": np.array([0.5, 0.2]),
    },
    mistakes={
        "wrong_index": {"i": 1, "j": 0, "k": 0},
        "other_input": {"i": 1},
        "other_output": [{"j": 0, "k": 0}, {"j": 0}],
        "other_slope": {"k": 0},
        "missing_slope": lambda x, y, t, slope: x[0] * (y[1] - t[1]),
        "missing_input": lambda x, y, t, slope: (y[1] - t[1]) * slope[1],
        "squared_residual": lambda x, y, t, slope: x[0] * (y[1] - t[1]) ** 2 * slope[1],
        "missing_half": lambda **given: 2 * one_entry(**given),
        "extra_half": lambda **given: one_entry(**given) / 2,
        "both_outputs": lambda x, y, t, slope: x[0] * np.sum((y - t) * slope),
        "whole_matrix": lambda x, y, t, slope: np.outer((y - t) * slope, x),
    },
    messages={
        "wrong_index": N_("The indices are swapped: j names the output, and i the input."),
        "other_input": N_("You use input 1. The weight's second index, 0, names its input."),
        "other_output": N_("You use output 0. The weight's first index, 1, names its output."),
        "other_slope": N_("You use slope 0. The slope belongs to the output, so its index is j."),
        "both_outputs": N_("You add over both outputs. This weight reaches only one of them."),
        "whole_matrix": N_("That is the whole gradient. The question asks for one entry."),
    },
)

exercise(
    "tanh_layer_grad",
    reread="(12)",
    right=tanh_layer_grad,
    inputs={
        "x": array("i"),
        "y": array("m", values=within_one),
        "t": array("m", values=within_one),
    },
    mistakes=together(
        RESIDUALS,
        GRADIENT_HALVES,
        TANH_SLOPES,
        {
            "missing_residual": {"residual": lambda y, t: 1},
            "missing_input": step(
                "product", lambda delta, x: delta, lambda delta, x: np.outer(delta, x**0)
            ),
            "transposed": {"product": lambda delta, x: np.outer(x, delta)},
            "not_outer": step("product", np.multiply, np.dot),
            "mean_for_sum": step(
                "product",
                lambda delta, x: np.outer(delta, x) / len(delta),
                lambda delta, x: np.outer(delta, x) / len(x),
            ),
            "slope_of_input": [
                lambda x, y, t: np.outer(y - t, x) * (1 - y**2),
                lambda x, y, t: np.outer(y - t, x * (1 - x**2)),
                lambda x, y, t: np.outer(y - t, x * (1 - np.tanh(x) ** 2)),
            ],
            "slope_at_target": lambda x, y, t: np.outer((y - t) * (1 - t**2), x),
            "missing_brackets": [
                lambda x, y, t: np.outer(y - t * (1 - y**2), x),
                lambda x, y, t: np.outer(y - t - y**2, x),
            ],
        },
    ),
    messages={
        "not_outer": N_("Input i meets only output i. Every output must meet every input."),
        "mean_for_sum": N_("You divide by a length. This is one sample, so there is no mean."),
        "slope_of_input": N_("The slope follows the input's index i. It belongs to output j."),
        "slope_at_target": N_("The slope is taken at the target t. It should be at the output y."),
    },
)
