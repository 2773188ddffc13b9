"""The playground: honest scores, code that gives the same tree, and failures that lose nothing."""

import re
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import dtviz as dt
from dtviz.api.growing import METHODS
from dtviz.data import NAMES
from dtviz.data.identifiers import id_columns
from dtviz.text import speaking
from dtviz.views.tree.fitting import ROOM
from dtviz.widgets.learners import ENSEMBLES, trees_of
from dtviz.widgets.playground.outcome import Outcome
from dtviz.widgets.playground.plan import ALL_PRUNINGS, SMALL_LEAVES, Plan
from dtviz.widgets.playground.source import Source

HOSTILE = ['it\'s "x"\n\\', "<img src=x onerror=alert(1)>", "'); raise SystemExit #", "{0} $a$ 瓜"]
NUMBER = r"-?\d+\.\d+%?"


DAYS = b"day,sky,wind,walk\n03/04/2025,sun,no,yes\n05/04/2025,rain,no,no\n04/05/2025,rain,yes,no\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
    [shown] = widget.body.children
    return BeautifulSoup(shown.still() if name == "tree" else shown.value, "html.parser")


def csv(table):
    return table.to_csv(index=False).encode()


def answer(widget, code):
    next(button for button in widget.reading.choices.children if code in button.tooltip).click()


def noise(n):
    rng = np.random.default_rng(0)
    return pd.DataFrame({"a": rng.random(n), "b": rng.random(n), "y": rng.choice(["p", "q"], n)})


def assert_reproduced(widget, capsys, **names):
    made = run(widget.code, **names)
    trees = trees_of(made["model" if widget.outcome.plan.is_ensemble else "tree"])
    assert [t.to_dict() for t in trees] == [t.to_dict() for t in trees_of(widget.model)]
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


def test_the_code_names_unnamed_columns_as_the_playground_did(capsys):
    data = noise(20).assign(y=[0, 1] * 10).to_csv(header=False, index=False).encode()
    with speaking("zh"):
        widget = dt.explore()
    widget.read(data, "bare.csv")
    assert len(widget.table) == 20
    assert_reproduced(widget, capsys)


@pytest.mark.parametrize("name", NAMES)
def test_every_bundled_table_starts_on_a_whole_tree_that_fits_the_page(name):
    widget = dt.explore(dt.load(name))
    shown = page(widget, "tree")
    assert 1 < widget.tree.n_leaves <= SMALL_LEAVES and "▸" not in shown.text
    assert len(shown.select(".dt-node")) == len(widget.tree.nodes)
    assert float(shown.svg["width"]) <= ROOM


def test_a_column_of_many_levels_starts_on_a_binary_tree(capsys):
    town = np.random.default_rng(0).integers(30, size=600)
    table = pd.DataFrame({"town": [f"t{k}" for k in town], "y": np.where(town % 3, "p", "q")})
    widget = dt.explore()
    widget.read(csv(table), "towns.csv")
    assert widget.tree.n_leaves == 2 and widget.score == 1
    assert_reproduced(widget, capsys)


def test_a_tree_that_was_cut_to_size_says_so(capsys):
    widget = dt.explore()
    widget.tables.value = "credit-g"
    assert f"left {widget.outcome.record.tree.n_leaves} leaves" in widget.stage.main
    assert_reproduced(widget, capsys)


def test_a_click_opens_a_folded_node():
    widget = dt.explore(dt.load("credit-g")).choose(pruning="none")
    shown = page(widget, "tree")
    assert float(shown.svg["width"]) <= ROOM
    id = next(int(node["data-node"]) for node in shown.select(".dt-node") if "▸" in node.text)
    widget.body.children[0].stage.picked = id
    opened = {int(node["data-node"]) for node in page(widget, "tree").select(".dt-node")}
    assert opened > set(widget.tree.nodes[id].children) != set()
    widget.pages.value = "growing"
    assert widget.body.children[0].controls["step"].value == 1


def test_every_method_of_the_engine_is_offered_and_reproduced():
    widget = dt.explore()
    for method in METHODS:
        choose(widget, method=method)
        assert widget.tree.method.name == method
        assert run(widget.code)["tree"].to_dict() == widget.tree.to_dict()


