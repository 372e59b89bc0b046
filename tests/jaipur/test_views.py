"""`rules.build_knowledge` alone decides what a viewer sees of a position."""

import pytest

from jaipur import rules
from jaipur.models import Game
from jaipur.selectors import boards, moves, views
from tests.jaipur.rules.tables import play_random_round, table

VIEWS = {
    "seat 0": lambda game: views.build_seat_view(game, 0),
    "seat 1": lambda game: views.build_seat_view(game, 1),
    "spectator": views.build_spectator_view,
    "legal moves": lambda game: moves.list_legal_moves(game, 1),
    "seat's board": lambda game: boards.build_board(game, 1),
    "spectator's board": lambda game: boards.build_board(game, None),
    "open board": lambda game: boards.build_open_board(game.match.position),
}


def build_game(position):
    return Game(pk=1, name="x", state=rules.dump_match(rules.Match(1, position)))


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_reads_the_position_only_through_knowledge(monkeypatch, view):
    build_view, build_knowledge = VIEWS[view], rules.build_knowledge
    known_position = [position for position, *_ in play_random_round(0) if position.turn == 1][-1]
    expected, other_game = build_view(build_game(known_position)), build_game(table())
    assert build_view(other_game) != expected
    monkeypatch.setattr(rules, "build_knowledge", lambda position, seat: build_knowledge(known_position, seat))
    assert build_view(other_game) == expected
