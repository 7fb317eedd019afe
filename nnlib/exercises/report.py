"""Lay out a verdict: one input, with "yours" beside "expected"."""

from html import escape
from itertools import zip_longest
from textwrap import wrap
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from nnlib._support.console import running_shell, say
from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.exercises.declaration import Exercise
from nnlib.exercises.inputs import Case
from nnlib.exercises.results import Verdict
from nnlib.exercises.source import place_of

WIDTH = 64  # characters; this fits beside JupyterLab's file list in a 1024-pixel window
LOOKS = {"right": ("✓", "#009E73"), "wrong": ("✗", "#D55E00"), "unattempted": ("…", "#999999")}


def show(value: Any, digits: int = 5) -> str:
    if callable(value):
        return str(value.__doc__ or value.__name__)
    lengths = [len(f"{float(number):z.{digits}g}") for number in np.ravel(value)[:1000]]
    width = max(lengths, default=0)
    formatter: Any = {"all": lambda number: f"{float(number):z{width}.{digits}g}"}
    return np.array2string(np.asarray(value), WIDTH, threshold=40, formatter=formatter).strip()


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _beside(blocks: dict[str, str]) -> str:
    """Titled blocks side by side. Those that do not fit go on below."""
    rows: list[list[list[str]]] = []
    room = 0
    for title, text in blocks.items():
        lines = [title, *text.splitlines()]
        width = max(map(_width, lines))
        if width > room:
            rows.append([])
            room = WIDTH
        rows[-1].append(lines)
        room -= width + 4
    return "\n\n".join(map(_joined, rows))


def _joined(columns: list[list[str]]) -> str:
    widths = [max(map(_width, column)) + 4 for column in columns]
    lines = []
    for row in zip_longest(*columns, fillvalue=""):
        cells = [cell + " " * (w - _width(cell)) for cell, w in zip(row, widths, strict=True)]
        lines.append("".join(cells).rstrip())
    return "\n".join(lines)


def arguments_table(exercise: Exercise, case: Case) -> str:
    blocks: dict[str, str] = {}
    for name, value in case.arguments.items():
        if members := getattr(exercise.inputs[name], "members", None):
            blocks.update(zip(members, map(show, value), strict=True))
        else:
            is_numeric = getattr(exercise.inputs[name], "is_numeric", True)
            text = show(value) if is_numeric else "\n".join(map(str, value))
            blocks[_(exercise.labels.get(name, name))] = text
    return _beside(blocks)


def results_table(results: dict[str, Array]) -> str:
    """Titled results, with their shapes if those differ, and enough digits to tell them apart."""
    values = list(results.values())
    if len({value.shape for value in values}) > 1:
        titles = [f"{title} {a.shape}" if a.shape else title for title, a in results.items()]
        return _beside(dict(zip(titles, map(show, values), strict=True)))
    for digits in range(5, 13):
        shown = {title: show(value, digits) for title, value in results.items()}
        if len(set(shown.values())) == len(shown):
            return _beside(shown)
    # A long array is shown without its middle, and that is where these differ.
    gaps = np.nan_to_num(np.abs(values[0] - values[1]), nan=np.inf)
    index = [int(k) for k in np.unravel_index(gaps.argmax(), gaps.shape)]
    return _beside({f"{title} {index}": show(a[tuple(index)], 12) for title, a in results.items()})


def error_lines(error: BaseException, answer: Any) -> str:
    """The student's own line, what Python said of it, and the shapes that met there."""
    lines = []
    place = place_of(error, answer)
    if place:
        lines.append(_("line {number}: {line}", number=place.number, line=place.line))
    if isinstance(error, Exception):
        lines += wrap(f"{type(error).__name__}: {error}"[:300], WIDTH)
    if place and isinstance(error, ValueError | IndexError):
        for name, shape in place.shapes.items():
            lines.append(_("{name} has shape {shape}", name=name, shape=shape))
    return "\n".join(lines)


def show_verdict(name: str, verdict: Verdict) -> None:
    """In a notebook, the output's metadata holds the verdict too, for reports to read."""
    mark, color = LOOKS[verdict.status]
    text = f"{mark} {verdict.message}"
    if running_shell() is None:
        say(text)
        return
    from IPython.display import display

    prose, _gap, table = map(escape, text.partition("\n\n"))
    if table:  # a wrapped table is nonsense, so a line that is too long scrolls
        table = f'<pre style="margin: 8px 0 0; white-space: pre; overflow-x: auto">{table}</pre>'
    style = f"border-left: 5px solid {color}; padding: 4px 12px; white-space: pre-wrap"
    html = f'<div role="status" style="{style}">{prose}{table}</div>'
    facts = {"exercise": name, "status": verdict.status, "mistake": verdict.mistake}
    display({"text/html": html, "text/plain": text}, metadata={"nnlib": facts}, raw=True)
