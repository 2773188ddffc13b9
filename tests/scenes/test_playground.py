"""The playground: honest scores, code that gives the same tree, and failures that lose nothing."""

import re
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import dtviz as dt
from dtviz.data.identifiers import id_columns
from dtviz.scenes.playground.outcome import Outcome
from dtviz.scenes.playground.plan import ALL_PRUNINGS, Plan
from dtviz.scenes.playground.source import Source
from dtviz.text import speaking
from dtviz.trees.recipe import METHODS
from dtviz.views.room import ROOM

HOSTILE = ['it\'s "x"\n\\', "<img src=x onerror=alert(1)>", "'); raise SystemExit #", "{0} $a$ 瓜"]
NUMBER = r"-?\d+\.\d+%?"


def run(code, **names):
    try:
        exec(code, names)
    finally:
        dt.language("en")  # the code sets its own
    return names


def choose(widget, **settings):
    for name, value in settings.items():
        widget.form.menus[name].value = value


def page(widget, name):
    widget.pages.value = name
    return BeautifulSoup(widget.body.children[0].value, "html.parser")


def noise(n):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"a": rng.random(n), "b": rng.random(n), "y": rng.choice(["p", "q"], n)})


def assert_reproduced(widget, capsys, **names):
    made = run(widget.code, **names)
    assert made["tree"].to_dict() == widget.tree.to_dict()
    assert [made["score"], made["baseline"]] == pytest.approx([widget.score, widget.baseline])
    printed = re.findall(NUMBER, capsys.readouterr().out.splitlines()[-1])
    bold = re.findall("<b>(.*?)</b>", widget.stage.say)
    assert printed == [*bold, re.findall(NUMBER, widget.stage.say)[-1]]


@pytest.mark.parametrize("every", [1, 2], ids=["held out", "folds"])
@pytest.mark.parametrize("pruning", ALL_PRUNINGS)
def test_the_code_gives_the_same_tree_and_scores(pruning, every, capsys):
    table = dt.load("iris").set_axis([*HOSTILE[:3], pd.Timestamp("2024-01-01"), HOSTILE[3]], axis=1)
    table.iloc[::30, -1] = None
    widget = dt.explore(table := table.iloc[::every])
    widget.form.ticks.ticked = [0, 1]
    choose(widget, method="cart", min_leaf=2, pruning=pruning)
    assert widget.outcome.plan.pruning == pruning and widget.tree.steps
    assert_reproduced(widget, capsys, table=table)
    assert "5 rows have no target" in widget.stage.main
    for name in ("tree", "errors", "rules", "table", "python"):
        assert not page(widget, name).find("img")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["golf", "watermelon-2.0a", "ten-points", "penguins-mass"])
def test_the_code_of_a_bundled_table_prints_what_is_on_screen(name, language, capsys):
    with speaking(language):
        widget = dt.explore()
    widget.tables.value = name
    assert_reproduced(widget, capsys)


@pytest.mark.parametrize("n", [2, 4, 9])
def test_the_code_copes_with_few_rows_and_repeated_ids(n, capsys):
    table = noise(n).assign(y=pd.Categorical(list("pqqpqrpqp")[:n])).set_axis([7] * n)
    assert_reproduced(dt.explore(table), capsys, table=table)


