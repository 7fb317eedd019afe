"""Inputs, steps and mistakes that several lessons share.

A right function names its steps as keyword arguments. A mistake such as
`{"half": 1}` replaces one of them, and the checker also tries mistakes together.
"""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, Mistakes
from nnlib.exercises.inputs import array

BATCH = {"y": array("n", "m"), "t": array("n", "m")}


def within_one(a: Array) -> Array:
    return np.clip(a / 5, -0.95, 0.95)


def small_and_positive(a: Array) -> Array:
    return np.clip(np.abs(a) / 10, 0.05, 0.9)


def positive(a: Array) -> Array:
    return np.abs(a) + 0.5


def whole(a: Array) -> np.ndarray:
    return np.ceil(np.abs(a)).astype(int) + 1


def in_own_units(a: Array) -> Array:
    """Each column gets a centre and a spread of its own."""
    column = np.arange(a.shape[1])
    return a * (column + 1) + 10 * column


def step(name: str, *replacements: Any) -> list[dict[str, Any]]:
    """Several ways to make one mistake, each of which replaces the step `name`."""
    return [{name: replacement} for replacement in replacements]


def together(*tables: Mistakes) -> Mistakes:
    """Join tables of mistakes, keeping every way of one that is in several."""
    joined: Mistakes = {}
    for table in tables:
        for mistake, ways in table.items():
            joined[mistake] = joined.get(mistake, []) + (ways if isinstance(ways, list) else [ways])
    return joined


# The divisor of a batch mean


def samples(n: int, m: int) -> float:
    return n


def fixed(size: int) -> Function:
    return lambda n, m: size


DIVISORS = {
    "sum_for_mean": {"divisor": lambda n, m: 1},
    "divided_by_m": {"divisor": lambda n, m: m},
    "divided_by_nm": {"divisor": lambda n, m: n * m},
    "divided_twice": {"divisor": lambda n, m: n * n},
    "multiplied_by_n": {"divisor": lambda n, m: 1 / n},
    "n_minus_1": {"divisor": lambda n, m: n - 1},
}
# Not 2, which cannot be told from a stray ½
ANY_DIVISOR = DIVISORS | {"hard_coded_size": step("divisor", fixed(3), fixed(4), fixed(5))}


# Losses


def squares(y: Array, t: Array) -> Array:
    return (y - t) ** 2


LOSS_HALVES = {"missing_half": {"half": 1}, "extra_half": {"half": 1 / 4}}
NOT_SQUARES = {
    "absolute_value": {"penalty": lambda y, t: np.abs(y - t)},
    "not_squared": step("penalty", lambda y, t: y - t, lambda y, t: t - y),
    "doubled_for_squared": step("penalty", lambda y, t: (y - t) * 2, lambda y, t: (t - y) * 2),
    "squared_first": step("penalty", lambda y, t: y**2 - t**2, lambda y, t: t**2 - y**2),
    "missing_brackets": step("penalty", lambda y, t: y - t**2, lambda y, t: t - y**2),
    "added_target": {"penalty": lambda y, t: (y + t) ** 2},
    "forgot_target": {"penalty": lambda y, t: y**2},
    "forgot_output": {"penalty": lambda y, t: t**2},
}
SIZES_NOT_SQUARED = N_("The sizes of the residuals are added without being squared.")


# Gradients

GRADIENT_HALVES = {"missing_half": {"factor": 2}, "extra_half": {"factor": 1 / 2}}
RESIDUALS = {
    "flipped_sign": {"residual": lambda y, t: t - y},
    "forgot_target": {"residual": lambda y, t: y},
    "forgot_output": step("residual", lambda y, t: t, lambda y, t: -t),
    "added_target": {"residual": np.add},
    "multiplied_target": {"residual": np.multiply},
    "absolute_value": step("residual", lambda y, t: np.abs(y - t), lambda y, t: np.sign(y - t)),
    "squared_residual": step("residual", squares, lambda y, t: squares(y, t) / 2),
}
NEEDLESS_SLOPES = {
    "needless_slope": step(
        "residual",
        lambda y, t: (y - t) * (1 - y**2),
        lambda y, t: (y - t) * y * (1 - y),
        lambda y, t: (y - t) * (1 - np.tanh(y) ** 2),
        lambda y, t: (y - t) * (y > 0),
        lambda y, t: (y - t) * y,
    )
}
TANH_SLOPES = {
    "missing_slope": {"slope": np.ones_like},
    "slope_of_output": {"slope": lambda z: 1 - np.tanh(z) ** 2},
    "wrong_slope": step(
        "slope",
        lambda z: z * (1 - z),
        lambda z: 1 - z,
        lambda z: (1 - z) ** 2,
        lambda z: 1 + z**2,
        lambda z: 1 - 2 * z,
        lambda z: 1 - (z / 5) ** 2,
        lambda z: z > 0,
        lambda z: z,
        np.square,
        np.tanh,
        lambda z: 1 - np.tanh(z / 5) ** 2,
    ),
}


# Standardising


def column_mean(a: Array) -> Array:
    return a.mean(axis=0)


def column_std(a: Array) -> Array:
    return a.std(axis=0)


def centre_and_scale(a: Array, mean: Array, std: Array) -> Array:
    return (a - mean) / std


SCALES = {
    "pooled_columns": [{"centre": np.mean}, {"spread": np.std}],
    "not_centred": {"centre": lambda a: 0},
    "not_scaled": {"spread": lambda a: 1},
    "variance_for_std": {"spread": lambda a: a.var(axis=0)},
    "n_minus_1": {"spread": lambda a: a.std(axis=0, ddof=1)},
    "range_for_std": step(
        "spread",
        lambda a: np.ptp(a, axis=0),
        lambda a: a.max(axis=0),
        lambda a: np.abs(a).max(axis=0),
    ),
    "wrong_centre": step("centre", lambda a: np.median(a, axis=0), lambda a: a.min(axis=0)),
    "missing_brackets": {"combine": lambda a, mean, std: a - mean / std},
    "flipped_sign": {"combine": lambda a, mean, std: (mean - a) / std},
}
