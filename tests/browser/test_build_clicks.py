"""`dt.build` under a real mouse."""

from playwright.sync_api import expect

CELLS = [
    """import dtviz as dt
train, validation = dt.holdout(dt.load("watermelon-3.0"))
dt.build(dt.load("watermelon-3.0"), validation=validation, hide_scores=True)""",
    """train, validation = dt.load("watermelon-2.0-train"), dt.load("watermelon-2.0-validation")
as_in_book = {(): "navel"}
dt.build(train, validation=validation, force=as_in_book, from_full=True)""",
]


def test_split_prune_and_undo(notebook):
    widget = notebook.widgets()[0]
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


def test_the_pruned_rival_the_rows_that_decide_a_cut_and_double_clicks(notebook):
    widget = notebook.widgets()[1]
    nodes = widget.locator(".dt-node[data-node]")
    nodes.filter(has_text="color?").first.click()
    expect(widget).to_contain_text("42.9% overall now, 57.1% if you prune")
    expect(widget.locator("tr.dt-lit", has_text="✓")).to_have_count(1)

    for name, n in [("Prune", 13), ("Undo", 16), ("Prune", 13), ("Split", 16)]:
        widget.get_by_role("button", name=name, exact=True).dblclick()
        notebook.wait_until_idle()
        expect(nodes).to_have_count(n)
    assert notebook.complaints() == []

    widget.get_by_label("Show the algorithm's tree").check()
    expect(widget).to_contain_text("The algorithm's, pruned: 7 leaves, 71.4%")
