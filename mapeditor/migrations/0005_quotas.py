from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0004_maps"),
        ("mapeditor", "0004_reclaim_space"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="map",
            name="stored_bytes",
            field=models.PositiveBigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddIndex(
            model_name="map",
            index=models.Index(fields=["owner", "deleted", "stored_bytes"], name="mapeditor_weight_by_owner"),
        ),
    ]
