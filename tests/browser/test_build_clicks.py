"""`dt.build` under a real mouse."""

from playwright.sync_api import expect

from jupyter_lab import running

CELLS = [
    """import dtviz as dt
train, validation = dt.holdout(dt.load("watermelon-3.0"))
dt.build(dt.load("watermelon-3.0"), validation=validation, hide_scores=True)"""
]


def test_split_prune_and_undo(browser, server):
    with running(browser, server, CELLS) as notebook:
        (widget,) = notebook.widgets()
        nodes, say = widget.locator(".dt-node[data-node]"), widget.locator('[data-panel="say"]')

        def ask(column):
            widget.locator("select").select_option(label=column)
            expect(widget).to_contain_text(f"If split on {column}")

        def press(name):
            widget.get_by_role("button", name=name, exact=True).click()

        ask("texture")
        expect(widget).not_to_contain_text("0.381")
        press("Split")
        expect(nodes).to_have_count(4)
        expect(widget).to_contain_text("0.381")

        nodes.nth(1).click()
        expect(say).to_contain_text("texture = clear")
        ask("density")
        widget.locator(".noUi-handle").press("Home")
        expect(widget.locator('[data-panel="side"]')).to_contain_text("≤ 0.3015")
        press("Split")
        expect(say).to_contain_text("the algorithm would ask density ≤ 0.3815")
        expect(nodes).to_have_count(6)

        nodes.first.click()
        expect(say).to_contain_text("This node asks texture")
        press("Prune")
        expect(nodes).to_have_count(1)
        press("Undo")
        expect(nodes).to_have_count(6)
        widget.get_by_label("Show the algorithm's tree").check()
        expect(widget.get_by_text("on the validation rows")).to_have_count(2)
        assert notebook.complaints() == []
