"""Read an uploaded file. Its content tells its format; its name never does."""

from typing import Any, NamedTuple, TypeGuard

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.archive import Archive
from mapeditor.files.losses import Losses
from mapeditor.files.nodes import Node
from mapeditor.files.parsing import Budget, parse
from mapeditor.files.tiled_reader import read_tiled
from mapeditor.rules import GameMap, Malformed, Problem, read_map

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
_MAX_COPIES = 4


class NoMap(Malformed):
    """The file is readable but is no map, so a search through a folder may skip it."""


class ImportedFile(NamedTuple):
    """`document` is the map in the contract's JSON, and `warnings` names what it could not keep of the file."""

    document: dict[str, Any]
    warnings: tuple[Problem, ...] = ()


def read_file(data: bytes) -> GameMap:
    return read_map(read_document(data))


def read_document(data: bytes) -> dict[str, Any]:
    """Return the file's map in the contract's JSON, ready for `read_map`. Our own JSON keeps all its fields."""
    return import_file(data).document


def import_file(data: bytes) -> ImportedFile:
    budget = Budget()
    return read_with_archive(data, budget, Archive(budget), "")


def read_with_archive(data: bytes, budget: Budget, archive: Archive, path: str) -> ImportedFile:
    """Read the file at `path`, and take its tilesets and templates from `archive`."""
    budget.spend(size=len(data))
    if data.startswith(b"PK"):
        return _read_zip(Archive(budget, data))
    document = parse(data, budget)
    if _is_map(document):
        return _convert_map(document, archive, path)
    if isinstance(document, list):
        raise Malformed(Phrase("The file holds a list. Import one map at a time."))
    if _is_tileset(document):
        raise NoMap(Phrase("The file is a tileset. Import the map that uses it."))
    raise NoMap(Phrase("The file holds no map: it has neither our “grid” nor Tiled’s “layers”."))


def _read_zip(archive: Archive) -> ImportedFile:
    paths = [path for path in archive.paths if path.lower().endswith(_MAP_SUFFIXES)]
    maps, refusals = [], []
    for path in paths:
        try:
            if _is_map(archive.load(path)):
                maps.append(path)
        except Malformed as refusal:
            # A stray .json or .xml need not be ours to read; a broken Tiled map is never passed over.
            if path.lower().endswith((".tmx", ".tmj")):
                raise
            refusals.append(refusal)
    if not maps:
        raise refusals[0] if refusals else Malformed(Phrase("The zip holds no map: no .tmx, .tmj or .json of one."))
    if len(maps) <= _MAX_COPIES:
        first, *copies = (_convert_map(archive.load(path), archive, path) for path in maps)
        if all(read_map(copy.document) == read_map(first.document) for copy in copies):
            return first
    raise Malformed(
        Phrase(
            "The zip holds {total} maps, such as {files}. Import one at a time.",
            total=len(maps),
            files=[quote_value(path, 80) for path in maps[:_MAX_COPIES]],
        )
    )


def _is_map(document: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(document, dict) and (_is_tiled(document) or "grid" in document) and not _is_tileset(document)


def _is_tiled(document: dict[str, Any]) -> bool:
    return "grid" not in document and ("layers" in document or document.get("type") == "map")


def _is_tileset(document: dict[str, Any]) -> bool:
    """Tell a tileset by its type, since it may have a `grid` as our maps do."""
    return document.get("type") == "tileset"


def _convert_map(document: dict[str, Any], archive: Archive, path: str) -> ImportedFile:
    if not _is_tiled(document):
        return ImportedFile(document)
    losses = Losses()
    return ImportedFile(read_tiled(Node(document), archive, path, losses), losses.list_warnings())
