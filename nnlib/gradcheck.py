"""A gradient from function values alone, to test a derived one against."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib.language import _
from nnlib.validation import Array, as_numbers, check_positive


def numerical_grad(f: Callable[[Array], float], w: ArrayLike, h: float = 1e-5) -> Array:
    """Central differences of `f` at `w`. `f` gets a float copy, so `w` is left as it was.

    The step is `h`, or `h` times a thousandth of an entry larger than 1000, where a fixed
    step would drown in round-off.
    """
    check_positive("h", h)
    nudged = as_numbers(w, "w").copy()
    entries = nudged.reshape(-1)  # a view: writing here moves `nudged`
    slopes = []
    for k, value in enumerate(entries.tolist()):
        step = h * max(1.0, abs(value) / 1000)
        entries[k] = value + step
        above = 1.0 * f(nudged)  # a new number, even if f returns a view of its argument
        entries[k] = value - step
        slopes.append((above - f(nudged)) / (2 * step))
        entries[k] = value
    return np.array(slopes, dtype=float).reshape(nudged.shape)


def three_ways(formula: float, f: Callable[[Any], Any], w: ArrayLike, index: Any) -> None:
    """Print ∂f/∂w[index] by our `formula`, by SymPy and by a nudge, and whether they agree.

    `f` is also called on an array that holds a symbol, so it must use SymPy's functions.
    """
    import sympy

    values, symbol = as_numbers(w, "w"), sympy.Symbol("s")

    def along(entry: Any) -> Any:
        changed = values.astype(object)
        changed[index] = entry
        return f(changed)

    at = float(values[index])
    symbolic = float(sympy.diff(along(symbol), symbol).subs(symbol, at))
    nudged = numerical_grad(lambda v: float(along(v.item())), at).item()
    agree = np.allclose([formula, nudged], symbolic, rtol=1e-6, atol=1e-8)
    line = _(
        "formula {formula:z8.5f}   SymPy {symbolic:z8.5f}   nudge {nudged:z8.5f}",
        formula=formula,
        symbolic=symbolic,
        nudged=nudged,
    )
    print(line, " ", _("agree") if agree else _("DISAGREE"))
