"""Starting a game between players who have agreed to it, by a challenge or in a tournament."""

from collections.abc import Sequence

from club.games import MapCopy, Terms, get_table_game
from club.models import Player, Score, Seat, Table, seat_tokens
from club.services.tables import open_table
from core.plain.values import NAME_LENGTH


def start_match(*, game: str, players: Sequence[Player], terms: Terms, map_copy: MapCopy | None = None) -> Table:
    """Seat the players in this order. Nobody is told a seat's token, so only its account opens it."""
    seats = [Seat(number=number, bot=player.bot) for number, player in enumerate(players)]
    for seat, player in zip(seats, players, strict=True):
        if not player.bot:
            seat.give_to(seat_tokens.generate_token(), player.account_id)
    config = get_table_game(game)
    names = [config.name_bot(player.bot) if player.bot else player.name for player in players]
    name = " – ".join(each[: NAME_LENGTH // len(players) - 3] for each in names)
    game_id, turn = config.start_game(
        name=name, bots=[each.bot for each in seats], like=None, terms=terms, map_copy=map_copy
    )
    table = open_table(game=game, game_id=game_id, name=name, seats=seats, turn=turn)
    if terms.rated:
        Score.objects.bulk_create(
            Score(player=player, game=game, game_id=game_id, seat=seat, table=table)
            for seat, player in enumerate(players)
        )
    return table
