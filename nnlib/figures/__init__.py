"""The lessons' figures: arrays in, a matplotlib Figure out."""

from nnlib.figures.backprop import backpropagation
from nnlib.figures.beliefs import likelihood, outlier
from nnlib.figures.curves import (
    curve_by_hand,
    gradient_size,
    hidden_unit,
    nudge,
    residual_squares,
    saturation,
    step_error,
)
from nnlib.figures.depth import graph, signals
from nnlib.figures.diagrams import (
    chain,
    gradient_grid,
    grids,
    layers,
    products,
    residual_grid,
    weight_path,
)
from nnlib.figures.scene import Scene, setup
from nnlib.figures.steering import playground
from nnlib.figures.tables import each_input, fold_errors, misses, two_jobs, what_if
from nnlib.figures.training import descent, hidden_units, overfitting, paths, race, valley

__all__ = [
    "Scene",
    "backpropagation",
    "chain",
    "curve_by_hand",
    "descent",
    "each_input",
    "fold_errors",
    "gradient_grid",
    "gradient_size",
    "graph",
    "grids",
    "hidden_unit",
    "hidden_units",
    "layers",
    "likelihood",
    "misses",
    "nudge",
    "outlier",
    "overfitting",
    "paths",
    "playground",
    "products",
    "race",
    "residual_grid",
    "residual_squares",
    "saturation",
    "setup",
    "signals",
    "step_error",
    "two_jobs",
    "valley",
    "weight_path",
    "what_if",
]
