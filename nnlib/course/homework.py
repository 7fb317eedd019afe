"""Turn lessons into a teacher's editions, and into assignments for nbgrader."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nbformat.v4 import new_code_cell, new_markdown_cell

from nnlib._support.language import _, speaking
from nnlib.course.files import (
    Cell,
    Notebook,
    Refusal,
    as_bytes,
    language_of,
    lesson_name,
    read_if_whole,
    shipped,
    write,
)
from nnlib.course.tasks import Task, leave_out_solutions, tasks

CONFIG = """c = get_config()

c.CourseDirectory.course_id = "nnlib"
c.ClearSolutions.code_stub = {"python": ""}  # each exercise keeps its own stub
c.ClearSolutions.text_stub = "..."

from nnlib.course.marking import configure

configure(c)
"""


class Pick(NamedTuple):
    """A lesson, and the numbers of the chosen exercises. None of them means all."""

    path: Path
    name: str  # within a copy of the course
    language: str
    numbers: list[str]


def picks(words: Sequence[str], language: str) -> list[Pick]:
    """Each word is a lesson (`02`), an exercise (`2.3`), `FILE.ipynb` or `FILE.ipynb:EXERCISE`."""
    found: dict[Path, Pick] = {}
    whole = set()
    for word in words:
        if own := re.fullmatch(r"(.+\.ipynb)(?::(.+))?", word):
            path, number = Path(own[1]).expanduser().resolve(), own[2]
            pick = Pick(path, path.name, language, [])
        else:
            lesson, _point, exercise = word.partition(".")
            name = lesson_name(lesson, language)
            number = exercise and f"{int(lesson)}.{exercise}"
            pick = Pick(shipped()[name], name, language_of(name), [])
        pick = found.setdefault(pick.path, pick)
        if number:
            pick.numbers.append(number)
        else:
            whole.add(pick.path)
    return [pick._replace(numbers=[]) if path in whole else pick for path, pick in found.items()]


def everything() -> list[Pick]:
    return [Pick(path, name, language_of(name), []) for name, path in shipped().items()]


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Fill a draft, which becomes `folder` only if all goes well. Nothing is overwritten."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        message = _("{folder} exists and may hold your work. Move it away, or name another.")
        raise Refusal(message.format(folder=folder))
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        for made in draft.iterdir() if folder.exists() else [draft]:
            made.rename(folder / made.relative_to(draft))


def open_with_files(pick: Pick, folder: Path) -> Notebook:
    """Read a lesson, and copy into `folder` the files beside it that its code names or imports."""
    notebook = read_if_whole(pick.path)
    if notebook is None:
        raise Refusal(_("{name} is not a readable notebook.", name=pick.path))
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    imported = {f"{name}.py" for name in re.findall(r"^\s*(?:import|from) (\w+)", code, re.M)}
    named = set(re.findall(r"""["']([^"'\n]+)["']""", code))
    folder.mkdir(parents=True, exist_ok=True)
    for file in pick.path.parent.iterdir():
        if file.name in imported | named and file.is_file():
            shutil.copyfile(file, folder / file.name)
    return notebook


def _for_nbgrader(cell: Cell, name: str, solution: bool, points: float = 0) -> Cell:
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": name, "task": False}
    cell.metadata.nbgrader.update(solution=solution, locked=not solution, grade=bool(points))
    if points:
        cell.metadata.nbgrader.points = points
    return cell


def _chosen(notebook: Notebook, pick: Pick) -> list[Task]:
    offered = list(tasks(notebook))
    for number in pick.numbers:
        if not any(number in (task.number, task.name) for task in offered):
            numbers = ", ".join(task.number for task in offered)
            message = _("{name} has no exercise {number}. Choose from {numbers}.")
            raise Refusal(message.format(name=pick.name, number=number, numbers=numbers))
    return [t for t in offered if not pick.numbers or {t.number, t.name} & set(pick.numbers)]


def _as_homework(notebook: Notebook, pick: Pick, assignment: str) -> None:
    """Each chosen exercise becomes a cell for the answer, and a locked one worth a point."""
    chosen = _chosen(notebook, pick)
    for task in chosen:
        task.cell.source = f"{task.stub}\n### BEGIN SOLUTION\n{task.solution}\n### END SOLUTION"
        _for_nbgrader(task.cell, task.name, solution=True)
        test = new_code_cell(
            "from nnlib.exercises import mark\n\n"
            f'mark("{task.name}", {task.variable}, language="{pick.language}")'
        )
        _for_nbgrader(test, f"{task.name}_check", solution=False, points=1)
        test.metadata.nnlib = {"number": task.number}
        notebook.cells.insert(notebook.cells.index(task.cell) + 1, test)
    leave_out_solutions(notebook)
    banner = _(
        "# Homework: {assignment}\n\n**Hand in this file, and not your copy of the lesson.** "
        "These exercises count: {numbers}. The cell after each tells you whether it earns its "
        "point. An answer that only hands the work to a function of nnlib earns none."
    )
    numbers = ", ".join(task.number for task in chosen) or "—"
    notebook.cells.insert(
        0, new_markdown_cell(banner.format(assignment=assignment, numbers=numbers))
    )
    notebook.metadata.nnlib = {"homework": pick.name}


def _written(questions: Sequence[str], points: float) -> Iterator[Cell]:
    for number, question in enumerate(questions, 1):
        heading = _("## Written question {number}", number=number)
        yield _for_nbgrader(new_markdown_cell(f"{heading}\n\n{question}"), f"asked_{number}", False)
        yield _for_nbgrader(new_markdown_cell("..."), f"written_{number}", True, points)


def write_assignment(
    folder: Path, name: str, chosen: list[Pick], questions: Sequence[str] = (), points: float = 1
) -> None:
    """Write nbgrader's source of one assignment. The written questions end its last notebook."""
    for pick in chosen:
        notebook: Any = open_with_files(pick, folder)
        with speaking(pick.language):
            _as_homework(notebook, pick, name)
            if pick is chosen[-1]:
                notebook.cells += _written(questions, points)
        notebook.nbformat_minor = 5
        stem = pick.path.stem if name.endswith(pick.path.stem) else f"{name}_{pick.path.stem}"
        write(folder / f"homework_{stem}.ipynb", as_bytes(notebook))
