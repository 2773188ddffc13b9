"""`dt.compare` finds the first difference, and names the cause that the test put there."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.tree import DecisionTreeClassifier

import dtviz as dt
from dtviz.text import speaking


def grown(name, method=None, **options):
    return dt.grow(dt.load(name), method=method, **options)


def ordinal(X):
    return X.apply(lambda column: pd.factorize(column)[0])


def fitted(table, coding=pd.get_dummies, **options):
    table = dt.load(table) if isinstance(table, str) else table
    X, y = coding(table.iloc[:, :-1]), table.iloc[:, -1]
    return dt.from_sklearn(DecisionTreeClassifier(random_state=0, **options).fit(X, y), X, y)


GOLF = dt.load("golf", language="en")
PAIRED = pd.DataFrame({"x": list("abcd") * 3 + ["a"], "y": list("pqpq") * 3 + ["p"]})
TWINS = pd.DataFrame({"a": [0, 0, 1, 1], "b": [5, 5, 7, 7], "y": list("ppqq")})
MELONS = "watermelon-3.0"

CASES = [
    ("branching", lambda: (grown("golf"), fitted("golf", criterion="entropy"))),
    ("branching", lambda: (grown("golf"), fitted("golf", ordinal))),
    ("branching", lambda: (grown(MELONS), grown(MELONS, "cart", criterion="entropy"))),
    ("criterion", lambda: (grown(MELONS), grown(MELONS, "c4.5"))),
    ("criterion", lambda: (grown(MELONS, "cart"), grown(MELONS, "cart", criterion="entropy"))),
    ("tie", lambda: (dt.grow(TWINS), dt.grow(TWINS[["b", "a", "y"]]))),
    ("class-tie", lambda: (dt.grow(TWINS, max_depth=0), dt.grow(TWINS[::-1], max_depth=0))),
    ("threshold", lambda: (grown("golf-numeric"), grown("golf-numeric", "j48"))),
    ("j48", lambda: (grown(MELONS, "c4.5"), grown(MELONS, "j48"))),
    ("stopping", lambda: (grown("golf"), grown("golf", max_depth=1))),
    ("stopping", lambda: (grown("golf", "cart"), fitted("golf", max_leaf_nodes=2))),
    ("limit", lambda: (grown("golf", "cart"), grown("golf", "cart", min_leaf=5))),
    ("pruning", lambda: (grown("golf"), dt.prune(grown("golf"), "cost-complexity").at(99))),
    ("forced", lambda: (grown("golf"), grown("golf", force={(): "windy"}))),
    ("rows", lambda: (dt.grow(GOLF), dt.grow(GOLF.iloc[:7]))),
    ("rows", lambda: (dt.grow(TWINS), dt.grow(TWINS.assign(y=list("qqpp"))))),
    ("rows", lambda: (grown("golf"), grown("ten-points"))),
    ("columns", lambda: (dt.grow(GOLF), dt.grow(GOLF.drop(columns="outlook")))),
    ("coding", lambda: (dt.grow(PAIRED, method="cart"), fitted(PAIRED))),
    ("coding", lambda: (dt.grow(PAIRED, method="cart"), fitted(PAIRED, ordinal))),
    ("missing", lambda: (grown("penguins", "cart", max_depth=1), fitted("penguins", max_depth=1))),
    ("oblique", lambda: (grown("watermelon-3.0a", "cart"), grown("watermelon-3.0a", "oblique"))),
]


@pytest.mark.parametrize(("reason", "make"), CASES)
def test_the_reason_is_the_same_from_either_side_and_both_nodes_are_marked(reason, make):
    a, b = make()
    for language, trees in (("en", (a, b)), ("zh", (b, a))):
        with speaking(language):
            compared = dt.compare(*trees)
        assert (compared.same, compared.reason) == (False, reason)
        page = BeautifulSoup(compared._repr_html_(), "html.parser")
        halves = page.select(".dt-row.dt-pair > .dt-titled")
        assert [len(half.select(".dt-node[data-state~=current]")) for half in halves] == [1, 1]
        assert compared.message == page.select_one("[data-panel=say]").text


def test_the_same_tree_is_recognised_through_order_codes_and_lost_names():
    cart = grown("golf-numeric", "cart", max_depth=2)
    table = dt.load("golf-numeric")
    for other in (
        cart,
        dt.grow(table.sample(frac=1, random_state=0), method="cart", max_depth=2),
        fitted(table, max_depth=2),
        fitted(table, lambda X: pd.get_dummies(X).to_numpy(float), max_depth=2),
        fitted(table.assign(play=(table["play"] == "yes").astype(int)), max_depth=2),
    ):
        compared = dt.compare(cart, other)
        assert compared.same and compared.reason is compared.paths is compared.nodes is None


def test_it_admits_when_the_records_do_not_show_why():
    table = pd.DataFrame({"a": range(6), "b": [0, 2, 4, 1, 3, 5], "y": list("pppqqq")})
    first, second = dt.grow(table), dt.grow(table, force={(): "b"})
    second.root.forced = False
    assert dt.compare(first, second).message.endswith("The records do not show why.")


def test_a_deep_difference_in_a_folded_tree_is_in_sight():
    tree = grown("credit-g", "cart", max_depth=8)
    deep = max((step.node for step in tree.steps), key=lambda node: node.depth)
    compared = dt.compare(tree, tree.cut([deep.id]))
    assert compared.paths == (tree.path(deep),) * 2 and compared.nodes[0] is deep
    page = BeautifulSoup(compared._repr_html_(), "html.parser")
    assert len(page.select(".dt-node[data-state~=current]")) == 2


def test_names_stay_text_and_bad_arguments_are_refused():
    tree = dt.grow(GOLF)
    assert "<i>" not in dt.compare(tree, tree.cut([0]), ["<i>a", "b"]).pair
    with pytest.raises(dt.InputError, match="got DataFrame"):
        dt.compare(tree, GOLF)
    with pytest.raises(dt.InputError, match="one name for each"):
        dt.compare(tree, tree, "ab")


def test_the_scene_shows_one_cause_for_each_change():
    scene = dt.scenes.three_tools()
    said = {position: scene.frame(position).say for position in np.ndindex(2, 4)}
    assert "Binary against multiway" in said[0, 1] and "own criterion" in said[0, 2]
    assert "It is a tie" in said[0, 3]
    assert "0.3815" in said[1, 0] and "0.36" in said[1, 0] and "own criterion" in said[1, 1]
    assert "further rules" in said[1, 2] and "are the same" in said[1, 3]


def test_a_tall_tree_is_folded_to_a_height_and_keeps_its_mark():
    melons = dt.load("watermelon-3.0")
    compared = dt.compare(dt.grow(melons), dt.grow(melons, method="c4.5"))

    def tallest(pair):
        return max(map(float, re.findall(r'viewBox="0 0 [\d.]+ ([\d.]+)"', pair)))

    short = compared.pair_within(450)
    assert tallest(short) <= 450 < tallest(compared.pair)
    assert short.count("current path") == compared.pair.count("current path") > 0


@pytest.mark.parametrize("name", ["iris", "penguins", "watermelon-2.0", "watermelon-3.0"])
def test_equal_trees_are_folded_alike(name):
    tree = dt.grow(dt.load(name))
    one, two = re.findall(r'viewBox="([^"]+)"[^>]*role="group"', dt.compare(tree, tree).pair)
    assert one == two
