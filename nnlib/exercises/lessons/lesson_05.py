"""The exercises of lesson 05."""

from typing import Any

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import (
    ANY_DIVISOR,
    BATCH,
    GRADIENT_HALVES,
    NEEDLESS_SLOPES,
    RESIDUALS,
    samples,
    small_and_positive,
    step,
    together,
)


def summed_products(residuals: Array, x: Array) -> Array:
    return residuals.T @ x


def weight_grad(
    x: Array,
    y: Array,
    t: Array,
    *,
    residual: Function = np.subtract,
    product: Function = summed_products,
    factor: float = 1,
    divisor: Function = samples,
) -> Array:
    return factor * product(residual(y, t), x) / divisor(*y.shape)


def grad_at(
    x: Array, w: Array, t: Array, *, outputs: Function = lambda x, w: x @ w.T, **steps: Any
) -> Array:
    return weight_grad(x, outputs(x, w), t, **steps)


def downhill(w: Array, grad: Array, alpha: float) -> Array:
    return w - alpha * grad


def update(
    w: Array, x: Array, t: Array, alpha: float, *, move: Function = downhill, **steps: Any
) -> Array:
    return move(w, grad_at(x, w, t, **steps), alpha)


def update_for_each_sample(w: Array, x: Array, t: Array, alpha: float) -> Array:
    for k in range(len(x)):
        w = update(w, x[[k]], t[[k]], alpha)
    return w


def outer_of_means(residuals: Array, x: Array) -> Array:
    return np.outer(residuals.mean(axis=0), x.mean(axis=0)) * len(x)


PRODUCTS = {
    "transposed": step(
        "product",
        lambda r, x: x.T @ r,
        lambda r, x: r @ x,
        lambda r, x: r @ x.T,
        lambda r, x: x @ r,
        lambda r, x: x @ r.T,
        lambda r, x: r.T @ x.T,
    ),
    "star_for_matmul": step(
        "product",
        lambda r, x: r * x,
        lambda r, x: r.T * x,
        lambda r, x: (r * x).sum(axis=0),
        lambda r, x: (r * x).sum(),
    ),
    "averaged_first": {"product": outer_of_means},
    "missing_input": step(
        "product", lambda r, x: r.T @ x**0, lambda r, x: r.sum(axis=0), lambda r, x: r
    ),
    "reshaped": {"product": lambda r, x: r.reshape(-1, len(x)) @ x},
    "one_sample": step(
        "product", lambda r, x: np.outer(r[0], x[0]), lambda r, x: np.outer(r[-1], x[-1])
    ),
    "wrong_divisor": [
        {"product": lambda r, x: r.T @ x / x.shape[1], "divisor": lambda n, m: 1},
        {"product": lambda r, x: r.T @ x / x.shape[1], "divisor": samples},
    ],
}
OUTPUTS = {
    "transposed": step("outputs", lambda x, w: x @ w, lambda x, w: w @ x.T, lambda x, w: w @ x),
    "star_for_matmul": {"outputs": np.multiply},
    "activated": {"outputs": lambda x, w: np.tanh(x @ w.T)},
}
MOVES = {
    "uphill": {"move": lambda w, grad, alpha: w + alpha * grad},
    "missing_rate": {"move": lambda w, grad, alpha: w - grad},
    "only_correction": step(
        "move", lambda w, grad, alpha: alpha * grad, lambda w, grad, alpha: -alpha * grad
    ),
    "only_gradient": {"move": lambda w, grad, alpha: grad},
    "rate_on_weights": {"move": lambda w, grad, alpha: alpha * (w - grad)},
}
GRADIENT_MISTAKES = together(RESIDUALS, GRADIENT_HALVES, ANY_DIVISOR, NEEDLESS_SLOPES, PRODUCTS)
# In an update, a flipped residual is a step uphill.
UPDATE_MISTAKES = together(
    GRADIENT_MISTAKES,
    OUTPUTS,
    MOVES,
    {
        "not_updated": lambda w, x, t, alpha: w,
        "one_correction": {"product": lambda r, x: np.sum(r.T @ x)},
    },
)
del UPDATE_MISTAKES["flipped_sign"]
UPDATE_INPUTS = {
    "w": array("m", "i"),
    "x": array("n", "i"),
    "t": array("n", "m"),
    "alpha": number(small_and_positive),
}
OUTPUT_MESSAGES = {
    "activated": N_("The outputs pass through tanh. Here the activation is the identity."),
}
UPDATE_MESSAGES = OUTPUT_MESSAGES | {
    "one_correction": N_("The gradient is added up to one number, so all weights move alike."),
    "not_updated": N_("The weights come back as they went in. The update is lost or never made."),
}

