"""Jaipur as `club.arena` plays it: one round, with no database."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from club.arena.games import Result
from core.plain.errors import Refusal
from jaipur import rules
from jaipur.bots.arena import CONTENDERS, get_contender
from jaipur.rules import forms

# Every game has this id and name, since a game's number would tell a program which deal it has.
_SUMMARY = forms.Summary(id=1, name="Arena")


class Jaipur:
    label = "jaipur"
    bots: Sequence[str] = CONTENDERS

    def __init__(self, iterations: int | None = None) -> None:
        self.iterations = iterations

    def deal(self, generator: Random, *, has_program: bool) -> "Table":
        return Table(rules.deal(generator), limits_exchanges=has_program, iterations=self.iterations)


class Table:
    def __init__(self, deal: rules.Position, *, limits_exchanges: bool, iterations: int | None = None) -> None:
        self.deal = self.position = deal
        self.limits_exchanges, self.iterations = limits_exchanges, iterations
        self.history: list[forms.PlayedMove] = []
        self.moves: list[rules.Move] = []

    def get_turn(self) -> int:
        return self.position.turn

    def describe(self) -> dict[str, Any]:
        moves = rules.legal_moves(rules.build_knowledge(self.position, self.position.turn))
        if not self._may_exchange():
            moves = [move for move in moves if not isinstance(move, rules.Exchange)]
        return {
            "view": forms.format_seat_view(_SUMMARY, rules.Match(1, self.position), self.position.turn),
            "history": list(self.history),
            "moves": [forms.format_move(move) for move in moves],
        }

    def choose_move(self, bot: str, generator: Random) -> Mapping[str, Any]:
        choose = get_contender(bot, self.iterations, may_exchange=self._may_exchange())
        return rules.write_move(choose(rules.build_knowledge(self.position, self.position.turn), generator))

    def play(self, move: Mapping[str, Any]) -> None:
        seat, read = self.position.turn, rules.read_move(move.get("action"), move)
        if self.limits_exchanges:
            rules.check_exchange_limit(self._list_own_actions(), read.action)
        self.position, outcome = rules.apply(self.position, seat, read)
        self.moves.append(read)
        self.history.append(forms.format_outcome(len(self.moves), 1, seat, read, outcome))

    def forfeit(self) -> None:
        self.play(rules.write_move(rules.Resign()))

    def get_result(self) -> Result | None:
        result = rules.score_round(self.position)
        return Result(result.winner, (result.players[0].total, result.players[1].total)) if result else None

    def dump(self) -> dict[str, Any]:
        return {"deal": rules.dump_position(self.deal), "moves": [rules.write_move(move) for move in self.moves]}

    def _list_own_actions(self) -> list[rules.Action]:
        return [played["action"] for played in self.history if played["playerIndex"] == self.position.turn]

    def _may_exchange(self) -> bool:
        return not self.limits_exchanges or rules.may_exchange(self._list_own_actions())


def load_table(saved: Mapping[str, Any]) -> Table:
    """Play a saved game again, or refuse it if it is not a true deal followed by legal moves to the end."""
    try:
        table = Table(rules.load_position(saved["deal"]), limits_exchanges=False)
        if _unshuffle(table.deal) != _unshuffle(rules.deal(Random(0))):
            raise Refusal("INVALID_FILE", "Its deal is not one of Jaipur.")
        for move in saved["moves"]:
            table.play(move)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise Refusal("INVALID_FILE", "Its deal or its moves are damaged.") from None
    if table.get_result() is None:
        raise Refusal("INVALID_FILE", "Its moves stop before the end of the game.")
    return table


def _unshuffle(deal: rules.Position) -> str:
    """Return what every deal has in common. It is text, which unlike the values tells 1 from 1.0 and from true."""
    players = [(len(player.hand) + player.herd, player._replace(hand=(), herd=0)) for player in deal.players]
    cards = [*deal.market, *deal.deck, *(card for player in deal.players for card in player.hand)]
    shuffled = {
        "players": players,
        "market": len(deal.market),
        "deck": sorted(card for card in cards if card is not rules.Card.CAMEL),
        "camels": (deal.market + deal.deck).count(rules.Card.CAMEL) + sum(player.herd for player in deal.players),
        "bonus_piles": [sorted(pile) for pile in deal.bonus_piles],
    }
    return repr(deal._asdict() | shuffled)
