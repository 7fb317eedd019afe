"""The exercises of lesson 07."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array
from nnlib.exercises.lessons.common import (
    SCALES,
    centre_and_scale,
    column_mean,
    column_std,
    fixed,
    in_own_units,
    step,
    together,
)
from nnlib.exercises.lessons.lesson_05 import (
    UPDATE_INPUTS,
    UPDATE_MESSAGES,
    UPDATE_MISTAKES,
    update,
)


def standardize(
    x: Array,
    *,
    centre: Function = column_mean,
    spread: Function = column_std,
    combine: Function = centre_and_scale,
) -> Array:
    return combine(x, centre(x), spread(x))


def pairs(n: int) -> list[slice]:
    return [slice(start, start + 2) for start in range(0, n, 2)]


def epoch(
    w: Array, x: Array, t: Array, alpha: float, *, batches: Function = pairs, **steps: Any
) -> Array:
    for rows in batches(len(x)):
        w = update(w, x[rows], t[rows], alpha, **steps)
    return w


def epoch_from_first_weights(w: Array, x: Array, t: Array, alpha: float) -> Array:
    return w + sum(update(w, x[rows], t[rows], alpha) - w for rows in pairs(len(x)))


def epoch_divided_by_all_rows(w: Array, x: Array, t: Array, alpha: float) -> Array:
    return epoch(w, x, t, alpha, divisor=fixed(len(x)))


exercise(
    "rate_by_hand",
    reread="07",
    right=lambda x: 2 / np.mean(x**2),
    inputs={"x": array("n")},
    labels={"x": N_("inputs")},
    by_hand={"x": np.array([1, 1, 2, 3, 5])},
    mistakes={
        "averaged_first": lambda x: 2 / np.mean(x) ** 2,
        "sum_for_mean": lambda x: 2 / np.sum(x**2),
        "best_rate": lambda x: 1 / np.mean(x**2),
        "only_curvature": lambda x: np.mean(x**2),
        "upside_down": lambda x: np.mean(x**2) / 2,
        "inputs_not_squared": [lambda x: 2 / np.mean(x), lambda x: 2 / np.sum(x)],
        "variance": [lambda x: 2 / np.var(x), lambda x: 2 / np.var(x, ddof=1)],
        "largest_input": lambda x: 2 / np.max(x**2),
        "standardised_limit": lambda x: 2,
    },
    messages={
        "averaged_first": N_("You average the inputs and then square. Square them first."),
        "sum_for_mean": N_("The curvature is the mean of the squared inputs, not their sum."),
        "best_rate": N_("That is 1 / c, which lands on the minimum. Divergence begins further on."),
        "only_curvature": N_("That is the curvature c. The limit on the rate follows from it."),
        "upside_down": N_("The fraction is upside down. More curvature means a lower limit."),
        "inputs_not_squared": N_("The inputs are not squared in the curvature."),
        "variance": N_("That uses the variance. The curvature does not subtract the mean."),
        "largest_input": N_(
            "Only the largest input counts. The curvature is a mean over them all."
        ),
        "standardised_limit": N_(
            "That is the limit for a curvature of 1. This curvature is larger."
        ),
    },
)

exercise(
    "standardize",
    reread="07",
    right=standardize,
    inputs={"x": array("n", "m", values=in_own_units)},
    mistakes=together(
        SCALES,
        {
            "unchanged": lambda x: x,
            "wrong_axis": [
                {"centre": lambda a: a.mean(axis=1, keepdims=True)},
                {"spread": lambda a: a.std(axis=1, keepdims=True)},
                {"centre": lambda a: a.mean(axis=1)},
                {"spread": lambda a: a.std(axis=1)},
            ],
        },
    ),
    messages={
        "n_minus_1": N_("The standard deviation divides by n − 1. NumPy's default is n."),
        "unchanged": N_("x comes back as it went in. The result is lost or never made."),
    },
)

exercise(
    "minibatch_epoch",
    reread="07",
    right=epoch,
    inputs=UPDATE_INPUTS,
    mistakes=together(
        UPDATE_MISTAKES,
        {
            "skipped_sample": {"batches": lambda n: pairs(n - n % 2)},
            "always_two": {"divisor": fixed(2)},
            "all_rows": epoch_divided_by_all_rows,
            "step_count": {"batches": lambda n: [slice(n)]},
            "one_batch": step("batches", lambda n: pairs(n)[:1], lambda n: pairs(n)[-1:]),
            "stale_weights": epoch_from_first_weights,
            "overlapping": step(
                "batches",
                lambda n: [slice(k, k + 2) for k in range(n)],
                lambda n: [slice(k, k + 2) for k in range(n - 1)],
                lambda n: [slice(k, k + 2) for k in range(n // 2)],
            ),
            "single_rows": step(
                "batches",
                lambda n: [slice(k, k + 1) for k in range(n)],
                lambda n: [slice(k, k + 1) for k in range(0, n, 2)],
            ),
            "whole_table": {"batches": lambda n: [slice(n)] * len(pairs(n))},
        },
    ),
    messages=UPDATE_MESSAGES
    | {
        "skipped_sample": N_("When the number of rows is odd, the last row is never used."),
        "always_two": N_("You always divide by 2, but the last batch may have one row."),
        "all_rows": N_("You divide by the rows of the whole table, not by those of the batch."),
        "step_count": N_("There is one update on all the rows, not one for each batch."),
        "one_batch": N_(
            "Only one batch's update counts. Look at what is inside the loop, "
            "and at which weights each update starts from."
        ),
        "stale_weights": N_("Every gradient is taken at the first weights, not at the latest."),
        "overlapping": N_("The batches overlap. Each should start 2 rows after the one before."),
        "single_rows": N_("Each batch has one row, and it should have two."),
        "whole_table": N_("Every update uses the whole table, not just its batch."),
    },
)
