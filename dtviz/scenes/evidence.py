"""What a node's record shows: where it is, why it asks what it asks, and its rows."""

from collections.abc import Sequence

from markupsafe import Markup

from dtviz.measures import NOISE
from dtviz.scenes.scene import Frame
from dtviz.scenes.sklearn_reasons import own_reason, row_count
from dtviz.text import say, together
from dtviz.text.numbers import amount, decimal
from dtviz.trees.criteria import ENTROPY, GINI
from dtviz.trees.forest import RandomColumns
from dtviz.trees.linear import Linear
from dtviz.trees.methods import C45, at_least_average
from dtviz.trees.node import Node, Stop
from dtviz.trees.outline import answer_text
from dtviz.trees.scan import Candidate
from dtviz.trees.splits import Threshold
from dtviz.trees.tree import Step, Tree
from dtviz.trees.weka.j48 import J48, LEAST_BRANCH, Search, is_too_light
from dtviz.views.diagram import Diagram
from dtviz.views.explain import step_lines
from dtviz.views.formula import fraction, text
from dtviz.views.lettering import short_condition
from dtviz.views.markup import accent, join, phrase, sentences, tag, titled
from dtviz.views.palette import display_order
from dtviz.views.states import States
from dtviz.views.tables import BESIDE, Bar, bars, clipped, fitting_columns, rows_table
from dtviz.views.working import SYMBOLS, Formula, entropy_sum, gini_sum, worked


def close_up(
    diagram: Diagram, node: Node, states: States | None = None, room: float = BESIDE
) -> Frame:
    """Everything about one node: what a click shows, and what a step of growing shows."""
    tree = diagram.tree
    lines = leaf_lines(tree, node) if node.is_leaf else step_lines(Step(tree, node), brief=True)
    return Frame(
        say=story(tree, node),
        main=diagram.panel(node),
        side=join([candidates(tree, node), rows_here(tree, node, room)]),
        math=worked([Formula(line.latex) for line in lines]),
        states=states or {},
    )


def story(tree: Tree, node: Node) -> Markup:
    """Which rows are here, and why they are split as they are, or not at all."""
    if reason := own_reason(tree, node, say(f"growing.score_{_ranking(tree, node)}")):
        return sentences(whereabouts(tree, node), reason)
    if not node.is_leaf:
        return sentences(whereabouts(tree, node), _choice(tree, node))
    least = amount(2 * (tree.recipe.min_leaf or LEAST_BRANCH))
    why = phrase(_why_a_leaf(tree, node), answer=accent(answer_text(tree, node)), least=least)
    return sentences(whereabouts(tree, node), why)


def whereabouts(tree: Tree, node: Node) -> Markup:
    """How many rows are here, and the last few conditions that they meet."""
    edges, most = tree.tightest(node), 2 if node.weight else 3
    last = [
        short_condition(tree.data, parent.split, child.branch, 72)
        for parent, child in edges[-most:]
    ]
    conditions = say("common.and").join(last)
    where = "root" if not edges else "node" if node.weight else "empty"
    where += "_deep" * (len(edges) > most)
    return phrase(f"growing.at_{where}", n=row_count(tree, node), conditions=conditions)


def candidates(tree: Tree, node: Node) -> Markup:
    """Each column's best split, ranked as the method ranks them."""
    if not node.candidates:
        return Markup()
    by, eligible = _ranking(tree, node), node.candidates
    is_j48 = tree.recipe.method == J48
    if is_j48:
        eligible = tuple(Search(tree.training).eligible(node.candidates))
    elif by == "ratio":
        eligible = tuple(at_least_average(node.candidates, NOISE * node.impurity))

    def bar(candidate: Candidate) -> Bar:
        value = {"ratio": candidate.gain_ratio, "gini": candidate.remainder}.get(by, candidate.gain)
        note = ""
        if candidate in node.candidates and candidate not in eligible:
            note = say("growing.below_average" if eligible else "weka.many_levels")
        elif len(node.best) > 1 and candidate in node.best:
            note = say("growing.tied")
        elif candidate is node.chosen and candidate.equal_cuts > 1:
            note = say("growing.equal_cuts", n=candidate.equal_cuts)
        split = candidate.split
        is_cut = isinstance(split, Threshold | Linear)
        subject = clipped(split.subject, tree.data.frame.columns)
        label = short_condition(tree.data, split, 0, 56) if is_cut else subject
        return Bar(label, value, decimal(value), candidate is node.chosen, note)

    ranked = [bar(candidate) for candidate in _ranked(node, eligible, by == "ratio")]
    return titled(say("weka.by_ratio" if is_j48 else f"growing.by_{by}"), bars(ranked))


