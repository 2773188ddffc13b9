"""The bundled tables."""

import pandas as pd
import pytest

from dtviz import text
from dtviz.data import NAMES, credit, glossary, load, tables

# name: (rows, columns, missing cells)
SHAPES = {
    "golf": (14, 5, 0),
    "golf-numeric": (14, 5, 0),
    "watermelon-2.0": (17, 7, 0),
    "watermelon-2.0-train": (10, 7, 0),
    "watermelon-2.0-validation": (7, 7, 0),
    "watermelon-2.0a": (17, 7, 13),
    "watermelon-3.0": (17, 9, 0),
    "watermelon-3.0a": (17, 3, 0),
    "loan": (15, 5, 0),
    "restaurant": (12, 11, 0),
    "ten-points": (10, 2, 0),
    "adaboost-points": (10, 2, 0),
    "boosting-points": (10, 2, 0),
    "penguins": (344, 7, 19),
    "penguins-mass": (342, 7, 9),
    "iris": (150, 5, 0),
    "vote": (435, 17, 392),
    "credit-g": (1000, 21, 0),
}


@pytest.mark.parametrize("language", text.LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_no_cell_is_lost_in_translation(name, language):
    table = load(name, language)
    assert (*table.shape, table.isna().sum().sum()) == SHAPES[name]
    assert table.columns.is_unique and table.index.is_unique
    assert table.index.dtype.kind == "i"


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_divide_the_rows_alike(name):
    english, chinese = load(name, "en"), load(name, "zh")
    for en, zh in glossary(name).columns.items():
        if en != "id":
            assert english[en].factorize()[0].tolist() == chinese[zh].factorize()[0].tolist()
    assert english.to_csv().isascii()


def test_words_that_pandas_would_convert_stay_text():
    assert load("restaurant")["Patrons"].value_counts()["None"] == 2
    assert set(load("golf")["windy"]) == {"true", "false"}


def test_numbers_are_numbers():
    assert load("golf-numeric", "zh").loc[1, "温度"] == 85
    assert load("watermelon-3.0").loc[1, "density"] == 0.697


def test_ids_are_the_books():
    assert load("watermelon-2.0-validation").index.tolist() == [4, 5, 8, 9, 11, 12, 13]
    assert load("iris").index.tolist() == list(range(1, 151))


def test_each_load_is_a_fresh_copy():
    golf = load("golf")
    golf.loc[1, "outlook"] = "snow"
    assert type(golf) is pd.DataFrame
    assert load("golf").loc[1, "outlook"] == "sunny"


def test_the_current_language_is_the_default():
    with text.speaking("zh"):
        assert load("loan").columns[-1] == "类别"
        assert load("loan", "en").columns[-1] == "approved"
        assert "李航" in credit("loan")


def test_unknown_names_are_explained():
    with pytest.raises(text.InputError, match=r"No table 'gulf'\. Did you mean 'golf'"):
        load("gulf")
    with pytest.raises(text.InputError, match="No language 'fr'"):
        load("golf", "fr")


def test_a_glossary_holds_only_its_tables_words():
    assert glossary("watermelon-3.0a").pairs() == [
        ("id", "编号"),
        ("density", "密度"),
        ("sugar", "含糖率"),
        ("good", "好瓜"),
        ("yes", "是"),
        ("no", "否"),
    ]


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_public_data_keeps_its_licence(language):
    with text.speaking(language):
        listed = tables().set_index("name")
    assert listed.index.tolist() == list(SHAPES)
    for name in ["penguins", "penguins-mass", "iris", "vote", "credit-g"]:
        assert listed.loc[name, "licence"] in listed.loc[name, "credit"]
