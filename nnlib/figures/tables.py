"""Pictures of a reader's own table, whose names may be long and whose values may be words."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator

from nnlib._support.column import Column, amount
from nnlib._support.language import _
from nnlib._support.types import Array
from nnlib.figures.scene import BLUE, GREEN, GREY, ORANGE, PALE, Scene

MOST_POINTS = 500


def fitted(text: str, width: int, lines: int = 1) -> str:
    """`text` in a box of that size. Questions tend to start alike, so the middle is what goes."""
    wide = sum(east_asian_width(letter) in "WF" for letter in text)
    width = max(3, width * len(text) // max(len(text) + wide, 1))
    rows = wrap(text, width)
    if len(rows) <= lines:
        return "\n".join(rows)
    if lines == 1:
        return f"{text[: width // 2]}…{text[-(width // 2) :]}"
    return "\n".join([*rows[: lines - 1], f"…{text[1 - width :]}"])


def as_columns(labels: Sequence[str | Column]) -> list[Column]:
    return [label if isinstance(label, Column) else Column(str(label)) for label in labels]


def _ticks(axis: Axis, column: Column, room: int) -> None:
    """Ticks in the column's own terms, on an axis that is about `room` letters long."""
    if column.kind == "category":
        places = range(0, len(column.categories), -(-len(column.categories) * 5 // room))
        axis.set_major_locator(FixedLocator(list(places)))
        words = [
            fitted(word, max(12, room // len(places))).replace("$", r"\$")
            for word in column.categories
        ]
        axis.set_ticklabels([words[k] for k in places], parse_math=True)
        return
    write = (lambda value: f"{value:z,.9g}") if column.kind == "number" else column.show
    axis.set_major_locator(
        MaxNLocator(max(2, room // (7 if column.kind == "number" else 14)), steps=[1, 2, 5, 10])
    )
    axis.set_major_formatter(FuncFormatter(lambda value, _place: _plain(write(value))))


def _plain(tick: str) -> str:
    """A year has no comma, and a large amount has no exponent."""
    if "e+" in tick:
        return amount(float(tick))
    return tick.replace(",", "") if len(tick.lstrip("-")) == 5 else tick


def _x_axis(ax: Axes, column: Column, room: int, lines: int = 3) -> None:
    ax.set_xlabel(fitted(column.name, room, lines), parse_math=False)
    _ticks(ax.xaxis, column, room)
    crowded = sum(len(word) + 2 for word in column.categories) > room
    ax.tick_params("x", labelrotation=30 if crowded else 0)


def _y_axis(ax: Axes, column: Column) -> None:
    ax.set_ylabel(fitted(column.name, 20, 3), parse_math=False)
    _ticks(ax.yaxis, column, 45)


def _dots(ax: Axes, x: Array, y: Array, column: Column) -> None:
    some = slice(None, None, -(-len(x) // MOST_POINTS))
    x, y = x[some], y[some]
    if column.kind == "category":  # spread sideways, so that they do not hide each other
        x = x + np.random.default_rng(0).uniform(-0.15, 0.15, len(x))
    ax.plot(x, y, ".", color=GREY, alpha=0.5)


def each_input(x: Array, t: Array, labels: Sequence[str | Column]) -> Scene:
    """The first target against each of the first three inputs."""
    columns, count = as_columns(labels), min(x.shape[1], 3)
    fig = Scene(3.4, readout=False)
    axes = fig.subplots(1, count, sharey=True, squeeze=False)[0]
    for i, ax in enumerate(axes):
        _dots(ax, x[:, i], t[:, 0], columns[i])
        _x_axis(ax, columns[i], 69 // count)
    _y_axis(axes[0], columns[x.shape[1]])
    return fig


def fold_errors(rmse: dict[str, Array], targets: Sequence[Column]) -> Scene:
    """Each model's error on each fold, for up to three targets. A line joins one fold's errors."""
    fig = Scene(3.2, readout=False)
    count = min(len(targets), 3)
    errors = np.array(list(rmse.values()))
    for j, ax in enumerate(fig.panels(*[1] * count)):
        ax.plot(errors[:, :, j], "o-", color=GREY, alpha=0.6, lw=1)
        ax.plot(errors[:, :, j].mean(axis=1), "_", color=BLUE, ms=40, mew=4)
        ax.set_title(fitted(targets[j].name, 69 // count, 2), parse_math=False)
        ax.set_xticks(range(len(rmse)), list(rmse))
        ax.set(xlim=(-0.5, len(rmse) - 0.5), ylim=(0, None), ylabel="RMSE")
        _ticks(ax.yaxis, Column(""), 45)
    return fig


def misses(y: Array, t: Array, targets: Sequence[Column]) -> Scene:
    """Predictions against measurements, and residuals against predictions, for up to three."""
    count = min(len(targets), 3)
    fig = Scene(3.2 * count, readout=False)
    for j, (left, right) in enumerate(fig.subplots(count, 2, squeeze=False)):
        kind, middle = targets[j].kind, t[:, j].mean()
        measured, predicted = Column(_("measured"), kind), Column(_("predicted"), kind)
        _dots(left, t[:, j], y[:, j], measured)
        left.axline((middle, middle), slope=1, color="black", lw=1)
        _dots(right, y[:, j], y[:, j] - t[:, j], predicted)
        right.axhline(0, color="black", lw=1)
        for ax, across, up in (
            (left, measured, predicted),
            (right, predicted, Column(_("residual"))),
        ):
            ax.set_title(fitted(targets[j].name, 32, 2), parse_math=False)
            _x_axis(ax, across, 34)
            _y_axis(ax, up)
    return fig


def two_jobs(
    x: Array,
    numbers: Array,
    classes: Array,
    names: Sequence[str],
    predict: Any,
    labels: Sequence[str],
) -> Scene:
    """A regressor's surface and a classifier's regions, over two inputs and up to three classes.

    `predict(rows)` gives each row's number, and its class, which is an index into `names`.
    `labels` names the two inputs, the number and the class.
    """
    fig = Scene(3.6, readout=False)
    left, right = fig.subplots(1, 2, sharex=True, sharey=True)
    margin = 0.05 * np.ptp(x, axis=0)
    across, up = np.linspace(x.min(axis=0) - margin, x.max(axis=0) + margin, 200).T
    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    surface, regions = (part.reshape(200, 200) for part in predict(grid))

    shades = {"cmap": "viridis", "vmin": numbers.min(), "vmax": numbers.max()}
    left.contourf(across, up, surface, 12, **shades)
    fig.colorbar(left.scatter(*x.T, c=numbers, s=25, ec="white", lw=0.5, **shades), ax=left)
    looks = zip(names, [BLUE, ORANGE, GREEN], "os^", strict=False)
    for k, (name, color, marker) in enumerate(looks):
        right.contourf(across, up, regions == k, [0.5, 1.5], colors=color, alpha=0.2)
        right.plot(*x[classes == k].T, marker, color=color, ms=4, label=name)
    right.legend(loc="center left", bbox_to_anchor=(0.97, 0.5), handletextpad=0, markerscale=2)
    for ax, title in (left, labels[2]), (right, labels[3]):
        ax.set_title(title, parse_math=False)
        ax.set_xlabel(labels[0], parse_math=False)
    left.set_ylabel(labels[1], parse_math=False)
    return fig


def what_if(model: Any, x: Array, t: Array, labels: Sequence[str | Column]) -> Scene:
    """The first target's prediction as one input varies, and the rest stay at typical values.

    `model` is a fitted estimator or a function. `place` runs from 0 to 100 across the data.
    """
    predict, columns = getattr(model, "predict", model), as_columns(labels)
    target, middle = columns[x.shape[1]], np.median(x, axis=0)
    for i in range(x.shape[1]):
        if columns[i].kind == "category":
            middle[i] = np.bincount(x[:, i].astype(int)).argmax()
    fig = Scene(3.7)
    (ax,) = fig.panels(1)
    ax.update_datalim([(0, t[:, 0].min()), (1, t[:, 0].max())])
    ax.margins(y=0.3)
    ax.autoscale_view()
    _y_axis(ax, target)

    def draw(column: int, place: float) -> str:
        varied, low, high = columns[column], x[:, column].min(), x[:, column].max()
        values = low + ((high - low) or 1) * np.append(np.linspace(-50, 150, 101), place) / 100
        limits, style = (values[0], values[-2]), "-"
        if varied.kind == "category":
            values = np.append(np.arange(high + 1), np.clip(round(values[-1]), 0, high))
            limits, style = (-0.5, high + 0.5), "s"
        else:
            ax.axvspan(low, high, color=PALE, alpha=0.3, lw=0)
        if fig.backdrop_changes(column):
            ax.set_xlim(limits)
            _x_axis(ax, varied, 70, lines=1)
        rows = np.tile(middle, (len(values), 1))
        rows[:, column] = values
        y = predict(rows).reshape(len(rows), -1)[:, 0]
        _dots(ax, x[:, column], t[:, 0], varied)
        ax.plot(values[:-1], y[:-1], style, color=BLUE, ms=9)
        ax.plot(values[-1], y[-1], "o", color=ORANGE, ms=12)
        given = f"{fitted(varied.name, 20)} = {fitted(varied.show(values[-1]), 14)}"
        return f"{given}   →   {fitted(target.name, 20)} = {target.show(y[-1])}"

    return fig.start(draw, column=0, place=50)
