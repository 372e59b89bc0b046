"""Work is never lost."""

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.maps import STALE, Editor, store
from tests.browser.mishaps import end_session, hold_requests, log_in
from tests.mapeditor.builders import map_body
from tests.servers import new_server

MINE = (8, 8)


@pytest.fixture
def stored(server):
    return store(server)


@pytest.fixture
def editor(visit, stored):
    """Open a stored map, and draw one more wall that is not saved yet."""
    editor = Editor(visit(f"/maps/{stored['_id']}/", expected=[*STALE, "404", "ERR_"]))
    editor.drag(MINE)
    return editor


def read_latest(server, stored):
    """Return the stored description, and whether the editor's wall is there."""
    saved = server.call("GET", f"/api/maps/{stored['_id']}")
    return saved["description"], saved["grid"]["matrix"][8][8]["type"] == "wall"


def list_descriptions(server, stored):
    return [revision["description"] for revision in server.call("GET", f"/api/maps/{stored['_id']}/revisions")]


def test_an_unfinished_map_survives_a_reload_and_a_closed_tab(visit):
    editor = Editor(visit("/maps/new/?size=15"))
    editor.drag((3, 3), (3, 4))
    editor.page.get_by_label("Name", exact=True).fill("<i>Half</i> done")
    editor.page.reload()
    assert Editor(editor.page).find_cells_showing("wall") == {(3, 3), (3, 4)}

    page = editor.page.context.new_page()
    editor.page.close()
    page.goto("/maps/")
    page.get_by_role("link", name="<i>Half</i> done").click()
    assert Editor(page).find_cells_showing("wall") == {(3, 3), (3, 4)}
    page.goto("/maps/")
    page.locator("#drafts button").click()
    page.locator("#confirm [value=yes]").click()
    expect(page.locator("#drafts")).to_be_hidden()


def test_two_tabs_on_one_map_each_keep_their_own_draft(editor):
    other = editor.page.context.new_page()
    other.goto(editor.page.url)
    Editor(other).drag((8, 6))
    editor.page.reload()
    assert Editor(editor.page).find_cells_showing("wall") & {MINE, (8, 6)} == {MINE}


def test_a_draft_goes_once_it_is_saved_or_discarded(editor):
    editor.press("Discard")
    editor.expect_saved()
    editor.press("Undo")
    assert MINE in editor.find_cells_showing("wall")
    editor.save()
    assert "map-draft" not in editor.page.evaluate("Object.keys({...localStorage, ...sessionStorage}).join()")


def test_a_draft_that_turns_out_to_be_saved_leaves_the_gallery(editor, stored):
    hold_requests(editor.page, f"**/api/maps/{stored['_id']}")
    editor.page.route("**/save/", lambda route: (route.fetch(), route.abort()))
    editor.press("Save")
    expect(editor.page.locator(".editor-head .refusal")).to_contain_text("out of reach")
    page = editor.page.context.new_page()
    editor.page.close()
    page.goto("/maps/")
    page.locator("#drafts a").click()
    Editor(page).expect_saved()
    page.goto("/maps/")
    expect(page.locator("#drafts")).to_be_hidden()


def test_a_browser_that_cannot_keep_a_draft_says_so(editor):
    editor.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    editor.drag((8, 6))
    expect(editor.page.locator("#status")).to_contain_text("cannot keep a draft")
    editor.save()


@pytest.mark.parametrize("reloaded", [False, True])
def test_saving_over_a_newer_save_asks_first(editor, server, stored, reloaded):
    server.call("PUT", "/game-manager", stored | {"description": "Theirs."})
    if reloaded:
        editor.page.reload()
        editor.wait_for_report()
    editor.press("Save")
    expect(editor.page.locator("#conflict")).to_contain_text("Theirs.")
    assert read_latest(server, stored) == ("Theirs.", False)
    editor.press("Save mine over it")
    editor.expect_saved()
    assert read_latest(server, stored) == (stored["description"], True)
    assert list_descriptions(server, stored)[1] == "Theirs."


