"""Who sits where in a private game: invitations, links to a seat, and rematches."""

from typing import NamedTuple

from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.plain.errors import Conflict, Forbidden, Refusal
from core.plain.phrases import Phrase
from jaipur import seat_tokens
from jaipur.bots import Level
from jaipur.models import INVITED_SEAT, Game
from jaipur.services import games


class HeldSeat(NamedTuple):
    game: Game
    seat: int
    token: str
    """The token is empty in an open game."""


def host_game(*, caller: Caller, name: str, opponent: Level | None, rounds: int, new_token: str = "") -> HeldSeat:
    """Start a private game against a bot or, without one, against whoever accepts the invitation.

    The host's seat gets `new_token`, or else a random one.
    """
    game, seat = games.build_game(rounds, name=name, owner_id=caller.account_id, private=True), 1 - INVITED_SEAT
    token = game.set_token(seat, new_token or seat_tokens.generate_token())
    if opponent:
        game.bot_level, game.bot_seat = opponent, INVITED_SEAT
    else:
        game.invitation_hash = seat_tokens.hash_token(seat_tokens.derive_invitation(token))
    games.save_new_game(game)
    return HeldSeat(game, seat, token)


def join(*, game_id: int, token: str, new_token: str = "") -> HeldSeat:
    """Follow a link. An invitation is used up, and gives a token that its sender has never seen.

    That token is `new_token`, or else a random one. Following the link again with it leads to the same seat.
    """
    new_token = new_token or seat_tokens.generate_token()
    with write_transaction():
        for game in Game.objects.select_for_update().filter(pk=game_id):
            if game.is_invitation(token):
                game.set_token(INVITED_SEAT, new_token)
                game.save_seats()
            for candidate in (token, new_token):
                if (seat := game.find_seat(candidate)) is not None:
                    return HeldSeat(game, seat, candidate)
    raise Forbidden(
        "LINK_NOT_VALID",
        Phrase("This link opens no seat: it was cut short, already used or replaced, or its game was deleted."),
    )


def reissue_token(*, game_id: int, seat: int) -> HeldSeat:
    """Give a seat a new token, at the request of staff. The old one stops working."""
    with write_transaction():
        game = Game.objects.lock_for_update(game_id)
        if not game.private:
            raise Refusal("NOT_PRIVATE", Phrase("Game {id} is open: its seats need no link.", id=game_id))
        game.require_person(seat)
        token = game.set_token(seat, seat_tokens.generate_token())
        game.save_seats()
    return HeldSeat(game, seat, token)


def join_rematch(*, game_id: int, seat: int, token: str) -> HeldSeat:
    """Offer a rematch, accept it or return to it. The players swap seats, so that the other one begins."""
    with write_transaction():
        previous = Game.objects.lock_for_update(game_id)
        previous.require_seat(seat, token)
        if not previous.finished:
            raise Conflict("GAME_NOT_OVER", Phrase("A rematch waits until this game is over."))
        game = Game.objects.select_for_update().filter(previous=previous).first() or _create_rematch(previous)
        seat = 1 - seat
        token = seat_tokens.derive_rematch_token(token, game.pk) if game.private else ""
        if game.is_vacant(seat):
            game.set_token(seat, token)
            game.save_seats()
        elif game.private and game.find_seat(token) != seat:
            raise Forbidden("SEAT_TOKEN_REQUIRED", Phrase("Your seat in the rematch now has a link of its own."))
    return HeldSeat(game, seat, token)


def _create_rematch(previous: Game) -> Game:
    game = games.build_game(
        previous.match.rounds,
        name=previous.name,
        owner_id=previous.owner_id,
        private=previous.private,
        previous=previous,
    )
    if previous.bot_seat is not None:
        game.bot_level, game.bot_seat = previous.bot_level, 1 - previous.bot_seat
    games.save_new_game(game)
    previous.save_changes()  # A new version shows the offer to the other player.
    return game


keep_old_names(__name__, Seated="HeldSeat", host="host_game", reissue="reissue_token", rematch="join_rematch")
