from io import BytesIO
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from mapeditor.art import (
    IMAGE_NAMES,
    TILE,
    choose_item_image,
    choose_start_image,
    render_image_png,
    render_map_png,
    render_preview_png,
    render_sheet_png,
)
from mapeditor.rules import ABOVE, BELOW, LEFT, RIGHT, Cell, Item, Tile, choose_image
from mapeditor.samples import SAMPLES
from tests.mapeditor.builders import game_map


def open_png(png):
    return Image.open(BytesIO(png)).convert("RGBA")


def load_image(name):
    return open_png(render_image_png(name))


def crop_cell(picture, row, col):
    return picture.crop((col * TILE, row * TILE, (col + 1) * TILE, (row + 1) * TILE))


def test_no_two_images_are_alike_even_in_grey():
    assert len({load_image(name).convert("L").tobytes() for name in IMAGE_NAMES}) == len(IMAGE_NAMES)


def test_kinds_of_tile_differ_in_pattern_and_not_only_in_shade():
    names = ["floor", "water", "ice", "wall-15", "door-closed-vertical", "door-open-vertical"]
    for first, second in combinations((ImageOps.autocontrast(load_image(name).convert("L")) for name in names), 2):
        assert ImageStat.Stat(ImageChops.difference(first, second)).stddev[0] > 20


def test_every_tile_has_an_opaque_image():
    for name in {choose_image(tile, mask) for tile, mask in product(Tile, range(16))}:
        assert load_image(name).size == (TILE, TILE)
        assert load_image(name).getchannel("A").getextrema() == (255, 255)


@pytest.mark.parametrize("mask", range(16))
def test_a_wall_is_outlined_only_where_it_does_not_join(mask):
    wall = load_image(f"wall-{mask}").convert("L")
    middles = {ABOVE: (28, 0), RIGHT: (63, 28), BELOW: (28, 63), LEFT: (0, 28)}
    assert sum(side for side, point in middles.items() if wall.getpixel(point) > 70) == mask


def test_the_sheet_keeps_the_order_that_saved_tiled_maps_rely_on():
    walls = [f"wall-{mask}" for mask in range(16)]
    doors = [f"door-{state}-{way}" for state in ("closed", "open") for way in ("horizontal", "vertical")]
    items = [f"item-{kind}" for kind in ("sword", "shield", "potion", "key", "boots", "gem", "chest")]
    order = [*walls, "floor", "water", "ice", *doors, "start", "flag", *items, *(f"start-{n}" for n in range(1, 7))]
    sheet = open_png(render_sheet_png())
    for index, name in enumerate(order):
        assert crop_cell(sheet, *divmod(index, 8)) == load_image(name).crop((0, 0, TILE, TILE)), name


def test_a_picture_shows_each_tile_and_piece_on_its_cell():
    picture = open_png(render_map_png(game_map()))
    assert picture.size == (10 * TILE, 10 * TILE)
    assert crop_cell(picture, 4, 6).tobytes() == load_image("wall-3").tobytes()
    for cell, name in {(9, 9): "start-2", (5, 3): "flag", (0, 9): "item-potion"}.items():
        difference = ImageChops.difference(
            crop_cell(picture, *cell), Image.alpha_composite(load_image("floor"), load_image(name))
        )
        assert max(high for _, high in difference.getextrema()) <= 1


def test_a_start_outside_the_grid_is_not_drawn():
    assert render_map_png(game_map(startPoints=[{"row": 10**30, "col": 0}])) == render_map_png(game_map(startPoints=[]))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_preview_is_small_and_of_one_size(sample):
    assert open_png(render_preview_png(sample)).size == (360, 360)
    assert len(render_preview_png(sample)) < 30_000


def test_a_piece_without_an_image_of_its_own_gets_a_plain_one():
    items = [{"id": 4, "name": "Sword"}, {"id": "lamp"}, {"name": "Drapeau"}]
    assert [choose_item_image(Item.from_fields(Cell(0, 0), item)) for item in items] == [
        "item-sword",
        "item-chest",
        "flag",
    ]
    assert [choose_start_image(index) for index in (0, 5, 6)] == ["start-1", "start-6", "start"]
