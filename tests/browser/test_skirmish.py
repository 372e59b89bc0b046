"""Skirmish by mouse, touch and keyboard, and when things go wrong."""

import re
from itertools import pairwise

from mapeditor.rules import write_map
from tests.browser.checks import assert_sound, expect
from tests.browser.mishaps import LOGIN_ERRORS, NETWORK_ERRORS, end_session, log_in, lose_next_answer, stop_following
from tests.servers import new_server, wait_for
from tests.skirmish.drawing import draw_map
from tests.skirmish.games import DUEL, GAMES

# Both starts see the same, so it does not matter who is drawn to begin.
YARD = draw_map(".......... #D#D#..... .1F2...... .......... s........s" + " .........." * 5)


def start(page, *seats):
    headers = {"X-CSRFToken": next(each["value"] for each in page.context.cookies() if each["name"] == "csrftoken")}
    body = {"drawing": write_map(YARD), "seats": ["here", *seats]}
    page.goto(page.request.post("/skirmish/start/", data=body, headers=headers).json()["table"])
    return page


def wait_for_turn(page):
    page.locator("#controls:not([aria-busy]) #end-turn[aria-disabled=false]").wait_for()


def read_state(page):
    return page.request.get(f"{page.url}state/?since=0").json()


def list_actions(page):
    return [step["move"]["action"] for step in read_state(page)["steps"]]


def find_mover(page):
    wait_for_turn(page)
    field = read_state(page)["field"]
    mover = field["players"][field["currentPlayerIndex"]]
    return mover["row"], mover["col"]


def cell(page, row, col):
    return page.locator(f"#cell-{row}-{col}")


def end_turn(page):
    wait_for_turn(page)
    with page.expect_response("**/play/*"):
        page.locator("#end-turn").dblclick(delay=30)


def test_two_people_play_a_whole_game_with_one_mouse(visit):
    page = start(visit("/skirmish/"), "here")
    row, col = find_mover(page)
    expect(page.locator("#goal")).to_contain_text("Carry the flag to your own start")
    cell(page, row + 2, col).hover()
    expect(page.locator("#aim")).to_have_text("Walk here. It costs 2 movement points.")
    assert len(page.locator(".path.halo").get_attribute("points").split()) == 3
    cell(page, row - 1, col).dblclick(delay=150)
    expect(page.locator("#journal")).to_contain_text("opened a door")
    end_turn(page)
    wait_for_turn(page)
    assert list_actions(page) == ["open", "end"]

    # A click on a rival who is further off walks there and attacks, which here lifts the flag on the way.
    cell(page, row, col).hover()
    expect(page.locator("#aim")).to_contain_text(re.compile(r"\d+% to hit.*You pick up: Flag"))
    cell(page, row, col).click()
    expect(page.locator("#journal")).to_contain_text(re.compile("(hit|missed) (Fox|Owl)"))
    expect(page.locator("#roster img[alt=Flag]")).to_have_count(1)
    assert find_mover(page) == (row, col)
    assert_sound(page)
    end_turn(page)
    wait_for_turn(page)
    cell(page, row, 4 - col).click()
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#reason")).to_contain_text("carried the flag home")
    expect(page.locator("#resign")).to_be_hidden()
    finished = page.url
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: url != finished)
    assert (read_state(page)["held"], list_actions(page)) == ([0, 1], [])


def test_a_phone_zooms_in_on_a_large_map_and_a_tap_shows_before_it_goes(visit):
    page = visit("/skirmish/", locale="fr-FR", width=360, dark=True, has_touch=True, is_mobile=True)
    page.get_by_role("radio", name="Winter Keep").tap()
    expect(page.locator("[name=count]:enabled")).to_have_count(2)
    page.get_by_role("radio", name="Sunken Cloister").tap()
    for seat in range(1, 6):
        page.locator(f"#seat-{seat}").select_option("here")
    assert_sound(page)
    page.get_by_role("button", name="Commencer la partie").tap()
    page.wait_for_url("**/players/0/")
    row, col = find_mover(page)
    target = cell(page, row + 1, col)
    assert target.bounding_box()["width"] >= 36
    target.tap()
    expect(page.get_by_role("button", name="Aller ici")).to_be_visible()
    assert list_actions(page) == []
    assert_sound(page)
    target.tap()
    expect(page.locator("#budget")).to_contain_text("3 mouvements")
    wait_for_turn(page)
    page.get_by_role("button", name="Fin du tour").tap()
    expect(page.locator("#budget")).to_contain_text("4 mouvements")
    expect(cell(page, *find_mover(page))).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#edges .figure").first).to_be_visible()
    page.locator("#zoom").tap()
    expect(page.locator("#edges .figure")).to_have_count(0)


