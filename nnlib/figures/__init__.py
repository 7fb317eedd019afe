"""The lessons' figures: arrays in, a matplotlib Figure out."""

from nnlib.figures.backprop import backpropagation
from nnlib.figures.curves import (
    curve_by_hand,
    gradient_size,
    hidden_unit,
    nudge,
    residual_squares,
    saturation,
    step_error,
)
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
from nnlib.figures.tables import each_input, fold_errors, misses, what_if
from nnlib.figures.training import descent, hidden_units, overfitting, race, valley

__all__ = [
    "Scene",
    "chain",
    "descent",
    "gradient_grid",
    "gradient_size",
    "grids",
    "hidden_unit",
    "hidden_units",
    "layers",
    "nudge",
    "overfitting",
    "race",
    "residual_grid",
    "residual_squares",
    "saturation",
    "setup",
    "step_error",
    "weight_path",
    "what_if",
    "each_input",
    "fold_errors",
    "misses",
    "backpropagation",
    "curve_by_hand",
    "playground",
    "products",
    "valley",
]
