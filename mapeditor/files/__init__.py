"""Maps as files: our JSON, PNG, and Tiled's TMX and TMJ. `docs/map-files.md` describes the formats.

    content, filename, content_type = export(game_map, Kind.TMX)  # the file name is plain ASCII, safe in a header
    export(game_map, Kind.JSON, {"_id": ..., "isVisible": ...})   # with the fields of a stored map

    game_map = read_file(data)      # JSON, TMX, TMJ or a zip of one; raises rules.Malformed, which names the cause
    document = read_document(data)  # one step earlier: the contract's JSON, with the file's `_id` and the like

A file over MAX_BYTES is refused, so a caller need not read more than one byte past that.
"""

from mapeditor.files.exporting import Export, Kind, export
from mapeditor.files.importing import read_document, read_file
from mapeditor.files.parsing import MAX_BYTES

__all__ = ["MAX_BYTES", "Export", "Kind", "export", "read_document", "read_file"]
