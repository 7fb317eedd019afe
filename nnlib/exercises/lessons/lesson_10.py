"""The exercises of lesson 10."""

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array
from nnlib.exercises.lessons.common import ANY_DIVISOR, samples, squares, step, together


def probabilities(a: Array) -> Array:
    weights = np.abs(a) + 1
    return weights / weights.sum(axis=1, keepdims=True)


def one_hot(a: Array) -> Array:
    return np.eye(a.shape[1])[a.argmax(axis=1)]


def cross_entropy(
    y: Array,
    t: Array,
    *,
    sign: int = -1,
    half: float = 1,
    term: Function = lambda y, t: t * np.log(y),
    total: Function = np.sum,
    divisor: Function = samples,
) -> float:
    return sign * half * total(term(y, t)) / divisor(*y.shape)


def softmax(
    u: Array,
    *,
    shift: Function = lambda u: u.max(axis=1, keepdims=True),
    exp: Function = np.exp,
    total: Function = lambda a: a.sum(axis=1, keepdims=True),
) -> Array:
    powers = exp(u - shift(u))
    return powers / total(powers)


def some_near_1000(a: Array) -> Array:
    return a + 1000 * np.sign(a) * (np.abs(a) > 4)


exercise(
    "cross_entropy",
    reread="(21)",
    right=cross_entropy,
    inputs={"y": array("n", "m", values=probabilities), "t": array("n", "m", values=one_hot)},
    tolerance=1e-5,  # many books add 1e-7 inside the logarithm
    mistakes=together(
        {"flipped_sign": {"sign": 1}, "needless_half": {"half": 1 / 2}},
        ANY_DIVISOR,
        {
            "forgot_target": {"term": lambda y, t: np.log(y)},
            "missing_log": {"term": lambda y, t: t * y},
            "log_of_target": step("term", lambda y, t: y * np.log(t), lambda y, t: np.log(t * y)),
            "log_base": step("term", lambda y, t: t * np.log2(y), lambda y, t: t * np.log10(y)),
            "binary": {"term": lambda y, t: t * np.log(y) + (1 - t) * np.log(1 - y)},
            "softmax_again": {"term": lambda y, t: t * np.log(softmax(y))},
            "largest_output": {"term": lambda y, t: np.log(y.max(axis=1))},
            "entropy": {"term": lambda y, t: y * np.log(y)},
            "log_last": [
                lambda y, t: -np.log(np.sum(t * y) / len(y)),
                lambda y, t: -np.log(np.sum(t * y)) / len(y),
            ],
            "squares_for_log": lambda y, t: squares(y, t).sum() / 2 / len(y),
            "matmul_for_star": step(
                "term",
                lambda y, t: t @ np.log(y),
                lambda y, t: t @ np.log(y).T,
                lambda y, t: t.T @ np.log(y),
            ),
            "not_summed": step(
                "total", np.asarray, lambda a: a.sum(axis=0), lambda a: a.sum(axis=1)
            ),
        },
    ),
    messages={
        "flipped_sign": N_("The sign is flipped. The logarithm of a probability is negative."),
        "needless_half": N_("The ½ belongs to the RSS. Cross-entropy has none."),
        "forgot_target": N_("The target t plays no part. It should pick out the right class."),
        "missing_log": N_("The probabilities are not passed through log."),
        "log_of_target": N_(
            "The result is not finite, as when t is inside the logarithm: log 0 is −∞."
        ),
        "log_base": N_("The logarithm has base 2 or 10. It should be the natural one."),
        "binary": N_("The wrong classes are charged too, as in the formula for yes-or-no outputs."),
        "softmax_again": N_("Softmax is applied again. y holds probabilities already."),
        "largest_output": N_("You take the likeliest class, and not the right one, which t marks."),
        "entropy": N_("The logarithms are weighted by y. They should be weighted by t."),
        "log_last": N_("The logarithm is taken after adding over the samples. It comes first."),
        "squares_for_log": N_("That is the RSS, and not the cross-entropy."),
    },
)

