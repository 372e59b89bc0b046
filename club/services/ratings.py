"""Counting a rated game, in the transaction that ends it."""

from collections.abc import Collection

from django.utils import timezone

from club.models import Player, Result, Score, Table
from club.rules.ratings import rate
from club.selectors.ratings import get_ladder_topic
from core.db.rows import update
from core.live.changes import announce


def enrol_player(game: str, *, account_id: int | None = None, bot: str = "") -> Player:
    """Return the player that an account or a built-in bot is in this game, and store it if it is new."""
    return Player.objects.get_or_create(game=game, account_id=account_id, bot=bot)[0]


def count_result(table: Table, winners: Collection[int]) -> None:
    """Move the players' ratings, unless the game is not rated or has been counted. The caller holds its lock."""
    scores = list(Score.objects.filter(table=table, result="").order_by("seat"))
    if not scores:
        return
    # Locks are taken in one order, and of the kind that lets another transaction store a new game of these players.
    locked = Player.objects.filter(pk__in=[each.player_id for each in scores]).select_for_update(no_key=True)
    by_id = {player.pk: player for player in locked.order_by("pk")}
    players = [by_id[score.player_id] for score in scores]
    for score, player, skill in zip(scores, players, rate([each.skill for each in players], winners), strict=True):
        score.result, score.ended = get_result(score.seat, winners), timezone.now()
        score.change = skill.rating - player.rating
        player.rating, player.uncertainty = skill
        player.games += 1
        update(score, "result", "change", "ended")
        update(player, "rating", "uncertainty", "games")
    announce(get_ladder_topic(table.game))


def get_result(seat: int, winners: Collection[int]) -> Result:
    return Result.WON if seat in winners else Result.LOST if winners else Result.DRAWN
