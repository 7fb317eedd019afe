"""The exercises in a lesson, and the lesson with its solutions filled in or left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nnlib.course.files import Cell, Notebook, tags

CALL = re.compile(r"""^check\(\s*["']([^"']+)["'],\s*(\w+)\s*\)[ \t]*$""", re.MULTILINE)
HEADING = re.compile(r"^#+ \S+ (\d+\.\d+)", re.MULTILINE)


class Task(NamedTuple):
    name: str
    number: str  # such as "2.3", or the name again if no heading numbers it
    variable: str  # what the answer is called
    cell: Cell  # the code cell: the stub, then the call to check
    folded: Cell | None  # the Markdown cell after it: the hint and the solution
    stub: str
    call: str
    solution: str


def tasks(notebook: Notebook) -> Iterator[Task]:
    """Each code cell that ends with a call to `check`."""
    number = ""
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=False):
        stub, _newline, last_line = cell.source.rstrip().rpartition("\n")
        call = CALL.match(last_line)
        if cell.cell_type == "markdown" and (heading := HEADING.search(cell.source)):
            number = heading[1]
        elif cell.cell_type == "code" and call:
            folded = following if following and "solution" in tags(following) else None
            blocks = re.findall(r"```python\n(.*?)\n```", folded.source if folded else "", re.S)
            name, variable = call.groups()
            solution = blocks[-1] if blocks else ""
            yield Task(
                name, number or name, variable, cell, folded, stub.strip(), call[0], solution
            )
            number = ""


def fill_in_solutions(notebook: Notebook) -> None:
    for task in tasks(notebook):
        if task.solution:
            task.cell.source = f"{task.solution}\n\n\n{task.call}"


def leave_out_solutions(notebook: Notebook) -> None:
    """Keep each hint. Drop each solution, and the folded answer to each question."""
    for cell in notebook.cells:
        if "solution" in tags(cell):
            cell.source = cell.source.rpartition("<details>")[0].strip()
    kept = []
    slide = None  # a dropped cell may have begun a slide, which the next cell then must
    for cell in notebook.cells:
        if "answer" in tags(cell):
            slide = cell.metadata.get("slideshow", slide)
            continue
        if slide:
            cell.metadata.slideshow, slide = slide, None
        kept.append(cell)
    notebook.cells = kept