exercise(
    "softmax_delta_by_hand",
    reread="(22)",
    right=lambda y, t: (y - t)[0],
    inputs={"y": array(1, "m", values=probabilities), "t": array(1, "m", values=one_hot)},
    by_hand={"y": np.array([[0.7, 0.2, 0.1]]), "t": np.array([[0, 1, 0]])},
    mistakes={
        "one_output": [lambda y, t: (y - t) * t, lambda y, t: np.sum((y - t) * t)],
        "forgot_target": lambda y, t: y,
        "counted_from_one": lambda y, t: y - np.roll(t, -1),
        "label_for_target": lambda y, t: y - t.argmax(),
        "absolute_value": lambda y, t: np.abs(y - t),
        "extra_slope": lambda y, t: (y - t) * y * (1 - y),
        "mean_for_sum": lambda y, t: (y - t) / y.size,
        "stopped_at_y": lambda y, t: -t / y,
        "loss_for_gradient": [lambda y, t: -t * np.log(y), lambda y, t: -np.sum(t * np.log(y))],
    },
    messages={
        "one_output": N_("You give a delta to the right class only. Every output has one."),
        "counted_from_one": N_("The first class is taken as the right one. Classes count from 0."),
        "label_for_target": N_("1 is subtracted from every output. The target is one-hot."),
        "extra_slope": N_("You multiply by a slope, but it has cancelled against the logarithm's."),
        "mean_for_sum": N_("You divide by the number of classes. This is one sample."),
        "stopped_at_y": N_("That is ∂E/∂y. A delta goes on back through the softmax, to ∂E/∂u."),
    },
)

exercise(
    "softmax",
    reread="10",
    right=softmax,
    inputs={"u": array("n", "m", values=some_near_1000)},
    boundaries=[{"u": np.array([[1000.0, 1001.0, 999.0], [-1000.0, -1001.0, -999.0]])}],
    mistakes={
        "overflow": {"shift": lambda u: 0},
        "one_shift": step("shift", np.max, lambda u: 1000),
        "weak_shift": step(
            "shift",
            lambda u: u.min(axis=1, keepdims=True),
            lambda u: u.mean(axis=1, keepdims=True),
            lambda u: -u.max(axis=1, keepdims=True),
            lambda u: np.abs(u).max(axis=1, keepdims=True),
            lambda u: u.max(axis=1, keepdims=True, initial=0),
        ),
        "scaled": step(
            "shift",
            lambda u: u - u / u.max(axis=1, keepdims=True),
            lambda u: u - u / np.abs(u).max(axis=1, keepdims=True),
            lambda u: u - u / 1000,
        ),
        "wrong_axis": [
            {"shift": lambda u: u.max(axis=0)},
            {"total": lambda a: a.sum(axis=0)},
        ],
        "missing_keepdims": [
            {"shift": lambda u: u.max(axis=1)},
            {"total": lambda a: a.sum(axis=1)},
        ],
        "one_total": {"total": np.sum},
        "not_normalised": {"total": lambda a: 1},
        "missing_exp": [{"exp": np.asarray}, {"exp": np.asarray, "shift": lambda u: 0}],
        "one_side_shifted": lambda u: (
            np.exp(u - u.max(axis=1, keepdims=True)) / np.exp(u).sum(axis=1, keepdims=True)
        ),
        "clipped": step("shift", lambda u: u - u.clip(-500, 500), lambda u: u - u.clip(-700, 700)),
        "sigmoid": lambda u: 1 / (1 + np.exp(-u)),
    },
    messages={
        "overflow": N_(
            "exp overflows on large sums. Shifting a whole row by a constant changes nothing."
        ),
        "one_shift": N_("One shift serves all the rows, so a low row can become 0 / 0."),
        "weak_shift": N_(
            "After your shift, a row's largest sum is not 0, so exp can overflow or vanish."
        ),
        "wrong_axis": N_("A maximum or a sum runs down the columns. Softmax works along each row."),
        "missing_keepdims": N_(
            "A row's maximum or sum has lost its axis, so it lines up with the columns."
        ),
        "scaled": N_(
            "Dividing the sums changes the probabilities. Only a shift leaves them alone."
        ),
        "one_total": N_("You divide by the total of the whole batch. Each row should add up to 1."),
        "not_normalised": N_("The powers are not divided by their row's sum."),
        "missing_exp": N_("The sums are not passed through exp."),
        "one_side_shifted": N_("The numerator is shifted and the denominator is not."),
        "clipped": N_("Large sums are clipped, which wipes out the differences between them."),
        "sigmoid": N_("That is the sigmoid of each sum. Softmax makes a row add up to 1."),
    },
)
