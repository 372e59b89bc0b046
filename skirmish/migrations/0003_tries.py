from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("skirmish", "0002_playtests"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_try",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
