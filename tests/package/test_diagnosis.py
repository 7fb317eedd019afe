"""The checker, tried on answers written as learners write them."""

import linecache
import re
import sys

import numpy as np
import pytest
from numpy import mean, outer, sum, tanh  # noqa: A004

from nnlib.exercises import EXERCISES, check, diagnose
from nnlib.exercises.matching import FEWEST_RESULTS
from nnlib.exercises.mistakes import MESSAGES
from nnlib.exercises.report import WIDTH


def rss_in_place(y, t):
    y -= t
    return sum(y**2) / 2 / len(y)


def rss_overwritten(y, t):
    for k in range(len(y)):
        total = sum((y[k] - t[k]) ** 2) / 2
    return total / len(y)


def rss_loops(y, t):
    return (
        sum([(a - b) ** 2 for p, q in zip(y, t, strict=True) for a, b in zip(p, q, strict=True)])
        / 2
        / len(y)
    )


def grad_three_by_three(x, y, t):
    grad = np.zeros((3, 3))
    for k in range(len(x)):
        grad += outer(y[k] - t[k], x[k]) / len(x)
    return grad


def relu_without_bias_sums(x, z, y, t, w2):
    delta2 = (y - t) / len(y)
    delta1 = delta2 @ w2 * (z > 0)
    return delta1.T @ x, delta1, delta2.T @ z, delta2


def relu_on_the_delta(x, z, y, t, w2):
    delta2 = (y - t) / len(y)
    delta1 = np.maximum(delta2 @ w2, 0)
    return delta1.T @ x, delta1.sum(0), delta2.T @ z, delta2.sum(0)


