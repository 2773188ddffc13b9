"""Topics about a tree that is already grown."""

from collections.abc import Iterator
from functools import partial
from random import Random

import pandas as pd

from dtviz.api.force import Path
from dtviz.api.growing import grow
from dtviz.classroom.exercises.paper.drafts import Draft, Part
from dtviz.classroom.exercises.paper.stories import OTHER_TWO_WAY, TARGET, THREE_WAY, TWO_WAY, Story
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

_COLUMNS = (THREE_WAY, TWO_WAY, OTHER_TWO_WAY, TARGET)
_TRIES_PER_TREE = 60
_ALPHA_TOLERANCE = 0.02
"""Wider than for other topics: a cost multiplies a rounded impurity by a number of rows."""


def reduced_error(dice: Random, story: Story) -> Iterator[Draft]:
    """Three splits go on trial. One of them is cut, another stays, and the root survives."""
    rows = dice.randint(9, 14)
    while True:
        tree = _three_splits(dice, story)
        if not _is_plain_id3(tree):
            continue
        for _ in range(_TRIES_PER_TREE):
            table = story.table(dice, rows, _COLUMNS)
            held_out = tree.data.answered(table, tree.data.columns)
            record = prune_by_error(tree, held_out, prune_ties=False)
            answer = record.steps[-1].before  # the root is tried last
            if len(record.tree.steps) != 2 or answer <= 0.5:
                continue
            slips = {
                "unpruned": record.steps[0].before,
                "root_alone": record.steps[-1].after,
                "error_for_accuracy": 1 - answer,
                "count_for_accuracy": round(answer * rows),
                "bare_percentage": round(100 * answer, 1),
            }
            solution, title = partial(_pruning_solution, record), say("exercises.validation_rows")
            yield Draft(table, [answer], slips, solution, tree=tree, table_title=title)


def alpha(dice: Random, story: Story) -> Iterator[Draft]:
    """The α of the root of a four-leaf tree, some of whose leaves are mixed."""
    while True:
        table = story.table(dice, dice.randint(13, 18), _COLUMNS)
        tree = grow(table, method="cart", max_depth=2)
        leaves = [node for node in tree.walk() if node.is_leaf]
        if len(leaves) == 4 and sum(leaf.impurity > NOISE for leaf in leaves) == 2:
            link = links_of(tree)[tree.root.id]
            saving, extra_leaves = tree.root.cost - link.subtree_cost, link.leaves - 1
            slips = {
                "not_divided": saving,
                "over_leaves": saving / link.leaves,
                "per_row": link.alpha / tree.root.weight,
                "no_sizes": (tree.root.impurity - sum(x.impurity for x in leaves)) / extra_leaves,
                "leaves_free": tree.root.cost / extra_leaves,
                "backwards": -link.alpha,
            }
            solution = partial(_alpha_solution, tree, link, leaves)
            yield Draft(
                table, [link.alpha], slips, solution, _ALPHA_TOLERANCE, tree=tree, table_title=None
            )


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
    for column in _COLUMNS:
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


def _pruning_solution(record: Pruning) -> list[Part]:
    return [part for step in record.steps for part in (_trial(step), decision_lines(step))]


def _trial(step: Decision) -> str:
    """The leaf that is tried, the validation rows that it would change, and the outcome."""
    trial = step.trial
    ids, truth = step.validation.frame.index[trial.places], step.validation.y[trial.places]
    was_right, would_be_right = trial.was == truth, trial.would_be == truth
    return say(
        "exercises.trial_cut" if step.pruned else "exercises.trial_kept",
        mended=listing(ids[would_be_right & ~was_right], len(ids)) or say("exercises.no_rows"),
        spoilt=listing(ids[was_right & ~would_be_right], len(ids)) or say("exercises.no_rows"),
        column=step.column,
        place=_place(step.tree, step.node),
        answer=step.tree.answer(step.node),
    )


def _alpha_solution(tree: Tree, link: Link, leaves: list[Node]) -> list[Part]:
    order = display_order(tree.classes)

    def gini(name: str, node: Node) -> Formula:
        counts = node.counts[order].round()
        return Formula(rf"\mathrm{{Gini}}({name}) = {gini_sum(counts)}", _place(tree, node))

    def cost(name: str, nodes: list[Node], total: float, note: str) -> Formula:
        terms = summed([rf"{amount(n.weight)} \times {decimal(n.impurity)}" for n in nodes])
        return Formula(f"C({name}) = {terms} = {decimal(total)}", note)

    impurities = [gini(f"t_{k}", leaf) for k, leaf in enumerate(leaves, start=1)]
    costs = [
        cost("t", [tree.root], tree.root.cost, say("exercises.cost_as_leaf")),
        cost("T_t", leaves, link.subtree_cost, say("exercises.cost_of_leaves")),
        link_line(link)._replace(note=say("exercises.saving_per_leaf")),
    ]
    return [[gini("t", tree.root), *impurities], costs, say("working.rounding")]
