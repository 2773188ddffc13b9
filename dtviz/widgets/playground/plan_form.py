"""The playground's controls, which show a `Plan` and report what the learner changes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import ipywidgets

from dtviz.text import say
from dtviz.text.cells import written
from dtviz.widgets.board import control_row
from dtviz.widgets.learners import title, usual_depth
from dtviz.widgets.pickers import Ticks
from dtviz.widgets.playground.plan import SETTINGS, Plan, prunings_for, tasks_for

DEPTHS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
LEAF_SIZES = (2, 3, 5, 10, 20, 50, 100, 1000)
TREE_COUNTS = (3, 10, 25, 50, 100, 200)


class PlanForm:
    """`on_change` gets the changed setting by name. Columns go by place, as any name may occur."""

    def __init__(self, on_change: Callable[..., None]) -> None:
        self._on_change = on_change
        self._plan: Plan | None = None  # None while the controls are being set
        self.menus = {
            name: ipywidgets.Dropdown(description=say(f"playground.label_{name}"))
            for name in ("target", "task", *SETTINGS)
        }
        words = {"all": say("playground.all"), "none": say("playground.none")}
        self.ticks = Ticks(description=say("playground.columns"), words=words)
        self.ticks.layout.margin = "0 0 8px"
        self.aim = control_row()  # the target, and perhaps the task
        self.settings = control_row()
        for name, menu in self.menus.items():
            menu.observe(partial(self._chosen, name), "value")
        self.ticks.observe(self._ticked, "ticked")

    def show(self, plan: Plan) -> None:
        self._plan, names = None, plan.source.names
        tasks = tasks_for(plan.source.table[plan.target])
        self._offer("target", enumerate(map(written, names)), names.index(plan.target))
        self._offer("task", ((t, say(f"playground.task_{t}")) for t in tasks), plan.task)
        self._offer("method", ((m, title(m)) for m in plan.methods), plan.method)
        self._offer("max_depth", _limits(usual_depth(plan.method), DEPTHS), plan.max_depth or 0)
        self._offer("min_leaf", _limits(say("learners.any"), LEAF_SIZES), plan.min_leaf or 0)
        prunings = ((p, say(f"playground.pruning_{p}")) for p in prunings_for(plan.task))
        self._offer("pruning", prunings, plan.pruning)
        self._offer("trees", ((n, str(n)) for n in TREE_COUNTS), plan.trees)
        self.settings.children = [self.menus[name] for name in plan.settings]
        self.aim.children = [self.menus["target"], *[self.menus["task"]] * (len(tasks) > 1)]
        others = [(place, name) for place, name in enumerate(names) if name != plan.target]
        reasons = {name: say(f"playground.id_{sign}") for name, sign in plan.source.ids.items()}
        with self.ticks.hold_sync():
            self.ticks.columns = [
                {"place": place, "name": written(name)[:80], "reason": reasons.get(name, "")}
                for place, name in others
            ]
            self.ticks.ticked = [place for place, name in others if name not in plan.unticked]
        self._plan = plan

    def _offer(self, name: str, texts: Iterable[tuple[Any, str]], value: Any) -> None:
        menu, options = self.menus[name], tuple((text, value) for value, text in texts)
        if menu.options != options:
            menu.options = options
        menu.value = value

    def _chosen(self, name: str, change: Any) -> None:
        if self._plan is not None:
            value = self._plan.source.names[change.new] if name == "target" else change.new or None
            self._on_change(**{name: value})

    def _ticked(self, change: Any) -> None:
        if (plan := self._plan) is not None:
            ticked = {plan.source.names[place] for place in change.new}
            if plan.target not in plan.unticked:
                ticked.add(plan.target)
            self._on_change(unticked=frozenset(plan.source.names) - ticked)


def _limits(unset: str, values: Iterable[int]) -> list[tuple[int, str]]:
    return [(0, unset), *((value, str(value)) for value in values)]
