import pytest

import dtviz as dt
from dtviz.scenes.criteria.two_draws import PAIRS, draws


@pytest.mark.parametrize("yes", [1, 7, 9, 13])
def test_a_thousand_pairs_come_close_to_gini(yes):
    found = sum((int(a) < yes) != (int(b) < yes) for a, b in draws())
    frame = dt.scenes.drawing_pairs().frame((PAIRS.index(1000), yes))
    assert f"differ in {found}:" in frame.say
    assert frame.main.count("h0") == 1000
    assert found / 1000 == pytest.approx(dt.gini([yes, 14 - yes]), abs=0.03)


def test_one_pair_is_all_or_nothing():
    sentence = dt.scenes.drawing_pairs().frame((0, 9)).say
    assert ">1.000<" in sentence
    assert "0.459" in sentence


@pytest.mark.parametrize("yes", [0, 14])
def test_no_pair_differs_in_a_pure_set(yes):
    assert ">0.000<" in dt.scenes.drawing_pairs().frame((len(PAIRS) - 1, yes)).say
