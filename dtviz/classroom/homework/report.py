"""The class on one printed page: how each problem went, the commonest slips, what to check."""

from collections import Counter
from itertools import accumulate
from statistics import mean, median

from markupsafe import Markup

from dtviz.classroom.homework.marks import HELD, Results, slip_name
from dtviz.classroom.homework.pages import page
from dtviz.text import listing, say
from dtviz.text.numbers import amount, percent
from dtviz.views.canvas.lettering import short, text_width
from dtviz.views.web import tables
from dtviz.views.web.markup import join, sentences, tag

_LONGEST_SUBJECT, _LONGEST_SLIP = 24, 60
_ROOM = 480  # pixels for the subjects of one kind of notice, so that all the kinds fit the page


def report(results: Results) -> str:
    return page(
        say("homework.report_title", title=results.homework.title),
        overview(results),
        tag("h2", say("homework.by_problem")),
        _problems(results),
        tag("h2", say("homework.commonest_slips")),
        _slips(results),
        tag("h2", say("homework.to_check")),
        _notices(results),
        kind="dt-report",
    )


def overview(results: Results) -> str:
    """The averages leave out students with an answer held back, whose totals may still rise."""
    totals = [script.total for script in results.handed_in if not script.held]
    handed_in = say("homework.handed_in", count=len(results.handed_in), n=len(results.scripts))
    if not totals:
        return handed_in
    figures = {"mean": amount(round(mean(totals), 1)), "median": amount(median(totals))}
    averages = say("homework.averages", **figures, most=len(results.homework.topics), n=len(totals))
    return sentences(handed_in, averages).unescape()


def _problems(results: Results) -> Markup:
    rows = []
    for place, heading in enumerate(results.homework.headings()):
        tally = Counter(script.marks[place].outcome for script in results.handed_in)
        counts = [tally["correct"], tally["wrong"], tally["unanswered"]]
        share = sum(script.marks[place].points or 0 for script in results.handed_in) / (
            sum(counts) or 1
        )
        bar = tag("span", tag("i", style=f"width:{percent(share)}"), class_="dt-bar")
        held = sum(count for outcome, count in tally.items() if outcome in HELD)
        rows.append([heading, bar, percent(share) if sum(counts) else "–", *counts, held])
    outcomes = [say(f"homework.outcome_{name}") for name in ("correct", "wrong", "unanswered")]
    header = [say("homework.column_problem"), say("homework.share_right"), "", *outcomes]
    table = tables.table([*header, say("homework.held")], rows)
    return tag("div", table, class_="dt-bars dt-by-problem")


def _slips(results: Results) -> Markup:
    slips = results.slips()
    parts = [part for script in results.scripts for mark in script.marks for part in mark.parts]
    wrong = sum(part.verdict.status == "wrong" for part in parts)
    if not slips:
        return tag("p", say("homework.no_slips"))
    bars = [
        tables.Bar(short(slip_name(slip), _LONGEST_SLIP), count, count, note=_where(results, slip))
        for slip, count in slips.most_common(tables.MOST_BARS)
    ]
    note = tag("p", say("homework.slips_note", named=slips.total(), n=wrong), class_="dt-note")
    return tag("div", tables.bars(bars), note, class_="dt-slips")


def _where(results: Results, slip: str) -> str:
    numbers = {
        number
        for script in results.scripts
        for number, mark in enumerate(script.marks, start=1)
        if slip in mark.slips
    }
    return say("homework.in_problems", numbers=listing(sorted(numbers)), n=len(numbers))


def _notices(results: Results) -> Markup:
    if not results.notices:
        return tag("p", say("homework.nothing_to_check"))
    rows = []
    for kind, notices in results.notices_by_kind().items():
        whole = dict.fromkeys(notice.subject or say("homework.no_id") for notice in notices)
        subjects = [short(subject, _LONGEST_SUBJECT, among=whole) for subject in whole]
        fitting = sum(
            width <= _ROOM for width in accumulate(text_width(f"{s}, ") for s in subjects)
        )
        rows.append([kind, len(notices), tag("span", listing(subjects, fitting))])
    note = tag("p", say("homework.full_list"), class_="dt-note")
    return join([tag("div", tables.table([], rows), class_="dt-notices"), note])
