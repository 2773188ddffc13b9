"""Turn the data under an axis-parallel tree and an oblique one."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dtviz.api.growing import grow
from dtviz.core.grow import grow_from
from dtviz.models.oblique.search import OBLIQUE
from dtviz.scenes.oblique.pictures import degrees, plane_of, regions_in
from dtviz.text import say
from dtviz.views.formulas.latex import out_of, text
from dtviz.views.formulas.working import Formula, worked
from dtviz.views.web.markup import accent, pair, phrase, tag, titled
from dtviz.widgets.scene import Frame, Scene, slider

_DISC = ((-1.05, 1.05), (-1.05, 1.05))


def rotating_data(seed: int = 0) -> Scene:
    """Turn 200 points whose true boundary is straight, under a CART tree and an oblique one."""

    def draw(angle: int) -> Frame:
        train, test = turned_disc(angle, 200, seed), turned_disc(angle, 1000, seed + 1)
        stairs = grow(train, method="cart")
        slanted = grow_from(stairs.training, replace(OBLIQUE, max_depth=stairs.method.max_depth))
        plane = plane_of(stairs, (374, 350), _DISC)
        halves, lines = [], []
        for method, tree in (("cart", stairs), ("oblique", slanted)):
            name, score = say(f"oblique.{method}"), tree.score(test)
            title = say("oblique.sized", name=name, n=tree.n_leaves)
            halves.append(titled(title, regions_in(plane, tree)))
            lines.append(
                Formula(f"{text(say('oblique.on_new'))} = {out_of(score, len(test))}", name)
            )
        sentence = phrase(
            "oblique.aligned" if stairs.n_leaves == 2 else "oblique.staircase",
            angle=accent(degrees(angle)),
            leaves=stairs.n_leaves,
            few=slanted.n_leaves,
            test=tag("b", slanted.root.split.condition(0)),
        )
        return Frame(sentence, pair(halves), math=worked(lines))

    return Scene(
        [slider("angle", say("oblique.rotation"), range(0, 91, 5), 45, degrees)], draw
    ).drawn_ahead()


def turned_disc(angle: float, n: int, seed: int) -> pd.DataFrame:
    """Points spread over a disc, of one class in its upper half, then turned by some degrees."""
    area, bearing = np.random.default_rng(seed).random((2, n))
    turned = 2 * np.pi * bearing + np.radians(angle)
    x, y = (np.sqrt(area) * [np.cos(turned), np.sin(turned)]).round(3)
    return pd.DataFrame({"x": x, "y": y, "class": np.where(bearing < 0.5, "A", "B")})
