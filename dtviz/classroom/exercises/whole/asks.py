"""The parts that several whole problems ask: a leaf's label, a tree's accuracy, the best score."""

from collections.abc import Iterable, Mapping

import numpy as np

from dtviz.classroom.exercises.paper.drafts import Piece, row_ids
from dtviz.classroom.exercises.paper.pruning import accuracy_slips
from dtviz.classroom.exercises.whole.script import Ask
from dtviz.classroom.exercises.whole.so_far import SoFar
from dtviz.core.measures import NOISE, Floats
from dtviz.core.node import Node, majority
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.text import listing, say, together
from dtviz.text.cells import written
from dtviz.text.numbers import decimal
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.latex import fraction, text
from dtviz.views.formulas.working import Formula


def classes(tree: Tree) -> list[str]:
    return [written(tree.classes[k]) for k in display_order(tree.classes)]


def commonest(tree: Tree, counts: Floats) -> list[str]:
    """The classes that tie for most, the tree's own choice first."""
    return [written(tree.classes[k]) for k in np.flatnonzero(counts >= counts.max() - NOISE)]


def label(so_far: SoFar, node: Node, validation: Dataset) -> Ask:
    """The class that a node predicts as a leaf, in a problem that also has validation rows."""
    tree, name = so_far.full, so_far.name(node)
    right, here = commonest(tree, node.value), tree.rows_at(node, Rows.of(validation))
    options: dict[str, str | None] = dict.fromkeys(classes(tree), wrong_label(node))
    if len(here) and len(theirs := commonest(tree, here.sums())) == 1:
        options[theirs[0]] = "label_from_validation"
    return Ask(
        f"{name}-label",
        say("exercises_whole.which_label", node=name),
        right,
        say("exercises_whole.how_to_label"),
        lambda: [rows_here(so_far, node), why_label(so_far, node)],
        options=options,
    )


def wrong_label(node: Node) -> str:
    return "minority" if node.weight else "empty_label"


def why_label(so_far: SoFar, node: Node) -> str:
    right = commonest(so_far.full, node.value)
    blanks = {"node": so_far.name(node), "label": quoted(right)}
    if not node.weight:
        return say("exercises_whole.label_of_parent", n=len(right), **blanks)
    return say("exercises_whole.label_of_most", n=len(right), **blanks)


def rows_here(so_far: SoFar, node: Node) -> str:
    """The training rows of a node, counted by class."""
    tree, name = so_far.full, so_far.name(node)
    if not node.weight:
        return say("exercises_whole.no_rows_here", node=name)
    counts = [(round(node.counts[k]), tree.classes[k]) for k in display_order(tree.classes)]
    tally = listing(say("exercises.tally", n=n, name=written(label)) for n, label in counts)
    return say("exercises_whole.rows_here", node=name, tally=tally)


def are_right(so_far: SoFar, rows: Dataset) -> np.ndarray:
    return majority(so_far.tree.outputs(rows)) == rows.y


def accuracy(
    id: str, ask: str, so_far: SoFar, rows: Dataset, is_aid: bool = False, **slips: float
) -> Ask:
    """The share of some rows that the student's tree gets right."""
    right = are_right(so_far, rows)
    share = float(right.mean())
    if rows is not so_far.full.data:
        slips["training_accuracy"] = float(are_right(so_far, so_far.full.data).mean())

    def working() -> list[Piece]:
        result = f"{fraction(right.sum(), len(rows))} = {decimal(share)}"
        return [
            say("exercises_whole.rows_wrong", rows=row_ids(rows.frame, ~right)),
            [Formula(f"{text(say('working.accuracy'))} = {result}")],
        ]

    hint, slips = say("exercises_whole.how_to_score"), slips | accuracy_slips(share, len(rows))
    return Ask(id, ask, [share], hint, working, slips, is_aid=is_aid)


def leads_clearly(scores: Iterable[float], lead: float) -> bool:
    """Whether each score ties with the highest, or is too far behind for rounding to matter."""
    gaps = np.array(list(scores))
    gaps = gaps.max() - gaps
    return bool(((gaps < 100 * NOISE) | (gaps >= lead)).all())


def score_list(scores: Mapping[str, float]) -> str:
    entries = (say("exercises_whole.score", name=k, score=decimal(x)) for k, x in scores.items())
    return listing(entries, len(scores))


def quoted(names: Iterable[str]) -> str:
    return together([say("exercises_whole.quoted", name=name) for name in names], most=30)
