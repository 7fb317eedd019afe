"""What a column holds: numbers, dates, durations or categories."""

import re
from typing import Any

import pandas as pd

from nnlib._support.column import Kind
from nnlib._support.language import _
from nnlib.datasets.reader import dates
from nnlib.datasets.reader.numerals import CURRENCY, numerals, proven, texts
from nnlib.datasets.reader.problems import line_numbers, listed, stop
from nnlib.datasets.reader.sheets import key, label
from nnlib.datasets.reader.workbooks import UNCALCULATED

MONTH = r"(0[1-9]|1[0-2])\.(19|20)\d\d"  # the one kind of date that is also a number
MISSING = {"", "-", "–", "—", ".", "..", "...", "?", "na", "n/a", "n.a.", "nan", "null"}
MISSING |= {"div/0!", "value!", "ref!", "name?", "num!", "null!"}  # `key` drops the #


def word(cell: Any) -> str:
    """A category without its case, unless it is as short as Aa, where case may be the point."""
    return key(cell).rstrip(".。") if len(label(cell)) > 2 else label(cell)


def kind_of(name: str, cells: pd.Series) -> Kind:
    text = texts(cells)
    if text.empty:
        return "number"
    for line in text.index[text == UNCALCULATED][:1]:
        message = _(
            "The formula in {name!r}, line {line}, was never calculated. Open the workbook, "
            "recalculate it and save it."
        )
        raise stop(message, name=name, line=line)
    filled = cells.dropna()
    filled = filled.iloc[:: len(filled) // 500 + 1]
    text = texts(filled)
    if len(text) == len(filled) > 0 and text.str.fullmatch(MONTH).all():
        return "date"
    counts: dict[Kind, int] = {
        "number": len(numerals(text)) + len(filled) - len(text),
        "date": len(dates.date_fields(text)),
        "duration": len(dates.seconds(text, name, "m:s")),
    }
    kind = max(counts, key=counts.__getitem__)
    words = [cell for cell in map(key, text) if cell not in MISSING]
    if words and not counts[kind]:
        kind = "category"  # unless they are numbers in a strange spelling, which rarely repeat
        unclear = 2 * len({cell for cell in words if re.match(r"\W*\d", cell)}) > len(words)
    else:
        words = [cell for cell in words if not re.search(r"\d", cell)]
        unclear = len(words) > counts[kind] and len(set(words)) > 2
    if unclear:
        message = _(
            "{name!r} holds {cells} from line {line} on. Write plain numbers there or, if these "
            "are categories, pass categories=[{name!r}]."
        )
        raise stop(message, name=name, cells=listed(text.unique()[:4]), line=text.index[0])
    return kind


def decimal_mark(name: str, found: pd.DataFrame, elsewhere: set[str], custom: bool) -> str:
    """By a column's own cells; failing that by the other columns, or the custom of CSV."""
    marks, doubtful = proven(found), found[found["marks"] == ".,"]
    if not marks and len(doubtful):
        pointed = "." in doubtful["digits"].iloc[0]
        marks = elsewhere
        if custom and not (pointed and (found["marks"] == "any").any()):  # as in 1.250 and 950
            marks = marks | {"."}
        if marks == {"." if pointed else ","} and CURRENCY.search(doubtful["unit"].iloc[0]):
            marks = set()  # money seldom has three decimals
    if len(marks) != 1 and (found["marks"] != "any").any():
        examples = found[found["marks"] != "any"].drop_duplicates("marks")["digits"]
        message = _(
            "The decimal mark of {name!r} could be a point or a comma: it holds {cells} (line "
            '{lines}). Pass decimal="." or decimal=",".'
        )
        raise stop(message, name=name, cells=list(examples), lines=line_numbers(examples.index))
    return min(marks, default=".")


def one_unit(name: str, units: pd.Series) -> str:
    """Spreadsheets leave a currency off some rows, so only that may be missing from a cell."""
    found = list(units.value_counts().index)
    written = [unit for unit in found if unit]
    if len(found) > 1 and not (len(written) == 1 and CURRENCY.fullmatch(written[0])):
        odd = units.index[units != found[0]]
        message = _(
            "{name!r} mixes the units {units}: see line {lines}. Write one unit, or pass "
            "skip_lines=[{skip}], or for categories pass categories=[{name!r}]."
        )
        raise stop(message, name=name, units=found[:6], lines=line_numbers(odd), skip=listed(odd))
    return "".join(written)


def coded(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """A code for each category, and the categories as first written, in sorted order."""
    cells = cells.dropna()
    words = {cell: word(cell) for cell in cells.unique() if key(cell) not in MISSING}
    spellings = {plain: label(cell) for cell, plain in reversed(words.items())}
    codes = {plain: k for k, plain in enumerate(sorted(spellings))}
    values = cells.map({cell: codes[plain] for cell, plain in words.items()}).astype(float)
    return values, [spellings[plain] for plain in codes]