@pytest.mark.parametrize("name", ["watermelon-2.0a", "ten-points", "vote"])
def test_many_trees_have_their_pages_and_code_that_gives_their_scores(name, capsys):
    widget = dt.explore()
    widget.tables.value = name
    choose(widget, pruning="reduced-error", trees=3)
    for method in [m for m in widget.outcome.plan.methods if m in ENSEMBLES]:
        widget.choose(method=method)
        assert widget.form.settings.children[-1] is widget.form.menus["trees"]
        assert len(widget.model.data) == len(widget.table) and "prun" not in widget.code
        assert "has 3 trees" in widget.stage.main and widget.tree is widget.model.trees[0]
        assert_reproduced(widget, capsys)
        for _, shown in widget.pages.options:
            widget.pages.value = shown
            assert "Rules" not in widget.still()
        assert widget.body.children[0].make("model.py").decode() == widget.code
    with pytest.raises(dt.InputError, match="not pruned"):
        widget.choose(pruning="none")
    assert widget.choose(method="cart").outcome.plan.pruned_by == "reduced-error"


def test_only_the_methods_and_settings_that_suit_are_offered():
    widget = dt.explore().choose(method="adaboost")
    assert widget.outcome.plan.methods[-2:] == ["forest", "adaboost"]  # for three classes
    assert widget.form.menus["min_leaf"] not in widget.form.settings.children
    choose(widget, target=0)
    assert widget.outcome.plan.methods == ["cart", "oblique", "forest", "gradient", "newton"]
    assert widget.outcome.plan.method == "cart" and widget.message.value == ""


def test_boosting_that_grows_no_tree_says_why(capsys):
    xor = pd.DataFrame({"a": list("ppqq") * 5, "b": list("pqpq") * 5, "y": list("nyyn") * 5})
    widget = dt.explore(xor).choose(method="adaboost")
    assert "no better than chance" in widget.stage.main and widget.pages.value == "errors"
    assert_reproduced(widget, capsys, table=xor)
    with pytest.raises(dt.InputError, match="first tree"):
        _ = widget.tree


def test_the_table_menu_is_in_chinese_and_its_code_is_not():
    with speaking("zh"):
        widget = dt.explore()
    assert not any(text.isascii() for text, _ in widget.tables.options)
    widget.tables.label = "西瓜数据集 2.0α"
    assert "dt.load('watermelon-2.0a')" in widget.code


@pytest.mark.parametrize("n", [40, 120])
@pytest.mark.parametrize("pruning", ["small", "none", "pre-pruning", "reduced-error"])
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
    outcome = dt.explore(noise(600)).choose(pruning="none").outcome
    assert outcome.training_score == 1 and abs(outcome.score - 0.5) < 0.1


def test_the_baseline_and_the_confusion_matrix():
    table = dt.load("vote")
    widget, (train, test) = dt.explore(table).choose(pruning="none"), dt.holdout(table)
    truth, said = test.iloc[:, -1], dt.grow(train).predict(test)
    assert widget.baseline == (truth == train.iloc[:, -1].mode()[0]).mean()
    cells = [[td.text for td in tr("td")] for tr in page(widget, "errors").tbody("tr")]
    assert [list(map(int, row[1:3])) for row in cells] == pd.crosstab(truth, said).values.tolist()


def test_regression_is_held_against_the_training_mean():
    table = dt.load("penguins-mass").dropna()
    widget, (train, test) = dt.explore(table).choose(pruning="none"), dt.holdout(table)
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
    widget.choose(pruning="none").form.ticks.ticked = [
        c["place"] for c in widget.form.ticks.columns
    ]
    assert widget.tree.steps[0].column == "name" and "no better" in widget.stage.main


def test_a_passenger_list_starts_on_no_id_name_or_ticket():
    rng, n = np.random.default_rng(0), 300
    sex, tickets = rng.choice(["f", "m"], n), rng.integers(1000, 1500, n)
    table = pd.DataFrame({"PassengerId": range(1, n + 1), "Name": [f"P {k}" for k in range(n)]})
    table["Ticket"] = [f"PC {k}" if k % 4 == 0 else str(k) for k in tickets]
    table["Sex"], table["Survived"] = sex, (rng.random(n) < np.where(sex == "f", 0.8, 0.2)) * 1
    widget = dt.explore(table)
    assert [column.name for column in widget.tree.data.columns] == ["Sex"]
    assert widget.tree.steps[0].column == "Sex"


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
    for method in ("id3", *ENSEMBLES):
        widget = dt.explore(table).choose(method=method)
        assert "“letter” all but gives the answer away" in widget.stage.main


