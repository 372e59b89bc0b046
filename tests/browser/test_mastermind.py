import re
from decimal import Decimal
from functools import partial

import pytest

from mastermind.rules import count_pins
from tests.browser.checks import assert_sound, expect
from tests.browser.mastermind_board import (
    REFUSED,
    build_game_url,
    create_game,
    get_button,
    get_heading,
    read_colors,
    wait_for_rows,
)
from tests.mastermind.pegs import pegs

ENGLISH = {
    "locale": "en-GB",
    "colors": dict(zip("rgbypo", ["red", "green", "blue", "yellow", "purple", "orange"], strict=True)),
    "play": "Play this guess",
    "pins": "2 black pins, 2 white pins",
    "won": "Code broken!",
    "lost": "The code holds",
    "review": "Guess by guess",
}
FRENCH = {
    "locale": "fr-FR",
    "colors": dict(zip("rgbypo", ["rouge", "vert", "bleu", "jaune", "violet", "orange"], strict=True)),
    "play": "Jouer cet essai",
    "pins": "2 marqueurs noirs, 2 marqueurs blancs",
    "won": "Code percé",
    "lost": "Le code a résisté",
    "review": "Essai par essai",
}


@pytest.fixture
def new_game(server):
    return partial(create_game, server)


def play_by_mouse(page, words, guess):
    for row, initial in zip(page.get_by_role("radiogroup").all(), guess, strict=True):
        row.get_by_role("radio", name=words["colors"][initial]).click()
    get_button(page, words["play"]).click()


def play_by_keyboard(page, words, guess):
    page.keyboard.type("".join(str("rgbypo".index(initial) + 1) for initial in guess))
    page.keyboard.press("Enter")


@pytest.mark.parametrize("play", [play_by_mouse, play_by_keyboard])
@pytest.mark.parametrize("words", [ENGLISH, FRENCH], ids=["en", "fr"])
@pytest.mark.parametrize(("last", "ending"), [("rgby", "won"), ("oopp", "lost")])
def test_a_game_is_played_to_its_end(visit, new_game, play, words, last, ending):
    display = {"width": 360, "dark": True} if words is FRENCH else {}
    page = visit(build_game_url(new_game(maxGuesses=2)), locale=words["locale"], **display)
    play(page, words, "rgyb")
    wait_for_rows(page, 1)
    expect(page.locator(".played .pins")).to_have_accessible_name(words["pins"])
    expect(page.locator("#announcer")).to_contain_text(words["pins"])
    expect(page.locator("#guesses-left")).to_contain_text("1 ")
    assert read_colors(page.locator(".shield")) == [None] * 4
    assert ", ".join(words["colors"][initial] for initial in "rgby") not in page.content()

    play(page, words, last)
    expect(get_heading(page, words[ending])).to_be_focused()
    assert read_colors(page.locator(".shield")) == pegs("rgby")
    if play is play_by_mouse:
        assert_sound(page)
        page.locator(".ending a").click()
    else:
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(get_heading(page, words["review"])).to_be_visible()
    expect(page.locator(".step")).to_have_count(2)
    if play is play_by_keyboard:
        assert_sound(page)


def test_the_chosen_colour_has_a_border_and_every_colour_its_symbol(visit, new_game):
    page = visit(build_game_url(new_game(pegs=6, colors=8, code=pegs("rgbypo"))), width=360)
    row = page.get_by_role("radiogroup", name="Peg 2")
    row.get_by_role("radio", name="blue").click()
    page.mouse.move(0, 0)
    borders = row.locator(".choice").evaluate_all("all => all.map(one => getComputedStyle(one).borderTopColor)")
    assert [border != "rgba(0, 0, 0, 0)" for border in borders] == [index == 2 for index in range(8)]
    symbols = row.locator(".peg").evaluate_all("all => all.map(one => getComputedStyle(one, '::after').maskImage)")
    assert len(set(symbols)) == 8
    assert_sound(page)


