"""Find rows that hold numbers but are not samples, and account for each that is left out."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from nnlib._support.language import _
from nnlib.datasets.reader.columns import MISSING
from nnlib.datasets.reader.numerals import narrow, texts
from nnlib.datasets.reader.problems import line_numbers, stop
from nnlib.datasets.reader.sheets import Sheet, key, label

TOTAL = (
    r"((.* )?(sub-?)?totals?|sum|(gesamt)?summe|(ins)?gesamt|world"
    r"|.*[合総小]\s*計|総\s*数|全\s*国|計)"
    r"[\s:]*(\(.*\))?"
)
# These are also ordinary words, such as the rating Average or the film Total Recall.
MAYBE_TOTAL = r"(total|sum of|average|avg|mean|median)\b.*|.*平\s*均値?|mittelwert"
SIGNS_OF_TOTAL = ["total", "sum", "samt", "world", "av", "mean", "median", "mittel", *"計総全均"]
CODES = [99, 99.9, 99.99, 999, 999.9, 9999, 9999.9, 99999]


def _near(row: pd.Series, summary: pd.Series) -> pd.Series:
    """Allowing for the rounding of the summary, or of its terms."""
    rounded = [row == summary.round(digits) for digits in range(4)]
    return ((row - summary).abs() <= 2e-3 * row.abs()) | np.any(rounded, axis=0)


class Audit:
    """Which lines still count, and what to tell the reader about the others."""

    def __init__(
        self, sheet: Sheet, last: int | None, skip: Iterable[int], keep: Iterable[int]
    ) -> None:
        self.sheet, self.keep, self.notes = sheet, list(keep), list[str]()
        self.cells = sheet.cells.loc[:last].dropna(how="all").drop(list(skip), errors="ignore")
        self.lines = self.cells.index
        self._leave_out_by_layout()
        self._leave_out_labelled_totals()
        self.cells = self.cells.loc[self.lines]

    def _tell(self, note: str, lines: Any) -> None:
        if len(lines := self.lines.intersection(lines)):
            self.notes.append(_("{note}: line {lines}", note=note, lines=line_numbers(lines)))

    def _leave_out(self, note: str, lines: Any) -> None:
        if len(lines):
            self._tell(note, lines)
            self.lines = self.lines.difference(lines)

    def _suspect(self, note: str, lines: Any) -> None:
        """Leave out what only the file's owner can be sure of, unless they say to keep it."""
        if len(lines := self.lines.intersection(lines).difference(self.keep)):
            self._leave_out(note, lines)
            keep = lines.tolist() if len(lines) <= 20 else range(lines[0], lines[-1] + 1)
            self.notes[-1] += _(" (to keep it, pass keep_lines={keep})", keep=keep)

    def _leave_out_by_layout(self) -> None:
        first, header = texts(self.cells[0]), self.sheet.header
        hashes = first.loc[[cell[0] == "#" for cell in first.tolist()]]
        comments = hashes.index[~hashes.str.endswith(("!", "?", "N/A"))]  # not Excel's errors
        if 2 * len(comments) < len(self.lines):  # or they are labels: #1, #2
            self._leave_out(_("Left out, as a comment"), comments)
        too_long = self.cells.iloc[:, len(header) :].dropna(how="all").index
        self._leave_out(_("Left out, for having more cells than the header"), too_long)
        alike = self.cells.loc[first.index[first == header[0]]].astype(object).fillna("")
        copies = [line for line, *row in alike.itertuples() if self._is_header(row)]
        self._leave_out(_("Left out, as a copy of the header"), copies)

    def _is_header(self, row: Any) -> bool:
        return all(key(a) == key(b) for a, b in zip(row, self.sheet.header, strict=False))

    def _leave_out_labelled_totals(self) -> None:
        edges = self.lines[:1].union(self.lines[-3:])
        for text in (texts(cells) for _place, cells in self.cells.items()):
            joined = "".join(text.tolist()).lower()
            if not any(sign in joined for sign in SIGNS_OF_TOTAL):
                continue
            labels = pd.Series(narrow(text), text.index, dtype=object).str.strip().str.lower()
            totals, maybe = (labels[labels.str.fullmatch(words)] for words in (TOTAL, MAYBE_TOTAL))
            lines = maybe.drop_duplicates(keep=False).index.intersection(edges).union(totals.index)
            if len(totals) < max(2, len(self.lines) / 2):  # on most rows, it names the population
                self._suspect(_("Left out, as labelled as a total or an average"), lines)
            if 5 * len(maybe) < len(self.lines):
                self._tell(_("Kept, but labelled as a total or an average"), maybe.index)

    def leave_out_unread(self, name: str, cells: pd.Series) -> None:
        self._leave_out(_("Left out, as {name!r} is empty", name=name), cells.index[cells.isna()])
        for cell in cells.loc[cells.index.intersection(self.lines)].head(1):
            note = _("Left out, as {name!r} is not a number", name=name)
            self._leave_out(f"{note} ({label(cell)[:40]!r})", cells.index)

    def leave_out_unlabelled_totals(self, places: list[int], values: pd.DataFrame) -> None:
        """Arithmetic drops a row only if it also lacks a label that all the samples have."""
        lines, others = self.lines, self.cells.drop(columns=places)
        if len(lines) < 3 or not places:
            return
        worded = [k for k in others if any(map(str.isalpha, "".join(texts(others[k].head(20)))))]
        for place in {0, *worded} - set(places):
            blank = lines[others[place].loc[lines].isna()]
            if 0 < len(blank) < len(lines) - 1 and blank.isin([*lines[:2], *lines[-3:]]).all():
                rest = values.drop(blank)
                for line in blank:
                    sums, means = (_near(values.loc[line], s) for s in (rest.sum(), rest.mean()))
                    if (sums | means).all() or (sums.any() and len(lines) > 5):
                        self._suspect(_("Left out, as an unlabelled total or average"), [line])
        is_total = ((values.sum() - 2 * values).abs() < 2e-3 * values.abs()).all(axis=1)
        self._tell(_("Kept, but looks like the total of the other rows"), values.index[is_total])

    def leave_out_codes(self, name: str, values: pd.Series) -> None:
        """A run of nines far from every other value stands for "unknown"."""
        is_code = np.isin(values.abs(), CODES)
        codes, others = values[is_code], values.mask(is_code)
        far = (codes.abs() > 3 * others.abs().max()) | ((codes < 0) & (others.min() >= 0))
        if far.any():
            note = _("Left out, as {name!r} seems to hold a code for a missing value", name=name)
            self._suspect(note, codes.index[far])

    def check_one_table(self, places: list[int], values: pd.DataFrame) -> None:
        """Refuse to run on under a second header, whose columns may mean something else."""
        complete, empty = values.notna().all(axis=1), values.isna().all(axis=1)
        between = empty & complete.cummax() & complete.shift(-1, fill_value=False)
        for line, *cells in self.cells[between].dropna(subset=places).itertuples():
            row = list(map(key, cells))
            words = {row[place] for place in places if any(map(str.isalpha, row[place]))}
            apart = empty.get(line - 1, True) and len(words - MISSING) == len(set(places))
            if apart or {key(self.sheet.header[place]) for place in places} <= set(row):
                message = _("Another table seems to start on line {line}. Pass last_line={last}.")
                raise stop(message, line=line, last=line - 1)
