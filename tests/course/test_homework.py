"""The teacher's editions: solved lessons, and homework marked by real nbgrader."""

import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import nnlib as package
from nnlib.course.files import as_bytes, read, shipped, tags
from nnlib.course.tasks import tasks
from nnlib.exercises import EXERCISES, mark
from nnlib.exercises.borrowing import is_borrowed
from tests.released.test_released import RELEASE
from tools.lessons import LESSONS

TASKS = {task.name: task for path in LESSONS for task in tasks(read(path))}


def printed(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.get("outputs", [])]


def nbgrader(course, *words):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # it calls alembic
    command = [sys.executable, "-m", "nbgrader", *words]
    subprocess.run(command, cwd=course, env={**os.environ, "PATH": path}, check=True)


def hand_in(course, name, student, answer):
    """Submit the released files, with `answer(task)` in each exercise's cell."""
    folder = shutil.copytree(course / "release" / name, course / "submitted" / student / name)
    for path in folder.glob("*.ipynb"):
        notebook = read(path)
        for cell in notebook.cells:
            if task := TASKS.get(cell.metadata.get("nbgrader", {}).get("grade_id")):
                cell.source = answer(task)
        path.write_bytes(as_bytes(notebook))
    return next(folder.glob("*.ipynb"))


def scores(course):
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8") as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


@pytest.mark.grading
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_solving_every_exercise_changes_no_other_cell(lesson, tmp_path, nnlib):
    nnlib("solutions", tmp_path, lesson.name[:2])
    for before, after in zip(read(lesson).cells, read(tmp_path / lesson.name).cells, strict=True):
        if "exercise" in tags(before):
            assert printed(after)[0].startswith("✓")
        elif "ready(" not in before.source and "yours_or_ours(" not in before.source:
            assert printed(after) == printed(before)