RIGHT = [
    ("rss", rss_loops),
    ("rss", lambda a, b: np.einsum("ij,ij", a - b, a - b) / (2 * a.shape[0])),
    ("rss", lambda y, t: np.float32(np.linalg.norm(t - y) ** 2 / 2 / len(y))),
    ("rss_grad", lambda y, t: ((y - t) / len(y)).tolist()),
    ("weight_grad", lambda x, y, t: mean([outer(r, v) for r, v in zip(y - t, x, strict=True)], 0)),
    ("hidden_delta", lambda d, w, z: np.einsum("kj,ji->ki", d, w) / np.cosh(np.arctanh(z)) ** 2),
]
WRONG = [
    ("rss", "missing_half", lambda y, t: sum((y - t) ** 2) / len(y)),
    ("rss", "sum_for_mean", lambda y, t: sum((y - t) ** 2) / 2),
    ("rss", "missing_half+sum_for_mean", lambda y, t: sum((y - t) ** 2)),
    ("rss", "divided_by_m", lambda y, t: mean(sum((y - t) ** 2, axis=0)) / 2),
    ("rss", "divided_by_nm", lambda y, t: mean((y - t) ** 2) / 2),
    ("rss", "missing_half+divided_by_nm", lambda y, t: mean((y - t) ** 2)),
    ("rss", "divided_twice", lambda y, t: mean(sum((y - t) ** 2, axis=1)) / 2 / len(y)),
    ("rss", "n_minus_1", lambda y, t: sum((y - t) ** 2) / 2 / (len(y) - 1)),
    ("rss", "hard_coded_size", lambda y, t: sum((y - t) ** 2) / 2 / 3),
    ("rss", "hard_coded_size", lambda y, t: sum([(y[k] - t[k]) ** 2 for k in range(3)]) / 6),
    ("rss", "multiplied_by_n", lambda y, t: sum((y - t) ** 2) / 2 * len(y)),
    ("rss", "squared_sum", lambda y, t: sum(y - t) ** 2 / 2 / len(y)),
    ("rss", "squared_sum", lambda y, t: mean(y - t) ** 2 / 2),
    ("rss", "missing_half", lambda y, t: mean(sum(y - t, axis=1) ** 2)),
    ("rss", "squared_first", lambda y, t: sum(t**2 - y**2) / 2 / len(y)),
    ("rss", "absolute_value", lambda y, t: mean(abs(y - t))),
    ("rss", "doubled_for_squared", lambda y, t: sum((y - t) * 2) / 2 / len(y)),
    ("rss", "forgot_target", lambda y, t: sum(y**2) / 2 / len(y)),
    ("rss", "added_target", lambda y, t: sum((y + t) ** 2) / 2 / len(y)),
    ("rss", "one_sample", lambda y, t: sum((y[0] - t[0]) ** 2) / 2),
    ("rss", "one_sample", rss_overwritten),
    ("rss", "one_output", lambda y, t: mean((y - t)[:, 0] ** 2) / 2),
    ("rss", "skipped_sample", lambda y, t: sum((y - t)[1:] ** 2) / 2 / len(y)),
    ("rss", "square_root", lambda y, t: np.linalg.norm(y - t) / 2),
    ("rss", "wrong_axis", lambda y, t: sum((y - t) ** 2, axis=0) / 2),
    ("rss", "not_summed", lambda y, t: (y - t) ** 2 / 2),
    ("rss", "rounded", lambda y, t: round(sum((y - t) ** 2) / 2 / len(y), 2)),
    ("rss", "changed_arguments", rss_in_place),
    ("rss", "exception", lambda y, t: sum((y - t) ^ 2)),
    ("rss", "exception+signature", lambda y: 0),
    ("rss", "constant_answer", lambda y, t: 1.01785),
    ("rss", "not_a_function", 1.01785),
    ("rss", "not_numbers", lambda y, t: "1.0"),
    ("rss", "not_finite", lambda y, t: np.nan),
    ("rss", None, lambda y, t: sum((y - t) ** 2) / 2 / len(y) + 0.37),
    ("rss", "wrong_factor", lambda y, t: sum((y - t) ** 2) / 2 / len(y) * 1.37),
    ("rss", None, lambda y, t: sum(np.sin(y) * t)),
    ("rss_grad", "flipped_sign", lambda y, t: (t - y) / len(y)),
    ("rss_grad", "flipped_sign+sum_for_mean", lambda y, t: t - y),
    ("rss_grad", "extra_half", lambda y, t: (y - t) / 2 / len(y)),
    ("rss_grad", "transposed", lambda y, t: (y - t).T / len(y)),
    ("rss_grad", "extra_sum", lambda y, t: mean(y - t, axis=0)),
    ("rss_grad", "extra_sum", lambda y, t: mean(y - t, axis=1, keepdims=True)),
    ("rss_grad", "absolute_value", lambda y, t: abs(y - t)),
    ("rss_grad", "one_sample", lambda y, t: (y[0] - t[0]) / len(y)),
    ("rss_grad", "wrong_shape", lambda y, t: (y - t).ravel() / len(y)),
    ("rss_grad", "missing_brackets", lambda y, t: y - t / len(y)),
    ("weight_grad", "transposed", lambda x, y, t: x.T @ (y - t)),
    ("weight_grad", "transposed", lambda x, y, t: (y - t) @ x / len(x)),
    ("weight_grad", "transposed", lambda x, y, t: x @ (y - t).T / len(x)),
    ("weight_grad", "star_for_matmul", lambda x, y, t: (y - t).T * x / len(x)),
    ("weight_grad", "star_for_matmul", lambda x, y, t: mean(x * (y - t), axis=0)),
    ("weight_grad", "averaged_first", lambda x, y, t: outer(mean(y - t, 0), mean(x, 0))),
    ("weight_grad", "one_sample", lambda x, y, t: outer(y[-1] - t[-1], x[-1]) / len(x)),
    ("weight_grad", "wrong_divisor", lambda x, y, t: (y - t).T @ x / x.shape[1]),
    ("weight_grad", "forgot_target", lambda x, y, t: y.T @ x / len(x)),
    ("weight_grad", "exception", grad_three_by_three),
    ("hidden_delta", "missing_slope", lambda d, w, z: d @ w),
    ("hidden_delta", "slope_of_output", lambda d, w, z: d @ w / np.cosh(z) ** 2),
    ("hidden_delta", "wrong_slope", lambda d, w, z: d @ w * (1 + z**2)),
    ("hidden_delta", "wrong_slope", lambda d, w, z: d @ w * (z > 0)),
    ("hidden_delta", "wrong_slope", lambda d, w, z: d @ w * tanh(z)),
    ("hidden_delta", "divided_by_slope", lambda d, w, z: d @ w / (1 - z**2)),
    ("hidden_delta", "flipped_sign", lambda d, w, z: d @ w * (z**2 - 1)),
    ("hidden_delta", "transposed", lambda d, w, z: d @ w.T * (1 - z**2)),
    ("hidden_delta", "mean_for_sum", lambda d, w, z: d @ w * (1 - z**2) / len(d)),
    ("hidden_delta", "one_sample", lambda d, w, z: d[0] @ w * (1 - z**2)),
    ("standardize", "pooled_columns", lambda x: (x - x.mean(0)) / x.std()),
    ("r_squared", "correlation", lambda y, t: np.corrcoef(y, t)[0, 1] ** 2),
    ("relu_backward", "not_summed", relu_without_bias_sums),
    ("relu_backward", "relu_on_delta", relu_on_the_delta),
    ("column_means", "median_for_mean", lambda x: np.median(x, axis=0)),
    ("update", "ignored_argument", lambda w, x, t, a: w - 0.1 * (x @ w.T - t).T @ x / len(x)),
    ("update", "divided_weights", lambda w, x, t, a: (w - a * (x @ w.T - t).T @ x) / len(x)),
    ("from_mse", "divided_and_not_halved", lambda mse, m: mse / m),
    ("clinic_shuffle", "wrong_count", lambda x, t, order: x[order]),
    ("clinic_shuffle", "wrong_order", lambda x, t, order: (t[order], x[order])),
    ("outside_range", "edge_counted", lambda a, b: ((b <= a.min(0)) | (b >= a.max(0))).any(1)),
    ("clinic_zeros", "saturated", lambda h, i: np.random.default_rng(0).normal(0, 100, (h, i))),
    ("column_means", "wrong_shape", lambda x: x.mean(axis=0)[:, None]),
    ("rss", "printed_not_returned", lambda y, t: print(sum((y - t) ** 2) / 2 / len(y))),
    ("rss", "sometimes_none", lambda y, t: rss_loops(y, t) if len(y) < 5 else None),
    ("rss", "exited", lambda y, t: sys.exit()),
    ("batch_by_hand", "missing_half+divided_by_m", 24 / 3),
    ("chain_by_hand", "loss_for_gradient", 25),
    ("rate_by_hand", "only_curvature", 8),
    ("sum_by_hand", "counted_from_one", 11),
    ("hidden_by_hand", "slope_of_output", 3.15),
    ("loss_by_hand", "missing_half", 9),
    ("loss_by_hand", None, 123),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_any_correct_style_passes(name, answer):
    assert diagnose(name, answer).status == "right"


@pytest.mark.parametrize(("name", "mistake", "answer"), WRONG)
def test_a_wrong_answer_gets_its_mistake(name, mistake, answer):
    verdict = diagnose(name, answer)
    assert (verdict.status, verdict.mistake) == ("wrong", mistake), verdict.message


def in_a_cell(code, **variables):
    """The function `answer`, defined by `code` among a notebook's variables."""
    name = f"<cell {hash(code)}>"
    linecache.cache[name] = 0, None, code.splitlines(keepends=True), name
    notebook = {"np": np, **variables}
    exec(compile(code, name, "exec"), notebook)
    return notebook["answer"]


def as_an_answer(exercise, function):
    if exercise.by_hand:
        return function(**exercise.by_hand)
    return lambda *values: function(**dict(zip(exercise.inputs, values, strict=True)))


@pytest.mark.parametrize("name", EXERCISES)
def test_each_declared_mistake_is_told_in_its_own_words(name):
    exercise = EXERCISES[name]
    for mistake, way in exercise.ways():
        verdict = diagnose(name, as_an_answer(exercise, exercise.following(way)))
        words = {**MESSAGES, **exercise.messages}[mistake]
        assert verdict.status == "wrong"
        runs = [exercise.run(exercise.following(way), case) for case in exercise.cases]
        if sum([result is not None for result in runs]) >= FEWEST_RESULTS:
            assert words in verdict.message, verdict.message
        table = verdict.message.partition("\n\n")[2].splitlines()[bool(exercise.by_hand) :]
        assert all(len(line) <= WIDTH or line.startswith("line ") for line in table), table


FUNCTIONS = [name for name, e in EXERCISES.items() if not e.by_hand and not e.conditions]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_memorised_result_never_passes(name):
    exercise = EXERCISES[name]
    memorised = exercise.right(**exercise.cases[0].arguments)
    assert diagnose(name, lambda *values: memorised).status == "wrong"


@pytest.mark.parametrize(("error", "status"), [(3e-7, "right"), (1e-5, "wrong")])
def test_the_tolerance_is_one_part_in_a_million(error, status):
    assert diagnose("rss", lambda y, t: rss_loops(y, t) * (1 + error)).status == status


def yours_and_expected(verdict):
    *_, titles, values = verdict.message.splitlines()
    assert titles.split() == ["yours", "expected"]
    return [float(value) for value in values.split()]


def test_expected_is_the_right_result_and_yours_is_the_answers():
    yours, expected = yours_and_expected(diagnose("rss", lambda y, t: 7 * rss_loops(y, t)))
    right = rss_loops(**EXERCISES["rss"].cases[0].arguments)
    assert (yours, expected) == pytest.approx((7 * right, right), rel=1e-4)


def test_results_that_nearly_agree_show_the_digits_that_differ():
    yours, expected = yours_and_expected(diagnose("rss", lambda y, t: rss_loops(y, t) * 1.000002))
    assert yours != expected


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("def answer(y, t):\n    return np.sum((Y - t) ** 2) / 2 / len(t)", "Y"),
        ("def answer(y, t):\n    return np.sum((y - t) ** 2) / 2 / n", "n"),
        ("r = lambda t: Y - t\nanswer = lambda y, t: np.sum(r(t) ** 2) / 2 / len(t)", "Y"),
    ],
)
def test_a_variable_of_the_notebook_is_named(code, name):
    verdict = diagnose("rss", in_a_cell(code, Y=np.ones((2, 3)), n=2))
    assert verdict.mistake == "notebook_variable" and f"reads {name}," in verdict.message


