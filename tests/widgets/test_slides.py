"""The frame on show, saved as a figure."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib import image
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

import dtviz as dt
from dtviz.views.canvas.files import write
from dtviz.views.canvas.palette import ACCENT, COLOURS
from dtviz.views.canvas.shapes import Dots, Drawing
from dtviz.views.slide.pictures import _PAINT
from dtviz.views.web.markup import asset

SVG = "{http://www.w3.org/2000/svg}"


def words(file):
    return " ".join(text.text or "" for text in ElementTree.parse(file).iter(f"{SVG}text"))


def share_of(colour, file):
    return (abs(image.imread(file)[..., :3] - to_rgb(colour)).max(axis=-1) < 0.02).mean()


def grown(name="golf", **options):
    return dt.grow(dt.load(name), **options)


def test_it_is_the_frame_on_show_and_holds_nothing_that_is_yet_to_come(tmp_path):
    widget = dt.explore(grown(), step=1)
    first = words(widget.save(tmp_path / "a.svg"))
    widget.controls["step"].value = 2
    second = words(widget.save(tmp_path / "a.svg"))
    assert "outlook?" in first and "0.247" in first and "humidity?" not in first
    assert "humidity?" in second and "0.971" in second and "windy?" not in second


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: dt.build(dt.load("golf")), "outlook"),
        (lambda: dt.explore(dt.load("golf")), "humidity?"),
        (lambda: dt.compare(grown(), grown(method="cart")), "They part at the root"),
        (lambda: dt.explore(dt.boost(dt.load("watermelon-3.0a"), rounds=2), step=1), "0.176"),
        (dt.sketch, "leaves"),
    ],
)
def test_every_kind_of_widget_is_saved_in_every_format(tmp_path, make, said):
    widget = make()
    assert said in words(widget.save(tmp_path / "a.svg"))
    assert "var(" not in (tmp_path / "a.svg").read_text("utf-8")
    assert share_of(COLOURS[0], widget.save(tmp_path / "a.png")) > 0
    assert widget.save(tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_panel_is_saved_alone(tmp_path):
    widget = dt.explore(grown("watermelon-3.0a"), step=2)
    plane, tree = (words(widget.save(tmp_path / "a.svg", panel=x)) for x in ("plane", "Tree"))
    assert "density" in plane and "sugar?" not in plane and "sugar?" in tree
    assert "0.697" in words(widget.save(tmp_path / "a.svg", panel="rows"))  # a tab out of sight
    assert share_of(ACCENT, widget.save(tmp_path / "a.png", panel="plane")) > 0.005
    with pytest.raises(dt.InputError, match="'tree'"):
        dt.explore(grown()).save(tmp_path / "b.svg", panel="curve")
    with pytest.raises(dt.InputError, match="docx"):
        widget.save(tmp_path / "b.docx")
    assert not list(tmp_path.glob("b.*"))


def test_a_users_text_stays_text(tmp_path):
    table = pd.DataFrame({"<i>$a$": ["</text>", "R&D"], "y": ["p", "q"]})
    widget = dt.explore(dt.grow(table), step=1)
    assert all(x in words(widget.save(tmp_path / "a.svg")) for x in ("<i>$a$?", "</text>", "R&D"))
    assert widget.save(tmp_path / "a.png").exists()


def test_a_lecturers_own_matplotlib_figure_keeps_its_place_and_its_way_up(tmp_path):
    figure = Figure((2, 2))
    axes = figure.add_subplot(title="mine", ylim=(1.5, -0.5))
    axes.imshow(np.array([[[1.0, 0, 0]], [[0, 0, 1.0]]]), interpolation="nearest")
    axes.plot([0, 0], [-9, 9], color="lime")  # far beyond the axes, which clip it
    scene = dt.scenes.Scene([], lambda: dt.scenes.Frame("A figure.", figure))
    pixels = image.imread(dt.explore(scene).save(tmp_path / "a.png"))[..., :3]
    red, lime, blue = (np.nonzero((pixels == x).all(axis=-1))[0] for x in np.eye(3))
    assert red.max() < blue.min()
    assert red.min() - 4 <= lime.min() and lime.max() <= blue.max() + 4


def test_a_shaded_plane_is_the_right_way_up(tmp_path):
    widget = dt.explore(dt.forest(dt.load("iris"), trees=3))  # the blue setosa lie at the bottom
    pixels = image.imread(widget.save(tmp_path / "a.png", panel="main"))[..., :3]
    red, green, blue = np.moveaxis(pixels, -1, 0)
    pale_blue = (red > 0.5) & (blue > green + 0.03) & (green > red + 0.1)
    pale_green = (red > 0.5) & (green > blue + 0.03) & (blue > red + 0.1)
    assert pale_blue.nonzero()[0].mean() > pale_green.nonzero()[0].mean() + 100


def test_a_cloud_of_dots_is_painted(tmp_path):
    cloud = Dots(
        [(10 + x, 10 + y) for x in range(0, 99, 9) for y in range(0, 99, 9)], 3, fill=ACCENT
    )
    file = write(Drawing(110, 110, [cloud]), tmp_path / "a.png", "png")
    assert share_of(ACCENT, file) == pytest.approx(121 * np.pi * 9 / 110**2, rel=0.25)


def test_a_slide_fades_what_the_stylesheet_fades_and_as_much():
    rule = r'(\[data-state~="\w+"\]|\.dt-dim) \{ opacity: ([\d.]+)'
    on_screen = {name.replace('"', ""): x for name, x in re.findall(rule, asset("style.css"))}
    on_slides = {name: paint["opacity"] for name, paint in _PAINT.items() if "opacity" in paint}
    assert on_screen == on_slides != {}
