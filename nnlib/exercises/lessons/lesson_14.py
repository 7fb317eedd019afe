"""The exercises of lesson 14."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.activations import sigmoid
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number, several, size
from nnlib.exercises.lessons.common import (
    BATCH,
    DIVISORS,
    LOSS_HALVES,
    TANH_SLOPES,
    column_mean,
    column_std,
    in_own_units,
    small_and_positive,
    step,
    together,
    whole,
    within_one,
)
from nnlib.exercises.lessons.lesson_02 import batch_loss
from nnlib.exercises.lessons.lesson_05 import MOVES, downhill
from nnlib.exercises.lessons.lesson_08 import (
    BACKWARD_MESSAGES,
    BACKWARD_MISTAKES,
    GRADIENTS,
    relu_backward,
)
from nnlib.exercises.lessons.lesson_11 import FORWARD_MESSAGES, FORWARD_MISTAKES, rows_differ
from nnlib.network import initial_weights, weighted_sums

WEIGHTS = several(
    w1=array("h", "i", values=within_one),
    b1=array("h", values=within_one),
    w2=array("m", "h", values=within_one),
    b2=array("m", values=within_one),
)
NAMES = "w1", "b1", "w2", "b2"
DATA = {"x": array("n", "i", values=within_one), "t": array("n", "m")}
DESCENT = {"rate": number(lambda a: small_and_positive(a) / 4), "steps": number(whole)}


def first_weights(inputs: int, hidden: int, outputs: int, seed: int) -> Any:
    return initial_weights(inputs, hidden, outputs, np.random.default_rng(seed))


def keeps_sums_small(w: Array) -> bool:
    """A few random weights can be large by chance, so only a whole layer's are judged."""
    return w.size < 100 or bool(np.mean(w**2) * w.shape[1] < 3)


def forward(
    weights: Any,
    x: Array,
    *,
    first: Function = weighted_sums,
    hidden: Function = np.tanh,
    second: Function = weighted_sums,
    output: Function = np.asarray,
    returned: Function = lambda u, z: z,
    passed_on: Function = lambda u, z: z,
) -> tuple[Array, Array]:
    w1, b1, w2, b2 = weights
    u = first(x, w1, b1)
    z = hidden(u)
    return returned(u, z), output(second(passed_on(u, z), w2, b2))


def bias_after_tanh(weights: Any, x: Array) -> tuple[Array, Array]:
    w1, b1, w2, b2 = weights
    z = np.tanh(x @ w1.T) + b1
    return z, z @ w2.T + b2


def backward(
    weights: Any,
    x: Array,
    z: Array,
    y: Array,
    t: Array,
    *,
    slope: Function = lambda z: 1 - z**2,
    **steps: Any,
) -> Any:
    return relu_backward(x, z, y, t, weights[2], slope=slope, **steps)


def entries(weights: Any) -> Iterator[tuple[int, tuple[int, ...]]]:
    for k, part in enumerate(weights):
        for index in np.ndindex(part.shape):
            yield k, index


def measure(
    weights: Any,
    x: Array,
    t: Array,
    h: float,
    *,
    up: float = 1,  # where the entry stands, in nudges: at the first measurement,
    down: float = -1,  # at the second,
    left: float = 0,  # and afterwards
    run: Function = lambda h: 2 * h,
    **steps: Any,
) -> list[Array]:
    weights = [part.copy() for part in weights]
    grads = [np.zeros(part.shape) for part in weights]
    for k, index in entries(weights):
        start, losses = weights[k][index], []
        for place in up, down:
            weights[k][index] = start + place * h
            losses.append(batch_loss(forward(weights, x)[1], t, **steps))
        weights[k][index] = start + left * h
        grads[k][index] = (losses[0] - losses[1]) / run(h)
    return grads


def gradients(weights: Any, x: Array, t: Array) -> Any:
    return backward(weights, x, *forward(weights, x), t)


def train(
    weights: Any,
    x: Array,
    t: Array,
    rate: float,
    steps: int,
    *,
    move: Function = downhill,
    count: Function = lambda steps: steps,
    grads_at: Function = lambda now, first, x, t: gradients(now, x, t),
    frozen: tuple[int, ...] = (),
) -> list[Array]:
    first = weights
    for _step in range(count(steps)):
        pairs = enumerate(zip(weights, grads_at(weights, first, x, t), strict=True))
        weights = [w if k in frozen else move(w, grad, rate) for k, (w, grad) in pairs]
    return weights


