import pytest

from mapeditor import rules
from mapeditor.samples import SAMPLES
from tests.browser.checks import assert_sound, expect
from tests.browser.maps import Editor, store
from tests.mapeditor.builders import KEEP, POTION


@pytest.fixture
def editor(visit):
    return Editor(visit("/maps/new/"))


def test_a_map_is_drawn_from_nothing_mended_saved_and_reopened(visit, server):
    page = visit("/maps/", expected=["400"])
    page.get_by_text("New map").click()
    page.get_by_role("link", name="10×10 for 2 players").click()
    editor = Editor(page)
    assert editor.list_failed_rules() == {"NAME_MISSING", "DESCRIPTION_MISSING", "START_POINTS", "NOT_ENOUGH_ITEMS"}

    editor.drag((0, 2), (2, 2), (2, 0))
    editor.choose("door")
    editor.drag((6, 6))
    assert {"UNREACHABLE_TILES", "DOOR_MISPLACED"} < editor.list_failed_rules()
    assert editor.find_marked_cells("faulty") == {(0, 0), (0, 1), (1, 0), (1, 1), (6, 6)}
    page.locator("[data-rule=DOOR_MISPLACED] button").click()
    assert editor.find_marked_cells("spotlit") == {(6, 6)}
    editor.press("Save")
    expect(page.locator(".editor-head .refusal")).to_have_text("Not saved. The map needs a name.")

    editor.drag((1, 2))
    editor.choose("eraser")
    editor.drag((6, 6))
    editor.choose("start")
    editor.drag((0, 0))
    expect(page.locator("#start-count")).to_have_text("1 of 2")
    editor.drag((2, 2))
    assert "OBJECT_MISPLACED" in editor.list_failed_rules()
    editor.drag((2, 2), (9, 9))
    editor.choose("gem")
    editor.drag((0, 9))
    editor.drag((9, 0))
    page.get_by_label("Name", exact=True).fill("Cellar")
    page.get_by_label("Description").fill("One room.")
    page.get_by_label("Mode").select_option("CTF")
    assert editor.list_failed_rules() == {"FLAG_MISSING"}
    editor.choose("flag")
    editor.drag((4, 4))
    editor.drag((5, 5))
    assert (editor.list_failed_rules(), editor.find_marked_cells("faulty")) == (set(), set())
    editor.save()
    drawn = editor.read_images()

    stored = server.call("GET", "/game-manager/Cellar")
    assert stored["startPoints"] == [{"row": 0, "col": 0}, {"row": 9, "col": 9}]
    assert [item["id"] for item in stored["items"]] == ["gem", "flag", "gem"]
    assert stored["grid"]["matrix"][1][2]["type"] == "door"
    other = visit("/maps/")
    other.get_by_role("link", name="Cellar").click()
    assert Editor(other).read_images() == drawn


def test_the_board_joins_walls_and_turns_doors_as_the_server_does(visit, server):
    stored = server.call("PUT", "/game-manager", rules.write_map(SAMPLES[2]))
    looks = Editor(visit(f"/maps/{stored['_id']}/")).read_images()
    cells = [cell for row in stored["grid"]["matrix"] for cell in row]
    assert [rules.get_image_path(look.split()[-1]) for look in looks.values()] == [cell["image"] for cell in cells]


def test_walls_join_before_the_stroke_ends(editor):
    editor.drag((1, 1), (1, 3), release=False)
    assert [editor.read_images()[1, col] for col in range(5)] == ["floor", "wall-2", "wall-10", "wall-8", "floor"]
    editor.page.keyboard.press("Escape")
    editor.page.mouse.up()
    assert editor.find_cells_showing("wall") == set()


def test_rectangle_fill_and_eraser(editor):
    editor.choose("rectangle")
    editor.drag((9, 5), (4, 0), (0, 4))
    assert editor.find_cells_showing("wall") == {(row, col) for row in range(10) for col in (4, 5)}
    editor.choose("fill", "water")
    editor.drag((3, 8))
    assert editor.find_cells_showing("water") == {(row, col) for row in range(10) for col in range(6, 10)}
    editor.choose("key")
    editor.drag((3, 8))
    for look in ("water", "floor"):
        editor.drag((3, 8), button="right")
        assert editor.read_images()[3, 8] == look


def test_mirrors_are_right_on_even_and_odd_sizes(editor):
    for size in (10, 15):
        editor.page.get_by_label("Size").select_option(str(size))
        down, across = size - 1 - 1, size - 1 - 3
        for mirror, images in {
            "left-right": {(1, across)},
            "top-bottom": {(down, 3)},
            "half-turn": {(down, across)},
            "both": {(1, across), (down, 3), (down, across)},
        }.items():
            editor.choose(mirror)
            editor.drag((1, 3))
            assert editor.find_cells_showing("wall") == {(1, 3), *images}
            editor.press("Undo")
    editor.choose("start")
    editor.drag((7, 7))
    editor.drag((7, 2))
    assert editor.find_cells_showing("start") == {(7, 7), (7, 2), (7, 12)}
    expect(editor.page.locator("#start-count")).to_have_text("3 of 4")
    editor.drag((7, 2), (7, 7))
    assert editor.find_cells_showing("start") == {(7, 6), (7, 7), (7, 8)}
    editor.drag((7, 6))
    editor.choose("flag")
    editor.drag((0, 0))
    assert (editor.find_cells_showing("start"), editor.find_cells_showing("flag")) == ({(7, 7)}, {(0, 0)})


