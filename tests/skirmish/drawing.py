"""Maps and positions for tests, drawn as rows of text or generated.

A digit is a start point, `F` the flag, and a letter of `PIECES` an item; all stand on floor. The rest are `MARKS`.
"""

from random import Random

import pytest

from core.plain.errors import Refusal
from mapeditor.rules import PLAYERS, Cell, GameMap, Grid, Mode, verify
from mapeditor.rules import Item as MapItem
from skirmish.rules import Action, Effect, Item, Move, apply, list_legal_moves, set_up

PIECES = {"s": "sword", "h": "shield", "p": "potion", "k": "key", "b": "boots", "g": "gem", "c": "chest", "F": "flag"}


def draw_map(plan, *, ground="."):
    """Return the map of a plan, which walls make square. With a flag, it is for capture the flag."""
    rows = plan.split()
    size = max(len(rows), *map(len, rows))
    rows = [row.ljust(size, "#") for row in [*rows, *[""] * (size - len(rows))]]
    marks = {Cell(row, col): mark for row, line in enumerate(rows) for col, mark in enumerate(line)}
    to_ground = str.maketrans(dict.fromkeys([*PIECES, *"123456"], ground))
    return GameMap(
        name="Yard",
        description="A yard.",
        mode="CTF" if "F" in plan else "classic",
        grid=Grid(tuple(row.translate(to_ground) for row in rows)),
        starts=tuple(sorted((cell for cell, mark in marks.items() if mark.isdigit()), key=marks.get)),
        objects=tuple(MapItem.from_fields(cell, {"id": PIECES[m]}) for cell, m in marks.items() if m in PIECES),
    )


def draw(plan, **changes):
    """Return the first position on a plan. Start 1 is seat 0, which moves first."""
    game_map = draw_map(plan)
    return set_up(game_map, game_map.starts, range(len(game_map.starts)))._replace(**changes)


def change(position, seat, *effects, **changes):
    """Give a player these items, and change its other fields."""
    if effects:
        changes["items"] = tuple(Item(Effect(effect)) for effect in effects)
    if "cell" in changes:
        changes["cell"] = Cell(*changes["cell"])
    return position.with_player(seat, position.players[seat]._replace(**changes))


def give_flag(position, seat, **changes):
    return change(position._replace(flag=None), seat, has_flag=True, **changes)


class Dice(Random):
    """It rolls the given numbers, the attacker's first."""

    def __new__(cls, *rolls):
        return super().__new__(cls)

    def __init__(self, *rolls):
        super().__init__(0)
        self.rolls = list(rolls)

    def randint(self, low, high):
        assert low <= self.rolls[0] <= high
        return self.rolls.pop(0)


def read(text):
    action, *cell = text.split()
    return Move(Action(action), Cell(*map(int, cell)) if cell else None)


def step(position, text, *rolls):
    """Play a move such as "walk 0 2" for the player to move, and return the position with the outcome."""
    return apply(position, position.turn, read(text), Dice(*rolls))


def play(position, *texts):
    for text in texts:
        position, _ = step(position, text)
    return position


def refuse(position, text):
    """Return the code with which a move is refused, once it is seen not to be listed."""
    assert read(text) not in list_legal_moves(position)
    with pytest.raises(Refusal) as refusal:
        step(position, text)
    return refusal.value.code


def list_effects(player):
    return [item.effect for item in player.items]


def generate_map(generator, size, mode):
    """Return a valid map with rooms, doors, pools and rinks, and with its pieces anywhere."""
    while True:
        rows = _generate_ground(generator, size)
        count = PLAYERS[size]
        pieces = [*"123456"[:count], *generator.choices("shpkbgc", k=generator.randint(count, 2 * count))]
        pieces += "F" * (mode is Mode.CTF)
        ground = [(row, col) for row in range(size) for col in range(size) if rows[row][col] in ".wi"]
        grid = Grid(tuple(map("".join, rows)))
        for (row, col), piece in zip(generator.sample(ground, len(pieces)), pieces, strict=True):
            rows[row][col] = piece
        drawn = draw_map(" ".join(map("".join, rows)))
        game_map = GameMap(drawn.name, drawn.description, drawn.mode, grid, drawn.starts, drawn.objects)
        if not verify(game_map):
            return game_map


def _generate_ground(generator, size):
    rows = [["."] * size for _ in range(size)]
    for _ in range(size // 2):
        mark, top, left = generator.choice("wi"), generator.randrange(size), generator.randrange(size)
        width = generator.randint(1, 4)
        for row in rows[top : top + generator.randint(1, 4)]:
            row[left : left + width] = mark * len(row[left : left + width])
    for _ in range(size // 3):
        rows = [list(column) for column in zip(*rows, strict=True)]
        row, left = rows[generator.randrange(1, size - 1)], generator.randrange(size - 3)
        length = generator.randint(3, min(size - left, size * 2 // 3))
        row[left : left + length] = "#" * length
        row[left + generator.randint(1, length - 2)] = generator.choice("DDo")
    return rows
