"""Whole problems, against a student who has only the tables, the given tree and a calculator."""

import json
import re
from collections import Counter
from functools import cache

import pytest
from bs4 import BeautifulSoup
from whole_solver import solve

import dtviz as dt
from dtviz.classroom.exercises import WHOLE

GROWERS = [topic for topic in WHOLE if topic.startswith("grow")]
every_topic = pytest.mark.parametrize("topic", WHOLE)
exercise = cache(dt.exercise)
FEW, MANY = 4, 25
few_then_many = pytest.mark.parametrize("n", [FEW, pytest.param(MANY, marks=pytest.mark.slow)])


def tasks(topic, n=FEW):
    return [exercise(topic, seed, language="en") for seed in range(n)]


def cards(figure):
    """What each lettered node of a picture says first: its question, its label or "?"."""
    nodes = BeautifulSoup(figure, "html.parser").select(".dt-node")
    texts = [[text.text for text in node.select("text")] for node in nodes]
    return {words[0][0]: words[1] for words in texts if re.fullmatch("[A-Z]:", words[0])}


@every_topic
@few_then_many
def test_a_student_finishes_on_either_side_of_every_tie(topic, n):
    for task in tasks(topic, n):
        met = set()
        for pick in (min, max):
            for part, turn in solve(task, pick):
                met.add(part.id)
                if part.options:
                    assert sorted(part.key.accepted) == sorted(turn.right)
                else:
                    assert part.answer == pytest.approx(turn.right, abs=1e-9)
                    assert not part.check(turn.right + 0.05).correct
            assert task.parts[-1].final is not None
        assert sorted(met) == sorted(part.id for part in task.steps)


@every_topic
@few_then_many
def test_honest_rounding_passes(topic, n):
    for task in tasks(topic, n):
        for part, _ in solve(task, digits=3):
            assert part.options or part.check(round(part.answer, 2)).correct


PLANTED = {
    "grow-id3": "natural_log unweighted root_entropy shares_of_table lowest_gain divides_nothing "
    "stopped_early split_pure split_alike split_empty minority empty_label",
    "grow-c4.5": "total_for_average gain_for_ratio gain_decided not_shortlisted",
    "grow-cart": "unweighted shares_of_table highest_index",
    "pre-prune": "unchanged training_accuracy splits_ties accuracy_falls accuracy_rises",
    "post-prune": "unchanged count_for_accuracy prunes_ties accuracy_falls accuracy_rises",
    "weakest-links": "no_sizes over_leaves not_divided stale_alpha",
    "adaboost": "rows_counted half_forgotten not_normalised weights_reversed equal_votes",
    "gradient-boosting": "residual_sign last_tree_only targets_fitted leaf_undivided mean_for_sum",
}


@every_topic
@pytest.mark.slow
def test_planted_slips_are_named_and_never_misnamed(topic):
    named = set()
    for task in tasks(topic, MANY):
        for part, turn in solve(task):
            for slip, value in turn.slips.items():
                if not (verdict := part.check(value)).correct:
                    assert verdict.slip in (slip, None), (task.seed, part)
                    named.add(verdict.slip)
    assert set(PLANTED[topic].split()) <= named


@every_topic
@pytest.mark.slow
def test_ties_occur_in_some_seeds_but_not_in_most(topic):
    tied = [any(len(part.key.accepted) > 1 for part in t.steps) for t in tasks(topic, MANY)]
    assert 2 <= sum(tied) <= 0.7 * MANY


@pytest.mark.parametrize("topic", ["grow-id3", "grow-cart", "weakest-links"])
@few_then_many
def test_rounded_scores_lead_to_the_same_choice(topic, n):
    for task in tasks(topic, n):
        for part in (part for part in task.steps if re.search("question|cut", part.id)):
            scores = re.findall(r"([\d.]+) for “(.*?)”", part.working)
            rough = {name: round(float(score), 2) for score, name in scores}
            top = (max if topic == "grow-id3" else min)(rough.values(), default=None)
            winners = [name for name in rough if rough[name] == top] or [part.answer]
            assert sorted(winners) == sorted(part.key.accepted)


def test_the_shortlist_always_matters_and_the_ratio_often_does():
    slips = Counter()
    for task in tasks("grow-c4.5"):
        part, turn = next(pair for pair in solve(task) if pair[0].id == "A-question")
        slips.update(part.check(value).slip for value in turn.slips.values())
    assert slips["not_shortlisted"] == FEW > slips["gain_decided"] > 0


@pytest.mark.parametrize("topic", GROWERS)
def test_a_picture_shows_what_the_student_has_answered_and_no_more(topic):
    for task in tasks(topic):
        settled = {}
        for part, turn in solve(task, max):
            figure = task.figures[part.figure]
            shown = {name: words for name, words in cards(figure).items() if words != "?"}
            assert settled.items() <= shown.items()
            assert all(shown[name].endswith("?") for name in shown.keys() - settled.keys())
            name = part.id[0]
            assert name not in shown
            assert not re.search(r"(Ent|Gini) \d", figure)
            if part.options and max(turn.right) != "split":
                column = max(turn.right).split(" = ")[0]
                settled[name] = f"{column}?" if "question" in part.id else column
        assert "?" not in cards(task.figures[task.parts[-1].final]).values()


@pytest.mark.parametrize("topic", ["pre-prune", "post-prune"])
def test_a_label_is_not_shown_before_it_is_asked(topic):
    for task in tasks(topic):
        for part in (part for part in task.steps if "label" in part.id):
            assert cards(task.figures[part.figure])[part.id[0]].endswith("?")


@pytest.mark.parametrize("topic", ["pre-prune", "post-prune"])
def test_the_first_way_ends_where_the_engine_does(topic):
    for task in (dt.exercise(topic, seed) for seed in range(2)):
        table, validation = task.table, task.validation
        tree = dt.grow(table, validation=validation if topic == "pre-prune" else None)
        tree = dt.prune(tree, validation=validation).tree if topic == "post-prune" else tree
        assert task.parts[-1].answer == pytest.approx(tree.score(validation))


@every_topic
def test_each_level_of_help_has_what_it_needs_and_tells_no_answer(topic):
    for task in tasks(topic):
        assert 0 < sum(part.is_aid for part in task.parts) < len(task.parts) - 3
        for part in task.steps:
            assert part.hint and part.working and part.gapped != part.working
            assert not (part.is_aid and part.options)
            assert not re.search(r"\d\.\d", part.ask + part.hint)
            assert not any(re.search(r"\b\d[.,/]\d", slip.message) for slip in part.key.slips)
            if not part.options:
                working, gapped = (
                    BeautifulSoup(html, "html.parser").text.replace("−", "-")
                    for html in (part.working, part.gapped)
                )
                assert working.endswith(f"{part.answer:.3f}") or 0 < part.answer < 0.005
                assert gapped.endswith("=◻")


@every_topic
def test_both_languages_have_the_same_numbers_and_it_is_stored_as_json(topic):
    for english in tasks(topic, 2):
        chinese = dt.exercise(topic, english.seed, language="zh")
        for ours, theirs in zip(english.steps, chinese.steps, strict=True):
            assert (ours.id, ours.figure) == (theirs.id, theirs.figure)
            places = [
                [p.options.index(x) if p.options else x for x in p.key.accepted]
                for p in (ours, theirs)
            ]
            assert places[0] == places[1]
            assert re.search("[一-鿿]", theirs.ask) and not re.search("[a-z]{4}", theirs.ask)
        stored = json.dumps(english.to_dict(), allow_nan=False)
        assert json.loads(stored)["topic"] == topic and len(stored) < 350_000
