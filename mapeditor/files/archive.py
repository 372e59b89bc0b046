"""The files of an uploaded zip. They are read in memory, so no name in an upload ever reaches the file system."""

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
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


class Archive:
    """Without data it holds nothing, which is what stands beside a map that is uploaded alone."""

    def __init__(self, budget: Budget, data: bytes | None = None) -> None:
        self._budget = budget
        self._entries: dict[str, ZipInfo] = {}
        self._documents: dict[str, Any] = {}
        self._namesakes: defaultdict[str, list[str]] = defaultdict(list)
        if data is None:
            return
        try:
            self._zip = ZipFile(BytesIO(data))
        except _DAMAGE:
            raise _damaged() from None
        if len(self._zip.infolist()) > MAX_FILES:
            raise Malformed(Phrase("The zip holds more than {limit} files.", limit=MAX_FILES))
        for entry in self._zip.infolist():
            path = _tidy(_name(entry))
            if not entry.filename.endswith("/") and not _is_clutter(path):
                self._entries[path] = entry
                self._namesakes[file_name(path)].append(path)

    @property
    def paths(self) -> list[str]:
        return list(self._entries)

    def find(self, source: str, beside: str) -> str | None:
        """The file that the one at `beside` calls `source`, or else the only one of that name, wherever it was put."""
        path = _tidy(posixpath.join(posixpath.dirname(beside), source))
        if path in self._entries:
            return path
        namesakes = self._namesakes[file_name(path)]
        return namesakes[0] if len(namesakes) == 1 else None

    def document(self, path: str) -> Any:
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
        except _DAMAGE:
            raise _damaged() from None


def file_name(path: str) -> str:
    """The last part of a path, in the form in which Windows and macOS compare it."""
    return path.replace("\\", "/").rpartition("/")[2].casefold()


def _name(entry: ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        # macOS writes names in UTF-8 without saying so.
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _tidy(path: str) -> str:
    # No real path is longer, and normalising is slow on long runs of combining marks.
    return posixpath.normpath(unicodedata.normalize("NFC", path[-500:]).replace("\\", "/"))


def _is_clutter(path: str) -> bool:
    return "__MACOSX" in path.split("/") or file_name(path).startswith(".")


def _damaged() -> Malformed:
    return Malformed(Phrase("The zip is damaged or incomplete."))
