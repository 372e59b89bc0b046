"""Large answers wait for their readers in temporary files, so that a reader holds no memory, thread or snapshot."""

import io
import logging
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from core.plain import limits
from core.plain.errors import Busy
from core.plain.phrases import Phrase

logger = logging.getLogger("ludotheque.requests")

# The front finds under this key of the WSGI environment the spool that a view has filled, and need not copy it.
SPOOL = "ludotheque.spool"
_CHUNK_BYTES = 32 * 1024

_lock = threading.RLock()  # The collector may close a spool in a thread that holds this.
_bytes_on_disk = 0


class Spool:
    """The bytes of one answer, which move from memory to a nameless file once they are many. Close it after use."""

    def __init__(self) -> None:
        self._file: IO[bytes] = io.BytesIO()
        self.size = self._counted = 0

    @property
    def is_on_disk(self) -> bool:
        return not isinstance(self._file, io.BytesIO)

    def write(self, data: bytes) -> None:
        """Add to the answer, or raise a refusal if there is no room."""
        self.size += len(data)
        if self.size <= limits.ANSWER_MEMORY_BYTES:
            self._file.write(data)
            return
        # Only the other answers count, so that one of any size can be sent.
        if _bytes_on_disk - self._counted > limits.ANSWER_DISK_BYTES:
            raise _build_refusal()
        self._count(self.size)
        try:
            if isinstance(memory := self._file, io.BytesIO):
                self._file = tempfile.TemporaryFile(prefix="ludotheque-")  # noqa: SIM115
                self._file.write(memory.getvalue())
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            logger.warning("A large answer cannot be written to a temporary file (%s). Set TMPDIR.", error.strerror)
            raise _build_refusal() from error

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(0)
        return iter(lambda: self._file.read(_CHUNK_BYTES), b"")

    def hand_over(self) -> "Spool":
        """Return a spool that has these bytes, and that outlives the closing of this one."""
        heir = Spool()
        heir.__dict__, self.__dict__ = self.__dict__, heir.__dict__
        return heir

    def close(self) -> None:
        self._count(0)
        with suppress(OSError):  # On a full disk, closing tries the failed write again.
            self._file.close()

    def __del__(self) -> None:
        """A middleware that fails drops the answer unclosed, and its bytes must not count for ever."""
        self.close()

    def _count(self, size: int) -> None:
        global _bytes_on_disk
        with _lock:
            _bytes_on_disk += size - self._counted
        self._counted = size


def _build_refusal() -> Busy:
    return Busy("BUSY", Phrase("The server has no room for another large answer. Try again in a moment."))
