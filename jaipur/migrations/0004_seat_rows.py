"""Give each private game a table, whose seats keep its tokens, its invitation and its offer of a rematch."""

import secrets
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

from jaipur.rules import load_match

BATCH_SIZE = 2000


def add_tables(apps: Any, schema_editor: Any) -> None:
    game_model, table_model, seat_model = map(apps.get_model, ("jaipur.Game", "club.Table", "club.Seat"))
    # The admin's only change to a game is a new link for a seat, which may have gone to someone else.
    changes = apps.get_model("admin.LogEntry").objects.filter(
        content_type__app_label="jaipur", content_type__model="game", action_flag=2
    )
    reissued = set(changes.values_list("object_id", flat=True))
    private = game_model.objects.filter(private=True)
    rows = private.order_by("id").values(
        *("id", "name", "status", "turn", "modified", "version", "move_count", "owner_id", "bot_level", "bot_seat"),
        *("token_hash_0", "token_hash_1", "invitation_hash", "state"),
        *("previous_id", "previous__token_hash_0", "previous__token_hash_1"),
    )
    last_id = 0
    while games := list(rows.filter(id__gt=last_id)[:BATCH_SIZE]):
        tables = table_model.objects.bulk_create(table_model(**describe_table(game)) for game in games)
        seat_model.objects.bulk_create(
            seat_model(table_id=table.pk, **describe_seat(game, number, str(game["id"]) in reissued))
            for game, table in zip(games, tables, strict=True)
            for number in (0, 1)
        )
        last_id = games[-1]["id"]
    private.update(table=Subquery(table_model.objects.filter(game="jaipur", game_id=OuterRef("pk")).values("pk")))


def remove_tables(apps: Any, schema_editor: Any) -> None:
    apps.get_model("jaipur.Game").objects.update(table=None)
    apps.get_model("club.Table").objects.filter(game="jaipur").delete()


def is_vacant(game: dict[str, Any], number: int) -> bool:
    return number != game["bot_seat"] and not game[f"token_hash_{number}"]


def describe_table(game: dict[str, Any]) -> dict[str, Any]:
    finished = game["status"] == "finished"
    abandoned = finished and (is_vacant(game, 0) or is_vacant(game, 1))
    return {
        "game": "jaipur",
        "game_id": game["id"],
        "name": game["name"],
        "turn": None if finished else game["turn"],
        "modified": game["modified"],
        "previous_game_id": None if abandoned else game["previous_id"],
        "salt": secrets.token_hex(16),
    }


def describe_seat(game: dict[str, Any], number: int, reissued: bool) -> dict[str, Any]:
    seat = {"number": number, "token_hash": game[f"token_hash_{number}"]}
    if game["status"] == "finished":
        winner = find_winner(game["state"])
        seat["result"] = "drawn" if winner is None else "won" if winner == number else "lost"
    elif is_vacant(game, number):
        seat["invitation_hash"] = game["invitation_hash"]
        seat["invitee_hash"] = game[f"previous__token_hash_{1 - number}"] or ""
    if number == game["bot_seat"]:
        seat["bot"] = game["bot_level"]
    elif not reissued and game["bot_seat"] is not None:
        seat |= {"account_id": game["owner_id"], "presumed": game["owner_id"] is not None}
    elif not reissued and was_hosted(game):
        seat |= {"guest": True} if number else {"account_id": game["owner_id"]}
    return seat


def was_hosted(game: dict[str, Any]) -> bool:
    """Tell whether the game certainly began in the lobby, where its creator took seat 0.

    A game in progress gained a version with each move and each seat that was taken later: none if the API made it,
    one for an invitation, and two for a rematch. The versions of a finished game also count its rematches.
    """
    if game["invitation_hash"]:
        return True
    both_came = game["token_hash_0"] and game["token_hash_1"]
    return bool(both_came) and game["status"] == "playing" and game["version"] == game["move_count"] + 2


def find_winner(state: Any) -> int | None:
    # Every release reads the stored matches of the earlier ones, so the rules can be trusted to read this one.
    return load_match(state).winner


class Migration(migrations.Migration):
    dependencies = [("jaipur", "0003_tables"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [migrations.RunPython(add_tables, remove_tables)]
