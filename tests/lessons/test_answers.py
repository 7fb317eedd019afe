"""Answers as students type them, model-written from the lessons alone and model-labelled.

`answers/` has a file for each lesson. An entry that names no mistake is a right answer.
"""

import tomllib
from pathlib import Path

import numpy as np
import pytest

import nnlib
from nnlib.course.files import read
from nnlib.course.tasks import tasks
from nnlib.exercises import diagnose
from tools.lessons import LESSONS

TASKS = [task for path in LESSONS for task in tasks(read(path))]
ANSWERS = {}
for file in (Path(__file__).parent / "answers").glob("*.toml"):
    ANSWERS.update(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_written_answers_get_their_verdicts(task):
    answers = ANSWERS[task.name]
    assert sum("mistake" in answer for answer in answers) >= 2
    for answer in answers:
        names = {"np": np, "nnlib": nnlib, "check": diagnose}
        exec(answer["code"], names)
        verdict = eval(task.call, names)
        status = "wrong" if "mistake" in answer else "right"
        assert (verdict.status, verdict.mistake) == (status, answer.get("mistake")), answer["note"]
