"""What the three scenes draw alike."""

from markupsafe import Markup

from dtviz.core.tree import Tree
from dtviz.views.canvas.shapes import Shape
from dtviz.views.plots.plane import Plane

Limits = tuple[tuple[float, float], tuple[float, float]]


def plane_of(tree: Tree, size: tuple[int, int], limits: Limits | None = None) -> Plane:
    across, up = tree.data.columns
    return Plane(tree.training, across, up, size, limits)


def regions_in(plane: Plane, tree: Tree, *overlay: Shape) -> Markup:
    return plane.chart.svg(*plane.regions(tree, {}), *plane.points(), *overlay)


def degrees(angle: int) -> str:
    return f"{angle}°"
