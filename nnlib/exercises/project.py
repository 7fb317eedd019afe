"""For lessons whose later cells run on the student's own functions."""

from typing import Any

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.exercises import EXERCISES, diagnose

STAGES = ["first_weights", "forward", "backward", "measure", "train", "fit_and_predict"]  # of 14


def ready(*functions: Any) -> bool:
    """Whether these, the first stages in order, are all right. If not, say which to work on."""
    for number, (stage, function) in enumerate(zip(STAGES, functions, strict=False), 1):
        if diagnose(f"project_{stage}", function).status != "right":
            say(
                _(
                    "This cell waits for stage {number}. Run it again when that passes.",
                    number=number,
                )
            )
            return False
    return True


def yours_or_ours(name: str, function: Any) -> Any:
    """The student's function if it passes the exercise `name`, and until then a right one."""
    if diagnose(name, function).status == "right":
        return function
    say(_("A stand-in does the work of {name}. Run this cell again when yours passes.", name=name))
    return EXERCISES[name].right
