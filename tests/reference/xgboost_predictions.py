"""Writes xgboost.json. It needs `pip install xgboost-cpu`, which the tests do not."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

CASES = [
    {"seed": seed, "classes": classes, "weighted": weighted, **options}
    for seed, (weighted, options) in enumerate(
        [
            (False, {"rate": 0.1, "max_depth": 3, "penalty": 1}),
            (True, {"rate": 0.5, "max_depth": 2, "penalty": 7}),
            (True, {"rate": 0.3, "max_depth": 4, "penalty": 0.1}),
        ]
    )
    for classes in (False, True)
]


def drawn(seed, classes, weighted, n=80, **_):
    """A table whose numbers a float32 holds exactly, and its rows' weights."""
    dice = np.random.default_rng(seed)
    x = dice.normal(size=(n, 4)).astype("f4").astype(float)
    y = (x[:, 0] * x[:, 1] + x[:, 2] + dice.normal(size=n)).astype("f4").astype(float)
    weights = dice.uniform(0.5, 2, n).astype("f4").astype(float) if weighted else None
    return pd.DataFrame(x).assign(y=(y > 0).astype(int) if classes else y), weights


def predictions(case):
    import xgboost

    table, weights = drawn(**case)
    rows = xgboost.DMatrix(table.iloc[:, :-1], table["y"], weight=weights)
    settings = {
        "tree_method": "exact",
        "min_child_weight": 0,
        "base_score": np.average(table["y"], weights=weights),
        "objective": "binary:logistic" if case["classes"] else "reg:squarederror",
        "eta": case["rate"],
        "max_depth": case["max_depth"],
        "lambda": case["penalty"],
    }
    return xgboost.train(settings, rows, 12).predict(rows).astype(float).round(7).tolist()


if __name__ == "__main__":
    Path(__file__).with_name("xgboost.json").write_text(json.dumps(list(map(predictions, CASES))))
