"""Pencil-and-paper exercises, against a student who works from the problem with a calculator."""

import json
import math
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import dtviz as dt
from dtviz.classroom.exercises import ASSIGNMENTS, WHOLE
from dtviz.classroom.exercises.answers import number
from dtviz.classroom.exercises.functions.reference import predict
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.problem import Exercise
from dtviz.text import catalogue

NUMERIC = [topic for topic in TOPICS if topic != "best-split"]


exercise = cache(dt.exercise)
few_then_many = pytest.mark.parametrize("n", [10, pytest.param(100, marks=pytest.mark.slow)])


def tasks(topic, n=100, language="en"):
    return [exercise(topic, seed, language=language) for seed in range(n)]


class Student:
    """Works a problem by hand. `digits` rounds every intermediate; `slip` is one mistake."""

    def __init__(self, digits=15, slip=None):
        self.round, self.slip = lambda x: round(x, digits), slip
        self.log = {"natural_log": math.log, "log_ten": math.log10}.get(slip, math.log2)

    def shares(self, labels):
        return [self.round(n / len(labels)) for n in Counter(labels).values()]

    def entropy(self, labels):
        sign = 1 if self.slip == "lost_sign" else -1
        return sign * sum(self.round(p * self.round(self.log(p))) for p in self.shares(labels))

    def gini(self, labels):
        return 1 - sum(self.round(p * p) for p in self.shares(labels))

    def after(self, table, column, impurity):
        groups = [labels for _, labels in table.groupby(column)[table.columns[-1]]]
        weight = {"unweighted": 1 / len(groups), "summed": 1}.get(self.slip)
        weights = [weight or self.round(len(group) / len(table)) for group in groups]
        return sum(self.round(w * impurity(g)) for w, g in zip(weights, groups, strict=True))

    def gain(self, table, column):
        return self.entropy(table.iloc[:, -1]) - self.after(table, column, self.entropy)

    def alpha(self, task):
        def leaves(tree, rows):
            if "leaf" in tree:
                return [rows.iloc[:, -1]]
            parts = [(tree["subsets"][label], sub) for label, sub in tree["branches"].items()]
            return [x for s, sub in parts for x in leaves(sub, rows[rows[tree["split"]].isin(s)])]

        groups, everyone = leaves(task.tree, task.table), task.table.iloc[:, -1]
        saving = len(everyone) * self.gini(everyone) - sum(len(g) * self.gini(g) for g in groups)
        return saving / {"over_leaves": len(groups), "not_divided": 1}.get(
            self.slip, len(groups) - 1
        )

    def pruning(self, task):
        """The tree is two levels deep, and its leaves' counts are read from the picture."""
        tree, rows = json.loads(json.dumps(task.tree)), task.table.to_dict("records")
        drawn = BeautifulSoup(task.givens_html, "html.parser").select(".dt-node > title")
        majority = {}
        for title in (node.text for node in drawn):
            counts = {name: int(n) for n, name in re.findall(r"(\d+) (yes|no)", title)}
            majority[title.split(" · ")[0]] = max(counts, key=counts.get)

        def accuracy(tree):
            return np.mean([predict(tree, row) == list(row.values())[-1] for row in rows])

        for level in tree["branches"] if self.slip != "unpruned" else []:
            leaf = {"leaf": majority[f"{tree['split']} = {level}"]}
            cut = tree | {"branches": tree["branches"] | {level: leaf}}
            tree = cut if accuracy(cut) > accuracy(tree) else tree
        root = {"leaf": next(label for place, label in majority.items() if "=" not in place)}
        return max(accuracy(tree), accuracy(root) if self.slip != "unpruned" else 0)

    def threshold(self, task):
        table, column = task.table, task.table.columns[0]
        pairs = pairwise(sorted(set(table[column])))

        def gain(pair):
            return self.gain(table.assign(**{column: table[column] <= pair[0]}), column)

        low, high = (min if self.slip == "worst_threshold" else max)(pairs, key=gain)
        return {"value_below": low, "value_above": high}.get(self.slip, (low + high) / 2)

    def missing_values(self, table, column):
        known = table.dropna()
        if self.slip == "missing_as_level":
            return self.gain(table.fillna("unknown"), column)
        rho = self.round(len(known) / len(table))
        before = self.entropy((table if self.slip == "parent_of_all" else known).iloc[:, -1])
        after = self.after(known, column, self.entropy)
        after *= rho if self.slip == "weights_of_all" else 1
        return {"rho_forgotten": 1, "share_missing": 1 - rho}.get(self.slip, rho) * (before - after)

    def regression(self, task):
        x, y = (task.table[name] for name in task.table)
        cut = float(re.search(r"≤ ([\d.]+)", task.question)[1])
        total = 0
        for side in [y] if self.slip == "one_mean" else [y[x <= cut], y[x > cut]]:
            mean, power = self.round(sum(side) / len(side)), 1 if self.slip == "not_squared" else 2
            divisor = {"mean_for_sum": len(y), "variances_added": len(side)}.get(self.slip, 1)
            total += sum(self.round(abs(value - mean) ** power) for value in side) / divisor
        return total

    def adaboost_round(self, task):
        words = r"rows? (.*) weighs? 1/(\d+).* others 1/(\d+).*“(\w+)” where .* ≤ ([\d.]+),"
        ids, heavy, light, label, cut = re.search(words, task.question).groups()
        wrong = [k for k, x, y in task.table.itertuples() if (x <= float(cut)) != (y == label)]
        parts = [int(heavy if str(k) in re.findall(r"\d+", ids) else light) for k in wrong]
        e = sum(self.round(1 / part) for part in parts)
        e = len(wrong) / len(task.table) if self.slip == "rows_counted" else e
        log = {"vote_in_bits": math.log2, "vote_log_ten": math.log10}.get(self.slip, math.log)
        factor = {"half_forgotten": 1, "vote_upside_down": -0.5}.get(self.slip, 0.5)
        return e if self.slip == "error_for_vote" else factor * self.round(log((1 - e) / e))

    def leaf_value(self, task):
        words = r"λ = (\d).* ≤ ([\d.]+)\. .*y = 1 for “(\w+)”.* p = (\d+)/(\d+)"
        penalty, cut, label, top, bottom = re.search(words, task.question).groups()
        ys = [y == label for _, x, y in task.table.itertuples() if x <= float(cut)]
        p, penalty = self.round(int(top) / int(bottom)), int(penalty)
        g, h = sum(p - y for y in ys), len(ys) * self.round(p * (1 - p))
        return -g / {
            "leaf_sign": -h - penalty,
            "penalty_forgotten": h,
            "leaf_undivided": 1,
            "mean_for_leaf": len(ys),
            "rows_for_h": len(ys) + penalty,
        }.get(self.slip, h + penalty)

    def solve(self, task):
        table, column = task.table, task.table.columns[0]
        return {
            "entropy": lambda: self.entropy(table[column]),
            "gini": lambda: self.gini(table[column]),
            "conditional-entropy": lambda: self.after(table, column, self.entropy),
            "gini-index": lambda: self.after(table, column, self.gini),
            "gain": lambda: self.gain(table, column),
            "gain-ratio": lambda: self.gain(table, column) / self.entropy(table[column]),
            "alpha": lambda: self.alpha(task),
            "pruning": lambda: self.pruning(task),
            "threshold": lambda: self.threshold(task),
            "missing-values": lambda: self.missing_values(table, column),
            "regression": lambda: self.regression(task),
            "adaboost-round": lambda: self.adaboost_round(task),
            "leaf-value": lambda: self.leaf_value(task),
        }[task.topic]()


