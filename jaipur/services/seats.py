"""Who sits where in a private game: invitations, links to a seat, and rematches."""

from typing import NamedTuple

from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.plain.errors import Conflict, Forbidden, Refusal
from core.plain.phrases import Phrase
from jaipur import seat_tokens
from jaipur.bots import Level
from jaipur.models import INVITED_SEAT, Game
from jaipur.services import games


class Seated(NamedTuple):
    game: Game
    seat: int
    token: str
    """Empty in an open game."""


def host(*, caller: Caller, name: str, opponent: Level | None, rounds: int) -> Seated:
    """A private game against a bot or, without one, against whoever accepts the invitation."""
    game, seat = games.dealt(rounds, name=name, owner_id=caller.account_id, private=True), 1 - INVITED_SEAT
    token = game.set_token(seat, seat_tokens.fresh())
    if opponent:
        game.bot_level, game.bot_seat = opponent, INVITED_SEAT
    else:
        game.invitation_hash = seat_tokens.digest(seat_tokens.invitation(token))
    games.begin(game)
    return Seated(game, seat, token)


def join(*, game_id: int, token: str) -> Seated:
    """Follow a link. An invitation is used up, and gives a token that its sender has never seen."""
    with write_transaction():
        for game in Game.objects.select_for_update().filter(pk=game_id):
            if game.is_invitation(token):
                token = game.set_token(INVITED_SEAT, seat_tokens.fresh())
                game.save_seats()
            if (seat := game.seat_of(token)) is not None:
                return Seated(game, seat, token)
    raise Forbidden(
        "LINK_NOT_VALID",
        Phrase("This link opens no seat: it was cut short, already used or replaced, or its game was deleted."),
    )


def reissue(*, game_id: int, seat: int) -> Seated:
    """For staff: a new token for a seat. The old one stops working."""
    with write_transaction():
        game = Game.objects.locked(game_id)
        if not game.private:
            raise Refusal("NOT_PRIVATE", Phrase("Game {id} is open: its seats need no link.", id=game_id))
        game.require_person(seat)
        token = game.set_token(seat, seat_tokens.fresh())
        game.save_seats()
    return Seated(game, seat, token)


def rematch(*, game_id: int, seat: int, token: str) -> Seated:
    """Offer a rematch, accept it or return to it. The players swap seats, so that the other one begins."""
    with write_transaction():
        old = Game.objects.locked(game_id)
        old.require_seat(seat, token)
        if not old.finished:
            raise Conflict("GAME_NOT_OVER", Phrase("A rematch waits until this game is over."))
        game, seat = Game.objects.select_for_update().filter(previous=old).first() or _begin_rematch(old), 1 - seat
        token = seat_tokens.for_rematch(token, game.pk) if game.private else ""
        if game.is_vacant(seat):
            game.set_token(seat, token)
            game.save_seats()
        elif game.private and game.seat_of(token) != seat:
            raise Forbidden("SEAT_TOKEN_REQUIRED", Phrase("Your seat in the rematch now has a link of its own."))
    return Seated(game, seat, token)


def _begin_rematch(old: Game) -> Game:
    game = games.dealt(old.match.rounds, name=old.name, owner_id=old.owner_id, private=old.private, previous=old)
    if old.bot_seat is not None:
        game.bot_level, game.bot_seat = old.bot_level, 1 - old.bot_seat
    games.begin(game)
    old.save_changes()  # so that the other player's next poll shows the offer
    return game
