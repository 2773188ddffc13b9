"""Follow the grower, with a progress bar if the work turns out long."""

import gc
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from time import monotonic
from typing import Any

from dtviz.core.grow import Growth
from dtviz.core.node import Node
from dtviz.core.tree import Tree
from dtviz.text import error, say

QUIET_SECONDS = 2.0
_NOTCHES = 1000

Progress = Callable[[float], None]
"""Called now and then with the share of the work that is done, from 0 to 1."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Growing makes many small objects and no cycles, so looking for garbage only slows it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def reporter(progress: Progress | bool | None, title: str) -> Iterator[Progress | None]:
    """Where progress goes: to a bar, or a function, or nowhere. Work that ends is all done."""
    if progress is False:
        yield None
    elif callable(progress):
        yield progress
        progress(1.0)
    elif progress is None or progress is True:
        with closing(LateBar(title)) as bar:
            yield bar
    else:
        raise error("progress.not_a_function")


def watched(growth: Growth, trees: Sequence[Tree], progress: Progress | bool | None) -> Growth:
    """The same growth of some seedlings, with its progress reported."""
    with reporter(progress, say("progress.forest" if trees[1:] else "progress.tree")) as report:
        yield from _metered(growth, trees, report) if report else growth


def _metered(growth: Growth, trees: Sequence[Tree], report: Progress) -> Growth:
    """A waiting node's work is its rows, once for each level that a balanced subtree would have.

    Children always have less of it than their parent, so the share that is done never falls.
    """
    unit, limit = trees[0].data.unit, trees[0].method.max_depth or math.inf

    def work(node: Node) -> float:
        return node.weight * min(math.log2(1 + node.weight / unit), limit - node.depth)

    whole, done = sum(work(tree.root) for tree in trees), 0.0
    for bud, children in growth:
        yield bud, children
        done += work(bud.node)
        if children:
            done -= sum([work(child.node) for child in children])
            report(min(done / whole, 1.0))


class LateBar:
    """A progress callback that shows nothing, and imports nothing, for the first seconds."""

    def __init__(self, title: str) -> None:
        self._title, self._start = title, monotonic()
        self._bar: Any = None
        self._output: Any = None

    def __call__(self, share: float) -> None:
        if self._bar is not None:
            self._bar.update(int(share * _NOTCHES) - self._bar.n)
        elif share < 1 and monotonic() - self._start >= QUIET_SECONDS:
            self._open(int(share * _NOTCHES))

    def _open(self, done: int) -> None:
        from tqdm.auto import tqdm
        from tqdm.notebook import tqdm_notebook

        layout = "{l_bar}{bar}| " + say("progress.left", time="{remaining}")
        bar = partial(tqdm, desc=self._title, total=_NOTCHES, initial=done, leave=False)
        if issubclass(tqdm, tqdm_notebook):
            from IPython.display import display

            self._bar = bar(bar_format=layout, display=False)
            self._output = display(self._bar.container, display_id=True)
        else:
            self._bar = bar(bar_format=layout)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        if self._output is not None:  # saved, a closed widget would open as "model not found"
            self._output.update({"text/plain": ""}, raw=True)
