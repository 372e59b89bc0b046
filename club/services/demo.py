"""Tournaments to look at on a new server."""

from club.games import get_table_game
from club.models import Tournament
from club.services.tournaments import create_tournament, start_tournament
from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction

_OF_BOTS, _FOR_ANYONE = "The bots’ cup", "The newcomers’ cup"


def add_tournaments(game: str) -> int:
    """Add those that are missing, and count them. The server plays the bots' one, which fills the ladder."""
    levels = get_table_game(game).bot_levels
    stored = Tournament.objects.filter(game=game, owner=None)
    missing = [name for name in (_OF_BOTS, _FOR_ANYONE) if not stored.filter(name=name).exists()]
    with write_transaction():
        if _FOR_ANYONE in missing:
            create_tournament(caller=OPERATOR, name=_FOR_ANYONE, game=game, bots=levels[:1])
        if _OF_BOTS in missing:
            tournament = create_tournament(caller=OPERATOR, name=_OF_BOTS, game=game, bots=levels)
            start_tournament(caller=OPERATOR, tournament_id=tournament.pk)
    return len(missing)
