"""Moving rows between two children gains what it should."""

import pytest

from dtviz import scenes


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ((50, 20, 0), "gains only 0.00162 bits"),
        ((35, 15, 0), "the parent's mix, so the gain is 0.000"),
        ((70, 0, 0), "all of the parent's 0.881"),
        ((70, 30, 0), "nothing has changed"),
        ((1, 0, 1), "seems to gain 0.439 bits. Its true gain is 0.005"),
        ((0, 0, 1), "seems to gain 0.000 bits"),
    ],
)
def test_moving_rows_says_the_gain(position, words):
    assert words in scenes.moving_rows().frame(position).say.striptags()
