"""Grading each specification against a local Ludotheque and against faulty servers, and the memory of a roster."""

import io
import os
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.processes import in_new_process
from benchmarks.report import Figure, peak_megabytes, seconds
from grader.specs import SPEC_MODULES
from tests.grader.kit import Student, listening
from tests.servers import ROOT, Server, new_server

BUGS_A_SPEC = 3
FEW, MANY = 10, 100


def measure() -> Iterator[Figure]:
    students = _find_students()
    for name in SPEC_MODULES:
        ruleset = "career" if name == "rongeurs-career" else "classic"
        with new_server(DATABASE_URL="", LUDOTHEQUE_RULESET=ruleset) as site:
            taken = _time_command(site, name, site.url, status=0)
            yield Figure(f"Grading {name}, against Ludotheque", taken, "s", at_most=15, detail="the whole command")
            yield _measure_failures(site, students[name])
    few, many = (_measure_roster(students["mastermind"], count) for count in (FEW, MANY))
    detail = f"{many:.0f} MB against {few:.0f} MB"
    yield Figure(f"A roster of {MANY} against one of {FEW}", many / few, "× the memory", at_most=1.2, detail=detail)


def _find_students() -> dict[str, type[Student]]:
    """Return the tests' own server for each specification."""
    modules = (import_module(f"tests.grader.{path.stem}") for path in ROOT.glob("tests/grader/*_student.py"))
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    return {each.SPEC: each for each in classes if issubclass(each, Student) and each.BUGS}


def _time_command(site: Server, name: str, url: str, *, status: int) -> float:
    def run() -> None:
        done = site.manage("grade", name, url, check=False)
        assert done.returncode == status, done.stdout + done.stderr

    return seconds(run)


def _measure_failures(site: Server, student: type[Student]) -> Figure:
    bugs = list(student.BUGS)
    times = {}
    for place in range(BUGS_A_SPEC):
        bug = bugs[len(bugs) * (2 * place + 1) // (2 * BUGS_A_SPEC)]
        with listening(student(bug)) as server:
            times[bug] = _time_command(site, student.SPEC, server.url, status=1)
    slowest = max(times, key=times.__getitem__)
    detail = f"the slowest of {BUGS_A_SPEC} planted bugs: {slowest}"
    return Figure(f"Grading {student.SPEC}, with shrinking", times[slowest], "s", at_most=60, detail=detail)


def _measure_roster(student: type[Student], count: int) -> float:
    with listening(student(list(student.BUGS)[-1])) as server:
        return in_new_process(_grade_roster, student.SPEC, server.url, count)


def _grade_roster(name: str, url: str, count: int) -> float:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder, "class.csv")
        roster.write_text("name,url\n" + "".join(f"Student {number},{url}\n" for number in range(count)))
        call_command("grade", name, roster=roster, out=Path(folder), stdout=io.StringIO())
        assert Path(folder, "grades.csv").read_text(encoding="utf-8").count('"graded"') == count
    return peak_megabytes()
