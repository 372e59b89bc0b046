"""What a seat and a spectator see. Each view is a list of allowed fields."""

from typing import Literal, NotRequired, TypedDict, cast

from jaipur import rules
from jaipur.models import Game
from jaipur.rules import Card, Ending, Position


class Summary(TypedDict):
    id: int
    name: str


class CreatedGame(Summary):
    """`seats` holds the tokens of a private game, null for a bot's. They are shown only this once."""

    seats: NotRequired[list[str | None]]


class Tally(TypedDict):
    """Four sums of points, then two counts of tokens."""

    goods: int
    bonus: int
    camel: int
    total: int
    goodsTokens: int
    bonusTokens: int


class Result(TypedDict):
    reason: Ending
    players: list[Tally]


class RoundResult(Result):
    """`winnerIndex` is absent in a draw."""

    winnerIndex: NotRequired[int]


class Holdings(TypedDict):
    handCount: int
    camelsCount: int


class _Table(Summary):
    currentPlayerIndex: int
    market: list[Card]
    tokens: dict[str, list[int]]
    bonusTokens: dict[str, int]
    status: Literal["playing", "finished"]
    deckCount: int
    winnerIndex: NotRequired[int]
    result: NotRequired[Result]
    round: NotRequired[int]
    roundsWon: NotRequired[list[int]]
    roundResults: NotRequired[list[RoundResult]]


class SeatView(_Table):
    """A game as one player sees it. `result` comes at the end; the fields on rounds only in a best of three."""

    hand: list[Card]
    camelsCount: int
    score: int
    opponent: Holdings


class SpectatorView(_Table):
    """A game with no hand and no score."""

    players: list[Holdings]


def seat_view(game: Game, seat: int) -> SeatView:
    players = game.match.position.players
    view, me = cast(SeatView, _table(game)), players[seat]
    view["hand"], view["camelsCount"], view["score"] = list(me.hand), me.herd, me.score
    view["opponent"] = _holdings(players[1 - seat])
    return view


def spectator_view(game: Game) -> SpectatorView:
    view = cast(SpectatorView, _table(game))
    view["players"] = [_holdings(player) for player in game.match.position.players]
    return view


def goods_tokens(position: Position) -> dict[str, list[int]]:
    return {good: list(pile) for good, pile in position.tokens.items()}


def _table(game: Game) -> _Table:
    match, position = game.match, game.match.position
    table = _Table(
        id=game.pk,
        name=game.name,
        currentPlayerIndex=position.turn,
        market=list(position.market),
        tokens=goods_tokens(position),
        bonusTokens={str(size): len(pile) for size, pile in position.bonuses.items()},
        status="finished" if match.finished else "playing",
        deckCount=len(position.deck),
    )
    if match.finished:
        table["result"] = _result(match.results[-1])
        if match.winner is not None:
            table["winnerIndex"] = match.winner
    if match.rounds > 1:
        table["round"], table["roundsWon"] = match.round, list(match.rounds_won)
        table["roundResults"] = [_round_result(result) for result in match.results]
    return table


def _holdings(player: rules.Player) -> Holdings:
    return Holdings(handCount=len(player.hand), camelsCount=player.herd)


def _result(result: rules.Result) -> Result:
    players = [
        Tally(
            goods=tally.goods,
            bonus=tally.bonus,
            camel=tally.camel,
            total=tally.total,
            goodsTokens=tally.goods_tokens,
            bonusTokens=tally.bonus_tokens,
        )
        for tally in result.players
    ]
    return Result(reason=result.reason, players=players)


def _round_result(result: rules.Result) -> RoundResult:
    shown = cast(RoundResult, _result(result))
    if result.winner is not None:
        shown["winnerIndex"] = result.winner
    return shown
