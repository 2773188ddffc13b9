"""What a widget gives to Colab, and what it says to a model."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter
from sklearn.tree import DecisionTreeClassifier

import dtviz as dt
from dtviz.widgets.board import WIDGET


@pytest.mark.parametrize("make", [dt.explore, dt.build, lambda table: dt.explore(dt.grow(table))])
def test_colab_is_asked_for_its_custom_widget_manager(make, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    widget = make(dt.load("golf"))
    data, metadata = DisplayFormatter().format(widget)
    assert metadata == {WIDGET: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
    assert data[WIDGET]["model_id"] == widget.model_id and "outlook" in data["text/html"]


def test_a_model_is_pointed_to_from_sklearn():
    with pytest.raises(dt.InputError, match=r"dt\.from_sklearn\(model, X, y\)"):
        dt.explore(DecisionTreeClassifier().fit([[0], [1]], ["a", "b"]))
