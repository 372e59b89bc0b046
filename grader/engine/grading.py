"""A run plays every story of a specification, and decides which one each wrong answer belongs to."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import httpx

from core.plain.phrases import Phrase, Plural
from grader.engine.client import Client, Fault, Limits, read_url
from grader.engine.curl import write_curl_lines
from grader.engine.session import RunContext, Session
from grader.engine.shrinking import COSTLY_FAULTS, UNFORESEEN, Counterexample, play, shrink
from grader.engine.stories import Scenario, Spec, Story
from grader.engine.text import describe, shorten
from grader.engine.verdicts import Skipped, Stopped
from grader.results import Failure, Request, Result, Status, StoryResult

MAX_NOTES = 10


def grade(
    spec: Spec,
    url: str,
    *,
    seed: int = 0,
    limits: Limits | None = None,
    on_story: Callable[[Story], None] | None = None,
    transport: httpx.BaseTransport | None = None,
) -> Result:
    """Grade the server, in the active language. Raise a `Refusal` for a wrong address or when nothing listens."""
    url = read_url(url)
    with closing(Client(url, limits or Limits(), transport)) as client:
        context = RunContext(client)
        run = _Run(spec, seed, context)
        try:
            for story in spec.played_stories:
                if on_story:
                    on_story(story)
                run.play_story(story)
                if not run.find_obstacle([story.id]):
                    context.passed_stories.add(story.id)
        finally:
            context.clean_up()
    notes = []
    if undeleted := len(context.pending_deletions):
        note = Plural(
            "The grader could not delete {count} thing that it made on the server.",
            "The grader could not delete {count} things that it made on the server.",
            undeleted,
        )
        notes.append(describe(note))
    return Result(spec.name, url, seed, tuple(run.build_results()), tuple(notes))


@dataclass(frozen=True)
class _Obstacle:
    """An obstacle keeps a story from being judged. `name` is the story or route in the way, if there is one."""

    why: Phrase
    name: str | None = None
    ends_story: bool = False
    culprit: str | None = None  # This story fails for the same cause.


@dataclass
class _Report:
    failure: Failure | None = None
    obstacle: _Obstacle | None = None
    doubt: _Obstacle | None = None  # A story that this one relies on has not passed, and may explain a wrong answer.
    notes: list[str] = field(default_factory=list)

    def add_note(self, note: Phrase) -> None:
        if len(self.notes) < MAX_NOTES and (text := describe(note)) not in self.notes:
            self.notes.append(text)

    def finish(self, story: Story) -> StoryResult:
        obstacle = None if self.failure else self.obstacle
        return StoryResult(
            id=story.id,
            title=describe(story.title),
            source=describe(story.source),
            status=Status.FAILED if self.failure else Status.BLOCKED if obstacle else Status.PASSED,
            out_of=story.points,
            notes=tuple(self.notes),
            failure=self.failure,
            blocked_by=obstacle.name if obstacle else None,
            blocked_why=describe(obstacle.why) if obstacle else None,
        )


class _Run:
    def __init__(self, spec: Spec, seed: int, context: RunContext) -> None:
        self.spec = spec
        self.seed = seed
        self.context = context
        self.reports = {story.id: _Report() for story in spec.stories}
        self.server_has_died = False

    def find_obstacle(self, names: Iterable[str]) -> _Obstacle | None:
        """Return the reason why one of these stories cannot be relied on, if there is any."""
        for name in names:
            if (report := self.reports.get(name)) and (report.failure or report.obstacle or report.doubt):
                return report.obstacle or (_build_story_obstacle(name) if report.failure else report.doubt)
        return None

    def play_story(self, story: Story) -> None:
        report = self.reports[story.id]
        report.doubt = self.find_obstacle(story.relies_on)
        # A server that has hung or died is not given more occasions to do so.
        is_fragile = any(each.failure and each.failure.fault in COSTLY_FAULTS for each in self.reports.values())
        report.obstacle = self.find_obstacle(story.needs) or (report.doubt if is_fragile else None)
        if report.obstacle:
            return
        played, obstacle = 0, None
        for scenario, is_fixed in self._list_scenarios(story):
            if report.failure:
                return
            try:
                obstacle = self._play_scenario(story, scenario)
            except Skipped:
                continue
            if obstacle is None:
                played += 1
            elif is_fixed or obstacle.ends_story or report.failure:
                report.obstacle = obstacle
                return
            else:
                report.add_note(Phrase("Some generated scenarios were cut short. {reason}", reason=obstacle.why))
        if not played:
            report.obstacle = obstacle or _Obstacle(
                Phrase("No scenario reached the position that this story is about.")
            )

    def build_results(self) -> Iterator[StoryResult]:
        """Yield the scored stories, and each left-out one whose failure may explain why one of those is blocked."""
        scored = (self.reports[story.id] for story in self.spec.scored_stories)
        culprits = {report.obstacle.culprit for report in scored if report.obstacle and not report.failure}
        for story in self.spec.stories:
            report = self.reports[story.id]
            if not story.is_left_out:
                yield report.finish(story)
            elif report.failure and culprits & {story.id, None}:
                report.notes = [describe(Phrase("This story earns no points, but others cannot be graded without it."))]
                yield report.finish(story)

    def _list_scenarios(self, story: Story) -> Iterator[tuple[Scenario[Any], bool]]:
        yield from ((scenario, True) for scenario in story.scenarios)
        if story.generate:
            # Each story has its own generator, so that its requests do not depend on how the others went.
            generator = Random(f"{self.spec.name} {story.id} {self.seed}")
            yield from ((scenario, False) for scenario in story.generate(generator))

    def _play_scenario(self, story: Story, scenario: Scenario[Any]) -> _Obstacle | None:
        session = Session(self.context)
        try:
            counterexample = play(session, scenario, scenario.steps)
        except Stopped as stop:
            return self._record_stop(story, session, stop.why)
        except UNFORESEEN as error:
            return _Obstacle(
                Phrase("The grader could not make sense of an answer: {error}", error=shorten(repr(error)))
            )
        for note in session.notes:
            self.reports[story.id].add_note(note)
        return self._record_failure(story, scenario, counterexample) if counterexample else None

    def _record_stop(self, story: Story, session: Session, why: Phrase) -> _Obstacle:
        # A server that is too slow or gone must fail somewhere, or its run would end as a success.
        if not any(report.failure for report in self.reports.values()):
            expected, got = describe(Phrase("an answer")), describe(Phrase("none in time"))
            fault = Fault.HANG if self.context.client.is_silent else Fault.SLOW
            self.reports[story.id].failure = Failure((), (), expected, got, describe(why), fault)
        return _Obstacle(why, ends_story=True)

    def _record_failure(self, story: Story, scenario: Scenario[Any], counterexample: Counterexample) -> _Obstacle:
        mismatch, culprit = counterexample.mismatch, counterexample.get_culprit(story.id)
        if mismatch.fault == Fault.DEATH:
            if self.server_has_died and self.context.client.is_refusing:
                return _Obstacle(Phrase("The server had stopped answering."), ends_story=True)
            self.server_has_died = True
        if (doubt := self.reports[story.id].doubt) and mismatch.fault not in COSTLY_FAULTS:
            return replace(doubt, ends_story=True)
        if (report := self.reports.get(culprit or "")) and not report.failure:
            report.failure = self._describe_failure(shrink(self.context, story.id, scenario, counterexample))
        if mismatch.route_is_missing or culprit is None:
            route = str(mismatch.call.route)
            why = Phrase("It needs the route {route}, which is missing.", route=route)
            return _Obstacle(why, route, ends_story=True, culprit=culprit)
        return _build_story_obstacle(culprit, ends_story=mismatch.fault in COSTLY_FAULTS)

    def _describe_failure(self, counterexample: Counterexample) -> Failure:
        mismatch, session, url = counterexample.mismatch, counterexample.session, self.context.client.url
        if session.deletion_to_skip:
            self.context.pending_deletions.pop(
                (session.deletion_to_skip.route.method, session.deletion_to_skip.format_path()), None
            )
        return Failure(
            requests=tuple(
                Request(call.route.method, call.format_path(), json.loads(call.format_body() or "null"))
                for call in counterexample.calls
            ),
            curl=(
                tuple(session.script(url))
                if session.script
                else write_curl_lines(url, counterexample.calls, session.names, mismatch.fault)
            ),
            expected=describe(mismatch.expected),
            got=describe(mismatch.got),
            why=" ".join(describe(sentence) for sentence in (mismatch.why, session.caveat) if sentence),
            fault=mismatch.fault,
        )


def _build_story_obstacle(name: str, *, ends_story: bool = False) -> _Obstacle:
    return _Obstacle(Phrase("It depends on the story “{story}”, which fails.", story=name), name, ends_story, name)
