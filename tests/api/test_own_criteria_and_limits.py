"""A criterion, a method and limits of one's own."""

import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from naive import random_table
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz as dt

GOLF = dt.load("golf", "en")


def plain_entropy(counts):
    assert min(counts) >= 0 and sum(counts) > 0
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


def plain_error(counts):
    return 1 - max(counts) / sum(counts)


@pytest.mark.parametrize(("function", "name"), [(plain_entropy, "entropy"), (plain_error, "error")])
@pytest.mark.parametrize("method", ["id3", "cart"])
@pytest.mark.parametrize("seed", range(8))
def test_a_plain_function_grows_and_prunes_as_the_named_criterion(seed, method, function, name):
    table = random_table(seed, regression=False)
    own, named = (dt.grow(table, method=method, criterion=by) for by in (function, name))
    assert str(own) == str(named)
    assert [step.gain for step in own.steps] == pytest.approx([step.gain for step in named.steps])
    paths = [dt.prune(tree, "cost-complexity", table).path.to_numpy() for tree in (own, named)]
    assert paths[0] == pytest.approx(paths[1])


def test_the_error_rate_on_golf():
    gains = {"outlook": 1 / 14, "temperature": 0, "humidity": 1 / 14, "windy": 0}
    assert dt.grow(GOLF, criterion="error").steps[0].gains == pytest.approx(gains)


def test_a_criterion_that_a_split_raises_has_a_negative_gain():
    tree = dt.grow(GOLF, criterion=lambda counts: -plain_entropy(counts))
    assert tree.steps[0].gains["outlook"] == pytest.approx(-dt.gain(GOLF, "play", "outlook"))


@pytest.mark.parametrize(
    ("criterion", "words"),
    [
        (
            lambda counts: sum(math.log(n) for n in counts),
            r"failed on the counts \[.*0.*ValueError",
        ),
        (lambda counts: -(counts * np.log2(counts)).sum(), "gave nan"),
        (lambda counts: None, "gave None"),
        (lambda counts: counts, "one finite number"),
        (lambda: 1, "TypeError"),
    ],
)
def test_a_broken_criterion_is_named_with_its_counts(criterion, words):
    with pytest.raises(dt.InputError, match=words):
        dt.grow(GOLF, criterion=criterion)


def test_a_method_with_a_score_of_its_own():
    worst = dt.Method("worst", score=lambda candidate: -candidate.gain)
    assert dt.grow(GOLF, method=worst).steps[0].column == "temperature"


@pytest.mark.parametrize("max_leaves", [2, 3, 7, 12])
@pytest.mark.parametrize("regression", [False, True])
def test_max_leaves_is_scikit_learns_max_leaf_nodes(max_leaves, regression):
    make = make_regression if regression else make_classification
    x, y = make(400, 5, random_state=1, **{"noise": 9} if regression else {"flip_y": 0.2})
    x = x.astype(np.float32)
    model = DecisionTreeRegressor if regression else DecisionTreeClassifier
    theirs = model(max_leaf_nodes=max_leaves, random_state=0).fit(x, y)
    table = pd.DataFrame(x).assign(y=y)
    tree = dt.grow(table, method="cart", max_leaves=max_leaves)
    assert tree.n_leaves == max_leaves
    assert tree.predict(table).to_numpy() == pytest.approx(theirs.predict(x))
    assert "max_leaves" in {node.stop for node in tree.walk()}


def test_max_leaves_counts_every_branch_of_a_multiway_split():
    sizes = [dt.grow(GOLF, max_leaves=n).n_leaves for n in range(1, 7)]
    assert sizes == [1, 1, 3, 4, 5, 5]


def test_min_gain_must_be_passed_not_met():
    xor = pd.DataFrame({"a": list("0011"), "b": list("0101"), "y": list("nyyn")})
    assert dt.grow(xor, min_gain=0).root.stop == "min_gain"
    best = dt.gain(GOLF, "play", "outlook")
    assert [dt.grow(GOLF, min_gain=x).n_leaves for x in (best - 1e-6, best)] == [5, 1]


def test_c45_without_its_shortlist():
    table = GOLF.drop(columns=["temperature", "windy"]).assign(rare=["x"] + ["y"] * 13)
    ratios = dt.scores(table, "play")["gain_ratio"]
    assert dt.grow(table, "play", "c4.5", shortlist=False).steps[0].column == ratios.idxmax()
    assert dt.grow(table, "play", "c4.5").steps[0].column != ratios.idxmax()
    with pytest.raises(dt.InputError, match="shortlist"):
        dt.grow(GOLF, shortlist=False)


def test_many_classes_are_scanned_a_piece_at_a_time():
    """Piece by piece, the running sums give the gain that the two sides have."""
    dice = np.random.default_rng(0)
    x = dice.random(3000)
    table = pd.DataFrame({"x": x, "y": (150 * x + dice.integers(50, size=3000)).astype(int)})
    tree = dt.grow(table.astype({"y": "category"}), max_depth=1)
    points, gains = tree.method.thresholds(tree.bud(tree.root), tree.data.columns[0])
    for k in (0, 700, gains.argmax(), 2998):
        assert gains[k] == pytest.approx(dt.gain(pd.crosstab(x > points[k], table["y"])))
    assert tree.steps[0].gain == pytest.approx(gains.max())


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's measure of memory")
def test_many_rows_of_many_classes_take_little_memory():
    peak = run("""
import numpy as np, pandas as pd, dtviz as dt
x = np.random.default_rng(0).random(100_000)
dt.grow(pd.DataFrame({"x": x, "y": pd.Categorical((200 * x).astype(int))}), max_depth=1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
""")
    assert int(peak.stdout) < 250_000  # in kB; one array of rows × classes takes 160,000


def test_id3_loads_no_other_tools_code():
    loaded = run("import sys, dtviz as dt; dt.grow(dt.load('golf')).rules(); print(*sys.modules)")
    folders = {name.split(".")[1] for name in loaded.stdout.split() if name.startswith("dtviz.")}
    assert folders == {"api", "core", "data", "text"}


def test_a_methods_own_functions_are_checked():
    assert str(dt.grow(GOLF, method=dt.Method("m", criterion=plain_entropy))) == str(dt.grow(GOLF))
    with pytest.raises(dt.InputError, match="gave nan for 'outlook'"):
        dt.grow(GOLF, method=dt.Method("m", score=lambda candidate: math.nan))


def test_a_forced_split_has_the_first_claim_on_the_leaves():
    tree = dt.grow(GOLF, max_leaves=4, force={("rain",): "humidity"})
    assert [step.column for step in tree.steps] == ["outlook", "humidity"]
    assert tree.steps[1].path == ("rain",)
