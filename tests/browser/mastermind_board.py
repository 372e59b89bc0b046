"""Helpers that the browser tests of Mastermind share."""

import secrets
from urllib.parse import quote

from tests.browser.checks import expect
from tests.mastermind.pegs import pegs

REFUSED = ["status of 400", "Error Code 400"]


def create_game(server, **options):
    """Store a game with the code red, green, blue, yellow, and return its id."""
    body = {"id": secrets.token_hex(4), "code": pegs("rgby")} | options
    return server.call("POST", "/api/games", body)["id"]


def build_game_url(name):
    return f"/mastermind/games/{quote(name)}/"


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def get_heading(page, name):
    return page.get_by_role("heading", name=name)


def read_colors(row):
    return row.locator(".peg").evaluate_all("pegs => pegs.map(peg => peg.dataset.color ?? null)")


def wait_for_rows(page, played):
    """Wait until the board has this many rows, and htmx has finished with it."""
    expect(page.locator(".row.played")).to_have_count(played)
    expect(page.locator(".htmx-request, .htmx-settling, .htmx-added")).to_have_count(0)
