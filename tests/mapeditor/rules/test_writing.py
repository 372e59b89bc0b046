import json

from core.plain.phrases import Phrase
from mapeditor.rules import Cell, Malformed, Problem, pack, read_map, unpack, write_map, write_problem
from tests.mapeditor.builders import FLAG, POTION, game_map


def test_a_cell_has_the_fields_that_clients_read():
    matrix = write_map(game_map())["grid"]["matrix"]
    assert matrix[0][9] == {
        "type": "floor",
        "item": POTION,
        "positionX": 0,
        "positionY": 9,
        "isOccupied": False,
        "isOccupiedByItem": True,
        "player": None,
        "image": "/maps/tiles/floor.png",
    }
    assert (matrix[4][6]["wallMask"], matrix[4][6]["isOccupiedByItem"]) == (3, False)


def test_items_lists_what_counts_while_a_marker_stays_on_its_cell():
    written = write_map(game_map(startPoints=[{"row": 0, "col": 9}]))
    assert written["items"] == [FLAG, POTION]
    assert written["grid"]["matrix"][0][9]["item"] == POTION


def test_a_written_map_reads_back_the_same():
    assert read_map(write_map(game_map())) == game_map()


def test_a_problem_is_written_with_its_cells():
    problem = Problem.from_refusal(Malformed(Phrase("A map must be a JSON object."), [Cell(1, 2)]))
    assert write_problem(problem, lambda phrase: str(phrase).upper()) == {
        "code": "MALFORMED",
        "message": "A MAP MUST BE A JSON OBJECT.",
        "cells": [{"row": 1, "col": 2}],
    }


def test_the_stored_form_does_not_change():
    drawn = game_map(["S.wi#DoF.S", *["." * 10] * 9])
    stored = {
        "rows": ["..wi#Do...", *["." * 10] * 9],
        "starts": [[0, 0], [0, 9]],
        "items": [[0, 7, '{"id":"flag","name":"Flag"}']],
    }
    assert json.loads(json.dumps(pack(drawn))) == stored
    assert unpack(stored, name=drawn.name, description=drawn.description, mode="CTF") == drawn
