"""A specification is written down as stories, each with scenarios that are data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from core.plain.phrases import Phrase
from grader.engine.session import Session

_Step = TypeVar("_Step")


@dataclass(frozen=True)
class Scenario(Generic[_Step]):
    """A scenario has steps, and a function that plays them from a fresh start.

    Shrinking plays any subset of the steps, so `play` works out what it expects as it goes, and passes over a step that
    no longer makes sense. Where the server's draws matter, `attempts` says how often shrinking tries each subset.
    """

    play: Callable[[Session, Sequence[_Step]], None]
    steps: Sequence[_Step] = ()
    attempts: int = 1


@dataclass(frozen=True)
class Story:
    """A story is one requirement. It passes if its fixed `scenarios` were all played through and no scenario failed."""

    id: str
    title: Phrase
    source: Phrase
    scenarios: Sequence[Scenario[Any]] = ()
    generate: Callable[[Random], Iterable[Scenario[Any]]] | None = None
    points: float = 1
    needs: tuple[str, ...] = ()  # This story is blocked, unplayed, unless these earlier ones have passed.
    # Unless these earlier ones have passed too, this story can pass but not fail: a wrong answer blocks it.
    relies_on: tuple[str, ...] = ()
    is_left_out: bool = False


@dataclass(frozen=True)
class Spec:
    name: str
    stories: tuple[Story, ...]
    warning: Phrase | None = None  # The command says this before its first request.

    @property
    def scored_stories(self) -> tuple[Story, ...]:
        return tuple(story for story in self.stories if not story.is_left_out)

    @property
    def played_stories(self) -> tuple[Story, ...]:
        """Return the stories up to the last scored one, since a story relies on earlier ones, left out or not."""
        return self.stories[: self.stories.index(self.scored_stories[-1]) + 1]

    @property
    def out_of(self) -> float:
        return round(sum(story.points for story in self.stories), 6)
