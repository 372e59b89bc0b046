from collections import Counter

import pytest

from core.games import get_games
from tests.browser.checks import assert_sound, expect
from tests.browser.mishaps import NETWORK_ERRORS, hold_requests
from tests.servers import new_server


@pytest.mark.parametrize(("locale", "width", "dark"), [("en-GB", 1280, False), ("fr-FR", 360, True)])
def test_the_shells_pages_are_sound(visit, locale, width, dark):
    page = visit("/", locale=locale, width=width, dark=dark, expected=["404"])
    expect(page.locator(".shelf").get_by_role("link")).to_have_count(len(get_games()))
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    for selector in [".masthead nav a", *([".box"] if width > 360 else [])]:
        rows = Counter(each.bounding_box()["y"] for each in page.locator(selector).all())
        assert min(rows.values()) > 1, f"{selector} is alone in a row"
    assert_sound(page)
    for path in ("/login/", "/nothing"):
        page.goto(path)
        expect(page.locator("html")).to_have_attribute("lang", locale[:2])
        assert_sound(page)


def test_the_language_and_the_theme_that_were_chosen_are_kept(visit):
    page = visit("/")

    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("button", name="Français").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("ce soir")
    expect(page.locator("#theme-switch")).to_have_attribute("aria-pressed", "true")
    assert background() != light


def test_the_api_reference_works_without_any_other_host(visit, server):
    page = visit("/api/docs")
    page.get_by_text("Check the server and its database").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"health": "ok"')
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [address for address in loaded if not address.startswith(server.url)] == []


def test_under_protected_access_logging_in_leads_to_the_page_that_was_asked_for(visit):
    with new_server(LUDOTHEQUE_ACCESS="protected") as site:
        _, password, _ = site.manage("add_users", "ada").stdout.split()
        page = visit("/mastermind/", site=site)
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Log in").click()
        expect(page).to_have_url(f"{site.url}/mastermind/")
        page.get_by_role("button", name="Log out").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Log in")


def test_the_theme_button_works_at_once_after_a_visit_to_the_admin(visit):
    page = visit("/admin/login/", dark=True)
    page.wait_for_function("() => localStorage.theme === 'auto'")
    page.goto("/")
    expect(page.locator("#theme-switch")).to_have_attribute("aria-pressed", "true")
    page.locator("#theme-switch").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("font_size", ["16px", "32px"])
def test_the_header_fits_a_small_screen_in_french_and_with_large_text(visit, font_size):
    page = visit("/", locale="fr-FR", width=320)
    page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", font_size)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_switching_language_keeps_the_whole_address_and_sends_no_fragment(visit, server):
    page = visit("/maps/?q=keep#secret")
    with page.expect_request("**/language/") as sent:
        page.get_by_role("button", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page).to_have_url(f"{server.url}/maps/?q=keep#secret")
    assert "secret" not in sent.value.post_data


def test_out_of_reach_goes_away_when_the_server_is_back(visit):
    page = visit("/rongeurs/worlds/default/", expected=NETWORK_ERRORS)
    page.context.set_offline(True)
    page.get_by_role("button", name="Play a turn").click()
    expect(page.get_by_text("The server is out of reach")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("The connection is back")).to_be_visible()
    expect(page.get_by_text("The server is out of reach")).to_be_hidden()


def test_a_slow_action_says_so_and_is_not_sent_twice(visit):
    page = visit("/rongeurs/worlds/default/")
    held = hold_requests(page, "**/turn/")
    for _ in range(2):
        page.get_by_role("button", name="Play a turn").click()
        expect(page.locator("#slow")).to_be_visible()
    (request,) = held
    request.continue_()
    expect(page.locator("#slow")).to_be_hidden()
    assert held == [request]
