"""What never changes in a game, for its board and its replay: the map's images, the figures and the rules."""

from typing import Any

from django.templatetags.static import static

from core.i18n import translate
from mapeditor.art import choose_start_image
from mapeditor.models import MODE_LABELS
from mapeditor.pages.labels import TILES
from mapeditor.rules import DOORS, Cell, Grid, Mode, Tile, choose_image, compute_wall_mask, get_image_path
from skirmish import rules
from skirmish.pages.wording import FIGURES, FLAG, TEAMS
from skirmish.rules.forms import format_ruleset

_ART = ("fox", "owl", "toad", "hare", "bear", "stag")


def list_figures() -> list[dict[str, Any]]:
    return [
        {"seat": seat, "name": translate(name), "image": static(f"skirmish/figures/{art}.svg")}
        for seat, (name, art) in enumerate(zip(FIGURES, _ART, strict=True))
    ]


def list_players(position: rules.Position) -> list[dict[str, Any]]:
    return [
        figure
        | {"startImage": get_image_path(choose_start_image(figure["seat"]))}
        | ({"team": player.team, "teamName": translate(TEAMS[player.team])} if position.has_teams else {})
        for figure, player in zip(list_figures(), position.players, strict=False)
    ]


def build_board_context(position: rules.Position) -> dict[str, Any]:
    grid, players = position.board.grid, list_players(position)
    scenery = {
        "size": grid.size,
        "cells": [_build_cell(grid, cell) for cell, _ in grid.tiles()],
        "tiles": {tile: str(label) for tile, label in TILES.items()},
        "players": players,
        "items": _describe_items(position.ruleset),
        "flag": {"name": translate(FLAG), "image": get_image_path("flag")},
        "rules": format_ruleset(position.ruleset),
    }
    return {
        "scenery": scenery,
        "roster": [players[seat] for seat in position.order],
        "manual": build_manual(position.ruleset, [position.mode]),
    }


def build_manual(ruleset: rules.Ruleset, modes: list[Mode]) -> dict[str, Any]:
    """Return the rules of these modes. What all modes share is said once."""
    texts = {mode: list(map(translate, rules.describe_rules(ruleset, mode))) for mode in Mode}
    shared = [text for text in texts[Mode.CLASSIC] if all(text in each for each in texts.values())]
    return {
        "modes": [(MODE_LABELS[mode], [text for text in texts[mode] if text not in shared]) for mode in modes],
        "shared": shared,
        "items": list(_describe_items(ruleset).values()),
    }


def _describe_items(ruleset: rules.Ruleset) -> dict[str, dict[str, str]]:
    return {
        effect: {
            "name": translate(rules.name_effect(effect)),
            "text": translate(rules.describe_effect(ruleset, effect)),
            "image": get_image_path(f"item-{effect}"),
        }
        for effect in rules.Effect
    }


def _build_cell(grid: Grid, cell: Cell) -> list[tuple[Tile, str]]:
    """Return a cell's tile and image. A door has two of each: closed, then open."""
    mask, tiles = compute_wall_mask(grid, cell), [Tile.DOOR, Tile.OPEN_DOOR] if grid[cell] in DOORS else [grid[cell]]
    return [(tile, get_image_path(choose_image(tile, mask))) for tile in tiles]
