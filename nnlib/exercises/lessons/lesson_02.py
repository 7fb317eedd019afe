"""The exercises of lesson 02."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import number, size
from nnlib.exercises.lessons.common import (
    ANY_DIVISOR,
    BATCH,
    DIVISORS,
    LOSS_HALVES,
    NOT_SQUARES,
    SIZES_NOT_SQUARED,
    positive,
    samples,
    squares,
    step,
    together,
)


def batch_loss(
    y: Array,
    t: Array,
    *,
    penalty: Function = squares,
    total: Function = np.sum,
    half: float = 1 / 2,
    divisor: Function = samples,
) -> Any:
    return half * total(penalty(y, t)) / divisor(*y.shape)


def output_losses(
    y: Array, t: Array, *, total: Function = lambda a: a.sum(axis=0), **steps: Any
) -> Any:
    return batch_loss(y, t, total=total, **steps)


SQUARED_SUMS = step(
    "penalty",
    lambda y, t: np.sum(y - t) ** 2,
    lambda y, t: np.sum(y - t, axis=0, keepdims=True) ** 2,
    lambda y, t: np.sum(y - t, axis=1, keepdims=True) ** 2,
)

exercise(
    "batch_by_hand",
    reread="02",
    right=batch_loss,
    inputs=BATCH,
    by_hand={
        "y": np.array([[5, 5, 2], [5, 1, 6], [1, 6, 1], [3, 2, 6]]),
        "t": np.array([[6, 5, 3], [4, 5, 6], [1, 5, 3], [3, 2, 6]]),
    },
    mistakes={
        "missing_half": LOSS_HALVES["missing_half"],
        "extra_half": lambda y, t: batch_loss(y, t) / 2,
        "sum_for_mean": DIVISORS["sum_for_mean"],
        "divided_by_m": DIVISORS["divided_by_m"],
        "divided_by_nm": DIVISORS["divided_by_nm"],
        "absolute_value": NOT_SQUARES["absolute_value"],
        "not_squared": NOT_SQUARES["not_squared"],
        "squared_first": NOT_SQUARES["squared_first"],
        "squared_sum": SQUARED_SUMS[0],
        "each_sample": lambda y, t: squares(y, t).sum(axis=1) / 2,
    },
    messages={
        "divided_by_m": N_(
            "You divide by 3. There are 3 outputs, but 4 samples, the perfect one included."
        ),
        "absolute_value": SIZES_NOT_SQUARED,
        "each_sample": N_("Those are the samples' losses. The batch's loss is their mean."),
    },
)

exercise(
    "rss",
    reread="02",
    right=batch_loss,
    inputs=BATCH,
    mistakes=together(
        LOSS_HALVES,
        ANY_DIVISOR,
        NOT_SQUARES,
        {
            "squared_sum": SQUARED_SUMS,
            "not_summed": step("total", np.asarray, lambda a: a.sum(axis=1)),
            "wrong_axis": {"total": lambda a: a.sum(axis=0)},
            "square_root": [
                {"total": lambda a: np.sqrt(a.sum())},
                {"total": lambda a: np.sqrt(a.sum(axis=1)).sum()},
                lambda y, t: np.sqrt(batch_loss(y, t)),
                lambda y, t: np.sqrt(squares(y, t).mean()),
            ],
            "matmul_for_star": step(
                "penalty",
                lambda y, t: (y - t).T @ (y - t),
                lambda y, t: (y - t) @ (y - t).T,
                lambda y, t: (y - t) @ (y - t),
            ),
            "transposed": {"penalty": lambda y, t: squares(y, t.T)},
        },
    ),
    messages={
        "wrong_axis": N_(
            "Only axis 0 is summed, which is all that Python's own sum() does. "
            "One number is left for each output."
        )
    },
)

exercise(
    "from_mse",
    reread="02",
    right=lambda mse, m: mse * m / 2,
    inputs={"mse": number(positive), "m": size("m")},
    mistakes={
        "missing_half": lambda mse, m: mse * m,
        "missing_m": lambda mse, m: mse / 2,
        "divided_by_m": lambda mse, m: mse / m / 2,
        "divided_and_not_halved": lambda mse, m: mse / m,
        "other_direction": lambda mse, m: 2 * mse / m,
        "doubled": lambda mse, m: 2 * mse * m,
        "unchanged": lambda mse, m: mse,
        "squared_again": lambda mse, m: mse**2 * m / 2,
        "hard_coded_size": lambda mse, m: mse * 3 / 2,
        "floor_division": [lambda mse, m: mse * m // 2, lambda mse, m: mse * (m // 2)],
    },
    messages={
        "missing_half": N_("The ½ is missing. Our loss has one, and the MSE has none."),
        "missing_m": N_("m is missing. The MSE averages over the outputs, and our loss adds them."),
        "divided_by_m": N_(
            "You divide by m. The MSE has done so already, and that must be undone."
        ),
        "divided_and_not_halved": N_(
            "You divide by m, which the MSE has done already, and our loss's ½ is missing."
        ),
        "other_direction": N_("That converts the other way, from our loss to the MSE."),
        "doubled": N_("You multiply by 2, where our loss has a ½."),
        "unchanged": N_("That is the MSE still. Our loss has a ½, and adds over the m outputs."),
        "squared_again": N_("The MSE is squared again. It is a mean of squares already."),
    },
)

exercise(
    "output_losses",
    reread="02",
    right=output_losses,
    inputs=BATCH,
    mistakes=together(
        LOSS_HALVES,
        ANY_DIVISOR,
        NOT_SQUARES,
        {
            "wrong_axis": [
                {"total": lambda a: a.sum(axis=1)},
                lambda y, t: squares(y, t).mean(axis=1) / 2,
            ],
            "extra_sum": {"total": np.sum},
            "not_summed": {"total": np.asarray},
            "squared_sum": SQUARED_SUMS[1],
            "variance_of_residuals": lambda y, t: (y - t).var(axis=0) / 2,
            "rows_for_columns": [
                lambda y, t: squares(y, t)[np.arange(y.shape[1])].sum(axis=1) / 2 / len(y),
                lambda y, t: squares(y, t)[np.arange(y.shape[1])].mean(axis=1) / 2,
            ],
            "worst_output": lambda y, t: output_losses(y, t).argmax(),
            "shares": lambda y, t: output_losses(y, t) / batch_loss(y, t),
            "equal_parts": lambda y, t: np.full(y.shape[1], batch_loss(y, t) / y.shape[1]),
        },
    ),
    messages={
        "variance_of_residuals": N_("You take the residuals' variance, which drops their mean."),
        "rows_for_columns": N_("Output j is read from row j. An output is a column."),
        "worst_output": N_("That is the index of the worst output. Return every output's loss."),
        "shares": N_("Those are shares, which add up to 1. They should add up to the loss."),
        "equal_parts": N_(
            "The loss is split equally. Each output's part comes from its own column."
        ),
    },
)
