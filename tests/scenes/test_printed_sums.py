"""Every printed line adds up. The MathML is worked out here, apart from the package's own rule."""

import math
import re
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.data.bundled import NAMES
from dtviz.views.formulas import latex as formula
from dtviz.views.formulas.explain import MEASURES

FORMULA = re.compile(r'<span class="dt-formula">.*?</span>')
PLAIN_SUM = re.compile(r">([-\d.e +×]+ [=≈] [-\d.e+]+)<")
FIGURE = re.compile(r"\d+(?:\.\d+)?(?:e[+-]?\d+)?")
SHAPES = {"mfrac": "(({})/({}))", "msup": "{}**({})", "msub": "{}_{}:", "msqrt": "√{}"}


def spelt(element):
    """MathML in one line."""
    name, parts = element.tag.rpartition("}")[2], [spelt(child) for child in element]
    if name in SHAPES:
        return SHAPES[name].format(*parts)
    if name == "mtext":
        return "/" if element.text == "/" else "?"
    return ";" if name == "mspace" else (element.text or "") + "".join(parts)


def in_python(line):
    line = line.replace("−", "-").replace("×", "*").replace(" ", "").replace("+0+⋯+0", "")
    line = re.sub(r"(?<=\d)\*10\*\*\((-?\d+)\)", r"e\1", line)
    argument = r"(\(\([\d.e-]+\)/\([\d.e-]+\)\)|[\d.]+(?:e-\d+)?)"
    line = re.sub(rf"log_([\d.]+):{argument}", r"log(\2|\1)", line)
    line = re.sub(rf"ln{argument}", r"log(\1)", line).replace("ln(", "log(")
    return re.sub(r"(?<=[\d)])(?=[l(])", "*", line)


def worked_out(side):
    return eval(side.replace("|", ","), {"log": math.log, "exp": math.exp})


def half_a_unit(figure):
    digits, _, power = figure.partition("e")
    return 0.5 * 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))


def play_in(side):
    """How far the rounding of its figures can move a sum. A whole number may be a rounded one."""
    total = 0
    for found in FIGURE.finditer(side):
        figure = float(found[0])
        step = half_a_unit(found[0])
        if found[0].isdigit():
            step = 0.5 if figure >= 1e5 else 0.05 if figure >= 100 else 0.0005
        nudged = f"{side[: found.start()]}{figure + step!r}{side[found.end() :]}"
        total += abs(worked_out(nudged) - worked_out(side))
    return total


@cache
def check_line(line):
    """The number of its sums that could be worked out."""
    checked, parts = 0, re.split(",?([=≈;])", in_python(line))
    for (left, right), sign in zip(pairwise(parts[::2]), parts[1::2], strict=True):
        result, scale = right.removesuffix("%"), 100 if right.endswith("%") else 1
        is_arithmetic = re.fullmatch(r"(log|exp|[-+*/()|\d.e⋯])+", left) and re.search(r"\d", left)
        if sign not in "=≈" or not is_arithmetic or not FIGURE.fullmatch(result.lstrip("-")):
            continue
        if "⋯" in left:
            assert worked_out(left.replace("⋯", "0")) or not float(result), line
            continue
        miss = abs(scale * worked_out(left) - float(result)) / half_a_unit(result)
        if sign == "=":
            assert miss < 1.0001, line
        else:
            assert 0.9999 < miss < 1.0001 + 1.1 * scale * play_in(left) / half_a_unit(result), line
        checked += 1
    return checked


@cache
def check_formula(mathml):
    return check_line(spelt(ElementTree.fromstring(mathml.replace("<wbr>", ""))))


def check_sums(html):
    """Fail at the first sum in some HTML that is wrong as printed; return how many there were."""
    formulas, plain = FORMULA.findall(html), PLAIN_SUM.findall(html)
    return sum(map(check_formula, formulas)) + sum(map(check_line, plain))


