"""How a specification is written down: stories, each with scenarios that are data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from core.plain.phrases import Phrase
from grader.engine.session import Session

_Step = TypeVar("_Step")


@dataclass(frozen=True)
class Scenario(Generic[_Step]):
    """Steps, and the function that plays them from a fresh start.

    Shrinking plays any subset of the steps, so `play` works out what it expects as it goes, and passes over a step that
    no longer makes sense. Where the server's draws matter, `attempts` says how often shrinking tries each subset.
    """

    play: Callable[[Session, Sequence[_Step]], None]
    steps: Sequence[_Step] = ()
    attempts: int = 1


@dataclass(frozen=True)
class Story:
    """One requirement. It passes once all its fixed `scenarios` were played through and no scenario has failed."""

    id: str
    title: Phrase
    source: Phrase
    scenarios: Sequence[Scenario[Any]] = ()
    generate: Callable[[Random], Iterable[Scenario[Any]]] | None = None
    points: float = 1
    needs: tuple[str, ...] = ()  # This story is blocked, unplayed, unless these earlier ones have passed.


@dataclass(frozen=True)
class Spec:
    name: str
    stories: tuple[Story, ...]
    warning: Phrase | None = None  # The command says this before its first request.

    @property
    def out_of(self) -> float:
        return round(sum(story.points for story in self.stories), 6)
