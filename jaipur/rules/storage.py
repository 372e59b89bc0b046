"""Matches, positions and outcomes as JSON values, with one letter a card.

Databases hold this form, so a change to it needs a migration. It spells out the deck and the bonus piles: a stored
game never depends on running a shuffle again. Nothing relies on the order of keys, which PostgreSQL does not keep.
"""

from collections.abc import Mapping
from typing import Any

from jaipur.rules.cards import Card, Cards
from jaipur.rules.match import Match
from jaipur.rules.position import Ending, Player, Position
from jaipur.rules.scoring import Result, Tally
from jaipur.rules.turns import Outcome

_CARDS = {
    "d": Card.DIAMONDS,
    "g": Card.GOLD,
    "s": Card.SILVER,
    "c": Card.CLOTH,
    "p": Card.SPICE,
    "l": Card.LEATHER,
    "m": Card.CAMEL,
}
_LETTERS = {card: letter for letter, card in _CARDS.items()}


def dump_match(match: Match) -> dict[str, Any]:
    return {
        "rounds": match.rounds,
        "position": dump_position(match.position),
        "starter": match.starter,
        "results": [_dump_result(result) for result in match.results],
    }


def load_match(stored: Mapping[str, Any]) -> Match:
    return Match(
        rounds=stored["rounds"],
        position=load_position(stored["position"]),
        starter=stored["starter"],
        results=tuple(map(_load_result, stored["results"])),
    )


def dump_position(position: Position) -> dict[str, Any]:
    return {
        "market": _dump_cards(position.market),
        "deck": _dump_cards(position.deck),
        "players": [_dump_player(player) for player in position.players],
        "goodsPiles": [list(pile) for pile in position.goods_piles],
        "bonusPiles": [list(pile) for pile in position.bonus_piles],
        "turn": position.turn,
        "sold": _dump_cards(position.sold),
        "exchanges": position.exchanges_in_a_row,
        "ending": position.ending.value if position.ending else None,
        "resigned": position.resigned,
    }


def load_position(stored: Mapping[str, Any]) -> Position:
    first, second = map(_load_player, stored["players"])
    return Position(
        market=_load_cards(stored["market"]),
        deck=_load_cards(stored["deck"]),
        players=(first, second),
        goods_piles=tuple(map(tuple, stored["goodsPiles"])),
        bonus_piles=tuple(map(tuple, stored["bonusPiles"])),
        turn=stored["turn"],
        sold=_load_cards(stored["sold"]),
        exchanges_in_a_row=stored["exchanges"],
        ending=Ending(stored["ending"]) if stored["ending"] else None,
        resigned=stored["resigned"],
    )


def dump_outcome(outcome: Outcome) -> dict[str, Any]:
    """Return the outcome as JSON, without its empty fields."""
    fields = {
        "taken": _dump_cards(outcome.taken),
        "given": _dump_cards(outcome.given),
        "sold": _dump_cards(outcome.sold),
        "drawn": _dump_cards(outcome.drawn),
        "tokens": list(outcome.tokens),
        "bonusPile": outcome.bonus_pile,
    }
    return {name: value for name, value in fields.items() if value}


def load_outcome(stored: Mapping[str, Any]) -> Outcome:
    return Outcome(
        taken=_load_cards(stored.get("taken", "")),
        given=_load_cards(stored.get("given", "")),
        sold=_load_cards(stored.get("sold", "")),
        drawn=_load_cards(stored.get("drawn", "")),
        tokens=tuple(stored.get("tokens", ())),
        bonus_pile=stored.get("bonusPile"),
    )


def _dump_player(player: Player) -> dict[str, Any]:
    return {
        "hand": _dump_cards(player.hand),
        "herd": player.herd,
        "seen": _dump_cards(player.seen),
        "tokens": list(player.tokens),
        "bonuses": list(player.bonuses),
    }


def _load_player(stored: Mapping[str, Any]) -> Player:
    return Player(
        hand=_load_cards(stored["hand"]),
        herd=stored["herd"],
        seen=_load_cards(stored["seen"]),
        tokens=tuple(stored["tokens"]),
        bonuses=tuple(stored["bonuses"]),
    )


def _dump_result(result: Result) -> dict[str, Any]:
    players = [[t.goods, t.bonus, t.camel, t.goods_tokens, t.bonus_tokens] for t in result.players]
    return {"reason": result.reason.value, "players": players, "winner": result.winner}


def _load_result(stored: Mapping[str, Any]) -> Result:
    first, second = stored["players"]
    return Result(Ending(stored["reason"]), (Tally(*first), Tally(*second)), stored["winner"])


def _dump_cards(cards: Cards) -> str:
    return "".join([_LETTERS[card] for card in cards])


def _load_cards(letters: str) -> Cards:
    return tuple([_CARDS[letter] for letter in letters])
