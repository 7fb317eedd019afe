"""The backpropagation picture against finite differences, and the playground on students' code."""

import re

import numpy as np
import pytest
from matplotlib.colors import same_color
from scipy.optimize import approx_fprime

from nnlib import explore, figures
from nnlib.figures.scene import BLUE, GREY, ORANGE

FLAT = np.array([0.3, 0.4, -0.5, 0.8, -0.2, 0.1, 1.5, -0.6, 0.7, 1.2, 0.2, -0.3])
X, T = np.array([2.0, 0.5]), np.array([2.0, -1.0])


def unpack(w):
    return w[:4].reshape(2, 2), w[4:6], w[6:10].reshape(2, 2), w[10:]


def loss(w):
    w1, b1, w2, b2 = unpack(w)
    return np.sum((w2 @ np.tanh(w1 @ X + b1) + b2 - T) ** 2) / 2


def step_texts(scene, step):
    *_numbers, formula, arithmetic = scene.move(step=step).axes[0].texts
    return formula.get_text(), arithmetic.get_text().replace("−", "-")


def test_backpropagation_shows_every_gradient_and_the_loss_after_the_update():
    scene, shown = figures.backpropagation(unpack(FLAT), X, T), {}
    last = scene.state["step"]
    for step in range(1, last):
        formula, arithmetic = step_texts(scene, step)
        shown[formula.split()[0]] = float(arithmetic.split()[-1])
    pairs, grad = ["₀₀", "₀₁", "₁₀", "₁₁"], approx_fprime(FLAT, loss)
    names = [
        name + layer for layer in ("⁽¹⁾", "⁽²⁾") for name in [*(f"w{p}" for p in pairs), "b₀", "b₁"]
    ]
    assert [shown[f"∂E/∂{name}"] for name in names] == pytest.approx(grad, abs=6e-4)
    assert step_texts(scene, last)[1] == f"{loss(FLAT):.3f} → {round(loss(FLAT - 0.1 * grad), 3)}"


def test_backpropagation_shows_true_arithmetic_and_one_new_number_a_step():
    scene, counts = figures.backpropagation(unpack(FLAT), X, T), []
    for step in range(1, scene.state["step"] - 1):
        *work, result = re.split("[=≈]", step_texts(scene, step)[1])
        for text in work:
            for sign, python in {"×": "*", "²": "**2", "½ [": "0.5 * (", "]": ")"}.items():
                text = text.replace(sign, python)
            assert eval(text, {"tanh": np.tanh}) == pytest.approx(float(result), abs=2e-3)
        counts.append(sum(bool(text.get_text()) for text in scene.axes[0].texts))
    assert set(np.diff(counts)) == {1}


def test_backpropagation_moves_one_step_at_each_press():
    explorer = explore.backpropagation(unpack(FLAT), X, T)
    *_slider, back, on = explorer.widget.children[0].children
    for button in on, on, back:
        button.click()
    assert explorer.scene.state["step"] == 1


def unwritten(*arguments): ...


def backward(weights, x, z, y, t, slope=lambda z: 1 - z**2):
    delta2 = (y - t) / len(x)
    delta1 = delta2 @ weights[2] * slope(z)
    return delta1.T @ x, delta1.sum(axis=0), delta2.T @ z, delta2.sum(axis=0)


def line(ax, color):
    (found,) = [a for a in ax.lines if len(a.get_xdata()) and same_color(a.get_color(), color)]
    return found.get_ydata().ravel()


def test_playground_draws_shares_that_add_up_to_the_fit_and_both_losses():
    scene = figures.playground(unwritten, unwritten).move(hidden=3, step=500)
    fit, shares, history = scene.axes
    parts = np.array(shares.collections[0].get_segments())[:, :, 1]
    assert len(parts) == 3 and np.ptp(line(fit, BLUE) - parts.sum(axis=0)) < 1e-12
    (curve,) = [a for a in fit.lines if same_color(a.get_color(), BLUE)]
    for color, drawn in ("black", BLUE), (ORANGE, ORANGE):
        (points,) = [a.get_xydata() for a in fit.lines if same_color(a.get_color(), color)]
        misses = np.interp(points[:, 0], *curve.get_xydata().T) - points[:, 1]
        assert 10 ** line(history, drawn)[-1] == pytest.approx(np.mean(misses**2) / 2, rel=0.03)


@pytest.mark.parametrize(("slope", "same"), [(lambda z: 1 - z**2, True), (np.ones_like, False)])
def test_playground_trains_the_students_stage_beside_a_right_one(slope, same):
    scene = figures.playground(unwritten, unwritten, lambda *given: backward(*given, slope))
    assert np.allclose(line(scene.axes[0], BLUE), line(scene.axes[0], GREY)) == same


def test_playground_reports_an_error_and_a_divergence():
    broken = figures.playground(unwritten, lambda weights, x: x @ x)
    assert "Your code stopped: ValueError" in broken.readout.get_text()
    assert "diverged" in figures.playground().move(hidden=20, rate=1).readout.get_text()
