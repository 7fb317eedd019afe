"""A lecturer declares an exercise from a file of their own."""

import re
import subprocess
import sys

import numpy as np
import pytest

from nnlib.exercises import EXERCISES, array, diagnose, exercise
from tools.lessons import ROOT

PAGE = (ROOT / "docs/exercises.md").read_text("utf-8")
DECLARATION, NOTEBOOK, WITH_STEPS = re.findall(r"```python\n(.*?)```", PAGE, re.S)
TOTAL = {"right": lambda x: x.sum(), "inputs": {"x": array("n")}}


@pytest.fixture(autouse=True)
def forget_new_exercises():
    course = set(EXERCISES)
    yield
    for name in set(EXERCISES) - course:
        del EXERCISES[name]


def test_the_documented_file_works_beside_a_notebook(tmp_path):
    (tmp_path / "week3.py").write_text(DECLARATION, "utf-8")
    command = [sys.executable, "-X", "utf8", "-c", f"import week3\n{NOTEBOOK}"]
    shown = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert "Take each one's size. See the handout for week 3." in shown


def test_the_documented_steps_combine():
    exec(WITH_STEPS, {"np": np, "exercise": exercise, "array": array})
    verdict = diagnose("half_mse", lambda y, t: np.sum((y - t) ** 2))
    assert verdict.mistake == "missing_half+sum_for_mean"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"mistakes": {"mean_for_summ": lambda x: x.mean()}}, "'mean_for_summ' has no message"),
        ({"messages": {"unused": "Words."}}, "'unused' belongs to no mistake"),
        ({"mistakes": {"mean_for_sum": lambda x: sum(x)}}, "always gives the right answer"),
        ({"mistakes": {"mean_for_sum": lambda z: z.mean()}}, "never runs"),
        ({"right": lambda z: z.sum()}, "must take the inputs"),
        ({"right": lambda x: "many"}, "must return numbers"),
        ({"right": lambda x: np.log(-np.abs(x))}, "no finite result"),
        ({"labels": {"z": "height"}}, "'z' names no input"),
    ],
)
def test_a_faulty_declaration_is_refused_when_it_is_made(fields, complaint):
    with pytest.raises(ValueError, match=complaint):
        exercise("total", **{**TOTAL, **fields})
    assert "total" not in EXERCISES


def test_a_name_is_replaced_only_on_request():
    exercise("total", **TOTAL)
    with pytest.raises(ValueError, match="exists"):
        exercise("total", **TOTAL)
    exercise("total", replace=True, right=lambda x: x.max(), inputs=TOTAL["inputs"])
    assert diagnose("total", np.max).status == "right"
