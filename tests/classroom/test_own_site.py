"""`dtviz site` on a lecturer's own notebooks."""

import base64
import gzip
import json
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup
from nbformat import v4
from typer.testing import CliRunner

import dtviz as dt
from dtviz.classroom.site import study
from dtviz.classroom.site.course import courses
from dtviz.classroom.site.folder import replace_site
from dtviz.classroom.site.pages import index_page, lesson_page
from dtviz.classroom.site.prose import Prose
from dtviz.cli import app
from dtviz.text import InputError

DOT = "R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw=="
text = v4.new_markdown_cell


def notebook(path, *cells):
    """A string is a code cell."""
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(v4.writes(v4.new_notebook(cells=cells)), encoding="utf-8")
    return path


def publish(*words):
    return CliRunner().invoke(app, ["site", *map(str, words)], catch_exceptions=False)


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def unpacked(data):
    return json.loads(gzip.decompress(base64.b64decode(data)))


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def unrun(editions):
    """A site's pages, with no cells."""
    pages = {}
    for course in editions:
        empty = [Markup()] * len(course.lessons)
        pages[f"{course.folder}index.html"] = index_page(study.syllabus(course, [], []), empty)
        for k, lesson in enumerate(course.lessons):
            pages[course.page_of(lesson)] = lesson_page(course, k, Markup())
    return pages


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    mine = tmp_path_factory.mktemp("mine")
    (mine / "loans.csv").write_text("home,paid\nyes,yes\nyes,yes\nno,no\nno,yes\nno,no\n")
    (mine / "helper.py").write_text("SIZE = 41")
    (mine / "a dot.gif").write_bytes(base64.b64decode(DOT))
    first = notebook(
        mine / "第 1 讲 #1.ipynb",
        text("# Who <pays> & why?\n\nSee [the next](index.ipynb#Part). <!-- secret -->"),
        text(
            "[Gini](05-gini.ipynb), [data](loans.csv), ![](<a dot.gif>) ![](attachment:b.gif)",
            attachments={"b.gif": {"image/gif": DOT}},
        ),
        "",
        v4.new_raw_cell("secret"),
        "%matplotlib inline\nimport dtviz as dt, helper, matplotlib.pyplot as plt",
        "import pandas as pd\nmine = pd.read_csv('loans.csv')\n"
        "print('one')\ndisplay(mine)\nprint('two')\nhelper.SIZE + 1",
        "plt.plot([1, 2]);",
        "%%time\ndisplay(dt.explore(dt.grow(mine, 'paid')))",
        "dt.exercise('gain', table=mine)",
        "dt.guess('Which wins?', mine, options=['home', 'none'], answer='home')",
        v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        "import ipywidgets\nipywidgets.interact(lambda x: x * 111, x=3);",
        "dt.language('zh'); dt.notation('mitchell'); open('note.txt', 'w').write('saved');",
    )
    second = notebook(
        mine / "index.ipynb",
        "import dtviz as dt\nprint(dt.language(), dt.notation(), open('note.txt').read())",
        "import matplotlib.pyplot as plt\nplt.bar([1], [2])\nplt.show()",
        "dt.review()",
        "dt.progress()",
    )
    out = tmp_path_factory.mktemp("site")
    result = publish(out, first, second, "--title", "Trees <2>", "--language", "en")
    assert result.exit_code == 0 and "loans.csv" in result.stdout, result.output
    return out


def test_the_site_holds_only_pages_that_link_to_each_other(site):
    assert {*files(site)} == {"index.html", "record.html", "第 1 讲 #1.html", "index-2.html"}
    index = read(site / "index.html")
    assert index.h1.text == "Trees <2>" and not index.select("[hreflang]")
    assert [a.text for a in index.select(".dt-lessons a")] == ["Who & why?", "index"]
    assert len(index.select(".dt-thumbnail > *")) == 2
    links = {a["href"] for name in files(site) for a in read(site / name).select("a")}
    assert {unquote(link.partition("#")[0]) for link in links} - {*files(site)} == {"loans.csv"}
    assert "index-2.html#Part" in links


def test_cells_show_what_jupyter_shows(site):
    main = read(site / "第 1 讲 #1.html").main
    _, mixed, plot, timed, exercise, guess, failing, control, quiet = main.select("main > .dt-cell")
    assert [part.text.split()[0] for part in mixed.contents[1:]] == ["one", "home", "two", "42"]
    assert plot.img["src"].startswith("data:image/png") and not plot.select(".dt-printed")
    assert timed.select(".dt-recording") and len(quiet.contents) == 1
    (paper,) = unpacked(exercise.script.text)
    assert paper["sheets"][0]["reread"] is None
    assert guess.select(".dt-covered table") and not guess.select(".dt-code")
    assert failing.select_one(".dt-printed").text == "ZeroDivisionError: division by zero"
    assert "needs Python" in control.text
    assert [img["src"] for img in main.select(".dt-prose img")] == [
        f"data:image/gif;base64,{DOT}"
    ] * 2
    assert "secret" not in str(main)


def test_a_lesson_gets_the_files_of_the_last_but_not_its_settings(site):
    main = read(site / "index-2.html").main
    assert main.h1.text == "index" and main.select_one(".dt-printed").text == "en zhou saved"
    assert len(main.select("img")) == 1


