"""The exercises of lesson 12."""

import numpy as np

from nnlib._support.language import N_
from nnlib._support.types import Array
from nnlib.exercises.declaration import Function, exercise
from nnlib.exercises.inputs import array, number
from nnlib.exercises.lessons.common import in_own_units, positive, small_and_positive, step


def outside_range(
    train: Array,
    new: Array,
    *,
    low: Function = lambda train: train.min(axis=0),
    high: Function = lambda train: train.max(axis=0),
    below: Function = np.less,
    above: Function = np.greater,
    either: Function = np.logical_or,
    each_row: Function = lambda outside: outside.any(axis=1),
) -> np.ndarray:
    return each_row(either(below(new, low(train)), above(new, high(train))))


exercise(
    "gain_by_hand",
    reread="12",
    right=lambda baseline, model: 100 * (1 - model / baseline),
    inputs={"baseline": number(positive), "model": number(small_and_positive)},
    labels={"baseline": N_("baseline's RMSE"), "model": N_("model's RMSE")},
    by_hand={"baseline": 8, "model": 6},
    mistakes={
        "remaining_share": [
            lambda baseline, model: 100 * model / baseline,
            lambda baseline, model: model / baseline,
        ],
        "wrong_base": [
            lambda baseline, model: 100 * (baseline / model - 1),
            lambda baseline, model: 100 * baseline / model,
            lambda baseline, model: baseline / model - 1,
        ],
        "not_percent": lambda baseline, model: 1 - model / baseline,
        "only_difference": [
            lambda baseline, model: baseline - model,
            lambda baseline, model: 100 * (baseline - model),
        ],
        "squared_errors": lambda baseline, model: 100 * (1 - model**2 / baseline**2),
    },
    messages={
        "remaining_share": N_(
            "That is the share of the error that remains, not the share removed."
        ),
        "wrong_base": N_("The gain is a share of the baseline's error, not of the model's."),
        "not_percent": N_("That is a fraction, and the question asks for a percentage."),
        "only_difference": N_("The fall in the error is not divided by the baseline's error."),
        "squared_errors": N_(
            "That is the fall in the squared error. The question is about the RMSE."
        ),
        "flipped_sign": N_("The sign is flipped. A fall in the error is a positive reduction."),
    },
)

exercise(
    "outside_range",
    reread="12",
    right=outside_range,
    inputs={
        "train": array("n", "i", values=in_own_units),
        "new": array("k", "i", values=in_own_units),
    },
    # Rows on the edge of the range, just outside it, and well inside
    boundaries=[
        {
            "train": np.array([[1.0, 10.0], [3.0, 30.0], [2.0, 20.0]]),
            "new": np.array([[1.0, 20.0], [2.0, 30.0], [0.99, 20.0], [2.0, 30.1], [2.0, 15.0]]),
        }
    ],
    mistakes={
        "one_bound": step("either", lambda below, above: below, lambda below, above: above),
        "edge_counted": [{"below": np.less_equal}, {"above": np.greater_equal}],
        "and_for_or": {"either": np.logical_and},
        "all_for_any": {"each_row": lambda outside: outside.all(axis=1)},
        "wrong_axis": {"each_row": lambda outside: outside.any(axis=0)},
        "one_answer": {"each_row": np.any},
        "every_entry": {"each_row": np.asarray},
        "counted": {"each_row": lambda outside: outside.sum(axis=1)},
        "inside": {"each_row": lambda outside: ~outside.any(axis=1)},
        "one_column": step(
            "each_row", lambda outside: outside[:, 0], lambda outside: outside[:, -1]
        ),
        "pooled_columns": [{"low": np.min}, {"high": np.max}],
        "range_of_rows": {
            "low": lambda train: train.min(axis=1),
            "high": lambda train: train.max(axis=1),
        },
        "bounds_swapped": {"below": np.greater, "above": np.less},
        "roles_swapped": lambda train, new: outside_range(new, train),
        "row_numbers": lambda train, new: np.flatnonzero(outside_range(train, new)),
        "rows_themselves": lambda train, new: new[outside_range(train, new)],
    },
    messages={
        "one_bound": N_("Only one end of the training range is tested."),
        "edge_counted": N_("You flag a value equal to the minimum or maximum, which is inside."),
        "and_for_or": N_(
            "No row is ever flagged. Check that you ask for below or above, "
            "not both, and that the range is train's."
        ),
        "all_for_any": N_("A row is outside as soon as one of its inputs is."),
        "wrong_axis": N_("You answer for each column. One answer is wanted for each new row."),
        "one_answer": N_("You answer once for the whole table. One answer is wanted for each row."),
        "every_entry": N_("You answer for every entry. One answer is wanted for each row."),
        "counted": N_("You count the inputs that are outside. True or False is wanted."),
        "inside": N_("True and False are swapped: you flag the rows that are inside."),
        "one_column": N_("Only one column is tested."),
        "range_of_rows": N_(
            "The minimum and maximum are taken along rows. Each column has a range."
        ),
        "bounds_swapped": N_("Every row is flagged. Check which way each comparison points."),
        "roles_swapped": N_("train and new have swapped places."),
        "row_numbers": N_("Those are the numbers of the rows. True or False is wanted for each."),
        "rows_themselves": N_("Those are the rows themselves. True or False is wanted for each."),
    },
)
