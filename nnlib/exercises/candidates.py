"""Wrong functions to compare an answer with: an exercise's own, and those any exercise invites."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from nnlib.exercises.declaration import Exercise, Function
from nnlib.exercises.inputs import Input
from nnlib.exercises.mistakes import FACTORS


class Candidate(NamedTuple):
    mistakes: tuple[str, ...]
    function: Function


def declared(exercise: Exercise, count: int, factors: int = 0) -> Iterator[Candidate]:
    """Every way to make `count` declared mistakes at once, of which `factors` or more are factors.

    Mistakes combine when they replace different steps of the right function.
    """
    if count == 1:
        for mistake, way in exercise.ways():
            yield Candidate((mistake,), exercise.following(way))
        return
    swaps = [(mistake, way) for mistake, way in exercise.ways() if isinstance(way, dict)]
    for group in combinations(swaps, count):
        mistakes = tuple(mistake for mistake, _way in group)
        if sum(mistake in FACTORS for mistake in mistakes) < factors:
            continue
        steps = {name: step for _mistake, way in group for name, step in way.items()}
        if len(steps) == sum(len(way) for _mistake, way in group):
            yield Candidate(tuple(dict.fromkeys(mistakes)), exercise.following(steps))


# For each axis, the entries that a mistake would keep
SELECTIONS: dict[str, dict[str, list[Any]]] = {
    "n": {
        "one_sample": [[0], [1], [-1]],
        "skipped_sample": [slice(1, None), slice(None, -1)],
        "hard_coded_size": [slice(2), slice(3), slice(4)],
    },
    "m": {
        "one_output": [[0], [-1]],
        "skipped_output": [slice(1, None), slice(None, -1)],
        "hard_coded_size": [slice(2), slice(3), slice(4)],
    },
}
AFTERTHOUGHTS: dict[str, list[Function]] = {
    "extra_sum": [np.sum, partial(np.sum, axis=0), partial(np.sum, axis=-1)],
    "absolute_value": [np.abs],
    "rounded": [np.trunc, *(partial(np.round, decimals=digits) for digits in range(6))],
}


def generic(exercise: Exercise) -> Iterator[Candidate]:
    """The right function with something done to its result, or with entries left out."""
    for mistake, afterthoughts in AFTERTHOUGHTS.items():
        for afterthought in afterthoughts:
            yield Candidate((mistake,), partial(_then, exercise, afterthought))
    for axis, selections in SELECTIONS.items():
        if axis not in exercise.cases[0].sizes:
            continue
        for mistake, choices in selections.items():
            for kept in choices:
                yield Candidate((mistake,), partial(_on_some, exercise, axis, kept))
    if {"n", "m"} <= exercise.cases[0].sizes.keys():
        both = "skipped_sample", "skipped_output"
        yield Candidate(both, partial(_without_last_entries, exercise))
    if "n" in exercise.cases[0].sizes:
        yield Candidate(("divided_in_loop",), partial(_divided_in_loop, exercise))
        for row in 0, -1:
            yield Candidate(("one_sample",), partial(_repeated, exercise, row))


def _then(exercise: Exercise, afterthought: Function, /, **arguments: Any) -> Any:
    result = exercise.right(**arguments)
    return [afterthought(part) for part in result] if exercise.parts else afterthought(result)


def _places(exercise: Exercise, axis: str) -> dict[str, int]:
    """The array arguments that have `axis`, and where they have it."""
    arrays = {name: kind for name, kind in exercise.inputs.items() if isinstance(kind, Input)}
    return {name: a.axes.index(axis) for name, a in arrays.items() if a.values and axis in a.axes}


def _on_some(exercise: Exercise, axis: str, kept: Any, /, **arguments: Any) -> Any:
    for name, place in _places(exercise, axis).items():
        entries = np.arange(arguments[name].shape[place])[kept]
        arguments[name] = arguments[name].take(entries, axis=place)
    return exercise.right(**arguments)


def _without_last_entries(exercise: Exercise, /, **arguments: Any) -> Any:
    for name, value in arguments.items():
        if isinstance(value, np.ndarray):
            arguments[name] = value[(slice(-1),) * value.ndim]
    return exercise.right(**arguments)


def _divided_in_loop(exercise: Exercise, /, **arguments: Any) -> Any:
    n = len(arguments[next(iter(_places(exercise, "n")))])
    total = 0
    for row in range(n):
        total = (total + _on_some(exercise, "n", [row], **arguments)) / n
    return total


def _repeated(exercise: Exercise, row: int, /, **arguments: Any) -> Any:
    """One sample's values stand in for all, in the first argument that has samples."""
    name = next(iter(_places(exercise, "n")))
    arguments[name] = np.broadcast_to(arguments[name][row], arguments[name].shape)
    return exercise.right(**arguments)
