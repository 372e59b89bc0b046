"""The game that the exam's client opens first, one guess from its end."""

from typing import Any

from django.db import migrations


def add_test_game(apps: Any, schema_editor: Any) -> None:
    rows = [
        *[[["red", "blue", "purple", "purple"], 1, 1]] * 7,
        [["red", "green", "yellow", "blue"], 2, 2],
        [["red", "green", "blue", "purple"], 3, 0],
    ]
    apps.get_model("mastermind", "Game").objects.create(
        name="test",
        pegs=4,
        colors=6,
        duplicates=True,
        max_guesses=10,
        code=["red", "green", "blue", "yellow"],
        rows=rows,
        guess_count=len(rows),
        status="playing",
    )


class Migration(migrations.Migration):
    dependencies = [("mastermind", "0001_initial")]
    operations = [migrations.RunPython(add_test_game, migrations.RunPython.noop)]
