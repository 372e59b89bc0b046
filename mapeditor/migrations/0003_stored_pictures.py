import hashlib
from typing import Any

from django.db import migrations, models


def move_pictures_out(apps: Any, schema_editor: Any) -> None:
    """Each picture may hold megabytes, so they are read one at a time."""
    texts = apps.get_model("core.StoredText").objects
    for name in ("Map", "Revision"):
        drawings = apps.get_model("mapeditor", name).objects
        for key in list(drawings.exclude(picture="").values_list("pk", flat=True)):
            picture = drawings.values_list("picture", flat=True).get(pk=key)
            digest = hashlib.sha256(picture.encode()).hexdigest()
            if not texts.filter(digest=digest).exists():
                texts.create(digest=digest, text=picture)
            drawings.filter(pk=key).update(picture=digest)
        if schema_editor.connection.vendor == "postgresql":
            # An index would also take the rows' old versions, which are too large for it. Rewriting drops them.
            table = drawings.model._meta.db_table
            schema_editor.execute(f"ALTER TABLE {table} ALTER picture TYPE text USING picture || ''")


def move_pictures_back(apps: Any, schema_editor: Any) -> None:
    text = apps.get_model("core.StoredText").objects.filter(digest=models.OuterRef("picture")).values("text")
    for name in ("Map", "Revision"):
        apps.get_model("mapeditor", name).objects.exclude(picture="").update(picture=models.Subquery(text))


class Migration(migrations.Migration):
    dependencies = [("core", "0003_stored_texts"), ("mapeditor", "0002_sharing")]

    operations = [
        migrations.RunPython(move_pictures_out, move_pictures_back),
        migrations.AddField(model_name="map", name="deleted", field=models.DateTimeField(editable=False, null=True)),
        migrations.AddIndex(model_name="map", index=models.Index(fields=["picture"], name="mapeditor_map_by_picture")),
        migrations.AddIndex(
            model_name="map",
            index=models.Index(
                fields=["deleted"], condition=models.Q(deleted__isnull=False), name="mapeditor_deleted_maps"
            ),
        ),
        migrations.AddIndex(
            model_name="revision", index=models.Index(fields=["picture"], name="mapeditor_revision_by_picture")
        ),
    ]
