"""An `Outcome` says what became of one row of a roster."""

from dataclasses import dataclass
from enum import StrEnum

from grader.results import Result, Status
from grader.roster.students import Student


class Standing(StrEnum):
    GRADED = "graded"
    NO_SERVER = "no server"  # This one scores 0. The next two have no score, since the student is not their cause.
    NOT_GRADED = "not graded"
    PENDING = "pending"


@dataclass(frozen=True)
class Mark:
    """A mark is a row of `grades.csv` and of the index. It alone stays in memory once the report is written."""

    student: Student
    standing: Standing = Standing.PENDING
    score: float | None = None
    statuses: tuple[Status, ...] = ()
    problem: str = ""


@dataclass(frozen=True)
class Outcome:
    mark: Mark
    result: Result | None = None
    output: str = ""
