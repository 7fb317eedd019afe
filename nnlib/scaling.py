"""Standardisation: each column to mean 0 and standard deviation 1, and back."""

from typing import NamedTuple

import numpy as np

from nnlib.validation import Array


class Scale(NamedTuple):
    mean: Array
    std: Array

    def apply(self, a: Array) -> Array:
        """Standardise. A column that was constant taught nothing, so it stays at 0."""
        centred = a - self.mean
        centred /= np.where(self.std > 0, self.std, np.inf)
        return centred

    def undo(self, a: Array) -> Array:
        return a * self.std + self.mean


def measure(a: Array, standardize: bool) -> Scale:
    """The scale of each column of `a`, or one that changes nothing."""
    if not standardize:
        return Scale(np.zeros(a.shape[1]), np.ones(a.shape[1]))
    # Measured from the first row in units of the spread, a constant column is exactly 0
    # and no square can overflow.
    average, offsets = np.full(len(a), 1 / len(a)).dot, a - a[0]
    spread = average(np.abs(offsets))
    offsets /= np.where(spread > 0, spread, 1)
    centre = average(offsets)
    offsets -= centre
    offsets *= offsets
    return Scale(a[0] + spread * centre, spread * np.sqrt(average(offsets)))
