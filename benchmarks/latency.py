"""From a key press to the changed picture, in JupyterLab in Chromium."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator

import dtviz as dt
from timing import Row

sys.path.append(str(Path(__file__).parents[1] / "tests" / "browser"))
from jupyter_lab import Notebook, Server, chromium, running, serving

PEER = "`interact` with `graphviz`"
PRESSES = 15
NOTCHES_A_PAGE = 5  # Page Up moves this far

Press = tuple[Locator, str]  # a control, and the key to press on it

# Parity of five bits needs every one of the 63 nodes. The peer's DOT is made beforehand.
SETUP = """
import itertools, graphviz, ipywidgets, pandas as pd, dtviz as dt
bits = pd.DataFrame(itertools.product("ab", repeat=5)).add_prefix("bit ")
tree = dt.grow(bits.assign(odd=(bits == "a").sum(axis=1) % 2))
sources = [dt.draw(tree.cut(s.node.id for s in tree.steps[k:])).dot for k in range(32)]
peer = ipywidgets.interactive(lambda k: display(graphviz.Source(sources[k])), k=(0, 31))
peer.children[0].value = 22
peer.add_class("peer")
"""
SUBJECTS = {
    "a 63-node tree": "tree",
    "a tree with its plane": "dt.grow(dt.load('iris'))",
    "a folded tree with its plane": "dt.grow(dt.load('credit-g'), method='cart')",
    "reduced-error": "dt.prune(tree, 'reduced-error', tree.data.frame[::2])",
    "cost-complexity": "dt.prune(dt.grow(dt.load('vote').dropna()), 'cost-complexity')",
    "error-based": "dt.prune(dt.grow(dt.load('vote').dropna()), 'error-based')",
    "a forest": "dt.forest(dt.load('iris'), progress=False)",
}
SKETCHES = [("moons", "cart"), ("spiral", "cart"), ("curve", "cart"), ("spiral", "oblique")]
AT_REST = "document.getAnimations().every(move => !move.effect.target.closest('.dtviz'))"

# Resolves, in the animation frame after each happens, when the part has changed and when no
# part of the widget is out of date any more.
WATCH = """(root, part) => {
    const look = () => root.querySelector(part)?.outerHTML;
    const before = look();
    let pressed, first;
    addEventListener("keydown", () => (pressed = performance.now()), {capture: true, once: true});
    window.timed = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (look() === undefined || look() === before) return;
            first ??= new Promise(requestAnimationFrame).then(() => performance.now() - pressed);
            if (root.querySelector(".dt-ahead")) return;
            observer.disconnect();
            requestAnimationFrame(async () => resolve([await first, performance.now() - pressed]));
        });
        observer.observe(root, {subtree: true, childList: true, attributes: true});
    });
}"""


def slider(widget: Locator) -> Locator:
    return widget.locator(".noUi-handle").first


def timed(notebook: Notebook, widget: Locator, part: str, press: Press) -> list[float]:
    """The milliseconds to the first change, and to the whole frame."""
    control, key = press
    control.focus()
    notebook.wait_until_idle()
    notebook.page.wait_for_function(AT_REST)  # or the peer would pay for our motion
    widget.evaluate(WATCH, part)
    notebook.page.keyboard.press(key)
    return notebook.page.evaluate("timed")


def beside_peer(notebook: Notebook, widget: Locator, presses: list[Press]) -> list[float]:
    """Medians over some key presses: to the first change, to the whole frame, and the peer's."""
    peer, times = notebook.page.locator(".peer"), []
    slider(peer).press("End")
    for press in presses[:PRESSES]:
        theirs = timed(notebook, peer, "img", (slider(peer), "ArrowLeft"))[1]
        times.append([*timed(notebook, widget, ".dt-stage", press), theirs])
    return [median(column) for column in zip(*times, strict=True)]


