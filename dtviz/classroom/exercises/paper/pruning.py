"""Topics about a tree that is already grown."""

from collections.abc import Iterator
from functools import partial
from random import Random

import pandas as pd

from dtviz.api.force import Path
from dtviz.api.growing import grow
from dtviz.classroom.exercises.paper.drafts import Draft, Piece, row_ids
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import (
    COLUMNS,
    OTHER_TWO_WAY,
    TARGET,
    THREE_WAY,
    TWO_WAY,
    Story,
)
from dtviz.core.measures import NOISE
from dtviz.core.node import Node
from dtviz.core.pruning.record import Decision, Pruning
from dtviz.core.pruning.reduced_error import reduced_error as prune_by_error
from dtviz.core.pruning.weakest_links import Link, links_of
from dtviz.core.tree import Tree
from dtviz.text import listing, say
from dtviz.text.numbers import amount, decimal
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.explain import decision_lines, link_line
from dtviz.views.formulas.latex import summed
from dtviz.views.formulas.working import Formula, gini_sum

_TRIES_PER_TREE = 60


def reduced_error(given: Given) -> Draft:
    """It is clear if one split is cut, and the tree that is left beats a coin."""
    tree, held_out = given.grown, given.held_out
    record = prune_by_error(tree, held_out, prune_ties=False)
    root = record.steps[-1]  # which is tried last
    answer = max(root.before, root.after)
    slips = {"unpruned": record.steps[0].before, "root_alone": root.after}
    has_tie = any((s.node.value > s.node.value.max() - NOISE).sum() > 1 for s in tree.steps)
    return Draft(
        given,
        [answer],
        slips | accuracy_slips(answer, len(held_out)),
        partial(_pruning_solution, record),
        rule=say("exercises.first_class_wins", classes=listing(tree.classes)) if has_tie else "",
        is_clear=len(record.tree.steps) == len(tree.steps) - 1 and answer > 0.5,
    )


def accuracy_slips(accuracy: float, rows: int) -> dict[str, float]:
    return {
        "error_for_accuracy": 1 - accuracy,
        "count_for_accuracy": round(accuracy * rows),
        "bare_percentage": round(100 * accuracy, 1),
    }


def alpha(given: Given) -> Draft:
    tree = given.grown
    link, leaves = links_of(tree)[tree.root.id], [node for node in tree.walk() if node.is_leaf]
    solution = partial(_alpha_solution, tree, link, leaves)
    tolerance = max(0.02, 0.001 * tree.root.weight)  # a cost multiplies a rounded impurity by rows
    return Draft(given, [link.alpha], alpha_slips(tree, link), solution, tolerance)


def alpha_slips(tree: Tree, link: Link) -> dict[str, float]:
    node, extra_leaves = link.node, link.leaves - 1
    saving, leaves = node.cost - link.subtree_cost, [x for x in tree.walk(node) if x.is_leaf]
    return {
        "not_divided": saving,
        "over_leaves": saving / link.leaves,
        "per_row": link.alpha / tree.root.weight,
        "no_sizes": (node.impurity - sum(leaf.impurity for leaf in leaves)) / extra_leaves,
        "leaves_free": node.cost / extra_leaves,
        "backwards": -link.alpha,
    }


def draw_three_splits(dice: Random, story: Story) -> Iterator[Given]:
    rows = dice.randint(9, 14)
    while True:
        tree = _three_splits(dice, story)
        for _ in range(_TRIES_PER_TREE if _is_plain_id3(tree) else 0):
            yield Given(tree.data.frame, tree, story.table(dice, rows, COLUMNS))


def draw_four_leaves(dice: Random, story: Story) -> Iterator[Given]:
    """Two of the leaves are mixed."""
    while True:
        table = story.table(dice, dice.randint(13, 18), COLUMNS)
        tree = grow(table, method="cart", max_depth=2)
        leaves = [node for node in tree.walk() if node.is_leaf]
        if len(leaves) == 4 and sum(leaf.impurity > NOISE for leaf in leaves) == 2:
            yield Given(table, tree)


