"""The life of a game with seats, apart from its moves: storing it, its rematch, a new link, and its deletion."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from itertools import accumulate
from typing import Any, Generic, NamedTuple

from django.db.models import QuerySet

from club import quotas
from club.games import get_table_game
from club.models import Seat
from club.models.games import AnyGame, Status, TableGame, fetch_game
from club.selectors.games import list_rematches, require_either_seat, require_seat
from club.services import erasing, seats, tables
from club.services.bots import schedule_bot_move
from club.services.seats import Place
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.plain.errors import Conflict, Refusal
from core.plain.phrases import Phrase
from core.plain.versions import ANY_VERSION, Versions
from core.work.waking import resume_work

_PRUNE_BATCH_SIZE = 200
_PRUNE_BATCH_MOVES = 10_000


class Created(NamedTuple, Generic[AnyGame]):
    game: AnyGame
    tokens: list[str | None]
    """Each private seat that a person takes has a token. Only their hashes are stored."""


def store_with_tokens(game: AnyGame, store: Callable[[Sequence[Seat]], None]) -> Created[AnyGame]:
    """Call `store` with a new game's seats, whose tokens are all for its creator to hand out. An open game has none."""
    if not game.private:
        store(())
        return Created(game, [None for _ in game.bots])
    table_seats, tokens = tables.build_seats_with_tokens(game.bots, game.owner_id)
    store(table_seats)
    return Created(game, tokens)


def store_game(game: TableGame, table_seats: Sequence[Seat] = ()) -> None:
    """Store a new game and, if it is given seats, open its table."""
    with write_transaction():
        quotas.GAMES.require_room(game)
        game.reset_clock(runs=game.clock_runs)
        game.save(force_insert=True)
        if table_seats:
            tables.open_table(game=game.slug, game_id=game.pk, name=game.name, seats=table_seats, turn=game.turn)
            game.refresh_from_db()
        schedule_bot_move(game)


def tell_table(game: TableGame, winners: Collection[int]) -> None:
    """Pass on whose turn it is after a move or, once the game is over, who has won. With no winner, it is a draw."""
    if game.private and game.finished:
        tables.record_result(game=game.slug, game_id=game.pk, winners=winners)
    elif game.private:
        tables.record_turn(game=game.slug, game_id=game.pk, turn=game.turn)


def join_rematch(model: type[TableGame], *, game_id: int, seat: int, token: str, caller: Caller) -> Place:
    """Offer a rematch, accept it or return to it, in a private game or an open one. Everyone moves up one seat."""
    with write_transaction():
        previous = fetch_game(model, game_id, lock=True)
        require_seat(previous, seat, token, caller)
        if previous.private:
            account_id = caller.account_id
            return seats.join_rematch(game=model.slug, game_id=game_id, number=seat, token=token, account_id=account_id)
        if not previous.finished:
            raise Conflict("GAME_NOT_OVER", Phrase("A rematch waits until this game is over."))
        if rematch := list_rematches(previous).first():
            rematch_id = rematch.pk
        else:
            bots = previous.bots[1:] + previous.bots[:1]
            rematch_id = get_table_game(model.slug).start_game(name=previous.name, bots=bots, like=game_id).game_id
    return Place(rematch_id, (seat - 1) % len(previous.bots), "")


def make_rematch_of(previous: TableGame, game: TableGame) -> None:
    """Give an unsaved game the owner and the terms of the one that it follows, which the caller has locked."""
    game.previous, game.private = previous, previous.private
    game.owner_id, game.sharing = previous.owner_id, previous.sharing
    game.terms = previous.terms._replace(rated=False)  # Only a challenge or a tournament has everyone's agreement.
    # An earlier rematch has ended before all its players had come.
    list_rematches(previous).update(previous=None)
    previous.save_changes()  # A new version shows the offer to the other players.


def reissue_token(model: type[TableGame], *, game_id: int, seat: int) -> str:
    """Give a seat a new token, at the request of staff. The old one stops working."""
    with write_transaction():
        game = fetch_game(model, game_id, lock=True)
        if not game.private:
            raise Refusal("NOT_PRIVATE", Phrase("Game {id} is open: its seats need no link.", id=game_id))
        if seat not in game.seat_numbers:
            raise Refusal("INVALID_PLAYER", Phrase("Game {id} has no seat {seat}.", id=game_id, seat=seat))
        game.require_person(seat)
        game.require_unrated()
        return seats.reissue_token(game=model.slug, game_id=game_id, number=seat)


def delete_game(
    model: type[TableGame], *, caller: Caller, game_id: int, token: str | None, expected: Versions = ANY_VERSION
) -> None:
    """The admin, which needs no seat, passes None as `token`. Nor does the creator of a game of bots alone need one."""
    with write_transaction():
        game = fetch_game(model, game_id, lock=True)
        if token is not None:
            if not (all(game.bots) and caller.account_id is not None and caller.account_id == game.owner_id):
                require_either_seat(game, token, caller)
            game.require_unrated()
        game.require_manager(caller)
        game.require_version(expected)
        game.delete()
        if erasing.is_long(game):
            resume_work()


def delete_table(instance: TableGame, **details: object) -> None:
    """Receive the signal of a game's deletion, which a queryset's `delete` sends too."""
    if instance.private:
        tables.delete_table(game=instance.slug, game_id=instance.pk)


def prune(model: type[TableGame], *, before: datetime, dry_run: bool) -> int:
    old: QuerySet[Any] = model._default_manager.filter(status=Status.FINISHED, modified__lt=before)
    return old.count() if dry_run else delete_games(old)


def delete_games(games: QuerySet[Any]) -> int:
    """Delete these games in short transactions, so that the others never wait long, and count them."""
    count = 0
    while deleted := delete_batch(games, _PRUNE_BATCH_SIZE):
        count += deleted
    return count


def delete_batch(games: QuerySet[Any], most: int) -> int:
    """Delete the oldest of these games, or fewer than `most` if they are long, and count them."""
    with write_transaction():
        oldest = games.select_for_update().order_by("id").values_list("id", "move_count")[:most]
        moves_before = accumulate((moves for _, moves in oldest), initial=0)
        ids = [key for (key, _), moves in zip(oldest, moves_before, strict=False) if moves < _PRUNE_BATCH_MOVES]
        games.model._default_manager.filter(pk__in=ids).delete()
    return len(ids)
