"""Names, whole numbers and choices as people really type them. Each reader gives None for what it cannot use."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import TypeVar

from core.plain.phrases import Phrase

NAME_LENGTH = 100

_Choice = TypeVar("_Choice", bound=str)

# These are Unicode's white space and the byte-order mark. str.strip() would also take the controls U+001C to U+001F.
_SPACES = (
    " \t\n\v\f\r\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE = re.compile(r"([+-]?[0-9]+)(?:\.0*)?")
_QUOTING = json.JSONEncoder(ensure_ascii=False, default=str)


def trim(text: str) -> str:
    return text.strip(_SPACES)


def is_storable(text: str) -> bool:
    """Tell whether both databases can hold a text: neither takes a lone surrogate, and PostgreSQL takes no NUL."""
    return "\x00" not in text and not _SURROGATE.search(text)


def find_name_fault(value: object, *, slash: bool = False) -> Phrase | None:
    """Say why `value` is not a name, as the end of a sentence. Return None if it is one."""
    if not isinstance(value, str):
        return Phrase("it must be text")
    name = trim(value)
    # Normalising shortens a text by a small factor at most, and is slow on megabytes of combining marks.
    if len(name) > 8 * NAME_LENGTH or len(unicodedata.normalize("NFC", name)) > NAME_LENGTH:
        return Phrase("it has more than {limit} characters", limit=NAME_LENGTH)
    if not name:
        return Phrase("it is blank")
    if name in (".", ".."):
        return Phrase("it cannot be “.” or “..”")
    if "/" in name and not slash:
        return Phrase("it holds a slash")
    if _CONTROL.search(name) or _SURROGATE.search(name):
        return Phrase("it holds a control character or a broken one")
    return None


def read_name(value: object, *, slash: bool = False) -> str | None:
    """Read a name, trimmed and normalised to NFC."""
    if not isinstance(value, str) or find_name_fault(value, slash=slash):
        return None
    return unicodedata.normalize("NFC", trim(value))


def numbered_names(name: str) -> Iterator[str]:
    """Yield the name, then those to try while it is taken: “Keep (2)”, “Keep (3)” and so on."""
    yield name
    stem = re.sub(r" \([0-9]{1,3}\)$", "", name)
    for suffix in map(" ({})".format, count(2)):
        yield stem[: NAME_LENGTH - len(suffix)] + suffix


def read_whole(value: object) -> int | None:
    """Read a whole number, given as 5, 5.0 or "5"; never as true."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if isinstance(value, str) and len(value) < 4000 and (match := _WHOLE.fullmatch(trim(value))):
        return int(match[1])
    return None


def read_choice(value: object, choices: Iterable[_Choice]) -> _Choice | None:
    """Read one of `choices`, which may be a StrEnum, whatever its letter case and the spaces around it."""
    if not isinstance(value, str):
        return None
    wanted = trim(value).lower()
    return next((choice for choice in choices if choice.lower() == wanted), None)


def read_flag(value: object) -> bool | None:
    """Read true or false, also when it comes as text from a query string or a form."""
    if isinstance(value, bool):
        return value
    word = read_choice(value, ("true", "false"))
    return None if word is None else word == "true"


def quote_value(value: object, limit: int = 40) -> str:
    """Return a user's value as a refusal may quote it: short, on one line, and safe to encode."""
    # The value is encoded piece by piece, since it may be megabytes and the caller may hold a lock.
    text = value if isinstance(value, str) else "".join(islice(_QUOTING.iterencode(value), limit + 1))
    short = text if len(text) <= limit else text[: limit - 1] + "…"
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("\ufffd", short))
