"""The world that the contract routes address."""

from typing import Any

from django.db import migrations


def add_default_world(apps: Any, schema_editor: Any) -> None:
    apps.get_model("rongeurs", "World").objects.get_or_create(
        slug="default", defaults={"ruleset": "classic", "seed": 0}
    )


class Migration(migrations.Migration):
    dependencies = [("rongeurs", "0001_initial")]
    operations = [migrations.RunPython(add_default_world, migrations.RunPython.noop)]
