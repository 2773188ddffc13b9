"""Functions to write about what a leaf and a tree predict."""

from collections import Counter
from typing import Any

from dtviz.classroom.exercises.functions import reference
from dtviz.classroom.exercises.functions.checking import Assignment


def _leaf(label: object, weight: float) -> dict[str, Any]:
    return {"leaf": label, "weight": weight}


def _split(column: str, **branches: dict[str, Any]) -> dict[str, Any]:
    weight = sum(branch["weight"] for branch in branches.values())
    return {"split": column, "weight": weight, "branches": branches}


_STUMP = _split("sky", sun=_leaf("yes", 3), rain=_leaf("no", 2))
_WIND = _split("wind", calm=_leaf("yes", 2), gale=_leaf("no", 1))
_DEEP = _split(
    "sky", sun=_leaf("yes", 4), rain=_split("coat", off=_leaf("no", 3), on=_WIND), cloud=_WIND
)


ASSIGNMENTS = {
    "write-majority": Assignment(
        reference.majority,
        [
            (["no", "yes", "yes"],),
            (["yes", "no", "no", "no", "yes"],),
            (["tea", "juice", "coffee", "juice", "tea", "juice", "water"],),
            (["no"],),
        ],
        {
            "count_for_label": lambda labels: max(map(labels.count, labels)),
            "pair_for_label": lambda labels: list(Counter(labels).most_common(1)[0]),
            "alphabet": max,
            "rarest": lambda labels: min(labels, key=labels.count),
        },
        {"label_tie": (["maybe", "yes", "no", "no", "yes"],)},
        tied=lambda labels: [
            x for x in labels if labels.count(x) == max(map(labels.count, labels))
        ],
    ),
    "write-predict": Assignment(
        reference.predict,
        [
            (_STUMP, {"sky": "rain", "wind": "calm"}),
            (_STUMP, {"wind": "gale", "sky": "sun"}),
            (_DEEP, {"sky": "sun", "coat": "off", "wind": "gale"}),
        ],
        {"node_for_label": lambda tree, row: tree["branches"][row[tree["split"]]]},
        {
            "two_levels": (_DEEP, {"sky": "cloud", "coat": "on", "wind": "gale"}),
            "three_levels": (_DEEP, {"wind": "calm", "coat": "on", "sky": "rain"}),
            "lone_leaf": (_leaf("no", 5), {"sky": "sun"}),
        },
    ),
}
