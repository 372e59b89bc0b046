"""The rules of Jaipur. Every value is immutable, and a move gives the next value or a refusal.

A `Match` is what a user calls a game: one round, or the first to win two. Its `position` is the table of the round.

    match = new_match(rounds=1, generator=generator)
    require_turn(match.position, seat)               # GAME_OVER, then NOT_YOUR_TURN, whatever the body holds
    move = read_move("sell", {"good": "gold", "count": 2})           # or MalformedMove
    turn = play(match, seat, move, generator_for)    # or IllegalMove
    turn.match, turn.outcome, turn.position

- `generator_for(n)` gives the generator that deals round `n`. It is called only when a new round begins.
- `apply` plays a move within one round. `play` calls it, then counts the round and deals the next.
- A `Position` holds every secret. `knowledge(position, seat)` is all that a seat may know, and an `Outcome` is what
  a move showed both players.
- `legal_moves(knowledge)` lists the moves, and `write_move` gives one its `{"action": ...}` form.
- `move_of` reads the cards picked at the table as a move, and `selection_of` does the reverse.
- `dump_match`, `dump_position` and `dump_outcome` give JSON values to store; each has its `load_`.
"""

from jaipur.rules.cards import (
    BONUS_TOKENS,
    CAMEL_TOKEN,
    CARD_NAMES,
    CARDS,
    GOODS,
    GOODS_TOKENS,
    HAND_LIMIT,
    MARKET_SIZE,
    PILES_TO_END,
    SEATS,
    Card,
    Cards,
    bonus_pile,
    smallest_sale,
)
from jaipur.rules.count import Result, Tally, count
from jaipur.rules.knowledge import Knowledge, Opponent, knowledge
from jaipur.rules.legal import IllegalMove, legal_moves, require_turn
from jaipur.rules.match import ROUNDS, Match, Turn, new_match, play
from jaipur.rules.moves import (
    Action,
    Exchange,
    MalformedMove,
    Move,
    Resign,
    Sell,
    TakeCamels,
    TakeGood,
    read_move,
    write_move,
)
from jaipur.rules.position import Ending, Player, Position, deal
from jaipur.rules.selection import Selection, move_of, selection_of
from jaipur.rules.storage import dump_match, dump_outcome, dump_position, load_match, load_outcome, load_position
from jaipur.rules.turns import Outcome, apply

__all__ = [
    "BONUS_TOKENS",
    "CAMEL_TOKEN",
    "CARDS",
    "CARD_NAMES",
    "GOODS",
    "GOODS_TOKENS",
    "HAND_LIMIT",
    "MARKET_SIZE",
    "PILES_TO_END",
    "ROUNDS",
    "SEATS",
    "Action",
    "Card",
    "Cards",
    "Ending",
    "Exchange",
    "IllegalMove",
    "Knowledge",
    "MalformedMove",
    "Match",
    "Move",
    "Opponent",
    "Outcome",
    "Player",
    "Position",
    "Resign",
    "Result",
    "Selection",
    "Sell",
    "TakeCamels",
    "TakeGood",
    "Tally",
    "Turn",
    "apply",
    "bonus_pile",
    "count",
    "deal",
    "dump_match",
    "dump_outcome",
    "dump_position",
    "knowledge",
    "legal_moves",
    "load_match",
    "load_outcome",
    "load_position",
    "move_of",
    "new_match",
    "play",
    "read_move",
    "require_turn",
    "selection_of",
    "smallest_sale",
    "write_move",
]