def test_arrows_and_backspace_edit_the_guess(visit, new_game):
    page = visit(build_game_url(new_game()), expected=REFUSED)
    for keys, draft in [
        ("ArrowRight ArrowRight ArrowDown ArrowLeft", ["green", "orange", None, None]),
        ("ArrowDown 3 9 Backspace", ["green", "orange", None, None]),
        ("Backspace ArrowUp ArrowUp ArrowLeft", ["red", None, None, None]),
        ("ArrowDown 2", ["red", "green", None, None]),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert read_colors(page.locator(".row.current")) == draft
    page.keyboard.press("Enter")
    expect(page.locator("#picker .refusal")).to_have_text("Choose a colour for peg 3.")
    # This is the key marked 3 on a French keyboard, without Shift.
    page.locator(":focus").dispatch_event("keydown", {"key": '"', "code": "Digit3"})
    assert read_colors(page.locator(".row.current")) == ["red", "green", "blue", None]
    assert_sound(page)


def test_a_hint_is_ready_to_play_and_resigning_asks_first(visit, new_game):
    page = visit(build_game_url(new_game()))
    get_button(page, "Hint").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("The coach suggests red, red, green, blue.")
    assert read_colors(page.locator(".row.current")) == pegs("rrgb")
    page.keyboard.press("Enter")
    wait_for_rows(page, 1)

    get_button(page, "Resign").click()
    get_button(page, "Cancel").click()
    expect(get_button(page, "Hint (1)")).to_be_visible()
    get_button(page, "Resign").click()
    get_button(page.get_by_role("dialog"), "Resign").click()
    expect(get_heading(page, "The code holds")).to_be_focused()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    get_button(page, "Copy the result").click()
    expect(page.locator("#announcer")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "Mastermind X/10 · 4 pegs, 6 colours · 1 hint\n⚫⚪⚪➖"
    get_button(page, "Play again").click()
    expect(page.locator("#guesses-left")).to_have_text("10 guesses left")


def test_a_position_counts_one_hint_whatever_the_tab_or_reload(visit, new_game, server):
    name = new_game()
    first, second = visit(build_game_url(name)), visit(build_game_url(name))
    for page in (first, second, first):
        page.locator("#picker").get_by_role("button", name="Hint").click()
        expect(page.locator("#picker .notice")).to_contain_text("The coach suggests")
        page.reload()
    assert server.call("GET", f"/api/games/{name}")["hints"] == 1


@pytest.mark.parametrize(
    ("options", "guesses", "resigns", "terms"),
    [
        ({}, ["rrgb", "oopp", "rgby"], False, 3),
        ({}, ["oopp"] * 10, False, 4),
        ({}, ["rgyb", "rrrr"], True, 4),
        ({"colors": 8}, ["rrgg", "oopp", "rbpp"], True, 5),
    ],
    ids=["won", "lost", "resigned", "estimated"],
)
def test_the_sum_of_a_review_adds_up(visit, new_game, server, options, guesses, resigns, terms):
    name = new_game(**options)
    for guess in guesses:
        server.call("POST", f"/api/games/{name}/guess", {"guess": pegs(guess)})
    if resigns:
        server.call("POST", f"/api/games/{name}/resign")
    page = visit(f"{build_game_url(name)}review/", locale="fr-FR", width=360)
    *shown, total = page.locator(".ledger dd").all_inner_texts()
    amounts = [Decimal(text.replace(" ", "").replace("−", "-").replace(",", ".")) for text in shown]
    assert (len(amounts), sum(amounts), total) == (terms, len(guesses), f"= {len(guesses)}")
    assert_sound(page)


def test_a_lost_connection_keeps_the_guess_and_the_board_catches_up(visit, new_game, server):
    name = new_game()
    page = visit(build_game_url(name), expected=["ERR_INTERNET_DISCONNECTED", "htmx:"])
    page.context.set_offline(True)
    play_by_keyboard(page, ENGLISH, "oopp")
    expect(page.locator("#offline")).to_be_visible()
    assert read_colors(page.locator(".row.current")) == pegs("oopp")
    server.call("POST", f"/api/games/{name}/guess", {"guess": pegs("rrrr")})
    page.context.set_offline(False)
    wait_for_rows(page, 1)
    expect(page.locator("#offline")).to_be_hidden()


def test_the_list_leads_to_the_test_game(visit):
    page = visit("/mastermind/", width=360)
    assert_sound(page)
    page.get_by_role("link", name="See it on the test game").click()
    expect(page.locator("#guesses-left")).to_have_text("1 guess left")
    pins = page.locator(".played .pins").evaluate_all("all => all.map(one => one.ariaLabel)")
    assert pins == ["1 black pin, 1 white pin"] * 7 + ["2 black pins, 2 white pins", "3 black pins, 0 white pins"]


def test_a_game_is_started_listed_and_deleted_under_any_name(visit, server):
    name = """<img src=x> "é" 'a' 50% ?#&"""
    page = visit("/mastermind/", dark=True, expected=REFUSED)
    page.get_by_label("Name of the game").fill(name)
    page.get_by_role("combobox", name="Pegs").select_option("5")
    page.get_by_role("combobox", name="Colours").select_option("4")
    page.get_by_role("combobox", name="Repeats").select_option("false")
    get_button(page, "New game").click()
    expect(page.locator(".with-cover .refusal")).to_contain_text("needs at least 5 colours")
    page.get_by_role("combobox", name="Colours").select_option("7")
    get_button(page, "New game").click()
    expect(page.locator("h1")).to_have_text(f"Game “{name}”")
    page.wait_for_load_state()
    play_by_keyboard(page, ENGLISH, "rrrrr")
    wait_for_rows(page, 1)

    page.goto("/mastermind/")
    assert_sound(page)
    get_button(page, f"Delete {name}").click()
    expect(page.get_by_role("dialog")).to_contain_text(name)
    get_button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_role("link", name=name)).to_have_count(0)
    expect(get_heading(page, "Games in progress")).to_be_focused()
    assert name not in server.call("GET", "/api/games")


def give_pins(page, pins, played):
    page.keyboard.type("{}{}".format(*pins))
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(f"guess{played}="))
    expect(page.locator(".htmx-request, .htmx-settling, .htmx-added")).to_have_count(0)


