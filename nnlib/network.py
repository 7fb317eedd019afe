"""The two-layer network, forward and backward.

One sample per row. w[j, i] is the weight from unit i to unit j, so shapes are (out, in).
`a.dot(b)` is `a @ b`, with less overhead on small batches.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from nnlib.activations import ACTIVATIONS, SLOPES, identity, softmax
from nnlib.loss import cross_entropy, rss, rss_grad
from nnlib.validation import Array

Weights = tuple[Array, ...]  # w1, b1, w2, b2
OUTPUTS = {"identity": (identity, rss), "softmax": (softmax, cross_entropy)}
ones = lru_cache(maxsize=8)(np.ones)  # never written to, so one array serves every step


def initial_weights(inputs: int, hidden: int, outputs: int, rng: np.random.Generator) -> Weights:
    """Random, so that hidden units differ; scaled, so that their sums start near 1 in size."""
    w1 = rng.normal(size=(hidden, inputs)) / np.sqrt(inputs)
    b1 = rng.uniform(-1, 1, size=hidden)
    w2 = rng.normal(size=(outputs, hidden)) / hidden
    return w1, b1, w2, np.zeros(outputs)


def weighted_sums(x: Array, w: Array, b: Array) -> Array:
    """Equation (15): (6) with a bias, for a batch."""
    u: Array = x.dot(w.T)
    u += b
    return u


def forward(weights: Weights, x: Array, activation: str = "tanh") -> tuple[Array, Array]:
    """The hidden outputs z, and the output layer's sums u. For regression, y is u."""
    w1, b1, w2, b2 = weights
    z = ACTIVATIONS[activation](weighted_sums(x, w1, b1))  # (17)
    return z, weighted_sums(z, w2, b2)


def output_layer(u: Array, t: Array, output: str = "identity") -> tuple[float, Array]:
    """The loss, and the δ sent back: (y - t) / n for either output, by (11) and (22)."""
    f, loss = OUTPUTS[output]
    return loss(u, t), rss_grad(f(u), t)


def gather(delta: Array, w: Array) -> Array:
    """δ @ w. One output leaves nothing to add up, and then `*` is faster on a large batch."""
    return delta * w if len(w) == 1 and delta.size * w.size > 50_000 else delta.dot(w)


def hidden_delta(delta: Array, w: Array, z: Array, activation: str = "tanh") -> Array:
    """Equation (18): gather δ back along the weights, then multiply by the slope."""
    gathered = gather(delta, w)
    gathered *= SLOPES[activation](z)
    return gathered


def layer_grads(delta: Array, x: Array) -> tuple[Array, Array]:
    """Equations (14) and (16): δ times the input, summed over the batch. A bias's input is 1."""
    return delta.T.dot(x), ones(len(x)).dot(delta)


def backward(
    weights: Weights, x: Array, z: Array, delta: Array, activation: str = "tanh"
) -> Weights:
    """Equation (19): the gradient of every weight, from the output layer's δ."""
    delta1 = hidden_delta(delta, weights[2], z, activation)
    return layer_grads(delta1, x) + layer_grads(delta, z)


def loss_and_grads(
    weights: Weights, x: Array, t: Array, activation: str = "tanh", output: str = "identity"
) -> tuple[float, Weights]:
    """One pass forward and one back."""
    z, u = forward(weights, x, activation)
    loss, delta = output_layer(u, t, output)
    return loss, backward(weights, x, z, delta, activation)


def jacobian(weights: Weights, x: Array, z: Array, activation: str = "tanh") -> Array:
    """Equation (23): ∂y/∂weight, with a row for each output of each sample.

    It is the backward pass with 1 in place of the residual, and no sum over the batch.
    """
    n, m = len(x), len(weights[2])
    delta2 = np.tile(np.eye(m), (n, 1))
    x, z = x.repeat(m, axis=0), z.repeat(m, axis=0)
    delta1 = hidden_delta(delta2, weights[2], z, activation)
    w1_part = np.einsum("rj,ri->rji", delta1, x).reshape(n * m, -1)
    w2_part = np.einsum("rj,ri->rji", delta2, z).reshape(n * m, -1)
    return np.concatenate([w1_part, delta1, w2_part, delta2], axis=1)
