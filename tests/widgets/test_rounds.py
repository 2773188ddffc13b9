"""`dt.explore` and `dt.explain` for a boosted model."""

import html
import re

import numpy as np
import pandas as pd
import pytest

import dtviz as dt
from dtviz.core.tree import Tree
from dtviz.text import InputError
from dtviz.views.plots.rounds import Sums
from dtviz.widgets.steppers import scene_for


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def frame_at(model, step, row=None):
    scene = scene_for(model)
    place = scene.start[1] if row is None else scene.controls[1].texts.index(str(row))
    return scene.frame((step, place, *scene.start[2:]))


@pytest.fixture(scope="module")
def ada():
    return dt.boost(dt.load("adaboost-points"), rounds=3)


@pytest.fixture(scope="module")
def stopped():
    train, held_out = dt.holdout(dt.load("penguins-mass"))
    return dt.boost(train, rate=0.5, validation=held_out), held_out


def test_a_one_hot_question_is_asked_once():
    from sklearn.ensemble import AdaBoostClassifier

    X, y = pd.get_dummies(pd.DataFrame({"sky": ["sun", "rain", "snow"]})), ["go", "stay", "stay"]
    shown = words(frame_at(dt.from_sklearn(AdaBoostClassifier().fit(X, y), X, y), 1).main)
    assert "sky ≠ sun?" in shown and "sky = sun" not in shown


def test_a_round_of_adaboost_is_li_hangs(ada):
    frame = frame_at(ada, 3, row=7)
    assert "4 rows wrong, which weigh 0.182, so its vote counts 0.752" in words(frame.say)
    assert "from 30.0% to 0.0%" in frame.say
    assert "− 0.424 + 0.65 + 0.752 = 0.978" in words(frame.math)


def test_a_marks_area_is_its_weight_and_the_wrong_rows_are_ringed(ada):
    plot = str(frame_at(ada, 2).main).split("</svg>")[0]
    radii = np.array(re.findall(r'r="([\d.]+)" fill="#0b7fc2"', plot), float)  # of class 1
    assert radii**2 / 25 == pytest.approx([10 / 14] * 3 + [10 / 6] * 3, rel=0.01)
    assert plot.split("dt-missed")[1].split("</g>")[0].count("<circle") == 3


def test_adaboost_is_explained_down_to_the_new_weights(ada):
    lines = dt.explain(ada.steps[0]).lines
    assert [line.latex.split()[-1] for line in lines] == [
        "0.3",
        "0.424",
        "0.917",
        "0.167",
        "0.0714",
    ]
    assert lines[3].note == "wrong: rows 7, 8, 9"


def test_the_second_order_gain_has_no_half():
    table = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1.5, 1.5, 5.5, 5.5]})
    latex = dt.explain(
        dt.boost(table, method="newton", max_depth=1, task="regression").steps[0]
    ).latex
    assert r"\frac{4^2}{2 + 1} + \frac{(-4)^2}{2 + 1} - \frac{0^2}{4 + 1} = 10.667" in latex
    assert r"-\frac{4}{2 + 1} = -1.333" in latex


def test_a_rows_sum_is_its_prediction(stopped):
    model, _ = stopped
    row = int(scene_for(model).controls[1].texts[0])
    for k in (2, len(model.steps) + 10):
        predicted = model.at(k).predict(model.data.frame.loc[[row]]).item()
        shown = float(words(frame_at(model, k, row).math).split()[-1])
        assert shown == pytest.approx(predicted, abs=0.051)


def test_dropped_rounds_are_shown_and_the_best_is_marked(stopped):
    model, _ = stopped
    kept = len(model.steps)
    assert len(scene_for(model).controls[0].values) == kept + len(model.dropped) + 1
    assert model.why in frame_at(model, kept).say and f"best: {kept}<" in frame_at(model, 1).side
    assert "dropped this round" in frame_at(model, kept + 1).say


