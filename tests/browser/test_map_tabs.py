"""The editor in a second tab, and on a bad connection."""

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.maps import STALE, Editor, store
from tests.browser.mishaps import NETWORK_ERRORS, hold_requests, lose_next_answer, stop_following

MINE, OTHER = (8, 8), (8, 6)
DRAFT = "Unsaved draft, kept in this browser"


@pytest.fixture
def stored(server):
    return store(server)


@pytest.fixture
def editor(visit, stored):
    return Editor(visit(f"/maps/{stored['_id']}/", expected=[*STALE, "404", *NETWORK_ERRORS]))


def open_tab(editor, path=None):
    page = editor.page.context.new_page()
    page.goto(path or editor.page.url)
    return page


def find_new_walls(editor):
    return editor.find_cells_showing("wall") & {MINE, OTHER}


def read_new_walls(server, key):
    matrix = server.call("GET", f"/api/maps/{key}")["grid"]["matrix"]
    return {(row, col) for row, col in (MINE, OTHER) if matrix[row][col]["type"] == "wall"}


def expect_status(editor, text):
    expect(editor.page.locator("#status")).to_have_text(text)


@pytest.mark.parametrize(
    ("ending", "opens_first"), [("Save", True), ("Undo", True), ("Discard", True), ("Save", False), ("Discard", False)]
)
def test_no_tab_drops_the_work_of_another(editor, ending, opens_first):
    page = open_tab(editor) if opens_first else None
    editor.drag(MINE)
    other = Editor(page or open_tab(editor))
    other.drag(OTHER)
    other.press(ending)
    other.expect_saved()
    expect(other.page.locator("#other-drafts a")).to_have_count(1)
    editor.page.close()
    other.page.reload()
    other.expect_saved()
    other.page.goto("/maps/")
    other.page.locator("#drafts a").click()
    assert find_new_walls(Editor(other.page)) == {MINE}


def test_a_draft_that_was_saved_over_does_not_come_back(editor):
    editor.drag(MINE)
    other = Editor(open_tab(editor))
    stop_following(other.page)
    editor.drag(OTHER)
    editor.save()
    expect_status(other, "There is a newer save")
    other.page.reload()
    other.expect_saved()
    assert find_new_walls(other) == {MINE, OTHER}
    assert "map-draft" not in other.page.evaluate("Object.keys(localStorage).join()")


def test_the_gallery_cannot_discard_the_draft_of_an_open_tab(editor):
    editor.drag(MINE)
    page = open_tab(editor, "/maps/")
    page.locator("#drafts button").click()
    page.locator("#confirm [value=yes]").click()
    expect(page.locator("#toast")).to_contain_text("open in another tab")
    expect(page.locator("#drafts li")).to_have_count(1)


def test_drafts_of_release_0_1_0_still_open(editor, server, stored):
    key = stored["_id"]
    editor.page.evaluate(
        """([key, etag, lastModified]) => {
            for (const [storage, wall] of [[localStorage, 88], [sessionStorage, 86]]) {
                const { name, description, mode, size, grid, startPoints } = JSON.parse(setup.textContent).map;
                const cells = grid.matrix.flat();
                const tiles = cells.map(({ type }, cell) => (cell === wall ? "wall" : type));
                const starts = startPoints.map(({ row, col }) => row * size + col);
                const items = Object.fromEntries(cells.flatMap(({ item }, cell) => (item ? [[cell, item]] : [])));
                const drawing = { name, description, mode, size, tiles, starts, items };
                const at = `2026-01-05T10:00:00.0${wall}Z`;
                storage.setItem(`map-draft::${key}`, JSON.stringify({ drawing, etag, lastModified, at }));
            }
        }""",
        [key, server.request("GET", f"/api/maps/{key}").headers["ETag"], stored["lastModified"]],
    )
    editor.page.reload()
    assert find_new_walls(Editor(editor.page)) == {MINE}
    editor.save()
    assert read_new_walls(server, key) == {MINE}
    editor.page.goto("/maps/")
    editor.page.locator("#drafts a").click()
    assert find_new_walls(Editor(editor.page)) == {OTHER}


def test_restoring_the_revision_on_the_board_asks_the_server(editor, server, stored):
    expect(editor.page.locator("#revision-1")).to_be_visible()
    stop_following(editor.page)
    server.call("PUT", "/game-manager", stored | {"description": "Theirs."})
    editor.page.locator("#revision-1").click()
    editor.press("Restore")
    expect_status(editor, "There is a newer save")
    editor.press("Save mine over it")
    expect(editor.page.locator("#revision-3")).to_be_visible()
    assert server.call("GET", f"/api/maps/{stored['_id']}")["description"] == stored["description"]


