"""The numbers that each figure draws, against values worked out here without nnlib.

A test finds things as a reader does: a panel by its title or axis label, and a curve by its
look in the legend. Sizes differ from each other, so that a transposed array cannot pass.
"""

import re
from itertools import product

import numpy as np
import pytest
from matplotlib.colors import same_color, to_hex, to_rgb
from matplotlib.text import Annotation
from numpy.testing import assert_allclose

from nnlib import figures
from nnlib._support.column import Column
from nnlib.figures.scene import BLUE, ORANGE, PALE
from tests.package import test_further_figures, test_network_figures


@pytest.fixture(autouse=True)
def the_look_of_the_lessons():
    figures.setup("en")


# Reading a figure


def only(items):
    assert len(items) == 1, f"expected exactly one, but found {items}"
    return items[0]


def panel(scene, label):
    """The panel that has this title or axis label."""
    return only([ax for ax in scene.axes if label in (ax.get_title(), *axis_labels(ax))])


def axis_labels(ax):
    return ax.get_xlabel(), ax.get_ylabel()


def ticks(axis):
    """Tick label → position."""
    labels = [label.get_text() for label in axis.get_ticklabels()]
    return dict(zip(labels, axis.get_ticklocs(), strict=True))


def readout(scene):
    """The line above the panels, with single spaces."""
    return " ".join(scene.readout.get_text().split())


def drawn(ax):
    """The lines that have points. The empty ones only feed the legend."""
    return [line for line in ax.lines if len(line.get_xdata()) > 0]


def look(line):
    return to_hex(line.get_color()), line.get_linestyle(), line.get_marker()


def legend_entry(scene, label):
    legend = only([ax.get_legend() for ax in scene.axes if ax.get_legend()])
    labels = [text.get_text() for text in legend.get_texts()]
    return legend.legend_handles[labels.index(label)]


def curve(ax, label):
    """The line that looks like this entry of the figure's legend."""
    entry = legend_entry(ax.figure, label)
    return only([line for line in drawn(ax) if look(line) == look(entry)])


def coloured(ax, color):
    return [line for line in drawn(ax) if same_color(line.get_color(), color)]


def stroke(ax, color):
    """The joined line of this colour, for curves that no legend names."""
    return only([line for line in coloured(ax, color) if line.get_linestyle() != "None"])


def dots(ax, color):
    """The unjoined markers of this colour."""
    return only([line for line in coloured(ax, color) if line.get_linestyle() == "None"])


def dot_for(ax, label):
    """The marker that has the colour of this entry of the legend."""
    return dots(ax, legend_entry(ax.figure, label).get_color())


def cloud(ax):
    """The data, which are the only see-through points."""
    return only([line for line in drawn(ax) if line.get_alpha() is not None])


def assert_points(line, x, y):
    assert_allclose(line.get_xydata(), np.column_stack([x, y]), atol=1e-9)


def assert_graph_of(line, f, start, end):
    """The line is y = f(x), from x = start to x = end."""
    x = line.get_xydata()[:, 0]
    assert_allclose([x[0], x[-1]], [start, end])
    assert_points(line, x, f(x))


def cell_texts(ax):
    """The texts of a grid, row by row from the top."""
    assert ax.yaxis_inverted() and not ax.xaxis_inverted()
    rows = {}
    for text in sorted(ax.texts, key=lambda text: text.get_position()):
        _column, row = text.get_position()
        rows.setdefault(row, []).append(text.get_text())
    return [rows[row] for row in range(len(rows))]


def warmth(ax, row, column):
    """Red minus blue in a cell: positive if it is orange, negative if blue, and 0 if grey."""
    cells = only(ax.collections)
    inside = [square.contains_point((column, row)) for square in cells.get_paths()]
    red, _green, blue = to_rgb(only(cells.get_facecolors()[inside]))
    return round(red - blue, 2)


def assert_cells(ax, matrix):
    """Each cell shows its entry to two decimals, on the colour of its sign."""
    shown = [[float(text.replace("−", "-")) for text in row] for row in cell_texts(ax)]
    assert shown == np.round(matrix, 2).tolist()
    for (row, column), value in np.ndenumerate(matrix):
        assert np.sign(warmth(ax, row, column)) == np.sign(value)


def nodes_under(ax, title):
    """The labels in the column of a network that has this title, from the top."""
    x = ticks(ax.xaxis)[title]
    column = [text for text in ax.texts if text.get_position()[0] == x]
    column.sort(key=lambda text: text.get_position()[1], reverse=True)
    return [text.get_text() for text in column]