def rows_here(tree: Tree, node: Node, room: float = BESIDE) -> Markup:
    """The node's rows, with the columns that matter most here, in `room` pixels."""
    if not node.weight:
        return Markup()
    asked = [] if node.is_leaf else list(node.split.columns)
    rivals = [c for candidate in _ranked(node, node.candidates) for c in candidate.split.columns]
    above = [c for parent, _ in reversed(tree.edges_to(node)) for c in parent.split.columns]
    wanted = dict.fromkeys(column.name for column in [*asked, *rivals, *above, *tree.data.columns])
    rows, lit = tree.rows_at(node), [column.name for column in asked]
    table = rows_table(rows, fitting_columns(rows, list(wanted), room), lit_columns=lit)
    return titled(say("growing.rows_here", n=len(rows)), table)


def leaf_lines(tree: Tree, node: Node) -> list[Formula]:
    """A node's impurity and, for regression, its mean."""
    criterion = tree.recipe.criterion
    if not node.weight:
        return [Formula("|D| = 0")]
    if tree.data.is_regression:
        mean = f"{fraction(node.value[0] * node.weight, node.weight)} = {amount(node.value[0])}"
        error = f"{fraction(node.cost, node.weight)} = {decimal(node.impurity)}"
        return [
            Formula(f"{text(say('growing.mean'))} = {mean}"),
            Formula(f"{SYMBOLS[criterion]}(D) = {error}"),
        ]
    counts = node.counts[display_order(tree.classes)]
    return [
        Formula(
            f"{SYMBOLS[criterion]}(D) = {(gini_sum if criterion is GINI else entropy_sum)(counts)}"
        )
    ]


def _why_a_leaf(tree: Tree, node: Node) -> str:
    """A leaf with no reason of its own hangs from a split that pre-pruning refused."""
    if tree.recipe.method == J48:
        if node.stop in (Stop.LIGHT, Stop.NO_CANDIDATE, Stop.MIN_LEAF):
            is_light = is_too_light(node.weight, tree.recipe.min_leaf)
            return "weka.stop_too_light" if is_light else "weka.stop_no_candidate"
        if node.stop is Stop.NO_WINNER and not Search(tree.training).eligible(node.candidates):
            return "weka.stop_no_average"
    return f"growing.stop_{node.stop or 'untried'}"


def _choice(tree: Tree, node: Node) -> Markup:
    assert node.chosen
    score, column = say(f"growing.score_{_ranking(tree, node)}"), accent(node.split.subject)
    others = [c.split.subject for c in node.best if c is not node.chosen]
    if node.raised:
        return phrase("weka.was_raised", column=column)
    if node.forced and node.chosen not in node.best and node.best:
        best = node.best[0].split
        name = best.condition(0) if best.columns == node.split.columns else best.subject
        return phrase("growing.forced", column=column, best=tag("b", name))
    if node.forced and others:
        return phrase("growing.forced_tie", column=column, tied=together(others), score=score)
    drawn = isinstance(tree.recipe.method.candidates, RandomColumns)
    if len(node.candidates) == 1 and tree.recipe.method == J48:
        return phrase("weka.only", column=column)
    if len(node.candidates) == 1:
        return phrase("growing.drawn_only" if drawn else "growing.only", column=column)
    if node.chosen.gain == 0:
        return phrase("growing.no_gain", column=column)
    if others:
        tied = together([node.split.subject, *others])
        key = "growing.drawn_tie" if drawn else "growing.tie"
        return phrase(key, column=column, tied=tied, score=score)
    return phrase("growing.drawn_best" if drawn else "growing.best", column=column, score=score)


def _ranking(tree: Tree, node: Node) -> str:
    """The score to show. The Gini index ranks columns only when none has missing values."""
    if tree.recipe.method in (C45, J48):
        return "ratio"
    if tree.recipe.criterion is GINI:
        return "gini" if all(c.known_share == 1 for c in node.candidates) else "gini_fall"
    return "gain" if tree.recipe.criterion is ENTROPY else "error"


def _ranked(node: Node, eligible: Sequence[Candidate], by_ratio: bool = False) -> list[Candidate]:
    """The best first, with ties in the table's order. A forced cut joins the list."""
    forced = [node.chosen] if node.chosen and node.chosen not in node.candidates else []
    rest = [candidate for candidate in (*node.candidates, *forced) if candidate not in node.best]
    rest.sort(
        key=lambda c: (c not in (*eligible, *forced), -(c.gain_ratio if by_ratio else c.gain))
    )
    return [*node.best, *rest]
