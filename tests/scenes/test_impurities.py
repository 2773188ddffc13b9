"""What entropy, Gini and the error rate make of one split."""

import dtviz as dt


def test_the_error_rate_is_blind_exactly_when_the_branches_share_an_answer():
    scene = dt.scenes.three_impurities()
    for left, right, halve in scene.positions():
        blind = left != right and (left - 10) * (right - 10) >= 0
        assert ("sees nothing" in scene.frame((left, right, halve)).say) == blind


def test_the_falls_at_the_start():
    scene = dt.scenes.three_impurities()
    for shown in ("0.722", "0.485", "0.236", "0.320", "0.240", "0.080"):
        assert shown in scene.frame().side
    assert "0.118" in scene.frame((12, 20, 1)).side


def test_a_saved_page_reaches_the_first_split_that_lowers_the_error_rate():
    assert {(k, 20, 0) for k in (12, 11, 10, 9)} <= set(dt.scenes.three_impurities().positions())
