"""From a map and a number of seats to the first position."""

from collections.abc import Sequence
from random import Random

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from mapeditor.rules import Cell, GameMap, Mode, Problem, Rule, Tile, verify
from skirmish.rules.boards import build_board
from skirmish.rules.items import read_item
from skirmish.rules.positions import Player, Position
from skirmish.rules.rulesets import CURRENT, Ruleset
from skirmish.rules.turns import begin_turn

# A drawing can be played before it has a name or a description.
_LABEL_RULES = (Rule.NAME_MISSING, Rule.DESCRIPTION_MISSING)


def list_problems(game_map: GameMap) -> list[Problem]:
    """Return the problems that keep a map from being played."""
    return [problem for problem in verify(game_map) if problem.code not in _LABEL_RULES]


def require_playable(game_map: GameMap) -> None:
    if problems := list_problems(game_map):
        raise Refusal("INVALID_MAP", Phrase("This map cannot be played. {problem}", problem=problems[0].message))


def list_seat_counts(game_map: GameMap) -> range:
    return range(2, len(game_map.starts) + 1, 2 if game_map.played_as is Mode.CTF else 1)


def require_seats(game_map: GameMap, count: int) -> None:
    if count < 2:
        raise Refusal("TOO_FEW_SEATS", Phrase("A game needs at least two seats."))
    if count > (most := len(game_map.starts)):
        phrase = Phrase("This map has {most} start points, so it cannot seat {count}.", most=most, count=count)
        raise Refusal("TOO_MANY_SEATS", phrase)
    if count not in list_seat_counts(game_map):
        raise Refusal("UNEVEN_TEAMS", Phrase("Capture the flag needs two even teams, not {count} seats.", count=count))


def draw_position(
    game_map: GameMap, seats: int, generator: Random, ruleset: Ruleset = CURRENT, *, in_order: bool = False
) -> Position:
    """Check the map and the seats, then draw the starts and, unless `in_order`, the order of play. Teams take turns."""
    require_playable(game_map)
    require_seats(game_map, seats)
    starts = generator.sample(game_map.starts, seats)
    if in_order:
        order = list(range(seats))
    elif game_map.played_as is Mode.CTF:
        teams = [generator.sample(range(team, seats, 2), seats // 2) for team in generator.sample(range(2), 2)]
        order = [seat for pair in zip(*teams, strict=True) for seat in pair]
    else:
        order = generator.sample(range(seats), seats)
    return set_up(game_map, starts, order, ruleset, flag=generator.randrange(len(game_map.flags) or 1))


def set_up(
    game_map: GameMap, starts: Sequence[Cell], order: Sequence[int], ruleset: Ruleset = CURRENT, *, flag: int = 0
) -> Position:
    """Put each seat on its start, on a map that is known to be playable. Even seats are one team, and odd the other.

    Only capture the flag has a flag. If the map has several, `flag` is the index of the one that is played.
    """
    has_teams = game_map.played_as is Mode.CTF
    position = Position(
        ruleset=ruleset,
        board=build_board(game_map.grid),
        mode=game_map.played_as,
        players=tuple(
            Player(start=start, cell=start, team=seat % 2 if has_teams else seat, health=ruleset.health)
            for seat, start in enumerate(starts)
        ),
        order=tuple(order),
        closed=frozenset(cell for cell, tile in game_map.grid.tiles() if tile is Tile.DOOR),
        items={item.cell: read_item(item) for item in game_map.items},
        flag=game_map.flags[flag].cell if has_teams else None,
        round=1,
        turn=order[0],
    )
    return begin_turn(position, order[0])
