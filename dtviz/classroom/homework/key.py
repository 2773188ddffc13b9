"""A homework as data: who was set which problems. Marking reads nothing else."""

import hmac
import json
from dataclasses import dataclass
from pathlib import Path

from dtviz.classroom.exercises import exercise
from dtviz.classroom.exercises.problem import Exercise
from dtviz.text import LANGUAGES, error, say

VERSION = 1


@dataclass(frozen=True)
class Student:
    id: str
    name: str  # empty if the roster has none
    file: str  # the name of each of this student's pages
    problems: list[Exercise]  # one for each of the homework's topics


@dataclass(frozen=True)
class Homework:
    title: str
    language: str
    secret: str
    id_column: str  # its heading in the roster
    topics: list[str]  # a topic that is repeated has a different problem each time
    students: list[Student]

    def headings(self) -> list[str]:
        """How each problem is known on every page, such as "2. Information gain"."""
        return [f"{k}. {title_of(topic)}" for k, topic in enumerate(self.topics, start=1)]

    def to_json(self) -> str:
        students = [
            {**vars(student), "problems": [problem.to_dict() for problem in student.problems]}
            for student in self.students
        ]
        stored = {"version": VERSION, **vars(self), "students": students}
        return json.dumps(stored, ensure_ascii=False, indent=1) + "\n"

    @classmethod
    def read(cls, path: Path) -> "Homework":
        """The homework that `to_json` stored. No problem is drawn or worked out again."""
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored.pop("version")) == VERSION:
                students = [_student(**student) for student in stored.pop("students")]
                return cls(**stored, students=students)._checked()
        except OSError:
            raise error("homework.no_key", path=path) from None
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            raise error("homework.bad_key", path=path) from None
        raise error("homework.other_version", path=path, version=version)

    def _checked(self) -> "Homework":
        words = [self.title, self.id_column, *(s.id + s.name for s in self.students)]
        is_whole = self.students and all(isinstance(word, str) for word in words)
        if self.language not in LANGUAGES or not is_whole:
            raise ValueError
        for student in self.students:
            topics = [problem.topic for problem in student.problems]
            if topics != self.topics or Path(student.file).name != student.file:
                raise ValueError
        return self


def _student(id: str, name: str, file: str, problems: list[dict]) -> Student:
    return Student(id, name, file, [Exercise.from_dict(problem) for problem in problems])


def drawn(secret: str, topic: str, owner: str | int, repeat: int = 0) -> Exercise:
    """A student's or a Moodle variant's problem. Its seed cannot be found without the secret."""
    message = json.dumps([topic, owner, repeat] if repeat else [topic, owner]).encode()
    problem = exercise(topic, int.from_bytes(hmac.digest(secret.encode(), message, "sha256")))
    assert isinstance(problem, Exercise)
    return problem


def title_of(topic: str) -> str:
    return say(f"exercises.title_{topic.replace('-', '_')}")
