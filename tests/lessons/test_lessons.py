"""What every committed lesson must have. nbval checks that the outputs still hold."""

import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import numpy as np
import pytest

import nnlib
from nnlib._support.console import WIDGET
from nnlib.course.files import read, tags
from nnlib.course.tasks import tasks
from nnlib.exercises import EXERCISES, diagnose
from tools.lessons import LESSONS, ROOT

BOOKS = {path: read(path) for path in sorted((ROOT / "notebooks").glob("**/[0-9]*.ipynb"))
         if ".ipynb_checkpoints" not in path.parts}  # fmt: skip
TASKS = [task for path in LESSONS for task in tasks(BOOKS[path])]
EQUATIONS = [*range(1, 9), "9a", "9b", *range(10, 38)]
each_lesson = pytest.mark.parametrize("path", BOOKS, ids=lambda p: f"{p.parent.name}/{p.stem}")


@pytest.mark.parametrize("number", EQUATIONS)
def test_every_equation_is_computed_by_the_next_cell(number):
    pairs = [pair for path in LESSONS for pair in pairwise(BOOKS[path].cells)]
    ((text, code),) = [(a, b) for a, b in pairs if rf"\tag{{{number}}}" in a.source]
    assert text.cell_type == "markdown" and f"eq-{number}" in tags(code) and code.outputs


@each_lesson
def test_every_cell_was_executed_and_none_is_excused(path):
    cells = [cell for cell in BOOKS[path].cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert all(re.fullmatch(r"eq-\w+|exercise|explorer|settings", tag) for tag in tags(cell))
        assert not re.search("NBVAL|PYTEST_VALIDATE", cell.source, re.I)
        assert all(o.output_type != "error" and o.get("name") != "stderr" for o in cell.outputs)


@each_lesson
def test_every_figure_is_a_saved_picture_with_a_description(path):
    pictures = 0
    for cell, following in pairwise(BOOKS[path].cells):
        data = [output.get("data", {}) for output in cell.get("outputs", [])]
        assert not any(WIDGET in bundle for bundle in data)
        has_picture = any("image/png" in bundle for bundle in data)
        assert has_picture == ("caption" in tags(following))
        assert has_picture or "explorer" not in tags(cell)
        if has_picture:
            pictures += 1
            assert "slideshow" not in following.metadata, "a caption shares its figure's slide"
            assert cell.outputs[-1].metadata["image/png"]["alt"][-10:] in following.source
    assert pictures >= 2


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_question_is_followed_by_a_folded_answer(path):
    asked = False
    for cell in BOOKS[path].cells:
        if "answer" in tags(cell):
            assert asked and cell.source.startswith("<details>")
            asked = False
        elif re.search(r"\*\*(Explain|Diagnose)\*\*", cell.source):
            assert not asked
            asked = True
    assert not asked


@each_lesson
def test_links_lead_somewhere(path):
    text = "\n".join(cell.source for cell in BOOKS[path].cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((\S+?\.ipynb)\)", text)
    assert links and all((path.parent / link).exists() for link in links)


def test_every_declared_exercise_is_in_one_lesson():
    assert sorted(task.name for task in TASKS) == sorted(EXERCISES)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_the_solution_passes_and_the_stub_does_not(task):
    verdicts = []
    for code in task.stub, task.solution:
        names = {"np": np, "nnlib": nnlib, "check": lambda *call: verdicts.append(diagnose(*call))}
        exec(f"{code}\n{task.call}", names)
    assert [verdict.status for verdict in verdicts] == ["unattempted", "right"], verdicts
    assert task.folded.source.count("<details>") == 2


@pytest.mark.parametrize("damage", ["nothing", "a saved number", "the half"])
def test_nbval_notices_damage_to(damage, tmp_path):
    notebook = read(ROOT / "notebooks" / "02_batches.ipynb")
    if damage == "a saved number":
        notebook = nbformat.reads(nbformat.writes(notebook).replace("= 1.01785", "= 1.01786"), 4)
    if damage == "the half":
        notebook.cells[
            1
        ].source += "\nhalved = nnlib.rss\nnnlib.rss = lambda y, t: 2 * halved(y, t)"
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "lesson.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert result.returncode == (damage != "nothing"), result.stdout.decode()
