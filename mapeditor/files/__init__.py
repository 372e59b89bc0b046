"""Export and import maps as our JSON, PNG, and Tiled's TMX and TMJ. `docs/map-files.md` describes the formats.

content, filename, content_type = export(game_map, Kind.TMX)  # the file name is plain ASCII, safe in a header
export(game_map, Kind.JSON, {"_id": ..., "isVisible": ...})   # with the fields of a stored map

game_map = read_file(data)      # JSON, TMX, TMJ or a zip of one; raises rules.Malformed, which names the cause
document = read_document(data)  # one step earlier: the contract's JSON, with the file's `_id` and the like
documents = read_path(path)     # for commands only: also a list of maps, and tilesets from the disk

`import_file` and `import_path` read the same documents, each with warnings that name what a map cannot keep.
"""

from mapeditor.files.disk import import_path, read_path
from mapeditor.files.exporting import Export, Kind, export
from mapeditor.files.importing import ImportedFile, NoMap, import_file, read_document, read_file

__all__ = [
    "Export",
    "ImportedFile",
    "Kind",
    "NoMap",
    "export",
    "import_file",
    "import_path",
    "read_document",
    "read_file",
    "read_path",
]
