"""The exercises of lesson 01."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import (
    LOSS_HALVES,
    NOT_SQUARES,
    SIZES_NOT_SQUARED,
    squares,
    step,
    together,
)


def sample_loss(
    y: Array,
    t: Array,
    *,
    penalty: Function = squares,
    total: Function = np.sum,
    half: float = 1 / 2,
) -> float:
    return half * total(penalty(y, t))


def line_loss(
    slope: float,
    intercept: float,
    x: Array,
    t: Array,
    *,
    line: Function = lambda slope, intercept, x: slope * x + intercept,
    **steps: Any,
) -> float:
    return sample_loss(line(slope, intercept, x), t, **steps)


LOSS_MISTAKES = together(
    LOSS_HALVES,
    NOT_SQUARES,
    {
        "mean_for_sum": {"total": np.mean},
        "squared_sum": {"penalty": lambda y, t: np.sum(y - t) ** 2},
        "not_summed": {"total": np.asarray},
        "square_root": {"total": lambda penalties: np.sqrt(np.sum(penalties))},
    },
)
MEAN_FOR_SUM = N_("You divide by the number of terms, as a mean does. Equation (1) only adds.")

exercise(
    "loss_by_hand",
    reread="(2)",
    right=sample_loss,
    inputs={"y": array("m"), "t": array("m")},
    by_hand={"y": np.array([2, 5, 3]), "t": np.array([4, 6, 1])},
    mistakes=together(
        LOSS_HALVES,
        {
            "mean_for_sum": {"total": np.mean},
            "absolute_value": [
                lambda y, t: np.abs(y - t).sum() / 2,
                lambda y, t: np.abs(y - t).sum(),
            ],
            "not_squared": [lambda y, t: np.sum(y - t) / 2, lambda y, t: np.sum(y - t)],
            "squared_sum": lambda y, t: np.sum(y - t) ** 2 / 2,
            "squared_first": NOT_SQUARES["squared_first"],
            "negative_square": {"penalty": lambda y, t: (y - t) * np.abs(y - t)},
            "not_summed": [{"total": np.asarray}, lambda y, t: (y - t) ** 2],
            "only_residuals": lambda y, t: y - t,
        },
    ),
    messages={
        "mean_for_sum": MEAN_FOR_SUM,
        "absolute_value": SIZES_NOT_SQUARED,
        "negative_square": N_("A negative residual keeps its sign. (−2)² is 4, but -2**2 is −4."),
        "only_residuals": N_("Those are the residuals. Go on to square, add and halve them."),
    },
)

exercise(
    "line_loss",
    reread="(1)",
    right=line_loss,
    inputs={"slope": number(), "intercept": number(), "x": array("m"), "t": array("m")},
    mistakes=together(
        LOSS_MISTAKES,
        {
            "missing_bias": {"line": lambda slope, intercept, x: slope * x},
            "wrong_line": step(
                "line",
                lambda slope, intercept, x: intercept * x + slope,
                lambda slope, intercept, x: slope * (x + intercept),
                lambda slope, intercept, x: slope * x - intercept,
                lambda slope, intercept, x: x,
            ),
        },
    ),
    messages={
        "mean_for_sum": MEAN_FOR_SUM,
        "missing_bias": N_("The intercept is left out of the outputs."),
        "wrong_line": N_("What you compare with t is not slope * x + intercept."),
    },
)

exercise(
    "best_constant",
    reread="01",
    right=lambda t: t.mean(),
    inputs={"t": array("m")},
    mistakes={
        "median_for_mean": lambda t: np.median(t),
        "sum_for_mean": lambda t: t.sum(),
        "stray_half": [lambda t: t.mean() / 2, lambda t: t.sum() / 2, lambda t: 2 * t.mean()],
        "n_minus_1": lambda t: t.sum() / (len(t) - 1),
        "hard_coded_size": [lambda t: t.sum() / 3, lambda t: t.sum() / 4, lambda t: t.sum() / 5],
        "midrange": lambda t: (t.min() + t.max()) / 2,
        "least_loss": lambda t: np.sum((t - t.mean()) ** 2) / 2,
        "squared_targets": [lambda t: np.mean(t**2), lambda t: np.sqrt(np.mean(t**2))],
        "one_target": [lambda t: t[0], lambda t: t[-1], lambda t: t.min(), lambda t: t.max()],
        "all_targets": lambda t: t,
        "floor_division": lambda t: t.sum() // len(t),
    },
    messages={
        "median_for_mean": N_(
            "That is the median, which minimises absolute residuals, not squares."
        ),
        "sum_for_mean": N_("That is the targets' sum. In dE/dc, c appears once for every target."),
        "stray_half": N_(
            "A 2 or a ½ is left in. They cancel in dE/dc, where c is counted once for every target."
        ),
        "n_minus_1": N_("You divide by one less than the number of targets."),
        "skipped_output": N_("The first or last target is left out."),
        "midrange": N_("That is half-way between the extremes. Every target counts in dE/dc."),
        "least_loss": N_(
            "That is the least value of E. The question asks for the c that gives it."
        ),
        "squared_targets": N_("The targets are squared. No square is left in dE/dc."),
        "one_target": N_("That is one of the targets. Every target counts in dE/dc."),
        "all_targets": N_("Those are the targets themselves. One number c must serve them all."),
    },
)
