"""Call a student's function once, and come back whatever it does."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np

from nnlib.exercises.inputs import Case
from nnlib.exercises.results import Result, as_result

TIME_LIMIT = 5.0  # seconds for one call
MOST_PRINTED = 2000  # characters


class TooSlow(BaseException):
    """Not an Exception, so that an answer's own `except Exception` lets it through."""


@dataclass
class Attempt:
    case: Case
    value: Any = None
    result: Result | None = None  # the value as arrays, if it has the form that is asked for
    error: BaseException | None = None
    changed: tuple[str, Any] | None = None  # an argument that was written to, and its new value
    printed: str = ""


class FirstPage(StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Look at the clock before each line. Unlike a signal, this works on every platform."""
    deadline, previous = time.monotonic() + seconds, sys.gettrace()

    def watch(*_event: Any) -> Any:
        if time.monotonic() > deadline:
            raise TooSlow
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(previous)


def attempt(
    answer: Callable[..., Any], case: Case, parts: int, seconds: float | None = None
) -> Attempt:
    """Call the answer on copies of the arguments, by position: it may name them as it likes."""
    copies = deepcopy(case.arguments)
    tried, page = Attempt(case), FirstPage()
    try:
        with redirect_stdout(page), redirect_stderr(page), _time_limit(seconds or TIME_LIMIT):
            tried.value = answer(*copies.values())
        tried.result = as_result(tried.value, parts)
    except (Exception, SystemExit, TooSlow) as error:
        tried.error = error
    tried.printed = page.getvalue()
    for name, before in case.arguments.items():
        if isinstance(before, np.ndarray | list) and not _unchanged(before, copies[name]):
            tried.changed = name, copies[name]
    return tried


def _unchanged(before: Any, after: Any) -> bool:
    """Nudging an entry and nudging it back may leave round-off."""
    if isinstance(before, list):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if not isinstance(before, np.ndarray):
        return bool(before == after)
    return before.shape == np.shape(after) and bool(np.all(np.abs(after - 1.0 * before) <= 1e-11))
