"""Views and moves as JSON, for the API and the arena alike. Of the position, a view reads only `Knowledge`."""

from typing import Literal, NotRequired, TypedDict, cast

from jaipur import rules
from jaipur.rules.cards import SEATS, Card
from jaipur.rules.match import Match
from jaipur.rules.moves import Action, Move, write_move
from jaipur.rules.position import Ending, Position
from jaipur.rules.turns import Outcome
from jaipur.rules.visibility import Knowledge, Opponent


class Summary(TypedDict):
    id: int
    name: str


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


class MoveForm(TypedDict):
    """The name of a move's route, plus its body."""

    action: Action
    good: NotRequired[Card]
    count: NotRequired[int]
    take: NotRequired[list[Card]]
    give: NotRequired[list[Card]]


class PlayedMove(MoveForm):
    """A move with what it showed both players. `bonusPile` names the pile that gave a token, never its value."""

    number: int
    round: int
    playerIndex: int
    taken: list[Card]
    drawn: list[Card]
    tokens: list[int]
    bonusPile: NotRequired[int]


def format_seat_view(summary: Summary, match: Match, seat: int) -> SeatView:
    known = rules.build_knowledge(match.position, seat)
    view = cast(SeatView, _format_table(summary, match, known))
    view["hand"], view["camelsCount"], view["score"] = list(known.me.hand), known.me.herd, known.me.score
    view["opponent"] = _format_holdings(known.opponent)
    return view


def format_spectator_view(summary: Summary, match: Match) -> SpectatorView:
    """Return the table, with each player as the other one sees them."""
    first, second = (rules.build_knowledge(match.position, seat) for seat in SEATS)
    view = cast(SpectatorView, _format_table(summary, match, first))
    view["players"] = [_format_holdings(second.opponent), _format_holdings(first.opponent)]
    return view


def format_move(move: Move) -> MoveForm:
    return cast(MoveForm, write_move(move))


def format_outcome(number: int, round_number: int, seat: int, move: Move, outcome: Outcome) -> PlayedMove:
    data = cast(PlayedMove, {"number": number, "round": round_number, "playerIndex": seat, **format_move(move)})
    data["taken"], data["drawn"], data["tokens"] = list(outcome.taken), list(outcome.drawn), list(outcome.tokens)
    if outcome.bonus_pile:
        data["bonusPile"] = outcome.bonus_pile
    return data


def format_goods_tokens(position: Position | Knowledge) -> dict[str, list[int]]:
    return {good: list(pile) for good, pile in position.tokens.items()}


def _format_table(summary: Summary, match: Match, known: Knowledge) -> _Table:
    """Return the fields that are the same for every viewer."""
    table = _Table(
        id=summary["id"],
        name=summary["name"],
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


def _format_holdings(player: Opponent) -> Holdings:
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
