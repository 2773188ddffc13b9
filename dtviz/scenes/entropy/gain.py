"""Move rows between the two children of a split, and watch what the split gains."""

import numpy as np
from markupsafe import Markup

from dtviz.core import measures
from dtviz.core.measures import NOISE, Floats
from dtviz.text import say
from dtviz.text.numbers import amount, decimal
from dtviz.text.symbols import in_prose, respelt
from dtviz.views.canvas.marks import mark
from dtviz.views.canvas.palette import INK, LINE, PAPER, SOFT, look
from dtviz.views.canvas.shapes import Box, Drawing, Group, Label, Line, Shape
from dtviz.views.formulas.latex import fraction, summed, text
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.plots.blocks import block_chart, blocks, level
from dtviz.views.plots.chart import Chart
from dtviz.views.web.markup import accent, phrase, titled
from dtviz.widgets.scene import Frame, Scene, slider, toggle

PARENT = (70, 30)
CARD_WIDTH, CARD_HEIGHT, PER_LINE = 232, 108, 20
WIDTH, HEIGHT = 476, 280
NAMES = ("D¹", "D²")
PLACES = 5  # in the arithmetic, where three would hide a small gain


def moving_rows() -> Scene:
    """Divide 70 "yes" and 30 "no" between two children. A tick box drops the weights."""
    chart = block_chart(say("gain.weight"), say("uncertainty.entropy_bits"), 1.15, width=370)
    parent = np.array(PARENT, dtype=float)
    before = float(measures.entropy(parent))

    def draw(yes: int, no: int, unweighted: bool) -> Frame:
        groups = np.array([[yes, no], parent - [yes, no]])
        sizes, entropies = groups.sum(axis=1), measures.entropy(groups)
        after, gain = float(measures.conditional_entropy(groups)), float(measures.gain(groups))
        story, name = _story(sizes, after, gain), r"\mathrm{Gain}(D, a)"
        if unweighted:
            sizes = np.sign(sizes)
            after = float(measures.shares(sizes) @ entropies)
            seems = before - after if abs(before - after) > NOISE else 0.0
            story = phrase("gain.unweighted", seems=accent(decimal(seems)), gain=decimal(gain))
            gain, name = seems, text(say("gain.false_gain"))
        pairs = zip(sizes, entropies, strict=True)
        terms = [rf"{fraction(n, sizes.sum())} \times {decimal(x, PLACES)}" for n, x in pairs if n]
        average = say("gain.plain_average" if unweighted else "gain.weighted_average")
        difference = f"{before:.{PLACES}f} - {after:.{PLACES}f} = {gain:.{PLACES}f}"
        return Frame(
            say=story,
            main=titled(say("gain.split"), _split(groups)),
            side=_levels(chart, measures.shares(sizes), entropies, before, after),
            math=worked(
                [
                    Formula(f"{summed(terms)} = {decimal(after, PLACES)}", average),
                    Formula(f"{name} = {difference}", say("working.gain")),
                ]
            ),
        )

    yeses, noes = range(PARENT[0] + 1), range(PARENT[1] + 1)
    controls = [
        slider("yes", say("gain.yes_left"), yeses, 50, few=[1, 35, *yeses[::10]]),
        slider("no", say("gain.no_left"), noes, 20, few=noes[::5]),
        toggle("unweighted", say("gain.forget")),
    ]
    return Scene(controls, draw)


def _story(sizes: Floats, after: float, gain: float) -> Markup:
    if not sizes.all():
        case = "one_child"
    elif after < NOISE:
        case = "pure"
    elif not gain:
        case = "same"
    else:
        case = "little" if gain < 0.02 else "some"
    return phrase(f"gain.{case}", gain=accent(decimal(gain)), after=decimal(after))


def _split(groups: Floats) -> Markup:
    """The parent above its children, each edge as wide as the rows that it carries."""
    middle, low = WIDTH / 2, HEIGHT - CARD_HEIGHT - 1
    bend, shapes = (CARD_HEIGHT + low) / 2, list[Shape]()
    for name, counts, x in zip(NAMES, groups, (1, WIDTH - CARD_WIDTH - 1), strict=True):
        end = x + CARD_WIDTH / 2
        edge = [(middle, CARD_HEIGHT), (middle, bend), (end, bend), (end, low)]
        shapes.append(Line(edge, curved=True, stroke=LINE, thickness=1 + counts.sum() / 8))
        shapes.append(Group(_card(name, counts), x, low))
    shapes.append(Group(_card("D", groups.sum(axis=0)), middle - CARD_WIDTH / 2, 1))
    return Drawing(WIDTH, HEIGHT, shapes).chart()


def _card(name: str, counts: Floats) -> list[Shape]:
    name = name.replace("D", respelt("D"))
    heading = say("gain.counts", name=name, yes=amount(counts[0]), no=amount(counts[1]))
    entropy = in_prose(f"Ent({name}) = {decimal(float(measures.entropy(counts)))}")
    shapes: list[Shape] = [
        Box(0, 0, CARD_WIDTH, CARD_HEIGHT, 8, fill=PAPER, stroke=LINE),
        Label(CARD_WIDTH / 2, 15, heading, 14, bold=True),
        Label(CARD_WIDTH / 2, 96, entropy if counts.any() else say("gain.empty"), 13, SOFT),
    ]
    for k, code in enumerate(np.repeat([0, 1], counts.astype(int))):
        line, place = divmod(k, PER_LINE)
        shapes += mark(look(int(code)), 11.5 + 11 * place, 34 + 11 * line)
    return shapes


def _levels(
    chart: Chart, weights: Floats, entropies: Floats, before: float, after: float
) -> Markup:
    """The children's entropies as blocks, under the parent's level and their own average."""
    boxes = blocks(chart, weights, entropies, [LINE, LINE])
    apart = chart.at(0, after)[1] - chart.at(0, before)[1]
    nudge = max(16 - abs(apart), 0) / (2 if after <= before + NOISE else -2)  # parts the names
    shapes: list[Shape] = [
        *boxes,
        *level(chart, before, [say("gain.before", bits=decimal(before))], INK, -nudge),
        *level(chart, after, [say("gain.after", bits=decimal(after))], shift=nudge),
    ]
    for name, box in zip(NAMES, boxes, strict=True):
        if box.width:
            x = max(box.x + box.width / 2, chart.at(0, 0)[0] + 10)
            shapes.append(Label(x, box.y + box.height - 12, name, 13, bold=True))
    return titled(say("gain.levels"), chart.svg(*shapes))
