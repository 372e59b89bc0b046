"""Stored games go on under version 1 of the rules, so these games must always come out the same.

Each line of a file is a move, then what it showed.
"""

from pathlib import Path

import pytest

from mapeditor.rules import Cell, Item
from mapeditor.samples import SAMPLES
from skirmish.rules import RULESETS, apply, draw_position, make_dice, read_item
from tests.skirmish.drawing import draw_map, read

BAZAAR = draw_map(
    "1k.#...... .b.D..ii.. ...#.wiic. #o##.w.... ..g...s... ...h...p.. ....w.##o# .cii..#... ..ii..D.b. ......#.p2"
)
GAMES = {"bazaar": (BAZAAR, 2, 1), "keep": (SAMPLES[1], 4, 2), "cloister": (SAMPLES[2], 3, 3)}


def write_line(before, move, outcome, after):
    mover = after.players[before.turn]
    shown = [
        f"round {before.round} seat {before.turn}",
        outcome.path and f"by {' '.join(f'{row},{col}' for row, col in outcome.path)} for {outcome.cost}",
        *(f"takes {item.effect if item else 'flag'}" for _, item in outcome.taken),
        outcome.roll and "rolls {} {:+} against {} {:+} for {}".format(*outcome.roll),
        outcome.drank_potion and "potion",
        *(f"{item.effect if item else 'flag'} falls on {row},{col}" for (row, col), item in outcome.dropped),
        outcome.returned_to and "back to {},{}".format(*outcome.returned_to),
        f"health {mover.health} movement {after.movement}",
        after.ending and f"{after.ending} for {after.winners}",
    ]
    return "; ".join([" ".join(map(str, [move.action, *(move.cell or ())])), *filter(None, shown)])


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_comes_out_the_same(name):
    game_map, seats, seed = GAMES[name]
    position = draw_position(game_map, seats, make_dice(seed, 0), RULESETS[1])
    for number, line in enumerate((Path(__file__).parent / "recorded" / f"{name}.txt").read_text().splitlines(), 1):
        move = read(line.partition(";")[0])
        after, outcome = apply(position, position.turn, move, make_dice(seed, number))
        assert write_line(position, move, outcome, after) == line
        position = after
    assert position.ending


def test_unknown_items_keep_their_effects():
    effects = [read_item(Item.from_fields(Cell(0, 0), {"id": word})).effect for word in ("lantern", "épée", 7)]
    assert effects == ["chest", "potion", "boots"]
