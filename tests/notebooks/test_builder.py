"""The lesson builder, on lessons made for the purpose."""

import base64
import io
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

import dtviz as dt
from build import build
from builder import NOTEBOOKS, LessonError, checks, lessons, stills
from builder.translate import Translator

GUIDE = (NOTEBOOKS.parent / "docs" / "adding-a-lesson.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(# %% \[raw\].*?)```", GUIDE, re.DOTALL)[1]


def translated(code, tables=("golf",), extra=None):
    translator = Translator(list(tables), extra or {})
    result = translator.translate(code)
    translator.finish()
    return result


def lesson(tmp_path, text, name="01-example.py"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize(
    ("code", "extra", "expected"),
    [
        ('golf["play"] == "yes"', {}, 'golf["打高尔夫"] == "是"'),
        ('play = ["player", "gain", "#fff"]', {}, 'play = ["player", "gain", "#fff"]'),
        ('x = "play"', {"play": "play"}, 'x = "play"'),
        ('x  # it\'s "hot"', {'it\'s "hot"': "热"}, "x  # 热"),
        ("f\"{t['play']:>{w}} bits\"", {" bits": " 比特"}, "f\"{t['打高尔夫']:>{w}} 比特\""),
        ('f"{a} out of {b}"', {"{a} out of {b}": "{b} 中的 {a}"}, 'f"{b} 中的 {a}"'),
    ],
)
def test_code_is_translated(code, extra, expected):
    assert translated(code, extra=extra) == expected


@pytest.mark.parametrize(
    ("code", "extra", "fault"),
    [
        ("x  # surprise", {}, "'surprise' has no translation"),
        ('print("the best column")', {}, "has no translation"),
        ('f"{x} bits"', {}, "' bits' has no translation"),
        ('"""Entropy."""', {}, "has no translation"),
        ('f"{a} rows"', {"{a} rows": "{b} 行"}, "same {fields}"),
        ("x", {"stale": "旧"}, "no code uses"),
    ],
)
def test_a_gap_in_the_translation_is_a_fault(code, extra, fault):
    with pytest.raises(LessonError, match=re.escape(fault)):
        translated(code, extra=extra)


def test_the_header_settles_a_clash_between_tables():
    tables = ["watermelon-2.0", "loan"]
    with pytest.raises(LessonError, match="'good' could be 好 or 好瓜"):
        translated('"good"', tables)
    assert translated('"good"', tables, {"good": "好瓜"}) == '"好瓜"'


@pytest.mark.parametrize(
    ("prose", "evidence", "loose"),
    [
        ("It is 0.940.", "0.9402859", []),
        ("It is 0.941.", "0.9402859", ["0.941"]),
        ("增益为0.247，精度为71.4%", "0.25 0.7", ["0.247", "71.4%"]),
        (r"$71.4\%$ and 40%", "0.7142857 40.0%", []),
        ("0.00162 and 0.5", "1.6178e-03 0.46", ["0.5"]),
        ("C4.5, figures 4.5 to 4.7, section 4.2.1, 图 4.4、4.5，4.2 节，14 rows", "", []),
        ("比例 1.58，table 0.25", "", ["1.58", "0.25"]),
    ],
)
def test_numbers_in_the_prose_need_a_source(prose, evidence, loose):
    assert checks.unsupported(prose, evidence) == loose


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('tags=["zh"]', 'tags=["en"]', "one language only"),
        (' tags=["zh"]', "", "tag all text"),
        ('dt.language("en")', "", "must call"),
        ("# tables", "# table", "the header takes"),
        ('== "outlook"', '== "windy"', "AssertionError"),
        ("0.940$, and", "0.950$, and", "gives 0.950"),
        ("gain = dt", "import warnings; warnings.warn('x'); gain = dt", "stderr"),
    ],
)
def test_a_faulty_lesson_is_not_saved(tmp_path, old, new, fault):
    with pytest.raises(LessonError, match=fault):
        build(lesson(tmp_path, EXAMPLE.replace(old, new)), folder=tmp_path)
    assert not list(tmp_path.rglob("*.ipynb"))


def test_lessons_link_to_their_neighbours(tmp_path):
    first, second = (lesson(tmp_path, EXAMPLE, name) for name in ["00-a.py", "01-b.py"])
    assert lessons.edition(first, "en").cells[-1].source == (
        "[中文版](zh/00-a.ipynb) · [Next lesson →](01-b.ipynb)"
    )
    assert lessons.edition(second, "zh").cells[0].source == (
        "[← 上一课](00-a.ipynb) · [English](../01-b.ipynb)"
    )


def test_the_guides_example_builds(needs_chromium, tmp_path):
    build(lesson(tmp_path, EXAMPLE), folder=tmp_path)
    cells = nbformat.read(tmp_path / "zh" / "01-example.ipynb", 4).cells
    assert cells[-2].outputs[0].text == "信息增益为 0.247 比特\n"
    assert cells[-2].metadata.tags == ["nbval-check-output"]
    assert not any("assert" in cell.source for cell in cells)


def test_a_still_keeps_its_colours_and_its_solution_folded(needs_chromium):
    markup = """<div class="dtviz"><div style="width: 100px; height: 50px; background: #0072b2">
        </div><details><summary>R&amp;D</summary>The answer</details></div>"""
    output = nbformat.v4.new_output("display_data", {"text/html": markup})
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    with stills.chromium() as browser:
        picture, fold = stills.Camera(browser, "en", 2).develop(notebook).cells[0].outputs
    image = Image.open(io.BytesIO(base64.b64decode(picture.data["image/png"]))).convert("RGB")
    assert image.size == (216, 116) and picture.metadata["image/png"]["width"] == 108
    assert {colour for _, colour in image.getcolors()} == {(255, 255, 255), (0, 0x72, 0xB2)}
    assert fold.data["text/html"].startswith("<details><summary>R&amp;D</summary><img ")
    assert 'alt="The answer"' in fold.data["text/html"]


def test_questions_are_saved_as_text_with_their_answers_folded(needs_chromium):
    golf, own = dt.load("golf"), {"options": {"sky": "No.", "wind": "It <wins>."}, "answer": "wind"}
    guesses = [
        dt.guess("Which?", shown, **own) for shown in (dt.explore(dt.grow(golf)), golf, 0.25)
    ]
    shown = [dt.quiz(1), *guesses, dt.exercise("grow-id3", 1), dt.exercise("gain", 7)]
    outputs = [nbformat.v4.new_output("display_data", one._repr_mimebundle_()[0]) for one in shown]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])
    with stills.chromium() as browser:
        *texts, picture, fold = stills.Camera(browser, "en", 1).develop(notebook).cells[0].outputs
    quiz, widget, table, value, whole = (
        BeautifulSoup(text.data["text/html"], "html.parser") for text in texts
    )
    assert len(quiz.select("details")) == len(shown[0].sheets) and not quiz.img
    assert widget.details.img and table.details.table and value.details.pre.text == "0.25"
    for page in (widget, table, value):
        answer = page.details.extract()
        assert "It <wins>." in answer.text and not answer.has_attr("open")
        assert page.text.endswith("Which?skywind") and not page.img
    assert shown[4].question in whole.text and not whole.details
    assert "image/png" in picture.data and "Worked solution" in fold.data["text/html"]
    assert not any(stills.DTVIZ_ROOT.search(text.data["text/html"]) for text in texts)
