"""A workbook's sheets as rows of cells: floats, and everything else as text."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineWorkbook

from nnlib._support.language import _
from nnlib._support.validation import check_option
from nnlib.datasets.reader.problems import check_size, stop

SUFFIXES = ".xlsx", ".xlsm", ".xls", ".ods"
UNPACKED_LIMIT_MB = 250
UNCALCULATED = "=?"  # stands in for the value of a formula that was never calculated
FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
ZERO_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><f[^<]*(?:</f>)?<v ?/?>0?<')
FAR_IN_ODS = re.compile(rb'rows-repeated="(\d{6,})"(?:(?!</table:table>).)*?value-type', re.S)


def read_sheets(path: Path, sheet: str | None) -> dict[str, list[list[Any]]]:
    try:
        uncalculated = _inspect(path, sheet) if is_zipfile(path) else {}
        with CalamineWorkbook.from_path(path) as book:
            if sheet is not None:
                check_option("sheet", sheet, book.sheet_names)
            sheets = {}
            for name in book.sheet_names if sheet is None else [sheet]:
                page = book.get_sheet_by_name(name, load_merged_cells=False)
                rows = page.to_python(skip_empty_area=False, preserve_errors=True)
                sheets[name] = [[c if type(c) is float else _text(c) for c in row] for row in rows]
                for letters, line in uncalculated.get(name, []):
                    for row in sheets[name][int(line) - 1 : int(line)]:
                        row += [""] * (_column(letters) - len(row))
                        row[_column(letters) - 1] = UNCALCULATED
            return sheets
    except (CalamineError, OverflowError, BadZipFile, ElementTree.ParseError, KeyError) as error:
        text = _("{name} is not a readable workbook: {error}")
        raise stop(text, name=path.name, error=error) from None


def _text(cell: Any) -> str:
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(getattr(cell, "value", cell)).strip()  # an error such as #N/A has a value


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _inspect(path: Path, sheet: str | None) -> dict[str, list[Any]]:
    """What calamine does not tell: a stray cell that would fill memory, and stale formulas."""
    stray = _("A cell on line {line} lies far from the rest of {name}. Delete it.")
    with ZipFile(path) as archive:
        check_size(path, sum(part.file_size for part in archive.filelist), UNPACKED_LIMIT_MB)
        if "content.xml" in archive.namelist():
            if far := FAR_IN_ODS.search(archive.read("content.xml")):
                raise stop(stray, line=f"> {int(far[1])}", name=path.name)
            return {}
        book, uncalculated = archive.read("xl/workbook.xml"), {}
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.attrib["Id"]: link.attrib["Target"].split("xl/")[-1] for link in links}
        for page in ElementTree.fromstring(book).iterfind(".//{*}sheet"):
            if sheet in (None, page.attrib["name"]):
                (link,) = (value for name, value in page.items() if name.endswith("}id"))
                xml = archive.read(f"xl/{parts[link]}")
                cells = FILLED.findall(xml) or [(b"A", b"1")]
                width = max(map(_column, {letters for letters, _line in cells}))
                if width * int(cells[-1][1]) > 2e6 + 20 * len(cells):
                    raise stop(stray, line=int(cells[-1][1]), name=path.name)
                if b'fullCalcOnLoad="1"' in book and b"<f" in xml:
                    uncalculated[page.attrib["name"]] = ZERO_FORMULA.findall(xml)
        return uncalculated
