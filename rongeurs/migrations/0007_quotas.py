from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rongeurs", "0006_deleted_worlds"),
    ]

    operations = [
        migrations.AddField(
            model_name="world",
            name="event_count",
            field=models.PositiveBigIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
