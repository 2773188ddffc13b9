"""What Colab needs from a widget's output. A stand-in takes the place of its `output` module."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

import dtviz as dt
from dtviz.widgets.board import WIDGET


@pytest.mark.parametrize("make", [dt.explore, dt.build, lambda table: dt.explore(dt.grow(table))])
def test_a_widget_asks_for_the_custom_widget_manager(make, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    widget = make(dt.load("golf"))
    data, metadata = DisplayFormatter().format(widget)
    assert metadata == {WIDGET: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
    assert data[WIDGET]["model_id"] == widget.model_id and "outlook" in data["text/html"]
