"""Three ways to move the weights downhill.

Each solver is a generator: after every epoch it yields the loss and the weights, which it
goes on to change in place. The weights it was given are left alone.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import repeat
from typing import Literal

import numpy as np

from nnlib.language import _
from nnlib.loss import rss
from nnlib.network import Weights, forward, jacobian, loss_and_grads
from nnlib.validation import Array

Run = Iterator[tuple[float, Weights]]
Decay = float | Literal["auto"]

PRIOR = 1.2  # chosen on held-out error; see docs/performance.md
FEW_ROWS = 10  # with fewer, none can be spared to measure the noise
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


def tune_decay(
    weights: Weights, x: Array, t: Array, rng: np.random.Generator, activation: str, epochs: int
) -> Iterator[tuple[float, Array, Array]]:
    """For each epoch, a weight decay in proportion to the noise over n, and the rows to train on.

    A network that has memorised its rows sees no noise in them, so a fifth of the rows are set
    aside to measure it. For the last third of the run they rejoin, and the decay stays fixed.
    """
    order = rng.permutation(len(x))
    aside = min(len(x) // 5, 500) if len(x) >= FEW_ROWS else 0
    rest = x[order[aside:]], t[order[aside:]]
    samples = [(x[rows], t[rows]) for rows in (order[:aside], order[aside:][:500]) if len(rows)]
    tuning, strength = 2 * epochs // 3, 0.0
    for epoch in range(tuning):
        if epoch % (tuning // 100 + 1) == 0:
            losses = [rss(forward(weights, xs, activation)[1], ts) for xs, ts in samples]
            variance = 2 * sum(losses) / len(losses) / t.shape[1]
            # Each input is a chance to fit noise. The decay fades in, because at the start
            # everything looks like noise, and full strength would flatten the fit for good.
            strength = PRIOR * x.shape[1] * variance / len(x) * min(1, 2 * epoch / tuning)
        yield strength, *rest
    yield from [(strength, x, t)] * (epochs - tuning)


def sgd(
    weights: Weights, x: Array, t: Array, rng: np.random.Generator, *, activation: str,
    epochs: int, batch_size: int, learning_rate: float,
) -> Run:  # fmt: skip
    """The update after (14), w ← w - α ∂E/∂w, one batch at a time."""
    flat, weights = flatten(weights)
    for _epoch in range(epochs):
        total = 0.0
        for xb, tb in batches(x, t, batch_size, rng):
            loss, grads = loss_and_grads(weights, xb, tb, activation)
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
    if weight_decay == "auto":
        plan = tune_decay(weights, x, t, rng, activation, epochs)
    else:
        plan = repeat((weight_decay, x, t), epochs)
    step = 0
    for epoch, (strength, xs, ts) in enumerate(plan):
        decay, total, parts = strength * mask, 0.0, batches(xs, ts, batch_size, rng)
        for k, (xb, tb) in enumerate(parts):
            loss, grads = loss_and_grads(weights, xb, tb, activation)
            grad = np.concatenate(grads, axis=None)
            if strength:
                grad += decay * flat
            rate = learning_rate
            if schedule == "cosine":
                rate *= (1 + math.cos(math.pi * (epoch + k / len(parts)) / epochs)) / 2
            step += 1
            # Decaying sums. Dividing each by the sum of its coefficients makes it a mean.
            mean *= 0.9
            mean += grad
            square *= 0.999
            square += grad * grad
            count, root = (1 - 0.9**step) / 0.1, math.sqrt((1 - 0.999**step) / 0.001)
            flat -= (rate * root / count) * mean / (np.sqrt(square) + 1e-8 * root)
            total += loss * len(xb)
        yield total / len(xs), weights


def lm(
    weights: Weights, x: Array, t: Array, *, activation: str, epochs: int, weight_decay: float = 0.0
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
    decay, n, damping = weight_decay * decay_mask(weights), len(x), 0.1
    z, y = forward(weights, x, activation)
    loss = rss(y, t)
    for _iteration in range(epochs):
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
