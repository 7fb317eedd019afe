"""What a function returned, as arrays that can be compared, and the verdict on it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from nnlib._support.types import Array

Result = list[Array]  # one array for each value returned


@dataclass(frozen=True)
class Verdict:
    status: Literal["right", "wrong", "unattempted"]
    mistake: str | None
    message: str


def as_result(value: Any, parts: int) -> Result | None:
    """None unless `value` is numbers or, where `parts` is not 0, a sequence of that many values."""
    if parts and not (isinstance(value, tuple | list) and len(value) == parts):
        return None
    try:
        arrays = [np.array(part) for part in (value if parts else [value])]
        if all(map(_holds_numbers, arrays)):
            return [array.astype(float) for array in arrays]
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def _holds_numbers(array: np.ndarray) -> bool:
    if array.dtype.kind == "O":  # such as fractions, or SymPy's numbers
        return all(hasattr(entry, "__float__") for entry in array.flat)
    return array.dtype.kind in "biuf"


def equal(a: Array, b: Array, tolerance: float) -> bool:
    """Whether the shapes match, and no entry is off by more than `tolerance` of b's largest."""
    if a.shape != b.shape:
        return False
    slack = tolerance * np.abs(b[np.isfinite(b)]).max(initial=1e-6)
    with np.errstate(invalid="ignore"):
        return bool(((np.abs(a - b) <= slack) | (a == b) | (np.isnan(a) & np.isnan(b))).all())


def same(a: Result | None, b: Result | None, tolerance: float) -> bool:
    if a is None or b is None:
        return False
    return all(equal(one, other, tolerance) for one, other in zip(a, b, strict=True))
