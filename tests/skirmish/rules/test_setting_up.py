from dataclasses import replace
from random import Random

import pytest

from core.plain.errors import Refusal
from mapeditor.rules import Cell, Item
from mapeditor.samples import SAMPLES
from skirmish.rules import draw_position, list_seat_counts

MILL, KEEP, CLOISTER = SAMPLES


@pytest.mark.parametrize(
    ("game_map", "seats", "code"),
    [
        (MILL, 1, "TOO_FEW_SEATS"),
        (MILL, 3, "TOO_MANY_SEATS"),
        (KEEP, 3, "UNEVEN_TEAMS"),
        (replace(MILL, objects=()), 2, "INVALID_MAP"),
    ],
)
def test_bad_seats_and_invalid_maps_are_refused(game_map, seats, code):
    with pytest.raises(Refusal) as refusal:
        draw_position(game_map, seats, Random(0))
    assert refusal.value.code == code


def test_a_map_seats_from_two_up_to_its_start_points():
    assert [list(list_seat_counts(game_map)) for game_map in SAMPLES] == [[2], [2, 4], [2, 3, 4, 5, 6]]


def test_a_drawing_needs_no_name_to_be_played():
    assert draw_position(replace(MILL, name="", description=""), 2, Random(0)).round == 1


def test_starts_and_order_are_drawn_and_teams_take_turns():
    positions = [draw_position(KEEP, 4, Random(seed)) for seed in range(60)]
    assert {position.players[0].start for position in positions} == set(KEEP.starts)
    assert {position.turn for position in positions} == {0, 1, 2, 3}
    teams = {tuple(position.players[seat].team for seat in position.order) for position in positions}
    assert teams == {(0, 1, 0, 1), (1, 0, 1, 0)}


@pytest.mark.parametrize("in_order", [False, True])
def test_one_of_several_flags_is_drawn_and_a_classic_game_has_none(in_order):
    game_map = replace(KEEP, objects=(*KEEP.objects, Item.from_fields(Cell(0, 0), {"id": "flag"})))
    assert {draw_position(game_map, 2, Random(seed), in_order=in_order).flag for seed in range(20)} == {(0, 0), (7, 7)}
    assert draw_position(replace(game_map, mode="classic"), 2, Random(0)).flag is None
