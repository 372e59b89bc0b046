"""Import Tiled maps as people and programs change them."""

import json

import pytest

from mapeditor.files import read_file
from mapeditor.rules import Cell, Malformed, Tile
from tests.mapeditor.builders import game_map
from tests.mapeditor.files.documents import (
    COMPRESSORS,
    ENCODINGS,
    build_awkward_map,
    encode_json,
    export_files,
    export_tmj,
    export_tmx,
    export_tmx_in,
    make_zip,
    pack_gids,
)

KEEP = game_map()
WATER, START, SWORD = 18, 24, 26


@pytest.fixture
def document():
    return export_tmj(KEEP)


def read(document):
    return read_file(encode_json(document))


def make_layer(index, gid, **fields):
    return {"type": "tilelayer", "name": "Top", "data": [gid * (at == index) for at in range(100)], **fields}


def add_object(document, **fields):
    document["layers"][1]["objects"].append(fields)
    return document


def list_added_items(document):
    return [(item.cell, item.fields) for item in read(document).objects if item not in KEEP.objects]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_tmx_layers_in_every_encoding(encoding):
    assert read_file(export_tmx_in(KEEP, encoding).encode()) == KEEP


@pytest.mark.parametrize("compression", COMPRESSORS)
def test_flipped_tiles_in_every_compression(document, compression):
    layer = document["layers"][0]
    flipped = [gid | (index % 16) << 28 for index, gid in enumerate(layer["data"])]
    layer |= {"encoding": "base64", "compression": compression, "data": pack_gids(flipped, compression)}
    document["layers"][1]["objects"][0]["gid"] |= 0x80000000
    assert read(document) == KEEP


def test_groups_nest_and_shift_their_objects(document):
    tiles, pieces = document["layers"]
    for piece in pieces["objects"]:
        piece["x"] -= 128
    inner = {"type": "group", "offsetx": 64, "layers": [pieces | {"offsetx": 64, "visible": False}]}
    document["layers"] = [{"type": "group", "layers": [tiles, inner]}, {"type": "imagelayer", "image": "a.png"}]
    assert read(document) == KEEP


def test_groups_nest_in_tmx_too():
    text = (
        export_tmx(KEEP).replace("<layer", "<group><group><layer").replace("</objectgroup>", "</objectgroup></group>")
    )
    assert read_file(text.replace("</layer>", "</layer></group>").encode()) == KEEP


def test_a_class_may_be_in_class():
    files = export_files(KEEP, "tmx")
    files["ludotheque.tsx"] = files["ludotheque.tsx"].replace(b" type=", b" class=")
    assert read_file(make_zip(files)) == KEEP
    assert list_added_items(add_object(export_tmj(KEEP), x=70, y=5, **{"class": "Flag"})) == [((0, 1), {"id": "flag"})]


def test_the_top_visible_tile_wins_and_a_hidden_layer_only_fills_gaps(document):
    document["layers"][0]["data"][3] = 0
    document["layers"] += [make_layer(1, WATER), *(make_layer(index, WATER, visible=False) for index in (2, 3))]
    assert read(document).grid.rows[0][:5] == ".w.w."


def test_pieces_may_be_stamped_on_a_tile_layer(document):
    document["layers"] += [make_layer(1, SWORD), make_layer(2, START)]
    assert list_added_items(document) == [((0, 1), {"id": "sword", "name": "Sword"})]
    assert read(document).starts == (*KEEP.starts, (0, 2))


def test_start_points_follow_their_order_and_not_the_file(document):
    document["layers"][1]["objects"].reverse()
    assert read(document) == KEEP


@pytest.mark.parametrize(
    "shape",
    [
        {"gid": START, "x": 192, "y": 192},
        {"gid": START, "x": 170, "y": 215, "width": 64, "height": 64},
        {"gid": START, "x": 256, "y": 128, "width": 64, "height": 64, "rotation": 180},
        {"type": "start", "x": 192, "y": 128, "width": 64, "height": 64},
        {"type": "Start Point", "x": 255.5, "y": 128, "point": True},
        {"name": "start", "x": 200, "y": 130},
    ],
)
def test_an_object_stands_on_the_cell_under_its_centre(document, shape):
    assert read(add_object(document, **shape)).starts[-1] == (2, 3)


def test_an_item_made_in_tiled_keeps_its_name_and_properties():
    lamp = """<object type="item" name="Lamp" gid="24" x="64" y="64"><properties>
      <property name="Fuel" type="int" value="3"/><property name="lit" type="bool" value="false"/>
      <property name="weight" type="float" value="0.5"/><property name="lore">old\nbrass</property>
    </properties></object><object name="a note" x="1" y="1"><text>Hello</text></object></objectgroup>"""
    item = read_file(export_tmx(KEEP).replace("</objectgroup>", lamp).encode()).objects[0]
    assert item.cell == (0, 1)
    assert item.fields == {"name": "Lamp", "Fuel": 3, "lit": False, "weight": 0.5, "lore": "old\nbrass"}


