import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rongeurs", "0003_sort_keys_and_credits"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="world",
            name="empty_turns",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="world",
            name="every_seconds",
            field=models.PositiveIntegerField(blank=True, null=True, verbose_name="seconds between turns"),
        ),
        migrations.AddField(
            model_name="world",
            name="modified",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="modified"),
        ),
        migrations.AddField(
            model_name="world",
            name="next_turn_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="next timed turn"),
        ),
        migrations.AddField(
            model_name="world",
            name="version",
            field=models.PositiveIntegerField(default=1, verbose_name="version"),
        ),
        migrations.AddIndex(
            model_name="world",
            index=models.Index(
                condition=models.Q(("next_turn_at__isnull", False)), fields=["next_turn_at"], name="rongeurs_turn_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="world",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("every_seconds__isnull", True), ("next_turn_at__isnull", True)),
                    models.Q(
                        ("every_seconds__gte", 1), ("every_seconds__isnull", False), ("next_turn_at__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="rongeurs_timer_has_due_time",
            ),
        ),
    ]
