"""CSV and TSV. pandas reads a column as numbers only where they can mean nothing else."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, StringIO, TextIOWrapper
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from nnlib._support.language import _
from nnlib.datasets.reader.problems import stop

ASCII_AND_SIGNS = bytes(range(128)) + "£¥°±²³µ½".encode("cp1252")  # or kana, in Shift_JIS
# Not 1.234, which may be thousands, nor 01.2024, which is a month
SURELY_POINTED = re.compile(r"-?(0\.\d+|\d*\.(?!\d{3}$|(19|20)\d\d$)\d+)(e[-+]?\d+)?", re.I)


def _encoding(data: bytes, names: list[str]) -> str:
    # Digits give a detector little to go on. The names, and Shift_JIS's digits and kana, narrow it.
    top, legacy = data[:200_000].lower(), ["cp932", "cp1252"]
    if not data.translate(None, ASCII_AND_SIGNS):
        legacy = ["cp1252"]
    likely = [e for e in legacy if all(n.encode(e, "replace").lower() in top for n in names)]
    legacy = (likely or legacy)[: 1 if any(byte in data for byte in b"\x82\x83\x87") else 2]
    allowed = ["utf-16", "utf-16-le", "utf-16-be"] if b"\0" in top else ["utf-8", *legacy]
    # The threshold rejects text that does not look like prose, so it is switched off.
    found = [match.encoding for match in from_bytes(data, cp_isolation=allowed, threshold=inf)]
    return "utf_8" if "utf_8" in found else found[0]


def decode(path: Path, names: list[str], encoding: str | None) -> str:
    data = path.read_bytes()
    with suppress(UnicodeError, LookupError):
        text = TextIOWrapper(BytesIO(data), encoding or _encoding(data, names)).read()
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\n") + "\n"
    message = _("{name} is not text in a known encoding. Save it as CSV UTF-8, or pass encoding=.")
    raise stop(message, name=path.name)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """The last record is empty, unless a quote is left open."""
    try:
        yield from csv.reader(StringIO(text + "\n"), delimiter=separator, skipinitialspace=True)
    except csv.Error:  # the cell outgrew the csv module's limit
        yield [""]


def _height(record: list[str]) -> int:
    return 1 + "".join(record).count("\n")


def tops(text: str, count: int) -> dict[str, list[list[str]]]:
    """The first rows, split at each separator that the file might use."""
    top = "\n".join(text.split("\n", count)[:count])
    return {mark: list(islice(_records(top, mark), count)) for mark in ",;\t|" if mark in top}


def _first_lines(body: str, separator: str, width: int, line: int) -> list[int]:
    """Where each record starts, when quoted cells span lines. Such a cell may have eaten rows."""
    # Prose has a space and a word after its commas, and a row of the table mostly has not.
    row = re.compile(rf"\n(?:[^\n\{separator}]*\{separator}(?! [^\d-])){{{max(width - 2, 1)}}}")
    records, lines = list(_records(body, separator)), []
    for record in records:
        if record and (record is records[-1] or any(map(row.search, record))):
            raise stop(_('A quote (") on line {line} is never closed.'), line=line)
        lines.append(line)
        line += _height(record)
    return lines[:-1]


def grid(text: str, separator: str, mark: str, above: list[list[str]]) -> pd.DataFrame:
    """The cells below the rows `above`. Two spare columns catch a row that is too long."""
    skipped, width = sum(map(_height, above)), len(above[-1])
    body = text.split("\n", skipped)[-1]
    data = (separator * (width + 1) + "\n" + body).encode()

    def read(places: Any, **options: Any) -> pd.DataFrame:
        options |= {"sep": separator, "header": 0, "names": range(width + 2), "usecols": places}
        options |= {
            "keep_default_na": False,
            "na_values": [""],
            "low_memory": False,
            "decimal": mark,
        }
        return pd.read_csv(BytesIO(data), skip_blank_lines=False, skipinitialspace=True, **options)

    lines: Any = range(skipped + 1, skipped + 1 + body.count("\n"))
    try:
        cells, top = read(range(width + 2)), read(range(width), dtype=object, nrows=1000)
    except pd.errors.ParserError as error:
        _first_lines(body, separator, width, skipped + 1)
        raise stop(str(error)) from None
    doubtful = [k for k in range(width) if not _is_settled(cells[k], top[k].dropna(), mark)]
    if doubtful:
        cells[doubtful] = read(doubtful, dtype=object)
    if len(cells) != len(lines):
        lines = _first_lines(body, separator, width, skipped + 1)
    return cells.set_axis(lines)


def _is_settled(cells: pd.Series, top: pd.Series, mark: str) -> bool:
    if cells.dtype.kind == "f":
        return any(SURELY_POINTED.fullmatch(cell.replace(mark, ".")) for cell in top)
    return cells.dtype.kind == "i" or isinstance(cells.dtype, pd.StringDtype)