@pytest.mark.parametrize("topic", NUMERIC)
@few_then_many
def test_answers_are_right_and_honest_rounding_passes(topic, n):
    for task in tasks(topic, n):
        assert task.answer == pytest.approx(Student().solve(task), abs=1e-9)
        rough = Student(digits=3).solve(task)
        for answer in (round(task.answer, 2), round(rough, 3), round(rough, 2)):
            assert task.check(answer).correct, (task.seed, answer)
        assert not task.check(task.answer + 0.025).correct


@pytest.mark.parametrize("topic", NUMERIC)
@pytest.mark.slow
def test_answers_vary(topic):
    assert len({round(task.answer, 3) for task in tasks(topic)}) >= 20


@pytest.mark.parametrize("topic", NUMERIC)
@few_then_many
def test_a_rounded_slip_is_named_and_never_passes(topic, n):
    for task in tasks(topic, n):
        for slip in task.key.slips:
            for value in (slip.value, round(slip.value, 2)):
                verdict = task.check(value)
                assert (verdict.correct, verdict.slip) == (False, slip.id)
        for message in [*task.key.messages.values(), *(s.message for s in task.key.slips)]:
            assert not re.search(r"\d[.,/]\d", message)


@pytest.mark.parametrize(
    ("topic", "slips"),
    [
        ("entropy", "natural_log log_ten lost_sign"),
        ("conditional-entropy", "natural_log log_ten lost_sign unweighted summed"),
        ("gain", "natural_log log_ten lost_sign unweighted summed"),
        ("gain-ratio", "unweighted"),
        ("gini-index", "unweighted summed"),
        ("alpha", "over_leaves not_divided"),
        ("pruning", "unpruned"),
        ("threshold", "value_below value_above"),
        ("missing-values", "natural_log lost_sign unweighted rho_forgotten share_missing"),
        ("missing-values", "parent_of_all weights_of_all missing_as_level"),
        ("regression", "one_mean not_squared mean_for_sum variances_added"),
        ("adaboost-round", "half_forgotten vote_in_bits vote_log_ten vote_upside_down"),
        ("adaboost-round", "rows_counted error_for_vote"),
        ("leaf-value", "leaf_sign penalty_forgotten leaf_undivided mean_for_leaf rows_for_h"),
    ],
)
def test_a_student_who_slips_is_told_which_slip(topic, slips):
    for task in tasks(topic, 20):
        for slip in slips.split():
            assert task.check(Student(3, slip).solve(task)).slip == slip


