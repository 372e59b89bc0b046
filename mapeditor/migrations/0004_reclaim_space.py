from contextlib import suppress
from typing import Any

from django.db import OperationalError, migrations


def reclaim_space(apps: Any, schema_editor: Any) -> None:
    """Give the disk back what the copies of pictures took, if that is most of a SQLite file."""
    if schema_editor.connection.vendor != "sqlite":
        return
    with schema_editor.connection.cursor() as cursor:
        free, pages = (cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("freelist_count", "page_count"))
        if free > pages / 2:
            with suppress(OperationalError):  # Without room for the copy, the file keeps its size and fills up again.
                cursor.execute("VACUUM")
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("mapeditor", "0003_stored_pictures")]

    operations = [migrations.RunPython(reclaim_space, migrations.RunPython.noop)]
