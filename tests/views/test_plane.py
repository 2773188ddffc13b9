"""Regions, histograms and a row's path agree with the tree's own predictions."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path

import dtviz as dt
from dtviz.views.canvas.palette import display_order, looks
from dtviz.views.canvas.shapes import Line
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.regions import regions
from dtviz.views.tree.node_plot import Spread
from dtviz.widgets.steppers import scene_for


@pytest.fixture(scope="module")
def penguins():
    return dt.grow(dt.load("penguins").dropna(), method="cart")


def test_each_point_lies_in_the_region_of_the_leaf_that_predicts_it(penguins):
    x, y = penguins.data.column("bill_length_mm"), penguins.data.column("bill_depth_mm")
    held = Plane(penguins.training, x, y).held(penguins)
    frame = [(30, 13), (60, 13), (60, 22), (30, 22)]
    leaves = [pair for pair in regions(penguins, (x, y), frame, held) if pair[0].is_leaf]
    points = np.random.default_rng(0).uniform((30, 13), (60, 22), (300, 2))
    rows = pd.DataFrame(points, columns=[x.name, y.name])
    rows = rows.assign(**{column.name: column.decode(code) for column, code in held.items()})
    for point, predicted in zip(points, penguins.predict(rows), strict=True):
        (leaf,) = [node for node, polygon in leaves if Path(polygon).contains_point(point)]
        assert penguins.answer(leaf) == predicted


def test_every_selected_node_has_its_region_and_rows_lit(penguins):
    x, y = penguins.data.column("bill_length_mm"), penguins.data.column("bill_depth_mm")
    plane = Plane(penguins.training, x, y)
    for node in penguins.nodes.values():
        view = plane.view(penguins, lit=node)
        assert view.count('stroke="#7a3ee8" stroke-width="3"') == 1
        lit = view[view.index('class="dt-points"') :]
        assert lit.count("<circle") + lit.count("<path") == node.weight
        assert "Regions are for" in view and "flipper_length_mm = " in view


def test_the_stepper_links_tree_plane_and_curve():
    scene = scene_for(dt.grow(dt.load("watermelon-3.0a")))
    sides = [scene.frame((step,)).side for step in range(5)]
    assert [side.count('class="dt-region"') for side in sides] == [1, 2, 3, 4, 5]
    assert "on sugar" in sides[1] and ">0.349 at t = 0.126<" in sides[1]
    assert [c.name for c in scene_for(dt.grow(dt.load("iris"))).controls] == ["step", "x", "y"]


def test_only_the_columns_that_shape_the_regions_are_said_to_be_held():
    scene = scene_for(dt.grow(dt.load("watermelon-3.0")))
    assert "Regions are for" not in scene.frame((0,)).side
    assert "Regions are for texture = clear." in scene.frame((2,)).side
    assert "touch = " in scene.frame((3,)).side


def test_dates_and_any_pair_of_axes_can_be_shown():
    table = dt.load("golf-numeric")
    table.insert(0, "day", pd.date_range("2024-03-01", periods=14))
    scene = scene_for(dt.grow(table, force={(): "day"}))
    assert all(scene.frame(position).side for position in scene.positions())
    assert "2024-03-" in scene.frame((1, 0, 1)).side


def test_no_bin_of_a_histogram_straddles_the_threshold():
    tree = dt.grow(dt.load("iris"))
    spread = Spread(tree.training, tree.root.split)
    _, *layers, _ = spread.histogram(looks(tree.classes), display_order(tree.classes)).shapes
    setosa = [x for x, y in layers[-1].points if y < layers[-1].points[0][1]]
    assert setosa and max(setosa) <= spread.cut


def test_a_rows_path_forks_with_its_weights(tmp_path):
    picture = dt.draw(dt.grow(dt.load("watermelon-2.0a")), row=8)
    for text in (picture.svg, picture.dot):
        assert all(weight in text for weight in ("w = 0.467", "w = 0.333", "w = 0.2"))
    assert picture.story.startswith("Row 8 has no value for texture")
    assert "predict yes" in picture.story
    assert picture.save(tmp_path / "path.png").exists()


def test_a_folded_tree_opens_along_the_rows_path():
    table = dt.load("credit-g")
    tree = dt.grow(table, method="cart")
    ((leaf, _),) = [v for v in tree.descend(tree.training) if v[0].is_leaf and 7 in v[1].index]
    assert leaf.depth > 5
    assert f'data-node="{leaf.id}"' in dt.draw(tree, row=table.iloc[7]).svg


def test_a_row_must_be_one_row():
    golf = dt.load("golf")
    with pytest.raises(dt.InputError, match="one row but got 14"):
        dt.draw(dt.grow(golf), row=golf)
    with pytest.raises(dt.InputError, match="No training row has the id 99"):
        dt.draw(dt.grow(golf), row=99)


def test_regression_points_and_regions_share_one_scale_with_its_key():
    table = pd.DataFrame({"a": [0, 1, 2, 3], "b": [0, 1, 0, 1], "price": [10.5, 10.5, 30.5, 30.5]})
    tree = dt.grow(table, task="regression")
    view = Plane(tree.training, *tree.data.columns).view(tree)
    low, high = "#284eb8", "#f0be14"
    assert re.findall(r'<circle[^>]* fill="(#\w+)"', view) == [low, low, high, high]
    assert set(re.findall(r'<path[^>]* fill="(#\w+)" fill-opacity', view)) == {low, high}
    for picture in (view, dt.draw(tree).svg):
        assert re.search(r">price:<.*>10\.5<.*>30\.5<", picture)


@pytest.mark.parametrize(("least", "step"), [(0, 0.1), (-0.3, 0.1), (200_000, 50_000), (1e6, 1)])
def test_a_tick_names_its_place_and_leaves_room_for_the_title(least, step):
    values = least + step * np.arange(6)
    tree = dt.grow(pd.DataFrame({"x": range(6), "price": values, "y": list("ababab")}))
    svg = Plane(tree.training, *tree.data.columns).chart.svg()
    texts = re.findall(r">([^<>]+)</text>", svg)
    ticks = [float(text) for text in texts[texts.index("x") + 1 : texts.index("price")]]
    assert len(set(ticks)) == len(ticks) > 1
    assert all(min(abs(values - tick)) < step / 1000 for tick in ticks)
    assert float(re.search(r'<text[^>]* x="([-\d.]+)"[^>]*>price', svg)[1]) >= 10


def test_a_line_through_one_point_is_a_valid_path():
    assert 'd="M1 2L1 2"' in Line([(1, 2)]).svg()
