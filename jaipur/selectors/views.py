"""What a seat and a spectator see, as the API's JSON. Of the position, a view reads only `rules.Knowledge`."""

from typing import Literal, NotRequired, TypedDict, cast

from core.deprecation import keep_old_names
from jaipur import rules
from jaipur.models import Game
from jaipur.rules import Card, Ending, Knowledge, Position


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


def build_seat_view(game: Game, seat: int) -> SeatView:
    known = rules.build_knowledge(game.match.position, seat)
    view = cast(SeatView, _format_table(game, known))
    view["hand"], view["camelsCount"], view["score"] = list(known.me.hand), known.me.herd, known.me.score
    view["opponent"] = _format_holdings(known.opponent)
    return view


def build_spectator_view(game: Game) -> SpectatorView:
    """Return the table, with each player as the other one sees them."""
    first, second = (rules.build_knowledge(game.match.position, seat) for seat in rules.SEATS)
    view = cast(SpectatorView, _format_table(game, first))
    view["players"] = [_format_holdings(second.opponent), _format_holdings(first.opponent)]
    return view


def format_goods_tokens(position: Position | Knowledge) -> dict[str, list[int]]:
    return {good: list(pile) for good, pile in position.tokens.items()}


def _format_table(game: Game, known: Knowledge) -> _Table:
    """Return the fields that are the same for every viewer."""
    match = game.match
    table = _Table(
        id=game.pk,
        name=game.name,
        currentPlayerIndex=known.turn,
        market=list(known.market),
        tokens=format_goods_tokens(known),
        bonusTokens={str(size): left for size, left in known.bonuses_left.items()},
        status="finished" if match.finished else "playing",
        deckCount=known.deck_count,
    )
    if match.finished:
        table["result"] = _format_result(match.results[-1])
        if match.winner is not None:
            table["winnerIndex"] = match.winner
    if match.rounds > 1:
        table["round"], table["roundsWon"] = match.round, list(match.rounds_won)
        table["roundResults"] = [_format_round_result(result) for result in match.results]
    return table


def _format_holdings(player: rules.Opponent) -> Holdings:
    return Holdings(handCount=player.hand_count, camelsCount=player.herd)


def _format_result(result: rules.Result) -> Result:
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


def _format_round_result(result: rules.Result) -> RoundResult:
    data = cast(RoundResult, _format_result(result))
    if result.winner is not None:
        data["winnerIndex"] = result.winner
    return data


keep_old_names(
    __name__, seat_view="build_seat_view", spectator_view="build_spectator_view", goods_tokens="format_goods_tokens"
)
