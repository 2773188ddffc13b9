"""Problems with several parts, and papers with several problems, all as plain data.

A whole problem, a concept question and a one-answer exercise are each a `Worksheet`, so one player
and one marker serve the notebook, the site and homework.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from dtviz.classroom.exercises import answers, playing
from dtviz.classroom.exercises.display import Playable, Solution
from dtviz.classroom.exercises.marking import Key, Value, Verdict, agree, mark, read

listeners: dict[int, Callable[[Verdict], None]] = {}
"""Who hears the verdicts of a key that is on show in a notebook, by the key's `id`."""


@dataclass(repr=False)
class Part:
    """One thing to answer."""

    id: str
    ask: str
    key: Key
    options: list[str] = field(default_factory=list)  # as they are shown; none for a number
    hint: str = ""
    gapped: str = ""  # HTML: the working, with the answer left out
    working: str = ""  # HTML, for once the part is settled
    figure: int | None = None  # which of the worksheet's figures is on show while it is asked
    final: int | None = None  # and which after it, if it ends the problem
    is_aid: bool = False  # a score on the way, which a problem set bare does not ask for
    when: dict[str, Value] = field(default_factory=dict)  # the earlier choices that lead to it

    def __post_init__(self) -> None:
        self.taken = self.answer  # of the accepted answers, the one that later parts follow

    @property
    def answer(self) -> Value:
        """The exact answer; the first, if several tie."""
        return self.key.accepted[0]

    def check(self, answer: object = None) -> Verdict:
        """Mark an answer. If it is one of several tied choices, the later parts follow it."""
        verdict = mark(self.key, answer)
        if verdict.correct and (given := read(self.key, answer)) is not None:
            self.taken = next(v for v in self.key.accepted if agree(given, v, self.key.tolerance))
        if listener := listeners.get(id(self.key)):
            listener(verdict)
        return verdict

    def __repr__(self) -> str:
        return "\n".join([self.ask, *(f"  - {option}" for option in self.options)])


class Path(Sequence[Part]):
    """The parts that the choices so far lead to. It changes as they do, even inside a loop."""

    def __init__(self, steps: Sequence[Sequence[Part]]) -> None:
        self._steps = steps  # a list for each problem

    def _now(self) -> list[Part]:
        path = []
        for steps in self._steps:
            taken: dict[str, Value] = {}
            for part in steps:
                if part.when.items() <= taken.items():
                    taken[part.id] = part.taken
                    path.append(part)
        return path

    def __getitem__(self, index: Any) -> Any:
        return self._now()[index]

    def __len__(self) -> int:
        return len(self._now())

    def __repr__(self) -> str:
        return "\n".join(f"[{k}] {part!r}" for k, part in enumerate(self._now()))


@dataclass(frozen=True, repr=False)
class Worksheet(Playable):
    """One problem, with every part that any way through it asks."""

    topic: str  # also the skill under which a student's record keeps it
    seed: int | None  # None on a lecturer's own table
    title: str
    question: str
    steps: list[Part]
    solution: Solution
    givens_html: str = ""
    givens_text: str = ""
    figures: list[str] = field(default_factory=list)  # HTML
    lesson: int | None = None  # what to reread
    section: int | None = None

    @property
    def parts(self) -> Path:
        """The parts to answer, in order. Each has `.answer` and `.check(answer)`."""
        return Path([self.steps])

    @property
    def paper(self) -> "Paper":
        """This problem on a paper of its own, which is what the player takes."""
        return Paper("", [self], self.solution.language)

    @property
    def seed_text(self) -> str:
        """The seed as it is stored, since JavaScript would round a long number."""
        return "" if self.seed is None else str(self.seed)

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON."""
        reread = playing.rereading(self.lesson, self.section, self.solution.language)
        return {**asdict(self), "seed": self.seed_text, "reread": reread}

    def _repr_html_(self) -> str:
        return playing.still(self.paper)

    def __repr__(self) -> str:
        shown = [self.title, self.question, self.givens_text, repr(self.parts[0])]
        return "\n\n".join(filter(None, shown))


@dataclass(frozen=True, repr=False)
class Paper(Playable):
    """Several problems: a lesson's questions, a review or a mock exam."""

    title: str
    sheets: list[Worksheet]
    language: str
    marks_at_end: bool = False
    note: str = ""

    @property
    def parts(self) -> Path:
        """Every problem's parts, in order."""
        return Path([sheet.steps for sheet in self.sheets])

    def to_dict(self) -> dict[str, Any]:
        """All that `playPaper` of `views/web/quiz.js` needs, as plain values for JSON."""
        sheets = [sheet.to_dict() for sheet in self.sheets]
        return {**vars(self), "sheets": sheets, "words": playing.words(self.language)}

    def _repr_html_(self) -> str:
        return playing.still(self)

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.title, self.note, *map(repr, self.sheets)]))


def spellings(options: Sequence[str], letters: str = "") -> dict[str, str]:
    """A key's `choices`: each option under its own words and, if they are given, its letter."""
    named = [*zip(letters, options, strict=False), *zip(options, options, strict=True)]
    return {answers.spelling(name): option for name, option in named}
