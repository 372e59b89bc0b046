"""Keep text whole through Tiled, although XML holds no control character and drops carriage returns."""

import json
import re
from collections.abc import Mapping

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def make_xml_safe(text: str) -> str:
    """Return the nearest text that Tiled keeps as it is."""
    return _NOT_XML.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def escape_json_for_xml(text: str) -> str:
    """Return the same JSON, with what XML cannot hold written as escapes."""
    return _NOT_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def write_text(name: str, text: str) -> dict[str, str]:
    """Return a property for people to edit, with an exact copy in JSON beside it only where the two differ."""
    return (
        {name: text} if make_xml_safe(text) == text else {name: make_xml_safe(text), f"{name}.json": json.dumps(text)}
    )


def read_text(name: str, properties: Mapping[str, object]) -> object:
    """Return the exact copy, unless someone has edited the property since."""
    text, copy = properties.get(name), properties.get(f"{name}.json")
    if not isinstance(copy, str) or not copy.startswith('"'):
        return text
    try:
        exact = json.loads(copy)
    except ValueError:
        return text
    return exact if make_xml_safe(exact) == text else text
