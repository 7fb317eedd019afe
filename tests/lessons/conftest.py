import matplotlib.pyplot as plt
import pytest

from nnlib.course.files import read
from nnlib.course.tasks import tasks
from tools.lessons import LESSONS


@pytest.fixture
def work(capsys, monkeypatch):
    """Work a lesson from its printed solutions, with `old` changed to `new` in them."""

    def work(number, old="", new=""):
        plt.switch_backend("agg")
        monkeypatch.setattr(plt, "show", plt.close)
        notebook, names = read(LESSONS[number]), {}
        for task in tasks(notebook):
            task.cell.source = f"{task.solution.replace(old, new)}\n{task.call}"
        for cell in notebook.cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
        return names, capsys.readouterr().out

    return work
