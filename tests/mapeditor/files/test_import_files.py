"""Test text encodings, zips, and the bounds on what an upload may cost."""

import base64
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from mapeditor.art import render_sheet_png
from mapeditor.files import Kind, export, read_file
from mapeditor.files.parsing import MAX_BYTES
from mapeditor.rules import Malformed
from tests.mapeditor.builders import game_map, map_body
from tests.mapeditor.files.documents import COMPRESSORS, encode_json, export_files, export_tmj, export_tmx, make_zip

KEEP = game_map(name="Été")
TEXTS = {
    "json": export(KEEP, Kind.JSON).content.decode(),
    "tmx": export_tmx(KEEP),
    "tmj": export_files(KEEP, "tmj")["map.tmj"].decode(),
}


def get_refusal(data):
    with pytest.raises(Malformed) as caught:
        read_file(data)
    return str(caught.value)


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_text_as_windows_saves_it(kind, mark, encoding):
    assert read_file((mark + "\n" + TEXTS[kind]).replace("\n", "\r\n").encode(encoding)) == KEEP


def test_a_western_encoding_is_read_only_where_the_file_declares_it():
    assert read_file(TEXTS["tmx"].replace("UTF-8", "ISO-8859-1").encode("latin-1")) == KEEP
    assert "Save it again as UTF-8" in get_refusal(TEXTS["json"].encode("latin-1"))


def test_the_doctype_of_old_maps_is_passed_over():
    assert read_file(TEXTS["tmx"].replace("<map ", '<!DOCTYPE map SYSTEM "map.dtd"><map ').encode()) == KEEP


@pytest.mark.parametrize("folder", ["Mes cartes/été/", "maps\\", "../", "/"])
def test_a_zip_may_have_a_folder_and_clutter(folder):
    files = export_files(KEEP, "tmx")
    files["map.tmx"] = files["map.tmx"].replace(b"ludotheque.tsx", "C:\\art\\Pavés.TSX".encode())
    files["tiles/pave\u0301s.tsx"] = files.pop("ludotheque.tsx")
    clutter = {"__MACOSX/map.tmx": b"\0", "._map.tmx": b"\0", "notes.json": b"// mine", "tiles.json": b'{"tiles": []}'}
    assert read_file(make_zip({folder + name: data for name, data in (files | clutter).items()})) == KEEP


