"""Jaipur under protected access: sessions that end, guests, and the admin."""

import pytest

from tests.browser.checks import expect
from tests.browser.jaipur_table import deal, pick
from tests.browser.mishaps import LOGIN_ERRORS, end_session, log_in
from tests.servers import new_server


@pytest.fixture(scope="module")
def server():
    with new_server(LUDOTHEQUE_ACCESS="protected") as running:
        yield running


@pytest.fixture
def page(visit, server):
    page = visit("/jaipur/", expected=[*LOGIN_ERRORS, "403", "404"])
    log_in(page, "admin", server.admin_password)
    page.wait_for_url("**/jaipur/")
    return page


def test_a_hint_offers_a_login_and_the_table_then_follows_the_game_again(page, server):
    csrf = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    created = page.request.post("/games", data={"name": "Open"}, headers={"X-CSRFToken": csrf}).json()
    page.goto(f"/jaipur/games/{created['id']}/players/0/")
    end_session(page)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("link", name="Log in again")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    log_in(page, "admin", server.admin_password)
    expect(page.locator(".pick input:checked").first).to_be_attached()
    tab = page.context.new_page()
    tab.goto(page.url)
    pick(tab, "market", "camel")
    tab.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("Opponent’s turn")


def test_a_guest_is_told_that_the_game_was_deleted(page, visit):
    guest = visit(deal(page, "A friend").locator("#invitation").input_value(), expected=LOGIN_ERRORS)
    guest.get_by_role("button", name="Take my seat").click()
    guest.wait_for_url("**/players/1/")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(guest.locator("h1")).to_contain_text("This game was deleted")
    expect(guest.locator(".mat")).to_have_count(0)


def test_a_new_link_asks_first_is_logged_and_closes_the_old_table(page):
    game = f"/admin/jaipur/game/{deal(page, 'Easy bot').url.split('/')[-4]}"
    admin = page.context.new_page()
    admin.goto(f"{game}/change/")
    button = admin.get_by_role("button", name="Issue a new link")
    expect(button).to_have_count(1)
    button.click()
    expect(admin.get_by_text("Whoever plays this seat now will lose it")).to_be_visible()
    button.dblclick(delay=60)
    expect(admin.locator(".seat-link")).to_be_visible()
    expect(page).to_have_title("This browser no longer holds this seat · Ludotheque")
    admin.goto(f"{game}/history/")
    expect(admin.get_by_text("A new link was issued for seat 0.")).to_have_count(1)
