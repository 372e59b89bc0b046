"""TMX, TSX and TX in the shape of Tiled's JSON, so that one reader serves both. Numbers stay as text."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


def as_json(root: Element) -> dict[str, Any]:
    if root.tag == "tileset":
        return _tileset(root) | {"type": "tileset"}
    tilesets = [_tileset(tileset) for tileset in root.findall("tileset")]
    if root.tag == "template":
        objects = [_fields(element) for element in root.findall("object")]
        return {"type": "template", "tileset": next(iter(tilesets), None), "object": next(iter(objects), None)}
    if root.tag == "map":
        return _fields(root) | {"type": "map", "tilesets": tilesets, "layers": _layers(root)}
    return {}


def _fields(element: Element) -> dict[str, Any]:
    properties = [
        # Tiled writes a value of several lines as the element's text.
        {**entry.attrib, "value": entry.get("value", entry.text or "")}
        for holder in element.findall("properties")
        for entry in holder.findall("property")
    ]
    return {**element.attrib, "properties": properties}


def _tileset(element: Element) -> dict[str, Any]:
    return _fields(element) | {"tiles": [_tile(tile) for tile in element.findall("tile")]}


def _tile(element: Element) -> dict[str, Any]:
    image = element.find("image")
    return _fields(element) | {"image": None if image is None else image.get("source")}


def _layers(parent: Element) -> list[dict[str, Any]]:
    return [
        _fields(element)
        | {
            "type": _LAYERS[element.tag],
            "layers": _layers(element),
            "objects": [_fields(child) for child in element.findall("object")],
            **_data(element.find("data")),
        }
        for element in parent
        if element.tag in _LAYERS
    ]


def _data(element: Element | None) -> dict[str, Any]:
    if element is None:
        return {}
    if element.get("encoding"):
        return {"encoding": element.get("encoding"), "compression": element.get("compression"), "data": element.text}
    return {"data": [tile.get("gid", 0) for tile in element.findall("tile")]}