@pytest.mark.parametrize("slip", ["unweighted", "worst_threshold"])
@pytest.mark.slow
def test_a_slip_that_leads_to_another_threshold_is_named(slip):
    misled = [task for task in tasks("threshold") if slip in [s.id for s in task.key.slips]]
    assert misled
    assert all(task.check(Student(3, slip).solve(task)).slip == slip for task in misled)


@pytest.mark.slow
def test_every_slip_has_its_words_and_no_words_lack_a_slip():
    on_paper = {slip.id for topic in TOPICS for task in tasks(topic) for slip in task.key.slips}
    in_python = {id for task in ASSIGNMENTS.values() for id in [*task.slips, *task.edges]}
    steps = [step for topic in WHOLE for task in tasks(topic, 20) for step in task.steps]
    on_paper |= {slip.id for step in steps for slip in step.key.slips}
    assert set(catalogue("homework_slips")) == on_paper
    assert set(catalogue("exercises_slips")) == on_paper | in_python


@pytest.mark.slow
def test_best_split_accepts_exactly_the_tied_columns_in_either_language():
    ties = 0
    for task, chinese in zip(tasks("best-split"), tasks("best-split", 100, "zh"), strict=True):
        gains = [Student().gain(task.table, column) for column in task.table.columns[:-1]]
        for name, in_chinese, gain in zip(task.table, chinese.table, gains, strict=False):
            status = "correct" if gain > max(gains) - 1e-9 else "wrong"
            for spelt in (name, f" {name.upper()} ", f"“{in_chinese}”。"):
                assert task.check(spelt).status == chinese.check(spelt).status == status
        ties += len(task.key.accepted) > 1
        assert task.check("colour").status == task.check(0).status == "unreadable"
    assert ties


@pytest.mark.slow
def test_no_rule_of_thumb_guesses_well():
    splits = tasks("best-split")
    assert sum(task.check(task.table.nunique().idxmax()).correct for task in splits) < 50
    assert all(
        sum(task.check(task.table.columns[k]).correct for task in splits) < 50 for k in (0, 2)
    )
    assert Counter(round(task.answer, 2) for task in tasks("pruning")).most_common(1)[0][1] < 25


@pytest.mark.slow
def test_a_classmates_gini_seldom_passes():
    drawn = tasks("gini")
    passes = [mine.check(theirs.answer).correct for mine, theirs in permutations(drawn, 2)]
    assert np.mean(passes) < 0.08


@pytest.mark.parametrize("topic", NUMERIC)
def test_both_languages_have_the_same_numbers(topic):
    for english, chinese in zip(tasks(topic, 10), tasks(topic, 10, "zh"), strict=True):
        assert english.answer == pytest.approx(chinese.answer, abs=1e-12)
        codes = [t.table.apply(lambda column: column.factorize()[0]) for t in (english, chinese)]
        assert (codes[0].to_numpy() == codes[1].to_numpy()).all()
        assert re.search("[一-鿿]", chinese.check(99).message)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_stored_exercise_shows_and_marks_the_same(topic):
    task = dt.exercise(topic, 2**256 + 1, language="zh")
    stored = Exercise.from_dict(json.loads(json.dumps(task.to_dict(), allow_nan=False)))
    assert stored == task == dt.exercise(topic, 2**256 + 1, language="zh")
    assert stored._repr_html_() == task._repr_html_()
    assert stored.check(task.answer).correct


