"""The entropy scenes show the figures that a direct calculation gives."""

import math

import pytest
from bs4 import BeautifulSoup

from dtviz import scenes


def shown(scene, **values):
    """The panels of the frame at these values, parsed."""
    position = tuple(c.values.index(values.get(c.name, c.values[c.start])) for c in scene.controls)
    panels = scene.frame(position).panels()
    return {name: BeautifulSoup(html, "html.parser") for name, html in panels.items()}


def test_two_classes_says_the_entropy_at_every_p():
    scene = scenes.two_classes()
    for p in scene.controls[0].values:
        entropy = sum(q * math.log2(1 / q) for q in (p, 1 - p) if q)
        assert shown(scene, p=p)["say"].b.text == f"{entropy:.3f}"


@pytest.mark.parametrize(("p", "rare"), [(0.05, "yes"), (0.95, "no")])
def test_the_rare_class_is_the_surprising_one(p, rare):
    assert f"“{rare}” brings 4.322 bits" in shown(scenes.two_classes(), p=p)["say"].text


def test_the_blocks_level_out_at_the_entropy_line():
    picture = shown(scenes.many_classes(), A=8, B=1, C=3)["main"]
    blocks = [(float(b["width"]), float(b["y"])) for b in picture.find_all("rect")]
    average = sum(width * top for width, top in blocks) / sum(width for width, _ in blocks)
    line = picture.find("path", stroke="#7a3ee8")["d"]
    assert float(line.split()[-1]) == pytest.approx(average, abs=0.1)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((8, 4, 4), "1.500 bits, is below its ceiling of 1.585"),
        ((5, 5, 5), "log₂ 3 = 1.585"),
        ((5, 0, 5), "log₂ 2 = 1.000"),
        ((0, 3, 0), "pure"),
        ((0, 0, 0), "no rows"),
    ],
)
def test_many_classes_names_the_case(counts, words):
    values = dict(zip("ABC", counts, strict=True))
    assert words in shown(scenes.many_classes(), **values)["say"].text
