"""The exercises of lesson 03."""

import numpy as np

from nnlib._support.language import N_
from nnlib.exercises.declaration import exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import small_and_positive

exercise(
    "sum_by_hand",
    reread="(6)",
    right=lambda a, x: a[1] @ x,
    inputs={"a": array("m", "m"), "x": array("m")},
    labels={"a": "A"},
    by_hand={"a": np.array([[1, 4, 0], [2, -1, 3], [5, 2, 1]]), "x": np.array([3, 2, 4])},
    mistakes={
        "transposed": [lambda a, x: a[:, 1] @ x, lambda a, x: a[:, 0] @ x],
        "counted_from_one": lambda a, x: a[0] @ x,
        "next_row": lambda a, x: a[2] @ x,
        "lost_minus": lambda a, x: np.abs(a[1]) @ x,
        "all_sums": lambda a, x: a @ x,
        "not_summed": lambda a, x: a[1] * x,
        "one_term": lambda a, x: a[1, 1] * x[1],
        "last_term": lambda a, x: a[1, :-1] @ x[:-1],
        "one_input": lambda a, x: a[1].sum() * x[1],
        "extra_sum": lambda a, x: np.sum(a @ x),
    },
    messages={
        "transposed": N_("You read down a column. A weighted sum reads along a row."),
        "counted_from_one": N_("That is the row before the one asked for. Indices start at 0."),
        "next_row": N_("That is the row after the one asked for. Indices start at 0."),
        "lost_minus": N_("The minus sign in the matrix is lost."),
        "all_sums": N_("Those are all three sums. The question asks for λ₁ alone."),
        "one_term": N_("That is one term. The sum has a term for every input."),
        "last_term": N_("The last term of the sum is left out."),
        "one_input": N_("Every weight multiplies x₁. Each should multiply its own input."),
        "extra_sum": N_("All three sums are added together. The question asks for λ₁ alone."),
    },
)

exercise(
    "batch_sums",
    reread="(6)",
    right=lambda x, a: x @ a.T,
    inputs={"x": array("n", "i"), "a": array("m", "i")},
    mistakes={
        "transposed": [
            lambda x, a: x @ a,
            lambda x, a: a @ x,
            lambda x, a: x.T @ a,
            lambda x, a: a.T @ x,
            lambda x, a: x.T @ a.T,
            lambda x, a: a.T @ x.T,
        ],
        "star_for_matmul": [lambda x, a: x * a, lambda x, a: x * a.T],
        "rows_paired": lambda x, a: (x * a).sum(axis=1),
        "reshaped": [
            lambda x, a: x @ a.reshape(x.shape[1], -1),
            lambda x, a: (a @ x.T).reshape(len(x), -1),
        ],
        "mean_for_sum": [lambda x, a: x @ a.T / len(x), lambda x, a: x @ a.T / x.shape[1]],
        "one_term": [
            lambda x, a: np.outer(x[:, 0], a[:, 0]),
            lambda x, a: np.outer(x[:, -1], a[:, -1]),
        ],
        "activated": [lambda x, a: np.tanh(x @ a.T), lambda x, a: 5 * np.tanh(x @ a.T / 5)],
    },
    messages={
        "rows_paired": N_("Each sample meets one row of weights. It should meet every row."),
        "one_term": N_("Each sum holds one term. Look for a total that is overwritten."),
        "activated": N_("An activation is applied. The question asks for the sums before it."),
    },
)

exercise(
    "path_by_hand",
    reread="03",
    right=lambda from_loss, slope, x: from_loss * slope * x,
    inputs={"from_loss": number(), "slope": number(small_and_positive), "x": number()},
    labels={"from_loss": "∂E/∂y", "slope": N_("slope"), "x": N_("input")},
    by_hand={"from_loss": -2, "slope": 0.25, "x": 6},
    mistakes={
        "added_factors": [
            lambda from_loss, slope, x: from_loss + slope + x,
            lambda from_loss, slope, x: from_loss * slope + x,
        ],
        "missing_input": lambda from_loss, slope, x: from_loss * slope,
        "missing_slope": lambda from_loss, slope, x: from_loss * x,
        "slope_again": lambda from_loss, slope, x: from_loss * (1 - slope**2) * x,
        "missing_loss": lambda from_loss, slope, x: slope * x,
        "divided_by_slope": lambda from_loss, slope, x: from_loss / slope * x,
        "divided_by_input": lambda from_loss, slope, x: from_loss * slope / x,
        "extra_half": lambda from_loss, slope, x: from_loss * slope * x / 2,
    },
    messages={
        "slope_again": N_("0.25 is put through a formula for the slope. It is the slope already."),
        "missing_loss": N_("The first factor, ∂E/∂y, is missing."),
        "divided_by_input": N_("You divide by the input. The chain rule multiplies."),
    },
)
