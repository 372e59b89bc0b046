"""The one step that people, bots and clocks all go through."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.utils import timezone

from club.selectors.clocks import is_late
from club.selectors.games import read_seat, require_seat
from club.services import tables
from club.services.bots import schedule_bot_move
from club.services.clocks import TimeIsUp, build_clock_task, end_game_if_late
from club.services.games import tell_table
from core.accounts.callers import OPERATOR, Caller
from core.db.transactions import write_transaction
from core.plain.values import read_choice
from core.plain.versions import ANY_VERSION, Versions
from skirmish import rules
from skirmish.models import SLUG, Game
from skirmish.selectors.games import get_game
from skirmish.services.games import make_generator


def play(
    *,
    game_id: int,
    seat: int,
    token: str = "",
    body: Mapping[str, object],
    expected: Versions = ANY_VERSION,
    caller: Caller = OPERATOR,
    received: datetime | None = None,
) -> Game:
    """The clock is read when the move was `received`, so that waiting for the database costs a player nothing."""
    received = received or timezone.now()
    with end_game_if_late(Game, game_id, lose_on_time), write_transaction():
        game = get_game(game_id, lock=True)
        require_seat(game, read_seat(game, str(seat), moving=True), token, caller)
        if is_late(game, received):
            plays_on = not _time_out(game)[0].ending
            if seat == game.turn or not plays_on:
                raise TimeIsUp(received, plays_on=plays_on)
            lose_on_time(game)
        game.require_version(expected)
        if read_choice(body.get("action"), rules.Action) is not rules.Action.RESIGN:
            rules.require_turn(game.position, seat)
        play_moves(game, seat, [rules.read_move(body)])
        schedule_bot_move(game)
    return game


def remove_player(*, game_id: int, seat: int) -> None:
    """Resign for a player, at the request of staff, so that someone who is absent does not hold up the others."""
    with write_transaction():
        game = get_game(game_id, lock=True)
        game.require_unrated()
        play_moves(game, read_seat(game, str(seat), moving=True), [rules.RESIGN])
        schedule_bot_move(game)


def play_moves(game: Game, seat: int, moves: Iterable[rules.Move]) -> None:
    """Play one seat's moves, and store them as one new version. The caller holds the game's lock."""
    for move in moves:
        generator = make_generator(game.seed, game.move_count + 1)
        game.record(seat, move, *rules.apply(game.position, seat, move, generator))
    _save(game, seat)


def lose_on_time(game: Game) -> None:
    """Take off the board the player whose clock has run out. The caller holds the game's lock."""
    seat = game.turn
    game.record(seat, rules.RESIGN, *_time_out(game))
    _save(game, seat)
    schedule_bot_move(game)


def _time_out(game: Game) -> tuple[rules.Position, rules.Outcome]:
    return rules.leave(game.position, game.turn, rules.Ending.TIME, make_generator(game.seed, game.move_count + 1))


def _save(game: Game, seat: int) -> None:
    game.save_moves()
    position = game.position
    if game.private and position.players[seat].left and not game.finished:
        tables.record_loss(game=SLUG, game_id=game.pk, number=seat)
    # A win that everyone shares is a draw.
    tell_table(game, () if len(position.winners) == len(position.players) else position.winners)


CLOCKS = build_clock_task("The clock of Skirmish game", Game, lose_on_time)
