"""The exercises of lesson 13."""

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import (
    TANH_SLOPES,
    positive,
    small_and_positive,
    step,
    together,
    whole,
    within_one,
)


def unit_jacobian(
    x: Array,
    w: float,
    b: float,
    *,
    sums: Function = lambda x, w, b: w * x + b,
    output: Function = np.tanh,
    slope: Function = lambda y: 1 - y**2,
    columns: Function = lambda x, w, b, slope: [x * slope, slope],
    join: Function = np.column_stack,
) -> Array:
    return join(columns(x, w, b, slope(output(sums(x, w, b)))))


def damped_step(
    j: Array,
    r: Array,
    mu: float,
    *,
    curvature: Function = lambda j: j.T @ j / len(j),
    damp: Function = lambda curvature, mu: curvature + mu * np.eye(len(curvature)),
    gradient: Function = lambda j, r: j.T @ r / len(j),
    sign: int = -1,
    solve: Function = np.linalg.solve,
) -> Array:
    return sign * solve(damp(curvature(j), mu), gradient(j, r))


def adam_move(
    g: Array,
    m: Array,
    v: Array,
    k: int,
    *,
    mean: Function = lambda m, g: 0.9 * m + 0.1 * g,
    square: Function = lambda v, g: 0.999 * v + 0.001 * g**2,
    m_share: Function = lambda k: 1 - 0.9**k,
    v_share: Function = lambda k: 1 - 0.999**k,
    direction: Function = lambda m_hat, v_hat: m_hat / np.sqrt(v_hat),
    kept: Function = lambda plain, corrected: plain,
    used: Function = lambda new, old: new,
) -> tuple[Array, Array, Array]:
    new_m, new_v = mean(m, g), square(v, g)
    m_hat, v_hat = used(new_m, m) / m_share(k), used(new_v, v) / v_share(k)
    return direction(m_hat, v_hat), kept(new_m, m_hat), kept(new_v, v_hat)


exercise(
    "unit_jacobian",
    reread="(23)",
    right=unit_jacobian,
    inputs={"x": array("n"), "w": number(within_one), "b": number(within_one)},
    mistakes=together(
        TANH_SLOPES,
        {
            "missing_tanh": {"output": np.asarray},
            "missing_bias": {"sums": lambda x, w, b: w * x},
            "slope_of_input": {"sums": lambda x, w, b: x},
            "missing_input": {"columns": lambda x, w, b, slope: [slope, slope]},
            "columns_swapped": {"columns": lambda x, w, b, slope: [slope, x * slope]},
            "weight_for_input": step(
                "columns",
                lambda x, w, b, slope: [w * slope, slope],
                lambda x, w, b, slope: [x * slope, b * slope],
                lambda x, w, b, slope: [w * slope, b * slope],
            ),
            "bias_without_slope": {"columns": lambda x, w, b, slope: [x * slope, x**0]},
            "one_column": {"columns": lambda x, w, b, slope: [x * slope]},
            "transposed": {"join": np.array},
            "end_to_end": {"join": np.concatenate},
            "reshaped": {"join": lambda columns: np.reshape(columns, (-1, 2))},
        },
    ),
    messages={
        "slope_of_output": N_("tanh is applied twice. The slope is 1 − y², with y = tanh(wx + b)."),
        "missing_tanh": N_("The slope is worked out from the sum wx + b. It needs the output y."),
        "missing_bias": N_("The slope is taken at wx. The bias b is missing from the sum."),
        "slope_of_input": N_("The slope is taken at x. It should be at the sum wx + b."),
        "columns_swapped": N_("The columns are swapped. The one for w comes first."),
        "weight_for_input": N_(
            "A column is multiplied by w or b. It should be by that weight's input."
        ),
        "bias_without_slope": N_("The bias's column lacks the slope. b passes through tanh too."),
        "one_column": N_("The column for b is missing."),
        "end_to_end": N_("The two columns are joined end to end. They should stand side by side."),
    },
)

