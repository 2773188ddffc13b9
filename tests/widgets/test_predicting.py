"""The scene that sends a row down a tree."""

import pandas as pd
import pytest

import dtviz as dt
from dtviz.text.numbers import amount
from dtviz.views.tree.row_path import Journey
from dtviz.widgets.steppers.predicting import send_down

DAY = {"outlook": "sunny", "temperature": "mild", "humidity": "high", "windy": "true"}


@pytest.fixture
def tree():
    return dt.grow(dt.load("golf"))


def journey(tree, row):
    return Journey(tree, tree.data.questions(row, tree.used_columns))


def test_the_path_is_lit_a_step_at_a_time(tree):
    scene = send_down(tree, DAY)
    way = [tree.root.id, tree.node("sunny").id, tree.node("sunny", "high").id]
    for step in range(3):
        states = scene.frame((step,)).states
        assert [id for id in states if "current" in states[id]] == [way[step]]
        assert {id for id in states if "path" in states[id]} == set(way[: step + 1])
        assert (states[tree.node("rain").id] == "faded") == (step > 0)
    assert "predicts no" in scene.frame((2,)).say.striptags()


@pytest.mark.parametrize(("outlook", "why"), [(None, "no value for outlook"), ("fog", "never saw")])
def test_a_lost_row_forks_by_the_training_shares(tree, outlook, why):
    trip = journey(tree, DAY | {"outlook": outlook})
    assert why in trip.story(1).striptags()
    assert [weight for _, weight in trip.places(1)] == pytest.approx([5 / 14, 4 / 14, 5 / 14])
    assert "predict no with 71.4%" in trip.story(2).striptags()
    weights, total = trip.lines(2)
    assert r"1 \times \frac{4}{14} = 0.286" in weights.latex
    assert total.latex == (
        r"P(\text{no}) = 0.357 \times \frac{3}{3} + 0.286 \times \frac{0}{4}"
        r" + 0.357 \times \frac{2}{2} = 0.714"
    )


def test_zhous_melon_8_divides_by_the_rows_whose_texture_is_known():
    melons = dt.load("watermelon-2.0a")
    (weights,) = journey(dt.grow(melons), melons.loc[8]).lines(1)
    assert all(rf"\frac{{{n}}}{{15}}" in weights.latex for n in (7, 5, 3))


def test_on_the_way_it_shows_what_the_node_would_say(tree):
    assert journey(tree, DAY).lines(1)[0].latex == r"P(\text{no}) = \frac{3}{5} = 0.6"


def test_an_empty_leaf_shows_its_parents_rows():
    melons = dt.load("watermelon-2.0")
    trip = journey(dt.grow(melons), melons.loc[6].to_dict() | {"color": "pale"})
    assert "parent's answer, yes" in trip.story(3).striptags()
    assert trip.lines(3)[-1].latex == r"P(\text{yes}) = \frac{2}{3} = 0.667"


@pytest.mark.parametrize(
    ("name", "method"),
    [("watermelon-2.0a", "id3"), ("penguins", "c4.5"), ("vote", "cart"), ("penguins-mass", "cart")],
)
def test_any_tree_ends_in_its_own_prediction(name, method):
    table = dt.load(name)
    tree = dt.grow(table, method=method)
    rows = table.head(8).copy()
    rows.loc[rows.index[::2], tree.root.split.name] = None
    scene = send_down(tree, rows)
    last = len(scene.controls[1].values) - 1
    for k, answer in enumerate(tree.predict(rows)):
        frames = [scene.frame((k, step)) for step in range(last + 1)]
        assert len({(frame.say, frame.side) for frame in frames}) == len(frames)
        assert f">{answer if tree.classes else amount(answer)}</b>" in frames[-1].say
        trip = journey(tree, rows.iloc[[k]])
        for step in range(last + 1):
            assert sum(weight for _, weight in trip.places(step)) == pytest.approx(1)


def test_a_threshold_shows_the_value_and_the_branch():
    tree = dt.grow(pd.DataFrame({"x": [1, 2, 4, 5], "y": list("aabb")}))
    assert (
        "x = 3.5, so it takes the branch > 3."
        in send_down(tree, {"x": 3.5}).frame().say.striptags()
    )


def test_a_tree_of_one_leaf_and_markup_in_a_row():
    tree = dt.grow(pd.DataFrame({"x": ["<i>", "b"], "y": ["R&D", "R&D"]}))
    frame = send_down(tree).frame()
    assert "predicts R&D" in frame.say.striptags()
    assert "&lt;i&gt;" in frame.side


def test_a_long_table_is_cut_and_says_so():
    scene = send_down(dt.grow(dt.load("credit-g")))
    assert scene.controls[0].label == "Row (first 500 of 1,000)"
    assert len(list(scene.positions())) <= 300


def test_bad_rows_are_refused(tree):
    with pytest.raises(dt.InputError, match="humidity"):
        send_down(tree, {"outlook": "sunny", "windy": "true"})
    with pytest.raises(dt.InputError):
        send_down(tree, dt.load("golf").head(0))
