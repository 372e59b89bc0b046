import select
import time
from functools import cached_property
from typing import Any

from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper, OperationalError
from psycopg.errors import InsufficientPrivilege, ReadOnlySqlTransaction

from core.plain import limits

# A network can drop a connection in silence, so a real query checks it this often.
_TRUSTED_SECONDS = 5


class _ErrorWrapper(DatabaseErrorWrapper):
    """A database that refuses writes is unavailable, as SQLite reports it. Django would take it for a bug of ours."""

    wrapper: base.DatabaseWrapper

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if isinstance(error, ReadOnlySqlTransaction | InsufficientPrivilege):
            # This session may stay read-only for good, whereas a new one may reach a new primary.
            self.wrapper.close_at = 0
            raise OperationalError(*error.args) from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    _trusted_until = 0.0

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _ErrorWrapper(self)

    def init_connection_state(self) -> None:
        """Set the lock timeout, unless the address has one. PgBouncer would refuse it as a startup parameter."""
        super().init_connection_state()
        if "lock_timeout" not in self.settings_dict["OPTIONS"].get("options", ""):
            with self.wrap_database_errors:
                self.connection.execute(f"SET lock_timeout = '{limits.LOCK_SECONDS}s'")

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
