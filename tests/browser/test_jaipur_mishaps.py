"""Jaipur with a second click, a second tab, a bad connection, and a small screen."""

import re

import pytest

from tests.browser.checks import expect
from tests.browser.jaipur_table import deal, list_picks, open_game, pick, press_play
from tests.browser.mishaps import NETWORK_ERRORS, hold_requests, lose_next_answer

PLAY, STATE = re.compile("/play/"), "**/state/"


def return_to(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def count_moves(server, game):
    return len(server.call("GET", f"{game}/history"))


def test_a_deal_whose_answer_is_lost_gives_one_game_and_its_seat(visit):
    page = visit("/jaipur/", expected=NETWORK_ERRORS)
    lose_next_answer(page, "**/start/")
    button = page.get_by_role("button", name="Deal the cards")
    with page.expect_event("requestfailed", lambda request: "if-none-match" not in request.headers):
        button.click()
    # Playwright keeps the cookies of an answer that it drops.
    (lost,) = (cookie for cookie in page.context.cookies() if cookie["name"].startswith("jaipur-"))
    page.context.clear_cookies(name=lost["name"])
    button.dblclick(delay=60)
    page.wait_for_url(f"**/games/{lost['name'].split('-')[1]}/players/0/")
    expect(page.locator("#status")).to_have_text("Your turn")
    page.goto("/jaipur/")
    expect(page.locator(".own li")).to_have_count(1)


def test_an_invitation_survives_a_change_of_language_and_a_lost_answer(visit):
    invitation = deal(visit("/jaipur/"), "A friend").locator("#invitation").input_value()
    friend = visit(invitation, expected=NETWORK_ERRORS)
    friend.locator(".skip").press("Enter")
    friend.get_by_role("button", name="Français").click()
    expect(friend.locator("html")).to_have_attribute("lang", "fr")
    expect(friend.locator("#accept")).to_be_visible()
    assert friend.url == invitation

    def lose_with_its_cookie(route):
        route.fetch()
        friend.context.clear_cookies(name=re.compile("^jaipur-"))
        route.abort()

    friend.route("**/join/", lose_with_its_cookie, times=1)
    friend.locator("#accept").click()
    friend.wait_for_url("**/players/1/")
    expect(friend.locator(".near h2")).to_have_text("Vous")


def test_a_move_that_hangs_says_so_and_leaves_every_button_alive(visit, server):
    game = open_game(server)
    page = visit(f"/jaipur{game}/players/0/", expected=NETWORK_ERRORS)
    # Playwright's clock does not drive this timeout, so the test ends each request's patience itself.
    page.evaluate("""() => {
        const timeouts = [];
        AbortSignal.timeout = () => timeouts[timeouts.push(new AbortController()) - 1].signal;
        window.giveUp = () => timeouts.forEach((each) => each.abort(new DOMException("", "TimeoutError")));
    }""")
    hold_requests(page, PLAY)
    pick(page, "market", "camel")
    expect(page.locator("#play")).to_have_text("Take 3 camels")
    page.locator("#play").click()
    page.locator("#resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page.locator("#slow")).to_be_visible()
    page.evaluate("giveUp()")
    expect(page.locator(".move-bar .refusal")).to_contain_text("The server has not answered")
    page.route(PLAY, lambda route: route.continue_())
    press_play(page)
    assert count_moves(server, game) == 1


def test_a_move_whose_answer_hangs_frees_its_button_and_keeps_only_later_picks(visit, server):
    page = visit(f"/jaipur{open_game(server)}/players/0/")
    held = hold_requests(page, PLAY)
    pick(page, "market", "gold")
    expect(page.locator("#play")).to_have_text("Take 1 gold")
    page.locator("#play").click()
    page.locator("#pick-own-0").click()
    later = list_picks(page)[1:]
    held[0].fetch()
    expect(page.locator("#status")).to_have_text("Opponent’s turn")
    assert page.locator("#play").get_attribute("aria-busy") is None
    assert list_picks(page) == later != []


def test_a_lost_connection_never_labels_the_button_and_is_forgotten_once_it_is_back(visit, server):
    page = visit(f"/jaipur{open_game(server)}/players/0/", expected=NETWORK_ERRORS)
    page.context.set_offline(True)
    pick(page, "market", "camel")
    expect(page.locator("#play")).to_have_text("Play the picked cards")
    page.locator("#play").click()
    expect(page.locator(".move-bar .refusal")).to_contain_text("out of reach")
    page.context.set_offline(False)
    expect(page.locator("#play")).to_have_text("Take 3 camels")
    expect(page.locator("main")).not_to_contain_text("out of reach")


def test_a_tab_that_is_out_of_date_plays_nothing_and_catches_up(visit, server):
    game = open_game(server)
    page = visit(f"/jaipur{game}/players/0/", expected=["412", "400"])
    page.route(STATE, lambda route: route.fulfill(status=304))
    return_to(page)
    pick(page, "market", "gold")
    expect(page.locator("#play")).to_have_text("Take 1 gold")
    server.call("POST", f"{game}/players/0/take-camels")
    page.locator("#play").click()
    expect(page.locator(".move-bar .refusal")).to_contain_text("The game had moved on")
    server.call("POST", f"{game}/players/1/resign")
    page.locator("#resign").click()
    with page.expect_response("**/resign/"):
        page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.unroute(STATE)
    expect(page.locator("#verdict")).to_have_text("You won")
    expect(page.locator(".refusal:visible")).to_have_count(0)
    assert "Your turn" not in page.title()
    assert count_moves(server, game) == 2


def test_a_deleted_game_leaves_its_table_and_its_replay(visit, server):
    playing, ended = open_game(server), open_game(server)
    for path in ("0/take-camels", "1/resign"):
        server.call("POST", f"{ended}/players/{path}")
    table, replay = (visit(f"/jaipur{path}/", expected=["404"]) for path in (f"{playing}/players/0", f"{ended}/replay"))
    replay.get_by_role("button", name="Next move").dblclick(delay=60)
    expect(replay.locator("#moment")).to_have_text("Move 2 of 2")
    for game, page in [(playing, table), (ended, replay)]:
        server.call("DELETE", game)
        return_to(page)
        expect(page).to_have_title("This game was deleted · Ludotheque")
        expect(page.locator(".mat")).to_have_count(0)


def test_both_lists_of_the_lobby_follow_what_happens_elsewhere(visit, server):
    lobby = visit("/jaipur/", expected=["404"])
    tab = lobby.context.new_page()
    tab.goto("/jaipur/")
    deal(tab, "A friend")
    ended, deleted = (open_game(server, "Passing through") for _ in range(2))
    cards = lobby.locator("#open-games li", has_text="Passing through")
    return_to(lobby)
    expect(lobby.locator(".own li")).to_contain_text("Your turn")
    expect(cards).to_have_count(2)

    server.call("POST", f"{ended}/players/0/resign")
    server.call("DELETE", deleted)
    tab.get_by_role("button", name="Delete").click()
    tab.get_by_role("dialog").get_by_role("button", name="Delete").click()
    tab.wait_for_url("**/jaipur/")
    return_to(lobby)
    expect(cards).to_have_count(0)
    expect(lobby.get_by_text("Your tables")).to_be_hidden()


def test_a_bad_name_is_refused_under_its_label(visit):
    page = visit("/jaipur/", locale="fr-FR", expected=["400"])
    page.locator("[name=name]").fill("a/b")
    page.locator("[name=name]").press("Enter")
    expect(page.locator("form .refusal")).to_contain_text("Nom de la partie")


@pytest.mark.parametrize("width", [320, 1280])
def test_tokens_stand_apart_on_one_line_and_names_can_be_read(visit, server, width):
    page = visit(f"/jaipur{open_game(server)}/players/0/", width=width)
    pile, tokens = page.locator("#pile-leather").bounding_box(), page.locator("#pile-leather .token")
    expect(tokens).to_have_text(list("432111111"))
    boxes = [token.bounding_box() for token in tokens.all()]
    assert len({box["y"] for box in boxes}) == 1
    edges = [edge for box in boxes for edge in (box["x"], box["x"] + box["width"])]
    assert edges == sorted(set(edges))
    assert edges[-1] <= pile["x"] + pile["width"]
    sizes = page.locator(".pick .card > span, .token").evaluate_all(
        "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 12
    cut_names = page.evaluate("""() => {
        const hand = document.querySelector(".near .hand");
        while (hand.querySelectorAll(".pick").length < 7) hand.prepend(hand.querySelector(".pick").cloneNode(true));
        return [...document.querySelectorAll(".pick .card > span")].filter((name) => {
            name.parentElement.dataset.card = name.textContent = "diamonds";
            return name.scrollWidth > name.clientWidth;
        }).length;
    }""")
    assert cut_names == 0


@pytest.mark.parametrize("font_size", ["100%", "200%"])
def test_every_page_fits_a_small_phone_in_french(visit, server, font_size):
    playing, ended = (open_game(server, rounds=3) for _ in range(2))
    for path in ("0/take-camels", "1/resign"):
        server.call("POST", f"{ended}/players/{path}")
    page = visit("/jaipur/", width=320, locale="fr-FR")
    page.locator("[name=opponent][value='']").check()
    page.locator("[name=name]").press("Enter")
    links = [page.locator("#invitation").input_value(), page.url]
    paths = ["/", f"{playing}/", f"{playing}/players/1/", f"{ended}/players/0/", f"{ended}/replay/?step=2"]
    overflows = {}
    for address in links + [f"/jaipur{path}" for path in paths]:
        page.goto(address)
        expect(page.locator("#accept, .mat, .rivals")).to_be_visible()
        page.evaluate("size => { document.documentElement.style.fontSize = size }", font_size)
        overflows[address] = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflows == dict.fromkeys(overflows, 0)