def node_name(text):
    return text.get_text().split(" = ")[0]


def node_at(ax, point):
    return only([node_name(text) for text in ax.texts if text.get_position() == tuple(point)])


def edges(ax, color):
    """The pairs of nodes that lines of this colour join."""
    lines = only([group for group in ax.collections if same_color(group.get_color(), color)])
    return {(node_at(ax, start), node_at(ax, end)) for start, end in lines.get_segments()}


def marked_nodes(ax):
    boxed = [text for text in ax.texts if text.get_bbox_patch()]
    return {node_name(t) for t in boxed if same_color(t.get_bbox_patch().get_edgecolor(), ORANGE)}


def place_of(ax, label):
    return only([text.get_position() for text in ax.texts if node_name(text) == label])


# The mathematics, written a second time


def sigmoid(u):
    return 1 / (1 + np.exp(-u))


def ceiling(u):
    return 5 * np.tanh(u / 5)


def ceiling_slope(u):
    return 1 / np.cosh(u / 5) ** 2


def mean_loss(y, t):
    return np.mean((y - t) ** 2) / 2


# Curves


@pytest.mark.parametrize(
    ("w", "h", "heights", "tangent", "chord"),
    [(2.0, 0.5, [9, 16], 12, 14), (-0.5, 0.25, [4, 2.25], -8, -7)],
)
def test_nudge_draws_the_tangent_and_the_chord(w, h, heights, tangent, chord):
    scene = figures.nudge().move(w=w, h=h)
    ax = panel(scene, "(2w − 1)²")
    assert_graph_of(stroke(ax, PALE), lambda v: (2 * v - 1) ** 2, -1.2, 3.2)
    assert_graph_of(curve(ax, "tangent"), lambda v: heights[0] + tangent * (v - w), -1.2, 3.2)
    assert_graph_of(curve(ax, "chord"), lambda v: heights[0] + chord * (v - w), -1.2, 3.2)
    assert_points(dots(ax, "black"), [w, w + h], heights)
    assert readout(scene) == f"chain rule: {tangent:.2f} nudge: {chord:.2f}"


def test_residual_squares_has_a_square_and_a_bar_for_each_residual():
    x, t = np.array([1.0, 4.0, 8.0]), np.array([3.5, 2.0, 5.5])
    scene = figures.residual_squares(x, t).move(slope=0.5, intercept=1.0)  # y = 1.5, 3, 5
    fit, terms = panel(scene, "y and t"), panel(scene, "½ (y − t)²")
    assert_points(curve(fit, "target t"), x, t)
    assert_points(curve(fit, "output y"), [0, 10], [1, 6])
    squares = [set(map(tuple, path.vertices)) for path in only(fit.collections).get_paths()]
    assert squares == [
        set(product([1, 3], [1.5, 3.5])),
        set(product([4, 5], [2, 3])),
        set(product([8, 8.5], [5, 5.5])),
    ]
    assert fit.get_aspect() == 1, "a square must look square"
    assert_allclose([bar.get_center()[0] for bar in terms.patches], [0, 1, 2], atol=1e-9)
    assert [bar.get_height() for bar in terms.patches] == [2, 0.5, 0.125]
    assert readout(scene) == "E = 2.000 + 0.500 + 0.125 = 2.625"
    scene.move(slope=-0.5)
    assert max(bar.get_height() for bar in terms.patches) <= terms.get_ylim()[1]


def test_saturation_draws_both_activations_and_the_starting_point():
    ax = panel(figures.saturation().move(start=10.0), "weighted sum u")
    assert_graph_of(curve(ax, "identity"), lambda u: u, -15, 15)
    assert_graph_of(curve(ax, "ceiling at 5"), ceiling, -15, 15)
    assert_points(dot_for(ax, "identity"), [10], [10])
    assert_points(dot_for(ax, "ceiling at 5"), [10], [ceiling(10)])


def test_saturation_trains_through_both_activations():
    scene = figures.saturation().move(target=3.0, start=10.0)
    ax, updates = panel(scene, "updates"), np.arange(31)
    u, outputs = 10.0, []
    for _update in updates:
        outputs.append(ceiling(u))
        u -= 0.3 * (ceiling(u) - 3) * ceiling_slope(u)
    assert_points(curve(ax, "ceiling at 5"), updates, outputs)
    assert_points(curve(ax, "identity"), updates, 3 + 7 * 0.7**updates)  # the gap shrinks by 30%
    assert_points(curve(ax, "target t"), [0, 30], [3, 3])
    assert readout(scene).endswith("identity 7.000, ceiling 0.129")  # 1.8201 × 0.07065


