"""The world that the contract routes address, and room in the tables that every turn rewrites."""

from typing import Any

from django.db import migrations


def leave_room(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL updates a row without touching any index only if the new version fits in the same page."""
    if schema_editor.connection.vendor == "postgresql":
        for table in ("rongeurs_character", "rongeurs_hamstagramaccount"):
            schema_editor.execute(f"ALTER TABLE {table} SET (fillfactor = 45)")


def add_default_world(apps: Any, schema_editor: Any) -> None:
    worlds = apps.get_model("rongeurs", "World").objects
    worlds.get_or_create(slug="default", defaults={"ruleset": "classic", "seed": 0})


class Migration(migrations.Migration):
    dependencies = [("rongeurs", "0001_initial")]
    operations = [
        migrations.RunPython(leave_room, migrations.RunPython.noop),
        migrations.RunPython(add_default_world, migrations.RunPython.noop),
    ]
