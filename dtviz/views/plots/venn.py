"""Two overlapping circles whose three areas are to scale."""

import math
from typing import NamedTuple

import numpy as np

from dtviz.views.canvas.shapes import Point


class Venn(NamedTuple):
    """Two radii and the distance between the centres. The left centre is the origin."""

    left: float
    right: float
    distance: float

    @classmethod
    def of(cls, left: float, right: float, shared: float) -> "Venn":
        """The circles with these areas. The overlap shrinks as they part, so bisection finds it.

        >>> [round(length, 3) for length in Venn.of(math.pi, math.pi, 0)]
        [1.0, 1.0, 2.0]
        """
        r, s = math.sqrt(left / math.pi), math.sqrt(right / math.pi)
        near, far = abs(r - s), r + s
        for _ in range(40):
            middle = (near + far) / 2
            near, far = (middle, far) if cls(r, s, middle).shared > shared else (near, middle)
        return cls(r, s, far)

    @property
    def shared(self) -> float:
        """The area of the overlap: one segment of each circle."""
        halves = zip((self.left, self.right), self._half_angles(), strict=True)
        return sum(r**2 * (angle - math.sin(2 * angle) / 2) for r, angle in halves)

    def lens(self) -> list[Point]:
        """The outline of the overlap."""
        a, b = (np.linspace(-angle, angle, 48) for angle in self._half_angles())
        return [
            *((self.left * math.cos(t), self.left * math.sin(t)) for t in a if a.any()),
            *(
                (self.distance - self.right * math.cos(t), -self.right * math.sin(t))
                for t in b
                if b.any()
            ),
        ]

    def _half_angles(self) -> tuple[float, float]:
        """Half of each circle's arc that lies inside the other, by the law of cosines."""
        r, s, d = self
        if not r * s * d:
            return (math.pi, 0) if r <= s else (0, math.pi)
        cosines = ((d**2 + r**2 - s**2) / (2 * d * r), (d**2 + s**2 - r**2) / (2 * d * s))
        left, right = np.arccos(np.clip(cosines, -1, 1))
        return float(left), float(right)
