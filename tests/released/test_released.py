"""What users stored with a release still works. Each release has a folder of fixtures.

`notebooks.tar.xz` holds its lessons without their pictures, and `course.tar.xz` an nbgrader course;
`tests/course` updates the one and marks the other. `models.pickle` holds models that it
fitted, with what they predicted. Never regenerate either with later code.
"""

import pickle
import tarfile
from contextlib import chdir
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from nnlib._support import training
from nnlib.course.files import tags
from nnlib.course.tasks import tasks

RELEASE = Path(__file__).parent / "0.1.0"
with tarfile.open(RELEASE / "notebooks.tar.xz") as archive:
    FILES = {member.name: archive.extractfile(member).read() for member in archive}


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".ipynb")])
def test_a_worked_notebook_runs_and_prints_the_same(name, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(training, "STEPS", 200)  # for speed; those results are not compared
    monkeypatch.setattr(plt, "show", plt.close)
    plt.switch_backend("agg")
    (tmp_path / "penguins.csv").write_bytes(FILES[Path(name).with_name("penguins.csv").as_posix()])
    notebook = nbformat.reads(FILES[name].decode(), 4)
    for task in tasks(notebook):
        task.cell.source = f"{task.solution}\n{task.call}"
    uses_default_fit = Path(name).name.startswith(("09", "12"))
    variables = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            with chdir(tmp_path):
                exec(cell.source, variables)
            printed = capsys.readouterr().out
            if "exercise" in tags(cell):
                assert printed.startswith("✓")
            elif cell.outputs and not uses_default_fit:
                assert printed == "".join(output.text for output in cell.outputs)


@pytest.mark.parametrize("solver", ["adam", "lm", "sgd"])
def test_a_pickled_model_predicts_the_same_and_can_be_refitted(solver):
    stored = pickle.loads((RELEASE / "models.pickle").read_bytes())
    model, x, y = stored["models"][solver], stored["x"], np.array(stored["predictions"][solver])
    assert model.predict(x) == pytest.approx(y, rel=1e-12)
    assert model.score(x, y) == pytest.approx(1)
    assert model.fit(x, y).solver_ == solver
