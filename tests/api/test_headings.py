"""Tables of results are shown in the reader's language, and indexed in English in both."""

import pandas as pd

import dtviz as dt
from dtviz.text import speaking


def test_headings_are_chinese_after_choosing_rounding_and_turning():
    with speaking("zh"):
        scores = dt.scores(dt.load("golf"))
        some = scores[["gain", "split_info"]].round(3)
        for shown in (repr(some), some._repr_html_(), repr(some.T), some.T._repr_html_()):
            assert "固有值" in shown and "split_info" not in shown
        assert list(some) == ["gain", "split_info"]
        assert some["gain"].max() == some["信息增益"].max() == 0.247
        assert list(scores[["增益率", "gain"]]) == ["gain_ratio", "gain"]


def test_english_is_shown_as_pandas_shows_it():
    scores = dt.scores(dt.load("golf"))
    assert repr(scores) == repr(pd.DataFrame(scores))
    assert scores._repr_html_() == pd.DataFrame(scores)._repr_html_()


def test_the_users_own_names_stay():
    table = pd.DataFrame({"cost": list("aabb"), "sky": list("abab"), "y": list("nnyy")})
    with speaking("zh"):
        gains = dt.scores(table)[["gain"]]
        for shown in (gains, gains.T, gains.loc[["cost"]]):
            assert "cost" in repr(shown) and "信息增益" in repr(shown)
