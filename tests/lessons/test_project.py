"""Lesson 14, worked from its printed solutions."""

import matplotlib.pyplot as plt
import pytest

from tools.lessons import LESSONS, read, tasks


@pytest.fixture
def work(capsys, monkeypatch):
    def work(old="", new=""):
        plt.switch_backend("agg")
        monkeypatch.setattr(plt, "show", plt.close)
        notebook, names = read(LESSONS[14]), {}
        for task in tasks(notebook):
            task.cell.source = f"{task.solution.replace(old, new)}\n{task.call}"
        for cell in notebook.cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
        return names, capsys.readouterr().out

    return work


def test_the_students_network_beats_the_line_on_unseen_mixtures(work):
    names, printed = work()
    line, network = names["rmse"]
    assert printed.count("✓") == 6 and "False" not in printed and network < 0.75 * line
    seen = {tuple(row[:7]) for row in names["train_x"]}
    assert seen.isdisjoint(tuple(row[:7]) for row in names["held_x"])


def test_a_wrong_stage_is_blamed_alone_and_holds_back_the_result(work):
    names, printed = work("z @ w2.T + b2", "z @ w2.T")
    assert printed.count("✗") == 1 and "A bias is left out" in printed
    assert "waits for stage 2" in printed and len(names["rmse"]) == 1
