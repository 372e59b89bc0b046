"""Moves: those that a seat may play, those that were played, and the replay of a finished game."""

from collections.abc import Iterator
from typing import NamedTuple, NotRequired, TypedDict

from django.db.models import QuerySet

from club.selectors.games import require_replay
from core.deprecation import keep_old_names
from jaipur import rules
from jaipur.models import Game, Move
from jaipur.rules import Card, Position
from jaipur.rules.forms import MoveForm as MoveForm
from jaipur.rules.forms import PlayedMove as PlayedMove
from jaipur.rules.forms import format_goods_tokens, format_outcome
from jaipur.rules.forms import format_move as format_move
from jaipur.rules.stalling import may_exchange

_MOVES_A_READ = 500


class OpenHand(TypedDict):
    hand: list[Card]
    camelsCount: int
    goodsTokens: list[int]
    bonusTokens: list[int]
    score: int


class OpenPosition(TypedDict):
    """The table after `number` moves, with nothing hidden. A round's deal has no `move`."""

    number: int
    round: int
    move: NotRequired[PlayedMove]
    currentPlayerIndex: int
    market: list[Card]
    deck: list[Card]
    players: list[OpenHand]
    tokens: dict[str, list[int]]
    bonusTokens: dict[str, list[int]]


class Step(NamedTuple):
    number: int
    round: int
    move: Move | None
    position: Position


def list_legal_moves(game: Game, seat: int) -> list[MoveForm]:
    legal = rules.legal_moves(rules.build_knowledge(game.match.position, seat))
    allowed = may_exchange(game.list_latest_exchanges(seat))
    return [format_move(move) for move in legal if allowed or move.action is not rules.Action.EXCHANGE]


def list_played_moves(game: Game, since: int = 0) -> QuerySet[Move]:
    """Return the moves after number `since`, up to the state that `game` was read in."""
    return game.moves.filter(number__gt=since, number__lte=game.move_count).defer("before").order_by("number")


def format_played_move(move: Move) -> PlayedMove:
    return format_outcome(move.number, move.round, move.seat, move.move, move.seen)


def list_replay_steps(game: Game) -> list[Step]:
    return list(iterate_replay_steps(game))


def count_replay_steps(game: Game) -> int:
    """Count the steps of a finished game: one for each move, and one for each round's deal."""
    return game.move_count + game.match.round


def iterate_replay_steps(game: Game, limit: int | None = None, offset: int = 0) -> Iterator[Step]:
    """Refuse a game in progress at once, but read only the moves near these steps, and as they are needed."""
    require_replay(game)
    places = range(count_replay_steps(game))[offset:][:limit]
    # A step's place is its number plus the rounds before its own, and a deal is stored with the move that follows it.
    numbers = range(max(places.start - game.match.round, 0), min(places.stop, game.move_count))
    return (step for step in _generate_steps(game, numbers) if step.number + step.round - 1 in places)


def _generate_steps(game: Game, numbers: range) -> Iterator[Step]:
    """Yield the steps of the moves that follow these numbers. The first comes with a deal, even in mid-round."""
    match, round = game.match, 0
    for start in numbers[::_MOVES_A_READ]:
        end = min(start + _MOVES_A_READ, numbers.stop)
        played = list(game.moves.filter(number__gt=start, number__lte=end).order_by("number"))
        if len(played) < end - start:
            # A finished game's moves never change, so they need no snapshot. This refuses a game deleted meanwhile.
            Game.objects.get_by_id(game.pk)
        for move in played:
            if move.round != round:
                round = move.round
                yield Step(move.number - 1, round, None, move.position_before)
            # Running out of time is no move, so the last step shows it, even if that step is the deal.
            is_last = (move.number, round) == (game.move_count, match.round)
            yield Step(move.number, round, move, match.position if is_last else move.position_after)
    if round != match.round and numbers.stop == game.move_count:
        yield Step(game.move_count, match.round, None, match.position)


def format_open_position(step: Step) -> OpenPosition:
    position = step.position
    data = OpenPosition(
        number=step.number,
        round=step.round,
        currentPlayerIndex=position.turn,
        market=list(position.market),
        deck=list(position.deck),
        players=[
            OpenHand(
                hand=list(player.hand),
                camelsCount=player.herd,
                goodsTokens=list(player.tokens),
                bonusTokens=list(player.bonuses),
                score=player.score,
            )
            for player in position.players
        ],
        tokens=format_goods_tokens(position),
        bonusTokens={str(size): list(pile) for size, pile in position.bonuses.items()},
    )
    if step.move:
        data["move"] = format_played_move(step.move)
    return data


keep_old_names(
    __name__,
    form="format_move",
    legal="list_legal_moves",
    history="list_played_moves",
    played="format_played_move",
    replay="list_replay_steps",
    open_position="format_open_position",
)
