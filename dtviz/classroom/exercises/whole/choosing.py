"""At one node of a growing tree: fill in the scores, and pick the question."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from dtviz.api.force import forced_candidate
from dtviz.api.scores import Partition
from dtviz.classroom.exercises.paper import scores
from dtviz.classroom.exercises.paper.drafts import Piece, row_ids
from dtviz.classroom.exercises.whole.asks import leads_clearly, quoted, score_list
from dtviz.classroom.exercises.whole.script import Ask, Script
from dtviz.core.methods import gain, highest
from dtviz.core.node import Candidate
from dtviz.core.splits import Split, Subsets, Threshold
from dtviz.core.table import Column
from dtviz.core.tree import Bud
from dtviz.text import say
from dtviz.text.cells import written
from dtviz.text.numbers import decimal
from dtviz.views.formulas.latex import summed
from dtviz.views.formulas.working import Formula, Working

LEAD = 0.021
"""Scores that are further apart than this keep their order, even rounded to two decimals."""

Rivals = Mapping[str, Candidate]
"""The questions that a node could ask, each under the words of its option."""


def best_question(bud: Bud, name: str) -> Script[Candidate]:
    """Ask for the scores that the method goes by, then for its choice, and return that."""
    rivals: dict[str, Candidate] = {}
    for candidate in bud.node.candidates:
        split = candidate.split
        if isinstance(split, Threshold):
            cut = yield from _best_threshold(bud, name, split.column)
            rivals[cut.split.condition(0)] = cut
        elif isinstance(split, Subsets):
            rivals |= {each.condition(0): _scored(bud, each) for each in _divisions(split)}
        else:
            rivals[split.subject] = candidate
    if len(rivals) > 1:
        yield from _scores(bud, name, rivals)
    choice = _choice(bud, name, rivals)
    return rivals[(yield choice) if len(choice.options) > 1 else str(choice.accepted[0])]


def _scored(bud: Bud, split: Split) -> Candidate:
    candidate = forced_candidate(bud, split)
    assert candidate
    return candidate


def _divisions(split: Subsets) -> Iterator[Subsets]:
    """Every way to put a column's levels into two sets, the smaller first."""
    levels = np.union1d(*split.sides)
    for size in range(1, len(levels) // 2 + 1):
        for some in combinations(levels, size):
            if 2 * size < len(levels) or levels[0] in some:
                yield Subsets(split.column, (np.array(some), np.setdiff1d(levels, some)))


def _best_threshold(bud: Bud, name: str, column: Column) -> Script[Candidate]:
    cuts = [Threshold(column, float(cut)) for cut in bud.tree.method.thresholds(bud, column)[0]]
    rivals = {cut.condition(0): _scored(bud, cut) for cut in cuts}
    best = highest(list(rivals), lambda words: rivals[words].gain, bud.node.noise)
    if len(rivals) == 1:
        return rivals[best[0]]
    answer = yield Ask(
        f"{name}-threshold-{column.position}",
        say("exercises_whole.which_threshold", node=name, column=written(column.name)),
        best,
        say("exercises_whole.how_to_cut"),
        lambda: [_standings(bud, name, rivals), _winners(name, best)],
        options=dict.fromkeys(rivals) | dict.fromkeys(_worst(bud, rivals), "worst_threshold"),
    )
    return rivals[answer]


def _shortlist(bud: Bud, rivals: Rivals) -> list[str]:
    node = replace(bud.node, candidates=list(rivals.values()))
    listed = bud.tree.method.shortlist(replace(bud, node=node))
    return [words for words, rival in rivals.items() if rival in listed]


def _scores(bud: Bud, name: str, rivals: Rivals) -> Script[None]:
    method, rows = bud.tree.method, bud.rows
    works = {
        words: Working(
            replace(Partition.of(rows, rival.split), subject=words), method.criterion, rival
        )
        for words, rival in rivals.items()
    }
    by_index = bool(method.criterion.index_symbol)
    if not by_index:
        yield _entropy(bud, name, next(iter(works.values())))
    for k, (words, work) in enumerate(works.items(), start=1):
        yield (_gini_index if by_index else _gain)(bud, name, f"{name}-score-{k}", words, work)
    if method.rule == "ratio" and len(rivals) > 2:
        yield _average(name, [rival.gain for rival in rivals.values()])
    if method.rule == "ratio" and len(_shortlist(bud, rivals)) > 1:
        for k, (words, work) in enumerate(works.items(), start=1):
            yield _ratio(name, f"{name}-ratio-{k}", words, work)


def _ids(bud: Bud) -> str:
    return row_ids(bud.rows.data.frame, bud.rows.index)


def _entropy(bud: Bud, name: str, work: Working) -> Ask:
    return Ask(
        f"{name}-entropy",
        say("exercises_whole.which_entropy", node=name),
        [bud.node.impurity],
        say("exercises_whole.how_to_entropy", node=name, rows=_ids(bud)),
        lambda: [[work.parent()]],
        scores.entropy(bud.node.counts)[1] | {"root_entropy": bud.tree.root.impurity},
        is_aid=True,
    )


def _gain(bud: Bud, name: str, id: str, words: str, work: Working) -> Ask:
    root, slips = bud.tree.root, scores.gain(work.groups)[1]
    if bud.node is not root:
        slips["root_entropy"] = root.impurity - work.after
        slips["shares_of_table"] = work.before - work.after * bud.node.weight / root.weight
    return Ask(
        id,
        say("exercises_whole.which_gain", node=name, question=words),
        [work.decrease],
        say("exercises_whole.how_to_gain"),
        lambda: [[*work.children(), work.gain(spelt_out=True)]],
        slips,
        is_aid=True,
    )


def _gini_index(bud: Bud, name: str, id: str, words: str, work: Working) -> Ask:
    share = bud.node.weight / bud.tree.root.weight
    return Ask(
        id,
        say("exercises_whole.which_index", node=name, question=words),
        [work.after],
        say("exercises_whole.how_to_index", node=name, rows=_ids(bud)),
        lambda: [[*work.children(), work.remainder()]],
        scores.gini_index(work.groups)[1] | {"shares_of_table": work.after * share},
        is_aid=True,
    )


def _average(name: str, gains: list[float]) -> Ask:
    average = float(np.mean(gains))
    line = rf"\frac{{{summed(list(map(decimal, gains)))}}}{{{len(gains)}}} = {decimal(average)}"
    return Ask(
        f"{name}-average",
        say("exercises_whole.which_average", node=name),
        [average],
        say("exercises_whole.how_to_average"),
        lambda: [[Formula(line)]],
        {"total_for_average": sum(gains)},
        is_aid=True,
    )


def _ratio(name: str, id: str, words: str, work: Working) -> Ask:
    answer, slips = scores.gain_ratio(work.groups)
    return Ask(
        id,
        say("exercises_whole.which_ratio", node=name, question=words),
        [answer],
        say("exercises_whole.how_to_ratio"),
        lambda: [[work.split_info(), work.gain_ratio()]],
        slips,
        tolerance=scores.ratio_tolerance(work.groups),
        is_aid=True,
    )


def _choice(bud: Bud, name: str, rivals: Rivals) -> Ask:
    method, node, columns = bud.tree.method, bud.node, bud.rows.data.columns
    listed = _shortlist(bud, rivals)
    best = highest(listed, lambda words: method.score(rivals[words]), node.noise)
    best.sort(key=lambda words: rivals[words] is not node.chosen)
    options: dict[str, str | None] = {}
    for column in columns:
        own = [words for words, rival in rivals.items() if rival.split.columns == (column,)]
        idle = {} if own or method.is_binary else {written(column.name): "divides_nothing"}
        options |= dict.fromkeys(own) | idle

    gains = np.array([rival.gain for rival in rivals.values()])
    is_clear = max(gains) > LEAD and leads_clearly((method.score(rivals[x]) for x in listed), LEAD)
    if method.rule == "ratio":
        top_gain = highest(listed, lambda words: gain(rivals[words]), node.noise)
        options |= dict.fromkeys(top_gain, "gain_decided")
        options |= {words: "not_shortlisted" for words in rivals if words not in listed}
        # A column that the rows happen to agree in would leave it in doubt what to average.
        is_clear &= len(rivals) == len(columns) - node.depth
        is_clear &= np.ptp(gains) < node.noise or abs(gains - np.mean(gains)).min() > LEAD / 2
    else:
        slip = "highest_index" if method.criterion.index_symbol else "lowest_gain"
        options |= dict.fromkeys(_worst(bud, rivals), slip)
    return Ask(
        f"{name}-question",
        say("exercises_whole.which_question", node=name),
        best,
        say(f"exercises_whole.how_to_choose_{method.rule}"),
        partial(_why, bud, name, rivals, listed, best),
        options=options,
        is_clear=bool(is_clear),
    )


def _worst(bud: Bud, rivals: Rivals) -> list[str]:
    return highest(list(rivals), lambda words: -rivals[words].gain, bud.node.noise)


def _why(bud: Bud, name: str, rivals: Rivals, listed: list[str], best: list[str]) -> list[Piece]:
    if len(rivals) == 1:
        return [say("exercises_whole.only_question", node=name, question=quoted(best))]
    evidence, verdict = [_standings(bud, name, rivals)], _winners(name, best)
    if bud.tree.method.rule == "ratio":
        average = decimal(float(np.mean([rival.gain for rival in rivals.values()])))
        evidence.append(say("exercises_whole.average_is", average=average))
        verdict = say("exercises_whole.shortlist_is", listed=quoted(listed), so=verdict)
        if len(listed) > 1:
            ratios = score_list({words: rival.gain_ratio for words, rival in rivals.items()})
            evidence.append(say("exercises_whole.ratios_are", scores=ratios))
    return [*evidence, verdict]


def _standings(bud: Bud, name: str, rivals: Rivals) -> str:
    if bud.tree.method.criterion.index_symbol:
        indices = score_list({words: rival.remainder for words, rival in rivals.items()})
        return say("exercises_whole.indices_are", node=name, scores=indices)
    gains = score_list({words: rival.gain for words, rival in rivals.items()})
    return say("exercises_whole.gains_are", node=name, scores=gains)


def _winners(name: str, best: list[str]) -> str:
    return say("exercises_whole.best_is", n=len(best), node=name, question=quoted(best))