def test_step_error_on_a_smooth_curve():
    scene = figures.step_error().move(exponent=-1, w=0.3)
    function, error = panel(scene, "f(w)"), panel(scene, "error")
    assert_graph_of(stroke(function, BLUE), np.tanh, -2, 2)
    assert_points(stroke(function, ORANGE), [0.2, 0.4], np.tanh([0.2, 0.4]))

    h = np.array([0.001, 0.01, 0.1, 1])  # below these, round-off decides the digits
    measured, exact = (np.tanh(0.3 + h) - np.tanh(0.3 - h)) / (2 * h), 1 / np.cosh(0.3) ** 2
    expected = np.log10(abs(measured - exact))
    powers, heights = stroke(error, BLUE).get_xydata().T
    assert list(powers) == list(range(-15, 1))
    assert_allclose(heights[-4:], expected, atol=1e-4)
    assert heights[0] > -6 and heights.min() < -10, "round-off must spoil the smallest steps"
    assert_points(dots(error, ORANGE), [-1], [expected[2]])
    assert readout(scene) == f"formula {exact:.6f} measured {measured[2]:.6f} error 2e-03"


def test_step_error_across_a_kink():
    scene = figures.step_error().move(exponent=0, w=-0.5, activation="relu")
    function, error = panel(scene, "f(w)"), panel(scene, "error")
    assert_graph_of(stroke(function, BLUE), lambda w: np.maximum(w, 0), -2, 2)
    assert_points(stroke(function, ORANGE), [-1.5, 0.5], [0, 0.5])
    assert_points(stroke(error, BLUE), range(-15, 1), [-16] * 15 + [np.log10(0.25)])
    assert readout(scene).startswith("formula 0.000000 measured 0.250000")


def test_step_error_labels_its_axes_in_powers_of_ten():
    ax = panel(figures.step_error(), "error")
    assert axis_labels(ax) == ("step h", "error")
    assert ticks(ax.xaxis)["$10^{-5}$"] == -5
    assert ticks(ax.yaxis)["$10^{-12}$"] == -12


@pytest.mark.parametrize(
    ("activation", "f", "slope"),
    [
        ("tanh", np.tanh, lambda u: 1 / np.cosh(u) ** 2),
        ("sigmoid", sigmoid, lambda u: sigmoid(u) * sigmoid(-u)),
        ("relu", lambda u: np.maximum(u, 0), lambda u: np.heaviside(u, 0)),
    ],
)
def test_hidden_unit_draws_its_output_and_its_slope(activation, f, slope):
    scene = figures.hidden_unit().move(w=-2.0, b=2.75, activation=activation)
    ax = panel(scene, "input x")
    assert_graph_of(curve(ax, "z = f(u)"), lambda x: f(-2 * x + 2.75), -4, 4)
    assert_graph_of(curve(ax, "f′(u)"), lambda x: slope(-2 * x + 2.75), -4, 4)
    assert_points(dots(ax, "black"), [1, 1], [f(0.75), slope(0.75)])
    assert readout(scene) == f"x = 1: u = wx + b = 0.75 z = {f(0.75):.3f} f′ = {slope(0.75):.3f}"


def test_gradient_size_draws_both_losses():
    ax = panel(figures.gradient_size().move(u=np.log(3)), "loss")  # y = 3/4
    assert_graph_of(curve(ax, "cross-entropy"), lambda u: -np.log(sigmoid(u)), -8, 8)
    assert_graph_of(curve(ax, "sigmoid + RSS"), lambda u: (1 - sigmoid(u)) ** 2 / 2, -8, 8)
    assert_points(dots(ax, "black"), np.log([3, 3]), [np.log(4 / 3), 1 / 32])


def test_gradient_size_draws_both_deltas():
    scene = figures.gradient_size().move(u=np.log(3))  # y = 3/4
    ax = panel(scene, "size of δ")
    assert_graph_of(curve(ax, "cross-entropy"), lambda u: 1 - sigmoid(u), -8, 8)
    assert_graph_of(curve(ax, "sigmoid + RSS"), lambda u: (1 - sigmoid(u)) ** 2 * sigmoid(u), -8, 8)
    assert_points(dots(ax, "black"), np.log([3, 3]), [1 / 4, 3 / 64])
    assert readout(scene) == "y = 0.7500 size of δ: cross-entropy 0.2500, RSS 0.0469"


