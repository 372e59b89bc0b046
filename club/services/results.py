"""What the end of a game, or its deletion, does to ladders and tournaments.

Every transaction takes its locks in this order, so that none can deadlock: the game, its tournament, the players.
Deleting an account cannot, and gives way instead: see `core.accounts.users.delete_accounts`.
"""

from collections.abc import Collection

from django.utils import timezone

from club.models import Pairing, Score, Table, Tournament, TournamentStatus
from club.services import ratings
from core.db.rows import find
from core.work.waking import announce_work


def count_game(table: Table, winners: Collection[int]) -> None:
    first, second = (ratings.get_result(seat, winners) for seat in (0, 1))
    _change_pairing(table, first_result=first, second_result=second)
    ratings.count_result(table, winners)


def forget_game(table: Table) -> None:
    """A finished game keeps its results. One that staff delete before its end is not counted, and is played anew."""
    if not table.finished:
        _change_pairing(table, game_id=None, table=None)
        Score.objects.filter(table=table).delete()


def _change_pairing(table: Table, /, **fields: object) -> None:
    pairing = find(Pairing, "table", table.pk)
    tournament = find(Tournament, "id", pairing.tournament_id, lock=True) if pairing else None
    if not tournament:
        return
    Pairing.objects.filter(table=table).update(**fields)
    if tournament.pairings.filter(first_result="").exists():
        tournament.due = tournament.due or timezone.now()
        announce_work()
    else:
        tournament.status = TournamentStatus.FINISHED
    tournament.save_changes("due", "status")