def test_the_review_and_progress_cover_what_the_course_asks(site):
    page = read(site / "index-2.html")
    review, progress = (json.loads(one["data-plan"]) for one in page.select("[data-plan]"))
    assert [*review["problems"]] == ["gain"] and progress["review"] == 1
    assert progress["skills"] == {"gain": {"kind": "paper", "lesson": 0, "section": None}}


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1\n{}['gone']", ["cell 2", "x = 1", "KeyError: 'gone'"]),
        ("import os\nos._exit(1)", []),
    ],
)
def test_a_failing_lesson_is_named_and_leaves_the_site(site, tmp_path, code, said):
    before = files(site)
    result = publish(site, notebook(tmp_path / "bad.ipynb", text("Hello"), code))
    assert result.exit_code == 1 and files(site) == before
    assert all(words in result.output for words in ["bad.ipynb", *said])


def test_bad_input_is_refused_before_anything_is_written(tmp_path):
    good, out = notebook(tmp_path / "mine" / "a.ipynb"), tmp_path / "out"
    (tmp_path / "mine" / "b.txt").write_text("[1]")
    for words, said in [
        ([out, tmp_path / "gone.ipynb"], "There is no notebook"),
        ([out, tmp_path], "holds no notebooks"),
        ([out, good.with_name("b.txt")], "cannot be read"),
        ([good.parent, good], "a folder of its own"),
        ([good], "a folder of its own"),
    ]:
        result = publish(*words)
        assert result.exit_code == 1 and said in result.output and not out.exists()


def test_order_names_and_language(tmp_path):
    for name in ("week 10", "week 2", "Record", ".hidden", "more/week 2"):
        notebook(tmp_path / f"{name}.ipynb")
    notebook(tmp_path / "zh" / "熵.ipynb", text("# 01 · 信息熵"), 'dt.language("zh")')
    (course,) = courses([tmp_path / "week 10.ipynb", tmp_path, tmp_path / "more"], None, None)
    assert [one.stem for one in course.lessons] == ["week 10", "Record-2", "week 2", "week 2-2"]
    for given, language in [(tmp_path, "zh"), (tmp_path / "zh", None)]:
        (course,) = courses([given], language, None)
        assert course.language == "zh" and [one.number for one in course.lessons] == [1]
    sheet = course.stored(dt.exercise("entropy", 1, language="zh").worksheet.to_dict())
    assert unquote(sheet["reread"]["lesson"]) == "熵"


def test_a_mock_exam_keeps_to_the_published_lessons(tmp_path, monkeypatch):
    monkeypatch.setattr(study, "EXAMS", 2)
    (course,) = courses([notebook(tmp_path / "01-entropy.ipynb")], None, None)
    asked = {name for name, skill in study.skills().items() if skill.lesson == 1}
    stock = study.exam_stock(dt.exam(1).to_dict(), study.syllabus(course, [asked], [[]]))
    exams = json.loads(BeautifulSoup(stock, "html.parser").div["data-plan"])["exams"]
    topics = [{sheet["topic"] for sheet in unpacked(one)["sheets"]} for one in exams]
    assert len(topics) == 2 and all({"entropy"} < one <= asked for one in topics)


def test_dropped_pages_go_and_the_lecturer_s_files_stay(tmp_path):
    out, edition = tmp_path / "out", unrun(courses([], "zh", None))
    assert not any("hreflang" in page for page in edition.values())
    replace_site(out, unrun(courses([], None, None)))
    (out / "copy.html").write_bytes((out / "01-entropy.html").read_bytes())
    dt.explore(dt.grow(dt.load("golf"), max_depth=1)).save(out / "05-gini.html")
    with pytest.raises(InputError, match="not written by dtviz"):
        replace_site(out, edition)
    replace_site(out, unrun(courses([notebook(tmp_path / "a.ipynb")], None, None)))
    assert {p.name for p in out.iterdir()} == {"index.html", "a.html", "copy.html", "05-gini.html"}


@pytest.mark.parametrize(("method", "turn"), [("write_text", 2), ("replace", 2), ("replace", 4)])
def test_a_failed_write_leaves_the_last_site(tmp_path, monkeypatch, method, turn):
    old, new = (unrun(courses([notebook(tmp_path / f"{n}.ipynb")], None, n)) for n in "ab")
    replace_site(tmp_path / "out", old)
    before, real, calls = files(tmp_path), getattr(Path, method), []

    def failing(*args, **options):
        calls.append(args)
        if len(calls) == turn:
            raise OSError(28, "No space left on device")
        return real(*args, **options)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(InputError, match="No space"):
        replace_site(tmp_path / "out", new)
    assert files(tmp_path) == before


def test_pictures_and_formulas_in_prose(tmp_path):
    prose = Prose(tmp_path, lambda *_: None)
    assert '<a href="https://example.org/a.png">map</a>' in prose.markdown(
        "![map](https://example.org/a.png)"
    )
    assert ">See 05.</p>" in prose.markdown("See [05](05-gini.ipynb).[中文版](zh/a.ipynb)")
    assert "<mtable" in prose.markdown("\\begin{align}\na &= 1 \\\\\nb &= 2\n\\end{align}")
    with pytest.raises(InputError, match=r"no picture gone\.png"):
        prose.markdown("![](gone.png)")
    with pytest.raises(InputError, match="cannot be typeset"):
        prose.markdown("$x^$")