# Diagrams


def test_grids_writes_each_matrix_under_its_title():
    wide, tall = np.array([[1, -2, 0], [0.256, 4, -3]]), np.array([[-1], [2], [0.5], [3]])
    scene = figures.grids({"wide": wide, "tall": tall}, rows="output", columns="sample")
    assert_cells(panel(scene, "wide"), wide)
    assert_cells(panel(scene, "tall"), tall)
    assert axis_labels(panel(scene, "wide")) == ("sample", "output")
    assert list(ticks(panel(scene, "wide").xaxis)) == ["0", "1", "2"]
    assert list(ticks(panel(scene, "wide").yaxis)) == ["0", "1"]


def test_grids_share_one_colour_scale():
    matrices = {"small": np.array([[1.0]]), "large": np.array([[1.0, 3.0, 4.0, -8.0]])}
    scene = figures.grids(matrices, rows="output", columns="sample")
    small, large = panel(scene, "small"), panel(scene, "large")
    assert warmth(small, 0, 0) == warmth(large, 0, 0)
    assert warmth(large, 0, 0) < warmth(large, 0, 1) < warmth(large, 0, 2)


# Four samples of two outputs. Their losses are 2.5, 4.5, 1 and 4, so the totals are 2.5, 7, 8, 12.
RESIDUALS = np.array([[1.0, -2.0], [3.0, 0.0], [-1.0, 1.0], [2.0, -2.0]])
TARGETS = np.arange(8.0).reshape(4, 2)


@pytest.mark.parametrize(
    ("layout", "cells"), [("rows", RESIDUALS[:3]), ("columns", RESIDUALS[:3].T)]
)
def test_residual_grid_shows_the_first_samples(layout, cells):
    scene = figures.residual_grid(TARGETS + RESIDUALS, TARGETS).move(n=3, layout=layout)
    ax = panel(scene, "R = y − t")
    assert_cells(ax, cells)
    assert axis_labels(ax) == ("axis 1 →", "← axis 0")
    assert ax.get_xlim()[1] == cells.shape[1] - 0.5, "the cells fill the panel"


@pytest.mark.parametrize(
    ("layout", "divisor", "losses", "says"),
    [
        ("rows", "len(R)", [2.5, 7 / 2, 8 / 3], "8.00000 / 3 = 2.66667"),
        ("columns", "len(R)", [2.5 / 2, 7 / 2, 8 / 2], "8.00000 / 2 = 4.00000"),
        ("rows", "R.size", [2.5 / 2, 7 / 4, 8 / 6], "8.00000 / 6 = 1.33333"),
        ("rows", "1", [2.5, 7, 8], "8.00000 / 1 = 8.00000"),
    ],
)
def test_residual_grid_compares_a_divisor_with_the_mean(layout, divisor, losses, says):
    scene = figures.residual_grid(TARGETS + RESIDUALS, TARGETS)
    scene.move(n=3, divisor=divisor, layout=layout)
    ax = panel(scene, "loss")
    assert_points(curve(ax, "mean of E"), [1, 2, 3, 4], [2.5, 7 / 2, 8 / 3, 12 / 4])
    assert_points(curve(ax, "your choice"), [1, 2, 3], losses)
    assert readout(scene) == f"½ ΣR² / {divisor} = {says}"


# One layer with three inputs and two outputs. Its weighted sums are 2.5 and -2.
INPUTS = np.array([2.0, -1.0, 3.0])
A = np.array([[0.5, 0.3, 0.6], [-0.9, 0.8, 0.2]])
WANTED = np.array([1.0, -3.0])


def test_gradient_grid_multiplies_its_three_factors():
    scene = figures.gradient_grid(INPUTS, A, WANTED).move(last_input=4.0, first_target=5.0)
    x, sums = np.array([2, -1, 4]), np.array([3.1, -1.8])
    residual, slope = ceiling(sums) - [5, -3], ceiling_slope(sums)
    assert_cells(panel(scene, "residual"), residual.reshape(2, 1))
    assert_cells(panel(scene, "slope"), slope.reshape(2, 1))
    assert_cells(panel(scene, "input"), x.reshape(1, 3))
    assert_cells(panel(scene, "∂E/∂a"), np.outer(residual * slope, x))
    assert panel(scene, "input").get_position().y0 > panel(scene, "∂E/∂a").get_position().y1
    for last_input in 4.0, 30.0:
        *factors, result = map(
            float, re.findall(r"-?[\d.]+", readout(scene.move(last_input=last_input)), re.A)
        )
        assert factors[0] == last_input and np.prod(factors) == pytest.approx(result, rel=2e-3)