def fit_and_predict(
    weights: Any,
    x: Array,
    t: Array,
    new: Array,
    rate: float,
    steps: int,
    *,
    centre: Function = column_mean,
    spread: Function = column_std,
    inputs: Function = lambda scaled, raw: scaled,
    targets: Function = lambda scaled, raw: scaled,
    new_inputs: Function = lambda scale, x, new: scale(new, x),
    used: Function = lambda trained, first: trained,
    undo: Function = lambda y, mean, std: y * std + mean,
) -> Array:
    def scale(a: Array, like: Array) -> Array:
        return (a - centre(like)) / spread(like)

    trained = train(weights, inputs(scale(x, x), x), targets(scale(t, t), t), rate, steps)
    _z, y = forward(used(trained, weights), new_inputs(scale, x, new))
    return undo(y, centre(t), spread(t))


exercise(
    "project_first_weights",
    right=first_weights,
    inputs={"inputs": size("i"), "hidden": size("h"), "outputs": size("m"), "seed": number(whole)},
    parts=NAMES,
    float_arrays=True,
    boundaries=[
        {"inputs": 30, "hidden": 40, "outputs": 5, "seed": 0},
        {"inputs": 2, "hidden": 40, "outputs": 5, "seed": 0},
    ],
    conditions={
        "not_finite": lambda *weights: all(np.isfinite(part).all() for part in weights),
        "identical_units": lambda w1, b1, w2, b2: rows_differ(w1),
        "saturated": lambda w1, b1, w2, b2: keeps_sums_small(w1),
        "large_outputs": lambda w1, b1, w2, b2: keeps_sums_small(w2),
    },
    messages={
        "identical_units": N_("Some rows of w1 are alike. Each hidden unit needs its own draw."),
        "saturated": N_("With many inputs, w1 makes sums so large that tanh starts out flat."),
        "large_outputs": N_("With many hidden units, w2 makes the first outputs far too large."),
    },
)

exercise(
    "project_forward",
    reread="(17)",
    right=forward,
    inputs={"weights": WEIGHTS, "x": DATA["x"]},
    parts=("z", "y"),
    mistakes=together(
        {"squashed_output": step("output", np.tanh, sigmoid)},
        FORWARD_MISTAKES,
        {
            "transposed": {
                "first": lambda x, w, b: w @ x.T + b,
                "second": lambda z, w, b: w @ z + b,
            },
            "bias_outside": bias_after_tanh,
            "sums_returned": {"returned": lambda u, z: u},
            "sums_passed_on": {"passed_on": lambda u, z: u},
        },
    ),
    messages={
        **FORWARD_MESSAGES,
        "sums_returned": N_("You return the hidden sums. z is what tanh makes of them."),
        "sums_passed_on": N_("The output layer is fed the hidden sums, and not z."),
    },
)

exercise(
    "project_backward",
    reread="(19)",
    right=backward,
    inputs={
        "weights": WEIGHTS,
        "x": array("n", "i"),
        "z": array("n", "h", values=within_one),
        **BATCH,
    },
    parts=GRADIENTS,
    mistakes=together(BACKWARD_MISTAKES, TANH_SLOPES),
    messages=BACKWARD_MESSAGES,
)

exercise(
    "project_measure",
    reread="06",
    right=measure,
    inputs={"weights": WEIGHTS, **DATA, "h": number(small_and_positive)},
    parts=GRADIENTS,
    helpers={"forward": "project_forward", "backward": "project_backward"},
    mistakes={
        "missing_half": LOSS_HALVES["missing_half"],
        "sum_for_mean": DIVISORS["sum_for_mean"],
        "divided_by_nm": DIVISORS["divided_by_nm"],
        "flipped_sign": {"up": -1, "down": 1},
        "one_sided": [{"down": 0}, {"down": 0, "run": lambda h: h}],
        "not_restored": [{"left": -1}, {"left": 1}],
        "times_h": {"run": lambda h: 2 / h},
        "missing_interval": step("run", lambda h: 1, lambda h: 2),
        "no_difference": lambda weights, x, t, h: [0 * part for part in weights],
        "formula_returned": lambda weights, x, t, h: gradients(weights, x, t),
    },
    messages={
        "missing_half": N_(
            "The result is twice what it should be. Check the loss's ½, and the 2 in 2h."
        ),
        "one_sided": N_("One of your two losses is measured at the weight itself, with no nudge."),
        "not_restored": N_("Each nudge stays in place while the later entries are nudged."),
        "times_h": N_("You multiply by h instead of dividing. Note that a / 2 * h is (a / 2) * h."),
        "no_difference": N_(
            "Every difference is 0. The nudge is lost, or both points are one array. A copy of a "
            "list still holds the same arrays."
        ),
        "changed_arguments": N_("{name} is left changed. Put each entry back after its nudges."),
        "formula_returned": N_(
            "That is the exact gradient. Measure it with nudges of the given h."
        ),
    },
)

