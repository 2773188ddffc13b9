"""The scenes on oblique trees show right figures, and make the lesson's points."""

import re

import numpy as np
import pytest

import dtviz as dt
from dtviz.scenes.oblique.line import ANGLES, OFFSETS
from dtviz.scenes.oblique.rotation import turned_disc


@pytest.mark.parametrize(
    ("angle", "offset", "verdict"),
    [
        (0, -4, "best that one column"),
        (18, -9, "No line here does better"),
        (90, 0, "can do better"),
        (132, -9, "can do better"),
        (0, 25, "on one side"),
    ],
)
def test_the_lines_gini_index_is_that_of_the_printed_test(angle, offset, verdict):
    said = dt.scenes.turning_line().frame((ANGLES.index(angle), OFFSETS.index(offset))).say
    test, index = re.search(r"test (.*) leaves a Gini index of (\S+)\.", said.striptags()).groups()
    melons = dt.load("watermelon-3.0a")
    left = melons.eval(test.translate(str.maketrans({"−": "-", "×": "*", "≤": "<="})))
    sides = [side["good"] for _, side in melons.groupby(left)]
    assert index == f"{sum(len(side) / 17 * dt.gini(side) for side in sides):.3f}"
    assert verdict in said


def test_turning_the_data_costs_only_the_axis_parallel_tree():
    scene = dt.scenes.rotating_data()
    for position, leaves in {0: 2, 9: 10, 18: 2}.items():
        main = scene.frame((position,)).main
        assert re.findall(r"(\d+) leaves", main) == [str(leaves), "2"]
        assert main.count('class="dt-region"') == leaves + 2


def test_the_disc_turns_as_a_whole():
    level, upright = turned_disc(0, 50, 0), turned_disc(90, 50, 0)
    assert np.allclose(level["y"], -upright["x"])
    assert (level["class"] == upright["class"]).all()


def test_both_trees_get_every_melon_right():
    scene = dt.scenes.book_beside_learned()
    for k, good in enumerate(dt.load("watermelon-3.0a")["good"]):
        assert re.findall(r"says (\w+)", scene.frame((k,)).say.striptags()) == [good, good]


def test_a_long_formula_is_drawn_whole_and_a_row_is_told_its_sum():
    iris = dt.load("iris")
    weights = dict(zip(iris.columns, [0.625, 1.125, -2.375, -2.875], strict=False))
    tree = dt.grow(iris, max_depth=1, force={(): (weights, -7)})
    picture = dt.draw(tree, row=iris.iloc[0])
    assert all(term in picture.svg for term in tree.root.split.terms())
    total = sum(weight * iris.iloc[0][name] for name, weight in weights.items())
    assert f"weighted sum of {total:g}" in picture._repr_html_()
