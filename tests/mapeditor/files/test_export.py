import json
from io import BytesIO
from zipfile import ZipFile

import pytest
import pytiled_parser

from mapeditor.art import render_map_png
from mapeditor.files import Kind, export, read_document, read_file
from mapeditor.rules import Cell, compute_wall_mask
from mapeditor.samples import SAMPLES
from tests.mapeditor.builders import game_map
from tests.mapeditor.files.documents import build_awkward_map, export_files


@pytest.mark.parametrize("kind", [Kind.JSON, Kind.TMX, Kind.TMJ])
@pytest.mark.parametrize("original", [build_awkward_map(), *SAMPLES], ids=["awkward", "small", "medium", "large"])
def test_an_export_imports_as_the_same_map(original, kind):
    assert read_file(export(original, kind).content) == original


def test_json_carries_the_fields_of_a_stored_map():
    content = export(game_map(), Kind.JSON, {"_id": "a" * 24, "isVisible": True}).content
    assert read_document(content) == json.loads(content)
    assert (json.loads(content)["_id"], json.loads(content)["name"]) == ("a" * 24, "Keep")


def test_png_is_the_picture_of_the_map():
    assert export(game_map(), Kind.PNG) == (render_map_png(game_map()), "keep.png", "image/png")


@pytest.mark.parametrize(
    ("name", "filename"),
    [
        ('Été "42"; x\\y', "ete-42-x-y-tmx.zip"),
        ("Cœur", "coeur-tmx.zip"),
        ("🐭", "map-tmx.zip"),
        ("NUL", "nul-map-tmx.zip"),
    ],
)
def test_a_file_name_is_safe_in_a_header_and_on_any_disk(name, filename):
    assert export(game_map(name=name), Kind.TMX).filename == filename


def test_a_zip_holds_the_map_its_tileset_and_its_image_without_a_date():
    with ZipFile(BytesIO(export(game_map(name="Ludotheque"), Kind.TMJ).content)) as archive:
        assert archive.namelist() == ["ludotheque.tmj", "ludotheque.tsj", "ludotheque.png"]
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


@pytest.fixture(params=["tmx", "tmj"])
def parsed(request, tmp_path):
    for name, data in export_files(game_map(), request.param).items():
        (tmp_path / name).write_bytes(data)
    return pytiled_parser.parse_map(tmp_path / f"map.{request.param}")


def test_another_parser_finds_the_tiles_and_the_pieces(parsed):
    tiles, pieces = parsed.layers
    classes = [[parsed.tilesets[1].tiles[gid - 1].class_ for gid in row] for row in tiles.data]
    assert [kind for row in classes for kind in row] == [tile for _, tile in game_map().grid.tiles()]
    assert parsed.properties == {"name": "Keep", "description": "A yard and a store room.", "mode": "CTF"}
    assert [(piece.class_, piece.coordinates) for piece in pieces.tiled_objects] == [
        ("start", (0, 64)),
        ("start", (576, 640)),
        ("item", (576, 64)),
        ("flag", (192, 384)),
        ("item", (0, 640)),
    ]


def test_the_terrain_set_gives_each_wall_its_edges(parsed):
    (walls,) = parsed.tilesets[1].wang_sets
    assert (walls.wang_type, len({tuple(tile.wang_id) for tile in walls.wang_tiles.values()})) == ("edge", 16)
    corner = parsed.layers[0].data[4][6] - 1
    assert compute_wall_mask(game_map().grid, Cell(4, 6)) == 3
    assert walls.wang_tiles[corner].wang_id == [1, 0, 1, 0, 0, 0, 0, 0]