def test_the_code_names_unnamed_columns_as_the_playground_did(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    data = noise(20).assign(y=[0, 1] * 10).to_csv(header=False, index=False).encode()
    (tmp_path / "bare.csv").write_bytes(data)
    with speaking("zh"):
        widget = dt.explore()
    widget.read(data, "bare.csv")
    assert len(widget.table) == 20
    assert_reproduced(widget, capsys)


def test_it_opens_on_the_finished_tree_which_fits_the_page():
    widget = dt.explore(dt.load("credit-g"))
    shown = page(widget, "tree")
    assert "checking_status?" in shown.text and "not yet split" not in shown.text
    assert float(shown.svg["width"]) <= ROOM and "folded (▸)" in shown.text
    widget.tables.value = "golf"
    assert len(page(widget, "tree").select(".dt-node")) == len(widget.tree.nodes)
    widget.pages.value = "growing"
    assert widget.body.children[0].controls["step"].value == 1


def test_every_method_of_the_engine_is_offered_and_reproduced():
    widget = dt.explore()
    for method in METHODS:
        choose(widget, method=method)
        assert widget.tree.recipe.method.name == method
        assert run(widget.code)["tree"].to_dict() == widget.tree.to_dict()


@pytest.mark.parametrize("n", [40, 120])
@pytest.mark.parametrize("pruning", ["none", "pre-pruning", "reduced-error"])
def test_no_test_row_is_grown_or_pruned_on(monkeypatch, n, pruning):
    given, fit = [], Plan.fit

    def spy(plan, rows, progress):
        given.append(set(rows.index))
        return fit(plan, rows, progress)

    monkeypatch.setattr(Plan, "fit", spy)
    outcome = Outcome.of(replace(Plan.first(Source.given(noise(n))), pruning=pruning))
    whole, *twins = given
    unseen = [row for rows in twins for row in sorted(whole - rows)]
    assert unseen == outcome.test.frame.index.tolist()
    assert len(unseen) == {40: 40, 120: 36}[n]


def test_noise_is_learned_by_heart_and_scores_like_a_coin():
    outcome = dt.explore(noise(600)).outcome
    assert outcome.training_score == 1 and abs(outcome.score - 0.5) < 0.1


def test_the_baseline_and_the_confusion_matrix():
    table = dt.load("vote")
    widget, (train, test) = dt.explore(table), dt.holdout(table)
    truth, said = test.iloc[:, -1], dt.grow(train).predict(test)
    assert widget.baseline == (truth == train.iloc[:, -1].mode()[0]).mean()
    cells = [[td.text for td in tr("td")] for tr in page(widget, "errors").tbody("tr")]
    assert [list(map(int, row[1:3])) for row in cells] == pd.crosstab(truth, said).values.tolist()


def test_regression_is_held_against_the_training_mean():
    table = dt.load("penguins-mass").dropna()
    widget, (train, test) = dt.explore(table), dt.holdout(table)
    assert widget.baseline == pytest.approx(dt.grow(train, max_depth=0).score(test))
    assert widget.score == pytest.approx(dt.grow(train).score(test))
    assert page(widget, "errors").svg and "error-based" not in str(widget.form.menus["pruning"])


def test_the_task_is_asked_only_where_it_could_be_either():
    widget = dt.explore(noise(30).assign(mark=[1, 2, 3] * 10))
    assert widget.form.menus["task"] in widget.form.aim.children
    choose(widget, task="regression")
    assert widget.tree.data.is_regression and widget.form.menus["method"].value == "cart"
    choose(widget, target=2)
    assert widget.tree.classes and widget.form.menus["task"] not in widget.form.aim.children
    assert [column.name for column in widget.tree.data.columns] == ["a", "b", "mark"]


def test_ids_start_unticked_with_the_reason():
    table = dt.load("golf").reset_index(names="n").assign(name=list("abcdefghijklmn"))
    table.insert(1, "Card ID", np.arange(14) ** 2 + 500)
    widget = dt.explore(table)
    assert widget.tree.to_dict() == dt.grow(dt.load("golf")).to_dict()
    assert {c["name"] for c in widget.form.ticks.columns if c["reason"]} == {"n", "Card ID", "name"}
    widget.form.ticks.ticked = [c["place"] for c in widget.form.ticks.columns]
    assert widget.tree.steps[0].column == "name" and "no better" in widget.stage.main


def test_a_last_column_of_a_few_remarks_is_not_taken_for_the_target():
    widget = dt.explore(dt.load("golf").assign(remark=[None] * 11 + ["late", "ill", "away"]))
    assert widget.tree.data.target.name == "play"


def test_one_leaf_is_not_credited_with_its_twins_score():
    widget = dt.explore(dt.holdout(dt.load("credit-g"), share=0.2)[0])
    choose(widget, pruning="cost-complexity")
    assert widget.tree.n_leaves == 1 and widget.score > widget.baseline
    assert "just the baseline" in widget.stage.main


def test_no_bundled_column_is_taken_for_an_id():
    assert [name for name in dt.tables()["name"] if Source.bundled(name).ids] == []
    assert id_columns(pd.DataFrame({"shop_id": [1, 2] * 5})) == {}


def test_a_column_that_gives_the_answer_away_is_questioned():
    table = noise(50)
    table.insert(0, "letter", table["y"].str.upper())
    assert "“letter” all but gives the answer away" in dt.explore(table).stage.main


def test_an_ambiguous_file_is_settled_by_a_button(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, data = "it's.csv", b"day,walk\n03/04/2025,yes\n05/04/2025,no\n04/05/2025,no\n"
    (tmp_path / name).write_bytes(data)
    widget = dt.explore(dt.load("golf"))
    widget.read(data, name)
    assert "day" in widget.message.value and len(widget.table) == 14
    next(button for button in widget.choices.children if "dmy" in button.tooltip).click()
    assert widget.table["day"].iloc[0] == pd.Timestamp("2025-04-03")
    assert not widget.message.value and not widget.choices.children
    assert run(widget.code)["tree"].to_dict() == widget.tree.to_dict()


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b"a\n1\n2\n", b"a,b\nx,y\nx,y\n"]
)
def test_a_bad_file_leaves_the_last_table(data):
    widget = dt.explore(dt.load("golf"))
    tree = widget.tree
    widget.read(data, "<b>.csv")
    assert 'role="alert"' in widget.message.value and "<b>" not in widget.message.value
    assert widget.tree is tree and widget.tables.label == "your table"


