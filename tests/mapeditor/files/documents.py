"""Build files for the import tests: take our exports apart, change them and put them together again."""

import base64
import gzip
import json
import struct
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import zstandard

from mapeditor.files import Kind, export
from mapeditor.rules import read_map
from tests.mapeditor.builders import map_body

COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def build_awkward_map():
    """Return a valid map with everything that a round trip might lose."""
    body = map_body(
        name='L’île <d> & "co" 🐭 \uffff',
        description=" Two\r\nlines,\ta <tag> & a bell \x07 ]]>\n",
        mode="cTf",
        startPoints=[{"row": 9, "col": 9}, {"row": 0, "col": 0}],
    )
    matrix = body["grid"]["matrix"]
    matrix[9][9]["item"] = {"id": "spawn", "name": "Départ"}
    matrix[2][1]["item"] = {"z": [1.0, 10**30, None, {"a": True}], "name": "<é>\n\x01\ufffe\x85\u2028 \\ \"'"}
    matrix[7][2]["item"] = {"id": 7}
    return read_map(body)


def unzip(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def make_zip(files, compression=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def export_files(game_map, kind):
    """Return the files of a Tiled export, with the map under the name `map.tmx` or `map.tmj`."""
    files = unzip(export(game_map, Kind(kind)).content)
    return {f"map.{kind}" if name.endswith(kind) else name: data for name, data in files.items()}


def export_tmj(game_map):
    return json.loads(export_files(game_map, "tmj")["map.tmj"])


def export_tmx(game_map):
    return export_files(game_map, "tmx")["map.tmx"].decode()


def encode_json(document):
    return json.dumps(document).encode()


def pack_gids(gids, compression):
    return base64.b64encode(COMPRESSORS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def export_tmx_in(game_map, encoding):
    """Return the TMX with its layer as `csv`, `xml`, or `base64` and a compression, such as `base64-zlib`."""
    text, gids = export_tmx(game_map), export_tmj(game_map)["layers"][0]["data"]
    if encoding == "csv":
        return text
    if encoding == "xml":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in gids)
    else:
        compression = encoding.partition("-")[2]
        data = f'<data encoding="base64" compression="{compression}">\n   {pack_gids(gids, compression)}\n  '
    return text[: text.index("<data")] + data + text[text.index("</data>") :]


ENCODINGS = ["csv", "xml", "base64", "base64-zlib", "base64-gzip", "base64-zstd"]
