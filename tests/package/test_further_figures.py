"""The numbers in the figures of lessons 10, 13, 15 and 16."""

from collections import namedtuple

import numpy as np
import pytest
from scipy import stats

from nnlib import figures


def test_two_jobs_shades_each_class_where_it_is_predicted():
    x = np.array([[0.0, 10], [1, 30], [4, 20]])

    def predict(rows):
        return rows[:, 1], (rows[:, 0] > 3).astype(int)

    scene = figures.two_jobs(x, x[:, 1], np.array([1, 0, 1]), "ab", predict, list("uvwc"))
    surface, regions = scene.axes[:2]
    assert [line.get_xydata().tolist() for line in regions.lines] == [[[1, 30]], [[0, 10], [4, 20]]]
    first, second = (shade.get_paths()[0].get_extents() for shade in regions.collections)
    assert (first.x1, second.x0) == pytest.approx((3, 3), abs=0.03)
    assert (surface.collections[0].zmin, surface.collections[0].zmax) == (9, 31)


def test_paths_end_where_the_runs_do_and_the_star_is_the_best_line():
    x, t = np.array([1.0, 2, 4]), np.array([-1.0, 2, 3])
    run = np.array([[0, 0], [0.5, -0.25]])
    (ax,) = figures.paths(np.column_stack([x, np.ones(3)]), t, {"one": run}).axes
    star, path, end = (line.get_xydata() for line in ax.lines)
    assert star[0] == pytest.approx(np.polyfit(x, t, 1))
    assert (path == run).all() and (end == run[-1]).all()


def test_likelihood_is_the_product_of_the_densities_drawn():
    scene = figures.likelihood(np.array([1.0, 2.0, 6.0]), stats.norm.pdf, "t").move(y=3, sigma=2)
    tops = [segment[1, 1] for segment in scene.axes[0].collections[0].get_segments()]
    assert tops == pytest.approx(stats.norm.pdf([1, 2, 6], 3, 2))
    assert scene.readout.get_text().endswith(f"{-np.log(tops).sum():.2f}")


def test_outlier_refits_with_the_typed_value_and_leaves_the_data_alone():
    def fit(x, t, centre):
        return lambda new: 0 * new + centre(t)

    x, t = np.array([[1.0], [2], [3]]), np.array([[10.0], [20], [30]])
    scene = figures.outlier(x, t, 2, [30, 300], fit, {"mean": np.mean, "mid": np.median}, "xt")
    assert scene.move(value=300).readout.get_text().split()[-4:] == ["mean", "110", "mid", "20"]
    assert t[2] == 30


def test_signals_are_drawn_as_powers_of_ten():
    scene = figures.signals(lambda activation, scale: ([1, 10, 100], [scale, 0.1, 4]))
    outputs, deltas = (ax.lines[-1].get_ydata() for ax in scene.move(scale=0.01).axes)
    assert list(outputs) == [0, 1, 2] and list(deltas[:2]) == [-2, -1]
    assert scene.readout.get_text().endswith("0.0025")


def test_graph_has_an_arrow_from_each_input_and_all_point_right():
    node = namedtuple("node", "name value inputs")
    a, b = node("a", 1, ()), node("b", (1, 2), ())
    c = node("c", 1, (a, b))
    (ax,) = figures.graph([a, b, c, node("d", 1, (c, a))]).axes
    names = {text.get_position(): text.get_text()[0] for text in ax.texts if text.get_text()}
    arrows = [text for text in ax.texts if not text.get_text()]
    assert [names[arrow.xyann] + names[arrow.xy] for arrow in arrows] == ["ac", "bc", "cd", "ad"]
    assert all(arrow.xyann[0] < arrow.xy[0] for arrow in arrows)