exercise(
    "damped_step",
    reread="(26)",
    right=damped_step,
    inputs={"j": array("n", "p"), "r": array("n"), "mu": number(small_and_positive)},
    mistakes={
        "uphill": {"sign": 1},
        "sum_for_mean": {"curvature": lambda j: j.T @ j, "gradient": lambda j, r: j.T @ r},
        "curvature_not_averaged": {"curvature": lambda j: j.T @ j},
        "gradient_not_averaged": {"gradient": lambda j, r: j.T @ r},
        "divided_by_weights": {
            "curvature": lambda j: j.T @ j / j.shape[1],
            "gradient": lambda j, r: j.T @ r / j.shape[1],
        },
        "transposed": [
            {"curvature": lambda j: j @ j.T / len(j)},
            {"gradient": lambda j, r: j @ r / len(j)},
        ],
        "star_for_matmul": [
            {"curvature": lambda j: j.T * j / len(j)},
            {"gradient": lambda j, r: j.T * r / len(j)},
        ],
        "missing_damping": {"damp": lambda curvature, mu: curvature},
        "damped_everywhere": {"damp": np.add},
        "damping_subtracted": {
            "damp": lambda curvature, mu: curvature - mu * np.eye(len(curvature))
        },
        "damping_scaled": {
            "damp": lambda curvature, mu: curvature + mu * np.diag(curvature.diagonal())
        },
        "not_solved": step(
            "solve",
            np.matmul,
            lambda matrix, g: g / matrix,
            lambda matrix, g: (1 / matrix) @ g,
            lambda matrix, g: np.linalg.inv(matrix) * g,
        ),
        "only_gradient": [
            {"solve": lambda matrix, g: g},
            lambda j, r, mu: -j.T @ r / len(j) / mu,
            lambda j, r, mu: -j.T @ r / len(j) * mu,
        ],
    },
    messages={
        "uphill": N_("The step goes uphill. The right-hand side is minus the gradient."),
        "sum_for_mean": N_("The 1/n is missing, or divides μ too. It does not cancel here."),
        "curvature_not_averaged": N_("JᵀJ is not divided by n, although the gradient is."),
        "gradient_not_averaged": N_("The gradient Jᵀr is not divided by n, although JᵀJ is."),
        "divided_by_weights": N_("You divide by the number of weights. n counts the rows of J."),
        "missing_damping": N_("The damping μ is missing from the diagonal."),
        "damped_everywhere": N_("μ is added to every entry, not only to the diagonal."),
        "damping_subtracted": N_("The damping is subtracted. It should be added."),
        "damping_scaled": N_("μ multiplies the curvature's own diagonal. Here it multiplies I."),
        "not_solved": N_(
            "The equation is not solved for s. That takes solve, or an inverse and @."
        ),
        "only_gradient": N_("That is a step of gradient descent. The curvature JᵀJ plays no part."),
    },
)

exercise(
    "adam_move",
    reread="(28)",
    right=adam_move,
    inputs={"g": array("p"), "m": array("p"), "v": array("p", values=positive), "k": number(whole)},
    parts=(N_("move"), "m", "v"),
    mistakes={
        "shares_swapped": [
            {"mean": lambda m, g: 0.1 * m + 0.9 * g},
            {"square": lambda v, g: 0.001 * v + 0.999 * g**2},
        ],
        "sum_for_running_mean": [
            {"mean": lambda m, g: 0.9 * m + g},
            {"square": lambda v, g: 0.999 * v + g**2},
        ],
        "same_memory": [
            {"square": lambda v, g: 0.9 * v + 0.1 * g**2},
            {"square": lambda v, g: 0.9 * v + 0.1 * g**2, "v_share": lambda k: 1 - 0.9**k},
            {"v_share": lambda k: 1 - 0.9**k},
        ],
        "shares_not_whole": [
            {"mean": lambda m, g: 0.9 * m + 0.01 * g},
            {"square": lambda v, g: 0.999 * v + 0.01 * g**2},
            {"square": lambda v, g: 0.999 * v + 0.1 * g**2},
            {"square": lambda v, g: 0.99 * v + 0.001 * g**2},
        ],
        "gradient_not_squared": step(
            "square", lambda v, g: 0.999 * v + 0.001 * g, lambda v, g: 0.999 * v + 0.002 * g
        ),
        "not_corrected": [
            {"m_share": lambda k: 1, "v_share": lambda k: 1},
            {"m_share": lambda k: 1},
            {"v_share": lambda k: 1},
        ],
        "wrong_power": [
            {"m_share": lambda k: 0.1, "v_share": lambda k: 0.001},
            {"m_share": lambda k: 0.1**k, "v_share": lambda k: 0.001**k},
            {"m_share": lambda k: 1 - 0.9 ** (k + 1), "v_share": lambda k: 1 - 0.999 ** (k + 1)},
        ],
        "missing_root": {"direction": np.divide},
        "flipped_sign": {"direction": lambda m_hat, v_hat: -m_hat / np.sqrt(v_hat)},
        "corrected_kept": {"kept": lambda plain, corrected: corrected},
        "old_means": {"used": lambda new, old: old},
    },
    messages={
        "shares_swapped": N_(
            "In a running mean, the old value and the new one have swapped shares."
        ),
        "sum_for_running_mean": N_("The new gradient enters a mean in full, and not as a share."),
        "shares_not_whole": N_("The two shares in a running mean do not add up to 1."),
        "same_memory": N_("v has m's 0.9 where it should have its own 0.999."),
        "gradient_not_squared": N_("v follows the gradient. It should follow its square."),
        "not_corrected": N_("The move uses a mean that is not corrected for its start at 0."),
        "wrong_power": N_("The correction is off. It is 1 minus a power, and that power is k."),
        "missing_root": N_("You divide by a mean of squares. The typical size is its square root."),
        "flipped_sign": N_("The move has the opposite sign. The caller subtracts it."),
        "corrected_kept": N_(
            "You return the corrected means. The next update needs the plain ones."
        ),
        "old_means": N_("The move comes from the old m and v. Update them first."),
    },
)
