from urllib.parse import quote

import pytest

from mapeditor.files import Kind, export, read_file
from tests.browser.checks import assert_sound, expect
from tests.browser.maps import Editor, store
from tests.browser.mishaps import NETWORK_ERRORS, hold_requests, lose_next_answer, stop_following
from tests.mapeditor.builders import game_map
from tests.mapeditor.files.documents import encode_json, export_tmj

MARKUP = "<img src=x onerror=alert(1)> \"'&{{7}}%s"


@pytest.fixture(autouse=True)
def _empty_gallery(server):
    yield
    listed = server.request("GET", "/game-manager?summary=true")
    for each in listed.json() if listed.ok else []:
        server.call("DELETE", f"/game-manager/{quote(each['name'])}")


def upload(page, name, content):
    page.locator("#import-file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


@pytest.mark.parametrize(("width", "dark", "locale"), [(360, False, "fr"), (1280, True, "en")])
def test_an_empty_gallery_offers_samples(visit, width, dark, locale):
    page = visit("/maps/", width=width, dark=dark, locale=locale)
    assert_sound(page)
    page.locator("[value=samples]").click()
    expect(page.locator(".card .badge:first-child")).to_have_text(["20×20", "15×15", "10×10"])
    expect(page.locator(".card img").first).to_have_js_property("naturalWidth", 360)
    page.locator(".card summary").first.click()
    assert_sound(page)


def test_search_and_filters_narrow_the_gallery_and_survive_a_reload(visit, server):
    store(server, name="Forêt")
    store(server, name="Docks", mode="classique")
    page = visit("/maps/")
    page.get_by_role("searchbox").fill("FORET")
    expect(page.locator(".card h2")).to_have_text(["Forêt"])
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.reload()
    page.get_by_label("Mode").select_option("classic")
    expect(page.locator("#results")).to_contain_text("No map matches")
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".card h2")).to_have_text(["Docks"])


def test_a_map_is_shown_duplicated_exported_and_deleted_and_its_name_stays_text(visit, server):
    key = store(server, name=MARKUP, description=MARKUP)["_id"]
    page = visit("/maps/")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("button", name="Hide")).to_be_focused()
    assert server.call("GET", f"/api/maps/{key}")["isVisible"] is True

    page.get_by_label("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="TMX").click()
    assert read_file(download.value.path().read_bytes()).name == MARKUP

    page.get_by_role("button", name="Duplicate").click()
    expect(page.locator(".card h2")).to_have_text([f"{MARKUP} (2)", MARKUP])
    page.get_by_role("button", name="Delete").last.click()
    expect(page.locator("#confirm")).to_contain_text(MARKUP)
    page.locator("#confirm [value=yes]").click()
    expect(page.locator(".card h2")).to_have_text([f"{MARKUP} (2)"])
    page.locator(".card h2 a").click()
    Editor(page)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP} (2)")


def test_a_refusal_appears_on_its_card(visit, server):
    store(server)
    page = visit("/maps/", expected=["403"])
    page.route("**/maps/", lambda route: route.fulfill(status=403, json={"description": "It is not yours."}))
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".card .refusal")).to_have_text("It is not yours.")


def test_the_card_of_a_map_that_was_deleted_elsewhere_goes(visit, server):
    for name in ("First", "Second", "Third"):
        store(server, name=name)
    page = visit("/maps/")
    stop_following(page)
    server.call("DELETE", "/game-manager/Third")
    page.get_by_role("button", name="Duplicate").first.click()
    expect(page.locator("#toast")).to_have_text("That map has been deleted.")
    expect(page.locator(".card h2")).to_have_text(["Second", "First"])
    page.unroute_all()
    server.call("DELETE", "/game-manager/Second")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".card h2")).to_have_text(["First"])


