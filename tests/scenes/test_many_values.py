import re

import pytest

import dtviz as dt
from dtviz.scenes.criteria.many_values import VALUES, students

WEAK = ["breakfast", "coffee", "front row", "came early"]


def root(table, method):
    return dt.grow(table, method=method, max_depth=1).steps[0].column


def test_only_the_lockers_change_with_the_slider():
    few, many = students(2), students(100)
    assert len(few) == 50
    assert few.drop(columns="locker").equals(many.drop(columns="locker"))
    assert (few["studied"] == few["passed"]).mean() == 0.8
    assert few["locker"].nunique() == 2 < 30 < many["locker"].nunique()


def test_gain_is_fooled_and_the_ratio_never_is():
    gain = dt.gain(students(2), "passed", "studied")
    assert dt.gain(students(2), "passed", "locker") < gain / 4
    assert dt.gain(students(100), "passed", "locker") > 2 * gain
    assert all(dt.gain_ratio(students(k), "passed", "locker") < gain for k in VALUES)


@pytest.mark.parametrize("values", [2, 40, 100])
def test_the_frame_shows_the_scores_of_the_table(values):
    frame, table = dt.scenes.useless_column().frame((VALUES.index(values),)), students(values)
    assert f"{dt.gain(table, 'passed', 'locker'):.3f}" in frame.say
    assert f"{dt.gain_ratio(table, 'passed', 'locker'):.3f}" in frame.main
    assert ("beats" in frame.say) == (values > 2)
    assert f"{table['locker'].nunique()} branches" in frame.more


def test_the_roots_come_to_differ_only_beside_weak_columns():
    assert root(students(2), "id3") == "studied"
    assert root(students(100), "id3") == "locker"
    assert {root(students(k), "c4.5") for k in VALUES} == {"studied"}
    for k in VALUES:
        bare = students(k).drop(columns=WEAK)
        assert root(bare, "id3") == root(bare, "c4.5")


def test_the_verdicts_and_the_scores_on_new_rows():
    scene = dt.scenes.id3_beside_c45()
    assert "roots differ" in scene.frame().say
    assert "Both ask" in scene.frame((0, 1)).say
    assert "Both fall" in scene.frame((98, 0)).say
    id3, c45 = map(float, re.findall(r"<b>([\d.]+)%</b>", scene.frame((98, 1)).main))
    assert 45 < id3 < 55
    assert c45 == 80
