"""The arithmetic of one round of boosting."""

from functools import singledispatch

import numpy as np

from dtviz.core.measures import NOISE, Floats, Ints
from dtviz.core.node import Node
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.models.boosting.adaboost import Vote
from dtviz.models.boosting.gradient import Correction
from dtviz.models.boosting.losses import Logistic, sigmoid
from dtviz.text import listing, say
from dtviz.text.cells import written
from dtviz.text.numbers import amount, decimal, exact
from dtviz.views.canvas.lettering import short, short_condition
from dtviz.views.formulas.latex import MOST_TERMS, addend, fraction, summed, text
from dtviz.views.formulas.working import Formula

MOST_ROWS = 3
"""The rows whose residual and update are written out."""


def vote_lines(step: Vote) -> list[Formula]:
    """Li Hang's e, α and Z, then the new weights. Rows that fare alike share a line."""
    lines = [
        Formula(error_sum(step), say("rounds.note_error")),
        Formula(alpha_sum(step), say("rounds.note_alpha" if step.error else "rounds.note_alone")),
    ]
    if not step.error:
        return lines
    e, alpha = amount(step.error), amount(step.alpha)
    up, down = np.exp([step.alpha, -step.alpha])
    z = step.error * up + (1 - step.error) * down
    both = rf"{e} \times \exp({alpha}) + (1 - {e}) \times \exp(-{alpha})"
    lines.append(Formula(f"Z_{{{step.number}}} = {both} = {amount(z)}", say("rounds.note_z")))
    old, new = step.weights.to_numpy(), step.next_weights.to_numpy()
    for chosen, sign, key in (
        (step.wrong, "", "rounds.note_wrong"),
        (~step.wrong, "-", "rounds.note_right"),
    ):
        groups = _alike(old, np.flatnonzero(chosen))
        for rows in groups[:MOST_ROWS]:
            top = rf"{amount(old[rows[0]])} \times \exp({sign}{alpha})"
            latex = rf"w = \frac{{{top}}}{{{amount(z)}}} = {amount(new[rows[0]])}"
            ids = listing(map(_id, step.tree.data.frame.index[rows]), most=7)
            lines.append(Formula(latex, say(key, n=len(rows), rows=ids)))
        lines += _rest(sum(map(len, groups[MOST_ROWS:])), "rounds.more_rows")
    return lines


def error_sum(step: Vote) -> str:
    """The wrong rows' weights, from the heaviest."""
    weights, counts = np.unique(
        _rounded(step.tree.training.weights[step.wrong]), return_counts=True
    )
    terms = [
        rf"{n} \times {amount(weight)}" if n > 1 else amount(weight)
        for k, (weight, n) in enumerate(zip(weights[::-1], counts[::-1], strict=True))
        if k < MOST_TERMS or k == len(weights) - 1
    ]
    if len(terms) > MOST_ROWS:
        terms[2:-1] = [r"\cdots"]
    sides = [f"e_{{{step.number}}}", " + ".join(terms) or "0", amount(step.error)]
    return " = ".join(dict.fromkeys(sides))


def alpha_sum(step: Vote) -> str:
    name, e = rf"\alpha_{{{step.number}}}", amount(step.error)
    if not step.error:
        return f"{name} =  {amount(step.alpha)}"
    latex = rf"\frac{{1}}{{2}}\ln\frac{{1 - {e}}}{{{e}}}"
    if (n_classes := len(step.tree.data.classes_seen)) > 2:
        latex += rf" + \frac{{1}}{{2}}\ln\left({n_classes} - 1\right)"
    if step.rate != 1:
        latex = rf"{step.rate:g} \times \left({latex}\right)"
    return f"{name} = {latex} = {amount(step.alpha)}"


def correction_lines(step: Correction) -> list[Formula]:
    """A few rows' residuals, any second-order gains, the leaves, and those rows' new scores."""
    tree, data = step.tree, step.training.data
    rows = np.unique(np.linspace(0, len(data) - 1, MOST_ROWS).round().astype(int))
    splits = [] if step.penalty is None else [made.node for made in tree.steps]
    leaves = [node for node in tree.walk() if node.is_leaf and node.weight]
    outputs = tree.outputs(data.take(rows))[:, 0]
    return [
        *([Formula(text(step.remark))] if step.remark else []),
        *(
            Formula(residual_sum(step, k), say("rounds.note_residual", row=row_id(data, k)))
            for k in rows
        ),
        *(line for node in splits[:MOST_ROWS] for line in _gain_lines(step, node)),
        *_rest(len(splits[MOST_ROWS:]), "rounds.more_splits"),
        *(Formula(leaf_sum(step, leaf), _where(step, leaf)) for leaf in leaves[:MOST_TERMS]),
        *_rest(len(leaves[MOST_TERMS:]), "rounds.more_leaves"),
        *(_update(step, k, output) for k, output in zip(rows, outputs, strict=True)),
    ]


