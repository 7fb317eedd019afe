"""The commands of a term, and the web site."""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from nnlib.course.files import as_bytes, read
from nnlib.course.tasks import fill_in_solutions, tasks
from tools.bench import ms, row, table
from tools.lab import chromium
from tools.lessons import LESSONS, ROOT
from tools.site.serving import SITE, serving

STUDENTS = 20
# Makes an answer wrong for no known cause. That verdict is the slowest, as every rule is tried.
SPOIL = """
def spoil(value):
    return [spoil(part) for part in value] if isinstance(value, list | tuple) else value + 0.37
right = {name}
{name} = (lambda *given: spoil(right(*given))) if callable(right) else spoil(right)"""
# Presses Run, and resolves with the milliseconds until it can be pressed again.
RUN = """cell => new Promise(done => {
    const button = cell.querySelector(".run"), start = performance.now();
    button.click();
    new MutationObserver(() => done(performance.now() - start)).observe(button, {attributes: true});
})"""


def _seconds(folder: Path, *words: str) -> float:
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    start, env = time.perf_counter(), {**os.environ, "PATH": path}
    subprocess.run(words, cwd=folder, env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def _marking(folder: Path, lesson: Path) -> None:
    name, course = lesson.name[:2], folder / lesson.stem
    _seconds(folder, "nnlib", "assign", name, name, f"--course={course}")
    solutions = {task.name: task.solution for task in tasks(read(lesson))}
    (released,) = course.glob("release/*/*.ipynb")
    notebook = read(released)
    for cell in notebook.cells:
        cell.source = solutions.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    for student in range(STUDENTS):
        handed_in = course / "submitted" / str(student) / name / released.name
        handed_in.parent.mkdir(parents=True)
        handed_in.write_bytes(as_bytes(notebook))
    plain = shutil.copytree(course, folder / f"plain-{name}")
    (plain / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "nnlib"')
    ours = _seconds(course, "nnlib", "grade", name)
    theirs = _seconds(plain, "nbgrader", "autograde", name)
    row(f"`grade`, {STUDENTS} students, lesson {name}", f"{ours:.1f} s", f"{theirs / ours:.1f}x")


def term() -> None:
    table("Command", "Time", "Against `nbgrader autograde`")
    with TemporaryDirectory() as name:
        folder = Path(name)
        row("`start`", f"{_seconds(folder, 'nnlib', 'start', '--no-launch'):.1f} s", "")
        for path in folder.glob("my-lessons/*.ipynb"):
            notebook = read(path)
            fill_in_solutions(notebook)
            notebook.metadata.nnlib.stamp.edition = "an older one"
            path.write_bytes(as_bytes(notebook))
        for command in "update", "status":
            row(
                f"`{command}`, every lesson solved",
                f"{_seconds(folder, 'nnlib', command):.1f} s",
                "",
            )
        for number in 2, 8:
            _marking(folder, LESSONS[number])


def site() -> None:
    table("Site", "Measured")
    row("Build", f"{_seconds(ROOT, sys.executable, '-m', 'tools.site'):.0f} s")
    row("Size", f"{sum(path.stat().st_size for path in SITE.rglob('*')) / 1e6:.0f} MB")
    views, loads, verdicts = [], [], []
    with serving() as address, chromium() as browser:
        for lesson in LESSONS:
            page = browser.new_page()
            page.goto(f"{address}ja/notebooks/{lesson.stem}.html", wait_until="networkidle")
            sizes = page.evaluate(
                "performance.getEntries().map(entry => entry.decodedBodySize ?? 0)"
            )
            views.append(sum(sizes))
            for k, task in enumerate(tasks(read(lesson))):
                cell = page.locator(".tag_exercise").nth(k)
                if k == 0:
                    loads.append(cell.evaluate(RUN) / 1000)
                for code in task.solution, task.solution + SPOIL.format(name=task.variable):
                    cell.locator(".cm-content").fill(f"{code}\n{task.call}")
                    verdicts.append(cell.evaluate(RUN) / 1000)
            page.close()
    row("A lesson's first view, at most", f"{max(views) / 1e6:.2f} MB")
    row("The first verdict, with Python loaded over loopback", f"{median(loads):.1f} s")
    row(
        "Later verdicts: the median, and the slowest",
        f"{ms(median(verdicts))}, {ms(max(verdicts))}",
    )
