"""What the reader brings is drawn, explained, stepped through and compared like anything else."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from test_printed_sums import check_sums

import dtviz as dt
from dtviz import text
from dtviz.scenes import Frame, Scene, slider

GOLF, NUMERIC = dt.load("golf", "en"), dt.load("golf-numeric", "en")
TRAIN, HELD_OUT = (dt.load(f"watermelon-2.0-{part}", "en") for part in ("train", "validation"))
STUMP = {"windy": {"true": "no", "false": "yes"}}


def lopsided(counts):
    """Calling a "no" day "yes" costs double, so the order of the counts matters."""
    return min(2 * counts[0], counts[1]) / sum(counts)


def frames(subject):
    scene = dt.explore(subject).scene
    return [scene.frame(position) for position in scene.positions()]


def test_a_criterion_is_shown_by_its_own_name_with_its_own_numbers():
    tree = dt.grow(GOLF, criterion=lopsided)
    assert tree.classes == ("no", "yes")
    assert tree.steps[0].gain == pytest.approx(9 / 14 - (2 + 0 + 3) / 14)
    lines = repr(dt.explain(tree.steps[0])).splitlines()
    assert lines[0] == r"\mathrm{lopsided}(D) = \mathrm{lopsided}\left(5, 9\right) = 0.643"
    assert lines[-1].endswith("0.643 - 0.357 = 0.286")
    assert "lopsided 0.643" in dt.draw(tree).svg
    assert "largest fall in lopsided" in frames(tree)[1].say
    rival = dt.grow(GOLF, method=dt.Method("worst", score=lambda candidate: -candidate.gain))
    assert "the fall in lopsided" in dt.compare(tree, rival).message


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": lopsided},
        {"criterion": "error", "method": "cart"},
        {"method": dt.Method("mine", score=lambda c: c.gain / (1 + c.split_info))},
        {"method": "c4.5", "shortlist": False, "max_leaves": 4},
        {"method": "j48", "weights": np.linspace(0.01, 0.1, 14), "min_gain": 0.1},
    ],
)
def test_every_step_of_growing_and_pruning_adds_up(options):
    with text.speaking("zh" if "method" in options else "en"):
        tree = dt.grow(NUMERIC, **options)
        prunings = [dt.prune(tree, how, NUMERIC) for how in ("cost-complexity", "reduced-error")]
        shown = [frame for subject in (tree, *prunings) for frame in frames(subject)]
        shown += [dt.explore(tree).scene.frame(node=id) for id in tree.nodes]
    assert sum(check_sums(frame.math) for frame in shown)
    assert not any(re.search("Gini|基尼", frame.say + frame.math) for frame in shown)


def test_a_sentence_counts_rows_and_weighs_them_apart():
    said = frames(dt.grow(GOLF, weights=np.full(14, 0.5)))[2].say.striptags()
    assert said.startswith("5 rows have outlook = sunny. Together they weigh 2.5.")


def test_a_table_of_counts_is_explained_in_its_own_order():
    lines = repr(dt.explain("gain", [[2, 3], [4, 0], [3, 2]])).splitlines()
    assert lines[0].startswith(r"\mathrm{Ent}(D) = -\frac{9}{14}") and lines[-1].endswith("0.247")


def test_held_out_rows_are_counted_at_every_node():
    tree = dt.grow(TRAIN, force={(): "navel"})
    picture = dt.draw(tree, rows=HELD_OUT)
    wrong = tree.predict(HELD_OUT) != HELD_OUT["good"]
    assert "7 tested · 4 wrong" in picture.svg
    for _, missed in wrong.groupby(HELD_OUT["navel"]):
        assert f"{len(missed)} tested · {missed.sum()} wrong" in picture.dot
    assert "none tested" in picture.svg


def test_held_out_rows_divide_at_a_gap_and_measure_a_regression():
    day = pd.DataFrame({"windy": [None], "play": ["no"]})
    assert "0.571 tested · 0.571 wrong" in dt.draw(dt.tree(STUMP, GOLF), rows=day).svg
    tree = dt.grow(pd.DataFrame({"x": [0, 1, 2], "y": [0.5, 0.5, 9.5]}), task="regression")
    rows = pd.DataFrame({"x": [0, 0], "y": [1.5, 7.5]})
    assert "2 tested · RMSE 5" in dt.draw(tree, rows=rows).svg


@pytest.mark.parametrize("table", [None, TRAIN])
def test_an_id3_that_leaves_out_empty_branches_is_the_same_tree(table):
    tree = dt.grow(TRAIN)
    lines = [line for line in str(tree).splitlines() if not line.endswith("(0)")]
    typed = dt.tree("\n".join(lines), table)
    assert typed.n_leaves < tree.n_leaves
    assert dt.compare(typed, tree).same and dt.compare(tree, typed).same


@pytest.mark.parametrize("table", [None, GOLF])
def test_a_typed_tree_parts_by_its_question_its_leaf_or_its_label(table):
    kit = dt.grow(GOLF[["windy", "play"]])
    assert dt.compare(dt.tree(STUMP, table), dt.grow(GOLF)).reason == "forced"
    assert dt.compare(dt.tree("yes", table), kit).reason == "stopping"
    wrong = dt.compare(dt.tree({"windy": {"true": "no", "false": "no"}}, table), kit)
    assert wrong.paths == (("false",), ("false",)) and "label" in wrong.message


@pytest.mark.parametrize("spec", [STUMP, "humidity <= 75: 1.5\nhumidity > 75: 0.25"])
def test_a_tree_with_no_table_is_drawn_and_pruned_but_not_stepped(spec, tmp_path):
    tree, rows = dt.tree(spec), NUMERIC if spec is STUMP else NUMERIC.assign(play=0.5)
    assert dt.draw(tree, rows=rows).save(tmp_path / "tree.png").stat().st_size
    assert "0 rows" not in dt.draw(tree).svg + dt.draw(tree).dot
    assert dt.draw(tree, row={"windy": None, "humidity": None}).story
    assert len(frames(dt.prune(tree, validation=rows))) > 1
    for call in (lambda: dt.explore(tree), lambda: dt.explain(tree.steps[0])):
        with pytest.raises(dt.InputError, match=r"dt\.tree\(spec, table\)"):
            call()


def test_a_typed_tree_is_stepped_through_even_past_its_rows():
    windy = {"windy": {"true": "no", "false": "yes"}}
    again = {"outlook": {"sunny": windy, "rain": "yes"}}
    spec = {"outlook": {"overcast": windy, "rain": again, "sunny": "no"}}
    said = [frame.say.striptags() for frame in frames(dt.tree(spec, GOLF))]
    assert len(said) == 5 and "the method would stop" in said[2] and "No training row" in said[4]


def test_a_frame_takes_things_as_they_are(tmp_path):
    def draw(depth):
        tree, axes = dt.grow(GOLF, max_depth=depth), Figure().subplots()
        table = pd.DataFrame({"<b>": [depth / 3]})
        return Frame(
            "R&D <i>", tree, [axes, table], math=[r"\frac{1}{2}", dt.explain(tree.steps[0])]
        )

    widget = dt.explore(Scene([slider("depth", "Depth", [1, 2])], draw))
    frame = widget.scene.frame()
    assert frame.say == "R&amp;D &lt;i&gt;"
    assert "overcast" in frame.main and "<style" not in frame.main
    assert "<img" in frame.side and "&lt;b&gt;" in frame.side and "0.333" in frame.side
    assert "<mfrac>" in frame.math and "0.247" in frame.math
    assert widget.save(tmp_path / "own.html").stat().st_size
    with pytest.raises(dt.InputError, match="must return a Frame"):
        dt.explore(Scene([], lambda: "words"))


def test_a_label_against_the_rows_is_not_passed_off_as_their_count():
    tree = dt.tree({"windy": {"true": "yes", "false": "no"}}, GOLF)
    shown = dt.draw(tree, row={"windy": "false"})._repr_html_()
    assert "<mfrac>" not in shown and "<mn>1</mn>" in shown


def test_a_typed_tree_is_compared_by_its_branches_and_its_printed_digits():
    lacking = dt.tree({"outlook": {"sunny": "no", "overcast": "yes"}}, GOLF)
    assert "other branches" in dt.compare(lacking, dt.grow(GOLF)).message
    table = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, 2, 2, 7.5]})
    stump = dt.grow(table, max_depth=1)
    assert dt.compare(dt.tree(str(stump), table), stump).same


def test_the_caption_names_a_criterion_that_the_method_does_not_imply():
    assert "grown by the error rate" in dt.draw(dt.grow(GOLF, criterion="error")).dot


def test_a_control_takes_a_plain_list_and_refuses_a_start_outside_it():
    assert dt.scenes.choice("k", "K", ["id3", "cart"], start="cart").start == 1
    for values, start in (([], None), ([1, 2], 5)):
        with pytest.raises(dt.InputError, match="at least one value"):
            slider("k", "K", values, start)
