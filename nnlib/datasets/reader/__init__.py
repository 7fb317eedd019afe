"""Read named columns from a user's table. docs/tables.md has the rules and the options.

A number that is returned is the number that the file means. Where the file does not settle that,
the reader stops, and names the line and a remedy.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nnlib._support.column import Column
from nnlib._support.console import say
from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib._support.validation import check_option
from nnlib.datasets.reader.audit import Audit
from nnlib.datasets.reader.columns import kind_of
from nnlib.datasets.reader.dates import ORDERS
from nnlib.datasets.reader.problems import stop
from nnlib.datasets.reader.samples import samples
from nnlib.datasets.reader.sheets import label, open_sheet, places_of

MOST_CATEGORIES = 100  # in an input


class Table(NamedTuple):
    x: Array
    t: Array
    inputs: list[Column]
    targets: list[Column]
    group: Array | None
    time: Array | None


def read_table(
    path: str | PathLike[str], inputs: Iterable[str], targets: Iterable[str], **options: Any
) -> tuple[Array, Array]:
    """The named columns as 2-D float arrays (x, t). The options are those of `read_columns`."""
    return read_columns(path, inputs, targets, **options)[:2]


def read_columns(
    path: str | PathLike[str],
    inputs: Iterable[str],
    targets: Iterable[str],
    group: str | None = None,
    time: str | None = None,
    *,
    decimal: str | None = None,
    dates: str | None = None,
    durations: str | None = None,
    categories: Iterable[str] = (),
    columns: dict[str, int] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    last_line: int | None = None,
    skip_lines: Iterable[int] = (),
    keep_lines: Iterable[int] = (),
) -> Table:
    """The numbers, and what each column holds. Rows left out are printed, with the reason."""
    inputs, targets, categories = map(_names, (inputs, targets, categories))
    if not inputs or not targets:
        raise stop(_("Name at least one column in inputs and one in targets."))
    check_option("decimal", decimal or ".", (".", ","))
    check_option("dates", dates or "ymd", ORDERS)
    check_option("durations", durations or "h:m", ("h:m", "m:s"))
    names = _names([*inputs, *targets, *filter(None, [group, time])])
    table = open_sheet(Path(path).expanduser(), names, sheet, encoding, decimal)
    places = places_of(table.header, names, columns or {})
    audit = Audit(table, last_line, skip_lines, keep_lines)
    a, b = len(inputs), len(inputs) + len(targets)
    styles, read = {"number": decimal, "date": dates, "duration": durations}, []
    for k, (name, place) in enumerate(zip(names, places, strict=True)):
        is_group = bool(group) and k == b
        as_words = is_group or name in categories
        kind = "category" if as_words else kind_of(name, audit.cells[place])
        if kind == "category" and k >= a and not is_group:
            raise stop(_("{name!r} holds words, where a quantity or a date is needed."), name=name)
        read.append(Column(name, kind, style=styles.get(kind)))
    values = samples(read, places, audit)
    for column in read[:a]:
        if len(column.categories) > MOST_CATEGORIES:
            message = _("{name!r} has {count} categories, and an input may have {most}. Drop it.")
            raise stop(
                message, name=column.name, count=len(column.categories), most=MOST_CATEGORIES
            )
    for note in audit.notes:
        say(note)
    groups, times = values[:, b] if group else None, values[:, -1] if time else None
    return Table(
        np.array(values[:, :a]), np.array(values[:, a:b]), read[:a], read[a:b], groups, times
    )


def _names(names: Iterable[str]) -> list[str]:
    return [label(name) for name in ([names] if isinstance(names, str) else names)]
