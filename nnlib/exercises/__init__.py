"""Exercises that say what is wrong with an answer. docs/exercises.md shows how to add one."""

from typing import Any

from nnlib._support.language import _
from nnlib._support.validation import check_option
from nnlib.exercises import lessons  # noqa: F401 (importing it declares the course's exercises)
from nnlib.exercises.checker import Verdict, judge
from nnlib.exercises.declaration import EXERCISES, exercise
from nnlib.exercises.inputs import array, number, several, size
from nnlib.exercises.report import show_verdict

__all__ = [
    "EXERCISES",
    "Verdict",
    "array",
    "check",
    "diagnose",
    "exercise",
    "number",
    "several",
    "size",
]


def diagnose(name: str, answer: Any) -> Verdict:
    """Judge `answer`, a function or a hand-calculated value, for the exercise `name`."""
    check_option(_("The exercise"), name, EXERCISES)
    return judge(EXERCISES[name], answer)


def check(name: str, answer: Any, strict: bool = False) -> None:
    """Show the verdict. With `strict`, raise AssertionError unless the answer is right."""
    verdict = diagnose(name, answer)
    if strict and verdict.status != "right":
        raise AssertionError(verdict.message)
    show_verdict(verdict.status, verdict.message)
