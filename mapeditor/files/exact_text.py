"""Text that must come back whole from Tiled, although XML holds no control character and drops carriage returns."""

import json
import re
from collections.abc import Mapping

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def plain(text: str) -> str:
    """The nearest text that Tiled keeps as it is."""
    return _NOT_XML.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def plain_json(text: str) -> str:
    """The same JSON, with what XML cannot hold written as escapes."""
    return _NOT_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def write_text(name: str, text: str) -> dict[str, str]:
    """A property for people to edit, with an exact copy in JSON beside it only where the two differ."""
    return {name: text} if plain(text) == text else {name: plain(text), f"{name}.json": json.dumps(text)}


def read_text(name: str, properties: Mapping[str, object]) -> object:
    """The exact copy, unless someone has edited the property since."""
    text, copy = properties.get(name), properties.get(f"{name}.json")
    if not isinstance(copy, str) or not copy.startswith('"'):
        return text
    try:
        exact = json.loads(copy)
    except ValueError:
        return text
    return exact if plain(exact) == text else text
