"""Write a table as Babel does in many locales and layouts. It must come back exactly, or ask.

NNLIB_TABLES sets the number of tables. The reader's own remedy must then give the exact table.
"""

import csv
import datetime as dt
import os
import random
import re

import numpy as np
import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal, get_decimal_symbol

from nnlib.datasets import read_table

TABLES, BATCHES = int(os.environ.get("NNLIB_TABLES", "400")), 8
# For each locale, its currency and the order of its short dates
LOCALES = {
    "en_US": ("USD", "mdy"),
    "en_GB": ("GBP", "dmy"),
    "en_IN": ("INR", "dmy"),
    "de_DE": ("EUR", "dmy"),
    "de_CH": ("CHF", "dmy"),
    "fr_FR": ("EUR", "dmy"),
    "es_ES": ("EUR", "dmy"),
    "pt_BR": ("BRL", "dmy"),
    "sv_SE": ("SEK", "ymd"),
    "ja_JP": ("JPY", "ymd"),
}


def numbers(rng, count, locale):
    digits, top = rng.choice([0, 0, 1, 2, 3, 3, 4]), 10 ** rng.randint(1, 7)
    low = rng.choice([0, top / 10, -top])
    values = [round(rng.uniform(low, top), digits) for _ in range(count)]
    values = [value + 2 if set(f"{abs(value):f}") <= set("09.") else value for value in values]
    pattern = rng.choice(["#,##0", "0", "#,##,##0" if locale == "en_IN" else "#,##0"])
    pattern += ("." + rng.choice("0#") * digits) if digits else ""
    unit = rng.choice(["", "", "", " kg", "%", "¤"])
    if unit == "¤":
        money, pattern = LOCALES[locale][0], rng.choice([f"¤{pattern}", f"{pattern} ¤"])
        pattern = pattern.removeprefix("¤") if money == "SEK" else pattern  # kr follows
        return values, [format_currency(v, money, pattern, locale, False) for v in values]
    return values, [format_decimal(value, pattern, locale) + unit for value in values]


def dates(rng, count, locale):
    first, step = rng.randint(11_000, 18_000), rng.choice([1, 7, 30])
    values = [first + step * k for k in range(count)]
    form = rng.choice(["short", "yyyy-MM-dd", "long" if locale[:2] in "en de fr ja" else "short"])
    days = [dt.date(1970, 1, 1) + dt.timedelta(value) for value in values]
    return values, [format_date(day, form, locale) for day in days]


def durations(rng, count, _locale):
    values = [rng.randint(0, 86_399) for _ in range(count)]
    return values, [str(dt.timedelta(seconds=value)) for value in values]


def write_table(rng, path):
    """Returns the true values of the columns a and b, and the options that say what they mean."""
    locale, count = rng.choice(list(LOCALES)), rng.choice([1, 2, 3, 5, 12, 30])
    mark, separator = get_decimal_symbol(locale), rng.choice(",;\t|")
    a, a_cells = rng.choice([numbers, numbers, numbers, dates, durations])(rng, count, locale)
    b, b_cells = numbers(rng, count, locale)
    columns = {"a": a_cells, "b": b_cells, "name": [f"item {k}" for k in range(count)]}
    if rng.random() < 0.5:  # a column that is not asked for, and looks like decimals
        columns["other"] = [rng.choice(["01.2024", "3.1", "1,2"])] * count
    if separator == mark:  # with no sign of its decimal comma, CSV is read as it is defined
        columns["rate"] = ["0,5"] * count
    names = rng.sample(list(columns), len(columns))
    rows = [[columns[name][k] for name in names] for k in range(count)]
    if rng.random() < 0.3:
        rows.append([{"name": "Total", "a": a_cells[0], "b": "7"}.get(name, "") for name in names])
    if rng.random() < 0.3:
        cells = {"name": "gap", "a": a_cells[0], "b": rng.choice(["", "n/a", "-", "#N/A"])}
        rows.insert(rng.randrange(count), [cells.get(name, "") for name in names])
    if rng.random() < 0.3:
        rows.insert(rng.randrange(count), rng.choice([[], [""] * len(names)]))
    title = rng.choice([[], [["Results, 2024"], []], [["# exported 1.2.2024"]]])
    footer = rng.choice([[], [[], ["Source: our survey"]]])
    with path.open("w", encoding=rng.choice(["utf-8", "utf-8-sig", "utf-16"]), newline="") as file:
        style = {"lineterminator": rng.choice(["\n", "\r\n"]), "quoting": rng.choice([0, 0, 1])}
        csv.writer(file, delimiter=separator, **style).writerows([*title, names, *rows, *footer])
    return np.column_stack([a, b]), {"decimal": mark, "dates": LOCALES[locale][1]}


@pytest.mark.parametrize("batch", range(BATCHES))
def test_a_table_comes_back_exactly_or_asks(batch, tmp_path):
    path, asked, seeds = tmp_path / "t.csv", 0, range(batch, TABLES, BATCHES)
    for seed in seeds:
        truth, options = write_table(random.Random(seed), path)
        try:
            read = read_table(path, "a", "b")
        except ValueError as error:
            assert re.search(r"line \d.*(decimal|dates)=", str(error)), (seed, error)
            read, asked = read_table(path, "a", "b", **options), asked + 1
        np.testing.assert_allclose(np.hstack(read), truth, rtol=1e-14, err_msg=f"seed {seed}")
    print(f"asked about {asked} of {len(seeds)}")
    assert asked < len(seeds) / 3
