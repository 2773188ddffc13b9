"""Pictures of trees: what they hold, how large trees fold, and the files that they save."""

import os
import re
import subprocess
import sys
from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pygraphviz
import pytest
from matplotlib import font_manager, image

import dtviz as dt
from dtviz.data import NAMES, glossary
from dtviz.views.canvas import fonts
from dtviz.views.canvas.export import rendered
from dtviz.views.canvas.lettering import one_line, short
from dtviz.views.canvas.palette import looks
from dtviz.views.canvas.shapes import Drawing
from dtviz.views.tree.diagram import Diagram
from dtviz.widgets.steppers.predicting import send_down

AWKWARD = ["R&D", "<b>", '"q"', "a\\N", "$$$", "&amp;", "end\\", "{x}_%"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def awkward_tree():
    return dt.grow(pd.DataFrame({"<i>$a$": AWKWARD, "y": AWKWARD[::-1]}))


def chain(depth):
    return dt.grow(pd.DataFrame({"x": range(depth + 1), "y": np.arange(depth + 1) % 2}))


def test_every_question_answer_and_count_is_drawn():
    shown = texts(dt.draw(dt.grow(dt.load("golf"))).svg)
    branches = {"sunny", "overcast", "rain", "high", "normal", "true", "false"}
    assert {"outlook?", "humidity?", "windy?", "9 yes · 5 no · Ent 0.940", "4 yes"} <= set(shown)
    assert branches <= set(shown)


def test_users_text_shows_as_typed_in_svg_and_through_graphviz():
    picture = dt.draw(awkward_tree())
    through_dot = pygraphviz.AGraph(string=picture.dot).draw(format="svg", prog="dot")
    for svg in (picture.svg, through_dot):
        assert {*AWKWARD, "<i>$a$?"} <= set(texts(svg))


def test_control_characters_do_not_break_the_svg():
    tree = dt.grow(pd.DataFrame({"x": ["a\x00b", "c\nd", ""], "y": ["p", "q", "r"]}))
    assert {"a b", "c d"} <= set(texts(dt.draw(tree).svg))


def test_the_caption_counts_rows_with_no_target():
    golf = dt.load("golf")
    golf.loc[[1, 2], "play"] = None
    assert "2 rows with no target" in dt.draw(dt.grow(golf)).svg


def test_a_class_looks_the_same_in_any_order_and_language():
    assert looks(["no", "yes"]) == looks(["yes", "no"])[::-1] == looks(["否", "是"])
    assert len({look.colour for look in looks(range(20))}) == 20
    assert [look.rank for look in looks(range(20))] == list(range(20))


@pytest.mark.parametrize("name", NAMES)
def test_any_bundled_column_has_the_same_looks_in_both_languages(name):
    for words in glossary(name).levels.values():
        for pairs in [words.items(), *combinations(words.items(), 2)]:
            english, chinese = zip(*pairs, strict=True)
            assert looks(english) == looks(chinese), english


def test_labels_that_differ_anywhere_are_cut_to_different_texts():
    dice = Random(0)
    for _ in range(300):
        stem = dice.choices("ai W晴", k=dice.randint(5, 150))
        labels = set()
        for _ in range(8):
            stem[dice.randrange(len(stem))] = dice.choice("xyz")
            labels |= {"".join(stem), "".join(stem[: dice.randint(1, len(stem))])}
        assert len({short(label, 20, labels) for label in labels}) == len(labels)
        assert len({one_line(label, 56, 13, labels) for label in labels}) == len(labels)


def test_a_picture_shows_where_long_names_answers_and_classes_differ():
    def long(word):
        return f"{'all the same to begin with, ' * 4}{word}{' and again afterwards' * 4}"

    cells = {"first": "ab ab cd cd", "second": "ef gh ef gh", "class": "ij kl mn op"}
    table = pd.DataFrame({long(name): map(long, row.split()) for name, row in cells.items()})
    tree = dt.grow(table)
    words = " ".join(texts(dt.draw(tree).svg)).split()
    assert all(words.count(word) == 2 for word in ["second", "ef", "gh", "ij", "kl", "mn", "op"])
    assert {"first", "ab", "cd"} <= set(words)
    scores = dt.explore(tree, step=1).frame.side
    assert all(re.search(rf">[^<]*…[^<]* {word} ", scores) for word in ("first", "second"))
    below = re.findall(r">([^<]*…[^<]*)<", dt.explore(tree, step=2).frame.side)
    assert all(re.search(" (second|class|ef|gh|ij|kl) ", label) for label in below) and below


def test_the_caption_says_when_a_question_gives_each_row_a_branch():
    golf = dt.load("golf")
    days = golf.assign(day=[f"D{k}" for k in [1, *range(1, 14)]])
    assert "“day” gives nearly every row" in " ".join(texts(dt.draw(dt.grow(days, "play")).svg))
    for name in ("golf", "watermelon-2.0a", "restaurant", "loan"):
        assert "nearly every row" not in Diagram(dt.grow(dt.load(name))).caption()
    weeks = pd.concat([days] * 3, ignore_index=True)
    assert "nearly every row" not in Diagram(dt.grow(weeks, "play")).caption()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["watermelon-2.0a", "restaurant", "credit-g", "penguins-mass"])
