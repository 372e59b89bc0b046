"""Read the files of an uploaded zip in memory, so that no name in an upload ever reaches the file system."""

import posixpath
import unicodedata
import zlib
from collections import defaultdict
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from core.plain.phrases import Phrase
from core.plain.values import quote_value
from mapeditor.files.parsing import Budget, parse
from mapeditor.rules import Malformed

MAX_FILES = 1000

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# zipfile lets each of these through for some kind of damage.
_DAMAGE_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


class Archive:
    """An archive holds the files that came with a map. It is empty for a map that is uploaded alone."""

    def __init__(self, budget: Budget, data: bytes | None = None) -> None:
        self._budget = budget
        self._entries: dict[str, ZipInfo] = {}
        self._documents: dict[str, Any] = {}
        self._paths_by_name: defaultdict[str, list[str]] = defaultdict(list)
        if data is None:
            return
        try:
            self._zip = ZipFile(BytesIO(data))
        except _DAMAGE_ERRORS:
            raise _make_damage_error() from None
        if len(self._zip.infolist()) > MAX_FILES:
            raise Malformed(Phrase("The zip holds more than {limit} files.", limit=MAX_FILES))
        for entry in self._zip.infolist():
            path = _normalise_path(_decode_name(entry))
            if not entry.filename.endswith("/") and not _is_system_file(path):
                self._entries[path] = entry
                self._paths_by_name[fold_file_name(path)].append(path)

    @property
    def paths(self) -> list[str]:
        return list(self._entries)

    def find(self, source: str, referrer: str) -> str | None:
        """Return the path that the file at `referrer` means by `source`, or else the only file of that name."""
        path = _normalise_path(posixpath.join(posixpath.dirname(referrer), source))
        if path in self._entries:
            return path
        same_name = self._paths_by_name[fold_file_name(path)]
        return same_name[0] if len(same_name) == 1 else None

    def load(self, path: str) -> Any:
        if path not in self._documents:
            try:
                self._documents[path] = parse(self._read(path), self._budget)
            except Malformed as refusal:
                raise Malformed(
                    Phrase("In “{file}”: {cause}", file=quote_value(path, 80), cause=refusal.message)
                ) from None
        return self._documents[path]

    def _read(self, path: str) -> bytes:
        entry = self._entries[path]
        if entry.flag_bits & _ENCRYPTED:
            raise Malformed(Phrase("The zip is locked with a password."))
        # zipfile puts no bound on what bzip2 and LZMA unpack at once.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Malformed(Phrase("The zip uses an unusual compression. Make it again with the usual one, Deflate."))
        self._budget.spend(size=entry.file_size)
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)
        except _DAMAGE_ERRORS:
            raise _make_damage_error() from None


def fold_file_name(path: str) -> str:
    """Return the last part of a path, in the form in which Windows and macOS compare it."""
    return path.replace("\\", "/").rpartition("/")[2].casefold()


def _decode_name(entry: ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        # macOS writes names in UTF-8 without saying so.
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _normalise_path(path: str) -> str:
    # No real path is longer, and normalising is slow on long runs of combining marks.
    return posixpath.normpath(unicodedata.normalize("NFC", path[-500:]).replace("\\", "/"))


def _is_system_file(path: str) -> bool:
    return "__MACOSX" in path.split("/") or fold_file_name(path).startswith(".")


def _make_damage_error() -> Malformed:
    return Malformed(Phrase("The zip is damaged or incomplete."))
