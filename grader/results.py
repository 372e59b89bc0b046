"""A `Result` holds one grading as plain values. Every text is translated already, and has no control character."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    body: Any = None


@dataclass(frozen=True)
class Failure:
    requests: tuple[Request, ...]
    curl: tuple[str, ...]
    expected: str
    got: str
    why: str
    fault: str | None = None  # The server did not answer properly: see `engine.client.Fault`.


@dataclass(frozen=True)
class StoryResult:
    id: str
    title: str
    source: str
    status: Status
    out_of: float
    notes: tuple[str, ...] = ()
    failure: Failure | None = None
    blocked_by: str | None = None  # This names the story or the route that is the cause, if one is.
    blocked_why: str | None = None

    @property
    def points(self) -> float:
        return self.out_of if self.status is Status.PASSED else 0


@dataclass(frozen=True)
class Result:
    spec: str
    url: str
    seed: int
    stories: tuple[StoryResult, ...]
    notes: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        return round(sum(story.points for story in self.stories), 6)

    @property
    def out_of(self) -> float:
        return round(sum(story.out_of for story in self.stories), 6)

    @property
    def has_failed(self) -> bool:
        return any(story.status is Status.FAILED for story in self.stories)
