"""Let what an author changes on an exported object win over the item that the object still carries.

An exported object says what it is twice: in its class, name and tile, and in its `item` or `order` property. A record
of the first three goes with it, so that an import can tell which side was edited.
"""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_whole, trim
from mapeditor.art import choose_item_image, choose_start_image
from mapeditor.files.exact_text import escape_json_for_xml
from mapeditor.files.items import Piece, is_flag, make_label, read_item_property
from mapeditor.files.losses import Losses
from mapeditor.files.meanings import Role, read_meaning, read_tile_meaning
from mapeditor.files.nodes import Node
from mapeditor.files.parsing import Budget
from mapeditor.rules import Item, get_item_words

RECORD_PROPERTY = "ludotheque:exported"

_RECORD = re.compile(r"(start|item|flag)\|([a-z0-9-]{1,40})\|(.*)", re.DOTALL)
_START_NAME = re.compile(r"Start ([1-9][0-9]{0,4})")


class _Record(NamedTuple):
    """A record holds an object's class, image and name as they were exported."""

    role: Role
    image: str
    name: str
    is_guess: bool = False


def write_record(class_name: str, image: str, name: str) -> str:
    return f"{class_name}|{image}|{name}"


def apply_edits(piece: Piece, budget: Budget, losses: Losses, *, may_be_export: bool) -> Piece:
    """Return an exported piece as its author would have made it by hand, and any other piece as it is."""
    properties = {name: value for node in piece.objects for name, value in node.properties.items()}
    own = Node({"properties": properties}).lowercase_properties
    if RECORD_PROPERTY not in own and not (may_be_export and piece.tile.fields):
        return piece
    item = read_item_property(own.get("item"), piece.cell, budget)
    image = _identify_tile(piece, budget)
    record = _read_record(own[RECORD_PROPERTY]) if RECORD_PROPERTY in own else _guess_record(piece, own, item, image)
    if record is None:
        return _replace_properties(piece, piece.name, properties, {}) if RECORD_PROPERTY in own else piece

    is_swapped = image != record.image
    role = _choose_role(piece, record, item, is_swapped=is_swapped)
    if is_swapped and not image and piece.tile.fields:
        losses.add_at(piece.cell, Phrase("the new tile does not say which piece it is, so it is left out."))
    name = piece.name if piece.name != record.name or not (item or is_swapped or role is not record.role) else ""
    if item and _is_replaced(item, record, role, image if is_swapped else ""):
        if record.is_guess or not _is_stock(item, record):
            _report_replaced(piece, item, losses)
        item = {}
    elif item and role is not Role.START and piece.name != record.name:
        if record.is_guess and "name" in item:
            losses.add_at(piece.cell, Phrase("the name “{name}” is left out.", name=quote_value(item["name"])))
        item, name = _rename(item, piece.name), ""

    changes: dict[str, Any] = {"item": item or None}
    if record.role is Role.START and (
        role is not Role.START
        or (is_swapped and image.startswith("start-") and f"Start {own.get('order')}" == record.name)
    ):
        changes["order"] = None
        if record.is_guess:
            owner = Phrase("the start point at row {row}, column {col}", **piece.cell._asdict())
            losses.add_properties(owner, ["order"])
    return _replace_properties(piece._replace(role=role), name, properties, changes)


def is_default_start_name(name: str) -> bool:
    return not name or bool(_START_NAME.fullmatch(name)) or read_meaning(name) is Role.START


def _read_record(text: object) -> _Record | None:
    match = _RECORD.fullmatch(text) if isinstance(text, str) else None
    return _Record(Role[match[1].upper()], match[2], match[3]) if match else None


def _guess_record(piece: Piece, own: dict[str, Any], item: dict[str, Any], image: str) -> _Record | None:
    """Work out the record that release 0.1.0 did not write, if the object looks like one that it exported."""
    if "order" in own:
        match = _START_NAME.fullmatch(piece.name)
        return _Record(Role.START, choose_start_image(int(match[1]) - 1), piece.name, is_guess=True) if match else None
    if not piece.name:
        return None
    with suppress(ValueError):
        exported = Item.from_fields(piece.cell, item)
        if own.get("item") == escape_json_for_xml(exported.text):
            # An item that still has its tile's word had its JSON edited, and not its tile.
            has_same_tile = image.removeprefix("item-") in get_item_words(item)
            role = Role.FLAG if exported.is_flag else Role.ITEM
            return _Record(role, image if has_same_tile else choose_item_image(exported), make_label(item), True)
    return None


def _identify_tile(piece: Piece, budget: Budget) -> str:
    """Return the name of our image for the piece that the tile stands for, or "" if it stands for none."""
    meaning, properties = read_tile_meaning(piece.tile), piece.tile.lowercase_properties
    if meaning is Role.START:
        order = read_whole(properties.get("order"))
        return f"start-{order}" if order else "start"
    if meaning is Role.FLAG:
        return "flag"
    if meaning is not Role.ITEM:
        return ""
    words = get_item_words(read_item_property(properties.get("item"), piece.cell, budget) or properties)
    return f"item-{words[0]}" if words else ""


def _choose_role(piece: Piece, record: _Record, item: dict[str, Any], *, is_swapped: bool) -> Role:
    """Take the role from what was changed: the class first, then the tile, then the `item` property."""
    if piece.role is not record.role:
        return piece.role
    if is_swapped and isinstance(tile_role := read_tile_meaning(piece.tile), Role):
        return tile_role
    return Role.ITEM if piece.role is Role.FLAG and item and not is_flag(item) else piece.role


def _is_replaced(item: dict[str, Any], record: _Record, role: Role, new_image: str) -> bool:
    """Tell whether the object's new class or tile contradicts the item that it carries."""
    if role is not record.role and (Role.START in (role, record.role) or is_flag(item) != (role is Role.FLAG)):
        return True
    return role is Role.ITEM and new_image.startswith("item-") and new_image[5:] not in get_item_words(item)


def _is_stock(item: dict[str, Any], record: _Record) -> bool:
    """Tell whether the item held nothing but the word for its old tile."""
    return item.keys() <= {"id", "name"} and get_item_words(item) == [record.image.removeprefix("item-")] * len(item)


def _report_replaced(piece: Piece, item: dict[str, Any], losses: Losses) -> None:
    text = quote_value(json.dumps(item, ensure_ascii=False), 200)
    losses.add_at(piece.cell, Phrase("the object’s tile or class replaces the item {item}.", item=text))


def _rename(item: dict[str, Any], name: str) -> dict[str, Any]:
    if name:
        return item | {"name": name}
    return {key: value for key, value in item.items() if key != "name"} if "id" in item else item


def _replace_properties(piece: Piece, name: str, properties: dict[str, Any], changes: dict[str, Any]) -> Piece:
    """Give the piece one object, without the record. A change to None removes that property."""
    kept = {key: value for key, value in properties.items() if trim(key).lower() not in (*changes, RECORD_PROPERTY)}
    kept |= {key: value for key, value in changes.items() if value is not None}
    return piece._replace(objects=(Node({"name": name, "properties": kept}),))
