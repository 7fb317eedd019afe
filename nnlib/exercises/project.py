"""The stages of lesson 14, each of which builds on those before it."""

from typing import Any

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.exercises import diagnose

STAGES = ["first_weights", "forward", "backward", "measure", "train", "fit_and_predict"]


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
