import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapeditor.art import IMAGE_NAMES
from mapeditor.rules import Cell, Malformed, Mode, Tile, get_image_path, read_map, read_tile, verify
from tests.mapeditor.builders import KEEP, game_map, map_body, open_field


def with_cell(cell):
    body = map_body()
    body["grid"]["matrix"][3][4] = cell
    return body


def get_refusal(body):
    with pytest.raises(Malformed) as caught:
        read_map(body)
    assert caught.value.code == "MALFORMED"
    return caught.value


@pytest.mark.parametrize(
    ("spelling", "tile"),
    [
        (" WATER ", Tile.WATER),
        ("opendoor", Tile.OPEN_DOOR),
        ("assets/tiles/wall-corner.png", Tile.WALL),
        ("door_open.png", Tile.OPEN_DOOR),
        ("./OpenDoor.PNG", Tile.OPEN_DOOR),
        ("dooropened.jpg", Tile.OPEN_DOOR),
        ("door-closed.webp", Tile.DOOR),
        ("assets/walls/floor2.png?v=3", Tile.FLOOR),
        ("C:\\open\\door.png", Tile.DOOR),
        ("thin%20ice.png", Tile.ICE),
        ("police.png", None),
        ("wallet.png", None),
        ("ice-wall.png", None),
        ("wall/lava.png", None),
        ("not a wall", None),
        (3, None),
    ],
)
def test_a_type_is_a_tile_or_an_image_named_for_one(spelling, tile):
    assert read_tile(spelling) is tile


def test_our_own_image_paths_name_their_tiles():
    tiles = [read_tile(get_image_path(name)) for name in IMAGE_NAMES[:23]]
    assert tiles == ["wall"] * 16 + ["floor", "water", "ice", "door", "door", "openDoor", "openDoor"]


def test_numbers_names_and_modes_are_read_as_people_type_them():
    starts = [{"row": "0", "col": 0.0}, {"row": 9.0, "col": " 9 "}]
    read = game_map(name=" E\u0301te\u0301 ", size="10", mode=" Classique", startPoints=starts, items="ignored")
    assert (read.name, read.mode, read.played_as) == ("Été", "Classique", Mode.CLASSIC)
    assert read.starts == ((0, 0), (9, 9))


def test_only_the_matrix_is_needed_to_read_a_map():
    read = read_map({"grid": {"matrix": [[{"type": "ice"}] * 15] * 15}})
    assert (read.size, read.name, read.description, read.mode, read.starts) == (15, "", "", "classic", ())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"grid": None}, "matrix"),
        ({"grid": {"matrix": []}}, "0×0"),
        ({"grid": {"matrix": [[]] * 9 + [7]}}, "Row 9"),
        ({"grid": map_body([*KEEP[:4], "...", *KEEP[5:]])["grid"]}, "row 4 has 3 cells"),
        ({"grid": map_body(["." * 15] * 10)["grid"], "name": "a/b"}, "15×10"),
        ({"grid": map_body(["." * 12] * 12)["grid"]}, "12×12"),
        ({"grid": map_body()["grid"] | {"size": 20}}, "“grid.size” is 20"),
        ({"size": 15}, "“size” is 15"),
        ({"size": True}, "“size” is true"),
        ({"name": "a/b"}, "slash"),
        ({"name": 7}, "must be text"),
        ({"name": "x" * 101}, "more than 100"),
        ({"description": "x" * 2001}, "2001 characters"),
        ({"description": ["x"]}, "must be text"),
        ({"description": "a\x00"}, "null character"),
        ({"description": "a\ud800"}, "broken"),
        ({"mode": "duel"}, "“duel” is not a mode"),
        ({"startPoints": {}}, "must be a list"),
        ({"startPoints": [{"row": 0, "col": 0}, {"row": True, "col": 1}]}, "Start point 2"),
        ({"startPoints": [{"row": 0.5, "col": 1}]}, "Start point 1"),
    ],
)
def test_an_unreadable_field_is_named(fields, cause):
    assert cause in str(get_refusal(map_body(**fields)))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ({"type": "lava"}, "“lava”"),
        ({"type": ["wall"]}, "is not a tile"),
        ({}, "“type”"),
        (None, "“type”"),
        ("floor", "“type”"),
        ({"type": "ice", "item": "sword"}, "“id” or a “name”"),
        ({"type": "ice", "item": {}}, "“id” or a “name”"),
        ({"type": "ice", "item": {"id": "a", "power": float("inf")}}, "out of range"),
        ({"type": "ice", "item": {"id": "a", "notes": [{"\\\x00": 1}]}}, "null character"),
        ({"type": "ice", "item": {"id": "\udc00"}}, "broken"),
    ],
)
def test_an_unreadable_cell_is_located(cell, cause):
    refused = get_refusal(with_cell(cell))
    assert cause in str(refused)
    assert "row 3, column 4" in str(refused)
    assert refused.cells == (Cell(3, 4),)


def test_an_item_is_kept_whole_and_apart_from_the_request():
    item = {"z": [1.0, 10**30, None], "id": 0, "text": "\\u0000 é 🐭"}
    sent = json.dumps(item)
    read = read_map(with_cell({"type": "floor", "item": item}))
    item["z"].clear()
    assert json.dumps(next(each.fields for each in read.items if each.cell == (3, 4))) == sent


def test_the_longest_description_is_kept_as_typed():
    assert game_map(description=" é\r\n" * 500).description == " é\r\n" * 500


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "row", "col", "matrix"]), inner),
    max_leaves=6,
)


@settings(deadline=None, max_examples=150)
@given(st.sampled_from(["name", "description", "mode", "size", "grid", "startPoints", "type", "item"]), JSON)
def test_any_value_gives_a_map_or_a_sentence_that_can_be_sent(field, value):
    body = map_body(open_field(10))
    (body["grid"]["matrix"][5][5] if field in ("type", "item") else body)[field] = value
    try:
        sentences = [str(problem.message) for problem in verify(read_map(body))]
    except Malformed as refused:
        sentences = [str(refused)]
    assert all(sentence.encode().endswith(b".") for sentence in sentences)
