"""What an author changes on an export wins, and an import names what it cannot keep."""

import json

import pytest

from mapeditor.files import import_file
from mapeditor.files.edits import RECORD_PROPERTY
from mapeditor.files.losses import MAX_WARNINGS
from mapeditor.files.tileset import TILE_IDS
from mapeditor.rules import Tile, read_map
from mapeditor.samples import SAMPLES
from tests.mapeditor.builders import POTION, map_body
from tests.mapeditor.files.documents import build_awkward_map, encode_json, export_tmj

GID = {name: number + 1 for name, number in TILE_IDS.items()}
SWORD, SHIELD = {"id": "sword", "name": "Sword"}, {"id": "shield", "name": "Shield"}
CELLS = {"Start 1": (0, 0), "Sword": (0, 9), "Flag": (5, 3), "Élixir": (9, 0)}


def export_yard():
    body = map_body()
    body["grid"]["matrix"][0][9]["item"] = SWORD
    return export_tmj(read_map(body))


def remove_records(document):
    """Make an export what release 0.1.0 wrote."""
    for each in document["layers"][1]["objects"]:
        each["properties"] = [entry for entry in each["properties"] if entry["name"] != RECORD_PROPERTY]
    return document


@pytest.fixture(params=["today", "0.1.0"])
def document(request):
    return export_yard() if request.param == "today" else remove_records(export_yard())


def edit(document, label, properties=None, **fields):
    (target,) = (each for each in document["layers"][1]["objects"] if each["name"] == label)
    changes = properties or {}
    target["properties"] = [entry for entry in target["properties"] if entry["name"] not in changes]
    target["properties"] += [{"name": name, "value": value} for name, value in changes.items() if value is not None]
    target |= fields
    return target


def read(document):
    imported = import_file(encode_json(document))
    return read_map(imported.document), [str(warning.message) for warning in imported.warnings]


def read_items(document):
    return {item.cell: item.fields for item in read(document)[0].objects}


@pytest.mark.parametrize("original", [build_awkward_map(), *SAMPLES], ids=["awkward", "small", "medium", "large"])
def test_an_untouched_export_is_the_same_map_without_a_warning(original):
    assert read(export_tmj(original)) == read(remove_records(export_tmj(original))) == (original, [])


@pytest.mark.parametrize(
    ("label", "changes", "expected"),
    [
        ("Sword", {"gid": GID["item-shield"]}, SHIELD),
        ("Sword", {"gid": GID["item-shield"] | 1 << 31, "name": "Aegis"}, SHIELD | {"name": "Aegis"}),
        ("Sword", {"gid": GID["item-shield"], "properties": {"defence": 3}}, SHIELD | {"defence": 3}),
        ("Sword", {"gid": GID["item-chest"]}, {"id": "chest", "name": "Chest"}),
        ("Sword", {"gid": GID["flag"]}, {"id": "flag"}),
        ("Sword", {"gid": GID["water"]}, SWORD),
        ("Sword", {"type": "flag"}, {"id": "flag"}),
        ("Sword", {"type": ""}, SWORD),
        ("Sword", {"type": "", "gid": GID["item-shield"]}, SHIELD),
        ("Sword", {"properties": {"item": '{"id": "axe"}'}}, {"id": "axe"}),
        ("Sword", {"properties": {"item": '{"id":"shield","name":"Sword"}'}}, {"id": "shield", "name": "Sword"}),
        ("Élixir", {"name": "Tonic"}, POTION | {"name": "Tonic"}),
        ("Élixir", {"properties": {"effect": "none", "uses": 2}}, POTION | {"effect": "none", "uses": 2}),
        ("Élixir", {"properties": {"item": None}}, {"id": "potion", "name": "Élixir"}),
        ("Élixir", {"gid": GID["item-sword"]}, SWORD),
        ("Flag", {"gid": GID["item-sword"]}, SWORD),
        ("Flag", {"type": "item"}, {"id": "item"}),
        ("Flag", {"name": "Banner"}, {"id": "flag", "name": "Banner"}),
        ("Start 1", {"gid": GID["item-sword"]}, SWORD),
        ("Start 1", {"type": "flag"}, {"id": "flag"}),
    ],
)
def test_an_edited_object_gives_the_edited_item(document, label, changes, expected):
    before = read_items(document)
    edit(document, label, **changes)
    assert read_items(document) == before | {CELLS[label]: expected}
    assert (CELLS[label] in read(document)[0].starts) is False


@pytest.mark.parametrize(("label", "item"), [("Sword", SHIELD), ("Flag", SWORD), ("Sword", {"id": "flag"})])
def test_a_rewritten_item_property_wins_over_the_tile_that_was_left_alone(label, item):
    document = export_yard()
    edit(document, label, {"item": json.dumps(item, separators=(",", ":"))})
    assert (read_items(document)[CELLS[label]], read(document)[1]) == (item, [])


def test_a_cleared_name_is_removed():
    document = export_yard()
    edit(document, "Sword", name="")
    assert read_items(document)[0, 9] == {"id": "sword"}


@pytest.mark.parametrize("changes", [{"gid": GID["start-3"]}, {"type": "start"}])
def test_an_item_may_become_a_start_point(document, changes):
    edit(document, "Sword", **changes)
    assert read(document)[0].starts == ((0, 0), (9, 9), (0, 9))
    assert (0, 9) not in read_items(document)


