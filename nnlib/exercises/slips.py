"""Wrong answers to compare with: those an exercise lists, and those any exercise invites."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product
from operator import itemgetter
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Case, Exercise, Function

Slip = tuple[str, Function]  # a cause's id, and a function that makes that mistake

RESIDUALS: list[Slip] = [
    ("forgot_target", lambda y, t: y),
    ("forgot_output", lambda y, t: -t),
    ("added_target", lambda y, t: y + t),
    ("absolute_value", lambda y, t: abs(y - t)),
    ("absolute_value", lambda y, t: np.sign(y - t)),
    ("squared_residual", lambda y, t: (y - t) ** 2),
    ("squared_first", lambda y, t: y**2 - t**2),
    ("multiplied_target", lambda y, t: y * t),
]
ROWS: list[Slip] = [
    *(("one_sample", lambda a, k=k: a[[k]]) for k in (0, 1, -1)),
    *(("one_sample", lambda a, k=k: a[[k] * len(a)]) for k in (0, -1)),
    ("skipped_sample", lambda a: a[1:]),
    ("skipped_sample", lambda a: a[:-1]),
    *(("hard_coded_size", lambda a, k=k: a[:k]) for k in (2, 3, 4)),
    ("averaged_first", lambda a: 0 * a + a.mean(axis=0)),
]
COLUMNS: list[Slip] = [
    *(("one_output", lambda a, k=k: a[..., [k]]) for k in (0, -1)),
    ("skipped_output", lambda a: a[..., 1:]),
    ("skipped_output", lambda a: a[..., :-1]),
    *(("hard_coded_size", lambda a, k=k: a[..., :k]) for k in (2, 3)),
]
RESULTS: list[Slip] = [
    ("transposed", np.transpose),
    ("wrong_shape", np.ravel),
    *(("extra_sum", partial(np.sum, axis=axis)) for axis in (None, 0, -1)),
    ("absolute_value", np.abs),
    *(("one_sample", lambda a, k=k: a * np.eye(len(a))[:, [k]]) for k in (0, -1)),
    *(("skipped_sample", lambda a, k=k: a - a * np.eye(len(a))[:, [k]]) for k in (0, -1)),
    *(("rounded", partial(np.round, decimals=digits)) for digits in range(6)),
    ("rounded", np.trunc),
]


def listed(exercise: Exercise) -> Iterator[Slip]:
    """The mistakes that the exercise declares. Each takes its arguments by name."""
    for cause, functions in exercise.mistakes.items():
        for function in functions if isinstance(functions, list) else [functions]:
            yield cause, function


def generic(exercise: Exercise) -> Iterator[Slip]:
    """The right answer, spoilt in each of the ways that its arguments and result allow."""
    if exercise.observe:
        return
    right, axes = exercise.right, exercise.axes

    def with_residual(f: Function, y: Any, t: Any, **rest: Any) -> Any:
        return right(y=y, t=y - f(y, t), **rest)

    def with_arguments(f: Function, names: list[str], /, **given: Any) -> Any:
        return right(**{**given, **{name: f(given[name]) for name in names}})

    def with_result(f: Function, /, **given: Any) -> Any:
        result = right(**given)
        return tuple(map(f, result)) if exercise.parts else f(result)

    def divided_in_loop(**given: Any) -> Any:
        n = len(given[batched[0]])
        each = [with_arguments(itemgetter([k]), batched, **given) for k in range(n)]
        return reduce(lambda total, term: (total + term) / n, each, 0)

    batched = [name for name in axes if axes[name].startswith("n")]
    if "y" in axes and "t" in axes:
        yield from ((cause, partial(with_residual, f)) for cause, f in RESIDUALS)
    elif "t" in axes:
        yield "forgot_target", partial(with_arguments, np.zeros_like, ["t"])
    tiny = exercise.cases[0]
    per_sample = not exercise.parts and np.shape(right(**tiny.arguments))[:1] == (
        tiny.sizes.get("n"),
    )
    results = [slip for slip in RESULTS if per_sample or not slip[0].endswith("_sample")]
    yield from ((cause, partial(with_result, f)) for cause, f in results)
    for names in batched, *([name] for name in batched if name not in ("y", "t")):
        yield from ((cause, partial(with_arguments, f, names)) for cause, f in ROWS)
    outputs = [name for name in axes if axes[name].endswith("m")]
    yield from ((cause, partial(with_arguments, f, outputs)) for cause, f in COLUMNS)
    if "n" in exercise.factors:
        yield "divided_in_loop", divided_in_loop
    if "y" in batched and "t" in batched:
        for cause, f in ROWS:
            yield from ((cause, partial(with_arguments, f, names)) for names in (["y", "t"], ["t"]))


@cache
def _exponents(count: int) -> Any:
    """Every choice of `count` small powers, simplest first."""
    rows = sorted(product(range(-2, 3), repeat=count), key=lambda row: sum(map(abs, row)))
    return np.array([row for row in rows if sum(map(abs, row)) <= 4])


def explain_ratio(
    ratios: list[float], cases: list[Case], factors: str
) -> tuple[list[str], str] | None:
    """Write the ratios to the right answer as a constant times powers of the sizes.

    Returns the causes that this points to, and the factor as text. None if there is no such form.
    """
    sizes = [case.sizes for case in cases]
    if "n" in sizes[0]:
        sizes = [{**size, "(n − 1)": size["n"] - 1, "(n + 1)": size["n"] + 1} for size in sizes]
    grid = _exponents(len(sizes[0]))
    table = np.array([list(size.values()) for size in sizes], dtype=float)
    constants = np.array(ratios) / np.exp(grid @ np.log(table).T)
    (fits,) = (abs(constants / constants[:, :1] - 1) < 1e-5).all(axis=1).nonzero()
    if not fits.size:
        return None
    first = float(constants[fits[0], 0])
    powers = {
        name: int(power) for name, power in zip(sizes[0], grid[fits[0]], strict=True) if power
    }
    fraction = Fraction(abs(first)).limit_denominator(1000)
    if abs(fraction / abs(first) - 1) > 1e-5 or min(fraction.as_integer_ratio()) > 2:
        return [], ""  # a constant, but not one that a slip is known to produce
    causes = ["flipped_sign"] * (first < 0) + _name_factor(fraction, powers, factors)
    sides = []
    for sign, whole in (1, fraction.numerator), (-1, fraction.denominator):
        names = [name for name, power in powers.items() for _k in range(sign * power)]
        sides.append([str(whole)] * (whole != 1) + names)
    return causes, " / ".join(["−" * (first < 0) + (" × ".join(sides[0]) or "1"), *sides[1]])


def _name_factor(constant: Fraction, powers: dict[str, int], factors: str) -> list[str]:
    causes = []
    if "n" in factors:  # the right answer divides by n, so the answer divides by n / ratio
        if powers == {"n": 1} and constant < 1:
            return ["hard_coded_size"]
        divisors = {
            "sum_for_mean": {"n": 1},
            "divided_by_m": {"n": 1, "m": -1},
            "divided_by_nm": {"m": -1},
            "divided_twice": {"n": -1},
            "multiplied_by_n": {"n": 2},
            "n_minus_1": {"n": 1, "(n − 1)": -1},
        }
        if powers:
            causes = [cause for cause in divisors if divisors[cause] == powers] or ["wrong_divisor"]
    elif powers:
        causes = ["mean_for_sum" if max(powers.values()) < 0 else "wrong_factor"]
    if constant != 1:
        halves = {2.0: "missing_half", 0.5: "extra_half"} if "½" in factors else {}
        causes.insert(0, halves.get(float(constant), "wrong_factor"))
    return list(dict.fromkeys(causes))
