"""Playing the games of a playtest.

The games come in deals of one for each start point. Within a deal the starts move up one place in the order of play
from game to game, while each place keeps its dice. So every start has every place, and about the same luck.
"""

from itertools import permutations
from random import Random

from mapeditor.rules import Cell, GameMap, Mode
from skirmish.bots.easy import choose_easy_move
from skirmish.playtests.tallies import WIN_PARTS, Tally
from skirmish.rules import CURRENT, Ending, Position, apply, require_playable, set_up

# The players are the easy bot, straying less. With none at all, the same few openings would be played again and again.
_STRAYING = 0.15


def play_games(game_map: GameMap, seed: int, numbers: range) -> Tally:
    """Play the games with these numbers, from 0, at a full table. An empty range gives the tally of no games."""
    require_playable(game_map)
    size, seats = game_map.size, len(game_map.starts)
    start_wins, place_wins, lengths = [0] * seats, [0] * seats, [0] * CURRENT.round_limit
    walks, fights, limited = [0] * size**2, [0] * size**2, 0
    for number in numbers:
        deal, starts = number // seats, arrange_starts(seats, seed, number)
        flag = deal % (len(game_map.flags) or 1)
        position = set_up(game_map, [game_map.starts[index] for index in starts], range(seats), flag=flag)
        position, entered, attacked = _play(position, f"{seed} {deal}")
        for counts, cells in [(walks, entered), (fights, attacked)]:
            for row, col in cells:
                counts[row * size + col] += 1
        parts = WIN_PARTS // len({position.players[seat].team for seat in position.winners})
        for seat in position.winners:
            start_wins[starts[seat]] += parts
            place_wins[seat] += parts
        lengths[position.round - 1] += 1
        limited += position.ending is Ending.LIMIT
    return Tally(
        size=size,
        sides=2 if game_map.played_as is Mode.CTF else seats,
        start_wins=tuple(start_wins),
        place_wins=tuple(place_wins),
        lengths=tuple(lengths),
        limited=limited,
        walks=tuple(walks),
        fights=tuple(fights),
    )


def arrange_starts(seats: int, seed: int, number: int) -> tuple[int, ...]:
    """Return the index of the start point of each place in the order of play, in one game.

    The deals go through every way of seating the starts round a table. Teams sit in turn, so partnerships change too.
    """
    circles = [(0, *others) for others in permutations(range(1, seats))]
    Random(f"playtest seating {seed}").shuffle(circles)
    deal, shift = divmod(number, seats)
    circle = circles[deal % len(circles)]
    return circle[shift:] + circle[:shift]


def _play(position: Position, deal: str) -> tuple[Position, list[Cell], list[Cell]]:
    """Return the last position, the cells that were entered, and those on which someone was attacked."""
    dice = [Random(f"playtest dice {deal} {seat}") for seat in position.order]
    generator = Random(f"playtest bots {deal}")
    entered: list[Cell] = []
    attacked: list[Cell] = []
    while not position.ending:
        move = choose_easy_move(position, generator, _STRAYING)
        position, outcome = apply(position, position.turn, move, dice[position.turn])
        entered += outcome.path
        if outcome.roll and move.cell:
            attacked.append(move.cell)
    return position, entered, attacked
