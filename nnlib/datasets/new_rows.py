"""Rows that a reader types, put on the same footing as the rows of their file."""

from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nnlib._support.column import Column
from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.datasets.reader import dates
from nnlib.datasets.reader.columns import word
from nnlib.datasets.reader.numerals import numbers, numerals
from nnlib.datasets.reader.problems import TableError, listed, stop


def read_rows(rows: Any, columns: list[Column]) -> Array:
    """Typed numbers, words and dates as a 2-D float array, coded as `columns` are."""
    rows = list(rows) if np.iterable(rows) and not isinstance(rows, str) else [rows]
    if all(np.ndim(np.array(row, dtype=object)) == 0 for row in rows):  # no inner brackets
        rows = [[cell] for cell in rows] if len(columns) == 1 else [rows]
    for number, row in enumerate(rows, 1):
        if np.array(row, dtype=object).shape != (len(columns),):
            message = _("New row {number}, {row}, needs one value for each of {names}.")
            raise stop(message, number=number, row=row, names=[c.name for c in columns])
    return np.array([list(map(_value, row, columns)) for row in rows])


def _value(cell: Any, column: Column) -> float:
    if column.kind == "category":
        words = [word(category) for category in column.categories]
        if word(cell) in words:
            return float(words.index(word(cell)))
        message = _("{name!r} has no category {cell!r}. It has: {words}")
        raise stop(message, name=column.name, cell=cell, words=listed(column.categories))
    with suppress(TableError):
        for value in _readings(cell, column):
            if np.isfinite(value):
                return float(value)
    example = {"date": "2024-03-31", "duration": "1:23:45"}.get(column.kind, 12.5)
    message = _("{cell!r} cannot be read as a value of {name!r}. Write it like {example!r}.")
    raise stop(message, cell=cell, name=column.name, example=example)


def _readings(cell: Any, column: Column) -> Any:
    text = pd.Series([str(cell)], dtype=object)
    if column.kind == "date":
        return dates.days(text, column.name, column.style)[0]
    if isinstance(cell, Real):
        return [cell]
    if column.kind == "duration":
        return dates.seconds(text, column.name, column.style)
    found = numerals(text)
    return numbers(found[found["unit"].isin(["", column.unit])], column.style or ".")
