"""How an exercise is declared. docs/exercises.md explains each argument."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from nnlib.exercises.inputs import UNEQUAL, Case, axis_names, ordinary_cases, single_entry_cases
from nnlib.exercises.mistakes import MESSAGES
from nnlib.exercises.results import Result, as_result, same

Function = Callable[..., Any]
Way = Function | dict[str, Any]  # a wrong function, or the steps of the right one to replace
Mistakes = dict[str, Any]  # for each mistake's id, a way of making it or a list of ways


@dataclass(kw_only=True)
class Exercise:
    right: Function
    inputs: dict[str, Any]
    reread: str = ""
    mistakes: Mistakes = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)
    by_hand: dict[str, Any] | None = None
    labels: dict[str, str] = field(default_factory=dict)
    parts: tuple[str, ...] = ()
    boundaries: list[dict[str, Any]] = field(default_factory=list)
    conditions: dict[str, Callable[[Any], Any]] = field(default_factory=dict)
    float_arrays: bool = False
    helpers: dict[str, str] = field(default_factory=dict)
    tolerance: float = 1e-6  # of the largest entry; passes float32 and finite differences

    @cached_property
    def cases(self) -> list[Case]:
        """The inputs on which mistakes are told apart."""
        return self._answerable(ordinary_cases(self.inputs))

    @cached_property
    def boundary_cases(self) -> list[Case]:
        """Inputs at the edge of the question, which a right answer must also pass."""
        declared = [Case({}, {**self.inputs, **arguments}) for arguments in self.boundaries]
        return declared + self._answerable(single_entry_cases(self.inputs))

    def _answerable(self, cases: Iterator[Case]) -> list[Case]:
        """Leave out the cases that have no finite answer, such as the spread of one sample."""
        results = [(case, self.run(self.right, case)) for case in cases]
        return [case for case, result in results if result and all(map(_finite, result))]

    def run(self, function: Function, case: Case) -> Result | None:
        """What one of the exercise's own functions gives, or None if it cannot run there."""
        try:
            with np.errstate(all="ignore"):
                return as_result(function(**case.arguments), len(self.parts))
        except Exception:
            return None

    def ways(self) -> Iterator[tuple[str, Way]]:
        for mistake, ways in self.mistakes.items():
            for way in ways if isinstance(ways, list) else [ways]:
                yield mistake, way

    def following(self, way: Way) -> Function:
        return partial(self.right, **way) if isinstance(way, dict) else way


def _finite(part: Any) -> bool:
    return bool(np.isfinite(part).all())


EXERCISES: dict[str, Exercise] = {}


def exercise(name: str, *, replace: bool = False, **fields: Any) -> None:
    """Declare an exercise. A faulty declaration is refused now, and not when a student meets it."""
    if name in EXERCISES and not replace:
        raise ValueError(f"Exercise {name!r} exists. Choose another name, or pass replace=True.")
    declared = Exercise(**fields)
    fault = next(_faults(declared), None)
    if fault:
        raise ValueError(f"Exercise {name!r}: {fault}")
    EXERCISES[name] = declared


def _faults(declared: Exercise) -> Iterator[str]:
    names = list(declared.inputs)
    if list(inspect.signature(declared.right).parameters)[: len(names)] != names:
        yield f"`right` must take the inputs {names}, under those names and in that order."
    if len(axis_names(declared.inputs)) > len(UNEQUAL[0]):
        yield f"it may name {len(UNEQUAL[0])} axes at most."
    for name in declared.labels.keys() - set(names):
        yield f"the label {name!r} names no input."
    for other in declared.helpers.values():
        if other not in EXERCISES:
            yield f"the helper {other!r} is not a declared exercise."
    for mistake in [*declared.mistakes, *declared.conditions]:
        if mistake not in MESSAGES and mistake not in declared.messages:
            yield f"the mistake {mistake!r} has no message. Respell it, or add to `messages`."
    for mistake in declared.messages:
        if mistake not in (*MESSAGES, *declared.mistakes, *declared.conditions):
            yield f"the message {mistake!r} belongs to no mistake."
    given = [declared.by_hand] if declared.by_hand else declared.boundaries
    for arguments in [next(ordinary_cases(declared.inputs)).arguments, *given]:
        with np.errstate(all="ignore"):  # an error in `right` is shown as it is
            value = declared.right(**{**declared.inputs, **arguments})
        if as_result(value, len(declared.parts)) is None:
            yield "`right` must return numbers, or with `parts` a tuple with one entry for each."
    if len(declared.cases) < 3:
        yield "`right` gives no finite result on most inputs. Narrow them with `values`."
    yield from _idle_mistakes(declared)


def _idle_mistakes(declared: Exercise) -> Iterator[str]:
    cases = [Case({}, declared.by_hand)] if declared.by_hand else []
    cases = cases or declared.cases + declared.boundary_cases
    expected = [declared.run(declared.right, case) for case in cases]
    for mistake, way in declared.ways():
        results = (declared.run(declared.following(way), case) for case in cases)
        if not any(
            result and not same(result, right, declared.tolerance)
            for result, right in zip(results, expected, strict=True)
        ):
            yield f"a way of making {mistake!r} never runs, or always gives the right answer."
