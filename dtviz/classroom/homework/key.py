"""A homework as data: who was set which problems. Marking reads nothing else."""

import hmac
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dtviz.classroom.exercises import exercise
from dtviz.classroom.exercises.paper import TOPICS
from dtviz.classroom.exercises.paper.drafts import topic_id
from dtviz.classroom.exercises.problem import Exercise
from dtviz.classroom.exercises.whole import WHOLE
from dtviz.classroom.homework.own import CONCEPT, Entry, Problem, printed, shuffled
from dtviz.classroom.homework.parts import LongProblem
from dtviz.text import LANGUAGES, error, say, symbols

VERSION = 2
EVERY_TOPIC = (*TOPICS, *WHOLE, CONCEPT)


@dataclass(frozen=True)
class Student:
    id: str
    name: str  # empty if the roster has none
    file: str  # the name of each of this student's pages
    problems: list[Problem]  # one for each of the homework's topics


@dataclass(frozen=True)
class Homework:
    title: str
    language: str
    notation: str
    secret: str
    id_column: str  # its heading in the roster
    topics: list[str]  # a topic that is repeated has a different problem each time
    own: list[Entry]  # for each topic: the lecturer's question, or nothing if it is drawn
    students: list[Student]

    def headings(self) -> list[str]:
        """How each problem is known on every page, such as "2. Information gain"."""
        named = enumerate(zip(self.topics, self.own, strict=True), start=1)
        return [f"{k}. {own.get('title') or title_of(topic)}" for k, (topic, own) in named]

    def problems_for(self, owner: str | int) -> list[Problem]:
        """A student's problems, or those of a Moodle variant, which has a number for an id."""
        problems: list[Problem] = []
        for place, (topic, own) in enumerate(zip(self.topics, self.own, strict=True)):
            seed = _seed(self.secret, topic, owner, repeat=self.topics[:place].count(topic))
            if topic == CONCEPT:
                problems.append(shuffled(own, seed))
            else:
                problems.append(own.get("problem") or printed(exercise(topic, seed)))
        return problems

    def to_json(self) -> str:
        """A problem that is the same for everyone is stored once, and is null for each student."""
        students = []
        for student in self.students:
            pairs = zip(student.problems, self.own, strict=True)
            problems = [None if "problem" in own else problem for problem, own in pairs]
            students.append({**vars(student), "problems": problems})
        stored = {"version": VERSION, **vars(self), "students": students}
        return (
            json.dumps(stored, ensure_ascii=False, indent=1, default=lambda x: x.to_dict()) + "\n"
        )

    @classmethod
    def read(cls, path: Path) -> "Homework":
        """The homework that `to_json` stored. No problem is drawn or worked out again."""
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored.pop("version")) == 1:
                stored |= {"notation": symbols.ZHOU, "own": [{} for _ in stored["topics"]]}
            if version in (1, VERSION):
                for own in stored["own"]:
                    own |= {"problem": _problem(own["problem"])} if "problem" in own else {}
                students = [_student(stored["own"], **one) for one in stored.pop("students")]
                return cls(**stored, students=students)._checked()
        except OSError:
            raise error("homework.no_key", path=path) from None
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            raise error("homework.bad_key", path=path) from None
        raise error("homework.other_version", path=path, version=version)

    def _checked(self) -> "Homework":
        words = [self.title, self.id_column, *(s.id + s.name for s in self.students)]
        words += [self.secret, *(own.get(x, "") for own in self.own for x in ("title", "ask"))]
        is_whole = self.students and all(isinstance(word, str) for word in words)
        if self.language not in LANGUAGES or self.notation not in symbols.SPELLINGS or not is_whole:
            raise ValueError
        for student in self.students:
            topics = [problem.topic for problem in student.problems]
            if topics != self.topics or Path(student.file).name != student.file:
                raise ValueError
        return self


def _student(own: list[Entry], id: str, name: str, file: str, problems: list[Any]) -> Student:
    pairs = zip(own, problems, strict=True)
    return Student(id, name, file, [entry.get("problem") or _problem(x) for entry, x in pairs])


def _problem(stored: dict[str, Any]) -> Problem:
    return (LongProblem if "ways" in stored else Exercise).from_dict(stored)


def _seed(secret: str, topic: str, owner: str | int, repeat: int) -> int:
    """It cannot be found without the secret."""
    message = json.dumps([topic, owner, repeat] if repeat else [topic, owner]).encode()
    return int.from_bytes(hmac.digest(secret.encode(), message, "sha256"))


def title_of(topic: str) -> str:
    if topic == CONCEPT:
        return say("homework.concept")
    if topic in WHOLE:
        return say(f"exercises_whole.title_{topic_id(topic)}")
    return say(f"exercises.title_{topic_id(topic)}")
