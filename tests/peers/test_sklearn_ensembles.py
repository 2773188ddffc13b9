"""scikit-learn's ensembles, pipelines and searches, imported."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import ensemble
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss, mean_absolute_error
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import dtviz as dt
from dtviz.models.worth import falls
from dtviz.views.formulas.arithmetic import value
from dtviz.views.formulas.rounds import leaf_sum
from dtviz.widgets.steppers import scene_for

pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning", "ignore::RuntimeWarning:sklearn.ensemble._weight_boosting"
)

FEW = {"n_estimators": 6, "random_state": 0}
MODELS = {
    "forest": (ensemble.RandomForestClassifier(**FEW), 3),
    "balanced": (ensemble.RandomForestClassifier(**FEW, class_weight="balanced"), 3),
    "subsample": (ensemble.RandomForestClassifier(**FEW, class_weight="balanced_subsample"), 3),
    "half": (ensemble.RandomForestRegressor(**FEW, max_samples=0.5), 0),
    "extra": (ensemble.ExtraTreesClassifier(**FEW, class_weight={"a": 3, "b": 1}), 2),
    "adaboost": (ensemble.AdaBoostClassifier(**FEW), 2),
    "samme": (ensemble.AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), **FEW), 3),
    "gradient": (ensemble.GradientBoostingClassifier(**FEW), 2),
    "numbers": (ensemble.GradientBoostingRegressor(**FEW, init="zero", max_features=2), 0),
}
EARLY = {"n_iter_no_change": 1, "tol": 0.05, "validation_fraction": 0.2}
GRADIENT = {
    "three": (3, {}),
    "sampled": (2, {"subsample": 0.6}),
    "three sampled": (3, {"subsample": 0.6, "max_features": 2, **EARLY}),
    "early": (0, EARLY),
    "absolute": (0, {"loss": "absolute_error"}),
    "quantile": (0, {"loss": "quantile", "alpha": 0.8, "subsample": 0.7}),
    "huber": (0, {"loss": "huber", "alpha": 0.6, **EARLY}),
    "exponential": (2, {"loss": "exponential"}),
    "line": (0, {"init": LinearRegression()}),
    "logistic": (3, {"init": LogisticRegression()}),
}
for name, (n_classes, options) in GRADIENT.items():
    kind = ensemble.GradientBoostingClassifier if n_classes else ensemble.GradientBoostingRegressor
    MODELS[name] = kind(**FEW, **options), n_classes


def drawn(seed, n_classes, n=50):
    dice = np.random.default_rng(seed)
    X = pd.DataFrame(dice.normal(size=(n, 3)).round(1), columns=list("uvw"))
    y = X["u"] + X["v"] ** 2 + dice.normal(size=n)
    cuts = [0.2, 1.9][: n_classes - 1]
    return X, np.array(list("bac"))[np.digitize(y, cuts)] if n_classes else y


def assert_agrees(ours, theirs, X):
    if ours.classes:
        assert ours.predict(X).tolist() == theirs.predict(X).tolist()
        assert ours.predict_proba(X).to_numpy() == approx(theirs.predict_proba(X), abs=1e-13)
    else:
        assert ours.predict(X).tolist() == approx(theirs.predict(X), abs=1e-12)


@pytest.mark.parametrize("weights", [None, np.arange(50) % 4 / 2])
@pytest.mark.parametrize("name", MODELS)
def test_an_ensemble_predicts_as_it_did_and_every_tree_fits_its_rows(name, weights):
    theirs, n_classes = MODELS[name]
    (X, y), (unseen, _) = drawn(0, n_classes), drawn(1, n_classes, 300)
    ours = pickle.loads(pickle.dumps(dt.from_sklearn(theirs.fit(X, y, weights), X, y, weights)))
    assert_agrees(ours, theirs, unseen)
    for tree, member in zip(ours.trees, np.ravel(theirs.estimators_), strict=True):
        assert tree.n_leaves == member.get_n_leaves()
        assert tree.cut([]).predict(unseen).equals(tree.predict(unseen))  # by its own nodes
    theirs.fit(*drawn(2, n_classes))
    assert ours.predict(X).tolist() != theirs.predict(X).tolist()


@pytest.mark.parametrize("name", ["adaboost", "gradient", "three", "exponential", "logistic"])
def test_each_round_is_the_models_own_stage(name):
    X, y = drawn(0, MODELS[name][1])
    theirs = MODELS[name][0].fit(X, y)
    ours = dt.from_sklearn(theirs, X, y)
    for k, stage in enumerate(theirs.staged_predict_proba(X), start=1):
        assert ours.at(k).predict_proba(X).to_numpy() == approx(stage)


def imported(name, **changes):
    X, y = drawn(0, MODELS[name][1])
    theirs = clone(MODELS[name][0]).set_params(**changes).fit(X, y)
    return dt.from_sklearn(theirs, X, y), theirs, X, y


def leaves(model):
    parts = [part for step in model.steps for part in step.parts]
    return [(part, node) for part in parts for node in part.tree.walk() if node.is_leaf]


@pytest.mark.parametrize("name", ["three", "sampled", "three sampled", "early", "line", "logistic"])
def test_the_arithmetic_of_a_leaf_gives_the_stored_value(name):
    for part, leaf in leaves(imported(name)[0]):
        filled = leaf_sum(part, leaf).split(" = ")[-2]
        assert value(filled) == approx(leaf.value[0], rel=0.02, abs=0.002)


def lower_quantile(x, q):
    return np.quantile(x, q, method="inverted_cdf")


def huber_step(left, delta):
    middle = lower_quantile(left, 0.5)
    return middle + (left - middle).clip(-delta, delta).mean()


@pytest.mark.parametrize(
    ("name", "words", "rule"),
    [
        ("absolute", "lower median", lambda left, r, _: lower_quantile(left, 0.5)),
        ("quantile", "alpha quantile", lambda left, r, _: lower_quantile(left, 0.8)),
        ("huber", "clipped", lambda left, r, delta: huber_step(left, delta)),
        ("exponential", "Σr ÷ Σ|r|", lambda left, r, _: r.sum() / abs(r).sum()),
    ],
)
def test_the_rule_named_for_a_leaf_gives_the_stored_value(name, words, rule):
    for part, leaf in leaves(imported(name)[0]):
        rows, left = part.tree.rows_at(leaf), part.training.y - part.before
        assert rule(left[rows.index], rows.y, abs(part.tree.data.y).max()) == approx(leaf.value[0])
        assert words in leaf_sum(part, leaf)


def test_a_leaf_that_rounding_decided_is_only_quoted():
    X, y = [[0], [1], [2]] * 2, [*"abc"] * 2
    theirs = ensemble.GradientBoostingClassifier(learning_rate=200, **FEW).fit(X, y)
    ours = dt.from_sklearn(theirs, X, y)
    assert_agrees(ours, theirs, X)
    assert "stored value} = 0" in dt.explain(ours.steps[1]).latex


@pytest.mark.parametrize("name", ["sampled", "three sampled", "early", "huber"])
def test_without_a_seed_it_predicts_alike_and_says_that_the_rows_are_unknown(name):
    ours, theirs, X, y = imported(name, random_state=np.random.RandomState(0))
    assert_agrees(ours, theirs, X + 0.03)
    assert all("unrecorded sample" in leaf_sum(*pair) for pair in leaves(ours))
    assert "random_state" in scene_for(ours).frame().say
    assert "random_state" in dt.draw(ours.trees[0])._repr_html_()
    assert "did not record" in scene_for(ours.trees[0]).frame(node=0).say
    with pytest.raises(dt.InputError, match="that fit was given"):
        dt.from_sklearn(theirs, X * 10, y)


def test_early_stopping_keeps_its_own_validation_rows():
    ours, theirs, X, _ = imported("early", n_estimators=50)
    assert sorted([*ours.data.frame.index, *ours.validation.frame.index]) == list(X.index)
    assert ours.losses()[1:].tolist() == approx(theirs.train_score_)
    assert f"after round {theirs.n_estimators_}," in ours.why


def test_the_losses_are_the_models_own():
    ours, theirs, X, y = imported("three")
    assert ours.losses().iloc[-1] == approx(log_loss(y, theirs.predict_proba(X)))
    assert ours.losses(X[:2].assign(y=["a", "new"])).min() > 15
    ours, theirs, X, y = imported("absolute")
    assert ours.losses().iloc[-1] == approx(mean_absolute_error(y, theirs.predict(X)))


@pytest.mark.parametrize("name", ["three sampled", "logistic", "line", "exponential", "huber"])
def test_a_rows_sum_is_the_models_score(name):
    ours, theirs, X, _ = imported(name)
    scene = scene_for(ours)
    row = X.loc[[int(scene.controls[1].texts[0])]]
    scores = np.ravel(getattr(theirs, "decision_function", theirs.predict)(row))
    assert scene.draw(0, scene.controls[1].values[0]).say
    for part, score in enumerate(scores):
        frame = scene.draw(len(ours.steps), scene.controls[1].values[0], part)
        shown = re.findall(r"(−?)\s*([\d.]+)", frame.math.striptags().split("so it says")[0])[-1]
        assert float(shown[1]) * (-1 if shown[0] else 1) == approx(score, abs=0.001)
        assert len(scores) == 1 or f"tree for {ours.classes[part]}" in frame.main


def test_a_solution_sheet_has_every_classs_tree():
    sheet = dt.explain(imported("three", max_depth=1)[0].at(1))._repr_html_()
    assert all(f"Tree for the {name} residual" in sheet for name in "abc")


def test_a_sampled_rounds_arithmetic_says_that_it_is():
    sampled, whole = (dt.explain(imported(name)[0].steps[0]) for name in ("sampled", "three"))
    assert "drawn at random" in sampled.lines[0].latex
    assert not any("drawn at random" in line.latex for line in whole.lines)


def test_a_start_from_another_model_needs_every_value():
    ours, _, X, _ = imported("line")
    with pytest.raises(dt.InputError, match="no missing values"):
        ours.predict(X.assign(u=np.nan))


def test_a_tie_goes_the_models_way():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["n", "y", "y", "n"]
    theirs = ensemble.GradientBoostingClassifier(max_depth=1, **FEW).fit(X, y)
    assert_agrees(dt.from_sklearn(theirs, X, y), theirs, X)


def test_a_forests_out_of_bag_score_is_the_same():
    X, y = drawn(0, 0)
    theirs = ensemble.RandomForestRegressor(25, oob_score=True, random_state=0).fit(X, y)
    assert dt.from_sklearn(theirs, X, y).oob_score == approx(theirs.oob_score_)


def test_one_tree_of_a_forest_takes_the_forests_own_x_and_y():
    X, y = drawn(0, 3)
    theirs = MODELS["forest"][0].fit(X, y)
    alone = dt.from_sklearn(theirs.estimators_[2], X, y)
    assert str(alone) == str(dt.from_sklearn(theirs, X, y).trees[2])
    assert alone.classes == ("a", "b", "c")


@pytest.mark.parametrize("name", ["forest", "adaboost", "gradient", "three sampled", "quantile"])
def test_other_rows_are_refused(name):
    X, y = drawn(0, MODELS[name][1])
    theirs = MODELS[name][0].fit(X, y)
    for wrong in [(X, y[::-1]), (X[::-1], y), (X[1:], y[1:])]:
        with pytest.raises(dt.InputError, match="that fit was given"):
            dt.from_sklearn(theirs, *wrong)


@pytest.mark.parametrize(
    "kind", [ensemble.AdaBoostRegressor, ensemble.HistGradientBoostingRegressor]
)
def test_another_kind_of_model_is_told_what_is_accepted(kind):
    with pytest.raises(dt.InputError, match=f"AdaBoostClassifier or .* got {kind.__name__}"):
        dt.from_sklearn(kind(), *drawn(0, 0))


@pytest.mark.parametrize("name", ["forest", "half", "samme", "three"])
def test_exploring_copies_only_the_trees_that_it_shows(name):
    theirs, n_classes = MODELS[name]
    X, y = drawn(0, n_classes)
    ours = dt.from_sklearn(clone(theirs).set_params(n_estimators=10).fit(X, y), X, y)
    assert scene_for(ours).frame().say
    assert sum("nodes" in vars(tree) for tree in ours.trees) <= 3
    for tree in ours.trees[:3]:
        assert falls(tree) == approx(falls(tree.cut([])))


@pytest.mark.parametrize("name", ["forest", "samme"])
def test_a_pipeline_in_a_search_takes_the_rows_as_they_came(name):
    penguins = dt.load("penguins")
    X, y = penguins.drop(columns="species"), penguins["species"]
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    encoder = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (OneHotEncoder(), ["island", "sex"]),
    )
    pipeline = make_pipeline(encoder, MODELS[name][0])
    theirs = GridSearchCV(pipeline, {f"{pipeline.steps[1][0]}__n_estimators": [2, 4]}, cv=2)
    ours = dt.from_sklearn(theirs.fit(X[::2], y[::2]), X[::2], y[::2])
    assert_agrees(ours, theirs, X)
    assert ours.score(penguins) == approx(theirs.score(X, y))
    assert ours.score(ours.data.frame) == approx(theirs.score(X[::2], y[::2]))
    assert "(transformed) ≤" in str(ours.trees[0])
    assert dt.draw(ours.trees[0], row=X.loc[2]).svg and dt.draw(ours.trees[0], row=1).svg
    with pytest.raises(dt.InputError, match="pipeline could not"):
        ours.predict(X.assign(island="Atlantis"))


def test_a_pipeline_of_arrays_and_nameless_steps():
    X, y = drawn(0, 2)
    X = X.to_numpy()
    steps = FunctionTransformer(np.exp), "passthrough", DecisionTreeClassifier()
    theirs = make_pipeline(*steps).fit(X, y)
    assert_agrees(dt.from_sklearn(theirs, X, y), theirs, X + 0.03)


@pytest.mark.parametrize("in_pipeline", [False, True])
def test_a_one_hot_split_names_its_level(in_pipeline):
    X = pd.DataFrame({"the_sky": ["sun", "light_rain", "light_snow", "sun"], "wind": list("abab")})
    y, theirs = ["go", "stay", "stay", "go"], DecisionTreeClassifier()
    if in_pipeline:
        theirs = make_pipeline(OneHotEncoder(drop="if_binary"), theirs)
    else:
        X = pd.get_dummies(X)
    tree = dt.from_sklearn(theirs.fit(X, y), X, y)
    assert str(tree).splitlines()[1:] == ["the_sky ≠ sun: stay (2)", "the_sky = sun: go (2)"]
    assert "the_sky = sun" in dt.draw(tree).svg and "0.5<" not in dt.draw(tree).svg


def test_flags_that_only_share_a_prefix_stay_numbers():
    X, y = pd.DataFrame({"has_pool": [1, 1, 0, 0], "has_lift": [1, 0, 1, 0]}), [1, 1, 0, 0]
    assert "has_pool ≤ 0.5" in str(dt.from_sklearn(DecisionTreeClassifier().fit(X, y), X, y))


def test_class_names_replace_codes():
    X, y = [[1], [2], [3]], [5, 2, 2]
    theirs = DecisionTreeClassifier().fit(X, y)
    for names in (["two", "five"], np.array(["two", "five"]), {5: "five", 2: "two"}):
        tree = dt.from_sklearn(theirs, X, y, class_names=names)
        assert tree.predict(X).tolist() == ["five", "two", "two"]
    for names in (["one"], ["a", "a"], "ab", {5: "five"}):
        with pytest.raises(dt.InputError, match="class_names"):
            dt.from_sklearn(theirs, X, y, class_names=names)
