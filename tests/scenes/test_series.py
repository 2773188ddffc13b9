"""Gini is the first term of the series for entropy."""

import math

import numpy as np
import pytest

import dtviz as dt
from dtviz.scenes.criteria.series import entropy_terms


@pytest.mark.parametrize("counts", [[9, 5], [1, 1], [6, 3, 2], [4, 0]])
def test_the_series_runs_from_gini_to_entropy_in_nats(counts):
    terms = entropy_terms(np.array(counts, float), 300)
    assert terms[0] == pytest.approx(dt.gini(counts=counts))
    assert terms.sum() == pytest.approx(dt.entropy(counts=counts, base=math.e))


def test_the_first_order_shows_golfs_gini():
    sentence = dt.scenes.entropy_series().frame((0,)).say
    assert ">0.459<" in sentence
    assert "0.652" in sentence
