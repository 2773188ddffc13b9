"""The few lines of Python that give the playground's model and its three scores."""

from collections.abc import Hashable, Iterable

from dtviz.text import current_language, say
from dtviz.widgets.learners import learner
from dtviz.widgets.playground.outcome import Outcome
from dtviz.widgets.playground.plan import SMALL_LEAVES, Plan


def script(outcome: Outcome) -> str:
    """It leaves `tree` or `model`, and prints `score`, `baseline` and `training`.

    Users' text appears only through `repr`, and never in a comment.
    """
    plan, call, is_folded = outcome.plan, outcome.plan.source.call(), outcome.twins > 1
    style = "z.3f" if plan.task == "regression" else ".1%"
    fields = {name: f"{{{name}:{style}}}" for name in ("score", "baseline", "training")}
    made = "model" if plan.is_ensemble else "tree"
    lines = [
        "import dtviz as dt",
        "",
        f"dt.language({current_language()!r})",  # it also names a file's unnamed columns
        f"table = {call}" if call else f"# {say('playground.code_given')}",
        f"target = {_name(plan, plan.target)}",
        f"rows = {_selection(plan)}",
        "",
        "def fit(rows):",
        *(f"    {line}" for line in _fit(plan)),
        "",
        *(_cross_validation(plan, outcome.twins) if is_folded else _hold_out(plan)),
        "",
        f"{made} = fit(rows)",
        f"training = {made}.score({made}.data.frame)",
        f"print(f{say('playground.code_scores', **fields)!r})",
        made,
    ]
    return "\n".join(lines)


def _selection(plan: Plan) -> str:
    """Name the columns that are kept or those that are dropped, whichever are fewer."""
    dropped = [n for n in plan.source.names if n in plan.unticked and n != plan.target]
    code = "table"
    if len(dropped) > len(plan.kept):
        code += f"[{_names(plan, plan.kept)}]"
    elif dropped:
        code += f".drop(columns={_names(plan, dropped)})"
    return code + ".dropna(subset=[target])" * (len(plan.rows) < len(plan.source.table))


def _fit(plan: Plan) -> list[str]:
    """`Plan.fit`, with its choices made."""
    call = learner(plan.method).code
    lines = ["rows, validation = dt.holdout(rows, target=target)"] * plan.needs_validation
    if plan.pruned_by == "pre-pruning":
        return [*lines, f"return {call('validation=validation', **plan.options)}"]
    grown = call(**plan.options)
    if plan.pruned_by == "none":
        return [f"return {grown}"]
    how = repr(plan.pruned_by) + ", validation" * plan.needs_validation
    lines, pruned = [*lines, f"full = {grown}"], f"dt.prune(full, {how}).tree"
    if not plan.is_small:
        return [*lines, f"return {pruned}"]
    return [
        *lines,
        f"pruned = {pruned}",
        f"# {say('playground.code_small', n=SMALL_LEAVES)}",
        "cuts = dt.prune(pruned, 'cost-complexity')",
        f"return cuts.subtree((cuts.path['leaves'] > {SMALL_LEAVES}).sum())",
    ]


def _hold_out(plan: Plan) -> list[str]:
    return [
        f"# {say('playground.code_held_out')}",
        "train, test = dt.holdout(rows, target=target)",
        "score = fit(train).score(test)",
        _baseline(plan, "train", "test"),
    ]


def _cross_validation(plan: Plan, folds: int) -> list[str]:
    """The errors of all the folds are added up, and give one score."""
    guesses, by_class = "fit(train).predict(test)", plan.task == "classification"
    errors = f"{guesses} != test[target]" if by_class else f"({guesses} - test[target]) ** 2"
    scale = "len(rows)" if by_class else "(len(rows) * rows[target].var(ddof=0))"
    return [
        f"# {say('playground.code_folds', n=folds)}",
        "errors = 0",
        "for train, test in dt.folds(rows, target=target):",
        f"    errors += ({errors}).sum()",
        f"score = 1 - errors / {scale}",
        _baseline(plan, "rows", "rows"),
    ]


def _baseline(plan: Plan, seen: str, tested: str) -> str:
    return f"baseline = dt.grow({seen}, target, task={plan.task!r}, max_depth=0).score({tested})"


def _name(plan: Plan, name: Hashable) -> str:
    """A name that has no literal, such as a date, is given by its place."""
    if type(name) in (str, int):
        return repr(name)
    return f"table.columns[{plan.source.names.index(name)}]"


def _names(plan: Plan, names: Iterable[Hashable]) -> str:
    return f"[{', '.join(_name(plan, name) for name in names)}]"
