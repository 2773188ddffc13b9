"""Growing, predicting, pruning, drawing and importing, each beside its peer."""

import logging
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial

import dtreeviz
import graphviz
import pandas as pd
from sklearn.datasets import load_diabetes, make_classification
from sklearn.ensemble import (
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier, export_graphviz

import dtviz as dt
from timing import Row, medians

cart = partial(dt.grow, method="cart", progress=False)


def table_of(rows: int, noise: float = 0.01) -> pd.DataFrame:
    x, y = make_classification(rows, 20, n_informative=10, flip_y=noise, random_state=0)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def fit(table: pd.DataFrame, max_depth: int | None = None) -> DecisionTreeClassifier:
    model = DecisionTreeClassifier(max_depth=max_depth, random_state=0)
    return model.fit(table.iloc[:, :-1], table["y"])


def growing() -> Iterator[Row]:
    for rows, depth in [(10_000, 8), (100_000, 8), (10_000, None)]:
        table = table_of(rows, noise=0.2)
        works = (partial(grow, table, max_depth=depth) for grow in (cart, fit))
        ours, theirs = medians(*works, runs=7 if rows < 100_000 else 3)
        limit = f"to depth {depth}" if depth else "with no depth limit"
        yield Row(f"CART {limit}, {rows:,} × 20", ours, "scikit-learn", theirs)
    table = table_of(100_000)
    tracemalloc.start()
    cart(table, max_depth=8)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield Row(
        "Memory that growing adds, 100,000 × 20",
        peak / 1e6,
        "the table",
        table.memory_usage().sum() / 1e6,
        "MB",
    )


def forests() -> Iterator[Row]:
    classes = make_classification(768, 8, n_informative=5, flip_y=0.2, random_state=0)
    for work, (x, y), columns, model in [
        ("A forest of 50 trees", classes, None, RandomForestClassifier(50)),
        (
            "20 bagged regression trees",
            load_diabetes(return_X_y=True),
            10,
            RandomForestRegressor(20),
        ),
    ]:
        table = pd.DataFrame(x).assign(y=y)
        grow = partial(dt.forest, table, trees=model.n_estimators, columns=columns, progress=False)
        ours, theirs = medians(grow, partial(model.fit, x, y))
        yield Row(f"{work}, {len(x)} × {x.shape[1]}", ours, "scikit-learn", theirs)


def boosting() -> Iterator[Row]:
    x, y = load_diabetes(return_X_y=True)
    grow = partial(dt.boost, pd.DataFrame(x).assign(y=y), progress=False)
    works = {
        "100 rounds of boosting, depth 3, 442 × 10": grow,
        "The same, then reading every tree's nodes": lambda: [tree.nodes for tree in grow().trees],
        "The same by the second-order gain": partial(grow, method="newton"),
    }
    *ours, theirs = medians(*works.values(), partial(GradientBoostingRegressor().fit, x, y))
    for work, taken in zip(works, ours, strict=True):
        yield Row(work, taken, "scikit-learn", theirs)


def predicting() -> Iterator[Row]:
    table = table_of(100_000)
    tree, model, x = cart(table, max_depth=8), fit(table, 8), table.iloc[:, :-1]
    ours, theirs = medians(lambda: tree.predict(x), lambda: model.predict(x), runs=21)
    yield Row("Predicting 100,000 rows, depth 8", ours, "scikit-learn", theirs)


def pruning() -> Iterator[Row]:
    times = []
    for rows in (11_000, 135_000):
        train, validation = dt.holdout(table_of(rows, noise=0.16))
        tree = cart(train)
        works = {
            "Reduced-error pruning": partial(pruned, tree, "reduced-error", validation),
            "Cost-complexity pruning": partial(pruned, tree, "cost-complexity", validation),
            "Error-based pruning": partial(pruned, tree, "error-based"),
        }
        if not times:
            works["Growing with pre-pruning"] = partial(cart, train, validation=validation)
            works["Cost-complexity, 5 folds"] = partial(pruned, tree, "cost-complexity")
            growth, *taken = medians(partial(cart, train), *works.values(), runs=3)
            for name, ours in zip(works, taken, strict=True):
                yield Row(f"{name}, {len(tree.nodes):,} nodes", ours, "growing it", growth)
            times, small = taken, len(tree.nodes)
        else:
            larger = len(tree.nodes) / small
            for name, ours, before in zip(
                works, medians(*works.values(), runs=3), times, strict=False
            ):
                peer = f"at {small:,} nodes, × {larger:.1f}"
                yield Row(f"{name}, {len(tree.nodes):,} nodes", ours, peer, before * larger)


def pruned(tree: dt.Tree, *arguments: object) -> dt.Tree:
    """On a fresh copy, so that nothing that an earlier run worked out is used again."""
    return dt.prune(tree.cut([]), *arguments).tree


def drawing() -> Iterator[Row]:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    table = table_of(1_000)
    x, y = table.iloc[:, :-1], table["y"]
    tree, model = cart(table, max_depth=4), DecisionTreeClassifier(max_depth=4).fit(x.to_numpy(), y)
    rival = dtreeviz.model(
        model, x.to_numpy(), y.to_numpy(), feature_names=list(x), target_name="y"
    )
    work = f"Drawing depth 4 with histograms, {len(tree.nodes)} nodes"

    def plain() -> bytes:
        return graphviz.Source(export_graphviz(model, filled=True)).pipe("svg")

    ours, theirs = medians(lambda: dt.draw(tree).svg, plain, runs=21)
    yield Row(work, ours, "`export_graphviz` with `dot`", theirs)
    ours, theirs = medians(lambda: dt.draw(tree).svg, lambda: rival.view().svg(), runs=3)
    yield Row(work, ours, "dtreeviz", theirs)


def importing() -> Iterator[Row]:
    lines = ["import pandas", "import dtviz", "from dtviz import grow, load, prune, draw"]
    works = (partial(subprocess.run, [sys.executable, "-c", line], check=True) for line in lines)
    theirs, *taken = medians(*works)
    for line, ours in zip(lines[1:], taken, strict=True):
        yield Row(f"`{line}`", ours, "`import pandas`", theirs)
