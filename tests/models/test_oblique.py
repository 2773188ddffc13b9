"""Oblique trees: what they find, what they ignore, and that their formulas tell the truth."""

import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz.models.oblique.linear import Linear

FIGURE = {
    (): ({"density": -0.8, "sugar": -0.044}, -0.313),
    "<=": ({"density": -0.365, "sugar": 0.366}, -0.158),
}


def tilted(n, weights, seed=0, noise=0.0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, (n, len(weights)))
    table = pd.DataFrame(x).add_prefix("x")
    return table.assign(y=np.where(x @ weights + noise * rng.normal(size=n) > 0.2, "yes", "no"))


def partitions(tree):
    return [tree.rows_at(node).index.tolist() for node in tree.walk()]


def test_three_leaves_fit_the_melons():
    melons = dt.load("watermelon-3.0a")
    tree = dt.grow(melons, method="oblique")
    assert (tree.n_leaves, tree.score(melons)) == (3, 1)
    assert dt.grow(melons, method="cart").n_leaves == 5


def test_figure_4_13_is_an_ordinary_tree():
    melons = dt.load("watermelon-3.0a")
    tree = dt.grow(melons, method="oblique", force=FIGURE)
    assert (tree.n_leaves, tree.score(melons)) == (3, 1)
    root = json.loads(json.dumps(tree.to_dict()))
    assert (root["weights"], root["threshold"]) == FIGURE[()]
    assert tree.conditions(tree.node(">")) == ["−0.8×density − 0.044×sugar > −0.313"]


@pytest.mark.parametrize("seed", range(8))
def test_one_split_finds_a_plane_in_five_columns(seed):
    weights = np.random.default_rng(seed).normal(size=5)
    tree = dt.grow(tilted(600, weights, seed), method="oblique", max_depth=1)
    assert tree.score(tilted(3000, weights, seed + 100)) >= 0.95


@pytest.mark.parametrize("name", ["watermelon-3.0", "iris", "penguins", "penguins-mass"])
@pytest.mark.parametrize("seed", range(2))
def test_units_and_offsets_do_not_matter(name, seed):
    table, rng = dt.load(name), np.random.default_rng(seed)
    other = table.copy()
    for column in table.iloc[:, :-1].select_dtypes("number"):
        other[column] = (table[column] + rng.uniform(-1e4, 1e4)) * 10 ** rng.uniform(-30, 30)
    trees = [dt.grow(t, method="oblique", max_depth=5) for t in (table, other)]
    assert any(isinstance(step.node.split, Linear) for step in trees[0].steps)
    assert partitions(trees[0]) == partitions(trees[1])


def test_the_printed_formula_is_the_test():
    iris = dt.load("iris").set_axis([*"abcd", "species"], axis=1)
    tree = dt.grow(iris, method="oblique")
    linear = [step.node for step in tree.steps if isinstance(step.node.split, Linear)]
    assert linear
    grid = np.random.default_rng(0).integers(0, 80, (4, 3000))
    for node in linear:
        subject, limit = node.split.condition(1).replace("> −", "> -").split(" > ")
        sums = np.zeros(3000, dtype=object)
        for term in subject.replace("− ", "+ -").split(" + "):
            weight = term[:-1].rstrip("×")
            weight = Fraction({"": "1", "-": "-1"}.get(weight, weight))
            sums += grid["abcd".index(term[-1])].astype(object) * weight / 10
        assert (node.split.route(grid / 10, np.arange(3000)) == (sums > Fraction(limit))).all()


def test_a_row_on_the_line_goes_left():
    table = pd.DataFrame({"a": [0.1, 0.3], "b": [0.2, 0.3], "y": ["on", "over"]})
    assert dt.grow(table, force={(): ({"a": 1, "b": 1}, 0.3)}).score(table) == 1


@pytest.mark.parametrize("width", [6, 999])
def test_needless_columns_are_dropped(width):
    tree = dt.grow(tilted(300, [1, -1] + [0] * (width - 2)), method="oblique")
    assert tree.n_leaves == 2
    assert list(tree.to_dict()["weights"]) == ["x0", "x1"]


def test_a_numeric_target():
    table = tilted(1500, [1, 2, 0])
    table["y"] = (table["y"] == "yes") * 7.5 + np.random.default_rng(1).normal(0, 0.1, 1500)
    assert dt.grow(table, method="oblique", max_depth=1).score(table) > 0.98


@pytest.mark.parametrize(
    "table",
    [
        dt.load("golf"),
        tilted(60, [1], noise=0.5),
        tilted(60, [1], noise=0.5).assign(constant=3.0, empty=np.nan),
        tilted(60, [1], noise=0.5).assign(twice=lambda t: 1.8 * t["x0"] + 32),
        tilted(60, [1], noise=0.5).assign(day=pd.date_range("2024-01-01", periods=60)),
        tilted(60, [1, 0]).assign(y=lambda t: t["x0"] > 0),
    ],
)
def test_with_nothing_to_combine_it_is_cart(table):
    target = "y" if "y" in table else None
    assert str(dt.grow(table, target, "oblique")) == str(dt.grow(table, target, "cart"))


def test_a_row_that_lacks_a_term_goes_down_both_branches():
    table = tilted(200, [1, 1])
    table.loc[:19, "x0"] = np.nan
    tree = dt.grow(table, method="oblique", max_depth=1)
    assert isinstance(tree.root.split, Linear)
    assert tree.root.chosen.known_share == pytest.approx(0.9)
    assert sum(child.weight for child in tree.children(tree.root)) == pytest.approx(200)
    assert tree.score(table[20:]) == 1


@pytest.mark.parametrize("odd", [1e12, 1.7e308, np.nan])
def test_awkward_cells_and_min_leaf(odd):
    table = tilted(120, [1, 1, 1], noise=0.3)
    table.loc[:2, "x0"], table.loc[2:4, "x1"] = odd, -odd
    tree = dt.grow(table, method="oblique", min_leaf=8)
    assert min(node.weight for node in tree.walk()) >= 8 - 1e-9
    assert tree.score(table) > 0.85


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (({"densty": 1}, 0), "Did you mean 'density'"),
        (({"density": 1, "texture": 1}, 0), "does not hold numbers"),
        (({"density": 0}, 0), "at least one weight"),
        (({"density": "1"}, 0), "finite numbers"),
        (({"density": 1}, np.nan), "finite numbers"),
        ({"density": 1}, "as a pair"),
        (({"density": 1, "sugar": 1}, 9), r"density \+ sugar ≤ 9"),
    ],
)
def test_a_bad_forced_test_says_why(test, message):
    with pytest.raises(Exception, match=message):
        dt.grow(dt.load("watermelon-3.0"), force={(): test})
