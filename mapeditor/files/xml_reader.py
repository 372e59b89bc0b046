"""Convert TMX, TSX and TX to the shape of Tiled's JSON, so that one reader serves both. Numbers stay as text."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


def convert_to_json(root: Element) -> dict[str, Any]:
    if root.tag == "tileset":
        return _read_tileset(root) | {"type": "tileset"}
    tilesets = [_read_tileset(tileset) for tileset in root.findall("tileset")]
    if root.tag == "template":
        objects = [_read_fields(element) for element in root.findall("object")]
        return {"type": "template", "tileset": next(iter(tilesets), None), "object": next(iter(objects), None)}
    if root.tag == "map":
        return _read_fields(root) | {"type": "map", "tilesets": tilesets, "layers": _read_layers(root)}
    return {}


def _read_fields(element: Element) -> dict[str, Any]:
    properties = [
        # Tiled writes a value of several lines as the element's text.
        {**entry.attrib, "value": entry.get("value", entry.text or "")}
        for holder in element.findall("properties")
        for entry in holder.findall("property")
    ]
    return {**element.attrib, "properties": properties}


def _read_tileset(element: Element) -> dict[str, Any]:
    return _read_fields(element) | {"tiles": [_read_tile(tile) for tile in element.findall("tile")]}


def _read_tile(element: Element) -> dict[str, Any]:
    image = element.find("image")
    return _read_fields(element) | {"image": None if image is None else image.get("source")}


def _read_layers(parent: Element) -> list[dict[str, Any]]:
    return [
        _read_fields(element)
        | {
            "type": _LAYERS[element.tag],
            "layers": _read_layers(element),
            "objects": [_read_fields(child) for child in element.findall("object")],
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
