"""These functions make text safe for a terminal, a shell or a file, whatever the graded server put in it."""

import json
from collections.abc import Callable
from typing import Any

from core.i18n import translate
from core.plain.phrases import Phrase

SHOWN_LENGTH = 400


def make_printable(text: str) -> str:
    """Replace the characters that do not print with JSON escapes: controls, direction marks, lone surrogates."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter in "\xa0\u202f" else json.dumps(letter)[1:-1] for letter in text
    )


def dump_json(value: object, default: Callable[[Any], object] | None = None) -> str:
    return make_printable(json.dumps(value, ensure_ascii=False, default=default))


def shorten(text: str) -> str:
    return text if len(text) <= SHOWN_LENGTH else text[: SHOWN_LENGTH - 1] + "…"


def describe(value: object) -> str:
    """Return a phrase in the active language, or any other value as short JSON."""
    if isinstance(value, Phrase):
        return make_printable(translate(value))
    return shorten(
        dump_json(value, lambda other: sorted(other, key=str) if isinstance(other, set | frozenset) else str(other))
    )