def test_an_edited_file_that_raises_a_question_shows_no_result_until_it_is_answered():
    widget = dt.explore()
    widget.read(DAYS.replace(b"05/04", b"25/04"), "it's.csv")
    choose(widget, method="cart")
    widget.read(DAYS, "it's.csv")
    choose(widget, min_leaf=2)
    assert "day" in widget.message.value and widget.tables.label == "it's.csv"
    assert not widget.stage.say and not widget.body.children and "day" in widget.still()
    with pytest.raises(dt.InputError, match="no result"):
        _ = widget.tree
    answer(widget, "mdy")
    assert widget.table["day"].iloc[1] == pd.Timestamp("2025-05-04")
    assert not widget.message.value and not widget.reading.choices.children
    assert widget.outcome.plan.method == "cart"
    assert run(widget.code)["table"].equals(widget.table)


def test_an_answer_is_kept_while_its_question_stands_and_can_be_taken_back():
    widget = dt.explore()
    widget.read(DAYS, "days.csv")
    answer(widget, "dmy")
    widget.read(DAYS + b"06/05/2025,sun,no,yes\n", "days.csv")
    assert widget.table["day"].iloc[-1] == pd.Timestamp("2025-05-06")
    widget.read(DAYS + b"06/25/2025,sun,no,yes\n", "days.csv")
    assert widget.table["day"].iloc[0] == pd.Timestamp("2025-03-04")
    widget.read(DAYS, "days.csv")
    widget.reading.row.children[-1].click()
    assert len(widget.reading.choices.children) == 2


@pytest.mark.parametrize("name", ["golf.csv", "golf (1).csv"])
def test_uploading_again_keeps_the_choices_that_still_apply(name):
    golf, widget = dt.load("golf"), dt.explore()
    widget.read(csv(golf), "golf.csv")
    choose(widget, target=0, method="c4.5", max_depth=2, pruning="none")
    widget.form.ticks.ticked = [1, 3, 4]
    widget.read(b"", "wrong.csv")
    widget.read(csv(golf.iloc[:, ::-1].assign(who=list("abcdefghijkkkk"))), name)
    plan = widget.outcome.plan
    assert (plan.target, plan.method, plan.max_depth, plan.pruning) == (
        "outlook",
        "c4.5",
        2,
        "none",
    )
    assert plan.unticked == {"humidity", "who"}
    widget.read(csv(golf.drop(columns="outlook")), name)
    assert (widget.outcome.plan.target, widget.outcome.plan.method) == ("play", "c4.5")
    widget.read(csv(dt.load("loan")), "loan.csv")
    assert (widget.outcome.plan.method, widget.outcome.plan.pruning) == ("id3", "small")


def test_an_arff_file_is_uploaded(capsys):
    widget, names = dt.explore(), b"@relation r\n@attribute x numeric\n@attribute y {p,q}\n"
    widget.read(b"% \n" * 30 + names + b"@data\n" + b"1.5,p\n2.5,q\n" * 5, "r.arff")
    assert widget.tree.to_dict()["threshold"] == 2
    assert_reproduced(widget, capsys)


def workbook(gap=0, **sheets):
    file = BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, index=False, startrow=gap)
    return file.getvalue()


def test_the_sheet_and_the_header_row_can_be_picked(capsys):
    golf, loan, widget = dt.load("golf"), dt.load("loan"), dt.explore()
    widget.read(workbook(golf=golf, auto=loan), "both.xlsx")
    widget.reading.menus["sheet"].value = "auto"
    assert list(widget.table) == list(loan)
    widget.reading.menus["header"].label = "none"
    assert len(widget.table) == 16
    widget.reading.menus["header"].label = "row 40"
    assert "40" in widget.message.value
    widget.reading.menus["header"].label = "row 3"
    widget.read(workbook(golf=golf, auto=loan.head(14)), "both.xlsx")
    assert len(widget.table) == 12 and "sheet='auto', header=3" in widget.code
    assert_reproduced(widget, capsys)
    widget.read(workbook(gap=2, golf=golf, auto=loan), "both.xlsx")
    assert len(widget.table) == 15 and widget.reading.menus["header"].label == "automatic"
    widget.read(workbook(golf=golf), "both.xlsx")
    assert list(widget.table) == list(golf)