@pytest.mark.parametrize("changes", [{"gid": GID["start-3"]}, {"properties": {"order": 3}}])
def test_start_points_are_reordered_by_tile_or_by_property(document, changes):
    edit(document, "Start 1", **changes)
    assert read(document)[0].starts == ((9, 9), (0, 0))


def test_the_tile_without_a_number_leaves_a_start_point_its_order(document):
    edit(document, "Start 1", gid=GID["start"])
    assert (read(document)[0].starts, read(document)[1]) == (((0, 0), (9, 9)), [])


@pytest.mark.parametrize(
    ("label", "changes", "warning"),
    [
        ("Start 1", {"gid": GID["start-3"]}, "are left out: order."),
        ("Sword", {"gid": GID["item-shield"]}, 'replaces the item {"id": "sword", "name": "Sword"}.'),
        ("Sword", {"name": "Blade"}, "the name “Sword” is left out."),
    ],
)
def test_an_old_export_cannot_tell_which_side_was_edited_so_it_names_the_other(label, changes, warning):
    document = remove_records(export_yard())
    edit(document, label, **changes)
    (message,) = read(document)[1]
    assert message.endswith(warning)


def test_objects_are_moved_copied_and_deleted_and_tiles_and_properties_changed(document):
    objects = document["layers"][1]["objects"]
    objects.append(edit(document, "Élixir", x=64) | {"id": 9, "x": 128})
    objects.remove(edit(document, "Flag"))
    document["layers"][0]["data"][1] = GID["ice"]
    for entry in document["properties"]:
        entry["value"] = {"name": "Moat", "description": "Wet.", "mode": "classic"}[entry["name"]]
    game_map, warnings = read(document)
    assert read_items(document) == {(0, 9): SWORD, (9, 1): POTION, (9, 2): POTION}
    assert (game_map.name, game_map.description, game_map.mode, warnings) == ("Moat", "Wet.", "classic", [])
    assert game_map.grid.rows[0][:3] == ".i."


def test_a_piece_painted_over_the_only_tile_stands_on_floor(document):
    document["layers"][0]["data"][1] = GID["item-shield"]
    game_map, warnings = read(document)
    assert (game_map.grid[game_map.objects[0].cell], read_items(document)[0, 1]) == (Tile.FLOOR, SHIELD)
    assert warnings == ["At row 0, column 1: a piece was painted in place of the tile, so it stands on floor."]


def test_our_item_tile_takes_the_name_and_properties_of_its_object(document):
    blade = {"gid": GID["item-sword"], "name": "Épée", "x": 64, "y": 64, "properties": {"attack": 4}}
    document["layers"][1]["objects"].append(blade)
    assert (read_items(document)[0, 1], read(document)[1]) == ({"id": "sword", "name": "Épée", "attack": 4}, [])


@pytest.mark.parametrize(
    ("label", "changes", "warning"),
    [
        ("Élixir", {"gid": GID["item-sword"]}, 'replaces the item {"id": "potion", "name": "Élixir", "effect": {'),
        ("Sword", {"gid": GID["water"]}, "row 0, column 9: the new tile does not say which piece it is"),
        ("Sword", {"x": 0}, "row 0, column 0: the item is on a start point"),
        ("Start 1", {"name": "Red base"}, "the name “Red base” is left out"),
        ("Start 1", {"properties": {"team": "red"}}, "start point at row 0, column 0 are left out: team."),
    ],
)
def test_what_an_edit_loses_is_named(document, label, changes, warning):
    edit(document, label, **changes)
    (message,) = read(document)[1]
    assert warning in message


def test_all_else_that_a_map_cannot_hold_is_named():
    document = export_yard()
    document["properties"] += [{"name": "music", "value": "a.ogg"}, {"name": "Mode", "value": "classic"}]
    document["tilesets"].append({"firstgid": 99, "name": "Bog", "tiles": [{"id": 0, "type": "water"}]})
    document["tilesets"][1]["tiles"][0]["properties"] = {"depth": 2}
    document["layers"][0]["data"][1] = 99
    link = [{"name": "opens", "type": "object", "value": 3}]
    objects = [
        {"text": {"text": "To do"}},
        {"type": "item", "name": "Key", "x": 70, "properties": link},
        {"type": "flag", "name": "Loot", "x": 140, "properties": {"item": "gem"}},
    ]
    document["layers"] += [
        {"type": "imagelayer", "name": "Sky"},
        {"type": "tilelayer", "name": "Draft", "visible": False, "data": [GID["ice"]] * 100},
        {"type": "objectgroup", "name": "Extra", "properties": {"z": 1}, "objects": objects},
    ]
    assert read(document)[1] == [
        "These properties of the map are left out: mode, music.",
        "These properties of tile 0 of tileset “Bog” are left out: depth.",
        "The image layer “Sky” is left out.",
        "These properties of layer “Extra” are left out: z.",
        "In layer “Extra”, shapes and texts without a class are left out.",
        "At row 0, column 1: “opens” links to an object, and a map keeps no links.",
        "At row 0, column 2: the name “Loot” is left out.",
        "At row 0, column 2: the id “gem” becomes “flag”.",
        "Layer “Draft” is hidden, and tiles of it are left out.",
    ]


def test_a_long_list_of_warnings_is_cut_short():
    document = export_yard()
    document["layers"] += [{"type": "imagelayer", "name": str(number)} for number in range(60)]
    warnings = read(document)[1]
    assert (len(warnings), warnings[-1]) == (MAX_WARNINGS, "11 more warnings are not listed.")
