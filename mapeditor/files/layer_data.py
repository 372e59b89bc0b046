"""Read the tile ids of a layer, in each encoding that Tiled writes."""

import base64
import struct
import zlib

import zstandard

from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_whole
from mapeditor.files.nodes import Node
from mapeditor.rules import Malformed

_WITHOUT_FLIPS = 0x0FFFFFFF
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def read_gid(value: object) -> int | None:
    """Return a global tile id without its flip flags, which some programs write as the sign of a 32-bit number."""
    gid = read_whole(value)
    return gid & _WITHOUT_FLIPS if gid is not None and -(2**31) <= gid < 2**32 else None


def read_gids(layer: Node, count: int) -> list[int]:
    """Return exactly `count` ids, row by row; 0 is an empty cell."""
    name = quote_value(layer.read_text("name"))
    data, encoding = layer.fields.get("data"), layer.read_word("encoding")
    if isinstance(data, list):
        values = data
    elif encoding == "csv":
        values = layer.read_text("data").strip().removesuffix(",").split(",", count)
    elif encoding == "base64":
        packed = _unpack(layer, 4 * count)
        if len(packed) != 4 * count:
            raise _make_length_error(name, count)
        values = list(struct.unpack(f"<{count}I", packed))
    else:
        raise layer.make_error("encoding" if encoding else "data")
    if len(values) != count:
        raise _make_length_error(name, count)
    gids = []
    for value in values:
        gid = read_gid(value)
        if gid is None:
            raise Malformed(
                Phrase("In layer “{layer}”, “{value}” is not a tile id.", layer=name, value=quote_value(value))
            )
        gids.append(gid)
    return gids


def _unpack(layer: Node, length: int) -> bytes:
    """Decode base64 data. Decompression stops one byte past `length`, which tells that there is too much."""
    compression = layer.read_word("compression")
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise layer.make_error("compression")
    try:
        data = base64.b64decode("".join(layer.read_text("data").split()), validate=True)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(data).read(length + 1)
        return _inflate(data, length + 1) if compression else data
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise Malformed(
            Phrase("The data of layer “{layer}” is damaged.", layer=quote_value(layer.read_text("name")))
        ) from None


def _inflate(data: bytes, limit: int) -> bytes:
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    inflated = stream.decompress(data, limit)
    if len(inflated) < limit and not stream.eof:
        raise zlib.error("the stream stops before its checksum")
    return inflated


def _make_length_error(name: str, count: int) -> Malformed:
    return Malformed(Phrase("Layer “{layer}” does not hold the map’s {total} cells.", layer=name, total=count))
