"""The main journey of each app, in Firefox. A console error fails the test."""

import re

import pytest

from mapeditor.rules import write_map
from tests.browser.firefox import open_firefox
from tests.browser.mastermind_board import build_game_url, create_game
from tests.browser.test_skirmish import YARD
from tests.mastermind.pegs import pegs
from tests.servers import wait_for

ENTER = "\ue007"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with open_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def page(browser):
    yield browser.window
    errors = browser.take_errors()
    browser.forget()
    assert errors == []


@pytest.fixture
def friend(browser, page):
    with browser.open_private_window() as window:
        yield window


def test_each_kind_of_console_error_is_noticed(browser, page, server):
    page.go(server.url)
    page.evaluate("console.error('logged')")
    page.evaluate("void setTimeout(document.body.setAttribute.bind(document.body, 'style', 'color: red'))")
    page.evaluate("void import('/static/core/feedback.js').then(({ confirmFirst }) => confirmFirst(Symbol()))")
    errors = []

    def has_all():
        errors.extend(browser.take_errors())
        return all(piece in str(errors) for piece in ("logged", "Content-Security-Policy", "TypeError"))

    wait_for(has_all)


def take_the_camels(page):
    page.find(".status.due")
    page.click(".pick:has([name=market][value=camel])")
    page.click("#play[aria-disabled=false]", "camels")


def test_jaipur_against_a_bot(page, server):
    page.go(f"{server.url}/jaipur/")
    page.press("Deal the cards")
    take_the_camels(page)
    page.find("#log", "You took")
    page.find("#last-move", "The bot")
    page.find(".status.due")


def test_jaipur_with_a_friend_who_sees_the_move(page, friend, server):
    page.go(f"{server.url}/jaipur/")
    page.click(".rival", "A friend")
    page.press("Deal the cards")
    friend.go(page.find("#invitation").get_property("value"))
    friend.press("Take my seat")
    friend.find(".market")
    take_the_camels(page)
    friend.find("#last-move", "Your opponent took")
    friend.find(".status.due")
    page.find("#last-move", "You took")
    market = page.read_all("[name=market]", "each.value")
    assert len(market) == 5
    assert friend.read_all("[name=market]", "each.value") == market


def test_a_code_is_broken_by_mouse_and_keyboard(page, server):
    page.go(server.url + build_game_url(create_game(server)))
    for place, color in enumerate(pegs("rgyb"), 1):
        page.click(f".choice:has([name=peg{place}][value={color}])")
    page.press("Play this guess")
    page.find(".played .pins[aria-label='2 black pins, 2 white pins']")
    page.find("body:not(:has(.htmx-request, .htmx-settling, .htmx-added))")
    page.driver.actions.sequence("key", "keyboard").send_keys(f"1234{ENTER}").perform()
    page.find(".ending", "Code broken!")
    assert page.read_all(".shield .peg", "each.dataset.color") == pegs("rgby")


def test_queued_characters_enter_at_the_next_turn(page, server):
    page.go(f"{server.url}/rongeurs/")
    page.click("label", "Classic")
    page.type("[name=slug]", f"hollyhutch{ENTER}")
    for kind, name in (("Hamster", "Bob"), ("Chinchilla", "Alice")):
        page.click(".desk .choice", kind)
        page.type(".desk [name=name]", name)
        page.press("Queue the character")
        page.find(".receipt", name)
        page.find("#waiting li", name)
    page.click("#play")
    page.find(".turn", "Turn 1")
    page.find("#view", "Bob signed with Alice: the only offer.")
    page.point(".picture a .halo")
    page.find("#hamstagram")


def test_a_map_is_drawn_saved_and_reopened(page, server):
    page.go(f"{server.url}/maps/new/")
    page.point("#cell-2-2", "#cell-2-5", "#cell-4-5")
    for paint, cells in (("start", ["0-0", "9-9"]), ("gem", ["0-9", "9-0"])):
        page.click(f".choice:has([value={paint}])")
        for cell in cells:
            page.point(f"#cell-{cell}")
    page.type("#name", "Cellar")
    page.type("#description", "One wall.")
    page.click("#save")
    page.find("#status", "Saved")
    drawn = page.read_all("[role=gridcell]", "each.dataset.look")

    stored = server.call("GET", "/game-manager/Cellar")
    rows = enumerate(stored["grid"]["matrix"])
    walls = [(row, col) for row, cells in rows for col, cell in enumerate(cells) if cell["type"] == "wall"]
    assert walls == [(2, 2), (2, 3), (2, 4), (2, 5), (3, 5), (4, 5)]
    assert stored["startPoints"] == [{"row": 0, "col": 0}, {"row": 9, "col": 9}]
    page.go(f"{server.url}/maps/")
    page.click("a", "Cellar")
    page.find("#checklist[aria-busy=false]")
    assert page.read_all("[role=gridcell]", "each.dataset.look") == drawn


def test_a_fighter_walks_to_a_rival_and_attacks(page, server):
    server.call("PUT", "/game-manager", write_map(YARD) | {"name": "Yard", "isVisible": True})
    page.go(f"{server.url}/skirmish/")
    page.click("label", "Yard")
    page.click("#seat-1 [value=here]")
    page.press("Start the game")
    page.find("#controls:not([aria-busy]) #end-turn[aria-disabled=false]")
    field = page.evaluate("fetch('state/?since=0').then((answer) => answer.json())")["field"]
    rival = field["players"][1 - field["currentPlayerIndex"]]
    page.point(f"#cell-{rival['row']}-{rival['col']}")
    wait_for(lambda: re.search("(hit|missed) (Fox|Owl)", page.find("#journal").text))
    page.find("#roster img[alt=Flag]")
    steps = page.evaluate("fetch('state/?since=0').then((answer) => answer.json())")["steps"]
    assert [step["move"]["action"] for step in steps] == ["walk", "attack"]


def test_two_people_log_in_and_a_tournaments_page_follows_their_game(page, friend, server):
    for window, line in zip((page, friend), server.manage("add_users", "eve", "max").stdout.splitlines(), strict=True):
        window.go(f"{server.url}/login/?next=/club/jaipur/tournaments/")
        window.log_in(*line.split("\t")[:2])
    page.type("main [name=name]", "Friday")
    page.click("label", "I play in it too")
    page.press("Open the entries")
    page.click("label", "Take me to each of my games")
    friend.go(page.driver.get_url())
    friend.press("Enter the tournament")
    page.find("main a", "max")
    page.press("Start the tournament")
    page.click("dialog button", "Start the tournament")
    friend.press("Resign")
    friend.click("dialog button", "Resign")
    page.find("main", "1 of 2 games")