def test_weight_path_marks_the_way_from_one_weight_to_the_loss():
    scene = figures.weight_path(INPUTS, A, WANTED, j=1, i=2)
    ax = only(scene.axes)
    first_layer = set(product(["x₀", "x₁", "x₂"], ["λ₀", "λ₁"]))
    assert edges(ax, PALE) == first_layer | {("λ₀", "y₀"), ("λ₁", "y₁"), ("y₀", "E"), ("y₁", "E")}
    assert edges(ax, ORANGE) == {("x₂", "λ₁"), ("λ₁", "y₁"), ("y₁", "E")}
    assert marked_nodes(ax) == {"x₂", "λ₁", "y₁", "E"}
    early = np.average([place_of(ax, "x₂"), place_of(ax, "λ₁")], axis=0, weights=[3, 1])
    assert_allclose(place_of(ax, "a₁₂"), early, atol=0.05)
    assert readout(scene) == "a₁₂ = 0.20"


def test_weight_path_carries_a_nudge_to_the_loss():
    scene = figures.weight_path(INPUTS, A, WANTED).move(j=1, i=0, nudge=0.25)
    ax = only(scene.axes)
    y = ceiling(np.array([2.5, -1.5]))  # λ₁ has grown by 0.25 × x₀
    before = np.sum((ceiling(np.array([2.5, -2.0])) - WANTED) ** 2) / 2
    after = np.sum((y - WANTED) ** 2) / 2
    assert nodes_under(ax, "inputs") == ["x₀ = 2", "x₁ = -1", "x₂ = 3"]
    assert nodes_under(ax, "weighted sums") == ["λ₀ = 2.50", "λ₁ = -1.50"]
    assert nodes_under(ax, "outputs") == [f"y₀ = {y[0]:.3f}", f"y₁ = {y[1]:.3f}"]
    assert nodes_under(ax, "loss") == [f"E = {after:.4f}"]
    ratio = f"{after - before:+.4f} / +0.25 = {(after - before) / 0.25:.3f}"
    assert readout(scene) == f"a₁₀ = -0.65 ΔE / Δa = {ratio}"


def test_layers_joins_neighbouring_columns_and_marks_the_paths():
    inputs, hidden, outputs = ["x0", "x1"], ["z0", "z1", "z2", "z3"], ["y0", "y1", "y2"]
    columns = {"inputs": inputs, "hidden": hidden, "outputs": outputs}
    ax = only(figures.layers(columns, paths=[(0, 3, 1), (0, 3, 2)]).axes)
    assert {title: nodes_under(ax, title) for title in columns} == columns
    assert edges(ax, PALE) == set(product(inputs, hidden)) | set(product(hidden, outputs))
    assert edges(ax, ORANGE) == {("x0", "z3"), ("z3", "y1"), ("z3", "y2")}
    assert marked_nodes(ax) == {"x0", "z3", "y1", "y2"}


def arrow_beside(ax, label):
    """The boxes at the tail and the head of the arrow that is nearest to a label."""

    def distance(arrow):
        middle = np.mean([arrow.xyann, arrow.xy], axis=0)
        return np.linalg.norm(middle - place_of(ax, label))

    arrow = min([text for text in ax.texts if isinstance(text, Annotation)], key=distance)
    (tail, _), (head, _) = arrow.xyann, arrow.xy
    return node_at(ax, (round(tail), 0)), node_at(ax, (round(head), 0))


def test_chain_goes_forward_above_and_backward_below():
    ax = only(figures.chain(["w", "u", "E"], ["times x", "square"], ["du/dw", "dE/du"]).axes)
    assert place_of(ax, "w")[0] < place_of(ax, "u")[0] < place_of(ax, "E")[0]
    assert place_of(ax, "times x")[1] > place_of(ax, "w")[1] > place_of(ax, "du/dw")[1]
    assert arrow_beside(ax, "times x") == ("w", "u")
    assert arrow_beside(ax, "square") == ("u", "E")
    assert arrow_beside(ax, "dE/du") == ("E", "u")
    assert arrow_beside(ax, "du/dw") == ("u", "w")


