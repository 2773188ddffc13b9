"""The arithmetic of J48's scores."""

import numpy as np

from dtviz import measures
from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.trees.criteria import ENTROPY
from dtviz.trees.scan import Scan
from dtviz.trees.scores import Partition
from dtviz.trees.splits import Threshold
from dtviz.trees.weka.j48 import penalty, tried_cuts
from dtviz.views.working import Formula, Working, entropy_sum


class J48Working(Working):
    """A threshold pays for the cuts that were tried, and IV counts the unknown rows."""

    def __init__(self, partition: Partition, min_leaf: float) -> None:
        super().__init__(partition, ENTROPY)
        rows, split, self.n_cuts = partition.rows, partition.split, 0
        if isinstance(split, Threshold):
            self.n_cuts = len(tried_cuts(Scan.of(rows, ENTROPY, min_leaf), split.column)[0])
            self.decrease -= penalty(self.n_cuts, rows.weight)
        unknown = [rows.weight - self.sizes.sum()] if self.has_missing else []
        self.parts = np.append(self.sizes, unknown)
        self.iv = float(measures.entropy(self.parts))

    def gain(self, spelt_out: bool = False) -> Formula:
        line = super().gain(spelt_out)
        if not self.n_cuts:
            return line
        difference, result = line.equation.rsplit(" = ", 1)
        price = rf"\frac{{\log_2 {self.n_cuts}}}{{{amount(self.partition.rows.weight)}}}"
        return Formula(f"{difference} - {price} = {result}", say("weka.penalty", n=self.n_cuts))

    def split_info(self) -> Formula:
        if not self.has_missing:
            return super().split_info()
        latex = rf"\mathrm{{IV}}({self.subject}) = {entropy_sum(self.parts)}"
        return Formula(latex, say("weka.iv_with_unknown"))
