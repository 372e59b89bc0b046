"""What a scenario uses to talk to the server, and what a whole run remembers between scenarios."""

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


class Visit:
    """One run's stay on the server: the names that it gave, and the things that it has yet to delete."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.owned: dict[tuple[str, str], Call] = {}
        self.passed_stories: set[str] = set()
        self._series: int | str = 1
        self._count = 0

    def send(self, call: Call) -> Answer:
        status, content = self.client.send(call)
        answer = Answer(call, status, content, call.route in self.client.found_routes)
        if call.route.method == "DELETE" and (answer.ok or (status == 404 and answer.route_was_found)):
            # The server may give this id to somebody else's thing from now on.
            self.owned.pop((call.route.method, call.format_path()), None)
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
            if (call.route.method, call.format_path()) in self.owned:
                try:
                    self.send(call)
                except (Mismatch, Stopped):
                    return

    def clean_up(self) -> None:
        self.client.deadline = time.monotonic() + self.client.limits.clean_up_seconds
        self.delete(list(self.owned.values()))


class Session:
    """One playing of one scenario. It records the requests, from which a failure gets its `curl` lines."""

    def __init__(self, visit: Visit) -> None:
        self.calls: list[Call] = []
        self.names: list[str] = []
        self.notes: list[Phrase] = []
        self.caveat: Phrase | None = None  # A failure adds this to its reason, if its lines may not reproduce it.
        # Where the requests depend on many draws, this writes a failure's lines instead, from the server's address.
        self.script: Callable[[str], Sequence[str]] | None = None
        self.spared: Call | None = None  # A reported failure cancels this deletion, since its lines read the thing.
        self._visit = visit
        self._owned: list[Call] = []

    def send(self, route: Route, *arguments: object, body: Any = None, shown: bool = True) -> Answer:
        """Fill the route's path with `arguments` and send it.

        A read with `shown=False` is left out of a failure's requests, unless it is the one that went wrong.
        """
        self.calls.append(call := Call(route, arguments, body, shown))
        try:
            return self._visit.send(call)
        except Mismatch as mismatch:
            if route not in self._visit.client.found_routes:
                mismatch.story = route.story
            raise

    def new_name(self, lookup: Route, pattern: str = "{}") -> str:
        """A name under which `lookup` finds nothing. The `curl` lines draw a new one each time that they run."""
        self.names.append(name := self._visit.find_free_name(lookup, pattern))
        return pattern.format(name)

    def own(self, deletion: Route, *arguments: object) -> None:
        """Have this request sent at the end of the run, to delete something that the scenario made."""
        self._owned.append(call := Call(deletion, arguments))
        self._visit.owned[deletion.method, call.format_path()] = call

    def clean_up(self) -> None:
        """Delete what this scenario owns now, for things too large to pile up until the end of the run."""
        self._visit.delete(self._owned)

    def has_passed(self, story: str) -> bool:
        """Tell whether an earlier story has passed, so that this scenario may rely on what it checks."""
        return story in self._visit.passed_stories

    def note(self, remark: Phrase) -> None:
        """Remark on a difference that costs nothing."""
        self.notes.append(remark)

    @contextmanager
    def checking(self, story: str) -> Iterator[None]:
        """Charge what goes wrong in this block to `story`. The story being played is then blocked, not failed."""
        try:
            yield
        except Mismatch as mismatch:
            mismatch.story = mismatch.story or story
            raise
