"""Mastermind's pages with a second tab, a second click, a lost answer and an ended session."""

import pytest

from tests.browser.checks import expect
from tests.browser.mastermind_board import (
    REFUSED,
    build_game_url,
    create_game,
    get_button,
    get_heading,
    read_colors,
    wait_for_rows,
)
from tests.browser.mishaps import (
    LOGIN_ERRORS,
    NETWORK_ERRORS,
    end_session,
    hold_requests,
    log_in,
    lose_next_answer,
    stop_following,
)
from tests.mastermind.pegs import pegs
from tests.servers import new_server

GUESS, HINT = "**/guess/*", "**/hint/*"
EMPTY = [None] * 4


@pytest.fixture
def name(server):
    return create_game(server)


@pytest.fixture
def page(visit, name):
    return visit(build_game_url(name), expected=[*NETWORK_ERRORS, *REFUSED, "404"])


def read_guesses(server, name):
    return [row["guess"] for row in server.call("GET", f"/api/games/{name}")["guesses"]]


def play_elsewhere(server, name, guess):
    server.call("POST", f"/api/games/{name}/guess", {"guess": pegs(guess)})


def read_draft(page):
    return read_colors(page.locator(".row.current"))


def return_to_tab(page):
    page.evaluate("dispatchEvent(new Event('focus'))")


def type_while_held(page, pattern, before, during):
    """Type `before`, which sends a request, then `during` while it hangs. Return the request's route."""
    routes = hold_requests(page, pattern)
    with page.expect_request(pattern):
        page.keyboard.type(before)
    page.keyboard.type(during)
    while not routes:
        page.evaluate("null")
    return routes[0]


def test_a_guess_whose_answer_was_lost_is_played_once_and_shows_the_present_board(page, server, name):
    stop_following(page)
    lose_next_answer(page, GUESS)
    with page.expect_event("requestfailed", lambda request: "if-none-match" not in request.headers):
        page.keyboard.type("6655\n")
    expect(page.locator("#picker :checked")).to_have_count(4)
    play_elsewhere(server, name, "rrrr")
    page.keyboard.press("Enter")
    wait_for_rows(page, 2)
    assert read_guesses(server, name) == [pegs("oopp"), pegs("rrrr")]
    assert read_draft(page) == EMPTY
    expect(page.locator("#picker .notice")).to_have_count(0)


def test_a_lost_guess_that_was_played_leaves_the_picker_once_the_board_catches_up(page):
    lose_next_answer(page, GUESS)
    page.keyboard.type("6655\n")
    wait_for_rows(page, 1)
    assert read_draft(page) == EMPTY


def test_a_guess_from_an_old_tab_spends_no_row_until_the_new_ones_are_seen(page, server, name):
    stop_following(page)
    play_elsewhere(server, name, "rrrr")
    page.keyboard.type("6655\n")
    expect(page.locator("#picker .notice")).to_contain_text("your guess was not played")
    assert (read_guesses(server, name), read_draft(page)) == ([pegs("rrrr")], pegs("oopp"))
    server.call("POST", f"/api/games/{name}/hint")
    page.keyboard.press("Enter")
    wait_for_rows(page, 2)

    server.call("POST", f"/api/games/{name}/resign")
    page.keyboard.type("1234\n")
    expect(page.locator(".ending")).to_contain_text("The game had already ended")


def test_digits_typed_while_a_guess_travels_start_the_next_one(page, server, name):
    route = type_while_held(page, GUESS, "6655\n\n", "12")
    assert read_draft(page) == pegs("oopp")
    route.continue_()
    wait_for_rows(page, 1)
    page.keyboard.type("3")
    assert (read_guesses(server, name), read_draft(page)) == ([pegs("oopp")], [*pegs("rgb"), None])


def test_a_guess_that_never_arrived_is_kept_with_the_next_and_its_refusal_goes_away(page):
    hold_requests(page, "**/health")
    type_while_held(page, GUESS, "6655\n", "12").abort()
    expect(page.locator("#picker .refusal")).to_contain_text("out of reach")
    page.unroute_all()
    expect(page.get_by_text("The server is out of reach. Try")).to_be_hidden()
    page.keyboard.press("Enter")
    wait_for_rows(page, 1)
    assert read_colors(page.locator(".row.played")) == pegs("oopp")
    assert read_draft(page) == [*pegs("rg"), None, None]


def test_a_hint_leaves_the_pegs_that_were_chosen_while_it_travelled(page):
    get_button(page, "Hint").focus()
    type_while_held(page, HINT, "\n", "6").continue_()
    expect(page.locator("#picker .notice")).to_contain_text("red, red, green, blue")
    assert read_draft(page) == pegs("orgb")


def test_a_draft_and_its_focus_survive_a_refresh(page, server, name):
    page.keyboard.type("65")
    play_elsewhere(server, name, "rrrr")
    return_to_tab(page)
    wait_for_rows(page, 1)
    page.keyboard.type("4")
    assert read_draft(page) == [*pegs("opy"), None]


def test_a_refresh_does_not_undo_the_question_about_resigning(page, server, name):
    get_button(page, "Resign").click()
    with page.expect_response(lambda answer: answer.status == 200 and "?key=" in answer.url):
        play_elsewhere(server, name, "rrrr")
    expect(page.locator(".htmx-request")).to_have_count(0)
    get_button(page.get_by_role("dialog"), "Resign").click()
    expect(get_heading(page, "The code holds")).to_be_visible()


