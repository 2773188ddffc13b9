"""The topic of how well a cut fits a numeric target."""

from collections.abc import Iterator
from functools import partial
from random import Random

from dtviz.api.growing import grow
from dtviz.classroom.exercises.paper.drafts import TOLERANCE, Draft, Piece
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.paper.stories import MEASURE, OUTCOME, Story
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.views.formulas.squared_error import mean_line, squares_line
from dtviz.views.formulas.working import Formula


def regression(given: Given) -> Draft:
    """The squared error that a tree's one cut leaves. Only its question is shown."""
    tree, rows = given.grown, len(given.table)
    sides = tree.children(tree.root)
    answer = sum(side.cost for side in sides)
    slips = {
        "mean_for_sum": answer / rows,
        "variances_added": sum(side.impurity for side in sides),
        "not_squared": sum(abs(tree.rows_at(s).y - tree.answer(s)).sum() for s in sides),
        "one_mean": tree.root.cost,
        "fall_for_error": tree.root.cost - answer,
        "left_only": sides[0].cost,
        "right_only": sides[1].cost,
    }
    rounding = max(TOLERANCE, 0.005 + 0.0003 * rows)  # of a square for each row
    return Draft(
        Given(given.table),
        [answer],
        slips,
        partial(_regression_solution, tree),
        tolerance=min(rounding, (answer or tree.root.cost) / 20),
        blanks={"question": tree.root.split.condition(0)},
    )


def draw(dice: Random, story: Story) -> Iterator[Given]:
    """Sides of 2, 4 or 5 rows have means that end."""
    while True:
        n_left, n_right = dice.sample([2, 4, 5], 2)
        xs = sorted(dice.sample(range(10, 61), n_left + n_right))
        ys = [dice.randint(2, 9) + 4 * (k >= n_left) for k in range(len(xs))]
        table = story.shuffled(dice, [MEASURE, OUTCOME], list(zip(xs, ys, strict=True)))
        tree = grow(table, task="regression", max_depth=1)
        if [side.weight for side in tree.children(tree.root)] == [n_left, n_right]:
            yield Given(table, tree)


def _regression_solution(tree: Tree) -> list[Piece]:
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
