"""Build an item from the name and the properties of an object, of its template and of its tile."""

from typing import Any, NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim
from mapeditor.files.exact_text import make_xml_safe
from mapeditor.files.losses import Losses
from mapeditor.files.meanings import Role, read_tile_meaning
from mapeditor.files.nodes import Node
from mapeditor.files.parsing import Budget, parse_json
from mapeditor.rules import Cell, Item, Malformed


class Piece(NamedTuple):
    """A piece is a start point, an item or a flag as the file gives it. `objects` is its template, then its object."""

    role: Role
    cell: Cell
    tile: Node
    objects: tuple[Node, ...] = ()

    @property
    def sources(self) -> tuple[Node, ...]:
        """Return what gives the piece its properties. Each source overrides those before it."""
        # An object that is given another class than its tile's only borrows the picture.
        return (self.tile, *self.objects) if read_tile_meaning(self.tile) in (self.role, None) else self.objects

    @property
    def name(self) -> str:
        return next((node.read_text("name") for node in reversed(self.objects) if "name" in node.fields), "")

    def find_source(self, property_name: str) -> Node | None:
        return next((node for node in reversed(self.sources) if property_name in node.lowercase_properties), None)

    def get_property(self, name: str) -> Any:
        source = self.find_source(name)
        return source.lowercase_properties[name] if source else None

    def list_fields(self, source: Node) -> dict[str, Any]:
        """Return the properties of one source, without those that tell the importer what the piece is."""
        reserved = {"item", "order"} if self.role is Role.START else {"item"}
        if source is self.tile and not source.class_name:
            reserved.add("type")
        return {name: value for name, value in source.properties.items() if trim(name).lower() not in reserved}


def read_item_property(value: object, cell: Cell, budget: Budget) -> dict[str, Any]:
    """Read an `item` property: a JSON object, a class, or an id. An empty one gives no field."""
    if not value:
        return {}
    if isinstance(value, str):
        budget.spend(size=len(value))
        if value.lstrip().startswith(("{", "[")):
            value = parse_item(value, cell, budget)
    if isinstance(value, list):
        message = Phrase(
            "The item at row {row}, column {col} must be an object with an “id” or a “name”.", **cell._asdict()
        )
        raise Malformed(message, [cell])
    return dict(value) if isinstance(value, dict) else {"id": str(value)}


def parse_item(text: str, cell: Cell, budget: Budget) -> Any:
    try:
        return parse_json(text, budget)
    except Malformed as refusal:
        message = Phrase("In the item at row {row}, column {col}: {cause}", cause=refusal.message, **cell._asdict())
        raise Malformed(message, [cell]) from None


def build_item(piece: Piece, budget: Budget, losses: Losses) -> dict[str, Any]:
    """Lay the sources over one another. Within one of them, a property overrides the name and the `item` property."""
    text, holder = piece.get_property("item"), piece.find_source("item")
    item = read_item_property(text, piece.cell, budget)
    namer = next((node for node in reversed(piece.objects) if "name" in node.fields), None)
    # Beside an `item` property of its own, an object's name is a label. Tiled may also copy the tile's onto it.
    is_label = bool(item) and namer is holder and text != piece.tile.lowercase_properties.get("item")
    fields: dict[str, Any] = dict(item) or ({"name": piece.name} if piece.name else {})
    for source in piece.sources:
        if source is holder:
            fields |= item
        if source is namer and piece.name and not is_label and piece.role is not Role.START:
            fields["name"] = piece.name
        fields |= piece.list_fields(source)
    if piece.role is not Role.START and piece.name not in ("", fields.get("name"), make_label(fields)):
        losses.add_at(piece.cell, Phrase("the name “{name}” is left out.", name=quote_value(piece.name)))
    if piece.role is Role.FLAG and not (item and is_flag(fields)):
        if fields.get("id") not in (None, "flag"):
            losses.add_at(piece.cell, Phrase("the id “{id}” becomes “flag”.", id=quote_value(fields["id"])))
        fields["id"] = "flag"
    return fields if item or fields.keys() & {"id", "name"} else {"id": "item", **fields}


def make_label(fields: dict[str, Any]) -> str:
    """Return the name that an item's object has in Tiled."""
    return make_xml_safe(quote_value(fields.get("name") or fields.get("id") or ""))


def is_flag(fields: dict[str, Any]) -> bool:
    words = {key: fields[key] for key in ("id", "name") if isinstance(fields.get(key), str)}
    return Item.from_fields(Cell(0, 0), words).is_flag
