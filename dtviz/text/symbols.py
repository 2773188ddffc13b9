"""The books' notations. Everything is written in Zhou's, and respelt on its way to the reader."""

import re

ZHOU = "zhou"
SPELLINGS: dict[str, dict[str, str]] = {
    ZHOU: {},
    "li-hang": {"Ent": "H", "Gain": "g", "Gain_ratio": "g_R", "Gini_index": "Gini", "IV": "H_A(D)"},
    "mitchell": {
        "Ent": "Entropy",
        "Gain_ratio": "GainRatio",
        "Gini_index": "Gini",
        "IV": "SplitInformation",
        "D": "S",
    },
}
_IN_PROSE = re.compile(
    r"\b(?:Ent|Gain|Gain_ratio|Gini_index)(?=\()|\bIV\b(?!\()|(?<=[(|])D(?![A-Za-z])"
)
_NAME = re.compile(r"\\mathrm\{([A-Za-z\\_]+)\}")
_IV = re.compile(r"\\mathrm\{IV\}\((?:(D[^,()]*), )?([^()]*)\)")
_SET = re.compile(r"(?<=[(|])(\\tilde\{)?D(\}?)(\^?)")

chosen = ZHOU


def respelt(symbol: str) -> str:
    """One of Zhou's symbols, such as "Ent" or "D", in the chosen notation."""
    return SPELLINGS[chosen].get(symbol, symbol)


def in_prose(words: str) -> str:
    """A message or a label, before anyone's own text is put into it."""
    return words if chosen == ZHOU else _IN_PROSE.sub(lambda found: respelt(found[0]), words)


def in_formula(latex: str) -> str:
    """A formula from which anyone's own text has been set aside. Branches become subscripts."""
    if chosen == ZHOU:
        return latex
    iv = r"H_{{{a}}}({rows})" if chosen == "li-hang" else r"\mathrm{{IV}}({rows}, {a})"
    latex = _IV.sub(lambda found: iv.format(rows=found[1] or "D", a=found[2]), latex)
    latex = _SET.sub(lambda d: f"{d[1] or ''}{respelt('D')}{d[2]}{d[3] and '_'}", latex)
    return _NAME.sub(_name, latex)


def _name(found: re.Match[str]) -> str:
    name = SPELLINGS[chosen].get(found[1].replace("\\", ""))
    if name is None:
        return found[0]
    return name if len(name) == 1 or "_" in name else rf"\mathrm{{{name}}}"
