"""The geometry of SVG elements, as matplotlib's paths and matrices."""

import re
from xml.etree.ElementTree import Element

import numpy as np
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from dtviz.core.measures import Floats

_CODES = {"M": Path.LINETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}


def numbers(text: str) -> list[float]:
    return list(map(float, re.findall(r"-?\d*\.?\d+(?:e[+-]?\d+)?", text)))


def box_of(element: Element) -> Bbox:
    return Bbox.from_bounds(*(float(element.get(x, 0)) for x in ("x", "y", "width", "height")))


def moved(element: Element) -> Floats:
    """The matrix from an element's own coordinates to its parent's."""
    matrix = np.eye(3)
    for name, text in re.findall(r"(\w+)\(([^)]*)\)", element.get("transform", "")):
        a, *rest = numbers(text)
        steps = {
            "translate": lambda x, y=0: Affine2D().translate(x, y),
            "scale": lambda x, y=None: Affine2D().scale(x, y),
            "rotate": lambda angle, x=0, y=0: Affine2D().rotate_deg_around(x, y, angle),
            "matrix": Affine2D.from_values,
        }
        matrix = matrix @ steps[name](a, *rest).get_matrix()  # type: ignore[operator]
    if element.tag == "use":
        matrix = matrix @ Affine2D().translate(*box_of(element).p0).get_matrix()
    return matrix


def _path(element: Element) -> Path:
    """Absolute moves, lines and curves. "h0" is a dot, which needs some length to be painted."""
    points: list[list[float]] = []
    codes = []
    for letter, text in re.findall(r"([MLQCZzh])([^MLQCZzh]*)", element.get("d", "")):
        if letter == "h":
            points.append([points[-1][0] + (float(text) or 0.01), points[-1][1]])
            codes.append(Path.LINETO)
        elif letter in "Zz":
            points.append(points[-1])
            codes.append(Path.CLOSEPOLY)
        elif pairs := np.reshape(numbers(text), (-1, 2)).tolist():
            points += pairs
            codes += [Path.MOVETO if letter == "M" else _CODES[letter]]
            codes += [_CODES[letter]] * (len(pairs) - 1)
    path = Path(np.reshape(points, (-1, 2)), codes or None)
    path.should_simplify = False
    return path


def _rect(element: Element) -> Path:
    x, y, width, height = box_of(element).bounds
    radius = min(float(element.get("rx", 0)), width / 2, height / 2)
    corners = (
        BoxStyle("round", pad=0, rounding_size=radius) if radius else BoxStyle("square", pad=0)
    )
    return corners(x, y, width, height, 1)  # type: ignore[operator]


def _circle(element: Element) -> Path:
    x, y, radius = (float(element.attrib[name]) for name in ("cx", "cy", "r"))
    return Path.circle((x, y), radius)


OUTLINES = {"path": _path, "rect": _rect, "circle": _circle}
