"""The base of the logarithm changes the numbers, and not their order."""

import math

import pytest
from bs4 import BeautifulSoup

from dtviz import scenes


@pytest.mark.parametrize(("place", "base"), [(0, 2), (1, math.e), (2, 10)])
def test_the_unit_changes_the_numbers_but_not_the_order(place, base):
    rows = BeautifulSoup(scenes.bits_or_nats().frame((place,)).side, "html.parser").find_all("tr")
    for row, counts in zip(rows, [(3, 3), (9, 5), (6, 2), (6, 1), (4, 0)], strict=True):
        entropy = sum(n / sum(counts) * math.log(sum(counts) / n, base) for n in counts if n)
        assert row.text.endswith("({}:{})".format(*counts) + f"{entropy:.3f}")
