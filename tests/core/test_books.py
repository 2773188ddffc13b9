"""The books' numbers, trees, ties and pruning steps."""

import json
from pathlib import Path

import numpy as np
import pytest

import dtviz as dt
from dtviz.core import measures
from dtviz.core.criteria import ENTROPY
from dtviz.core.search import threshold_curve

REFERENCE = Path(__file__).parents[1] / "reference"
NUMBERS = json.loads((REFERENCE / "numbers.json").read_bytes())
TREES = {case["id"]: case for case in json.loads((REFERENCE / "trees.json").read_bytes())}


def close(value):
    return pytest.approx(value, abs=1e-9, rel=0)


def load(name):
    return dt.load(name, "zh" if name.startswith(("watermelon", "loan")) else "en")


def from_counts(quantity, counts=None, groups=None):
    if counts:
        return getattr(dt, quantity)(counts)
    return getattr(measures, quantity)(np.array(groups))


def from_table(quantity, table, column=None, where=None, known=None, value=None, **args):
    target, where = table.columns[-1], where or {}
    if quantity == "row_weight":
        tree = dt.grow(table)
        rows = tree.rows_at(tree.node(*where.values()))
        return dict(zip(table.index[rows.index], rows.weights, strict=True))[args["row"]]
    for name, level in where.items():
        table = table[table[name] == level]
    if known:
        table = table[table[known] == value] if value else table.dropna(subset=known)
    match quantity:
        case "entropy" | "gini":
            return getattr(dt, quantity)(table, target)
        case "gini_index_binary":
            return dt.gini_index(table, target, column, split=value)
        case "best_threshold" | "rho":
            return dt.scores(table).loc[column, "known_share" if quantity == "rho" else "threshold"]
        case "candidate_threshold":
            rows = dt.grow(table).training
            return threshold_curve(rows, rows.data.column(column), ENTROPY)[0][args["index"]]
        case "split_sse" | "side_mean":
            stump = dt.grow(table, max_depth=1, force={(): ("x", args["threshold"])})
            if quantity == "side_mean":
                return stump.answer(stump.node(args["side"]))
            return dt.prune(stump, "cost-complexity").path["cost"][0]
    return getattr(dt, quantity)(table, target, column)


@pytest.mark.parametrize("case", NUMBERS, ids=lambda case: f"{case['table']}-{case['quantity']}")
def test_number(case):
    quantity, args = case["quantity"], case["args"]
    if case["table"]:
        assert from_table(quantity, load(case["table"]), **args) == close(case["exact"])
    else:
        assert from_counts(quantity, **args) == close(case["exact"])


def shape(entry):
    """A tree's dict without its weights."""
    kept = {key: value for key, value in entry.items() if key != "weight"}
    if "branches" in entry:
        kept["branches"] = {label: shape(child) for label, child in entry["branches"].items()}
    return kept


def labels(path):
    return tuple(label for _, label in path)


def right(tree, table):
    return sorted(table.index[tree.predict(table) == table.iloc[:, -1]])


def build(case):
    """The case's tree and, if it was pruned, the record of that."""
    table, force = load(case["table"]), {(): case["force_root"]} if "force_root" in case else None
    if case["how"] == "pre_prune":
        tree = dt.grow(table, force=force, validation=load(case["validation"]))
        return tree, tree.pre_pruning
    tree = dt.grow(table, force=force)
    if case["how"] == "post_prune":
        pruning = dt.prune(tree, "reduced-error", load(case["validation"]))
        return pruning.tree, pruning
    return tree, None


@pytest.mark.parametrize("name", [name for name in TREES if TREES[name]["how"] != "given"])
def test_tree(name):
    case = TREES[name]
    tree, _ = build(case)
    assert shape(tree.to_dict()) == case["tree"]
    if "validation" in case:
        assert right(tree, load(case["validation"])) == case["validation_correct"]


@pytest.mark.parametrize("name", [name for name in TREES if TREES[name]["how"] == "grow"])
def test_ties(name):
    ties = {labels(tie["path"]): tie for tie in TREES[name].get("ties", [])}
    steps = {step.path: step for step in build(TREES[name])[0].steps if step.ties}
    assert list(steps) == list(ties)
    for path, step in steps.items():
        assert (step.column, step.gain) == (ties[path]["chosen"], close(ties[path]["gain"]))
        tied = [{"column": c.split.name, **c.split.details()} for c in step.node.best]
        assert tied == ties[path]["tied"]


@pytest.mark.parametrize("name", ["zhou-fig4.6", "zhou-fig4.7"])
def test_pruning_steps(name):
    case = TREES[name]
    for step, book in zip(build(case)[1].steps, case["steps"], strict=True):
        assert (step.path, step.column) == (labels(book["path"]), book["split"])
        assert step.pruned == (book["action"] in ("stop", "prune"))
        ids, y = (
            step.validation.frame.index[step.trial.places],
            step.validation.y[step.trial.places],
        )
        for when, guesses in (("before", step.trial.was), ("after", step.trial.would_be)):
            assert getattr(step, when) == close(len(book[f"correct_{when}"]) / 7)
            assert set(ids[guesses == y]) == set(ids) & set(book[f"correct_{when}"])


def test_cost_complexity_path():
    case = TREES["zhou-fig4.5"]
    validation = load(case["validation"])
    pruning = dt.prune(build(case)[0], "cost-complexity", validation)
    for row, book in zip(
        pruning.path.to_dict("records"), case["cost_complexity_path"], strict=True
    ):
        row["validation_correct"] = row.pop("validation_score") * 7
        assert row == close(book)
        assert len(right(pruning.at(book["alpha"]), validation)) == book["validation_correct"]
    assert pruning.tree.n_leaves == 5


def test_pruning_ties_turns_figure_4_7_into_4_6():
    tree, validation = build(TREES["zhou-fig4.5"])[0], load("watermelon-2.0-validation")
    pruned = dt.prune(tree, "reduced-error", validation, on_tie="prune").tree
    assert shape(pruned.to_dict()) == TREES["zhou-fig4.6"]["tree"]


def test_without_force_the_three_trees_get_2_4_and_4_right():
    train, validation = load("watermelon-2.0-train"), load("watermelon-2.0-validation")
    full = dt.grow(train)
    trees = full, dt.grow(train, validation=validation), dt.prune(full, validation=validation).tree
    assert [len(right(tree, validation)) for tree in trees] == [2, 4, 4]
