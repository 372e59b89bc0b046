"""Write our Tiled documents, which have the shape of Tiled's JSON, as TMX and TSX."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring


def write_tmx(tiled_map: dict[str, Any]) -> bytes:
    root = _make_element(None, "map", tiled_map, "type")
    for tileset in tiled_map["tilesets"]:
        _make_element(root, "tileset", tileset)
    for layer in tiled_map["layers"]:
        if layer["type"] == "tilelayer":
            data, width = layer["data"], layer["width"]
            rows = (",".join(map(str, data[start : start + width])) for start in range(0, len(data), width))
            element = _make_element(root, "layer", layer, "type", "x", "y")
            SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        else:
            group = _make_element(root, "objectgroup", layer, "type", "x", "y")
            for piece in layer["objects"]:
                _make_element(group, "object", piece)
    return _serialise(root)


def write_tsx(tileset: dict[str, Any]) -> bytes:
    root = _make_element(None, "tileset", tileset, "type", "image", "imagewidth", "imageheight")
    image = {"source": tileset["image"], "width": tileset["imagewidth"], "height": tileset["imageheight"]}
    _make_element(root, "image", image)
    for tile in tileset["tiles"]:
        _make_element(root, "tile", tile)
    wangsets = SubElement(root, "wangsets")
    for wangset in tileset["wangsets"]:
        element = _make_element(wangsets, "wangset", wangset)
        for colour in wangset["colors"]:
            _make_element(element, "wangcolor", colour)
        for tile in wangset["wangtiles"]:
            _make_element(element, "wangtile", tile | {"wangid": ",".join(map(str, tile["wangid"]))})
    return _serialise(root)


def _make_element(parent: Element | None, tag: str, fields: dict[str, Any], *left_out: str) -> Element:
    """Make an element whose attributes are the fields that are not lists."""
    attributes = {
        name: str(int(value) if isinstance(value, bool) else value)
        for name, value in fields.items()
        if name not in left_out and not isinstance(value, list)
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if "properties" in fields:
        holder = SubElement(element, "properties")
        for entry in fields["properties"]:
            _make_element(holder, "property", entry)
    return element


def _serialise(root: Element) -> bytes:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()
