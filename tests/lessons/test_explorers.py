"""Explorers and the numbers in their figures, which nbval cannot see."""

from itertools import product

import numpy as np
import pytest

from nnlib import explore, figures
from nnlib._support.console import WIDGET
from nnlib.cli import keep_pictures
from nnlib.course.files import tags
from tests.lessons.test_lessons import BOOKS, each_lesson
from tests.package.test_mathematics import T, Y
from tools.lessons import ends, explorers

X = np.array([2.0, 1.0, 3.0])
A = np.array([[0.5, 0.7, 0.8], [0.9, 0.83, 0.6], [0.2, 0.51, 1.1]])


@each_lesson
@pytest.mark.filterwarnings("error")  # a missing glyph is a warning, or a log record
def test_every_corner_of_every_explorer_draws_cleanly(path, caplog):
    makers = list(explorers(path))
    assert len(makers) == sum("explorer" in tags(cell) for cell in BOOKS[path].cells)
    for make in makers:
        explorer = make()
        controls, first = list(explorer.controls.values()), bytes(explorer.image.value)
        start, pictures = [control.value for control in controls], set()
        for values in [*product(*map(ends, controls)), start]:
            for control, value in zip(controls, values, strict=True):
                control.value = value
            pictures.add(bytes(explorer.image.value))
            box = explorer.scene.readout.get_window_extent()
            assert "nan" not in explorer.scene.readout.get_text() and 0 < box.width < 900
        assert all(control.description for control in controls) and len(pictures) > len(controls)
        assert bytes(explorer.image.value) == first, "moving must leave no trace"
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_explorers_share_nothing():
    one, other = explore.nudge(), explore.nudge()
    before = bytes(other.image.value)
    one.controls["w"].value = 0
    assert bytes(one.image.value) != before == other.scene.png()


def test_saving_keeps_the_picture_and_drops_the_widget():
    data = explore.nudge()._repr_mimebundle_()
    assert WIDGET in data
    keep_pictures({"type": "notebook", "content": {"cells": [{"outputs": [{"data": data}]}]}})
    assert set(data) == {"image/png", "text/plain"}


@pytest.mark.parametrize(
    ("make", "state", "says"),
    [
        (figures.nudge, {"h": 0.5}, "chain rule: 8.00     nudge: 10.00"),
        (lambda: figures.residual_squares(X, X), {"slope": 2, "intercept": 0}, "= 7.000"),
        (lambda: figures.residual_grid(np.array(Y), np.array(T)), {"n": 3}, "1.01785"),
        (lambda: figures.residual_grid(np.array(Y), np.array(T)), {"layout": "columns"}, "0.43390"),
        (lambda: figures.weight_path(X, A, np.array(T[0])), {"nudge": 1e-6}, "= -1.493"),
        (lambda: figures.gradient_grid(X, A, np.array(T[0])), {}, "= -1.493"),
        (figures.saturation, {"start": 0.0}, "identity -8.000,   ceiling -8.000"),
        (figures.step_error, {"activation": "relu", "w": 0.0}, "measured 0.500000"),
        (figures.hidden_unit, {"w": 1, "b": -1, "activation": "sigmoid"}, "0.500     f′ = 0.250"),
        (figures.gradient_size, {"u": 0}, "cross-entropy 0.5000,  RSS 0.1250"),
    ],
)
def test_the_live_numbers(make, state, says):
    assert says in make().move(**state).readout.get_text()


def test_descent_diverges_just_past_two():
    x = np.array([[-1.0], [1.0]])
    scene = figures.descent(x, x, ["x", "t"])
    assert "w = 1     b = 0 " in scene.move(rate=1.0).readout.get_text()
    assert ["diverging" in scene.move(rate=a).readout.get_text() for a in (1.95, 2.05)] == [0, 1]
