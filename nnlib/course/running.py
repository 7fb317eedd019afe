"""Run notebooks, and find out what became of their exercises."""

import ast
import os
import re
from pathlib import Path
from subprocess import DEVNULL
from symtable import symtable
from typing import Any, NamedTuple

from nnlib._support.console import WIDGET
from nnlib.course.files import Cell, Notebook

CELL_SECONDS = 30
WORKERS = min(os.cpu_count() or 1, 4)  # notebooks that run at once
WORD = re.compile(r"[^\W\d]\w*")


class Outcome(NamedTuple):
    status: str  # "right", "wrong" or "unattempted"
    mistakes: list[str]  # ids, as in a Verdict


def outcomes(cell: Cell) -> dict[str, Outcome]:
    """The verdicts that a cell has shown, by the name of the exercise."""
    found = {}
    for output in cell.get("outputs", []):
        said = output.get("metadata", {}).get("nnlib", {})
        if "exercise" in said:
            mistakes = said["mistake"].split("+") if said["mistake"] else []
            found[said["exercise"]] = Outcome(said["status"], mistakes)
    return found


def _global_names(source: str) -> tuple[set[str], set[str]]:
    """The notebook's variables that some code reads, and those that it sets."""
    try:
        top = symtable(source, "cell", "exec")
    except (SyntaxError, ValueError):  # such as a %magic, which may read anything that it names
        return set(WORD.findall(source)), set()
    sets = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    reads, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        symbols = [s for s in table.get_symbols() if table is top or s.is_global()]
        reads |= {s.get_name() for s in symbols if s.is_referenced() or s.is_assigned()}
    return reads, sets


def shortcut(cells: list[Cell], is_lesson: list[bool]) -> dict[int, str]:
    """Shorter code for the lesson's own cells, if the other cells need only their imports.

    Most answers are like that, and can be judged without training a network or drawing a figure.
    """
    code = {k: cell.source for k, cell in enumerate(cells) if cell.cell_type == "code"}
    needed: set[str] = set()
    for k, source in code.items():
        if not is_lesson[k]:
            needed |= _global_names(source)[0]
    shorter = {}
    for k in (k for k in code if is_lesson[k]):
        imports = []
        for statement in ast.parse(code[k]).body:
            text = ast.unparse(statement)
            if _global_names(text)[1].isdisjoint(needed):
                continue
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                return {}
            imports.append(text)
        shorter[k] = "\n".join(imports)
    return shorter


def drop_widgets(notebook: Notebook) -> None:
    """Keep only each explorer's picture, as its widget dies with the kernel.

    The widget is noted in the output's metadata, so that a reloaded page can find it if it lives.
    """
    for cell in notebook["cells"]:
        for output in list(cell.get("outputs", [])):
            data = output.get("data")
            if data == {}:  # where a progress bar was
                cell["outputs"].remove(output)
            elif data and WIDGET in data and "".join(data.get("text/plain", "")) == "<Explorer>":
                output.setdefault("metadata", {})["nnlib"] = {"widget": data.pop(WIDGET)}


def run(notebook: Notebook, folder: Path, **options: Any) -> None:
    """Run every cell in a new kernel, whose own chatter is not shown, and then stop it."""
    from nbclient import NotebookClient

    client = NotebookClient(notebook, kernel_name="python3", **options)
    client.store_widget_state = client.record_timing = False
    client.coalesce_streams = True
    client.execute(cwd=str(folder), stderr=DEVNULL)
    drop_widgets(notebook)