exercise(
    "update_by_hand",
    reread="05",
    right=lambda w, x, t, alpha: w - alpha * x * (w * x - t),
    inputs={"w": number(), "x": number(), "t": number(), "alpha": number(small_and_positive)},
    labels={"alpha": "α"},
    by_hand={"w": 2, "x": 3, "t": 10, "alpha": 0.1},
    mistakes={
        "uphill": lambda w, x, t, alpha: w + alpha * x * (w * x - t),
        "missing_rate": lambda w, x, t, alpha: w - x * (w * x - t),
        "missing_input": lambda w, x, t, alpha: w - alpha * (w * x - t),
        "missing_half": lambda w, x, t, alpha: w - 2 * alpha * x * (w * x - t),
        "extra_half": lambda w, x, t, alpha: w - alpha * x * (w * x - t) / 2,
        "only_correction": [
            lambda w, x, t, alpha: alpha * x * (w * x - t),
            lambda w, x, t, alpha: -alpha * x * (w * x - t),
        ],
        "only_gradient": lambda w, x, t, alpha: x * (w * x - t),
        "only_residual": lambda w, x, t, alpha: w * x - t,
        "weight_for_input": lambda w, x, t, alpha: w - alpha * w * (w * x - t),
        "weight_for_output": lambda w, x, t, alpha: w - alpha * x * (w - t),
        "rate_on_weights": lambda w, x, t, alpha: alpha * (w - x * (w * x - t)),
        "new_output": lambda w, x, t, alpha: (w - alpha * x * (w * x - t)) * x,
    },
    messages={
        "missing_half": N_("The step is twice its length, as if the ½ is missing from the loss."),
        "extra_half": N_("The step is half as long as it should be. Check α, and look for a ½."),
        "only_residual": N_("That is the residual. Go on to the gradient, and then the update."),
        "weight_for_input": N_("The residual is multiplied by the weight, not by the input."),
        "weight_for_output": N_("The residual is taken as w − t. The output is y = wx."),
        "new_output": N_("That is the new output. The question asks for the new weight."),
    },
)

exercise(
    "weight_grad",
    reread="(14)",
    right=weight_grad,
    inputs={"x": array("n", "i"), **BATCH},
    mistakes=together(
        GRADIENT_MISTAKES,
        {
            "flattened": {"product": np.outer},
            "not_summed": {"product": lambda r, x: np.einsum("kj,ki->kji", r, x)},
            "missing_brackets": lambda x, y, t: y.T - t.T @ x / len(x),
        },
    ),
    messages={
        "flattened": N_(
            "np.outer flattens a batch, so samples get mixed. It suits one sample only."
        )
    },
)

exercise(
    "update",
    reread="05",
    right=update,
    inputs=UPDATE_INPUTS,
    mistakes=together(
        UPDATE_MISTAKES,
        {
            "divided_weights": lambda w, x, t, alpha: update(w, x, t, alpha * len(x)) / len(x),
            "step_count": [
                update_for_each_sample,
                lambda w, x, t, alpha: update_for_each_sample(w, x, t, alpha / len(x)),
            ],
        },
    ),
    messages=UPDATE_MESSAGES
    | {
        "step_count": N_("The weights move after each sample. A batch makes one update."),
        "divided_weights": N_("The old weights are divided by n too. Only the gradient is a mean."),
    },
)
