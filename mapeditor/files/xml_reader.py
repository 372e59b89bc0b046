"""Convert TMX, TSX and TX to the shape of Tiled's JSON, so that one reader serves both. Numbers stay as text."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group", "imagelayer": "imagelayer"}


def convert_to_json(root: Element) -> dict[str, Any]:
    if root.tag == "tileset":
        return _read_tileset(root) | {"type": "tileset"}
    tilesets = [_read_tileset(tileset) for tileset in root.findall("tileset")]
    if root.tag == "template":
        objects = [_read_object(element) for element in root.findall("object")]
        return {"type": "template", "tileset": next(iter(tilesets), None), "object": next(iter(objects), None)}
    if root.tag == "map":
        return _read_fields(root) | {"type": "map", "tilesets": tilesets, "layers": _read_layers(root)}
    return {}


def _read_fields(element: Element) -> dict[str, Any]:
    return {**element.attrib, "properties": _read_properties(element)}


def _read_properties(element: Element) -> list[dict[str, Any]]:
    return [{"name": entry.get("name"), **_read_value(entry)} for entry in element.findall("properties/property")]


def _read_value(element: Element) -> dict[str, Any]:
    """Read a property or an entry of a list. The members of a class keep their types, as properties of their own."""
    kind = element.get("type", "string")
    if kind == "class":
        return {"type": kind, "value": None, "properties": _read_properties(element)}
    if kind == "list":
        return {"type": kind, "value": [_read_value(entry) for entry in element.findall("item")]}
    # Tiled writes a value of several lines as the element's text.
    return {"type": kind, "value": element.get("value", element.text or "")}


def _read_object(element: Element) -> dict[str, Any]:
    fields = _read_fields(element)
    for child in element:
        if child.tag in ("polygon", "polyline"):
            fields[child.tag] = child.get("points")
        elif child.tag == "point":
            fields["point"] = True
    return fields


def _read_tileset(element: Element) -> dict[str, Any]:
    offset = element.find("tileoffset")
    return _read_fields(element) | {
        "tileoffset": None if offset is None else offset.attrib,
        "tiles": [_read_tile(tile) for tile in element.findall("tile")],
    }


def _read_tile(element: Element) -> dict[str, Any]:
    image = next((child.attrib for child in element.findall("image")), {})
    return _read_fields(element) | {
        "image": image.get("source"),
        "imagewidth": image.get("width"),
        "imageheight": image.get("height"),
    }


def _read_layers(parent: Element) -> list[dict[str, Any]]:
    return [
        _read_fields(element)
        | {
            "type": _LAYERS[element.tag],
            "layers": _read_layers(element),
            "objects": [_read_object(child) for child in element.findall("object")],
            **_read_data(element.find("data")),
        }
        for element in parent
        if element.tag in _LAYERS
    ]


def _read_data(element: Element | None) -> dict[str, Any]:
    if element is None:
        return {}
    if element.get("encoding"):
        return {"encoding": element.get("encoding"), "compression": element.get("compression"), "data": element.text}
    return {"data": [tile.get("gid", 0) for tile in element.findall("tile")]}
