"""Every scene, at every declared position, in both languages."""

import html
import re
from itertools import islice

import pytest
from test_printed_sums import check_sums

import dtviz as dt
from dtviz.text import speaking
from dtviz.views.slide import save_slide
from dtviz.widgets.steppers import scene_for

PARTS = {"Control", "Frame", "Scene", "choice", "slider", "stepper", "toggle"}
MOST_POSITIONS = 320


def grown(name, **options):
    return dt.grow(dt.load(name), **options)


def boosted(name, rounds=8, **options):
    return dt.boost(dt.load(name), rounds=rounds, **options)


def pruned(name, kind, **options):
    train, validation = dt.holdout(dt.load(name))
    if kind == "pre":
        return dt.grow(train, validation=validation, **options)
    return dt.prune(dt.grow(train, **options), kind, validation)


SCENES = {name: getattr(dt.scenes, name) for name in dt.scenes.__all__ if name not in PARTS} | {
    "id3": lambda: grown("watermelon-2.0"),
    "c4.5 with missing values": lambda: grown("watermelon-2.0a", method="c4.5"),
    "cart, folded": lambda: grown("credit-g", method="cart", max_depth=6),
    "three classes": lambda: grown("penguins", method="cart", max_depth=3),
    "regression": lambda: grown("ten-points"),
    "one leaf": lambda: grown("golf", max_depth=0),
    "pre-pruning": lambda: pruned("penguins", "pre"),
    "reduced-error, folded": lambda: pruned("vote", "reduced-error", max_depth=6),
    "reduced-error, regression": lambda: pruned("penguins-mass", "reduced-error", max_depth=3),
    "cost-complexity, folded": lambda: pruned("credit-g", "cost-complexity", max_depth=3),
    "j48 with missing values": lambda: grown("vote", method="j48"),
    "error-based, with raising": lambda: dt.prune(grown("credit-g", method="j48"), "error-based"),
    "adaboost, three classes": lambda: boosted("penguins"),
    "adaboost, text": lambda: boosted("watermelon-2.0a"),
    "gradient, numbers": lambda: boosted("penguins-mass", 3, max_depth=4),
    "newton, two classes": lambda: boosted("credit-g", 3, method="newton"),
    "a round's own tree": lambda: boosted("watermelon-3.0", 2, method="newton").trees[1],
    "cross-validated": lambda: dt.prune(grown("iris"), "cost-complexity"),
}


def words_in(frame):
    return html.unescape(re.sub(r"<[^>]*>", " ", "".join(frame.panels().values())))


def check(frame, language):
    assert frame.say and frame.main
    assert bool(re.search("[\u4e00-\u9fff]", frame.say)) == (language == "zh")
    assert not re.search(r"\bnan\b|\binf\b|[-−]0\.000\b|\{[a-z_]+\}|\\[a-z]{2}", words_in(frame))
    markup = "".join(frame.panels().values())
    check_sums(markup)
    assert not re.search(r'"[^"<>]*\bnan\b', markup)
    assert all(float(size) >= 12 for size in re.findall(r'font-size[=:]\s*"?([\d.]+)', markup))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", SCENES)
def test_every_position_draws_and_every_notch_shows(name, language, tmp_path):
    with speaking(language):
        scene = scene_for(SCENES[name]())
    frames = {position: scene.frame(position) for position in scene.positions()}
    assert 1 <= len(frames) <= MOST_POSITIONS
    for position, frame in frames.items():
        check(frame, language)
        for k, control in enumerate(scene.controls):
            notch = (*position[:k], position[k] + 1, *position[k + 1 :])
            if control.kind in ("slider", "steps") and notch in frames:
                assert frames[notch] != frame, f"{control.name} changes nothing at {position}"
    slide = save_slide(frames[scene.start].still(), tmp_path / "slide.svg").read_text("utf-8")
    assert all(x in slide for x in re.findall(r"\d+\.\d+", frames[scene.start].say.striptags()))
    for step, glance in enumerate(scene.glances()):
        at = tuple(step if c.kind == "steps" else c.start for c in scene.controls)
        assert (glance.say, glance.states) == (scene.frame(at).say, scene.frame(at).states)
    if scene.inspect:
        nodes = dict.fromkeys(re.findall(r'data-node="(\d+)"', scene.frame().main))
        for node in islice(nodes, 30):
            check(scene.frame(node=int(node)), language)
