"""Whole games of Jaipur, and the ways to a seat."""

import re
from itertools import cycle

from tests.browser.checks import assert_sound, expect
from tests.browser.jaipur_table import ACTIONS, Trader, deal, open_game, pick, press_play


def test_two_friends_play_a_whole_game_and_agree_on_a_rematch(visit, server):
    host = deal(visit("/jaipur/"), "A friend")
    assert_sound(host)
    invitation = host.locator("#invitation").input_value()
    friend = visit(invitation, width=360, dark=True, has_touch=True)
    friend.get_by_role("button", name="Take my seat").tap()
    friend.wait_for_url("**/players/1/")
    expect(host.locator("#invitation")).to_be_hidden()

    traders = [Trader(host, server), Trader(friend, server)]
    for trader in cycle(traders):
        if not trader.take_turn():
            break
    assert traders[0].used | traders[1].used == ACTIONS
    for trader in traders:
        trader.check_the_count()
        assert_sound(trader.page)
    assert invitation.rpartition(".")[2] not in server.log

    host.get_by_role("button", name="Rematch").click()
    host.wait_for_url("**/players/1/")
    friend.get_by_role("button", name="Accept the rematch").click()
    friend.wait_for_url("**/players/0/")
    pick(friend, "market", "camel")
    press_play(friend)
    expect(host.locator("#last-move")).to_have_text(re.compile(r"Your opponent took \d camels\."))


def test_a_whole_game_against_a_bot_then_its_replay(visit, server):
    page = deal(visit("/jaipur/", width=360), "Easy bot")
    trader = Trader(page, server)
    while trader.take_turn():
        pass
    assert trader.used == ACTIONS
    trader.check_the_count()
    totals, moves = page.locator("#count tfoot td").all_inner_texts(), page.locator("#log li").count()

    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".fanned .card")).to_have_count(40)
    assert_sound(page)
    page.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#moment")).to_have_text(f"Move 2 of {moves}")
    expect(page.locator("#last-move")).to_contain_text("The bot")
    page.get_by_role("slider").press("End")
    expect(page.locator("tfoot td")).to_have_text(totals)
    page.reload()
    expect(page.locator("#moment")).to_have_text(f"Move {moves} of {moves}")


def test_links_lead_to_their_seat_or_say_why_not(visit):
    host = deal(visit("/jaipur/"), "A friend", name="Links")
    table, invitation = host.url, host.locator("#invitation").input_value()
    phone = visit(host.locator("#seat-link").get_attribute("data-copy"))
    phone.wait_for_url(table)

    host.goto(invitation)
    expect(host.get_by_text("This is your own invitation")).to_be_visible()
    assert_sound(host)
    host.get_by_role("link", name="Go to the lobby").click()
    expect(host.locator(".own li")).to_contain_text("Your turn")
    pick(phone, "market", "camel")
    press_play(phone)
    expect(host.locator(".own li")).to_contain_text("Waiting for a second player")

    friend = visit(invitation)
    friend.get_by_role("button", name="Take my seat").click()
    friend.wait_for_url("**/players/1/")
    expect(visit(invitation, expected=["403"]).get_by_text("This link opens no seat")).to_be_visible()


def play_first_round(server, game):
    """Play both seats through the API, selling whenever it is possible."""
    while (state := server.call("GET", game))["status"] == "playing" and state.get("round", 1) == 1:
        seat = f"{game}/players/{state['currentPlayerIndex']}"
        move = max(
            server.call("GET", f"{seat}/moves"), key=lambda move: (move["action"] != "exchange", move.get("count", 0))
        )
        server.call("POST", f"{seat}/{move.pop('action')}", move)
    return state.get("roundsWon")


def test_the_mat_agrees_with_the_total_and_resigning_adds_no_round(visit, server):
    single, match = open_game(server), open_game(server, rounds=3)
    play_first_round(server, single)
    page = visit(f"/jaipur{single}/players/0/")
    expect(page.locator(".mat .camel-token")).to_have_text("5")
    expect(page.locator(".mat .points b")).to_have_text(page.locator("#count tfoot td").all_inner_texts()[::-1])

    page.goto(f"/jaipur{match}/players/{play_first_round(server, match).index(1)}/")
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#replay")).to_be_visible()
    expect(page.locator(".table-head .badge")).to_have_text("Round 2 · 1–0")


def test_an_error_page_speaks_of_no_move(visit):
    page = deal(visit("/jaipur/", expected=["403", "409"]), "A friend")
    table = page.url
    for path, status, heading in (
        ("players/1/", 403, "This is not open to you"),
        ("replay/", 409, "This is not possible right now"),
    ):
        assert page.goto(table.replace("players/0/", path)).status == status
        expect(page.locator("h1")).to_have_text(heading)


def test_a_watcher_and_the_home_page_follow_a_game(visit):
    host = deal(visit("/jaipur/"), "A friend", name="Friday night")
    friend = visit(host.locator("#invitation").input_value(), width=360, locale="fr-FR")
    friend.locator("#accept").click()
    friend.wait_for_url("**/players/1/")
    watcher = visit(host.locator("#watch-link").get_attribute("data-copy"), width=360)
    expect(watcher.get_by_text("Watching", exact=True)).to_be_visible()
    friend.goto("/")
    expect(friend.locator("#my-games")).to_contain_text("En attente d’un autre joueur")
    pick(host, "market", "camel")
    press_play(host)
    expect(friend).to_have_title(re.compile(r"^● .* \(1\)"))
    expect(watcher.locator("#last-move")).to_have_text(re.compile(r"Player 0 took \d camels\."))
    assert_sound(friend)