def test_mistakes_that_give_the_same_results_are_offered_as_alternatives():
    message = diagnose("rss", lambda y, t: mean(sum(y - t, axis=1) ** 2)).message
    assert f"• {MESSAGES['squared_sum']}" in message
    assert f"• {MESSAGES['matmul_for_star']}" in message


def test_a_constant_of_the_notebook_is_a_fair_helper():
    code = "def answer(y, t):\n    return HALF * np.sum((y - t) ** 2) / len(t)"
    assert diagnose("rss", in_a_cell(code, HALF=0.5)).status == "right"


def test_an_error_shows_the_students_line_and_the_shapes_that_met():
    code = "def answer(x, a):\n    b = np.hstack([a, a])\n    return x @ b.T"
    message = diagnose("batch_sums", in_a_cell(code)).message
    assert "line 3: return x @ b.T" in message
    assert "x has shape (3, 2)" in message and "b.T has shape (4, 4)" in message


def test_a_hang_on_a_later_input_is_stopped_and_its_prints_are_dropped(monkeypatch, capsys):
    monkeypatch.setattr("nnlib.exercises.attempt.TIME_LIMIT", 0.2)

    def answer(y, t):
        while len(y) > 4:
            print("still here")
        return rss_loops(y, t)

    assert diagnose("rss", answer).mistake == "too_slow"
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("written", "status"),
    [(1 / 3, "right"), (0.333, "right"), (0.33, "right"), (0.3, "wrong"), (0.334, "wrong")],
)
def test_a_sensibly_rounded_hand_calculation_is_right(written, status, monkeypatch):
    monkeypatch.setattr(EXERCISES["relative_error"], "by_hand", {"k": 2})
    assert diagnose("relative_error", written).status == status


