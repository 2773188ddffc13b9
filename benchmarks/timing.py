"""Time several pieces of work in turn, so that the machine's moods fall on all alike."""

import gc
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Row(NamedTuple):
    """One line of the report: a figure beside its peer's."""

    work: str
    ours: float
    peer: str
    theirs: float
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        ours, theirs = (f"{x:,.{int(x < 100)}f} {self.unit}" for x in (self.ours, self.theirs))
        cells = [self.work, ours, self.peer, theirs, f"{ratio:.2g}×"]
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | dtviz | Peer | Peer's | Ratio |\n|---|--:|---|--:|--:|"


def medians(*works: Callable[[], object], runs: int = 7) -> list[float]:
    """Each work's median in milliseconds over interleaved runs, after one to warm up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs + 1):
        for work, taken in zip(works, times, strict=True):
            gc.collect()  # or one work would pay for collecting another's garbage
            start = perf_counter()
            work()
            taken.append(1000 * (perf_counter() - start))
    return [median(taken[1:]) for taken in times]
