"""Parse a file's bytes into JSON values, within limits. XML comes out in the shape of Tiled's JSON."""

import json
import re
from typing import Any, NoReturn, cast
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import DefusedXMLParser

from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.limits import JSON_DEPTH
from core.plain.phrases import Phrase
from mapeditor.files.nodes import Node
from mapeditor.files.sizes import read_map_size
from mapeditor.files.xml_reader import convert_to_json
from mapeditor.rules import Malformed

MAX_BYTES = 16 * 2**20
MAX_VALUES = 100_000

_LONGEST_NAMESPACE = 200
_MAP_TAG = re.compile(r"<map\s[^<>]{0,2000}>")
_TILE_IDS = re.compile(r'"data"\s*:\s*\[[-0-9,\s]*+\]')
_LATIN_1_DECLARATION = re.compile(
    rb"""\s*<\?xml[^>]{0,80}encoding=["'](?:iso-8859-1|latin-?1|windows-1252|cp1252)["']""", re.I
)


class TooManyValues(Malformed):
    def __init__(self) -> None:
        super().__init__(Phrase("The file holds more than {limit} values: too many for a map.", limit=MAX_VALUES))


class Budget:
    """A budget counts the bytes and values that one upload may still use, over all the files in it."""

    def __init__(self, values: int = MAX_VALUES) -> None:
        self.size = MAX_BYTES
        self.values = values

    def spend(self, *, size: int = 0, values: int = 0) -> None:
        self.size -= size
        self.values -= values
        if self.size < 0:
            raise Malformed(Phrase("The file holds more than {limit} MB once unpacked.", limit=MAX_BYTES // 2**20))
        if self.values < 0:
            raise TooManyValues


def parse(data: bytes, budget: Budget) -> Any:
    text = _decode(data).lstrip("\ufeff \t\r\n")
    if not text:
        raise Malformed(Phrase("The file is empty."))
    # If an earlier file of the zip has used up the budget, this one must cost nothing more.
    overdrawn = budget.values < 0
    try:
        return _parse_text(text, budget)
    except TooManyValues:
        # The usual cause is a map that is far too large, and its size is the more useful thing to hear.
        if not overdrawn and (outline := _parse_without_tiles(text)):
            read_map_size(outline)
        raise


def _parse_without_tiles(text: str) -> Node | None:
    """Return a Tiled map with little more than its own fields, if the text is one."""
    if text[0] == "<":
        tag = _MAP_TAG.search(text, endpos=10_000)
        short = f"{tag[0]}</map>" if tag else "{}"
    else:
        short = _TILE_IDS.sub('"data":[]', text, count=MAX_VALUES)
    try:
        document = _parse_text(short, Budget())
    except Malformed:
        return None
    return Node(document) if isinstance(document, dict) and document.keys() >= {"layers", "width", "height"} else None


def _parse_text(text: str, budget: Budget) -> Any:
    if text[0] == "<":
        budget.spend(values=text.count("<") + text.count("="))
        return convert_to_json(_parse_xml(text))
    if text[0] not in "{[":
        raise _make_format_error()
    return parse_json(text, budget)


def parse_json(text: str, budget: Budget) -> Any:
    budget.spend(values=text.count(",") + text.count("[") + text.count("{"))
    return read_strictly(text)


def read_strictly(text: str) -> Any:
    """Read JSON by the rules of a request's body, so that whatever is imported can be sent back to be saved."""
    try:
        return read_json(text.encode("utf-8", "backslashreplace"), containers=len(text))  # `Budget` has counted them.
    except Refusal as refusal:
        raise Malformed(cast(Phrase, refusal.description)) from None


def _decode(data: bytes) -> str:
    # The byte-order mark or the place of the zero bytes tells UTF-16 and UTF-32, in XML as in JSON.
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if _LATIN_1_DECLARATION.match(data):
            return data.decode("cp1252", "replace")
    if data.decode(encoding, "replace").lstrip()[:1] in ("<", "{", "["):
        raise Malformed(Phrase("The file is not in UTF-8 or UTF-16. Save it again as UTF-8."))
    raise _make_format_error()


class _Parser(DefusedXMLParser):
    """Old maps name a DTD, which is never fetched. Declarations inside the file could multiply its size."""

    def __init__(self) -> None:
        super().__init__(forbid_dtd=True)
        self.parser.StartNamespaceDeclHandler = self._start_namespace

    def defused_start_doctype_decl(self, name: object, sysid: object, pubid: object, has_internal_subset: bool) -> None:
        if has_internal_subset:
            _refuse_declarations()

    def _start_namespace(self, prefix: str | None, address: str | None) -> None:
        if address and len(address) > _LONGEST_NAMESPACE:
            _refuse_declarations()


def _refuse_declarations() -> NoReturn:
    raise Malformed(Phrase("The XML declares entities or other definitions of its own, which a map has no use for."))


def _parse_xml(text: str) -> Element:
    parser = _Parser()
    try:
        parser.feed(text)
        root: Element = parser.close()
    except ParseError as error:
        line, col = error.position
        raise Malformed(Phrase("The XML is broken at line {line}, column {col}.", line=line, col=col + 1)) from None
    level = [root]
    for _ in range(JSON_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise Malformed(Phrase("The file is nested over {limit} levels deep.", limit=JSON_DEPTH))
    return root


def _make_format_error() -> Malformed:
    return Malformed(Phrase("The file is not a map: it must be JSON, TMX, TMJ, or a zip that holds one."))
