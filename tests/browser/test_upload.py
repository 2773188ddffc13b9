"""The playground with real files, in JupyterLab."""

import json
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

import dtviz as dt
from dtviz.widgets.pickers import MOST_UPLOAD_BYTES

CELLS = ["import dtviz as dt\ndt.explore()"]
BOOK = json.loads((Path(__file__).parents[1] / "reference" / "trees.json").read_bytes())
FIGURE = next(entry["tree"] for entry in BOOK if entry["id"] == "zhou-fig4.8")


def without_weights(tree):
    kept = {key: value for key, value in tree.items() if key != "weight"}
    branches = {label: without_weights(below) for label, below in tree.get("branches", {}).items()}
    return kept | ({"branches": branches} if branches else {})


@pytest.fixture
def widget(notebook):
    return notebook.page.locator(".dt-playground")


def upload(widget, name, data):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    widget.locator("input[type=file]").set_input_files(file)


def turn_to(widget, page):
    widget.get_by_role("button", name=page, exact=True).click()


def test_a_click_opens_a_folded_node(widget):
    nodes = widget.locator(".dt-node[data-node]")
    widget.get_by_label("Table").select_option(label="credit-g")
    expect(nodes.first).to_contain_text("checking_status")
    expect(nodes.filter(has_text="▸")).to_have_count(0)
    widget.get_by_label("Pruning").select_option(label="none")
    folded = nodes.filter(has_text="▸").first
    opened = widget.locator(f'.dt-node[data-node="{folded.get_attribute("data-node")}"]')
    folded.click()
    expect(opened).not_to_contain_text("▸")


def test_a_gbk_file_gives_figure_4_8_and_outlives_bad_files(widget, server, monkeypatch):
    nodes, alert = widget.locator(".dt-node[data-node]:visible"), widget.get_by_role("alert")
    upload(widget, "西瓜.csv", dt.load("watermelon-3.0", language="zh").to_csv().encode("gbk"))
    expect(widget.locator(".dt-tree")).to_contain_text("≤ 0.3815")
    expect(nodes).to_have_count(8)

    upload(widget, "photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(alert).to_contain_text("photo.csv")
    expect(nodes).to_have_count(0)
    upload(widget, "huge.csv", b"1" * 11 * 2**20)
    expect(alert).to_contain_text("dt.read('huge.csv')")
    upload(widget, "largest.csv", bytes(MOST_UPLOAD_BYTES))  # it must reach the kernel
    expect(alert).to_contain_text("largest.csv")
    expect(alert).not_to_contain_text("10 MB")
    widget.get_by_label("Table").select_option(label="西瓜.csv")
    expect(nodes).to_have_count(8)

    turn_to(widget, "Save")
    saved = {}
    for name in ("tree.py", "tree.svg"):
        with widget.page.expect_download() as download:
            widget.get_by_role("link", name=name).click()
        saved[download.value.suggested_filename] = Path(download.value.path()).read_bytes()
    assert saved["tree.svg"].startswith(b"<svg") and saved["tree.svg"].endswith(b"</svg>")
    monkeypatch.chdir(server.folder)
    made = {}
    exec(saved["tree.py"], made)
    assert without_weights(made["tree"].to_dict()) == FIGURE

    turn_to(widget, "Rules")
    expect(widget.get_by_role("listitem")).to_have_text(made["tree"].rules())
    widget.get_by_label("纹理").uncheck()
    expect(widget.locator(".dt-rules")).not_to_contain_text("纹理")


def test_an_edited_file_asks_its_question_and_keeps_the_choices(widget):
    days = b"day,walk\n03/04/2025,yes\n25/04/2025,no\n04/05/2025,no\n"
    upload(widget, "days.csv", days)
    expect(widget).to_contain_text("days.csv: 3 rows")
    widget.get_by_label("Pruning").select_option(label="none")
    turn_to(widget, "Rules")
    expect(widget.locator(".dt-rules")).to_contain_text("2025-04-14")
    upload(widget, "days.csv", days.replace(b"25/04", b"05/04"))
    expect(widget.get_by_role("alert")).to_contain_text("03/04/2025")
    expect(widget).not_to_contain_text("Accuracy")
    widget.locator("button[title*=dmy]").dblclick()
    expect(widget.locator(".dt-rules")).to_contain_text("2025-04-04")


def test_the_sheet_and_the_header_row_are_picked(widget):
    with pd.ExcelWriter(file := BytesIO()) as writer:
        for name in ("golf", "loan"):
            dt.load(name).to_excel(writer, sheet_name=name, index=False)
    upload(widget, "both.xlsx", file.getvalue())
    widget.get_by_label("Sheet").select_option(label="loan")
    expect(widget).to_contain_text("both.xlsx: 15 rows")
    widget.get_by_label("Column names").select_option(label="none")
    expect(widget).to_contain_text("both.xlsx: 16 rows")
