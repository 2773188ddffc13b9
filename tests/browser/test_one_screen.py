"""Every widget fits JupyterLab as it starts, file browser open, at both ends of its sliders."""

import inspect
import json

import pytest

import dtviz as dt
from accessibility import serious_faults
from jupyter_lab import PANEL

SCENES = [
    f"dt.scenes.{name}()"
    for name in dt.scenes.__all__
    if inspect.isfunction(make := getattr(dt.scenes, name))
    and make.__module__ != dt.scenes.Scene.__module__
]
STEPPERS = [
    "dt.grow(dt.load('golf'), method='c4.5')",
    "dt.grow(dt.load('watermelon-2.0'))",
    "dt.grow(dt.load('watermelon-2.0a'))",
    "dt.grow(dt.load('watermelon-3.0a'))",
    "dt.grow(dt.load('watermelon-3.0a'), method='cart')",
    "dt.grow(dt.load('iris')), step=2",
    "dt.grow(dt.load('iris').iloc[:, 2:]), step=1",
    "dt.grow(penguins, max_depth=3)",
    "dt.grow(train, force=book, validation=validation)",
    "dt.prune(dt.grow(train, force=book), validation=validation)",
    "dt.prune(dt.grow(train, force=book), 'cost-complexity', validation=validation)",
    "dt.prune(dt.grow(dt.load('watermelon-2.0')), 'error-based')",
    "dt.forest(dt.load('iris'))",
    "dt.boost(dt.load('penguins'), rounds=12)",
    "dt.boost(train, method='newton', validation=validation)",
    "dt.from_sklearn(GradientBoostingClassifier(n_estimators=5).fit(*birds), *birds)",
]
SHOWN = [f"dt.explore({subject})" for subject in SCENES + STEPPERS]
SHOWN += ["dt.build(train)", "dt.sketch()", "dt.sketch(dt.load('golf'))"]
CELLS = ["import dtviz as dt\nfrom sklearn.ensemble import GradientBoostingClassifier", ""]
TABLES = """
dt.language({language!r})
train, validation = dt.load('watermelon-2.0-train'), dt.load('watermelon-2.0-validation')
book = {{(): {{'en': 'navel', 'zh': '脐部'}}[{language!r}]}}
penguins = dt.load('penguins')
penguins = penguins.select_dtypes('number').join(penguins.iloc[:, -1]).dropna()
birds = penguins.iloc[:, :-1], penguins.iloc[:, -1]
"""
SMALL, LARGER = {"width": 1280, "height": 720}, {"width": 1366, "height": 768}

PUSH = """(handles, key) =>
    handles.forEach(one => one.dispatchEvent(new KeyboardEvent("keydown", {key})))"""
DRAWN = "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))"
AT_END = "(handles, end) => handles.every(one => one.ariaValueNow === one[end])"
BESIDE_THE_FILES = """() =>
    Math.abs(innerWidth - document.querySelector(".dtviz-widget").offsetWidth - 436) < 30"""
MEASURE = """async widget => {
    for (let k = 0; k < 3; k++) await new Promise(requestAnimationFrame);
    const room = document.querySelector(".jp-WindowedPanel-outer").clientHeight;
    const box = widget.getBoundingClientRect();
    const all = (selector) =>
        [...widget.querySelectorAll(selector)].filter(part => part.checkVisibility());
    const outside = all("[data-panel], .dt-chart, .dt-formula").filter(part => {
        const at = part.getBoundingClientRect();
        return at.right > box.right + 1 || at.bottom > box.bottom + 1;
    });
    // Only a tree, or the tables beside one, may scroll.
    const cut = all(".dt-scrolls:not(.dt-viewport)").filter(part =>
        !part.closest('.dt-stage:has(.dt-tree) [data-panel="side"]')
        || part.querySelector(".dt-chart"));
    const scale = ({a, b}) => Math.hypot(a, b);
    const sizes = all("svg text").map(text =>
        scale(text.getScreenCTM()) * parseFloat(getComputedStyle(text).fontSize));
    const faults = [
        ...(box.height > room ? [`${box.height} px high in ${room}`] : []),
        ...outside.map(part => `outside: ${part.outerHTML.slice(0, 60)}`),
        ...cut.map(part => `scrolls: ${part.outerHTML.slice(0, 60)}`),
        ...(Math.min(...sizes) < 11.95 ? [`text of ${Math.min(...sizes)} px`] : []),
    ];
    return {height: box.height, faults};
}"""


def show(notebook, code, language="en"):
    """The widget of this code, alone in the notebook, beside the file browser."""
    page, code = notebook.page, TABLES.format(language=language) + code
    page.set_viewport_size(SMALL)
    page.evaluate("jupyterapp.shell.expandLeft()")
    page.evaluate(f"code => {PANEL}.model.cells.get(1).sharedModel.setSource(code)", code)
    notebook.run_cell(1)
    page.locator('.dtviz-widget [data-panel="say"]').wait_for()
    return page.locator(".dtviz-widget")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("code", SHOWN)
def test_a_widget_fits_the_window_and_keeps_its_height(notebook, code, language):
    page, widget = notebook.page, show(notebook, code, language)
    handles = widget.locator(".noUi-handle")
    page.wait_for_function(BESIDE_THE_FILES)
    looks = [widget.evaluate(MEASURE)]
    for key, end in [("Home", "ariaValueMin"), ("End", "ariaValueMax")]:
        handles.evaluate_all(PUSH, key)
        notebook.wait_until_idle()
        widget.locator(".dt-ahead").wait_for(state="detached")
        assert handles.evaluate_all(AT_END, end)
        looks.append(widget.evaluate(MEASURE))
    assert [look["faults"] for look in looks] == [[], [], []]
    assert all(abs(look["height"] - looks[0]["height"]) <= 2 for look in looks), looks
    if language == "en":  # the wider of the two
        page.set_viewport_size(LARGER)
        page.wait_for_function(BESIDE_THE_FILES)
        assert widget.evaluate(MEASURE)["faults"] == []


@pytest.mark.parametrize(
    "code",
    [
        "dt.explore(dt.grow(dt.load('iris'), max_depth=2), step=1)",
        "dt.explore(dt.scenes.moving_rows())",
        "dt.build(train)",
    ],
)
def test_axe_finds_nothing_serious(notebook, code):
    show(notebook, code)
    assert serious_faults(notebook.page, ".dtviz-widget") == []


def restyled(page, act):
    """How many elements the browser styles anew because of an action."""
    page.evaluate(DRAWN)
    page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
    act()
    page.evaluate(DRAWN)
    events = json.loads(page.context.browser.stop_tracing())["traceEvents"]
    return sum(e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree")


def test_a_small_change_does_not_restyle_the_tree(notebook):
    widget = show(notebook, "dt.explore(dt.grow(dt.load('iris')), step=3)")
    say = widget.locator('[data-panel="say"]')
    add = "say => (say.append(document.createElement('b')), say.offsetHeight)"
    assert widget.locator("svg *").count() > 400
    assert 0 < restyled(notebook.page, lambda: say.evaluate(add)) < 200


def test_a_widget_rests_while_the_kernel_does_other_work(notebook):
    node = show(notebook, "dt.explore(dt.grow(dt.load('golf')))").locator(".dt-node").first
    notebook.wait_until_idle()
    node.evaluate("node => node.dataset.state = 'faded'")  # which drawing again would undo
    notebook.wait_until_idle()
    assert node.get_attribute("data-state") == "faded"
