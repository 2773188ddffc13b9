"""Step through error-based pruning, one verdict at a time."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from dtviz.core.node import Node
from dtviz.core.outline import answer_text
from dtviz.core.tree import Tree
from dtviz.peers.weka.estimate import Tally, estimated_errors
from dtviz.peers.weka.pruning_formulas import estimate_lines, verdict_lines
from dtviz.peers.weka.record import ErrorPruning, Outcome, Verdict
from dtviz.text import say
from dtviz.text.numbers import amount, decimal, exact
from dtviz.views.formulas.working import worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import NODE_ID, cut_states, with_spotlight
from dtviz.views.web.markup import accent, join, phrase, sentences, titled
from dtviz.views.web.tables import MOST_BARS, Bar, bars, table
from dtviz.widgets.scene import Frame, Scene, stepper
from dtviz.widgets.steppers import stepper_of
from dtviz.widgets.steppers.evidence import close_up


@stepper_of.register
def verdicts(record: ErrorPruning) -> Scene:
    """Step 0 is the full tree; step k is `record.steps[k - 1]`."""
    court = _Verdicts(record)
    is_fixed = len(court.starts) == 1 and court.diagram(0).pages.is_whole
    glance = court.glance if is_fixed else None
    return Scene([stepper(len(record.steps))], court.draw, court.inspect, glance)


class _Verdicts:
    """A raising moves nodes, so the tree is drawn afresh after each: a new *stage*."""

    def __init__(self, record: ErrorPruning) -> None:
        self.record, self.steps = record, record.steps
        self.starts = [0, *(s.number + 1 for s in self.steps if s.outcome is Outcome.RAISED)]
        self.cut_at = {s.id: s.number + 1 for s in self.steps if s.outcome is Outcome.LEAF}
        self.stride = max(record.full.nodes) + 1
        self.diagram = lru_cache(8)(
            lambda stage: Diagram(record.after(self.starts[stage]), faces=["leaf"])
        )

    def glance(self, step: int) -> Frame:
        if not step:
            return Frame(self._opening())
        verdict, diagram = self.steps[step - 1], self.diagram(self._stage(step))
        tree, node = diagram.tree, diagram.tree.nodes[verdict.id]
        states = cut_states(diagram, node, self.cut_at, step)
        if verdict.outcome is Outcome.RAISED:  # what goes fades, and the branch that rises is lit
            rising = tree.children(node)[verdict.heaviest]
            going = [n.id for n in tree.walk(node, lambda n: n is rising) if n is not rising]
            states |= {
                id: states.get(id, "") + " faded" for id in going if states.get(id) != "gone"
            }
            node = rising
        return Frame(self._sentence(verdict, tree), states=with_spotlight(states, tree, [node]))

    def draw(self, step: int) -> Frame:
        stage = self._stage(step)
        diagram, tree = self.diagram(stage), self.diagram(stage).tree
        if step:
            verdict = self.steps[step - 1]
            focus, lines = tree.nodes[verdict.id], verdict_lines(verdict, brief=True)
            details = self._arrivals if verdict.outcome is Outcome.RAISED else self._branches
            side = join([_options(verdict), details(verdict, tree)])
        else:
            leaves = [node for node in tree.walk() if node.is_leaf and node.weight]
            first = Tally(leaves[0].weight, leaves[0].errors)
            focus, lines = None, estimate_lines(first, self.record.confidence)
            side = self._charges(leaves, tree)
        frame = replace(self.glance(step), main=diagram.panel(focus), side=side, math=worked(lines))
        return self._numbered(frame, stage)

    def inspect(self, number: int) -> Frame:
        stage, id = divmod(number, self.stride)
        diagram = self.diagram(stage)
        return self._numbered(close_up(diagram, diagram.tree.nodes[id]), stage)

    def _stage(self, step: int) -> int:
        return bisect_right(self.starts, max(step - 1, 0)) - 1

    def _numbered(self, frame: Frame, stage: int) -> Frame:
        """Each stage's nodes get numbers of their own, so that a click says which tree it means."""
        shift = stage * self.stride
        main = NODE_ID.sub(lambda found: f'data-node="{int(found[1]) + shift}"', frame.main)
        states = {id + shift: state for id, state in frame.states.items()}
        return replace(frame, main=Markup(main), states=states)

    def _opening(self) -> Markup:
        full = self.record.full
        errors = sum(node.errors for node in full.nodes.values() if node.is_leaf)
        return phrase(
            "weka.start",
            leaves=full.n_leaves,
            errors=amount(round(errors, 1)),
            estimate=accent(decimal(self.record.estimate(full), 1)),
            confidence=exact(self.record.confidence),
        )

    def _sentence(self, verdict: Verdict, tree: Tree) -> Markup:
        node = tree.nodes[verdict.id]
        question = say("tree.question", subject=node.split.subject)
        values = {"question": accent(question), "answer": answer_text(tree, node)}
        if verdict.outcome is Outcome.RAISED:
            rising = tree.children(node)[verdict.heaviest]
            values["question"] = question
            values["rising"] = accent(say("tree.question", subject=rising.split.subject))
        return sentences(
            verdict.again and phrase("weka.again"),
            phrase(
                f"weka.{verdict.outcome}",
                **values,
                leaf=decimal(verdict.as_leaf),
                subtree=decimal(verdict.as_subtree),
                branch=decimal(verdict.as_branch),
            ),
        )

    def _charges(self, leaves: list[Node], tree: Tree) -> Markup:
        rows = [
            [_leading_to(tree, leaf), *self._figures(Tally(leaf.weight, leaf.errors))]
            for leaf in leaves[:MOST_BARS]
        ]
        header = [say("weka.leaf_header"), *_FIGURES]
        return titled(say("weka.charges"), table(header, rows, [0], more=len(leaves) - len(rows)))

    def _branches(self, verdict: Verdict, tree: Tree) -> Markup:
        children = [child for child in tree.children(tree.nodes[verdict.id]) if child.weight]
        shown = sorted(children, key=lambda c: (c.branch != verdict.heaviest, -c.weight))
        rows = [
            [verdict.split.answer(c.branch), amount(c.weight), decimal(verdict.branches[c.branch])]
            for c in shown[:MOST_BARS]
        ]
        header = [say(f"weka.{name}_header") for name in ("branch", "rows", "estimate")]
        return titled(say("weka.branches"), table(header, rows, more=len(shown) - len(rows)))

    def _arrivals(self, verdict: Verdict, tree: Tree) -> Markup:
        rows = []
        for leaf in verdict.arrivals:
            pairs = zip(self._figures(leaf.before), self._figures(leaf.after), strict=True)
            changes = [old if old == new else f"{old} → {new}" for old, new in pairs]
            rows.append([_leading_to(tree, tree.nodes[leaf.id]), *changes])
        header, more = [say("weka.leaf_header"), *_FIGURES], verdict.more_arrivals
        return titled(say("weka.arrivals"), table(header, rows, more=more))

    def _figures(self, tally: Tally) -> list[str]:
        charged = estimated_errors(*tally, self.record.confidence)
        return [amount(round(figure, 2)) for figure in (*tally, charged)]


_FIGURES = ("N", "e", "U")


def _options(verdict: Verdict) -> Markup:
    estimates = {
        Outcome.LEAF: verdict.as_leaf,
        Outcome.KEPT: verdict.as_subtree,
        Outcome.RAISED: verdict.as_branch,
    }
    options = [
        Bar(say(f"weka.option_{outcome}"), value, decimal(value), outcome is verdict.outcome)
        for outcome, value in estimates.items()
    ]
    return titled(say("weka.options"), bars(options))


def _leading_to(tree: Tree, node: Node) -> str:
    parent = tree.parent(node)
    return parent.split.condition(node.branch) if parent else ""
