"""Try it and playtests, in the map editor."""

import re

import pytest

from mapeditor.rules import write_map
from skirmish.playtests import play_games, write_report
from tests.browser.checks import assert_sound, expect
from tests.browser.maps import Editor
from tests.browser.mishaps import LOGIN_ERRORS, NETWORK_ERRORS, end_session, log_in, lose_next_answer
from tests.servers import new_server
from tests.skirmish.drawing import draw_map
from tests.skirmish.games import CROWD

LOPSIDED = draw_map(f"1.F......s {'.......... ' * 8} s........2")


@pytest.fixture(scope="module")
def server():
    with new_server(LUDOTHEQUE_ACCESS="protected") as running:
        yield running


@pytest.fixture(scope="module")
def ada(server):
    """Her password, her requests' headers, and the address of her map."""
    _, password, token = server.manage("add_users", "ada").stdout.split()
    headers = {"Authorization": f"Token {token}"}
    stored = server.call("PUT", "/game-manager", write_map(LOPSIDED), headers=headers)
    return password, headers, f"/maps/{stored['_id']}/"


@pytest.fixture
def editor(visit, ada):
    page = visit(ada[2], width=360, expected=[*NETWORK_ERRORS, *LOGIN_ERRORS, "400"])
    log_in(page, "ada", ada[0])
    return Editor(page)


def test_try_it_plays_the_unsaved_drawing_and_leaves_the_editor_as_it_is(editor, server, ada):
    page = editor.page
    editor.drag((0, 0))
    editor.press("Try it")
    expect(page.locator(".editor-head .refusal")).to_contain_text("This map cannot be played. ")
    editor.press("Undo")
    editor.drag((5, 5))
    page.get_by_label("Name", exact=True).fill("no/slash")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Try it").dblclick()
    game = re.search(r"/skirmish/games/(\d+)/players/0/", opened.value.url)[1]
    assert server.call("GET", f"/api/skirmishes/{game}", headers=ada[1])["map"]["rows"][5] == ".....#...."
    opened.value.close()

    page.evaluate("window.open = () => null")
    editor.press("Try it")
    link = page.get_by_role("link", name="Open the game")
    expect(link).to_have_attribute("href", f"/skirmish/games/{int(game) + 1}/players/0/")
    expect(link).to_be_focused()
    expect(page.locator("#status")).to_contain_text("Unsaved draft")
    editor.press("Undo")
    assert editor.find_cells_showing("wall") == set()
    expect(link).to_be_hidden()


def test_a_playtest_shows_its_report_and_says_when_the_drawing_has_changed(editor):
    page, report = editor.page, write_report(play_games(LOPSIDED, 0, range(20)))
    stale, marks = page.locator("#playtest-stale"), page.locator("#heat-layer > *")
    page.locator("#playtest-games option").first.evaluate("option => option.value = 20")
    editor.press("Run the playtest")
    verdict = "Uneven, over 20 games. Start 1 wins too often. Start 2 wins too seldom."
    expect(page.locator("#announcer")).to_have_text(verdict)
    expect(page.locator("#playtest-verdict")).to_have_text(verdict)
    expect(page.locator("#playtest-rates .number")).to_have_text([f"{r['winRate']:.0%}" for r in report["starts"]])
    expect(page.locator("#playtest-lengths")).to_contain_text(f"{report['medianRounds']:g} at the median")
    page.get_by_text("The count of every cell").click()
    for label, kind in (("Walking", "walks"), ("Fights", "fights")):
        page.get_by_label(label).check()
        counts = [count for row in report[kind] for count in row]
        expect(page.locator("#heat-counts td")).to_have_text(["", *map(str, counts)])
        expect(marks).to_have_count(sum(map(bool, counts)))
    page.get_by_label("Walking").check()
    row, col = map(int, re.findall(r"\d+", page.locator("#heat-busiest li").first.inner_text())[:2])
    assert report["walks"][row][col] == max(map(max, report["walks"]))
    box = marks.first.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert centre == pytest.approx(editor.centre(row, col), abs=1)
    assert_sound(page)

    page.get_by_label("Name", exact=True).fill("Another name")
    expect(stale).to_be_hidden()
    editor.drag((5, 5))
    expect(stale).to_be_visible()
    editor.press("Undo")
    expect(stale).to_be_hidden()
    page.get_by_label("Size", exact=True).select_option("15")
    expect(page.locator("#heat-layer")).to_be_hidden()
    editor.press("Run the playtest")
    expect(page.locator("#playtest .refusal")).to_contain_text("exactly 4 start points")
    expect(page.locator("#playtest-verdict")).to_have_text(verdict)


def test_a_playtest_outlasts_a_lost_answer_a_reload_a_lost_connection_and_an_ended_session(editor, server, ada):
    page, keys = editor.page, []
    # These games are the longest, so the playtest is still running at the end.
    page.goto(f"/maps/{server.call('PUT', '/game-manager', write_map(CROWD), headers=ada[1])['_id']}/")
    page.on("request", lambda sent: sent.url.endswith("/playtests") and keys.append(sent.headers["idempotency-key"]))
    page.get_by_label("Number of games").select_option("2000")
    lose_next_answer(page, "**/api/playtests")
    editor.press("Run the playtest")
    expect(page.locator("#playtest .refusal")).to_contain_text("out of reach")
    page.get_by_role("button", name="Run the playtest").dblclick()
    expect(page.locator("#playtest-report")).to_be_visible()
    assert keys == keys[:1] * 2

    page.reload()
    expect(page.locator("#playtest-count")).to_contain_text("of 2,000 games")
    expect(page.locator("#playtest-stale")).to_be_hidden()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    before = page.locator("#playtest-count").inner_text()
    page.context.set_offline(False)
    expect(page.locator("#playtest-count")).not_to_have_text(before)

    end_session(page)
    editor.press("Stop")
    with page.expect_response(lambda answer: answer.url.endswith("/stop") and answer.ok) as stopped:
        log_in(page, "ada", ada[0])
    played = stopped.value.json()["report"]["games"]
    expect(page.locator("#playtest-ending")).to_have_text(f"Stopped after {played:,} games.")
    expect(page.get_by_role("button", name="Run the playtest")).to_be_enabled()
