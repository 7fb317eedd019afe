"""Numbers as people write them: 1,234.5 or 1.234,5, with a sign, a currency or a unit."""

import re
from typing import Any
from unicodedata import category, normalize

import numpy as np
import pandas as pd

# Full-width ASCII, minus signs and spaces. Not NFKC, which would turn 131² into 1312.
NARROW: dict[int, Any] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
NARROW |= str.maketrans("−–—‐▲△’￥\xa0\u2009\u202f\u3000\t", "------'¥     ")
CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₩₹\\]|USD|EUR|JPY|GBP|CHF|円")  # Shift_JIS has ¥ at \
PARTS = re.compile(r"(\D*?)([.,]?\d(?:[\d.,' ]*\d)?[.,]?(?:[eE][-+]?\d+)?)(\D{0,20})", re.ASCII)
SIGNS = {"#": 1, "+#": 1, "-#": -1, "#-": -1, "(#)": -1}
# Groups of three, or India's 1,23,456. A grouped number never starts with 0.
POINTED = re.compile(
    r"(?:[1-9]\d?\d?([, '])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}|\d*)(\.\d*)?([eE][-+]?\d+)?"
)
AS_POINTED = {".": {}, ",": str.maketrans(".,", ",.")}
AS_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def narrow(cells: Any) -> list[str]:
    text = "\0".join(cells).translate(NARROW).replace("m2", "m²").replace("m3", "m³")
    return text.split("\0")[: len(cells)]


def _form(cell: str) -> tuple[str, int, str, slice]:
    """The decimal marks that a cell could have, its sign and unit, and where its digits are."""
    match = PARTS.fullmatch(cell)
    before, digits, after = match.groups() if match else ("?", "", "")
    if digits.endswith((".", ",")):
        after = after.lstrip("-")  # 12,- is a whole amount
    unit = after.strip(" -)")
    signs = CURRENCY.sub("", before).lstrip("'") + "#" + after.replace(unit, "")
    sign = SIGNS.get(signs.replace(" ", ""))
    is_unit = not unit or unit[0].isalpha() or unit[0] in "%‰" or category(unit[0]) in ("Sc", "So")
    if not (match and sign and is_unit):
        return "", 0, "", slice(0)
    marks = "".join(mark for mark in ".," if POINTED.fullmatch(digits.translate(AS_POINTED[mark])))
    if marks and not re.search(r"[.,]\d", digits):
        marks = "any"
    unit = normalize("NFKC", "".join(CURRENCY.findall(before)) + unit).replace("\\", "¥")
    unit = re.sub(r"(?<=[a-z]{3})s$", "", unit)  # 1 year, 2 years
    return marks, sign, unit, slice(*match.span(2))


def numerals(text: pd.Series) -> pd.DataFrame:
    """The cells that are numbers. Their `marks` are ".", ",", ".," as in 1,234, or "any"."""
    cells = narrow(text)
    # Cells that differ only in their digits have one form, which is judged once.
    masked = "\0".join(cells).translate(str.maketrans("23456789", "11111111")).split("\0")
    codes, forms = pd.factorize(np.array(masked[: len(cells)], dtype=object))
    found = pd.DataFrame(map(_form, forms), columns=["marks", "sign", "unit", "span"], dtype=object)
    found = found.iloc[codes].set_index(text.index)
    found["digits"] = [cell[span] for cell, span in zip(cells, found["span"], strict=True)]
    return found[found["marks"] != ""]


def proven(found: pd.DataFrame) -> set[str]:
    """The decimal marks that some cell leaves in no doubt."""
    return set(found["marks"].unique()) & {".", ","}


def numbers(found: pd.DataFrame, mark: str) -> pd.Series:
    found = found[found["marks"].isin([mark, ".,", "any"])]
    digits = "\n".join(found["digits"].tolist()).translate(AS_PYTHON[mark]).splitlines()
    return found["sign"].astype(float) * np.array(digits, dtype=float)


def texts(cells: pd.Series) -> pd.Series:
    """The cells of a column that hold text."""
    cells = (cells.iloc[:0] if pd.api.types.is_numeric_dtype(cells) else cells).astype(object)
    return cells[cells.map(type).isin([str])]
