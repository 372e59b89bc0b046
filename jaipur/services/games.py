"""Starting a game, moving in it, and deleting it."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from core.callers import Caller
from core.db.transactions import write_transaction
from core.errors import Refusal
from core.phrases import Phrase
from core.versions import ANY_VERSION, Versions
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game, Status
from jaipur.services import bots
from jaipur.services.turns import dealer, take_turn

TOKEN_BYTES = 18
_PRUNED_AT_ONCE = 200


class Created(NamedTuple):
    game: Game
    tokens: list[str | None]
    """One for each private seat that a person takes. Only their hashes are stored."""


def create(
    *,
    caller: Caller,
    name: str,
    opponent: Level | None = None,
    bot_seat: int = 1,
    private: bool = False,
    rounds: int = 1,
    seed: int | None = None,
) -> Created:
    if rounds not in rules.ROUNDS:
        raise Refusal("INVALID_OPTION", Phrase("“rounds” must be 1 or 3."))
    if private and seed is not None:
        raise Refusal("INVALID_OPTION", Phrase("A private game takes no “seed”, which would give its cards away."))
    game = Game(
        name=name,
        owner_id=caller.account_id,
        state=rules.dump_match(rules.new_match(rounds, dealer(seed, 1))),
        seed=seed,
        bot_level=opponent or "",
        bot_seat=bot_seat if opponent else None,
        private=private,
    )
    tokens = [new_token(game, seat) if private and seat != game.bot_seat else None for seat in rules.SEATS]
    with write_transaction():
        game.save(force_insert=True)
    bots.seat(game)
    return Created(game, tokens)


def new_token(game: Game, seat: int) -> str:
    token = secrets.token_urlsafe(TOKEN_BYTES)
    game.set_token(seat, token)
    return token


def play(
    *,
    game_id: int,
    seat: int,
    token: str = "",
    action: rules.Action,
    body: Mapping[str, object],
    expected: Versions = ANY_VERSION,
) -> Game:
    with write_transaction():
        game = Game.objects.locked(game_id)
        game.require_seat(seat, token)
        game.require_version(expected)
        if action != rules.Action.RESIGN:
            rules.require_turn(game.match.position, seat)
        take_turn(game, seat, rules.read_move(action, body))
    bots.answer(game)
    return game


def delete(*, caller: Caller, game_id: int, token: str | None) -> None:
    """`token` is None for the admin, which needs no seat."""
    with write_transaction():
        game = Game.objects.locked(game_id)
        if token is not None:
            game.require_either_seat(token)
        caller.require_owner(game.owner_id)
        game.delete()


def prune(*, before: datetime, dry_run: bool) -> int:
    """In short transactions, so that games in progress do not wait behind a large clear-out."""
    old = Game.objects.filter(status=Status.FINISHED, modified__lt=before)
    if dry_run:
        return old.count()
    count = 0
    while True:
        with write_transaction():
            ids = list(old.select_for_update().order_by("id").values_list("id", flat=True)[:_PRUNED_AT_ONCE])
            Game.objects.filter(id__in=ids).delete()
        count += len(ids)
        if len(ids) < _PRUNED_AT_ONCE:
            return count
