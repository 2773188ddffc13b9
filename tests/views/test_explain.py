"""Worked formulas end in the engine's own numbers, and keep users' text as text."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import dtviz as dt
from dtviz.text.numbers import decimal
from dtviz.views.formulas import latex as formula

MEASURES = [dt.gain, dt.conditional_entropy, dt.split_info, dt.gain_ratio, dt.gini_index]


def result(explanation):
    return explanation.lines[-1].latex.rpartition(" ")[2]


def test_golf_is_worked_as_by_hand():
    latex = dt.explain("gain", dt.load("golf"), "play", "outlook").latex
    assert r"-\frac{9}{14}\log_{2}\frac{9}{14} - \frac{5}{14}\log_{2}\frac{5}{14} = 0.940" in latex
    assert r"\frac{5}{14} \times 0.971 + \frac{4}{14} \times 0 + \frac{5}{14} \times 0.971" in latex
    assert r"0.940 - 0.694 \approx 0.247" in latex


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("name", ["watermelon-2.0a", "watermelon-3.0", "restaurant"])
def test_a_measure_ends_in_its_value(name, measure):
    table = dt.load(name)
    for column in [*table.columns[:-1], table.index.name]:
        arguments = (table, table.columns[-1], column)
        explanation = dt.explain(measure, *arguments)
        assert result(explanation) == decimal(measure(*arguments))
        assert "-0.000" not in explanation.latex


def test_entropy_and_gini_take_their_usual_arguments():
    assert result(dt.explain("entropy", [9, 5], base=2.718281828459045)) == "0.652"
    assert result(dt.explain("entropy", [0.5, 0.25, 0.25])) == "1.500"
    assert result(dt.explain("gini", dt.load("golf"))) == "0.459"
    assert result(dt.explain("entropy", counts=[4, 0])) == "0.000"


@pytest.mark.parametrize(
    ("name", "method"),
    [("watermelon-2.0a", "id3"), ("vote", "c4.5"), ("penguins", "cart"), ("ten-points", "cart")],
)
def test_a_step_ends_in_its_recorded_score(name, method):
    for step in dt.grow(dt.load(name), method=method, max_depth=3).steps:
        score = step.node.chosen.gain_ratio if method == "c4.5" else step.gain
        assert float(result(dt.explain(step))) == pytest.approx(score, abs=6e-4)


def test_pruning_steps_are_explained():
    tree = dt.grow(dt.load("watermelon-2.0-train"), force={(): "navel"})
    validation = dt.load("watermelon-2.0-validation")
    first = dt.explain(dt.prune(tree, "reduced-error", validation).steps[0]).latex
    assert r"\frac{3}{7} = 42.9\%" in first and r"\frac{4}{7} = 57.1\%" in first
    cut = dt.explain(dt.prune(tree, "cost-complexity").steps[0]).latex
    assert r"\frac{4.000 - 0.000}{7 - 1} = 0.667" in cut


@pytest.mark.parametrize("name", ["R&D", "<b>", "$$$", "a\\b}{", "x = 1e-05 + y_^~%#", '"色泽"'])
def test_users_text_survives_latex_and_mathml(name):
    table = pd.DataFrame({name: ["a", "b"], "y": ["p", "q"]})
    line = dt.explain("gain", table, "y", name).lines[-1].latex
    assert not re.search(r"(?<!\\)[$&%#]", line)
    mathml = ElementTree.fromstring(formula.math(line).replace("<wbr>", ""))
    assert name in [element.text for element in mathml.findall(".//{*}mtext")]


def test_what_cannot_be_explained_is_refused():
    golf = dt.load("golf")
    with pytest.raises(dt.InputError, match="Did you mean 'gain'"):
        dt.explain("gains", golf, "play", "windy")
    with pytest.raises(dt.InputError, match="no single calculation"):
        dt.explain(dt.load("golf"))
    with pytest.raises(dt.InputError, match="target and a column"):
        dt.explain("gain", golf)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("entropy", [9, 5]), {"bse": 10}, "Did you mean 'base'"),
        (("gini", [9, 5]), {"base": 10}, "No argument 'base'"),
        (("gini", dt.load("golf"), "play", "windy"), {}, "such as 'gain'"),
        (("gain", dt.load("golf"), "play", "windy"), {"base": 10}, "No argument 'base'"),
        (("gain", dt.load("golf"), "play"), {"target": "play"}, "its target and a column"),
        ((dt.grow(dt.load("golf")).steps[0], "windy"), {"base": 10}, "leave out windy, base="),
    ],
)
def test_an_argument_that_would_change_nothing_is_refused(arguments, options, message):
    with pytest.raises(dt.InputError, match=message):
        dt.explain(*arguments, **options)


def test_spaces_around_words_are_ones_that_no_browser_trims():
    assert "<mtext>\xa0bits a row\xa0</mtext>" in formula.math(r"0.694\text{ bits a row }")


def test_source_follows_a_call_down_to_its_formulas():
    code = dt.source(dt.gain).code
    assert "impurity(groups.sum(axis=-2))" in code and "np.log2" in code
    assert "Stop.PURE" in dt.source(dt.grow).code
    with pytest.raises(dt.InputError, match="pass a function"):
        dt.source(3)
