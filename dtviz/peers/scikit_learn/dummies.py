"""Find the one-hot columns, so that "sky_sun ≤ 0.5" can be written "sky ≠ sun"."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dtviz.core.table import Column, Dataset


@dataclass(frozen=True, eq=False, kw_only=True)
class Dummy(Column):
    """A column that is 1 where another, called `source`, has one level, and otherwise 0."""

    source: str

    def says(self, is_one: bool) -> str:
        level = str(self.name)[len(self.source) + 1 :]
        return f"{self.source} {'=' if is_one else '≠'} {level}"


def with_dummies(data: Dataset, raw: pd.DataFrame) -> Dataset:
    """The same rows, with `Dummy` for each one-hot column. `raw` is them before any encoding.

    Such columns hold 0 and 1, share their name up to a "_", and are never 1 together. One that is
    alone counts only if `raw` has its source.
    """
    families = defaultdict(list)
    for column in data.columns:
        name, cells = str(column.name), data.values[column.position]
        if column.kind == "number" and column.name not in raw and np.isin(cells, (0, 1)).all():
            for cut in (k for k, sign in enumerate(name[:-1]) if k and sign == "_"):
                families[name[:cut]].append(column.position)
    columns = list(data.columns)
    for source in sorted(families, key=lambda name: (name in raw, len(families[name]), len(name))):
        places = families[source]  # the last family to claim a column has it
        if (source in raw or places[1:]) and data.values[places].sum(axis=0).max() <= 1:
            for k in places:
                columns[k] = Dummy(columns[k].name, k, "number", source=source)
    return replace(data, columns=tuple(columns))
