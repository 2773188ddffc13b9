"""Whose a row of an answer sheet is, after a spreadsheet or a typist has had its id and name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dtviz.classroom.homework.class_file import folded

_LONGEST_NAME = 200


class Register:
    """The class, to be looked up by id or by name."""

    def __init__(self, names: dict[str, str], given_ids: Sequence[str]) -> None:
        self.names = names  # by id
        self._spelt = {id: _Name.of(name) for id, name in names.items()}
        self._named: dict[str, list[str]] = {}
        self._alike = defaultdict(list)
        for id in names:
            self._alike[bare(id)].append(id)
        self._zeros_survive = any(re.fullmatch(r"0\d+", id) for id in given_ids)

    def with_id(self, id: str) -> list[str]:
        """Everyone whom the id could mean. If no id has kept its zeros, 7 may have been 007.

        >>> Register({"007": "", "7": "", "08": ""}, ["7", "8"]).with_id("7")
        ['007', '7']
        """
        alike = self._alike.get(bare(id), []) if id else []
        return [id] if id in alike and (self._zeros_survive or not id.isdecimal()) else alike

    def with_name(self, name: str) -> list[str]:
        """The ids of those whom the name fits best.

        >>> register = Register({"1": "Ann Lee", "2": "Ann Kim", "3": "José"}, [])
        >>> [register.with_name(name) for name in ("LEE, Ann", "ann", "Jose Ruiz", "Anna")]
        [['1'], ['1', '2'], ['3'], []]
        """
        if name not in self._named:
            typed = _Name.of(name)
            fits = {id: fit for id, listed in self._spelt.items() if (fit := typed.fit(listed))}
            best = max(fits.values(), default=0)
            self._named[name] = [id for id, fit in fits.items() if fit == best]
        return self._named[name]

    def agree(self, id: str, name: str) -> bool:
        """Whether the name is this student's or, if either name is blank, nobody else's."""
        if named := self.with_name(name):
            return id in named
        return not (self._spelt[id].letters and _Name.of(name).letters)


def bare(id: str) -> str:
    """An id without its letter case or, if it is a number, its leading zeros and a final ".0"."""
    id = folded(id).removeprefix("'")
    digits = id.removesuffix(".0")
    return (digits.lstrip("0") or "0") if digits.isdecimal() else id


@dataclass(frozen=True)
class _Name:
    """A name without regard to letter case, accents, punctuation, spacing or the order of words."""

    letters: str
    words: list[str]  # the longest first

    @classmethod
    def of(cls, name: str) -> "_Name":
        signs = unicodedata.normalize("NFKD", name[:_LONGEST_NAME]).casefold()
        words = re.findall(r"[^\W_]+", "".join(s for s in signs if not unicodedata.combining(s)))
        return cls("".join(words), sorted(words, key=len, reverse=True))

    def fit(self, other: "_Name") -> float:
        """The letters that they share if one is part of the other, and more if they are equal."""
        if not (self._is_spelt_by(other) or other._is_spelt_by(self)):
            return 0
        shorter, longer = sorted([len(self.letters), len(other.letters)])
        return shorter and shorter + 0.5 * (shorter == longer)

    def _is_spelt_by(self, other: "_Name") -> bool:
        left = self.letters
        for word in other.words:
            left = left.replace(word, "", 1)
        return not left
