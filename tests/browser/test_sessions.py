"""A session that ends or changes while a page is open."""

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.mishaps import LOGIN_ERRORS, NETWORK_ERRORS, end_session, hold_requests, log_in
from tests.servers import new_server


@pytest.fixture(scope="module")
def server():
    with new_server(LUDOTHEQUE_ACCESS="protected") as running:
        yield running


@pytest.fixture(scope="module")
def ada_password(server):
    return server.manage("add_users", "ada").stdout.split()[1]


@pytest.fixture
def page(visit, server):
    """The form that creates a world, filled in by someone who is logged in."""
    page = visit("/rongeurs/", expected=[*LOGIN_ERRORS, *NETWORK_ERRORS, "400"])
    log_in(page, "admin", server.admin_password)
    page.locator("form[hx-post] input[type=text], form[hx-post] input:not([type])").first.fill(f"w{id(page)}")
    return page


def open_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def create_world(page):
    page.locator("form[hx-post] button.primary").click()


def test_logging_out_in_two_tabs_and_in_again_leads_home(page, server):
    tab = open_tab(page, "/")
    for each in (page, tab):
        each.get_by_role("button", name="Log out").click()
        expect(each.get_by_role("heading", level=1)).to_have_text("Log in")
    log_in(tab, "admin", server.admin_password)
    expect(tab.get_by_role("heading", level=1)).to_contain_text("tonight")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_contain_text("tonight")


def test_a_page_works_on_after_a_new_login_in_the_admin(page, server):
    end_session(page)
    tab = open_tab(page, "/admin/login/")
    log_in(tab, "admin", server.admin_password)
    expect(tab.locator("#logout-form")).to_be_visible()
    create_world(page)
    expect(page).to_have_url(f"{server.url}/rongeurs/worlds/w{id(page)}/")


def test_an_action_without_a_session_offers_a_login_and_then_goes_on(page, server):
    page.context.clear_cookies()
    create_world(page)
    dialog = page.get_by_role("dialog")
    log_in(page, "admin", "wrong")
    expect(dialog.get_by_role("alert")).to_contain_text("correct username and password")
    assert_sound(page)
    page.route("**/login/", lambda route: route.abort(), times=1)
    log_in(page, "admin", server.admin_password)
    expect(dialog.get_by_role("alert")).to_contain_text("out of reach")
    expect(dialog.locator(".refusal")).to_be_empty()
    log_in(page, "admin", server.admin_password)
    expect(page).to_have_url(f"{server.url}/rongeurs/worlds/w{id(page)}/")


def test_a_declined_login_stays_on_offer_until_another_tab_logs_in(page, server):
    end_session(page)
    create_world(page)
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Your work is still on this page")).to_be_visible()
    expect(page.get_by_role("link", name="Log in again")).to_be_visible()
    tab = open_tab(page, "/login/")
    log_in(tab, "admin", server.admin_password)
    expect(tab).to_have_url(f"{server.url}/")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("link", name="Log in again")).to_be_hidden()
    expect(page.get_by_text("Your work is still on this page")).to_be_hidden()


def test_a_form_of_the_admin_keeps_what_was_typed_through_a_login(page, server, ada_password):
    page.goto("/admin/auth/group/add/")
    page.get_by_label("Name:").fill("Tuesday club")
    end_session(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_label("Username")).to_have_value("admin")
    log_in(page, "ada", ada_password)
    expect(page.get_by_role("dialog")).to_contain_text("for a staff account")
    log_in(page, "admin", server.admin_password)
    expect(page.locator(".messagelist")).to_contain_text("“Tuesday club” was added")


def test_a_double_click_in_the_admin_plays_one_turn(page):
    page.goto("/admin/rongeurs/world/1/change/")
    for turn in (1, 2):
        page.get_by_role("button", name="Play a turn").dblclick(delay=60)
        expect(page.locator(".messagelist li")).to_have_text([f"Turn {turn} was played in “default”."])
    # The second click of a slower double click lands on the page that the first one has loaded.
    held = hold_requests(page, "**/session/*")
    page.get_by_role("button", name="Play a turn").hover()
    page.evaluate("addEventListener('submit', () => { window.wasSent = true; })")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert not page.evaluate("window.wasSent")
    page.get_by_role("button", name="Play a turn").click()
    expect(page.locator("#slow")).to_be_visible()
    held[0].continue_()
    expect(page.locator(".messagelist li")).to_have_text(["Turn 3 was played in “default”."])


def test_a_login_page_that_was_left_open_logs_in_the_account_that_it_names(visit, server, ada_password):
    page = visit("/login/")
    tab = open_tab(page, "/login/")
    for each, name, password in ((page, "admin", server.admin_password), (tab, "ada", ada_password)):
        log_in(each, name, password)
        expect(each.get_by_role("link", name=f"Account: {name}")).to_be_visible()
