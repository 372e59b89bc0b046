"""The folder of a class's results is complete and readable after every student."""

from collections.abc import Sequence
from pathlib import Path

from grader.engine import Spec
from grader.reports.grades import render_grades
from grader.reports.html import render_index, render_report
from grader.roster.outcomes import Mark, Outcome
from grader.roster.students import Student

GRADES = "grades.csv"
INDEX = "index.html"


class ResultsFolder:
    def __init__(self, path: Path, spec: Spec, seed: int, students: Sequence[Student]) -> None:
        self.path = path
        self.spec = spec
        self.seed = seed
        self.marks = {student: Mark(student) for student in students}
        path.mkdir(parents=True, exist_ok=True)

    def add(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            self._write(outcome.mark.student.report, render_report(self.spec, self.seed, outcome))
            self.marks[outcome.mark.student] = outcome.mark
        marks = list(self.marks.values())
        self._write(GRADES, render_grades(self.spec, marks))
        self._write(INDEX, render_index(self.spec, self.seed, marks))

    def _write(self, name: str, text: str) -> None:
        temporary = self.path / f".{name}.part"
        temporary.write_text(text, encoding="utf-8", newline="")
        temporary.replace(self.path / name)