def test_rows_given_to_explore_are_scored(stopped):
    model, held_out = stopped
    plain = dt.boost(model.data.frame, rounds=3)
    frame = dt.explore(plain, step=2, rows=held_out).frame
    assert f"{plain.losses(held_out)[2]:.1f}".removesuffix(".0") + " on those held" in frame.say
    with pytest.raises(InputError, match="boosted model"):
        dt.explore(plain.trees[0], rows=held_out)


@pytest.mark.parametrize("y", [[*"abba"], [*"aaaa"], [2.5] * 4])
def test_a_model_with_no_rounds_says_why(y):
    model = dt.boost(pd.DataFrame({"p": [0, 0, 1, 1], "q": [0, 1, 0, 1], "y": y}))
    assert not model.steps and model.why in words(dt.explore(model).frame.say)


def test_a_late_step_asks_no_more_trees_than_an_early_one(monkeypatch):
    model = dt.boost(dt.load("watermelon-3.0a"), rounds=200)
    scene, asked, outputs = scene_for(model), [], Tree.outputs
    scene.frame((198, 0))
    monkeypatch.setattr(Tree, "outputs", lambda *given: asked.append(1) or outputs(*given))
    scene.frame((199, 0))
    assert 0 < len(asked) <= 5


def test_running_sums_are_the_models_in_any_order(stopped):
    model = stopped[0].at(20)
    sums, staged = Sums(model, model.data), list(model.staged(model.data))
    assert all((sums.after(k) == staged[k]).all() for k in (13, 0, 20, 4, 5))


@pytest.mark.parametrize(
    ("method", "rule"), [("gradient", "Σ(y − p) ÷ Σp(1 − p)"), ("newton", "−G ÷ (H + λ)")]
)
def test_a_rounds_leaf_is_not_called_a_mean(method, rule):
    tree = dt.boost(dt.load("watermelon-3.0a"), method=method, rounds=2).trees[1]
    leaf = next(node for node in tree.walk() if node.is_leaf)
    frame = scene_for(tree).frame(node=leaf.id)
    assert f"{rule} = " in words(frame.math) and "mean" not in words(frame.math)
    assert rule in words(frame.main) and "min_gain" not in frame.say


def test_scikit_learns_rounds_step_too():
    from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor

    iris = dt.load("iris")
    X, y = iris.iloc[:, :3], iris.iloc[:, -1]
    ada = AdaBoostClassifier(n_estimators=3, random_state=0).fit(X, y)
    model = dt.from_sklearn(ada, X, y)
    assert f"counts {ada.estimator_weights_[2] / 2:.3f}".rstrip("0") in frame_at(model, 3).say
    assert "Z_{3}" in dt.explain(model.steps[2]).latex

    y = iris.iloc[:, 3]
    gradient = GradientBoostingRegressor(n_estimators=2, init="zero").fit(X, y)
    model = dt.from_sklearn(gradient, X, y)
    assert "score is 0" in words(frame_at(model, 0).say) and "Round 2" in frame_at(model, 2).say


def test_a_small_step_shows_in_a_large_score():
    table = pd.DataFrame({"x": [1, 2], "y": [100.21, 100.27]})
    model = dt.boost(table, rounds=1, task="regression")
    lines = [line.latex for line in dt.explain(model.steps[0]).lines]
    assert lines[0] == "r = y - f = 100.21 - 100.24 = -0.03"
    assert lines[-1] == r"f_{1} = 100.24 + 0.1 \times 0.03 = 100.243"
    assert "100.24 + 0.003 = 100.243" in words(frame_at(model, 1, row=1).math)


def test_a_flag_is_not_the_first_choice_for_an_axis():
    table = pd.DataFrame(np.random.default_rng(0).random((40, 3)), columns=["flag", "a", "b"])
    table["flag"] = table.flag.round()
    model = dt.boost(table.assign(y=table @ [9, 2, 1]), rounds=3)
    assert list(scene_for(model).controls[-1].texts) == ["a × b", "a × flag", "b × flag"]