def test_an_object_may_come_from_a_template(document):
    template = f"""<template><tileset firstgid="101" source="../ludotheque.tsx"/>
      <object gid="{SWORD + 100}" width="64" height="64"/></template>"""
    add_object(document, template="kit/sword.tx", x=64, y=64)
    item = read_file(make_zip({"map.tmj": encode_json(document), "kit/sword.tx": template})).objects[0]
    assert (item.cell, item.fields["id"]) == ((0, 1), "sword")


def test_an_edit_in_tiled_wins_over_the_exact_copy():
    text = export_tmx(build_awkward_map()).replace('value=" Two', 'value="Three')
    assert read_file(text.encode()).description.startswith("Three\nlines")


def test_a_map_with_tilesets_of_its_own():
    kinds = [
        {"id": 0, "type": "Floor"},
        {"id": 1, "class": "open_door"},
        {"id": 2, "image": "art/wall-top.png"},
        {"id": 7, "properties": [{"name": "Type", "value": "ice"}]},
    ]
    document = {
        "width": 10,
        "height": 10,
        "tilewidth": 16,
        "tileheight": 8,
        "properties": {"Name": "Old"},
        "tilesets": [
            {"firstgid": 50, "tiles": {"0": {"type": "water"}, "1": {"type": "start"}}, "objectalignment": "topleft"},
            {"firstgid": 1, "tiles": kinds},
            {"firstgid": 90, "source": "unused.tsx"},
        ],
        "layers": [
            {"type": "tilelayer", "data": [2, 3, 8, 50] + [1] * 96},
            {"type": "objectgroup", "objects": [{"gid": 51, "x": 32, "y": 32}]},
        ],
    }
    imported = read(document)
    assert (imported.name, imported.mode, imported.grid.rows[0], imported.starts) == (
        "Old",
        "classic",
        "o#iw......",
        ((4, 2),),
    )


def test_a_tileset_in_the_zip_wins_over_ours():
    files = export_files(KEEP, "tmx")
    files["ludotheque.tsx"] = files["ludotheque.tsx"].replace(b'"water"', b'"ice"')
    assert read_file(make_zip(files)).grid[Cell(2, 1)] is Tile.ICE


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"width": 40, "height": 16, "orientation": "isometric", "layers": 3, "tilesets": 4}, "40×16"),
        ({"infinite": True, "width": 30}, "infinite, with a stated size of 30×10"),
        ({"orientation": "hexagonal"}, "“hexagonal”"),
        ({"width": None}, "lacks a “width”"),
        ({"tilewidth": 0}, "“tilewidth” cannot be “0”"),
        ({"tilesets": []}, "tile id 17, but has no tileset"),
        ({"tilesets": [{"firstgid": 1, "source": "../art/desert.tsx"}]}, "tileset “../art/desert.tsx” is missing"),
        ({"tilesets": [{"firstgid": 1, "name": "Sand"}]}, "row 0, column 0, tile 16 of tileset “Sand”"),
        ({"tilesets": [{"firstgid": 1, "tiles": [{"id": 16, "type": "lava"}]}]}, "its class is “lava”"),
        ({"layers": [make_layer(0, WATER)]}, r"row 0, column 1 is empty in every layer \(99 in all\)"),
        ({"layers": [make_layer(0, WATER, offsetx=64)]}, "“Top” is shifted"),
        ({"layers": [make_layer(0, WATER, width=20, height=5)]}, "another size"),
        ({"layers": [make_layer(0, 0, data=[1] * 99)]}, "does not hold the map’s 100 cells"),
        ({"layers": [make_layer(0, 0, data=["x"] * 100)]}, "“x” is not a tile id"),
        ({"layers": [make_layer(0, 0, data="@", encoding="base64")]}, "damaged"),
        ({"layers": [make_layer(0, 0, data="AAAA", encoding="base64", compression="zstd")]}, "damaged|does not hold"),
        ({"layers": [make_layer(0, 0, data="", encoding="base64", compression="lz4")]}, "“lz4”"),
        ({"layers": [make_layer(0, 0, data="", encoding="hex")]}, "“hex”"),
        ({"properties": {"mode": "duel"}}, "“duel” is not a mode"),
    ],
)
def test_what_cannot_be_understood_is_named(document, fields, cause):
    with pytest.raises(Malformed, match=cause):
        read(document | fields)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": "monster"}, r"row 0, column 0 \(monster\) has no meaning"),
        ({"gid": WATER, "y": 64}, r"\(tile 17 of tileset “ludotheque”\) has no meaning"),
        ({"type": "item", "x": 600}, "Two items share the cell at row 0, column 9"),
        ({"type": "item", "x": -1}, "outside the map, at row 0, column -1"),
        ({"type": "item", "x": "left"}, "“x” cannot be “left”"),
        ({"type": "item", "properties": {"item": '{"id": '}}, "item at row 0, column 0: This is not valid JSON"),
        ({"type": "item", "properties": {"item": json.dumps({"id": json.loads("[" * 27 + "]" * 27)})}}, "32 levels"),
        ({"type": "start", "properties": {"order": "first"}}, "“order”"),
        ({"template": "chest.tx"}, "template “chest.tx” is missing"),
    ],
)
def test_an_object_that_cannot_be_understood_is_named(document, fields, cause):
    with pytest.raises(Malformed, match=cause):
        read(add_object(document, **fields))
