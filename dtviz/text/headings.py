"""Tables of results, which code indexes in English and a reader sees in their own language."""

from typing import Any

import pandas as pd

from dtviz.text import catalogue, current_language


class Results(pd.DataFrame):
    """A DataFrame that is shown with its headings translated. `[...]` takes either spelling.

    >>> from dtviz.text import speaking
    >>> with speaking("zh"):
    ...     print(repr(Results({"gain": [0.5]})).split())
    ['信息增益', '0', '0.5']
    """

    @property
    def _constructor(self) -> type["Results"]:
        return Results

    def __getitem__(self, key: Any) -> Any:
        names = {shown: name for name, shown in _headings().items() if shown not in self.columns}
        if isinstance(key, list):
            key = [names.get(one, one) for one in key]
        return super().__getitem__(names.get(key, key) if isinstance(key, str) else key)

    def _shown(self) -> pd.DataFrame:
        """The other axis holds the user's own names, which stay even if one is "cost"."""
        table, headings = pd.DataFrame(self), _headings()
        is_turned = set(table.index) <= set(headings) and not set(table) <= set(headings)
        return table.rename(index=headings) if is_turned else table.rename(columns=headings)

    def __repr__(self) -> str:
        return repr(self._shown())

    def _repr_html_(self) -> str | None:
        return self._shown()._repr_html_()  # type: ignore[operator]


def _headings() -> dict[str, str]:
    return {name: words[current_language()] for name, words in catalogue("headings").items()}
