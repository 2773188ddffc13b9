"""What a node's record shows: where it is, why it asks what it asks, and its rows."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import Floats
from dtviz.core.methods import gain
from dtviz.core.node import Candidate, Node
from dtviz.core.outline import answer_text
from dtviz.core.rows import Rows
from dtviz.core.splits import Boundary
from dtviz.core.table import Dataset
from dtviz.core.tree import Step, Tree
from dtviz.text import say, together
from dtviz.text.cells import written
from dtviz.text.numbers import amount, decimal
from dtviz.views.canvas.lettering import short_condition
from dtviz.views.canvas.palette import display_order
from dtviz.views.formulas.explain import step_lines
from dtviz.views.formulas.latex import fraction, text
from dtviz.views.formulas.working import Formula, impurity_sum, symbol, worked
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import States
from dtviz.views.web.markup import accent, join, phrase, sentences, tag, titled
from dtviz.views.web.tables import MOST_ROWS, Bar, bars, clipped, fitting_columns, rows_table
from dtviz.widgets.scene import Frame


def close_up(
    diagram: Diagram, node: Node, states: States | None = None, side: Markup | None = None
) -> Frame:
    """Everything about one node: what a click shows, and what a step of growing shows."""
    tree = diagram.tree
    lines = leaf_lines(tree, node) if node.is_leaf else step_lines(Step(tree, node), brief=True)
    return Frame(
        say=story(tree, node),
        main=diagram.panel(node),
        side=side or join([candidates(tree, node), rows_here(tree, node)]),
        math=worked([Formula(line.latex) for line in lines]),
        states=states or {},
    )


def story(tree: Tree, node: Node) -> Markup:
    """Which rows are here, and why they are split as they are, or not at all."""
    method, weight = tree.method, amount(node.weight)
    is_weighted = tree.data.weights is not None and node.weight and _is_whole(tree, node)
    where = [
        whereabouts(tree, node),
        *[phrase(method.key("growing.weighing"), weight=weight)] * bool(is_weighted),
    ]
    if node.is_leaf:  # with no reason, it hangs from a split that pre-pruning refused
        key = node.note or method.key(f"growing.stop_{node.stop or 'untried'}")
        return sentences(*where, phrase(key, answer=accent(answer_text(tree, node))))
    split, best = node.split, node.best[0].split if node.best else node.split
    others = [c.split.subject for c in node.best if c is not node.chosen]
    why = phrase(
        node.note or method.key(_reason_for_choice(node)),
        column=accent(split.subject),
        score=method.describe("largest", _rule(tree, node)),
        tied=together(others if node.forced else [split.subject, *others]) if others else "",
        best=tag("b", best.condition(0) if best.columns == split.columns else best.subject),
    )
    return sentences(*where, why)


def row_count(tree: Tree, node: Node) -> str:
    """How many whole rows a node holds. Weights are no count."""
    return amount(node.weight if tree.data.weights is None else len(tree.rows_at(node)))


def _is_whole(tree: Tree, node: Node) -> bool:
    """Whether a node holds no parts of rows. A typed tree has only its weights to tell by."""
    if not len(tree.training):
        return float(node.weight).is_integer()
    return bool((tree.rows_at(node).parts == 1).all())


def whereabouts(tree: Tree, node: Node) -> Markup:
    """How many rows are here, or what parts of rows weigh, and the last conditions they meet."""
    edges, most = tree.tightest(node), 2 if node.weight else 3
    last = [
        short_condition(tree.data, parent.split, child.branch, 72)
        for parent, child in edges[-most:]
    ]
    conditions = say("common.and").join(last)
    if edges and not _is_whole(tree, node):
        key = "growing.parts_deep" if len(edges) > most else "growing.parts"
        return phrase(key, weight=amount(node.weight), conditions=conditions)
    where = "root" if not edges else "node" if node.weight else "empty"
    where += "_deep" * (len(edges) > most)
    return phrase(f"growing.at_{where}", n=row_count(tree, node), conditions=conditions)


def candidates(tree: Tree, node: Node) -> Markup:
    """Each column's best split, ranked as the method ranks them."""
    if not node.candidates:
        return Markup()
    method, rule = tree.method, _rule(tree, node)
    eligible = method.shortlist(tree.bud(node))

    def bar(candidate: Candidate) -> Bar:
        value = candidate.remainder if rule == "index" else method.score(candidate)
        note = ""
        if candidate in node.candidates and candidate not in eligible:
            note = say("growing.below_average" if eligible else method.key("growing.not_listed"))
        elif len(node.best) > 1 and candidate in node.best:
            note = say("growing.tied")
        elif candidate is node.chosen and candidate.equal_cuts > 1:
            note = say("growing.equal_cuts", n=candidate.equal_cuts)
        split = candidate.split
        is_cut = isinstance(split, Boundary)
        subject = clipped(split.subject, tree.data.frame.columns)
        label = short_condition(tree.data, split, 0, 56) if is_cut else subject
        return Bar(label, value, decimal(value), candidate is node.chosen, note, key=split.subject)

    ranked = [bar(candidate) for candidate in _ranked(node, eligible, method.score)]
    return titled(method.describe("by", rule), bars(ranked))


