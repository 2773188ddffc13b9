"""Made-up points to start a sketch from. Both axes run from 0 to 10."""

import numpy as np
import pandas as pd

from dtviz.text import say

STARTS = ("moons", "xor", "diagonal", "spiral", "curve", "blank")
LIMITS = (0.0, 10.0), (0.0, 10.0)
CLASSES = ("A", "B")


def start(name: str, n: int = 60) -> pd.DataFrame:
    """The same points every time, numbered from 1."""
    random = np.random.default_rng(0)
    along, side = np.linspace(0, 1, n), np.arange(n) % 2
    sign, (dx, dy) = 1 - 2 * side, random.normal(0, 1, (2, n))
    match name:
        case "moons":
            x = 5 + sign * (2.8 * np.cos(np.pi * along) - 1.4) + 0.25 * dx
            y = 5 + sign * (4.2 * np.sin(np.pi * along) - 1.1) + 0.25 * dy
        case "xor":
            right = np.where(along > 0.5, 1, -1)
            x, y = 5 + 2.5 * right + 0.8 * dx, 5 + 2.5 * right * sign + 0.8 * dy
        case "diagonal":
            away = sign * (0.3 + 0.6 * abs(dy))
            x, y = 1.5 + 7 * along - away, 1.5 + 7 * along + away
        case "spiral":
            turned = sign * (0.7 + 3.9 * along) * np.exp(8j * along**0.8)
            x, y = 5 + turned.real, 5 + turned.imag
        case _:
            x, y = 0.3 + 9.4 * along, 5 + 3 * np.sin(7 * along) + 0.5 * dy
    table = pd.DataFrame({"x": x, "y": y}, range(1, n + 1)).clip(0.2, 9.8).round(2)
    if name != "curve":
        table[say("sketch.class")] = pd.Categorical.from_codes(side, pd.Index(CLASSES))
    return table.iloc[:0] if name == "blank" else table
