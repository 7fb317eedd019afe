"""Every lesson on the versions that Colab publishes. Colab itself is not run."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from nnlib._support.console import WIDGET
from nnlib.course.files import as_bytes, read, shipped, tags
from nnlib.course.tasks import fill_in_solutions
from tests.hosts.conftest import Environment
from tools.lessons import LESSONS, ROOT

pytestmark = pytest.mark.hosts

MOVE_EVERY_CONTROL = """explorer = Out[max(Out)]
first = bytes(explorer.image.value)
pictures = set()
for control in explorer.controls.values():
    for end in 0, -1:
        if hasattr(control, "max"):
            control.value = [control.min, control.max][end]
        else:
            control.index = range(len(control.options))[end]
        pictures.add(bytes(explorer.image.value))
assert pictures - {first}"""


@pytest.fixture(scope="module")
def colab(wheel, tmp_path_factory):
    colab = Environment(tmp_path_factory.mktemp("colab"), "-r", Path(__file__).parent / "colab.txt")
    before = set(colab.run("pip", "freeze").splitlines())
    (cell,) = re.findall(r"^%(pip .*)", (ROOT / "README.md").read_text("utf-8"), re.M)
    colab.run(*[wheel if word == "git+URL" else word for word in cell.split()])
    assert before < set(colab.run("pip", "freeze").splitlines())
    return colab


@pytest.mark.parametrize("name", [*(path.name for path in LESSONS), "ja/12_your_own_data.ipynb"])
def test_a_solved_lesson_runs_with_live_explorers(colab, name):
    notebook, path = read(shipped()[name]), colab.folder / "lesson.ipynb"
    fill_in_solutions(notebook)
    for cell in [cell for cell in notebook.cells if "explorer" in tags(cell)]:
        notebook.cells.insert(notebook.cells.index(cell) + 1, new_code_cell(MOVE_EVERY_CONTROL))
    path.write_bytes(as_bytes(notebook))
    colab.run("jupyter", "execute", "--inplace", path)
    for cell in read(path).cells:
        outputs = cell.get("outputs", [])
        assert [output.text for output in outputs if output.get("name") == "stderr"] == []
        if "explorer" in tags(cell):
            assert WIDGET in outputs[-1].data
        if "exercise" in tags(cell):
            assert outputs[-1].data["text/plain"].startswith("✓")
