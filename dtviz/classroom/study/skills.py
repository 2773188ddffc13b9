"""Everything that a student can practise: the exercises' topics and the concept questions."""

from typing import Literal, NamedTuple

from dtviz.classroom.exercises import ASSIGNMENTS, TOPICS, exercise
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.worksheet import Worksheet
from dtviz.classroom.questions import bank, questions
from dtviz.classroom.syllabus import TAUGHT

Kind = Literal["concept", "paper", "whole", "function"]


class Skill(NamedTuple):
    kind: Kind
    lesson: int
    section: int | None


def skills() -> dict[str, Skill]:
    """Each skill, under the name by which the record keeps it."""
    concepts = {
        sheet.topic: Skill("concept", lesson, sheet.section)
        for lesson in bank()
        for sheet in questions(lesson)
    }
    return {topic: Skill(_kind(topic), *place) for topic, place in TAUGHT.items()} | concepts


def problem(name: str, seed: int) -> Worksheet:
    """A problem on any skill but a function to write."""
    if name not in TAUGHT:
        sheets = questions(int(name.partition("/")[0]), seed=seed)
        return next(sheet for sheet in sheets if sheet.topic == name)
    task = exercise(name, seed)
    sheet = task.worksheet if isinstance(task, Exercise) else task
    assert isinstance(sheet, Worksheet)
    return sheet


def _kind(topic: str) -> Kind:
    return "function" if topic in ASSIGNMENTS else "paper" if topic in TOPICS else "whole"
