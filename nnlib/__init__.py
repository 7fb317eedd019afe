"""Neural-network regression, small enough to read. The lessons explain every line."""

from importlib import import_module
from types import ModuleType

from nnlib.gradcheck import numerical_grad
from nnlib.loss import rss, rss_grad
from nnlib.regressor import TwoLayerRegressor

__all__ = ["TwoLayerRegressor", "numerical_grad", "rss", "rss_grad"]


def __getattr__(name: str) -> ModuleType:
    """Load on first use the parts that need more than NumPy."""
    if name in {"datasets", "exercises", "explore", "figures"}:
        return import_module(f"nnlib.{name}")
    raise AttributeError(f"module 'nnlib' has no attribute {name!r}")