# Training

X = np.array([[-1.0], [0.0], [0.5], [1.0], [2.0]])
T = np.array([[-0.5], [0.5], [0.0], [1.5], [3.0]])
LABELS = ["dose", "effect"]


def descend(rate, steps):
    """The weights, biases and losses of gradient descent on a line through X and T."""
    w, b, rows = -1.0, 1.5, []
    for _update in range(steps + 1):
        rows.append([w, b, mean_loss(w * X + b, T)])
        residuals = w * X + b - T
        w, b = w - rate * np.mean(residuals * X), b - rate * np.mean(residuals)
    return np.transpose(rows)


@pytest.mark.parametrize(("rate", "step", "warning"), [(0.3, 4, ""), (1.7, 2, " diverging")])
def test_descent_shows_one_run_in_three_panels(rate, step, warning):
    scene = figures.descent(X, T, LABELS, steps=6).move(rate=rate, step=step)
    fit, contours, history = panel(scene, "effect"), panel(scene, "bias b"), panel(scene, "loss")
    w, b, loss = descend(rate, step)
    assert axis_labels(fit) == ("dose", "effect")
    assert_points(cloud(fit), X, T)
    assert_graph_of(stroke(fit, BLUE), lambda x: w[-1] * x + b[-1], -1, 2)
    assert axis_labels(contours) == ("weight w", "bias b")
    assert_points(stroke(contours, ORANGE), w, b)
    assert_points(dots(contours, BLUE), [w[-1]], [b[-1]])
    assert_points(only(drawn(history)), range(step + 1), loss)
    assert readout(scene) == f"w = {w[-1]:.3g} b = {b[-1]:.3g} loss = {loss[-1]:.4g}{warning}"


def test_descent_draws_only_true_points_of_a_run_that_explodes():
    scene = figures.descent(X, T, LABELS).move(rate=2.5)
    path = stroke(panel(scene, "bias b"), ORANGE)
    w, b, _loss = descend(2.5, len(path.get_xdata()) - 1)
    assert_points(path, w, b)


def test_valley_draws_one_descent_on_raw_and_standardised_inputs():
    scene = figures.valley(X + 10, T).move(share=0.6, step=4)
    for title, x in ("raw input", X + 10), ("standardised input", (X - X.mean()) / X.std()):
        hessian = [[np.mean(x**2), x.mean()], [x.mean(), 1]]
        rate, path = 0.6 * 2 / np.linalg.norm(hessian, 2), [(0, 0)]
        for _update in range(4):
            w, b = path[-1]
            residuals = w * x + b - T
            path.append((w - rate * np.mean(residuals * x), b - rate * residuals.mean()))
        assert_points(stroke(panel(scene, title), ORANGE), *np.transpose(path))
        assert_points(dots(panel(scene, title), BLUE), *np.polyfit(x.ravel(), T.ravel(), 1))
        assert f"{title.split()[0]} {mean_loss(path[-1][0] * x + path[-1][1], T):.1f}" in readout(
            scene
        )


def test_curve_by_hand_adds_its_three_steps():
    scene = figures.curve_by_hand(X, T).move(at0=-1, by0=2, at1=0, by1=-1, at2=1.5, by2=0.5)
    y = 2 * np.tanh(2 * (X + 1)) - np.tanh(2 * X) + 0.5 * np.tanh(2 * (X - 1.5))
    assert_points(stroke(panel(scene, "their sum"), BLUE), X, y)
    assert readout(scene) == f"loss = {mean_loss(y, T):.4f}"


def test_products_draws_each_matrix_to_scale():
    matrices = [("a", "n", "h"), ("b", "h", "m"), ("c", "n", "m")]
    ax = only(figures.products({"ab": matrices}, {"n": 5, "h": 4, "m": 3}).axes)
    assert [len(cells.get_paths()) for cells in ax.collections] == [20, 12, 15]
    assert [t.get_text() for t in ax.texts if same_color(t.get_color(), ORANGE)] == ["h", "h"]


def test_descent_draws_contours_of_equal_loss():
    contours = only(panel(figures.descent(X, T, LABELS), "bias b").collections)
    rings = zip(contours.levels, contours.get_paths(), strict=True)
    points = [(level, w, b) for level, ring in rings for w, b in ring.vertices]
    assert len(points) > 100
    for level, w, b in points:
        assert mean_loss(w * X + b, T) == pytest.approx(level, abs=0.02)  # they are interpolated


