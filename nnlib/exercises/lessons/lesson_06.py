"""The exercises of lesson 06."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import (
    small_and_positive,
    step,
    together,
    whole,
)


def bumpy(w: Array) -> float:
    """f(w) = (Σw)³ + Σw²"""
    return np.sum(w) ** 3 + np.sum(np.square(w))


def central(
    f: Function,
    w: Any,
    nudge: Any,
    *,
    rise: Function = lambda below, here, above: above - below,
    run: Function = lambda h: 2 * h,
    h: float,
) -> Any:
    return rise(f(w - nudge), f(w), f(w + nudge)) / run(h)


def slope_of_cube(w: float, h: float, **steps: Any) -> float:
    return central(lambda w: w**3, w, h, h=h, **steps)


def slope_along(
    f: Function, w: Array, v: Array, h: float, *, nudge: Function = np.multiply, **steps: Any
) -> float:
    return central(f, w, nudge(h, v), h=h, **steps)


ONE_SIDED = [
    {"rise": lambda below, here, above: above - here, "run": lambda h: h},
    {"rise": lambda below, here, above: here - below, "run": lambda h: h},
    {"rise": lambda below, here, above: above - here},
]
DIFFERENCES = {
    "one_sided": ONE_SIDED,
    "half_interval": {"run": lambda h: h},
    "added_values": {"rise": lambda below, here, above: above + below},
}

exercise(
    "difference_by_hand",
    reread="06",
    right=slope_of_cube,
    inputs={"w": number(), "h": number(small_and_positive)},
    by_hand={"w": 2, "h": 1},
    mistakes={
        **DIFFERENCES,
        "exact_slope": lambda w, h: 3 * w**2,
        "only_value": lambda w, h: w**3,
        "half_step": lambda w, h: slope_of_cube(w, h / 2),
        "missing_brackets": lambda w, h: (w + h) ** 3 - (w - h) ** 3 / (2 * h),
    },
    messages={
        "half_interval": N_(
            "The difference is not divided by 2h, the distance between the points."
        ),
        "exact_slope": N_("That is the true slope. The question asks for the estimate."),
        "only_value": N_("That is f(w) itself, and not its slope."),
        "half_step": N_("You step by h / 2 to each side. The step to each side is h."),
    },
)

exercise(
    "relative_error",
    reread="06",
    right=lambda k: (k - 1) / (k + 1),
    inputs={"k": number(whole)},
    labels={"k": N_("derived ÷ measured")},
    by_hand={"k": 4},
    mistakes={
        "not_relative": lambda k: k - 1,
        "one_norm": lambda k: (k - 1) / k,
        "only_ratio": [lambda k: k, lambda k: 1 / k],
        "not_subtracted": lambda k: k / (k + 1),
        "upside_down": lambda k: (k + 1) / (k - 1),
        "mean_norm": lambda k: (k - 1) / ((k + 1) / 2),
        "squared_norms": lambda k: (k - 1) ** 2 / (k**2 + 1),
        "percent": lambda k: 100 * (k - 1) / (k + 1),
    },
    messages={
        "not_relative": N_("The difference is not divided by the sum of both gradients' sizes."),
        "one_norm": N_("The denominator has one gradient's size. It should add those of both."),
        "only_ratio": N_("That is the ratio of the gradients, and not their relative error."),
        "not_subtracted": N_("The numerator has one gradient's size, and not their difference's."),
        "upside_down": N_("The fraction is upside down. The difference goes on top."),
        "mean_norm": N_("The denominator is the mean of the two sizes. It should be their sum."),
        "squared_norms": N_("The sizes are squared. A size is the root of the sum of squares."),
        "percent": N_("That is a percentage. Give the relative error as a plain fraction."),
        "flipped_sign": N_("The sign is flipped. A size is never negative."),
    },
)

exercise(
    "slope_along",
    reread="06",
    right=slope_along,
    inputs={"f": bumpy, "w": array("i"), "v": array("i"), "h": number(small_and_positive)},
    mistakes=together(
        DIFFERENCES,
        {
            "flipped_sign": {"rise": lambda below, here, above: below - above},
            "missing_interval": step("run", lambda h: 1, lambda h: 2),
            "times_h": {"run": lambda h: 2 / h},
            "missing_brackets": lambda f, w, v, h: f(w + h * v) - f(w - h * v) / (2 * h),
            "missing_direction": {"nudge": lambda h, v: h},
            "no_difference": lambda f, w, v, h: 0.0,
            "missing_step": {"nudge": lambda h, v: v},
            "unit_direction": [
                {"nudge": lambda h, v: h * v / np.linalg.norm(v)},
                lambda f, w, v, h: slope_along(f, w, v, h) / np.linalg.norm(v),
            ],
            "direction_twice": [
                lambda f, w, v, h: slope_along(f, w, v, h) / v,
                lambda f, w, v, h: slope_along(f, w, v, h) * v,
                lambda f, w, v, h: slope_along(f, w, v, h) * v.sum(),
            ],
        },
    ),
    messages={
        "times_h": N_("You multiply by h instead of dividing. Note that a / 2 * h is (a / 2) * h."),
        "missing_direction": N_("The nudge is h in every entry. The direction v is missing."),
        "no_difference": N_("The result is always 0, as when f is measured twice at one point."),
        "missing_step": N_("The nudge is the whole of v. The step h is missing from it."),
        "unit_direction": N_(
            "You divide by the length of v. The slope is wanted along v as it is."
        ),
        "direction_twice": N_("v enters again after the difference. It belongs only in the nudge."),
    },
)
