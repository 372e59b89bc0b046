"""From a global tile id to what its tileset says of it."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.archive import Archive, file_name
from mapeditor.files.nodes import Node
from mapeditor.files.tileset import TILESET_NAME, tileset
from mapeditor.rules import Malformed

MAX_TILESETS = 100

_OUR_FILES = {f"{TILESET_NAME}.{extension}" for extension in ("tsx", "tsj", "json", "xml")}


class Tileset:
    def __init__(self, node: Node) -> None:
        self.node = node

    @cached_property
    def tiles(self) -> dict[int, Node]:
        old = self.node.fields.get("tiles")
        if isinstance(old, dict):  # before version 1.2, Tiled's JSON keys tiles by their id
            return {Node({"id": key}).whole("id"): Node(old).child(key) for key in old}
        return {tile.whole("id"): tile for tile in self.node.children("tiles")}


class Stamp(NamedTuple):
    """One tile of a tileset."""

    tileset: Tileset
    number: int

    @property
    def node(self) -> Node:
        return self.tileset.tiles.get(self.number) or Node({})

    @property
    def label(self) -> Phrase:
        name = quote_value(self.tileset.node.text("name"))
        return Phrase("tile {number} of tileset “{tileset}”", number=self.number, tileset=name)


class Shelf:
    """The tileset files of one upload. Each is opened when a tile of it is first used, so an unused one may be lost."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._opened: dict[str | None, Tileset] = {}

    def open(self, source: str, beside: str) -> Tileset:
        path = self.archive.find(source, beside)
        if path is None and file_name(source) not in _OUR_FILES:
            raise Malformed(
                Phrase(
                    "The tileset “{file}” is missing. Embed it in the map, or send both in a zip.",
                    file=quote_value(source, 80),
                )
            )
        if path not in self._opened:
            document = tileset() if path is None else self.archive.document(path)
            if not isinstance(document, dict) or document.get("type", "tileset") != "tileset" or not document:
                raise Malformed(Phrase("“{file}” is not a tileset.", file=quote_value(source, 80)))
            self._opened[path] = Tileset(Node(document))
        return self._opened[path]


class Palette:
    """The tilesets that a map or a template lists."""

    def __init__(self, entries: list[Node], shelf: Shelf, path: str) -> None:
        if len(entries) > MAX_TILESETS:
            raise Malformed(Phrase("The map has more than {limit} tilesets.", limit=MAX_TILESETS))
        self._entries = {entry.whole("firstgid"): entry for entry in entries}
        self._first_gids = sorted(first for first in self._entries if first > 0)
        self._tilesets: dict[int, Tileset] = {}
        self._shelf, self._path = shelf, path

    def stamp(self, gid: int) -> Stamp:
        place = bisect_right(self._first_gids, gid)
        if not place:
            raise Malformed(Phrase("The map uses tile id {gid}, but has no tileset for it.", gid=gid))
        first = self._first_gids[place - 1]
        if first not in self._tilesets:
            entry = self._entries[first]
            source = entry.text("source")
            self._tilesets[first] = self._shelf.open(source, self._path) if source else Tileset(entry)
        return Stamp(self._tilesets[first], gid - first)
