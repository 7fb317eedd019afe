"""An answer's attempts at all of an exercise's inputs, beside the right results."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nnlib.exercises.attempt import Attempt, TooSlow, attempt
from nnlib.exercises.declaration import Exercise, Function
from nnlib.exercises.inputs import Case
from nnlib.exercises.results import Result, same


class Finding(NamedTuple):
    """A confirmed mistake, and the values for its message's placeholders."""

    mistake: str
    values: dict[str, Any] | None = None


Findings = list[Finding]


class Trial:
    def __init__(self, exercise: Exercise, answer: Function) -> None:
        self.exercise, self.answer = exercise, answer
        self.attempts: list[Attempt] = []
        for case in exercise.cases + exercise.boundary_cases:
            self.attempts.append(self.call(answer, case))
            if isinstance(self.attempts[-1].error, TooSlow):
                break
        self.failures = [tried for tried in self.attempts if not self.passes(tried)]
        # Axes of size 1 broadcast with anything, so they would blur the picture of a mistake.
        self.ordinary = self.attempts[: len(exercise.cases)]
        self.only_at_boundary = all(map(self.passes, self.ordinary))
        self.evidence = self.attempts if self.only_at_boundary else self.ordinary
        self.results = [(a.case, a.result) for a in self.evidence if a.result is not None]

    @property
    def is_featureless(self) -> bool:
        """Whether the results hold one number at most, such as 0, as those of many mistakes do."""
        parts = [part for _case, result in self.results for part in result]
        return len({number for part in parts for number in part[np.isfinite(part)]}) <= 1

    def call(self, function: Function, case: Case, seconds: float | None = None) -> Attempt:
        return attempt(function, case, len(self.exercise.parts), seconds)

    def expected(self, case: Case) -> Result:
        result = self.exercise.run(self.exercise.right, case)
        assert result is not None  # the declaration was checked
        return result

    def same(self, a: Result | None, b: Result | None) -> bool:
        return same(a, b, self.exercise.tolerance)

    def passes(self, tried: Attempt) -> bool:
        if tried.result is None or tried.changed or self.lacks_floats(tried):
            return False
        expected = self.expected(tried.case)
        if not self.exercise.conditions:
            return self.same(tried.result, expected)
        shapes_match = [a.shape for a in tried.result] == [a.shape for a in expected]
        return shapes_match and all(met(*tried.result) for met in self.exercise.conditions.values())

    def lacks_floats(self, tried: Attempt) -> bool:
        """Whether float arrays are required, and the right numbers come in some other form."""
        if tried.result is None or not self.exercise.float_arrays:
            return False
        values = tried.value if self.exercise.parts else [tried.value]
        return not all(isinstance(a, np.ndarray) and a.dtype.kind == "f" for a in values)

    def always(self, holds: Callable[[Result, Result], Any]) -> bool:
        """Whether every ordinary input gave a result, and `holds(yours, expected)` for each."""
        return all(a.result and holds(a.result, self.expected(a.case)) for a in self.ordinary)
