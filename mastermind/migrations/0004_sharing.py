import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
        ("mastermind", "0003_last_hint"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="restricted",
            field=models.BooleanField(db_default=False, default=False, verbose_name="restricted"),
        ),
        migrations.AddField(
            model_name="game",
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
        migrations.AddField(
            model_name="game",
            name="title",
            field=models.CharField(blank=True, db_default="", default="", max_length=100, verbose_name="title"),
        ),
    ]
