"""The exercises of lesson 11."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, Mistakes, exercise
from nnlib.exercises.inputs import array, size
from nnlib.exercises.lessons.common import (
    DIVISORS,
    GRADIENT_HALVES,
    RESIDUALS,
    TANH_SLOPES,
    fixed,
    step,
    together,
    whole,
    within_one,
)
from nnlib.exercises.lessons.lesson_04 import output_delta
from nnlib.exercises.lessons.lesson_05 import GRADIENT_MISTAKES, OUTPUT_MESSAGES, OUTPUTS, grad_at
from nnlib.exercises.lessons.lesson_06 import DIFFERENCES, bumpy, central


def cured_delta(
    y: Array, t: Array, *, targets: Function = lambda t: t.reshape(-1, 1), **steps: Any
) -> Array:
    return output_delta(y, targets(t), **steps)


def predict(
    x: Array,
    w1: Array,
    b1: Array,
    w2: Array,
    b2: Array,
    *,
    first: Function = lambda x, w, b: x @ w.T + b,
    hidden: Function = np.tanh,
    second: Function = lambda z, w, b: z @ w.T + b,
    output: Function = np.asarray,
) -> Array:
    return output(second(hidden(first(x, w1, b1)), w2, b2))


def sigmoid(u: Array) -> Array:
    return 1 / (1 + np.exp(-u))


def relu(u: Array) -> Array:
    return np.maximum(u, 0)


def rows_differ(w: Array) -> bool:
    return len(np.unique(w, axis=0)) == len(w)


def stays_unsaturated(w: Array) -> bool:
    """A few random weights can be large by chance, so only a whole layer's are judged."""
    return w.size < 100 or not np.sqrt(np.mean(w**2)) > 2.5


def measure(
    f: Function,
    w: Array,
    *,
    stored: Function = lambda moved, w: moved,
    h: float = 1e-5,
    **steps: Any,
) -> Array:
    nudges = h * np.eye(len(w))
    return np.array(
        [central(lambda moved: f(stored(moved, w)), w, nudge, h=h, **steps) for nudge in nudges]
    )


def measure_without_restoring(f: Function, w: Array, h: float = 1e-5) -> Array:
    nudges = h * np.tri(len(w))
    return np.array([central(f, w, nudge, h=h) for nudge in nudges])


def shuffle(x: Array, t: Array, order: np.ndarray) -> tuple[Array, Array]:
    return x[order], t[order]


# For a forward pass whose steps are named first, hidden and second
FORWARD_MISTAKES: Mistakes = {
    "missing_activation": {"hidden": np.asarray},
    "other_activation": step("hidden", relu, sigmoid),
    "missing_bias": [{"first": lambda x, w, b: x @ w.T}, {"second": lambda z, w, b: z @ w.T}],
    "transposed": [
        {"first": lambda x, w, b: x @ w + b},
        {"second": lambda z, w, b: z @ w + b},
        {"first": lambda x, w, b: w @ x + b, "second": lambda z, w, b: w @ z + b},
    ],
}
FORWARD_MESSAGES = {
    "squashed_output": N_("The output passes through an activation, which limits its range."),
    "missing_activation": N_("The hidden layer has lost its activation, so the network is linear."),
    "other_activation": N_("The hidden layer's activation has changed. It should stay tanh."),
    "bias_outside": N_("The hidden bias is added after tanh. It belongs inside."),
}

exercise(
    "clinic_mean",
    reread="02",
    right=cured_delta,
    inputs={"y": array("n", 1), "t": array("n")},
    mistakes=together(
        RESIDUALS,
        GRADIENT_HALVES,
        {
            "sum_for_mean": DIVISORS["sum_for_mean"],
            "divided_twice": DIVISORS["divided_twice"],
            "hard_coded_size": {"divisor": fixed(60)},
            "broadcast": [
                {"targets": np.asarray},
                {"residual": lambda y, t: (y - t.T).mean(axis=1, keepdims=True)},
                {"residual": lambda y, t: (y - t.T).sum(axis=1, keepdims=True)},
                {"residual": lambda y, t: (y - t.T).mean(axis=0)},
                {"residual": lambda y, t: y.T - t},
            ],
        },
    ),
    messages={
        "sum_for_mean": N_("Nothing divides by n, the number of rows, as the batch's loss does.")
    },
)

exercise(
    "clinic_nan",
    reread="05",
    right=grad_at,
    inputs={"x": array("n", "i"), "w": array("m", "i"), "t": array("n", "m")},
    mistakes=together(
        GRADIENT_MISTAKES,
        OUTPUTS,
        {
            "shrunk": step("divisor", fixed(6), fixed(10), fixed(60), fixed(100), fixed(1000)),
            "clipped": lambda x, w, t: np.clip(len(x) * grad_at(x, w, t), -1, 1),
            "root_of_n": {"divisor": lambda n, m: np.sqrt(n)},
            "unit_length": lambda x, w, t: grad_at(x, w, t) / np.linalg.norm(grad_at(x, w, t)),
        },
    ),
    messages=OUTPUT_MESSAGES
    | {
        "shrunk": N_("The sum is scaled by a fixed number, so it still grows with the samples."),
        "clipped": N_("The gradient is clipped, which hides the growth and leaves its cause."),
        "root_of_n": N_("You divide by √n, so the gradient still grows with the samples."),
        "unit_length": N_("The gradient is scaled to length 1, so it is no longer the loss's."),
    },
)