@singledispatch
def residual_sum(step: Correction, row: int) -> str:
    """y − f or, for two classes, y − p with y = 1 for the positive one. Either is −g."""
    f, y, r = step.before[row], step.training.y[row], step.slopes[0][row]
    name, residual = "r" if step.penalty is None else "-g", amount(r)
    if not isinstance(step.loss, Logistic):
        taken = f"({beside(f, r)})" if f < 0 else beside(f, r)
        return f"{name} = y - f = {beside(y, r)} - {taken} = {residual}"
    p = amount(float(sigmoid(f)))
    chance = rf"p = \frac{{1}}{{1 + \exp({amount(-f)})}} = {p}"
    return rf"{chance},\quad {name} = y - p = {int(y == step.loss.positive)} - {p} = {residual}"


def leaf_totals(step: Correction, leaf: Node) -> tuple[float, float, float]:
    """G, H and the leaf's value. Residuals that cancel but for rounding give 0."""
    (g, h), rows = step.totals(leaf), step.tree.rows_at(leaf)
    size = abs(step.slopes[0][rows.index]) @ (rows.parts * step.training.weights[rows.index])
    return (0, h, 0) if abs(g) <= NOISE * size else (g, h, leaf.value[0])


@singledispatch
def leaf_sum(step: Correction, leaf: Node) -> str:
    """What a leaf adds, before the rate."""
    (g, h, value), rows = leaf_totals(step, leaf), step.tree.rows_at(leaf)
    residuals = step.slopes[0][rows.index]
    if step.penalty is not None:
        rule = r"-\frac{G}{H + \lambda}"
        filled = rf"-\frac{{{amount(g)}}}{{{amount(h)} + {amount(step.penalty)}}}"
    elif isinstance(step.loss, Logistic):
        rule, filled = r"\frac{\Sigma r}{\Sigma p(1 - p)}", fraction(-g, h)
    else:
        rule, filled = r"\frac{\Sigma r}{n}", fraction(-g, h)
        if 1 < len(rows) <= 6 and (rows.weights == 1).all():
            filled = rf"\frac{{{summed([addend(r) for r in residuals])}}}{{{len(rows)}}}"
    return f"c = {rule} = {filled} = {amount(value)}"


def _gain_lines(step: Correction, node: Node) -> list[Formula]:
    """As in the XGBoost library, with no factor ½. Only rows whose value is known count."""
    assert node.chosen and step.penalty is not None
    rows: Rows = step.tree.rows_at(node)
    h, pull, _ = rows.groups(node.split).T
    g, penalty = np.append(-pull, -pull.sum()), amount(step.penalty)
    g[abs(g) <= NOISE * abs(rows.y) @ rows.weights] = 0
    left, right, whole = (
        rf"\frac{{{_squared(top)}}}{{{amount(bottom)} + {penalty}}}"
        for top, bottom in zip(g, [*h, h.sum()], strict=True)
    )
    sums = r",\quad ".join(
        rf"G_{side} = {amount(g[k])},\quad H_{side} = {amount(h[k])}" for k, side in enumerate("LR")
    )
    gain = decimal(node.chosen.gain * node.weight)
    key = "rounds.note_split" if node.chosen.known_share == 1 else "rounds.note_split_known"
    return [
        Formula(sums, say(key, condition=short_condition(rows.data, node.split, 0, 40))),
        Formula(rf"\text{{Gain}} = {left} + {right} - {whole} = {gain}", say("rounds.note_gain")),
    ]


def _squared(value: float) -> str:
    """A sign or a power of ten needs brackets."""
    figure = amount(value)
    return f"{figure}^2" if figure.replace(".", "").isdecimal() else f"({figure})^2"


def _update(step: Correction, row: int, output: float) -> Formula:
    before, note = step.before[row], say("rounds.note_update", row=row_id(step.tree.data, row))
    change = step.rate * output
    added = rf"{beside(before, change)} + {step.rate:g} \times {addend(output)}"
    return Formula(f"f_{{{step.number}}} = {added} = {beside(before + change, change)}", note)


def beside(value: float, change: float) -> str:
    """An amount, with the places that a small change in it needs.

    >>> beside(151.237, 25), beside(151.237, 0.02)
    ('151.2', '151.237')
    """
    return exact(round(value, 3)) if 0 < abs(change) < 1 and abs(value) >= 100 else amount(value)


def row_id(data: Dataset, row: int) -> str:
    return _id(data.frame.index[row])


def _id(label: object) -> str:
    return short(written(label), 16)


def _where(step: Correction, leaf: Node) -> str:
    data, edges = step.tree.data, step.tree.tightest(leaf)
    conditions = (short_condition(data, above.split, node.branch, 40) for above, node in edges)
    return say("common.and").join(conditions) or say("rounds.note_only_leaf")


def _rounded(weights: Floats) -> Floats:
    """Weights that differ only by rounding error become equal."""
    digits, powers = np.frexp(weights)
    return np.ldexp(digits.round(10), powers)


def _alike(weights: Floats, rows: Ints) -> list[Ints]:
    """Some rows in groups of equal weight, from the heaviest."""
    rounded = _rounded(weights[rows])
    order = np.argsort(-rounded, kind="stable")
    return np.split(rows[order], np.flatnonzero(np.diff(rounded[order])) + 1)


def _rest(n: int, key: str) -> list[Formula]:
    return [Formula(r"\vdots", say(key, n=n))] if n else []
