"""The two ways to split a categorical column: a branch for each level, or two sets of levels."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from dtviz.measures import NOISE, Floats, Ints, shares
from dtviz.trees.columns import Column
from dtviz.trees.scan import Candidate, Cuts, Scan
from dtviz.trees.splits import MOST_BRANCHES, Crowded, CrowdedSubsets, Multiway, Subsets

FEW_LEVELS = 12
"""A column with more levels than this gives a branch only to those that have a whole row."""

MOST_LEVELS_TO_ENUMERATE = 12
"""With three or more classes, every subset is tried up to this many levels: 2,047 of them."""

Tally = tuple[Sequence[Column], Ints, Floats]
"""Some columns, the level codes (levels,), and each level's sums (columns, levels, sums)."""


def multiway(scan: Scan, columns: Sequence[Column]) -> Iterator[Candidate]:
    """The split with a branch for each level, for each column that has two or more here."""
    for block, codes, groups in tallies(scan, columns):
        splits: list[Multiway] = [Multiway(column) for column in block]
        named = scan.criterion.weight(groups[0]) >= 1 - NOISE
        n_levels = len(block[0].levels)
        if n_levels > MOST_BRANCHES or n_levels > max(FEW_LEVELS, named.sum() + 1):
            splits = [Crowded(block[0], codes[named])]
            groups = np.hstack([groups[:, named], groups[:, ~named].sum(axis=1, keepdims=True)])
        sizes = scan.criterion.weight(groups)  # (columns, levels)
        big_enough = (sizes == 0) | scan.heavy_enough(sizes, sizes.sum(axis=1, keepdims=True))
        places = (((sizes > 0).sum(axis=1) >= 2) & big_enough.all(axis=1)).nonzero()[0]
        for place, scores in zip(places, scan.scores(groups[places]), strict=True):
            yield Candidate(splits[place], *scores)


def subsets(scan: Scan, columns: Sequence[Column]) -> Iterator[Candidate]:
    """The best way to put the levels present into two sets, for each column."""
    data = scan.rows.data
    for block, codes, groups in tallies(scan, columns):
        if data.is_regression:
            means = groups[..., 1] / np.where(groups[..., 0] > 0, groups[..., 0], 1)
            spread = scan.impurity**0.5 or 1
            yield from _cut_in_order(scan, (block, codes, groups), means / spread)
        elif len(data.classes_seen) <= 2:
            first_share = shares(groups)[..., data.classes_seen[0]]
            yield from _cut_in_order(scan, (block, codes, groups), first_share)
        else:
            for column, sums in zip(block, groups, strict=True):
                present = sums.sum(axis=1) > 0
                yield from _search(scan, column, codes[present], sums[present])


def _cut_in_order(scan: Scan, tally: Tally, keys: Floats) -> Iterator[Candidate]:
    """Line the levels up by `keys` and try each cut, as if the column were numeric.

    With two classes or a numeric target, one of these cuts is the best of all subsets.
    """
    block, codes, groups = tally
    present = scan.criterion.weight(groups) > 0
    order = np.where(present, keys.round(12), np.inf).argsort(axis=1, kind="stable")
    running = groups[np.arange(len(block))[:, None], order].cumsum(axis=1)
    n_present = present.sum(axis=1)
    allowed = np.arange(1, len(codes)) < n_present[:, None]
    for place, cut, scores, ties in scan.best_cuts(Cuts(running[:, :-1], running[:, -1], allowed)):
        line = codes[order[place, : n_present[place]]]
        gain, remainder, iv, rho = scores
        crowded = len(block[place].levels) > MOST_BRANCHES
        if crowded and not gain:
            continue  # or thousands of levels would be peeled off, one at each depth, for nothing
        kind = CrowdedSubsets if crowded else Subsets
        split = kind(block[place], (line[: cut + 1], line[cut + 1 :]))
        yield Candidate(split, gain, remainder, iv, rho, ties)


def _search(scan: Scan, column: Column, codes: Ints, sums: Floats) -> Iterator[Candidate]:
    """With three or more classes no single order is sure to hold the best subset.

    So try every subset or, if there are too many, one order for each class's share.
    """
    if len(codes) > MOST_LEVELS_TO_ENUMERATE:
        tally = ([column], codes, sums[None])
        found = [c for key in shares(sums).T for c in _cut_in_order(scan, tally, key[None])]
        best = max((candidate.gain for candidate in found), default=0)
        yield from [candidate for candidate in found if candidate.gain >= best - scan.noise][:1]
    elif len(codes) >= 2:
        on_left = _every_subset(len(codes))  # (subsets, levels)
        cuts = Cuts(
            (on_left @ sums)[None], sums.sum(axis=0)[None], np.full((1, len(on_left)), True)
        )
        for _, cut, (gain, remainder, iv, rho), ties in scan.best_cuts(cuts):
            kind = CrowdedSubsets if len(column.levels) > MOST_BRANCHES else Subsets
            split = kind(column, (codes[on_left[cut]], codes[~on_left[cut]]))
            yield Candidate(split, gain, remainder, iv, rho, ties)


@cache
def _every_subset(n_levels: int) -> np.ndarray:
    """Which levels go left, in each division: the binary digits of 1, 2, 3, …, lowest first.

    The last level always stays on the right, so that no division comes twice.

    >>> _every_subset(3).astype(int).tolist()
    [[1, 0, 0], [0, 1, 0], [1, 1, 0]]
    """
    numbers = np.arange(1, 2 ** (n_levels - 1))
    return numbers[:, None] // 2 ** np.arange(n_levels) % 2 == 1


def tallies(scan: Scan, columns: Sequence[Column]) -> Iterator[Tally]:
    """Add up the rows of each level: ordinary columns together, long ones by the levels present."""
    for block, values in scan.blocks([c for c in columns if 2 <= len(c.levels) <= FEW_LEVELS]):
        n_levels = max(len(column.levels) for column in block)
        yield block, np.arange(n_levels), _add_up(scan, values, n_levels)
    for column in (c for c in columns if len(c.levels) > FEW_LEVELS):
        values = scan.rows.values([column.position])
        codes = np.unique(values[~np.isnan(values)])
        yield [column], codes.astype(np.intp), _add_up(scan, codes.searchsorted(values), len(codes))


def _add_up(scan: Scan, values: np.ndarray, n_levels: int) -> Floats:
    """(columns, levels, sums). Missing cells fall into one more level, which is dropped."""
    n_columns, width = len(values), n_levels + 1
    slots = np.fmin(values, n_levels).astype(np.intp) + width * np.arange(n_columns)[:, None]
    terms = np.tile(scan.terms, n_columns)
    sums = np.array([np.bincount(slots.ravel(), term, n_columns * width) for term in terms], float)
    return sums.reshape(-1, n_columns, width)[..., :-1].transpose(1, 2, 0)
