"""Finding out whether the database can be read and written, without writing and without waiting for a writer."""

import os
from pathlib import Path

from django.db import OperationalError, connection

from core.models import StoredAnswer


def check_database() -> None:
    """Raise the error that a request would meet."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {StoredAnswer._meta.db_table} WHERE false")
        return
    StoredAnswer.objects.exists()
    # Even a statement that changes nothing would queue for SQLite's one lock.
    file = Path(connection.settings_dict["NAME"])
    for path in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        if not os.access(path, os.W_OK) and path.exists():
            raise OperationalError(f"{path} is read-only")
