"""Find the tileset and the tile that a global tile id stands for."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.archive import Archive, fold_file_name
from mapeditor.files.nodes import Node
from mapeditor.files.tileset import TILESET_NAME, build_tileset
from mapeditor.rules import Malformed

MAX_TILESETS = 100

_OUR_FILES = {f"{TILESET_NAME}.{extension}" for extension in ("tsx", "tsj", "json", "xml")}


class Tileset:
    def __init__(self, node: Node) -> None:
        self.node = node

    @cached_property
    def tiles(self) -> dict[int, Node]:
        old = self.node.fields.get("tiles")
        if isinstance(old, dict):  # Before version 1.2, Tiled's JSON keys tiles by their id.
            return {Node({"id": key}).read_whole("id"): Node(old).read_child(key) for key in old}
        return {tile.read_whole("id"): tile for tile in self.node.read_children("tiles")}


class TilesetTile(NamedTuple):
    """A tile is known by its tileset and its number in it."""

    tileset: Tileset
    number: int

    @property
    def node(self) -> Node:
        return self.tileset.tiles.get(self.number) or Node({})

    @property
    def label(self) -> Phrase:
        name = quote_value(self.tileset.node.read_text("name"))
        return Phrase("tile {number} of tileset “{tileset}”", number=self.number, tileset=name)


class TilesetLoader:
    """The loader opens a tileset file when one of its tiles is first used, so an unused file may be missing."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._opened: dict[str | None, Tileset] = {}

    def open(self, source: str, referrer: str) -> Tileset:
        path = self.archive.find(source, referrer)
        if path is None and fold_file_name(source) not in _OUR_FILES:
            raise Malformed(
                Phrase(
                    "The tileset “{file}” is missing. Embed it in the map, or send both in a zip.",
                    file=quote_value(source, 80),
                )
            )
        if path not in self._opened:
            document = build_tileset() if path is None else self.archive.load(path)
            if not isinstance(document, dict) or document.get("type", "tileset") != "tileset" or not document:
                raise Malformed(Phrase("“{file}” is not a tileset.", file=quote_value(source, 80)))
            self._opened[path] = Tileset(Node(document))
        return self._opened[path]


class TilesetList:
    """The list holds the tilesets of a map or a template, by their first global tile id."""

    def __init__(self, entries: list[Node], loader: TilesetLoader, path: str) -> None:
        if len(entries) > MAX_TILESETS:
            raise Malformed(Phrase("The map has more than {limit} tilesets.", limit=MAX_TILESETS))
        self._entries = {entry.read_whole("firstgid"): entry for entry in entries}
        self._first_gids = sorted(first for first in self._entries if first > 0)
        self._tilesets: dict[int, Tileset] = {}
        self._loader, self._path = loader, path

    def includes_ours(self) -> bool:
        return any(
            fold_file_name(entry.read_text("source")) in _OUR_FILES or entry.fields.get("name") == TILESET_NAME
            for entry in self._entries.values()
        )

    def get_tile(self, gid: int) -> TilesetTile:
        index = bisect_right(self._first_gids, gid)
        if not index:
            raise Malformed(Phrase("The map uses tile id {gid}, but has no tileset for it.", gid=gid))
        first = self._first_gids[index - 1]
        if first not in self._tilesets:
            entry = self._entries[first]
            source = entry.read_text("source")
            self._tilesets[first] = self._loader.open(source, self._path) if source else Tileset(entry)
        return TilesetTile(self._tilesets[first], gid - first)