@pytest.mark.parametrize(
    "wrong",
    [
        "0.940 - 0.694 = 0.247",
        r"0.940 - 0.694 \approx 0.246",
        r"0.940 - 0.694 \approx 0.250",
        r"1 \times 0 + \cdots + 1 \times 0 = 0.729",
        r"x = -\frac{1}{4}\log_{2}\frac{1}{4} = 0.600",
        r"a = 1,\quad \text{b}\;\frac{1}{3} = 33.4\%",
        r"\left(2e-05\right)^2 = 5e-10",
        r"\frac{1}{2}\ln\frac{1 - 0.3}{0.3} + \frac{1}{2}\ln(3 - 1) = 0.424",
        r"\frac{0.1 \times \exp(-0.424)}{0.917} = 0.167",
    ],
)
def test_the_check_catches_a_wrong_line(wrong):
    with pytest.raises(AssertionError):
        check_sums(formula.math(wrong))


@pytest.mark.parametrize("name", NAMES)
def test_explanations_of_each_bundled_table_add_up(name):
    table = dt.load(name).sample(frac=1, random_state=0).head(120)
    tree = dt.grow(table, method="cart", max_depth=3)
    steps = [*tree.steps[:3], *dt.prune(tree, "cost-complexity").steps[:2]]
    shown = []
    if tree.classes:
        j48 = dt.grow(table, method="j48")
        steps += [*j48.steps[:2], *dt.prune(j48, "error-based").steps[:2]]
        asked = (table, table.columns[-1], table.columns[0])
        shown = [dt.explain(measure, *asked) for measure in list(MEASURES)[2:]]
    assert all(check_sums(lines._repr_html_()) for lines in [*shown, *map(dt.explain, steps)])


@pytest.mark.parametrize("scale", [1e-6, 1e-2, 1, 1e3, 1e9])
def test_regression_adds_up_at_any_scale(scale):
    dice = np.random.default_rng(0)
    table = pd.DataFrame({"x": dice.random(30), "y": scale * dice.normal(size=30)})
    tree = dt.grow(table, max_depth=3)
    assert all(check_sums(dt.explain(step)._repr_html_()) for step in tree.steps)
    assert check_sums(dt.draw(tree, row={"x": None})._repr_html_())
    assert check_sums(dt.explain(dt.boost(table, method="newton", rounds=2).steps[1])._repr_html_())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("adaboost-points", {}),
        ("penguins", {"rate": 0.5}),
        ("iris", {"max_depth": 6}),
        ("boosting-points", {"rate": 1, "max_depth": 1}),
        ("penguins-mass", {"method": "newton", "penalty": 2.5}),
        ("watermelon-2.0a", {"method": "gradient"}),
        ("vote", {"method": "newton", "max_depth": 4}),
    ],
)
def test_rounds_of_boosting_add_up(name, options):
    for step in dt.boost(dt.load(name), rounds=5, **options).steps:
        lines = dt.explain(step)
        sums = [line for line in lines.lines if not re.search(r"dots|G_L|} = 0$", line.latex)]
        assert check_sums(lines._repr_html_()) >= len(sums) - 1 >= 0


@pytest.mark.parametrize("topic", TOPICS)
def test_solutions_add_up(topic):
    solutions = [dt.exercise(topic, seed).solution.html for seed in range(4)]
    assert all(check_sums(html) or "dt-formula" not in html for html in solutions)


def test_a_long_cost_line_keeps_its_impure_leaf():
    table = pd.DataFrame({"x": [*"abcdeeefghij"], "y": [*"pqpqppqpqpqp"]})
    frame = dt.explore(dt.prune(dt.grow(table), "cost-complexity"), step=0).frame
    assert "<mn>0.918</mn>" in frame.math and check_sums(frame.math) == 1


def test_a_name_that_looks_like_a_sum_is_left_alone():
    line = rf"{formula.text('a = 1 + 1 = 3 = b')} = 1 + 1 = 2"
    assert formula.as_printed(line) == line
