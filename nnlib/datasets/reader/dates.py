"""Dates as days since 1 January 1970, and durations as seconds."""

import re

import numpy as np
import pandas as pd
from babel.dates import get_month_names

from nnlib._support.language import _
from nnlib.datasets.reader.numerals import narrow
from nnlib.datasets.reader.problems import stop

MONTHS = {
    name.lower().rstrip("."): month
    for locale in ("es", "fr", "de", "en_GB", "en")
    for width in ("wide", "abbreviated")
    for month, name in get_month_names(width, locale=locale).items()
}
FIELD, GAP = rf"(\d{{1,4}}|{'|'.join(MONTHS)})", r"(?:[-/.,年月] ?| )"
DATE = re.compile(
    rf" *(?:[a-z]+day, )?{FIELD}{GAP}{FIELD}(?:{GAP}{FIELD})?[日月]?(?: ?\(\D+\))?"
    r"(?:[T ,]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(am|pm|午前|午後)?"
    r" ?(?:z|gmt|utc)?(?:([-+])(\d\d?):?(\d\d)?)?)? *",
    re.IGNORECASE,
)
DURATION = re.compile(r" *(?:(\d+):(?=\d\d:))?(\d+):([0-5]\d(?:[.,]\d+)?) *", re.ASCII)
ORDERS = "ymd", "dmy", "mdy"


def _fields(text: pd.Series, pattern: re.Pattern[str]) -> pd.DataFrame:
    matches = pd.Series(map(pattern.fullmatch, narrow(text)), text.index, dtype=object).dropna()
    fields = [match.groups("") for match in matches]
    return pd.DataFrame(fields, matches.index, range(pattern.groups), dtype=object)


def date_fields(text: pd.Series) -> pd.DataFrame:
    """The cells that look like dates. Two fields, as in 01.2024, are a month and its year."""
    found = _fields(text, DATE)
    pair = found[0] + "-" + found[1]
    return found[
        (found[2] != "") | pair.str.fullmatch(r"(19|20)\d\d-\w{1,2}|\D*\d?\d?-(19|20)\d\d")
    ]


def _day(fields: tuple[str, ...], order: str) -> float:
    if not fields[2]:
        fields, order = (*fields[:2], "1"), "ymd" if re.match(r"\d{4}", fields[0]) else "myd"
    year, month, day = (fields[order.index(letter)] for letter in "ymd")
    if len(year) == 2 and year.isdigit():
        year = ("19" if year > "68" else "20") + year
        if int(year) > pd.Timestamp.now().year + 10:  # such as a birth in 1950
            return np.nan
    try:
        date = f"{year}-{MONTHS.get(month.lower(), month):0>2}-{day:0>2}"
        return float(np.datetime64(date, "D").astype(int)) if len(year) == 4 else np.nan
    except ValueError:
        return np.nan


def days(text: pd.Series, name: str, order: str | None) -> tuple[pd.Series, str]:
    """The dates, and the one order of year, month and day in which all of them can be read."""
    found = date_fields(text)
    codes, dates = pd.factorize(pd.Series(zip(found[0], found[1], found[2], strict=True)))
    readings = pd.DataFrame({o: [_day(date, o) for date in dates] for o in ORDERS}, dtype=float)
    readings = readings.iloc[codes].set_index(found.index)
    readings = readings.loc[:, readings.count() == readings.count().max()]
    if order in readings:
        readings = readings[[order]]
    best = readings.iloc[:, 0]
    for line in best.index[best.isna()][:1]:
        message = _(
            "{cell!r} in {name!r}, line {line}, is not a date like the others. Mend it, with a "
            "four-digit year, or pass skip_lines=[{line}]."
        )
        raise stop(message, cell=text[line], name=name, line=line)
    for line in best.index[readings.max(axis=1) != readings.min(axis=1)][:1]:
        message = _("{cell!r} in {name!r}, line {line}, could be more than one date. Pass {ways}.")
        ways = _(" or ").join(f'dates="{way}"' for way in readings)
        raise stop(message, cell=text[line], name=name, line=line, ways=ways)
    times = _time_of_day(found[found[3] != ""]).reindex(best.index, fill_value=0)
    return best + times, str(best.name)


def _time_of_day(found: pd.DataFrame) -> pd.Series:
    """In days. A time with a zone is moved to UTC."""
    hour, minute, second, zone_hour, zone_minute = (_number(found[k]) for k in (3, 4, 5, 8, 9))
    afternoon = found[6].str.lower().isin(["pm", "午後"])
    hour = hour.where(found[6] == "", hour % 12 + 12 * afternoon)
    zone = (zone_hour + zone_minute / 60) * np.where(found[7] == "-", -1, 1)
    return (hour - zone + minute / 60 + second / 3600) / 24


def _number(field: pd.Series) -> pd.Series:
    return pd.Series([float(text.replace(",", ".") or 0) for text in field], field.index, float)


def seconds(text: pd.Series, name: str, short: str | None) -> pd.Series:
    """`short` says whether 12:30 is "h:m" or "m:s". Only seconds have a fraction."""
    found = _fields(text, DURATION)
    doubtful = (found[0] == "") & (found[2].str.len() == 2)
    if doubtful.any() and not short:
        message = _(
            "{cell!r} in {name!r}, line {line}, could be hours or minutes. "
            'Pass durations="h:m" or durations="m:s".'
        )
        line = found.index[doubtful][0]
        raise stop(message, cell=text[line], name=name, line=line)
    total = 3600 * _number(found[0]) + 60 * _number(found[1]) + _number(found[2])
    return total.where(~doubtful, 60 * total) if short == "h:m" else total