exercise(
    "clinic_ceiling",
    reread="(17)",
    right=predict,
    inputs={
        "x": array("n", "i", values=within_one),
        "w1": array("h", "i", values=within_one),
        "b1": array("h", values=within_one),
        "w2": array("m", "h"),
        "b2": array("m"),
    },
    mistakes={
        "squashed_output": step("output", np.tanh, sigmoid, relu, lambda u: 1000 * np.tanh(u)),
        **FORWARD_MISTAKES,
        "bias_outside": lambda x, w1, b1, w2, b2: (np.tanh(x @ w1.T) + b1) @ w2.T + b2,
        "only_bias_outside": lambda x, w1, b1, w2, b2: np.tanh(np.tanh(x @ w1.T + b1) @ w2.T) + b2,
        "built_in_offset": step("output", lambda u: u + 1000, lambda u: np.tanh(u) + 1000),
        "only_hidden": {"second": lambda z, w, b: z},
    },
    messages={
        **FORWARD_MESSAGES,
        "only_bias_outside": N_("The output's weighted sum still passes through tanh."),
        "built_in_offset": N_("1000 is built into the output. Reaching it is the bias's job."),
        "only_hidden": N_("That is the hidden layer's output. The output layer is missing."),
    },
)

exercise(
    "clinic_zeros",
    reread="08",
    right=lambda units, inputs: np.random.default_rng(0).normal(size=(units, inputs)) / inputs**0.5,
    inputs={"units": size("h"), "inputs": size("i")},
    conditions={
        "not_finite": lambda w: np.isfinite(w).all(),
        "identical_units": rows_differ,
        "saturated": stays_unsaturated,
    },
    messages={
        "identical_units": N_(
            "Some units start alike, so they get the same updates and stay alike."
        ),
        "saturated": N_("The weights are so large that tanh saturates: its slope is almost 0."),
    },
)

exercise(
    "clinic_check",
    reread="06",
    right=measure,
    inputs={"f": bumpy, "w": array("i", values=whole)},
    # Where the gradient is small, a one-sided difference is visibly off.
    boundaries=[{"w": np.array([1, -1, 0])}, {"w": np.array([0.25, -0.5])}],
    mistakes=together(
        DIFFERENCES,
        {
            "integer_nudge": {"stored": lambda moved, w: moved.astype(w.dtype)},
            "coarse_floats": {"stored": lambda moved, w: moved.astype(np.float32).astype(float)},
            "flipped_sign": {"rise": lambda below, here, above: below - above},
            "missing_interval": step("run", lambda h: 1, lambda h: 2),
            "times_h": {"run": lambda h: 2 / h},
            "large_step": step("h", 1, 0.1),
            "all_at_once": [
                lambda f, w: central(f, w, 1e-5, h=1e-5),
                lambda f, w: np.full(len(w), central(f, w, 1e-5, h=1e-5)),
            ],
            "not_restored": measure_without_restoring,
            "no_difference": lambda f, w: 0.0 * w,
            "formula_returned": lambda f, w: w,
        },
    ),
    messages={
        "integer_nudge": N_("The nudge is stored in an integer array, which cuts it off."),
        "coarse_floats": N_("The nudge is stored in float32, which has too few digits to hold it."),
        "times_h": N_("You multiply by h instead of dividing. Note that a / 2 * h is (a / 2) * h."),
        "large_step": N_("The step is so large that the curve bends within it."),
        "all_at_once": N_(
            "Every entry is nudged at once. Each derivative needs a nudge of its own."
        ),
        "not_restored": N_("Each nudge stays in place while the later entries are nudged."),
        "no_difference": N_(
            "Every difference is 0. The nudge is lost, or both points are one array."
        ),
        "formula_returned": N_("That is w, the gradient of one particular f. Measure the given f."),
    },
)

exercise(
    "clinic_shuffle",
    reread="07",
    right=shuffle,
    inputs={
        "x": array("n", "i"),
        "t": array("n", "m"),
        "order": array("n", values=lambda a: np.argsort(a, kind="stable")),
    },
    parts=("x", "t"),
    mistakes={
        "unpaired": [
            lambda x, t, order: (x[order], t),
            lambda x, t, order: (x, t[order]),
            lambda x, t, order: (x[order], t[order][order]),
            lambda x, t, order: (x[order][order], t[order]),
            lambda x, t, order: (x[order], t[np.argsort(order)]),
        ],
        "not_shuffled": [
            lambda x, t, order: (x, t),
            lambda x, t, order: shuffle(x, t, np.argsort(order)),
            lambda x, t, order: shuffle(x, t, order[order]),
        ],
        "columns_shuffled": lambda x, t, order: (x[:, order], t[:, order]),
        "inputs_twice": lambda x, t, order: (x[order], x[order]),
    },
    messages={
        "unpaired": N_("Inputs and targets end up in different orders, so the pairs are broken."),
        "not_shuffled": N_("The pairs are intact, but row k is not the one that order[k] names."),
        "columns_shuffled": N_("The columns are reordered. Samples are rows."),
        "inputs_twice": N_("The inputs are returned twice, and the targets not at all."),
    },
)

exercise(
    "clinic_slope",
    reread="08",
    right=lambda z, slope=lambda z: 1 - z**2: slope(z),
    inputs={"z": array("n", "h", values=within_one)},
    mistakes=together(TANH_SLOPES, {"undone_twice": lambda z: 1 - np.arctanh(z) ** 2}),
    messages={
        "missing_slope": N_("A slope of 1 is the identity's. This layer is tanh."),
        "undone_twice": N_("You go back to u and square that. The slope needs tanh u, which is z."),
    },
)
