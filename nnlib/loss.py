"""How wrong a batch of outputs is. Axis 0 always counts samples."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.activations import log_softmax
from nnlib.validation import Array, as_pair


def rss(y: ArrayLike, t: ArrayLike) -> float:
    """The batch mean of equation (1): half the sum of squared residuals, over n."""
    y, t = as_pair(y, t)
    residual = (y - t).ravel()  # (5)
    return 0.5 * float(residual.dot(residual)) / len(y)


def rss_grad(y: ArrayLike, t: ArrayLike) -> Array:
    """The gradient of `rss` with respect to y: equation (9b), over n."""
    y, t = as_pair(y, t)
    return (y - t) / len(y)


def cross_entropy(u: ArrayLike, t: ArrayLike) -> float:
    """The batch mean of (21). It takes the sums u, because softmax(u) can round to 0."""
    u, t = as_pair(u, t)
    return -float(np.vdot(t, log_softmax(u))) / len(u)