def test_the_solver_breaks_a_code_that_the_player_holds(visit):
    page = visit("/mastermind/solver/", locale="fr-FR", width=360)
    assert_sound(page)
    code, guess, played = pegs("opgo"), None, 0
    while guess != code:
        guess, played = read_colors(page.locator(".row.current")), played + 1
        assert played <= 6
        give_pins(page, count_pins(code, guess), played)
    expect(get_heading(page, "Votre code est percé")).to_be_focused()
    get_button(page, "English").click()
    expect(page.locator(".ending")).to_contain_text(f"The solver found it in {played} guesses.")


def test_impossible_pins_name_their_row_and_any_row_can_be_corrected(visit):
    page = visit("/mastermind/solver/")
    give_pins(page, (0, 0), 1)
    give_pins(page, (3, 1), 2)
    expect(page.locator("#picker .refusal")).to_contain_text("after row 2")
    expect(page.locator(".row.wrong .turn")).to_have_text("2")
    assert_sound(page)
    page.get_by_role("radiogroup", name="Black pins").get_by_role("radio", name="2").click()
    get_button(page, "Give these pins").click()
    expect(get_heading(page, "Guess 3")).to_be_visible()
    wait_for_rows(page, 2)

    page.get_by_role("link", name="Correct row 1").click()
    expect(get_heading(page, "Correct row 1")).to_be_visible()
    wait_for_rows(page, 1)
    page.get_by_role("radiogroup", name="Black pins").get_by_role("radio", name="4").click()
    get_button(page, "Give these pins").click()
    expect(page.locator(".ending")).to_contain_text("The solver found it in 1 guess.")
