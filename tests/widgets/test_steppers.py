"""What the steppers say and show on the books' trees, and the widget around them."""

import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz.widgets import explorer
from dtviz.widgets.steppers import scene_for


@pytest.fixture
def figure_4_5():
    return dt.grow(dt.load("watermelon-2.0-train"), force={(): "navel"})


def test_growing_reveals_one_fixed_picture():
    tree = dt.grow(dt.load("golf"))
    frames = [scene_for(tree).frame((step,)) for step in range(4)]
    assert len({frame.main for frame in frames}) == 1
    assert [list(frame.states.values()).count("hidden") for frame in frames] == [7, 4, 2, 0]
    assert frames[2].states[tree.node("sunny").id] == "current path"
    assert frames[2].states[tree.node("rain").id] == "open"
    assert frames[2].say.striptags().startswith("5 rows have outlook = sunny. Among them, humidity")
    assert all(gain in frames[2].side for gain in ("0.971", "0.571", "0.020"))


def test_ties_forcing_and_zero_gain_are_told(figure_4_5):
    melon = scene_for(dt.grow(dt.load("watermelon-2.0")))
    assert "stem, navel and touch tie" in melon.frame((2,)).say
    assert "forced here; it ties with color" in scene_for(figure_4_5).frame((1,)).say
    xor = pd.DataFrame({"a": list("ttff"), "b": list("tftf"), "y": list("nyyn")})
    assert "No question gains anything" in scene_for(dt.grow(xor)).frame((1,)).say


def test_a_leaf_says_when_no_split_can_help():
    table = pd.DataFrame({"x": [1, 2, 3, None], "y": list("aaab")})
    tree = dt.grow(table)
    assert "no question can help" in scene_for(tree).frame().say
    assert tree.predict_proba(table).to_numpy() == pytest.approx(np.tile([0.75, 0.25], (4, 1)))


def test_a_threshold_that_a_later_one_implies_is_left_out():
    tree = dt.grow(pd.DataFrame({"x": range(6), "y": list("aabbcc")}))
    said = scene_for(tree).frame(node=tree.node(">", ">").id).say.striptags()
    assert said.startswith("2 rows have x > 3.5.")


def test_parts_of_rows_are_weighed_and_not_counted():
    melons = dt.load("watermelon-2.0a")
    for weights, weight in [(None, "7.933"), ([2] * 17, "15.867")]:
        tree = dt.grow(melons, weights=weights)
        said = scene_for(tree).frame(node=tree.node("clear").id).say.striptags()
        assert said.startswith(f"The rows with texture = clear weigh {weight} in all. Among")
    halves = dt.grow(pd.DataFrame({"x": ["l", "r", None, None], "y": list("abab")}))
    assert "weigh 2 in all" in scene_for(halves).frame(node=halves.node("l").id).say


def test_a_click_gives_the_reason_for_stopping(figure_4_5):
    scene = scene_for(figure_4_5)
    assert "all agree" in scene.frame(node=figure_4_5.node("flat").id).say
    empty = figure_4_5.node("slightly sunken", "stiff")
    assert "parent's answer" in scene.frame(node=empty.id).say.striptags()


def test_reduced_error_steps_show_figure_4_7(figure_4_5):
    scene = scene_for(dt.prune(figure_4_5, "reduced-error", dt.load("watermelon-2.0-validation")))
    third = scene.frame((3,))
    assert "from 57.1% to 71.4%, so it is pruned" in third.say
    assert third.states[figure_4_5.node("sunken").id] == "leaf current path"
    assert third.states[figure_4_5.node("sunken", "pale").id] == "faded"
    assert third.side.count(' class="dt-lit"><td>5<') == third.side.count("dt-lit") == 1
    assert "from 71.4% to 42.9%, so it stays" in scene.frame((5,)).say


def test_a_pre_pruned_tree_shows_its_decisions():
    train, validation = dt.load("watermelon-2.0-train"), dt.load("watermelon-2.0-validation")
    scene = scene_for(dt.grow(train, force={(): "navel"}, validation=validation))
    endings = ["the split is made", "lower the validation accuracy", "That is no rise"]
    assert all(ending in scene.frame((k,)).say for k, ending in enumerate(endings, start=1))


def test_the_widget_follows_its_slider_and_keeps_its_language():
    widget = dt.explore(dt.grow(dt.load("golf")), step=-1)
    assert "windy" in widget.stage.say
    dt.language("zh")
    try:
        widget.stage.picked = 2
        assert "all agree" in widget.stage.say
        widget.controls["step"].value = 1
    finally:
        dt.language("en")
    assert "The root holds all 14 rows" in widget.stage.say and widget.stage.picked is None
    assert "step 1 of 3" in widget._repr_mimebundle_()["text/html"]


def test_what_cannot_be_explored_is_refused():
    with pytest.raises(dt.InputError, match="pass a table, a tree"):
        dt.explore("golf")
    with pytest.raises(dt.InputError, match="from 0 to 3"):
        dt.explore(dt.grow(dt.load("golf")), step=4)


def test_the_first_widget_waits_for_neither_matplotlib_nor_scikit_learn():
    code = "import sys, dtviz as dt; dt.explore(dt.grow(dt.load('golf'))); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & {"dtviz.scenes", "matplotlib", "sklearn"} == set()


def test_the_frames_one_notch_away_are_sent_ahead_without_what_is_shown_already(monkeypatch):
    monkeypatch.setattr(explorer, "SECONDS_AHEAD", -1)
    widget = dt.explore(dt.grow(dt.load("golf")), step=1)
    assert list(widget.stage.ahead) == ["0", "2"]
    ahead = widget.stage.ahead["2"]
    widget.controls["step"].value = 2
    assert "main" not in ahead and list(widget.stage.ahead) == ["1", "3"]
    assert ahead == {
        name: getattr(widget.stage, name) for name in ("say", "side", "math", "states")
    }


def test_further_frames_are_sent_once_if_there_is_time(monkeypatch):
    monkeypatch.setattr(explorer, "SECONDS_AHEAD", math.inf)
    widget = dt.explore(dt.grow(dt.load("watermelon-2.0")), step=1)
    assert list(widget.stage.ahead) == ["0", "2", "3", "4", "5"]
    widget.controls["step"].value = 5
    assert list(widget.stage.ahead) == ["4", "1"]