def test_a_conflict_can_end_in_a_copy(editor, server, stored):
    server.call("PUT", "/game-manager", stored | {"description": "Theirs."})
    editor.press("Save")
    expect(editor.page.locator("#conflict")).to_be_visible()
    assert_sound(editor.page)
    editor.press("Save mine as a copy")
    expect(editor.page.get_by_role("heading", level=1)).to_have_text(f"{stored['name']} (2)")
    assert MINE in Editor(editor.page).find_cells_showing("wall")
    assert read_latest(server, stored) == ("Theirs.", False)


def test_taking_theirs_can_be_undone(editor, server, stored):
    server.call("PUT", "/game-manager", stored | {"description": "Theirs."})
    editor.press("Save")
    editor.press("Take theirs")
    expect(editor.page.get_by_label("Description")).to_have_value("Theirs.")
    editor.expect_saved()
    assert MINE not in editor.find_cells_showing("wall")
    editor.press("Undo")
    assert MINE in editor.find_cells_showing("wall")


def test_showing_a_map_meanwhile_is_no_conflict(editor, server, stored):
    server.call("PATCH", f"/game-manager/visibility/{stored['name']}")
    editor.save()
    assert server.call("GET", f"/game-manager/visibility/{stored['name']}") is True


def test_a_map_deleted_meanwhile_can_be_saved_again(editor, server, stored):
    server.call("DELETE", f"/game-manager/{stored['name']}")
    editor.press("Save")
    editor.press("Save it again")
    editor.expect_saved()
    assert read_latest(server, stored) == (stored["description"], True)


def test_a_save_whose_answer_was_lost_is_not_made_twice(editor, server, stored):
    editor.page.route("**/save/", lambda route: (route.fetch(), route.abort()), times=1)
    editor.press("Save")
    expect(editor.page.locator(".editor-head .refusal")).to_contain_text("out of reach")
    editor.save()
    assert len(list_descriptions(server, stored)) == 2


def test_drawing_goes_on_without_a_connection(editor):
    editor.page.context.set_offline(True)
    editor.choose("door")
    editor.drag((6, 6))
    expect(editor.page.locator("#offline")).to_be_visible()
    editor.page.context.set_offline(False)
    assert editor.list_failed_rules() == {"DOOR_MISPLACED"}


def test_an_earlier_revision_is_previewed_and_restored(visit, server, stored):
    for number in range(2, 11):
        server.call("PUT", "/game-manager", stored | {"description": f"Try {number}."})
    editor = Editor(visit(f"/maps/{stored['_id']}/"))
    editor.drag(MINE)
    editor.press("Earlier revisions")
    editor.page.locator("#revision-2").click()
    expect(editor.page.locator("#revision")).to_contain_text("Try 2.")
    expect(editor.page.locator("#revision img")).to_have_js_property("naturalWidth", 360)
    editor.press("Restore")
    expect(editor.page.locator("#revision-11")).to_contain_text("Latest")
    assert read_latest(server, stored) == ("Try 2.", False)
    editor.press("Undo")
    assert MINE in editor.find_cells_showing("wall")


def test_someone_elses_map_is_saved_as_a_copy(visit):
    with new_server(LUDOTHEQUE_ACCESS="protected") as site:
        script = (
            "from core.accounts.callers import OPERATOR; from mapeditor import services;"
            "User.objects.create_user('ada', password='a test password');"
            f"services.save(caller=OPERATOR, body={map_body()!r})"
        )
        site.manage("shell", "-c", script)
        page = visit("/maps/", site=site, expected=["401"])
        page.locator("[name=username]").fill("ada")
        page.locator("[name=password]").fill("a test password")
        page.keyboard.press("Enter")
        expect(page.locator(".card button")).to_have_count(1)
        page.get_by_role("link", name="Keep").click()
        editor = Editor(page)
        editor.drag(MINE)
        editor.press("Save a copy")
        expect(page.get_by_role("heading", level=1)).to_have_text("Keep (2)")
        editor.wait_for_report()
        editor.drag((8, 6))
        editor.save()

        end_session(page)
        editor.drag((8, 4))
        expect(page.locator("#verdict")).to_have_text("Not checked")
        expect(page.locator("#login-dialog")).to_have_count(0)
        editor.press("Save")
        log_in(page, "ada", "a test password")
        editor.expect_saved()
        expect(page.locator("#verdict")).to_have_text("The map is valid")
        page.close()
