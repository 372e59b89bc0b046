import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
        ("rongeurs", "0004_timers_and_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="turnreport",
            name="played_by",
            field=models.CharField(blank=True, db_default="", default="", max_length=150, verbose_name="played by"),
        ),
        migrations.AddField(
            model_name="turnreport",
            name="played_via",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="world",
            name="restricted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="restricted"),
        ),
        migrations.AddField(
            model_name="world",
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
