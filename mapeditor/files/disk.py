"""Read a file that an operator names on the command line. Unlike an upload, it may use the files around it."""

from pathlib import Path
from typing import Any

from mapeditor.files.archive import Archive
from mapeditor.files.importing import ImportedFile, read_with_archive
from mapeditor.files.parsing import MAX_BYTES, MAX_VALUES, Budget, parse

# Byte-order marks, the zeros of UTF-16 and white space may come before the first character.
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


class _DiskFiles(Archive):
    def find(self, source: str, referrer: str) -> str | None:
        path = Path(referrer).parent / source.replace("\\", "/")
        try:
            return str(path) if path.is_file() else None
        except OSError:
            return None

    def _read(self, path: str) -> bytes:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        self._budget.spend(size=len(data))
        return data


def read_path(path: Path) -> list[Any]:
    """Return the file's map, or each map of a list such as `GET /game-manager` gives, in the contract's JSON."""
    return [imported.document for imported in import_path(path)]


def import_path(path: Path) -> list[ImportedFile]:
    """Read the same maps as `read_path`, each with its warnings."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
        if is_list := data.lstrip(_BEFORE_TEXT).startswith(b"["):
            data += file.read()
    # A stored map's items may hold more values than an upload, and what was exported must come back.
    budget = Budget(values=max(MAX_VALUES, len(data)))
    if is_list:
        return [ImportedFile(document) for document in parse(data, budget)]
    return [read_with_archive(data, budget, _DiskFiles(budget), str(path))]
