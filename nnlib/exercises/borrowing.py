"""Whether an answer only hands its work to the package, which earns no mark in homework."""

import sys
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from nnlib._support.paths import PACKAGE
from nnlib.exercises.attempt import attempt
from nnlib.exercises.declaration import Exercise, Function
from nnlib.exercises.inputs import Case
from nnlib.exercises.results import as_result, same

CHECKER = Path(__file__).parent


def is_borrowed(exercise: Exercise, answer: Any) -> bool:
    """Using the package for one step is fine. Here its function returns the whole result."""
    return callable(answer) and all(_passes_on(exercise, answer, c) for c in exercise.cases[-3:])


@cache
def _is_the_packages(file: str) -> bool:
    return Path(file).is_relative_to(PACKAGE) and Path(file).parent != CHECKER


def _passes_on(exercise: Exercise, answer: Function, case: Case) -> bool:
    returned, parts = [], len(exercise.parts)

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and _is_the_packages(frame.f_code.co_filename):
            returned.append(as_result(value, parts))

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        result = attempt(answer, case, parts).result
    finally:
        sys.setprofile(previous)
    return any(same(value, result, exercise.tolerance) for value in returned)
