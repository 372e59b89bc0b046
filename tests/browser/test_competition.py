"""Two people meet through a challenge, and then in a tournament."""

import re
from datetime import datetime

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.mishaps import log_in

LOOKS = [{}, {"width": 360, "dark": True}]
COUNT_LINES = """({ firstChild }) => {
    const word = new Range();
    word.selectNode(firstChild);
    return new Set([...word.getClientRects()].map(({ top }) => top)).size;
}"""
TABLE = re.compile(r"/players/\d/$")


@pytest.fixture
def people(visit, server):
    def open_pages(*names):
        pages = []
        for line, options in zip(server.manage("add_users", *names).stdout.splitlines(), LOOKS, strict=True):
            page = visit("/login/?next=/club/jaipur/challenges/", **options)
            log_in(page, *line.split("\t")[:2])
            expect(page.get_by_role("heading", name="Throw down a challenge")).to_be_visible()
            pages.append(page)
        return pages

    return open_pages


def test_a_challenge_leads_both_to_a_clock_that_ignores_the_browsers_own(people):
    ada, bob = people("ada", "bob")
    bob.clock.install(time=datetime.fromisoformat("2001-01-01T00:00Z"))
    ada.get_by_label("An account").check()
    ada.get_by_label("Their login name").fill("bob")
    ada.get_by_label("Time for each move").select_option(label="3 days")
    ada.get_by_role("button", name="Send the challenge").click()
    expect(bob.get_by_text("3 days a move")).to_be_visible()
    assert_sound(bob)
    bob.get_by_role("button", name="Accept").click()
    for page in (ada, bob):
        expect(page).to_have_url(TABLE)
        expect(page.locator(".to-move").get_by_role("timer")).to_have_text("2 d 23 h")
    bob.clock.fast_forward((3 * 86_400 - 600) * 1000)
    expect(bob.locator("move-clock.urgent")).to_have_text(re.compile(r"^\d:\d\d$"))
    assert_sound(bob)


def test_a_tournament_leads_its_entrants_from_game_to_game(people):
    eve, max_ = people("eve", "max")
    eve.get_by_role("link", name="Tournaments").click()
    eve.get_by_label("Name of the tournament").fill("Friday")
    eve.get_by_label("I play in it too").check()
    eve.get_by_role("button", name="Open the entries").click()
    eve.get_by_label("Take me to each of my games").uncheck()
    max_.goto(eve.url)
    max_.get_by_role("button", name="Enter the tournament").click()
    expect(eve.get_by_role("link", name="max")).to_be_visible()
    expect(max_.get_by_role("button", name="Leave the tournament")).to_be_visible()
    eve.get_by_role("button", name="Start the tournament").click()
    eve.get_by_role("dialog").get_by_role("button", name="Start the tournament").click()
    for played in (1, 2):
        max_.get_by_role("button", name="Resign").click()
        max_.get_by_role("dialog").get_by_role("button", name="Resign").click()
        expect(eve.get_by_text(f"{played} of 2 games")).to_be_visible()
        max_.get_by_role("link", name="On to my next game").click()
    for page in (eve, max_):
        expect(page.locator(".champion")).to_have_text("Winner: eve")
        assert_sound(page)
    max_.get_by_role("link", name="Club").click()
    expect(max_.get_by_role("row").nth(1)).to_contain_text("eve")
    assert_sound(max_)
    max_.get_by_role("link", name="eve").click()
    max_.get_by_role("button", name="Français").click()
    expect(max_.locator(".result").first).to_contain_text("Victoire")
    assert max_.locator(".result").first.evaluate(COUNT_LINES) == 1
    max_.get_by_role("link", name="Tournois").click()
    expect(max_.get_by_role("link", name="Friday")).to_be_visible()
    max_.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_sound(max_)
