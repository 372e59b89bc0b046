import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("version", models.PositiveIntegerField(default=1, verbose_name="version")),
                ("modified", models.DateTimeField(default=django.utils.timezone.now, verbose_name="modified")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("state", models.JSONField(verbose_name="state")),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "in progress"), ("finished", "finished")],
                        default="playing",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField(default=0, verbose_name="seat to move")),
                ("move_count", models.PositiveIntegerField(default=0, verbose_name="moves played")),
                ("seed", models.BigIntegerField(blank=True, null=True, verbose_name="seed")),
                (
                    "bot_level",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "easy"), ("medium", "medium"), ("hard", "hard")],
                        max_length=6,
                        verbose_name="bot",
                    ),
                ),
                ("bot_seat", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="seat of the bot")),
                ("private", models.BooleanField(default=False, verbose_name="private")),
                ("token_hash_0", models.CharField(blank=True, max_length=64)),
                ("token_hash_1", models.CharField(blank=True, max_length=64)),
                ("invitation_hash", models.CharField(blank=True, max_length=64)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="creator",
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="jaipur.game",
                        verbose_name="rematch of",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("round", models.PositiveIntegerField(verbose_name="round")),
                ("seat", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("take-good", "take a good"),
                            ("take-camels", "take the camels"),
                            ("exchange", "exchange"),
                            ("sell", "sell"),
                            ("resign", "resign"),
                        ],
                        max_length=11,
                        verbose_name="action",
                    ),
                ),
                ("outcome", models.JSONField(verbose_name="what both players saw")),
                ("before", models.JSONField(verbose_name="position before")),
                ("played", models.DateTimeField(default=django.utils.timezone.now, verbose_name="played")),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="jaipur.game",
                        verbose_name="game",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["status", "id"], name="jaipur_by_status"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["playing", "finished"]), ("turn__in", (0, 1))),
                name="jaipur_known_status_and_turn",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot_level", ""), ("bot_seat", None)),
                    models.Q(
                        ("bot_level__in", ["easy", "medium", "hard"]),
                        ("bot_seat__in", (0, 1)),
                        ("bot_seat__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="jaipur_bot_has_level_and_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("private", True), ("seed", None)),
                    models.Q(("invitation_hash", ""), ("private", False), ("token_hash_0", ""), ("token_hash_1", "")),
                    _connector="OR",
                ),
                name="jaipur_private_has_no_seed_and_open_no_token",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="jaipur_one_move_a_number"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.CheckConstraint(condition=models.Q(("seat__in", (0, 1))), name="jaipur_move_has_a_seat"),
        ),
    ]
