"""The topic of how well a cut fits a numeric target."""

from collections.abc import Iterator
from functools import partial
from random import Random

from dtviz.api.growing import grow
from dtviz.classroom.exercises.paper.drafts import Draft, Part
from dtviz.classroom.exercises.paper.stories import MEASURE, OUTCOME, Story
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.views.formulas.squared_error import mean_line, squares_line
from dtviz.views.formulas.working import Formula


def regression(dice: Random, story: Story) -> Iterator[Draft]:
    """The squared error that a cut leaves. Sides of 2, 4 or 5 rows have means that end."""
    while True:
        n_left, n_right = dice.sample([2, 4, 5], 2)
        xs = sorted(dice.sample(range(10, 61), n_left + n_right))
        ys = [dice.randint(2, 9) + 4 * (k >= n_left) for k in range(len(xs))]
        table = story.shuffled(dice, [MEASURE, OUTCOME], list(zip(xs, ys, strict=True)))
        tree = grow(table, task="regression", max_depth=1)
        sides = tree.children(tree.root)
        if [side.weight for side in sides] != [n_left, n_right]:
            continue
        answer = sum(side.cost for side in sides)
        slips = {
            "mean_for_sum": answer / len(table),
            "variances_added": sum(side.impurity for side in sides),
            "not_squared": sum(abs(tree.rows_at(s).y - tree.answer(s)).sum() for s in sides),
            "one_mean": tree.root.cost,
            "fall_for_error": tree.root.cost - answer,
            "left_only": sides[0].cost,
            "right_only": sides[1].cost,
        }
        blanks = {"question": tree.root.split.condition(0)}
        yield Draft(table, [answer], slips, partial(_regression_solution, tree), blanks=blanks)


def _regression_solution(tree: Tree) -> list[Part]:
    sides, lines = tree.children(tree.root), []
    for k, side in enumerate(sides, start=1):
        rows = tree.rows_at(side)
        lines += [
            mean_line(f"c_{k}", rows, tree.conditions(side)[0]),
            squares_line(f"D^{k}", rows),
        ]
    costs = [side.cost for side in sides]
    total = Formula(f"{' + '.join(map(amount, costs))} = {decimal(sum(costs))}")
    return [say("exercises.mean_of_each"), lines, say("exercises.add_sides"), [total]]