@pytest.mark.parametrize(
    ("answer", "place"),
    [
        (lambda y, t: sum((y - t) ** 2) / 2, "lesson 02"),
        (lambda y, t: sum((y - t) ** 2) / len(y), "equation (1)"),
    ],
)
def test_reread_points_to_the_missing_piece(answer, place):
    assert f"Reread {place}." in diagnose("rss", answer).message


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].by_hand])
def test_a_hand_calculation_shows_no_internal_name(name):
    assert not re.search(r"[a-z]_[a-z]", diagnose(name, 1234.5).message)


def unwritten(y, t):
    raise NotImplementedError


def only_dots(y, t): ...


@pytest.mark.parametrize("stub", [None, ..., only_dots, lambda y, t: ..., unwritten])
def test_a_blank_is_unattempted_and_fails_strictly(stub):
    assert diagnose("rss", stub).status == "unattempted"
    with pytest.raises(AssertionError, match="Not attempted"):
        check("rss", stub, strict=True)


def test_a_hand_calculation_keeps_its_answer():
    assert "4.5" not in diagnose("loss_by_hand", 9).message


def test_an_answers_own_prints_show_once(capsys):
    diagnose("rss", lambda y, t: print("here") or 1.0)
    assert capsys.readouterr().out == "here\n"


def test_an_unknown_exercise_lists_the_known():
    with pytest.raises(ValueError, match="hidden_delta"):
        diagnose("rs", None)
