"""A scenario makes calls on routes, and may pass them values that the server chose."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from grader.engine.text import dump_json


@dataclass(frozen=True)
class Route:
    """If a route such as `GET /games/{id}` is missing, `story` fails and the others that use it are blocked."""

    method: str
    path: str
    story: str | None = None

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


@dataclass(frozen=True, eq=False)
class Variable:
    """The server chose this value. Used in a path or a body, it becomes a shell variable in the `curl` lines."""

    value: Any
    python: str  # This expression finds the value in `a`, the answer's JSON.


Resolver = Callable[[Variable], Any]


def _get_value(variable: Variable) -> Any:
    return variable.value


@dataclass(eq=False)
class Call:
    """A call is one request of a scenario, with what its `curl` line must do besides sending it."""

    route: Route
    arguments: tuple[object, ...] = ()
    body: Any = None
    shown: bool = True
    redirected: bool = False
    variables: list[Variable] = field(default_factory=list)

    def format_path(self, resolve: Resolver = _get_value) -> str:
        values = (resolve(value) if isinstance(value, Variable) else value for value in self.arguments)
        segments = (quote(str(value), safe="", errors="replace") for value in values)
        # A client would resolve a segment of dots, and so reach another route.
        return re.sub(r"\{\w+\}", "{}", self.route.path).format(
            *(segment if segment.strip(".") else segment.replace(".", "%2E") for segment in segments)
        )

    def format_body(self, resolve: Resolver = _get_value) -> str | None:
        return None if self.body is None else dump_json(self.body, resolve)
