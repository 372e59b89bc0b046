import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
        ("mapeditor", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="map",
            name="restricted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="restricted"),
        ),
        migrations.AddField(
            model_name="map",
            name="team",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="club.team",
                verbose_name="team",
            ),
        ),
    ]
