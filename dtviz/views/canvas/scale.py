"""The colours that stand for a numeric target, and the key that reads them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dtviz.core.measures import Floats
from dtviz.text.numbers import amount
from dtviz.views.canvas.lettering import one_line
from dtviz.views.canvas.marks import words
from dtviz.views.canvas.palette import SOFT
from dtviz.views.canvas.shapes import Box, Drawing, beside

# Blue, green, yellow: ever lighter, so that the order can be read with no sense of hue.
_RAMP = np.array([(40, 78, 184), (24, 158, 140), (240, 190, 20)])
_STEPS, _STEP_WIDTH = 16, 5


@dataclass(frozen=True)
class Scale:
    """From the lowest value of a target to its highest.

    >>> scale = Scale.of([10, 30, 20])
    >>> scale.colour(10), scale.colour(30)
    ('#284eb8', '#f0be14')
    """

    low: float
    high: float

    @classmethod
    def of(cls, values: ArrayLike) -> "Scale":
        values = np.asarray(values, dtype=float)
        return cls(float(values.min()), float(values.max())) if values.size else cls(0, 0)

    def share(self, values: ArrayLike) -> Floats:
        """How far along the scale some values lie, from 0 to 1."""
        above, span = np.asarray(values, dtype=float) - self.low, self.high - self.low
        return np.clip(above / span, 0, 1) if span else np.full_like(above, 0.5)

    def rgb(self, values: ArrayLike) -> Floats:
        """Red, green and blue from 0 to 255, on a new last axis."""
        along, stops = self.share(values), np.linspace(0, 1, len(_RAMP))
        return np.stack([np.interp(along, stops, channel) for channel in _RAMP.T], axis=-1)

    def colour(self, value: float) -> str:
        return "#" + bytes(self.rgb(value).round().astype(np.uint8)).hex()

    def key(self, name: object) -> Drawing:
        """The target's name, then the colours between its two ends."""
        steps = [
            Box(k * _STEP_WIDTH, 0, _STEP_WIDTH + 0.5, 9, fill=self.colour(value))
            for k, value in enumerate(np.linspace(self.low, self.high, _STEPS))
        ]
        texts = [f"{one_line(name, 110)}:", amount(self.low), amount(self.high)]
        title, low, high = (words([text], colour=SOFT) for text in texts)
        return beside([title, low, Drawing(_STEPS * _STEP_WIDTH, 9, steps), high], gap=5)
