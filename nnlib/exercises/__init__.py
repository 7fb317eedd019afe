"""Exercises that say what is wrong with an answer. docs/exercises.md shows how to add one."""

from typing import Any

from nnlib._support.console import running_shell
from nnlib._support.language import _, speaking
from nnlib._support.validation import check_option
from nnlib.exercises import lessons  # noqa: F401 (importing it declares the course's exercises)
from nnlib.exercises.borrowing import is_borrowed
from nnlib.exercises.checker import judge
from nnlib.exercises.declaration import EXERCISES, exercise
from nnlib.exercises.inputs import array, number, several, size
from nnlib.exercises.mistakes import MESSAGES
from nnlib.exercises.report import show_verdict
from nnlib.exercises.results import Verdict

__all__ = [
    "EXERCISES",
    "Verdict",
    "array",
    "check",
    "diagnose",
    "exercise",
    "mark",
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
    fails = strict and verdict.status != "right"
    if running_shell() or not fails:  # a class report reads the verdict from the notebook
        show_verdict(name, verdict)
    if fails:
        raise AssertionError(verdict.message)


def mark(name: str, answer: Any, language: str = "en") -> None:
    """For homework: show the verdict, and raise AssertionError unless it earns its point."""
    with speaking(language):
        verdict = diagnose(name, answer)
        if verdict.status == "right" and is_borrowed(EXERCISES[name], answer):
            verdict = Verdict("wrong", "borrowed", _(MESSAGES["borrowed"]))
        show_verdict(name, verdict)
        if verdict.status != "right":
            raise AssertionError(_("This answer does not earn its point yet."))