def test_saving_an_unchanged_map_finds_that_it_was_deleted(editor, server, stored):
    stop_following(editor.page)
    server.call("DELETE", f"/game-manager/{stored['name']}")
    editor.press("Save")
    expect_status(editor, "This map has been deleted")
    editor.press("Save it again")
    editor.expect_saved()
    assert server.call("GET", f"/api/maps/{stored['_id']}")["name"] == stored["name"]


def test_an_open_tab_offers_the_newer_save(editor, server, stored):
    server.call("PUT", "/game-manager", stored | {"description": "Theirs."})
    editor.press("Load it")
    editor.expect_saved()
    expect(editor.page.get_by_label("Description")).to_have_value("Theirs.")


def test_an_undo_after_a_lost_answer_is_not_saved_until_it_is_sent(editor, server, stored):
    editor.drag(MINE)
    stop_following(editor.page)
    hold_requests(editor.page, "**/health")
    lose_next_answer(editor.page, "**/save/")
    editor.press("Save")
    expect(editor.page.locator(".editor-head .refusal")).to_contain_text("The save is not confirmed")
    editor.press("Undo")
    assert editor.page.locator("#status").text_content() == DRAFT
    editor.save()
    assert read_new_walls(server, stored["_id"]) == set()


def test_a_copy_is_made_once_and_keeps_what_is_drawn_while_it_travels(editor, server, stored):
    page = editor.page
    editor.drag(MINE)
    server.call("PUT", "/game-manager", stored | {"description": "Theirs."})
    lose_next_answer(page, "**/copies/")
    editor.press("Save")
    editor.press("Save mine as a copy")
    expect(page.locator("#save")).to_be_enabled()
    held = hold_requests(page, "**/copies/")
    editor.press("Save")
    with page.expect_request("**/copies/"):
        editor.press("Save mine as a copy")
    editor.drag(OTHER)
    with page.expect_navigation(url=lambda url: stored["_id"] not in url):
        held[0].continue_()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{stored['name']} (2)")
    assert find_new_walls(Editor(page)) == {MINE, OTHER}
    editor.save()
    assert read_new_walls(server, page.url.split("/")[-2]) == {MINE, OTHER}


def test_the_address_of_a_deleted_map_offers_its_draft(editor, server, stored):
    editor.drag(MINE)
    server.call("DELETE", f"/game-manager/{stored['name']}")
    assert editor.page.reload().status == 404
    assert_sound(editor.page)
    editor.page.get_by_role("link", name=stored["name"]).click()
    editor.wait_for_report()
    editor.press("Save")
    editor.press("Save it again")
    editor.expect_saved()
    assert read_new_walls(server, stored["_id"]) == {MINE}


def test_the_badge_does_not_vouch_for_a_drawing_that_the_server_has_not_seen(editor):
    page, verdict = editor.page, editor.page.locator("#verdict")
    page.route("**/nothing", lambda route: route.abort())  # Any route turns the browser's cache off.
    page.context.set_offline(True)
    editor.drag(MINE)
    expect(verdict).to_have_text("Not checked")
    expect(page.locator("#chosen-paint img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator("[data-state=passed]")).to_have_count(0)
    page.context.set_offline(False)
    expect(verdict).to_have_text("The map is valid")
    hold_requests(page, "**/report")
    editor.drag(OTHER)
    expect(verdict).to_have_text("Not checked")


def test_a_refused_name_leaves_the_rest_of_the_checklist(editor):
    editor.choose("door")
    editor.drag((6, 6))
    editor.page.get_by_label("Name", exact=True).fill("Up/down")
    assert editor.list_failed_rules() == {"NAME_MISSING", "DOOR_MISPLACED"}
    expect(editor.page.get_by_text("it holds a slash")).to_be_visible()


def test_a_double_click_on_undo_goes_back_two_strokes(editor):
    editor.drag(MINE)
    editor.drag(OTHER)
    editor.page.locator("#undo").dblclick()
    assert find_new_walls(editor) == set()


def test_a_phone_shows_the_chosen_tile_by_the_board_and_fits_large_french_text(visit, stored):
    editor = Editor(visit(f"/maps/{stored['_id']}/", width=320, locale="fr", expected=["404"]))
    page = editor.page
    for value, label in [("water", "Eau"), ("eraser", "Gomme"), ("wall", "Mur")]:
        editor.choose(value)
        expect(page.locator(".under-board").get_by_role("link", name=label)).to_be_visible()
    editor.drag(MINE)
    for path in (page.url, "/maps/", f"/maps/{'0' * 24}/"):
        page.goto(path)
        page.wait_for_function("() => [...document.images].every((each) => each.complete || each.loading === 'lazy')")
        for size in ("16px", "32px"):
            page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)
            assert page.evaluate("document.documentElement.scrollWidth") <= 320, (path, size)
