"""From a file to a grid of cells, starting below the row that holds the requested names."""

from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import pandas as pd

from nnlib._support.language import _
from nnlib.datasets.reader import delimited, workbooks
from nnlib.datasets.reader.problems import MissingFile, check_size, listed, stop

LIMIT_MB = 50  # and as many million cells
TOP = 1000  # the rows in which the header is looked for


class Sheet(NamedTuple):
    header: list[str]
    cells: pd.DataFrame  # by line number; each is text, a number beyond doubt, or NaN if empty
    separator: str = ""  # a workbook has neither
    mark: str = ""  # the decimal mark of the columns that are floats already


def label(cell: Any) -> str:
    """A cell as text. A workbook stores the heading 2015 as the number 2015.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def key(cell: Any) -> str:
    """A name without its case, spaces, character width or leading #."""
    return "".join(normalize("NFKC", label(cell)).casefold().lstrip("#\ufeff").split())


def open_sheet(
    path: Path, names: list[str], sheet: str | None, encoding: str | None, decimal: str | None
) -> Sheet:
    if not path.is_file():
        kinds = (".csv", ".tsv", ".txt", *workbooks.SUFFIXES)
        files = sorted(file.name for file in path.parent.glob("*") if file.suffix.lower() in kinds)
        message = _("There is no file {name!r} in {folder}. The tables there are: {files}")
        folder = path.parent.resolve()
        raise MissingFile(message.format(name=path.name, folder=folder, files=listed(files) or "–"))
    check_size(path, path.stat().st_size, LIMIT_MB)
    if path.suffix.lower() in (".gz", ".zip"):
        raise stop(_("{name} is compressed. Unpack it first."), name=path.name)
    if path.suffix.lower() not in workbooks.SUFFIXES:
        text = delimited.decode(path, names, encoding)
        tops = delimited.tops(text, TOP)
        ((separator, k),) = _find_headers(tops, names).items()
        above = tops[separator][: k + 1]
        check_size(path, text.count("\n") * len(above[k]), LIMIT_MB, _("million cells"))
        mark = decimal or ("," if separator == ";" else ".")  # the one for pandas to try
        cells = delimited.grid(text, separator, mark, above)
        return Sheet(list(map(label, above[k])), cells, separator, mark)
    sheets = workbooks.read_sheets(path, sheet)
    found = _find_headers({name: rows[:TOP] for name, rows in sheets.items()}, names)
    if len(found) > 1:
        message = _("The sheets {names} all have these columns. Choose with sheet=.")
        raise stop(message, names=[*found])
    ((name, k),) = found.items()
    header, *rows = sheets[name][k:]
    cells = pd.DataFrame(rows, range(k + 2, k + 2 + len(rows)), dtype=object)
    cells = cells.reindex(columns=range(len(header)))
    return Sheet(list(map(label, header)), cells.mask(cells == "").infer_objects())


def _find_headers(tops: dict[str, list[Any]], names: list[str]) -> dict[str, int]:
    """For each way to read the file that has them, the row that holds the names."""
    wanted, found = set(map(key, names)), {}
    for way, rows in tops.items():
        for k, row in enumerate(rows):
            if wanted <= set(map(key, row)):
                found[way] = k
                if not label(row[0]).startswith("#"):  # a comment may list the names too
                    break
        if found and way in ",;\t|":
            break
    if found:
        return found

    def likeness(row: list[str]) -> tuple[int, bool, int]:
        words = sum(not cell[-1].isdigit() or cell.isdigit() and len(cell) == 4 for cell in row)
        return len(wanted & set(map(key, row))), len(row) > 1 and row[0][0] != "#", words

    rows = [list(filter(None, map(label, row))) for top in tops.values() for row in top[:100]]
    header: list[str] = max(rows, key=likeness, default=[])
    if not header:
        raise stop(_("No table found. The file is empty, or has no commas, semicolons or tabs."))
    missing = [name for name in names if key(name) not in map(key, header)]
    message = _("No column is named {missing}. The columns are {header}.")
    raise stop(message, missing=missing, header=header)


def places_of(header: list[str], names: list[str], columns: dict[str, int]) -> list[int]:
    places, repeated = [], {}
    for name in names:
        alike = [k for k, cell in enumerate(header) if key(cell) == key(name)]
        best = [k for k in alike if header[k] == name] or alike
        if name in columns:
            best = [k for k in alike if k + 1 == columns[name]]
        if len(best) != 1:
            repeated[name] = [k + 1 for k in alike]
        places += best
    if repeated:
        message = _(
            "A name is repeated in the header, at these positions: {places}. "
            "Choose with columns={choice}."
        )
        choice = columns | {name: found[0] for name, found in repeated.items()}
        raise stop(message, places=repeated, choice=choice)
    return places
