"""Whether one function's results are another's times a factor that depends on the sizes alone."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from nnlib.exercises.results import Result, equal

FEWEST = 6  # single numbers are always in some ratio, so a few of them prove nothing


def ratio_of(yours: Result, other: Result | None, tolerance: float) -> float | None:
    """The one non-zero number that turns `other` into `yours`, ignoring axes of size 1."""
    if other is None or [a.squeeze().shape for a in yours] != [b.squeeze().shape for b in other]:
        return None
    a, b = np.concatenate(yours, axis=None), np.concatenate(other, axis=None)
    if not a.any() and not b.any():
        return np.nan  # any number would do
    ratio = float(a @ b / (b @ b))
    return ratio if 0 < abs(ratio) < np.inf and equal(a, ratio * b, tolerance) else None


@cache
def _small_powers(count: int) -> Any:
    """Every choice of `count` small powers, simplest first."""
    rows = sorted(product(range(-2, 3), repeat=count), key=lambda row: sum(map(abs, row)))
    return np.array([row for row in rows if sum(map(abs, row)) <= 4])


def as_formula(ratios: Sequence[float], sizes: Sequence[dict[str, int]]) -> str | None:
    """The ratios as a constant times powers of the sizes, such as "2 × n / m"."""
    known = ~np.isnan(ratios)
    if known.sum() < FEWEST or not all(size.keys() == sizes[0].keys() for size in sizes):
        return None
    powers = _small_powers(len(sizes[0]))
    logs = np.log([list(size.values()) for size in sizes])
    constants = (np.array(ratios) / np.exp(powers @ logs.T))[:, known]
    (fits,) = (abs(constants / constants[:, :1] - 1) < 1e-5).all(axis=1).nonzero()
    if not fits.size:
        return None
    return _written(constants[fits[0], 0], dict(zip(sizes[0], powers[fits[0]], strict=True)))


def _written(constant: float, powers: dict[str, int]) -> str:
    fraction = Fraction(abs(constant)).limit_denominator(12)
    if abs(fraction / abs(constant) - 1) < 1e-5:
        above, below = [str(fraction.numerator)], [str(fraction.denominator)]
    else:
        above, below = [f"{abs(constant):.7g}"], []
    for axis, power in powers.items():
        above += [axis] * power
        below += [axis] * -power
    top = " × ".join(factor for factor in above if factor != "1") or "1"
    sign = "−" if constant < 0 else ""
    return " / ".join([sign + top, *(factor for factor in below if factor != "1")])
