"""The forest's scenes show the forest's own numbers, for any table."""

import re

import numpy as np
import pandas as pd
import pytest
from test_every_scene import check, words_in

import dtviz as dt
from dtviz.core.rows import Rows
from dtviz.text import speaking
from dtviz.views.plots.plane import Plane
from dtviz.views.plots.shading import ACROSS, UP, Shading
from dtviz.widgets.steppers import scene_for
from dtviz.widgets.steppers.voting import telling_rows

TABLES = {
    "four numbers": dt.load("iris"),
    "no numbers, with gaps": dt.load("watermelon-2.0a"),
    "one number": dt.load("iris").iloc[:, [0, 4]],
    "a line": dt.load("ten-points"),
    "a surface": dt.load("penguins-mass")[::8],
    "one row": dt.load("golf-numeric")[:1],
    "twenty classes": pd.DataFrame({"x": range(40), "y": [f"<b>{k // 2}$" for k in range(40)]}),
    "equal targets": pd.DataFrame({"x": [1, 2, None, 4], "y": 0.5}),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", TABLES)
def test_any_forest_draws_everywhere(name, language):
    with speaking(language):
        scene = scene_for(dt.forest(TABLES[name], trees=4))
    frames = [scene.frame(position) for position in scene.positions()]
    assert len({frame.say for frame in frames}) == len(frames)
    for frame in frames:
        check(frame, language)
        assert "<b>1" not in "".join(frame.panels().values())


def test_the_votes_shown_are_those_of_the_first_trees():
    table = dt.load("iris")
    forest, first = dt.forest(table, trees=9), dt.forest(table, trees=5)
    frame = scene_for(forest).frame((3, 0, 0, 1))
    share = first.predict_proba(table.iloc[telling_rows(forest)[0]]).to_numpy().max()
    assert f"{first.oob_score:.1%}" in frame.say
    assert f"={share:.1%}" in re.sub(r"\s", "", words_in(frame))


def test_the_shading_is_the_forests_answer_at_each_cell():
    table = dt.load("iris").iloc[:, [0, 1, 4]]
    forest = dt.forest(table, trees=6)
    plane = Plane(Rows.of(forest.data), *forest.data.columns)
    shading = Shading(plane, forest.trees, {})
    cells = pd.DataFrame(shading.cells.values.T, columns=table.columns[:2])
    for n in (2, 6, 3):
        assert np.allclose(shading.mean(n), dt.forest(table, trees=n).predict_proba(cells))
    assert cells.iloc[0, 0] == cells.iloc[:, 0].min() and cells.iloc[0, 1] == cells.iloc[:, 1].max()
    assert len(cells) == ACROSS * UP


def percents(frame):
    return [float(x) for x in re.findall(r"([\d.]+)%", frame.say)]


def test_fewer_columns_make_worse_trees_and_a_better_vote():
    scene = dt.scenes.columns_per_split()
    (alone, vote), (bagged_alone, bagged_vote) = (percents(scene.frame((k,))) for k in (0, 5))
    assert alone < bagged_alone < bagged_vote < vote


def test_many_tickets_fool_only_the_impurity():
    scene = dt.scenes.two_importances()
    few, many = scene.frame((0,)), scene.frame((5,))
    assert percents(few)[0] < 2 and "number 1 of 5" in many.say
    assert float(re.search(r"([\d.]+) points", many.say)[1]) < 2
