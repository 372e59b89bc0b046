"""Have Tiled itself open, draw and save our exports."""

import json
import os
import shutil
import subprocess
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from mapeditor.art import render_map_png
from mapeditor.files import read_file
from mapeditor.samples import SAMPLES
from tests.mapeditor.files.documents import (
    ENCODINGS,
    SHAPES,
    TYPED_ITEM,
    build_awkward_map,
    build_tmx,
    export_files,
    export_tmx_in,
    make_zip,
)

pytestmark = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")


@pytest.fixture
def run(tmp_path):
    def run(files, *command):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(tmp_path))
        environment = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True, timeout=120)
        return (tmp_path / command[-1]).read_bytes()

    return run


@pytest.mark.parametrize("kind", ["tmx", "tmj"])
@pytest.mark.parametrize("original", [build_awkward_map(), SAMPLES[2]], ids=["awkward", "large"])
def test_tiled_draws_the_map_as_we_do(run, original, kind):
    theirs = Image.open(BytesIO(run(export_files(original, kind), "tmxrasterizer", f"map.{kind}", "out.png")))
    ours = Image.open(BytesIO(render_map_png(original)))
    assert theirs.size == ours.size
    # The two round differently where a piece's edge is blended into its tile.
    assert max(high for _, high in ImageChops.difference(theirs.convert("RGB"), ours).getextrema()) <= 2


@pytest.mark.parametrize("saved_as", ["tmx", "json"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_map_saved_again_in_any_encoding_is_the_same_map(run, encoding, saved_as):
    files = export_files(build_awkward_map(), "tmx") | {
        "map.tmx": export_tmx_in(build_awkward_map(), encoding).encode()
    }
    saved = run(files, "tiled", "--export-map", saved_as, "map.tmx", f"out.{saved_as}")
    assert all(word.encode() in saved for word in encoding.split("-") if word not in ("csv", "xml"))
    assert read_file(saved) == build_awkward_map()


@pytest.mark.parametrize("saved_as", ["tmx", "json"])
@pytest.mark.parametrize("option", ["--embed-tilesets", "--resolve-types-and-properties", "--minimize"])
def test_export_options_change_nothing(run, option, saved_as):
    original = replace(build_awkward_map(), description="\n  A & B <c>\n\n\td \n")
    files = export_files(original, "tmj")
    saved = run(files, "tiled", option, "--export-map", saved_as, "map.tmj", f"out.{saved_as}")
    assert read_file(saved) == original
    assert read_file(make_zip(files | {f"out.{saved_as}": saved})) == original


@pytest.mark.parametrize("source", ["ludotheque.tsx", "ludotheque.tsj"])
def test_tiled_keeps_the_terrain_set(run, source):
    files = export_files(SAMPLES[0], "tmx") | export_files(SAMPLES[0], "tmj")
    (walls,) = json.loads(run(files, "tiled", "--export-tileset", "json", source, "out.json"))["wangsets"]
    masks = {
        tile["tileid"]: sum(edge << side for side, edge in enumerate(tile["wangid"][::2]))
        for tile in walls["wangtiles"]
    }
    # Tiled leaves out the lone wall, which has no edge to join.
    assert (walls["type"], masks) == ("edge", {mask: mask for mask in range(1, 16)})


def test_tiled_converts_every_type_of_property_to_the_same_item(run):
    # Without the project that defines a class, Tiled 1.8 takes an empty one for a text.
    files = {"map.tmx": build_tmx(TYPED_ITEM.replace('<property name="empty" type="class" propertytype="Stats"/>', ""))}
    saved = run(files, "tiled", "--export-map", "json", "map.tmx", "out.json")
    assert read_file(saved) == read_file(files["map.tmx"])


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_on_the_cell_where_tiled_draws_it_in_both_formats(run, name):
    objects, tilesets, cell = SHAPES[name]
    pawn = BytesIO()
    Image.new("RGB", (32, 16), "red").save(pawn, "PNG")
    files = {"map.tmx": build_tmx(objects, tilesets), "pawn.png": pawn.getvalue()}
    assert read_file(run(files, "tiled", "--export-map", "json", "map.tmx", "out.json")).starts == (cell,)
    picture = Image.open(BytesIO(run(files, "tmxrasterizer", "--hide-layer", "Ground", "map.tmx", "out.png")))
    left, top, right, bottom = picture.getbbox()
    # The picture grows by a layer's offset, and so its origin moves where that is negative.
    margin = picture.height - 320
    assert (((top + bottom) / 2 - margin) // 32, (left + right) / 2 // 32) == cell
