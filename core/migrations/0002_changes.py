from typing import Any

from django.db import migrations


def create_table(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("CREATE TABLE core_change (id INTEGER PRIMARY KEY, topics TEXT NOT NULL)")


def drop_table(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("DROP TABLE IF EXISTS core_change")


class Migration(migrations.Migration):
    """SQLite has no notifications, so its processes follow this table."""

    dependencies = [("core", "0001_initial")]

    operations = [migrations.RunPython(create_table, drop_table)]
