from typing import Any

from django.db import migrations


def create_table(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(
            "CREATE UNLOGGED TABLE core_allowance "
            "(ends bigint, name text, used bigint NOT NULL, PRIMARY KEY (ends, name))"
        )


def drop_table(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("DROP TABLE IF EXISTS core_allowance")


class Migration(migrations.Migration):
    """The counts behind rate limits. On SQLite they have a file of their own."""

    dependencies = [("core", "0003_stored_texts")]

    operations = [migrations.RunPython(create_table, drop_table)]
