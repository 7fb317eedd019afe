"""The exercises of lesson 15."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import (
    BATCH,
    NOT_SQUARES,
    RESIDUALS,
    positive,
    squares,
    step,
    whole,
    within_one,
)


def best_sigma(
    y: Array,
    t: Array,
    *,
    penalty: Function = squares,
    half: float = 1,
    divisor: Function = len,
    root: Function = np.sqrt,
) -> float:
    return root(half * np.sum(penalty(y, t)) / divisor(y))


def cauchy_delta(
    y: Array,
    t: Array,
    *,
    residual: Function = np.subtract,
    derivative: Function = lambda r: 2 * r / (1 + r**2),
    divisor: Function = lambda y: 1,
) -> Array:
    return derivative(residual(y, t)) / divisor(y)


def coverage(
    y: Array,
    s: Array,
    t: Array,
    *,
    miss: Function = lambda r: np.abs(r),
    sigma: Function = np.exp,
    width: float = 2,
    inside: Function = np.less_equal,
    share: Function = np.mean,
) -> Any:
    return share(inside(miss(y - t), width * sigma(s)))


def decay_from_belief(
    sigma: float,
    tau: float,
    n: int,
    *,
    variance: Function = np.square,
    ratio: Function = np.divide,
    divisor: Function = lambda n: n,
) -> float:
    return ratio(variance(sigma), variance(tau)) / divisor(n)


exercise(
    "best_sigma",
    reread="(30)",
    right=best_sigma,
    inputs={"y": array("n"), "t": array("n")},
    mistakes={
        "missing_root": {"root": np.asarray},
        "half_kept": {"half": 1 / 2},
        "two_kept": {"half": 2},
        "sum_for_mean": {"divisor": lambda y: 1},
        "n_minus_1": {"divisor": lambda y: len(y) - 1},
        "root_too_early": lambda y, t: np.sqrt(np.sum((y - t) ** 2)) / len(y),
        "absolute_value": lambda y, t: np.mean(np.abs(y - t)),
        "spread_of_residuals": lambda y, t: np.std(y - t),
        "forgot_output": [lambda y, t: np.std(t), NOT_SQUARES["forgot_output"]],
        "squared_sum": [
            lambda y, t: np.abs(np.mean(y - t)),
            lambda y, t: np.sqrt(np.sum(y - t) ** 2 / len(y)),
        ],
    },
    messages={
        "half_kept": N_("A ½ is left under the root. It cancels when you differentiate 1/σ²."),
        "two_kept": N_("A 2 is left under the root. It cancels against the ½ of (30)."),
        "sum_for_mean": N_("Nothing divides by n. Each of the n samples brings its own log σ."),
        "root_too_early": N_("You divide by n after taking the root. It belongs under the root."),
        "absolute_value": N_("That is the mean size of a residual. The bell's loss squares them."),
        "spread_of_residuals": N_(
            "You measure the residuals from their own mean. The bell is centred on y, so measure "
            "them from 0."
        ),
    },
)

exercise(
    "cauchy_delta",
    reread="(30)",
    right=cauchy_delta,
    inputs=BATCH,
    mistakes={
        "flipped_sign": RESIDUALS["flipped_sign"],
        "forgot_target": RESIDUALS["forgot_target"],
        "added_target": RESIDUALS["added_target"],
        "absolute_value": {"residual": lambda y, t: np.abs(y - t)},
        "loss_for_gradient": step(
            "derivative", lambda r: np.log(1 + r**2), lambda r: np.log(np.pi * (1 + r**2))
        ),
        "missing_inner": {"derivative": lambda r: 1 / (1 + r**2)},
        "missing_outer": {"derivative": lambda r: 2 * r},
        "missing_two": {"derivative": lambda r: r / (1 + r**2)},
        "missing_logarithm": step(
            "derivative",
            lambda r: 2 * r / (1 + r**2) ** 2,
            lambda r: 2 * r / (1 + r**2) ** 2 / np.pi,
        ),
        "constant_kept": step(
            "derivative",
            lambda r: 2 * r / (1 + r**2) / np.pi,
            lambda r: 2 * r / (1 + r**2) * np.pi,
            lambda r: 2 * r / (1 + r**2) + 1 / np.pi,
            lambda r: 2 * r / (1 + r**2) + np.log(np.pi),
        ),
        "missing_brackets": {"derivative": lambda r: 2 * r + r**2},
        "mean_for_sum": step("divisor", len, np.size),
    },
    messages={
        "flipped_sign": N_("The sign is flipped. The loss is minus the logarithm, and r is y − t."),
        "missing_inner": N_("That is the logarithm's slope alone. Multiply by that of its inside."),
        "missing_outer": N_("That is the slope of 1 + r² alone. The logarithm has a slope too."),
        "missing_two": N_("The result is half of what it should be. The derivative of r² is 2r."),
        "missing_logarithm": N_("You differentiate the density itself. Take its logarithm first."),
        "constant_kept": N_(
            "π is still there. After the logarithm it is added, so its slope is 0."
        ),
        "mean_for_sum": N_("You divide by a size. Here the trainer does that."),
    },
)

exercise(
    "coverage",
    reread="(33)",
    right=coverage,
    inputs={
        "y": array(60, values=lambda a: a / 3),
        "s": array(60, values=within_one),
        "t": array(60, values=lambda a: a / 2.1),
    },
    mistakes={
        "log_for_sigma": step("sigma", np.asarray, np.abs),
        "variance_for_sigma": {"sigma": lambda s: np.exp(2 * s)},
        "one_sigma_for_all": step("sigma", lambda s: np.exp(s).mean(), lambda s: np.exp(s.mean())),
        "one_sigma_wide": {"width": 1},
        "one_side_only": step("miss", lambda r: r, lambda r: -r),
        "squared_miss": {"miss": np.square},
        "outside_counted": {"inside": np.greater},
        "count_for_share": {"share": np.sum},
        "percentage": {"share": lambda inside: 100 * np.mean(inside)},
        "not_summed": {"share": np.asarray},
    },
    messages={
        "log_for_sigma": N_("You use s as the spread. It is the spread's logarithm."),
        "variance_for_sigma": N_("You use exp(2s), which is σ². The 2 belongs outside."),
        "one_sigma_for_all": N_("One average spread serves every sample. Each has its own."),
        "one_sigma_wide": N_("The bar reaches one σ to each side. It should reach two."),
        "one_side_only": N_("Only one end of the bar is tested. A target can miss on either side."),
        "squared_miss": N_("You compare a squared residual with a distance that is not squared."),
        "outside_counted": N_("You count the targets outside the bar. Those inside are wanted."),
        "count_for_share": N_("That is a count. Divide it by the number of samples."),
        "percentage": N_("That is a percentage. Give a share, between 0 and 1."),
        "not_summed": N_("You return True or False for each sample. Their mean is the share."),
    },
)

exercise(
    "decay_by_hand",
    reread="(34)",
    right=decay_from_belief,
    inputs={"sigma": number(positive), "tau": number(positive), "n": number(whole)},
    labels={"sigma": "σ", "tau": "τ"},
    by_hand={"sigma": 3, "tau": 0.2, "n": 500},
    mistakes={
        "spread_not_squared": {"variance": np.asarray},
        "one_not_squared": [
            lambda sigma, tau, n: sigma**2 / tau / n,
            lambda sigma, tau, n: sigma / tau**2 / n,
        ],
        "upside_down": {"ratio": lambda noise, belief: belief / noise},
        "spreads_multiplied": {"ratio": np.multiply},
        "rows_forgotten": {"divisor": lambda n: 1},
        "half_included": {"divisor": lambda n: 2 * n},
        "multiplied_by_n": {"divisor": lambda n: 1 / n},
    },
    messages={
        "spread_not_squared": N_("σ and τ are not squared."),
        "one_not_squared": N_("Only one of σ and τ is squared."),
        "upside_down": N_("σ and τ have swapped places. More noise calls for more decay."),
        "spreads_multiplied": N_("τ² multiplies. A wider belief calls for less decay."),
        "half_included": N_("That is λ/2. The ½ stands outside λ."),
        "rows_forgotten": N_("Nothing divides by n. More rows outweigh the same belief."),
        "multiplied_by_n": N_("n multiplies. More rows call for less decay."),
    },
)
