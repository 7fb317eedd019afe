"""After Run All, a reader may run any cell again, and must see what it showed the first time."""

from contextlib import chdir

import matplotlib.pyplot as plt
import numpy as np
import pytest

from nnlib._support import training
from nnlib.course.files import read
from tools.lessons import LESSONS


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_cell_that_is_run_again_shows_the_same(path, capsys, monkeypatch):
    def show():  # a plot counts as the points of its lines
        for ax in plt.gcf().axes:
            print([np.nansum(line.get_xydata()).round(6) for line in ax.lines])
        plt.close()

    def run(source):
        with chdir(path.parent):
            exec(source, names)
        return capsys.readouterr().out

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", show)
    monkeypatch.setattr(training, "STEPS", 200)  # for speed
    cells, names = [c.source for c in read(path).cells if c.cell_type == "code"], {}
    first = [run(source) for source in cells]
    # Backwards, so that no cell can count on those above it to put things right
    again = [run(source) for source in reversed(cells)][::-1]
    assert [source for source, a, b in zip(cells, first, again, strict=True) if a != b] == []
