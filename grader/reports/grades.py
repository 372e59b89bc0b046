"""A class's CSV has the same titles and statuses in every language, for scripts and gradebooks."""

from collections.abc import Sequence

from core.plain.spreadsheets import write_rows
from grader.engine import Spec
from grader.results import Status
from grader.roster.outcomes import Mark, Standing


def render_grades(spec: Spec, marks: Sequence[Mark]) -> str:
    stories = [f"story:{story.id}" for story in spec.scored_stories]
    header = ["name", "url", "status", "score", "outOf", *stories, "problem", "report"]
    return write_rows([header, *(_build_row(spec, mark) for mark in marks)])


def _build_row(spec: Spec, mark: Mark) -> list[str | float | None]:
    points: list[float | None] = [mark.score] * len(spec.scored_stories)
    if mark.statuses:
        pairs = zip(spec.scored_stories, mark.statuses, strict=True)
        points = [story.points if status is Status.PASSED else 0 for story, status in pairs]
    student = mark.student
    report = "" if mark.standing is Standing.PENDING else student.report
    return [student.name, student.url, str(mark.standing), mark.score, spec.out_of, *points, mark.problem, report]