def test_a_board_a_review_and_the_lists_notice_an_ending_and_a_deletion(page, server, name):
    def open_tab(path):
        tab = page.context.new_page()
        tab.goto(path)
        return tab

    lists = [open_tab("/mastermind/"), open_tab("/mastermind/finished/")]
    server.call("POST", f"/api/games/{name}/resign")
    for tab in (page, *lists):
        return_to_tab(tab)
    expect(get_heading(page, "The code holds")).to_be_visible()
    for tab in lists:
        expect(tab.locator(".card", has_text=name)).to_contain_text("lost")

    review = open_tab(f"{build_game_url(name)}review/")
    get_button(lists[0], f"Delete {name}").click()
    server.request("DELETE", f"/api/games/{name}")
    get_button(lists[0].get_by_role("dialog"), "Delete").click()
    for tab in (page, review, lists[1]):
        return_to_tab(tab)
    for tab in lists:
        expect(tab.locator(".card", has_text=name)).to_have_count(0)
        expect(tab.locator(".refusal:not(:empty)")).to_have_count(0)
    for tab in (page, review):
        expect(tab).to_have_title("This game has been deleted · Ludotheque")


@pytest.mark.parametrize("button", ["New game", "Play again"])
def test_a_game_is_started_once_despite_a_lost_answer_and_a_double_click(page, server, name, button):
    server.call("POST", f"/api/games/{name}/resign")
    page.goto("/mastermind/" if button == "New game" else build_game_url(name))
    before = len(server.call("GET", "/api/games"))
    lose_next_answer(page, "**/new/")
    with page.expect_event("requestfailed", lambda request: "if-none-match" not in request.headers):
        get_button(page, button).click()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    get_button(page, button).dblclick()
    expect(page.locator("#guesses-left")).to_have_text("10 guesses left")
    assert len(server.call("GET", "/api/games")) == before + 1


def test_a_refusal_names_the_label_of_its_field(visit):
    page = visit("/mastermind/", locale="fr-FR", expected=REFUSED)
    page.get_by_label("Nom de la partie").fill("a/b")
    page.keyboard.press("Enter")
    expect(page.locator(".with-cover .refusal")).to_contain_text("Nom de la partie")


def test_a_second_click_or_enter_does_not_answer_the_next_row(visit):
    page = visit("/mastermind/solver/", expected=REFUSED)
    page.keyboard.type("1")
    get_button(page, "Give these pins").hover()
    page.mouse.down()
    page.mouse.up()
    wait_for_rows(page, 1)
    expect(page.locator(".played .pins")).to_have_accessible_name("1 black pin, 0 white pins")
    page.keyboard.press("Enter")
    expect(page.locator("#picker .refusal")).to_have_text("Choose how many black and white pins guess 2 earns.")

    type_while_held(page, "**/*guess2=*", "01\n\n", "2").continue_()
    wait_for_rows(page, 2)
    expect(page.get_by_role("radiogroup", name="Black pins").get_by_role("radio", name="2")).to_be_checked()
    page.unroute_all()
    page.goto("/mastermind/solver/")
    page.keyboard.type("00")
    get_button(page, "Give these pins").dblclick(delay=150)
    wait_for_rows(page, 1)
    expect(get_heading(page, "Guess 2")).to_be_visible()


def test_a_guess_goes_on_after_a_login_and_the_admin_asks_before_resigning(visit):
    with new_server(LUDOTHEQUE_ACCESS="protected") as site:
        page = visit("/mastermind/", site=site, expected=LOGIN_ERRORS)
        log_in(page, "admin", site.admin_password)
        get_button(page, "New game").click()
        expect(page.locator("#guesses-left")).to_be_visible()
        page.wait_for_load_state()
        end_session(page)
        page.keyboard.type("6655\n")
        log_in(page, "admin", site.admin_password)
        wait_for_rows(page, 1)
        assert read_colors(page.locator(".row.played")) == pegs("oopp")

        page.goto("/admin/mastermind/game/1/change/")
        get_button(page, "Resign for the player").click()
        expect(page.get_by_text("this cannot be undone")).to_be_visible()
        get_button(page, "Resign for the player").click()
        expect(page.locator(".messagelist")).to_contain_text("The game “test” was resigned.")
        expect(get_button(page, "Resign for the player")).to_have_count(0)


def test_every_page_fits_a_small_phone_in_french_and_with_large_text(visit, server):
    playing, finished = (create_game(server, pegs=6, colors=8, code=pegs("rgbypo")) for _ in range(2))
    for name in (playing, finished):
        play_elsewhere(server, name, "rrrrrr")
    server.call("POST", f"/api/games/{finished}/resign")
    page = visit("/mastermind/", locale="fr-FR", width=320)
    paths = ["", "finished/", "solver/?pegs=6", f"games/{playing}/", f"games/{finished}/", f"games/{finished}/review/"]
    overflows = {}
    for path in paths:
        page.goto(f"/mastermind/{path}")
        for size in ("100%", "200%"):
            page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
            if excess := page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"):
                overflows[path, size] = excess
    assert overflows == {}
