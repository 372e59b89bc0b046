"""Starting a game, moving in it, and deleting it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from club.games import Terms
from club.models import Seat
from club.selectors.games import require_seat
from club.selectors.sharing import choose_sharing
from club.services import games
from club.services.clocks import end_game_if_late, require_in_time
from club.services.games import Created as Created
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.deprecation import keep_old_names
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.versions import ANY_VERSION, Versions
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game
from jaipur.services import bots
from jaipur.services.turns import lose_on_time, make_deal_generator, take_turn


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
) -> Created[Game]:
    if private and seed is not None:
        raise Refusal("INVALID_OPTION", Phrase("A private game takes no “seed”, which would give its cards away."))
    game = build_game(rounds, seed, name=name, owner_id=caller.account_id, private=private)
    game.terms = Terms(move_seconds, hints)
    if opponent:
        game.bot_level, game.bot_seat = opponent, bot_seat
    game.sharing = choose_sharing(caller)
    return games.store_with_tokens(game, lambda seats: save_new_game(game, seats))


def build_game(rounds: int, seed: int | None = None, **fields: Any) -> Game:
    """Return an unsaved game with its first deal."""
    if rounds not in rules.ROUNDS:
        raise Refusal("INVALID_OPTION", Phrase("“rounds” must be 1 or 3."))
    return Game(state=rules.dump_match(rules.new_match(rounds, make_deal_generator(seed, 1))), seed=seed, **fields)


def save_new_game(game: Game, seats: Sequence[Seat] = ()) -> None:
    games.store_game(game, (seats or game.build_seats()) if game.private else ())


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
    with end_game_if_late(Game, game_id, lose_on_time), write_transaction():
        game = Game.objects.lock_for_update(game_id)
        require_seat(game, seat, token, caller)
        require_in_time(game, received)
        game.require_version(expected)
        if action != rules.Action.RESIGN:
            rules.require_turn(game.match.position, seat)
        take_turn(game, seat, rules.read_move(action, body))
        bots.schedule_bot_move(game)
    return game


def delete(*, caller: Caller, game_id: int, token: str | None, expected: Versions = ANY_VERSION) -> None:
    """Delete a game. The admin, which needs no seat, passes None as `token`."""
    games.delete_game(Game, caller=caller, game_id=game_id, token=token, expected=expected)


def prune(*, before: datetime, dry_run: bool) -> int:
    return games.prune(Game, before=before, dry_run=dry_run)


keep_old_names(__name__, dealt="build_game", begin="save_new_game")
