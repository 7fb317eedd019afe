"""The claims of lessons 09, 13, 15 and 16 that nbval cannot see, against independent references."""

import re

import numpy as np
import pytest
from scipy import optimize, special, stats

from nnlib import figures, numerical_grad, rss, solvers
from nnlib.course.files import read
from nnlib.exercises import EXERCISES
from nnlib.network import initial_weights, loss_and_grads
from tools.lessons import LESSONS

RNG = np.random.default_rng(0)
Y, T = RNG.normal(size=(2, 7, 3))


def right(name):
    return EXERCISES[name].right


def test_the_held_out_error_makes_a_u_and_the_folds_share_no_mixture(work):
    names, _printed = work(9)
    errors = [
        rss(model.predict(names["others"][0]), names["others"][1]) for model in names["models"]
    ]
    assert min(errors[0], errors[-1]) > 1.4 * min(errors)
    line, network = names["scores"].T
    assert (network < line).all()
    rows, mixture = names["rows"], names["mixture"]
    assert all(len(np.unique(rows[mixture == k, :7], axis=0)) == 1 for k in set(mixture))
    assert len(set(mixture)) == len({tuple(row) for row in rows[:, :7]})


def test_the_exercises_adam_is_the_packages():
    first = initial_weights(3, 4, 3, np.random.default_rng(0))
    settings = {"activation": "tanh", "epochs": 5, "batch_size": 7, "learning_rate": 0.1}
    *_earlier, (_loss, weights) = solvers.adam(first, Y, T, RNG, **settings)
    w, m, v = solvers.as_vector(first), 0, 0
    for k in range(1, 6):
        grads = loss_and_grads(solvers.as_weights(w, first), Y, T)[1]
        move, m, v = right("adam_move")(solvers.as_vector(grads), m, v, k)
        w = w - 0.1 * move
    assert w == pytest.approx(solvers.as_vector(weights), abs=1e-4)


def test_the_beliefs_are_scipys(work):
    names, printed = work(15)
    assert printed.count("✓") == 4
    assert names["bell"](T, Y, 0.7) == pytest.approx(stats.norm.pdf(T, Y, 0.7))
    assert names["poisson"](4, 0.3) == pytest.approx(stats.poisson.pmf(4, np.exp(0.3)))
    assert names["losses"]["Huber"](Y) == pytest.approx(special.huber(names["K"], Y))
    cauchy = numerical_grad(lambda y: -stats.cauchy.logpdf(T, y).sum(), Y)
    assert names["cauchy_delta"](Y, T) == pytest.approx(cauchy)
    y, t = Y[:, 0], T[:, 0]
    best = optimize.minimize_scalar(lambda s: -stats.norm.logpdf(t, y, s).sum(), bounds=(0.1, 9))
    assert names["best_sigma"](y, t) == pytest.approx(best.x, rel=1e-4)

    ages, heights = names["age"], names["height"]
    arguments = names["row"], [30, 70], names["fit"], names["deltas"], ["x", "t"]
    scene = figures.outlier(ages, heights, *arguments)
    far, near = (re.findall(r"\d+", scene.move(value=v).readout.get_text()) for v in (30, 70))
    assert int(far[0]) < int(near[0]) - 3 and far[1:] == near[1:]


def test_the_students_engine_finds_the_equations(work):
    names, printed = work(16)
    assert printed.count("✓") == 4 and "False" not in printed and "stand-in" not in printed
    assert names["go_back"] is names["sweep"] and names["for_add"] is names["add_rule"]
    a, b, grad = RNG.normal(size=(2, 5)), RNG.normal(size=(5, 3)), RNG.normal(size=(2, 3))
    for_a, for_b = names["matmul_rule"](grad, a, b)
    assert for_a == pytest.approx(numerical_grad(lambda a: np.sum(grad * (a @ b)), a))
    assert for_b == pytest.approx(numerical_grad(lambda b: np.sum(grad * (a @ b)), b))

    def ratio(activation, scale):
        deltas = names["measure"](activation, scale)[1]
        return deltas[0] / deltas[-1]

    assert 0.5 < ratio("relu", 1.4) < 2 and 0.5 < ratio("tanh", 1.2) < 2
    assert ratio("sigmoid", 4) < 1e-3 and 0.5 < ratio("sigmoid", 10) < 2


def test_a_wrong_rule_is_not_built_into_the_engine(work):
    _names, printed = work(16, "grad.sum(axis=0)", "grad.mean(axis=0)")
    assert "A stand-in does the work of add_rule" in printed and "False" not in printed


@pytest.mark.libraries
@pytest.mark.parametrize("library", ["torch", "sklearn"])
def test_the_code_to_copy_prints_what_the_lesson_prints(library, work, capsys):
    names, _printed = work(16)
    cells = read(LESSONS[16]).cells
    (ours,) = [cell for cell in cells if "0.1 * found[W1]" in cell.source]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    (code,) = [code for code in re.findall(r"```python\n(.*?)```", text, re.S) if library in code]
    exec(code, names)
    assert capsys.readouterr().out == ours.outputs[0].text
