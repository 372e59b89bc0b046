"""The students are graded in threads, one at a time where they share a port."""

import queue
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from django.utils import translation

from core.hosting.environment import is_loopback
from core.i18n import translate
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from grader.engine import Spec, Story, Unreachable, grade
from grader.engine.text import describe, make_printable, shorten
from grader.roster.outcomes import Mark, Outcome, Standing
from grader.roster.servers import NotStarted, PortTaken, StudentServer
from grader.roster.students import Student

CLEAN_UP_SECONDS = 5


class _Interrupted(Exception):
    pass


class ClassGrading:
    """Iterate over it for the outcomes, in batches as they come. Setting `is_interrupted` ends the iteration."""

    def __init__(self, spec: Spec, students: Sequence[Student], *, seed: int, jobs: int, start_seconds: float) -> None:
        self.spec = spec
        self.seed = seed
        self.start_seconds = start_seconds
        self.is_interrupted = False
        self._language = translation.get_language()
        self._count = len(students)
        self._groups = iter(_group_by_port(students))
        self._outcomes: queue.Queue[Outcome] = queue.Queue()
        self._servers: set[StudentServer] = set()
        self._lock = threading.Lock()
        self._threads = [threading.Thread(target=self._grade_groups, daemon=True) for _ in range(jobs)]

    def __enter__(self) -> "ClassGrading":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """End every command, and leave the threads a moment to delete what they made on other servers."""
        self.is_interrupted = True
        with self._lock:
            servers = list(self._servers)
        for server in servers:
            server.stop()
        deadline = time.monotonic() + CLEAN_UP_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def __iter__(self) -> Iterator[list[Outcome]]:
        remaining = self._count
        while remaining and not (self.is_interrupted and self._outcomes.empty()):
            with suppress(queue.Empty):
                batch = [self._outcomes.get(timeout=0.1)]
                batch += [self._outcomes.get() for _ in range(self._outcomes.qsize())]
                remaining -= len(batch)
                yield batch

    def _grade_groups(self) -> None:
        with translation.override(self._language), suppress(_Interrupted):
            while group := self._take_group():
                for student in group:
                    outcome = self._grade_student(student)
                    self._check_interruption()  # The interruption may have ended this student's server half way.
                    self._outcomes.put(outcome)

    def _take_group(self) -> list[Student] | None:
        with self._lock:
            return next(self._groups, None)

    def _check_interruption(self, story: Story | None = None) -> None:
        if self.is_interrupted:
            raise _Interrupted

    def _grade_student(self, student: Student) -> Outcome:
        server = StudentServer(student)
        with self._lock:
            self._check_interruption()
            self._servers.add(server)
        try:
            outcome = self._start_and_grade(student, server)
        finally:
            server.stop()
            with self._lock:
                self._servers.remove(server)
        return replace(outcome, output=server.output)

    def _start_and_grade(self, student: Student, server: StudentServer) -> Outcome:
        try:
            if student.command:
                server.start(self.start_seconds)
            result = grade(self.spec, student.url, seed=self.seed, on_story=self._check_interruption)
        except (Unreachable, NotStarted) as refusal:
            return Outcome(Mark(student, Standing.NO_SERVER, 0, problem=_describe_refusal(refusal)))
        except PortTaken as refusal:
            return Outcome(Mark(student, Standing.NOT_GRADED, problem=_describe_refusal(refusal)))
        except Exception as error:  # Whatever one server makes the grader do, the rest of the class is graded.
            why = Phrase("The grader itself failed on this server: {error}", error=shorten(repr(error)))
            return Outcome(Mark(student, Standing.NOT_GRADED, problem=describe(why)))
        scored = {story.id for story in self.spec.scored_stories}
        statuses = tuple(story.status for story in result.stories if story.id in scored)
        faults = (story.failure.why for story in result.stories if story.failure and story.failure.fault)
        return Outcome(Mark(student, Standing.GRADED, result.score, statuses, next(faults, "")), result)


def _describe_refusal(refusal: Refusal) -> str:
    return make_printable(translate(refusal.description))


def _group_by_port(students: Sequence[Student]) -> list[list[Student]]:
    """Return the groups of rows that may reach one and the same server, the longest first."""
    groups = defaultdict(list)
    for student in students:
        host, port = student.address
        is_local = student.command or is_loopback(host) or host in ("0.0.0.0", "::")
        groups["" if is_local else host, port].append(student)
    return sorted(groups.values(), key=len, reverse=True)
