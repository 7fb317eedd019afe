"""The teacher's editions: solved lessons, and assignments marked by real nbgrader."""

import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from tools import handouts
from tools.lessons import LESSONS, ROOT, read, tags, tasks


def printed(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", [])]


@pytest.mark.grading
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_solving_every_exercise_changes_no_other_cell(lesson, tmp_path):
    handouts.solutions(tmp_path, [lesson])
    for before, after in zip(read(lesson).cells, read(tmp_path / lesson.name).cells, strict=True):
        if "exercise" in tags(before):
            assert printed(after)[0].startswith("✓")
        elif "ready(" not in before.source:  # the project's cells run the student's functions
            assert printed(after) == printed(before)


def test_an_existing_folder_is_left_alone(tmp_path):
    (tmp_path / "gradebook.db").write_text("marks")
    command = [sys.executable, "-m", "tools.handouts", "assignments", tmp_path]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, check=False).returncode == 1
    assert [path.name for path in tmp_path.iterdir()] == ["gradebook.db"]


@pytest.mark.grading
@pytest.mark.parametrize("name", ["02_batches", "ja/12_your_own_data"])
def test_nbgrader_gives_full_marks_for_solved_and_none_for_blank_or_wrong(name, tmp_path):
    from nbgrader.api import Gradebook

    def nbgrader(*words):
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # it calls alembic
        command = [sys.executable, "-m", "nbgrader", *words]
        subprocess.run(command, cwd=tmp_path, env={**os.environ, "PATH": path}, check=True)

    lesson, assignment = ROOT / "notebooks" / f"{name}.ipynb", name.replace("/", "_")
    known = {task.name: task for task in tasks(read(lesson))}
    handouts.assignments(tmp_path, [lesson])
    nbgrader("generate_assignment", assignment)
    release = tmp_path / "release" / assignment
    text = "\n".join(cell.source for cell in read(release / lesson.name).cells)
    assert all(task.stub in text and task.solution not in text for task in known.values())
    work = {
        "solved": lambda task: task.solution,
        "blank": lambda task: task.stub,
        "wrong": lambda task: task.stub.replace("= ...", "= 99").replace("...", "return 99"),
    }
    for student, answer in work.items():
        folder = shutil.copytree(release, tmp_path / "submitted" / student / assignment)
        notebook = read(folder / lesson.name)
        for cell in notebook.cells:
            if task := known.get(cell.metadata.get("nbgrader", {}).get("grade_id")):
                cell.source = answer(task)
        nbformat.write(notebook, folder / lesson.name)
    nbgrader("autograde", assignment)
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "nnlib") as book:
        scores = [book.find_submission(assignment, student).score for student in work]
    assert scores == [len(known), 0, 0]
