"""Activations, each beside its slope.

A slope takes the output z = f(u), which the forward pass has already computed.
"""

from collections.abc import Callable

import numpy as np

from nnlib.validation import Array

Curve = Callable[[Array], Array]


def identity(u: Array) -> Array:
    return u


def tanh_slope(z: Array) -> Array:
    slope = z * z
    return np.subtract(1.0, slope, out=slope)  # 1 - z², without a second array


def sigmoid(u: Array) -> Array:
    return (np.tanh(0.5 * u) + 1.0) * 0.5  # equals 1 / (1 + exp(-u)), and cannot overflow


def sigmoid_slope(z: Array) -> Array:
    return z * (1.0 - z)


def relu(u: Array) -> Array:
    return np.maximum(u, 0.0)


def relu_slope(z: Array) -> np.ndarray:
    return z > 0.0  # True and False multiply as 1 and 0


def log_softmax(u: Array) -> Array:
    shifted = u - u.max(axis=-1, keepdims=True)  # changes nothing, but exp cannot overflow
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def softmax(u: Array) -> Array:
    """Equation (20), row by row."""
    return np.exp(log_softmax(u))


ACTIVATIONS: dict[str, Curve] = {"tanh": np.tanh, "sigmoid": sigmoid, "relu": relu}
SLOPES: dict[str, Curve] = {"tanh": tanh_slope, "sigmoid": sigmoid_slope, "relu": relu_slope}
