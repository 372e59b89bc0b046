"""Starting a game, moving in it, and deleting it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from club.games import Terms
from club.models import Seat
from club.selectors.clocks import is_late
from club.selectors.sharing import choose_sharing
from club.services import tables
from club.services.clocks import TimeIsUp, require_in_time
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.versions import ANY_VERSION, Versions
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import SLUG, Game, Status
from jaipur.selectors.games import require_either_seat, require_seat
from jaipur.services import bots
from jaipur.services.turns import lose_on_time, make_deal_generator, take_turn

_PRUNE_BATCH_SIZE = 200


class Created(NamedTuple):
    game: Game
    tokens: list[str | None]
    """Each private seat that a person takes has a token. Only their hashes are stored."""


def create(
    *,
    caller: Caller,
    name: str,
    opponent: Level | None = None,
    bot_seat: int = 1,
    private: bool = False,
    rounds: int = 1,
    seed: int | None = None,
    move_seconds: int | None = None,
    hints: bool = True,
) -> Created:
    if private and seed is not None:
        raise Refusal("INVALID_OPTION", Phrase("A private game takes no “seed”, which would give its cards away."))
    game = build_game(rounds, seed, name=name, owner_id=caller.account_id, private=private)
    game.terms = Terms(move_seconds, hints)
    if opponent:
        game.bot_level, game.bot_seat = opponent, bot_seat
    game.sharing = choose_sharing(caller)
    if not private:
        save_new_game(game)
        return Created(game, [None for _ in rules.SEATS])
    seats, tokens = tables.build_seats_with_tokens(game.bots, caller.account_id)
    save_new_game(game, seats)
    return Created(game, tokens)


def build_game(rounds: int, seed: int | None = None, **fields: Any) -> Game:
    """Return an unsaved game with its first deal."""
    if rounds not in rules.ROUNDS:
        raise Refusal("INVALID_OPTION", Phrase("“rounds” must be 1 or 3."))
    return Game(state=rules.dump_match(rules.new_match(rounds, make_deal_generator(seed, 1))), seed=seed, **fields)


def save_new_game(game: Game, seats: Sequence[Seat] = ()) -> None:
    with write_transaction():
        game.reset_clock(runs=not game.private and game.clock_runs)
        game.save(force_insert=True)
        if game.private:
            seats = seats or game.build_seats()
            table = tables.open_table(game=SLUG, game_id=game.pk, name=game.name, seats=seats, turn=game.turn)
            game.refresh_from_db()
            game.table = table
        bots.schedule_bot_move(game)


def play(
    *,
    game_id: int,
    seat: int,
    token: str = "",
    action: rules.Action,
    body: Mapping[str, object],
    expected: Versions = ANY_VERSION,
    caller: Caller = OPERATOR,
    received: datetime | None = None,
) -> Game:
    """The clock is read when the move was `received`, so that waiting for the database costs a player nothing."""
    received = received or timezone.now()
    with end_game_if_late(game_id), write_transaction():
        game = Game.objects.lock_for_update(game_id)
        require_seat(game, seat, token, caller)
        require_in_time(game, received)
        game.require_version(expected)
        if action != rules.Action.RESIGN:
            rules.require_turn(game.match.position, seat)
        take_turn(game, seat, rules.read_move(action, body))
        bots.schedule_bot_move(game)
    return game


@contextmanager
def end_game_if_late(game_id: int) -> Iterator[None]:
    """Store the loss that a late move has found. This goes around the transaction that its refusal rolls back."""
    try:
        yield
    except TimeIsUp as refusal:
        with write_transaction():
            game = Game.objects.lock_for_update(game_id)
            if is_late(game, refusal.received):
                lose_on_time(game)
        raise


def delete(*, caller: Caller, game_id: int, token: str | None) -> None:
    """Delete a game. The admin, which needs no seat, passes None as `token`."""
    with write_transaction():
        game = Game.objects.lock_for_update(game_id)
        if token is not None:
            require_either_seat(game, token, caller)
            game.require_unrated()
        game.require_manager(caller)
        game.delete()


def delete_table(instance: Game, **details: object) -> None:
    """Receive the signal of a game's deletion, which a queryset's `delete` sends too."""
    if instance.table_id is not None:
        tables.delete_table(game=SLUG, game_id=instance.pk)


def prune(*, before: datetime, dry_run: bool) -> int:
    """Delete old finished games in short transactions, so that games in progress never wait long."""
    old = Game.objects.filter(status=Status.FINISHED, modified__lt=before)
    if dry_run:
        return old.count()
    count = 0
    while True:
        with write_transaction():
            ids = list(old.select_for_update().order_by("id").values_list("id", flat=True)[:_PRUNE_BATCH_SIZE])
            Game.objects.filter(id__in=ids).delete()
        count += len(ids)
        if len(ids) < _PRUNE_BATCH_SIZE:
            return count


keep_old_names(__name__, dealt="build_game", begin="save_new_game")
