"""Who sits where. The club keeps a private game's seats; these functions give its answers as Jaipur's games."""

from collections.abc import Sequence
from typing import NamedTuple

from club.games import CASUAL, Terms
from club.models import seat_tokens
from club.services import games as club_games
from club.services import seats, tables
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from jaipur.bots import Level
from jaipur.models import INVITED_SEAT, SLUG, Game
from jaipur.selectors.games import get_game
from jaipur.services import games


class HeldSeat(NamedTuple):
    game: Game
    seat: int
    token: str
    """The token is empty in an open game, and for a seat that is opened by its account."""


def host_game(
    *, caller: Caller, name: str, opponent: Level | None, rounds: int, new_token: str = "", terms: Terms = CASUAL
) -> HeldSeat:
    """Start a private game against a bot or, without one, against whoever accepts the invitation.

    The host's seat gets `new_token`, or else a random one.
    """
    game = games.build_game(rounds, name=name, owner_id=caller.account_id, private=True)
    game.terms = terms
    token = new_token or seat_tokens.generate_token()
    if opponent:
        game.bot_level, game.bot_seat = opponent, INVITED_SEAT
    games.save_new_game(game, tables.build_seats_with_host(game.bots, caller.account_id, token))
    return HeldSeat(game, 1 - INVITED_SEAT, token)


def join(*, game_id: int, token: str, new_token: str = "") -> HeldSeat:
    """Follow an invitation or a seat's link."""
    _, seat, token = seats.follow_link(game=SLUG, game_id=game_id, token=token, new_token=new_token)
    if seat is None:
        raise seats.build_dead_link()
    return HeldSeat(get_game(game_id), seat, token)


def reissue_token(*, game_id: int, seat: int) -> HeldSeat:
    """Give a seat a new token, at the request of staff. The old one stops working."""
    with write_transaction():
        game = Game.objects.lock_for_update(game_id)
        if game.private and game.table_id is None:  # A program has stored this game through the model alone.
            tables.open_table(game=SLUG, game_id=game_id, name=game.name, seats=game.build_seats(), turn=game.turn)
        token = club_games.reissue_token(Game, game_id=game_id, seat=seat)
    return HeldSeat(get_game(game_id), seat, token)


def join_rematch(*, game_id: int, seat: int, token: str, caller: Caller = OPERATOR) -> HeldSeat:
    """Offer a rematch, accept it or return to it. The players swap seats, so that the other one begins."""
    place = club_games.join_rematch(Game, game_id=game_id, seat=seat, token=token, caller=caller)
    return HeldSeat(get_game(place.game_id), 1 - seat, place.token)


def start_game(*, name: str, bots: Sequence[str], like: int | None, terms: Terms = CASUAL) -> Game:
    """Store a game whose table, if it is private, the club opens next. The caller has locked the game `like`."""
    previous = None if like is None else get_game(like)
    game = games.build_game(previous.match.rounds if previous else 1, name=name, private=True)
    game.terms = terms
    if previous:
        club_games.make_rematch_of(previous, game)
    for seat, level in enumerate(bots):
        if level and game.bot_level:
            game.other_bot_level = level
        elif level:
            game.bot_level, game.bot_seat = level, seat
    club_games.store_game(game)
    return game


keep_old_names(__name__, Seated="HeldSeat", host="host_game", reissue="reissue_token", rematch="join_rematch")