def test_boxes_on_one_level_never_overlap(name, language):
    svg = ElementTree.fromstring(dt.draw(dt.grow(dt.load(name, language))).svg)
    levels = {}
    for node in svg.findall(".//{*}g[@class='dt-node']"):
        x, y = map(float, node.get("transform").removeprefix("translate(")[:-1].split())
        levels.setdefault(y, []).append((x, x + float(node.find(".//{*}rect").get("width"))))
    assert len(levels) > 2
    for spans in levels.values():
        assert all(left[1] < right[0] for left, right in pairwise(sorted(spans)))


@pytest.mark.parametrize(
    "tree",
    [
        lambda: dt.grow(dt.load("credit-g")),
        lambda: chain(150),
        lambda: dt.grow(pd.DataFrame({"id": map(str, range(700)), "y": [0, 1] * 350})),
    ],
)
def test_every_node_of_a_large_tree_is_on_some_small_page(tree):
    diagram = Diagram(tree())
    for node in diagram.tree.nodes.values():
        page = diagram.pages.holding(node)
        assert page.shows(node) and (node.is_leaf or node.id in page.below)
        assert len(page.nodes) <= 25


def test_a_tree_2000_levels_deep_is_drawn_folded():
    tree = chain(2000)
    assert "part of its 4,001 nodes" in dt.draw(tree).svg
    with pytest.raises(dt.InputError, match="at most 2,000 nodes"):
        dt.draw(tree, max_nodes=5000)


def test_max_nodes_unfolds_a_tree():
    tree = dt.grow(dt.load("credit-g"), max_depth=4)
    assert len(tree.nodes) > 64
    assert dt.draw(tree, max_nodes=1000).svg.count('class="dt-node"') == len(tree.nodes)


def test_saving_each_format(tmp_path):
    picture = dt.draw(awkward_tree())
    starts = {"t.svg": b"<svg", "t.PNG": b"\x89PNG", "t.pdf": b"%PDF", "t.dot": b"digraph"}
    for name, start in starts.items():
        assert picture.save(tmp_path / name).read_bytes().startswith(start)
    assert image.imread(tmp_path / "t.PNG").std() > 0.05
    with pytest.raises(dt.InputError, match="picture format"):
        picture.save(tmp_path / "t.docx")
    with pytest.raises(dt.InputError, match="no folder"):
        picture.save(tmp_path / "absent" / "t.svg")


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_without_a_chinese_font_nothing_is_written(tmp_path, monkeypatch, suffix):
    own = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", list)
    with pytest.raises(dt.InputError, match="Noto Sans CJK"):
        dt.draw(dt.grow(dt.load("loan", "zh"))).save(tmp_path / f"t.{suffix}")
    assert not list(tmp_path.iterdir())
    assert dt.draw(dt.grow(dt.load("golf-numeric"))).save(tmp_path / f"t.{suffix}").exists()


@pytest.mark.parametrize(
    ("words", "font"),
    [("ฝน", "Sans Thai"), ("धूप", "Sans Devanagari"), ("맑음", "Sans CJK"), ("🌧", "Symbola")],
)
def test_font_advice_fits_the_script(monkeypatch, words, font):
    monkeypatch.setattr(fonts, "_cover", lambda text: ([], set(text)))
    monkeypatch.setattr(fonts, "_add_new_fonts", list)
    with pytest.raises(dt.InputError, match=font):
        fonts.families_for(words)


def test_drawing_needs_no_program_on_path_and_prints_nothing(tmp_path):
    code = "import dtviz as dt; dt.draw(dt.grow(dt.load('golf', 'zh'))).save('t.svg')"
    run = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PATH": ""},
        capture_output=True,
    )
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
    assert "晴" in texts((tmp_path / "t.svg").read_text(encoding="utf-8"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_150_nodes_are_saved_in_every_format_within_500_mb(tmp_path):
    code = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
import dtviz as dt
picture = dt.draw(dt.grow(dt.load("credit-g")), max_nodes=150)
for format in ("svg", "dot", "pdf", "png"):
    picture.save(f"t.{format}")
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    kilobytes = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env)
    assert int(kilobytes) < 500_000


def test_a_png_too_large_to_read_is_refused_but_its_pdf_is_not():
    vast = Drawing(60_000, 3_000, [])
    with pytest.raises(dt.InputError, match=r"\.svg or \.pdf"):
        rendered(vast, "png")
    assert rendered(vast, "pdf").startswith(b"%PDF")


@pytest.mark.parametrize(
    "show", [dt.draw, dt.explain, send_down, lambda model: dt.compare(model, model)]
)
def test_a_model_gets_a_pointer_to_its_tree(show):
    from sklearn.tree import DecisionTreeClassifier

    from dtviz.estimators import TreeClassifier

    with pytest.raises(dt.InputError, match=r"dt\.from_sklearn\(model, X, y\)"):
        show(DecisionTreeClassifier().fit([[0], [1]], ["a", "b"]))
    with pytest.raises(dt.InputError, match=r"model\.tree_"):
        show(TreeClassifier().fit([[0], [1]], ["a", "b"]))