@pytest.mark.parametrize("name", ["mine.csv", "../a:b*?.csv", "瓜" * 200, ""])
def test_the_code_reads_the_upload_itself_and_no_file_is_overwritten(name):
    golf, widget = dt.load("golf"), dt.explore()
    Path("mine.csv").write_bytes(older := csv(golf.head(6)))
    widget.read(csv(golf.head(9)), name)
    assert [path.name for path in Path().iterdir()] == ["mine.csv"]
    first = widget.code
    [copy] = Path("uploads").iterdir()
    widget.read(csv(golf), name)
    assert [len(run(code)["table"]) for code in (first, widget.code)] == [9, 14]
    copy.write_bytes(older)
    widget.read(csv(golf.head(9)), name)
    assert len(run(widget.code)["table"]) == 9
    assert Path("mine.csv").read_bytes() == copy.read_bytes() == older


def test_the_code_works_where_no_copy_can_be_put_beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.setattr("dtviz.widgets.playground.file._spare_folder", lambda: tmp_path / "spare")
    Path("uploads").write_text("a file of the user's")
    widget = dt.explore()
    widget.read(csv(dt.load("golf")), "golf.csv")
    assert len(run(widget.code)["table"]) == 14


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b"PK\x03\x04", b"a\n1\n2\n", b"a,b\nx,y\nx,y\n"]
)
def test_a_bad_file_shows_no_result_and_loses_no_work(data):
    widget = dt.explore(dt.load("golf"))
    choose(widget, method="cart", pruning="none")
    tree = widget.tree
    widget.read(data, "<b>.csv")
    assert 'role="alert"' in widget.message.value and "<b>" not in widget.message.value
    assert not widget.stage.say
    widget.tables.label = "your table"
    assert widget.tree.to_dict() == tree.to_dict() and not widget.message.value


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


def test_a_file_is_made_only_when_it_is_asked_for(monkeypatch):
    widget = dt.explore(dt.load("golf"))
    with monkeypatch.context() as patch:
        patch.delattr("dtviz.widgets.playground.panels.draw")
        widget.pages.value = "save"
    [links] = widget.body.children
    files = {name: links.make(name) for name in links.names}
    assert files["tree.svg"].decode() == dt.draw(widget.tree).svg
    assert files["tree.png"].startswith(b"\x89PNG") and files["tree.pdf"].startswith(b"%PDF")
    assert files["rules.txt"].decode().splitlines() == widget.tree.rules()
    assert list(Path().iterdir()) == []


SAVE_EVERYTHING = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread reserves address space
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))  # Binder's allowance
import dtviz as dt

widget = dt.explore()
widget.pages.value = "save"
for name in dt.tables()["name"]:
    widget.tables.value = name
    for pruning in ["small", "none"][: 1 + (name == "vote")]:
        [links] = widget.choose(pruning=pruning).body.children
        print(name, min(len(links.make(file)) for file in links.names))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_every_bundled_tree_is_saved_under_a_memory_cap():
    command = [sys.executable, "-c", SAVE_EVERYTHING]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr[-2000:]
    smallest = dict(line.split() for line in done.stdout.splitlines())
    assert list(smallest) == list(NAMES) and "0" not in smallest.values()


def test_it_keeps_its_language_and_works_with_no_column():
    with speaking("zh"):
        widget = dt.explore()
    widget.tables.value = "golf"
    widget.form.ticks.ticked = []
    assert widget.tree.n_leaves == 1 and "没有超过基线" in widget.stage.main
    assert run(widget.code)["tree"].to_dict() == widget.tree.to_dict()


def test_a_large_table_starts_shallow_and_reports_progress():
    plan, shares = Plan.first(Source.given(noise(10_001))), []
    assert Outcome.of(replace(plan, pruning="none"), shares.append).tree.depth == 4
    assert shares == sorted(shares) and shares[-1] == 1


def test_a_thousand_columns_are_one_widget():
    table = pd.DataFrame(np.random.default_rng(0).random((12, 999))).assign(y=list("pq") * 6)
    widget = dt.explore(table)
    assert len(widget.form.ticks.ticked) == 999
    widget.form.ticks.ticked = [7, 500]
    assert "table[[7, 500, 'y']]" in widget.code
