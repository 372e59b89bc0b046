"""The rules of Skirmish. Every value is immutable, and a move gives the next value or a refusal.

    position = draw_position(game_map, seats=2, generator=generator)  # This refuses an invalid map or bad seats.
    moves = list_legal_moves(position)
    move = read_move({"action": "walk", "row": 1, "col": 2})          # This may raise MalformedMove.
    position, outcome = apply(position, seat, move, generator)        # This may raise IllegalMove.

- A `Position` holds no secret, so a bot is given the position itself. Only the generator knows the dice.
- `leave` takes off a player who has run out of time. `dump_position` gives JSON to store, and `forms` that of the API.
"""

from skirmish.rules.boards import Board
from skirmish.rules.fighting import Odds, Roll, compute_odds, make_dice
from skirmish.rules.items import Effect, Item, read_item, strip_items
from skirmish.rules.legal import IllegalMove, list_legal_moves, require_in_play, require_turn
from skirmish.rules.moves import END, RESIGN, Action, MalformedMove, Move, read_move
from skirmish.rules.positions import Ending, Player, Position
from skirmish.rules.rulesets import CURRENT, RULESETS, Ruleset
from skirmish.rules.setting_up import draw_position, list_seat_counts, require_playable, require_seats, set_up
from skirmish.rules.storage import dump_position, load_position
from skirmish.rules.turns import Outcome, apply, leave
from skirmish.rules.walking import Ways, find_walks
from skirmish.rules.wording import describe_effect, describe_rules, name_effect

__all__ = [
    "CURRENT",
    "END",
    "RESIGN",
    "RULESETS",
    "Action",
    "Board",
    "Effect",
    "Ending",
    "IllegalMove",
    "Item",
    "MalformedMove",
    "Move",
    "Odds",
    "Outcome",
    "Player",
    "Position",
    "Roll",
    "Ruleset",
    "Ways",
    "apply",
    "compute_odds",
    "describe_effect",
    "describe_rules",
    "draw_position",
    "dump_position",
    "find_walks",
    "leave",
    "list_legal_moves",
    "list_seat_counts",
    "load_position",
    "make_dice",
    "name_effect",
    "read_item",
    "read_move",
    "require_in_play",
    "require_playable",
    "require_seats",
    "require_turn",
    "set_up",
    "strip_items",
]
