"""How an exercise is declared, and the inputs that answers are tried on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

Function = Callable[..., Any]
Mistakes = dict[str, Function | list[Function]]

# Sizes for an exercise's axes, in order of first mention. Unequal sizes expose a wrong axis.
# Equal ones let a transposed answer run, so that it can be recognised and not just fail.
UNEQUAL = [(2, 3, 4, 5), (3, 4, 2, 5), (5, 2, 3, 4), (4, 7, 5, 3), (7, 5, 6, 2), (37, 6, 11, 4)]
EQUAL = [(2,) * 4, (3,) * 4, (4,) * 4]
KINDS: dict[str, Function] = {
    "": lambda a: a,
    "unit": lambda a: np.clip(a / 5, -0.95, 0.95),
    "rate": lambda a: np.clip(abs(a) / 10, 0.05, 0.4),
    "positive": lambda a: abs(a) + 0.5,
    "relu": lambda a: np.maximum(a, 0),
    "spread": lambda a: a + 10 * np.indices(a.shape)[0],
    "order": lambda a: np.roll(np.arange(len(a)), 1),
    "whole": lambda a: np.ceil(abs(a)).astype(int) + 1,
    "huge": lambda a: a + 1000 * np.sign(a) * (abs(a) > 4),
    "probability": lambda a: (abs(a) + 1) / (abs(a) + 1).sum(axis=1, keepdims=True),
    "onehot": lambda a: np.eye(a.shape[1])[a.argmax(axis=1)],
}


class Case(NamedTuple):
    sizes: dict[str, int]
    arguments: dict[str, Any]


@dataclass
class Exercise:
    """See "Add an exercise" in docs/authoring.md for the meaning of each field."""

    right: Function
    reread: str
    inputs: dict[str, Any]
    mistakes: Mistakes = field(default_factory=dict)
    factors: str = ""
    by_hand: dict[str, Any] | None = None
    parts: tuple[str, ...] = ()
    observe: Function | None = None
    probes: dict[str, Function] = field(default_factory=dict)

    @cached_property
    def axes(self) -> dict[str, str]:
        """The axis letters of each generated argument."""
        return {k: v.partition(":")[0] for k, v in self.inputs.items() if isinstance(v, str)}

    @cached_property
    def cases(self) -> list[Case]:
        """Seeded inputs. The first few hold small round numbers, fit to be shown."""
        rng = np.random.default_rng(7)
        letters = dict.fromkeys(filter(str.isalpha, "".join(self.axes.values())))
        cases = []
        for number, row in enumerate(UNEQUAL + EQUAL):
            sizes = dict(zip(letters, row, strict=False))
            arguments = dict(self.inputs)
            for name, axes in self.axes.items():
                shape, kind = [sizes.get(a, 1) for a in axes], self.inputs[name].partition(":")[2]
                if kind == "size":
                    arguments[name] = shape[0]
                    continue
                if number < 2:
                    values = rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0, 4.0], size=shape)
                else:
                    values = rng.normal(0.5, 3, size=shape)
                values = KINDS[kind](values)
                arguments[name] = values if shape else values.item()
            cases.append(Case(sizes, arguments))
        return cases


EXERCISES: dict[str, Exercise] = {}


def exercise(name: str, reread: str, right: Function, inputs: dict[str, Any], **more: Any) -> None:
    """Declare an exercise. A keyword that is not a field of `Exercise` names a mistake."""
    options = {key: more.pop(key) for key in Exercise.__dataclass_fields__ if key in more}
    EXERCISES[name] = Exercise(right, reread, inputs, more, **options)