def test_an_impossible_setting_is_put_back():
    widget = dt.explore(dt.load("golf").assign(club="ours"))
    choose(widget, target=5)
    assert "nothing to predict" in widget.message.value
    assert widget.form.menus["target"].label == widget.tree.data.target.name == "play"


def test_an_interrupt_leaves_the_last_result(monkeypatch):
    widget = dt.explore(dt.load("golf"))

    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Plan, "fit", interrupted)
    choose(widget, method="cart")
    assert "interrupted" in widget.message.value and widget.form.menus["method"].value == "id3"


def test_downloads_hold_their_files_and_write_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = dt.explore(dt.load("golf"))
    files = {a["download"]: b64decode(a["href"].split(",")[1]) for a in page(widget, "save")("a")}
    assert files["tree.svg"].decode() == dt.draw(widget.tree).svg
    assert files["tree.png"].startswith(b"\x89PNG") and files["tree.pdf"].startswith(b"%PDF")
    assert files["rules.txt"].decode().splitlines() == widget.tree.rules()
    assert list(tmp_path.iterdir()) == []


def test_it_keeps_its_language_and_works_with_no_column():
    with speaking("zh"):
        widget = dt.explore()
    widget.tables.value = "golf"
    widget.form.ticks.ticked = []
    assert widget.tree.n_leaves == 1 and "没有超过基线" in widget.stage.main
    assert run(widget.code)["tree"].to_dict() == widget.tree.to_dict()


def test_a_large_table_starts_shallow_and_reports_progress():
    plan, shares = Plan.first(Source.given(noise(10_001))), []
    assert Outcome.of(plan, shares.append).tree.depth == 4
    assert shares == sorted(shares) and shares[-1] == 1


def test_a_thousand_columns_are_one_widget():
    table = pd.DataFrame(np.random.default_rng(0).random((12, 999))).assign(y=list("pq") * 6)
    widget = dt.explore(table)
    assert len(widget.form.ticks.ticked) == 999
    widget.form.ticks.ticked = [7, 500]
    assert "table[[7, 500, 'y']]" in widget.code
