"""Ways to say how mixed a node is.

Each reads a vector of `sums` that add up over rows: the weight of each class or, for a numeric
target, (Σw, Σwy, Σwy²). That is what lets a running total score every threshold in one pass.
"""

from dataclasses import dataclass

from dtviz.core import measures
from dtviz.core.measures import Floats, Measure


@dataclass(frozen=True)
class Criterion:
    """An impurity, and how to write it down."""

    name: str
    impurity: Measure
    symbol: str
    formula: str  # LaTeX, with blanks for its {terms}, or for {symbol}, {counts}, {cost}, {weight}
    term: str = "{p}"  # for one class, whose share is p
    between: str = "-"  # the sign between two terms
    gain_symbol: str = ""  # the books' name for its decrease, if they have one
    index_symbol: str = ""  # and for what a split leaves, if they rank splits by that
    words: str = "own"  # which of the messages in `ranking.toml` speak of it
    weight: Measure = measures.total  # finds the rows' weight in their sums
    explained: Measure | None = None  # if the cost is Σwy² less this, which needs only Σw and Σwy

    def cost(self, sums: Floats) -> Floats:
        """The impurity counted once for each row: N_t · impurity(t)."""
        return self.weight(sums) * self.impurity(sums)

    def saving(self, whole: Floats, left: Floats, right: Floats) -> Floats:
        """The cost that a cut removes. It reads only the `cut_sums`."""
        if self.explained:
            return self.explained(left) + self.explained(right) - self.explained(whole)
        return self.cost(whole) - (self.cost(left) + self.cost(right))

    @property
    def cut_sums(self) -> slice:
        return slice(2 if self.explained else None)

    def gain(self, groups: Floats) -> Floats:
        return measures.gain(groups, self.impurity, self.weight)

    def remainder(self, groups: Floats) -> Floats:
        return measures.remainder(groups, self.impurity, self.weight)


def _first_moment(moments: Floats) -> Floats:
    return moments[..., 0]


ENTROPY = Criterion(
    "entropy",
    measures.entropy,
    "Ent",
    "-{terms}",
    r"{p}\log_{{2}}{p}",
    gain_symbol="Gain",
    words="entropy",
)
GINI = Criterion(
    "gini",
    measures.gini,
    "Gini",
    "1 - {terms}",
    r"\left({p}\right)^2",
    index_symbol=r"Gini\_index",
    words="gini",
)
ERROR = Criterion(
    "error", measures.error_rate, "Err", r"1 - \max\left({terms}\right)", between=",", words="error"
)
SQUARED_ERROR = Criterion(
    "squared-error",
    measures.variance,
    "MSE",
    r"\frac{{{cost}}}{{{weight}}}",
    words="mse",
    weight=_first_moment,
    explained=measures.explained,
)
