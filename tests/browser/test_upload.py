"""The playground with real files, in JupyterLab."""

import json
from pathlib import Path

from playwright.sync_api import expect

import dtviz as dt
from dtviz.widgets.pickers import MOST_UPLOAD_BYTES
from jupyter_lab import running

BOOK = json.loads((Path(__file__).parents[1] / "reference" / "trees.json").read_bytes())
FIGURE = next(entry["tree"] for entry in BOOK if entry["id"] == "zhou-fig4.8")


def without_weights(tree):
    kept = {key: value for key, value in tree.items() if key != "weight"}
    branches = {label: without_weights(below) for label, below in tree.get("branches", {}).items()}
    return kept | ({"branches": branches} if branches else {})


def test_a_gbk_file_gives_figure_4_8_and_bad_files_leave_it(browser, server, monkeypatch):
    melons = dt.load("watermelon-3.0", language="zh").to_csv().encode("gbk")
    with running(browser, server, ["import dtviz as dt\ndt.explore()"]) as notebook:
        widget = notebook.page.locator(".dt-playground")
        nodes, alert = widget.locator(".dt-node[data-node]:visible"), widget.get_by_role("alert")

        def upload(name, data):
            file = {"name": name, "mimeType": "text/csv", "buffer": data}
            widget.locator("input[type=file]").set_input_files(file)

        upload("西瓜.csv", melons)
        expect(widget.locator(".dt-tree")).to_contain_text("≤ 0.3815")
        expect(nodes).to_have_count(8)

        upload("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
        expect(alert).to_contain_text("photo.csv")
        upload("huge.csv", b"1" * 11 * 2**20)
        expect(alert).to_contain_text("dt.read('huge.csv')")
        upload("largest.csv", bytes(MOST_UPLOAD_BYTES))  # it must reach the kernel
        expect(alert).to_contain_text("largest.csv")
        expect(alert).not_to_contain_text("10 MB")
        expect(nodes).to_have_count(8)

        widget.get_by_role("button", name="Save").click()
        with notebook.page.expect_download() as download:
            widget.get_by_role("link", name="tree.py").click()
        monkeypatch.chdir(server.folder)
        Path("西瓜.csv").write_bytes(melons)  # the upload itself wrote nothing
        made = {}
        exec(Path(download.value.path()).read_text(encoding="utf-8"), made)
        assert without_weights(made["tree"].to_dict()) == FIGURE

        widget.get_by_role("button", name="Rules").click()
        expect(widget.get_by_role("listitem")).to_have_text(made["tree"].rules())
        widget.get_by_label("纹理").uncheck()
        expect(widget.locator(".dt-rules")).not_to_contain_text("纹理")

        upload("days.csv", b"day,walk\n03/04/2025,yes\n05/04/2025,no\n04/05/2025,no\n")
        widget.locator("button[title*=dmy]").click()
        expect(widget.locator(".dt-rules")).to_contain_text("2025-04-04")
        assert notebook.complaints() == []
