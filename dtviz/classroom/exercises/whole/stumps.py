"""What the problems on boosting share: the choice of a round's stump, and the table so far."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from dtviz.api.growing import prepare
from dtviz.classroom.exercises.paper.boosting import Mask
from dtviz.classroom.exercises.paper.givens import Given
from dtviz.classroom.exercises.whole import asks
from dtviz.classroom.exercises.whole.script import Ask, Show
from dtviz.core.criteria import Criterion
from dtviz.core.measures import NOISE
from dtviz.core.rows import Rows
from dtviz.core.search import threshold_curve
from dtviz.core.splits import Threshold
from dtviz.core.table import Dataset
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.views.web.tables import table

ROUNDS = 3


class Stump(NamedTuple):
    left: Mask  # the rows that answer yes
    gain: float


def dataset(given: Given, task: str) -> Dataset:
    return prepare(given.table, None, "cart", None, task, None)[0].data


def stumps(data: Dataset, criterion: Criterion) -> dict[str, Stump]:
    """Every cut of every column, under its question."""
    rows = Rows.of(data, data.weights)
    return {
        Threshold(column, float(cut)).condition(0): Stump(data.values[column.position] <= cut, gain)
        for column in data.columns
        for cut, gain in zip(*threshold_curve(rows, column, criterion), strict=True)
    }


def lowest(errors: Mapping[str, float]) -> list[str]:
    most = min(errors.values()) + 100 * NOISE * max(errors.values())
    return [name for name, error in errors.items() if error <= most]


def choice(
    k: int,
    errors: Mapping[str, float],
    best: Sequence[str],
    hint: str,
    slips: Mapping[str, str],
    is_clear: bool,
) -> Ask:
    """Which stump has the least error. `slips` names the mistake behind some of the others."""
    return Ask(
        f"stump-{k}",
        say("exercises_whole.which_stump", k=k),
        best,
        hint,
        lambda: [
            say("exercises_whole.errors_are", k=k, scores=asks.score_list(errors)),
            say("exercises_whole.stump_is", n=len(best), question=asks.quoted(best)),
        ],
        options={name: slips.get(name) for name in errors},
        is_clear=is_clear,
    )


def show(given: Given, lines: Sequence[Sequence[str]]) -> Show:
    """What is settled so far: each line is a heading, and then a cell for each row."""
    return Show(partial(table, [say("tree.id"), *map(written, given.table.index)], [*lines]))