def test_descent_thins_a_large_cloud_and_keeps_its_pairs():
    x = np.linspace(0, 1, 5000).reshape(-1, 1)
    ax = panel(figures.descent(x, 3 * x, LABELS, steps=1), "effect")
    assert_points(cloud(ax), x[::3], 3 * x[::3])


def network(size):
    """The weights of one input, three tanh units and one output. `size` tells networks apart."""
    w1, b1 = np.array([[1.0], [-2.0], [0.5]]), np.array([0.0, 1.0, -0.5])
    return w1, b1, size * np.array([[1.0, -0.5, 2.0]]), np.array([0.25])


def shares(size, x):
    """What each hidden unit of `network(size)` adds to the output."""
    return size * np.tanh(x), -0.5 * size * np.tanh(1 - 2 * x), 2 * size * np.tanh(x / 2 - 0.5)


def output(size, x):
    return sum(shares(size, x)) + 0.25


def test_hidden_units_draws_the_fit_and_its_parts_at_one_epoch():
    history = [network(size) for size in (0.1, 0.7, 0.4, 0.2)]
    scene = figures.hidden_units(X, T, history, LABELS).move(epoch=1)
    fit, parts = panel(scene, "effect"), panel(scene, "each unit's share, w z")
    assert_points(cloud(fit), X, T)
    assert_graph_of(stroke(fit, BLUE), lambda x: output(0.7, x), -1, 2)
    x = stroke(fit, BLUE).get_xydata()[:, 0]
    for line, share in zip(drawn(parts), shares(0.7, x), strict=True):
        assert_points(line, x, share)
        assert abs(share).max() < parts.get_ylim()[1]
    assert len({look(line) for line in drawn(parts)}) == 3
    assert readout(scene) == f"epoch 1 loss = {mean_loss(output(0.7, X), T):.4f}"


RUNS = {  # the size of the network after each update
    "slow": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6],
    "fast": [0.1, 0.7, 0.8, 0.9, 1.0],
    "done": [0.1, 1.1],  # it stops early, and stays at its last step
}


@pytest.mark.parametrize(("name", "reached"), [("slow", 3), ("fast", 3), ("done", 1)])
def test_race_shows_each_solver_at_the_same_step(name, reached):
    runs = {solver: [network(size) for size in sizes] for solver, sizes in RUNS.items()}
    scene, sizes = figures.race(X, T, runs).move(step=3), RUNS[name]
    fit, history = panel(scene, "y and t"), panel(scene, "loss")
    losses = [mean_loss(output(size, X), T) for size in sizes]
    assert_points(cloud(fit), X, T)
    assert_graph_of(curve(fit, name), lambda x: output(sizes[reached], x), -1, 2)
    assert_points(curve(history, name), range(len(sizes)), losses)
    assert_points(dot_for(history, name), [reached], [losses[reached]])
    assert history.get_yscale() == "log"
    assert f"{name} {losses[reached]:.4f}" in readout(scene)


class Line:
    """Stands in for a fitted model: it predicts slope × x."""

    def __init__(self, hidden, slope):
        self.hidden, self.slope = hidden, slope

    def predict(self, x):
        return self.slope * x


def rmse(y, t):
    return np.sqrt(np.mean((y - t) ** 2))


def test_overfitting_keeps_training_and_held_out_apart():
    x_test, t_test = np.array([[-3.0], [4.0]]), np.array([[2.0], [-1.0]])
    widths, slopes = [2, 8, 32, 64], [0.5, 2.0, 1.0, 1.5]
    models = [Line(width, slope) for width, slope in zip(widths, slopes, strict=True)]
    scene = figures.overfitting((X, T), (x_test, t_test), models, LABELS).move(hidden=8)
    fit, scores = panel(scene, "effect"), panel(scene, "RMSE")
    assert_points(dots(fit, "black"), X, T)
    assert_points(dots(fit, ORANGE), x_test, t_test)
    assert_graph_of(stroke(fit, BLUE), lambda x: 2 * x, -1, 2)

    places = [ticks(scores.xaxis)[str(width)] for width in widths]
    training = [rmse(slope * X, T) for slope in slopes]
    held_out = [rmse(slope * x_test, t_test) for slope in slopes]
    assert_points(curve(scores, "training"), places, training)
    assert_points(curve(scores, "held out"), places, held_out)
    assert_points(dots(scores, "black"), [places[1], places[1]], [training[1], held_out[1]])
    assert max(held_out) < scores.get_ylim()[1]
    assert readout(scene) == "RMSE: training 0.97, held out 8.51"


