"""Erasing a deleted game's moves: at once if they are few, or else in steps, between which SQLite's writers go on.

A game's id is never given again, so the moves that wait for their step belong to nothing.
"""

from datetime import datetime
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from club.models.games import DeletedGame, TableGame
from core.db.transactions import write_transaction
from core.live.changes import announce
from core.work.tasks import Job, Task
from core.work.waking import WORK

_MOVES_A_STEP = 2000


def is_long(game: TableGame) -> bool:
    return game.move_count > _MOVES_A_STEP


def erase_moves(instance: TableGame, **details: object) -> None:
    """Receive the signal of a game's deletion, which a queryset's `delete` sends too."""
    if is_long(instance):
        DeletedGame.objects.create(game=instance.slug, game_id=instance.pk)
        announce(WORK)  # `announce_work` would start the bots and the timers inside `prune`.
    else:
        _list_moves(instance.slug, instance.pk).delete()


def finish_erasing() -> None:
    """Take every step that is left, as a command must, since no `work` may be running."""
    while due := _list_deleted_games().first():
        _erase_some(Job(*due))


def _list_deleted_games() -> QuerySet[Any, tuple[int, datetime]]:
    return DeletedGame.objects.order_by("id").values_list("id", "deleted")


def _erase_some(job: Job) -> None:
    """Take one step. The job stays due until the last move is gone."""
    with write_transaction():
        for deleted in DeletedGame.objects.select_for_update().filter(pk=job.id):
            moves = _list_moves(deleted.game, deleted.game_id)
            first = moves.order_by("number").values_list("number", flat=True).first()
            if first is None:
                deleted.delete()
            else:
                moves.filter(number__lt=first + _MOVES_A_STEP).delete()


def _list_moves(game: str, game_id: int) -> QuerySet[Any]:
    moves: QuerySet[Any] = apps.get_model(game, "Move")._base_manager.filter(game_id=game_id)
    return moves


ERASING = Task("The erasing of deleted game", _list_deleted_games, _erase_some)
