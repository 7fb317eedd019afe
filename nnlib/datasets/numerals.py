"""Numbers as people write them: 1,234.5 or 1.234,5, with currency signs and in full width."""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from nnlib.validation import Array

UNIT = re.compile(r"[$€£¥₩₹円\\%]|USD|EUR|JPY|GBP|CHF")  # Shift_JIS keeps ¥ where ASCII has \
MINUS = str.maketrans(dict.fromkeys("−–‐▲△", "-") | {"’": "'"})


def _pattern(point: str, group: str) -> re.Pattern[str]:
    # Groups of three, or India's 1,23,456. A grouped number never starts with 0.
    whole = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:,\d\d)+[{group}]\d{{3}}|\d+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d+)?", re.A)


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
DIGITS = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def tidy(cell: str) -> str:
    """Drop currency and percent signs, and write any kind of negative with a leading minus."""
    text = UNIT.sub("", normalize("NFKC", cell)).translate(MINUS).strip().lstrip("'")
    return re.sub(
        r"^(?:\((.+)\)|-\s*(.+)|(.+)-)$", lambda m: "-" + m[m.lastindex or 0].strip(), text
    )


def witnesses(cells: Iterable[Any]) -> dict[str, str]:
    """A cell that can only have "." as its decimal mark, one that can only have ",", and under
    "?" one such as 1,234 that could have either."""
    found: dict[str, str] = {}
    for cell in cells:
        if isinstance(cell, str) and ("," in cell or "." in cell or not cell.isascii()):
            text = tidy(cell)
            marks = [mark for mark in ".," if PATTERNS[mark].fullmatch(text)]
            if marks and ("," in text or "." in text):
                found.setdefault(marks[0] if len(marks) == 1 else "?", cell.strip())
    return found


def shapes(cells: Sequence[Any]) -> list[str]:
    """One cell of each form, so that a long column can be judged by a few of its cells."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    forms = "\0".join(texts).encode().translate(bytes.maketrans(b"23456789", b"1" * 8))
    return list(dict(zip(forms.split(b"\0"), texts, strict=False)).values())


def parse(cells: Sequence[Any], decimal: str) -> Array:
    """The cells as floats, with NaN for whatever is not a number."""
    pattern, digits = PATTERNS[decimal], DIGITS[decimal]

    def number(cell: Any) -> float:
        if not isinstance(cell, str):
            return cell if type(cell) in (int, float) else np.nan
        text = cell if pattern.fullmatch(cell) else tidy(cell)
        return float(text.translate(digits)) if pattern.fullmatch(text) else np.nan

    forms = shapes(cells)
    plain = decimal == "." and all(pattern.fullmatch(f) and f == f.translate(digits) for f in forms)
    if plain and all(type(cell) is str for cell in cells):
        values = np.array(cells, dtype=float)
    else:
        values = pd.Series(cells, dtype=object).map(number).to_numpy(float)
    return np.where(np.isfinite(values), values, np.nan)
