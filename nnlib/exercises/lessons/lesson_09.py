"""The exercises of lesson 09."""

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array
from nnlib.exercises.lessons.common import (
    BATCH,
    DIVISORS,
    NOT_SQUARES,
    SCALES,
    centre_and_scale,
    column_mean,
    column_std,
    in_own_units,
    samples,
    squares,
    step,
    together,
)


def scale_new(
    train: Array,
    new: Array,
    *,
    centre: Function = column_mean,
    spread: Function = column_std,
    combine: Function = centre_and_scale,
    centre_on: Function = lambda train, new: train,
    spread_on: Function = lambda train, new: train,
) -> Array:
    return combine(new, centre(centre_on(train, new)), spread(spread_on(train, new)))


def all_rows(train: Array, new: Array) -> Array:
    return np.vstack([train, new])


def new_rows(train: Array, new: Array) -> Array:
    return new


def rmse_per_output(
    y: Array,
    t: Array,
    *,
    penalty: Function = squares,
    total: Function = lambda a: a.sum(axis=0),
    half: float = 1,
    divisor: Function = samples,
    root: Function = np.sqrt,
) -> Array:
    return root(half * total(penalty(y, t)) / divisor(*y.shape))


def r_squared(
    y: Array,
    t: Array,
    *,
    error: Function = lambda y, t: squares(y, t).mean(),
    spread: Function = lambda y, t: t.var(),
    rest: Function = lambda share: 1 - share,
) -> float:
    return rest(error(y, t) / spread(y, t))


exercise(
    "scale_new",
    reread="09",
    right=scale_new,
    inputs={
        "train": array("n", "m", values=in_own_units),
        "new": array("k", "m", values=in_own_units),
    },
    mistakes=together(
        SCALES,
        {
            "leaked_scale": [
                {"centre_on": new_rows, "spread_on": new_rows},
                {"centre_on": all_rows, "spread_on": all_rows},
                {"centre_on": new_rows},
                {"spread_on": new_rows},
            ],
            "wrong_axis": [
                {"centre": lambda a: a.mean(axis=1), "spread": lambda a: a.std(axis=1)},
                {
                    "centre": lambda a: a.mean(axis=1, keepdims=True),
                    "spread": lambda a: a.std(axis=1, keepdims=True),
                },
            ],
            "one_sample": {"centre": lambda a: a[0].mean(), "spread": lambda a: a[0].std()},
            "scaled_train": lambda train, new: scale_new(train, train),
            "roles_swapped": lambda train, new: scale_new(new, train),
            "undone": {"combine": lambda a, mean, std: a * std + mean},
        },
    ),
    messages={
        "n_minus_1": N_("The standard deviation divides by n − 1. NumPy's default is n."),
        "leaked_scale": N_("The new rows affect the scale. It must come from training rows alone."),
        "scaled_train": N_("You return the training rows, standardised. The new rows are wanted."),
        "roles_swapped": N_("train and new have swapped places."),
        "undone": N_("That undoes a standardisation: it multiplies and adds."),
    },
)

exercise(
    "rmse_per_output",
    reread="09",
    right=rmse_per_output,
    inputs=BATCH,
    mistakes=together(
        DIVISORS,
        NOT_SQUARES,
        {
            "missing_root": {"root": np.asarray},
            "needless_half": [{"half": 1 / 2}, {"root": lambda a: np.sqrt(a) / 2}],
            "wrong_axis": {"total": lambda a: a.sum(axis=1)},
            "extra_sum": {"total": np.sum},
            "root_first": lambda y, t: np.abs(y - t).mean(axis=0),
            "squared_sum": lambda y, t: np.abs((y - t).mean(axis=0)),
            "spread_of_residuals": lambda y, t: (y - t).std(axis=0),
            "half_for_root": {"root": lambda a: a / 2},
        },
    ),
    messages={
        "needless_half": N_("The ½ belongs to our loss. The RMSE has none."),
        "root_first": N_("That is the mean absolute error. The root comes last, after the mean."),
        "divided_twice": N_("You divide by n outside the root, or twice. The mean goes inside."),
        "spread_of_residuals": N_(
            "That is the residuals' standard deviation, which drops their mean."
        ),
        "half_for_root": N_("The mean square is halved, and no root is taken. a ** 1/2 is a / 2."),
    },
)

exercise(
    "r_squared",
    reread="09",
    right=r_squared,
    inputs={"y": array("n"), "t": array("n")},
    mistakes={
        "unexplained_share": {"rest": lambda share: share},
        "flipped_sign": {"rest": lambda share: share - 1},
        "percent": {"rest": lambda share: 100 * (1 - share)},
        "squared_again": step("rest", lambda share: (1 - share) ** 2, lambda share: 1 - share**2),
        "upside_down": {"rest": lambda share: 1 - 1 / share},
        "sum_for_mean": {"error": lambda y, t: squares(y, t).sum()},
        "needless_half": {"error": lambda y, t: squares(y, t).mean() / 2},
        "square_root": {"error": lambda y, t: np.sqrt(squares(y, t).mean())},
        "absolute_value": {"error": lambda y, t: np.abs(y - t).mean()},
        "not_squared": {"error": lambda y, t: (y - t).mean()},
        "squared_sum": {"error": lambda y, t: (y - t).mean() ** 2},
        "variance_of_residuals": {"error": lambda y, t: (y - t).var()},
        "variance_of_y": {"spread": lambda y, t: y.var()},
        "std_for_variance": {"spread": lambda y, t: t.std()},
        "not_centred": {"spread": lambda y, t: np.mean(t**2)},
        "n_minus_1": {"spread": lambda y, t: t.var(ddof=1)},
        "total_for_variance": {"spread": lambda y, t: t.var() * len(t)},
        "not_relative": {"spread": lambda y, t: 1},
        "correlation": [
            lambda y, t: np.corrcoef(y, t)[0, 1] ** 2,
            lambda y, t: np.corrcoef(y, t)[0, 1],
        ],
        "variance_ratio": [
            lambda y, t: y.var() / t.var(),
            lambda y, t: np.mean((y - t.mean()) ** 2) / t.var(),
        ],
        "missing_brackets": lambda y, t: (1 - squares(y, t).mean()) / t.var(),
    },
    messages={
        "unexplained_share": N_("That is the share left unexplained, not the share explained."),
        "percent": N_("That is a percentage. R² is a plain fraction."),
        "squared_again": N_("You square once more. Despite its name, R² needs no further square."),
        "upside_down": N_("The fraction is upside down. The error goes on top."),
        "sum_for_mean": N_("The squared errors are summed, but the variance is a mean."),
        "needless_half": N_("The ½ belongs to our loss. The mean squared error has none."),
        "variance_of_residuals": N_("You take the residuals' variance, which drops their mean."),
        "variance_of_y": N_("You divide by the variance of the outputs y, not of the targets t."),
        "std_for_variance": N_("You divide by the standard deviation. The variance is its square."),
        "not_centred": N_("The mean of t is not subtracted in its variance."),
        "n_minus_1": N_("The variance divides by n − 1, but the mean squared error by n."),
        "total_for_variance": N_("The error is a mean, but what you divide it by is a sum."),
        "not_relative": N_("The error is not divided by the variance of t."),
        "correlation": N_("That comes from the correlation, which forgives a shifted or scaled y."),
        "variance_ratio": N_(
            "That compares how much y and t vary, and not how far apart they are."
        ),
        "missing_brackets": N_("The 1 is divided by the variance too. Only the error should be."),
    },
)
