"""Write a map as a file to download. The same map always gives the same bytes."""

import json
import re
from collections.abc import Mapping
from enum import StrEnum
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from core.plain.folding import fold_text
from mapeditor.art import render_map_png, render_sheet_png
from mapeditor.files.tiled_writer import build_tiled_map
from mapeditor.files.tileset import TILESET_NAME, build_tileset
from mapeditor.files.xml_writer import write_tmx, write_tsx
from mapeditor.rules import GameMap, write_map

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Kind(StrEnum):
    JSON = "json"
    PNG = "png"
    TMX = "tmx"
    TMJ = "tmj"


class Export(NamedTuple):
    content: bytes
    filename: str
    content_type: str


def export(game_map: GameMap, kind: Kind, stored: Mapping[str, object] | None = None) -> Export:
    """Return the map as a file. `stored` holds the fields that JSON adds to the map's own, such as `_id`."""
    stem = _make_file_stem(game_map.name)
    if kind == Kind.JSON:
        return Export(_encode_json({**(stored or {}), **write_map(game_map)}), f"{stem}.json", "application/json")
    if kind == Kind.PNG:
        return Export(render_map_png(game_map), f"{stem}.png", "image/png")
    if kind == Kind.TMX:
        source = f"{TILESET_NAME}.tsx"
        files = {f"{stem}.tmx": write_tmx(build_tiled_map(game_map, source)), source: write_tsx(build_tileset())}
    else:
        source = f"{TILESET_NAME}.tsj"
        files = {f"{stem}.tmj": _encode_json(build_tiled_map(game_map, source)), source: _encode_json(build_tileset())}
    return Export(
        _build_zip(files | {f"{TILESET_NAME}.png": render_sheet_png()}), f"{stem}-{kind}.zip", "application/zip"
    )


def _make_file_stem(name: str) -> str:
    """Reduce a name to small ASCII letters, digits and hyphens, which every header and file system takes."""
    stem = "-".join(re.findall("[a-z0-9]+", fold_text(name)))[:100] or "map"
    return f"{stem}-map" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def _encode_json(document: Mapping[str, object]) -> bytes:
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()


def _build_zip(files: dict[str, bytes]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return content.getvalue()
