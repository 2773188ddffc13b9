"""The arithmetic of J48's scores."""

import numpy as np

from dtviz.api.scores import Partition
from dtviz.core.criteria import Criterion
from dtviz.peers.weka.j48 import J48Candidate
from dtviz.text import say
from dtviz.text.numbers import amount
from dtviz.views.formulas.working import Formula, Working, entropy_sum, working_of


@working_of.register(J48Candidate)
class J48Working(Working):
    """A threshold pays for the cuts that were tried, and IV counts the unknown rows."""

    def __init__(self, record: J48Candidate, partition: Partition, criterion: Criterion) -> None:
        super().__init__(partition, criterion, record)
        self.n_cuts = record.n_cuts

    def gain(self, spelt_out: bool = False) -> Formula:
        line = super().gain(spelt_out)
        if not self.n_cuts:
            return line
        difference, result = line.equation.rsplit(" = ", 1)
        rows = self.partition.rows
        price = rf"\frac{{\log_2 {self.n_cuts}}}{{{amount(rows.weight / rows.data.unit)}}}"
        return Formula(f"{difference} - {price} = {result}", say("weka.penalty", n=self.n_cuts))

    def split_info(self) -> Formula:
        if not self.has_missing:
            return super().split_info()
        parts = np.append(self.sizes, self.partition.rows.weight - self.sizes.sum())
        latex = f"{self.iv_name} = {entropy_sum(parts)}"
        return Formula(latex, say("weka.iv_with_unknown"))
