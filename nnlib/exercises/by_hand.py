"""Compare a hand-calculated value with the right one, and with what each mistake would give."""

from collections.abc import Callable

import numpy as np

from nnlib._support.types import Array
from nnlib.exercises.candidates import Candidate, declared
from nnlib.exercises.declaration import Exercise, Function
from nnlib.exercises.inputs import Case
from nnlib.exercises.results import equal


def _is_rounded(written: float, exact: float) -> bool:
    """Whether `written` is `exact` rounded or cut, with a decimal and two digits or more."""
    decimals = len(np.format_float_positional(written, trim="-").partition(".")[2])
    last_digit = 10.0**-decimals
    if decimals == 0 or abs(written) < 9.5 * last_digit:
        return bool(np.isclose(written, exact, rtol=1e-6, atol=1e-12))
    was_cut = 0 <= (exact - written) * np.sign(written) < 0.999 * last_digit
    return abs(written - exact) <= 0.501 * last_digit or was_cut


def gives(exercise: Exercise, function: Function, answer: Array, rounded: bool) -> bool:
    """Whether `function` gives the answer's numbers, as a row or as a column."""
    result = exercise.run(function, Case({}, exercise.by_hand or {}))
    if result is None or result[0].squeeze().shape != answer.squeeze().shape:
        return False
    if equal(answer.squeeze(), result[0].squeeze(), exercise.tolerance):
        return True
    return rounded and all(map(_is_rounded, answer.flat, result[0].flat))


def explanations(exercise: Exercise, answer: Array) -> list[Candidate]:
    """The simplest mistakes that give the answer.

    One number can match by chance, so only declared mistakes count, and only factors combine.
    """
    singles = [*declared(exercise, 1), Candidate(("flipped_sign",), _negated(exercise.right))]
    pairs = list(declared(exercise, 2, factors=2))
    for group, rounded in (singles, False), (pairs, False), (singles, True):
        if found := [c for c in group if gives(exercise, c.function, answer, rounded)]:
            return found
    return []


def _negated(function: Function) -> Callable[..., Array]:
    return lambda **given: -np.asarray(function(**given))
