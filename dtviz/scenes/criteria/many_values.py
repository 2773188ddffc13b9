"""A column that means nothing, and how its number of values fools information gain."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.api.growing import grow
from dtviz.api.scores import Partition, partition
from dtviz.core.criteria import ENTROPY
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.text.numbers import decimal, percent
from dtviz.views.canvas.marks import icon, mark_rows, one_each
from dtviz.views.canvas.palette import INK, LINE, SOFT, by_look, look
from dtviz.views.canvas.shapes import Box, Drawing, Shape
from dtviz.views.formulas.working import Formula, Working, worked
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.web.markup import accent, half, phrase, tag, titled
from dtviz.widgets.scene import Control, Frame, Scene, slider, toggle
from dtviz.widgets.steppers.evidence import candidates

VALUES = range(2, 101)
WEAK = {"breakfast": 0.62, "coffee": 0.56, "front_row": 0.6, "early": 0.58}
"""How often each weak column agrees with the exam result."""

NEW_ROWS = 1000


def students(values: int, rows: int = 50, seed: int = 0) -> pd.DataFrame:
    """An invented class. Half studied, and that foretells the exam for exactly four in five.

    Lockers are drawn by lot, by the same lot whatever their number.
    """
    random, row = np.random.default_rng(seed), np.arange(rows)
    studied = row < rows // 2
    passed = studied ^ (row % 5 == 4)
    lot = random.random(rows)
    facts = {"studied": studied}
    for name, agreement in WEAK.items():
        facts[name] = passed ^ (random.permutation(rows) >= round(agreement * rows))
    yes, no = say("many_values.yes"), say("many_values.no")
    columns = {
        **{name: np.where(fact, yes, no) for name, fact in facts.items()},
        "locker": (1 + lot * values).astype(int).astype(str),
        "passed": np.where(passed, yes, no),
    }
    return pd.DataFrame({say(f"many_values.{name}"): cells for name, cells in columns.items()})


def useless_column() -> Scene:
    """The gain and the gain ratio of a random column of 50 rows, as its values multiply."""
    studied, locker, passed = (say(f"many_values.{n}") for n in ("studied", "locker", "passed"))
    useful = partition(students(2), passed, studied)
    useless = {k: partition(students(k), passed, locker) for k in VALUES}
    gains = _chart([p.gain for p in useless.values()], useful.gain)
    ratios = _chart([p.gain_ratio for p in useless.values()], useful.gain_ratio)

    def draw(values: int) -> Frame:
        here = useless[values]
        work = Working(here, ENTROPY)
        plots = [
            titled(
                phrase(title, value=accent(decimal(y))),
                chart.svg(chart.rule(values), *chart.dot(values, y)),
            )
            for title, chart, y in (
                ("many_values.gain", gains, here.gain),
                ("many_values.ratio", ratios, here.gain_ratio),
            )
        ]
        key = "many_values.fooled" if here.gain > useful.gain else "many_values.not_fooled"
        return Frame(
            say=phrase(key, n=values, column=accent(locker), gain=decimal(here.gain)),
            main=tag("div", map(half, plots), class_="dt-row"),
            more=_branches(here, width=660, lines=2),
            math=worked([Formula(work.gain().latex), Formula(work.gain_ratio().latex)]),
        )

    return Scene([_lockers(start=8)], draw)


def id3_beside_c45() -> Scene:
    """The first question of ID3 and of C4.5 on those 50 rows, and how each does on new rows."""

    def draw(values: int, weak: bool) -> Frame:
        left_out = [] if weak else [say(f"many_values.{name}") for name in WEAK]
        table = students(values).drop(columns=left_out)
        new = students(values, NEW_ROWS, seed=1)
        id3, c45 = (grow(table, method=method, max_depth=1) for method in ("id3", "c4.5"))
        gains = [candidate.gain for candidate in c45.root.candidates]
        average = rf"\frac{{{' + '.join(map(decimal, gains))}}}{{{len(gains)}}}"
        line = Formula(f"{average} = {decimal(float(np.mean(gains)))}", say("many_values.average"))
        return Frame(
            say=_verdict(id3, c45),
            main=tag(
                "div",
                [_first_question(tree, new) for tree in (id3, c45)],
                class_="dt-row",
                style="min-height:332px",
            ),
            math=worked([line]),
        )

    return Scene([_lockers(start=30), toggle("weak", say("many_values.weak"), start=True)], draw)


def _lockers(start: int) -> Control:
    few = [*range(2, 20), *range(20, 101, 5)]
    return slider("values", say("many_values.lockers"), VALUES, start, few=few)


def _verdict(id3: Tree, c45: Tree) -> Markup:
    first, second = id3.root.split.subject, c45.root.split.subject
    if first != second:
        return phrase("many_values.differ", id3=accent(first), c45=accent(second))
    fooled = first == say("many_values.locker")
    return phrase(f"many_values.both_{'wrong' if fooled else 'right'}", column=accent(first))


def _first_question(tree: Tree, new: pd.DataFrame) -> Markup:
    method, split = tree.method.title, tree.root.split
    heading = phrase("many_values.asks", method=tag("b", method), column=accent(split.subject))
    scores = phrase(
        "many_values.right",
        old=percent(tree.score(tree.data.frame)),
        new=tag("b", percent(tree.score(new))),
        n=len(new),
    )
    panel = titled(
        "",
        tag("div", heading, style="font-size:17px"),
        _branches(Partition.of(tree.training, split), width=320, lines=4),
        tag("div", scores, style="margin-bottom:8px"),
        candidates(tree, tree.root),
    )
    return half(panel)


def _chart(useless: list[float], useful: float) -> Chart:
    def paint(axes: Axes) -> None:
        axes.plot(VALUES, useless, color=SOFT, linewidth=1.6)
        axes.axhline(useful, color=INK, linewidth=1.6)
        axes.text(97, useful + 0.03, f"{say('many_values.studied')} {decimal(useful)}", ha="right")
        top = max(useless[-20:])
        axes.text(97, top + 0.03, say("many_values.locker"), ha="right", color=SOFT)
        axes.set(xlim=(0, 102), ylim=(0, 1), xlabel=say("many_values.lockers"))
        axes.set_xticks([2, 25, 50, 75, 100])

    return Chart(paint, width=360, height=250, margins=(38, 12, 14, 44))


def _branches(division: Partition, width: int, lines: int) -> Markup:
    """A box of marks for each branch that has rows; a pure branch is tinted."""
    classes = division.rows.data.target.levels
    groups = division.groups[division.groups.sum(axis=1) > 0]
    shapes: list[Shape] = []
    x, y = 1.0, 3.0
    for counts in groups:
        members = one_each(by_look(classes, counts))
        drawing = mark_rows(members, per_line=len(members))
        if x + drawing.width + 7 > width and x > 1:
            x, y = 1, y + 23
        tint = members[0][0].colour if len(set(members)) == 1 else None
        shapes.append(Box(x, y, drawing.width + 6, 19, 5, fill=tint, opacity=0.2, stroke=LINE))
        shapes.append(drawing.at(x + 3, y + 4))
        x += drawing.width + 9
    pure = int((np.count_nonzero(groups, axis=1) == 1).sum())
    passed, failed = icon(look(0)), icon(look(1))
    caption = phrase("many_values.branches", n=len(groups), pure=pure, passed=passed, failed=failed)
    picture = Drawing(width, 23 * lines + 4, shapes).svg(style="display:block;max-width:100%")
    return titled(caption, picture)
