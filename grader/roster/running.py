"""This module runs a roster, and shows its progress in the terminal."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rich.console import Console

from core.i18n import translate
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from grader.engine import Spec
from grader.reports.terminal import build_mark_line, show_class_progress
from grader.roster.folder import GRADES, INDEX, ResultsFolder
from grader.roster.grading import ClassGrading
from grader.roster.outcomes import Standing
from grader.roster.students import Student, read_roster


def grade_roster(
    spec: Spec,
    roster: Path,
    out: Path,
    console: Console,
    *,
    seed: int,
    jobs: int,
    start_seconds: int,
    run_commands: bool,
) -> None:
    """Grade every row into the folder. Raise a `Refusal` if the run cannot start, or is interrupted."""
    students = read_roster(roster)
    _check_commands(students, allowed=run_commands)
    if (out / GRADES).exists() and (out / GRADES).samefile(roster):
        raise Refusal("INVALID_OPTION", Phrase("The results would overwrite the roster. Choose another --out."))
    folder = ResultsFolder(out, spec, seed, students)
    grading = ClassGrading(spec, students, seed=seed, jobs=jobs, start_seconds=start_seconds)
    width = min(max(len(student.name) for student in students), 30)
    with _interrupt_on_signals(grading), grading, show_class_progress(console, len(students)) as advance:
        for outcomes in grading:
            folder.add(outcomes)
            for outcome in outcomes:
                line = build_mark_line(outcome.mark, spec.out_of, width, ascii_only=console.options.ascii_only)
                console.print(line, soft_wrap=True)
                advance()
    if (done := sum(mark.standing is not Standing.PENDING for mark in folder.marks.values())) < len(students):
        why = Phrase(
            "The grading was interrupted. Results kept in {folder}: {done} of {count}.",
            folder=out,
            done=done,
            count=len(students),
        )
        raise Refusal("INTERRUPTED", why)
    message = Phrase("The results are in {index} and {grades}.", index=out / INDEX, grades=out / GRADES)
    console.print(translate(message), style="bold", soft_wrap=True)


def _check_commands(students: Sequence[Student], *, allowed: bool) -> None:
    if not any(student.command for student in students):
        return
    if not allowed:
        why = Phrase(
            "This roster has commands, which run students’ code with your rights. "
            "Add --run-commands to allow that, preferably in a container or a virtual machine."
        )
        raise Refusal("INVALID_OPTION", why)
    if os.name != "posix":
        raise Refusal("INVALID_OPTION", Phrase("--run-commands needs Linux or macOS. On Windows, use WSL."))


@contextmanager
def _interrupt_on_signals(grading: ClassGrading) -> Iterator[None]:
    """Note a signal instead of dying of it, so that no student's server is left running."""
    names = ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # nohup has asked for the run to go on.
                previous = signal.signal(number, lambda *_: setattr(grading, "is_interrupted", True))
                stack.callback(signal.signal, number, previous)
        yield
