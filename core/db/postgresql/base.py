import select
import time

from django.db.backends.postgresql import base

# A network can drop a connection in silence, so a real query checks it this often.
_TRUSTED_SECONDS = 5


class DatabaseWrapper(base.DatabaseWrapper):
    _trusted_until = 0.0

    def is_usable(self) -> bool:
        """A server that ends a connection says so, and so one that has nothing to read is still open."""
        now = time.monotonic()
        if now < self._trusted_until and not self.errors_occurred and self._is_silent():
            return True
        self._trusted_until = now + _TRUSTED_SECONDS
        return super().is_usable()

    def _is_silent(self) -> bool:
        # `select.select` cannot take the high numbers that a worker's thousands of sockets lead to.
        if self.connection is None or self.connection.closed or not hasattr(select, "poll"):
            return False
        poll = select.poll()
        poll.register(self.connection.fileno(), select.POLLIN)
        return not poll.poll(0)