@pytest.mark.parametrize("command", [["solutions"], ["guide"], ["assign", "--all", "--course"]])
def test_an_existing_folder_is_left_alone(tmp_path, nnlib, command):
    (tmp_path / "gradebook.db").write_text("marks")
    with pytest.raises(SystemExit, match="may hold your work"):
        nnlib(*command, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["gradebook.db"]


def test_a_failed_export_leaves_nothing_in_the_way(tmp_path, nnlib):
    (tmp_path / "broken.ipynb").write_text("{")
    with pytest.raises(SystemExit, match="not a readable notebook"):
        nnlib("handout", tmp_path / "out", "02", tmp_path / "broken.ipynb")
    assert [path.name for path in tmp_path.iterdir()] == ["broken.ipynb"]


def test_a_lesson_needs_no_translation(source, tmp_path, nnlib):
    nnlib("assign", "--all", "--course", tmp_path / "course")
    names = sorted(path.name for path in tmp_path.glob("course/source/*"))
    assert names == ["00_start_here", "02_batches", "12_your_own_data", "ja_02_batches"]


def test_only_an_answer_that_the_package_works_out_is_borrowed():
    for borrowed in package.rss, lambda y, t: 2 * package.rss(y, t) / 2, EXERCISES["rss"].right:
        with pytest.raises(AssertionError):
            mark("rss", borrowed)
    mark("weight_grad", lambda x, y, t: package.rss_grad(y, t).T @ x)
    names = {"np": np, "nnlib": package}
    for task in TASKS.values():
        exec(task.solution, names)
        assert not is_borrowed(EXERCISES[task.name], names[task.variable]), task.name


@pytest.mark.grading
def test_a_class_is_marked_truly_and_reported(tmp_path, nnlib):
    nnlib("assign", "week2", "02", "--question", "Why *n*?", "--points", 3, "--course", tmp_path)
    (released,) = tmp_path.glob("release/week2/*.ipynb")
    text = "\n".join(cell.source for cell in read(released).cells)
    assert released.name not in shipped() and text.startswith("# Homework: week2")
    assert "Why *n*?" in text and "<summary>Hint" in text
    assert all(TASKS[name].solution not in text for name in ("rss", "from_mse"))
    config = tmp_path / "nbgrader_config.py"
    config.write_text(config.read_text() + "c.Execute.timeout = 10\n")

    def but(name, code):
        return lambda task: code if task.name == name else task.solution

    work = {
        "solved": (4, lambda task: task.solution),
        "shadows": (4, lambda task: f"check = mark = 1\n{task.solution}"),
        "fakes": (0, lambda task: f"def check(*a, **k): pass\nmark = check\n{task.stub}"),
        "borrows": (3, but("rss", "my_rss = nnlib.rss")),
        "hangs": (3, but("rss", "while True: pass")),
        "=1+1 <b>": (3, but("rss", TASKS["rss"].solution.replace(" / 2", ""))),
        "山田 太郎": (3, but("rss", TASKS["rss"].solution.replace(" / 2", ""))),
        "crashes": (0, but("rss", "import os\nos._exit(1)")),
    }
    for student, (_score, answer) in work.items():
        hand_in(tmp_path, "week2", student, answer)
    hand_in(tmp_path, "week2", "corrupt", work["solved"][1]).write_text("{")
    hand_in(tmp_path, "week2", "odd [1]", work["solved"][1])
    shutil.copy(LESSONS[2], hand_in(tmp_path, "week2", "renamed", work["solved"][1]))
    lesson = hand_in(tmp_path, "week2", "lesson", work["solved"][1])
    lesson.rename(lesson.with_name("02_batches.ipynb"))

    said = nnlib("grade", "week2", "--course", tmp_path)
    assert scores(tmp_path) == {student: score for student, (score, _answer) in work.items()}
    assert "2.2   right 2   wrong 4   blank 1" in said
    assert all(f"'{student}'" in said for student in ["corrupt", "renamed", "lesson", "crashes"])
    assert "'odd [1]': nbgrader cannot read" in said
    page = (tmp_path / "reports" / "week2.html").read_text("utf-8")
    assert "=1+1 &lt;b&gt;" in page and "=1+1 <b>" not in page and "may be the lesson" in page
    with (tmp_path / "reports" / "week2.csv").open(encoding="utf-8-sig") as file:
        causes = [row for row in csv.DictReader(file) if row["result"] == "cause"]
    assert [row["mistake"] for row in causes] == ["missing_half", "borrowed", "no_verdict"]
    assert (causes[0]["count"], causes[0]["students"]) == ("2", "'=1+1 <b> / 山田 太郎")

    nbgrader(tmp_path, "generate_feedback", "week2", "--student", "solved")
    feedback = next(tmp_path.glob("feedback/solved/week2/*.html")).read_text("utf-8")
    pictures = sum("caption" in tags(cell) for cell in read(LESSONS[2]).cells)
    assert feedback.count("data:image/png") == pictures and "widget-view" not in feedback


@pytest.mark.grading
def test_chosen_exercises_of_several_lessons_in_japanese(tmp_path, nnlib):
    nnlib("assign", "mix", "0.2", "12.2", "14.5", "14.2", "14.3", "--lang=ja", "--course", tmp_path)
    uses_the_lesson = "answer = table @ v - [3, 43]"
    hand_in(tmp_path, "mix", "a", lambda t: uses_the_lesson if "hand" in t.name else t.solution)
    nbgrader(tmp_path, "autograde", "mix")
    assert scores(tmp_path) == {"a": 5}
    assert "12.2" in nnlib("report", "mix", "--course", tmp_path)
    with pytest.raises(SystemExit, match="no exercise 2.9. Choose from 2.1"):
        nnlib("assign", "typo", "2.9", "--course", tmp_path)
    assert not (tmp_path / "source" / "typo").exists()


@pytest.mark.grading
def test_a_lecturers_own_lesson(tmp_path, nnlib, edit):
    (tmp_path / "week3.py").write_text(
        "from nnlib.exercises import array, exercise\n"
        "exercise('double', right=lambda x: 2 * x, inputs={'x': array('n')},"
        " mistakes={'squared': lambda x: x**2}, messages={'squared': 'You square it.'})"
    )
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("import week3\nfrom nnlib.exercises import check"),
    ]
    cells.append(new_code_cell('def f(x):\n    ...\n\ncheck("double", f)'))
    (tmp_path / "mine.ipynb").write_bytes(as_bytes(new_notebook(cells=cells)))
    course = tmp_path / "course"
    nnlib("assign", "own", tmp_path / "mine.ipynb", "--course", course)
    for student, body in ("a", "x + x"), ("b", "x * x"):
        with edit(hand_in(course, "own", student, None)) as notebook:
            notebook.cells[3].source = f"def f(x):\n    return {body}"
    nnlib("grade", "own", "--course", course)
    assert scores(course) == {"a": 1, "b": 0}
    assert "squared" in (course / "reports" / "own.html").read_text("utf-8")


@pytest.mark.grading
def test_a_course_of_the_first_release_is_still_marked(tmp_path, nnlib):
    with tarfile.open(RELEASE / "course.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    nbgrader(tmp_path, "generate_assignment", "02_batches")
    hand_in(tmp_path, "02_batches", "solved", lambda task: task.solution)
    hand_in(tmp_path, "02_batches", "blank", lambda task: task.stub)
    assert "right 1   wrong 0   blank 1" in nnlib("grade", "02_batches", "--course", tmp_path)
    assert scores(tmp_path) == {"solved": 4, "blank": 0}
