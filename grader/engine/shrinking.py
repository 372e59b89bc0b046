"""Shrinking plays a failing scenario again with fewer steps, to find the fewest requests that fail the same story."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.engine.client import Fault
from grader.engine.requests import Call
from grader.engine.session import RunContext, Session
from grader.engine.stories import Scenario
from grader.engine.verdicts import Mismatch, Skipped, Stopped

# Playing these again would cost a whole wait each time, or bring the server down for the other stories.
COSTLY_FAULTS = (Fault.HANG, Fault.DEATH, Fault.FLOOD, Fault.SLOW)
# A scenario raises these when an answer has a shape that its author did not foresee.
UNFORESEEN = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass(frozen=True)
class Counterexample:
    session: Session
    mismatch: Mismatch

    @cached_property
    def calls(self) -> list[Call]:
        """Return the requests that lead to the wrong answer, which is the last one's."""
        before = self.session.calls[: self.session.calls.index(self.mismatch.call)]
        return [*(call for call in before if call.shown or call.variables), self.mismatch.call]

    def get_culprit(self, story_id: str) -> str | None:
        """Return the story that fails, or None when a route that belongs to no story is missing."""
        return self.mismatch.call.route.story if self.mismatch.route_is_missing else self.mismatch.story or story_id


def play(session: Session, scenario: Scenario[Any], steps: Sequence[Any]) -> Counterexample | None:
    try:
        scenario.play(session, steps)
    except Mismatch as mismatch:
        return Counterexample(session, mismatch)
    return None


def shrink(context: RunContext, story_id: str, scenario: Scenario[Any], original: Counterexample) -> Counterexample:
    """Leave out ever smaller runs of steps, as delta debugging does, for as long as the same story still fails."""
    if original.mismatch.fault in COSTLY_FAULTS:
        return original
    client, best = context.client, original
    last_request = client.sent + client.limits.shrink_requests
    # A failure takes at most a fifth of what is left for shrinking, so that the later ones get some time too.
    started, seconds = time.monotonic(), min(client.limits.shrink_seconds, context.shrinking_seconds_left / 5)
    # Half of the run's time is kept for the stories themselves.
    deadline = min(started + seconds, client.deadline - client.limits.run_seconds / 2)

    def still_fails(steps: Sequence[Any]) -> bool:
        nonlocal best
        for _ in range(scenario.attempts):
            if client.sent >= last_request or time.monotonic() >= deadline:
                raise _StopShrinking
            with suppress(Skipped, *UNFORESEEN):
                if (other := play(Session(context), scenario, steps)) is None:
                    continue
                if other.mismatch.fault in COSTLY_FAULTS:
                    raise _StopShrinking
                if other.get_culprit(story_id) == original.get_culprit(story_id) and len(other.calls) <= len(
                    best.calls
                ):
                    best = other
                    return True
        return False

    with suppress(_StopShrinking, Stopped):
        steps = _drop_steps(list(scenario.steps), still_fails)
        # Other draws may reach the same fault sooner with the same steps.
        for _ in range(scenario.attempts - 1):
            still_fails(steps)
    context.shrinking_seconds_left -= time.monotonic() - started
    return best


def _drop_steps(steps: list[Any], still_fails: Callable[[Sequence[Any]], bool]) -> list[Any]:
    size = len(steps)
    while size:
        count = len(steps)
        for start in reversed(range(0, count, size)):
            if still_fails(fewer := steps[:start] + steps[start + size :]):
                steps = fewer
        if size > 1 or len(steps) == count or not steps:
            size = min(size // 2, len(steps))
    return steps


class _StopShrinking(Exception):
    """The budget is spent, or one more attempt could bring the server down."""
