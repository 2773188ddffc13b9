"""A scene is controls plus a pure function from their values to a frame."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from markupsafe import Markup

from dtviz.text import current_language, error, say, speaking
from dtviz.views.tree.states import States, with_states
from dtviz.views.web.markup import tag
from dtviz.widgets.content import content

PANELS = ("say", "main", "side", "more", "math")
MOST_BUTTONS = 4

Position = tuple[int, ...]
"""For each control, the index of its value."""


@dataclass(frozen=True)
class Control:
    """Something that the learner moves, with a finite list of values."""

    kind: Literal["steps", "slider", "choice", "menu", "toggle"]
    name: str  # of the argument that takes its value
    label: str
    values: Sequence[Any]
    texts: Sequence[str]
    start: int = 0
    few: Sequence[int] | None = None  # the indexes kept where every position must be stored

    @property
    def declared(self) -> Sequence[int]:
        return range(len(self.values)) if self.few is None else sorted({*self.few, self.start})


def slider(
    name: str,
    label: str,
    values: Iterable[Any],
    start: Any = None,
    text: Callable[[Any], str] = str,
    few: Iterable[Any] | None = None,
) -> Control:
    """`start` and `few` are among `values`. Give `few` if the scene has over 300 positions."""
    values = list(values)
    first = _place(name, values, start)
    kept = None if few is None else [values.index(value) for value in few]
    return Control("slider", name, label, values, [text(value) for value in values], first, kept)


def stepper(last: int) -> Control:
    """The control called `step`, from 0 to `last`, with back, forward and play."""
    texts = [say("scene.step", k=k, n=last) for k in range(last + 1)]
    return Control("steps", "step", "", range(last + 1), texts)


def choice(
    name: str, label: str, options: Mapping[Any, str] | Iterable[Any], start: Any = None
) -> Control:
    """One of some options, given as value → text: buttons if they are few, otherwise a menu."""
    options = options if isinstance(options, Mapping) else {x: str(x) for x in options}
    first = _place(name, list(options), start)
    kind: Literal["choice", "menu"] = "choice" if len(options) <= MOST_BUTTONS else "menu"
    return Control(kind, name, label, list(options), list(options.values()), first)


def toggle(name: str, label: str, start: bool = False) -> Control:
    return Control("toggle", name, label, (False, True), ("", ""), int(start))


def _place(name: str, values: list[Any], start: Any) -> int:
    if not values or (start is not None and start not in values):
        raise error("scene.bad_control", name=name)
    return 0 if start is None else values.index(start)


@dataclass(frozen=True)
class Frame:
    """What is on show, in named panels.

    Each takes text, a tree or its picture, `dt.explain`'s formulas, a DataFrame, a matplotlib
    figure, or a list of those.
    """

    say: Any  # one sentence on what is happening, and why
    main: Any = None  # the picture
    side: Any = None  # the evidence, beside it if there is room
    more: Any = None  # anything that needs the full width
    math: Any = None  # the arithmetic; here a string is LaTeX
    states: States = field(default_factory=dict)  # for every element that has a `data-node`

    def __post_init__(self) -> None:
        for name in PANELS:
            object.__setattr__(self, name, content(getattr(self, name), is_math=name == "math"))

    def panels(self) -> dict[str, Markup]:
        return {name: getattr(self, name) for name in PANELS}

    def still(self) -> Markup:
        """The frame with its states written in, for where no script runs."""
        panel = {
            name: tag("div", with_states(html, self.states), data_panel=name)
            for name, html in self.panels().items()
        }
        middle = tag("div", panel["main"], panel["side"], class_="dt-middle")
        return tag("div", panel["say"], middle, panel["more"], panel["math"], class_="dt-stage")


@dataclass(frozen=True, eq=False)
class Scene:
    """An interactive figure. `dt.explore(scene)` turns it into a widget.

    `draw` takes each control's value by name. `inspect` takes a clicked node's id, then the same
    values except `step`. `glance` takes only the step, and returns only the sentence and the
    states: those are sent ahead for every step, so that the tree never waits for Python.
    """

    controls: Sequence[Control]
    draw: Callable[..., Frame]
    inspect: Callable[..., Frame] | None = None
    glance: Callable[[int], Frame] | None = None
    language: str = field(default_factory=current_language)

    @property
    def start(self) -> Position:
        return tuple(control.start for control in self.controls)

    def positions(self) -> Iterator[Position]:
        """Every declared position."""
        return itertools.product(*(control.declared for control in self.controls))

    def frame(self, position: Position | None = None, node: int | None = None) -> Frame:
        """The frame at a position or, with `node`, what clicking that node shows there."""
        position = self.start if position is None else position
        with speaking(self.language):
            frame = self.draw(**self._values(position))
            if not isinstance(frame, Frame):
                raise error("scene.not_a_frame", type=type(frame).__name__)
        if node is None or self.inspect is None:
            return frame
        closer = self.close_up(position, node)
        return replace(closer, states=frame.states) if closer.main == frame.main else closer

    def close_up(self, position: Position, node: int) -> Frame:
        """A node's own frame, which is the same at every step."""
        assert self.inspect
        values = {name: value for name, value in self._values(position).items() if name != "step"}
        with speaking(self.language):
            return self.inspect(node, **values)

    def drawn_ahead(self) -> "Scene":
        """The same scene with every frame drawn now, for when frames are few but slow."""
        frames = {tuple(self._values(p).values()): self.frame(p) for p in self.positions()}
        return replace(self, draw=lambda **values: frames[tuple(values.values())])

    def glances(self) -> list[Frame]:
        """The sentence and the states at every step, if the scene can give them cheaply."""
        steps = [step for c in self.controls if c.kind == "steps" for step in c.values]
        with speaking(self.language):
            return [self.glance(step) for step in steps] if self.glance else []

    def _values(self, position: Position) -> dict[str, Any]:
        return {c.name: c.values[k] for c, k in zip(self.controls, position, strict=True)}
