"""What `dt.build` shows. It holds state, so it is no scene, but it is made of the same frames."""

from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from dtviz.api.pruning import prune
from dtviz.core.node import Candidate, Node
from dtviz.core.rows import Rows
from dtviz.core.splits import Threshold
from dtviz.core.table import Dataset
from dtviz.core.tree import Step, Tree
from dtviz.data.columns import encode
from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.views.canvas.marks import share_bar
from dtviz.views.canvas.palette import by_look, display_order
from dtviz.views.formulas.explain import step_lines
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.accuracy import score_text
from dtviz.views.tree.cards import size_text
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import spotlight, with_states
from dtviz.views.web.markup import accent, join, phrase, sentences, tag, titled
from dtviz.views.web.tables import MOST_BARS, table
from dtviz.views.web.tabs import tabs
from dtviz.widgets.build.draft import Draft
from dtviz.widgets.scene import Frame
from dtviz.widgets.steppers.evidence import (
    candidates,
    close_up,
    leaf_lines,
    rows_here,
    rows_on_trial,
    whereabouts,
)


@dataclass(eq=False)
class Workbench:
    """Draws a draft, with the node that is selected and the split that is being considered."""

    draft: Draft
    validation: Dataset | None

    def frame(self, node: Node, trial: Candidate | None, hidden: bool, beside: bool) -> Frame:
        """`hidden` keeps back a leaf's scores until it is split, and the algorithm's totals."""
        tree = self.draft.tree
        diagram = Diagram(tree)
        frame = close_up(diagram, node, spotlight(tree, node))
        if trial:
            frame = self._considering(frame, node, trial, hidden)
        elif not node.is_leaf:
            frame = replace(frame, say=self._verdict(node))
        scores = join([self._scores(alone=hidden and not beside), self._cut_on_trial(node)])
        if not beside:
            return replace(frame, side=join([scores, frame.side]))
        mine = titled(self._heading("building.yours", tree), diagram.panel(node))
        sheets = {
            say(self._rivals[-1][0]): self._rival,
            say("building.evidence"): [scores, frame.side],
        }
        return replace(frame, main=mine, side=tabs(sheets))

    def _considering(self, frame: Frame, node: Node, trial: Candidate, hidden: bool) -> Frame:
        tree, tried = self.draft.tree, replace(node, chosen=trial, children=(node.id,))
        lines = leaf_lines(tree, node) if hidden else step_lines(Step(tree, tried), brief=True)
        ask = phrase("building.guess" if hidden else "building.choose")
        rows = rows_here(tree, replace(tried, candidates=(), best=()) if hidden else tried)
        listed = None if hidden else candidates(tree, tried)
        return replace(
            frame,
            say=sentences(whereabouts(tree, node), ask),
            side=join([self._preview(node, trial), listed, rows]),
            math=worked([Formula(line.latex) for line in lines]),
        )

    def _preview(self, node: Node, trial: Candidate) -> Markup:
        """How the rows whose value is known would divide."""
        tree, split = self.draft.tree, trial.split
        rows, order = tree.rows_at(node), display_order(tree.classes)
        groups, lines = rows.groups(split), []
        for branch, sums in enumerate(groups[:MOST_BARS]):
            cells: list[object]
            if tree.classes:
                parts = by_look(tree.classes, sums)
                counts = " : ".join(amount(sums[k]) for k in order[:6])
                cells = [share_bar(parts, width=90).svg(), counts + " …" * (len(order) > 6)]
            else:
                mean = amount(rows.mean + sums[1] / sums[0]) if sums[0] else ""
                cells = [size_text(tree, sums[0]), f"{say('growing.mean')} {mean}"]
            lines.append([split.answer(branch), *cells])
        title = say("building.preview", column=split.subject)
        return titled(title, table([], lines, more=len(groups) - len(lines)))

    def _verdict(self, node: Node) -> Markup:
        """How the learner's split compares with the one that the algorithm would make."""
        assert node.chosen
        asked = accent(_named(node.chosen))
        same = [c for c in node.best if c.split.columns == node.split.columns]
        if node.chosen in node.best or any(
            abs(c.gain - node.chosen.gain) <= node.noise for c in same
        ):
            verdict = phrase("building.agreed", column=asked)
        elif node.best:
            verdict = phrase("building.differs", column=asked, best=tag("b", _named(node.best[0])))
        else:
            verdict = phrase("building.would_stop", column=asked)
        advice = "building.finished" if self.draft.is_finished else "building.go_on"
        return sentences(verdict, phrase(advice))

    def _cut_on_trial(self, node: Node) -> Markup | None:
        """The validation rows at a node. Those whose answer a cut would change are lit, on top."""
        if (data := self.validation) is None or node.is_leaf:
            return None
        trees = {"uncut": self.draft.tree, "cut": self.draft.tree.cut([node.id])}
        here = trees["uncut"].rows_at(node, Rows.of(data))
        if not len(here):
            return titled(say("pruning.rows_here"), say("pruning.no_rows"))
        asked = data.frame.iloc[here.index]
        said = {name: encode(data.target, tree.predict(asked)) for name, tree in trees.items()}
        scores = {name: score_text(data, tree.score(data.frame)) for name, tree in trees.items()}
        return titled(say("building.cut_on_trial", **scores), rows_on_trial(here, said))

    def _scores(self, alone: bool) -> Markup:
        header = ["", say("pruning.leaves_header"), say("building.training")]
        header += [say("pruning.validation")] * (self.validation is not None)
        mine = self._line("building.yours", self.draft.tree)
        metric = "building.r2" if self.draft.tree.data.is_regression else "building.accuracy"
        lines = [mine] if alone else [mine, *(self._line(*rival) for rival in self._rivals)]
        return titled(say(metric), table(header, lines, lit_rows=[0]))

    def _line(self, name: str, tree: Tree) -> list[object]:
        tables = [tree.data.frame, *([] if self.validation is None else [self.validation.frame])]
        return [say(name), tree.n_leaves, *(score_text(tree.data, tree.score(t)) for t in tables)]

    def _heading(self, name: str, tree: Tree) -> str:
        title, n, *scores = self._line(name, tree)
        key = "building.on_training" if self.validation is None else "building.on_validation"
        return say(key, title=title, leaves=say("pruning.leaves", n=n), score=scores[-1])

    @cached_property
    def _rivals(self) -> list[tuple[str, Tree]]:
        """The algorithm's tree and, if there are rows to prune it on, what is left of it."""
        full = self.draft.algorithm
        rivals = [("building.algorithm", full)]
        if self.validation is not None:
            rivals.append(("building.pruned", prune(full, validation=self.validation.frame).tree))
        return rivals

    @cached_property
    def _rival(self) -> Markup:
        """The tree to beat, without the node ids that would make it answer to clicks."""
        name, tree = self._rivals[-1]
        picture = with_states(Diagram(tree).panel(), {}, keep_ids=False)
        return titled(self._heading(name, tree), picture)


def _named(candidate: Candidate) -> str:
    split = candidate.split
    return split.condition(0) if isinstance(split, Threshold) else split.subject
