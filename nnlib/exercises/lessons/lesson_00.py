"""The exercises of lesson 00."""

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import ANY_DIVISOR, fixed, samples, together


def column_means(
    x: Array, *, total: Function = lambda x: x.sum(axis=0), divisor: Function = samples
) -> Array:
    return total(x) / divisor(*x.shape)


exercise(
    "column_means",
    reread="00",
    right=column_means,
    inputs={"x": array("n", "m")},
    mistakes=together(
        ANY_DIVISOR,
        {
            "wrong_axis": [{"total": lambda x: x.sum(axis=1)}, lambda x: x.mean(axis=1)],
            "pooled_columns": [{"total": np.sum}, lambda x: x.mean()],
            "median_for_mean": lambda x: np.median(x, axis=0),
            "floor_division": lambda x: x.sum(axis=0) // len(x),
            "hard_coded_size": {"divisor": fixed(2)},
            "not_summed": {"total": lambda x: x},
        },
    ),
    messages={
        "sum_for_mean": N_("That is each column's sum. Nothing divides by the number of rows."),
        "divided_by_m": N_("You divide by the number of columns. Rows are counted on axis 0."),
        "divided_by_nm": N_("You divide by the number of entries, not by the number of rows."),
        "one_output": N_("Only one column is averaged. Look for a fixed index or an early return."),
        "skipped_output": N_("The first or last column is left out."),
        "median_for_mean": N_("That is the median, the middle value, and not the mean."),
    },
)

exercise(
    "product_by_hand",
    reread="00",
    right=lambda a, v: a @ v,
    inputs={"a": array("m", "i"), "v": array("i")},
    labels={"a": N_("matrix"), "v": N_("vector")},
    by_hand={"a": np.array([[2, 0, 1], [-1, 3, 2]]), "v": np.array([4, 1, 2])},
    mistakes={
        "not_summed": [lambda a, v: a * v, lambda a, v: (a * v).ravel(), lambda a, v: a[0] * v],
        "down_the_columns": lambda a, v: (a * v).sum(axis=0),
        "extra_sum": lambda a, v: np.sum(a @ v),
        "lost_minus": lambda a, v: np.abs(a) @ v,
        "rows_swapped": lambda a, v: (a @ v)[::-1],
        "one_row": [lambda a, v: a[0] @ v, lambda a, v: a[1] @ v],
        "last_term": lambda a, v: a[:, :-1] @ v[:-1],
        "one_entry_per_row": lambda a, v: a.sum(axis=1) * v[: len(a)],
        "ignored_vector": lambda a, v: a.sum(axis=1),
    },
    messages={
        "down_the_columns": N_("The products are added down the columns. Add along each row."),
        "extra_sum": N_("All the products are added together. Each row gives a number of its own."),
        "lost_minus": N_("The minus sign in the matrix is lost."),
        "rows_swapped": N_("The entries are in the wrong order. The top row comes first."),
        "one_row": N_("That is one row's sum. Each row of the matrix gives one entry."),
        "last_term": N_("The last product of each row is left out."),
        "one_entry_per_row": N_("Each row meets one entry of the vector. It should meet them all."),
        "ignored_vector": N_("The rows are added up without being multiplied by the vector."),
    },
)

exercise(
    "chain_by_hand",
    reread="00",
    right=lambda w, x, t: 2 * (w * x - t) * x,
    inputs={"w": number(), "x": number(), "t": number()},
    by_hand={"w": 2, "x": 3, "t": 1},
    mistakes={
        "missing_inner": lambda w, x, t: 2 * (w * x - t),
        "wrong_inner": lambda w, x, t: 2 * (w * x - t) * w,
        "missing_two": lambda w, x, t: (w * x - t) * x,
        "added_factors": lambda w, x, t: 2 * (w * x - t) + x,
        "loss_for_gradient": lambda w, x, t: (w * x - t) ** 2,
        "only_inside": lambda w, x, t: w * x - t,
        "still_squared": [
            lambda w, x, t: (w * x - t) ** 2 * x,
            lambda w, x, t: 2 * (w * x - t) ** 2 * x,
        ],
        "lost_t": lambda w, x, t: 2 * w * x * x,
        "added_t": lambda w, x, t: 2 * (w * x + t) * x,
    },
    messages={
        "missing_inner": N_("The chain rule's inner derivative is missing."),
        "wrong_inner": N_(
            "The inner derivative is taken as 2. Differentiate wx − t by w, not by x."
        ),
        "missing_two": N_("The 2 that comes down from the square is missing."),
        "loss_for_gradient": N_("That is E itself, and not its derivative."),
        "only_inside": N_("That is wx − t, the inside of the square. Go on to the derivative."),
        "still_squared": N_("The square is still there. Differentiating lowers the power."),
        "lost_t": N_("t has dropped out. The square's derivative keeps the whole of wx − t."),
        "added_t": N_("t is added, where it should be subtracted."),
    },
)
