"""An `Answer` holds the graded server's response, and offers the checks that a scenario makes on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, Self, TypeVar

from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.phrases import Phrase
from grader.engine.client import NO_ROUTE_STATUSES, Fault
from grader.engine.requests import Call, Variable
from grader.engine.text import SHOWN_LENGTH, shorten
from grader.engine.verdicts import Mismatch

_Kind = TypeVar("_Kind")
_WHOLE_BODY: Any = object()
_NOT_JSON: Any = object()
_KINDS = {
    dict: Phrase("a JSON object"),
    list: Phrase("a JSON array"),
    str: Phrase("a JSON string"),
    int: Phrase("a whole JSON number"),
    float: Phrase("a JSON number"),
    bool: Phrase("true or false"),
}


@dataclass(frozen=True)
class Answer:
    call: Call
    status: int
    content: bytes
    route_was_found: bool

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def data(self) -> Any:
        """Return the JSON of the body, or None if it has none. Unlike `json`, this never fails the story."""
        return None if self._parsed is _NOT_JSON else self._parsed

    @property
    def summary(self) -> Phrase:
        text = self.content[: 4 * SHOWN_LENGTH].decode(errors="replace")
        if text.strip():
            return Phrase("status {status} with {body}", status=self.status, body=shorten(" ".join(text.split())))
        return Phrase("status {status} with no body", status=self.status)

    @cached_property
    def _parsed(self) -> Any:
        try:
            return read_json(self.content, containers=500_000)
        except Refusal:
            return _NOT_JSON

    def fail(self, why: Phrase, expected: object, got: object = _WHOLE_BODY) -> NoReturn:
        """Fail the story on this answer. `expected` and `got` are phrases or JSON values."""
        raise Mismatch(self.call, why, expected, self.summary if got is _WHOLE_BODY else got)

    def expect(self, got: object, expected: object, why: Phrase) -> None:
        if got != expected or isinstance(got, bool) != isinstance(expected, bool):
            self.fail(why, expected, got)

    def expect_status(self, *statuses: int, why: Phrase | None = None) -> Self:
        """Require one of these statuses or, when none is given, any success."""
        if self.status in statuses or (self.ok and not statuses):
            # A server that sends its web page for every address has not done what was asked.
            if self.ok and self.content.lstrip()[:9].lower().startswith((b"<!doctype", b"<html")):
                self.json(dict)
            return self
        expected = Phrase("status {status}", status=" / ".join(map(str, statuses)) or "2xx")
        if self.status in NO_ROUTE_STATUSES and not self.route_was_found:
            why = Phrase("The route {route} is missing, or never finds anything.", route=self.call.route)
            mismatch = Mismatch(self.call, why, expected, self.summary)
            mismatch.route_is_missing = True
            raise mismatch
        why = why or Phrase("{route} answers with the wrong status.", route=self.call.route)
        raise Mismatch(self.call, why, expected, self.summary)

    def json(self, kind: type[_Kind]) -> _Kind:
        """Return the body, which must be JSON of this kind: dict, list, str, int, float or bool."""
        if self._parsed is _NOT_JSON and self.content.strip():
            if self.content.lstrip().startswith(b"<"):
                why, fault = Phrase("The server answers HTML instead of JSON."), Fault.HTML
            else:
                why, fault = Phrase("The answer is not valid JSON."), Fault.GARBAGE
            raise Mismatch(self.call, why, _KINDS[kind], self.summary, fault=fault)
        if (value := _read_as(self.data, kind)) is None:
            self.fail(Phrase("The answer does not have the shape that a client needs."), _KINDS[kind])
        return value

    def field(self, name: str, kind: type[_Kind], *, of: object = _WHOLE_BODY) -> _Kind:
        """Return a field that must be there and of this kind, in the body or in the part of it given as `of`."""
        parent = self.json(dict) if of is _WHOLE_BODY else of
        if (value := _read_as(parent.get(name) if isinstance(parent, dict) else None, kind)) is None:
            expected = Phrase("“{field}” as {kind}", field=name, kind=_KINDS[kind])
            self.fail(Phrase("The field “{field}” is missing or of the wrong type.", field=name), expected, parent)
        return value

    def capture(self, name: str, kind: type) -> Variable:
        """Return a field that the server chose, such as an id, for use in later requests."""
        return self.derive(self.field(name, kind), f'a["{name}"]')

    def derive(self, value: object, python: str) -> Variable:
        """Wrap a value computed from this answer. `python` computes it again from `a`, the JSON that `curl` gets."""
        self.call.variables.append(variable := Variable(value, python))
        return variable


def _read_as(value: Any, kind: type[_Kind]) -> _Kind | None:
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)
    matches = type(value) is kind or (kind is float and type(value) is int)
    return value if matches else None
