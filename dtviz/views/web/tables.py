"""Small HTML tables: any cells, bars of scores, and the rows at a node."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from markupsafe import Markup

from dtviz.core.measures import NOISE
from dtviz.core.rows import Rows
from dtviz.core.table import Dataset
from dtviz.text import say
from dtviz.text.cells import legible, written
from dtviz.text.numbers import amount
from dtviz.views.canvas.lettering import short, text_width
from dtviz.views.canvas.marks import icon
from dtviz.views.canvas.palette import looks
from dtviz.views.web.linking import table_id
from dtviz.views.web.markup import footnote, join, printable, tag

MOST_ROWS = 20
MOST_BARS = 8
BESIDE = 260  # the pixels for a table's columns, beside a tree
_ROOM_FOR_WEIGHTS = 100
_LONGEST_CELL = 60


def table(
    header: Sequence[object],
    rows: Sequence[Sequence[object]],
    lit_rows: Collection[int] = (),
    lit_columns: Collection[int] = (),
    more: int = 0,
    keys: Sequence[Mapping[str, object]] = (),
) -> Markup:
    """A table with some rows or columns in the accent colour, and a count of `more` left out.

    `keys` are attributes for each row, by which the scripts know it elsewhere.
    """
    texts = [cell for cells in (header, *rows) for cell in cells if type(cell) is str]

    def line(name: str, cells: Sequence[object], lit: bool = False, **key: object) -> Markup:
        tags = [
            tag(name, clipped(cell, texts), class_="dt-lit" if k in lit_columns else None)
            for k, cell in enumerate(cells)
        ]
        return tag("tr", tags, **key, class_="dt-lit" if lit else None)

    head = tag("thead", line("th", header)) if header else None
    keyed = enumerate(zip(rows, keys or [{}] * len(rows), strict=True))
    body = tag("tbody", [line("td", cells, k in lit_rows, **key) for k, (cells, key) in keyed])
    rest = footnote(say("tree.and_more", n=more)) if more else None
    return join([tag("div", tag("table", head, body, class_="dt-table"), class_="dt-scroll"), rest])


class Bar(NamedTuple):
    label: object
    value: float
    text: object  # the value as shown
    lit: bool = False
    note: object = ""
    key: object = None  # what it stands for from one frame to the next, if not its label


def bars(entries: Sequence[Bar], longest: float | None = None) -> Markup:
    """A bar for each entry, in the order given; `longest` is the value that fills the width."""
    longest = longest or max((entry.value for entry in entries), default=0) or 1
    shown = entries[:MOST_BARS]
    rows = []
    for entry in shown:
        filled = tag("i", style=f"width:{100 * entry.value / longest:.1f}%")
        note = [tag("span", entry.note, class_="dt-note")] * any(other.note for other in shown)
        rows.append([entry.label, tag("span", filled, class_="dt-bar"), entry.text, *note])
    lit = [k for k, entry in enumerate(shown) if entry.lit]
    keys = [{"data_key": f"{crc32(printable(e.key or e.label).encode()):x}"} for e in shown]
    listed = table([], rows, lit, more=len(entries) - len(shown), keys=keys)
    return tag("div", listed, class_="dt-bars")


def class_name(data: Dataset, code: float, weight: float = 1) -> Markup:
    """A class's mark and name or, for regression, the number."""
    if data.is_regression:
        return join([amount(code)])
    classes = data.target.levels
    return join(
        [icon(looks(classes)[int(code)], weight), clipped(written(classes[int(code)]), classes)]
    )


def rows_table(
    rows: Rows,
    columns: Sequence[Hashable] | None = None,
    lit_columns: Collection[Hashable] = (),
    lit_rows: Collection[int] = (),
    extra: Mapping[str, Sequence[object]] | None = None,
) -> Markup:
    """The first rows: id, `columns`, target, the weight if any is divided, and `extra` columns."""
    data, n = rows.data, min(len(rows), MOST_ROWS)
    names = [column.name for column in data.columns] if columns is None else list(columns)
    frame, weights = data.frame.iloc[rows.index[:n]], rows.weights[:n]
    levels = {column.name: column.levels for column in data.columns}
    answers = [
        written(frame[data.target.name].iloc[k]) if np.isnan(y) else class_name(data, y, part)
        for k, (y, part) in enumerate(zip(rows.y[:n], rows.parts, strict=False))
    ]
    cells: list[tuple[object, Sequence[object]]] = [
        (frame.index.name or say("tree.id"), [written(id) for id in frame.index]),
        *(
            (name, [clipped(legible(x), levels.get(name, ())) for x in frame[name].tolist()])
            for name in names
        ),
        (data.target.name, answers),
    ]
    if are_weighted(rows):
        cells.append((say("tree.weight"), [amount(weight) for weight in weights]))
    cells += (extra or {}).items()
    lit = [1 + k for k, name in enumerate(names) if name in lit_columns]
    body = [[column[k] for _, column in cells] for k in range(n)]
    header = [clipped(str(name), frame.columns) for name, _ in cells]
    name = table_id(data)
    keys = [{"data_table": name, "data_row": row} for row in rows.index[:n].tolist()]
    return table(header, body, lit_rows, lit, more=len(rows) - n, keys=keys)


def fitting_columns(rows: Rows, wanted: Sequence[Hashable]) -> list[Hashable]:
    """The first of the wanted columns, and as many more as fit beside a tree; in table order."""
    frame = rows.data.frame.iloc[rows.index[:MOST_ROWS]]
    chosen: list[Hashable] = []
    room: float = BESIDE - _ROOM_FOR_WEIGHTS * are_weighted(rows)
    for name in wanted:
        room -= 8 + max(text_width(legible(cell)) for cell in [name, *frame[name].tolist()])
        if room < 0 and chosen:
            break
        chosen.append(name)
    return [name for name in frame.columns if name in chosen]


def are_weighted(rows: Rows) -> bool:
    """Whether any row counts for more or less than one."""
    return bool((abs(rows.weights - 1) > NOISE).any())


def clipped(cell: object, among: Iterable[object]) -> object:
    """A long text is cut, as by `short`, and shown whole on hovering."""
    if type(cell) is str and len(cell) > _LONGEST_CELL:
        return tag("span", short(cell, _LONGEST_CELL, among), title=cell[:1000])
    return cell
