"""The tables that come with dtviz.

Each is one file of `csv/`, in the language of its source, with the row id first and the target
last. `glossary.csv` gives every column and level in both languages; `data.toml` holds the
credits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import pandas as pd

from dtviz import text
from dtviz.text.headings import Results

# Tables of one family share a glossary and a credit.
FAMILIES = {
    "golf": "golf",
    "golf-numeric": "golf",
    "watermelon-2.0": "watermelon",
    "watermelon-2.0-train": "watermelon",
    "watermelon-2.0-validation": "watermelon",
    "watermelon-2.0a": "watermelon",
    "watermelon-3.0": "watermelon",
    "watermelon-3.0a": "watermelon",
    "loan": "loan",
    "restaurant": "restaurant",
    "ten-points": "ten-points",
    "adaboost-points": "boosting",
    "boosting-points": "boosting",
    "penguins": "penguins",
    "penguins-mass": "penguins",
    "iris": "iris",
    "vote": "vote",
    "credit-g": "credit-g",
}
NAMES = tuple(FAMILIES)
LICENCES = {"penguins": "CC0", "iris": "CC BY 4.0", "vote": "CC BY 4.0", "credit-g": "CC BY 4.0"}


@dataclass(frozen=True)
class Glossary:
    """A table's words, English to Chinese. `levels` is keyed by the English column name."""

    columns: dict[str, str]
    levels: dict[str, dict[str, str]]

    def pairs(self) -> list[tuple[str, str]]:
        """Every (English, Chinese) pair, once. One word may have several translations."""
        levels = [pair for words in self.levels.values() for pair in words.items()]
        return list(dict.fromkeys([*self.columns.items(), *levels]))


def load(name: str, language: str | None = None) -> pd.DataFrame:
    """A fresh copy of a bundled table: ids in the index, the target last.

    >>> load("golf").loc[3].tolist()
    ['overcast', 'hot', 'high', 'false', 'yes']
    >>> load("golf", language="zh").loc[3].tolist()
    ['阴', '炎热', '高', '否', '是']
    """
    with text.speaking(language):
        name, code = text.one_of("table", name, NAMES), text.current_language()
    table, terms = _read(f"csv/{name}.csv"), _terms(name)
    source = "en" if table.columns.isin(terms["en"]).all() else "zh"
    for column in table.columns:
        levels = terms[(terms["kind"] == "value") & (terms["column"] == column)]
        words = dict(zip(levels[source], levels[code], strict=True))
        is_text = table[column].isin(words).any()
        table[column] = table[column].map(words) if is_text else pd.to_numeric(table[column])
    headings = terms[terms["kind"] == "column"]
    table = table.rename(columns=dict(zip(headings["column"], headings[code], strict=True)))
    return table.set_index(table.columns[0])


def glossary(name: str) -> Glossary:
    """The columns and levels of a bundled table in both languages.

    >>> glossary("golf").levels["outlook"]
    {'sunny': '晴', 'overcast': '阴', 'rain': '雨'}
    """
    english, chinese = load(name, "en").reset_index(), load(name, "zh").reset_index()
    columns = dict(zip(english.columns, chinese.columns, strict=True))
    levels = {
        en: dict(zip(english[en].dropna(), chinese[zh].dropna(), strict=True))
        for en, zh in columns.items()
        if not pd.api.types.is_numeric_dtype(english[en])
    }
    return Glossary(columns, levels)


def in_english(levels: Sequence[str]) -> Sequence[str]:
    """The English for the Chinese levels of a bundled column. Other words stay as they are.

    >>> in_english(["雨", "晴"]), in_english(["雨", "雪"])
    (['rain', 'sunny'], ['雨', '雪'])
    """
    for english in _english_by_column():
        if all(level in english for level in levels):
            return [english[level] for level in levels]
    return levels


def credit(name: str) -> str:
    """Who made a bundled table, its licence, and what was changed.

    >>> credit("iris")  # doctest: +ELLIPSIS
    'Measured by E. Anderson and published by R. A. Fisher (1936); CC BY 4.0, ...'
    """
    return text.say(f"data.{FAMILIES[text.one_of('table', name, NAMES)]}")


def tables() -> pd.DataFrame:
    """A row for each bundled table. `columns` counts the target but not the id.

    >>> print(*tables().loc[0, ["name", "rows", "columns", "target"]])
    golf 14 5 play
    """
    rows = []
    for name, family in FAMILIES.items():
        table, licence = load(name), LICENCES.get(family, text.say("data.textbook_example"))
        rows.append((name, *table.shape, table.columns[-1], credit(name), licence))
    return Results(rows, columns=["name", "rows", "columns", "target", "credit", "licence"])


@cache
def _english_by_column() -> list[dict[str, str]]:
    terms = _read("glossary.csv")
    columns = terms[terms["kind"] == "value"].groupby(["dataset", "column"], sort=False)
    return [dict(zip(words["zh"], words["en"], strict=True)) for _, words in columns]


def _terms(name: str) -> pd.DataFrame:
    """The rows of the glossary for one table's family."""
    terms = _read("glossary.csv")
    return terms[terms["dataset"] == FAMILIES[name]]


def _read(path: str) -> pd.DataFrame:
    """A packaged file as text. Only an empty cell is missing: `None` and `true` are levels."""
    with files("dtviz.data").joinpath(path).open("rb") as file:
        return pd.read_csv(file, dtype=str, keep_default_na=False, na_values=[""])
