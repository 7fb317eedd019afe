"""Run a lesson, and save what its page needs: the editable cells, and the explorers' frames."""

import ast
import json
import pickle
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from nnlib.course.files import Cell, read, tags
from nnlib.course.tasks import tasks
from tools.lessons import explorer_call, walk
from tools.site.frames import write_frames

NOT_IN_THE_BROWSER = {"matplotlib.pyplot", "sympy", "explore", "figures"}


def is_editable(cell: Cell) -> bool:
    """An exercise, or a cell of the project that puts the student's functions to work."""
    return cell.cell_type == "code" and ("exercise" in tags(cell) or "if ready(" in cell.source)


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple):
        return len(value) <= 100 and all(map(_is_plain, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf" and value.size <= 10_000
    return isinstance(value, int | float | str)


def _definitions(source: str) -> Iterator[str]:
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [n for n in statement.names if n.name not in NOT_IN_THE_BROWSER]
            if statement.names:
                yield ast.unparse(statement)
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield ast.unparse(statement)


def write(path: Path, folder: Path) -> None:
    """An answer may use the lesson's names, so those that stand above each cell are saved too."""
    folder.mkdir(parents=True)
    cells, settings = [], {}
    explorers: list[dict[str, Any]] = []
    definitions: list[str] = []
    seen: dict[bytes, bytes] = {}  # pickle stores an object once, however often it occurs
    for cell, names in walk(path):
        if is_editable(cell):
            cells.append({"id": cell.id, "source": cell.source, "counts": "exercise" in tags(cell)})
            values = {
                name: pickle.dumps(value) for name, value in names.items() if _is_plain(value)
            }
            values = {name: seen.setdefault(value, value) for name, value in values.items()}
            settings[cell.id] = list(definitions), values
        else:
            definitions += _definitions(cell.source)
        if "explorer" in tags(cell):
            call = explorer_call(cell)
            name = call.removeprefix("explore.").partition("(")[0]
            explorers.append(write_frames(name, eval(call, names), folder / str(len(explorers))))
    (folder / "page.json").write_text(json.dumps({"cells": cells, "explorers": explorers}))
    (folder / "names.pickle").write_bytes(pickle.dumps(settings))
    shutil.copy(path, folder)


def write_totals(lessons: list[Path], folder: Path) -> None:
    """Each lesson's exercises, for the progress that the menu shows."""
    ids = {path.stem: [task.cell.id for task in tasks(read(path))] for path in lessons}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "exercises.json").write_text(json.dumps(ids))