def new_frames(widget: Locator, notches: int) -> list[Press]:
    """Keys that move the first slider towards its further end, by one notch or by a page."""
    handle = slider(widget)
    now, most = (round(float(handle.get_attribute(f"aria-value{x}"))) for x in ("now", "max"))
    back, forward = ("ArrowLeft", "ArrowRight") if notches == 1 else ("PageDown", "PageUp")
    key, room = (forward, most - now) if most - now >= now else (back, now)
    return [(handle, key)] * max(room // notches, 1)


def other_buttons(widget: Locator) -> list[Press]:
    """Enter on each button that is not chosen now."""
    buttons = widget.locator(".widget-toggle-button").all()
    return [(b, "Enter") for b in buttons if not b.evaluate("b => b.matches('.mod-active')")]


def held(notebook: Notebook, widget: Locator, presses: int) -> float:
    """The milliseconds from the last repeat of a held key, at 30 a second, to the whole frame."""
    slider(widget).focus()
    for _ in range(presses):
        notebook.page.keyboard.down("ArrowRight")
        notebook.page.wait_for_timeout(33)
    widget.evaluate(WATCH, ".dt-stage")
    notebook.page.keyboard.press("ArrowRight")
    return notebook.page.evaluate("timed")[1]


def key_presses() -> Iterator[Row]:
    for notebook, name, widget in _fresh_widgets():
        keys = new_frames(widget, 1) if slider(widget).count() else other_buttons(widget)
        first, whole, theirs = beside_peer(notebook, widget, keys)
        if name == "a 63-node tree":
            yield Row("Key press to changed tree, 63 nodes", first, PEER, theirs)
        yield Row(f"Whole frame: {name}", whole, PEER, theirs)
        if name == "a folded tree with its plane":
            for presses in (15, 90):
                work = f"The same, after {presses} repeats of a held key"
                yield Row(work, held(notebook, widget, presses), "two of those", 2 * theirs)


def jumps() -> Iterator[Row]:
    for notebook, name, widget in _fresh_widgets():
        if slider(widget).count():
            _, whole, theirs = beside_peer(notebook, widget, new_frames(widget, NOTCHES_A_PAGE))
            yield Row(f"A jump: {name}", whole, PEER, theirs)


def sketches() -> Iterator[Row]:
    """A point is moved by the arrow keys, which take the same way to Python as a drag."""
    cells = [SETUP, "from dtviz.widgets.sketch.starts import start"]
    cells += [f"dt.sketch(start({name!r}, 200), method={method!r})" for name, method in SKETCHES]
    with _lab() as (browser, server), running(browser, server, cells) as notebook:
        for (name, method), widget in zip(SKETCHES, notebook.widgets(), strict=True):
            (keys := widget.locator(".dt-help")).press("n")
            _, whole, theirs = beside_peer(notebook, widget, [(keys, "ArrowRight")] * PRESSES)
            yield Row(f"Moving one of 200 points: {name}, {method}", whole, PEER, theirs)


@contextmanager
def _lab() -> Iterator[tuple[Browser, Server]]:
    with TemporaryDirectory() as empty, serving(Path(empty)) as server, chromium() as browser:
        yield browser, server


def _fresh_widgets() -> Iterator[tuple[Notebook, str, Locator]]:
    """Every subject and lesson scene, running beside the peer."""
    scenes = inspect.getmembers(dt.scenes, inspect.isfunction)
    subjects = SUBJECTS | {
        f"`{name}`": f"dt.scenes.{name}()"
        for name, f in scenes
        if f.__module__ != dt.scenes.Scene.__module__
    }
    with _lab() as (browser, server):
        names = list(subjects)
        for start in range(0, len(names), 8):  # about as many widgets as a lesson has
            group = names[start : start + 8]
            cells = [SETUP, *(f"dt.explore({subjects[name]})" for name in group)]
            with running(browser, server, cells) as notebook:
                for name, widget in zip(group, notebook.widgets(), strict=True):
                    yield notebook, name, widget
