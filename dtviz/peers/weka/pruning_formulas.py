"""The arithmetic of error-based pruning."""

from dtviz.peers.weka.estimate import Tally, estimated_errors, z_score
from dtviz.peers.weka.record import Outcome, Verdict
from dtviz.text import say
from dtviz.text.numbers import amount, decimal, exact
from dtviz.views.formulas.explain import lines_of
from dtviz.views.formulas.latex import fraction, summed
from dtviz.views.formulas.working import Formula

_RULES = {
    Outcome.LEAF: r"L \le \min(T, B) + 0.1",
    Outcome.RAISED: r"L > \min(T, B) + 0.1, \quad B \le T + 0.1",
    Outcome.KEPT: r"L > \min(T, B) + 0.1, \quad B > T + 0.1",
}


@lines_of.register
def verdict_lines(step: Verdict, brief: bool = False) -> list[Formula]:
    """L, T and B. In full, the working of L comes first."""
    confidence = step.record.confidence
    branches = summed([decimal(estimate) for estimate in step.branches if estimate])
    change = step.as_branch - step.branches[step.heaviest]
    alone = decimal(step.branches[step.heaviest])
    if brief:
        newcomers = f"{'-' if change < 0 else '+'} {decimal(abs(round(change, 9)))}"
    else:
        terms = [f"({charge(leaf.after)} - {charge(leaf.before)})" for leaf in step.arrivals]
        terms += [r"\cdots"] * bool(step.more_arrivals)
        newcomers = f"+ {summed(terms) or 0}"
    lines = [
        Formula(f"L = {charge(step.tally)} = {decimal(step.as_leaf)}", say("weka.note_leaf")),
        Formula(f"T = {branches} = {decimal(step.as_subtree)}", say("weka.note_subtree")),
        Formula(f"B = {alone} {newcomers} = {decimal(step.as_branch)}", say("weka.note_branch")),
    ]
    verdict = Formula(_RULES[step.outcome], say(f"weka.so_{step.outcome}"))
    return lines if brief else [*estimate_lines(step.tally, confidence), *lines, verdict]


def charge(tally: Tally) -> str:
    return f"U({_weight(tally.weight)}, {_weight(tally.errors)})"


def estimate_lines(tally: Tally, confidence: float) -> list[Formula]:
    """U(N, e), by whichever of its formulas applies."""
    n, e = _weight(tally.weight), _weight(tally.errors)
    result = decimal(estimated_errors(*tally, confidence))
    if e == "0":
        formula = rf"{n} \times (1 - {exact(confidence)}^{{1/{n}}})"
        return [Formula(f"{charge(tally)} = {formula} = {result}", say("weka.no_errors"))]
    if tally.errors < 1:
        none, one = (decimal(estimated_errors(tally.weight, k, confidence)) for k in (0, 1))
        formula = rf"{none} + {e} \times ({one} - {none})"
        return [Formula(f"{charge(tally)} = {formula} = {result}", say("weka.part_of_an_error"))]
    if tally.errors + 0.5 >= tally.weight:
        return [Formula(f"{charge(tally)} = N = {result}", say("weka.all_errors"))]
    rate = rf"f = \frac{{e + 0.5}}{{N}} = {fraction(tally.errors + 0.5, tally.weight)}"
    limit = r"\frac{f + z^2/2N + z\sqrt{f(1 - f)/N + z^2/4N^2}}{1 + z^2/N}"
    return [
        Formula(
            rf"{rate}, \quad z = {decimal(z_score(confidence))}",
            say("weka.rate_and_z", confidence=exact(confidence)),
        ),
        Formula(rf"{charge(tally)} = N \times {limit} \approx {result}", say("weka.upper_limit")),
    ]


def _weight(weight: float) -> str:
    return amount(round(weight, 9))