class Plane:
    """Stands in for a fitted model of three inputs and two targets."""

    def predict(self, x):
        first = x[:, 0] + 10 * x[:, 1] + 100 * x[:, 2]
        return np.column_stack([first, -first])


def test_what_if_varies_one_input_and_holds_the_rest_at_their_medians():
    age, dose, mass = [1, 2, 3, 4, 20], [6, 2, 10, 3, 4], [0, 9, 1, 2, 1]  # medians 3, 4 and 1
    effect, cost = [150, 900, 210, 240, 160], [5, 4, 3, 2, 1]
    x, t = np.column_stack([age, dose, mass]) * 1.0, np.column_stack([effect, cost]) * 1.0
    scene = figures.what_if(Plane(), x, t, ["age", "dose", "mass", "effect", "cost"])
    scene.move(column=1, place=125)  # the dose runs from 2 to 10, so this is 12
    ax = panel(scene, "effect")
    assert_points(cloud(ax), dose, effect)
    assert_graph_of(stroke(ax, BLUE), lambda value: 3 + 10 * value + 100, -2, 14)
    assert_points(dots(ax, ORANGE), [12], [223])
    seen_in_training = only(ax.patches)
    assert (seen_in_training.get_x(), seen_in_training.get_width()) == (2, 8)
    assert (ax.get_xlabel(), ax.get_xlim()) == ("dose", (-2, 14))
    assert readout(scene) == "dose = 12 → effect = 223"


def test_each_input_draws_the_first_target_against_each_input():
    x, t = np.array([[1.0, 10], [2, 30], [4, 20]]), np.array([[5.0, 0], [7, 0], [6, 0]])
    scene = figures.each_input(x, t, ["age", "dose", "effect", "cost"])
    assert_points(cloud(panel(scene, "age")), [1, 2, 4], [5, 7, 6])
    assert_points(cloud(panel(scene, "dose")), [10, 30, 20], [5, 7, 6])


def test_fold_errors_joins_each_fold_and_marks_the_means():
    rmse = {"mean": np.array([[4.0], [6], [8]]), "line": np.array([[1.0], [2], [6]])}
    *folds, means = panel(figures.fold_errors(rmse, [Column("mass")]), "mass").lines
    assert [list(fold.get_ydata()) for fold in folds] == [[4, 1], [6, 2], [8, 6]]
    assert list(means.get_ydata()) == [6, 3]


def test_misses_draws_predictions_and_residuals():
    scene = figures.misses(np.array([[1.0], [5]]), np.array([[2.0], [3]]), [Column("mass")])
    assert_points(panel(scene, "measured").lines[0], [2, 3], [1, 5])
    assert_points(panel(scene, "residual").lines[0], [1, 5], [-1, 2])


# What all figures share


def test_scene_replaces_the_moving_layer_and_keeps_the_rest():
    scene = figures.Scene()
    (ax,) = scene.panels(1)
    ax.plot([0, 1], [0, 1], color=PALE)
    limits = ax.get_ylim()

    def draw(left, right):
        ax.plot([0, 1], [left, right], color=BLUE)
        return f"{left} to {right}"

    scene.start(draw, left=1, right=2).move(left=30).move(right=40)
    assert_points(stroke(ax, PALE), [0, 1], [0, 1])
    assert_points(stroke(ax, BLUE), [0, 1], [30, 40])
    assert ax.get_ylim() == limits
    assert readout(scene) == "30 to 40"


def test_setup_translates_the_labels_and_keeps_the_numbers():
    figures.setup("ja")
    ax = only(figures.nudge().move(w=2.0).axes)
    assert_graph_of(curve(ax, "接線"), lambda w: 9 + 12 * (w - 2), -1.2, 3.2)


@pytest.mark.parametrize("name", figures.__all__)
def test_every_figure_has_a_test_here(name):
    prefix = f"test_{name.lower()}_"
    tests = [*globals(), *vars(test_network_figures), *vars(test_further_figures)]
    assert any(test.startswith(prefix) for test in tests), f"write a {prefix}… in this file"
