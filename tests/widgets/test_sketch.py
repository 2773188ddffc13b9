"""`dt.sketch` from Python, and by the messages that its pen sends."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import dtviz as dt
from dtviz.text import speaking
from dtviz.widgets.learners import ENSEMBLES
from dtviz.widgets.sketch.starts import STARTS, start


def points(*rows, index=None):
    return pd.DataFrame(rows, index, ["x", "y", "c"])


def hear(sketch, act, *values):
    sketch.pen._handle_custom_msg({"act": act, "values": values}, [])


def pixel(sketch, x, y):
    return sketch._edits.paper.plane.chart.at(x, y)


def click(sketch, x, y):
    hear(sketch, "press", *pixel(sketch, x, y), 9)
    hear(sketch, "tap")


def keys(sketch, *names):
    for name in names:
        hear(sketch, "key", name, False)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_start_shows_the_tree_that_grow_gives_and_can_be_undone(language):
    with speaking(language):
        sketch = dt.sketch(max_depth=2)
    sketch.delete(1)
    for name in STARTS[1:-1]:
        sketch.method.value, sketch.start.value = "cart", name
        for _, method in sketch.method.options:
            if method in ENSEMBLES and name != {"en": "xor", "zh": "curve"}[language]:
                continue
            sketch.method.value = method
            if method == "forest":
                wanted = dt.forest(sketch.table, trees=25, max_depth=2).trees[0]
            elif method in ENSEMBLES:
                model = dt.boost(sketch.table, method=method, rounds=25, max_depth=2)
                assert sketch.model.predict(sketch.table).equals(model.predict(sketch.table))
                assert ("棵树" in sketch.stage.say) == (language == "zh")
                continue
            else:
                wanted = dt.grow(sketch.table, method=method, max_depth=2)
            assert sketch.tree.to_dict() == wanted.to_dict()
            assert ("训练集" in sketch.stage.say) == (language == "zh")
    for _ in STARTS[1:-1]:
        sketch.undo()
    assert (sketch.start.value, sketch.changed, len(sketch.tree.training)) == ("moons", [1], 59)


def test_the_pointer_adds_drags_recolours_and_erases():
    sketch = dt.sketch("blank")
    assert sketch.tree is None and "no tree" in sketch.stage.say
    click(sketch, 2, 5)
    assert sketch.tree.n_leaves == 1
    click(sketch, 8, 5)
    click(sketch, 8.1, 5)
    assert sketch.table.values.tolist() == [[2, 5, "A"], [8, 5, "B"]]
    hear(sketch, "press", *pixel(sketch, 8.1, 5), 9)
    for x in (7.1, 6.1, 4.1):
        hear(sketch, "drag", *pixel(sketch, x, 5))
    assert sketch.tree.root.split.threshold == 3 and "≤ 3" in sketch.stage.main
    hear(sketch, "drag", 9000, -9000)
    assert sketch.table.loc[2].tolist() == [10, 10, "B"]
    sketch.undo()
    assert sketch.table.loc[2].tolist() == [8, 5, "B"]
    click(sketch, -1, 5)  # on the axis
    sketch.pen.brush = 2
    click(sketch, 5, 5)
    click(sketch, 2, 5)
    assert sketch.table.index.tolist() == [2]
    assert "#0b7fc2" not in sketch.stage.main.split("dt-pickable")[0]  # B keeps its colour


@pytest.mark.parametrize("method", ENSEMBLES)
def test_slow_trees_wait_for_a_drag_to_rest_but_the_first_keeps_up(method, monkeypatch):
    monkeypatch.setattr("dtviz.widgets.sketch.widget.SLOW", 0)
    sketch = dt.sketch(start("moons", 16), method=method)
    looks = [BeautifulSoup(sketch.stage.main, "html.parser")]
    hear(sketch, "press", *pixel(sketch, *sketch.table.iloc[8, :2]), 9)
    for is_moving in (True, False):
        hear(sketch, "drag", *pixel(sketch, 7, 1), is_moving)
        assert ("catch up" in sketch.stage.say) == is_moving != ("accuracy" in sketch.stage.say)
        looks.append(BeautifulSoup(sketch.stage.main, "html.parser"))
    before, moving, after = looks
    assert before.image == moving.image != after.image
    for part in (".dt-viewport > svg > *", ".dt-points > *"):
        assert before.select(part) != moving.select(part) == after.select(part)


@pytest.mark.parametrize(
    ("table", "method"),
    [(start("moons", 16), "cart"), (start("moons", 16), "forest"), (dt.load("golf"), "id3")],
)
def test_each_row_is_linked_to_the_leaf_that_it_reaches(table, method):
    table = table.copy()
    table.iloc[1, -1] = None
    sketch = dt.sketch(table, method=method, max_depth=2)
    shown, tree = BeautifulSoup(sketch.stage.main, "html.parser"), sketch.tree
    assert len({part["data-table"] for part in shown.select("[data-table]")}) == 1
    rows = [int(mark["data-row"]) for mark in shown.select(".dt-pad [data-row]")]
    assert rows == [*range(len(table) - 1)]
    for row, answer in enumerate(tree.predict(table.dropna())):
        [leaf] = shown.select(f'.dt-node:has([data-rows~="{row}"])')
        assert tree.answer(tree.nodes[int(leaf["data-node"])]) == answer


def test_the_keys_do_the_same():
    sketch = dt.sketch("blank")
    keys(sketch, "n", "ArrowUp", "Delete", "Enter", "Enter", " ", "ArrowRight", "p", "ArrowDown")
    assert sketch.table.values.tolist() == [[5, 4.9, "A"], [5.4, 5.3, "B"]]
    assert "Row 1 has x = 5, y = 4.9, class = A." in sketch.stage.say
    keys(sketch, "Delete")
    assert sketch.table.index.tolist() == [2]
    keys(sketch, "z")
    assert sketch.tree.n_leaves == 2


def test_two_points_on_one_spot_are_one_leaf_and_the_upper_is_picked_up():
    sketch = dt.sketch(points([1, 1, "a"], [1, 1, "b"]))
    assert sketch.tree.n_leaves == 1 and "50.0%" in sketch.stage.say
    hear(sketch, "press", *pixel(sketch, 1, 1), 9)
    hear(sketch, "drag", *pixel(sketch, 1.05, 1))
    assert sketch.table["x"].tolist() == [1, 1.05] and sketch.tree.n_leaves == 2


@pytest.mark.parametrize(
    "table",
    [
        points([1, 2, "a"]),
        points([1, 2, True], [2, 1, False], index=["p", "p"]),
        points([1e15, 1e-9, 3], [2e15, 3e-9, 1], [np.nan, 0, 2], [1e15, 0, None]),
        points([1, 2, None], index=["<b>"]),
        points([1.0, 2.0, "a"]).iloc[:0],
        points([1, 2, "a"], [2, 3, "a"]).convert_dtypes().set_index([[1, 1], [2, 3]]),
        pd.DataFrame({0: [1, 2, 3], 1: [2, 2, 2]}),
    ],
)
def test_odd_tables_can_be_edited_down_to_nothing_and_are_never_changed(table):
    before = table.copy()
    sketch = dt.sketch(table)
    for _, method in sketch.method.options:
        sketch.method.value = method
        keys(sketch, "Enter", "ArrowLeft", " ", "n", "ArrowUp")
    assert len(sketch.table) == len(table) + len(sketch.method.options)
    assert "<b>" not in sketch.still() and "nan" not in sketch.stage.say
    sketch.max_depth.value = 1
    for row in sketch.table.index:
        sketch.delete(row)
    assert sketch.tree is None
    sketch.reset()
    assert sketch.changed == []
    pd.testing.assert_frame_equal(table, before)


def test_a_cell_changes_the_gains_and_the_root_and_meets_a_goal():
    golf = dt.load("golf")
    sketch = dt.sketch(golf, goal=lambda s: s.tree.steps[0].column != "outlook")
    assert "0.247" in sketch.stage.main and not sketch.is_met
    hear(sketch, "cell", 2, 4)
    wanted = golf.copy()
    wanted.loc[3, "play"] = "no"
    assert sketch.changed == [3] and sketch.tree.to_dict() == dt.grow(wanted).to_dict()
    assert f"{dt.gain(wanted, 'play', 'humidity'):.3f}" in sketch.stage.main
    assert sketch.is_met and "✓" in sketch.stage.say
    keys(sketch, "ArrowRight", "ArrowUp", " ")
    assert sketch.table.loc[2, "outlook"] == "overcast"
    copy = sketch.table
    copy.loc[1, "play"] = "yes"
    assert sketch.changed == [2, 3] and golf.equals(dt.load("golf"))


def test_a_clicked_node_shows_its_own_gains_and_rows():
    sketch = dt.sketch(dt.load("golf"))
    sketch.stage.picked = sketch.tree.node("sunny").id
    assert "0.971" in sketch.stage.main and "outlook = sunny" in sketch.stage.say
    assert sketch.stage.main.count('class="dt-lit"><td') == 5 + 1
    sketch.change(1, "windy", "true")
    assert sketch.stage.picked is None and sketch.changed == [1]


def test_the_depth_can_be_limited_and_freed_again():
    sketch = dt.sketch("curve", max_depth=1)
    assert sketch.tree.n_leaves == 2
    sketch.max_depth.set_state({"index": 8})
    assert (sketch.max_depth.label, sketch.tree.score(sketch.table)) == ("any", 1)


def test_boosting_keeps_to_its_usual_depth_and_says_why_it_has_no_tree():
    xor = points([0, 0, "a"], [0, 1, "b"], [1, 0, "b"], [1, 1, "a"])
    sketch = dt.sketch(xor, goal=lambda s: s.tree.n_leaves == 4)
    sketch.method.value = "adaboost"
    assert sketch.max_depth.label == "usual (1)" and "no better than chance" in sketch.stage.say
    assert sketch.tree is None and not sketch.is_met
    sketch.max_depth.value = 2
    sketch.method.value = "gradient"
    assert sketch.model.score(xor) == 1 and "The 25 trees together" in sketch.stage.say
    sketch.stage.picked = 0
    assert sketch.is_met and "4 rows" in sketch.stage.say


def test_a_full_plane_says_so():
    sketch = dt.sketch(start("xor", 500), max_depth=1)
    keys(sketch, "Enter")
    assert "at most 500 points" in sketch.stage.say and len(sketch.table) == 500


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: dt.sketch(start("xor", 501)), "at most 500 points"),
        (lambda: dt.sketch(dt.load("iris")), "150 rows and 5 columns.*at most 20 rows"),
        (lambda: dt.sketch(dt.load("penguins-mass")), "just one numeric column"),
        (lambda: dt.sketch(points(*([k, k, str(k)] for k in range(8)))), "7 classes"),
        (lambda: dt.sketch(points([np.inf, 1, "a"])), "'x'"),
        (lambda: dt.sketch(pd.DataFrame()), "one other column"),
        (lambda: dt.sketch([1, 2]), "list"),
        (lambda: dt.sketch("moon"), "moons"),
        (lambda: dt.sketch("curve", method="id3"), "cart"),
        (lambda: dt.sketch("curve", method="adaboost"), "gradient"),
        (lambda: dt.sketch(method="newton", max_depth=0), "max_depth"),
        (lambda: dt.sketch(goal=True), "function"),
        (lambda: dt.sketch().add(np.nan, 1), "finite"),
        (lambda: dt.sketch().add(1, 1, "Z"), "'A', 'B'"),
        (lambda: dt.sketch().move(99, 1, 1), "99"),
        (lambda: dt.sketch().change(1, "x"), "no levels"),
        (lambda: dt.sketch(dt.load("golf")).add(1, 1), "table of cells"),
    ],
)
def test_a_refusal_names_its_cause(act, message):
    with pytest.raises(dt.InputError, match=message):
        act()
