"""How a tree, a plot and a table tell `pointing.js` that they show the same row.

A mark's `data-row` is its row's place in the dataset that the `data-table` around it names.
"""

from zlib import crc32

import numpy as np

from dtviz.core.measures import Ints
from dtviz.core.table import Dataset

MOST_POINTS = 600


def table_id(data: Dataset) -> str:
    """A name that tells training rows from held-out ones, and is the same in every run."""
    return f"{crc32(data.values[:, :100].tobytes() + data.y[:1000].tobytes(), len(data)):x}"


def drawn_rows(n: int) -> Ints:
    """The places of the rows that pictures follow: all n, or always the same sample."""
    return np.sort(np.random.default_rng(0).permutation(n)[:MOST_POINTS])
