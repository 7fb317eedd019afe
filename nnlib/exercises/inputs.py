"""The arguments that an answer is tried on: how they are declared, and how they are drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from nnlib._support.types import Array

Values = Callable[[Array], Any]  # turns numbers from about -8 to 8 into the kind that is wanted

# Sizes for an exercise's axes, in order of first mention. Unequal sizes expose a wrong axis.
# Equal ones let a transposed answer run, so that it can be recognised and not just fail.
UNEQUAL = [(3, 2, 4, 5), (4, 3, 2, 5), (2, 5, 3, 4), (5, 7, 4, 3), (7, 4, 6, 2), (37, 6, 11, 4)]
EQUAL = [(2, 2, 2, 2), (3, 3, 3, 3), (4, 4, 4, 4), (5, 5, 5, 5)]
ROUND_NUMBERS = [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0, 4.0]


class Input(NamedTuple):
    axes: tuple[str | int, ...]
    values: Values | None  # None is the axis's size itself
    members: dict[str, Input] | None = None  # of a list of arrays
    is_numeric: bool = True

    def draw(self, sizes: dict[str, int], rng: np.random.Generator, tidy: bool = False) -> Any:
        if self.members:
            return [member.draw(sizes, rng, tidy) for member in self.members.values()]
        shape = [sizes[axis] if isinstance(axis, str) else axis for axis in self.axes]
        if self.values is None:
            return shape[0]
        raw = rng.choice(ROUND_NUMBERS, size=shape) if tidy else rng.normal(0.5, 3, size=shape)
        if not self.is_numeric:
            return self.values(raw)
        drawn = np.asarray(self.values(raw))
        return drawn if shape else drawn.item()


def array(*axes: str | int, values: Values = np.asarray) -> Input:
    """An array. A named axis, such as "n" for samples or "m" for outputs, changes in size."""
    return Input(axes, values)


def number(values: Values = np.asarray) -> Input:
    return Input((), values)


def size(axis: str) -> Input:
    """The size of an axis, as a whole number."""
    return Input((axis,), None)


def several(**members: Input) -> Input:
    """A list of arrays, passed as one argument."""
    axes = tuple(axis for member in members.values() for axis in member.axes)
    return Input(axes, np.asarray, members)


def objects(*axes: str | int, made_by: Values) -> Input:
    """A list of objects that is made from an array. Each is shown as `str` gives it."""
    return Input(axes, made_by, is_numeric=False)


class Case(NamedTuple):
    sizes: dict[str, int]
    arguments: dict[str, Any]


def axis_names(inputs: dict[str, Any]) -> list[str]:
    axes = [axis for kind in inputs.values() if isinstance(kind, Input) for axis in kind.axes]
    return [axis for axis in dict.fromkeys(axes) if isinstance(axis, str)]


def draw_case(inputs: dict[str, Any], sizes: dict[str, int], seed: int, tidy: bool) -> Case:
    rng, arguments = np.random.default_rng(seed), dict(inputs)
    for name, kind in inputs.items():
        if isinstance(kind, Input):
            arguments[name] = kind.draw(sizes, rng, tidy)
    return Case(sizes, arguments)


def ordinary_cases(inputs: dict[str, Any]) -> Iterator[Case]:
    """The first two hold small round numbers, fit to be shown."""
    for seed, row in enumerate(UNEQUAL + EQUAL):
        sizes = dict(zip(axis_names(inputs), row, strict=False))
        yield draw_case(inputs, sizes, seed, tidy=seed < 2)


def single_entry_cases(inputs: dict[str, Any]) -> Iterator[Case]:
    """One case for each axis, in which that axis has a single entry."""
    sizes = dict(zip(axis_names(inputs), UNEQUAL[0], strict=False))
    for seed, axis in enumerate(sizes):
        yield draw_case(inputs, {**sizes, axis: 1}, seed, tidy=True)