@pytest.mark.parametrize("topic", TOPICS)
def test_the_solution_reaches_the_answer_and_is_folded(topic):
    for task in tasks(topic, 5):
        page = BeautifulSoup(task._repr_html_(), "html.parser")
        assert not page.details.has_attr("open")
        folded = page.details.extract()
        if topic == "best-split":
            assert task.answer in folded.select(".dt-sentence")[-1].text
        else:
            shown = f"{100 * task.answer:.1f}%" if topic == "pruning" else f"{task.answer:.3f}"
            assert shown in "".join(x.text for x in folded.select("math")).replace("−", "-")
            assert shown not in page.text + repr(task)


@pytest.mark.parametrize(
    "answer",
    [
        *(0.25, "0.25", " .25 ", "0,25", "25%", "25,0 %", "1/4", "1 / 4", "+0.25", "2.5e-1"),
        *("０．２５", "２５％", "１／４", "0。25", "0.25 bits", "0.25比特", "0.25。"),
        *("≈0.25", "Ent(D)=0.25", "t = .25", "≤0.25", "温度 <= 0.25", "约0.25", "α1 ~ 1/4"),
        *(
            "Gain(D, a) = 0.25 bits",
            "Ｇａｉｎ（Ｄ，ａ）＝０．２５",
            "Ent(D | sky=sun) ≈ 25%",
            "x≦0.25",
        ),
        *(np.float32(0.25), np.array([0.25]), Fraction(1, 4), Decimal("0.25")),
    ],
    ids=repr,
)
def test_numbers_are_read_as_they_are_typed(answer):
    assert number(answer) == 0.25


def test_a_typeset_minus_is_a_minus():
    assert number("−0.25") == number("－0.25") == -0.25


def test_unanswered_unreadable_and_wrong_are_told_apart():
    task = dt.exercise("gain", 7)
    for blank in (None, ..., "", "  ", "...", pd.NA):
        assert task.check(blank).status == "unanswered"
    texts = ("1-0.75", "1/0", "0.2 or 0.3", "1,2,3", "1½", "1e999", "9" * 10_000, "abs(0.25)")
    texts += ("a=0.2, b=0.25", "not 0.2 but x=0.25", "1-0.75=0.25", "x>0.25", "x>=0.25", "gain =")
    for odd in (*texts, math.nan, math.inf, 10**400, True, [0.25], 1j, task.table, np.zeros(3)):
        assert task.check(odd).status == "unreadable"
    assert (task.check(99).status, task.check(99).slip) == ("wrong", None)
    assert not task.check(None) and task.check(task.answer)


@pytest.mark.parametrize(
    ("topic", "language", "problem"),
    [
        ("entropy", "en", "Entropy · seed 4"),
        ("entropy", "zh", "信息熵 · 随机种子 4"),
        ("write-gini", "en", "Write the function my_gini"),
    ],
)
def test_every_verdict_names_its_problem(topic, language, problem):
    task = dt.exercise(topic, 4, language=language)
    for verdict in map(task.check, [None, task.answer, 99, lambda counts: 99]):
        assert problem in repr(verdict) and problem in verdict._repr_html_()


def test_a_fresh_seed_is_shown_and_repeats():
    task = dt.exercise("gain")
    assert f"seed {task.seed}" in task._repr_html_()
    assert dt.exercise("Gain", np.int64(task.seed)) == task
    assert len({dt.exercise("gini").seed for _ in range(5)}) > 1


def test_bad_input_names_the_mend():
    with pytest.raises(dt.InputError, match="gain-ratio"):
        dt.exercise("gain-ration")
    for seed in (-1, 1.5, "7", 10**5000):
        with pytest.raises(dt.InputError, match="whole number"):
            dt.exercise("gain", seed)
    for record in ({}, [], dt.exercise("gini", 0).to_dict() | {"version": 99}):
        with pytest.raises(dt.InputError, match="stored exercise"):
            Exercise.from_dict(record)
