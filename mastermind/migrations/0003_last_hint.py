"""Remember the position of the last hint, so that the board page counts it once."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mastermind", "0002_test_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="guess_count_at_last_hint",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
    ]
