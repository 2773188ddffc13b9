"""One row's way down a tree, in words and in arithmetic. A step is one level of the tree."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.core.measures import Floats, shares
from dtviz.core.node import Node, majority
from dtviz.core.outline import answer_text
from dtviz.core.rows import Rows
from dtviz.core.splits import LOST, Boundary
from dtviz.core.table import Dataset
from dtviz.core.tree import Tree
from dtviz.text import listing, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, percent
from dtviz.views.canvas.lettering import short, short_answer
from dtviz.views.formulas.latex import fraction, summed, text
from dtviz.views.formulas.working import Formula
from dtviz.views.web.markup import accent, phrase, sentences

MOST_WEIGHTS = 3


class Visit(NamedTuple):
    """A node, and how much of the row reaches it."""

    node: Node
    weight: float


class Journey:
    """The row at `index` of `asked`, which comes from `tree.data.questions`."""

    def __init__(self, tree: Tree, asked: Dataset, index: int = 0) -> None:
        self.tree, self._row = tree, Rows.of(asked.take(np.array([index])))
        has_no_id = asked.frame.index.tolist() == [0]  # as when it was given as a dict
        self.name = (
            "x" if has_no_id else short(written(asked.frame.index[index]), among=asked.frame.index)
        )
        self.cells = self._row.data.frame.astype(object).iloc[0].to_dict()
        self.visits = [Visit(node, rows.weight) for node, rows in tree.descend(self._row)]
        self.output = tree.outputs(self._row.data)[0]
        self.length = max(node.depth for node, _ in self.visits)

    def places(self, step: int) -> list[Visit]:
        """Where the row is after a step: one node or, once it has forked, several."""
        return [v for v in self.visits if v.node.depth == step or _rests(v.node, step)]

    def asking(self, step: int) -> list[Visit]:
        """The nodes whose questions are answered in a step."""
        return [v for v in self.visits if v.node.depth == step - 1 and not v.node.is_leaf]

    def forks_at(self, node: Node) -> bool:
        return bool(self._row.route(node.split)[0] == LOST)

    def states(self, step: int) -> dict[int, str]:
        """Light the way so far, and fade whatever the row can no longer reach."""
        here = [node for node, _ in self.places(step)]
        states = dict.fromkeys(self.tree.nodes, "faded")
        states |= {below.id: "" for node in here for below in self.tree.walk(node)}
        states |= {node.id: "path" for node, _ in self.visits if node.depth < step}
        return states | {node.id: "current path row" for node in here}

    def story(self, step: int) -> Markup:
        """What the row did in a step, then what comes next or what the tree answers."""
        after = self.verdict() if step >= self.length else self._ahead(step)
        return sentences(self._move(step), after)

    def account(self) -> Markup:
        """The whole way in a few sentences; a long one keeps its beginning and its end."""
        moves: list[object] = [self._move(step) for step in range(1, self.length + 1)]
        forked = [k for k in range(self.length) if len(self.places(k)) > 1]
        if forked:  # from here the picture tells it better
            moves[forked[0] :] = [phrase("predicting.each_part")]
        if len(moves) > 6:
            moves[3:-2] = ["…"]
        return sentences(*moves, self.verdict())

    def verdict(self) -> Markup:
        """The tree's answer, and where it comes from."""
        leaves = self.places(self.length)
        if len(leaves) == 1:
            leaf = leaves[0].node
            key = "predicting.leaf" if leaf.weight else "predicting.empty_leaf"
            return phrase(key, answer=accent(answer_text(self.tree, leaf)))
        if self.tree.data.is_regression:
            return phrase("predicting.mean", n=len(leaves), answer=accent(amount(self.output[0])))
        best = majority(self.output)
        answer, share = accent(written(self.tree.classes[best])), percent(self.output[best])
        return phrase("predicting.vote", n=len(leaves), answer=answer, share=share)

    def lines(self, step: int) -> list[Formula]:
        """The weights at the latest fork, if any; at the end, the sum over the leaves."""
        passed = [v for k in range(min(step, self.length)) for v in self.asking(k + 1)]
        forks = [visit for visit in passed if self.forks_at(visit.node)]
        lines, places = [self._weights(fork) for fork in forks[-1:]], self.places(step)
        if step >= self.length:
            note = say("predicting.sum" if len(places) > 1 else "predicting.at_leaf")
            return [*lines, Formula(self._total(places, self.output), note)]
        return lines or [
            Formula(self._total(places, places[0].node.value), say("predicting.so_far"))
        ]

    def _move(self, step: int) -> Markup:
        if step == 0:
            return phrase("predicting.start", row=self.name)
        if step > self.length:
            return phrase("predicting.arrived", row=self.name, n=self.length, steps=step)
        asking = self.asking(step)
        node, weight = next((v for v in asking if self.forks_at(v.node)), asking[0])
        names = [column.name for column in node.split.columns]
        values = (short(self.cells[c.name], among=c.levels) for c in node.split.columns)
        cells = listing(map("{} = {}".format, names, values), 5)
        if self.forks_at(node):
            if gaps := [name for name in names if pd.isna(self.cells[name])]:
                return phrase("predicting.missing", row=self.name, column=accent(listing(gaps, 3)))
            return phrase("predicting.unseen", row=self.name, cells=accent(cells))
        if isinstance(node.split, Boundary) and (
            total := node.split.total(self._row.data.values, 0)
        ):
            cells = say("oblique.cells_and_sum", cells=cells, total=total)
        if len(asking) > 1:
            return phrase("predicting.parts", row=self.name, n=len(asking))
        branch = short_answer(node.split, int(self._row.route(node.split)[0]))
        key = "predicting.takes" if len(self.places(step)) == 1 else "predicting.part_takes"
        return phrase(key, row=self.name, cells=cells, branch=accent(branch), w=amount(weight))

    def _ahead(self, step: int) -> Markup:
        if len(self.places(step)) > 1:
            return phrase("predicting.under_way", n=len(self.asking(step + 1)))
        subject = self.places(step)[0].node.split.subject
        return phrase("predicting.next", column=accent(subject))

    def _weights(self, fork: Visit) -> Formula:
        """w · r_v for each branch that takes a part of the row."""
        parent, before = fork
        assert parent.chosen
        known = parent.weight * parent.chosen.known_share
        terms = [
            f"w_{{{text(short_answer(parent.split, node.branch, 20))}}} = {amount(before)}"
            rf" \times {fraction(parent.shares[node.branch] * known, known)} = {amount(weight)}"
            for node, weight in self.visits
            if node.parent == parent.id
        ]
        shown = terms[:MOST_WEIGHTS] + [r"\cdots"] * (len(terms) > MOST_WEIGHTS)
        return Formula(r",\quad ".join(shown), say("predicting.weights"))

    def _total(self, leaves: list[Visit], output: Floats) -> str:
        """The winning class's probability, or the number, as a weighted sum over the leaves."""
        classes = self.tree.classes
        k = int(majority(output)) if classes else 0

        def term(leaf: Node, weight: float) -> str:
            source = leaf if leaf.weight else self.tree.parent(leaf) or leaf
            # A typed leaf may go against its rows, or have none.
            value = amount(leaf.value[k])
            if classes and np.allclose(shares(source.counts), leaf.value):
                value = fraction(source.counts[k], source.weight)
            value = f"({value})" if value.startswith("-") and len(leaves) > 1 else value
            return rf"{amount(weight)} \times {value}" if len(leaves) > 1 else value

        left = f"P({text(written(classes[k]))})" if classes else r"\hat{y}"
        sides = [left, summed([term(*visit) for visit in leaves]), amount(output[k])]
        return " = ".join(dict.fromkeys(sides))


def _rests(node: Node, step: int) -> bool:
    return node.is_leaf and node.depth < step
