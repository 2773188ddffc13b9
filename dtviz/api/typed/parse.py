"""Read a tree in any of its three spellings into one form, `Twig`s, without knowing its table."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import pandas as pd

from dtviz.text import LANGUAGES, InputError, error, say, speaking
from dtviz.text.cells import written

MOST_NODES = 100_000

_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "!=": "∉", "≠": "∉"}
_SIGN = "<=|>=|==|!=|[≤≥<>=≠∈∉]"
_WEIGHT = re.compile(r"[(（](\d[\d.e+-]{0,24})(?:/[\d.]{1,24})?[)）]$")  # Weka adds the errors


@dataclass(eq=False)
class Twig:
    """A node, with the condition that leads to it: `subject sign values`."""

    place: str  # the words by which a message points to it
    subject: Any = None  # a column's name, or {name: weight}
    sign: str = "="
    values: list[Any] = field(default_factory=list)  # none, for "any other"
    label: Any = None
    weight: float = 0
    twigs: list["Twig"] = field(default_factory=list)

    def fault(self, key: str, **values: object) -> InputError:
        return self.blame(error(key, **values))

    def blame(self, problem: InputError) -> InputError:
        return error("typed.at", place=self.place, problem=problem)

    def walk(self) -> Iterator["Twig"]:
        queue = [self]
        for twig in queue:
            yield twig
            queue += twig.twigs


def parse(spec: object) -> tuple[Twig, str | None]:
    """The root, and the target's name if the text gives it."""
    if isinstance(spec, str):
        return _from_text(spec)
    root = Twig(say("typed.root"))
    queue: list[tuple[Twig, Any]] = [(root, spec)]
    for twig, part in queue:
        if len(queue) > MOST_NODES:  # also ends a dict that holds itself
            raise error("typed.too_large", most=MOST_NODES)
        for child, below in _branches(twig, part):
            child.place = say("typed.branch", column=child.subject, value=child.place)
            twig.twigs.append(child)
            queue.append((child, below))
    return root, None


def _branches(twig: Twig, part: Any) -> list[tuple[Twig, Any]]:
    """The branches of one dict, each with what lies below it. A leaf gets its label instead."""
    if not isinstance(part, Mapping):
        if not pd.api.types.is_scalar(part) or pd.isna(part):
            raise twig.fault("typed.not_a_label", value=part)
        twig.label = part
        return []
    if len(part) == 1 and isinstance(answers := next(iter(part.values())), Mapping) and answers:
        (name,) = part
        return _keyed(name, answers)
    if isinstance(weight := part.get("weight"), Real):
        twig.weight = float(weight)
    if "leaf" in part and not isinstance(part["leaf"], Mapping):
        return _branches(twig, part["leaf"])
    if "split" not in part or not isinstance(part.get("branches"), Mapping) or not part["branches"]:
        raise twig.fault("typed.not_a_node")
    subject, found = part.get("weights", part["split"]), []
    for key, below in part["branches"].items():
        if "threshold" in part:
            sign, values = _SIGNS.get(key, key), [part["threshold"]]
        elif "subsets" in part:
            sign, values = "∈", list(part["subsets"].get(key, ()))
        else:
            sign, values = "=", [] if key is None else [key]
        found.append((Twig(written(key), subject, sign, values), below))
    return found


def _keyed(name: Any, answers: Mapping[Any, Any]) -> list[tuple[Twig, Any]]:
    """Two keys such as "<= 0.38" and "> 0.38" are a threshold; any others are levels."""
    cuts = [re.fullmatch(r"(<=|>=|[≤≥<>])([ \d.:e+-]+)", str(key).strip()) for key in answers]
    is_threshold = len(cuts) == 2 and all(cuts) and len({c[2].strip() for c in cuts if c}) == 1
    found = []
    for cut, (key, below) in zip(cuts, answers.items(), strict=True):
        sign, value = (cut[1], cut[2].strip()) if cut and is_threshold else ("=", key)
        found.append((Twig(written(key), name, _SIGNS.get(sign, sign), [value]), below))
    return found