def test_the_keyboard_plays_and_a_bots_walk_is_shown_cell_by_cell(visit):
    page = visit("/skirmish/")
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("button", name="Start the game").press("Enter")
    page.wait_for_url("**/players/0/")
    row, col = find_mover(page)
    page.locator("#open-manual").press("Tab")
    expect(page.locator("#board")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#board")).to_have_attribute("aria-activedescendant", f"cell-{row - 1}-{col}")
    label = f"Row {row - 1}, column {col}: Floor. Walk here. It costs 1 movement point."
    expect(cell(page, row - 1, col)).to_have_accessible_name(label)
    page.keyboard.press("Enter")
    said = f"Fox walked to row {row - 1}, column {col}. Your turn, 3 movement points, one action."
    expect(page.locator("#announcer")).to_have_text(said)
    page.keyboard.press("n")
    expect(page.locator("#aim")).to_contain_text("Owl (Easy bot)")

    page.evaluate("""() => {
        const { style } = document.querySelector('.piece[data-seat="1"]');
        const note = () => seen.push(["--row", "--col"].map((name) => Number(style.getPropertyValue(name))));
        window.seen = [];
        note();
        new MutationObserver(note).observe(document.querySelector('.piece[data-seat="1"]'), { attributes: true });
    }""")
    wait_for_turn(page)
    page.keyboard.press("e")
    expect(page.locator("#announcer")).to_contain_text(re.compile("Owl walked.*Your turn"))
    seen = page.evaluate("seen")
    assert {abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(seen)} - {0} == {1}
    expect(page.locator("#board")).to_be_focused()


def test_a_lost_answer_and_a_stale_tab_play_nothing_twice(visit):
    page = start(visit("/skirmish/", expected=[*NETWORK_ERRORS, "412", "404"]), "here")
    wait_for_turn(page)
    stop_following(page)
    lose_next_answer(page, "**/play/*")
    page.locator("#end-turn").click()
    expect(page.locator("#controls .refusal")).to_contain_text("out of reach")
    with page.expect_response("**/play/*") as repeat:
        page.locator("#end-turn").click()
    assert (repeat.value.status, list_actions(page)) == (412, ["end"])
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('focus'))")
    mover = read_state(page)["field"]["currentPlayerIndex"]
    expect(page.locator(".piece.to-move")).to_have_attribute("data-seat", str(mover))

    tab = page.context.new_page()
    tab.goto(page.url)
    tab.get_by_role("button", name="Resign").click()
    assert list_actions(page) == ["end"]
    tab.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#reason")).to_have_text(f"{['Fox', 'Owl'][mover]} resigned.")


def test_a_friend_needs_no_account_and_an_ended_session_loses_no_move(visit):
    with new_server(LUDOTHEQUE_ACCESS="protected") as site:
        page = visit("/skirmish/", site=site, expected=[*LOGIN_ERRORS, *NETWORK_ERRORS])
        log_in(page, "admin", site.admin_password)
        page.wait_for_url("**/skirmish/")
        link = start(page, "friend").locator("#invitation-1").input_value()
        friend = visit(link, site=site, expected=NETWORK_ERRORS)
        friend.get_by_role("button", name="Take my seat").click()
        friend.wait_for_url("**/players/1/")
        expect(page.locator("#invitation-1")).to_have_count(0)
        if read_state(friend)["myTurn"]:
            end_turn(friend)
        wait_for_turn(page)
        stop_following(page)
        page.context.clear_cookies(name=re.compile("skirmish-"))  # Only the account now opens the seat.
        end_session(page)
        page.locator("#end-turn").click()
        log_in(page, "admin", site.admin_password)
        expect(page.locator("#turn-text")).to_have_text("Owl’s turn")
        expect(friend).to_have_title(re.compile("● Your turn"))


def test_a_replay_jumps_steps_and_plays(visit, server):
    key = server.call("PUT", "/game-manager", write_map(DUEL) | {"isVisible": False})["_id"]
    game = server.call("POST", GAMES, {"map": key, "seats": ["easy", "easy"], "seed": 3})["id"]
    wait_for(lambda: server.call("GET", f"{GAMES}/{game}")["status"] == "finished")
    last = server.call("GET", f"{GAMES}/{game}")["moveCount"]
    page = visit(f"/skirmish/games/{game}/replay/", width=360)
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#moment")).to_have_text(f"Move 1 of {last}")
    page.get_by_role("slider").fill(str(last - 2))
    expect(page).to_have_url(re.compile(rf"step={last - 2}$"))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#turn-text")).to_contain_text("won")
    expect(page.locator("#dice .die").first).to_be_visible()
    expect(page.locator("#tags")).to_have_text("Knock-out!")
    expect(page.locator("#play")).to_have_text("Play")
    assert_sound(page)


def test_bots_alone_are_watched_from_their_first_move_while_they_play_on(visit):
    page = visit("/skirmish/")

    def arrive_first(route):
        """The page is made to arrive before any move, however quick the bots are."""
        answer = route.fetch()
        text = re.sub(r'"last": \d+, "finished": \w+', '"last": 0, "finished": false', answer.text())
        route.fulfill(response=answer, body=re.sub(r'min="0" max="\d+"', 'min="0" max="0"', text))

    page.route("**/replay/?play", arrive_first)
    page.locator("#seat-0").select_option("easy")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#journal")).to_contain_text("walked")
    expect(page.locator("#play")).to_have_text("Pause")
    assert page.evaluate("JSON.parse(start.textContent).last") == 0


def test_a_replay_that_began_before_the_end_shows_the_scores_and_a_watcher_reads_the_whole_title(visit, server):
    key = server.call("PUT", "/game-manager", write_map(YARD) | {"name": "The yard behind the old granary"})["_id"]
    game = server.call("POST", GAMES, {"map": key, "seats": ["easy", "easy"], "seed": 3})["id"]
    wait_for(lambda: server.call("GET", f"{GAMES}/{game}")["status"] == "finished")
    page, is_cut = visit(f"/skirmish/games/{game}/", width=360), "title => title.scrollWidth > title.clientWidth"
    assert not page.locator("h1").evaluate(is_cut)

    def arrive_first(route):
        answer = route.fetch()
        text = re.sub(r'(id="scores"[^>]*)>.*?</section>', r"\1 hidden></section>", answer.text(), flags=re.DOTALL)
        route.fulfill(response=answer, body=text.replace('"finished": true', '"finished": false'))

    page.route("**/replay/?step=*", arrive_first)
    page.goto(f"{page.url}replay/?step=99999")
    expect(page.locator("#moment")).to_contain_text("Move")
    expect(page.locator("#scores")).to_be_hidden()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#scores")).to_contain_text("Damage dealt")
    assert not page.locator("h1").evaluate(is_cut)
    assert_sound(page)
