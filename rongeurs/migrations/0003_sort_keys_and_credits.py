"""A key to sort each character's name by, and the names of each released movie's cast."""

from collections import defaultdict
from typing import Any

from django.db import migrations, models

from core.plain.folding import make_sort_key


def fill_sort_keys(apps: Any, schema_editor: Any) -> None:
    names = apps.get_model("rongeurs", "Character").objects.values_list("id", "name")
    rows = [(make_sort_key(name).encode(), key) for key, name in names]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE rongeurs_character SET sort_key = %s WHERE id = %s", rows)


def fill_credits(apps: Any, schema_editor: Any) -> None:
    """Recover each cast from the salaries that its movie paid when filming ended."""
    salaries = apps.get_model("rongeurs", "TurnEvent").objects.filter(kind="earned", reason="salary")
    casts = defaultdict(list)
    for world, title, name in salaries.order_by("id").values_list("report__world", "other", "name"):
        casts[world, title].append(name)
    movies = apps.get_model("rongeurs", "Movie").objects
    for (world, title), names in casts.items():
        movies.filter(world=world, title=title).update(credits=names)


class Migration(migrations.Migration):
    dependencies = [("rongeurs", "0002_default_world")]
    operations = [
        migrations.AddField("character", "sort_key", models.BinaryField(default=b"")),
        migrations.AddField("movie", "credits", models.JSONField(default=list, verbose_name="credits")),
        migrations.RunPython(fill_sort_keys, migrations.RunPython.noop),
        migrations.RunPython(fill_credits, migrations.RunPython.noop),
    ]