def test_a_zip_may_hold_one_map_in_several_formats():
    assert read_file(make_zip({f"map.{kind}": text for kind, text in TEXTS.items()})) == KEEP


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (render_sheet_png(), "must be JSON, TMX, TMJ"),
        (b"hello", "must be JSON, TMX, TMJ"),
        (b"<html/>", "holds no map"),
        (b"{}", "holds no map"),
        (b"[]", "one map at a time"),
        (b'<tileset name="a"><grid/></tileset>', "is a tileset"),
        (b'{\n "grid": ,}', "line 2, column 10"),
        (b"<map>\n</mop>", "line 2, column 3"),
        (b'{"grid": NaN}', "not a number"),
        (b'{"grid": -Infinity}', "not a number"),
        (b'{"grid": 1e999}', "too large"),
        (b'{"grid": ' + b"9" * 5000 + b"}", "too large"),
        (b"[" * 33 + b"]" * 33, "32 levels"),
        (b"[" * 32 + b"]" * 32, "one map at a time"),
        (b"[" * 100_000, "32 levels"),
        (b"<map>" + b"<group>" * 5000 + b"</group>" * 5000 + b"</map>", "32 levels"),
        (b"<map>" + b"<a/>" * 100_000, "too many for a map"),
        (b"[" + b"0," * 100_000, "too many for a map"),
        (b'<?xml version="1.0"?><map width="400" height="300">' + b"<tile/>" * 120_000, "is 400×300 cells"),
        (encode_json({"height": 300, "layers": [{"data": [1] * 120_000}], "width": 400}), "is 400×300 cells"),
        (encode_json({"height": 10, "layers": [{"data": [1] * 120_000}], "width": 10}), "too many for a map"),
        (
            encode_json(export_tmj(KEEP) | {"infinite": True, "layers": [{"chunks": [{"data": [1] * 256}] * 500}]}),
            "is infinite",
        ),
        (b'<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "entities"),
        (b'<!DOCTYPE map [<!ATTLIST a b CDATA "long">]><map><a/></map>', "entities"),
        (b'<map xmlns="' + b"a" * 1000 + b'"/>', "definitions"),
        (make_zip({"read.me": "hello"}), "zip holds no map"),
        (make_zip({"a.tmx": "<map", "b.tmj": TEXTS["tmj"]}), "In “a.tmx”: The XML is broken"),
        (make_zip({"a.json": "{"}), "In “a.json”: This is not valid JSON"),
        (make_zip({"a.tmx": TEXTS["tmx"], "b.json": encode_json(map_body())}), "2 maps, such as a.tmx, b.json"),
        (make_zip({"a.tmx": TEXTS["tmx"], "ludotheque.tsx": TEXTS["tmx"]}), "is not a tileset"),
        (make_zip({"a.tmx": TEXTS["tmx"]})[:-30], "damaged"),
        (make_zip({"a.tmx": TEXTS["tmx"]}, ZIP_STORED).replace(b"CTF", b"ctf"), "damaged"),
        (make_zip({"a.tmx": TEXTS["tmx"]}, ZIP_BZIP2), "Deflate"),
        (make_zip({str(number): "" for number in range(1001)}), "more than 1000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    assert cause in get_refusal(data)


def test_a_locked_zip_says_so():
    data = bytearray(make_zip({"a.tmx": TEXTS["tmx"]}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    assert "password" in get_refusal(bytes(data))


def test_nothing_outside_the_upload_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outside = tmp_path / "outside.tsx"
    outside.write_bytes(export_files(KEEP, "tmx")["ludotheque.tsx"])
    for source in (str(outside), outside.name, outside.as_uri()):
        text = TEXTS["tmx"].replace("ludotheque.tsx", source)
        assert "is missing" in get_refusal(text.encode())
        assert "is missing" in get_refusal(make_zip({"map.tmx": text}))
    assert "entities" in get_refusal(f'<!DOCTYPE map [<!ENTITY a SYSTEM "{outside.as_uri()}">]><map>&a;</map>'.encode())


def get_refusal_within_a_megabyte(data):
    tracemalloc.start()
    try:
        message = get_refusal(data)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
    return message


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_never_unpacked_past_its_length(compression):
    document = export_tmj(KEEP)
    data = base64.b64encode(COMPRESSORS[compression](bytes(MAX_BYTES))).decode()
    document["layers"][0] |= {"encoding": "base64", "compression": compression, "data": data}
    assert "does not hold the map’s 100 cells" in get_refusal_within_a_megabyte(encode_json(document))


def test_a_zip_is_never_unpacked_past_the_limit_even_if_it_lies():
    data = make_zip({"map.tmx": b" " * (MAX_BYTES + 1)})
    assert "more than 16 MB" in get_refusal_within_a_megabyte(data)
    lying = data.replace((MAX_BYTES + 1).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    assert "damaged" in get_refusal_within_a_megabyte(lying)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"layers": [{"type": "group"}] * 101}, "more than 100 layers"),
        ({"layers": [{"objects": [{}] * 2001}]}, "more than 2000 objects"),
        ({"layers": [{"objects": [{"type": "start"}] * 101}]}, "more start points than cells"),
        ({"tilesets": [{"firstgid": 1}] * 101}, "more than 100 tilesets"),
        (
            {
                "tilesets": [
                    {"firstgid": 1, "tiles": [{"id": 0, "type": "item", "properties": {"item": "a" * 2**18}}]}
                ],
                "layers": [{"type": "tilelayer", "data": [1] * 100}],
            },
            "more than 16 MB",
        ),
    ],
)
def test_a_map_with_too_much_in_it_is_refused(fields, cause):
    assert cause in get_refusal(encode_json(export_tmj(KEEP) | fields))
