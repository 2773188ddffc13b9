"""Rows divide as in Zhou's section 4.4.2, and the three ways to cope are compared fairly."""

import pytest

import dtviz as dt
from dtviz.scenes.values.gaps import trials
from dtviz.text.numbers import percent


def test_rows_8_and_10_divide_as_the_known_rows_do():
    scene = dt.scenes.dividing_rows()
    for step, row in ((2, 8), (3, 10)):
        frame = scene.frame((step,))
        assert f"Row {row}" in frame.say
        for share in ("7/15", "5/15", "3/15"):
            assert share in frame.say and frame.main.count(f">{share}<") == step - 1
    assert all(f">{total}<" in frame.side for total in (7.933, 5.667, 3.4, 17))


@pytest.mark.parametrize("column", dt.load("watermelon-2.0a").columns[:-1])
def test_no_weight_is_lost_on_any_column(column):
    scene = dt.scenes.dividing_rows(column)
    assert "<td>8</td><td>9</td><td>17</td>" in scene.frame(max(scene.positions())).side


def test_with_nothing_missing_the_three_ways_agree():
    accuracy = trials(0).accuracy
    assert (accuracy == accuracy[:, :1, :1]).all()
    assert trials(0).complete == 233


def test_the_share_asked_for_is_blanked_and_the_measured_means_are_shown():
    found, frame = trials(30), dt.scenes.drop_fill_or_weigh().frame((3, 1))
    assert found.blanks.mean() == pytest.approx(0.3, abs=0.03)
    assert found.complete == pytest.approx(233 * 0.7**6, rel=0.15)
    weigh, fill, drop = map(percent, found.accuracy[:, 1].mean(axis=0))
    assert f"scores {drop}. Filling scores {fill}, and weighting {weigh}" in frame.say
