"""A lesson's record of how it was shipped, which tells a student's typing from our own.

The record is `metadata.nnlib.stamp`. Release 0.1.0 wrote none, so `stamps-0.1.0.json` has its.
"""

import hashlib
import json
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from nnlib.course.files import Cell, Notebook, read, shipped, tags
from nnlib.course.tasks import leave_out_solutions, tasks

Stamp = dict[str, Any]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def role(cell: Cell, exercises: dict[str, str]) -> str:
    """The exercise that a cell is for, or "settings" for a cell that the reader is to change."""
    return "settings" if "settings" in tags(cell) else exercises.get(cell.get("id"), "")


def describe(notebook: Notebook, name: str) -> Stamp:
    return {
        "lesson": name,
        "edition": digest(json.dumps(notebook.cells, sort_keys=True)),
        "cells": {cell.get("id"): digest(cell.source) for cell in notebook.cells},
        "exercises": {task.cell.get("id"): task.name for task in tasks(notebook)},
    }


def put_stamp(notebook: Notebook, name: str, **more: Any) -> Notebook:
    notebook.metadata.setdefault("nnlib", {})["stamp"] = describe(notebook, name) | more
    return notebook


def as_handout(notebook: Notebook, name: str) -> Notebook:
    """With no solutions, and a stamp that says so, which an update then respects."""
    leave_out_solutions(notebook)
    return put_stamp(notebook, name, solutions=False)


def fresh(name: str, solutions: bool = True) -> Notebook:
    """A shipped lesson, stamped as it is now."""
    notebook = read(shipped()[name])
    return put_stamp(notebook, name) if solutions else as_handout(notebook, name)


@cache
def _unstamped() -> dict[str, Stamp]:
    return json.loads(Path(__file__).with_name("stamps-0.1.0.json").read_bytes())


def stamp_of(notebook: Notebook, name: str) -> Stamp:
    nothing = {"lesson": name, "edition": "", "cells": {}, "exercises": {}}
    return notebook.metadata.get("nnlib", {}).get("stamp") or _unstamped().get(name, nothing)


def is_current(own: Notebook | None, latest: Notebook, name: str) -> bool:
    if own is None:
        return False
    is_same_edition = stamp_of(own, name)["edition"] == stamp_of(latest, name)["edition"]
    return is_same_edition or own.cells == latest.cells


def typed(notebook: Notebook, *stamps: Stamp) -> list[bool]:
    """For each cell, whether its text is the student's. A second copy of a cell is theirs too."""
    ours: Counter[str] = Counter()
    for stamp in stamps:
        ours |= Counter(stamp["cells"].values())
    found = []
    for cell in notebook.cells:
        text = digest(cell.source)
        found.append(ours[text] <= 0 and bool(cell.source.strip()))
        ours[text] -= 1
    return found
