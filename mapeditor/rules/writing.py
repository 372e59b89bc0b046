"""Writes maps, problems and fairness as the API's JSON."""

from collections.abc import Callable
from typing import Any

from core.plain.phrases import Phrase
from mapeditor.rules.grid import Cell, Grid, Tile
from mapeditor.rules.maps import GameMap
from mapeditor.rules.measuring import Fairness
from mapeditor.rules.tiling import choose_image, compute_wall_mask, get_image_path
from mapeditor.rules.verification import Problem


def write_map(game_map: GameMap) -> dict[str, Any]:
    """Write every field but `_id`, `isVisible`, `imageUrl` and `lastModified`, which only a stored map has."""
    grid = game_map.grid
    objects = {item.cell: item.fields for item in game_map.objects}
    matrix: list[list[dict[str, Any]]] = [[] for _ in grid.rows]
    for cell, tile in grid.tiles():
        matrix[cell.row].append(
            {
                **_write_appearance(grid, cell, tile),
                "item": objects.get(cell),
                "positionX": cell.row,
                "positionY": cell.col,
                "isOccupied": False,
                "isOccupiedByItem": cell in objects,
                "player": None,
            }
        )
    return {
        "name": game_map.name,
        "description": game_map.description,
        "mode": game_map.mode,
        "size": grid.size,
        "grid": {"size": grid.size, "matrix": matrix},
        "startPoints": [start._asdict() for start in game_map.starts],
        "items": [item.fields for item in game_map.pickups],
    }


def write_painted(grid: Grid, cells: list[Cell]) -> list[dict[str, Any]]:
    return [cell._asdict() | _write_appearance(grid, cell, grid[cell]) for cell in cells]


def write_problem(problem: Problem, say: Callable[[Phrase], str]) -> dict[str, Any]:
    return {
        "code": str(problem.code),
        "message": say(problem.message),
        "cells": [cell._asdict() for cell in problem.cells],
    }


def write_fairness(fairness: Fairness | None) -> dict[str, Any] | None:
    if fairness is None:
        return None
    return {
        "starts": [
            {"territory": territory, "nearestItem": item, "nearestRival": rival, "flag": flag}
            for territory, item, rival, flag in fairness.starts
        ],
        "balance": fairness.balance,
        "owners": [list(row) for row in fairness.owners],
        "costs": [list(row) for row in fairness.costs],
        "chokepoints": [cell._asdict() for cell in fairness.chokepoints],
    }


def _write_appearance(grid: Grid, cell: Cell, tile: Tile) -> dict[str, Any]:
    mask = compute_wall_mask(grid, cell)
    appearance = {"type": tile.value, "image": get_image_path(choose_image(tile, mask))}
    return {**appearance, "wallMask": mask} if tile is Tile.WALL else appearance
