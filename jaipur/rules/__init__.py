"""The rules of Jaipur. Every value is immutable, and a move gives the next value or a refusal.

A `Match` is what a user calls a game: one round, or the first to win two. Its `position` is the table of the round.

    match = new_match(rounds=1, generator=generator)
    require_turn(match.position, seat)               # This raises GAME_OVER, then NOT_YOUR_TURN.
    move = read_move("sell", {"good": "gold", "count": 2})  # This may raise MalformedMove.
    turn = play(match, seat, move, generator_for)    # This may raise IllegalMove.
    turn.match, turn.outcome, turn.position

- `generator_for(n)` gives the generator that deals round `n`. It is called only when a new round begins.
- `apply` plays a move within one round. `play` calls it, then counts the round and deals the next.
- A `Position` holds every secret. `build_knowledge(position, seat)` returns all that a seat may know, and an
  `Outcome` is what a move showed both players.
- `legal_moves(knowledge)` lists the moves, and `write_move` gives one its `{"action": ...}` form.
- `read_selection` reads the cards picked at the table as a move, and `select_cards` does the reverse.
- `dump_match`, `dump_position` and `dump_outcome` give JSON values to store; each has its `load_`.
"""

from core.deprecation import keep_old_names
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
    get_bonus_pile,
    get_smallest_sale,
)
from jaipur.rules.legal import IllegalMove, legal_moves, require_turn
from jaipur.rules.match import ROUNDS, Match, Turn, lose_on_time, new_match, play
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
from jaipur.rules.scoring import Result, Tally, score_round
from jaipur.rules.selection import Selection, read_selection, select_cards
from jaipur.rules.stalling import EXCHANGE_LIMIT, check_exchange_limit, may_exchange
from jaipur.rules.storage import dump_match, dump_outcome, dump_position, load_match, load_outcome, load_position
from jaipur.rules.turns import Outcome, apply
from jaipur.rules.visibility import Knowledge, Opponent, build_knowledge

__all__ = [
    "BONUS_TOKENS",
    "CAMEL_TOKEN",
    "CARDS",
    "CARD_NAMES",
    "EXCHANGE_LIMIT",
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
    "build_knowledge",
    "check_exchange_limit",
    "deal",
    "dump_match",
    "dump_outcome",
    "dump_position",
    "get_bonus_pile",
    "get_smallest_sale",
    "legal_moves",
    "load_match",
    "load_outcome",
    "load_position",
    "lose_on_time",
    "may_exchange",
    "new_match",
    "play",
    "read_move",
    "read_selection",
    "require_turn",
    "score_round",
    "select_cards",
    "write_move",
]

keep_old_names(
    __name__,
    bonus_pile="get_bonus_pile",
    count="score_round",
    knowledge="build_knowledge",
    move_of="read_selection",
    selection_of="select_cards",
    smallest_sale="get_smallest_sale",
)