def rows_here(tree: Tree, node: Node) -> Markup:
    """The node's rows, with the columns that matter most here."""
    if not node.weight:
        return Markup()
    asked = [] if node.is_leaf else list(node.split.columns)
    rivals = [c for candidate in _ranked(node, node.candidates) for c in candidate.split.columns]
    above = [c for parent, _ in reversed(tree.edges_to(node)) for c in parent.split.columns]
    wanted = dict.fromkeys(column.name for column in [*asked, *rivals, *above, *tree.data.columns])
    rows, lit = tree.rows_at(node), [column.name for column in asked]
    table = rows_table(rows, fitting_columns(rows, list(wanted)), lit_columns=lit)
    return titled(say("growing.rows_here", n=len(rows)), table)


def rows_on_trial(here: Rows, guesses: Mapping[str, Floats], most_in_order: int = 0) -> Markup:
    """Held-out rows, with two trees' guesses. Those on which they differ are lit, and come first.

    A list of up to `most_in_order` rows keeps its own order.
    """
    changed = np.not_equal(*guesses.values())
    is_short = len(here) <= most_in_order
    order = np.arange(len(here)) if is_short else np.argsort(~changed, kind="stable")
    rows, shown = Rows(here.data, here.index[order], here.weights[order]), order[:MOST_ROWS]
    extra = {
        say(f"pruning.says_{name}"): [_marked(here.data, said[k], here.y[k]) for k in shown]
        for name, said in guesses.items()
    }
    return rows_table(rows, [], lit_rows=np.flatnonzero(changed[shown]).tolist(), extra=extra)


def leaf_lines(tree: Tree, node: Node, name: str = "D") -> list[Formula]:
    """A node's impurity and, for regression, its mean."""
    criterion = tree.method.criterion
    if not node.weight:
        return [Formula("|D| = 0")]
    order = display_order(tree.classes) or None
    impurity = Formula(
        f"{symbol(criterion.symbol)}({name}) = {impurity_sum(criterion, node.counts, order)}"
    )
    if tree.classes:
        return [impurity]
    if rule := tree.method.words.get("value"):
        return [Formula(f"{text(say(rule))} = {amount(node.value[0])}"), impurity]
    mean = tree.rows_at(node).mean
    total = fraction(mean * node.weight, node.weight)
    return [Formula(f"{text(say('growing.mean'))} = {total} = {amount(mean)}"), impurity]


def _marked(data: Dataset, guess: float, truth: float) -> Markup:
    if data.is_regression:
        return join([amount(guess)])
    sign, role = ("✓", "dt-good") if guess == truth else ("✗", "dt-bad")
    return join([written(data.target.decode(guess)), " ", tag("b", sign, class_=role)])


def _reason_for_choice(node: Node) -> str:
    assert node.chosen
    is_tied = any(candidate is not node.chosen for candidate in node.best)
    if node.forced and node.chosen not in node.best:
        return "growing.forced" if node.best else "growing.forced_alone"
    if node.forced and is_tied:
        return "growing.forced_tie"
    if len(node.candidates) == 1:
        return "growing.only"
    if node.chosen.gain == 0 and not any(candidate.gain for candidate in node.candidates):
        return "growing.no_gain"
    return "growing.tie" if is_tied else "growing.best"


def _rule(tree: Tree, node: Node) -> str:
    """The score to show. The Gini index ranks columns only when none has missing values."""
    method = tree.method
    has_index = method.score is gain and method.criterion.index_symbol
    return (
        "index" if has_index and all(c.known_share == 1 for c in node.candidates) else method.rule
    )


def _ranked(
    node: Node, eligible: Sequence[Candidate], score: Callable[[Candidate], float] = gain
) -> list[Candidate]:
    """The best first, with ties in the table's order. A forced cut joins the list."""
    forced = [node.chosen] if node.chosen and node.chosen not in node.candidates else []
    rest = [candidate for candidate in (*node.candidates, *forced) if candidate not in node.best]
    rest.sort(key=lambda c: (c not in (*eligible, *forced), -score(c)))
    return [*node.best, *rest]
