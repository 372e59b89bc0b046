"""Test every type of property and every shape of object. `test_real_tiled.py` shows the same files to Tiled."""

import json

import pytest

from mapeditor.files import read_file
from mapeditor.rules import Malformed
from tests.mapeditor.builders import game_map
from tests.mapeditor.files.documents import (
    SHAPES,
    TYPED_ITEM,
    build_pawn_tileset,
    build_tmx,
    encode_json,
    export_tmj,
    make_zip,
)

NEWER_SHAPES = {
    "capsule": ('<object type="start" x="64" width="96" height="32"><capsule/></object>', "", (0, 3)),
    "text": ('<object type="start" x="64" width="96" height="32"><text>Here</text></object>', "", (0, 3)),
    "point": ('<object type="start" x="64" y="40" width="96" height="96"><point/></object>', "", (1, 2)),
    "centre on a line": ('<object type="start" x="0" y="0" width="64" rotation="-270"/>', "", (1, 0)),
    "fitted tile": (
        '<object gid="2" x="5" y="165" width="32" height="64"/>',
        build_pawn_tileset('fillmode="preserve-aspect-fit"', (0, 32)),
        (5, 0),
    ),
}


@pytest.mark.parametrize("name", SHAPES | NEWER_SHAPES)
def test_an_object_lands_where_it_is_drawn(name):
    objects, tilesets, cell = (SHAPES | NEWER_SHAPES)[name]
    assert read_file(build_tmx(objects, tilesets)).starts == (cell,)


@pytest.mark.parametrize(
    ("points", "cause"),
    [("0,0 1", "“polygon” cannot be"), ("0,0 a,1", "“x” cannot be"), ("0,0 " * 10**5 * 2, "many")],
    ids=["odd", "text", "long"],
)
def test_corners_that_cannot_be_read_are_named(points, cause):
    with pytest.raises(Malformed, match=cause):
        read_file(build_tmx(f'<object type="start"><polygon points="{points}"/></object>'))


def test_every_type_of_property_keeps_its_value():
    expected = {
        "name": "Bow",
        "a string": "12",
        "bool": True,
        "class": {"inner": {"far": 2.5, "lit": False}, "owner": 7},
        "color": "#ff102030",
        "empty": {},
        "enum": "Fire,Ice",
        "file": "art/bow.png",
        "flags": 5,
        "float": 1_000_000,
        "int": -3,
        "lines": "one\n two",
        "object": 7,
    }
    assert read_file(build_tmx(TYPED_ITEM)).objects[0].text == json.dumps(expected, separators=(",", ":"))


def test_lists_read_alike_from_tmx_and_tmj():
    xml = """<object type="item" name="Bag"><properties><property name="holds" type="list">
      <item type="object" value="1"/><item>a\nb</item><item type="list"><item type="bool" value="true"/></item>
      <item type="class" propertytype="Gem"><properties>
        <property name="cuts" type="list"><item type="float" value="0.5"/></property>
      </properties></item><item type="list"/></property></properties></object>"""
    entries = [
        {"type": "object", "value": 1},
        {"type": "string", "value": "a\nb"},
        {"type": "list", "value": [{"type": "bool", "value": True}]},
        {"type": "class", "propertytype": "Gem", "value": {"cuts": [{"type": "float", "value": 0.5}]}},
        {"type": "list", "value": []},
    ]
    document = export_tmj(game_map())
    bag = {"type": "item", "name": "Bag", "properties": [{"name": "holds", "type": "list", "value": entries}]}
    document["layers"][1]["objects"] = [bag]
    for data in (build_tmx(xml), encode_json(document)):
        assert read_file(data).objects[0].fields == {"name": "Bag", "holds": [1, "a\nb", [True], {"cuts": [0.5]}, []]}


def test_an_object_overrides_its_template_which_overrides_its_tile():
    def write(**values):
        entries = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
        return f"<properties>{entries}</properties>"

    files = {
        "kit.tsx": f"""<tileset><tile id="0" type="item">
          {write(item="axe", a="tile", b="tile", c="tile")}</tile></tileset>""",
        "axe.tx": f"""<template><tileset firstgid="1" source="kit.tsx"/>
          <object gid="1" name="Axe">{write(b="template", c="template")}</object></template>""",
        "zone.tx": '<template><object type="start"><polygon points="0,0 96,0 0,96"/></object></template>',
        "map.tmx": build_tmx(
            f'<object template="axe.tx" name="Hatchet" y="32">{write(c="object")}</object>'
            '<object template="zone.tx" x="64" y="64"/>'
        ),
    }
    imported = read_file(make_zip(files))
    assert imported.objects[0].fields == {"id": "axe", "name": "Hatchet", "a": "tile", "b": "template", "c": "object"}
    assert imported.starts == ((3, 3),)