def _from_text(text: str) -> tuple[Twig, str | None]:
    """A line for each branch, indented under its parent by spaces or bars."""
    lines = [(n, line.expandtabs()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MOST_NODES:
        raise error("typed.too_large", most=MOST_NODES)
    heads = tuple(words.strip() for words in _in_each_language("common.predicts", target=""))
    target = None
    if lines and lines[0][1].strip().startswith(heads):
        target = re.split("[:：]", lines.pop(0)[1], maxsplit=1)[1].strip()
    if not lines:
        raise error("typed.empty")
    root = Twig(say("typed.line", n=lines[0][0]))
    if len(lines) == 1 and not re.search(_SIGN, lines[0][1]):
        _read_label(root, lines[0][1])
        return root, target
    indents = [len(line) - len(line.lstrip(" |│\u3000\xa0")) for _, line in lines]
    above = [(indents[0], root)]  # the indent of each open node's branches
    for (n, line), indent, following in zip(lines, indents, [*indents[1:], 0], strict=True):
        twig, words = Twig(say("typed.line", n=n)), line[indent:].strip()
        while above and above[-1][0] > indent:
            above.pop()
        if not above or above[-1][0] != indent:
            raise twig.fault("typed.indent")
        above[-1][1].twigs.append(twig)
        condition, colon, label = max(map(words.rpartition, (": ", "：")), key=lambda x: len(x[0]))
        if following <= indent:
            condition, colon, label = (condition, colon, label) if colon else words.rpartition(":")
            _read_label(twig, label if colon else "")
        elif colon and label:
            raise twig.fault("typed.under_a_leaf")
        else:
            condition = words.rstrip(":：")
            above.append((following, twig))
        _read_condition(twig, condition)
    return root, target


def _read_label(twig: Twig, words: str) -> None:
    if found := _WEIGHT.search(words := words.strip()):
        weight = pd.to_numeric(found[1], errors="coerce")
        twig.weight, words = 0 if pd.isna(weight) else float(weight), words[: found.start()].strip()
    if not words:
        raise twig.fault("typed.no_label")
    is_number = re.fullmatch(r"-?(0|[1-9]\d{0,17})(\.\d+)?(e[+-]\d+)?", words)
    twig.label = json.loads(words) if is_number else words


def _read_condition(twig: Twig, words: str) -> None:
    """A sign between spaces goes first, because a level such as "<0" may hold another."""
    signs = words.translate(str.maketrans("＝＜＞！", "=<>!"))
    found = re.search(f" ({_SIGN}) ", signs) or re.search(f"({_SIGN})", signs)
    if not found or not found.start() or not words[found.end() :].strip():
        raise twig.fault("typed.not_a_condition", words=words[:60])
    twig.subject, value = words[: found.start()].strip(), words[found.end() :].strip()
    twig.sign, twig.values = _SIGNS.get(found[1], found[1]), [value]
    if found[1] in "∈∉":
        twig.values = [level.strip() for level in re.split("[,、，]", value.strip("{}"))]
    elif value in _in_each_language("common.other"):
        twig.values = []
    elif twig.sign in "≤≥<>":
        twig.values = [value.replace("−", "-").replace("…", "")]
        twig.subject = _weighted_sum(twig.subject) or twig.subject


def _weighted_sum(words: str) -> dict[str, float] | None:
    """The weights in "density − 3×sugar"; None for a plain name."""
    first = "− " + words[1:] if words.startswith("−") else "+ " + words
    terms = re.findall(r"([+−]) (?:([\d.e+-]{1,24})×)?(.+?)(?= [+−] |$)", first[:2000])
    weights = pd.to_numeric(pd.Series([w or "1" for _, w, _ in terms]), errors="coerce")
    if len(terms) < 2 or weights.isna().any():
        return None
    return {t[2]: -w if t[0] == "−" else w for t, w in zip(terms, weights.tolist(), strict=True)}


def _in_each_language(key: str, **values: object) -> Iterator[str]:
    for code in LANGUAGES:
        with speaking(code):
            words = say(key, **values)
        yield words
