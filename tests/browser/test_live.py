"""Pages that follow changes: at once, on few connections, and whatever the server does with `Prefer`."""

import pytest

from tests.browser.checks import expect
from tests.browser.jaipur_table import open_game, pick, press_play
from tests.browser.mastermind_board import build_game_url, create_game, wait_for_rows
from tests.browser.mishaps import NETWORK_ERRORS
from tests.mastermind.pegs import pegs

# Playwright shows every tab, so a test says which is hidden. `reads` lists what the page has asked.
WATCH = """
window.reads = [];
const send = fetch;
window.fetch = async (url, options) => {
    if (!options?.headers?.["If-None-Match"]) return send(url, options);
    const read = { waits: "Prefer" in options.headers, open: true };
    reads.push(read);
    if (window.ignoresPrefer) delete options.headers.Prefer;
    return send(url, options).finally(() => { read.open = false; });
};
window.setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
};
"""
IS_WAITING = "() => reads.filter((read) => read.open && read.waits).length === 1"


@pytest.fixture
def open_tab(visit):
    context = visit("/", expected=[*NETWORK_ERRORS, "500", "429"]).context
    context.add_init_script(WATCH)

    def open_path(path):
        tab = context.new_page()
        tab.goto(path)
        return tab

    return open_path


def play_elsewhere(server, name):
    server.call("POST", f"/api/games/{name}/guess", {"guess": pegs("rrrr")})


def freeze(tab):
    """Stop the tab's timers, so that only the test, or an answer of the server, can make it read again."""
    tab.clock.install(time=0)
    tab.clock.pause_at(60)
    tab.reload()


def test_a_second_tab_sees_a_move_through_the_read_that_was_waiting(open_tab, server):
    game = open_game(server)
    player, opponent = (open_tab(f"/jaipur{game}/players/{seat}/") for seat in (0, 1))
    opponent.wait_for_function(IS_WAITING)
    pick(player, "market", "camel")
    with opponent.expect_response("**/state/") as answer:
        press_play(player)
    expect(opponent.locator("#status")).to_have_text("Your turn")
    assert (answer.value.status, answer.value.request.headers["prefer"]) == (200, "wait=25")
    opponent.wait_for_function(IS_WAITING)


def test_a_hidden_tab_lets_go_and_catches_up_when_it_is_shown(open_tab, server):
    name = create_game(server)
    tab = open_tab(build_game_url(name))
    tab.wait_for_function(IS_WAITING)
    tab.evaluate("setHidden(true)")
    tab.wait_for_function("() => reads.every((read) => !read.open)")
    play_elsewhere(server, name)
    expect(tab.locator(".row.played")).to_have_count(0)
    tab.evaluate("setHidden(false)")
    wait_for_rows(tab, 1)


def test_eight_visible_tabs_leave_room_for_a_write_and_all_see_it(open_tab, server):
    name = create_game(server)
    tabs = [open_tab(build_game_url(name)) for _ in range(8)]
    for tab in tabs:
        tab.wait_for_function("() => reads.length")
    assert sum(tab.evaluate(IS_WAITING) for tab in tabs) <= 4
    tabs[-1].keyboard.type("6655\n")
    for tab in tabs:
        wait_for_rows(tab, 1)


def test_a_hidden_table_asks_without_waiting_so_that_its_title_can_call_the_player(open_tab, server):
    game = open_game(server)
    tab = open_tab(f"/jaipur{game}/players/1/")
    freeze(tab)
    tab.evaluate("setHidden(true)")
    server.call("POST", f"{game}/players/0/take-camels")
    assert "Your turn" not in tab.title()
    tab.clock.run_for(15_000)
    expect(tab).to_have_title("● Your turn · x · Jaipur · Ludotheque")
    assert tab.evaluate("reads.at(-1).waits") is False


@pytest.mark.parametrize("fault", ["ignores Prefer", "fails"])
def test_a_page_pauses_and_goes_on_when_the_server_does_not_hold_its_read(open_tab, server, fault):
    name = create_game(server)
    tab = open_tab(build_game_url(name))
    freeze(tab)
    tab.evaluate("ignoresPrefer = true")
    if fault == "fails":
        tab.route("**/*key=*", lambda route: route.fulfill(status=500), times=1)
    with tab.expect_response("**/*key=*"):
        tab.evaluate("dispatchEvent(new Event('focus'))")
    count = tab.evaluate("reads.length")
    play_elsewhere(server, name)
    tab.evaluate("fetch('/health').then(() => fetch('/health')).then(() => null)")
    assert tab.evaluate("reads.length") == count
    tab.clock.resume()
    wait_for_rows(tab, 1)


def test_a_player_sees_their_own_move_before_a_quick_bot_answers(open_tab, server):
    tab = open_tab(f"/jaipur{open_game(server, opponent='easy')}/players/0/")
    freeze(tab)
    pick(tab, "market", "camel")
    with tab.expect_response(lambda answer: answer.url.endswith("/state/") and answer.status == 200):
        press_play(tab)
    expect(tab.locator("#last-move")).to_have_text("You took 3 camels.")
    tab.clock.resume()
    expect(tab.locator("#last-move")).to_contain_text("The bot")


def test_a_page_over_its_rate_limit_says_so_and_reads_again_when_it_was_told_to(open_tab, server):
    name = create_game(server)
    tab = open_tab(build_game_url(name))
    freeze(tab)
    tab.wait_for_function(IS_WAITING)
    refusal = {
        "status": 429,
        "headers": {"Retry-After": "40"},
        "json": {"error": "RATE_LIMITED", "description": "Wait."},
    }
    tab.route("**/*key=*", lambda route: route.fulfill(**refusal))
    tab.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab.locator("#toast")).to_have_text("Wait.")
    tab.unroute("**/*key=*")
    play_elsewhere(server, name)
    count = tab.evaluate("reads.length")
    tab.clock.run_for(39_000)
    assert (tab.evaluate("reads.length"), tab.locator("#toast").is_visible()) == (count, True)
    tab.clock.resume()
    wait_for_rows(tab, 1)
    expect(tab.locator("#toast")).to_be_hidden()
