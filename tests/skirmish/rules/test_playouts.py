"""Random games on generated maps, with every invariant checked after every move."""

import json
from collections import Counter
from random import Random

import pytest

from mapeditor.rules import SIZES, Cell, Mode
from skirmish.bots.easy import choose_direct_move
from skirmish.rules import (
    CURRENT,
    RESIGN,
    Action,
    IllegalMove,
    Move,
    apply,
    draw_position,
    dump_position,
    list_legal_moves,
    list_seat_counts,
    load_position,
    read_move,
)
from skirmish.rules.forms import format_legal_moves, format_outcome, format_position
from tests.skirmish.drawing import generate_map

PRICES = {"i": 0, ".": 1, "o": 1, "D": 1, "w": 2}


def search_walks(position):
    """Find the walks by relaxing costs until none changes, which shares nothing with the rules' own search."""
    rows, origin = position.board.grid.rows, position.mover.cell
    blocked = position.closed | {player.cell for player in position.players if not player.left}
    costs, changed = {origin: 0}, [origin]
    while changed and position.walks:
        cell = changed.pop()
        for side in cell.neighbours():
            if side in position.board.grid and side not in blocked and (mark := rows[side.row][side.col]) != "#":
                cost = costs[cell] + PRICES[mark]
                if cost < costs.get(side, position.movement + 1):
                    costs[side] = cost
                    changed.append(side)
    return {cell: cost for cell, cost in costs.items() if cell != origin}


def count_items(position):
    return Counter([*position.items.values(), *(item for player in position.players for item in player.items)])


def check_listing(position, generator):
    listed, moves = format_legal_moves(position), list_legal_moves(position)
    assert [read_move(form) for form in json.loads(json.dumps(listed))] == moves
    assert len(set(moves)) == len(moves)
    assert {(form["row"], form["col"]): form["cost"] for form in listed if "cost" in form} == search_walks(position)
    row, col = (number + generator.randint(-2, 2) for number in position.mover.cell)
    if (other := Move(generator.choice(list(Action)[:4]), Cell(row, col))) not in moves:
        with pytest.raises(IllegalMove):
            apply(position, position.turn, other, generator)


def check_position(position):
    standing = [player for player in position.players if not player.left]
    assert len({player.cell for player in standing}) == len(standing)
    for player in standing:
        assert player.cell in position.board.links.keys() - position.closed
        assert 1 <= player.health <= CURRENT.health
        assert len(player.items) <= 2
    assert position.closed <= position.board.doors
    assert position.board.ground >= {*position.items, *filter(None, [position.flag])}
    assert position.flag not in position.items
    assert bool(position.flag) + sum(player.has_flag for player in standing) == position.has_teams
    assert bool(position.winners) == bool(position.ending)
    assert position.ending or not position.mover.left
    assert position.movement >= 0
    assert position.round <= CURRENT.round_limit
    assert load_position(json.loads(json.dumps(dump_position(position))), position.board.grid) == position
    json.dumps(format_position(position))


def check_move(before, move, outcome, after):
    lost = count_items(before) - count_items(after)
    assert [item.effect for item in lost.elements()] == ["potion"] * outcome.drank_potion
    assert not count_items(after) - count_items(before)
    assert not (before.acted and move.action in (Action.OPEN, Action.CLOSE, Action.ATTACK))
    if outcome.path:
        assert all(cell in last.neighbours() for last, cell in zip([before.mover.cell, *outcome.path], outcome.path))  # noqa: B905
        assert (before.closed | before.list_standing().keys()).isdisjoint(outcome.path)
        assert sum(PRICES[before.board.grid.rows[row][col]] for row, col in outcome.path) == outcome.cost
    if outcome.returned_to and (start := before.players[outcome.target].start) != outcome.returned_to:
        assert start in after.list_standing()
    json.dumps(format_outcome(1, before.round, before.turn, move, outcome))


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("size", SIZES)
def test_random_games_keep_every_invariant(size, mode):
    generator, seen = Random(f"{size} {mode}"), Counter()
    for chance in (1, 0.3, 0.1):
        game_map = generate_map(generator, size, mode)
        position = draw_position(game_map, generator.choice(list_seat_counts(game_map)), generator)
        while not position.ending:
            check_listing(position, generator)
            # Players who only move at random seldom meet, so most games have some purpose mixed in.
            if generator.random() < chance:
                move = RESIGN if generator.random() < 0.002 else generator.choice(list_legal_moves(position))
            else:
                move = choose_direct_move(position, generator)
            after, outcome = apply(position, position.turn, move, generator)
            check_move(position, move, outcome, after)
            check_position(after)
            seen.update(field for field, value in outcome._asdict().items() if value)
            position = after
    assert {"path", "taken", "roll"} <= seen.keys()


def test_a_program_that_plays_the_first_listed_move_reaches_the_end():
    position, moves = draw_position(generate_map(Random(1), 10, Mode.CTF), 2, Random(1)), 0
    while not position.ending:
        position, _ = apply(position, position.turn, list_legal_moves(position)[0], Random(moves))
        moves += 1
    assert moves <= 2 * CURRENT.round_limit * (CURRENT.walks + 2)