def test_a_button_leaves_a_long_gallery_where_it_is_and_its_notice_in_sight(visit, server):
    for _ in range(24):
        store(server)
    page = visit("/maps/")
    for button, notice in [("Show", "visible"), ("Hide", "hidden"), ("Duplicate", "copy"), ("Delete", "deleted")]:
        target = page.locator(".card").nth(9).get_by_role("button", name=button)
        target.evaluate("button => button.scrollIntoView({ block: 'center' })")
        before = page.evaluate("scrollY")
        target.click()
        if button == "Delete":
            page.locator("#confirm [value=yes]").click()
        expect(page.locator("#toast")).to_contain_text(notice)
        expect(page.locator("#toast")).to_be_in_viewport()
        expect(page.locator(".htmx-settling")).to_have_count(0)
        assert page.evaluate("scrollY") == before


def test_a_duplicate_whose_answer_was_lost_is_made_once(visit, server):
    store(server, name="Keep")
    page = visit("/maps/", expected=NETWORK_ERRORS)
    stop_following(page)
    hold_requests(page, "**/health")
    lose_next_answer(page, "**/maps/")
    page.get_by_role("button", name="Duplicate").click()
    expect(page.locator(".card .refusal")).to_contain_text("out of reach")
    page.get_by_role("button", name="Duplicate").last.click()
    page.get_by_role("link", name="Open the copy").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Keep (2)")
    assert len(server.call("GET", "/game-manager?summary=true")) == 2


def test_a_file_that_is_imported_twice_makes_one_draft(visit):
    page = visit("/maps/")
    for _ in range(2):
        upload(page, "keep.json", export(game_map(), Kind.JSON).content)
        Editor(page)
        page.goto("/maps/")
    expect(page.locator("#drafts li")).to_have_count(1)


def test_an_imported_file_opens_as_a_draft_and_a_bad_one_says_why(visit, server):
    page = visit("/maps/", expected=["400"])
    upload(page, "wide.tmx", b'<map orientation="orthogonal" width="40" height="30"/>')
    expect(page.locator(".gallery-head .refusal")).to_contain_text("“wide.tmx” was not imported. The map is 40×30")
    upload(page, "keep.zip", export(game_map(), Kind.TMJ).content)
    editor = Editor(page)
    assert server.request("GET", "/game-manager").status_code == 404
    editor.save()
    assert read_file(server.request("GET", "/game-manager/Keep").content) == game_map()


def test_an_import_in_the_editor_replaces_the_drawing_until_it_is_undone(visit):
    editor = Editor(visit("/maps/new/?size=20"))
    editor.drag((15, 15))
    upload(editor.page, "keep.json", export(game_map(), Kind.JSON).content)
    expect(editor.page.locator("[role=gridcell]")).to_have_count(100)
    assert editor.list_failed_rules() == set()
    editor.press("Undo")
    assert editor.find_cells_showing("wall") == {(15, 15)}


def test_an_import_asks_before_it_leaves_out_start_points_that_cannot_be_drawn(visit):
    starts = [{"row": row, "col": 0} for row in (0, 0, 10)]
    page = visit("/maps/")
    upload(page, "keep.json", export(game_map(startPoints=starts), Kind.JSON).content)
    expect(page.locator("#confirm")).to_contain_text("2 start points in this file are outside the grid or on other")
    page.locator("#confirm").get_by_role("button", name="Import").click()
    assert Editor(page).list_failed_rules() == {"START_POINTS"}


@pytest.mark.parametrize("width", [360, 1280])
def test_an_import_asks_before_it_leaves_parts_of_a_tiled_file_out(visit, width):
    document = export_tmj(game_map())
    document["layers"] += [{"type": "imagelayer", "name": name} for name in ("Sky", "<b>Fog</b>")]
    page = visit("/maps/", width=width)
    upload(page, "keep.tmj", encode_json(document))
    expect(page.locator("#confirm")).to_contain_text("The image layer “<b>Fog</b>” is left out.")
    page.locator("#confirm").get_by_role("button", name="Import").click()
    assert Editor(page).list_failed_rules() == set()
