"""The pages of Rongeurs with a second click, a second tab, a bad connection and an ended session."""

import secrets

import pytest

from tests.browser.checks import expect
from tests.browser.mishaps import LOGIN_ERRORS, NETWORK_ERRORS, end_session, log_in, lose_next_answer
from tests.browser.test_rongeurs import REFUSED, build_url, fill_form, get_button, submit_form
from tests.servers import new_server


@pytest.fixture
def slug(server):
    slug = secrets.token_hex(4)
    server.call("POST", "/worlds", {"slug": slug, "ruleset": "career"})
    return slug


def return_to_tab(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def start_timer(page):
    page.get_by_label("Time between turns").select_option("1")
    get_button(page, "Timer").click()


def test_a_double_click_or_a_lost_answer_plays_one_turn(visit, server, slug):
    page = visit(build_url(slug), expected=NETWORK_ERRORS)
    play, refusal = page.locator("#play"), page.locator(".marquee .refusal")
    play.click()
    expect(page.locator(".turn")).to_have_text("Turn 1")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    page.route("**/health", lambda route: route.abort())
    lose_next_answer(page, "**/turn/")
    play.click()
    expect(refusal).to_contain_text("out of reach")
    page.unroute("**/health")
    expect(refusal).to_be_empty()
    expect(page.locator(".turn")).to_have_text("Turn 2")
    play.click()
    expect(page.locator("#toast")).to_contain_text("already been played")
    assert server.call("GET", f"/worlds/{slug}")["turnNumber"] == 2


def test_the_timer_runs_after_a_lost_answer_and_stops_with_its_world(visit, server, slug):
    page = visit(build_url(slug), expected=[*NETWORK_ERRORS, *REFUSED])
    lose_next_answer(page, "**/timer/")
    start_timer(page)
    expect(get_button(page, "Timer")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".turn")).not_to_have_text("Turn 0")
    assert server.call("GET", f"/worlds/{slug}")["everySeconds"] == 1

    server.call("DELETE", f"/worlds/{slug}")
    return_to_tab(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("This world has been deleted")
    expect(page).to_have_title("This world has been deleted · Ludotheque")


def test_a_page_follows_a_reset_and_a_new_world_under_its_slug(visit, server, slug):
    page = visit(build_url(slug), expected=REFUSED)
    submit_form(page, "Add a character", name="Bob")
    expect(page.locator("#waiting li")).to_have_count(1)
    server.call("POST", f"/worlds/{slug}/reset")
    return_to_tab(page)
    expect(page.get_by_text("Bob waits")).to_have_count(0)

    # The handler runs while the poll waits, so the page never sees the slug unused.
    def replace_world(route):
        server.call("DELETE", f"/worlds/{slug}")
        server.call("POST", "/worlds", {"slug": slug})
        route.continue_()

    page.route(f"**{build_url(slug)}", replace_world, times=1)
    return_to_tab(page)
    expect(page.locator(".world-name .badge")).to_have_text("classic")


def test_the_list_of_worlds_follows_other_tabs_and_a_lost_answer_makes_one_world(visit, server, slug):
    page = visit("/rongeurs/", expected=NETWORK_ERRORS)
    page.get_by_label("Name of the world").fill("Élèves 4B")
    server.call("DELETE", f"/worlds/{slug}")
    return_to_tab(page)
    expect(page.get_by_role("link", name=slug)).to_have_count(0)
    lose_next_answer(page, "**/new/")
    get_button(page, "Create the world").click()
    expect(page.get_by_role("link", name="eleves-4b")).to_be_visible()
    get_button(page, "Create the world").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("eleves-4b")


def test_a_search_that_was_typed_offline_is_made_once_the_server_is_back(visit, server, slug):
    cast = [{"name": name, "type": "rat", "salary": 1} for name in ("Rex", "Tom")]
    server.call("POST", f"/worlds/{slug}/characters", cast)
    server.call("POST", f"/worlds/{slug}/turn")
    page = visit(build_url(slug, "cast/"), expected=NETWORK_ERRORS)
    page.route("**/cast/?q=*", lambda route: route.abort(), times=1)
    page.get_by_label("Search by name").fill("tom")
    expect(page.locator("tbody .rodent")).to_have_text(["Tom"])


def test_the_timer_and_the_desk_go_on_after_a_login(visit):
    with new_server(LUDOTHEQUE_ACCESS="protected") as site:
        page = visit(build_url("default"), site=site, expected=[*LOGIN_ERRORS, *NETWORK_ERRORS])
        log_in(page, "admin", site.admin_password)
        form = fill_form(page, "Add a character", name="Half a na")
        end_session(page)
        start_timer(page)
        log_in(page, "admin", site.admin_password)
        expect(page.locator(".turn")).not_to_have_text("Turn 0")
        expect(get_button(page, "Timer")).to_have_attribute("aria-pressed", "true")
        expect(form.get_by_label("Name")).to_have_value("Half a na")
        page.close()


@pytest.mark.parametrize(("width", "font"), [(320, "100%"), (360, "200%")])
def test_every_page_fits_a_small_phone_in_french(visit, server, slug, width, font):
    types = {"Clafoutis": "hamster", "Roudoudou": "hamster", "Bob": "hamster", "Ada": "chinchilla", "Rex": "rat"}
    server.call("POST", f"/worlds/{slug}/characters", [{"name": k, "type": v, "salary": 9} for k, v in types.items()])
    for turn in range(8):
        server.call("POST", f"/worlds/{slug}/movies", {"title": f"Sciure {turn}", "type": "A"})
        server.call("POST", f"/worlds/{slug}/turn")
        if turn == 6:
            server.call("POST", f"/worlds/{slug}/actions", {"from": "Bob", "to": "Rex", "actionCode": "PL"})
    page = visit("/rongeurs/", width=width, locale="fr-FR")
    views = ("", "cast/", "cast/Ada/", "cast/Bob/", "chronicle/", "movies/", "lawsuits/", "queue/")
    overflows = {}
    for path in ("/rongeurs/", *(build_url(slug, view) for view in views)):
        page.goto(path)
        page.evaluate("size => { document.documentElement.style.fontSize = size }", font)
        overflows[path] = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert {path: pixels for path, pixels in overflows.items() if pixels > 0} == {}


def test_a_write_that_is_taken_for_a_repeat_says_that_nothing_was_done(visit, server, slug):
    page = visit(build_url(slug), expected=NETWORK_ERRORS)
    lose_next_answer(page, "**/queue/cast/")
    fill_form(page, "Add a random cast", size="2").get_by_role("button").click()
    expect(page.locator("#toast")).to_contain_text("The connection is back")
    submit_form(page, "Add a random cast", size="2")
    expect(page.locator("#toast")).to_contain_text("not done a second time")
    assert len(server.call("GET", f"/worlds/{slug}/queue")) == 2

    lose_next_answer(page, "**/reset/")
    for notice in ("The connection is back", "not done a second time"):
        get_button(page, "Reset the world").click()
        get_button(page, "Reset").click()
        expect(page.get_by_text(notice)).to_be_visible()
