"""Solution sheets, the books' notations, and figures for exams."""

import re
import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pytest
from markdown_it import MarkdownIt

import dtviz as dt

GAIN = r"\\mathrm\{Gain\}|\\Delta"
FACTS = ("weight", "counts", "value", "impurity")
ODD = pd.DataFrame(
    {
        "a_b% (D)": ["\\input{x}", "R&D #1", "[x](http://y)", "$5~^<b>"] * 2,
        "Ent(D) IV": [1, 2, None, 4, 5, 6, 7, 8],
        "y": list("pqpqqqpp"),
    }
)


@pytest.fixture(autouse=True)
def zhou():
    yield
    dt.notation("zhou")
    dt.language("en")


def pruned(method):
    rows = {} if method == "error-based" else {"validation": dt.load("watermelon-2.0-validation")}
    return dt.prune(dt.grow(dt.load("watermelon-2.0-train")), method, **rows)


def test_every_candidate_is_worked_at_every_node_under_the_nodes_name():
    sheet = dt.explain(dt.grow(dt.load("golf")))
    pattern = r"\\mathrm\{Gain\}\((D\S*), \\text\{(\w+)\}\).* ([\d.]+)$"
    gains = [found.groups() for line in sheet.lines if (found := re.match(pattern, line.latex))]
    assert gains == [
        ("D", "outlook", "0.247"),
        ("D", "temperature", "0.029"),
        ("D", "humidity", "0.152"),
        ("D", "windy", "0.048"),
        ("D_{1}", "temperature", "0.571"),
        ("D_{1}", "humidity", "0.971"),
        ("D_{1}", "windy", "0.020"),
        ("D_{5}", "temperature", "0.020"),
        ("D_{5}", "humidity", "0.020"),
        ("D_{5}", "windy", "0.971"),
    ]
    assert "D₁: the part of D with outlook = sunny" in repr(sheet)
    assert "D₁ = {1, 2, 8, 9, 11}: 2 yes · 3 no." in repr(sheet)
    assert r"\mathrm{Ent}(D_{1}^{\text{humidity = high}})" in sheet.latex


@pytest.mark.parametrize("method", ["c4.5", "cart", "j48", "oblique"])
@pytest.mark.parametrize("name", ["watermelon-2.0a", "watermelon-3.0a"])
def test_any_method_prints_the_gains_that_it_recorded(name, method):
    tree = dt.grow(dt.load(name), method=method, max_depth=2)
    printed = [line.latex for line in dt.explain(tree).lines if re.match(GAIN, line.latex)]
    recorded = [c.gain for step in tree.steps for c in step.node.candidates]
    assert [float(line.split()[-1]) for line in printed] == pytest.approx(recorded, abs=5.1e-4)


def test_c45_shows_its_shortlist_and_a_regression_leaf_its_mean():
    assert "average gain is 0.119" in repr(dt.explain(dt.grow(dt.load("golf"), method="c4.5")))
    assert "= 5.06" in repr(dt.explain(dt.grow(dt.load("ten-points"), max_depth=1)))


@pytest.mark.parametrize("method", ["reduced-error", "cost-complexity", "error-based"])
def test_a_pruning_has_every_step_and_ends_with_its_tree(method):
    record = pruned(method)
    sheet = dt.explain(record)
    assert repr(sheet).count("\n## ") == len(record.steps) + 1
    assert list(sheet.blocks[-1 - isinstance(sheet.blocks[-1], str)].names) == [*record.tree.nodes]


def test_each_cut_lists_the_alpha_of_every_link():
    lines = dt.explain(pruned("cost-complexity")).lines
    alphas = [line.latex.split()[-1] for line in lines]
    assert alphas == ["1.000", "0.811", "2.000", "1.250", "2.000", "1.689"]


def test_what_is_too_long_is_refused():
    with pytest.raises(dt.InputError, match="at most 150 nodes"):
        dt.explain(dt.grow(dt.load("credit-g")))


