"""A scenario talks to the server through a `Session`, and the sessions of a run share a `RunContext`."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from core.plain.phrases import Phrase
from grader.engine.answers import Answer
from grader.engine.client import Client
from grader.engine.requests import Call, Route
from grader.engine.verdicts import Mismatch, Stopped

MAX_SERIES = 20


class RunContext:
    """A run shares this between its scenarios: the client, the names that it gave and what it has yet to delete."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.pending_deletions: dict[tuple[str, str], Call] = {}
        self.passed_stories: set[str] = set()
        self.shrinking_seconds_left = client.limits.all_shrinking_seconds
        self._series: int | str = 1
        self._count = 0

    def send(self, call: Call) -> Answer:
        status, content = self.client.send(call)
        answer = Answer(call, status, content, call.route in self.client.known_routes)
        if call.route.method == "DELETE" and (answer.ok or (status == 404 and answer.route_was_found)):
            # The server may give this id to somebody else's game or map from now on.
            self.pending_deletions.pop((call.route.method, call.format_path()), None)
        return answer

    def find_free_name(self, lookup: Route, pattern: str) -> str:
        self._count += 1
        while isinstance(self._series, int):
            try:
                answer = self.send(Call(lookup, (pattern.format(self._name),)))
            except Mismatch:
                break
            if not (answer.ok and isinstance(answer.data, dict) and answer.data):
                return self._name
            if self._series == MAX_SERIES:
                break
            self._series += 1
        if isinstance(self._series, int):
            # This server cannot say which names are free, so only chance keeps ours apart from its own.
            self._series = secrets.token_hex(4)
        return self._name

    @property
    def _name(self) -> str:
        return f"grade-{self._series}-{self._count}"

    def delete(self, calls: list[Call]) -> None:
        for call in reversed(calls):
            if (call.route.method, call.format_path()) in self.pending_deletions:
                try:
                    self.send(call)
                except (Mismatch, Stopped):
                    return

    def clean_up(self) -> None:
        self.client.deadline = time.monotonic() + self.client.limits.clean_up_seconds
        self.delete(list(self.pending_deletions.values()))


class Session:
    """A session sends and records the requests of one scenario, from which a failure gets its `curl` lines."""

    def __init__(self, context: RunContext) -> None:
        self.calls: list[Call] = []
        self.names: list[str] = []
        self.notes: list[Phrase] = []
        self.caveat: Phrase | None = None  # A failure adds this to its reason, if its lines may not reproduce it.
        # Where the requests depend on many draws, this writes a failure's lines instead, from the server's address.
        self.script: Callable[[str], Sequence[str]] | None = None
        # A reported failure cancels this deletion, since its lines read what the deletion would remove.
        self.deletion_to_skip: Call | None = None
        self._context = context
        self._deletions: list[Call] = []

    def send(self, route: Route, *arguments: object, body: Any = None, shown: bool = True) -> Answer:
        """Fill the route's path with `arguments` and send it.

        A read with `shown=False` is left out of a failure's requests, unless it is the one that went wrong.
        """
        self.calls.append(call := Call(route, arguments, body, shown))
        try:
            return self._context.send(call)
        except Mismatch as mismatch:
            if route not in self._context.client.known_routes:
                mismatch.story = route.story
            raise

    def find_free_name(self, lookup: Route, pattern: str = "{}") -> str:
        """Return a name under which `lookup` finds nothing. The `curl` lines draw a new one each time they run."""
        self.names.append(name := self._context.find_free_name(lookup, pattern))
        return pattern.format(name)

    def delete_later(self, deletion: Route, *arguments: object) -> None:
        """Send this request at the end of the run, to delete something that the scenario made."""
        self._deletions.append(call := Call(deletion, arguments))
        self._context.pending_deletions[deletion.method, call.format_path()] = call

    def clean_up(self) -> None:
        """Send this scenario's deletions now, when what it made is too large to keep until the end of the run."""
        self._context.delete(self._deletions)

    def has_passed(self, story: str) -> bool:
        """Tell whether an earlier story has passed, so that this scenario may rely on what it checks."""
        return story in self._context.passed_stories

    def note(self, remark: Phrase) -> None:
        """Remark on a difference that costs nothing."""
        self.notes.append(remark)

    @contextmanager
    def blame(self, story: str) -> Iterator[None]:
        """Make a wrong answer in this block fail `story`. The story being played is then blocked, not failed."""
        try:
            yield
        except Mismatch as mismatch:
            mismatch.story = mismatch.story or story
            raise
