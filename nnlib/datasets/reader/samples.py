"""From the cells of the named columns to one row of floats for each sample."""

from typing import Any

import numpy as np
import pandas as pd

from nnlib._support.column import Column
from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.datasets.reader import dates
from nnlib.datasets.reader.audit import Audit
from nnlib.datasets.reader.columns import coded, decimal_mark, one_unit
from nnlib.datasets.reader.numerals import numbers, numerals, proven, texts
from nnlib.datasets.reader.problems import TableError, listed


def samples(columns: list[Column], places: list[int], audit: Audit) -> Array:
    """Also fills in each column's style, unit and categories."""
    cells = [audit.cells[place] for place in places]
    counted = [k for k, column in enumerate(columns) if column.kind == "number"]
    found = {k: numerals(text) for k in counted if len(text := texts(cells[k]))}
    _choose_marks(columns, cells, found, audit)
    values = pd.DataFrame({k: _parse(c, cells[k], found.get(k)) for k, c in enumerate(columns)})
    measured = [k for k, column in enumerate(columns) if column.kind != "category"]
    audit.check_one_table([places[k] for k in measured], values[measured])
    for k, column in enumerate(columns):
        audit.leave_out_unread(column.name, cells[k][values[k].isna()])
    audit.leave_out_unlabelled_totals([places[k] for k in counted], values[counted])
    for k in counted:
        audit.leave_out_codes(columns[k].name, values[k])
    if audit.lines.empty:
        message = _("No row has a value in each of {names}.", names=[c.name for c in columns])
        raise TableError("\n".join([message, *audit.notes]))
    values = values.loc[audit.lines]
    for k, column in enumerate(columns):
        if column.kind == "category":
            values[k], column.categories = coded(cells[k].loc[audit.lines])
            note = _("{name!r} holds categories, numbered from 0: {words}")
            audit.notes.append(note.format(name=column.name, words=listed(column.categories)))
        elif k in found:
            column.unit = one_unit(column.name, found[k]["unit"].reindex(audit.lines).fillna(""))
    return values.to_numpy()


def _choose_marks(columns: list[Column], cells: list[Any], found: Any, audit: Audit) -> None:
    """A column that was not asked for may hold anything, so it can only raise a doubt."""
    sheet = audit.sheet
    elsewhere = set[str]().union(*map(proven, found.values()))
    if sheet.mark and any(own.dtype.kind == "f" for own in cells):
        elsewhere.add(sheet.mark)
    for k, own in found.items():
        if columns[k].style:
            continue
        top = texts(pd.Series(audit.cells.head(200).to_numpy().ravel()))
        custom = sheet.separator == "," and "," not in proven(numerals(top))
        columns[k].style = mark = decimal_mark(columns[k].name, own, elsewhere, custom)
        doubtful = own["digits"][own["marks"] == ".,"]
        if len(doubtful) and not proven(own) and mark not in doubtful.iloc[0]:
            note = _("In {name!r}, marks such as that in {cell} were read as thousands separators")
            audit.notes.append(note.format(name=columns[k].name, cell=doubtful.iloc[0]))


def _parse(column: Column, cells: pd.Series, found: pd.DataFrame | None) -> pd.Series:
    """The cells as floats, with NaN where one is not of the column's kind."""
    text = texts(cells)
    if column.kind == "category":
        values = coded(cells)[0]
    elif column.kind == "date":
        values, column.style = dates.days(text, column.name, column.style)
    elif column.kind == "duration":
        values = dates.seconds(text, column.name, column.style)
    elif found is None:
        values = pd.to_numeric(cells, errors="coerce").astype(float)
    else:
        values = pd.to_numeric(cells.drop(text.index), errors="coerce").astype(float)
        values = numbers(found, column.style or ".").combine_first(values)
    return values[np.isfinite(values)].reindex(cells.index)