def test_a_users_text_stays_text(tmp_path):
    dt.notation("mitchell")
    sheet = dt.explain(dt.grow(ODD, method="c4.5"))
    tex, md, html = (
        sheet.save(tmp_path / f"s.{x}").read_text("utf-8") for x in ("tex", "md", "html")
    )
    assert r"\input" not in tex and r"R\&D \#1" in tex and r"\text{a\_b\% (D)}" in tex
    assert r"\text{Ent(D) IV}" in tex and "Splitting on Ent(D) IV:" in tex
    assert not re.search("<(a|b)[ >]", MarkdownIt().render(md))
    assert "^<b>" not in html and "^&lt;b&gt;" in html
    with pytest.raises(dt.InputError, match="docx"):
        sheet.save(tmp_path / "s.docx")


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "language"), [("pdflatex", "en"), ("xelatex", "zh")])
def test_the_latex_compiles(tmp_path, engine, language):
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    dt.language(language)
    for subject in (dt.grow(ODD, method="c4.5"), pruned("error-based")):
        dt.explain(subject).save(tmp_path / "s.tex")
        command = [engine, "-halt-on-error", "-interaction=nonstopmode", "s.tex"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        assert b"Missing character" not in (tmp_path / "s.log").read_bytes()


@pytest.mark.parametrize(
    ("notation", "names", "on_card"),
    [
        ("li-hang", r"H(D) H(D_{1}) H(D g(D, H_{\text{windy}}(D) g_R(D,", "H 0.940"),
        (
            "Mitchell",
            r"\mathrm{Entropy}(S) \mathrm{Entropy}(S_{1}) \mathrm{Entropy}(S \mathrm{Gain}(S, "
            r"\mathrm{SplitInformation}(S, \mathrm{GainRatio}(S,",
            "Entropy 0.940",
        ),
    ],
)
def test_a_notation_changes_the_symbols_and_no_number(notation, names, on_card):
    golf = dt.load("golf")
    before, task = dt.explain("gain-ratio", golf, "play", "windy"), dt.exercise("gain-ratio", 1)
    dt.notation(notation)
    after = dt.explain("gain-ratio", golf, "play", "windy")
    assert [line.latex.split()[0] for k, line in enumerate(after.lines) if k != 2] == names.split()
    results = [[line.equation.split(" = ", 1)[1] for line in x.lines] for x in (before, after)]
    assert results[0] == results[1]
    assert on_card in dt.draw(dt.grow(golf)).svg
    again = dt.exercise("gain-ratio", 1)
    assert again.answer == task.answer
    assert not re.search(r"\bIV\b|\{Ent\}", again.solution.text + again.check(9).message)


def test_an_unknown_notation_is_refused():
    with pytest.raises(dt.InputError, match="mitchell"):
        dt.notation("michell")


@pytest.mark.parametrize("name", ["golf-numeric", "ten-points"])
def test_a_figure_that_hides_everything_is_the_same_whatever_the_rows_say(name):
    tree = dt.grow(dt.load(name), method="cart", max_depth=2)
    ids = list(tree.nodes)
    swapped = {
        id: replace(tree.nodes[id], **{x: getattr(tree.nodes[other], x) for x in FACTS})
        for id, other in zip(ids, ids[::-1], strict=True)
    }
    twin, hide = replace(tree, nodes=swapped), ["impurities", "counts", "answers"]
    assert dt.draw(tree).svg != dt.draw(twin).svg
    for form in ("svg", "dot"):
        ours, theirs = (getattr(dt.draw(x, row=1, hide=hide), form) for x in (tree, twin))
        assert ours == theirs


@pytest.mark.parametrize(
    ("hide", "gone"), [("impurities", "Ent 0.940"), ("counts", "9 yes"), ("answers", ">no<")]
)
def test_each_thing_can_be_hidden_alone(hide, gone):
    tree = dt.grow(dt.load("golf"))
    full, part = dt.draw(tree).svg, dt.draw(tree, hide=hide).svg
    for words in ("Ent 0.940", "9 yes", ">no<"):
        assert (part.count(words) < full.count(words)) == (words == gone)


@pytest.mark.parametrize("method", ["adaboost", "gradient", "newton"])
def test_a_boosted_model_has_each_rounds_tree_and_arithmetic(method):
    model = dt.boost(dt.load("adaboost-points"), method=method, rounds=2, max_depth=1)
    sheet = dt.explain(model)
    printed = [line.latex for line in sheet.lines]
    assert all(line.latex in printed for step in model.steps for line in dt.explain(step).lines)
    assert "Round 2 · D: the root" in repr(sheet) and "Round 3" not in repr(sheet)


def test_weights_are_listed_only_where_they_differ():
    model = dt.boost(dt.load("adaboost-points", "en"), method="adaboost", rounds=2)
    first, second = repr(dt.explain(model)).split("## Round 2\n")
    assert "each of weight 0.1:" in first and "(w = " not in first
    assert "(w = 0.167)" in second
