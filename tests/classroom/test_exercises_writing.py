"""Write-a-function exercises: the reference solutions, and what `check` tells a student."""

import inspect
import math
import sys
from collections import Counter

import numpy as np
import pytest
from bs4 import BeautifulSoup

import dtviz as dt
from dtviz.classroom.exercises.functions import ASSIGNMENTS, reference
from dtviz.core import measures
from dtviz.core.pruning.weakest_links import links_of


@pytest.mark.parametrize("topic", ASSIGNMENTS)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_folded_solution_passes_when_pasted_into_a_cell(topic, language):
    task, cell = dt.exercise(topic, language=language), {}
    exec(BeautifulSoup(task._repr_html_(), "html.parser").details.pre.text, cell)
    assert task.check(cell[task.answer.__name__]).correct
    assert list(task.table) == [*inspect.signature(task.answer).parameters, "return"]


@pytest.mark.parametrize("topic", ASSIGNMENTS)
def test_each_slip_and_each_missed_edge_is_named(topic):
    task, assignment = dt.exercise(topic), ASSIGNMENTS[topic]
    for id, mistaken in assignment.slips.items():
        assert task.check(mistaken).slip == id
    for id, edge in assignment.edges.items():
        verdict = task.check(lambda *case, edge=edge: 1 / 0 if case == edge else task.answer(*case))
        assert (verdict.status, verdict.slip) == ("wrong", id)


@pytest.mark.parametrize("topic", ASSIGNMENTS)
def test_no_function_breaks_run_all(topic):
    def not_written(*case):
        raise NotImplementedError

    def endless(*case):
        return endless(case)  # not *case, for which Python 3.15.1 never raises RecursionError

    task = dt.exercise(topic)
    for blank in (None, ..., lambda *case: None, lambda *case: ..., not_written):
        assert task.check(blank).status == "unanswered"
    for other in (0.94, "entropy", lambda: 1, np.zeros(2)):
        assert task.check(other).status == "unreadable"
    for result in (np.zeros(3), math.nan, 10**5000, "0", {}, 0, True, "yes"):
        assert task.check(lambda *case, result=result: result).status == "wrong"
    assert task.check(lambda *case: sys.exit()).status == task.check(endless).status == "wrong"


def test_the_first_failing_input_is_shown_with_what_happened():
    def entropy(counts):
        return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)

    task = dt.exercise("write-entropy")
    assert task.check(entropy).message.startswith("my_entropy([6, 0, 2]) raised ValueError(")
    assert task.check(entropy).slip == "zero_count"
    verdict = task.check(lambda counts: "<b>")
    assert (
        "entropy([9, 5]) returned '<b>'" in BeautifulSoup(verdict._repr_html_(), "html.parser").text
    )


def test_a_recursive_call_without_return_is_named():
    def predict(tree, row):  # noqa: RET503
        if "leaf" in tree:
            return tree["leaf"]
        predict(tree["branches"][row[tree["split"]]], row)

    task = dt.exercise("write-predict")
    assert "put return before that call" in task.check(predict).message
    assert "put return" not in task.check(lambda tree, row: "yes").message


def test_a_function_gets_copies():
    def greedy(groups):
        result = reference.gain(groups)
        groups[0].clear()
        return result

    task = dt.exercise("write-gain")
    assert task.check(greedy).correct and task.check(reference.gain).correct
    assert task.table["groups"][0] == [[3, 1], [2, 4]]


def test_other_right_functions_pass():
    def last_of_the_commonest(labels):
        return Counter(reversed(labels)).most_common(1)[0][0]

    def with_numpy(truth, says, leaf):
        return np.sum(np.array(truth, str) == leaf) > np.sum(np.array(truth) == np.array(says))

    assert dt.exercise("write-majority").check(last_of_the_commonest).correct
    assert dt.exercise("write-should-prune").check(with_numpy).correct
    assert dt.exercise("write-gini").check(lambda c: measures.gini(np.array(c)).round(3)).correct


def test_the_reference_measures_agree_with_the_engine():
    dice = np.random.default_rng(0)
    for _ in range(100):
        groups = dice.integers(0, 4, size=dice.integers(2, 5, size=2))
        groups[0, 0] += 1
        for name in ("entropy", "gini", "conditional_entropy", "gain", "gini_index"):
            given = groups[0] if name in ("entropy", "gini") else groups
            right = getattr(measures, name)(given)
            assert getattr(reference, name)(given.tolist()) == pytest.approx(right, abs=1e-9)
        ratio = measures.gain(groups) / (measures.split_info(groups) or 1)
        assert reference.gain_ratio(groups.tolist()) == pytest.approx(ratio, abs=1e-9)


def test_the_reference_tree_functions_agree_with_the_engine():
    table = dt.load("watermelon-2.0")
    tree = dt.grow(table)
    predicted = [reference.predict(tree.to_dict(), row) for row in table.to_dict("records")]
    assert predicted == tree.predict(table).tolist()
    assert reference.majority(table.iloc[:, -1].tolist()) == tree.answer(tree.root)
    link = links_of(tree)[0]
    assert reference.alpha(link.node.cost, link.subtree_cost, link.leaves) == link.alpha
    pruning = dt.prune(tree, "cost-complexity")
    costs, leaves = pruning.path["cost"].tolist(), pruning.path["leaves"].tolist()
    for alpha in np.linspace(0, 8, 30):
        assert reference.best_subtree(costs, leaves, alpha) == pruning.index_at(alpha)


def test_the_reference_should_prune_agrees_with_the_engine():
    training, validation = dt.holdout(dt.load("watermelon-2.0"), share=0.4, seed=0)
    for column in training.columns[:-1]:
        stump = dt.grow(training, max_depth=1, force={(): column})
        truth, says = validation.iloc[:, -1].tolist(), stump.predict(validation).tolist()
        pruned = dt.prune(stump, "reduced-error", validation).steps[0].pruned
        assert reference.should_prune(truth, says, stump.answer(stump.root)) == pruned


def test_the_reference_numeric_functions_agree_with_the_engine():
    melons = dt.load("watermelon-3.0a")
    for column in melons.columns[:-1]:
        found = reference.best_threshold(melons[column].tolist(), melons["good"].tolist())
        assert found == pytest.approx(dt.scores(melons).loc[column, "threshold"])
    points = dt.load("ten-points")
    assert reference.squared_error(points["y"].tolist()) == pytest.approx(dt.grow(points).root.cost)
    assert reference.divide_weight(1, [7, 5, 3]) == pytest.approx([7 / 15, 5 / 15, 3 / 15])


def test_a_list_may_come_as_an_array_but_must_be_whole_and_in_order():
    task = dt.exercise("write-midpoints")
    for form in (np.array, tuple):
        assert task.check(lambda values, form=form: form(task.answer(values))).correct
    for part in (slice(-1), slice(None, None, -1)):
        assert not task.check(lambda values, part=part: task.answer(values)[part]).correct
