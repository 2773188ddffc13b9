"""Building a tree by hand."""

from dataclasses import astuple

import pytest
from bs4 import BeautifulSoup

import dtviz as dt


@pytest.fixture
def melons():
    return dt.load("watermelon-2.0-train"), dt.load("watermelon-2.0-validation")


def test_the_algorithms_choices_give_the_algorithms_tree():
    golf = dt.load("golf")
    builder = dt.build(golf)
    assert builder.tree.n_leaves == 1
    for path, column in [((), "outlook"), ("sunny", "humidity"), (["rain"], "windy")]:
        builder.split(path, column)
    assert builder.tree.to_dict() == dt.grow(golf).to_dict()
    assert builder.beside.value and 'class="dt-tree' in builder.stage.side


def test_the_result_is_an_ordinary_tree(melons):
    train, validation = melons
    builder = dt.build(train, validation=validation)
    builder.split((), "navel")
    builder.split("sunken", "color")
    tree = builder.tree
    assert tree.score(validation) == pytest.approx(4 / 7) and "57.1%" in builder.stage.side
    assert dt.prune(tree, "reduced-error", validation).tree.n_leaves == 3
    assert dt.prune(tree, "cost-complexity").tree.n_leaves <= 5
    assert "Your tree" in dt.draw(tree).svg and len(tree.rules()) == 5
    assert "navel" in dt.explore(tree, step=1).stage.say


@pytest.mark.parametrize(("name", "method"), [("watermelon-3.0", "c4.5"), ("penguins", "cart")])
def test_pruning_the_full_tree_and_undoing(name, method):
    table = dt.load(name)
    builder, full = dt.build(table, method=method, from_full=True), dt.grow(table, method=method)
    assert builder.tree.to_dict() == full.to_dict()
    builder.prune(full.steps[1].path)
    assert builder.tree.to_dict() == full.cut([full.steps[1].node.id]).to_dict()
    builder.undo()
    builder.undo()
    assert builder.tree.to_dict() == full.to_dict() and builder.buttons["undo"].disabled


def test_scores_stay_hidden_until_a_guess_is_made():
    builder = dt.build(dt.load("golf"), hide_scores=True)
    builder.column.label = "humidity"
    assert not any(gain in builder.still() for gain in ("0.247", "0.152"))
    builder.buttons["split"].click()
    assert all(gain in builder.still() for gain in ("0.247", "0.152"))
    assert "would ask <b>outlook" in builder.stage.say


def test_the_slider_sets_the_threshold_for_a_numeric_target():
    builder = dt.build(dt.load("ten-points"))
    builder.threshold.value = 3.5
    assert "4.72" in builder.stage.side
    builder.buttons["split"].click()
    assert builder.tree.to_dict()["threshold"] == 3.5 and "x ≤ 5.5" in builder.stage.say
    builder.undo()
    builder.split((), "x", 5.5)
    assert "no split here scores better" in builder.stage.say


def test_impossible_moves_are_refused_and_change_nothing():
    builder = dt.build(dt.load("golf"))
    builder.split((), "outlook")
    with pytest.raises(dt.InputError, match="nothing to divide"):
        builder.split("overcast", "windy")
    with pytest.raises(dt.InputError, match="cannot be split on 'outlook'"):
        builder.split("sunny", "outlook")
    with pytest.raises(dt.InputError, match="a leaf already"):
        builder.prune("rain")
    assert builder.tree.n_leaves == 3


def test_hidden_scores_do_not_give_away_the_size_of_the_algorithms_tree():
    builder = dt.build(dt.load("loan"), hide_scores=True)
    assert "100.0%" not in builder.stage.side
    builder.hide_scores.value = False
    assert "100.0%" in builder.stage.side


def test_the_comparison_opens_once_and_never_while_pruning(melons):
    builder = dt.build(dt.load("loan"))
    builder.split((), "homeowner")
    builder.split("no", "employed")
    builder.beside.value = False
    builder.undo()
    builder.split("no", "employed")
    assert not builder.beside.value
    assert builder.column.label == "employed" and builder.column.disabled

    builder = dt.build(melons[0], force={(): "navel"}, from_full=True)
    builder.prune("sunken")
    builder.split("sunken", "texture")
    assert not builder.beside.value


def test_j48_offers_its_own_thresholds_and_scores_its_own_choice():
    iris = dt.load("iris")
    root, builder = dt.grow(iris, method="j48").root, dt.build(iris, method="j48")
    builder.column.label = root.split.name
    offered = [value for _, value in builder.threshold.options]
    assert set(offered) <= set(iris[root.split.name])
    builder.threshold.value = root.split.threshold
    builder.buttons["split"].click()
    assert astuple(builder.tree.root.chosen)[1:] == astuple(root.chosen)[1:]
    assert builder.tree.root.chosen in builder.tree.root.best


def test_a_second_click_on_a_spent_button_does_nothing(melons):
    builder = dt.build(melons[0])
    for name, leaves in [("split", 3), ("prune", 1), ("undo", 1)]:
        [click] = builder.buttons[name]._click_handlers.callbacks  # `click()` would hide an error
        click(None)
        click(None)
        assert builder.tree.n_leaves == leaves
    assert builder.buttons["undo"].disabled


def test_the_rival_is_pruned_and_a_cut_is_tried_on_the_validation_rows(melons):
    train, validation = melons
    as_in_book = {(): "navel"}
    builder = dt.build(train, validation=validation, force=as_in_book, from_full=True)
    builder.stage.picked = builder.tree.node("sunken").id
    side = BeautifulSoup(builder.stage.side, "html.parser")
    assert "42.9% overall now, 57.1% if you prune" in side.text
    rows = [[td.text for td in tr("td")] for tr in side("tbody")[1]("tr")]
    assert [row[0] for row in rows] == ["5", "4", "13"]
    assert [row[2][-1] + row[3][-1] for row in rows] == ["✗✓", "✓✓", "✗✗"]
    builder.beside.value = True
    assert "pruned: 7 leaves, 71.4% on the validation rows" in builder.stage.side


def test_a_cut_is_tried_with_a_numeric_target_and_gaps():
    train, validation = dt.holdout(dt.load("penguins-mass"))
    builder = dt.build(train, validation=validation, max_depth=2, from_full=True)
    after = builder.tree.cut([0]).score(validation)
    assert f"{abs(after):.3f} if you prune" in builder.stage.side
