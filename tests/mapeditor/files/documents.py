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


def build_tmx(objects, tilesets=""):
    """Return a bare map of 32-pixel cells that holds the given XML. Global tile id 1 is floor."""
    return f"""<map version="1.8" orientation="orthogonal" width="10" height="10" tilewidth="32" tileheight="32">
      <tileset firstgid="1" name="ground" tilewidth="32" tileheight="32"><tile id="0" type="floor"/></tileset>{tilesets}
      <layer name="Ground" width="10" height="10"><data encoding="csv">{",".join("1" * 100)}</data></layer>
      {objects if objects.startswith("<group") else f"<objectgroup>{objects}</objectgroup>"}</map>""".encode()


def build_pawn_tileset(attributes="", offset=(0, 0)):
    """Return a collection of one 32×16 start point, with global tile id 2, that claims a larger tile size."""
    return f"""<tileset firstgid="2" name="pawns" tilewidth="96" tileheight="96" {attributes}>
      <tileoffset x="{offset[0]}" y="{offset[1]}"/>
      <tile id="0" type="start"><image source="pawn.png" width="32" height="16"/></tile></tileset>"""


_START = '<object id="1" type="start" x="160" y="160"'
_PAWN = '<object id="1" x="165" y="165"'
# Each shape is a start point, with its tileset and the cell under its centre.
SHAPES = {
    "rectangle": (f'{_START} width="96" height="32"/>', "", (5, 6)),
    "turned ellipse": (f'{_START} width="96" height="32" rotation="90"><ellipse/></object>', "", (6, 4)),
    "polygon": (f'{_START}><polygon points="0,0 -96,0 -96,-32 0,-32"/></object>', "", (4, 3)),
    "turned polygon": (f'{_START} rotation="-90"><polygon points="64,0 96,0 80,32"/></object>', "", (2, 5)),
    "polyline": (f'{_START} width="300"><polyline points="0,0 -20.5,40 -32,96"/></object>', "", (6, 4)),
    "shifted layers": (
        f'<group offsetx="64"><objectgroup offsetx="32" offsety="-64">{_START} width="32" height="32"/>'
        "</objectgroup></group>",
        "",
        (3, 8),
    ),
    "tile of its own size": (f'{_PAWN} gid="2"/>', build_pawn_tileset(), (4, 5)),
    "tile offset": (f'{_PAWN} gid="2"/>', build_pawn_tileset(offset=(-64, 48)), (6, 3)),
    "stretched offset": (f'{_PAWN} gid="2" width="64" height="48"/>', build_pawn_tileset(offset=(32, 32)), (7, 8)),
    "flipped offset": (f'{_PAWN} gid="{2 | 3 << 30}"/>', build_pawn_tileset(offset=(-64, 48)), (6, 3)),
    "turned offset": (f'{_PAWN} gid="2" rotation="90"/>', build_pawn_tileset(offset=(64, 48)), (7, 3)),
    "aligned": (f'{_PAWN} gid="2" width="96" height="96"/>', build_pawn_tileset('objectalignment="topright"'), (6, 3)),
}

TYPED_ITEM = """<object id="7" type="item" name="Bow" x="5" y="5"><properties>
  <property name="a string" value="12"/><property name="bool" type="bool" value="true"/>
  <property name="class" type="class" propertytype="Stats"><properties>
    <property name="inner" type="class" propertytype="Range"><properties>
      <property name="far" type="float" value="2.5"/><property name="lit" type="bool" value="false"/>
    </properties></property>
    <property name="owner" type="int" value="7"/>
  </properties></property>
  <property name="color" type="color" value="#ff102030"/><property name="empty" type="class" propertytype="Stats"/>
  <property name="enum" propertytype="Element" value="Fire,Ice"/>
  <property name="file" type="file" value="art/bow.png"/>
  <property name="flags" type="int" propertytype="Slots" value="5"/>
  <property name="float" type="float" value="1e+06"/><property name="int" type="int" value="-3"/>
  <property name="lines">one\n two</property><property name="object" type="object" value="7"/>
</properties></object>"""