exercise(
    "project_train",
    reread="07",
    right=train,
    inputs={"weights": WEIGHTS, **DATA, **DESCENT},
    parts=NAMES,
    helpers={"forward": "project_forward", "backward": "project_backward"},
    mistakes={
        "uphill": MOVES["uphill"],
        "missing_rate": MOVES["missing_rate"],
        "only_correction": MOVES["only_correction"],
        "not_updated": lambda weights, x, t, rate, steps: weights,
        "one_update": {"count": lambda steps: 1},
        "step_count": step("count", lambda steps: steps - 1, lambda steps: steps + 1),
        "stale_weights": {"grads_at": lambda now, first, x, t: gradients(first, x, t)},
        "stale_outputs": {
            "grads_at": lambda now, first, x, t: backward(now, x, *forward(first, x), t)
        },
        "stale_backward": {
            "grads_at": lambda now, first, x, t: backward(first, x, *forward(now, x), t)
        },
        "outputs_swapped": {
            "grads_at": lambda now, first, x, t: backward(
                now, x, forward(now, x)[0], t, forward(now, x)[1]
            )
        },
        "frozen": step("frozen", (1, 3), (0, 1), (2, 3)),
    },
    messages={
        "changed_arguments": N_(
            "Your function changes the caller's {name}. -= works in place, and a copy of a list "
            "still holds the same arrays."
        ),
        "not_updated": N_(
            "The weights come back as they went in. The update is lost or never made."
        ),
        "one_update": N_(
            "Only one update counts. Look for an early return, or a restart each time."
        ),
        "step_count": N_("You make one update too many or too few."),
        "stale_weights": N_("Every gradient is taken at the first weights, not at the latest."),
        "stale_outputs": N_("z and y stay those of the first weights. Go forward for each update."),
        "stale_backward": N_("backward is given the first weights each time, and not the latest."),
        "outputs_swapped": N_("The residual is t − y, as when y and t swap places in a call."),
        "frozen": N_("Two of the four arrays never change."),
    },
)

exercise(
    "project_fit_and_predict",
    right=fit_and_predict,
    inputs={
        "weights": WEIGHTS,
        "x": array(6, "i", values=in_own_units),
        "t": array(6, "m", values=in_own_units),
        "new": array("k", "i", values=in_own_units),
        **DESCENT,
    },
    helpers={
        "forward": "project_forward",
        "backward": "project_backward",
        "train": "project_train",
    },
    mistakes={
        "pooled_columns": [{"centre": np.mean}, {"spread": np.std}],
        "n_minus_1": {"spread": lambda a: a.std(axis=0, ddof=1)},
        "variance_for_std": {"spread": lambda a: a.var(axis=0)},
        "raw_inputs": [
            {"inputs": lambda scaled, raw: raw},
            {"inputs": lambda scaled, raw: raw, "new_inputs": lambda scale, x, new: new},
        ],
        "raw_targets": [
            {"targets": lambda scaled, raw: raw},
            {"targets": lambda scaled, raw: raw, "undo": lambda y, mean, std: y},
        ],
        "raw_new": {"new_inputs": lambda scale, x, new: new},
        "leaked_scale": {"new_inputs": lambda scale, x, new: scale(new, new)},
        "old_rows": {"new_inputs": lambda scale, x, new: scale(x, x)},
        "untrained": {"used": lambda trained, first: first},
        "not_undone": {"undo": lambda y, mean, std: y},
        "half_undone": step(
            "undo",
            lambda y, mean, std: y * std,
            lambda y, mean, std: y + mean,
            lambda y, mean, std: (y + mean) * std,
        ),
    },
    messages={
        "n_minus_1": N_("The standard deviation divides by n − 1. NumPy's default is n."),
        "raw_inputs": N_("The network is trained on inputs that are not standardised."),
        "raw_targets": N_("The network is trained on targets that are not standardised."),
        "raw_new": N_("The new rows are not standardised, though the training rows were."),
        "leaked_scale": N_("The new rows affect the scale. It must come from training rows alone."),
        "old_rows": N_("You predict for the training rows. The new rows are wanted."),
        "untrained": N_("You predict with the first weights. Keep what train returns."),
        "not_undone": N_(
            "The predictions are still standardised. If you undo that, use the first mean and "
            "standard deviation of t."
        ),
        "half_undone": N_("To undo standardising, multiply by the spread, then add the mean."),
    },
)
