"""Ground, walls and doors. Each has its own pattern, so that none is told from another by colour alone."""

from math import pi, sin

from mapeditor.art.pen import INK, TILE, Pen
from mapeditor.rules import ABOVE, BELOW, LEFT, RIGHT

_FRONT = 44  # A wall's top ends and its front begins at this height.
_BEYOND = 16  # A joined side runs this far past the tile, which puts its outline and corners out of sight.


def draw_floor() -> Pen:
    pen = Pen("#cdb98f")
    pen.box((1, 1, 63, 63), "#e2d1aa", 4)
    pen.box((1, 1, 63, 61), "#ecdfbf", 4)
    for centre, radius in (((14, 17), 1.3), ((18, 20), 0.9), ((47, 12), 1), ((45, 47), 1.4), ((21, 50), 0.9)):
        pen.disc(centre, radius, "#dac79d")
    return pen


def draw_water() -> Pen:
    pen = Pen("#2c73b5")
    pen.box((0.5, 0.5, 63.5, 63.5), "#3585c9", 2)
    for left, level in ((7, 14), (29, 32), (9, 50)):
        wave = [(left + step, level + 2.2 * sin(step * pi / 7)) for step in range(29)]
        pen.line([(x, y + 2) for x, y in wave], "#2a6fb0", 3)
        pen.line(wave, "#a9dcf7", 2.6)
    return pen


def draw_ice() -> Pen:
    pen = Pen("#93cbdc")
    pen.box((1, 1, 63, 63), "#c6ecf4", 2)
    pen.shape([(1, 40), (40, 1), (56, 1), (1, 56)], "#e0f7fb")
    pen.shape([(4, 62.5), (62.5, 4), (62.5, 9), (9, 62.5)], "#e0f7fb")
    pen.line([(9, 21), (21, 9)], "#ffffff", 2.5)
    for dx, dy in ((0, 9), (7.8, 4.5), (7.8, -4.5)):
        pen.line([(46 - dx, 46 - dy), (46 + dx, 46 + dy)], "#62abc7", 2)
    return pen


def draw_wall(mask: int) -> Pen:
    """Draw a block that runs into each neighbouring wall, and shows its brick front where none stands below it."""
    left = -_BEYOND if mask & LEFT else 0
    top = -_BEYOND if mask & ABOVE else 0
    right = TILE + _BEYOND if mask & RIGHT else TILE
    bottom = TILE + _BEYOND if mask & BELOW else TILE
    pen, stencil, stone = draw_floor(), Pen(), _draw_bricks()
    pen.box((left, top, right, bottom), INK, 10)
    edge = bottom if mask & BELOW else _FRONT
    stone.box((left + 2, top + 2, right - 2, edge + 2), INK, 7)
    stone.box((left + 2, top + 2, right - 2, edge), "#9aa1bd", 7)
    cap = Pen()
    cap.box((left + 6, top + 6, right - 6, edge - 4), "#ffffff", 4)
    stone.fill_with(_draw_capstones(), cap)
    stencil.box((left + 2, top + 2, right - 2, bottom - 2), "#ffffff", 8)
    pen.fill_with(stone, stencil)
    return pen


def _draw_bricks() -> Pen:
    pen = Pen("#2e2b45")
    for top, shift in ((37, 8), (46, 0), (55, 8)):
        for left in range(-shift, TILE, 16):
            pen.box((left + 0.7, top, left + 15.3, top + 7.6), "#484a69", 1)
    return pen


def _draw_capstones() -> Pen:
    pen = Pen("#5f6585")
    for course, top in enumerate(range(-8, TILE, 16)):
        for left in range(-16 * (course % 2), TILE, 32):
            pen.box((left + 0.7, top + 0.7, left + 31.3, top + 15.3), "#6f7696", 2.5)
    return pen


def draw_closed_door() -> Pen:
    """Draw the door from left to right, like the open one. The catalogue turns both for a vertical wall."""
    pen = draw_floor()
    pen.box((0, 14, 64, 50), INK)
    for left in range(8, 56, 8):
        pen.box((left + 0.4, 16, left + 7.6, 48), "#b5682f" if left % 16 else "#c4793a", 1)
    for top in (20, 40):
        pen.box((8, top, 56, top + 4), "#4a3a3a")
    pen.disc((32, 32), 7.5, INK)
    pen.disc((32, 32), 6, "#f6c945")
    pen.disc((32, 30.5), 2, INK)
    pen.line([(32, 31), (32, 35)], INK, 1.8)
    return _add_posts(pen)


def draw_open_door() -> Pen:
    pen = draw_floor()
    for left in range(19, 45, 10):
        pen.box((left, 30.5, left + 6, 33.5), "#a98552", 1.5)
    for hinge, tip in ((8, 15), (56, 49)):
        leaf = [(hinge, 30), (tip, 58)]
        pen.line(leaf, INK, 11)
        pen.line(leaf, "#c4793a", 7)
    return _add_posts(pen)


def _add_posts(pen: Pen) -> Pen:
    for left in (-4, 55):
        pen.box((left, 10, left + 13, 54), INK, 4)
        pen.box((left + 2, 12, left + 11, 52), "#8a4c24", 2.5)
    return pen
