"""Step through pre-pruning or reduced-error pruning, one decision at a time."""

from dataclasses import replace
from functools import cached_property

from markupsafe import Markup

from dtviz.core.outline import answer_text
from dtviz.core.pruning.record import Decision, Pruning
from dtviz.core.rows import Rows
from dtviz.core.tree import Tree
from dtviz.text import say
from dtviz.views.canvas.palette import SOFT
from dtviz.views.canvas.shapes import Disc, Shape
from dtviz.views.formulas.explain import decision_lines
from dtviz.views.formulas.working import worked
from dtviz.views.plots.accuracy import score_name, score_text
from dtviz.views.plots.chart import Axes, Chart
from dtviz.views.tree.diagram import Diagram
from dtviz.views.tree.states import cut_states, with_spotlight
from dtviz.views.web.markup import accent, join, phrase, sentences, titled
from dtviz.views.web.tables import rows_table
from dtviz.widgets.scene import Frame, Scene, stepper
from dtviz.widgets.steppers.evidence import close_up, rows_on_trial


def pruning(record: Pruning) -> Scene:
    """Step 0 is the tree before any decision; step k is `record.steps[k - 1]`."""
    trials = _Trials(record)
    return Scene(
        [stepper(len(record.steps))],
        trials.draw,
        inspect=lambda id: pruned_close_up(trials.diagram, record.tree, id),
        glance=trials.glance if trials.diagram.pages.is_whole else None,
    )


def pruned_close_up(diagram: Diagram, final: Tree, id: int) -> Frame:
    """A click tells why the node was grown and, if it ends as a leaf, that it was pruned."""
    node, fate = diagram.tree.nodes[id], final.nodes.get(id)
    leaves = {
        n.id: 0 for n in final.nodes.values() if n.is_leaf and diagram.tree.nodes[n.id].children
    }
    frame = close_up(diagram, node, cut_states(diagram, node, leaves, step=1))
    if fate is not None and id in leaves:
        later = phrase(f"pruning.ends_{fate.stop}", answer=answer_text(final, fate))
        return replace(frame, say=sentences(frame.say, later))
    return frame


class _Trials:
    def __init__(self, record: Pruning) -> None:
        self.tree, self.steps = record.full, record.steps
        self.is_pre = any(step.while_growing for step in self.steps)
        self.diagram = Diagram(self.tree, faces=["leaf"])
        self.tried_at = {step.node.id: k for k, step in enumerate(self.steps, start=1)}
        self.cut_at = {
            step.node.id: self.tried_at[step.node.id] for step in self.steps if step.pruned
        }
        taken = (s.after if s.pruned != s.while_growing else s.before for s in self.steps)
        self.scores = [self.steps[0].before, *taken]
        self.validation = self.steps[0].validation
        self.metric = score_name(self.validation)

    def glance(self, step: int) -> Frame:
        focus = self.steps[step - 1].node if step else None
        states = cut_states(self.diagram, focus, self.cut_at, step)
        for node in self.diagram.nodes(focus) if self.is_pre else []:
            if node.parent is not None and self.tried_at[node.parent] > step:
                states[node.id] = "hidden"
            elif not node.is_leaf and self.tried_at[node.id] > step:
                states[node.id] = "leaf"
        lit = with_spotlight(states, self.tree, [focus] if focus else [])
        return Frame(self._sentence(step), states=lit)

    def draw(self, step: int) -> Frame:
        decision = self.steps[max(step - 1, 0)]
        rows = self._rows(decision) if step else self._all_rows()
        return replace(
            self.glance(step),
            main=self.diagram.panel(decision.node if step else None),
            side=join(
                [titled(say("pruning.history", metric=self.metric), self._history(step)), rows]
            ),
            math=worked(decision_lines(decision)[: 2 if step else 1]),
        )

    def _sentence(self, step: int) -> Markup:
        if not step:
            return phrase(
                "pruning.start_pre" if self.is_pre else "pruning.start_post",
                n=self.tree.n_leaves,
                answer=accent(answer_text(self.tree, self.tree.root)),
                metric=self.metric,
                score=score_text(self.validation, self.scores[0]),
            )
        decision = self.steps[step - 1]
        outcomes = ("split", "refused") if self.is_pre else ("kept", "cut")
        tie = "_on_tie" if decision.trial.extra_loss == 0 else ""
        return phrase(
            f"pruning.{outcomes[decision.pruned]}{tie}",
            column=accent(decision.node.split.subject),
            answer=answer_text(self.tree, decision.node),
            metric=self.metric,
            before=score_text(self.validation, decision.before),
            after=score_text(self.validation, decision.after),
        )

    def _history(self, step: int) -> Markup:
        chart, past = self._chart, range(0, step, 1 + step // 300)
        overlay: list[Shape] = []
        if step:
            known = [*past, step]
            overlay.append(chart.line(known, [self.scores[k] for k in known], stroke=SOFT))
        if len(self.steps) <= 20:
            overlay += [Disc(*chart.at(k, self.scores[k]), 3.5, fill=SOFT) for k in past]
        now = self.scores[step]
        return chart.svg(*overlay, *chart.dot(step, now, score_text(self.validation, now)))

    @cached_property
    def _chart(self) -> Chart:
        def paint(axes: Axes) -> None:
            low, high, last = min(self.scores), max(self.scores), len(self.steps)
            room = high - low or 0.1
            axes.set(xlim=(-0.05 * last, 1.05 * last), ylim=(low - 0.2 * room, high + 0.5 * room))
            axes.locator_params("x", integer=True, nbins=6)
            axes.set_yticks([low, high], [score_text(self.validation, y) for y in (low, high)])

        return Chart(paint, width=330, height=130, margins=(58, 4, 10, 22))

    def _all_rows(self) -> Markup:
        names = [column.name for column in self.tree.root.split.columns]
        return titled(say("pruning.all_rows"), rows_table(Rows.of(self.validation), names))

    def _rows(self, decision: Decision) -> Markup:
        here, trial = self.tree.rows_at(decision.node, Rows.of(self.validation)), decision.trial
        if not len(here):
            return titled(say("pruning.rows_here"), say("pruning.no_rows"))
        names = ("unsplit", "split") if self.is_pre else ("uncut", "cut")
        guesses = dict(zip(names, (trial.was, trial.would_be), strict=True))
        return titled(say("pruning.rows_here"), rows_on_trial(here, guesses, most_in_order=8))
