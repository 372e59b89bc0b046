"""What stands on the ground: start markers, items and the flag. A dark outline sets each off from any tile."""

from math import pi, sin

from mapeditor.art.pen import INK, Pen

# Each start also shows its number.
START_COLOURS = ("#c92f45", "#1f5fc4", "#1c7c47", "#8040bf", "#b85309", "#0d7480")

_GOLD, _DARK_GOLD, _STEEL, _WOOD = "#f6c945", "#d2961f", "#eef2f8", "#a85f2c"


def draw_start(number: int | None) -> Pen:
    pen = Pen()
    pen.disc((32, 34), 25, "#231f3350")
    pen.disc((32, 32), 25, INK)
    pen.disc((32, 32), 23, "#ffffff")
    if number is None:
        pen.disc((32, 32), 19.5, "#4a4f6e")
        pen.disc((32, 25), 6, "#ffffff")
        pen.box((22, 33, 42, 44), "#ffffff", 5, (True, True, False, False))
    else:
        pen.disc((32, 32), 19.5, START_COLOURS[number - 1])
        pen.text((32, 32), str(number), "#ffffff", 30)
    return pen


def draw_flag() -> Pen:
    pen = _draw_shadow()
    upper = [(19 + step, 10 + 2.5 * sin(step * pi / 18)) for step in range(0, 37, 2)]
    lower = [(x, y + 23) for x, y in reversed(upper)]
    pen.shape([*upper, (47, 20.5), *lower], "#e5384f", INK)
    pen.shape([(32, 17), (37, 23.5), (32, 30), (27, 23.5)], "#ffffff")
    pen.line([(18, 9), (18, 55)], INK, 7.5)
    pen.line([(18, 9), (18, 55)], _STEEL, 3.5)
    pen.disc((18, 7.5), 5.5, INK)
    pen.disc((18, 7.5), 3.5, _GOLD)
    return pen


def draw_sword() -> Pen:
    pen = _draw_shadow()
    pen.shape([(53, 9), (52, 19), (29, 42), (20, 33), (43, 10)], _STEEL, INK)
    pen.shape([(53, 9), (52, 19), (29, 42), (24.5, 37.5)], "#a9b6cf")
    for points, fill in (([(23, 39), (14, 48)], _WOOD), ([(16, 29), (33, 46)], _GOLD)):
        pen.line(points, INK, 9)
        pen.line(points, fill, 5)
    pen.disc((12.5, 49.5), 6, INK)
    pen.disc((12.5, 49.5), 4, _GOLD)
    return pen


def draw_shield() -> Pen:
    pen = _draw_shadow()
    half = [(32, 8), (41, 12), (51, 13), (51, 29), (49, 38), (43, 47), (32, 55)]
    outline = [*half, *((64 - x, y) for x, y in reversed(half))]
    inner = [(32 + (x - 32) * 0.78, 30 + (y - 30) * 0.8) for x, y in outline]
    pen.shape(outline, _STEEL, INK)
    pen.shape(inner, "#2f9e6b")
    pen.shape(inner[: len(half)], "#227a53")
    pen.box((29.5, 18, 34.5, 43), _GOLD, 1)
    pen.box((22, 25, 42, 30), _GOLD, 1)
    return pen


def draw_potion() -> Pen:
    pen = _draw_shadow()
    pen.box((24, 12, 40, 30), INK)
    pen.disc((32, 39), 18, INK)
    pen.box((26, 14, 38, 30), _STEEL)
    pen.disc((32, 39), 16, _STEEL)
    liquid = Pen()
    liquid.disc((32, 39), 14, "#ffffff")
    liquid.box((0, 0, 64, 33), "#00000000")
    pen.fill_with(Pen("#d6409f"), liquid)
    pen.disc((26, 41), 2.6, "#ffc4e8")
    pen.disc((36, 46), 1.7, "#ffc4e8")
    pen.box((22, 6, 42, 17), INK, 4)
    pen.box((24, 8, 40, 15), _WOOD, 2)
    return pen


def draw_key() -> Pen:
    pen = _draw_shadow()
    for fill, grown in ((INK, 2), (_GOLD, 0)):
        for points in ([(26, 26), (50, 50)], [(48, 48), (54, 42)], [(40, 40), (45, 35)]):
            pen.line(points, fill, 5.5 + 2 * grown)
        pen.disc((22, 22), 12 + grown, fill)
    pen.disc((22, 22), 6.5, INK)
    pen.disc((22, 22), 4.5, "#00000000")
    return pen


def draw_boots() -> Pen:
    pen = _draw_shadow()
    pen.shape([(18, 12), (36, 12), (36, 34), (49, 39), (53, 44), (53, 53), (16, 53), (18, 36)], _WOOD, INK)
    pen.box((16, 48, 53, 53), "#5b3420")
    for top in (25, 31):
        pen.line([(29, top), (34, top)], _GOLD, 2.2)
    pen.box((13, 8, 41, 21), INK, 4)
    pen.box((15, 10, 39, 19), _STEEL, 2)
    return pen


def draw_gem() -> Pen:
    pen = _draw_shadow()
    pen.shape([(20, 13), (44, 13), (54, 27), (32, 53), (10, 27)], "#8f5be8", INK)
    pen.shape([(20, 13), (44, 13), (54, 27), (10, 27)], "#bb97fa")
    pen.shape([(32, 13), (42, 27), (22, 27)], "#eadcff")
    pen.shape([(42, 27), (54, 27), (32, 53)], "#6236b8")
    pen.shape([(22, 27), (42, 27), (32, 53)], "#a374f5")
    return pen


def draw_chest() -> Pen:
    pen = _draw_shadow()
    pen.box((9, 14, 55, 54), INK, 10, (True, True, False, False))
    pen.box((11, 16, 53, 30), "#c4793a", 6, (True, True, False, False))
    pen.box((11, 32, 53, 52), _WOOD)
    for left in (17, 42):
        pen.box((left, 16, left + 5, 30), _GOLD)
        pen.box((left, 32, left + 5, 52), _DARK_GOLD)
    pen.box((26, 25, 38, 40), INK, 3)
    pen.box((28, 27, 36, 38), _GOLD, 1.5)
    pen.disc((32, 32), 1.8, INK)
    return pen


def _draw_shadow() -> Pen:
    pen = Pen()
    pen.oval((12, 51, 52, 61), "#231f3338")
    return pen
