"""Drive nbgrader, so that a submission that fails costs only itself."""

import logging
import os
import sysconfig
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from shutil import rmtree
from subprocess import DEVNULL
from typing import Any

from nbgrader.apps import NbGrader, NbGraderAPI
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute
from tqdm import tqdm

from nnlib._support.language import _
from nnlib.course.files import Notebook, Refusal, read, shipped
from nnlib.course.running import WORKERS, drop_widgets, shortcut
from nnlib.course.submissions import Assignment


class RunAnswers(Execute):
    """Run only what the answers need. The lesson's other cells get their shipped outputs back."""

    def preprocess(self, nb: Notebook, resources: Any = None, km: Any = None) -> Any:
        lesson = shipped().get(nb.metadata.get("nnlib", {}).get("homework"))
        cells = read(lesson).cells if lesson else []
        ours = {cell.source: cell for cell in cells if cell.cell_type == "code"}
        is_lesson = [cell.source in ours and "check(" not in cell.source for cell in nb.cells]
        shorter = shortcut(nb.cells, is_lesson)
        sources = {k: nb.cells[k].source for k in shorter}
        for k, source in shorter.items():
            nb.cells[k].source = source
        self.store_widget_state = False
        super().preprocess(nb, resources, km)
        for k, source in sources.items():
            nb.cells[k].update(source=source, outputs=ours[source].outputs)
        drop_widgets(nb)
        return nb, resources

    def start_new_kernel(self, **options: Any) -> None:
        super().start_new_kernel(**options, stderr=DEVNULL)


def configure(config: Any) -> None:
    """The settings that a course's `nbgrader_config.py` takes from the installed nnlib."""
    steps = Autograde.autograde_preprocessors.default()
    config.Autograde.autograde_preprocessors = [RunAnswers if s is Execute else s for s in steps]
    config.OverwriteCells.add_missing_cells = True  # or a deleted check would wait for a hand mark


@contextmanager
def _nbgrader(course: Path) -> Iterator[Any]:
    """nbgrader's API, with the course's own settings and none of its logging or warnings."""
    scripts = sysconfig.get_path("scripts")  # it calls alembic
    if scripts not in os.get_exec_path():
        os.environ["PATH"] += os.pathsep + scripts
    logging.disable()
    try:
        with chdir(course), warnings.catch_warnings(action="ignore"):
            app = NbGrader()
            app.load_config_file()
            app.config.CourseDirectory.setdefault("root", str(course))
            yield NbGraderAPI(config=app.config)
    finally:
        logging.disable(logging.NOTSET)


def release(course: Path, name: str) -> None:
    with _nbgrader(course) as api:
        result = api.generate_assignment(name)
    if not result["success"]:
        error = result["error"].strip().splitlines()[-1]
        raise Refusal(_("nbgrader could not make the assignment: {error}", error=error))


def _grade_one(course: Path, name: str, student: str) -> None:
    with _nbgrader(course) as api:
        api.autograde(name, student)  # on failure it leaves no result, which the report notices


def grade(assignment: Assignment) -> None:
    """Mark every submission afresh. Marks given by hand are kept."""
    course, name = assignment.course, assignment.name
    students = []
    for student in assignment.students():
        if assignment.can_be_marked(student):
            students.append(student)
        elif (earlier := assignment.folder("autograded", student)).exists():
            rmtree(earlier)
    with ProcessPoolExecutor(WORKERS) as pool:
        runs = pool.map(partial(_grade_one, course, name), students)
        list(tqdm(runs, total=len(students), leave=False, disable=None))
