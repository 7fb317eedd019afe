"""Three ways to move the weights downhill.

Each solver is a generator: after every epoch it yields the loss and the weights, which it
goes on to change in place. The weights it was given are left alone.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from nnlib.language import _
from nnlib.loss import rss
from nnlib.network import Weights, forward, jacobian, loss_and_grads
from nnlib.validation import Array

Run = Iterator[tuple[float, Weights]]
Decay = float | Literal["auto"]

PRIOR = 2.0  # chosen on held-out error; see docs/performance.md
LM_LIMIT_MB = 250


def flatten(weights: Weights) -> tuple[Array, Weights]:
    """A copy of the weights as one vector, and views into it with the old shapes."""
    flat = np.concatenate(weights, axis=None)
    parts = np.split(flat, np.cumsum([w.size for w in weights[:-1]]))
    return flat, tuple(part.reshape(w.shape) for part, w in zip(parts, weights, strict=True))


def batches(x: Array, t: Array, size: int, rng: np.random.Generator) -> list[tuple[Array, Array]]:
    """One epoch's batches, in a fresh random order. The last may be smaller."""
    if size < len(x):
        order = rng.permutation(len(x))
        x, t = x.take(order, axis=0), t.take(order, axis=0)
    return [(x[k : k + size], t[k : k + size]) for k in range(0, len(x), size)]


def decay_mask(weights: Weights) -> Array:
    """1 for each weight and 0 for each bias: weight decay leaves the biases free."""
    return np.concatenate([np.full(w.size, float(w.ndim == 2)) for w in weights])


def decay_strength(weight_decay: Decay, loss: float, x: Array, t: Array, ramp: float) -> float:
    """The given strength or, for "auto", one in proportion to the residual variance over n.

    It grows with the number of inputs, each of which is a chance to fit noise. It fades in as
    `ramp` goes from 0 to 1: at the start all is residual, and full decay would flatten the fit.
    """
    if weight_decay != "auto":
        return weight_decay
    return PRIOR * x.shape[1] * min(1.0, ramp) * 2 * loss / t.size


def sgd(
    weights: Weights, x: Array, t: Array, rng: np.random.Generator, *, activation: str,
    epochs: int, batch_size: int, learning_rate: float, output: str = "identity",
) -> Run:  # fmt: skip
    """The update after (14), w ← w - α ∂E/∂w, one batch at a time."""
    flat, weights = flatten(weights)
    for _epoch in range(epochs):
        total = 0.0
        for xb, tb in batches(x, t, batch_size, rng):
            loss, grads = loss_and_grads(weights, xb, tb, activation, output)
            flat -= learning_rate * np.concatenate(grads, axis=None)
            total += loss * len(xb)
        yield total / len(x), weights


def adam(
    weights: Weights, x: Array, t: Array, rng: np.random.Generator, *, activation: str,
    epochs: int, batch_size: int, learning_rate: float, weight_decay: Decay = 0.0,
    schedule: str = "constant",
) -> Run:  # fmt: skip
    """Adam (Kingma and Ba, 2015): the running mean gradient over its running root mean square."""
    flat, weights = flatten(weights)
    mask = decay_mask(weights)
    mean, square = np.zeros_like(flat), np.zeros_like(flat)
    step, steps, total = 0, epochs * math.ceil(len(x) / batch_size), 0.0
    for _epoch in range(epochs):
        decay = mask * decay_strength(weight_decay, total / len(x), x, t, 3 * step / steps)
        total = 0.0
        for xb, tb in batches(x, t, batch_size, rng):
            loss, grads = loss_and_grads(weights, xb, tb, activation)
            grad = np.concatenate(grads, axis=None)
            if weight_decay:
                grad += decay * flat
            rate = learning_rate
            if schedule == "cosine":
                rate *= (1 + math.cos(math.pi * step / steps)) / 2
            step += 1
            # Decaying sums. Dividing each by the sum of its coefficients makes it a mean.
            mean *= 0.9
            mean += grad
            square *= 0.999
            square += grad * grad
            count, root = (1 - 0.9**step) / 0.1, math.sqrt((1 - 0.999**step) / 0.001)
            flat -= (rate * root / count) * mean / (np.sqrt(square) + 1e-8 * root)
            total += loss * len(xb)
        yield total / len(x), weights


def lm(
    weights: Weights, x: Array, t: Array, *, activation: str, epochs: int, weight_decay: Decay = 0.0
) -> Run:
    """Levenberg–Marquardt, equation (26). It stops early when no step lowers the loss."""
    flat, weights = flatten(weights)
    megabytes = 8 * flat.size * (t.size + flat.size) / 1e6
    if megabytes > LM_LIMIT_MB:
        message = _(
            'solver="lm" would need {need:,.0f} MB for the Jacobian J and JᵀJ; the limit is '
            '{limit} MB. Use solver="adam", or fewer rows or hidden units.',
            need=megabytes,
            limit=LM_LIMIT_MB,
        )
        raise ValueError(message)
    mask, n, damping = decay_mask(weights), len(x), 0.1
    z, y = forward(weights, x, activation)
    loss = rss(y, t)
    for iteration in range(epochs):
        decay = mask * decay_strength(weight_decay, loss, x, t, iteration / 30)
        j = jacobian(weights, x, z, activation)
        grad = (y - t).ravel().dot(j) / n + decay * flat  # (24)
        curvature = j.T.dot(j) / n
        del j  # or two Jacobians would be alive during the next iteration
        diagonal = curvature.diagonal() + decay
        start, before = flat.copy(), loss + decay.dot(flat**2) / 2
        while damping < 1e10:
            np.fill_diagonal(curvature, diagonal + damping)
            flat[:] = start - np.linalg.solve(curvature, grad)  # (26)
            z, y = forward(weights, x, activation)
            trial = rss(y, t)
            if trial + decay.dot(flat**2) / 2 < before:
                loss, damping = trial, max(damping / 3, 1e-12)
                break
            damping *= 4
        else:
            flat[:] = start
            yield loss, weights
            return
        yield loss, weights
