"""The joint table's Venn diagram is to scale."""

import math
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

from dtviz import scenes
from dtviz.scenes.entropy.joint import AREA_OF_A_BIT


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def entropy(counts):
    return sum(n / counts.sum() * math.log2(counts.sum() / n) for n in counts.flat if n)


def area(path):
    """The shoelace formula, on an SVG path of straight lines."""
    x, y = np.array(re.findall(r"-?[\d.]+", path["d"]), float).reshape(-1, 2).T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_the_joint_table_starts_at_golf():
    frame = scenes.joint_table().frame()
    assert re.findall(r"\d\.\d+", frame.say) == ["0.247", "0.940", "0.694"]


def test_every_area_is_to_scale():
    scene = scenes.joint_table()
    drawn = map(tuple, np.random.default_rng(0).integers(0, 7, (60, 6)))
    for position in [*drawn, *scene.positions()]:
        cells = np.reshape(position, (2, 3))
        of_x, of_y = entropy(cells.sum(axis=0)), entropy(cells.sum(axis=1))
        picture = parsed(scene.frame(position).main)
        circles = [math.pi * float(c["r"]) ** 2 for c in picture.find_all("circle")[1:]]
        areas = [*circles, area(picture.path) if picture.path else 0]
        expected = [of_x, of_y, of_x + of_y - entropy(cells)]
        assert np.divide(areas, AREA_OF_A_BIT) == pytest.approx(expected, abs=0.005), position


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ((0, 4, 3, 3, 0, 0), "settles the answer"),
        ((2, 4, 6, 1, 2, 3), "do not overlap"),
        ((2, 4, 3, 0, 0, 0), "no uncertainty"),
        ((0, 0, 0, 0, 0, 0), "empty"),
    ],
)
def test_the_joint_table_names_the_extremes(position, words):
    assert words in scenes.joint_table().frame(position).say


def test_a_saved_page_reaches_the_two_tables_that_the_lesson_asks_for():
    assert {(0, 4, 3, 3, 0, 0), (2, 4, 6, 1, 2, 3)} <= set(scenes.joint_table().positions())
