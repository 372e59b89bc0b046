"""What a scenario is made of, besides the requests of `rongeurs.rules.requests`, and short ways to write it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.engine import Route
from rongeurs.rules.requests import Addition, Request


@dataclass(frozen=True)
class Turn:
    """Play a turn, then read what the scenario watches unless `look` is false."""

    look: bool = True


@dataclass(frozen=True)
class Look:
    """Read what the scenario watches. From now on, also read `name`, under which nobody was added."""

    name: str | None = None


@dataclass(frozen=True)
class Reset:
    pass


@dataclass(frozen=True)
class Invalid:
    """This request must be refused with this error. If `is_specified` is false, another answer is only a note."""

    route: Route
    body: Mapping[str, Any]
    error: str
    description: str
    is_specified: bool = True


@dataclass(frozen=True)
class CustomBody:
    """This valid request is sent with another body than the usual one."""

    request: Request
    body: Mapping[str, Any]


Step = Request | Turn | Look | Reset | Invalid | CustomBody
TURN = Turn()
WAIT = Turn(look=False)
LOOK = Look()


def wait(turns: int) -> list[Turn]:
    return [WAIT] * turns


def add_actor(name: str, salary: int = 10) -> Addition:
    return Addition(name, "hamster", salary)


def add_agent(name: str, salary: int = 2) -> Addition:
    return Addition(name, "chinchilla", salary)


def add_lawyer(name: str, salary: int = 2) -> Addition:
    return Addition(name, "rat", salary)
