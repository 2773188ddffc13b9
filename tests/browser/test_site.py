"""`dtviz site`, opened from the disk with the network blocked."""

import re

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from accessibility import serious_faults
from dtviz.classroom.lab import EDITIONS, lessons, packaged
from dtviz.cli import app
from offline import offline_page

PAGES = [lesson.replace(".ipynb", ".html") for lesson in lessons(*EDITIONS)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    result = CliRunner().invoke(app, ["site", str(folder)], catch_exceptions=False)
    assert result.exit_code == 0 and "index.html" in result.stdout
    return folder


def test_pages_are_small_typeset_and_link_only_to_each_other(site):
    for name in [*PAGES, "index.html", "zh/index.html"]:
        file = site / name
        html = file.read_text(encoding="utf-8")
        assert file.stat().st_size < 5_000_000
        for link in re.findall(r'<a [^>]*href="([^"#]+)', html):
            assert (file.parent / link).is_file(), f"{name} links to {link}"
        text = re.sub(r"(?s)<(script|style|pre|code).*?</\1>|<[^>]*>", "", html)
        assert not re.findall(r"\\[a-z]{2,}|\*\*", text), name


@pytest.mark.parametrize("name", PAGES)
def test_every_slider_moves_its_picture(browser, site, name):
    with offline_page(browser, site / name, size=(390, 800)) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        moved = 0
        for figure in page.locator(".dt-recording").all():
            stage = figure.locator(".dt-stage")
            for slider in figure.locator("input[type=range]:enabled").all():
                before = stage.inner_html()
                at_end = slider.input_value() == slider.get_attribute("max")
                slider.press("ArrowLeft" if at_end else "ArrowRight")
                assert stage.inner_html() != before
                moved += 1
        assert moved or "14-" in name
        lesson = (packaged() / name).with_suffix(".ipynb").read_text(encoding="utf-8")
        assert page.locator(".dt-notice").count() > 0 or "write-" not in lesson


@pytest.mark.parametrize("edition", EDITIONS.values())
def test_the_index_has_a_picture_for_each_lesson(site, edition):
    index = BeautifulSoup((site / f"{edition}index.html").read_bytes(), "html.parser")
    items = index.select(".dt-lessons > li")
    assert items and all(item.select(".dt-thumbnail > svg path") for item in items)


@pytest.mark.parametrize(
    ("name", "width", "theme"),
    [
        ("index.html", 1280, "light"),
        ("03-growing-a-tree.html", 390, "light"),
        ("zh/08-continuous-values.html", 1280, "dark"),
    ],
)
def test_axe_finds_nothing_serious(browser, site, name, width, theme):
    with offline_page(browser, site / name, (width, 800), theme) as page:
        assert serious_faults(page, "body") == []


def test_on_a_phone_a_wide_table_keeps_its_class_in_sight(browser, site):
    with offline_page(browser, site / "03-growing-a-tree.html", size=(390, 800)) as page:
        cell = page.locator(".dt-scrolls table.dataframe tbody td:last-child").first
        box = cell.bounding_box()
        assert cell.inner_text() in ("yes", "no") and box["x"] + box["width"] <= 390
        assert cell.evaluate("cell => getComputedStyle(cell, '::before').content") != "none"


def test_someone_elses_page_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    result = CliRunner().invoke(app, ["site", str(tmp_path)])
    assert result.exit_code == 1 and "not written by dtviz" in result.output
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my home page"]
