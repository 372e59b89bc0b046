"""Reading JSON that somebody else wrote, within bounds."""

import json
import math
from typing import Any, NoReturn

from core.plain import limits
from core.plain.errors import Refusal
from core.plain.phrases import Phrase

_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")


def invalid_json(description: Phrase) -> Refusal:
    return Refusal("INVALID_JSON", description)


def read_json(data: bytes, *, containers: int = limits.JSON_CONTAINERS) -> Any:
    """Parse UTF-8 JSON, with or without a byte-order mark, that has at most `containers` arrays and objects."""
    brackets = _extract_brackets(data)
    if brackets.count(b"[") > containers:
        raise invalid_json(Phrase("The JSON holds more than {limit} arrays and objects.", limit=containers))
    try:
        value = _DECODER.decode(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise invalid_json(Phrase("The JSON is not UTF-8 text.")) from None
    except json.JSONDecodeError as error:
        where = Phrase(
            "This is not valid JSON: see line {line}, column {column}.", line=error.lineno, column=error.colno
        )
        raise invalid_json(where) from None
    except ValueError:
        raise invalid_json(Phrase("The JSON holds a number that is too large, or not a number.")) from None
    except RecursionError:
        _refuse_depth()
    _check_depth(brackets)
    return value


def _parse_finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(text)
    return number


_DECODER = json.JSONDecoder(parse_float=_parse_finite, parse_constant=_parse_finite)


def _extract_brackets(data: bytes) -> bytes:
    """Return the brackets and braces that are not in a string, all as square brackets."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"") if b"\\" in data else data
    marks = unescaped.translate(_AS_SQUARE, _ALL_BUT_STRUCTURE)
    return b"".join(marks.replace(b'""', b"").split(b'"')[::2])


def _check_depth(brackets: bytes) -> None:
    """Peel the innermost brackets off, a level a pass: on valid JSON, that is far quicker than walking the value."""
    for _ in range(limits.JSON_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        _refuse_depth()


def _refuse_depth() -> NoReturn:
    raise invalid_json(Phrase("The JSON is nested over {limit} levels deep.", limit=limits.JSON_DEPTH))