def _three_splits(dice: Random, story: Story) -> Tree:
    """The shape is drawn first, and then rows that fit it: few random tables grow such a tree."""
    top, *others = dice.sample([THREE_WAY, TWO_WAY, OTHER_TWO_WAY], 3)
    below = {level: dice.choice(others) for level in dice.sample(story.levels(top), 2)}
    rows, (usual, other) = [], dice.sample(story.levels(TARGET), 2)
    for level in _shuffled(dice, story.levels(top)):
        usual, other = other, usual  # the branches lean in turn to one class and to the other
        if level not in below:
            rows += [{top: level, TARGET: usual}] * dice.randint(3, 5)
            continue
        odd, *rest = _shuffled(dice, story.levels(below[level]))
        rows += [{top: level, below[level]: odd, TARGET: other}] * dice.choice([1, 1, 2])
        for answer in rest:
            leaf = {top: level, below[level]: answer}
            rows += [leaf | {TARGET: usual}] * dice.randint(3, 5)
            rows += [leaf | {TARGET: other}] * dice.choice([0, 0, 1])
    table = {}
    for column in COLUMNS:
        levels = story.levels(column)
        cells = [row.get(column) or dice.choice(levels) for row in rows]
        table[story.name(column)] = pd.Categorical(cells, levels)
    force: dict[Path, str] = {(level,): story.name(column) for level, column in below.items()}
    force[()] = story.name(top)
    return grow(pd.DataFrame(table), max_depth=2, force=force)


def _shuffled(dice: Random, levels: list[str]) -> list[str]:
    return dice.sample(levels, len(levels))


def _is_plain_id3(tree: Tree) -> bool:
    """ID3 would make every one of its splits, and every node has a clear majority."""
    chosen = all(step.node.chosen in step.node.best for step in tree.steps)
    return chosen and all(node.value.max() > 0.5 + NOISE for node in tree.walk())


def _place(tree: Tree, node: Node) -> str:
    return say("common.and").join(tree.conditions(node)) or say("exercises.root")


def _pruning_solution(record: Pruning) -> list[Piece]:
    return [part for step in record.steps for part in (_trial(step), decision_lines(step))]


def _trial(step: Decision) -> str:
    """The leaf that is tried, the validation rows that it would change, and the outcome."""
    trial = step.trial
    rows, truth = step.validation.frame.iloc[trial.places], step.validation.y[trial.places]
    was_right, would_be_right = trial.was == truth, trial.would_be == truth
    return say(
        "exercises.trial_cut" if step.pruned else "exercises.trial_kept",
        mended=row_ids(rows, would_be_right & ~was_right),
        spoilt=row_ids(rows, was_right & ~would_be_right),
        column=step.column,
        place=_place(step.tree, step.node),
        answer=step.tree.answer(step.node),
    )


def gini_line(tree: Tree, symbol: str, node: Node, note: str = "") -> Formula:
    counts = node.counts[display_order(tree.classes)]
    return Formula(rf"\mathrm{{Gini}}({symbol}) = {gini_sum(counts)}", note)


def cost_line(symbol: str, leaves: list[Node], note: str = "") -> Formula:
    terms = summed([rf"{amount(leaf.weight)} \times {decimal(leaf.impurity)}" for leaf in leaves])
    return Formula(f"C({symbol}) = {terms} = {decimal(sum(leaf.cost for leaf in leaves))}", note)


def _alpha_solution(tree: Tree, link: Link, leaves: list[Node]) -> list[Piece]:
    nodes = {"t": tree.root} | {f"t_{{{k}}}": leaf for k, leaf in enumerate(leaves, start=1)}
    impurities = [gini_line(tree, name, node, _place(tree, node)) for name, node in nodes.items()]
    costs = [
        cost_line("t", [tree.root], say("exercises.cost_as_leaf")),
        cost_line("T_t", leaves, say("exercises.cost_of_leaves")),
        link_line(link)._replace(note=say("exercises.saving_per_leaf")),
    ]
    return [impurities, costs, say("working.rounding")]