def test_undo_and_redo_go_a_stroke_at_a_time_and_leave_the_name(editor):
    page = editor.page
    editor.drag((0, 0), (0, 2))
    editor.drag((5, 5), (6, 5))
    page.get_by_label("Name", exact=True).fill("Brief")
    editor.press("Undo")
    assert editor.find_cells_showing("wall") == {(0, 0), (0, 1), (0, 2)}
    page.keyboard.press("Control+z")
    assert editor.find_cells_showing("wall") == set()
    expect(page.locator("#undo")).to_be_disabled()
    page.keyboard.press("Control+Shift+Z")
    assert len(editor.find_cells_showing("wall")) == 3
    editor.drag((9, 9))
    expect(page.locator("#redo")).to_be_disabled()
    expect(page.get_by_role("heading", level=1)).to_have_text("Brief")


def test_a_smaller_size_can_be_undone(visit):
    editor = Editor(visit("/maps/new/?size=20"))
    editor.drag((2, 8), (2, 12))
    editor.page.get_by_label("Size").select_option("10")
    assert editor.find_cells_showing("wall") == {(2, 8), (2, 9)}
    editor.press("Undo")
    assert editor.find_cells_showing("wall") == {(2, col) for col in range(8, 13)}


def test_the_keyboard_alone_draws(editor):
    def keys(text):
        for key in text.split():
            editor.page.keyboard.press(key)

    editor.page.locator("#board").focus()
    keys("ArrowDown Space End Enter")
    assert editor.find_cells_showing("wall") == {(1, 0), (1, 9)}
    keys("Delete 3 r PageDown Space ArrowUp ArrowLeft Space")
    assert editor.find_cells_showing("wall") == {(1, 0)}
    assert editor.find_cells_showing("water") == {(8, 8), (8, 9), (9, 8), (9, 9)}
    keys("b 4")
    editor.page.keyboard.down("Shift")
    keys("ArrowUp ArrowUp")
    editor.page.keyboard.up("Shift")
    assert editor.find_cells_showing("ice") == {(8, 8), (7, 8), (6, 8)}
    keys("Control+z 7 Space")
    assert editor.find_cells_showing("ice") == set()
    expect(editor.page.locator("#announcer")).to_contain_text("Row 6, column 8: Floor, Start point 1")


def test_a_finger_draws_and_a_second_one_does_not(visit):
    editor = Editor(visit("/maps/new/?size=20", width=360, has_touch=True, is_mobile=True))
    screen = editor.page.context.new_cdp_session(editor.page)

    def touch(kind, *cells):
        points = [dict(zip("xy", editor.centre(*cell), strict=True), id=index) for index, cell in enumerate(cells)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (9, 9))
    touch("touchStart", (9, 9), (12, 12))
    touch("touchEnd")
    touch("touchStart", (2, 3))
    touch("touchMove", (6, 3))
    touch("touchEnd")
    expect(editor.page.locator("#undo")).to_be_enabled()
    assert editor.find_cells_showing("wall") == {(row, 3) for row in range(2, 7)}


def test_a_zoomed_map_scrolls_under_the_hand_and_paints_the_right_cell(visit):
    editor = Editor(visit("/maps/new/?size=20", width=360))
    editor.page.get_by_label("Zoom in").check()
    editor.choose("hand")
    editor.drag((8, 8), (1, 1))
    assert editor.page.locator("#viewport").evaluate("view => Math.min(view.scrollLeft, view.scrollTop)") > 200
    editor.choose("wall")
    editor.drag((14, 13))
    assert editor.find_cells_showing("wall") == {(14, 13)}


def test_a_moved_item_keeps_its_fields(visit, server):
    key = store(server)["_id"]
    editor = Editor(visit(f"/maps/{key}/"))
    editor.choose("sword")
    editor.drag((9, 0), (8, 4))
    editor.save()
    assert server.call("GET", f"/api/maps/{key}")["grid"]["matrix"][8][4]["item"] == POTION


def test_the_overlay_shows_the_servers_fairness(visit, server):
    rows = [marks.replace("o", "#") for marks in KEEP]
    stored = store(server, rows)
    fairness = server.call("POST", "/api/maps/report", stored)["fairness"]
    editor = Editor(visit(f"/maps/{stored['_id']}/"))
    shown = "cell => getComputedStyle(cell, '::before').content"
    assert editor.cell(3, 2).evaluate(shown) == "none"
    editor.page.get_by_label("Fairness overlay").check()
    assert editor.cell(3, 2).evaluate(shown) == f'"{fairness["costs"][3][2]}"'
    assert editor.find_marked_cells("chokepoint") == {(2, 5), (2, 6), (2, 7)}
    assert "Start point 2 reaches it first" in editor.cell(9, 8).get_attribute("aria-description")
    expect(editor.page.locator("#balance")).to_have_text(f"{int(fairness['balance'] * 100)}%")
    figures = [str(figure) for standing in fairness["starts"] for figure in standing.values()]
    expect(editor.page.locator("#standings td")).to_have_text(figures)


@pytest.mark.parametrize(("width", "dark", "locale"), [(360, True, "fr"), (1280, False, "en")])
def test_the_editor_is_sound(visit, server, width, dark, locale):
    editor = Editor(visit(f"/maps/{store(server)['_id']}/", width=width, dark=dark, locale=locale))
    editor.choose("door")
    editor.drag((6, 6))
    editor.page.locator(".help summary").click()
    assert editor.list_failed_rules() == {"DOOR_MISPLACED"}
    reason = editor.page.locator("[data-rule=DOOR_MISPLACED] .reason")
    expect(reason).to_contain_text({"fr": "ligne 6, colonne 6", "en": "row 6, column 6"}[locale])
    assert_sound(editor.page)
